package controller

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"fastbrowser/bridge"
	"fastbrowser/bridge/code"
	"fastbrowser/server/internal/cell"
	"fastbrowser/server/internal/fault"
	"fastbrowser/server/internal/flow"
	"fastbrowser/server/internal/job"
	"fastbrowser/server/internal/plan"
	"fastbrowser/server/internal/result"
	"fastbrowser/server/internal/secret"
	"fastbrowser/server/internal/step"
	"fastbrowser/server/internal/view"
)

// longestShift is well inside the 60 s after which many clients give up on a call.
const longestShift = 45 * time.Second

// A run is one call of fast_browser_run.
type run struct {
	controller *Controller
	caller     Caller
	terminal   *Terminal // never nil
	memory     *memory
	view       *view.Viewer
	runner     *plan.Runner
	route      flow.Route
	request    step.Run
	// interrupted is what the caller's last run had sent, if the caller never heard.
	interrupted *result.Interrupted
	// end is called once the result has been made.
	end func()
}

// Run carries out a plan, or works on a job. Cancelling ctx stops it before its next input.
func (c *Controller) Run(ctx context.Context, caller Caller, args json.RawMessage) result.Reply {
	r := &run{controller: c, caller: caller, terminal: cmp.Or(caller.Terminal, &Terminal{}), end: func() {}}
	r.memory, r.view = c.open(caller)
	r.runner = &plan.Runner{Means: c.Means, View: r.view, ID: rand.Text()[:10], Approval: c.Gate.Begin(caller.ID, caller.Asker), Asking: caller.Asking}
	defer r.view.End()
	defer func() { r.memory.seen.ForgetText(); r.end() }()

	began, lost := time.Now(), r.admit(ctx)
	res := result.New()
	switch steps, err := r.read(args); {
	case err != nil:
		r.finish(ctx, &res, cmp.Or(lost, err), nil)
	case r.hasRows() || r.request.Resume != "":
		res = r.runJob(ctx, steps, lost, began)
	default:
		res = r.runPlan(ctx, steps, lost)
	}
	if res.ActionMayHaveExecuted || r.view.PartialFile != "" {
		r.memory.news.tell(ctx, &result.Interrupted{CompletedSteps: res.CompletedSteps, MutationState: res.MutationState, Job: res.Job, PartialFile: r.view.PartialFile}, caller.Dropped)
	}
	if res = secret.Hidden(r.view.Secrets, res); caller.Terminal == nil {
		res = r.view.Fit(res)
	}
	return res.Reply()
}

// admit refuses, once, the run that follows an interrupted one: it may be a blind retry.
func (r *run) admit(ctx context.Context) error {
	lost := r.memory.news.take(ctx)
	if r.interrupted = cmp.Or(lost, r.interrupted); lost == nil || lost.PartialFile != "" && lost.MutationState == result.NotAttempted {
		return nil
	}
	return fault.New(code.Interrupted, "Your last run was cancelled after it had sent input, so this one was not started. Observe the page, then send only the steps that are still needed.")
}

func (r *run) hasRows() bool {
	return r.request.Rows != nil || r.request.RowsFile != "" || r.terminal.RowsFile != ""
}

// read returns the steps of the call or of its flow. A job that is resumed has its own.
func (r *run) read(args json.RawMessage) (steps []step.Step, err error) {
	if r.request, err = step.ParseRun(args); err == nil {
		err = r.readSource()
	}
	r.runner.Task = r.request.Task
	switch n, most := len(r.request.Steps), r.controller.MaxSteps; {
	case err != nil:
	case r.request.Resume != "":
		return nil, nil
	case r.request.Task == "":
		err = errors.New("task is required: say in one sentence what the plan is for")
	case n == 0:
		err = fmt.Errorf(`steps is required: a list of 1 to %d, such as [{"action": "navigate", "value": "https://example.com"}]. To only look, use fast_browser_observe`, most)
	case n > most:
		err = fmt.Errorf("steps has %d steps and takes 1 to %d: send a longer plan in parts, or have the operator raise --max-steps", n, most)
	default:
		return step.Parse(r.request.Steps)
	}
	return nil, fault.Invalid(err)
}

func (r *run) readSource() error {
	q := &r.request
	if sources := []bool{q.Rows != nil, q.RowsFile != "", r.terminal.RowsFile != "", q.Resume != ""}; len(slices.DeleteFunc(sources, func(given bool) bool { return !given })) > 1 {
		return errors.New("give only one of rows, rowsFile and resume: a job keeps its rows")
	}
	switch f, err := r.controller.loadFlow(q.Flow, r.terminal); {
	case err != nil:
		return err
	case f == nil:
	case len(f.Columns) > 0 && !r.hasRows():
		return fmt.Errorf("the flow needs rows with the columns %q: give rows or rowsFile", f.Columns)
	default:
		q.Steps, q.Task, r.route.Allowed = f.Steps, cmp.Or(q.Task, f.Task, f.Name), f.Origins
		q.Locale = cmp.Or(q.Locale, f.Locale)
	}
	if q.Save != "" {
		return r.controller.Flows.CanSave(q.Save)
	}
	return nil
}

