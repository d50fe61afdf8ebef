// Package rowfile reads the rows of a job from a spreadsheet as people save
// one: CSV, TSV or XLSX.
//
// The caller names the columns that it needs. The header is the first row that
// has them all, whatever their case and spacing, and no other column is kept.
// A line that is plainly no record is left out, and reported. What could be read
// in two ways is refused, with its line.
package rowfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"fastbrowser/server/internal/cell"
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
	// Values has each cell's [cell.Cell.Value], if any has one.
	Values []string `json:"values,omitempty"`
}

// Cell returns the row's cell in a column.
func (r Row) Cell(column int) cell.Cell {
	if column < len(r.Values) {
		return cell.Cell{Text: r.Cells[column], Value: r.Values[column]}
	}
	return cell.Cell{Text: r.Cells[column]}
}

// Options say what a file does not say of itself. Each may be left out.
type Options struct {
	Sheet, Encoding string
	Locale          cell.Locale
}

// Rows are a file's records.
type Rows struct {
	Rows []Row
	// LeftOut counts the other lines below the header, a phrase for each kind: "1 total (line 9)".
	LeftOut []string
}

// Key is what the spellings of a column's name have in common.
func Key(column string) string {
	return cases.Fold().String(norm.NFC.String(strings.Join(strings.Fields(column), "")))
}

// Read returns the rows of the file at path. Its content decides its format, not its name.
func Read(path string, columns []string, options Options) (Rows, error) {
	file, err := os.Open(path)
	if err != nil {
		return Rows{}, err
	}
	defer file.Close()
	content, err := io.ReadAll(io.LimitReader(file, mostFileBytes+1))
	if err != nil {
		return Rows{}, err
	}
	return parse(content, columns, options)
}

func parse(content []byte, columns []string, options Options) (Rows, error) {
	switch {
	case len(content) > mostFileBytes:
		return Rows{}, errors.New("the file is over the limit of 4 MiB: split it, or keep only the columns that the steps use")
	case bytes.HasPrefix(content, []byte("PK\x03\x04")):
		return parseWorkbook(content, columns, options)
	case bytes.HasPrefix(content, []byte("\xd0\xcf\x11\xe0")):
		return Rows{}, errors.New("the file is an old .xls workbook, or has a password: save it as XLSX without one, or as CSV")
	}
	return parseText(content, columns, options)
}

// FromList takes rows that a program gave, the header first, as they are.
func FromList(list [][]string, columns []string) (Rows, error) {
	t := newTable(columns)
	t.place = func(n int) string { return fmt.Sprintf("row %d", n) }
	for n, texts := range list {
		r := &record{line: n, width: len(texts)}
		for at, text := range texts {
			if text != "" {
				r.entries = append(r.entries, entry{at: at, Cell: cell.Cell{Text: text}})
			}
		}
		if err := t.add(r); err != nil {
			return Rows{}, err
		}
		if t.header == nil {
			break
		}
	}
	rows, err := t.rowsOf(t.body)
	for i := range rows {
		rows[i].Line = 0
	}
	return Rows{Rows: rows}, err
}
