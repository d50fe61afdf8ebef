package rowfile

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A lineKind is what a line below the header is, as the question counts it.
type lineKind string

const (
	aRecord    lineKind = ""
	aHiddenRow lineKind = "hidden row"
	aHeader    lineKind = "header line"
	aTotal     lineKind = "total"
	aNote      lineKind = "note"
	anEmptyRow lineKind = "empty row"
)

// A shape is what most of a table's lines have in common, against which the others stand out.
type shape struct {
	*table
	profiles map[int]*profile
	// full counts the lines with several cells, and lastFull is the line of the last that is neither a total nor a note.
	full, lastFull int
	sums           sums
	kept           []*record
}

// A profile describes one column's cells in the lines that have several.
type profile struct{ filled, figures, mostWords, longest int }

// sift parts the records from the lines that people put around them. It refuses a line that could be either.
func (t *table) sift() (records []*record, leftOut []string, err error) {
	if t.header == nil {
		return nil, nil, nil
	}
	s := &shape{table: t, profiles: map[int]*profile{}}
	s.measure()
	lines := map[lineKind][]int{}
	for _, r := range t.body {
		kind, doubt := s.kindOf(r)
		switch {
		case doubt != "":
			return nil, nil, fmt.Errorf("%s looks like %s (%.60q), and may be no record: remove it, or if it is one, fill in its other cells", t.place(r.line), doubt, r.entries[0].Text)
		case kind == aRecord:
			s.kept = append(s.kept, r)
			s.sums.add(r)
		case kind == aTotal:
			s.sums.endGroup()
		}
		if kind != aRecord {
			lines[kind] = append(lines[kind], r.line)
		}
	}
	for _, kind := range []lineKind{aHiddenRow, aTotal, aNote, aHeader, anEmptyRow} {
		if len(lines[kind]) > 0 {
			leftOut = append(leftOut, counted(kind, lines[kind]))
		}
	}
	return s.kept, leftOut, nil
}

func counted(kind lineKind, lines []int) string {
	const most = 5
	if len(lines) == 1 {
		return fmt.Sprintf("1 %s (line %d)", kind, lines[0])
	}
	var shown []string
	for _, line := range lines[:min(len(lines), most)] {
		shown = append(shown, strconv.Itoa(line))
	}
	if len(lines) > most {
		shown = append(shown, "…")
	}
	return fmt.Sprintf("%d %ss (lines %s)", len(lines), kind, strings.Join(shown, ", "))
}

// typed returns the cells that somebody entered, without what a formula makes of an empty row.
func (r *record) typed() []entry {
	return slices.DeleteFunc(slices.Clone(r.entries), func(e entry) bool {
		if !e.isFormula {
			return e.isBlank()
		}
		return e.fault != "" && e.Text != "" || strings.Trim(e.Value, "%") == "0"
	})
}

// isFigure reports whether a cell is a number, a date or the like: it has digits, and hardly a word.
func (e entry) isFigure() bool {
	return e.Value != "" || strings.ContainsFunc(e.Text, unicode.IsDigit) && !longWord.MatchString(e.Text)
}

var longWord = regexp.MustCompile(`\pL{4}|[\p{Han}\p{Katakana}\p{Hiragana}]{2}`)

func (s *shape) measure() {
	for _, r := range s.body {
		cells := r.typed()
		if len(cells) < min(2, len(s.header.entries)) || footnote.MatchString(cells[0].Text) && r.isApart || totalName.MatchString(cells[0].Text) || s.repeatsHeader(r) {
			continue
		}
		s.full, s.lastFull = s.full+1, r.line
		for _, e := range cells {
			p := s.profile(e.at)
			p.filled, p.mostWords, p.longest = p.filled+1, max(p.mostWords, len(strings.Fields(e.Text))), max(p.longest, utf8.RuneCountInString(e.Text))
			if e.isFigure() {
				p.figures++
			}
		}
	}
}

func (s *shape) profile(at int) *profile {
	if s.profiles[at] == nil {
		s.profiles[at] = &profile{}
	}
	return s.profiles[at]
}

func (t *table) usesAny(r *record) bool {
	return slices.ContainsFunc(t.positions, func(at int) bool { return !r.at(at).isBlank() })
}

// isBeside reports whether a column with no title parts this one from all that are used.
func (t *table) isBeside(at int) bool {
	for between := min(at, slices.Max(t.positions)) + 1; between < max(at, slices.Min(t.positions)); between++ {
		if t.header.at(between).isBlank() {
			return true
		}
	}
	return false
}

// kindOf returns what a line is, or else what it might be.
func (s *shape) kindOf(r *record) (kind lineKind, doubt string) {
	cells := r.typed()
	switch {
	case r.isHidden:
		return aHiddenRow, ""
	case slices.ContainsFunc(r.entries, func(e entry) bool { return e.isSum && !s.isBeside(e.at) }):
		return aTotal, ""
	case len(cells) == 0 && len(s.header.entries) > 1 && !r.at(s.header.entries[0].at).isFormula:
		return anEmptyRow, ""
	case len(cells) == 0:
		return aRecord, ""
	}
	for _, judge := range []func(*record, []entry) (lineKind, string){s.asHeader, s.asTotal, s.asNumbered, s.asNote} {
		if kind, doubt := judge(r, cells); kind != aRecord || doubt != "" && s.usesAny(r) {
			return kind, doubt
		}
	}
	if !s.usesAny(r) && (r.width == 0 || r.width > slices.Max(s.positions)) {
		return anEmptyRow, ""
	}
	return aRecord, ""
}

