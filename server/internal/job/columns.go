package job

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"fastbrowser/bridge"
	"fastbrowser/bridge/code"
	"fastbrowser/server/internal/cell"
	"fastbrowser/server/internal/fault"
	"fastbrowser/server/internal/result"
	"fastbrowser/server/internal/step"
)

const mostBadCellsNamed = 40

// columns has what each fill takes from all the lines: one cell tells how to read another.
type columns struct {
	byStep map[int]*cell.Column
	// starts has the place of each row's first line.
	starts []int
}

func (w *Work) columnsFor(steps []step.Step) (columns, error) {
	locale, err := cell.ParseLocale(w.Locale)
	if err != nil {
		return columns{}, fault.Invalid(err)
	}
	all, lines := columns{byStep: map[int]*cell.Column{}}, 0
	for _, record := range w.Rows {
		all.starts, lines = append(all.starts, lines), lines+1+len(record.More)
	}
	place := func(line int) string {
		number, _ := slices.BinarySearch(all.starts, line+1)
		return strings.ToLower(w.Row(number).at(line - all.starts[number-1]).String())
	}
	for _, s := range steps {
		// A value that the plan spells out goes by the locale too, unless it is as its input takes it, as 1.250 is.
		if !s.FillsWhole() || s.Awaits() || !step.HasCells(s.Text()) && (w.Locale == "" || cell.ReadsTwoWays(s.Text())) {
			continue
		}
		cells := make([]cell.Cell, 0, lines)
		for row := range w.All() {
			for line := range 1 + len(row.More) {
				cells = append(cells, s.Filled(row.at(line).typed))
			}
		}
		all.byStep[s.Index] = cell.NewColumn(cells, locale, place)
	}
	return all, nil
}

// A precheck is what the form's fields have shown of all the rows' cells.
type precheck struct {
	seen map[int]bool
	// bad has, by row, why its cells do not fit.
	bad     map[int][]badCell
	options []string
	// own is the outcome of the row that was under way, if it is one of them.
	own Outcome
	// hasStopped says that the job is stopping for them, and isInDoubt for a column that can be read in two ways.
	hasStopped, isInDoubt bool
}

type badCell struct{ code, why string }

// checkColumn tries every row's cell in a field, as soon as one row has found it.
func (s *Shift) checkColumn(ctx context.Context, st step.Step, action bridge.Action) error {
	written, c := s.Steps[st.Index], &s.check
	if c.seen[st.Index] || !written.FillsWhole() && !written.Kind.Chooses || written.Awaits() || s.job.Todo.typesPrivate(written) || !s.takes(st.Index) {
		return nil
	}
	if c.seen == nil {
		c.seen, c.bad = map[int]bool{}, map[int][]badCell{}
	}
	c.seen[st.Index] = true
	byItsSteps := func(o Outcome) bool { return o.State == Verified && o.Reason == "" }
	isFirst := !s.row.submitted && !s.job.Todo.Checked && !slices.ContainsFunc(s.job.journal.outcomes, byItsSteps)
	if !isFirst && !cell.HasOwnForm(action.Control.InputType) {
		return nil
	}
	texts, unfit, err := s.textsFor(written, action.Control)
	if c.isInDoubt = err != nil; c.isInDoubt || !isFirst {
		return err
	}
	for row, cells := range unfit {
		c.bad[row] = append(c.bad[row], cells...)
	}
	// Another record's field may be another field.
	mayDiffer := step.HasCells(written.Target+written.Describe) || written.Kind.Chooses && step.OpensRecord(s.Steps[:st.Index+1])
	if step.HasCells(written.Text()+strings.Join(written.Values, "")) && !mayDiffer {
		if err := s.askField(ctx, st, action, texts); err != nil {
			return err
		}
	}
	if unfit[s.row.Number] != nil || !slices.ContainsFunc(s.later(), maySubmit) {
		return s.stopForBadCells()
	}
	return nil
}

