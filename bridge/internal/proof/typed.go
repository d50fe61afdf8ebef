package proof

import (
	"fmt"
	"html"
	"math"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

const (
	mostTyped = 60
	// shortestTelling is how long a text must be for a request that holds it to have got it from the field.
	shortestTelling = 3
	// longestCompared is enough to know a text by, and ends before most editors' first markup.
	longestCompared = 60
)

// typed is what the steps have put into fields for the latest record. Its list is never changed in place.
type typed struct {
	entries []entry
	// sent says that the next text begins another record.
	sent bool
	// isInField says that no input has followed the last of them.
	isInField bool
}

type entry struct {
	step       int
	name, text string
}

// EarlierRun stands for the steps of runs that have ended.
const EarlierRun = math.MaxInt

func (t typed) ofEarlierRun() typed {
	t.entries = slices.Clone(t.entries)
	for i := range t.entries {
		t.entries[i].step = EarlierRun
	}
	return t
}

func (t typed) with(step int, name string, texts []string) typed {
	next := typed{isInField: true}
	if !t.sent {
		next.entries = slices.DeleteFunc(slices.Clone(t.entries[max(0, len(t.entries)-mostTyped):]), func(e entry) bool { return e.name == name })
	}
	for _, text := range texts {
		next.entries = append(next.entries, entry{step, name, text})
	}
	return next
}

func (t typed) isUnsent() bool { return len(t.entries) > 0 && !t.sent }

func (t typed) String() string {
	var all []string
	for _, e := range t.entries {
		all = append(all, fmt.Sprintf("%q=%q", e.name, e.text))
	}
	slices.Sort(all)
	return strings.Join(all, " ")
}

var (
	jsonEscape    = regexp.MustCompile(`(\\u[[:xdigit:]]{4})+|\\.`)
	percentEscape = regexp.MustCompile(`(%[[:xdigit:]]{2})+`)
)

// unescaped undoes JSON's, a form's and HTML's escapes, in a body that may be none of these or several.
func unescaped(body string) string {
	body = percentEscape.ReplaceAllStringFunc(body, func(escape string) string {
		plain, _ := url.PathUnescape(escape) // the pattern admits only good ones
		return plain
	})
	return html.UnescapeString(jsonEscape.ReplaceAllStringFunc(body, func(escape string) string {
		var units []uint16
		for _, hex := range strings.Split(escape, `\u`)[1:] {
			unit, _ := strconv.ParseUint(hex, 16, 16)
			units = append(units, uint16(unit))
		}
		if len(escape) > 2 {
			return string(utf16.Decode(units))
		}
		return strings.NewReplacer("n", " ", "r", " ", "t", " ").Replace(escape[1:])
	}))
}

// carriedBy returns the steps whose texts a request holds.
func (t typed) carriedBy(request string) (steps []int) {
	if len(t.entries) == 0 {
		return nil
	}
	spellings := []string{fold(request), fold(unescaped(request)), fold(unescaped(strings.ReplaceAll(request, "+", " ")))}
	for _, e := range t.entries {
		start := opening(e.text)
		if phrase := NewPhrase(start); utf8.RuneCountInString(start) >= shortestTelling && slices.ContainsFunc(spellings, phrase.isInFolded) {
			steps = append(steps, e.step)
		}
	}
	return steps
}

// opening is the first words of a text's first line.
func opening(text string) (start string) {
	line, _, _ := strings.Cut(strings.TrimSpace(text), "\n")
	for word := range strings.FieldsSeq(line) {
		if start != "" && len(start)+len(word) > longestCompared {
			break
		}
		start = strings.TrimSpace(start + " " + word)
	}
	return start
}

// without returns the line, folded, with none of what was typed.
func (t typed) without(line string) string {
	line = fold(line)
	for _, e := range slices.SortedFunc(slices.Values(t.entries), func(a, b entry) int { return len(b.text) - len(a.text) }) {
		line = NewPhrase(e.text).removedFrom(line)
	}
	return line
}

// spells reports whether the text has no words but those that were typed. With a question mark, it is meant to be asked.
func (t typed) spells(text string) bool {
	isPart := func(e entry) bool { return NewPhrase(text).IsIn(e.text) }
	return text != "" && !strings.HasSuffix(text, "?") && len(t.entries) > 0 && (!hasWords(t.without(text)) || slices.ContainsFunc(t.entries, isPart))
}
