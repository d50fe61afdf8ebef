package teach

import (
	"fmt"
	"slices"

	"github.com/agnivade/levenshtein"

	"fastbrowser/server/internal/cell"
	"fastbrowser/server/internal/step"
)

// A value that comes from no cell goes into every row. These checks keep a slip from doing so.

// fixedValues are those of the move's that have no cell in them.
func (m *move) fixedValues() []string {
	words := m.step.Values
	switch {
	case m.isRadio() && len(m.takes) == 0:
		words = m.values()
	case m.enters() && m.action != check && m.step.Value != nil:
		words = []string{*m.step.Value}
	}
	return keep(words, func(value string) bool { return !step.HasCells(value) })
}

func (l *learner) checkFixed(m *move) error {
	for _, value := range m.fixedValues() {
		for column := range l.sheet.Columns {
			if err := l.checkAgainst(m, value, column); err != nil || len(m.fixedValues()) == 0 {
				return err
			}
		}
	}
	return nil
}

// dropUnchanged takes out a field that was left as it was found, and that no cell is for. Another row may find it otherwise.
func (l *learner) dropUnchanged() {
	last := l.last()
	l.moves = slices.DeleteFunc(l.moves, func(m *move) bool {
		was, now := m.On.Entry, m.Entry
		isSame := was.Text == now.Text && was.Checked == now.Checked && slices.Equal(was.Values, now.Values) && !now.Sensitive
		return m.enters() && isSame && len(m.takes) == 0 && m != last && m.On.Element != 0
	})
}

// heldWords reports whether a text field had words in it when the person came to it.
func (m *move) heldWords() bool {
	return m.action == fill && hasLetter(m.On.Entry.Text) && isTelling(m.On.Entry.Text)
}

// checkEdited refuses a change within a record's own text, which would put that text in every record.
func (l *learner) checkEdited(m *move) error {
	if !m.heldWords() || m.adds || m.step.Value == nil {
		return nil
	}
	isOpened := slices.ContainsFunc(l.moves[:slices.Index(l.moves, m)], func(earlier *move) bool { return !earlier.enters() && len(earlier.takes) > 0 })
	if was := m.On.Entry.Text; isOpened && (hasPhrase(m.step.Text(), was) || isSlipOf(m.step.Text(), was)) {
		return fmt.Errorf("%s kept words of this record's own, which other records do not have: replace all of its text, or add to its end", m)
	}
	return nil
}

// checkPicked refuses a click that put a cell in a field, and would put the same one there for every row.
func (l *learner) checkPicked(m *move) error {
	for _, field := range slices.Concat(m.Changed, m.Elsewhere) {
		set := &move{action: fill}
		set.On, set.Entry = field, field.Entry
		for _, from := range l.sourcesOf(set, field.Entry.Text) {
			if !m.enters() && len(m.takes) == 0 && !l.used[from.column] && l.sheet.variety(from.column) > 1 {
				return fmt.Errorf("a click on %s put the cell %.60q in %s, and would do so in every row: type it instead", m, l.sheet.first(from.column), set)
			}
		}
	}
	return nil
}

func (l *learner) checkAgainst(m *move, value string, column int) error {
	first, title := l.sheet.first(column), l.sheet.Columns[column]
	isSameField := slices.ContainsFunc(l.moves, func(other *move) bool { return other != m && other.isOn(m) && slices.Contains(other.takes, column) })
	row := slices.IndexFunc(l.sheet.texts(column), func(text string) bool { return fold(text) == fold(value) })
	yes, isAnswer := cell.YesOrNo(value)
	switch {
	case row > 0 && isTelling(value) && (isSameField || !l.used[column]):
		return fmt.Errorf("%.60q in %s is the cell of row %d, not of the first: enter the first row, and no other", value, m, row+1)
	case l.used[column] || row == 0 || value == "" || l.sheet.variety(column) == 1:
		return nil
	case m.action == fill && isTelling(first) && isSlipOf(value, first):
		from, err := l.askAmong(m, value, []source{{column: column}, noSource})
		if from != noSource {
			m.setValues([]string{l.takeWhole(m, from)})
		}
		return err
	case l.sheet.isTitledExactly(column, m.label()):
		return fmt.Errorf("%.60q in %s is not the first row's %.60q, so the other rows' values cannot be told: write the column %.60q as the site does", value, m, first, title)
	case isTelling(value) && hasPhrase(first, value), isAnswer && m.action != fill && l.sheet.says(column, yes):
		// It seems to come from the cell, in a way that no step could follow.
		_, err := l.askAmong(m, value, []source{noSource})
		return err
	}
	return nil
}

// isSlipOf allows one wrong character in four.
func isSlipOf(typed, text string) bool {
	const longest = 2000
	return len(typed)+len(text) < longest && 4*levenshtein.ComputeDistance(fold(typed), fold(text)) <= len([]rune(text))
}
