package approval

import (
	"cmp"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"
)

// plainRoles has the roles that people know by another word.
var plainRoles = map[string]string{
	"clickable": "item", "columnheader": "column heading", "combobox": "dropdown", "gridcell": "cell", "listbox": "list",
	"menuitem": "menu item", "menuitemcheckbox": "menu item", "menuitemradio": "menu item", "page": "the page",
	"radio": "radio button", "rowheader": "row heading", "searchbox": "search box", "spinbutton": "number field",
	"textbox": "text field", "treeitem": "item", "generic": "item", "img": "picture", "listitem": "item",
	"radiogroup": "radio buttons", "tablist": "tabs", "tabpanel": "panel", "treegrid": "table", "grid": "table",
}

// headline is the action and its control: Click button "Edit" in "Invoice 17".
func (s Step) headline() line {
	v, known := verbs[s.Action]
	l, control := say(v.words), s.control()
	switch {
	case !known:
		l = term("", strings.ReplaceAll(s.Action, "_", "-"))
		if words := l[0].words; words != "" {
			l[0].words = strings.ToUpper(words[:1]) + words[1:]
		}
	case s.Limit > 0:
		l = l.and(say(fmt.Sprintf(" up to %d rows, clicking", s.Limit)))
		if _, err := strconv.Atoi(s.Name); err == nil {
			control = control.and(say(" and the page numbers after it"))
		}
	case v.leads && s.Text != nil:
		if l = l.and(quote(" ", *s.Text)); len(control) > 0 {
			l = l.and(say(" on"))
		}
	case len(control) == 0 && strings.HasSuffix(v.words, " in"):
		control = say(" the page")
	}
	return l.and(control, s.manner())
}

func (s Step) control() (l line) {
	if plain, ok := plainRoles[s.Role]; ok && !s.Unlabelled {
		l = say(" " + plain)
	} else if s.Role != "" && !s.Unlabelled {
		l = term(" ", s.Role)
	}
	switch {
	case s.Unlabelled:
		l = quote(" the unlabelled box beside ", s.Name)
	case s.Hinted:
		l = l.and(quote(" with no label, marked ", cmp.Or(InWords(s.Name), s.Name)))
	case s.Focused && s.Role == "":
		l = say(" whatever has the focus")
	case s.Described:
		l = l.and(quote(" what is described as ", s.Name))
	case s.Name != "":
		l = l.and(quote(" ", s.Name))
	}
	if s.Nth != 0 {
		l = l.and(say(" (" + s.place() + ")"))
	}
	if s.Context != "" {
		l = l.and(quote(" in ", s.Context))
	}
	return l
}

var (
	indices    = regexp.MustCompile(`\[\d*\]`)
	separators = regexp.MustCompile(`[][_.$:-]+`)
	humps      = regexp.MustCompile(`(\p{Ll})(\p{Lu})`)
)

// InWords spells a name from a page's markup, such as "rule_target[0][]", as words.
func InWords(hint string) string {
	words := separators.ReplaceAllString(indices.ReplaceAllString(hint, " "), " ")
	return strings.Join(strings.Fields(humps.ReplaceAllString(words, "$1 $2")), " ")
}

func (s Step) manner() (l line) {
	if s.Modifiers != "" {
		l = quote(", holding ", s.Modifiers)
	}
	if s.Place != "" && !s.verb().drops {
		l = l.and(term(", at the ", s.Place))
	}
	if s.Format != "" {
		l = l.and(quote(", written as ", s.Format))
	}
	if s.TickedIf != "" {
		l = l.and(quote(", or untick it, according to ", s.TickedIf))
	}
	if s.If != "" {
		l = l.and(quote(", if ", s.If))
	}
	return l
}

// term leaves a single plain word, such as a role, bare and quotes all else.
func term(before, text string) line {
	if text != "" && len(text) <= 24 && strings.Trim(text, "abcdefghijklmnopqrstuvwxyz-") == "" {
		return say(before + text)
	}
	return quote(before, text)
}

// place says which of its twins the control is: "2nd of 3" or, before they are counted, "2nd" or "last".
func (s Step) place() string {
	switch {
	case s.Nth == -1:
		return "last"
	case s.Nth < 0:
		return ordinal(-s.Nth) + " from last"
	case s.Twins == 0:
		return ordinal(s.Nth)
	}
	return fmt.Sprintf("%s of %d", ordinal(s.Nth), s.Twins)
}

func ordinal(n int) string {
	suffix := "th"
	if last := n % 10; last >= 1 && last <= 3 && n/10%10 != 1 {
		suffix = [...]string{"st", "nd", "rd"}[last-1]
	}
	return fmt.Sprint(n, suffix)
}

func counted(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

func (s Step) inputLabel() string {
	switch {
	case s.Secret != "":
		return "secret"
	case s.Password:
		return "password"
	}
	return cmp.Or(s.verb().input, "text")
}

// input is what the step sends. Each piece of it starts with a space or a comma.
func (s Step) input() (l line) {
	switch {
	case s.Password:
		l = say(" (not shown)")
	case s.Secret != "":
		l = quoteAll(append([]string{s.Secret}, s.texts()...))
	case s.Onto != nil:
		l = s.Onto.control()
	default:
		l = quoteAll(s.texts())
	}
	if s.Place != "" && s.verb().drops {
		l = l.and(term(", place: ", s.Place))
	}
	if s.Replace != "" {
		l = l.and(quote(" in place of ", s.Replace))
	}
	return l
}

// labelledInput is the input as it follows a headline that does not have it already.
func (s Step) labelledInput() line {
	input := s.input()
	if len(input) == 0 || s.verb().leads {
		return nil
	}
	return say(", " + s.inputLabel()).and(input)
}

func quoteAll(texts []string) (l line) {
	before := " "
	for _, text := range texts {
		l, before = append(l, quote(before, text)...), ", "
	}
	return l
}

func (s Step) texts() []string {
	if s.Text == nil {
		return s.Values
	}
	return append([]string{*s.Text}, s.Values...)
}

func (s Step) inputLength() (characters int) {
	for _, text := range s.texts() {
		characters += utf8.RuneCountInString(text)
	}
	return characters + utf8.RuneCountInString(s.Replace)
}

// atStake is what the second line can say of the step's surroundings, the weightiest first.
func (s Step) atStake() (l line) {
	stakes := s.Stakes
	// A dialog that does nothing drastic is seldom about the rows behind it.
	if stakes.Ticked > 0 && (stakes.Dialog == "" || s.IsDrastic()) {
		l = say(", with " + counted(stakes.Ticked, "row") + " ticked")
	}
	if stakes.Row != "" && s.Context == "" {
		l = l.and(quote(", in the row ", stakes.Row))
	}
	switch {
	case stakes.Dialog != "":
		l = l.and(quote(", answering ", stakes.Dialog))
	case stakes.Heading != "" && stakes.Heading != s.Context && stakes.Heading != s.Name:
		l = l.and(quote(", under ", stakes.Heading))
	}
	return l
}
