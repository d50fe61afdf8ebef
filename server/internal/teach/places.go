package teach

import (
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"fastbrowser/bridge"
)

// Cells that say where a step goes: in a control's name, in its record, or in an address.

func (m *move) name(n bridge.Naming) {
	m.step.Target, m.step.Role, m.step.Within, m.step.Nth = n.Name, n.Role, n.Within, n.Nth
}

// mayPlace is false of a column such as a status, whose cell a button may share by chance once it has been entered.
func (l *learner) mayPlace(column int) bool {
	return !slices.ContainsFunc(l.moves, func(m *move) bool { return m.step.Value != nil && slices.Contains(m.takes, column) }) ||
		l.sheet.identifies(column)
}

// isEntered reports whether the column's cell is a field's value, or a radio button's.
func (l *learner) isEntered(column int) bool {
	return slices.ContainsFunc(l.moves, func(m *move) bool {
		return m.action != check && m.step.Value != nil && m.enters() && hasPhrase(m.step.Text(), l.sheet.placeholder(column)) || m.isRadio() && fold(m.label()) == fold(l.sheet.first(column))
	})
}

// bindName picks the naming that goes by the most telling cell, if any does.
func (l *learner) bindName(m *move) (err error) {
	if len(m.names) == 0 {
		return nil
	}
	best, variety := m.names[0], 1
	for _, naming := range m.names {
		for _, column := range keep(l.sheet.equalTo(naming.Within), l.mayPlace) {
			if n := l.sheet.variety(column); fold(naming.Within) != fold(naming.Name) && (n > variety || len(l.sheet.Rows) == 1) {
				best, variety = naming, n
			}
		}
	}
	if m.name(best); m.Kind == bridge.Answered {
		return nil
	}
	// A field may be labelled as another's value reads: "Email", where the row prefers email.
	isValue := func(column int) bool { return l.isEntered(column) && !l.sheet.identifies(column) }
	if !m.enters() || m.action == check || !slices.ContainsFunc(l.sheet.equalTo(best.Name), isValue) {
		if m.step.Target, err = l.bindPlace(m, best.Name); err != nil {
			return err
		}
	}
	if m.step.Within, err = l.bindPlace(m, best.Within); err != nil {
		return err
	}
	return l.checkLasting(m, m.step.Target+" "+m.step.Within)
}

// bindPlace binds words that are a cell, or have one in them.
func (l *learner) bindPlace(m *move, words string) (string, error) {
	if columns := keep(l.sheet.equalTo(words), l.mayPlace); len(columns) > 0 {
		from, err := l.pick(m, words, sourcesIn(columns))
		if from == noSource {
			return words, err
		}
		if l.take(m, from.column); m.action == check && m.step.Value == nil {
			l.skipBlanks(m, from.column)
		}
		return l.sheet.placeholder(from.column), nil
	}
	words, columns := l.sheet.template(words, keep(l.sheet.within(words), func(column int) bool {
		return l.sheet.identifies(column) || l.sheet.variety(column) > 1 && (!l.isEntered(column) || m.isRadio())
	}))
	l.take(m, columns...)
	return words, nil
}

var (
	number      = regexp.MustCompile(`\d+`)
	addressPart = regexp.MustCompile(`[^/?&=#]+`)
)

// checkLasting refuses words with a number that the site gave this row: they would lead each later row to this one's record.
func (l *learner) checkLasting(m *move, words string) error {
	for _, n := range number.FindAllString(words, -1) {
		for _, earlier := range l.moves[:slices.Index(l.moves, m)] {
			if sight := append([]string{earlier.Before.URL}, earlier.Before.Lines...); shows(sight, n) {
				break
			} else if earlier.Wrote && !earlier.enters() && len(l.sheet.Rows) > 0 && (shows(earlier.Came, n) || hasPhrase(earlier.After.URL, n)) {
				return fmt.Errorf("%.60q has the number that the site gave this row, so it would not lead to the next one: go there by a cell, such as its name", strings.TrimSpace(words))
			}
		}
	}
	return nil
}

// bindAddresses begins the moves on the page where the person did, and binds the parts of each address.
func (l *learner) bindAddresses() error {
	if first := l.moves[0]; first.action != navigate {
		start := &move{action: navigate}
		start.Entry.Text, start.After = first.Before.URL, first.Before
		l.moves = slices.Insert(l.moves, 0, start)
	}
	for _, m := range l.moves {
		if m.action != navigate {
			continue
		}
		m.Origin = originOf(m.Entry.Text)
		var failure error
		rest := addressPart.ReplaceAllStringFunc(strings.TrimPrefix(m.Entry.Text, m.Origin), func(part string) string {
			plain, _ := url.QueryUnescape(part)
			if failure != nil || len(l.sheet.equalTo(plain)) == 0 {
				return part
			}
			var words string
			if words, failure = l.bindPlace(m, plain); words == plain {
				return part
			}
			return words
		})
		if m.step.Value = new(m.Origin + rest); failure == nil {
			failure = l.checkLasting(m, rest)
		}
		if failure != nil {
			return failure
		}
	}
	return nil
}

func originOf(address string) string {
	parsed, err := url.Parse(address)
	if err != nil {
		return ""
	}
	return parsed.Scheme + "://" + parsed.Host
}
