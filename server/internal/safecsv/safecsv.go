// Package safecsv writes CSV that is safe to open in a spreadsheet: a cell that
// would be run as a formula gets a leading apostrophe, and so stays text.
package safecsv

import (
	"encoding/csv"
	"io"
	"regexp"
)

var (
	formula = regexp.MustCompile(`^[\s\pZ\pC]*[=+\-@＝＋－＠]|^[\t\r]`)
	// harmless is a negative amount or a lone dash, which must stay as it is to be summed or compared.
	harmless = regexp.MustCompile(`^-(\p{Sc}?\d[\d.,]*( ?[%\p{Sc}])?)?$`)
)

// A Writer writes rows. Call Flush after the last.
type Writer struct{ csv *csv.Writer }

// NewWriter starts a file with a byte order mark, without which Excel does not read it as UTF-8.
func NewWriter(w io.Writer) (*Writer, error) {
	_, err := io.WriteString(w, "\ufeff")
	return &Writer{csv.NewWriter(w)}, err
}

// Write adds a row.
func (w *Writer) Write(row []string) error {
	cells := make([]string, len(row))
	for i, cell := range row {
		if cells[i] = cell; formula.MatchString(cell) && !harmless.MatchString(cell) {
			cells[i] = "'" + cell
		}
	}
	return w.csv.Write(cells)
}

// Flush writes what is buffered, and returns the first error of any write.
func (w *Writer) Flush() error {
	w.csv.Flush()
	return w.csv.Error()
}
