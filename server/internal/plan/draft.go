package plan

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"fastbrowser/server/internal/job"
	"fastbrowser/server/internal/rowfile"
)

// A draft is a step that has been decoded and no more: as a job or a flow keeps
// it, with {{column}} still in its words. Written out again, it is validated like any step.
type draft step

func readDrafts(steps []json.RawMessage) ([]draft, error) {
	drafts := make([]draft, len(steps))
	for i, raw := range steps {
		if err := (*step)(&drafts[i]).decode(raw); err != nil {
			return nil, atStep(i, err)
		}
	}
	return drafts, nil
}

func atStep(i int, err error) error {
	return invalid(fmt.Errorf("step %d: %s No step was run", i+1, sentence(err)))
}

// written is the step as JSON, with the members that it has in their usual order.
func (d draft) written() json.RawMessage {
	if d.Expect = nil; d.expect != (expectation{}) {
		d.Expect = givenMembers(d.expect)
	}
	return givenMembers(d)
}

func writtenAll(drafts []draft) (steps []json.RawMessage) {
	for _, d := range drafts {
		steps = append(steps, d.written())
	}
	return steps
}

func givenMembers(object any) json.RawMessage {
	var members bytes.Buffer
	encoder := json.NewEncoder(&members)
	encoder.SetEscapeHTML(false)
	for field, value := range reflect.ValueOf(object).Fields() {
		if name := field.Tag.Get("json"); name != "" && name != "-" && !value.IsZero() {
			fmt.Fprintf(&members, ",%q:", name)
			_ = encoder.Encode(value.Interface()) // it came from JSON
			members.Truncate(members.Len() - len("\n"))
		}
	}
	return fmt.Appendf(nil, "{%s}", bytes.TrimPrefix(members.Bytes(), []byte(",")))
}

// A wordUse says what a cell becomes in one of a step's words.
type wordUse int

const (
	asText wordUse = iota
	asName
	asAddress
)

type word struct {
	text *string
	use  wordUse
}

// words returns the members in which a cell may stand. They are the draft's own, shared with no copy of it.
func (d *draft) words() []word {
	e := &d.expect
	words := []word{
		{&d.Target, asName}, {&d.Describe, asName}, {&d.Within, asName}, {&d.Compose, asName}, {&d.Replace, asName},
		{&d.Next, asName}, {&d.File, asName}, {&d.If, asText},
		{&e.URL, asName}, {&e.Text, asName}, {&e.TextGone, asName}, {&e.Control, asName}, {&e.ControlGone, asName},
		{&e.Within, asName}, {&e.Download, asName},
	}
	if e.Value != nil {
		e.Value = new(*e.Value)
		words = append(words, word{e.Value, asText})
	}
	use, takesCells := valueUses[d.Action]
	if !takesCells {
		return words
	}
	if d.Value != nil {
		d.Value = new(*d.Value)
		words = append(words, word{d.Value, use})
	}
	d.Values = slices.Clone(d.Values)
	for i := range d.Values {
		words = append(words, word{&d.Values[i], use})
	}
	return words
}

// valueUses leaves out the actions whose value is itself a choice of what to do, such as the key to press.
var valueUses = map[string]wordUse{
	"fill": asText, "select": asText, "navigate": asAddress,
	"type": asName, "highlight": asName, "drag": asName, "upload": asName, "handover": asName,
}

// columns returns those that the draft uses, and refuses one that stands where a cell may not.
func (d draft) columns() (columns []string, err error) {
	if d.If != "" && !job.IsOneCell(d.If) {
		return nil, errors.New(`"if" takes one column and nothing else, such as "{{newsletter}}"`)
	}
	if d.expect.Change {
		return nil, errors.New("expect.change proves nothing, so it cannot end a row: expect something definite")
	}
	for _, w := range d.words() {
		if w.use == asAddress {
			err = job.CheckAddress(*w.text)
		}
		columns, *w.text = append(columns, job.Columns(*w.text)...), ""
	}
	for field, value := range reflect.ValueOf(d).Fields() {
		if name := field.Tag.Get("json"); name != "" && name != "expect" && len(job.Columns(fmt.Sprint(reflect.Indirect(value)))) > 0 {
			return nil, fmt.Errorf("a cell is data, and cannot choose this step's %s: write that out, and use if to pick between steps", name)
		}
	}
	return columns, err
}

// columnsOf lists each column once, as it is first spelt.
func columnsOf(drafts []draft) (columns []string, err error) {
	seen := map[string]bool{}
	for i, d := range drafts {
		used, err := d.columns()
		if err != nil {
			return nil, atStep(i, err)
		}
		for _, column := range used {
			if key := rowfile.Key(column); !seen[key] {
				columns, seen[key] = append(columns, column), true
			}
		}
	}
	return columns, nil
}

// forRow returns the step with the row's cells in its words.
func (d draft) forRow(row job.Row) (_ json.RawMessage, err error) {
	d.If = ""
	for _, w := range d.words() {
		switch {
		case !strings.Contains(*w.text, "{{"):
		case w.use == asName:
			*w.text, err = row.Name(*w.text)
		case w.use == asAddress:
			*w.text, err = row.Address(*w.text)
		default:
			*w.text = row.Text(*w.text)
		}
		if err != nil {
			return nil, err
		}
	}
	return d.written(), nil
}
