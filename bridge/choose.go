package bridge

import (
	"context"
	"slices"
	"time"

	"fastbrowser/bridge/code"
	"fastbrowser/bridge/internal/input"
	"fastbrowser/bridge/internal/proof"
	"fastbrowser/bridge/internal/refusal"
	"fastbrowser/bridge/internal/script"
)

const mostPicks = 3

func (a *attempt) choose(ctx context.Context, g *armed) (err error) {
	a.own = a.outcome(proof.Own{Chosen: a.Values})
	if g.ready.Method == "set" {
		a.held, err = a.setValue(ctx, g)
		return err
	}
	if g.ready.Insert != nil {
		return a.enterText(ctx, g, false)
	}
	switch err = a.chooseInList(ctx); {
	case !a.sent:
		a.evidence = proof.EvidenceAlready
	case err != nil:
		a.abandonChoice(ctx)
	default:
		a.own.Picked = true
	}
	a.own.Handle = a.Control.handle
	return err
}

// chooseInList leaves a list that the page draws with the wanted options chosen, and no others.
func (a *attempt) chooseInList(ctx context.Context) error {
	for _, label := range a.Values {
		if err := a.pick(ctx, label); err != nil {
			return err
		}
	}
	err := a.dropUnwanted(ctx)
	if err == nil && a.sent {
		err = a.endChoice(ctx)
	}
	// A dialog or a new page is for the proof to judge.
	if refusal.IsInterruption(err) {
		return nil
	}
	return err
}

// pick looks for its option again if the list drew it anew before the click arrived, as one does that was just scrolled.
func (a *attempt) pick(ctx context.Context, label string) error {
	for tries := 1; ; tries++ {
		list, err := a.showOption(ctx, label, true)
		if err != nil || list.Chosen {
			return err
		}
		err = a.clickPart(ctx, a.partOf(*list.Option), script.Intent{Use: "click"})
		if !refusal.Is(err, code.Stale) || tries == mostPicks {
			return err
		}
	}
}

func (a *attempt) partOf(part script.Described) Control {
	return a.controlsFrom(script.Placed{Document: a.Control.document}, part)[0]
}

// showOption opens the list if it is closed, and searches it if it must, until
// the option shows or, where that is enough, is seen to be chosen.
func (a *attempt) showOption(ctx context.Context, label string, orChosen bool) (list script.OptionList, err error) {
	var search listSearch
	for {
		var next func() error
		err = a.until(ctx, a.deadline, func() (done bool, err error) {
			if a.sent {
				a.Control.handle.Bound = nil // its row now tells of the choice
			}
			c := a.Control
			list, err = c.document.Option(ctx, c.handle, label, a.Values)
			switch {
			case err != nil, list.Count == 1, list.Chosen && orChosen:
				return true, err
			case list.Count > 1:
				return true, c.refusal(script.Problem{Kind: "twin-options", Detail: label})
			}
			next = search.next(ctx, a, list, label)
			return next != nil, c.refusal(script.Problem{Kind: "no-option", Detail: label, Options: list.Options})
		})
		if next == nil {
			return list, err
		}
		if err := next(); err != nil {
			return list, err
		}
	}
}

// listSearch is what has been tried to bring an option to light.
type listSearch struct {
	openedAt, typedAt time.Time
	keyed, reopened   bool
}

// next returns the input to try now, if any. Only a click that closed the list is made again.
func (s *listSearch) next(ctx context.Context, a *attempt, list script.OptionList, label string) func() error {
	if list.Shut && !s.reopened {
		s.openedAt, s.reopened = time.Time{}, true
	}
	switch {
	case !list.Open && s.openedAt.IsZero() && a.Control.Role != "listbox":
		s.openedAt = time.Now()
		return func() error { return a.clickPart(ctx, a.Control, a.kind.preparation(a.Action).Intent) }
	case list.Searcher != nil && s.typedAt.IsZero():
		s.typedAt = time.Now()
		return func() error { return a.typeToSearch(ctx, a.partOf(*list.Searcher), label, false) }
	case !list.Typeable:
	case s.typedAt.IsZero() && (list.Open || a.hasRested(s.openedAt, proof.Moment/2)):
		s.typedAt = time.Now()
		return func() error { return a.typeToSearch(ctx, a.Control, label, false) }
	case !s.typedAt.IsZero() && !s.keyed && !list.Open && a.hasRested(s.typedAt, proof.Patience):
		s.keyed = true
		return func() error { return a.typeToSearch(ctx, a.Control, label, true) }
	}
	return nil
}

