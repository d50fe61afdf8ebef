package job

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"fastbrowser/bridge"
	"fastbrowser/bridge/code"
	"fastbrowser/server/internal/fault"
	"fastbrowser/server/internal/plan"
	"fastbrowser/server/internal/step"
)

// A lookup settles a held row by finding its record on the site. Finding nothing proves nothing, for a list may be paged or late.

// checkLookup refuses one that could enter something, or be proven by any record at all.
func checkLookup(steps []step.Step) error {
	proves, last := false, -1
	for i, s := range steps {
		if !s.Lookup {
			continue
		}
		if s.Each || s.Kind.Files || s.Kind.Drops || plan.AsWritten(s).IsDrastic() {
			return s.Refuse(errors.New("a lookup only looks: it takes no each, upload or drag, and no step that deletes, pays or sends"))
		}
		e := s.Expect
		proves, last = proves || step.HasCells(e.Text+e.Control+s.Target+s.Within+s.Match), i
	}
	switch {
	case last < 0:
	case !slices.ContainsFunc(steps, func(s step.Step) bool { return !s.Lookup }):
		return steps[last].Refuse(errors.New("lookup steps run only for a held row, so the job needs other steps too"))
	case !proves:
		return steps[last].Refuse(errors.New(`a lookup must find this row's own record: give it a cell to expect, as in {"text": "{{name}}"}`))
	}
	return nil
}

func (s *Shift) hasLookup() bool {
	return slices.ContainsFunc(s.Steps, func(st step.Step) bool { return st.Lookup })
}

// mayFindAnother is true if the lookup could be proven by a record that is being entered again, or by another row's.
func (w *Work) mayFindAnother(row Row, steps []step.Step, state func(Row) State) bool {
	var columns []string
	for _, s := range steps {
		if s.Lookup {
			columns = append(columns, step.ColumnsIn(s.Words()...)...)
		}
	}
	places, keys := w.placesOf(columns), w.keys()
	sought := w.spell(row.Row, places, keys)
	for other := range w.All() {
		mayBeThere := other.Number < row.Number || other.Number > row.Number && !state(other).isOpen()
		if mayBeThere && w.spell(other.Row, places, keys) == sought {
			return true
		}
	}
	return !w.passesOver()
}

// refuseCommitting keeps a lookup from the buttons with which a row is sent.
func (s *Shift) refuseCommitting(st step.Step, control bridge.Control) error {
	sends := func(other step.Step) bool {
		return maySubmit(other) && s.writers[other.Index] && strings.EqualFold(other.Target, control.Label)
	}
	if st.Kind.Mutates && slices.ContainsFunc(s.Steps, sends) {
		return fault.New(code.Invalid, "A lookup only looks, and %q sends a row.", control.Label)
	}
	return nil
}

// lookUp verifies a held row if its lookup is proven. Its error stops the job; a row that stays held does not.
func (s *Shift) lookUp(ctx context.Context, row Row) error {
	tried, latest, report := s.row, s.Latest, s.Result
	if s.sought[row.Number] = true; s.job.Todo.mayFindAnother(row, s.Steps, s.job.State) {
		s.noteRow("%v was not looked up, for the site may have another record that looks the same.", row)
		return nil
	}
	failure := s.seek(ctx, row)
	if fault.Code(failure) == code.SignedOut && s.signInAgain(ctx, failure) == nil {
		failure = s.seek(ctx, row)
	}
	if failure == nil {
		if err := s.job.settle(row, Outcome{State: Verified, Reason: "Found by its lookup."}, true); err != nil {
			return err
		}
	} else {
		s.leaveRow()
		if s.noteRow("%v was not found by its lookup: %s", row, plainMessage(failure)); tried != nil {
			s.row = tried
		}
		s.Latest, s.Result = latest, report
	}
	switch kind := fault.Code(failure); {
	case kind == code.Interrupted, kind == code.SignedOut, kind == code.JournalFailed, strings.HasPrefix(kind, "approval_"):
		delete(s.sought, row.Number)
		return failure
	case s.job.Todo.Start == "" || s.job.Counts().Pending == 0:
		return nil
	}
	return s.goToStart(ctx)
}

// noteRow keeps the first few notes, and the latest.
func (s *Shift) noteRow(format string, args ...any) {
	s.notes = append(s.notes[:min(len(s.notes), mostRowNotes)], fmt.Sprintf(format, args...))
}

func (s *Shift) seek(ctx context.Context, row Row) error {
	viewer := s.call.Runner.View
	if viewer.Turn == nil {
		if err := viewer.Begin(ctx, s.usualTab()); err != nil {
			return err
		}
	}
	s.row = &attempt{Row: row, isLookup: true, arriving: -1}
	s.dismissDialog(ctx)
	// What the row's own try has left on the page proves nothing.
	if first := s.Steps[slices.IndexFunc(s.Steps, func(st step.Step) bool { return st.Lookup })]; !first.OpensURL() {
		address := s.job.Todo.Start
		if p, err := s.call.planFor(s.Steps, s.columns, row, s.tab, false); err == nil && len(p.Steps) > 0 && p.Steps[0].OpensURL() {
			address = p.Steps[0].Text()
		}
		if err := s.goTo(ctx, address); err != nil {
			return err
		}
	}
	err := s.leaving(ctx, func() error {
		p, err := s.call.planFor(s.Steps, s.columns, row, s.tab, true)
		if err == nil && len(p.Steps) == 0 {
			return fault.New(code.Invalid, "This row skips all of its steps.")
		} else if err != nil {
			return err
		}
		return s.run(ctx, p)
	})
	if mayBeSignedOut(err) && viewer.Turn != nil && s.meetsSignIn(ctx, s.Latest[s.row.place], viewer.Turn.AsksForPassword(ctx)) {
		return errSignedOut()
	} else if err != nil {
		return err
	}
	for i, report := range s.Result.Steps {
		if written := s.Steps[s.Latest[i].Index].Expect.Text; isOnlyMention(written, s.Latest[i].Expect.Text, report.Matched, row.Cells) {
			return fault.New(code.NotMet, "The page has its words only in %q, which may be another record, or the search itself.", report.Matched)
		}
	}
	return nil
}

var aboutSearch = regexp.MustCompile(`(?i)\b(search\w*|results?|match\w*|found|suche\w*|treffer|ergebnis\w*|gefunden|recherche|résultats?|resultados?)\b`)

// isOnlyMention reports whether a line has the text as part of a longer name, or as a search's echo. written is that text with its {{cells}}.
func isOnlyMention(written, text, line string, cells []string) bool {
	before, after, has := strings.Cut(strings.ToLower(line), strings.ToLower(text))
	if !has || !step.HasCells(written) {
		return false
	}
	others := strings.Fields(strings.ToLower(strings.Join(cells, " ")))
	isName := func(word string) bool {
		word = strings.TrimRight(word, ".,")
		return word != "" && !slices.Contains(others, word) && !strings.ContainsFunc(word, func(r rune) bool { return !unicode.IsLetter(r) })
	}
	left, right := strings.Split(before, " "), strings.Split(after, " ")
	return aboutSearch.MatchString(before+" "+after) ||
		strings.HasPrefix(written, "{{") && len(left) > 1 && left[len(left)-1] == "" && isName(left[len(left)-2]) ||
		strings.HasSuffix(written, "}}") && len(right) > 1 && right[0] == "" && isName(right[1])
}
