package teach

import (
	"slices"
	"strings"

	"fastbrowser/server/internal/cell"
	"fastbrowser/server/internal/rowfile"
)

// A Sheet is all of a job's rows, with every column. The person has entered the first.
type Sheet struct {
	Columns []string
	Rows    []rowfile.Row
	Locale  string

	profiles []profile
}

// A profile is what has been worked out about a column, which may be long.
type profile struct {
	texts   []string
	variety int
	// read has the column as each locale reads it.
	read map[string]*cell.Column
}

func (s Sheet) profiled() Sheet {
	s.profiles = make([]profile, len(s.Columns))
	for column := range s.profiles {
		p, seen := &s.profiles[column], map[string]bool{}
		for _, row := range s.Rows {
			p.texts, seen[fold(row.Cells[column])] = append(p.texts, strings.TrimSpace(row.Cells[column])), true
		}
		p.variety, p.read = len(seen), map[string]*cell.Column{}
	}
	return s
}

// read returns a column's cells as dates and numbers in a locale.
func (s Sheet) read(column int, locale string) *cell.Column {
	known := s.profiles[column].read
	if known[locale] == nil {
		cells := make([]cell.Cell, len(s.Rows))
		for i, row := range s.Rows {
			cells[i] = row.Cell(column)
		}
		parsed, _ := cell.ParseLocale(locale) // checked with the arguments
		known[locale] = cell.NewColumn(cells, parsed, nil)
	}
	return known[locale]
}

// locales are the ways in which the cells may be written. The first stands for none in particular.
func (s Sheet) locales() []string {
	switch {
	case s.Locale != "":
		return []string{s.Locale}
	case len(s.Rows) > 0 && strings.Contains(strings.Join(s.Rows[0].Cells, ""), "/"):
		return []string{"", "en-GB", "en-US", "de-DE"}
	}
	return []string{"", "de-DE", "en-GB", "en-US"}
}

func (s Sheet) first(column int) string { return strings.TrimSpace(s.Rows[0].Cells[column]) }

func (s Sheet) placeholder(column int) string { return "{{" + s.Columns[column] + "}}" }

func (s Sheet) texts(column int) []string { return s.profiles[column].texts }

// where returns the columns that pass.
func (s Sheet) where(passes func(column int) bool) (columns []int) {
	for column := range s.Columns {
		if passes(column) {
			columns = append(columns, column)
		}
	}
	return columns
}

// equalTo returns the columns whose first cell is this text, which is not blank.
func (s Sheet) equalTo(text string) []int {
	return s.where(func(column int) bool { return fold(text) != "" && fold(s.first(column)) == fold(text) })
}

// within returns the columns whose first cell is in the text, and is too long to be there by chance.
func (s Sheet) within(text string) []int {
	return s.where(func(column int) bool { return isTelling(s.first(column)) && hasPhrase(text, s.first(column)) })
}

func (s Sheet) hasCell(text string) bool { return len(s.equalTo(text))+len(s.within(text)) > 0 }

// mentionsOtherRow reports whether a line is about a record that a later row is for.
func (s Sheet) mentionsOtherRow(line string) bool {
	return len(s.Rows) > 1 && slices.ContainsFunc(s.Rows[1:], func(row rowfile.Row) bool {
		return slices.ContainsFunc(row.Cells, func(text string) bool { return isTelling(text) && strings.Contains(line, text) })
	})
}

// variety counts a column's different cells.
func (s Sheet) variety(column int) int { return s.profiles[column].variety }

// identifies reports whether each row has a cell of its own in the column.
func (s Sheet) identifies(column int) bool {
	return s.variety(column) == len(s.Rows) && !s.hasBlank(column)
}

func (s Sheet) hasBlank(column int) bool { return slices.Contains(s.texts(column), "") }

// counts reports whether the column may only number the rows.
func (s Sheet) counts(column int) bool {
	texts := s.texts(column)
	return len(texts) > 1 && texts[0] == "1" && texts[1] == "2"
}

// says reports whether the column is all yeses and noes, and its first cell is this one.
func (s Sheet) says(column int, answer bool) bool {
	texts := s.texts(column)
	first, _ := cell.YesOrNo(texts[0])
	isOther := func(text string) bool { _, known := cell.YesOrNo(text); return !known }
	return first == answer && !slices.ContainsFunc(texts, isOther) && strings.Join(texts, "") != ""
}

// isTitled reports whether a field's label and a column's title are the same, or one has the other in it.
func (s Sheet) isTitled(column int, label string) bool {
	title := strings.ReplaceAll(s.Columns[column], "_", " ")
	label = strings.ReplaceAll(label, "_", " ")
	return hasPhrase(title, label) || hasPhrase(label, title)
}

func (s Sheet) isTitledExactly(column int, label string) bool {
	return squeeze(label) != "" && squeeze(s.Columns[column]) == squeeze(label)
}
