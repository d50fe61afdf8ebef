package step

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"unicode"
)

// A Subject is what an action is taken on.
type Subject int

// The subjects.
const (
	OnControl Subject = iota
	OnAddress
	OnTab
	OnPerson
)

// A Kind says what one action takes. How it is carried out is the bridge's business.
type Kind struct {
	On Subject
	// Mutates is false for what needs no approval.
	Mutates bool
	// What its value is: text to enter, a key, options, a drop target, files in the upload folder, a direction, what to read.
	Writes, Presses, Chooses, Drops, Files, Scrolls, Reads bool
	// TakesYesOrNo is for a check, whose value may turn it into an uncheck.
	TakesYesOrNo bool

	// sentAs is the bridge's action, if that has another name.
	name, sentAs string
	// repeatable ones leave a page the same when they are taken twice.
	repeatable               bool
	needsTarget, needsExpect bool
	// pointer actions can be aimed at plain text, and aimed ones take modifiers and a place.
	pointer, aimed bool
	// fills replaces a field's text, ticks sets a box, and waits may await an earlier step's download.
	fills, ticks, waits bool
	// value words what the value is, if it takes one, and cells what a cell becomes in it.
	value string
	cells cellUse
	// complete fills in what a step may leave out, and check holds any further rule.
	complete func(*Step)
	check    func(Step) error
}

var kinds = []Kind{
	{name: "click", Mutates: true, needsTarget: true, pointer: true, aimed: true, needsExpect: true},
	{name: "double_click", Mutates: true, needsTarget: true, pointer: true, aimed: true, needsExpect: true},
	{name: "right_click", Mutates: true, needsTarget: true, pointer: true, aimed: true, needsExpect: true},
	{name: "fill", Mutates: true, Writes: true, fills: true, repeatable: true, needsTarget: true, value: "the text", cells: asText, check: checkFill},
	{name: "type", Mutates: true, Writes: true, needsTarget: true, value: "the text", cells: asName},
	{name: "highlight", Mutates: true, repeatable: true, needsTarget: true, pointer: true, value: "the phrase", cells: asName, complete: aimAtPhrase, check: checkHighlight},
	{name: "select", Mutates: true, Chooses: true, repeatable: true, needsTarget: true, value: "the option's label", cells: asText},
	{name: "check", Mutates: true, TakesYesOrNo: true, ticks: true, repeatable: true, needsTarget: true, cells: asText},
	{name: "uncheck", Mutates: true, ticks: true, repeatable: true, needsTarget: true},
	{name: "press", Mutates: true, Presses: true, value: "the key", needsExpect: true},
	{name: "drag", Mutates: true, Drops: true, needsTarget: true, pointer: true, aimed: true, value: "the name of the drop target", cells: asName, needsExpect: true, check: checkDrag},
	{name: "upload", Mutates: true, Files: true, needsTarget: true, pointer: true, value: "the file", cells: asName},
	{name: "navigate", On: OnAddress, Mutates: true, repeatable: true, value: "a URL, back, forward or reload", cells: asAddress},
	{name: "close_tab", On: OnTab, Mutates: true},
	{name: "handover", On: OnPerson, Mutates: true, repeatable: true, value: "what the person is to do", cells: asName, needsExpect: true, check: checkHandover},
	{name: "hover", repeatable: true, needsTarget: true, pointer: true, aimed: true},
	{name: "scroll", Scrolls: true, repeatable: true, pointer: true, value: "up, down, left, right, top or bottom", check: checkScroll},
	{name: "wait", waits: true, repeatable: true, pointer: true, check: checkWait},
	{name: "read", sentAs: "wait", Reads: true, repeatable: true, pointer: true, value: "text or table", complete: chooseReading, check: checkRead},
}

func actionNames() (names []string) {
	for _, kind := range kinds {
		names = append(names, kind.name)
	}
	return names
}

func (k *Kind) takesList() bool { return k.Chooses || k.Files }

func checkFill(s Step) error {
	switch {
	case count(s.Value != nil, s.Compose != "", s.Secret != "") != 1:
		return errors.New("fill takes exactly one of value, compose and secret")
	case s.Secret != "" && s.Expect.Value != nil:
		return errors.New("expect.value cannot be used with secret, which is checked as it is")
	case s.Secret != "" && s.Replace != "":
		return errors.New("a secret is filled whole, so it takes no replace")
	}
	return checkLength("replace", s.Replace, longestValue)
}

// aimAtPhrase makes a phrase that is looked for on the page its own target.
func aimAtPhrase(s *Step) {
	if !s.HasTarget() && (s.Role == "" || s.Role == "text") {
		s.Target, s.Role = s.Text(), "text"
	}
}

func checkHighlight(s Step) error { return checkWords("value", s.Text(), longestValue) }

func checkDrag(s Step) error { return checkWords("value", s.Text(), longestName) }

func checkHandover(s Step) error {
	if s.Expect.Download != "" {
		return errors.New("expect.download cannot prove a handover: expect what the page shows once the person is done")
	}
	return checkWords("value", s.Text(), longestInstruction)
}

func checkScroll(s Step) error {
	if s.Text() == "" && s.HasTarget() || slices.Contains([]string{"up", "down", "left", "right", "top", "bottom"}, s.Text()) {
		return nil
	}
	return errors.New("scroll takes a target to bring into view, or a value of up, down, left, right, top or bottom")
}

func checkWait(s Step) error {
	if !s.HasTarget() && !s.Expects() {
		return errors.New(`wait needs expect, such as {"text": "Saved"}`)
	}
	return nil
}

func (s Step) needsTable() bool { return s.Next != "" || s.File != "" || s.Limit != 0 || s.Links }

func chooseReading(s *Step) {
	usual := "text"
	if s.needsTable() {
		usual = "table"
	}
	s.Value = new(cmp.Or(strings.ToLower(s.Text()), usual))
}

func checkRead(s Step) error {
	switch {
	case s.Text() != "text" && !s.ReadsTable():
		return errors.New("read takes a value of text or table; name what to read with within or target")
	case !s.ReadsTable() && s.needsTable():
		return errors.New("next, limit, file and links are for the value table")
	case s.Limit < 0 || s.Limit > highestLimit:
		return fmt.Errorf("limit takes 1 to %d", highestLimit)
	}
	return cmp.Or(checkWords("next", s.Next, longestName), checkFileName(s.File))
}

// checkFileName allows only a CSV file in the download folder itself, by a name that every system takes.
func checkFileName(name string) error {
	switch extension := strings.ToLower(filepath.Ext(name)); {
	case name == "":
	case len(name) > longestFileName || !filepath.IsLocal(name) || name[0] == '.' ||
		strings.ContainsAny(name, `/\:*?"<>|`) || strings.ContainsFunc(name, unicode.IsControl):
		return errors.New(`file takes a plain name, such as "orders.csv": it is saved in the download folder`)
	case extension != ".csv" && extension != "":
		return errors.New(`file is written as CSV, so its name must end in ".csv"`)
	}
	return nil
}
