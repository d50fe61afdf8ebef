package bridge

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp/kb"

	"fastbrowser/bridge/code"
	"fastbrowser/bridge/internal/script"
	"fastbrowser/bridge/internal/wire"
)

// pressure is what a mouse reports for a held button. Pages take a press without any for a screen reader's.
const pressure = 0.5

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

// mouse is the pointer in one session, with the keys that the step holds down.
type mouse struct {
	session   wire.Session
	modifiers kb.Modifier
}

func (a *attempt) mouseOn(s wire.Session) mouse {
	modifiers, _ := parseModifiers(a.Modifiers) // Act has validated them
	return mouse{s, modifiers}
}

func (m mouse) send(kind input.DispatchMouseEventType, at script.Point, button input.MouseButton, count int64) sentInput {
	params := input.DispatchMouseEventParams{Type: kind, X: at.X, Y: at.Y, Button: button, ClickCount: count, Modifiers: m.modifiers.Int64()}
	if kind != mouseReleased {
		params.Buttons = map[input.MouseButton]int64{input.MouseButtonLeft: 1, input.MouseButtonRight: 2}[button]
	}
	if params.Buttons != 0 {
		params.Force = pressure
	}
	return wire.Send(m.session, input.DispatchMouseEvent, params)
}

// restPointer moves the pointer to a point of a document, without waiting.
func restPointer(ctx context.Context, d *script.Document, to script.Point) {
	if at, why, err := d.Surface(ctx, to); err == nil && why.Kind == "" {
		mouse{session: d.Session()}.send(mouseMoved, at, input.MouseButtonNone, 0)
	}
}

// parseModifiers reads "Control+Shift".
func parseModifiers(text string) (all kb.Modifier, err error) {
	for _, name := range strings.FieldsFunc(text, func(r rune) bool { return r == '+' || r == ',' || r == ' ' }) {
		modifier, known := modifierNames[strings.ToLower(name)]
		if !known {
			return 0, refuse(code.Invalid, "%.40q is not a modifier. Give Control, Shift, Alt or Meta, or several joined by +.", name)
		}
		all |= modifier
	}
	return all, nil
}

var places = strings.Fields("before after center top bottom left right top-left top-right bottom-left bottom-right")

// checkPointing refuses a place or modifiers that do not exist.
func checkPointing(a Action) error {
	if a.Place != "" && !slices.Contains(places, a.Place) {
		return refuse(code.Invalid, "There is no place %.40q. The choices are %s.", a.Place, strings.Join(places, ", "))
	}
	_, err := parseModifiers(a.Modifiers)
	return err
}

// click sends the whole gesture at once. The move is not awaited: the press flushes it.
func (a *attempt) click(ctx context.Context, g *armed) error {
	at, gesture := g.ready.Point, clicks[g.check.preparation.Gesture]
	if at == (script.Point{}) {
		return g.control.document.Fault("it gave neither a point nor a problem") // and so armed no guard
	}
	a.aimed = true
	return g.send(ctx, a, func(s wire.Session) (inputs []sentInput) {
		m := a.mouseOn(s)
		if m.modifiers != 0 {
			a.tab.ExpectTab()
		}
		m.send(mouseMoved, at, input.MouseButtonNone, 0)
		for count := int64(1); count <= gesture.count; count++ {
			inputs = append(inputs, m.send(mousePressed, at, gesture.button, count), m.send(mouseReleased, at, gesture.button, count))
		}
		return inputs
	})
}

func (a *attempt) move(ctx context.Context, m mouse, to script.Point, button input.MouseButton) error {
	return a.tab.Pause(ctx, m.send(mouseMoved, to, button, 0).Done(), longestMove)
}

// hover is no input in the sense of the promises, so it spends nothing.
func (a *attempt) hover(ctx context.Context, g *armed) error {
	return a.move(ctx, a.mouseOn(g.control.document.Session()), g.ready.Point, input.MouseButtonNone)
}

func (a *attempt) scroll(ctx context.Context, _ *armed) (err error) {
	var scrolled script.Scrolled
	switch {
	case a.Text == "":
		return nil // finding its control has brought that into view
	case a.Control.document != nil:
		scrolled, err = a.Control.document.ScrollAround(ctx, a.Control.handle, a.Text)
	default:
		var l script.Layout
		if l, err = a.layout(ctx); err == nil {
			scrolled, err = l.Scroll(ctx, a.Text)
		}
	}
	switch {
	case err != nil || scrolled.Moved:
		return err
	case scrolled.Frame != 0 && scrolled.Rigid:
		return refuse(code.OriginNotAllowed, "Nothing here scrolls but, perhaps, a frame that may not be read. Ask the operator to allow its origin.")
	}
	a.evidence = evidenceAtEnd
	return nil
}

// wait takes the pointer off a toast that is to go, which may be waiting for just that.
func (a *attempt) wait(ctx context.Context, _ *armed) error {
	d, words := a.worked, cmp.Or(a.Expect.TextGone, a.Expect.ControlGone)
	if words == "" {
		return nil
	}
	if d == nil || !d.Frame.IsCurrent() {
		d, _ = a.browser.script.Top(ctx, a.tab) // the proof says why a page cannot be read
	}
	if d != nil {
		if to, err := d.AwayFromWords(ctx, words); err == nil && to != nil {
			restPointer(ctx, d, *to)
		}
	}
	return nil
}

func (*attempt) sendNothing(context.Context, *armed) error { return nil }
