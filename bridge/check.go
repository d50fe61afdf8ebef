package bridge

import (
	"cmp"
	"context"
	"errors"
	"reflect"
	"time"

	"fastbrowser/bridge/code"
	"fastbrowser/bridge/internal/proof"
	"fastbrowser/bridge/internal/refusal"
	"fastbrowser/bridge/internal/script"
	"fastbrowser/bridge/internal/tabs"
)

// longestMotion is how long a click waits for its control to stop moving.
const longestMotion = 1500 * time.Millisecond

// check is what must be true right before an input.
type check struct {
	preparation script.Preparation
	// expect is read as it is before the input.
	expect Expect
	// submits is the gesture by which the input may send a form, if it may.
	submits string
	// falseStart refuses an expect that holds already. watches lets its text be written again instead.
	falseStart, watches bool
}

func (k kind) checkOf(a Action) check {
	watches := k.needsFalseStart(a) && a.mayOutliveText()
	return check{k.preparation(a), a.Expect, k.submitting(), k.needsFalseStart(a) && (!watches || !a.After.Renews), watches}
}

// request is what a document is asked. The one that has the control also prepares it.
func (c check) request(p script.Placed, hasControl bool) script.Request {
	request := script.Request{Expect: expectIn(c.expect, p), Signs: true}
	if request.Submits = c.submits; c.submits != "" {
		request.Fills = script.BeforeSubmit
	}
	if hasControl {
		request.Prepare = &c.preparation
	}
	return request
}

// checkControl is the last check of most steps. A granted step has had it already, in the call that found its control.
func (a *attempt) checkControl(ctx context.Context) (*armed, error) {
	wanted, early := a.kind.checkOf(a.Action), a.armed
	a.armed = nil
	if early != nil && !a.Shown && early.control.Same(a.Control) && reflect.DeepEqual(early.check, wanted) && early.fault() == nil {
		return early, nil
	}
	for {
		g, err := a.checkUntilReady(ctx, a.Control, wanted)
		if !errors.Is(err, errBehind) {
			return g, err
		}
		// Focusing this field has left the last, for which the page may draw the form anew. Or it has put another in its own place.
		if err := cmp.Or(a.settle(ctx, pause{commits: a.kind.submits, timeout: a.Timeout}), a.findAgain(ctx, errors.Is(err, errSwapped))); err != nil {
			return nil, err
		}
	}
}

// findAgain takes the control that the step's words name now, if the question would have said just the same of it.
func (a *attempt) findAgain(ctx context.Context, swapped bool) error {
	was, action := a.Control, a.Action
	if a.allow(a.Timeout); a.sought.Name == "" {
		return nil
	}
	action.IsGrantedOn = nil
	now, err := a.Find(ctx, a.sought, action)
	if swapped {
		was.Stakes.Row = now.Stakes.Row // the page itself has put it in the same place
	}
	isAlike := now.Name == was.Name && now.Context == was.Context && now.Nth == was.Nth && now.Origin == was.Origin
	if err == nil && isAlike && !a.kind.submits && reflect.DeepEqual(now.Stakes, was.Stakes) {
		a.Control = now
	}
	return err
}

// checkPart is the check before one input of an action that has several.
func (a *attempt) checkPart(ctx context.Context, c Control, p script.Preparation) (*armed, error) {
	for {
		g, err := a.checkUntilReady(ctx, c, check{preparation: p})
		if !errors.Is(err, errBehind) {
			return g, err
		}
		if err := a.settle(ctx, pause{timeout: a.Timeout}); err != nil {
			return nil, err
		}
	}
}

