package teach

import (
	"fmt"
	"slices"

	"fastbrowser/server/internal/step"
)

// lesson writes the moves down.
func (l *learner) lesson() Lesson {
	lesson := Lesson{Locale: l.locales[0], Unsent: !slices.ContainsFunc(l.moves, func(m *move) bool { return m.Wrote })}
	for i, m := range l.moves {
		lesson.Steps = append(lesson.Steps, m.written()...)
		if isLast := i == len(l.moves)-1; m.PopupStays && (isLast && len(l.sheet.Rows) > 0 || !isLast && l.moves[i+1].Popup < m.Popup) {
			lesson.Steps = append(lesson.Steps, step.Step{Action: "close_tab"})
		}
		if m.Origin != "" && !slices.Contains(lesson.Origins, m.Origin) {
			lesson.Origins = append(lesson.Origins, m.Origin)
		}
		lesson.Fixed = append(lesson.Fixed, m.fixed()...)
	}
	for _, column := range l.sheet.where(func(column int) bool { return !l.used[column] }) {
		lesson.Unused = append(lesson.Unused, l.sheet.Columns[column])
	}
	return lesson
}

func (m *move) written() []step.Step {
	s := m.step
	switch s.Action = m.action; {
	case m.Secret != "":
		s.Secret = m.Secret
	case m.Entry.Sensitive:
		s = step.Step{
			Action: "handover", Value: new(fmt.Sprintf("Fill in %s, and send nothing", m)),
			Expect: step.Expect{Control: s.Target, Within: s.Within, Filled: true},
		}
	case m.adds:
		s.Action = "type"
	case m.action == press:
		s.Value = &m.Key
	case m.action == check && s.Value == nil && !m.Entry.Checked:
		s.Action = "uncheck"
	}
	if m.kept != nil {
		return []step.Step{s, *m.kept}
	}
	return []step.Step{s}
}

func (m *move) fixed() (fixed []Fixed) {
	switch {
	case m.action != check:
		for _, value := range m.fixedValues() {
			fixed = append(fixed, Fixed{m.label(), value})
		}
	case len(m.takes) == 0:
		fixed = append(fixed, Fixed{m.label(), m.tick()})
	}
	return fixed
}

func (m *move) tick() string {
	if m.Entry.Checked {
		return "ticked"
	}
	return "not ticked"
}
