package rowfile

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"strings"

	"fastbrowser/server/internal/textfile"
)

// parseText takes the separator under which the header comes first, and has the most cells.
func parseText(content []byte, columns []string) ([]Row, error) {
	text, err := textfile.Decode(bytes.NewReader(content))
	if err != nil {
		return nil, err
	}
	var best *table
	var fault error
	for _, separator := range ",;\t" {
		t := newTable(columns)
		if err := t.readText(string(text), separator); best == nil || t.fitsBetter(best) {
			best, fault = t, err
		}
	}
	if fault != nil {
		return nil, fault
	}
	return best.result()
}

func (t *table) fitsBetter(other *table) bool {
	switch {
	case t.header == nil:
		return other.header == nil && t.nearest != nil && other.isNearer(t.nearest, t.missing)
	case other.header == nil:
		return true
	case t.headerLine != other.headerLine:
		return t.headerLine < other.headerLine
	}
	return len(t.header) > len(other.header)
}

func (t *table) readText(text string, separator rune) error {
	reader := csv.NewReader(strings.NewReader(text))
	// A quote inside a bare cell is an inch mark. One that is left open is caught below.
	reader.Comma, reader.FieldsPerRecord, reader.LazyQuotes, reader.TrimLeadingSpace = separator, -1, true, separator != '\t'
	lineStart, atLine := 0, 1
	for {
		cells, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		for i, cell := range cells {
			line, column := reader.FieldPos(i)
			for ; atLine < line; atLine++ {
				lineStart += strings.IndexByte(text[lineStart:], '\n') + 1
			}
			switch written := text[min(lineStart+column-1, len(text)):]; {
			case !strings.HasPrefix(written, `"`):
				cells[i] = strings.TrimSpace(cell)
			case t.header != nil && !strings.HasPrefix(written, `"`+strings.ReplaceAll(cell, `"`, `""`)+`"`):
				return fmt.Errorf("on line %d, cell %d opens with a double quote and does not end with one: close it, and double each quote inside it", line, i+1)
			}
		}
		line, _ := reader.FieldPos(0)
		if err := t.add(line, cells); err != nil {
			return err
		}
	}
}
