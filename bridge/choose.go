package bridge

import (
	"context"
	"time"
)

// openTime is how long a list that can be searched gets to open by itself before it is typed in.
const openTime = 200 * time.Millisecond

// optionList is the answer of lookForOption in page/choices.js.
type optionList struct {
	Open     bool        `json:"open"`
	Typeable bool        `json:"typeable"`
	Count    int         `json:"count"`
	Option   *described  `json:"option"`
	Chosen   bool        `json:"chosen"`
	Unwanted []described `json:"unwanted"`
	Options  []string    `json:"options"`
}

func (a *attempt) choose(ctx context.Context) error {
	ready, err := a.prepare(ctx, a.Control, preparation{Intent: a.intent(), Gesture: "choose"})
	if err != nil {
		return err
	}
	a.evidence = evidenceChosen
	held := false
	if ready.Method == "set" {
		if err = a.beginInput(ctx); err == nil {
			held, err = a.setValue(ctx, "")
		}
	}
	for _, label := range a.Values {
		if ready.Method != "set" && err == nil {
			err = a.pickOption(ctx, label)
		}
	}
	if err != nil {
		return err
	}
	if !a.outcome.Sent {
		a.evidence = evidenceAlready
	}
	return a.proveHeld(ctx, &outcome{Handle: a.Control.handle, Chosen: a.Values}, held)
}

// pickOption opens an ARIA list if it is closed, searches it if it must, and clicks the option.
func (a *attempt) pickOption(ctx context.Context, label string) error {
	c := a.Control
	var list optionList
	var openedAt time.Time
	typed := false
	err := a.until(ctx, a.deadline, func() (done bool, err error) {
		list, err = call[optionList](ctx, a.Turn, c.document, "option", map[string]any{"handle": c.handle, "label": label, "wanted": a.Values})
		switch {
		case err != nil, list.Count == 1, list.Chosen:
			return true, err
		case list.Count > 1:
			return true, problem{Kind: "twin-options", Detail: label}.refusal(c)
		case !list.Open && openedAt.IsZero() && c.Role != "listbox":
			openedAt = time.Now()
			err = a.clickPart(ctx, c, a.intent())
		case list.Typeable && !typed && (list.Open || time.Since(openedAt) > openTime):
			typed = true
			_, err = a.enterText(ctx, label, intent{Use: "fill"})
			c.document.send("disarm")
		}
		if err != nil {
			return true, err
		}
		return false, problem{"no-option", label, list.Options}.refusal(c)
	})
	if err != nil {
		return err
	}
	toggles := list.Unwanted
	if !list.Chosen {
		toggles = append([]described{*list.Option}, toggles...)
	}
	for i := range toggles {
		// Clicking one option may have cleared the others.
		if i > 0 {
			if list, err = call[optionList](ctx, a.Turn, c.document, "option", map[string]any{"handle": c.handle, "label": label, "wanted": a.Values}); err != nil || len(list.Unwanted) == 0 {
				return err
			}
			toggles[i] = list.Unwanted[0]
		}
		if err := a.clickPart(ctx, a.controlsFrom(placed{document: c.document}, toggles[i])[0], intent{Use: "click"}); err != nil {
			return err
		}
	}
	return nil
}

// clickPart is one guarded click of an action that has several.
func (a *attempt) clickPart(ctx context.Context, c Control, why intent) error {
	ready, err := a.prepare(ctx, c, preparation{Intent: why, Gesture: "click"})
	if err == nil {
		err = a.clickAt(ctx, c.document, ready.Point, "click")
	}
	if err != nil {
		return err
	}
	// A dialog or a new page is for the proof to judge.
	if err := a.confirmLanding(ctx, c); !isOneOf(err, errDialog, errGone) {
		return err
	}
	return nil
}
