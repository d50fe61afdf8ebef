package bridge

import (
	"context"
	"time"

	"github.com/chromedp/cdproto/input"

	"fastbrowser/bridge/internal/script"
	"fastbrowser/bridge/internal/wire"
)

// longestMove bounds the wait for a pointer move, which Chrome answers only with a frame.
const longestMove = 250 * time.Millisecond

const (
	mouseMoved    = input.DispatchMouseEventTypeMouseMoved
	mousePressed  = input.DispatchMouseEventTypeMousePressed
	mouseReleased = input.DispatchMouseEventTypeMouseReleased
)

// clicks says with which button each gesture clicks, and how often.
var clicks = map[string]struct {
	button input.MouseButton
	count  int64
}{
	"click":        {input.MouseButtonLeft, 1},
	"double_click": {input.MouseButtonLeft, 2},
	"right_click":  {input.MouseButtonRight, 1},
}

func sendMouse(s wire.Session, kind input.DispatchMouseEventType, at script.Point, button input.MouseButton, count int64) sentInput {
	params := input.DispatchMouseEventParams{Type: kind, X: at.X, Y: at.Y, Button: button, ClickCount: count}
	if kind != mouseReleased {
		params.Buttons = map[input.MouseButton]int64{input.MouseButtonLeft: 1, input.MouseButtonRight: 2}[button]
	}
	return wire.Send(s, input.DispatchMouseEvent, params)
}

// click sends the whole gesture at once. The move is not awaited: the press flushes it.
func (a *attempt) click(ctx context.Context, g *armed) error {
	at, gesture := g.ready.Point, clicks[g.check.preparation.Gesture]
	if at == (script.Point{}) {
		return g.control.document.Fault("it gave neither a point nor a problem") // and so armed no guard
	}
	a.aimed = true
	return g.send(ctx, a, func(s wire.Session) (inputs []sentInput) {
		sendMouse(s, mouseMoved, at, input.MouseButtonNone, 0)
		for count := int64(1); count <= gesture.count; count++ {
			inputs = append(inputs, sendMouse(s, mousePressed, at, gesture.button, count), sendMouse(s, mouseReleased, at, gesture.button, count))
		}
		return inputs
	})
}

func (a *attempt) move(ctx context.Context, s wire.Session, to script.Point, button input.MouseButton) error {
	return a.tab.Pause(ctx, sendMouse(s, mouseMoved, to, button, 0).Done(), longestMove)
}

// hover is no input in the sense of the promises, so it spends nothing.
func (a *attempt) hover(ctx context.Context, g *armed) error {
	return a.move(ctx, g.control.document.Session(), g.ready.Point, input.MouseButtonNone)
}

func (a *attempt) scroll(ctx context.Context, _ *armed) error {
	// With a control and no direction, finding it has brought it into view.
	if a.Text == "" {
		return nil
	}
	d, err := a.browser.script.Top(ctx, a.tab)
	if err != nil {
		return err
	}
	if a.Control.document != nil {
		d = a.Control.document
	}
	moved, err := d.Scroll(ctx, a.Control.handle, a.Text)
	if !moved {
		a.evidence = evidenceAtEnd
	}
	return err
}

func (*attempt) sendNothing(context.Context, *armed) error { return nil }
