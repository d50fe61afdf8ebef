package plan

import (
	"context"
	"time"

	"fastbrowser/server/internal/fault"
	"fastbrowser/server/internal/result"
)

// Run takes the steps until one fails. Cancelling ctx stops it before its next input.
// The viewer still has the tab afterwards, for the caller to describe and give up.
func (r *Runner) Run(ctx context.Context, p Plan, hooks Hooks) (result.Result, error) {
	return (&run{Runner: r, hooks: hooks, steps: p.stages}).walk(ctx, p.tab)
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
	return all, err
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
		err = r.admit(i, &action)
	}
	switch {
	case err != nil:
		return err
	case s.Kind.Reads:
		return r.read(ctx, i, action, report)
	case s.Kind.Mutates:
		return r.mutate(ctx, i, action, report)
	}
	return r.act(ctx, s, action, report)
}
