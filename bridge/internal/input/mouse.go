package input

import (
	"strings"

	cdpinput "github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp/kb"

	"fastbrowser/bridge/code"
	"fastbrowser/bridge/internal/refusal"
	"fastbrowser/bridge/internal/script"
	"fastbrowser/bridge/internal/wire"
)

// pressure is what a mouse reports for a held button. Pages take a press without any for a screen reader's.
const pressure = 0.5

const (
	moved    = cdpinput.DispatchMouseEventTypeMouseMoved
	pressed  = cdpinput.DispatchMouseEventTypeMousePressed
	released = cdpinput.DispatchMouseEventTypeMouseReleased
	left     = cdpinput.MouseButtonLeft
	right    = cdpinput.MouseButtonRight
)

// clicks says with which button each gesture clicks, and how often.
var clicks = map[string]struct {
	button cdpinput.MouseButton
	count  int64
}{"click": {left, 1}, "double_click": {left, 2}, "right_click": {right, 1}}

// Mouse is the pointer in one session, with the keys that are held down.
type Mouse struct {
	Session   wire.Session
	Modifiers kb.Modifier
}

// Move moves it with no button down.
func (m Mouse) Move(to script.Point) Sent { return m.send(moved, to, cdpinput.MouseButtonNone, 0) }

// Press begins a drag.
func (m Mouse) Press(at script.Point) Sent { return m.send(pressed, at, left, 1) }

// Carry moves it with the button down.
func (m Mouse) Carry(to script.Point) Sent { return m.send(moved, to, left, 0) }

// Release ends a drag.
func (m Mouse) Release(at script.Point) Sent { return m.send(released, at, left, 1) }

// Click sends a whole gesture at once. The move is not among what it returns: the press flushes that.
func (m Mouse) Click(gesture string, at script.Point) (sent []Sent) {
	m.Move(at)
	for click, n := clicks[gesture], int64(1); n <= click.count; n++ {
		sent = append(sent, m.send(pressed, at, click.button, n), m.send(released, at, click.button, n))
	}
	return sent
}

func (m Mouse) send(kind cdpinput.DispatchMouseEventType, at script.Point, button cdpinput.MouseButton, count int64) Sent {
	params := cdpinput.DispatchMouseEventParams{Type: kind, X: at.X, Y: at.Y, Button: button, ClickCount: count, Modifiers: m.Modifiers.Int64()}
	if kind != released {
		params.Buttons = map[cdpinput.MouseButton]int64{left: 1, right: 2}[button]
	}
	if params.Buttons != 0 {
		params.Force = pressure
	}
	return wire.Send(m.Session, cdpinput.DispatchMouseEvent, params)
}

// ParseModifiers reads "Control+Shift".
func ParseModifiers(text string) (all kb.Modifier, err error) {
	for _, name := range strings.FieldsFunc(text, func(r rune) bool { return r == '+' || r == ',' || r == ' ' }) {
		modifier, known := modifierNames[strings.ToLower(name)]
		if !known {
			return 0, refusal.New(code.Invalid, "%.40q is not a modifier. Give Control, Shift, Alt or Meta, or several joined by +.", name)
		}
		all |= modifier
	}
	return all, nil
}
