package match

import (
	"cmp"
	"slices"
	"strings"
)

// A page holds each control's text in lower case, for searches that need no grammar.
type page []plainText

type plainText struct{ name, context string }

func newPage(controls []Control) page {
	p := make(page, len(controls))
	for i, c := range controls {
		p[i] = plainText{strings.ToLower(unaccent(c.label())), strings.ToLower(unaccent(c.Context))}
	}
	return p
}

// mentions reports whether the page has a word, or its plural.
func (p page) mentions(one string) bool {
	has := func(text string) bool {
		return startsWord(text, one) && slices.ContainsFunc(appendWords(nil, text), func(w word) bool { return singular(w.text) == one })
	}
	return slices.ContainsFunc(p, func(t plainText) bool { return has(t.name) || has(t.context) })
}

// startsWord reports whether a word of text starts with prefix, or is that number.
func startsWord(text, prefix string) bool {
	for from := 0; ; {
		i := strings.Index(text[from:], prefix)
		if i < 0 || prefix == "" {
			return false
		}
		start, end := from+i, from+i+len(prefix)
		inWord := start > 0 && (text[start-1] >= 'a' && text[start-1] <= 'z' || isNumber(text[start-1:]))
		if !inWord && (!isNumber(prefix) || !isNumber(text[end:])) {
			return true
		}
		from = start + 1
	}
}

// isSpeltOut reports whether a name has every word of the description.
func (d *description) isSpeltOut(name string) bool {
	return len(d.words) > 0 && !slices.ContainsFunc(d.words, func(w string) bool { return !startsWord(name, w) })
}

// roleNearness is that of a control which is only of the right kind.
const roleNearness = 0.5

// nearness orders controls for a refusal or a shortlist. Unlike a fit it
// forgives everything, and so it never makes a pick.
func (m *matcher) nearness(f fit, text plainText) float64 {
	const stemLength = 5
	score := 3*float64(f.named) - 0.5*float64(f.reworded)
	for _, w := range m.words {
		switch {
		case startsWord(text.name, w):
			score += 1.5
		case len(w) > stemLength && startsWord(text.name, w[:stemLength]), startsWord(text.context, w):
			score++
		case f.named == 0 && indexOf(m.name, term{entry: theLexicon().lookup(w)}) >= 0: // a synonym that a phrase hid
			score++
		}
	}
	if m.role != nil && !f.otherRole {
		score += roleNearness
	}
	score /= 1 + 0.1*float64(f.unmentioned)
	if f.covers {
		score += 100
	}
	if f.usable {
		score += 100
	}
	return score
}

// Nearest returns the indexes of up to limit controls: nearest first, and in
// page order among equals.
func (r Result) Nearest(limit int) []int {
	order := make([]int, len(r.Nearness))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Or(cmp.Compare(r.Nearness[b], r.Nearness[a]), a-b) })
	return slices.Clone(order[:max(0, min(limit, len(order)))])
}
