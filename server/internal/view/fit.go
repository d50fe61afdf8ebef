package view

import (
	"cmp"
	"strings"

	"fastbrowser/server/internal/result"
	"fastbrowser/server/internal/step"
)

// A reading is the place in a result of what one read step gave.
type reading struct {
	text   *string
	table  **result.Table
	cursor *string
}

func readingsOf(r *result.Result) (all []reading) {
	for i := range r.Steps {
		if s := &r.Steps[i]; s.Text != "" || s.Table != nil {
			all = append(all, reading{&s.Text, &s.Table, &s.Cursor})
		}
	}
	for i := range r.Reads {
		read := &r.Reads[i]
		all = append(all, reading{&read.Text, &read.Table, &read.Cursor})
	}
	return all
}

// Fit brings a result within [result.WholeBudget]. The longest reads give way first, each to a cursor.
// Its secrets must be hidden already, since that changes its size.
func (v *Viewer) Fit(r result.Result) result.Result {
	if r.Fits() {
		return r
	}
	r = r.Clone()
	readings := readingsOf(&r)
	contents, given := make([]*content, len(readings)), make([]string, len(readings))
	for i, read := range readings {
		contents[i], given[i] = v.contentOf(read), *read.cursor
	}
	rest := make([]int, len(readings))
	cutAt := func(room int) bool {
		for i, read := range readings {
			if *read.text, *read.table, rest[i] = contents[i].opening(room); rest[i] < 0 {
				*read.cursor = given[i]
			} else {
				*read.cursor = placeholder
			}
		}
		return r.Fits()
	}
	cutAt(result.Largest(result.ReadBudget, cutAt))
	for i, read := range readings {
		if rest[i] >= 0 {
			*read.cursor = v.keepRest(given[i], contents[i], rest[i])
		}
	}
	return r.Abridged()
}

// contentOf is all that a step has read, of which the result may have only the start.
func (v *Viewer) contentOf(read reading) *content {
	if kept, err := v.Memory.resume(step.Observe{Cursor: *read.cursor}); err == nil && kept.content != nil {
		return kept.content
	}
	all := &content{table: *read.table}
	if v.Turn != nil {
		all.page.URL = v.Turn.URL()
	}
	if all.table == nil {
		all.passages = passages(strings.Split(*read.text, "\n"), "")
	} else if *read.cursor != "" {
		all.table = new(*all.table)
		all.table.Missing = cmp.Or(all.table.Missing, "only its first rows were kept")
	}
	return all
}

// opening is the part that fits from the start, which may be nothing. rest is where the rest begins, or -1.
func (c *content) opening(room int) (text string, table *result.Table, rest int) {
	switch text, table, rest = c.part(0, room); {
	case table != nil && table.File != "":
		table.Rows = table.Rows[:result.Largest(len(table.Rows), func(n int) bool { return result.JSONLength(table.Rows[:n]) <= room })]
	case table != nil && len(table.Rows) == 1 && result.JSONLength(c.table.Rows[0]) > room:
		table.Rows, table.Footer, table.Complete, table.Missing = [][]string{}, nil, false, c.table.Missing
		return "", table, 0
	case table == nil && result.Length(text) > room:
		return "", nil, 0
	}
	if rest == 0 {
		rest = -1
	}
	return text, table, rest
}

// keepRest returns the cursor for a read step's content from line on. It takes the place of the one that was given.
func (v *Viewer) keepRest(replaces string, all *content, line int) string {
	v.Memory.forgetCursor(replaces)
	next := cursor{request: step.Observe{View: "table"}, content: all, line: line, call: v.call()}
	if v.Turn != nil {
		next.request.Tab = v.Turn.Tab()
	}
	return v.Memory.keepCursor(next)
}

// roomForPage is what a run's observation may take of the whole, which it shares with the reads.
func roomForPage(r result.Result) int {
	whole := r.Size()
	r = r.Clone()
	for _, read := range readingsOf(&r) {
		*read.text, *read.table = "", nil
	}
	return result.RoomBeside(r.Size() + min(whole-r.Size(), result.WholeBudget/2))
}
