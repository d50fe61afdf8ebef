package plan

import (
	"cmp"
	"context"
	"slices"
	"time"

	"fastbrowser/server/internal/audit"
	"fastbrowser/server/internal/fault"
	"fastbrowser/server/internal/result"
)

// Run takes the steps until one fails. Cancelling ctx stops it before its next input.
// The viewer still has the tab afterwards, for the caller to describe and give up.
func (r *Runner) Run(ctx context.Context, p Plan, hooks Hooks) (result.Result, error) {
	return (&run{Runner: r, hooks: hooks, steps: p.stages, kept: map[string]keptValue{}}).walk(ctx, p.tab)
}

func (r *run) walk(ctx context.Context, tab string) (result.Result, error) {
	all := result.New()
	defer r.startComposing(ctx)()
	err := r.View.Begin(ctx, tab)
	if err == nil && r.hooks.Begun != nil {
		err = r.hooks.Begun()
	}
	if err == nil {
		err = r.bindRefs()
	}
	for i := 0; i < len(r.steps) && err == nil; i++ {
		s := r.steps[i]
		r.announce(i, s.Action)
		report := result.StepResult{Action: s.Action, Status: result.Completed, MutationState: result.NotAttempted}
		if err = s.ExplainMiss(r.take(ctx, i, &report)); err != nil {
			report.Status = result.Failed
		}
		all.Add(report)
		r.Logger.Debug("step", "run", r.ID, "step", i+1, "action", s.Action, "state", report.MutationState, "code", fault.Code(err))
	}
	if n := len(r.steps); err == nil && n > 0 {
		err = r.conclude(ctx, r.steps[n-1].action().Timeout)
	}
	if r.View.Turn != nil {
		r.takeBack(&all, err)
	}
	return all, err
}

// conclude waits for what the inputs began. A row's are seen through, as its steps are.
func (r *run) conclude(ctx context.Context, timeout time.Duration) error {
	if r.hooks.IsRow {
		ctx = context.WithoutCancel(ctx)
	}
	return r.View.Turn.Conclude(ctx, r.hooks.IsRow, timeout)
}

// takeBack marks the steps that were verified until a write of theirs failed.
func (r *run) takeBack(all *result.Result, err error) {
	for i, report := range all.Steps {
		if s := r.steps[i]; report.MutationState == result.Verified && slices.Contains(r.View.Turn.Disproved(), s.Index+1) {
			all.Disprove(i)
			r.record(audit.Entry{Event: audit.Outcome, Run: r.ID, Step: s.Index + 1, Action: s.Action, MutationState: result.Unverified, Code: fault.Code(err)})
		}
	}
}

// take is one step's whole life: find, approve, record, act.
func (r *run) take(ctx context.Context, i int, report *result.StepResult) error {
	if err := r.takeFirst(ctx, i, report); err != nil {
		return err
	}
	s, began := r.steps[i], time.Now()
	action := r.aim(i, s.action())
	err := r.find(ctx, i, &action, report)
	if report.Ms.Select = since(began); err == nil {
		err = r.admit(ctx, i, &action)
	}
	switch {
	case err != nil:
		return err
	case s.Kind.Reads:
		if err = r.read(ctx, i, action, report); r.hooks.Read != nil && (err == nil || report.Table != nil || report.Text != "") {
			err = cmp.Or(r.hooks.Read(s.Step, *report), err)
		}
		return err
	case s.Kind.Mutates:
		return r.mutate(ctx, i, action, report)
	}
	return r.act(ctx, s, action, report)
}
