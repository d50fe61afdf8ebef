package job

import (
	"context"
	"regexp"
	"slices"

	"fastbrowser/bridge"
	"fastbrowser/server/internal/step"
)

// A row's input: what the journal is told before it, and what it may have done.

// send tells the journal first.
func (s *Shift) send(ctx context.Context, st step.Step, action bridge.Action) (bridge.Outcome, error) {
	a, turn := s.row, s.call.Runner.View.Turn
	if st.OpensURL() {
		a.asked, a.arriving = action.Text, st.Index
	}
	if a.isLookup {
		return turn.Act(ctx, action)
	}
	again := st.IsRepeatable(action.Text) && action.Turns == nil
	// A field may save itself: this one has before, or no step follows that could.
	savesItself := st.SetsField() && (s.writers[st.Index] || !slices.ContainsFunc(s.later(), maySubmit))
	if err := s.announceInput(again && !savesItself); err != nil {
		return bridge.Outcome{}, Refusal(err, s.job.ID)
	}
	if st.Kind.Mutates && !slices.ContainsFunc(s.later(), func(next step.Step) bool { return next.Kind.Mutates || next.Next != "" }) {
		a.isFinishing.Store(givesInput(st))
	}
	outcome, err := turn.Act(ctx, action)
	if outcome.Sent && outcome.Verified {
		s.precedents[st.Index] = outcome.Precedent
	}
	if outcome.Sent && givesInput(st) {
		s.noteInput(st, action, outcome, again)
	}
	if outcome.Wrote && err == nil {
		err = Refusal(s.announceInput(false), s.job.ID)
	}
	return outcome, err
}

// announceInput records that input is about to be sent. If it fails, that input must not be.
func (s *Shift) announceInput(repeatable bool) error {
	a := s.row
	if a.held || a.begun && repeatable {
		return nil
	}
	if a.begun, a.held = true, !repeatable; repeatable {
		return s.job.journal.write(eventOf(a.Row, Outcome{State: Pending}))
	}
	return s.job.hold(a.Row)
}

func (s *Shift) noteInput(st step.Step, action bridge.Action, outcome bridge.Outcome, again bool) {
	a := s.row
	if s.writers[st.Index] = s.writers[st.Index] || outcome.Wrote; outcome.Wrote && outcome.Verified {
		a.wrote = append(a.wrote, st.Index+1)
	}
	switch {
	case again:
	case !outcome.Wrote && s.onlyOpens(st, outcome):
		a.opened = true
	default:
		a.opened, a.submitted, a.button = true, true, &leftover{step: st, before: action.Control}
	}
	if st.FillsWhole() && step.HasCells(s.Steps[st.Index].Text()) && action.Text != "" && !s.job.Todo.typesPrivate(s.Steps[st.Index]) {
		a.typed = append(a.typed, &leftover{step: st, before: action.Control, after: &bridge.Control{Value: action.Text}})
	}
	// A field's input is as good as what sends it.
	isSentLater := !maySubmit(st) && slices.ContainsFunc(s.later(), maySubmit)
	a.touched, a.mayHaveStored = true, a.mayHaveStored || a.isDrastic || !isSentLater && !onlyLooks(action.Control)
}

var searchWords = regexp.MustCompile(`(?i)^(search|find|look ?up|filter|show|view|suche|anzeigen|recherche|buscar|cerca|zoek|поиск|найти|検索|搜索)|^(go|track|check|open|details)$`)

func onlyLooks(c bridge.Control) bool {
	return slices.Contains([]string{"searchbox", "tab"}, c.Role) || c.Role == "link" && !storeWords.MatchString(c.Label) || searchWords.MatchString(c.Label) || searchWords.MatchString(c.Stakes.Submit)
}

var storeWords = regexp.MustCompile(`(?i)^(add|save|create|submit|register|mark|archive|approve|speichern|hinzufügen|enregistrer|ajouter|guardar)`)

// onlyOpens reports whether an input that began no write has merely led to the row's fields. A page may also store
// a record without one, so once a cell has been typed that takes a step for a line, or a site that is known to write.
func (s *Shift) onlyOpens(st step.Step, outcome bridge.Outcome) bool {
	if st.Kind.Writes && !st.TypesLineBreak(st.Text()) {
		return true
	}
	later := s.later()
	writesLater := slices.ContainsFunc(later, func(next step.Step) bool { return s.writers[next.Index] })
	return outcome.Verified && !s.row.isDrastic && slices.ContainsFunc(later, step.Step.SetsField) && (s.row.typed == nil || s.Steps[st.Index].Each || writesLater)
}

// hasEntered is false of a row that has only searched and read. A page may store a record with no request, so that takes more than the lack of a write.
func (s *Shift) hasEntered(steps []step.Step) bool {
	a, turn := s.row, s.call.Runner.View.Turn
	reads := slices.ContainsFunc(steps, func(st step.Step) bool { return st.Kind.Reads })
	return a.touched && (!reads || a.mayHaveStored || len(a.wrote) > 0 || turn == nil || turn.HasWritten())
}
