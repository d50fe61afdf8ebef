package result

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// The text form of each answer. Whatever comes from a page is quoted or behind
// "> ", so that it cannot pass for the tool's own words.

func (c Control) text() string {
	var b strings.Builder
	if c.Ref != "" {
		b.WriteString(c.Ref + " ")
	}
	b.WriteString(c.Role + " " + strconv.Quote(c.Name))
	for _, part := range [][2]string{{" in ", c.Context}, {" hint ", c.Hint}, {" type ", c.Type}, {" = ", c.Value}, {" href ", c.Href}} {
		if part[1] != "" {
			b.WriteString(part[0] + strconv.Quote(part[1]))
		}
	}
	if c.Nth != 0 {
		fmt.Fprintf(&b, " nth %d", c.Nth)
	}
	if len(c.State) > 0 {
		fmt.Fprintf(&b, " %v", c.State)
	}
	if len(c.Options) > 0 {
		fmt.Fprintf(&b, " options %q", c.Options)
	}
	if c.NameFrom != "" {
		b.WriteString(" (name from " + c.NameFrom + " text)")
	}
	if c.Alike > 0 {
		fmt.Fprintf(&b, " and %d more alike", c.Alike)
	}
	return b.String()
}

type page struct{ strings.Builder }

func (p *page) line(format string, args ...any) { fmt.Fprintf(p, format+"\n", args...) }

func (p *page) quote(heading, text string) {
	if text != "" {
		p.line("%s:\n> %s", heading, strings.ReplaceAll(text, "\n", "\n> "))
	}
}

func (p *page) trouble(e *Error, lost *Interrupted) {
	if lost != nil {
		p.line("Interrupted: your last run was cancelled after %d completed steps; its mutationState is %s.", lost.CompletedSteps, lost.MutationState)
		if lost.PartialFile != "" {
			p.line("Its reading of a table was cut short: %s has only some of the rows.", lost.PartialFile)
		}
		if lost.Job != "" {
			p.line("It was the job %s, which can be resumed.", lost.Job)
		}
	}
	if e == nil {
		return
	}
	p.line("Error %s: %s", e.Code, e.Message)
	if len(e.Candidates) > 0 {
		p.line("Candidates:")
	}
	for _, candidate := range e.Candidates {
		p.line("%s", candidate.text())
	}
	if len(e.Options) > 0 {
		p.line("Options: %q", e.Options)
	}
}

func (p *page) extras(tabs []Tab, notes []string) {
	for _, tab := range tabs {
		current := ""
		if tab.Current {
			current = " (current)"
		}
		p.line("Tab %s%s: %q %s", tab.Tab, current, tab.Title, tab.URL)
	}
	for _, note := range notes {
		p.line("Note: %s", note)
	}
}

func (o Observation) text() string {
	var p page
	p.trouble(o.Error, o.Interrupted)
	if o.Untrusted != "" {
		p.line("Untrusted: %s", o.Untrusted)
	}
	if o.URL != "" {
		p.line("Page %q %s", o.Title, o.URL)
	}
	if o.Dialog != nil {
		p.line("Dialog: %q", *o.Dialog)
	}
	if o.Unchanged != nil {
		p.line("Controls (%d new or changed, %d unchanged, of %d):", len(o.Controls), *o.Unchanged, *o.Total)
	} else if o.Total != nil {
		p.line("Controls (%d of %d):", len(o.Controls), *o.Total)
	}
	for _, control := range o.Controls {
		p.line("%s", control.text())
	}
	if len(o.Gone) > 0 {
		p.line("Gone: %q", o.Gone)
	}
	p.quote("Text", o.Text)
	p.table(o.Table)
	if o.Advice != "" {
		p.line("%s", o.Advice)
	}
	p.flows(o.Flows)
	p.extras(o.Tabs, o.Notes)
	return strings.TrimSuffix(p.String(), "\n")
}

