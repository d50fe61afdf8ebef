package match

import (
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

// respace writes compounds as the page's names do: "rerun" for "Re-run", and
// "check list" for "Checklist".
func (lex *lexicon) respace(words []word, p page) []word {
	for i := 0; i < min(len(words), maxTerms); i++ {
		w := words[i]
		if !isASCII(w.text) || isNumber(w.text) {
			continue
		}
		if i+1 < len(words) && !words[i+1].pause {
			if joined := w.text + words[i+1].text; len(joined) >= minCompound && lex.lookup(joined) == nil && lex.isPlain(words[i:i+2]) && p.names(joined) {
				words[i].text = joined
				words = slices.Delete(words, i+1, i+2)
				continue
			}
		}
		if len(w.text) < minCompound || lex.words[singular(w.text)] || lex.words[w.text] || p.mentions(singular(w.text)) {
			continue
		}
		if head := p.splits(w.text); head != "" {
			words[i].text = head
			words = slices.Insert(words, i+1, word{text: w.text[len(head):], aside: w.aside})
		}
	}
	return words
}

const minCompound = 5

// isPlain reports words that cannot turn into another by being joined, as "not ice" would.
func (lex *lexicon) isPlain(words []word) bool {
	return !slices.ContainsFunc(words, func(w word) bool {
		e := lex.lookup(w.text)
		return e != nil && (e.kind < light || e.kind == negation)
	})
}

func (p page) names(one string) bool {
	return slices.ContainsFunc(p, func(t plainText) bool { return startsWord(t.name, one) })
}

// splits returns the first half of a word that some name writes as two.
func (p page) splits(joined string) string {
	for _, t := range p {
		if !startsWord(t.name, joined[:2]) {
			continue
		}
		words := appendWords(nil, t.name)
		for i := 1; i < len(words); i++ {
			if rest, ok := strings.CutPrefix(joined, words[i-1].text); ok && singular(rest) == singular(words[i].text) {
				return words[i-1].text
			}
		}
	}
	return ""
}

// respell corrects a slip of the finger. A word that the lexicon or the page
// has is no slip, and neither is one that could be a slip for two words.
func (lex *lexicon) respell(typed string, p page) string {
	if len(typed) < 4 || strings.ContainsFunc(typed, func(r rune) bool { return r < 'a' || r > 'z' }) ||
		lex.words[typed] || lex.words[singular(typed)] || p.mentions(singular(typed)) {
		return typed
	}
	meant := map[string]bool{}
	for _, text := range p {
		for _, part := range [...]string{text.name, text.context} {
			for w := range strings.FieldsSeq(part) {
				if w[0] == typed[0] && !meant[w] && isSlip(typed, w, lex.words[singular(w)]) {
					meant[w] = true
				}
			}
		}
	}
	if len(meant) == 0 { // it may yet be a slip for a synonym
		for known := range lex.words {
			if isSlip(typed, known, true) {
				meant[known] = true
			}
		}
	}
	if len(meant) == 1 {
		for only := range meant {
			return only
		}
	}
	return typed
}

// isSlip admits only the slips that seldom make another word. The shorter a
// word, the more real neighbours it has, and an uncommon word may be a name,
// whose neighbours are other people.
func isSlip(typed, meant string, common bool) bool {
	extra := len(typed) - len(meant)
	if extra < -1 || extra > 1 || len(meant) < 4 || typed[0] != meant[0] {
		return false
	}
	if extra == 0 && isSwap(typed, meant) {
		return common || len(meant) >= 6
	}
	if levenshtein.ComputeDistance(typed, meant) != 1 || typed[len(typed)-1] != meant[len(meant)-1] {
		return false
	}
	switch {
	case !common:
		return extra != 0 && len(meant) >= 8
	case extra == 0:
		return len(meant) >= 8 && withoutVowels(typed) == withoutVowels(meant)
	case withoutDoubles(typed) == withoutDoubles(meant):
		return len(meant) >= 5
	}
	return extra < 0 && len(meant) >= 6 || len(meant) >= 8
}

func isSwap(a, b string) bool {
	for i := range len(a) - 1 {
		if a[i] != b[i] {
			return a[i] == b[i+1] && a[i+1] == b[i] && a[i+2:] == b[i+2:]
		}
	}
	return false
}

func withoutVowels(text string) string {
	return strings.Map(func(r rune) rune {
		if strings.ContainsRune("aeiou", r) {
			return -1
		}
		return r
	}, text)
}

func withoutDoubles(text string) string {
	var previous rune
	return strings.Map(func(r rune) rune {
		if r == previous {
			return -1
		}
		previous = r
		return r
	}, text)
}
