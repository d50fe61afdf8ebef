package teach

import (
	"regexp"
	"slices"
	"strings"

	"fastbrowser/bridge"
)

// longestCaption is the most words on something that has no role, and yet sends a form.
const longestCaption = 3

var dismissing = regexp.MustCompile(`(?i)^\W*(cancel|close|dismiss|back|abbrechen|schließen|annuler|fermer|cancelar|cerrar|annulla|chiudi|[x×✕])\W*$`)

// tidy leaves the moves that a person would write down.
func (l *learner) tidy() {
	l.dropSignIn()
	l.dropDetours()
	l.dropStrays()
	l.dropFailedTries()
	l.mergeEntries()
}

// takesCell reports whether the move has something of the row in it, however that is spelt.
func (l *learner) takesCell(m *move) bool { return len(l.columnsIn(m)) > 0 }

// dropSignIn takes out a sign-in that comes before any cell, with all that led to it. A row does not repeat it.
func (l *learner) dropSignIn() {
	end := 0
	for i, isSigningIn := 0, false; i < len(l.moves) && len(l.sheet.Rows) > 0 && !l.takesCell(l.moves[i]); i++ {
		m := l.moves[i]
		if isSigningIn = isSigningIn || m.Entry.Sensitive; isSigningIn && (m.Wrote || m.movedOn()) {
			end, isSigningIn = i+1, false
		}
	}
	l.moves = l.moves[end:]
}

// dropDetours takes out what was opened and closed again, and pages that were visited and left.
func (l *learner) dropDetours() {
	var kept []*move
	for _, m := range l.moves {
		kept = append(kept, m)
		if from := l.detourStart(kept); from >= 0 {
			kept = kept[:from]
		} else if m.action == navigate {
			// Whatever links led here, the address alone will do.
			for n := len(kept); n > 1 && kept[n-2].onlyLooks() && kept[n-2].Popup == m.Popup; n-- {
				kept = slices.Delete(kept, n-2, n-1)
			}
		}
	}
	l.moves = kept
}

// onlyLooks is true of a move that enters nothing and sends nothing.
func (m *move) onlyLooks() bool {
	return !m.enters() && !m.Wrote && len(m.Changed)+len(m.Elsewhere) == 0
}

// detourStart returns where the moves begin that the last one has taken back, or -1.
func (l *learner) detourStart(moves []*move) int {
	last := moves[len(moves)-1]
	for from := len(moves) - 1; from >= 0 && moves[from].onlyLooks(); from-- {
		first := moves[from]
		isBack := first.Before.URL == last.After.URL
		switch {
		case first.Popup != last.Popup, last.action != navigate && l.takesCell(first):
			return -1 // that may be how a value is picked
		case first == last:
		case isBack && first.movedOn() && last.movedOn() && (last.action == navigate || last.On.Role == "link" || last.dismisses(first)):
			return from
		case isBack && len(first.Came) > 0 && slices.Equal(sorted(first.Before.Lines), sorted(last.After.Lines)) && last.dismisses(first):
			return from
		}
	}
	return -1
}

func sorted(lines []string) []string { return slices.Sorted(slices.Values(lines)) }

// dismisses tells closing a panel from choosing in it, which may leave the page's text as it was too.
func (m *move) dismisses(opener *move) bool {
	isOutside := m.On.Role == "" && !slices.Contains(m.On.BroughtBy, opener.ID)
	return m.Key == "Escape" || m.action == click && (isOutside || m.isOn(opener) || dismissing.MatchString(m.On.Label))
}

// dropStrays gives what followed a click that did nothing to the move before it, whose doing it was.
func (l *learner) dropStrays() {
	moves := l.moves
	l.moves = nil
	for i, m := range moves {
		if l.isStray(m, moves[i+1:]) {
			l.last().absorb(m.Gesture)
		} else {
			l.moves = append(l.moves, m)
		}
	}
}

