package bridge

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"fastbrowser/bridge/internal/input"
	"fastbrowser/bridge/internal/proof"
	"fastbrowser/bridge/internal/refusal"

	"fastbrowser/bridge/code"
	"fastbrowser/bridge/internal/script"
	"fastbrowser/bridge/internal/wire"
)

// longestMove bounds the wait for a pointer move, which Chrome answers only with a frame.
const longestMove = 250 * time.Millisecond

func (a *attempt) mouseOn(s wire.Session) input.Mouse {
	modifiers, _ := input.ParseModifiers(a.Modifiers) // Act has validated them
	return input.Mouse{Session: s, Modifiers: modifiers}
}

// restPointer moves the pointer to a point of a document, without waiting.
func restPointer(ctx context.Context, d *script.Document, to script.Point) {
	if at, why, err := d.Surface(ctx, to); err == nil && why.Kind == "" {
		input.Mouse{Session: d.Session()}.Move(at)
	}
}

var places = strings.Fields("before after center top bottom left right top-left top-right bottom-left bottom-right")

// checkPointing refuses a place or modifiers that do not exist.
func checkPointing(a Action) error {
	if a.Place != "" && !slices.Contains(places, a.Place) {
		return refusal.New(code.Invalid, "There is no place %.40q. The choices are %s.", a.Place, strings.Join(places, ", "))
	}
	_, err := input.ParseModifiers(a.Modifiers)
	return err
}

func (a *attempt) click(ctx context.Context, g *armed) error {
	if g.ready.Point == (script.Point{}) {
		return g.control.document.Fault("it gave neither a point nor a problem") // and so armed no guard
	}
	a.aimed = true
	return g.send(ctx, a, func(s wire.Session) (events []input.Sent) {
		if a.Modifiers != "" {
			sent := a.tab.ExpectTab()
			defer func() { sent(events[len(events)-1].Done()) }()
		}
		return a.mouseOn(s).Click(g.check.preparation.Gesture, g.ready.Point)
	})
}

func (a *attempt) awaitMove(ctx context.Context, move input.Sent) error {
	return a.tab.Pause(ctx, move.Done(), longestMove)
}

// hover is no input in the sense of the promises, so it spends nothing.
func (a *attempt) hover(ctx context.Context, g *armed) error {
	a.notePointing(g.control.document)
	return a.awaitMove(ctx, a.mouseOn(g.control.document.Session()).Move(g.ready.Point))
}

func (a *attempt) scroll(ctx context.Context, _ *armed) (err error) {
	for _, d := range script.Installed(a.tab.State().Top) {
		a.notePointing(d)
		d.BeginInput(a.run)
	}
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
		return refusal.New(code.OriginNotAllowed, "Nothing here scrolls but, perhaps, a frame that may not be read. Ask the operator to allow its origin.")
	}
	a.evidence = proof.EvidenceAtEnd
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
