package rowfile

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"fastbrowser/server/internal/cell"
)

// mostLines bounds what is held of a file: its records, and as many other lines.
const mostLines = 2 * MostRows

// An entry is a cell that is not blank.
type entry struct {
	cell.Cell
	// at is its column, from 0.
	at int
	// fault says why it has no value, and what to do about that.
	fault string
	// isFormula is set for any formula, and isSum for one that adds up its own column.
	isFormula, isSum bool
}

// A record is a line of a file. It holds only the cells in use, in order.
type record struct {
	line    int
	entries []entry
	// width counts its cells, blank ones too. It is 0 where the format leaves those out.
	width int
	// isApart is set below a blank line, and isBanner where one cell is merged across the table.
	isApart, isHidden, isBanner bool
}

func (r *record) at(column int) entry {
	if i, ok := slices.BinarySearchFunc(r.entries, column, func(e entry, at int) int { return cmp.Compare(e.at, at) }); ok {
		return r.entries[i]
	}
	return entry{at: column}
}

func (e entry) isBlank() bool { return e.fault == "" && strings.TrimSpace(e.Text) == "" }

func (r *record) isBlank() bool {
	return !slices.ContainsFunc(r.entries, func(e entry) bool { return !e.isBlank() })
}

// A table is fed a file's records in order. It finds the header, and keeps the lines below it.
type table struct {
	columns, keys []string
	// place is what a message calls a record.
	place func(line int) string

	header *record
	// positions says where each column is in a record.
	positions []int
	body      []*record
	previous  *record
	// lastLine is where the latest record that was not blank ended.
	lastLine int
	// size counts the bytes of every cell, in any column.
	size int

	// nearest is the record that came closest to being the header, and missing is what it lacked.
	nearest *record
	missing []string
}

func newTable(columns []string) *table {
	t := &table{columns: columns, place: func(line int) string { return fmt.Sprintf("line %d", line) }}
	for _, column := range columns {
		t.keys = append(t.keys, Key(column))
	}
	return t
}

func (t *table) add(r *record) error {
	if r.isBlank() {
		return nil
	}
	r.isApart, t.lastLine = r.line > t.lastLine+1, r.line
	for _, e := range r.entries {
		if t.size += len(e.Text); r.width > 0 {
			t.lastLine += strings.Count(e.Text, "\n")
		}
	}
	switch {
	case t.size > mostUnpackedBytes:
		return fmt.Errorf("by %s the cells are over the limit of 32 MiB: keep only the columns that the steps use", t.place(r.line))
	case t.header == nil:
		return t.tryHeader(r)
	case len(t.body) == mostLines:
		return t.tooMany(t.body[MostRows])
	}
	t.body = append(t.body, r)
	return nil
}

func (t *table) tooMany(r *record) error {
	return fmt.Errorf("%s is past the limit of 10,000 rows: split them into several jobs", t.place(r.line))
}

// locate returns where a record has each column, and the columns that it lacks.
func (t *table) locate(r *record) (positions []int, missing []string, twice string) {
	positions = slices.Repeat([]int{-1}, len(t.keys))
	for _, e := range r.entries {
		if i := slices.Index(t.keys, Key(e.Text)); i >= 0 && positions[i] >= 0 {
			twice = t.columns[i]
		} else if i >= 0 {
			positions[i] = e.at
		}
	}
	for i, at := range positions {
		if at < 0 {
			missing = append(missing, t.columns[i])
		}
	}
	return positions, missing, twice
}

// tryHeader also takes a header of two lines, where the lower one is blank below a title that it does not divide.
func (t *table) tryHeader(r *record) error {
	positions, missing, twice := t.locate(r)
	if len(missing) > 0 && t.isNearer(r, missing) {
		t.nearest, t.missing = r, missing
	}
	above := t.previous
	if t.previous = r; len(missing) > 0 && above != nil && !r.isApart {
		r = r.below(above)
		positions, missing, twice = t.locate(r)
	}
	if len(missing) > 0 {
		return nil
	}
	if t.header, t.positions = r, positions; twice != "" {
		return fmt.Errorf("the header has the column %q twice: rename one", twice)
	}
	return nil
}

// below returns the record with its blanks taken from the one above.
func (r *record) below(above *record) *record {
	both := &record{line: r.line, width: max(r.width, above.width), entries: slices.Clone(r.entries)}
	for _, e := range above.entries {
		if r.at(e.at).Text == "" {
			both.entries = append(both.entries, e)
		}
	}
	slices.SortFunc(both.entries, func(a, b entry) int { return cmp.Compare(a.at, b.at) })
	return both
}

// isNearer prefers the record with more of the columns, and then one that is no title.
func (t *table) isNearer(r *record, missing []string) bool {
	if t.nearest == nil || len(missing) != len(t.missing) {
		return t.nearest == nil || len(missing) < len(t.missing)
	}
	return len(t.nearest.entries) == 1 && len(r.entries) > 1
}

func (t *table) fitsBetter(other *table) bool {
	switch {
	case t.header == nil:
		return other.header == nil && t.nearest != nil && other.isNearer(t.nearest, t.missing)
	case other.header == nil:
		return true
	case t.header.line != other.header.line:
		return t.header.line < other.header.line
	}
	return t.header.width > other.header.width
}

// rowsOf takes the wanted columns of the records.
func (t *table) rowsOf(records []*record) (rows []Row, err error) {
	switch {
	case t.header == nil && t.nearest == nil:
		return nil, errors.New("there is no header and no row")
	case t.header == nil:
		var titles []string
		for _, e := range t.nearest.entries {
			titles = append(titles, e.Text)
		}
		return nil, fmt.Errorf("no header has %s, which the steps use; the nearest has %s. Change the steps or the header", quoted(t.missing), quoted(titles))
	case len(records) == 0:
		return nil, errors.New("there is no row below the header")
	case len(records) > MostRows:
		return nil, t.tooMany(records[MostRows])
	}
	size := 0
	for _, r := range records {
		row, err := t.rowOf(r)
		if err != nil {
			return nil, err
		}
		for _, text := range row.Cells {
			size += len(text)
		}
		if rows = append(rows, row); size > mostCellBytes {
			return nil, fmt.Errorf("by %s the cells are over the limit of 8 MiB: split the rows into several jobs", t.place(r.line))
		}
	}
	return rows, nil
}

func (t *table) rowOf(r *record) (Row, error) {
	if r.width > 0 && slices.ContainsFunc(r.entries, func(e entry) bool { return e.at >= t.header.width && !e.isBlank() }) {
		return Row{}, fmt.Errorf("%s has %d cells and the header has %d: put a cell that holds the separator in double quotes", t.place(r.line), r.width, t.header.width)
	}
	row := Row{Line: r.line, Cells: make([]string, len(t.columns))}
	for i, at := range t.positions {
		e := r.at(at)
		switch row.Cells[i] = e.Text; {
		case r.width > 0 && at >= r.width:
			return row, fmt.Errorf("%s ends before the column %q: give it as many cells as the header has, or remove it", t.place(r.line), t.columns[i])
		case e.fault != "":
			return row, fmt.Errorf("%s, in the column %q, %s", t.place(r.line), t.columns[i], e.fault)
		case e.Value != "":
			if row.Values == nil {
				row.Values = make([]string, len(t.columns))
			}
			row.Values[i] = e.Value
		}
	}
	return row, nil
}

func quoted(names []string) string {
	const most = 24
	var shown []string
	for _, name := range names[:min(len(names), most)] {
		shown = append(shown, fmt.Sprintf("%.60q", name))
	}
	return strings.Join(shown, ", ")
}
