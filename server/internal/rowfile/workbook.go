package rowfile

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"

	"fastbrowser/server/internal/cell"
)

func unreadable(cause any) error {
	return fmt.Errorf("the file cannot be read as an XLSX workbook of at most 32 MiB unpacked (%.200v): save the sheet as XLSX or CSV", fmt.Sprint(cause))
}

// parseWorkbook reads the sheet that is named, or else the one visible sheet that has the columns.
func parseWorkbook(content []byte, columns []string, options Options) (Rows, error) {
	book, err := openXLSX(content)
	if err != nil {
		return Rows{}, err
	}
	var best *sheet
	var all, fitting []string
	for _, name := range book.Sheets {
		all = append(all, name.Name)
		isVisible := name.State == "" || name.State == "visible"
		if options.Sheet == "" && !isVisible || options.Sheet != "" && Key(name.Name) != Key(options.Sheet) {
			continue
		}
		s := &sheet{table: newTable(columns), book: book, sheetName: name, locale: options.Locale}
		if s.fault = s.read(); s.fault != nil || len(s.body) > 0 {
			best, fitting = s, append(fitting, name.Name)
		} else if best == nil || fitting == nil && s.fitsBetter(best.table) {
			best = s
		}
		if name.Name == options.Sheet {
			best, fitting = s, nil
			break
		}
	}
	switch {
	case best == nil && options.Sheet != "":
		return Rows{}, fmt.Errorf("there is no sheet %.60q: give one of %s as sheet", options.Sheet, quoted(all))
	case best == nil:
		return Rows{}, unreadable("it has no visible sheet")
	case len(fitting) > 1:
		return Rows{}, fmt.Errorf("the sheets %s each have the columns: give one of them as sheet", quoted(fitting))
	case best.fault != nil:
		return Rows{}, best.fault
	}
	return best.rows()
}

type sheet struct {
	*table
	sheetName
	book   *xlsx
	locale cell.Locale
	fault  error

	merges    []area
	hasFilter bool
}

// An area has lines from 1, and columns from 0.
type area struct{ left, top, right, bottom int }

func (s *sheet) read() error {
	s.place = func(line int) string { return fmt.Sprintf("line %d of the sheet %q", line, s.Name) }
	type ref struct {
		Ref string `xml:"ref,attr"`
	}
	line, filter := 0, into(func(ref) error { s.hasFilter = true; return nil })
	return s.book.each(targetOf(s.book.links, s.Link), elements{
		"autoFilter": filter, "tablePart": filter,
		"row": into(func(row xmlRow) error {
			line = cmp.Or(row.Line, line+1)
			r, err := s.recordOf(row, line)
			if err != nil {
				return unreadable(err)
			}
			return s.add(r)
		}),
		"mergeCell": into(func(merge ref) error {
			from, to, _ := strings.Cut(merge.Ref, ":")
			left, top, err1 := excelize.CellNameToCoordinates(from)
			right, bottom, err2 := excelize.CellNameToCoordinates(cmp.Or(to, from))
			if err := cmp.Or(err1, err2); err != nil {
				return unreadable(err)
			}
			s.merges = append(s.merges, area{left - 1, top, right - 1, bottom})
			return nil
		}),
	})
}

func (s *sheet) recordOf(row xmlRow, line int) (r *record, err error) {
	r, column := &record{line: line, isHidden: row.IsHidden}, 0
	for _, c := range row.Cells {
		if column++; c.Name != "" {
			if column, _, err = excelize.CellNameToCoordinates(c.Name); err != nil {
				return nil, err
			}
		}
		e, err := s.entryOf(c, column-1)
		if err != nil {
			return nil, err
		}
		if !e.isBlank() {
			r.entries = append(r.entries, e)
		}
	}
	slices.SortStableFunc(r.entries, func(a, b entry) int { return cmp.Compare(a.at, b.at) })
	return r, nil
}

