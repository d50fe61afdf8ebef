// Package redact keeps the operator's secrets out of whatever leaves the server.
//
// [All] is the one pass over a result, a question, an audit line or a request
// to a model, and a [Writer] the one over the log. Text that will be cut or
// searched needs [Redactor.Text] first: half a secret is not recognised.
// Redacting twice changes nothing.
//
// It goes by pattern. A secret that a page hashes, splits or draws gets through.
package redact

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	// Mark stands where a secret was.
	Mark = "[secret]"
	// typedMark stands where a typed password was, as it does in the page script.
	typedMark = "[hidden]"
	// cutMark is how the bridge ends text that it has cut. Its second character is invisible.
	cutMark = "…\u2060"
	// mostEscapings allows for a URL in a URL in a URL, as sign-in redirects have them.
	mostEscapings = 3
)

// A Redactor hides a fixed set of secrets. The zero value has none.
type Redactor struct {
	// forms are what to look for in folded text, longest first.
	forms []string
	// public is text that stays whole though a secret is part of it.
	public []string
	mark   string
	// typed hides passwords. The page script masks them before it cuts, so they need no care at a cut.
	typed *Redactor
}

// New returns a Redactor for the values. Their names stay legible, since the agent asks for a secret by name.
func New(values, names []string) Redactor {
	r := Redactor{public: append([]string{Mark, typedMark}, names...), mark: Mark}
	for _, value := range values {
		r.forms = append(r.forms, formsOf(value)...)
	}
	slices.SortFunc(r.forms, func(a, b string) int { return cmp.Or(len(b)-len(a), cmp.Compare(a, b)) })
	r.forms = slices.Compact(r.forms)
	return r
}

// WithTyped returns a Redactor that also hides these passwords, which were seen in a page's fields.
func (r Redactor) WithTyped(passwords []string) Redactor {
	r.typed = new(New(passwords, r.public))
	r.typed.mark = typedMark
	return r
}

// Text hides the secrets in text, and what may be the start of one before a cut.
func (r Redactor) Text(text string) string {
	if !strings.Contains(text, cutMark) {
		return r.uncut(text)
	}
	parts := strings.Split(text, cutMark)
	for i := range parts {
		if parts[i] = r.uncut(parts[i]); i < len(parts)-1 {
			parts[i] = r.trimCut(parts[i])
		}
	}
	return strings.Join(parts, "…")
}

var (
	// A form sent with GET puts its password in the address.
	passwordInQuery = regexp.MustCompile(`(?i)([?&;#][^=&#]*?(?:password|passwd|pwd|passphrase|passcode)[^=&#]*=|[?&](?:pass|pw)=)[^&#]+`)
	passwordInUser  = regexp.MustCompile(`(://[^/?#:@]*:)[^/?#]+@`)
)

// URL is Text, and also hides whatever stands in a password's place in an address.
func (r Redactor) URL(address string) string {
	address = passwordInQuery.ReplaceAllString(r.Text(address), "${1}"+Mark)
	return passwordInUser.ReplaceAllString(address, "${1}"+Mark+"@")
}

// trimCut drops as much from the end of text as could be the start of a secret. It
// must not look at whether it is one, or the agent could guess letter by letter.
func (r Redactor) trimCut(text string) string {
	if len(r.forms) == 0 {
		return text
	}
	spaces := 0
	for _, form := range r.forms {
		spaces = max(spaces, strings.Count(form, " "))
	}
	// Percent-encoding triples a byte.
	for room := 3 * len(r.forms[0]); text != "" && room > 0 && !strings.HasSuffix(text, Mark); {
		last, size := utf8.DecodeLastRuneInString(text)
		if unicode.IsSpace(last) {
			if spaces--; spaces < 0 {
				break
			}
		}
		text, room = text[:len(text)-size], room-size
	}
	return text
}

// uncut hides whole secrets and passwords, and nothing else.
func (r Redactor) uncut(text string) string {
	if text = r.hide(text); r.typed != nil {
		return r.typed.hide(text)
	}
	return text
}

func (r Redactor) hide(text string) string {
	if len(r.forms) == 0 {
		return text
	}
	found := slices.DeleteFunc(r.find(text, mostEscapings), func(s span) bool { return r.isPublic(text, s) })
	if len(found) == 0 {
		return text
	}
	slices.SortFunc(found, func(a, b span) int { return a.from - b.from })
	var b strings.Builder
	done := 0
	for i, s := range found {
		if i == 0 || s.from > done {
			b.WriteString(text[done:s.from] + r.mark)
		}
		done = max(done, s.to)
	}
	return b.String() + text[done:]
}

// isPublic reports whether s lies inside a longer name or an earlier mark.
func (r Redactor) isPublic(text string, s span) bool {
	return slices.ContainsFunc(r.public, func(word string) bool {
		return len(word) > s.to-s.from && strings.Contains(text[max(0, s.to-len(word)):min(len(text), s.from+len(word))], word)
	})
}

// find returns where secrets are in text, under up to so many layers of escapes.
func (r Redactor) find(text string, layers int) (found []span) {
	folded := fold(text)
	for _, form := range r.forms {
		for from := 0; ; from++ {
			at := strings.Index(folded.text[from:], form)
			if at < 0 {
				break
			}
			from += at
			found = append(found, folded.source(span{from, from + len(form)}))
		}
	}
	if layers == 0 {
		return found
	}
	// One kind at a time, since the secret itself may look like an escape of another.
	for _, kind := range escapings {
		if plain, changed := kind.undo(text); changed {
			for _, s := range r.find(plain.text, layers-1) {
				found = append(found, plain.source(s))
			}
		}
	}
	return found
}

// HasMark reports whether something has been hidden in text.
func HasMark(text string) bool {
	return strings.Contains(text, Mark) || strings.Contains(text, typedMark)
}
