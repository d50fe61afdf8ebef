package bridge

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"fastbrowser/bridge/code"
	"fastbrowser/bridge/internal/input"
	"fastbrowser/bridge/internal/proof"
	"fastbrowser/bridge/internal/refusal"
	"fastbrowser/bridge/internal/script"
)

func (a *attempt) press(ctx context.Context, g *armed) error {
	key, err := input.ParseChord(a.Text)
	if err != nil {
		return err
	}
	a.aimed = true
	return g.send(ctx, a, key.Send)
}

// fill replaces all that a control holds, or one phrase of it, or adds to it.
func (a *attempt) fill(ctx context.Context, g *armed) error {
	partial := keepsOldText(g.check.preparation)
	a.own = a.outcome(proof.Own{Text: cmp.Or(a.Expect.Value, &a.Text), Edited: partial && a.Expect.Value == nil, Formats: a.Expect.Value == nil})
	switch g.ready.Method {
	case "already":
		a.evidence = proof.EvidenceAlready
		return nil
	case "slide":
		return a.slide(ctx, g)
	case "code":
		return a.fillCode(ctx, g)
	}
	// An expect may come to decide the step, and must not do so over a key that was cancelled.
	a.aimed = g.ready.Method == "rich" && a.typesLines(g) && a.Text != ""
	return a.enterText(ctx, g, a.Keys)
}

func keepsOldText(p script.Preparation) bool { return p.Adds || p.Intent.Phrase != "" }

// typesLines reports whether a line break is Enter, which only an editor takes for one.
func (a *attempt) typesLines(g *armed) bool {
	return g.ready.Method == "rich" && (a.Keys || g.check.preparation.Adds)
}

// enterText types over what the check has selected, by the method that the page script says it needs.
func (a *attempt) enterText(ctx context.Context, g *armed, byKey bool) error {
	if g.ready.Method == "set" {
		_, err := a.setValue(ctx, g)
		return err
	}
	text := strings.ReplaceAll(*cmp.Or(g.ready.Insert, &g.check.preparation.Text), "\r\n", "\n")
	if g.ready.Method == "boxes" {
		return a.typeKeys(ctx, g, input.KeysForBoxes(text)...)
	}
	keys := input.KeysFor(text, byKey, a.typesLines(g))
	if !g.ready.Empty && g.ready.Lead < 2 && (byKey || text == "" || text[0] == '\n' && a.typesLines(g)) {
		keys = slices.Insert(keys, 0, input.Backspace)
	}
	for i := range g.ready.Lead {
		keys[0].After = script.Key{Settle: true, SelectAll: i == 0}
		keys = slices.Insert(keys, 0, input.Backspace)
	}
	if len(keys) == 1 && keys[0].Text != "" {
		return g.send(ctx, a, keys[0].Send) // its proof can follow at once
	}
	return a.typeKeys(ctx, g, keys...)
}

func (a *attempt) setValue(ctx context.Context, g *armed) (holds bool, err error) {
	set, err := a.byScript(ctx, g, g.control.document.SetValue)
	return set.Holds, err
}

func (a *attempt) highlight(ctx context.Context, g *armed) error {
	a.own = a.outcome(proof.Own{Selected: a.Text})
	_, err := a.byScript(ctx, g, g.control.document.Highlight)
	return err
}

// byScript gives an input that has no real gesture. The page checks the control once more in the same task.
func (a *attempt) byScript(ctx context.Context, g *armed, give func(context.Context, script.Preparation) (script.Prepared, error)) (script.Prepared, error) {
	if _, err := g.spend(ctx, a); err != nil {
		return script.Prepared{}, err
	}
	request := g.check.preparation
	request.Handle = g.control.handle
	given, err := give(ctx, request)
	switch {
	case refusal.IsInterruption(err):
		return given, nil
	case err == nil && given.Problem.Kind != "":
		return given, g.control.refusal(given.Problem)
	}
	return given, err
}

// typeKeys checks the focus before each key after the first, and awaits each, for masks move the caret between them.
func (a *attempt) typeKeys(ctx context.Context, g *armed, keys ...input.Keystroke) (err error) {
	if len(keys) == 0 {
		_, err := g.spend(ctx, a)
		return err
	}
	for i, key := range keys {
		if i > 0 {
			g, err = a.armKey(ctx, g, key.After)
		}
		if g != nil {
			err = g.deliver(ctx, a, key.Send)
		}
		if g == nil || err != nil {
			return a.stoppedAt(keys, i, err)
		}
	}
	return nil
}

// stoppedAt says how far the typing got: in the refusal or, if that is left to the proof, in a note.
func (a *attempt) stoppedAt(keys []input.Keystroke, next int, err error) error {
	typed, all := input.CharactersIn(keys[:next]), input.CharactersIn(keys)
	if typed == 0 || a.Secret {
		return err
	}
	progress := fmt.Sprintf("Typing stopped after %d of %d characters.", typed, all)
	refused, ok := errors.AsType[*Error](err)
	if !ok {
		a.note(progress)
		return err
	}
	return refusal.New(refused.Code, "%s %s", progress, refused.Message)
}

// armKey arms one more keystroke. With neither result, the page has gone or is paused, which is for the proof to judge.
func (a *attempt) armKey(ctx context.Context, last *armed, key script.Key) (*armed, error) {
	c := last.control
	if a.tab.State().Navigating {
		return nil, nil
	}
	key.Handle, key.Guard, key.Secret = c.handle, a.nextGuard(c.document), a.Secret
	ready, err := c.document.ArmKey(ctx, key)
	switch {
	case refusal.IsInterruption(err):
		return nil, nil
	case err != nil:
		return nil, err
	case ready.Problem.Kind != "":
		return nil, refusal.New(code.ValueMismatch, "The page took the focus from the %s, so the rest of the text was not typed. Read what it holds now.", c.title())
	}
	next := *last
	next.ready.Slider = ready.Slider
	return a.arm(ctx, next)
}

// fillCode selects everything, pastes over it, and selects it again: only so can the lines that are not drawn be read.
func (a *attempt) fillCode(ctx context.Context, g *armed) error {
	selectAll := input.SelectAll(g.ready.Mac)
	a.own.Copy, a.own.Edited = true, false
	if err := g.deliver(ctx, a, selectAll.Send); err != nil {
		return err
	}
	text, err := a.wholeCode(ctx, g)
	if err != nil {
		return err
	}
	a.own.Text = cmp.Or(a.Expect.Value, &text)
	keys := []input.Keystroke{input.Backspace}
	if text != "" {
		pasted, err := g.control.document.Paste(ctx, g.control.handle, text)
		if err != nil {
			return err
		}
		if keys = []input.Keystroke{input.Insertion(text), {Send: selectAll.Send}}; pasted {
			keys = keys[1:]
		}
	}
	if g, err = a.armKey(ctx, g, script.Key{}); g == nil {
		return err
	}
	return a.typeKeys(ctx, g, keys...)
}

func (a *attempt) wholeCode(ctx context.Context, g *armed) (string, error) {
	request := g.check.preparation
	if !keepsOldText(request) {
		return strings.ReplaceAll(request.Text, "\r\n", "\n"), nil
	}
	request.Handle = g.control.handle
	whole, err := g.control.document.Rewrite(ctx, request)
	switch {
	case err != nil:
		return "", err
	case whole.Insert == nil:
		return "", g.control.refusal(whole.Problem)
	}
	return *whole.Insert, nil
}