func (s *sheet) entryOf(c xmlCell, at int) (e entry, err error) {
	stored := strings.TrimSpace(*cmp.Or(c.Value, new("")))
	switch isEmptyText := c.Type == "str" && c.Value != nil; {
	case c.Formula != nil && (s.book.Calculation.IsDue || stored == "" && !isEmptyText && c.Inline == nil):
		e.fault = "has a formula that was never calculated: open the workbook in a spreadsheet program, recalculate it, and save it"
	case c.Inline != nil:
		e = textEntry(at, c.Inline.String())
	case stored == "":
	case c.Type == "s":
		index, err := strconv.Atoi(stored)
		if err != nil || index < 0 || index >= len(s.book.strings) {
			return e, fmt.Errorf("the text of %s is missing", c.Name)
		}
		e = textEntry(at, s.book.strings[index])
	case c.Type == "str", c.Type == "inlineStr":
		e = textEntry(at, unescaped(stored))
	case c.Type == "e":
		e.Text, e.fault = stored, showsError(stored)
	case c.Type == "b":
		e.Text = strings.ToUpper(strconv.FormatBool(stored == "1" || stored == "true"))
	default:
		format := parseNumberFormat("")
		if c.Style >= 0 && c.Style < len(s.book.formats) {
			format = s.book.formats[c.Style]
		}
		if c.Type == "d" {
			e.Cell, e.fault = format.isoDate(stored, s.locale)
		} else {
			e.Cell, e.fault = format.read(stored, s.book.Dates.From1904, s.locale)
		}
	}
	e.at, e.isFormula, e.isSum = at, c.Formula != nil, c.Formula != nil && sumsOwnColumn(*c.Formula, at)
	return e, nil
}

var (
	rangeSum = regexp.MustCompile(`^[=+]?(?:SUM\(|AVERAGE\(|SUBTOTAL\(\d+, ?)\$?([A-Z]+)\$?\d+:\$?([A-Z]+)\$?\d+\)$`)
	tableSum = regexp.MustCompile(`^=?SUBTOTAL\(10\d, ?[^\[\]]*\[[^\[\]@#]+\]\)$`)
)

func sumsOwnColumn(formula string, at int) bool {
	own, _ := excelize.ColumnNumberToName(at + 1) // no name, no match
	summed := rangeSum.FindStringSubmatch(formula)
	return summed != nil && summed[1] == own && summed[2] == own || tableSum.MatchString(formula)
}

func (s *sheet) rows() (Rows, error) {
	if s.header == nil {
		_, err := s.rowsOf(nil)
		return Rows{}, err
	}
	if err := s.fitHeaderToMerges(); err != nil {
		return Rows{}, err
	}
	records, leftOut, err := s.sift()
	if err != nil {
		return Rows{}, err
	}
	for _, r := range s.body {
		if r.isHidden && !s.hasFilter && s.usesAny(r) {
			return Rows{}, fmt.Errorf("%s is hidden, and not by a filter, so it may or may not be meant: show it or delete it", s.place(r.line))
		}
	}
	rows, err := s.rowsOf(records)
	return Rows{rows, leftOut}, cmp.Or(s.checkMerges(records), err)
}

func (s *sheet) isUsed(merge area) bool {
	return slices.ContainsFunc(s.positions, func(at int) bool { return merge.left <= at && at <= merge.right })
}

// from returns the records from a line on.
func from(records []*record, line int) []*record {
	i, _ := slices.BinarySearchFunc(records, line, func(r *record, line int) int { return cmp.Compare(r.line, line) })
	return records[i:]
}

// fitHeaderToMerges takes the lines that the header's cells reach into out of the body, and marks the banners.
func (s *sheet) fitHeaderToMerges() error {
	last := s.header.line
	for _, m := range s.merges {
		if m.top <= s.header.line && s.header.at(m.left).Text != "" {
			last = max(last, m.bottom)
		}
		if below := from(s.body, m.top); len(below) > 0 && below[0].line == m.top && len(below[0].entries) == 1 && below[0].entries[0].at == m.left {
			spanned := slices.DeleteFunc(slices.Clone(s.header.entries), func(title entry) bool { return title.at < m.left || title.at > m.right })
			below[0].isBanner = len(spanned) > 1
		}
	}
	lower := s.body[:len(s.body)-len(from(s.body, last+1))]
	s.body = s.body[len(lower):]
	for _, m := range s.merges {
		if m.top == s.header.line && m.right > m.left && s.isUsed(m) && len(lower) > 0 && lower[0].at(m.left+1).Text != "" {
			return fmt.Errorf("%s divides the column %q into %q and %q: use one of those names in the steps",
				s.place(lower[0].line), s.header.at(m.left).Text, lower[0].at(m.left).Text, lower[0].at(m.left+1).Text)
		}
	}
	return nil
}

// checkMerges refuses a cell that looks filled, and is stored as blank.
func (s *sheet) checkMerges(records []*record) error {
	for _, m := range s.merges {
		covered := from(records, m.top)
		if len(covered) == 0 || covered[0].line > m.bottom || !s.isUsed(m) {
			continue
		}
		coversRow := covered[0].line > m.top || len(covered) > 1 && covered[1].line <= m.bottom
		if coversRow || s.isUsed(area{left: m.left + 1, right: m.right}) {
			return fmt.Errorf("%s has merged cells, down to line %d: unmerge them, and give each row its own values", s.place(m.top), m.bottom)
		}
	}
	return nil
}
