package bridge

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"fastbrowser/bridge/internal/input"
	"fastbrowser/bridge/internal/proof"

	"fastbrowser/bridge/code"
	"fastbrowser/bridge/internal/refusal"
	"fastbrowser/bridge/internal/script"
	"fastbrowser/bridge/internal/tabs"
	"fastbrowser/bridge/internal/wire"
)

// lease is how long a check is good for: LEASE_MS in page/step/guard.js.
const lease = 2 * time.Second

// armed is a check that has passed. Only it can send input, and only once and soon.
type armed struct {
	control Control
	check   check
	ready   script.Prepared
	// before is the page as the check found it.
	before proof.Reading
	// place is the control's document in the page; alone says that no other is read.
	place script.Placed
	alone bool
	// departure is set for a navigation, and lastSeen for the answer to a dialog.
	departure departure
	lastSeen  []script.Reply[*proof.Facts]

	// expires is zero for a step that may send nothing, and once it has been spent.
	expires time.Time
}

// arm completes a check, once the navigation gate is up.
func (t *Turn) arm(ctx context.Context, g armed) (*armed, error) {
	g.expires = time.Now().Add(lease)
	if err := t.tab.AwaitGate(ctx); err != nil {
		return nil, err
	}
	return &g, nil
}

// fault says why the check no longer holds, if it does not.
func (g *armed) fault() error {
	d := g.control.document
	switch {
	case time.Now().After(g.expires):
		return refusal.New(code.Stale, "The browser was too slow for the last check to be trusted, so the input was held back. Observe, then send the step again.")
	case d != nil && (!d.Frame.IsCurrent() || d.Tab().State().Navigating):
		// The next document would have no guard.
		return g.control.changed("its page is being left")
	}
	return nil
}

// spend marks the step as sent, and returns the session to which its input goes.
func (g *armed) spend(ctx context.Context, a *attempt) (wire.Session, error) {
	if err := cmp.Or(ctx.Err(), g.fault()); err != nil {
		return wire.Session{}, err
	}
	g.expires = time.Time{}
	if !a.sent {
		a.sent, a.acted = true, true
		a.allow(a.Timeout)
		a.noteInput(g)
		a.tab.HoldKeys()
	}
	if a.kind.submits || a.kind.loads {
		a.tab.Round++
	}
	d := g.control.document
	if d == nil {
		return a.session(), nil
	}
	// A page that has its own service worker is left to it.
	if a.worked = d; g.check.preparation.Gesture != "type" && !g.ready.Controlled {
		a.tab.BypassWorkers()
	}
	return d.Session(), nil
}

// noteInput begins the step's part of the activity.
func (a *attempt) noteInput(g *armed) {
	a.noteSent(a.Action)
	a.home, a.last = a.tab, lastInput{step: a.Step, submits: a.kind.submits, baseline: g.before.Baseline}
	a.tab.NoteInput(a.Step, a.Control.Origin)
	if texts := a.kind.entered(a.Action); texts != nil {
		a.tab.Note(func(activity *proof.Activity) {
			activity.Typed(a.Step, fmt.Sprint(a.Control.Label, a.Control.Context, a.Control.Nth), texts...)
		})
	}
}

// notePointing is noteInput for a hover or a scroll, which is no input in the sense of the promises.
func (a *attempt) notePointing(d *script.Document) {
	a.tab.Watch(d.Session())
	a.tab.Note(func(activity *proof.Activity) { activity.Input(-a.Step, time.Now(), d.Origin) })
	a.last.isOver = false
}

// send gives input without waiting for it.
func (g *armed) send(ctx context.Context, a *attempt, give func(wire.Session) []input.Sent) error {
	s, err := g.spend(ctx, a)
	if err == nil {
		a.inFlight = give(s)
	}
	return err
}

// deliver gives input, and waits until the page has handled it.
func (g *armed) deliver(ctx context.Context, a *attempt, give func(wire.Session) []input.Sent) error {
	if err := g.send(ctx, a, give); err != nil {
		return err
	}
	return a.delivered(ctx)
}

// delivered waits until the page has handled the input in flight, and any more that is given here:
// a read sent sooner can overtake it. Input that opens a dialog, or ends its page, is never answered.
func (a *attempt) delivered(ctx context.Context, more ...input.Sent) error {
	a.inFlight = append(a.inFlight, more...)
	for _, sent := range a.inFlight {
		if _, err := tabs.Result(ctx, a.tab, sent); refusal.IsInterruption(err) {
			return nil
		} else if err != nil {
			return err
		}
	}
	a.inFlight = nil
	return nil
}

// guard is one arming of the guard in page/step/guard.js.
type guard struct {
	document *script.Document
	number   int
}

// nextGuard returns the number for a guard that is about to be armed. In one document, it takes the last one's place.
func (t *Turn) nextGuard(d *script.Document) int {
	if t.guard.document != d {
		t.standDown()
	}
	t.guard, t.armed = guard{d, int(t.browser.lastGuard.Add(1))}, nil
	return t.guard.number
}

// standDown disarms the guard once the page has taken the input, which a busy page may do long after its step has ended.
func (t *Turn) standDown(inFlight ...input.Sent) {
	g := t.guard
	if t.guard, t.armed = (guard{}), nil; g.document == nil {
		return
	}
	if len(inFlight) == 0 {
		g.document.Disarm(g.number)
		return
	}
	go func() {
		<-inFlight[len(inFlight)-1].Done() // at the latest when the connection ends
		g.document.Disarm(g.number)
	}()
}

// confirmLanding asks the guard about one gesture of an action that has several.
func (a *attempt) confirmLanding(ctx context.Context, c Control) error {
	if err := a.delivered(ctx); err != nil {
		return err
	}
	seen, err := c.document.Disarm(a.guard.number).Wait(ctx)
	if a.guard, a.aimed = (guard{}), false; err == nil && !seen.Landed {
		return proof.ErrAstray(c.title())
	}
	return err
}