func (l *learner) isStray(m *move, later []*move) bool {
	brings := slices.ContainsFunc(later, func(next *move) bool { return slices.Contains(next.On.BroughtBy, m.ID) && !next.isOn(m) })
	isInert := !m.Stirred && !m.Wrote && !m.movedOn() && len(m.Changed)+len(m.Came) == 0 && m.Trouble == ""
	switch {
	case m.enters(), m.action == navigate, m.Kind == bridge.Answered:
		return false
	case m.action == rightClick:
		return !brings
	case m.Key == "Escape":
		return l.last().enters() || len(m.After.Lines) >= len(m.Before.Lines)
	case m.action == press:
		return isInert
	case isTextField(m), m.On.Role == "combobox", l.last().action == choose && l.last().isOn(m):
		// A field's own list is no reason to click it, but a dialog that it opens is.
		return !brings || len(later) > 0 && later[0].On.Element == m.On.Element || l.last().enters() && !slices.Contains(later[0].On.BroughtBy, m.ID)
	case m.On.Role != "":
		return isInert
	case m.Dragged:
		return !m.Wrote
	}
	isCaption := len(m.names) > 0 && len(strings.Fields(m.On.Label)) <= longestCaption
	isRecord := l.sheet.hasCell(m.On.Label) && !l.last().Wrote
	isItem := l.last().action == click && slices.Contains(m.On.BroughtBy, l.last().ID) && !l.last().Wrote && !shows(m.After.Lines, m.On.Label)
	isButton := isCaption && (m.Wrote || !l.last().Wrote && (brings || m.movedOn()))
	return isInert || !isRecord && !isItem && !isButton
}

// dropFailedTries takes out a submit that the page turned away, if the person then mended the form and sent it again.
func (l *learner) dropFailedTries() {
	moves := l.moves
	l.moves = nil
	for i, tried := 0, (&move{}); i < len(moves); i++ {
		m, next := moves[i], i+1
		// An objection that stays after a second try is that try's too.
		if !m.enters() && m.Trouble == "" && len(m.Messages) == 0 && m.isOn(tried) && slices.Contains(m.After.Signs, tried.Trouble) {
			m.Trouble = tried.Trouble
		}
		for next < len(moves) && (moves[next].On.Type == "alert" || !moves[next].enters() && dismissing.MatchString(moves[next].On.Label)) {
			next++
		}
		rest := slices.IndexFunc(moves[next:], func(later *move) bool { return !later.enters() })
		if !m.enters() && m.Trouble != "" && rest >= 0 && (moves[next+rest].isOn(m) || m.action == press || moves[next+rest].action == press) {
			i, tried = next-1, m
			continue
		}
		l.moves = append(l.moves, m)
	}
}

// mergeEntries gives each field of a form one move, in the place of the first and with the value of the last.
func (l *learner) mergeEntries() {
	moves := l.moves
	l.moves = nil
	form := 0
	for _, m := range moves {
		i := slices.IndexFunc(l.moves[form:], func(earlier *move) bool { return earlier.isSameField(m) })
		if !m.enters() || i < 0 {
			if l.moves = append(l.moves, m); !m.enters() {
				form = len(l.moves)
			}
			continue
		}
		earlier := l.moves[form+i]
		entry := m.Entry
		if m.panel != nil && m.action == choose && earlier.action == choose {
			entry.Values = slices.Concat(stillChosen(earlier, m), entry.Values)
		}
		if m.isRadio() || m.action != earlier.action {
			earlier.action, earlier.names, earlier.On = m.action, m.names, m.On
		}
		earlier.Entry, earlier.Secret, earlier.searched, earlier.Trouble = entry, m.Secret, m.searched, ""
		l.last().absorb(m.Gesture)
	}
}

func (m *move) isSameField(other *move) bool {
	return m.isOn(other) || m.isRadio() && other.isRadio() && m.On.Group != "" && m.On.Group == other.On.Group
}

// stillChosen tells adding to a list of several choices from changing one's mind.
func stillChosen(earlier, later *move) []string {
	return slices.DeleteFunc(slices.Clone(earlier.Entry.Values), func(label string) bool {
		return slices.Contains(later.Entry.Values, label) || shows(earlier.Before.Lines, label) || !shows(later.After.Lines, label)
	})
}
