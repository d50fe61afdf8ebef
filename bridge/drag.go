package bridge

import (
	"context"
	"time"

	"github.com/chromedp/cdproto/input"

	"fastbrowser/bridge/internal/wire"
)

// dragSteps is how many moves lead to the drop target; libraries start a drag only after a few.
const dragSteps = 6

// drag works for both kinds of page: those that follow the pointer, and those
// that use HTML drag and drop, which Chrome hands to us once it has begun.
func (a *attempt) drag(ctx context.Context) (err error) {
	d := a.Control.document
	if a.Drop.document != d {
		return refuse(codeNotFound, "The drop target is in another frame, and dragging between frames is not supported. Look for another way to move it.")
	}
	if _, err := a.prepare(ctx, a.Drop, preparation{Intent: intent{Use: "point"}, Gesture: "none"}); err != nil {
		return err
	}
	ready, err := a.prepare(ctx, a.Control, preparation{Intent: a.intent(), Gesture: "drag"})
	if err != nil {
		return err
	}
	if err := a.beginInput(ctx); err != nil {
		return err
	}
	s, from := d.frame.session, ready.Point
	wire.Send(s, input.SetInterceptDrags, input.SetInterceptDragsParams{Enabled: true})
	defer wire.Send(s, input.SetInterceptDrags, input.SetInterceptDragsParams{})
	defer func() {
		if err != nil {
			cancelDrag(s)
		}
	}()
	sendMouse(s, mouseMoved, from, input.MouseButtonNone, 0)
	to, err := a.carry(ctx, from)
	if err != nil {
		a.putBack(context.WithoutCancel(ctx), from)
		return err
	}
	if data := a.dragData(); data != nil {
		for _, kind := range []input.DispatchDragEventType{input.DispatchDragEventTypeDragEnter, input.DispatchDragEventTypeDragOver, input.DispatchDragEventTypeDrop} {
			if err := a.delivered(ctx, wire.Send(s, input.DispatchDragEvent, input.DispatchDragEventParams{Type: kind, X: to.X, Y: to.Y, Data: data})); err != nil {
				return err
			}
		}
	} else if err := a.delivered(ctx, sendMouse(s, mouseReleased, to, input.MouseButtonLeft, 1)); err != nil {
		return err
	}
	return a.prove(ctx, nil)
}

// putBack lets go where the drag began, so that no button stays down and nothing
// is dropped. That makes a click, which nobody approved, so the guard cancels it.
func (a *attempt) putBack(ctx context.Context, from point) {
	d := a.Control.document
	s := d.frame.session
	a.deadline = time.Now() // a hung page gets no more than the usual patience
	_ = a.await(ctx, d.send("cancelClick").Done())
	cancelDrag(s)
	sendMouse(s, mouseMoved, from, input.MouseButtonLeft, 0)
	released := sendMouse(s, mouseReleased, from, input.MouseButtonLeft, 1)
	if a.armed = nil; !read(a.tab, func() bool { return a.tab.hung }) && a.await(ctx, released.Done()) == nil {
		d.send("disarm")
	}
}

func (a *attempt) dragData() *input.DragData {
	return read(a.tab, func() *input.DragData { return a.tab.seen.drag })
}

// carry presses at from and moves to the drop target, whose place it returns.
func (a *attempt) carry(ctx context.Context, from point) (point, error) {
	d := a.Control.document
	s := d.frame.session
	if err := a.delivered(ctx, sendMouse(s, mousePressed, from, input.MouseButtonLeft, 1)); err != nil {
		return point{}, err
	}
	if err := a.confirmLanding(ctx, a.Control); err != nil {
		return point{}, err
	}
	nudged := point{from.X + 6, from.Y + 6}
	for _, to := range []point{{from.X + 2, from.Y + 2}, nudged} {
		if err := a.move(ctx, s, to, input.MouseButtonLeft); err != nil {
			return point{}, err
		}
	}
	a.armed = d
	drop, err := call[prepared](ctx, a.Turn, d, "dropPoint", a.Drop.handle)
	if err == nil && drop.Problem.Kind == "" {
		drop.Point, drop.Problem, err = a.surface(ctx, d, drop.Point)
	}
	if err != nil {
		return point{}, err
	}
	if drop.Problem.Kind != "" {
		return point{}, drop.Problem.refusal(a.Drop)
	}
	for step := 1.0; step <= dragSteps && a.dragData() == nil; step++ {
		part := step / dragSteps
		if err := a.move(ctx, s, point{nudged.X + (drop.Point.X-nudged.X)*part, nudged.Y + (drop.Point.Y-nudged.Y)*part}, input.MouseButtonLeft); err != nil {
			return point{}, err
		}
	}
	if a.dragData() != nil {
		return drop.Point, nil
	}
	// Sortable lists look at the pointer on a timer, not at each move.
	return drop.Point, a.tab.pause(ctx, nil, 60*time.Millisecond)
}

// confirmLanding asks the guard about one gesture of an action that has several.
func (a *attempt) confirmLanding(ctx context.Context, c Control) error {
	seen, err := call[verified](ctx, a.Turn, c.document, "disarm")
	a.armed, a.pointed = nil, false
	if err == nil && !seen.Landed {
		return errAstray(c)
	}
	return err
}

func errAstray(c Control) error {
	return refuse(codeStale, "The page changed as the input arrived, and it did not reach the %s. Observe before you try again.", c.title())
}