// checkUntilReady has the page compare the control with its handle and arm its guard, in the
// same round trip as the other checks that must come right before the input.
func (a *attempt) checkUntilReady(ctx context.Context, c Control, wanted check) (g *armed, err error) {
	wanted.preparation.Handle = c.handle
	began := time.Now()
	err = a.until(ctx, a.deadline, func() (done bool, err error) {
		if err := a.stillThere(ctx, c); err != nil {
			return true, err
		}
		wanted.preparation.Settled = time.Since(began) > longestMotion || time.Until(a.deadline) < 2*tabs.SlowPoll
		l, err := a.layout(ctx, wanted.expect.Within)
		if err != nil {
			return true, err
		}
		answers, now, err := a.survey(ctx, l, c.document, func(p script.Placed, _ script.Survey) script.Request {
			return wanted.request(p, p.Document == c.document)
		})
		if err != nil {
			return true, err
		}
		if !a.sent && a.isBehind(now, pause{commits: answers.Reports[c.document].Commits, timeout: a.Timeout}) {
			return true, errBehind
		}
		if (!a.sent || wanted.submits != "") && a.hasMovedSinceShown(answers) {
			return true, c.changed("the page's address changed while the person was deciding")
		}
		var problem script.Problem
		if g, problem, err = a.armControl(ctx, c, wanted, answers, now); problem.Kind != "" {
			if problem.Kind == "swapped" && a.settlings < mostSettlings {
				return true, errSwapped
			}
			return !mayPass(problem), c.refusal(problem)
		}
		return !a.waitsOut(err, &wanted), err
	})
	return g, err
}

func (a *attempt) hasMovedSinceShown(answers script.Survey) bool {
	answered := answers.Reports[a.Control.document].Address != ""
	return a.Shown && answered && proof.MovedOn(a.Control.URL, answers.AddressOf(a.Control.document))
}

// armControl reads the answers to a check. It returns one of its three results.
func (t *Turn) armControl(ctx context.Context, c Control, wanted check, answers script.Survey, before proof.Reading) (*armed, script.Problem, error) {
	var none script.Problem
	for d, report := range answers.Reports {
		if report.Lost != "" {
			d.ForgetLostFill() // the caller now knows, and may mean to go on
			return nil, none, refusal.New(code.ValueMismatch, "The field %q no longer holds what it was given, so nothing was submitted. Fill it again: in the form that it wants, or after the field that changes it.", report.Lost)
		}
	}
	ready := answers.Reports[c.document].Prepared
	if ready == nil {
		return nil, script.Problem{Kind: "hidden"}, nil
	}
	var err error
	if ready.Problem.Kind == "" && ready.Point != (script.Point{}) {
		if ready.Point, ready.Problem, err = c.document.Surface(ctx, ready.Point); ready.Problem.Kind != "" {
			t.standDown()
		}
	}
	if err != nil || ready.Problem.Kind != "" {
		return nil, ready.Problem, err
	}
	before.State = ready.State
	if err := wanted.expect.CheckUnmet(before); wanted.falseStart && err != nil {
		return nil, none, err
	}
	g := armed{control: c, check: wanted, ready: *ready, before: before}
	for _, p := range answers.Documents {
		if p.Document == c.document {
			g.place, g.alone = p, len(answers.Documents) == 1
		}
	}
	armed, err := t.arm(ctx, g)
	return armed, none, err
}

// checkNothing only notes the page as it is, for a step that gives no input.
func (a *attempt) checkNothing(ctx context.Context) (*armed, error) {
	g := &armed{before: a.readTab()}
	if !a.acted || a.Expect.Change {
		if now, err := a.surveyFor(ctx, a.Expect); err == nil {
			g.before = now
		} else if !refusal.IsInterruption(err) {
			return nil, err
		}
	}
	if a.acted {
		g.before.Baseline = a.last.baseline // what it waits for is the last input's work
	}
	return g, nil
}

// stillThere checks a control's tab and document, and renews what only Chrome knows of it.
func (t *Turn) stillThere(ctx context.Context, c Control) error {
	if err := t.tab.Trouble(); err != nil {
		return err
	}
	if c.tab != t.tab || c.document == nil || !c.document.Frame.IsCurrent() {
		return cmp.Or[error](t.tab.WhyGone(ctx), c.changed("its page has been left or replaced"))
	}
	if c.opaque {
		return c.document.Reveal(ctx, script.LikelyHosts)
	}
	return nil
}
