package approval

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A quoter is the delimiter that sets untrusted text apart. The delimiter
// never occurs inside, so the text cannot end its own quotation.
type quoter rune

const (
	plainQuotes quoter = '"'
	// Nothing in a code span is Markdown, not even a bare link, so ordinary
	// text needs no backslashes and reads the same rendered or not.
	codeSpans quoter = '`'
)

const (
	emptyText       = "(empty)"
	visibleSpace    = '␣'
	keycap          = '\u20e3'
	blankBraille    = '\u2800'
	maxStackedMarks = 4 // more than any script needs; a taller stack overprints other lines
)

// quote shows text on one line with nothing hidden. Different texts never
// give the same result.
func (q quoter) quote(text string) string {
	if text == "" {
		return emptyText
	}
	var b strings.Builder
	b.WriteRune(rune(q))
	marks := 0
	for i, r := range text {
		if unicode.IsMark(r) {
			marks++
		} else {
			marks = 0
		}
		switch {
		case r == '\\', r == '"' && q == plainQuotes:
			b.WriteString(`\` + string(r))
		case r == '\n':
			b.WriteString(`\n`)
		case r == '\t':
			b.WriteString(`\t`)
		case r == ' ' && (i == 0 || i == len(text)-1 || text[i-1] == ' '):
			// Markdown would drop these, and a long run could fake a line break.
			b.WriteRune(visibleSpace)
		case r == utf8.RuneError && !strings.HasPrefix(text[i:], string(utf8.RuneError)):
			fmt.Fprintf(&b, `\x%02x`, text[i])
		case r == rune(q), r == visibleSpace, invisible(r) && !isOrdinary(text, i), marks > maxStackedMarks:
			b.WriteString(codePoint(r))
		default:
			b.WriteRune(r)
		}
	}
	b.WriteRune(rune(q))
	return b.String()
}

// clipped quotes the first limit characters of text and counts the rest.
func (q quoter) clipped(text string, limit int) string {
	over := utf8.RuneCountInString(text) - limit
	if over <= 0 {
		return q.quote(text)
	}
	return fmt.Sprintf("%s and %d more characters", q.quote(string([]rune(text)[:limit])), over)
}

// isOrdinary reports whether the invisible character at text[i] is part of how
// its neighbours are written. Only one is, so a run of them can hide nothing.
func isOrdinary(text string, i int) bool {
	r, size := utf8.DecodeRuneInString(text[i:])
	before, beforeSize := utf8.DecodeLastRuneInString(text[:i])
	after, _ := utf8.DecodeRuneInString(text[i+size:])
	switch r {
	case '\u3000', '\u00a0', '\u202f': // the spaces of CJK, of prices and of French
		return isInk(before) && isInk(after)
	case '\ufe0e', '\ufe0f':
		return isPictograph(before) || after == keycap && isInk(before)
	case '\u200c', '\u200d':
		if before == '\ufe0f' {
			before, _ = utf8.DecodeLastRuneInString(text[:i-beforeSize])
		}
		return isJoining(before) && isJoining(after) || r == '\u200d' && isPictograph(before) && isPictograph(after)
	}
	return unicode.Is(unicode.Variation_Selector, r) && unicode.In(before, unicode.Han)
}

func isInk(r rune) bool { return r != utf8.RuneError && r != ' ' && !invisible(r) }

func isPictograph(r rune) bool {
	return r >= '‼' && r != visibleSpace && isInk(r) && (unicode.IsSymbol(r) || strings.ContainsRune("‼⁉ℹ〰〽", r))
}

// isJoining reports whether r is of a script whose spelling needs joiners.
func isJoining(r rune) bool {
	return isInk(r) && unicode.In(r, unicode.Arabic, unicode.Bengali, unicode.Devanagari, unicode.Gujarati, unicode.Gurmukhi,
		unicode.Kannada, unicode.Malayalam, unicode.Oriya, unicode.Sinhala, unicode.Tamil, unicode.Telugu)
}

// invisible reports whether r draws nothing or steers the text around it.
func invisible(r rune) bool {
	return !unicode.IsPrint(r) || r == blankBraille ||
		unicode.In(r, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point)
}

func codePoint(r rune) string {
	if r > 0xffff {
		return fmt.Sprintf(`\U%08x`, r)
	}
	return fmt.Sprintf(`\u%04x`, r)
}
