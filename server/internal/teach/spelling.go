package teach

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"fastbrowser/server/internal/cell"
	"fastbrowser/server/internal/rowfile"
)

// Cells that were entered in another spelling: 04.12.2026 as 12/04/2026, or 1.250,5 as 1250.50.

var (
	momentShape = regexp.MustCompile(`^(?:(\d+|\pL{3,})([-./, ]+)(\d+|\pL{3,})(?:([-./, ]+)(\d{1,4}))?)?(?:([ ,T]*)(\d\d?):\d\d(:\d\d)?( ?[AaPp][Mm])?)?$`)
	amountShape = regexp.MustCompile(`^-?([^\d.,-]*)(\d[\d.,' ]*\d|\d)([^\d]*)$`)
)

func hasLetter(text string) bool { return strings.ContainsFunc(text, unicode.IsLetter) }

// isMoment reports whether a text is a whole date or a time, as a picker would write it.
func isMoment(text string) bool {
	parts := momentShape.FindStringSubmatch(text)
	return parts != nil && (parts[5] != "" || parts[7] != "")
}

// formatsOf lists the formats that could have written this text, one for each order of its parts or meaning of its marks.
func formatsOf(text string) []string { return append(dateFormats(text), numberFormats(text)...) }

func dateFormats(text string) (formats []string) {
	p := momentShape.FindStringSubmatch(text)
	if p == nil || text == "" {
		return nil
	}
	clock := ""
	if p[7] != "" {
		clock = p[6] + strings.Repeat("h", len(p[7])) + ":mm" + strings.Repeat(":ss", len(p[8])/3)
		if p[9] != "" {
			clock += p[9][:len(p[9])-2] + "am/pm"
		}
	}
	parts, orders := []string{p[1], p[3], p[5]}, []string{"dmy", "mdy", "ymd"}
	if p[1] == "" {
		return []string{clock}
	} else if p[5] == "" {
		orders = []string{"my", "ym"}
	}
	for _, order := range orders {
		codes := make([]string, len(parts))
		for i, code := range order {
			codes[i] = strings.Repeat(string(code), codeLength(parts[i], parts))
		}
		formats = append(formats, codes[0]+p[2]+codes[1]+p[4]+codes[2]+clock)
	}
	return formats
}

// codeLength takes 12 to be padded unless another part shows that nothing is.
func codeLength(part string, all []string) int {
	isBare := func(other string) bool { return len(other) == 1 }
	if len(part) == 2 && part[0] != '0' && part != all[2] && slices.ContainsFunc(all, isBare) {
		return 1
	}
	return min(len(part), 4)
}

func numberFormats(text string) (formats []string) {
	p := amountShape.FindStringSubmatch(text)
	if p == nil {
		return nil
	}
	for _, mark := range []string{".", ","} {
		whole, decimals, _ := strings.Cut(p[2], mark)
		group := strings.Trim(whole, "0123456789")
		places := "##"
		if decimals != "" {
			places = strings.Repeat("0", len(decimals))
		}
		formats = append(formats, p[1]+"1"+group[:min(1, len(group))]+"234"+mark+places+p[3])
	}
	return formats
}

// spelt returns what the first so many rows would enter in a field, with nothing for a cell that cannot go there.
func (s Sheet) spelt(column int, locale, inputType, format string, rows int) []string {
	read, texts := s.read(column, locale), make([]string, rows)
	wanted, err := cell.ParseFormat(format)
	for i := range texts {
		if cell.HasOwnForm(inputType) {
			texts[i], _ = read.Entry(i).Into(cell.Field{Type: inputType, Label: "%"})
		} else if err == nil {
			texts[i], _ = read.Entry(i).In(wanted)
		}
	}
	return texts
}

// comesTo reports whether a column's first cell, spelt so, is what the move entered.
func (s Sheet) comesTo(m *move, column int, locale, format string) bool {
	spelt, entered := s.spelt(column, locale, m.On.Type, format, 1)[0], m.Entry.Text
	if m.On.Type == "number" || m.On.Type == "range" {
		a, isNumber := cell.Cell{Value: spelt}.Amounts()
		b, _ := cell.Cell{Value: entered}.Amounts()
		return isNumber && entered != "" && a[0].Equal(b[0])
	}
	return spelt != "" && fold(spelt) == fold(entered)
}

