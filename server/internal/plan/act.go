package plan

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"fastbrowser/bridge"
	"fastbrowser/bridge/code"
	"fastbrowser/server/internal/audit"
	"fastbrowser/server/internal/fault"
	"fastbrowser/server/internal/result"
	"fastbrowser/server/internal/secret"
)

// aim adds what the bridge should know before it looks for the control.
func (r *run) aim(i int, action bridge.Action) bridge.Action {
	if action.Step = r.steps[i].Index + 1; r.hooks.Aim != nil {
		r.hooks.Aim(r.steps[i].Step, &action)
	}
	if r.steps[i].Describe == "" {
		action.IsGrantedOn = func(origin string) bool { return r.isGranted(i, origin) }
	}
	return action
}

// admit takes an action whose control has been found.
func (r *run) admit(ctx context.Context, i int, action *bridge.Action) error {
	if r.hooks.Found != nil {
		if err := r.hooks.Found(ctx, r.steps[i].Step, *action); err != nil {
			return err
		}
	}
	if action.Last = i == len(r.steps)-1; action.Last && r.hooks.Closing != nil {
		action.Closing = r.hooks.Closing()
	}
	action.EndsRow = action.Last && r.hooks.IsRow
	return cmp.Or(r.steps[i].fit(action), r.admitInferred(i, action))
}

// admitInferred refuses, before it is sent, a drastic step that nothing could prove and that something would build on.
func (r *run) admitInferred(i int, action *bridge.Action) error {
	action.Drastic = action.Expect.Infer && r.question(i, action.Control, false).IsDrastic()
	if !action.Drastic || action.Control.MayBringNext || action.Last && !action.EndsRow {
		return nil
	}
	if next := action.Expect.Enables; next != nil {
		return fault.New(code.AlreadyMet, "The next step's control %q is usable already, so it cannot prove this drastic step, which was not sent. Give it an expect that is not yet true.", next.Name)
	}
	return r.steps[i].Refuse(fault.New(code.Invalid, `a drastic step needs expect, such as {"text": "Deleted"}, unless it brings the next step's target. It was not sent.`))
}

// mutate is the only way to input that needs approval.
func (r *run) mutate(ctx context.Context, i int, action bridge.Action, report *result.StepResult) error {
	s, began := r.steps[i], time.Now()
	if r.composed != nil {
		if err := r.composed(); err != nil {
			return err
		}
		r.composed, report.Ms.Compose = nil, since(began)
	}
	if s.Compose != "" {
		action.Text = s.text
	}
	if err := r.admitSecret(s, &action); err != nil {
		return err
	}

	entry := audit.Entry{
		Event: audit.Intent, Run: r.ID, Step: s.Index + 1, Action: s.Action, Origin: action.Control.Origin,
		Role: action.Control.Role, Name: action.Control.Label, Secret: s.Secret, SelectedBy: report.SelectedBy,
	}
	began = time.Now()
	err := r.approve(ctx, i, &action, report, &entry)
	if report.Ms.Approval = since(began); err != nil {
		entry.Event, entry.MutationState, entry.Code = audit.Refused, report.MutationState, fault.Code(err)
		r.record(entry)
		return err
	}
	if s.Kind.Files {
		// A file may have become a link while the person was deciding.
		if again, err := UploadPaths(r.UploadDir, s.values); err != nil || !slices.Equal(again, s.values) {
			return fault.New(code.Invalid, "A file changed after the plan was checked, so nothing was uploaded. Send the step again.")
		}
	}
	if !r.record(entry) {
		return fault.New(code.AuditFailed, "The audit log cannot be written, so the action was not sent. Ask the operator to check --audit-log.")
	}
	err = r.act(ctx, s, action, report)
	entry.Event, entry.MutationState, entry.Code = audit.Outcome, report.MutationState, fault.Code(err)
	r.record(entry)
	return err
}

// record is the only way into the audit log.
func (r *run) record(entry audit.Entry) (written bool) {
	err := r.Audit.Write(secret.Hidden(r.View.Secrets, entry))
	if err != nil {
		r.Logger.Error("cannot write the audit log", "cause", err)
	}
	return err == nil
}

func (r *run) act(ctx context.Context, s *stage, action bridge.Action, report *result.StepResult) (err error) {
	var outcome bridge.Outcome
	began := time.Now()
	if r.hooks.Send != nil {
		outcome, err = r.hooks.Send(ctx, s.Step, action)
	} else {
		outcome, err = r.View.Turn.Act(ctx, action)
	}
	report.Ms.Act, report.Evidence, report.Matched, report.Download = since(began), outcome.Evidence, outcome.Matched, outcome.Download
	switch {
	case outcome.Sent && outcome.Verified:
		report.MutationState = result.Verified
	case outcome.Sent:
		report.MutationState = result.Unverified
	}
	return r.withExpectedNames(ctx, err, action.Expect)
}

func since(began time.Time) int64 { return time.Since(began).Round(time.Millisecond).Milliseconds() }

func (r *run) announce(i int, what string) {
	if r.hooks.Progress != nil {
		r.hooks.Progress(i, len(r.steps), fmt.Sprintf("Step %d of %d: %s", i+1, len(r.steps), what))
	}
}
