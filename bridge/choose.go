package bridge

import (
	"context"
	"slices"
	"time"
)

// openTime is how long a list that can be searched gets to open by itself before it is typed in.
const openTime = 200 * time.Millisecond

// optionList is the answer of lookForOption in page/choices.js.
type optionList struct {
	Open     bool       `json:"open"`
	Typeable bool       `json:"typeable"`
	Count    int        `json:"count"`
	Option   *described `json:"option"`
	Chosen   bool       `json:"chosen"`
	Options  []string   `json:"options"`
}

// unwantedChoice is an answer of unwantedChoices in page/choices.js.
type unwantedChoice struct {
	Label   string     `json:"label"`
	Remover *described `json:"remover"`
}

func (a *attempt) choose(ctx context.Context) error {
	ready, err := a.prepare(ctx, a.Control, preparation{Intent: a.intent(), Gesture: "choose"})
	if err != nil {
		return err
	}
	a.evidence = evidenceChosen
	held := false
	if ready.Method != "set" {
		err = a.chooseInList(ctx)
	} else if err = a.beginInput(ctx); err == nil {
		held, err = a.setValue(ctx, "")
	}
	if err != nil {
		return err
	}
	if !a.outcome.Sent {
		a.evidence = evidenceAlready
	}
	a.keepFilled()
	return a.proveHeld(ctx, &outcome{Handle: a.Control.handle, Chosen: a.Values}, held)
}

// chooseInList leaves an ARIA list with the wanted options chosen, and no others.
func (a *attempt) chooseInList(ctx context.Context) error {
	for _, label := range a.Values {
		list, err := a.showOption(ctx, label, true)
		if err == nil && !list.Chosen {
			err = a.clickPart(ctx, a.partOf(*list.Option), intent{Use: "click"})
		}
		if err != nil {
			return err
		}
	}
	err := a.dropUnwanted(ctx)
	if err == nil && a.outcome.Sent {
		err = a.endChoice(ctx)
	}
	// A dialog or a new page is for the proof to judge.
	if isOneOf(err, errDialog, errGone, errLoading, errTabClosed) {
		return nil
	}
	return err
}

func (a *attempt) partOf(part described) Control {
	return a.controlsFrom(placed{document: a.Control.document}, part)[0]
}

// showOption opens the list if it is closed, and searches it if it must, until
// the option shows or, where that is enough, is seen to be chosen.
func (a *attempt) showOption(ctx context.Context, label string, orChosen bool) (list optionList, err error) {
	var openedAt time.Time
	typed := false
	err = a.until(ctx, a.deadline, func() (done bool, err error) {
		if a.outcome.Sent {
			a.Control.handle.Bound = nil // its row now tells of the choice
		}
		c := a.Control
		list, err = call[optionList](ctx, a.Turn, c.document, "option", map[string]any{"handle": c.handle, "label": label, "wanted": a.Values})
		switch {
		case err != nil, list.Count == 1, list.Chosen && orChosen:
			return true, err
		case list.Count > 1:
			return true, problem{Kind: "twin-options", Detail: label}.refusal(c)
		case !list.Open && openedAt.IsZero() && c.Role != "listbox":
			openedAt = time.Now()
			err = a.clickPart(ctx, c, a.intent())
		case list.Typeable && !typed && (list.Open || time.Since(openedAt) > openTime):
			typed = true
			err = a.typeToSearch(ctx, label)
			c.document.send("disarm")
		}
		if err != nil {
			return true, err
		}
		return false, problem{"no-option", label, list.Options}.refusal(c)
	})
	return list, err
}

// dropUnwanted asks again after each click, which may have cleared others too. None is clicked twice.
func (a *attempt) dropUnwanted(ctx context.Context) error {
	dropped := map[string]bool{}
	for {
		unwanted, err := call[[]unwantedChoice](ctx, a.Turn, a.Control.document, "unwanted", map[string]any{"handle": a.Control.handle, "wanted": a.Values})
		i := slices.IndexFunc(unwanted, func(choice unwantedChoice) bool { return !dropped[choice.Label] })
		if err != nil || i < 0 || time.Now().After(a.deadline) {
			return err
		}
		label, part := unwanted[i].Label, unwanted[i].Remover
		if dropped[label] = true; part == nil {
			list, err := a.showOption(ctx, label, false)
			if err != nil {
				return err
			}
			part = list.Option
		}
		if err := a.clickPart(ctx, a.partOf(*part), intent{Use: "click"}); err != nil {
			return err
		}
	}
}

// endChoice closes a list that would stay open over the page.
func (a *attempt) endChoice(ctx context.Context) error {
	focused, err := call[*described](ctx, a.Turn, a.Control.document, "endChoice", a.Control.handle)
	if err != nil || focused == nil {
		return err
	}
	if _, err := a.prepare(ctx, a.partOf(*focused), preparation{Intent: intent{Use: "press"}, Gesture: "press"}); err != nil {
		return ctx.Err() // it is closing by itself
	}
	return a.delivered(ctx, chord{key: namedKey("Escape")}.send(a.Control.document.frame.session)...)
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

func (a *attempt) typeToSearch(ctx context.Context, label string) error {
	ready, err := a.prepare(ctx, a.Control, a.typing(label, intent{Use: "fill"}))
	if err != nil {
		return err
	}
	return a.enterText(ctx, label, ready)
}
