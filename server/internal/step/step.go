// Package step is a plan's step as a typed value. [Parse] reads steps once, as
// they were meant; [Step.Expand] puts a row's cells in one; [Check] completes and
// validates them. Each returns new values, and none needs a browser.
//
// What an action takes and does is in the table in kinds.go. Other code asks a
// step's [Kind], never its name.
package step

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"

	"fastbrowser/bridge"
	"fastbrowser/server/internal/cell"
	"fastbrowser/server/internal/fault"
	"fastbrowser/server/internal/textfile"
)

// A Step is never changed once it is made. The order of its members is part of a job's digest.
type Step struct {
	Action    string   `json:"action,omitzero"`
	Target    string   `json:"target,omitzero"`
	Describe  string   `json:"describe,omitzero"`
	Ref       string   `json:"ref,omitzero"`
	Role      string   `json:"role,omitzero"`
	Within    string   `json:"within,omitzero"`
	Nth       int      `json:"nth,omitzero"`
	Focused   bool     `json:"focused,omitzero"`
	Value     *string  `json:"value,omitzero"`
	Values    []string `json:"values,omitzero"`
	Replace   string   `json:"replace,omitzero"`
	Format    string   `json:"format,omitzero"`
	Compose   string   `json:"compose,omitzero"`
	Secret    string   `json:"secret,omitzero"`
	Keys      bool     `json:"keys,omitzero"`
	Next      string   `json:"next,omitzero"`
	Limit     int      `json:"limit,omitzero"`
	File      string   `json:"file,omitzero"`
	Links     bool     `json:"links,omitzero"`
	Modifiers string   `json:"modifiers,omitzero"`
	Place     string   `json:"place,omitzero"`
	Expect    Expect   `json:"expect,omitzero"`
	TimeoutMs int      `json:"timeoutMs,omitzero"`
	If        string   `json:"if,omitzero"`
	As        string   `json:"as,omitzero"`
	Match     string   `json:"match,omitzero"`
	Each      bool     `json:"each,omitzero"`
	Lookup    bool     `json:"lookup,omitzero"`

	Kind *Kind `json:"-"`
	// Entry is a fill's value, as the date or number that it may be.
	Entry *cell.Entry `json:"-"`
	// Index is its place among the steps as they were written, of which a row may skip some.
	Index int `json:"-"`
	// Line is which of a record's lines it is taken for, from 0.
	Line int `json:"-"`

	// awaits has the names of the values that it uses, and that earlier steps have yet to read.
	awaits []string
	// unexpanded and cells are what it was made from, if it awaits any.
	unexpanded *Step
	cells      Cells
	// around is Match on either side of its star, with the cells in it.
	around [2]string
}

// Expect is bridge.Expect, as it is written.
type Expect struct {
	URL         string          `json:"url,omitzero"`
	Text        string          `json:"text,omitzero"`
	TextGone    string          `json:"textGone,omitzero"`
	Control     string          `json:"control,omitzero"`
	ControlGone string          `json:"controlGone,omitzero"`
	Count       *int            `json:"count,omitzero"`
	Filled      bool            `json:"filled,omitzero"`
	Infer       bool            `json:"-"`
	Enables     *bridge.Enabled `json:"-"`
	Prompts     bool            `json:"-"`
	Within      string          `json:"within,omitzero"`
	State       string          `json:"state,omitzero"`
	Value       *string         `json:"value,omitzero"`
	Download    string          `json:"download,omitzero"`
	Change      bool            `json:"change,omitzero"`
}

// Written returns the steps as flows and journals keep them.
func Written(steps []Step) (written []json.RawMessage) {
	for _, s := range steps {
		written = append(written, json.RawMessage(textfile.JSON(s)))
	}
	return written
}

// Refuse turns the plan away for a fault in this step. A plain error makes it invalid.
func (s Step) Refuse(err error) error {
	if _, coded := errors.AsType[*bridge.Error](err); !coded {
		err = fault.Invalid(err)
	}
	return fault.Between(fmt.Sprintf("Step %d: ", s.Index+1), err, " No step was run.")
}

// HasTarget reports whether the step names a control, if only by its role and place.
func (s Step) HasTarget() bool {
	return s.Target != "" || s.Describe != "" || s.Ref != "" || s.Focused || s.Role != "" && s.Within != ""
}

// Expects reports whether the step has a postcondition of the caller's.
func (s Step) Expects() bool { return s.Expect != Expect{} }

// Text is the value, if there is one.
func (s Step) Text() string {
	if s.Value == nil {
		return ""
	}
	return *s.Value
}

// FillsValue reports whether the step fills a text that the caller wrote out.
func (s Step) FillsValue() bool { return s.Kind.fills && s.Value != nil }

// TypesLineBreak takes the step's text, which may have been composed. A whole fill inserts its lines without a key.
func (s Step) TypesLineBreak(text string) bool {
	return s.Kind.Writes && (!s.Kind.fills || s.Keys) && strings.Contains(text, "\n")
}

// IsRepeatable knows the fills that are not: one that edits the text, and one that presses Enter.
func (s Step) IsRepeatable(text string) bool {
	return s.Kind.repeatable && s.Replace == "" && !s.TypesLineBreak(text)
}

// OpensURL reports whether the step can be the first in a new tab.
func (s Step) OpensURL() bool { return s.Kind.On == OnAddress && strings.Contains(s.Text(), "://") }

// ReadsTable is for a step that reads, once it has been checked.
func (s Step) ReadsTable() bool { return s.Text() == "table" }

// ReadsURL is for a step that reads, once it has been checked.
func (s Step) ReadsURL() bool { return s.Text() == "url" }

// RowLimit is the most rows that the step reads.
func (s Step) RowLimit() int { return cmp.Or(s.Limit, defaultLimit) }

// Sought is the step's control in the caller's words.
func (s Step) Sought() bridge.Target {
	return bridge.Target{Name: cmp.Or(s.Target, s.Describe), Role: s.Role, Within: s.Within, Nth: s.Nth}
}

// ForBridge is the step as the bridge takes it, before its control is found.
func (s Step) ForBridge() bridge.Action {
	return bridge.Action{
		Name: cmp.Or(s.Kind.sentAs, s.Action), Text: s.Text(), Values: s.Values, Modifiers: s.Modifiers, Place: s.Place,
		Replace: s.Replace, Keys: s.Keys, Secret: s.Secret != "", Expect: bridge.Expect(s.Expect),
		Timeout: time.Duration(cmp.Or(s.TimeoutMs, defaultTimeoutMs)) * time.Millisecond, EndWhenIdle: s.TimeoutMs == 0,
	}
}
