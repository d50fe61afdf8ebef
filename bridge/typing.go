package bridge

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"unicode"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp/kb"

	"fastbrowser/bridge/internal/wire"
)

func (a *attempt) press(ctx context.Context) error {
	key, err := parseChord(a.Text)
	if err != nil {
		return err
	}
	if _, err := a.prepare(ctx, a.Control, preparation{Intent: a.intent(), Gesture: "press"}); err != nil {
		return err
	}
	if err := a.beginInput(ctx); err != nil {
		return err
	}
	a.pointed = true
	if err := a.delivered(ctx, key.send(a.Control.document.frame.session)...); err != nil {
		return err
	}
	return a.prove(ctx, nil)
}

func (a *attempt) fill(ctx context.Context) error {
	ready, err := a.prepare(ctx, a.Control, a.typing(a.Text, a.intent()))
	if err != nil {
		return err
	}
	// A code editor can be read whole only by selecting in it, which is input.
	if ready.Method != "code" {
		a.keepFilled()
	}
	var verified bool
	if heard := a.batchHearing(ctx, ready); heard != hearsTyping {
		verified, err = a.fillBatch(ctx, heard == hearsFilling)
	} else {
		err = a.enterText(ctx, a.Text, ready)
	}
	if a.evidence = evidenceValue; err != nil || verified {
		return err
	}
	a.looksAhead = ready.Method == "type" && a.Expect == Expect{}
	return a.prove(ctx, &outcome{Handle: a.Control.handle, Text: cmp.Or(a.Expect.Value, &a.Text), Copy: ready.Method == "code"})
}

// keepFilled has the step's control read again before the next click or key.
func (a *attempt) keepFilled() {
	if !slices.ContainsFunc(a.filled, a.Control.Same) {
		a.filled = append(a.filled, a.Control)
	}
}

func (a Action) typing(text string, why intent) preparation {
	return preparation{Intent: why, Gesture: "type", Text: text, Reformats: a.Expect.Value != nil}
}

// enterText replaces what the step's prepared control holds, by the method that the page script says it needs.
func (a *attempt) enterText(ctx context.Context, text string, ready prepared) (err error) {
	if err := a.beginInput(ctx); err != nil {
		return err
	}
	text = strings.ReplaceAll(text, "\r\n", "\n")
	switch {
	case ready.Method == "set":
		_, err = a.setValue(ctx, text)
	case ready.Method == "code":
		err = a.replaceCode(ctx, text, ready.Mac)
	case a.Keys || text == "":
		err = a.typeKeys(ctx, text, ready.Empty)
	default:
		err = a.delivered(ctx, insertText(a.Control.document.frame.session, text))
	}
	return err
}

func insertText(s wire.Session, text string) sentInput {
	return wire.Send(s, input.InsertText, input.InsertTextParams{Text: text})
}

func (a *attempt) setValue(ctx context.Context, text string) (holds bool, err error) {
	set, err := call[prepared](ctx, a.Turn, a.Control.document, "setValue", preparation{Intent: a.intent(), Handle: a.Control.handle, Text: text})
	switch {
	case isOneOf(err, errDialog, errGone):
		return false, nil
	case err == nil && set.Problem.Kind != "":
		return false, set.Problem.refusal(a.Control)
	}
	return set.Holds, err
}

// typeKeys awaits each key, for masks move the caret between them.
func (a *attempt) typeKeys(ctx context.Context, text string, empty bool) error {
	d := a.Control.document
	s := d.frame.session
	if !empty {
		if err := a.delivered(ctx, chord{key: namedKey("Backspace")}.send(s)...); err != nil {
			return err
		}
	}
	for _, r := range text {
		// The rest must not go to whatever has taken the field's place.
		if !read(a.tab, func() bool { return d.isCurrent() && a.tab.trouble() == nil && !a.tab.navigating }) || ctx.Err() != nil {
			return ctx.Err()
		}
		var inputs []sentInput
		if unicode.IsControl(r) {
			inputs = []sentInput{insertText(s, string(r))} // never Enter or Tab, which act
		} else {
			inputs = chordFor(r).send(s)
		}
		if err := a.delivered(ctx, inputs...); err != nil {
			return err
		}
	}
	return nil
}

// replaceCode pastes over everything, then selects everything again so that it can be read back.
func (a *attempt) replaceCode(ctx context.Context, text string, mac bool) error {
	c := a.Control
	s := c.document.frame.session
	selectAll := chord{chordFor('a').key, kb.ModifierCtrl}
	if mac {
		selectAll.modifiers = kb.ModifierMeta
	}
	if err := a.delivered(ctx, selectAll.send(s)...); err != nil {
		return err
	}
	if text == "" {
		return a.typeKeys(ctx, "", false)
	}
	pasted, err := call[bool](ctx, a.Turn, c.document, "paste", map[string]any{"handle": c.handle, "text": text})
	if err == nil && !pasted {
		err = a.delivered(ctx, insertText(s, text))
	}
	if err != nil {
		return err
	}
	return a.delivered(ctx, selectAll.send(s)...)
}
