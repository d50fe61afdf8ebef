package proof

import (
	"iter"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/language"

	"golang.org/x/text/unicode/norm"
)

// unspaced are the scripts that do not separate their words.
var unspaced = []*unicode.RangeTable{unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Thai, unicode.Lao, unicode.Myanmar, unicode.Khmer}

var (
	straightQuotes = strings.NewReplacer("‘", "'", "’", "'", "“", `"`, "”", `"`)
	// endsInNumber and continuesNumber tell that "5" is no whole word of "1,5" or "5.99".
	endsInNumber, continuesNumber = regexp.MustCompile(`\d[.,]$`), regexp.MustCompile(`^[.,]\d`)
	// endsInCompound and continuesCompound tell that "web-1" is not in "web-1-old".
	endsInCompound, continuesCompound = regexp.MustCompile(`[\pL\pN][-._@]\S*[\pL\pN\pM]$`), regexp.MustCompile(`^[-_‐・][\pL\pN]`)
	// endsDotted and continuesDotted tell that "x.org" is not in "x.org.uk".
	endsDotted, continuesDotted = regexp.MustCompile(`\w\.\w+$`), regexp.MustCompile(`^\.\w`)
)

// Phrase is text to be found as whole words, whatever the case and spacing. It decides for pages and dialogs alike.
type Phrase struct{ pattern *regexp.Regexp }

// NewPhrase takes any text. An empty phrase is in none.
func NewPhrase(text string) Phrase {
	var pattern strings.Builder
	var last rune
	spaced := false
	for _, r := range fold(text) {
		if r == ' ' {
			spaced = true
			continue
		}
		if inWords := joins(last) && joins(r); inWords && spaced {
			pattern.WriteString(" ")
		} else if !inWords && last != 0 {
			pattern.WriteString(" ?")
		}
		pattern.WriteString(regexp.QuoteMeta(string(r)))
		last, spaced = r, false
	}
	return Phrase{regexp.MustCompile(pattern.String())}
}

// fold drops what a reader does not tell apart: case, spacing, invisible characters and icon glyphs.
func fold(text string) string {
	visible := strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.Cf, unicode.Co) {
			return -1
		}
		return r
	}, straightQuotes.Replace(norm.NFKC.String(text)))
	return cases.Lower(language.Und).String(strings.Join(strings.Fields(visible), " "))
}

// joins is true of a letter or digit in a script that separates its words.
func joins(r rune) bool {
	return unicode.In(r, unicode.L, unicode.N, unicode.M) && !unicode.In(r, unspaced...) && r != 'ー'
}

// IsIn reports whether the line has the phrase.
func (p Phrase) IsIn(line string) bool { return p.isInFolded(fold(line)) }

func (p Phrase) isInFolded(line string) bool {
	for range p.places(line) {
		return true
	}
	return false
}

// isStatedIn is IsIn, unless the line only denies it.
func (p Phrase) isStatedIn(line, language string) bool {
	folded := fold(line)
	for start, end := range p.places(folded) {
		if !isDenied(folded[:start], folded[end:], line, language) {
			return true
		}
	}
	return false
}

func (p Phrase) removedFrom(folded string) string {
	for start, end := range p.places(folded) {
		return folded[:start] + p.removedFrom(folded[end:])
	}
	return folded
}

// places gives the start and end of each occurrence in a folded line.
func (p Phrase) places(line string) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		for from := 0; from < len(line); {
			at := p.pattern.FindStringIndex(line[from:])
			if at == nil || at[0] == at[1] {
				return
			}
			start, end := from+at[0], from+at[1]
			if standsAlone(line[:start], line[start:end], line[end:]) && !yield(start, end) {
				return
			}
			_, size := utf8.DecodeRuneInString(line[start:])
			from = start + size
		}
	}
}

func hasWords(text string) bool {
	return strings.ContainsFunc(text, func(r rune) bool { return unicode.In(r, unicode.L, unicode.N) })
}

func standsAlone(before, match, after string) bool {
	previous, _ := utf8.DecodeLastRuneInString(before)
	first, _ := utf8.DecodeRuneInString(match)
	last, _ := utf8.DecodeLastRuneInString(match)
	next, _ := utf8.DecodeRuneInString(after)
	inWord := joins(previous) && joins(first) || joins(last) && joins(next)
	inNumber := unicode.IsDigit(first) && endsInNumber.MatchString(before[max(0, len(before)-2):]) || unicode.IsDigit(last) && continuesNumber.MatchString(after)
	inName := endsInCompound.MatchString(match) && continuesCompound.MatchString(after) || endsDotted.MatchString(match) && continuesDotted.MatchString(after)
	return !inWord && !inNumber && !inName
}

// linesWith returns those of the lines that state the phrase.
func (r Reading) linesWith(text string) (found []string) {
	if len(r.lines) == 0 {
		return nil
	}
	wanted := NewPhrase(text)
	for _, line := range r.lines {
		if wanted.isStatedIn(line, r.language) {
			found = append(found, line)
		}
	}
	return found
}