// runPlan is a call without rows. lost is the refusal that follows an interrupted run.
func (r *run) runPlan(ctx context.Context, steps []step.Step, lost error) result.Result {
	r.runner.TakesPasswords = r.view.Secrets.TakesPasswords()
	locale, _ := cell.ParseLocale(r.request.Locale) // checked with the arguments, or with the flow
	p, err := r.runner.Prepare(step.InLocale(steps, locale), r.request.Tab)
	res := result.New()
	if err = cmp.Or(lost, err); err != nil {
		r.finish(ctx, &res, err, nil)
		return res
	}
	res, err = r.runner.Run(ctx, p, plan.Hooks{
		Begun: func() error {
			err := r.admit(ctx) // another run may have been cancelled while this one waited for the tab
			r.end = r.memory.news.track(ctx)
			return err
		},
		Progress: r.caller.Progress,
		Found:    func(s step.Step, action bridge.Action) error { return r.route.Follow(s, action, r.view.Turn.Origin()) },
		Closing:  func() *bridge.View { return r.view.ClosingView(r.closing(p.Steps)) },
	})
	if fault.Code(err) == code.ApprovalLimit {
		err = fault.Between("", err, fmt.Sprintf(" Go on from step %d.", len(res.Steps)))
	}
	r.finish(ctx, &res, err, p.Steps)
	r.keepFlow(&res, steps, nil)
	return res
}

// runJob is a call with rows, or with a job to resume.
func (r *run) runJob(ctx context.Context, steps []step.Step, lost error, began time.Time) result.Result {
	r.end = r.memory.news.track(ctx)
	call := &job.Call{
		Runner: r.runner, Request: r.request, RowsPath: r.terminal.RowsFile, Route: &r.route,
		Grants: &r.memory.jobs, Asker: r.caller.Asker, Progress: r.caller.Progress,
	}
	if r.caller.Terminal == nil {
		call.Deadline = began.Add(longestShift)
	}
	j, err := r.openJob(call, steps, lost)
	if err != nil {
		res := result.New()
		if earlier, ok := errors.AsType[*job.Repeat](err); ok {
			res.Job, res.Rows = earlier.ID, &earlier.Counts
		}
		r.finish(ctx, &res, job.Refusal(err, r.request.Resume), nil)
		return res
	}
	defer func() {
		if err := j.Close(); err != nil {
			r.controller.Logger.Error("cannot close the job", "job", j.ID, "cause", err)
		}
	}()
	shift, err := call.Work(ctx, j)
	r.finish(ctx, &shift.Result, err, shift.Latest)
	r.request.Save, r.request.Locale = cmp.Or(r.request.Save, j.Todo.Save), j.Todo.Locale
	r.keepFlow(&shift.Result, shift.Steps, j.Todo.Columns)
	shift.Conclude()
	if r.terminal.Report != nil {
		r.terminal.Report(j)
	}
	return shift.Result
}

// openJob lets the journal answer for an interrupted job: unlike the caller, it knows what was sent.
func (r *run) openJob(call *job.Call, steps []step.Step, lost error) (*job.Job, error) {
	switch {
	case lost != nil && r.interrupted.Job == "":
		return nil, lost
	case r.request.Resume != "":
		return r.controller.Jobs.Resume(r.request.Resume)
	}
	work, err := call.ReadWork(steps)
	if err != nil {
		return nil, cmp.Or(lost, err)
	}
	j, err := r.controller.Jobs.Start(work)
	if err == nil && lost != nil {
		_ = j.Close() // it has sent nothing, so the same work will take its place
		return nil, lost
	}
	return j, err
}

func (r *run) closing(steps []step.Step) view.Closing {
	return view.Closing{Observe: r.request.Observe, Brief: r.request.Brief, Steps: steps}
}

// finish adds the error, and the page as these steps have left it.
func (r *run) finish(ctx context.Context, res *result.Result, err error, steps []step.Step) {
	res.Interrupted = r.interrupted
	r.memory.news.tell(ctx, r.interrupted, r.caller.Dropped)
	r.view.Finish(ctx, res, err, r.closing(steps))
	if res.Untrusted != "" && r.caller.Terminal == nil {
		res.Flows = r.controller.flowsHere(r.memory, r.view)
	}
	r.controller.Logger.Info("run", "run", r.runner.ID, "status", res.Status, "steps", res.CompletedSteps, "state", res.MutationState, "code", fault.Code(err))
}
