package bridge

import (
	"context"
	"time"

	"github.com/chromedp/cdproto/input"

	"fastbrowser/bridge/code"
	"fastbrowser/bridge/internal/script"
	"fastbrowser/bridge/internal/tabs"
	"fastbrowser/bridge/internal/wire"
)

// dragSteps is how many moves lead to the drop target; libraries start a drag only after a few.
const dragSteps = 6

func (a *attempt) checkDrag(ctx context.Context) (*armed, error) {
	if a.Drop.document != a.Control.document {
		return nil, refuse(code.NotFound, "The drop target is in another frame, and dragging between frames is not supported. Look for another way to move it.")
	}
	if _, err := a.checkPart(ctx, a.Drop, script.Preparation{Intent: script.Intent{Use: "point"}, Gesture: "none"}); err != nil {
		return nil, err
	}
	return a.checkControl(ctx)
}

// drag works for both kinds of page: those that follow the pointer, and those
// that use HTML drag and drop, which Chrome hands to us once it has begun.
func (a *attempt) drag(ctx context.Context, g *armed) (err error) {
	s, err := g.spend(ctx, a)
	if err != nil {
		return err
	}
	from := g.ready.Point
	wire.Send(s, input.SetInterceptDrags, input.SetInterceptDragsParams{Enabled: true})
	defer wire.Send(s, input.SetInterceptDrags, input.SetInterceptDragsParams{})
	defer func() {
		if err != nil {
			tabs.CancelDrag(s)
		}
	}()
	sendMouse(s, mouseMoved, from, input.MouseButtonNone, 0)
	to, err := a.carry(ctx, s, from)
	if err != nil {
		a.putBack(context.WithoutCancel(ctx), s, from)
		return err
	}
	data := a.tab.State().Drag
	if data == nil {
		return a.delivered(ctx, sendMouse(s, mouseReleased, to, input.MouseButtonLeft, 1))
	}
	for _, kind := range []input.DispatchDragEventType{input.DispatchDragEventTypeDragEnter, input.DispatchDragEventTypeDragOver, input.DispatchDragEventTypeDrop} {
		if err := a.delivered(ctx, wire.Send(s, input.DispatchDragEvent, input.DispatchDragEventParams{Type: kind, X: to.X, Y: to.Y, Data: data})); err != nil {
			return err
		}
	}
	return nil
}

// putBack lets go where the drag began, so that no button stays down and nothing
// is dropped. That makes a click, which nobody approved, so the guard cancels it.
func (a *attempt) putBack(ctx context.Context, s wire.Session, from script.Point) {
	d := a.Control.document
	a.allow(0) // a hung page gets no more than the usual patience
	_ = a.tab.Await(ctx, d.CancelClick(a.nextGuard(d)).Done())
	tabs.CancelDrag(s)
	sendMouse(s, mouseMoved, from, input.MouseButtonLeft, 0)
	if a.inFlight = []sentInput{sendMouse(s, mouseReleased, from, input.MouseButtonLeft, 1)}; !a.tab.State().Hung {
		_ = a.delivered(ctx) // the step has its error already
	}
}

// carry presses at from and moves to the drop target, whose place it returns.
func (a *attempt) carry(ctx context.Context, s wire.Session, from script.Point) (to script.Point, err error) {
	a.inFlight = []sentInput{sendMouse(s, mousePressed, from, input.MouseButtonLeft, 1)}
	if err := a.confirmLanding(ctx, a.Control); err != nil {
		return to, err
	}
	nudged := script.Point{X: from.X + 6, Y: from.Y + 6}
	for _, at := range []script.Point{{X: from.X + 2, Y: from.Y + 2}, nudged} {
		if err := a.move(ctx, s, at, input.MouseButtonLeft); err != nil {
			return to, err
		}
	}
	if to, err = a.checkDrop(ctx); err != nil {
		return to, err
	}
	for step := 1.0; step <= dragSteps && a.tab.State().Drag == nil; step++ {
		part := step / dragSteps
		if err := a.move(ctx, s, script.Point{X: nudged.X + (to.X-nudged.X)*part, Y: nudged.Y + (to.Y-nudged.Y)*part}, input.MouseButtonLeft); err != nil {
			return to, err
		}
	}
	if a.tab.State().Drag != nil {
		return to, nil
	}
	// Sortable lists look at the pointer on a timer, not at each move.
	return to, a.tab.Pause(ctx, nil, 60*time.Millisecond)
}

// checkDrop arms the guard for the drop, and returns where that is to be.
func (a *attempt) checkDrop(ctx context.Context) (script.Point, error) {
	d := a.Drop.document
	drop, err := d.DropPoint(ctx, a.Drop.handle, a.nextGuard(d))
	if err == nil && drop.Problem.Kind == "" {
		drop.Point, drop.Problem, err = d.Surface(ctx, drop.Point)
	}
	if err == nil && drop.Problem.Kind != "" {
		err = a.Drop.refusal(drop.Problem)
	}
	return drop.Point, err
}
