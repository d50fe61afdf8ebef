package rowfile

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// A header for a caller that has no steps yet, and so can name no column.

// linesSampled is how far down a header is sought.
const linesSampled = 20

// Titles returns those of the file's header, for [Read]. It is the first line that is about as full as the rest.
func Titles(path string, options Options) ([]string, error) {
	content, err := contentOf(path)
	if err == nil {
		err = checkFormat(content)
	}
	if err != nil {
		return nil, err
	} else if isWorkbook(content) {
		return workbookTitles(content, options)
	}
	text, err := decode(content, options)
	if err != nil {
		return nil, err
	}
	var best []string
	most := -1
	for _, separator := range separators {
		t := newTable(nil)
		_ = t.readText(text, separator) // Read reports what is wrong under the right one
		if titles, alike := t.likelyTitles(); alike > most && len(titles) > 0 {
			best, most = titles, alike
		}
	}
	return orNoHeader(best)
}

func orNoHeader(titles []string) ([]string, error) {
	if len(titles) == 0 {
		return nil, errors.New("there is no header and no row")
	}
	return titles, nil
}

func workbookTitles(content []byte, options Options) (titles []string, err error) {
	book, err := openXLSX(content)
	if err != nil {
		return nil, err
	}
	var all, filled []string
	for _, name := range book.Sheets {
		all = append(all, name.Name)
		if options.Sheet == "" && name.State != "" && name.State != "visible" || options.Sheet != "" && Key(name.Name) != Key(options.Sheet) {
			continue
		}
		s := &sheet{table: newTable(nil), book: book, sheetName: name, locale: options.Locale}
		if err := s.read(); err != nil {
			return nil, err
		} else if len(s.body) > 0 {
			titles, _ = s.likelyTitles()
			filled = append(filled, name.Name)
		}
	}
	if len(filled) > 1 || len(filled) == 0 && options.Sheet != "" {
		return nil, fmt.Errorf("the workbook has the sheets %s: give the one with the rows as sheet", quoted(all))
	}
	return orNoHeader(titles)
}

// likelyTitles is for a table with no columns, whose header is only its first line. alike counts the lines that are split as the header is.
func (t *table) likelyTitles() (titles []string, alike int) {
	if t.header == nil {
		return nil, 0
	}
	lines := append([]*record{t.header}, t.body[:min(len(t.body), linesSampled)]...)
	fullest := len(slices.MaxFunc(lines, func(a, b *record) int { return len(a.entries) - len(b.entries) }).entries)
	for i, r := range lines {
		standsApart := i+1 < len(lines) && lines[i+1].isApart
		if n := len(r.entries); n < fullest && (2*n <= fullest || standsApart) {
			continue
		}
		for _, e := range r.entries {
			titles = append(titles, strings.TrimSpace(e.Text))
		}
		for _, other := range lines[i:] {
			if r.width > 1 && other.width == r.width {
				alike++
			}
		}
		break
	}
	return titles, alike
}
