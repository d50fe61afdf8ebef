package redact

import (
	"cmp"
	"encoding/base64"
	"encoding/hex"
	"html"
	"net/url"
	"regexp"
	"slices"
	"sort"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/unicode/norm"
)

// The ways in which a page may write a secret. Escapes and spellings are undone
// in the text, because writers mix them freely. Encodings are applied to the secret.

const (
	// shortestLine and shortestEncoded keep part of a secret from matching ordinary text.
	shortestLine    = 16
	shortestEncoded = 8
)

// formsOf returns what to look for in folded text.
func formsOf(value string) []string {
	if strings.TrimSpace(value) == "" {
		return nil
	}
	misread, _ := charmap.Windows1252.NewDecoder().String(value) // every byte has a reading
	forms := []string{value, url.QueryEscape(value), misread}
	for line := range strings.Lines(value) {
		if len(strings.TrimSpace(line)) >= shortestLine {
			forms = append(forms, line)
		}
	}
	encoded := []string{hex.EncodeToString([]byte(value))}
	// In a Basic authorization header it follows a user name of any length.
	for shift := range 3 {
		for _, encoding := range []*base64.Encoding{base64.RawStdEncoding, base64.RawURLEncoding} {
			whole := encoding.EncodeToString([]byte(strings.Repeat(" ", shift) + value))
			encoded = append(encoded, whole[(shift*8+5)/6:(shift+len(value))*8/6])
		}
	}
	forms = append(forms, slices.DeleteFunc(encoded, func(form string) bool { return len(form) < shortestEncoded })...)
	for i, form := range forms {
		forms[i] = fold(strings.TrimFunc(form, func(r rune) bool { return unicode.IsSpace(r) || isSilent(r) })).text
	}
	return slices.DeleteFunc(forms, func(form string) bool { return form == "" })
}

// A span is a range of bytes.
type span struct{ from, to int }

// A rewriting is text in which pieces were replaced, with the way back to where they were.
type rewriting struct {
	text  string
	edits []edit
}

type edit struct{ old, now span }

// source returns the bytes of the original that s came from.
func (w rewriting) source(s span) span {
	back := func(at int, end bool) int {
		// The last edit that begins at this place or before it. For an end that is only one that left nothing.
		i := sort.Search(len(w.edits), func(i int) bool {
			now := w.edits[i].now
			return now.from > at || end && now.from == at && now.to > at
		}) - 1
		switch {
		case i < 0:
			return at
		case at >= w.edits[i].now.to:
			return w.edits[i].old.to + at - w.edits[i].now.to
		case end:
			return w.edits[i].old.to
		}
		return w.edits[i].old.from
	}
	return span{back(s.from, false), back(s.to, true)}
}

// fold gives one spelling to all that read the same: whatever the case, accents,
// normal form, spacing and invisible characters. A plus may stand for a space.
func fold(text string) rewriting {
	var edits []edit
	folded := make([]byte, 0, len(text))
	for at, spaced := 0, false; at < len(text); {
		r, size := utf8.DecodeRuneInString(text[at:])
		if r == utf8.RuneError && size == 1 {
			r = rune(text[at]) // an escape such as %F6 is Latin-1
		}
		from := len(folded)
		if !spaced || !unicode.IsSpace(r) {
			folded = appendFolded(folded, r)
		}
		if size != 1 || len(folded) != from+1 {
			edits = append(edits, edit{span{at, at + size}, span{from, len(folded)}})
		}
		spaced = unicode.IsSpace(r) || spaced && len(folded) == from
		at += size
	}
	return rewriting{string(folded), edits}
}

func appendFolded(folded []byte, r rune) []byte {
	parts := []rune{r}
	if r >= utf8.RuneSelf {
		parts = []rune(norm.NFKD.String(string(r)))
	}
	for _, part := range parts {
		switch part = unicode.ToLower(unicode.ToUpper(part)); {
		case part == '+', unicode.IsSpace(part):
			folded = append(folded, ' ')
		case part == 'ß':
			folded = append(folded, "ss"...)
		case !isSilent(part):
			folded = utf8.AppendRune(folded, part)
		}
	}
	return folded
}

// isSilent reports an accent or an invisible character.
func isSilent(r rune) bool { return r >= utf8.RuneSelf && unicode.In(r, unicode.Mn, unicode.Cf) }

// An escaping is one way to write a character as several.
type escaping struct {
	lead   string
	escape *regexp.Regexp
	decode func(escape string) string
}

var escapings = []escaping{
	{"%", regexp.MustCompile(`%[[:xdigit:]]{2}|(%u[[:xdigit:]]{4}){1,2}`), decodeNumbered},
	{"&", regexp.MustCompile(`&#?\w{1,32};`), html.UnescapeString},
	{`\`, regexp.MustCompile(`\\u[dD][89abAB][[:xdigit:]]{2}\\u[[:xdigit:]]{4}|\\(u[[:xdigit:]]{4}|u\{[[:xdigit:]]{1,6}\}|U[[:xdigit:]]{8}|x[[:xdigit:]]{2}|.)`), decodeBackslash},
}

// undo takes off one layer.
func (e escaping) undo(text string) (plain rewriting, changed bool) {
	if !strings.Contains(text, e.lead) {
		return plain, false
	}
	var decoded []byte
	done := 0
	for _, at := range e.escape.FindAllStringIndex(text, -1) {
		decoded = append(decoded, text[done:at[0]]...)
		from := len(decoded)
		decoded, done = append(decoded, e.decode(text[at[0]:at[1]])...), at[1]
		plain.edits = append(plain.edits, edit{span{at[0], at[1]}, span{from, len(decoded)}})
	}
	plain.text = string(decoded) + text[done:]
	return plain, plain.text != text
}

var controlLetters = map[string]string{"a": "\a", "b": "\b", "f": "\f", "n": "\n", "r": "\r", "t": "\t", "v": "\v"}

func decodeBackslash(escape string) string {
	if letter := escape[1:]; utf8.RuneCountInString(letter) == 1 {
		return cmp.Or(controlLetters[letter], letter)
	}
	return decodeNumbered(escape)
}

// decodeNumbered reads a byte, a code point or two UTF-16 units, in hexadecimal.
func decodeNumbered(escape string) string {
	var codes []rune
	for _, digits := range strings.FieldsFunc(escape, func(r rune) bool { return !unicode.Is(unicode.ASCII_Hex_Digit, r) }) {
		code, _ := strconv.ParseInt(digits, 16, 32) // too large a number gives U+FFFD
		codes = append(codes, rune(code))
	}
	switch {
	case !strings.ContainsAny(escape, "uU"):
		return string([]byte{byte(codes[0])})
	case len(codes) == 2 && utf16.IsSurrogate(codes[0]):
		return string(utf16.DecodeRune(codes[0], codes[1]))
	}
	return string(codes)
}
