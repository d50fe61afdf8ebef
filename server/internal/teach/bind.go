package teach

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"fastbrowser/bridge"
	"fastbrowser/server/internal/cell"
)

// A source is a column that a value may have come from.
type source struct {
	column int
	// format is how a cell was respelt for a text field, and clock the time that followed it. masked says that the field added marks of its own.
	format, clock   string
	respelt, masked bool
}

// noSource is for a value that is the same in every row.
var noSource = source{column: -1}

func sourcesIn(columns []int) (sources []source) {
	for _, column := range columns {
		sources = append(sources, source{column: column})
	}
	return sources
}

// bind puts columns in place of cells: in values first, since those show what the columns are for.
func (l *learner) bind() error {
	stages := []func(*move) error{l.bindText, l.bindTick, l.bindName}
	for _, stage := range stages {
		for _, m := range l.moves {
			if err := stage(m); err != nil {
				return err
			}
		}
	}
	l.dropUnchanged()
	if err := l.bindAddresses(); err != nil {
		return err
	}
	l.addUntouched()
	for _, m := range l.moves {
		if err := cmp.Or(l.checkEdited(m), l.checkPicked(m)); err != nil {
			return err
		} else if err := l.checkFixed(m); err != nil {
			return err
		}
	}
	if len(l.used) == 0 && len(l.sheet.Rows) > 0 {
		return errNoCell
	}
	return l.settleLocale()
}

var errNoCell = errors.New("nothing that was entered is a cell of the first row: enter that row, as the banner shows it")

// sourcesOf returns the columns that a value is the whole of: as it stands, or else in another spelling.
func (l *learner) sourcesOf(m *move, value string) []source {
	sources := sourcesIn(l.sheet.equalTo(value))
	switch {
	case m.action == upload:
		return sourcesIn(l.sheet.where(func(column int) bool { return path.Base(l.sheet.first(column)) == value }))
	case m.action == choose && len(sources) == 0:
		// An option may go on to describe itself.
		return sourcesIn(l.sheet.where(func(column int) bool {
			before, _, found := cutPhrase(value, l.sheet.first(column))
			return found && m.On.Options == nil && before == "" && (isTelling(l.sheet.first(column)) || fold(m.searched) == fold(l.sheet.first(column)))
		}))
	case m.action != fill || value == "":
		return sources
	}
	for _, respelt := range l.respellings(m) {
		if !slices.Contains(sources, source{column: respelt.column}) {
			sources = append(sources, respelt)
		}
	}
	if len(sources) > 0 {
		return sources
	}
	for _, column := range l.sheet.where(func(column int) bool { return isMasked(l.sheet.first(column), value) }) {
		sources = append(sources, source{column: column, masked: true})
	}
	return sources
}

// isMasked is true of 5551234567 shown as (555) 123-4567. In an amount, the marks are no mask.
func isMasked(text, shown string) bool {
	_, isAmount := cell.Cell{Text: shown}.Amounts()
	return !isAmount && !isMoment(shown) && isTelling(squeeze(text)) && squeeze(text) == squeeze(shown) && len(shown) > len(text)
}

// columnsIn lists every column that the move may take.
func (l *learner) columnsIn(m *move) []int {
	if key := fmt.Sprint(m.action, m.names, m.Entry); key != m.columnsFor {
		m.columns, m.columnsFor = l.findColumnsIn(m), key
	}
	return m.columns
}

func (l *learner) findColumnsIn(m *move) (columns []int) {
	for _, value := range m.values() {
		for _, s := range l.sourcesOf(m, value) {
			columns = append(columns, s.column)
		}
		columns = append(columns, l.sheet.within(value)...)
	}
	if m.action == check && !m.isRadio() {
		columns = append(columns, l.sheet.where(func(column int) bool { return l.sheet.says(column, m.Entry.Checked) })...)
	}
	for _, naming := range m.names {
		columns = append(columns, l.sheet.equalTo(naming.Within)...)
	}
	if !m.enters() {
		columns = append(columns, l.sheet.equalTo(m.On.Label)...)
		columns = append(columns, keep(l.sheet.within(m.On.Label), l.sheet.identifies)...)
	}
	return columns
}

// pick settles on one of a value's sources. A yes or a small number may equal a cell by chance, and so may have none.
func (l *learner) pick(m *move, value string, sources []source) (source, error) {
	label, isWeak := m.label(), m.action == check && !m.isRadio() || !isTelling(value)
	for _, isTitled := range []func(int, string) bool{l.sheet.isTitledExactly, func(column int, label string) bool { return isWeak && l.sheet.isTitled(column, label) }} {
		if titled := keep(sources, func(s source) bool { return isTitled(s.column, label) }); len(titled) > 0 {
			return l.askAmong(m, value, titled)
		}
	}
	isOthers := func(s source) bool {
		return slices.ContainsFunc(l.moves, func(other *move) bool {
			isTitled := l.sheet.isTitledExactly(s.column, other.label()) || isWeak && l.sheet.isTitled(s.column, other.label())
			return other != m && other.enters() && isTitled && slices.Contains(l.columnsIn(other), s.column)
		})
	}
	if free := keep(sources, func(s source) bool { return !isOthers(s) }); len(free) > 0 || m.action == check && !m.isRadio() {
		sources = free
	}
	isContested := func(s source) bool {
		return l.sheet.counts(s.column) || slices.ContainsFunc(l.moves, func(other *move) bool {
			return other != m && other.enters() && slices.Contains(l.columnsIn(other), s.column)
		})
	}
	if isWeak && slices.ContainsFunc(sources, isContested) {
		sources = append(sources, noSource)
	}
	return l.askAmong(m, value, sources)
}

func keep[T any](all []T, passes func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(all), func(one T) bool { return !passes(one) })
}

