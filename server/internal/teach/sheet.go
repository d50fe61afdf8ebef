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

func (s Sheet) texts(column int) (texts []string) {
	for _, row := range s.Rows {
		texts = append(texts, strings.TrimSpace(row.Cells[column]))
	}
	return texts
}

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

// variety counts a column's different cells.
func (s Sheet) variety(column int) int {
	seen := map[string]bool{}
	for _, text := range s.texts(column) {
		seen[fold(text)] = true
	}
	return len(seen)
}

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
	return first == answer && strings.Join(texts, "") != "" && !slices.ContainsFunc(texts, isOther)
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
