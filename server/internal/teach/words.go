package teach

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// shortestTelling is how long a cell must be for a text that has it to have got it from the row.
const shortestTelling = 3

func isTelling(text string) bool { return utf8.RuneCountInString(text) >= shortestTelling }

// fold evens out case and spacing.
func fold(text string) string {
	return strings.ToLower(strings.Join(strings.Fields(norm.NFC.String(text)), " "))
}

// squeeze keeps only letters and digits.
func squeeze(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return r
		}
		return -1
	}, fold(text))
}

func hasDigit(text string) bool { return strings.ContainsFunc(text, unicode.IsDigit) }

// joins is true of a letter or digit in a script that separates its words.
func joins(r rune) bool {
	return (unicode.IsLetter(r) || unicode.IsDigit(r)) && !unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai)
}

// cutPhrase cuts the text around the phrase, which must be whole words of it in any case and spacing.
func cutPhrase(text, phrase string) (before, after string, found bool) {
	words := strings.Fields(phrase)
	if len(words) == 0 || !strings.Contains(fold(text), fold(phrase)) {
		return text, "", false
	}
	for i, word := range words {
		words[i] = regexp.QuoteMeta(strings.ToValidUTF8(word, ""))
	}
	for _, at := range regexp.MustCompile(`(?i)`+strings.Join(words, `\s+`)).FindAllStringIndex(text, -1) {
		previous, _ := utf8.DecodeLastRuneInString(text[:at[0]])
		first, _ := utf8.DecodeRuneInString(text[at[0]:])
		last, _ := utf8.DecodeLastRuneInString(text[:at[1]])
		next, _ := utf8.DecodeRuneInString(text[at[1]:])
		if (!joins(previous) || !joins(first)) && (!joins(last) || !joins(next)) {
			return text[:at[0]], text[at[1]:], true
		}
	}
	return text, "", false
}

func hasPhrase(text, phrase string) bool {
	_, _, found := cutPhrase(text, phrase)
	return found
}

func shows(lines []string, phrase string) bool {
	return slices.ContainsFunc(lines, func(line string) bool { return hasPhrase(line, phrase) })
}

// template puts these columns in place of their first cells, the longest first, and returns those that it used.
func (s Sheet) template(text string, columns []int) (_ string, used []int) {
	columns = slices.Clone(columns)
	slices.SortStableFunc(columns, func(a, b int) int { return len(s.first(b)) - len(s.first(a)) })
	for _, column := range columns {
		if before, after, found := cutPhrase(text, s.first(column)); found {
			before, usedBefore := s.template(before, columns)
			after, usedAfter := s.template(after, columns)
			return before + s.placeholder(column) + after, slices.Concat(usedBefore, []int{column}, usedAfter)
		}
	}
	return text, nil
}
