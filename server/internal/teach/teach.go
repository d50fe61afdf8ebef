// Package teach turns what a person did with a sheet's first row into the steps
// that would do the same with any row. It is pure: it needs no browser, and asks
// through a function.
//
// It never guesses at a value. Where two readings fit, the person is asked, and
// what cannot be repeated or proven is refused with the reason.
//
// [Learn] goes through the files in order: moves.go folds gestures into moves,
// tidy.go takes out slips and detours, bind.go puts columns in place of cells,
// outcome.go finds the proof, and steps.go writes it all down.
package teach

import (
	"errors"
	"fmt"
	"slices"

	"fastbrowser/bridge"
	"fastbrowser/server/internal/step"
)

// A Lesson is what has been learnt.
type Lesson struct {
	Steps []step.Step
	// Origins are those that the steps act on.
	Origins []string
	// Locale is the sheet's, or else the one that the first row showed it to have, if that matters.
	Locale string
	// Unused are the columns that no step takes, and Fixed the values that are the same for every row.
	Unused []string
	Fixed  []Fixed
	// Unsent says that the site was sent nothing: only the page shows the outcome.
	Unsent bool
}

// Fixed is a value that came from no cell.
type Fixed struct{ Field, Value string }

// A Doubt is a value that could be read in several ways.
type Doubt struct {
	// Field is empty for a part of an address, or for how the whole sheet is written.
	Field, Value string
	Readings     []Reading
}

// A Reading is where a value may come from. With neither Column nor Locale, it is the same in every row.
type Reading struct{ Column, Format, Locale string }

// Ask returns the index of the reading that the person means.
type Ask func(Doubt) (int, error)

// ErrNothing is the refusal of a recording in which nothing happened.
var ErrNothing = errors.New("nothing was done in the tab")

type learner struct {
	sheet Sheet
	ask   Ask
	moves []*move
	// locales are those under which every cell so far comes to what was entered.
	locales []string
	// used has the columns that some move takes.
	used map[int]bool
}

// Learn makes a plain flow if the sheet has no rows. Its errors are ask's, or say why nothing could be learnt.
func Learn(recording bridge.Recording, sheet Sheet, ask Ask) (Lesson, error) {
	switch {
	case recording.IsCut:
		return Lesson{}, errors.New("more was done than one recording holds: show a shorter task")
	case recording.HasGap:
		return Lesson{}, errors.New("a page was used before its recording had begun: wait for the banner on each new page")
	}
	l := &learner{sheet: sheet.profiled(), ask: ask, locales: sheet.locales(), used: map[int]bool{}}
	for _, g := range recording.Gestures {
		l.add(g)
	}
	if l.tidy(); len(l.moves) == 0 {
		return Lesson{}, ErrNothing
	}
	for _, stage := range []func() error{l.endAtOutcome, l.checkRepeatable, l.bind, l.prove} {
		if err := stage(); err != nil {
			return Lesson{}, err
		}
	}
	return l.lesson(), nil
}

// MayHaveSaved reports whether the recording may have left the first row on the site.
func MayHaveSaved(recording bridge.Recording, sheet Sheet) bool {
	begun := slices.IndexFunc(recording.Gestures, func(g bridge.Gesture) bool {
		isPlaced := slices.ContainsFunc(g.On.Names, func(n bridge.Naming) bool { return sheet.hasCell(n.Within) })
		return isPlaced || slices.ContainsFunc(append([]string{g.Entry.Text, g.On.Label}, g.Entry.Values...), sheet.hasCell)
	})
	return begun >= 0 && slices.ContainsFunc(recording.Gestures[begun:], func(g bridge.Gesture) bool { return g.Wrote })
}

func (l *learner) checkRepeatable() error {
	for _, m := range l.moves {
		switch {
		case m.Dragged:
			return fmt.Errorf("%s was dragged, and a drag is not learnt: use the keyboard or a menu, or write a drag step", m)
		case m.action == fill && m.On.ReadOnly:
			return fmt.Errorf("%s takes its value only from a picker, which cannot be worked for another value", m)
		case m.action != navigate && len(m.names) == 0:
			return fmt.Errorf("%s has no name by which it could be found again: reach it in another way, or write the steps", m)
		}
	}
	return nil
}
