package match

import (
	"slices"
	"strings"
)

// maxTerms is more than any label could account for.
const maxTerms = 32

// A description is the caller's words, parsed.
type description struct {
	action string
	terms  []term
	words  []string  // those worth looking for in a row's text
	role   *roleWord // the kind of control that it asks for, if any
	roleAt int       // the term that says so
	head   int       // the term that names the thing itself, or -1
	strong bool      // some term is strong
	cut    bool      // it was too long to read whole
}

func describe(action, text string, p page) *description {
	lex := theLexicon()
	words := appendWords(nil, text)
	d := &description{action: action, roleAt: -1, head: -1}
	for i := range words {
		w := &words[i]
		if i > 0 && (words[i-1].text == "for" || words[i-1].text == "of") {
			w.text = lex.verbOfGerund(w.text)
		}
		if i < 2*maxTerms {
			w.text = lex.respell(w.text, p)
		}
		if e := lex.lookup(w.text); (e == nil || e.kind > light) && len(d.words) < maxTerms {
			d.words = append(d.words, singular(w.text))
		}
	}
	d.terms = lex.appendTerms(nil, lex.rejoin(words))
	if alone := lex.nameInFiller(words); alone != nil {
		d.terms = slices.Insert(d.terms, 0, term{entry: alone, kind: alone.kind})
	}
	if d.cut = len(d.terms) > maxTerms || len(text) > maxTextBytes; d.cut {
		d.terms = d.terms[:min(len(d.terms), maxTerms)]
	}
	d.readGrammar()
	return d
}

// readGrammar finds the role word and the head, and tells "the button that
// downloads" from "the downloads button".
func (d *description) readGrammar() {
	var sawVerb bool
	for i := range d.terms {
		t := &d.terms[i]
		switch {
		case t.kind == verb && (t.after == "that" || t.after == "which"):
			t.plural = false
		case t.entry == nil || t.entry.role == nil:
		case sawVerb && t.opener == "" && isArticle(t.after) && (t.text == "link" || t.text == "tab"):
			t.kind = noun // "copy the link"
		case d.role == nil && (t.opener == "" || !d.strong), d.roleAt == i-1 && t.opener == "":
			d.role, d.roleAt = t.entry.role, i
		}
		if t.isStrong() && !t.isNumber() && (d.head < 0 || d.terms[d.head].clause == t.clause) {
			d.head = i
		}
		d.strong = d.strong || t.isStrong()
		sawVerb = sawVerb || t.kind == verb
	}
}

func isArticle(text string) bool {
	e := theLexicon().lookup(text)
	return e != nil && e.kind == article
}

// verbOfGerund turns the "saving" of "for saving" into "save".
func (lex *lexicon) verbOfGerund(text string) string {
	stem, ok := strings.CutSuffix(text, "ing")
	if !ok || len(stem) < 2 || lex.lookup(text) != nil {
		return text
	}
	for _, base := range []string{stem + "e", stem, stem[:len(stem)-1]} {
		if lex.words[base] {
			return base
		}
	}
	return text
}

// rejoin mends a phrase that its object has split: "add the mug to my cart"
// becomes "add to my cart the mug".
func (lex *lexicon) rejoin(words []word) []word {
	for i := range min(len(words), maxTerms) {
		if _, length, _ := lex.longest(words[i:]); length > 1 {
			continue
		}
		for k := i + 2; k < min(len(words), maxTerms); k++ {
			if e := lex.lookup(words[k].text); e == nil || e.kind != preposition {
				continue
			}
			joined := slices.Concat(words[i:i+1], words[k:])
			if e, length, _ := lex.longest(joined); length > 2 && e.kind == verb {
				return slices.Concat(words[:i], joined[:length], words[i+1:k], joined[length:])
			}
		}
	}
	return words
}

// nameInFiller finds a filler word that is meant as a name: "the To field",
// "turn the alerts on".
func (lex *lexicon) nameInFiller(words []word) *entry {
	for i, w := range words {
		alone, e := lex.alone[w.text], lex.lookup(w.text)
		if alone == nil || e == nil || e.kind >= light {
			continue
		}
		if i == len(words)-1 {
			if i == 0 || isDirection(w.text) || slices.ContainsFunc(words, func(w word) bool { return w.text == "turn" || w.text == "switch" }) {
				return alone
			}
		} else if i == 0 && w.text != "on" || i > 0 && words[i-1].text == "the" {
			if next, _, _ := lex.longest(words[i+1:]); i > 0 || next != nil && next.role != nil {
				return alone
			}
		}
	}
	return nil
}