// askAmong asks unless all the sources would enter the same in every row.
func (l *learner) askAmong(m *move, value string, sources []source) (source, error) {
	if len(sources) == 0 {
		return noSource, nil
	}
	first := sources[0]
	differs := func(s source) bool {
		return s != first && (s == noSource || s.format != first.format || len(l.sheet.Rows) == 1 || !slices.Equal(l.sheet.texts(s.column), l.sheet.texts(first.column)))
	}
	if first != noSource && !slices.ContainsFunc(sources, differs) {
		return first, nil
	}
	doubt := Doubt{Field: m.label(), Value: value}
	for _, s := range sources {
		reading := Reading{Format: s.format}
		if s != noSource {
			reading.Column = l.sheet.Columns[s.column]
		}
		doubt.Readings = append(doubt.Readings, reading)
	}
	i, err := l.ask(doubt)
	if err != nil {
		return noSource, err
	}
	return sources[i], nil
}

func (l *learner) take(m *move, columns ...int) {
	for _, column := range columns {
		m.takes, l.used[column] = append(m.takes, column), true
	}
}

// bindText gives a fill, a select or an upload its value.
func (l *learner) bindText(m *move) error {
	if !m.enters() || m.action == check || m.Entry.Sensitive {
		return nil
	}
	// What a field held already may be its record's own, so that is added to and not written again.
	if added, isAdded := strings.CutPrefix(m.Entry.Text, m.On.Entry.Text); isAdded && added != "" && m.heldWords() && len(l.sourcesOf(m, m.Entry.Text)) == 0 && !l.sheet.hasCell(m.On.Entry.Text) {
		text, err := l.bindParts(m, added)
		m.step.Value, m.adds = &text, true
		return err
	}
	var words []string
	for _, value := range m.values() {
		if strings.Contains(value, "{{") && len(l.sheet.Rows) > 0 && len(l.sheet.equalTo(value)) == 0 {
			return fmt.Errorf("what was entered in %s has double braces, which would be taken for a column", m)
		}
		sources := l.sourcesOf(m, value)
		from, err := l.pick(m, value, sources)
		if err == nil && len(sources) == 0 {
			value, err = l.bindParts(m, value)
		}
		if err != nil {
			return err
		} else if from != noSource {
			value = l.takeWhole(m, from)
		}
		words = append(words, value)
	}
	m.setValues(words)
	return nil
}

func (m *move) setValues(words []string) {
	if m.step.Value, m.step.Values = nil, words; len(words) <= 1 {
		m.step.Value, m.step.Values = new(strings.Join(words, "")), nil
	}
}

func (l *learner) takeWhole(m *move, from source) string {
	l.take(m, from.column)
	spelt := m
	if m.step.Format, m.step.Keys = from.format, from.masked; from.clock != "" {
		spelt, _ = m.dayAndClock()
		m.step.Format += " " + dateFormats(strings.TrimSpace(from.clock))[0]
	}
	if from.respelt {
		l.locales = keep(l.locales, func(locale string) bool { return l.sheet.comesTo(spelt, from.column, locale, from.format) })
	}
	if from.clock != "" || m.action != fill && len(m.values()) == 1 {
		l.skipBlanks(m, from.column)
	}
	return l.sheet.placeholder(from.column) + from.clock
}

// skipBlanks lets a row leave out a choice. A no would skip it too, so a column with both gets no condition.
func (l *learner) skipBlanks(m *move, column int) {
	isNo := func(text string) bool { return slices.Contains([]string{"no", "false", "0"}, fold(text)) }
	if l.sheet.hasBlank(column) && !slices.ContainsFunc(l.sheet.texts(column), isNo) {
		m.step.If = l.sheet.placeholder(column)
	}
}

// bindParts binds the cells inside a longer text, such as a first and a last name.
func (l *learner) bindParts(m *move, text string) (string, error) {
	if m.action == upload || m.On.Type != "" && cell.HasOwnForm(m.On.Type) {
		return text, nil
	}
	_, found := l.sheet.template(text, l.sheet.where(func(column int) bool {
		isElsewhere := slices.ContainsFunc(l.moves, func(other *move) bool { return slices.Contains(l.columnsIn(other), column) })
		return isTelling(l.sheet.first(column)) || !isElsewhere && !l.sheet.counts(column) && !isMoment(text)
	}))
	var columns []int
	for _, column := range found {
		part := l.sheet.first(column)
		sources := sourcesIn(l.sheet.equalTo(part))
		if !isTelling(part) && !l.sheet.isTitled(column, m.label()) {
			sources = append(sources, noSource)
		}
		from, err := l.askAmong(m, part, sources)
		if err != nil {
			return "", err
		} else if from != noSource {
			columns = append(columns, from.column)
		}
	}
	text, columns = l.sheet.template(text, columns)
	l.take(m, columns...)
	return text, nil
}

// bindTick gives a box the one yes-or-no column that fits. A box that a cell names or places needs none.
func (l *learner) bindTick(m *move) error {
	isByCell := func(n bridge.Naming) bool { return l.sheet.hasCell(n.Name) || len(l.sheet.equalTo(n.Within)) > 0 }
	if m.action != check || m.isRadio() {
		return nil
	}
	picksRecord := l.sheet.hasCell(m.label()) || m.On.Label == "" && slices.ContainsFunc(m.names, isByCell)
	columns := l.sheet.where(func(column int) bool {
		isTitled := l.sheet.isTitled(column, m.label())
		return l.sheet.says(column, m.Entry.Checked) && (isTitled || !l.isEntered(column) && !picksRecord)
	})
	from, err := l.pick(m, m.tick(), sourcesIn(columns))
	if from != noSource {
		l.take(m, from.column)
		m.step.Value = new(l.sheet.placeholder(from.column))
	}
	return err
}
