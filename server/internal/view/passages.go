package view

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"fastbrowser/server/internal/result"
)

const (
	// longestPassage fits a page of the text view even if JSON escapes each of its characters.
	longestPassage = 800
	// aroundMatch is how many bytes of a long line find keeps on each side of a word.
	aroundMatch = 200
	fewMatches  = 10
)

var headingLine = regexp.MustCompile(`^#{1,6} [^\n]*$`)

// passages returns the text in pieces between which a page may end; joined, they are the text.
// It keeps the lines that have all the words, each under its heading. A field's lines come as one.
func passages(lines []string, find string) []string {
	words := strings.Fields(lowerInPlace(find))
	var kept []string
	heading, underMatch := "", false
	for _, line := range lines {
		matches := hasAll(line, words)
		if headingLine.MatchString(line) {
			// A matching heading brings its first line along.
			if heading, underMatch = line, matches; !matches {
				continue
			}
			heading = ""
		} else if !matches && !underMatch {
			continue
		} else if underMatch = false; heading != "" {
			kept, heading = append(kept, result.Clip(heading, longestPassage)+"\n"), ""
		}
		switch long := len(words) > 0 && len(line) > longestPassage; {
		case long && matches:
			line = excerpts(line, words)
		case long:
			line = result.Clip(line, longestPassage)
		}
		for part := range strings.Lines(line + "\n") {
			kept = appendWrapped(kept, part)
		}
	}
	return kept
}

// lowerInPlace keeps every byte where it is, so that a match in the result is one in the text.
func lowerInPlace(text string) string {
	return strings.Map(func(r rune) rune {
		if lower := unicode.ToLower(r); utf8.RuneLen(lower) == utf8.RuneLen(r) {
			return lower
		}
		return r
	}, text)
}

func hasAll(line string, words []string) bool {
	if len(words) == 0 {
		return true
	}
	lower := lowerInPlace(line)
	return !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(lower, word) })
}

// excerpts keeps the start of a long text, which says whose it is, and what surrounds the words.
func excerpts(text string, words []string) string {
	var b strings.Builder
	end := boundary(text, aroundMatch/2)
	b.WriteString(text[:end])
	for _, match := range tellingMatches(lowerInPlace(text), words) {
		from := boundary(text, match[0]-aroundMatch)
		if from > end {
			b.WriteString(" …\n… ")
		}
		from, end = max(from, end), max(end, boundary(text, match[1]+aroundMatch))
		b.WriteString(text[from:end])
	}
	if end < len(text) {
		b.WriteString(" …")
	}
	return b.String()
}

// tellingMatches finds the words in text, but for those that are all over it while another is not.
func tellingMatches(text string, words []string) [][]int {
	rarest := len(text)
	for _, word := range words {
		rarest = min(rarest, strings.Count(text, word))
	}
	var telling []string
	for _, word := range words {
		if strings.Count(text, word) <= max(rarest, fewMatches) {
			telling = append(telling, regexp.QuoteMeta(word))
		}
	}
	return regexp.MustCompile(strings.Join(telling, "|")).FindAllStringIndex(text, -1)
}

// boundary moves a place in text back to the end of a line or word that is near, or else of a character.
func boundary(text string, at int) int {
	if at <= 0 || at >= len(text) {
		return min(max(at, 0), len(text))
	}
	near := max(0, at-aroundMatch/2)
	for _, separator := range []string{"\n", " "} {
		if i := strings.LastIndex(text[near:at], separator); i >= 0 {
			return near + i
		}
	}
	for at > 0 && !utf8.RuneStart(text[at]) {
		at--
	}
	return at
}

func appendWrapped(parts []string, line string) []string {
	for len(line) > longestPassage {
		cut := boundary(line, longestPassage)
		parts, line = append(parts, line[:cut]), line[cut:]
	}
	return append(parts, line)
}

// redactSpaced also finds a secret that the page has spaced or indented, and gives up the spacing to hide it.
func redactSpaced(text string, redact func(string) string) string {
	text = redact(text)
	if !strings.ContainsAny(text, "\n\t") && !strings.Contains(text, "  ") {
		return text
	}
	flat := strings.Join(strings.Fields(text), " ")
	if hidden := redact(flat); hidden != flat {
		return hidden
	}
	return text
}