// text leaves out how a step that went as it was written was found and proven.
// One that ends its plan with no proof, and no fault, is only sent.
func (s StepResult) text(endsOpen bool) string {
	text := s.Action
	if s.Control != nil {
		text += " " + s.Control.text()
	}
	if s.Onto != nil {
		text += " onto " + s.Onto.text()
	}
	matched := ""
	if s.Matched != "" {
		matched = " by " + strconv.Quote(s.Matched)
	}
	if s.Status == Completed && s.MutationState == Verified && s.Confidence == 0 && s.Download == "" {
		return text + ": " + Verified + matched
	}
	if endsOpen && s.MutationState == Unverified && s.Download == "" && s.Confidence == 0 {
		return strings.TrimSuffix(text+": sent, "+s.Evidence, ", ")
	}
	text += ": " + s.Status + ", " + s.MutationState
	if s.Evidence != "" {
		text += ", " + s.Evidence + matched
	}
	if s.Download != "" {
		text += ", saved as " + strconv.Quote(s.Download)
	}
	by := s.SelectedBy
	if s.Confidence > 0 {
		by += fmt.Sprintf(" %.2f", s.Confidence)
	}
	if by != "" {
		by += "; "
	}
	return fmt.Sprintf("%s (%s%d ms)", text, by, s.Ms.Select+s.Ms.Compose+s.Ms.Approval+s.Ms.Act)
}

func (r Result) text() string {
	var p page
	p.line("Run %s: completedSteps %d, mutationState %s, actionMayHaveExecuted %t.", r.Status, r.CompletedSteps, r.MutationState, r.ActionMayHaveExecuted)
	if r.Advice != "" {
		p.line("%s", r.Advice)
	}
	p.job(r)
	for i, step := range r.Steps {
		p.line("%d. %s", i+1, step.text(r.endsOpen()))
		p.read(step)
	}
	p.trouble(r.Error, r.Interrupted)
	if r.Untrusted != "" {
		p.line("Untrusted: %s", r.Untrusted)
	}
	p.quote("Appeared", r.Appeared)
	p.flows(r.Flows)
	p.extras(r.Tabs, r.Notes)
	if r.Observation != nil {
		p.line("%s", r.Observation.text())
	}
	return strings.TrimSuffix(p.String(), "\n")
}

func (p *page) job(r Result) {
	if r.Rows != nil {
		p.line("Job %s: %d rows, %d verified, %d held, %d pending.", r.Job, r.Rows.Total, r.Rows.Verified, r.Rows.Held, r.Rows.Pending)
	}
	for _, held := range r.HeldRows {
		text := fmt.Sprintf("Held: row %d", held.Row)
		if held.Line > 0 {
			text += fmt.Sprintf(" (line %d)", held.Line)
		}
		if len(held.Cells) > 0 {
			text += fmt.Sprintf(" %q", held.Cells)
		}
		p.line("%s", strings.TrimSpace(text+" "+held.Code))
	}
	for _, read := range r.Reads {
		p.line("Row %d, step %d read %s", read.Row, read.Step, read.quoted())
	}
	if r.Saved != "" {
		p.line("Saved as the flow %q.", r.Saved)
	}
}

func (r Read) quoted() string {
	if r.Table == nil {
		return strconv.Quote(r.Text)
	}
	encoded, _ := json.Marshal(r.Table) // plain data
	return string(encoded)
}

func (p *page) flows(flows []Flow) {
	for _, f := range flows {
		if len(f.Columns) > 0 {
			p.line("Flow %q: %q, for rows with %q", f.Name, f.Task, f.Columns)
		} else {
			p.line("Flow %q: %q", f.Name, f.Task)
		}
	}
}

// rowText quotes only the cells that could be taken for several, or for a new line.
func rowText(row []string) string {
	cells := slices.Clone(row)
	for i, cell := range cells {
		if quoted := strconv.Quote(cell); strings.Contains(cell, "|") || len(quoted) != len(cell)+2 {
			cells[i] = quoted
		}
	}
	return "> " + strings.Join(cells, " | ")
}

func (p *page) table(t *Table) {
	if t == nil {
		return
	}
	p.line("Table (%d of %d rows read, complete %t), its columns first:", len(t.Rows), t.Total, t.Complete)
	for _, row := range slices.Concat([][]string{t.Columns}, t.Rows) {
		p.line("%s", rowText(row))
	}
	for _, row := range t.Footer {
		p.line("Footer:\n%s", rowText(row))
	}
	if t.File != "" {
		p.line("All %d rows are in %q.", t.Total, t.File)
	}
	if t.Stated > 0 {
		p.line("The page counts %d rows.", t.Stated)
	}
	if t.Missing != "" {
		p.line("Not complete: %s.", t.Missing)
	}
}

// read writes what a read step gave.
func (p *page) read(s StepResult) {
	p.quote("Text", s.Text)
	p.table(s.Table)
	if s.Cursor != "" {
		p.line("There is more: observe with cursor %q.", s.Cursor)
	}
}
