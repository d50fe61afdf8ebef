// Package safecsv writes CSV that is safe to open in a spreadsheet: a cell that
// would be run as a formula gets a leading apostrophe, and so stays text. So
// does each part that would be a cell if the spreadsheet split the line on
// semicolons or tabs. [Unguard] takes these apostrophes off again.
package safecsv

import (
	"encoding/csv"
	"io"
	"regexp"
	"strings"
)

var (
	part = regexp.MustCompile(`[^;\t\r\n]+`)
	// formula allows for apostrophes of the text's own, which get one more so that they come back.
	formula = regexp.MustCompile(`^'*[\s\pZ\pC"]*[=+\-@＝＋－＠]`)
	// guardedStart matches a cell that is guarded for how it begins. Other exports put an apostrophe before digits.
	guardedStart = regexp.MustCompile(`^'*[\t\r]|^'+\d{3,}$`)
	// harmless is a negative amount or a lone dash, which must stay as it is to be summed or compared.
	harmless = regexp.MustCompile(`^-(\p{Sc}?\d[\d.,]*( ?[%\p{Sc}])?)?$`)
)

func guard(cell string) string {
	if harmless.MatchString(cell) {
		return cell
	}
	if guardedStart.MatchString(cell) {
		cell = "'" + cell
	}
	return part.ReplaceAllStringFunc(cell, func(text string) string {
		if formula.MatchString(text) {
			return "'" + text
		}
		return text
	})
}

// Unguard returns a cell as it was before it was written.
func Unguard(cell string) string {
	if !strings.Contains(cell, "'") {
		return cell
	}
	if guardedStart.MatchString(cell) {
		cell = strings.TrimPrefix(cell, "'")
	}
	return part.ReplaceAllStringFunc(cell, func(text string) string {
		if formula.MatchString(text) {
			return strings.TrimPrefix(text, "'")
		}
		return text
	})
}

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
		cells[i] = guard(cell)
	}
	return w.csv.Write(cells)
}

// Flush writes what is buffered, and returns the first error of any write.
func (w *Writer) Flush() error {
	w.csv.Flush()
	return w.csv.Error()
}
