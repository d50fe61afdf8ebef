// Package match compares a description with controls, offline.
package match

import (
	"cmp"
	"slices"
	"strings"
)

// A Control is what is known about one candidate.
type Control struct {
	Role, Name, Context, Hint, Placeholder, Autocomplete, InputType string
}

// A Result is the decision on one description.
type Result struct {
	Index      int // -1 if no control may be used
	Confidence float64
	Ambiguous  bool
	Nearness   []float64 // of each control; only the order means anything
}

// Find picks the one control whose name's words are all in the description.
func Find(_, description string, controls []Control) Result {
	result := Result{Index: -1, Nearness: make([]float64, len(controls))}
	said := strings.Fields(strings.ToLower(description))
	for i, c := range controls {
		for _, w := range strings.Fields(strings.ToLower(c.Name)) {
			if slices.Contains(said, w) {
				result.Nearness[i]++
			}
		}
	}
	return result
}

// Nearest returns the indexes of up to limit controls, nearest first.
func (r Result) Nearest(limit int) []int {
	order := make([]int, len(r.Nearness))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Or(cmp.Compare(r.Nearness[b], r.Nearness[a]), a-b) })
	return slices.Clone(order[:max(0, min(limit, len(order)))])
}
