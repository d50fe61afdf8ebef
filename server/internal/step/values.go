package step

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"fastbrowser/bridge"
	"fastbrowser/server/internal/cell"
)

// What a step's value means: a date or a number for a fill, a yes or a no for a check.

// InLocale returns the steps of a plan without rows, their values to be read in this locale.
func InLocale(steps []Step, locale cell.Locale) []Step {
	steps = slices.Clone(steps)
	for i, s := range steps {
		if s.FillsWhole() && !s.Awaits() {
			steps[i].Entry = cell.Own(s.Text(), locale)
		}
	}
	return steps
}

// FillsWhole reports whether the step's value is to be all that its field holds.
func (s Step) FillsWhole() bool { return s.FillsValue() && s.Replace == "" }

// SetsField reports whether the step only gives a field its text, option or tick.
func (s Step) SetsField() bool { return s.Kind.fills || s.Kind.Chooses || s.Kind.ticks }

// formatted spells a fill's value as its format says.
func (s Step) formatted() (Step, error) {
	if s.Awaits() {
		return s, nil
	}
	if s.Entry == nil && s.FillsWhole() {
		s.Entry = cell.Own(s.Text(), cell.Locale{})
	}
	if s.Format == "" {
		return s, nil
	}
	if !s.FillsValue() {
		return s, errors.New("format is only for a fill with a value")
	}
	format, err := cell.ParseFormat(s.Format)
	if err != nil {
		return s, err
	}
	entry := s.Entry
	if entry == nil {
		entry = cell.Own(s.Text(), cell.Locale{})
	}
	text, err := entry.In(format)
	if s.Expect.Value != nil && *s.Expect.Value == s.Text() {
		s.Expect.Value = &text
	}
	s.Value = &text
	return s, err
}

// DependsOnField reports whether what a fill enters cannot be told until its field is found.
func (s Step) DependsOnField() bool { return s.Entry != nil && s.Entry.MayChange(s.Text()) }

// TextFor returns what the step enters in this control: a date or number input gets its own form.
func (s Step) TextFor(control bridge.Control) (string, error) {
	if s.Entry == nil || control.Password || !cell.HasOwnForm(control.InputType) {
		return s.Text(), nil
	}
	field := cell.Field{Type: control.InputType, Label: control.Label}
	if format, err := cell.ParseFormat(s.Format); err == nil {
		field.Format = &format
	}
	return s.Entry.Into(field)
}

// decided turns a check with a value into the check or uncheck that it stands for.
func (s Step) decided() (Step, error) {
	if !s.Kind.TakesYesOrNo || s.Value == nil || s.Awaits() {
		return s, nil
	}
	yes, known := cell.YesOrNo(s.Text())
	if !known {
		return s, neitherYesNorNo(s.Text())
	}
	if s.Value = nil; !yes {
		s = s.as("uncheck")
	}
	return s, nil
}

func (s Step) as(action string) Step {
	s.Action, s.Kind = action, &kinds[slices.Index(actionNames(), action)]
	return s
}

func neitherYesNorNo(text string) error {
	return fmt.Errorf("%.60q is neither a yes nor a no: write yes or no, or leave it blank for no", text)
}

// IsWanted reports whether a row with these cells takes the step, which is one of all.
func (s Step) IsWanted(cells Cells, all []Step) (bool, error) {
	if s.If == "" {
		return true, nil
	}
	text, column := cells.text(s.If), columnsIn(s.If)[0]
	if s.uses(column) { // "N" may be an initial, or a size
		return !slices.Contains([]string{"", "no", "false", "0"}, tidy(text)), nil
	}
	yes, known := cell.YesOrNo(text)
	// A click that opens the way for an optional cell goes by whether there is one.
	isData := slices.ContainsFunc(all, func(other Step) bool { return other.If == s.If && other.uses(column) })
	if entersData := s.Kind.Writes || s.Kind.Chooses || s.Kind.Files; !known && s.Kind.Mutates && !entersData && !isData {
		return false, fmt.Errorf("in the column %q, %w", column, neitherYesNorNo(text))
	}
	return yes || !known, nil
}

// uses reports whether the step enters the column's cell, or finds its control by it.
func (s Step) uses(column string) bool {
	if s.If, s.Expect = "", (Expect{}); s.Kind.TakesYesOrNo {
		s.Value = nil
	}
	return slices.ContainsFunc(columnsIn(strings.Join(s.Words(), " ")), func(used string) bool { return sameColumn(used, column) })
}

// OpensRecord reports whether a cell may choose the record that these steps come to: by an address, a control's name or a search.
func OpensRecord(steps []Step) bool {
	searches := false
	for _, s := range steps {
		hasCell := HasCells(s.Text() + strings.Join(s.Values, ""))
		if HasCells(s.Target+s.Describe+s.Within) || s.Kind.On == OnAddress && hasCell || searches && s.Kind.needsExpect {
			return true
		}
		searches = searches || hasCell
	}
	return false
}

// Restoring returns the step that puts a field back as it was before this one, which [Step.SetsField].
func (s Step) Restoring(was bridge.Control) Step {
	back := Step{Action: s.Action, Kind: s.Kind, Index: s.Index, Target: s.Target, Describe: s.Describe, Role: s.Role, Within: s.Within, Nth: s.Nth, Keys: s.Keys, TimeoutMs: s.TimeoutMs}
	switch {
	case !s.Kind.ticks:
		back.Value = &was.Value
	case slices.Contains(was.State, "checked"):
		back = back.as("check")
	default:
		back = back.as("uncheck")
	}
	return back
}
