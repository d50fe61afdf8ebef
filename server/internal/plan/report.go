package plan

import (
	"context"
	"fmt"
	"strings"
	"time"

	"fastbrowser/bridge"
	"fastbrowser/bridge/code"
)

func (r *run) announce(i int) {
	if r.caller.Progress != nil {
		r.caller.Progress(i, len(r.steps), fmt.Sprintf("Step %d of %d: %s", i+1, len(r.steps), r.steps[i].Action))
	}
}

// add puts the next step in the result.
func (r *run) add(report StepResult, err error) {
	result, i := &r.result, len(r.result.Steps)
	if report.Action, report.Status = r.steps[i].Action, failed; err == nil {
		report.Status = completed
		result.CompletedSteps++
	}
	result.Steps = append(result.Steps, report)
	if report.MutationState != notAttempted && result.MutationState != unverified {
		result.MutationState, result.ActionMayHaveExecuted = report.MutationState, true
	}
	r.Logger.Debug("step", "run", r.id, "step", i+1, "action", report.Action, "state", report.MutationState, "code", codeOf(err))
}

func (r *run) noteOutcome(report *StepResult, outcome bridge.Outcome, ms int64) {
	report.Ms.Act, report.Evidence, report.Download = ms, outcome.Evidence, r.secrets.redact(outcome.Download)
	switch {
	case outcome.Sent && outcome.Verified:
		report.MutationState = verified
	case outcome.Sent:
		report.MutationState = unverified
	}
}

// finish adds the error, and the page as it now is.
func (r *run) finish(ctx context.Context, err error) {
	result := &r.result
	r.tell(ctx, result.Interrupted)
	if err != nil {
		result.Status, result.Error = failed, r.publicError(err)
	}
	r.Logger.Info("run", "run", r.id, "status", result.Status, "steps", result.CompletedSteps, "state", result.MutationState, "code", codeOf(err))
	switch codeOf(err) {
	case code.Protected, code.Invalid:
		r.memory.forgetNotes() // among them the secrets' names
	case code.TabAmbiguous, code.NoTab:
		result.Tabs = r.tabs(1)
		return
	case code.Unresponsive, code.Crashed, code.BrowserUnavailable:
		return
	}
	if r.turn == nil || ctx.Err() != nil || r.turn.Tab() == "" {
		return
	}
	result.Untrusted, result.Flows = untrusted, r.flowsHere()
	r.addPage(ctx)
}

func (r *run) observes() bool { return r.request.Observe == nil || *r.request.Observe }

// closingView is asked for ahead by the last step, whose answer is used only for the very same view.
func (r *run) closingView(appeared bool) bridge.View {
	view := bridge.View{Passwords: r.hasSecretFor, Appeared: appeared}
	if r.isBrief() {
		view.Since, view.Scrolled = r.memory.sight(r.turn.Tab()).listing, r.scrolls()
	}
	return view
}

// addPage adds the text that the run brought and, unless the caller wants none, the observation.
func (r *run) addPage(ctx context.Context) {
	result := &r.result
	began := result.ActionMayHaveExecuted || result.CompletedSteps > 0
	if !r.observes() {
		if began && !r.endedByReading() {
			lines, _ := r.turn.Appeared(ctx) // an observation would say why the page cannot be read
			result.Appeared = clip(r.secrets.redact(strings.Join(lines, "\n")), briefText)
		}
		result.Notes = r.notes()
		return
	}
	page, err := r.turn.Observe(ctx, r.closingView(began))
	if err != nil {
		result.Notes = append(r.notes(), "The page could not be observed: "+r.secrets.redact(refusalOf(err).Message))
		return
	}
	appeared, o := r.briefView(page)
	result.Appeared, result.Observation = appeared, &o
}

func (r *run) isBrief() bool { return r.request.Brief == nil || *r.request.Brief }

type stopwatch struct{ last time.Time }

func (s *stopwatch) lap() int64 {
	began := s.last
	s.last = time.Now()
	return s.last.Sub(began).Round(time.Millisecond).Milliseconds()
}
