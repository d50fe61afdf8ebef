// Package rowfile reads the rows of a job from a spreadsheet as people save
// one: CSV, TSV or XLSX.
//
// The caller names the columns that it needs. The header is the first row that
// has them all, whatever their case and spacing, and no other column is kept.
// Every cell stays text. What could be read in two ways is refused, with its line.
package rowfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// MostRows is the most rows in one job.
const MostRows = 10_000

const (
	mostFileBytes     = 4 << 20
	mostUnpackedBytes = 32 << 20
	// mostCellBytes bounds a workbook that uses one long string in many cells.
	mostCellBytes = 8 << 20
)

// A Row has one cell for each column that was asked for.
type Row struct {
	// Line is where it begins in its file, or 0 if there is no file.
	Line  int      `json:"line,omitempty"`
	Cells []string `json:"cells"`
}

// Key is what the spellings of a column's name have in common.
func Key(column string) string {
	return cases.Fold().String(norm.NFC.String(strings.Join(strings.Fields(column), "")))
}

// Read returns the rows of the file at path. Its content decides its format, not its name.
func Read(path string, columns []string) ([]Row, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	content, err := io.ReadAll(io.LimitReader(file, mostFileBytes+1))
	if err != nil {
		return nil, err
	}
	return parse(content, columns)
}

func parse(content []byte, columns []string) ([]Row, error) {
	switch {
	case len(content) > mostFileBytes:
		return nil, errors.New("the file is over the limit of 4 MiB: split it, or keep only the columns that the steps use")
	case bytes.HasPrefix(content, []byte("PK\x03\x04")):
		return parseWorkbook(content, columns)
	case bytes.HasPrefix(content, []byte("\xd0\xcf\x11\xe0")):
		return nil, errors.New("the file is an old .xls workbook, or has a password: save it as XLSX without one, or as CSV")
	}
	return parseText(content, columns)
}

// FromList takes rows that were given as a list, the header first.
func FromList(list [][]string, columns []string) ([]Row, error) {
	t := newTable(columns)
	t.isList, t.place = true, func(n int) string { return fmt.Sprintf("row %d", n) }
	for n, cells := range list {
		if err := t.add(n, cells); err != nil {
			return nil, err
		}
		if t.header == nil {
			break
		}
	}
	for i := range t.rows {
		t.rows[i].Line = 0
	}
	return t.result()
}

// A table is fed a file's records in order. It finds the header, and keeps the rows below it.
type table struct {
	columns, keys []string
	// place is what a message calls a record.
	place func(line int) string
	// sparse is for a format that leaves out the blank cells at a row's end.
	sparse bool
	// isList is for rows that a program gave, which are taken as they are.
	isList bool

	header     []string
	headerLine int
	// positions says where each column is in a record.
	positions []int
	rows      []Row
	cellBytes int

	// nearest is the record that came closest to being the header, and missing is what it lacked.
	nearest, missing []string
}

func newTable(columns []string) *table {
	t := &table{columns: columns, place: func(line int) string { return fmt.Sprintf("line %d", line) }}
	for _, column := range columns {
		t.keys = append(t.keys, Key(column))
	}
	return t
}

func isBlank(cells []string) bool {
	return !slices.ContainsFunc(cells, func(cell string) bool { return strings.TrimSpace(cell) != "" })
}