// textsFor returns the rows that would enter each text, and those whose cell is no date or number. Its error is about the whole column.
func (s *Shift) textsFor(written step.Step, control bridge.Control) (texts map[string][]int, unfit map[int][]badCell, err error) {
	texts, unfit = map[string][]int{}, map[int][]badCell{}
	for row := range s.job.Todo.All() {
		for line := 0; (s.job.State(row).isOpen() || row.Number == s.row.Number) && (line == 0 || written.Each && line <= len(row.More)); line++ {
			st, isWanted, err := s.columns.expand(written, s.Steps, row, line)
			checked, invalid := step.Check([]step.Step{st})
			if !isWanted || err != nil || invalid != nil {
				continue
			}
			values := checked[0].Values
			if !st.Kind.Chooses {
				text, err := checked[0].TextFor(control)
				if _, isDoubt := errors.AsType[cell.Doubt](err); isDoubt {
					return nil, nil, fault.Between(fmt.Sprintf("Nothing was filled in %q, as %s does not fit it. ", control.Label, strings.ToLower(row.String())), fault.Invalid(err), "")
				} else if values = []string{text}; err != nil {
					unfit[row.Number], values = append(unfit[row.Number], badCell{code.ValueMismatch, fmt.Sprintf("For %q, %v.", control.Label, err)}), nil
				}
			}
			for _, text := range values {
				texts[text] = append(texts[text], row.Number)
			}
		}
	}
	return texts, unfit, nil
}

func (s *Shift) askField(ctx context.Context, st step.Step, action bridge.Action, rowsOf map[string][]int) error {
	texts, kind := slices.Sorted(maps.Keys(rowsOf)), code.ValueMismatch
	if st.Kind.Chooses {
		kind = code.OptionNotFound
	}
	misfits, _ := s.call.Runner.View.Turn.Misfits(ctx, action, texts) // a page that does not tell is tried row by row
	for i, why := range misfits[:min(len(misfits), len(texts))] {
		if why == "" {
			continue
		}
		for _, row := range slices.Compact(rowsOf[texts[i]]) {
			s.check.bad[row] = append(s.check.bad[row], badCell{kind, fmt.Sprintf("%q cannot take %q: %s.", action.Control.Label, result.Clip(texts[i], longestHeldCell), why)})
		}
		if st.Kind.Chooses && s.check.options == nil {
			s.check.options = action.Control.Options
		}
	}
	return ctx.Err()
}

// stopForBadCells stops the job, once, if any cell is known not to fit. The journal keeps why, for the results and the resume.
func (s *Shift) stopForBadCells() error {
	j, c := s.job, &s.check
	if len(c.bad) == 0 || j.Todo.Checked || s.row.submitted {
		return nil
	}
	var events []event
	var named []string
	for _, number := range slices.Sorted(maps.Keys(c.bad)) {
		row, outcome := j.Todo.Row(number), Outcome{State: Pending, Code: code.OptionNotFound}
		for _, bad := range c.bad[number] {
			if outcome.Reason = strings.TrimSpace(outcome.Reason + " " + s.call.Runner.View.Secrets.Text(bad.why)); bad.code == code.ValueMismatch {
				outcome.Code = bad.code
			}
		}
		if named = append(named, fmt.Sprintf("%v: %s", row, outcome.Reason)); number == s.row.Number {
			c.own = outcome
		}
		if j.isPending(row) {
			events = append(events, eventOf(row, outcome))
		}
	}
	if len(named) > mostBadCellsNamed {
		named = append(named[:mostBadCellsNamed], fmt.Sprintf("fast-browser jobs %s lists the other %d.", j.ID, len(named)-mostBadCellsNamed))
	}
	j.Todo.Checked, c.hasStopped = true, true
	if err := errors.Join(j.saveWork(), j.note(events...)); err != nil {
		return Refusal(err, j.ID)
	}
	refusal := fault.New(code.Invalid, "Some cells do not fit the form, so the job has stopped before its first submit. Resume with the mended rows, or as it is to have those rows rejected. %s", strings.Join(named, " "))
	refusal.Options = c.options
	return refusal
}
