package bridge

import (
	"context"
	"strconv"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/input"

	"fastbrowser/bridge/internal/wire"
)

// longestMove bounds the wait for a pointer move, which Chrome answers only with a frame.
const longestMove = 250 * time.Millisecond

const (
	mouseMoved    = input.DispatchMouseEventTypeMouseMoved
	mousePressed  = input.DispatchMouseEventTypeMousePressed
	mouseReleased = input.DispatchMouseEventTypeMouseReleased
)

type sentInput = wire.Pending[cdp.Empty]

func sendMouse(s wire.Session, kind input.DispatchMouseEventType, at point, button input.MouseButton, count int64) sentInput {
	params := input.DispatchMouseEventParams{Type: kind, X: at.X, Y: at.Y, Button: button, ClickCount: count}
	if kind != mouseReleased {
		params.Buttons = map[input.MouseButton]int64{input.MouseButtonLeft: 1, input.MouseButtonRight: 2}[button]
	}
	return wire.Send(s, input.DispatchMouseEvent, params)
}

// delivered waits until the page has handled the input: a read sent sooner can
// overtake it. Input that opens a dialog, or ends its page, is never answered.
func (a *attempt) delivered(ctx context.Context, inputs ...sentInput) error {
	for _, sent := range inputs {
		if _, err := result(ctx, a.Turn, sent); isOneOf(err, errDialog, errGone, errTabClosed, errLoading) {
			return nil
		} else if err != nil {
			return err
		}
	}
	return nil
}

// clickAt sends the whole gesture in one round trip. The move is not awaited: the press flushes it.
func (a *attempt) clickAt(ctx context.Context, d *document, at point, gesture string) error {
	if at == (point{}) {
		return a.scriptFault("it gave neither a point nor a problem") // and so armed no guard
	}
	if err := a.beginInput(ctx); err != nil {
		return err
	}
	s, button, clicks := d.frame.session, input.MouseButtonLeft, int64(1)
	switch gesture {
	case "double_click":
		clicks = 2
	case "right_click":
		button = input.MouseButtonRight
	}
	a.pointed = true
	sendMouse(s, mouseMoved, at, input.MouseButtonNone, 0)
	var inputs []sentInput
	for count := int64(1); count <= clicks; count++ {
		inputs = append(inputs, sendMouse(s, mousePressed, at, button, count), sendMouse(s, mouseReleased, at, button, count))
	}
	return a.delivered(ctx, inputs...)
}

func (a Action) clicking() preparation { return preparation{Intent: a.intent(), Gesture: a.Name} }

func (a *attempt) click(ctx context.Context) error {
	ready, err := a.prepare(ctx, a.Control, a.clicking())
	if err != nil {
		return err
	}
	if err := a.clickAt(ctx, a.Control.document, ready.Point, a.Name); err != nil {
		return err
	}
	return a.prove(ctx, nil)
}

func (a *attempt) check(ctx context.Context) error {
	wanted := strconv.FormatBool(a.Name == "check")
	ready, err := a.prepare(ctx, a.Control, preparation{Intent: a.intent(), Gesture: "click", Checked: wanted})
	if err != nil {
		return err
	}
	if a.evidence = evidenceState; ready.Method == "already" {
		a.evidence = evidenceAlready
	} else if err := a.clickAt(ctx, a.Control.document, ready.Point, "click"); err != nil {
		return err
	}
	a.keepFilled()
	return a.prove(ctx, &outcome{Handle: a.Control.handle, Checked: wanted})
}

func (a *attempt) move(ctx context.Context, s wire.Session, to point, button input.MouseButton) error {
	return a.tab.pause(ctx, sendMouse(s, mouseMoved, to, button, 0).Done(), longestMove)
}

func (a *attempt) hover(ctx context.Context) error {
	ready, err := a.prepare(ctx, a.Control, preparation{Intent: a.intent(), Gesture: "none"})
	if err != nil {
		return err
	}
	if err := a.move(ctx, a.Control.document.frame.session, ready.Point, input.MouseButtonNone); err != nil {
		return err
	}
	a.evidence = evidenceHovered
	return a.prove(ctx, nil)
}

func (a *attempt) scroll(ctx context.Context) error {
	if err := a.noteBefore(ctx); err != nil {
		return err
	}
	// With a control and no direction, finding it has brought it into view.
	if a.evidence = evidenceScrolled; a.Text != "" {
		request := map[string]any{"direction": a.Text}
		d, err := a.topDocument(ctx)
		if err != nil {
			return err
		}
		if a.Control.document != nil {
			d, request["handle"] = a.Control.document, a.Control.handle
		}
		moved, err := call[bool](ctx, a.Turn, d, "scroll", request)
		if err != nil {
			return err
		}
		if !moved {
			a.evidence = evidenceAtEnd
		}
	}
	return a.prove(ctx, nil)
}

func (a *attempt) wait(ctx context.Context) error {
	if err := a.noteBefore(ctx); err != nil {
		return err
	}
	return a.prove(ctx, nil)
}

// noteBefore records the page as it is, for a step that checks no control first.
func (a *attempt) noteBefore(ctx context.Context) error {
	if a.acted && !a.Expect.Change {
		return nil
	}
	answers, err := a.survey(ctx, []string{a.Expect.Within}, nil, func(d placed) stepRequest { return stepRequest{Expect: a.Expect.forPage(d)} })
	a.before = answers.facts()
	if isOneOf(err, errGone, errDialog, errLoading) {
		return nil
	}
	return err
}
