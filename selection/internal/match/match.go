// Package match compares a description with controls, offline.
//
// It picks by rules rather than by a score, since a score always has a winner.
// A control is picked only if all three hold:
//
//  1. It accounts for every strong term of the description, by its name, its
//     attributes or the text around it (fit.go, explain.go, context.go), but for
//     a few that cannot make it another control (spare.go).
//  2. What its name says beyond that cannot change the meaning (leftover.go).
//  3. No other control fits as well in any respect that matters (this file).
//
// "A or B" is read as two descriptions (alternatives.go).
//
// The words it knows are in lexicon/. An unknown word matches only itself, so a
// gap in the lexicon usually costs a refusal rather than a wrong pick.
package match

import (
	"math"
	"slices"
)

// A Control is what is known about one candidate.
type Control struct {
	Role, Name, Context, Hint, Placeholder, Autocomplete, InputType string
}

func (c Control) label() string {
	if c.Name == "" {
		return partIdentifier(c.Hint)
	}
	return c.Name
}

// A Result is the decision on one description.
type Result struct {
	Index      int // -1 if no control may be used
	Confidence float64
	Ambiguous  bool      // several controls fit
	Nearness   []float64 // of each control, never negative; only the order means anything
}

// Find looks for the one control that a step's description means.
func Find(action, text string, controls []Control) Result {
	p := newPage(controls)
	m := newMatcher(describe(action, text, p, byPhrase), controls, p, byPhrase)
	result := Result{Index: -1, Nearness: make([]float64, len(controls))}
	covering := m.covering(result.Nearness)
	if len(covering) == 0 {
		covering = result.reread(newMatcher(describe(action, text, p, byWord), controls, p, byWord))
	}
	best, ok := winner(covering)
	// Unless a name has the "or" too, each side names a control, and only one of them may be there.
	if readings := m.alternatives(); readings != nil && (!ok || best.assumed > 0 || !startsWord(p[best.index].name+" "+p[best.index].context, "or ")) {
		if either := m.eitherFit(readings); len(either) > 0 {
			covering, best, ok = either, either[0], len(either) == 1 && either[0].usable
		}
	}
	switch {
	case m.cut:
	case ok:
		result.Index, result.Confidence = best.index, best.confidence()
		result.Nearness[best.index] = math.Inf(1)
	default:
		result.Ambiguous = len(covering) > 1
	}
	return result
}

// covering returns the fits that account for the description, and fills in nearness unless it is nil.
func (m *matcher) covering(nearness []float64) (covering []fit) {
	for i := range m.controls {
		f := m.fit(i)
		if nearness != nil {
			nearness[i] = m.nearness(f, m.page[i])
		}
		if f.covers {
			covering = append(covering, f)
		}
	}
	return covering
}

// reread gives the nearest controls a second hearing. It hears none if so many
// are near that a rival could be left out.
func (r Result) reread(m *matcher) (covering []fit) {
	const most = 100
	var near []int
	for i, nearness := range r.Nearness {
		if nearness > roleNearness {
			near = append(near, i)
		}
	}
	if len(near) > most || m.cut {
		return nil
	}
	for _, i := range near {
		if f := m.fit(i); f.covers {
			covering = append(covering, f)
		}
	}
	return covering
}

// winner returns the usable fit that beats every other.
func winner(covering []fit) (fit, bool) {
	var best fit
	for _, f := range covering {
		if f.usable && (!best.usable || f.beats(best)) {
			best = f
		}
	}
	rivalled := slices.ContainsFunc(covering, func(f fit) bool { return f.index != best.index && !best.beats(f) })
	return best, best.usable && !rivalled
}

// beats does not trade one merit against another: where two fits are each
// better in some respect, the description could mean either.
func (f fit) beats(rival fit) bool {
	if f.unmentioned == 0 && (f.assumed < rival.assumed || rival.otherVerb && !rival.usable) {
		return true // "Share album" is no rival for "the Wedding album"
	}
	if f.unmentioned > 0 {
		// Part of a name will do only if it is part of no other.
		return rival.assumed > f.assumed && rival.unmentioned > 0 || rival.otherRole && !f.otherRole && rival.unmentioned > 0 ||
			rival.indirect && !f.indirect
	}
	if !rival.usable {
		return f.assumed <= rival.assumed
	}
	ours, theirs := f.doubts(), rival.doubts()
	for i := range ours {
		if ours[i] > theirs[i] {
			return false
		}
	}
	return ours != theirs || f.loose < rival.loose
}

// doubts counts each way in which a fit falls short of the very words.
func (f fit) doubts() [6]int {
	return [...]int{f.assumed, f.assumed + f.borrowed, f.reworded, min(f.unmentioned, 1), count(f.otherRole), count(f.indirect)}
}

// confidence is a plain account of the doubts, not a probability.
func (f fit) confidence() float64 {
	total := 0
	for _, n := range f.doubts() {
		total += n
	}
	return float64(max(70, 100-5*total)) / 100
}

func count(b bool) int {
	if b {
		return 1
	}
	return 0
}