func (t *table) add(line int, cells []string) error {
	switch {
	case isBlank(cells):
		return nil
	case t.header == nil:
		return t.tryHeader(line, cells)
	case len(t.rows) == MostRows:
		return fmt.Errorf("%s is past the limit of 10,000 rows: split them into several jobs", t.place(line))
	case !t.sparse && len(cells) > len(t.header) && !isBlank(cells[len(t.header):]):
		return fmt.Errorf("%s has %d cells and the header has %d: put a cell that holds the separator in double quotes", t.place(line), len(cells), len(t.header))
	}
	row := Row{Line: line, Cells: make([]string, len(t.columns))}
	for i, at := range t.positions {
		if at < len(cells) {
			row.Cells[i] = cells[at]
			t.cellBytes += len(cells[at])
		} else if !t.sparse {
			return fmt.Errorf("%s ends before the column %q: give it as many cells as the header has, or remove it", t.place(line), t.columns[i])
		}
	}
	switch {
	case t.cellBytes > mostCellBytes:
		return fmt.Errorf("by %s the cells are over the limit of 8 MiB: split the rows into several jobs", t.place(line))
	case len(t.header) > 1 && slices.Equal(cells, t.header):
		return fmt.Errorf("%s repeats the header: remove it", t.place(line))
	}
	t.rows = append(t.rows, row)
	return t.checkIsRecord(line, cells)
}

var (
	totalLabel = regexp.MustCompile(`(?i)^((grand |sub-? ?)?totals?|sum|summe|gesamt|totale|totaal|合計|合计|итого) ?:?$`)
	unitsOnly  = regexp.MustCompile(`^(\s*([\p{Sc}%]|\(\pL{1,8}\)|\[\pL{1,8}\]))+\s*$`)
)

// checkIsRecord refuses the lines that people add to a file's table, which would be entered like any other.
func (t *table) checkIsRecord(line int, cells []string) error {
	if t.isList {
		return nil
	}
	first := cells[slices.IndexFunc(cells, func(cell string) bool { return strings.TrimSpace(cell) != "" })]
	hasGap := len(cells) < len(t.header) || slices.Contains(cells[:len(t.header)], "")
	switch {
	case totalLabel.MatchString(first) && hasGap:
		return fmt.Errorf("%s looks like a total (%q): remove it, or if it is a row, fill in its blank cells", t.place(line), first)
	case len(t.rows) == 1 && unitsOnly.MatchString(strings.Join(cells, " ")):
		return fmt.Errorf("%s looks like the columns' units (%q): remove it", t.place(line), first)
	}
	return nil
}

func (t *table) tryHeader(line int, cells []string) error {
	keys := make([]string, len(cells))
	for i, cell := range cells {
		if cell != "" {
			keys[i] = Key(cell)
		}
	}
	var positions []int
	var missing []string
	for i, key := range t.keys {
		if positions = append(positions, slices.Index(keys, key)); positions[i] < 0 {
			missing = append(missing, t.columns[i])
		}
	}
	if len(missing) > 0 {
		if t.isNearer(cells, missing) {
			t.nearest, t.missing = cells, missing
		}
		return nil
	}
	t.header, t.headerLine, t.positions = cells, line, positions
	for i, at := range positions {
		if slices.Contains(keys[at+1:], t.keys[i]) {
			return fmt.Errorf("the header has the column %q twice: rename one", t.columns[i])
		}
	}
	return nil
}

// isNearer prefers the record with more of the columns, and then one that is no title.
func (t *table) isNearer(cells, missing []string) bool {
	if t.nearest == nil || len(missing) != len(t.missing) {
		return t.nearest == nil || len(missing) < len(t.missing)
	}
	return isBlank(t.nearest[1:]) && !isBlank(cells[1:])
}

func (t *table) result() ([]Row, error) {
	switch {
	case t.header == nil && t.nearest == nil:
		return nil, errors.New("there is no header and no row")
	case t.header == nil:
		return nil, fmt.Errorf("no header has %s, which the steps use; the nearest has %s. Change the steps or the header", quoted(t.missing), quoted(t.nearest))
	case len(t.rows) == 0:
		return nil, errors.New("there is no row below the header")
	}
	return t.rows, nil
}

func quoted(names []string) string {
	const most = 20
	var shown []string
	for _, name := range names {
		if name != "" && len(shown) < most {
			shown = append(shown, fmt.Sprintf("%.60q", name))
		}
	}
	return strings.Join(shown, ", ")
}
