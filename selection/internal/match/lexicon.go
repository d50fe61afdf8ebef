package match

import (
	_ "embed"
	"slices"
	"strings"
	"sync"
)

var (
	//go:embed lexicon/grammar.txt
	grammarWords string
	//go:embed lexicon/actions.txt
	actionWords string
	//go:embed lexicon/things.txt
	thingWords string
	//go:embed lexicon/spare.txt
	spareWords string
	//go:embed lexicon/languages.txt
	foreignWords string
)

// A kind says how much a term matters. One listed under several has the last.
type kind uint8

const (
	filler      kind = iota // means nothing: "please"
	article                 // filler that may stand inside a phrase: "sign me out"
	preposition             // filler that starts a clause
	light                   // may go unmatched on either side: "details"
	noun                    // any word that the lexicon lacks is one too
	qualifier               // tells one thing from its sibling: "next", "all"
	verb
	negation
)

var kindsBySection = map[string]kind{
	"[filler]": filler, "[article]": article, "[preposition]": preposition, "[light]": light,
	"[noun]": noun, "[qualifier]": qualifier, "[verb]": verb, "[negation]": negation,
}

// A trait says when a word may go unexplained (see spare.go).
type trait uint16

const (
	topic    trait = 1 << iota // a sort of thing that pages are about: "task"
	place                      // a part of a page: "sidebar"
	position                   // "top"
	look                       // "blue"
	generic                    // adds nothing to the word before it: "type"
	ending                     // a last word that people leave out of a name: "Policy number"
	facet                      // what many things have, so that it matters whose it is: "color"
	thing                      // light or filler, unless it is part of a name: "window seat"
	placing                    // a verb that a direction completes: "move"
)

var traitsBySection = map[string]trait{
	"[topic]": topic, "[place]": place, "[position]": position, "[look]": look,
	"[generic]": generic, "[ending]": ending, "[facet]": facet, "[thing]": thing, "[placing]": placing,
}

// An entry is a word or phrase that the lexicon knows.
type entry struct {
	kind      kind
	senses    []int    // the lines it is on; entries that share one are synonyms
	implies   []*entry // what may go without saying beside it
	opposite  []*entry
	guarded   bool     // marked with ! in the lexicon
	anyObject bool     // a verb that acts on whatever the page is about
	narrower  []*entry // what it may stand for, if the page has nothing closer
	role      *roleWord
	traits    trait
}

func (e *entry) means(other *entry) bool {
	if e == nil || other == nil {
		return false
	}
	return e == other || slices.ContainsFunc(e.senses, func(s int) bool { return slices.Contains(other.senses, s) })
}

func (e *entry) meansAny(others []*entry) bool { return slices.ContainsFunc(others, e.means) }

// A node of the lexicon's trie is reached by a sequence of words.
type node struct {
	entry *entry
	next  map[string]*node
}

type lexicon struct {
	root   node
	alone  map[string]*entry // meanings that hold only for a whole name: "To", "×"
	words  map[string]bool   // every word of every entry
	senses int
}

// theLexicon is read on first use; lexicon/grammar.txt describes the format.
var theLexicon = sync.OnceValue(func() *lexicon {
	lex := &lexicon{alone: map[string]*entry{}, words: map[string]bool{}}
	for _, text := range []string{grammarWords, actionWords, thingWords, spareWords, foreignWords} {
		lex.load(text)
	}
	for _, role := range roleWords {
		for _, e := range lex.addSense(role.words, light) {
			e.role = role
		}
	}
	return lex
})

func (lex *lexicon) load(text string) {
	var section string
	for line := range strings.Lines(text) {
		switch line = strings.TrimSpace(line); {
		case line == "" || line[0] == '#':
		case line[0] == '[':
			section = line
		case traitsBySection[section] != 0:
			for _, e := range lex.entries(line) {
				e.traits |= traitsBySection[section]
			}
		case section == "[opposites]":
			pair := lex.entries(line)
			pair[0].opposite, pair[1].opposite = append(pair[0].opposite, pair[1]), append(pair[1].opposite, pair[0])
		case section == "[narrower]":
			words := lex.entries(line)
			words[0].narrower = append(words[0].narrower, words[1:]...)
		case section == "[translations]":
			words := lex.entries(line)
			for _, e := range words[1:] {
				if len(e.senses) == 0 {
					*e = *words[0]
				}
			}
		default:
			line, guarded := strings.CutPrefix(line, "!")
			line, anyObject := strings.CutSuffix(line, "*")
			synonyms, implied, _ := strings.Cut(line, "|")
			implies := lex.entries(implied)
			for _, e := range lex.addSense(synonyms, kindsBySection[section]) {
				e.implies = append(e.implies, implies...)
				e.guarded, e.anyObject = e.guarded || guarded, e.anyObject || anyObject
			}
		}
	}
}

func (lex *lexicon) addSense(synonyms string, k kind) []*entry {
	lex.senses++
	entries := lex.entries(synonyms)
	for _, e := range entries {
		if len(e.senses) == 0 || k > e.kind {
			e.kind = k
		}
		e.senses = append(e.senses, lex.senses)
	}
	return entries
}

// entries finds or makes the entry for each phrase of a comma-separated list.
func (lex *lexicon) entries(list string) []*entry {
	var entries []*entry
	for phrase := range strings.SplitSeq(list, ",") {
		phrase = strings.TrimSpace(phrase)
		if name, ok := strings.CutPrefix(phrase, "="); ok {
			if lex.alone[name] == nil {
				lex.alone[name] = &entry{kind: noun}
			}
			entries = append(entries, lex.alone[name])
		} else if phrase != "" {
			entries = append(entries, lex.insert(phrase))
		}
	}
	return entries
}

func (lex *lexicon) insert(phrase string) *entry {
	at := &lex.root
	for _, w := range appendWords(nil, phrase) {
		lex.words[w.text] = true
		if at.next == nil {
			at.next = map[string]*node{}
		}
		if at.next[w.text] == nil {
			at.next[w.text] = &node{}
		}
		at = at.next[w.text]
	}
	if at.entry == nil {
		at.entry = &entry{kind: noun}
	}
	return at.entry
}

// lookup returns the entry for one word, or nil.
func (lex *lexicon) lookup(text string) *entry {
	if at := lex.root.next[text]; at != nil {
		return at.entry
	}
	return nil
}

// longest returns the longest entry that starts words, how many of them it
// spans, and whether it had to be made singular.
func (lex *lexicon) longest(words []word) (found *entry, length int, plural bool) {
	at, length, inflected := &lex.root, 1, false
	for i, w := range words {
		if i > 0 && (w.pause || at.next == nil) {
			break
		}
		next := at.next[w.text]
		if next == nil || next.entry == nil && i == 0 && !continues(next, words[1:]) {
			if one := singular(w.text); one != w.text && at.next[one] != nil {
				next, inflected = at.next[one], true
			}
		}
		if next == nil {
			if e := lex.lookup(w.text); i > 0 && e != nil && e.kind == article {
				continue
			}
			break
		}
		if at = next; at.entry != nil {
			found, length, plural = at.entry, i+1, inflected
		}
	}
	return found, length, plural
}

func continues(at *node, rest []word) bool {
	return len(rest) > 0 && at.next[rest[0].text] != nil
}
