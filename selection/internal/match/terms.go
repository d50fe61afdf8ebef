package match

import (
	"slices"
	"strings"

	"github.com/kljensen/snowball/english"
)

// A term is a word or phrase that carries meaning, with its place in the text.
type term struct {
	text    string // the word, singular; empty for a phrase
	entry   *entry // nil if the lexicon lacks it
	kind    kind
	plural  bool
	aside   bool
	clause  int    // counted from 0; a preposition or punctuation starts the next
	opener  string // the preposition that started its clause
	after   string // the word before it
	proper  bool   // it is written as a name is
	known   bool   // its clause says "the", "this" or "my", so the thing is at hand
	owner   bool   // it is a possessive
	owned   bool   // a possessive comes before it in its clause
	literal bool   // it has no synonyms here

	// In a description only.
	scenery bool   // it only helps the eye
	root    *entry // the word it is a form of: "deliver" for "delivered"
}

func (t term) isNumber() bool { return isNumber(t.text) && t.kind == noun }

func (t term) isRole() bool { return t.entry != nil && t.entry.role != nil }

func (t term) has(tr trait) bool { return t.entry != nil && t.entry.traits&tr != 0 }

// literally returns t as a word that matches only itself.
func (t term) literally(k kind) term {
	t.literal, t.kind = true, k
	return t
}

// asksHowMany reports "how many" or "number of", which come before their noun.
func (t term) asksHowMany() bool {
	return t.text == "" && t.entry.means(theLexicon().lookup("quantity"))
}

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
func (t term) means(other term) bool {
	return t.is(other) || !t.literal && !other.literal && t.entry.means(other.entry)
}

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

// A reading says how far words are grouped into the lexicon's phrases.
type reading bool

const (
	byPhrase reading = false
	byWord   reading = true // "start date" is two terms, to meet "the date it starts"
)

// isCompound reports a phrase that means what its words do, unlike "sign in".
func (lex *lexicon) isCompound(phrase []word) bool {
	return !slices.ContainsFunc(phrase, func(w word) bool {
		e := lex.lookup(w.text)
		return len(w.text) < 3 || e != nil && (e.kind == preposition || e.kind == filler || e.kind == light) || w.text == "out" || w.text == "off"
	})
}

// appendTerms groups words into terms, and leaves out the filler.
func (lex *lexicon) appendTerms(terms []term, words []word, how reading) []term {
	clause, opener, clauseStart, owned, known := 0, "", len(terms), false, false
	startClause := func(with string) {
		if len(terms) > clauseStart {
			clause, clauseStart = clause+1, len(terms)
		}
		opener, owned, known = with, false, false
	}
	for i := 0; i < len(words); {
		w := words[i]
		e, length, plural := lex.longest(words[i:])
		if how == byWord && length > 1 && e.kind > light && lex.isCompound(words[i:i+length]) {
			e, length, plural = lex.longest(words[i : i+1])
		}
		t := term{text: singular(w.text), entry: e, kind: noun, plural: plural, aside: w.aside, proper: w.proper}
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
		if i == 0 && w.text == "no" && length == 1 && len(words) > 2 && words[1].pause {
			t.kind = light // "No, keep it" denies the question, not the keeping
		}
		if t.has(thing) && words[0].text != "make" && lex.startsCompound(words[i+length:], len(terms) > clauseStart && terms[len(terms)-1].kind == noun) {
			t = t.literally(qualifier)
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
		case t.kind == article:
			known = w.text != "a" && w.text != "an"
		case t.kind >= light:
			if len(terms) == clauseStart && opensAction(opener, t) {
				opener = ""
			}
			t.clause, t.opener, t.owned, t.known = clause, opener, owned, known
			t.owner = words[i-1].owner
			owned = owned || t.owner
			terms = append(terms, t)
		}
	}
	return terms
}

// startsCompound reports whether the word before rest is inside a name: "window
// seat", and after a noun also "coffee table link".
func (lex *lexicon) startsCompound(rest []word, afterNoun bool) bool {
	if len(rest) == 0 || rest[0].pause || isNumber(rest[0].text) || !lex.isPlain(rest[:1]) {
		return false
	}
	switch next, length, _ := lex.longest(rest); {
	case next == nil || next.kind == noun:
		return true
	case next.kind == verb: // "the app store", but "the banner close button"
		return length == len(rest) || rest[length].text != "button" && rest[length].text != "icon"
	}
	return afterNoun && rest[0].text == "link"
}

// opensAction reports a clause that says what a control does, and so reads as a
// command would: "to save", "that saves", "for saving".
func opensAction(opener string, first term) bool {
	switch opener {
	case "that", "which":
		return true
	case "to":
		return first.kind == light || first.kind == verb && !isArticle(first.after)
	}
	return opener == "for" && first.after == "for" && first.kind == verb && !first.plural && !first.has(topic)
}

// A reader parses labels into buffers that it reuses, since a page may have
// thousands. Each result is good until the reader's next call.
type reader struct {
	how   reading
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
	r.terms = lex.appendTerms(r.terms[:0], r.words, r.how)
	if len(r.terms) > 0 && isDirection(r.words[0].text) && r.terms[0].opener == r.words[0].text {
		// In "From account" the preposition is half of the name.
		r.terms = slices.Insert(r.terms, 0, term{entry: lex.alone[r.words[0].text], kind: noun})
	}
	return r.terms
}

func isDirection(word string) bool { return word == "to" || word == "from" }

// maxAloneBytes spares longer names a lookup that they cannot pass.
const maxAloneBytes = 10