// couldComeTo tries the first cell by itself, which spares reading the whole of most columns.
func (s Sheet) couldComeTo(m *move, column int, formats []string) bool {
	first := s.Rows[0].Cell(column)
	if len(formats) == 0 || !hasDigit(first.Text) {
		return false
	}
	alone := Sheet{Columns: []string{""}, Rows: []rowfile.Row{{Cells: []string{first.Text}, Values: []string{first.Value}}}}.profiled()
	return slices.ContainsFunc(append(alone.locales(), s.Locale, "ja-JP"), func(locale string) bool {
		return slices.ContainsFunc(formats, func(format string) bool { return alone.comesTo(m, 0, locale, format) })
	})
}

// respellings are the ways in which a fill's text is a cell spelt anew, under the first locale that has any.
func (l *learner) respellings(m *move) (sources []source) {
	formats := []string{""}
	if !cell.HasOwnForm(m.On.Type) {
		formats = formatsOf(m.Entry.Text)
	}
	for _, column := range l.sheet.where(func(column int) bool { return l.sheet.couldComeTo(m, column, formats) }) {
		for _, locale := range l.locales {
			fitting := slices.DeleteFunc(slices.Clone(formats), func(format string) bool { return !l.sheet.comesTo(m, column, locale, format) })
			for _, format := range l.distinctFormats(m, column, locale, fitting) {
				sources = append(sources, source{column: column, format: format, respelt: true})
			}
			if len(fitting) > 0 {
				break
			}
		}
	}
	if day, clock := m.dayAndClock(); len(sources) == 0 && clock != "" {
		sources = l.respellings(day)
		for i := range sources {
			sources[i].clock = clock
		}
	}
	return sources
}

// dayAndClock parts a date from the time of day that a picker has added to it.
func (m *move) dayAndClock() (day *move, clock string) {
	p := momentShape.FindStringSubmatch(m.Entry.Text)
	if p == nil || p[5] == "" || p[6] != " " || cell.HasOwnForm(m.On.Type) {
		return m, ""
	}
	day = new(*m)
	day.Entry.Text = strings.Join(p[1:6], "")
	return day, strings.TrimPrefix(m.Entry.Text, day.Entry.Text)
}

// distinctFormats keeps the one that the field's own hint names, or else those that differ in some row.
func (l *learner) distinctFormats(m *move, column int, locale string, formats []string) []string {
	if i := slices.IndexFunc(formats, func(format string) bool { return hasPhrase(m.On.Placeholder+" "+m.On.Label, format) }); i >= 0 {
		return formats[i : i+1]
	}
	spelt := func(format string) []string {
		return l.sheet.spelt(column, locale, m.On.Type, format, len(l.sheet.Rows))
	}
	return slices.CompactFunc(formats, func(a, b string) bool { return slices.Equal(spelt(a), spelt(b)) })
}

// settleLocale leaves one locale. It asks if the first row has ruled out having none, and two that fit differ in a later row.
func (l *learner) settleLocale() error {
	if l.locales[0] == "" {
		return nil
	}
	var readings []Reading
	var seen [][]string
	for _, locale := range l.locales {
		var texts []string
		for _, m := range l.moves {
			if m.action == fill && len(m.takes) == 1 {
				texts = append(texts, l.sheet.spelt(m.takes[0], locale, m.On.Type, m.step.Format, len(l.sheet.Rows))...)
			}
		}
		if !slices.ContainsFunc(seen, func(other []string) bool { return slices.Equal(other, texts) }) {
			readings, seen = append(readings, Reading{Locale: locale}), append(seen, texts)
		}
	}
	if len(readings) == 1 {
		return nil
	}
	i, err := l.ask(Doubt{Readings: readings})
	if err == nil {
		l.locales = []string{readings[i].Locale}
	}
	return err
}
