package bridge

import (
	"context"
	"time"

	"fastbrowser/bridge/internal/input"
	"fastbrowser/bridge/internal/proof"

	"fastbrowser/bridge/code"
	"fastbrowser/bridge/internal/refusal"
	"fastbrowser/bridge/internal/script"
	"fastbrowser/bridge/internal/tabs"
)

const (
	// dragSteps is how many moves lead to the drop target; libraries start a drag only after a few.
	dragSteps = 8
	// mostGlides bounds how often a drop target that steps aside is followed.
	mostGlides = 5
	// holdTime outlasts a long press.
	holdTime = 550 * time.Millisecond
)

func (a *attempt) checkDrag(ctx context.Context) (*armed, error) {
	if a.Drop.document != a.Control.document {
		return nil, refusal.New(code.NotFound, "The drop target is in another frame, and dragging between frames is not supported. Look for another way to move it.")
	}
	if _, err := a.checkPart(ctx, a.Drop, script.Preparation{Intent: script.Intent{Use: "point"}, Gesture: "none"}); err != nil {
		return nil, err
	}
	if err := a.Drop.document.BeginDrag(ctx, a.Control.handle, a.Drop.handle, a.Place); err != nil {
		return nil, err
	}
	return a.checkControl(ctx)
}

// dragging is a drag under way. It serves both kinds of page: those that follow the
// pointer, and those that use HTML drag and drop, which Chrome hands to us once it has begun.
type dragging struct {
	*attempt
	mouse    input.Mouse
	from, at script.Point
	// entered is set once the page has been told of the HTML drag.
	entered bool
}

func (a *attempt) drag(ctx context.Context, g *armed) error {
	s, err := g.spend(ctx, a)
	if err != nil {
		return err
	}
	defer input.InterceptDrags(s)()
	d := &dragging{attempt: a, mouse: a.mouseOn(s), from: g.ready.Point, at: g.ready.Point}
	for _, part := range []func(context.Context) error{d.pickUp, d.carry, d.letGo} {
		if err := part(ctx); err != nil {
			d.putBack(context.WithoutCancel(ctx))
			return err
		}
	}
	return nil
}

func (d *dragging) pickUp(ctx context.Context) error {
	d.mouse.Move(d.from)
	d.inFlight = []input.Sent{d.mouse.Press(d.from)}
	if err := d.confirmLanding(ctx, d.Control); err != nil {
		return err
	}
	hold, err := d.Control.document.AwaitsHold(ctx)
	if err == nil && hold {
		err = d.tab.Pause(ctx, nil, holdTime)
	}
	for _, by := range []float64{2, 6, 8} {
		if err == nil && d.tab.State().Drag == nil {
			err = d.step(ctx, script.Point{X: d.from.X + by, Y: d.from.Y + by})
		}
	}
	return err
}

func (d *dragging) step(ctx context.Context, to script.Point) error {
	d.at = to
	return d.awaitMove(ctx, d.mouse.Carry(to))
}

// carry moves until the page says that the pointer is over the drop target, and has armed the guard for the drop.
func (d *dragging) carry(ctx context.Context) error {
	document := d.Drop.document
	for range mostGlides + 1 {
		aim, err := document.AimDrop(ctx, d.nextGuard(document))
		if err == nil && aim.Problem.Kind == "" {
			aim.Point, aim.Problem, err = document.Surface(ctx, aim.Point)
		}
		switch {
		case err != nil:
			return err
		case aim.Problem.Kind != "":
			return d.Drop.refusal(aim.Problem)
		case aim.Holds && aim.Point == d.at && d.entered == (d.tab.State().Drag != nil):
			return nil
		}
		if err := d.glide(ctx, aim.Point); err != nil {
			return err
		}
	}
	return refusal.New(code.Stale, "The %s kept moving from under the pointer, so the drag was taken back. Observe, and try another place or drop target.", d.Drop.title())
}

// glide slows down as it arrives, as a hand does: a list makes room only for what has crossed its last item.
func (d *dragging) glide(ctx context.Context, to script.Point) error {
	start := d.at
	for n := 1.0; n <= dragSteps && d.tab.State().Drag == nil; n++ {
		left := (1 - n/dragSteps) * (1 - n/dragSteps)
		if err := d.step(ctx, script.Point{X: to.X + (start.X-to.X)*left, Y: to.Y + (start.Y-to.Y)*left}); err != nil {
			return err
		}
	}
	data := d.tab.State().Drag
	if d.at = to; data == nil {
		return nil
	}
	// Over a new element, Chrome turns the first of these into dragenter.
	first := input.DragOver
	if !d.entered {
		first, d.entered = input.DragEnter, true
	}
	return d.sendDrag(ctx, d.mouse, to, data, first, input.DragOver)
}

func (d *dragging) letGo(ctx context.Context) (err error) {
	document := d.Drop.document
	if !document.Frame.IsCurrent() || d.tab.State().Navigating {
		return d.Drop.changed("its page is being left")
	}
	if d.entered {
		err = d.sendDrag(ctx, d.mouse, d.at, d.tab.State().Drag, input.Drop)
	} else {
		err = d.delivered(ctx, d.mouse.Release(d.at))
	}
	if err != nil || len(d.inFlight) > 0 { // the drop has opened a dialog, or ended the page
		return err
	}
	switch cancelled, err := document.EndDrag(ctx); {
	case cancelled:
		return proof.ErrAstray(d.Drop.title())
	case refusal.IsInterruption(err):
		return nil
	default:
		return err
	}
}

// putBack lets go where the drag began, so that no button stays down and nothing
// is dropped. That makes a click, which nobody approved, so the guard cancels it.
func (d *dragging) putBack(ctx context.Context) {
	document := d.Control.document
	d.allow(0) // a hung page gets no more than the usual patience
	_ = d.tab.Await(ctx, document.TakeBack(d.nextGuard(document)).Done())
	tabs.CancelDrag(d.mouse.Session)
	d.mouse.Carry(d.from)
	if d.inFlight = []input.Sent{d.mouse.Release(d.from)}; !d.tab.State().Hung {
		_ = d.delivered(ctx) // the step has its error already
	}
}

// sendDrag gives the events of an HTML drag, each once the page has handled the one before.
func (a *attempt) sendDrag(ctx context.Context, m input.Mouse, at script.Point, data *input.DragData, kinds ...input.DragEvent) error {
	for _, kind := range kinds {
		if err := a.delivered(ctx, m.Drag(kind, at, data)); err != nil {
			return err
		}
		if kind == input.Drop && len(a.inFlight) > 0 {
			tabs.CancelDrag(m.Session) // Chrome may have refused the drop, and the page would then take no click
		}
	}
	return nil
}
