package plan

import (
	"context"
	"errors"
	"slices"

	"fastbrowser/bridge"
)

type need int

const (
	never need = iota
	optional
	required
)

// action says what one kind of step takes. How it is carried out is the bridge's business.
type action struct {
	name string
	// mutates is false for what needs no approval.
	mutates bool
	// repeatable ones leave a page the same when they are taken twice.
	repeatable bool
	target     need
	// pointer actions can be aimed at plain text.
	pointer bool
	// aimed ones take modifiers and a place. For one that drops, the value names a second control.
	aimed, drops bool
	// files is for one whose values are files in the upload folder.
	files bool
	// locate stands in for the control of an action on the tab as a whole.
	locate func(context.Context, *bridge.Turn, bridge.Action) (bridge.Control, error)
	// value names what the step's value is, if it takes one; list allows several.
	value  string
	list   bool
	expect need
	// writes is for an action that enters text.
	writes bool
	// complete fills in what a step may leave out.
	complete func(*step)
	// check holds any further rule.
	check func(*step) error
}

var actions = []action{
	{name: "click", mutates: true, target: required, pointer: true, aimed: true, expect: required},
	{name: "double_click", mutates: true, target: required, pointer: true, aimed: true, expect: required},
	{name: "right_click", mutates: true, target: required, pointer: true, aimed: true, expect: required},
	{name: "fill", mutates: true, repeatable: true, target: required, value: "the text", writes: true, check: checkFill},
	{name: "type", mutates: true, target: required, value: "the text", writes: true},
	{name: "highlight", mutates: true, repeatable: true, target: required, pointer: true, value: "the phrase", complete: aimAtPhrase, check: checkHighlight},
	{name: "select", mutates: true, repeatable: true, target: required, value: "the option's label", list: true},
	{name: "check", mutates: true, repeatable: true, target: required},
	{name: "uncheck", mutates: true, repeatable: true, target: required},
	{name: "press", mutates: true, target: optional, value: "the key", expect: required},
	{name: "drag", mutates: true, target: required, pointer: true, aimed: true, drops: true, value: "the name of the drop target", expect: required, check: checkDrag},
	{name: "upload", mutates: true, target: required, pointer: true, value: "the file", list: true, files: true},
	{name: "navigate", mutates: true, repeatable: true, value: "a URL, back, forward or reload", locate: destination},
	{name: "close_tab", mutates: true, locate: ownTab},
	{name: "handover", mutates: true, repeatable: true, value: "what the person is to do", expect: required, check: checkHandover, locate: offer},
	{name: "hover", repeatable: true, target: required, pointer: true, aimed: true},
	{name: "scroll", repeatable: true, target: optional, pointer: true, value: "up, down, left, right, top or bottom", check: checkScroll},
	{name: "wait", repeatable: true, target: optional, pointer: true, check: checkWait},
	{name: "read", repeatable: true, target: optional, pointer: true, value: "text or table", check: checkRead},
}

func actionNames() []string {
	names := make([]string, len(actions))
	for i, a := range actions {
		names[i] = a.name
	}
	return names
}

func checkFill(s *step) error {
	switch {
	case count(s.Value != nil, s.Compose != "", s.Secret != "") != 1:
		return errors.New("fill takes exactly one of value, compose and secret")
	case s.Secret != "" && s.expect.Value != nil:
		return errors.New("expect.value cannot be used with secret, which is checked as it is")
	case s.Secret != "" && s.Replace != "":
		return errors.New("a secret is filled whole, so it takes no replace")
	}
	return checkLength("replace", s.Replace, longestValue)
}

// aimAtPhrase makes a phrase that is looked for on the page its own target.
func aimAtPhrase(s *step) {
	if !s.hasTarget() && (s.Role == "" || s.Role == "text") {
		s.Target, s.Role = s.text(), "text"
	}
}

func checkHighlight(s *step) error { return checkWords("value", s.text(), longestValue) }

func checkDrag(s *step) error { return checkWords("value", s.text(), longestName) }

func checkHandover(s *step) error {
	if s.expect.Download != "" {
		return errors.New("expect.download cannot prove a handover: expect what the page shows once the person is done")
	}
	return checkWords("value", s.text(), longestInstruction)
}

func checkScroll(s *step) error {
	if s.text() == "" && s.hasTarget() || slices.Contains([]string{"up", "down", "left", "right", "top", "bottom"}, s.text()) {
		return nil
	}
	return errors.New("scroll takes a target to bring into view, or a value of up, down, left, right, top or bottom")
}

func checkWait(s *step) error {
	if !s.hasTarget() && !s.expects() {
		return errors.New(`wait needs expect, such as {"text": "Saved"}`)
	}
	return nil
}

func count(conditions ...bool) (n int) {
	for _, holds := range conditions {
		if holds {
			n++
		}
	}
	return n
}

func destination(ctx context.Context, turn *bridge.Turn, a bridge.Action) (bridge.Control, error) {
	return turn.Destination(ctx, a.Text)
}

func offer(ctx context.Context, turn *bridge.Turn, a bridge.Action) (bridge.Control, error) {
	return turn.Offer(ctx, a)
}

func ownTab(_ context.Context, turn *bridge.Turn, _ bridge.Action) (bridge.Control, error) {
	return turn.TabToClose()
}
