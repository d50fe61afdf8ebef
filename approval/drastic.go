package approval

import (
	"cmp"
	_ "embed"
	"slices"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

//go:embed drastic.txt
var drasticFile string

// A wordList holds phrases as they are sought in the result of [spaced].
type wordList []string

// wordLists are the sections of drasticFile, by name.
var wordLists = sync.OnceValue(func() map[string]wordList {
	lists, section := map[string]wordList{}, ""
	for line := range strings.Lines(drasticFile) {
		switch line = strings.TrimSpace(line); {
		case line == "" || line[0] == '#':
		case line[0] == '[':
			section = strings.Trim(line, "[]")
		default:
			for entry := range strings.SplitSeq(line, ",") {
				phrase := spaced(entry)
				if strings.HasSuffix(entry, "*") {
					phrase = strings.TrimSuffix(phrase, " ")
				}
				lists[section] = append(lists[section], phrase)
			}
		}
	}
	return lists
})

func (l wordList) isIn(text string) bool {
	words := spaced(text)
	for _, phrase := range wordLists()["harmless"] {
		words = strings.ReplaceAll(words, phrase, " ")
	}
	return slices.ContainsFunc(l, func(phrase string) bool { return strings.Contains(words, phrase) })
}

func (l wordList) starts(text string) bool {
	words := spaced(text)
	return slices.ContainsFunc(l, func(phrase string) bool { return strings.HasPrefix(words, phrase) })
}

// spaced puts one space on each side of every word. In scripts that have no
// spaces, each character is a word.
func spaced(text string) string {
	var b strings.Builder
	for _, r := range folded(text) {
		switch {
		case unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana):
			b.WriteString(" " + string(r) + " ")
		case unicode.In(r, unicode.Letter, unicode.Number, unicode.Mark):
			b.WriteRune(r)
		default:
			b.WriteByte(' ')
		}
	}
	return " " + strings.Join(strings.Fields(b.String()), " ") + " "
}

// folded is text without the differences that a reader would not count.
func folded(text string) string {
	visible := strings.Map(func(r rune) rune {
		if invisible(r) && !unicode.IsSpace(r) {
			return -1
		}
		return r
	}, text)
	return strings.Join(strings.Fields(cases.Fold().String(norm.NFKC.String(visible))), " ")
}

// names lists all that the step operates, by every name that it has.
func (s Step) names() []string {
	names := append([]string{s.Name}, s.Stakes.Unmasked.Names...)
	switch {
	case s.verb().chooses:
		names = append(names, s.Values...)
	case s.verb().drops && s.Onto != nil:
		names = append(names, s.Onto.Name)
	case s.verb().drops && s.Text != nil:
		names = append(names, *s.Text)
	case s.presses("enter") && s.Stakes.Submit != "":
		names = append(names, s.Stakes.Submit, cmp.Or(s.Stakes.Unmasked.Submit, s.Stakes.Submit))
	}
	return names
}

// presses reports whether the step is one of these keys, with or without modifiers.
func (s Step) presses(keys ...string) bool {
	if !s.verb().presses || s.Text == nil {
		return s.Enter && slices.Contains(keys, "enter")
	}
	chord := strings.ToLower(strings.TrimSpace(*s.Text))
	return slices.Contains(keys, strings.TrimSpace(chord[strings.LastIndex(chord, "+")+1:]))
}

// IsDrastic reports whether the step's control or dialog speaks of deleting or
// undoing, paying, sending, publishing or granting access. It goes by a word list, which
// catches an agent's mistake, but not a page that words its buttons to mislead.
func (s Step) IsDrastic() bool { return s.controlIsDrastic() || s.dialogIsDrastic() }

// IsDrastic is that of its step, with the dialog that the step answers.
func (r Request) IsDrastic() bool { return r.step().IsDrastic() }

// operates is false for a step that only enters text, or leaves the control be.
func (s Step) operates() bool {
	return s.Enter || !s.verb().mild && !s.presses("escape", "esc", "tab")
}

func (s Step) controlIsDrastic() bool {
	lists := wordLists()
	switch {
	case !s.operates():
		return false
	case s.presses("delete", "del", "backspace") && !slices.Contains([]string{"textbox", "searchbox", "combobox", "spinbutton"}, s.Role):
		return true
	case s.verb().drops && s.Text != nil && lists["acts"].isIn("to "+*s.Text):
		return true
	}
	opens := slices.Contains([]string{"link", "tab", "treeitem"}, s.Role) && !s.verb().drops
	return slices.ContainsFunc(s.names(), func(name string) bool { return lists["acts"].isIn(name) || !opens && lists["places"].isIn(name) })
}

func (s Step) dialogIsDrastic() bool {
	lists, stakes := wordLists(), s.Stakes
	said := stakes.Heading + "\n" + stakes.Dialog + "\n" + stakes.Unmasked.Around
	// A page that asks a question, or whose button only says yes, is a dialog in all but its markup.
	asks := strings.HasSuffix(folded(stakes.Heading), "?") || slices.ContainsFunc(s.names(), lists["assent"].starts)
	// Under "Cancel the subscription?", Cancel may well do it.
	retreats := slices.Contains(lists["retreat"], spaced(s.Name)) && !(wordList{spaced(s.Name)}).isIn(said)
	return s.operates() && (stakes.Dialog != "" || asks) && !retreats && (lists["acts"].isIn(said) || lists["outcomes"].isIn(said))
}
