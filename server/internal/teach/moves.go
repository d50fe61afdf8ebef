package teach

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"fastbrowser/bridge"
	"fastbrowser/server/internal/step"
)

// The actions that a move may be.
const (
	click       = "click"
	doubleClick = "double_click"
	rightClick  = "right_click"
	press       = "press"
	fill        = "fill"
	choose      = "select"
	check       = "check"
	upload      = "upload"
	navigate    = "navigate"
)

var actions = map[string]string{
	bridge.Clicked: click, bridge.RightClicked: rightClick, bridge.Pressed: press, bridge.Answered: click,
	bridge.Typed: fill, bridge.Chose: choose, bridge.Ticked: check, bridge.Attached: upload,
	bridge.WentBack: navigate, bridge.Reloaded: navigate, bridge.WentTo: navigate,
}

// A move is a step in the making: one gesture, or several that did one thing. What came of them all is in its Gesture.
type move struct {
	bridge.Gesture
	action string
	names  []bridge.Naming
	// searched is what was typed to find an option, and panel has the gestures that opened the move's list or picker.
	searched string
	panel    []int

	// columns are those that it may take, as long as it is as columnsFor spells it.
	columns    []int
	columnsFor string
	// adds is for a fill that only adds to the end of its field's text.
	adds bool

	// step is filled in by bind and prove. takes has the columns of its value, and kept reads the new record's id.
	step  step.Step
	takes []int
	kept  *step.Step
}

func (m *move) String() string {
	if m.On.Label == "" {
		return fmt.Sprintf("a nameless %s", cmp.Or(m.On.Role, "part of the page"))
	}
	return fmt.Sprintf("%.60q", m.On.Label)
}

// label is what the steps call its control.
func (m *move) label() string {
	if len(m.names) > 0 {
		return cmp.Or(m.names[0].Name, m.On.Label)
	}
	return m.On.Label
}

// enters is true of a move that gives a field its value.
func (m *move) enters() bool { return slices.Contains([]string{fill, choose, check, upload}, m.action) }

func (m *move) isRadio() bool { return strings.HasSuffix(m.On.Role, "radio") }

func (m *move) movedOn() bool { return m.Before.URL != m.After.URL }

// values are the texts that it enters. A radio button's is its name.
func (m *move) values() []string {
	switch {
	case m.action == fill && !m.Entry.Sensitive:
		return []string{m.Entry.Text}
	case m.isRadio():
		return []string{m.label()}
	}
	return m.Entry.Values
}

// isOn reports whether both are on one control, though the page may have drawn it anew.
func (m *move) isOn(other *move) bool {
	return m.On.Element != 0 && m.On.Element == other.On.Element || len(m.names) > 0 && len(other.names) > 0 && m.names[0] == other.names[0]
}

// absorb makes what came of a later gesture part of what came of this move.
func (m *move) absorb(later bridge.Gesture) {
	if !m.Wrote || len(m.Messages) == 0 {
		m.Trouble = cmp.Or(m.Trouble, later.Trouble)
	}
	m.After, m.Wrote = later.After, m.Wrote || later.Wrote
	m.Came, m.Messages = slices.Concat(m.Came, later.Came), slices.Concat(m.Messages, later.Messages)
}

func (l *learner) last() *move {
	if len(l.moves) == 0 {
		return &move{}
	}
	return l.moves[len(l.moves)-1]
}

func overlap(a, b []int) bool {
	return slices.ContainsFunc(a, func(n int) bool { return slices.Contains(b, n) })
}

// add takes the next gesture, which may complete what the last few began.
func (l *learner) add(g bridge.Gesture) {
	m := &move{Gesture: g, action: actions[g.Kind], names: g.On.Names}
	if m.action == click || m.action == press {
		m.Entry = bridge.Entry{}
	}
	switch {
	case g.Kind == bridge.Clicked && l.addPicked(g), l.addOption(m), g.Doubled && l.addSecondClick(m):
		return
	case len(g.Changed) == 1 && g.Changed[0].Element == g.On.Element && g.On.Role == "combobox" && m.action == click && len(g.After.Lines) <= len(g.Before.Lines):
		// Its list has closed again, on a choice that was made with keys.
		m.action, m.names, m.Entry = choose, g.On.Opens, bridge.Entry{Values: []string{g.Changed[0].Entry.Text}}
	case g.Kind == bridge.Attached:
		l.dropFileButton(m)
	case g.Kind == bridge.Answered && g.On.Type == "prompt" && g.On.Label == "OK":
		response := &move{Gesture: bridge.Gesture{Kind: bridge.Typed, Entry: g.Entry, Origin: g.Origin, Popup: g.Popup, Before: g.Before, After: g.Before}, action: fill}
		response.On.Label, response.names = "Response", []bridge.Naming{{Name: "Response"}}
		l.moves = append(l.moves, response)
	}
	l.moves = append(l.moves, m)
}

