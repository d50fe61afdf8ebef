package view

import (
	"regexp"
	"slices"
	"strings"

	"fastbrowser/server/internal/result"
)

// Saying each line of a page's text once.

// shortestKnownRun is how many known lines must follow one another to be left out between new ones.
// Fewer are likely to be a part of a new record, such as its tag or its price.
const shortestKnownRun = 3

type lineSet map[string]bool

func (s lineSet) add(texts ...[]string) {
	for _, line := range slices.Concat(texts...) {
		s[gist(line)] = true
	}
}

// gist is a line without the marks of its cells, which the digest and the new text set differently.
func gist(line string) string {
	return strings.Join(strings.Fields(strings.ReplaceAll(line, "|", " ")), " ")
}

// linesOf redacts first, since a secret may span lines.
func (v *Viewer) linesOf(texts ...string) []string {
	return slices.DeleteFunc(strings.Split(v.Secrets.Text(strings.Join(texts, "\n")), "\n"), func(line string) bool { return line == "" })
}

// withoutGiven takes one line out for each that has been given, so that a line which the page has twice is there twice.
func withoutGiven(lines, given []string) []string {
	left := map[string]int{}
	for _, line := range given {
		left[gist(line)]++
	}
	return slices.DeleteFunc(slices.Clone(lines), func(line string) bool {
		left[gist(line)]--
		return left[gist(line)] >= 0
	})
}

// withoutParts leaves out the phrases that are in the given text, which only breaks its lines elsewhere.
func withoutParts(lines, given []string) []string {
	const shortestPhrase = 12
	whole := " " + gist(strings.Join(given, " ")) + " "
	return slices.DeleteFunc(lines, func(line string) bool {
		return len(line) >= shortestPhrase && strings.Contains(whole, " "+gist(line)+" ")
	})
}

// withoutKnown leaves out the stretches of known lines.
func withoutKnown(lines []string, known lineSet) (kept []string) {
	for start := 0; start < len(lines); {
		end := start
		for end < len(lines) && known[gist(lines[end])] {
			end++
		}
		if start > 0 && end < len(lines) && end-start < shortestKnownRun {
			kept = append(kept, lines[start:end]...)
		}
		if end < len(lines) {
			kept = append(kept, lines[end])
		}
		start = end + 1
	}
	return kept
}

// withoutNames leaves out the lines that only name controls. What follows such a line then belongs to
// nothing, so it is not said a second time: the "opened" and "by" of each row in a list of links.
func withoutNames(lines []string, names lineSet) (kept []string) {
	said, adrift := lineSet{}, false
	for _, line := range lines {
		if adrift = isOnlyNames(line, names) || adrift && said[line]; !adrift {
			kept, said[line] = append(kept, line), true
		}
	}
	return kept
}

// isOnlyNames reports whether a line is nothing but these names, one after another.
func isOnlyNames(line string, names lineSet) bool {
	words := strings.Fields(gist(line))
	reached := make([]bool, len(words)+1)
	reached[0] = true
	const mostWords = 20
	for from := range words {
		for to := from + 1; reached[from] && to <= min(len(words), from+mostWords); to++ {
			reached[to] = reached[to] || names[strings.Join(words[from:to], " ")]
		}
	}
	return reached[len(words)]
}

var longAddress = regexp.MustCompile(`(https?://\S{50})\S{10,}`)

// within joins lines into at most limit characters. Where they do not fit, long addresses are cut first,
// and then a bare line, such as each row's "Unread", is said only twice.
func within(lines []string, limit int) string {
	const mostRepeats, longestBare = 2, 30
	text := strings.Join(lines, "\n")
	if result.Clip(text, limit) == text {
		return text
	}
	said := map[string]int{}
	kept := slices.DeleteFunc(strings.Split(longAddress.ReplaceAllString(text, "$1…"), "\n"), func(line string) bool {
		said[line]++
		return said[line] > mostRepeats && len(line) <= longestBare && !strings.ContainsAny(line, "0123456789|")
	})
	return result.Clip(strings.Join(kept, "\n"), limit)
}
