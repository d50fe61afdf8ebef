package match

import (
	"slices"
	"strings"

	"github.com/kljensen/snowball/english"
)

// A term is a word or phrase that carries meaning, with its place in the text.
type term struct {
	text   string // the word, singular; empty for a phrase
	entry  *entry // nil if the lexicon lacks it
	kind   kind
	plural bool
	aside  bool
	clause int    // counted from 0; a preposition or punctuation starts the next
	opener string // the preposition that started its clause
	after  string // the word before it
}

func (t term) isNumber() bool { return isNumber(t.text) && t.kind == noun }

// isStrong reports whether leaving the term out could change what is meant.
func (t term) isStrong() bool { return t.kind > light }

// isMarked reports a term that always changes what is meant. A verb's plural,
// such as "Downloads", is only a noun.
func (t term) isMarked() bool { return t.kind > noun && (t.kind != verb || !t.plural) }

// is reports the very same word or phrase.
func (t term) is(other term) bool {
	return t.text != "" && t.text == other.text || t.entry != nil && t.entry == other.entry
}

// means reports the same word or a synonym.
func (t term) means(other term) bool { return t.is(other) || t.entry.means(other.entry) }

// sharesStem joins "notify" and "notified", but not "employer" and "employee".
func (t term) sharesStem(other term) bool {
	const shared = 4
	a, b := t.text, other.text
	return t.isStrong() && other.isStrong() && (t.entry == nil || other.entry == nil) &&
		a != b && len(a) >= shared && len(b) >= shared && a[:shared] == b[:shared] &&
		!hasSuffix(a, "er", "or", "ee") && !hasSuffix(b, "er", "or", "ee") &&
		english.Stem(a, true) == english.Stem(b, true)
}

func indexOf(terms []term, t term) int { return slices.IndexFunc(terms, t.means) }

// appendTerms groups words into terms, and leaves out the filler.
func (lex *lexicon) appendTerms(terms []term, words []word) []term {
	clause, opener, clauseStart := 0, "", len(terms)
	startClause := func(with string) {
		if len(terms) > clauseStart {
			clause, clauseStart = clause+1, len(terms)
		}
		opener = with
	}
	for i := 0; i < len(words); {
		w := words[i]
		e, length, plural := lex.longest(words[i:])
		t := term{text: singular(w.text), entry: e, kind: noun, plural: plural, aside: w.aside}
		if e != nil && (e.kind >= light || !w.symbol) {
			t.kind = e.kind
		} else {
			t.entry = nil
		}
		if length > 1 {
			t.text = ""
		} else if t.kind == noun {
			t.plural = t.text != w.text
		}
		if w.pause {
			startClause("")
		}
		if i > 0 {
			t.after = words[i-1].text
		}
		i += length

		switch {
		case t.kind == preposition:
			startClause(w.text)
		case t.kind >= light:
			if opener == "to" && len(terms) == clauseStart && (t.kind == verb || t.kind == light) {
				opener = "" // an infinitive, not a direction
			}
			t.clause, t.opener = clause, opener
			terms = append(terms, t)
		}
	}
	return terms
}

// A reader parses labels into buffers that it reuses, since a page may have
// thousands. Each result is good until the reader's next call.
type reader struct {
	words []word
	terms []term
}

func (r *reader) read(text string) []term {
	lex := theLexicon()
	if len(text) <= maxAloneBytes {
		name := strings.ToLower(strings.Trim(text, " :*?"))
		if e := lex.alone[name]; e != nil {
			r.terms = append(r.terms[:0], term{text: name, entry: e, kind: e.kind})
			return r.terms
		}
	}
	r.words = appendWords(r.words[:0], text)
	r.terms = lex.appendTerms(r.terms[:0], r.words)
	if len(r.terms) > 0 && isDirection(r.words[0].text) && r.terms[0].opener == r.words[0].text {
		// In "From account" the preposition is half of the name.
		r.terms = slices.Insert(r.terms, 0, term{entry: lex.alone[r.words[0].text], kind: noun})
	}
	return r.terms
}

func isDirection(word string) bool { return word == "to" || word == "from" }

// maxAloneBytes spares longer names a lookup that they cannot pass.
const maxAloneBytes = 10
