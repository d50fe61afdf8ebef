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

func describe(action, text string, p page, how reading) *description {
	lex := theLexicon()
	words := lex.respace(appendWords(nil, text), p)
	if action == "click" {
		words = withoutSequel(words, p)
	}
	d := &description{action: action, roleAt: -1, head: -1}
	for i := range words {
		w := &words[i]
		if i > 0 && i < 2*maxTerms {
			w.text = lex.plainVerb(words[i-1].text, w.text, p)
		}
		if i < 2*maxTerms {
			w.text = lex.respell(w.text, p)
			if e := lex.lookup(w.text); w.proper && !w.pause && e != nil && e.kind == filler && !p.names(w.text) {
				w.symbol = true // "edit Will" names someone
			}
		}
		if e := lex.lookup(w.text); (e == nil || e.kind > light) && len(d.words) < maxTerms {
			d.words = append(d.words, singular(w.text))
		}
	}
	d.terms = lex.appendTerms(nil, lex.rejoin(words), how)
	if alone := lex.nameInFiller(words); alone != nil {
		d.terms = slices.Insert(d.terms, 0, term{entry: alone, kind: alone.kind})
	}
	if d.cut = len(d.terms) > maxTerms || len(text) > maxTextBytes; d.cut {
		d.terms = d.terms[:min(len(d.terms), maxTerms)]
	}
	for i, t := range d.terms {
		if t.entry == nil {
			d.terms[i].root = lex.lookup(lex.baseForm(t.text))
		}
	}
	d.markScenery()
	d.readGrammar()
	return d
}

// withoutSequel drops what is to be done afterwards: "review it before sending".
func withoutSequel(words []word, p page) []word {
	at := slices.IndexFunc(words, func(w word) bool { return w.text == "before" })
	if at > 0 && at+1 < len(words) && strings.HasSuffix(words[at+1].text, "ing") && !p.names("before") {
		return words[:at]
	}
	return words
}

// readGrammar finds the role word and the head.
func (d *description) readGrammar() {
	var sawVerb bool
	for i := range d.terms {
		t := &d.terms[i]
		switch {
		case t.kind == verb && d.isThing(i):
			t.kind = noun
		case !t.isRole():
		case t.text == "link" && d.action == "fill": // an address to type, not a control
		case sawVerb && t.opener == "" && isArticle(t.after) && (t.text == "link" || t.text == "tab" || t.after == "a"):
			t.kind = noun // "copy the link"
		case d.role == nil && (t.opener == "" || !d.strong), d.roleAt == i-1 && t.opener == "":
			d.role, d.roleAt = t.entry.role, i
		}
		if t.isStrong() && !t.isNumber() && !t.scenery && (d.head < 0 || d.terms[d.head].clause == t.clause && !d.terms[d.head].asksHowMany()) {
			d.head = i
		}
		d.strong = d.strong || t.isStrong()
		sawVerb = sawVerb || t.kind == verb
	}
}

// isThing reports a verb that is used as a noun: "withdraw the leave request".
func (d *description) isThing(i int) bool {
	t := d.terms[i]
	return t.has(topic) && t.after != "" && !slices.Contains([]string{"to", "that", "which", "and", "then"}, t.after) &&
		(i+1 == len(d.terms) || !d.terms[i+1].isRole()) && (t.after != "for" || i+1 < len(d.terms) && d.terms[i+1].isNumber())
}

func isArticle(text string) bool {
	e := theLexicon().lookup(text)
	return e != nil && e.kind == article
}

// plainVerb undoes the endings of "the button that saves" and "for saving". After
// an article they make a name: "the Following tab".
func (lex *lexicon) plainVerb(before, text string, p page) string {
	switch {
	case before == "that" || before == "which":
		if e := lex.lookup(singular(text)); e != nil && (e.kind == verb || e.kind <= light) || lex.lookup(text) == nil {
			return singular(text)
		}
	case !strings.HasSuffix(text, "ing") || isArticle(before):
	case before == "for" || before == "of" || !p.mentions(text):
		return lex.baseForm(text)
	}
	return text
}

// baseForm returns the known word that text is a regular form of, or else text.
func (lex *lexicon) baseForm(text string) string {
	if lex.lookup(text) != nil {
		return text
	}
	for _, ending := range []string{"ing", "ed", "ly"} {
		stem, ok := strings.CutSuffix(text, ending)
		if !ok || len(stem) < 2 {
			continue
		}
		for _, base := range []string{stem + "e", stem, withoutDoubleEnd(stem)} {
			if lex.words[base] {
				return base
			}
		}
	}
	return text
}

func withoutDoubleEnd(stem string) string {
	if last := len(stem) - 1; stem[last] == stem[last-1] {
		return stem[:last]
	}
	return stem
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