var unit = regexp.MustCompile(`^(\p{Sc}|%|[(\[（][\pL\p{Sc}%/. ²³]{1,12}[)\]）]|in (\p{Sc}|%|[A-Z]{3})|(?i:yyyy-mm-dd|dd/mm/yyyy|mm/dd/yyyy|tt\.mm\.jjjj))$`)

func (s *shape) repeatsHeader(r *record) bool {
	return len(s.header.entries) > 1 && slices.EqualFunc(r.entries, s.header.entries, func(a, b entry) bool { return a.at == b.at && Key(a.Text) == Key(b.Text) })
}

// asHeader knows the header's second line, and the header again at the top of a page.
func (s *shape) asHeader(r *record, cells []entry) (lineKind, string) {
	if s.repeatsHeader(r) {
		return aHeader, ""
	}
	if _, missing, _ := s.locate(r); missing == nil && len(s.columns) > 1 {
		return aRecord, "another table's header"
	}
	if r != s.body[0] || len(s.body) == 1 || slices.ContainsFunc(cells, entry.isFigure) {
		return aRecord, ""
	}
	if !slices.ContainsFunc(cells, func(e entry) bool { return !unit.MatchString(e.Text) }) {
		return aHeader, ""
	}
	// It has words where every other line has figures.
	overFigures, divides := 0, false
	for _, e := range cells {
		if p := s.profile(e.at); p.figures > 0 && p.figures >= p.filled-1 && (len(cells) > 1 || p.figures == p.filled) && !noFigure.MatchString(e.Text) {
			overFigures++
		}
		divides = divides || s.header.at(e.at).Text == "" && s.profile(e.at).filled > 1
	}
	if lacksFirst := cells[0].at > s.header.entries[0].at; lacksFirst && (overFigures > 0 || divides) || overFigures > 1 {
		return aRecord, "the header's second line"
	}
	return aRecord, ""
}

// noFigure is what people write where they have no figure.
var noFigure = regexp.MustCompile(`(?i)^([-–—?x]+|n/?a|n\. ?[av]\.|k\. ?a\.|tb[acd]|none|null|unknown|unbekannt|offen|inconnu|未定|不明)$`)

var counterTitle = regexp.MustCompile(`(?i)^(#|№|n|(no|nr|n°|nº|pos|lfd\.? ?nr|s/?n|sr\.? ?no)\.?|row|line|zeile|ligne|番号|項番|序号)$`)

// asNumbered knows a form's spare rows, which have their number and nothing else.
func (s *shape) asNumbered(r *record, cells []entry) (lineKind, string) {
	first := s.header.entries[0]
	_, err := strconv.Atoi(strings.TrimSuffix(cells[0].Text, "."))
	if len(cells) > 1 || err != nil || cells[0].at > first.at || len(s.header.entries) == 1 || s.full == 0 {
		return aRecord, ""
	}
	if cells[0].at < first.at || counterTitle.MatchString(first.Text) && len(s.columns) > 1 && r.line > s.lastFull {
		return anEmptyRow, ""
	}
	if r.line > s.lastFull && len(s.header.entries) > 2 && len(s.columns) > 1 && s.countsOn(cells[0]) {
		return aRecord, "a numbered empty row"
	}
	return aRecord, ""
}

// footnote matches how a remark begins.
var footnote = regexp.MustCompile(`(?i)^([*†‡※¹²³]|# |\(\*+\)|\(?\d\) |(notes?|source|hinweis|anmerkung|quelle|stand|remarque|nota|fuente|bron|注|備考|出典|примечание) ?[:：]|[\pL ]{3,30}[:：]$|(generated|exported|printed|erstellt|gedruckt) (on|by|at|am|von) |(page|seite) \d+ (of|von|sur) \d+$)`)

// asNote knows footnotes, and headings between the records.
func (s *shape) asNote(r *record, cells []entry) (lineKind, string) {
	first, isBelow := cells[0], r.line > s.lastFull
	isMarked, words := footnote.MatchString(first.Text), len(strings.Fields(first.Text))
	switch {
	case r.isBanner:
		return aNote, ""
	case len(s.header.entries) == 1 && isMarked && r.isApart:
		return aRecord, "a note"
	case len(s.header.entries) == 1, s.full == 0, first.Value != "":
		return aRecord, ""
	case isMarked && isBelow && (r.isApart || len(cells) == 1):
		return aNote, ""
	case len(cells) > 1:
		return aRecord, ""
	}
	p := s.profile(first.at)
	isProse := words > p.mostWords+1
	isLong := utf8.RuneCountInString(first.Text) > 2*p.longest+4
	isWordAmongFigures := p.filled > 0 && p.figures == p.filled && !first.isFigure()
	switch {
	case isBelow && r.isApart && isProse && (words > 4 || strings.HasSuffix(first.Text, ".")):
		return aNote, ""
	case isWordAmongFigures, isMarked, isProse && (isLong || r.isApart), r.isApart && (isLong || len(s.header.entries) > 2):
		return aRecord, "a note or a heading"
	}
	return aRecord, ""
}
