package proof

import (
	"slices"
	"strings"
	"time"
	"unicode"
)

// History is what a reading knows from the step's readings before it.
type History struct {
	// Held is true if the control showed its outcome when it was last seen.
	Held bool
	// lapsed is true once a text that was left over has been seen to be gone.
	lapsed bool
	// changed is true once the page has differed from before.
	changed bool
	// wasWhole is true once the text that is to go has been seen as a name of its own.
	wasWhole bool
	// passedErrors are those that have shown since the last write was answered, though they may have gone.
	passedErrors []Sign
	sighting
}

// sighting is of the expected text. A message that showed and went was shown, unless the page took it back.
type sighting struct {
	line        string
	first, last time.Time
	// heard is the last sight of it on a page that had taken in all its answers.
	heard time.Time
	// gone is when it was first missed.
	gone      time.Time
	inMessage bool
	// expiries are when the timers that were pending at the last sight of it are due, if they are long enough to be its life.
	expiries []time.Time
	// beside is what else the page had newly said by then.
	beside []string
	// wasRewritten is true if the page had written it again, where it was left over.
	wasRewritten bool
	takenBack    bool
}

func (s *sighting) hasGone() bool { return !s.gone.IsZero() }

// Add takes in the next reading.
func (h *History) Add(w Want, before, now Reading) {
	if seen := now.Own; seen != nil && (seen.Holds || !seen.Gone) {
		h.Held = seen.Holds
	}
	h.lapsed = h.lapsed || w.MayOutlive && !now.Paused && !now.Partial && len(now.lines) == 0
	h.changed = h.changed || now.signature != before.signature || now.Page != before.Page || now.URL != before.URL || w.InDialog
	h.wasWhole = h.wasWhole || before.textGone == present && !before.onlyInLongerName || now.textGone == present && !now.onlyInLongerName

	t, signs := trial{Want: w, before: before, now: now}, newSigns(before, now)
	h.keepError(t, signs)
	if !now.Paused && !now.Partial {
		h.see(t, signs)
	}
}

func (h *History) keepError(t trial, signs []Sign) {
	if slices.ContainsFunc(t.writes(), Request.isOpen) || slices.ContainsFunc(t.writes(), Request.hasFailed) && !t.now.IsAtRest() {
		h.passedErrors = nil // it may be of a try that is made again
	} else if i := slices.IndexFunc(signs, func(s Sign) bool { return s.Kind == signError }); i >= 0 && !t.before.Baseline.elsewhere {
		h.passedErrors = signs[i : i+1]
	}
}

func (s *sighting) see(t trial, signs []Sign) {
	var said []string
	for _, sign := range signs {
		// A clock or a count says nothing new.
		if words := strings.Join(strings.FieldsFunc(sign.text(), func(r rune) bool { return !unicode.IsLetter(r) }), " "); words != "" {
			said = append(said, words)
		}
	}
	if lines := t.linesStating(); len(lines) > 0 {
		s.seeShown(t, lines[0], signs, said)
		return
	}
	if s.line == "" {
		return
	}
	if news := t.now.Activity.newsAt; !s.hasGone() {
		s.gone = t.now.At
		// What an answer removes was shown in advance. So was a record, which has no time to run out.
		hasExpired := s.heard.After(news) && slices.ContainsFunc(s.expiries, func(due time.Time) bool { return due.Before(t.now.At.Add(Beat)) })
		s.takenBack = !hasExpired && news.After(s.first) && s.last.Sub(news) < Moment || !s.inMessage && t.now.Activity.typed.spells(t.Text)
	}
	isNew := func(text string) bool { return !slices.Contains(s.beside, text) }
	s.takenBack = s.takenBack || !t.replaced() && slices.ContainsFunc(said, isNew)
}

// seeShown notes a reading in which the text shows.
func (s *sighting) seeShown(t trial, line string, signs []Sign, said []string) {
	if s.line == "" || s.hasGone() {
		*s = sighting{first: t.now.At}
	}
	s.line, s.last, s.beside, s.wasRewritten = line, t.now.At, said, s.wasRewritten || t.now.rewritten
	if !t.now.Activity.answeredAt.After(t.now.TakenIn) {
		s.heard = t.now.At
	}
	s.expiries = nil
	for _, timer := range t.now.timers {
		if milliseconds(timer.DelayMs) > Moment {
			s.expiries = append(s.expiries, t.now.At.Add(milliseconds(timer.DueMs)))
		}
	}
	s.inMessage = slices.ContainsFunc(signs, func(sign Sign) bool { return sign.Marked && sign.isMessage() && NewPhrase(t.Text).IsIn(sign.text()) })
}

// wasShown is true of a text that came with the input and went by itself.
func (t trial) wasShown() bool {
	isNew := len(t.before.linesWith(t.Text)) == 0 || t.now.lapsed || t.now.wasRewritten
	// What had gone before a write began says nothing of it.
	isEarlier := slices.ContainsFunc(t.writes(), func(w Request) bool { return w.began.After(t.now.gone) })
	return t.now.hasGone() && !t.now.takenBack && isNew && !isEarlier
}
