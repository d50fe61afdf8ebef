package teach

import (
	"slices"

	"fastbrowser/bridge"
)

// addUntouched adds the fields that the first row could leave alone and another may not, ahead of the click that follows them.
func (l *learner) addUntouched() {
	for at := len(l.moves) - 1; at >= 0; at-- {
		sender := l.moves[at]
		for _, field := range slices.Backward(sender.Untouched) {
			m := untouchedMove(field, sender)
			columns := l.sheet.where(func(column int) bool { return !l.used[column] && l.isHeldAlready(m, column) })
			if titled := keep(columns, func(column int) bool { return l.sheet.isTitledExactly(column, m.label()) }); len(titled) > 0 {
				columns = titled
			}
			if len(columns) != 1 || len(m.names) == 0 || slices.ContainsFunc(l.moves, m.isSameField) {
				continue
			}
			m.name(m.names[0])
			if words := l.takeWhole(m, source{column: columns[0]}); m.isRadio() {
				m.step.Target = words
			} else if m.step.Value = &words; m.action == check {
				m.step.If = ""
			}
			l.moves = slices.Insert(l.moves, at, m)
		}
	}
}

func untouchedMove(field bridge.Subject, sender *move) *move {
	m := &move{action: choose, names: field.Names}
	m.On, m.Entry, m.Origin, m.Popup, m.Before, m.After = field, field.Entry, sender.Origin, sender.Popup, sender.Before, sender.Before
	switch {
	case slices.Contains([]string{"checkbox", "switch", "radio"}, field.Role):
		m.action = check
	case field.Role != "combobox" && field.Role != "listbox":
		m.action = fill
	case field.Options == nil:
		m.Entry.Values = []string{field.Entry.Text}
	}
	return m
}

// isHeldAlready wants more than an equal value: the column's title on the field, or all of its cells among the options.
func (l *learner) isHeldAlready(m *move, column int) bool {
	first, isTitled := l.sheet.first(column), l.sheet.isTitled(column, m.label())
	isOption := func(text string) bool {
		return text == "" || slices.ContainsFunc(m.On.Options, func(option string) bool { return fold(option) == fold(text) })
	}
	switch texts := l.sheet.texts(column); {
	case m.isRadio():
		return m.Entry.Checked && isTelling(first) && fold(first) == fold(m.label())
	case m.action == check:
		return isTitled && l.sheet.says(column, m.Entry.Checked)
	case first == "":
		isBlank := m.action == fill && m.Entry.Text == "" || m.action == choose && len(keep(texts, isOption)) == len(texts)
		return isBlank && l.sheet.isTitledExactly(column, m.label())
	case len(m.values()) != 1 || fold(m.values()[0]) != fold(first):
		return false
	default:
		return isTitled || isTelling(first) && l.sheet.variety(column) > 1 && len(keep(texts, isOption)) == len(texts)
	}
}
