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
	visibleSpace    = '␣'
	blankBraille    = '\u2800'
	maxStackedMarks = 4 // more than any script needs; a taller stack overprints other lines
)

// quote shows text on one line with nothing hidden. Different texts never
// give the same result.
func (q quoter) quote(text string) string {
	if text == "" {
		return "(empty)"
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
		case r == rune(q), r == visibleSpace, invisible(r), marks > maxStackedMarks:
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

// word leaves a single plain word, such as a role, bare and quotes all else.
func (q quoter) word(text string) string {
	if text != "" && len(text) <= 24 && strings.Trim(text, "abcdefghijklmnopqrstuvwxyz-") == "" {
		return text
	}
	return q.clipped(text, previewLength)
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