// addPicked turns the clicks in a calendar, or on a number's arrows, into a fill of the field that they set.
func (l *learner) addPicked(g bridge.Gesture) bool {
	last := l.last()
	i := slices.IndexFunc(g.Changed, func(field bridge.Subject) bool {
		return isMoment(field.Entry.Text) && field.Entry.Text != g.On.Label || len(g.Changed) == 1 && field.Role == "spinbutton" && g.On.Role == "button"
	})
	if last.action == fill && overlap(last.panel, g.On.BroughtBy) && (i < 0 || g.Changed[i].Element == last.On.Element) {
		if last.absorb(g); i >= 0 {
			last.Entry = g.Changed[i].Entry
		}
		return true
	}
	if i < 0 || len(g.Changed) > 2 || g.Before.URL != g.After.URL || g.On.Role == "option" && l.sheet.hasCell(g.On.Label) && hasLetter(g.On.Label) {
		return false
	}
	field := g.Changed[i]
	m := &move{Gesture: g, action: fill, names: field.Names}
	m.On, m.Entry, m.Untouched = field, field.Entry, nil
	m.On.Entry = bridge.Entry{}
	m.panel = slices.DeleteFunc(slices.Clone(g.On.BroughtBy), func(id int) bool { return id <= slices.Max(append(field.BroughtBy, 0)) })
	for turned := (&move{}); len(l.moves) > 0; l.moves = l.moves[:len(l.moves)-1] {
		last = l.last()
		isPart := overlap(m.panel, last.On.BroughtBy) || last.action == click && (slices.Contains(m.panel, last.ID) || last.isOn(turned))
		if !isPart || last.Wrote {
			break
		}
		turned, m.Before = last, last.Before
	}
	l.moves = append(l.moves, m)
	return true
}

// addOption turns opening a list, searching it and taking an option into one select.
func (l *learner) addOption(m *move) bool {
	label, last := l.optionTaken(m), l.last()
	switch {
	case label == "" || m.movedOn():
		return false
	case last.action == choose && overlap(last.panel, m.On.BroughtBy) && l.isOption(m, last):
		last.absorb(m.Gesture)
		last.Entry.Values = toggled(last.Entry.Values, label)
		return true
	}
	at := l.opener()
	if at < 0 {
		return false
	}
	opener := l.moves[at]
	chosen := &move{Gesture: opener.Gesture, action: choose, names: opener.On.Opens}
	for _, part := range l.moves[at:] {
		if chosen.panel = append(chosen.panel, part.ID); part.action == fill {
			chosen.searched = part.Entry.Text
		}
	}
	if m.action == click && (!l.isOption(m, opener) || m.On.Role != "option" && !overlap(chosen.panel, m.On.BroughtBy)) {
		return false
	}
	chosen.Came, chosen.Messages, chosen.Untouched, chosen.Wrote, chosen.Trouble = nil, nil, nil, false, ""
	chosen.absorb(m.Gesture)
	chosen.Entry, chosen.On.Entry, chosen.On.Label = bridge.Entry{Values: []string{label}}, bridge.Entry{}, chosen.label()
	l.moves = append(l.moves[:at], chosen)
	return true
}

func toggled(values []string, value string) []string {
	if i := slices.Index(values, value); i >= 0 {
		return slices.Delete(slices.Clone(values), i, i+1)
	}
	return append(slices.Clone(values), value)
}

// optionTaken is the label that a click or Enter would have chosen, if it was in a list.
func (l *learner) optionTaken(m *move) string {
	switch {
	case m.Kind == bridge.Clicked:
		return m.On.Label
	case m.Key != "Enter":
		return ""
	case m.Item == "" && !m.Wrote && len(m.Changed) == 1 && m.Changed[0].Element == m.On.Element:
		return m.Changed[0].Entry.Text
	}
	return m.Item
}

// isOption tells a choice from a command: a menu's "Archive" stays a click.
func (l *learner) isOption(m, opener *move) bool {
	switch m.On.Role {
	case "option":
		return true
	case "button", "link":
		return l.sheet.hasCell(m.On.Label)
	case "", "clickable", "menuitem", "menuitemradio", "treeitem":
		return l.sheet.hasCell(m.On.Label) || opener.On.Role == "combobox"
	}
	return false
}

// opener returns where the last moves begin that only opened a list and searched it, or -1.
func (l *learner) opener() int {
	found := -1
	for at := len(l.moves) - 1; at >= 0; at-- {
		m := l.moves[at]
		isInList := func(later *move) bool {
			return later.On.Element == m.On.Element || slices.Contains(later.On.BroughtBy, m.ID)
		}
		if m.action != click && m.action != fill || !all(l.moves[at+1:], isInList) && found >= 0 && !isTextField(m) {
			break
		}
		if len(m.On.Opens) > 0 && all(l.moves[at+1:], isInList) {
			found = at
		}
		if !isTextField(m) {
			break
		}
	}
	return found
}

func all(moves []*move, passes func(*move) bool) bool {
	return !slices.ContainsFunc(moves, func(m *move) bool { return !passes(m) })
}

func isTextField(m *move) bool {
	return m.Kind == bridge.Typed || slices.Contains([]string{"textbox", "searchbox", "spinbutton"}, m.On.Role) || m.On.Role == "combobox" && m.On.Type != ""
}

// addSecondClick knows that people double-click what takes one click. Two clicks that each added something stay two.
func (l *learner) addSecondClick(m *move) bool {
	first := l.last()
	isButton := m.On.Role == "button" || m.On.Role == "link"
	if first.action != click || !first.isOn(m) || isButton && len(first.Came) > 0 && len(m.Came) > 0 && !first.Wrote {
		return false
	}
	if !isButton && !isTextField(m) && len(first.Came) == 0 {
		first.action = doubleClick
	}
	first.absorb(m.Gesture)
	first.ID, first.Stirred = m.ID, first.Stirred || m.Stirred
	return true
}

// dropFileButton takes out the click that opened the file chooser. Its control may be the only one with a name.
func (l *learner) dropFileButton(m *move) {
	if last := l.last(); last.action == click && len(last.Came) == 0 && !last.Wrote && !last.Altered {
		if l.moves = l.moves[:len(l.moves)-1]; len(m.names) == 0 {
			m.names = last.names
		}
	}
}
