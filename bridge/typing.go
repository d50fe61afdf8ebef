package bridge

import (
	"cmp"
	"context"
	"errors"
	"strings"
	"unicode"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp/kb"

	"fastbrowser/bridge/code"
	"fastbrowser/bridge/internal/script"
	"fastbrowser/bridge/internal/tabs"
	"fastbrowser/bridge/internal/wire"
)

// keystroke is the input for one key, or one insertion of text.
type keystroke func(wire.Session) []sentInput

func (a *attempt) press(ctx context.Context, g *armed) error {
	key, err := parseChord(a.Text)
	if err != nil {
		return err
	}
	a.aimed = true
	return g.send(ctx, a, key.send)
}

func (a *attempt) fill(ctx context.Context, g *armed) error {
	a.own = &script.Outcome{Handle: a.Control.handle, Text: cmp.Or(a.Expect.Value, &a.Text), Copy: g.ready.Method == "code"}
	return a.enterText(ctx, g)
}

// enterText replaces what a control holds, by the method that the page script says it needs.
func (a *attempt) enterText(ctx context.Context, g *armed) (err error) {
	text := strings.ReplaceAll(g.check.preparation.Text, "\r\n", "\n")
	switch {
	case g.ready.Method == "set":
		_, err = a.setValue(ctx, g)
	case g.ready.Method == "code":
		err = a.replaceCode(ctx, g, text)
	case a.Keys || text == "":
		err = a.typeKeys(ctx, g, keysFor(text, g.ready.Empty)...)
	default:
		err = g.send(ctx, a, insertion(text))
	}
	return err
}

func insertion(text string) keystroke {
	return func(s wire.Session) []sentInput {
		return []sentInput{wire.Send(s, input.InsertText, input.InsertTextParams{Text: text})}
	}
}

// keysFor types over what is selected.
func keysFor(text string, empty bool) (keys []keystroke) {
	if !empty {
		keys = append(keys, chord{key: namedKey("Backspace")}.send)
	}
	for _, r := range text {
		if unicode.IsControl(r) {
			keys = append(keys, insertion(string(r))) // never Enter or Tab, which act
		} else {
			keys = append(keys, chordFor(r).send)
		}
	}
	return keys
}

func (a *attempt) setValue(ctx context.Context, g *armed) (holds bool, err error) {
	if _, err := g.spend(ctx, a); err != nil {
		return false, err
	}
	request := g.check.preparation
	request.Handle = g.control.handle
	set, err := g.control.document.SetValue(ctx, request)
	switch {
	case isReplaced(err):
		return false, nil
	case err == nil && set.Problem.Kind != "":
		return false, g.control.refusal(set.Problem)
	}
	return set.Holds, err
}

// typeKeys checks the focus before each key after the first, and awaits each, for masks move the caret between them.
func (a *attempt) typeKeys(ctx context.Context, g *armed, keys ...keystroke) error {
	if len(keys) == 0 {
		_, err := g.spend(ctx, a)
		return err
	}
	for i, key := range keys {
		if i > 0 {
			next, err := a.checkFocus(ctx, g)
			if next == nil {
				return err
			}
			g = next
		}
		if err := g.deliver(ctx, a, key); err != nil {
			return err
		}
	}
	return nil
}

// checkFocus arms one more keystroke. With neither result, the page has gone or is paused, which is for the proof to judge.
func (a *attempt) checkFocus(ctx context.Context, last *armed) (*armed, error) {
	c := last.control
	if a.tab.State().Navigating {
		return nil, nil
	}
	ready, err := c.document.ArmKey(ctx, c.handle, a.nextGuard(c.document))
	switch {
	case isReplaced(err) || errors.Is(err, tabs.ErrLoading):
		return nil, nil
	case err != nil:
		return nil, err
	case ready.Problem.Kind != "":
		return nil, refuse(code.ValueMismatch, "The page took the focus from the %s, so the rest of the text was not typed. Read what it holds now.", c.title())
	}
	return a.arm(ctx, *last)
}

// replaceCode pastes over everything, then selects everything again so that it can be read back.
func (a *attempt) replaceCode(ctx context.Context, g *armed, text string) error {
	selectAll := chord{chordFor('a').key, kb.ModifierCtrl}
	if g.ready.Mac {
		selectAll.modifiers = kb.ModifierMeta
	}
	if text == "" {
		return a.typeKeys(ctx, g, selectAll.send, chord{key: namedKey("Backspace")}.send)
	}
	if err := g.deliver(ctx, a, selectAll.send); err != nil {
		return err
	}
	pasted, err := g.control.document.Paste(ctx, g.control.handle, text)
	if err != nil {
		return err
	}
	if g, err = a.checkFocus(ctx, g); g == nil {
		return err
	}
	if pasted {
		return a.typeKeys(ctx, g, selectAll.send)
	}
	return a.typeKeys(ctx, g, insertion(text), selectAll.send)
}