// hasRested reports whether a list has had this long to come since an input, and is not on its way from the server.
func (a *attempt) hasRested(since time.Time, least time.Duration) bool {
	return time.Since(since) > least && (!a.isFetching() || time.Since(since) > proof.LongestTimer)
}

// dropUnwanted asks again after each click, which may have cleared others too. None is clicked twice.
func (a *attempt) dropUnwanted(ctx context.Context) error {
	dropped := map[string]bool{}
	for {
		unwanted, err := a.Control.document.Unwanted(ctx, a.Control.handle, a.Values)
		i := slices.IndexFunc(unwanted, func(choice script.Choice) bool { return !dropped[choice.Label] })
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
		if err := a.clickPart(ctx, a.partOf(*part), script.Intent{Use: "click"}); err != nil {
			return err
		}
	}
}

// endChoice closes a list that would stay open over the page.
func (a *attempt) endChoice(ctx context.Context) error {
	list, err := a.Control.document.EndChoice(ctx, a.Control.handle)
	if err != nil {
		return err
	}
	return a.closeList(ctx, list)
}

func (a *attempt) pressEscape(ctx context.Context, focused script.Described) error {
	g, err := a.checkPart(ctx, a.partOf(focused), script.Preparation{Intent: script.Intent{Use: "press"}, Gesture: "press"})
	if err != nil {
		return ctx.Err() // it is closing by itself
	}
	return g.deliver(ctx, a, input.Named("Escape").Send)
}

// abandonChoice takes back a search that found nothing, and closes the list. The step has failed already, so its own failures are not told.
func (a *attempt) abandonChoice(ctx context.Context) {
	a.allow(proof.Patience)
	c := a.Control
	list, err := c.document.Closer(ctx, c.handle)
	if err == nil && list.Searched {
		_ = a.typeToSearch(ctx, c, "", false)
		list, err = c.document.Closer(ctx, c.handle)
	}
	if err == nil {
		_ = a.closeList(ctx, list)
	}
}

// closeList presses Escape and, if that does not close the list, clicks its control.
func (a *attempt) closeList(ctx context.Context, list script.Closer) (err error) {
	c := a.Control
	if list.Escape != nil {
		if err := a.pressEscape(ctx, *list.Escape); err != nil {
			return err
		}
		err = a.until(ctx, time.Now().Add(proof.Moment), func() (done bool, err error) {
			list, err = c.document.Closer(ctx, c.handle)
			return err != nil || list.Toggle == nil || list.Unmoved, err
		})
	}
	if err != nil || list.Toggle == nil {
		return err
	}
	return a.clickPart(ctx, a.partOf(*list.Toggle), a.kind.preparation(a.Action).Intent)
}

// clickPart is one guarded click of an action that has several.
func (a *attempt) clickPart(ctx context.Context, c Control, why script.Intent) error {
	g, err := a.checkPart(ctx, c, script.Preparation{Intent: why, Gesture: "click"})
	if err == nil {
		err = a.click(ctx, g)
	}
	if err != nil {
		return err
	}
	// A dialog or a new page is for the proof to judge.
	if err := a.confirmLanding(ctx, c); !refusal.IsInterruption(err) {
		return err
	}
	return nil
}

func (a *attempt) typeToSearch(ctx context.Context, box Control, label string, byKey bool) error {
	g, err := a.checkPart(ctx, box, script.Preparation{Intent: script.Intent{Use: "fill"}, Gesture: "type", Text: label})
	if err == nil {
		err = a.enterText(ctx, g, byKey)
	}
	if err == nil {
		err = a.delivered(ctx)
	}
	a.standDown(a.inFlight...)
	return err
}
