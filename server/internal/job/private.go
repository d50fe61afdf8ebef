package job

import (
	"regexp"
	"slices"
	"strings"

	"fastbrowser/bridge"
	"fastbrowser/bridge/code"
	"fastbrowser/server/internal/fault"
	"fastbrowser/server/internal/rowfile"
	"fastbrowser/server/internal/secret"
	"fastbrowser/server/internal/step"
)

// A column that goes to a password or card field stays in memory. It is known by its name, its field's or its cells, and at the latest by the field itself.

const hidden = "[hidden]"

var (
	cardWords = regexp.MustCompile(`(?i)card[ _-]?(num|no\b)|(credit|debit)[ _-]?card$|^cc[ _-]?num|\bcv[cv]2?\b|security code|kartennummer|numéro de carte|número de (la )?tarjeta`)
	// cardShape has the issuers' prefixes and lengths, which leave out IMEIs and EANs.
	cardShape = regexp.MustCompile(`^([4-6]\d{15,18}|2[2-7]\d{14}|3[47]\d{13}|3[0689]\d{12,14}|35\d{14,17})$`)
	spacing   = strings.NewReplacer(" ", "", "-", "")
)

func namesPrivateField(name string) bool {
	return secret.NamesPassword(name) || cardWords.MatchString(name)
}

func isPrivateField(c bridge.Control) bool {
	return c.Password || strings.Contains(c.Autocomplete, "cc-number") || strings.Contains(c.Autocomplete, "cc-csc") || cardWords.MatchString(c.Label)
}

func isCardNumber(text string) bool {
	digits, sum := spacing.Replace(text), 0
	if !cardShape.MatchString(digits) {
		return false
	}
	for i := range len(digits) {
		digit := int(digits[len(digits)-1-i]-'0') << (i % 2)
		sum += digit/10 + digit%10
	}
	return sum%10 == 0
}

// hasCards goes by most of a column's cells: one long number in ten passes a card's check by chance, and a card may be mistyped.
func hasCards(lines []rowfile.Row, place int) bool {
	filled, cards := 0, 0
	for _, line := range lines {
		if line.Cells[place] != "" {
			filled++
		}
		if isCardNumber(line.Cells[place]) {
			cards++
		}
	}
	return 2*cards > filled
}

// findPrivate marks the columns that can be told before any field is seen.
func (w *Work) findPrivate(steps []step.Step, lines []rowfile.Row) {
	for i := range w.Columns {
		if hasCards(lines, i) {
			w.keepPrivate(i)
		}
	}
	for _, s := range steps {
		for _, i := range w.typedBy(s) {
			if namesPrivateField(s.Target+s.Describe) || namesPrivateField(w.Columns[i]) {
				w.keepPrivate(i)
			}
		}
	}
}

// checkKnowable refuses to tell records apart by private cells alone, of which too little is kept.
func (w *Work) checkKnowable() error {
	known := w.Key
	if len(known) == 0 && w.Repeats == step.Skip {
		known = w.Columns
	}
	if len(known) == 0 || w.showsAny(known) {
		return nil
	}
	return fault.New(code.Invalid, "Passwords and cards are not remembered, so %q cannot tell one record from another. Start a job whose key names another column.", known)
}

func (w *Work) showsAny(columns []string) bool {
	return slices.ContainsFunc(w.placesOf(columns), func(i int) bool { return !w.isPrivate(i) })
}

// typedBy returns the places of the columns that a step types.
func (w *Work) typedBy(s step.Step) []int {
	if !s.Kind.Writes {
		return nil
	}
	return w.placesOf(step.ColumnsIn(s.Text()))
}

func (w *Work) typesPrivate(s step.Step) bool {
	return len(w.Private) > 0 && slices.ContainsFunc(w.typedBy(s), w.isPrivate)
}

func (w *Work) isPrivate(place int) bool { return slices.Contains(w.Private, place) }

func (w *Work) keepPrivate(places ...int) (isNews bool) {
	for _, i := range places {
		if !w.isPrivate(i) {
			w.Private, isNews = append(w.Private, i), true
		}
	}
	return isNews
}

// shownCell leaves a card its last four digits, as a receipt does, so that one record can be told from another.
func (w *Work) shownCell(line rowfile.Row, place int) string {
	switch text := line.Cells[place]; {
	case !w.isPrivate(place), text == "", strings.HasPrefix(text, hidden):
		return text
	case isCardNumber(text):
		digits := spacing.Replace(text)
		return hidden + digits[len(digits)-4:]
	}
	return hidden
}

// Shown returns a line as it may be shown or stored.
func (w *Work) Shown(line rowfile.Row) rowfile.Row {
	if len(w.Private) == 0 {
		return line
	}
	shown := rowfile.Row{Line: line.Line, Cells: slices.Clone(line.Cells), Values: slices.Clone(line.Values)}
	for _, i := range w.Private {
		if shown.Cells[i] = w.shownCell(line, i); i < len(shown.Values) {
			shown.Values[i] = ""
		}
	}
	return shown
}

// stored returns the work as it is written to disk.
func (w *Work) stored() Work {
	stored := *w
	if len(w.Private) == 0 {
		return stored
	}
	stored.Rows = make([]Record, len(w.Rows))
	for i, record := range w.Rows {
		stored.Rows[i].Row = w.Shown(record.Row)
		for _, line := range record.More {
			stored.Rows[i].More = append(stored.Rows[i].More, w.Shown(line))
		}
	}
	return stored
}

// privateCells returns a row's, as far as they are known.
func (w *Work) privateCells(row Row) (cells []string) {
	for _, i := range w.Private {
		for _, line := range row.Lines() {
			cells = append(cells, line.Cells[i])
		}
	}
	return cells
}

// lacksCells reports whether the row was read back from the disk without some.
func (w *Work) lacksCells(row Row) bool {
	return slices.ContainsFunc(w.privateCells(row), func(text string) bool { return strings.HasPrefix(text, hidden) })
}

// hide keeps a row's private cells out of whatever a page or an error may repeat.
func (w *Work) hide(row Row, secrets *secret.Set) {
	cells := slices.DeleteFunc(w.privateCells(row), func(text string) bool { return !secret.IsTelling(text) || strings.HasPrefix(text, hidden) })
	if len(cells) > 0 {
		secrets.Hide(cells...)
	}
}
