package plan

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"slices"
	"time"

	"fastbrowser/approval"
	"fastbrowser/bridge"
	"fastbrowser/bridge/code"
	"fastbrowser/selection"
	"fastbrowser/server/internal/audit"
)

// run is one call of fast_browser_run, or one row of its job.
type run struct {
	*call
	id       string
	request  runRequest
	steps    []*step
	result   Result
	approval *approval.Session
	selector selection.Selector
	// composed waits for the plan's texts.
	composed func() error
	// composing is true until composed has returned them.
	composing bool
	// named holds the controls that the steps so far have named.
	named []bridge.Control
	began time.Time
	route *route
	// row is set if the run is one row of a job.
	row *rowRun
}

func newRun(c *call, id string) *run {
	return &run{
		call: c, id: id, began: time.Now(), route: &route{found: map[int][2]bridge.Control{}},
		result: Result{Status: completed, MutationState: notAttempted, Steps: []StepResult{}},
	}
}

// Run carries out a plan. Cancelling ctx stops it before its next input.
func (c *Controller) Run(ctx context.Context, caller Caller, args json.RawMessage) Reply {
	r := newRun(c.newCall(caller), rand.Text()[:10])
	defer r.end()
	lost, err := r.admit(ctx), r.validate(args)
	if err == nil && r.isJob() {
		return r.runJob(ctx, lost)
	}
	if err = cmp.Or(lost, err); err != nil {
		r.finish(ctx, err)
		return r.reply()
	}

	r.approval = r.Gate.Begin(r.caller.ID, r.caller.Asker)
	defer r.startComposing(ctx)()
	// Another run may have been cancelled while this one waited for the lane.
	if err = r.begin(ctx, r.request.Tab); err == nil {
		err = cmp.Or(r.admit(ctx), r.bindRefs())
	}
	defer r.memory.track(ctx)()
	if err == nil {
		err = r.walk(ctx)
	}
	r.finish(ctx, err)
	r.keepFlow()
	if r.result.ActionMayHaveExecuted {
		r.tell(ctx, &Interrupted{CompletedSteps: r.result.CompletedSteps, MutationState: r.result.MutationState})
	}
	return r.reply()
}

func (r *run) startComposing(ctx context.Context) (stop func()) {
	composing, cancel := context.WithCancel(ctx)
	r.composed = r.composeTexts(composing)
	return func() {
		cancel()
		_ = r.composed() // only so that no goroutine outlives the run
	}
}

// admit refuses, once, the run that follows an interrupted one: it may be a blind retry.
func (r *run) admit(ctx context.Context) error {
	if r.result.Interrupted = r.memory.takeInterrupted(ctx); r.result.Interrupted == nil {
		return nil
	}
	return refuse(code.Interrupted, "Your last run was cancelled after it had sent input, so this one was not started. Observe the page, then send only the steps that are still needed.")
}

func (r *run) bindRefs() error {
	for i, s := range r.steps {
		if s.Ref != "" {
			control, err := r.currentRef(i, s.Ref)
			if s.control = &control; err != nil {
				return err
			}
		}
		if err := r.bindDrop(i, s); err != nil {
			return err
		}
	}
	return nil
}

func (r *run) currentRef(i int, ref string) (bridge.Control, error) {
	control, current := r.memory.ref(ref)
	if !current || control.Tab() != r.turn.Tab() {
		return control, refuse(code.Stale, "Step %d: the ref %q is not current in this tab; refs end with a navigation or a run that sends input. Use one from the latest result, or target. No step was run.", i+1, clip(ref, 40))
	}
	return control, nil
}

func (r *run) walk(ctx context.Context) error {
	for i := range r.steps {
		if r.row == nil {
			r.announce(i)
		}
		report := StepResult{MutationState: notAttempted}
		err := r.steps[i].explainMiss(r.take(ctx, i, &report))
		r.add(report, err)
		if codeOf(err) == code.ApprovalLimit && r.row == nil {
			return refuse(codeOf(err), "%s Go on from step %d.", refusalOf(err).Message, i+1)
		} else if err != nil {
			return err
		}
	}
	return nil
}

// take is one step's whole life: find, approve, record, act.
func (r *run) take(ctx context.Context, i int, report *StepResult) error {
	s := r.steps[i]
	clock := stopwatch{time.Now()}
	action, err := r.resolve(ctx, i, report)
	if report.Ms.Select = clock.lap(); err != nil {
		return err
	}
	if err := r.follow(i, action); err != nil {
		return err
	}
	if action.Last = i == len(r.steps)-1; action.Last && r.observes() {
		action.Closing = new(r.closingView(true))
	}
	if s.isRead() {
		return r.read(ctx, i, action, report)
	} else if !s.kind.mutates {
		return r.act(ctx, action, report)
	}

	if err := r.composed(); err != nil {
		return err
	}
	r.composing = false
	if report.Ms.Compose = clock.lap(); s.Compose != "" {
		action.Text = s.text()
	}
	if err := r.admitSecret(s, &action); err != nil {
		return err
	}

	entry := audit.Entry{
		Event: audit.Intent, Run: r.id, Step: r.place(i) + 1, Action: s.Action, Origin: action.Control.Origin,
		Role: action.Control.Role, Name: r.secrets.redact(action.Control.Label), Secret: s.Secret, SelectedBy: report.SelectedBy,
	}
	err = r.approve(ctx, i, &action, report, &entry)
	if report.Ms.Approval = clock.lap(); err != nil {
		r.record(entry, audit.Refused, report, err)
		return err
	}
	if s.kind.files {
		// A file may have become a link while the person was deciding.
		if again, err := uploadPaths(r.UploadDir, s.Values); err != nil || !slices.Equal(again, s.Values) {
			return refuse(code.Invalid, "A file changed after the plan was checked, so nothing was uploaded. Send the step again.")
		}
	}
	if err := r.audit(entry); err != nil {
		r.Logger.Error("cannot write the audit log", "cause", err)
		return refuse(code.AuditFailed, "The audit log cannot be written, so the action was not sent. Ask the operator to check --audit-log.")
	}
	err = r.act(ctx, action, report)
	r.record(entry, audit.Outcome, report, err)
	return err
}

func (r *run) act(ctx context.Context, action bridge.Action, report *StepResult) error {
	clock := stopwatch{time.Now()}
	outcome, err := r.send(ctx, action)
	r.noteOutcome(report, outcome, clock.lap())
	return r.withExpectedNames(ctx, err, action.Expect)
}

func (r *run) record(entry audit.Entry, event string, report *StepResult, err error) {
	entry.Event, entry.MutationState, entry.Code = event, report.MutationState, codeOf(err)
	if err := r.audit(entry); err != nil {
		r.Logger.Error("cannot write the audit log", "cause", err)
	}
}
