package job

import (
	"cmp"
	"context"
	"fmt"
	"reflect"
	"slices"

	"fastbrowser/bridge/code"
	"fastbrowser/server/internal/fault"
	"fastbrowser/server/internal/rowfile"
)

// takeChanges takes in what comes with a resume: a locale, which settles the cells that stopped the job, repeats, signIn and mended rows.
// Nothing is changed unless all of it is sound. What the person has not seen, their grant does not cover.
func (s *Shift) takeChanges(ctx context.Context) (err error) {
	j, q := s.job, s.call.Request
	if s.private != nil {
		j.Todo.Rows = s.private
	}
	before := j.Todo
	defer func() {
		if err != nil {
			j.Todo = before
		}
	}()
	w := &j.Todo
	w.Locale, w.Repeats, w.SignIn = cmp.Or(q.Locale, w.Locale), cmp.Or(q.Repeats, w.Repeats), cmp.Or(q.SignIn, w.SignIn)
	w.Sheet, w.Encoding = cmp.Or(q.Sheet, w.Sheet), cmp.Or(q.Encoding, w.Encoding)
	if q.Key != nil && !slices.Equal(w.placesOf(q.Key), w.placesOf(w.Key)) {
		return fault.New(code.Invalid, "A job keeps its key: leave key out, or send the rows as a new job.")
	}
	if err = w.checkKnowable(); err != nil {
		return err
	}
	var changed []int
	if s.call.hasRows() {
		if changed, err = s.takeMended(); err != nil {
			return err
		}
	}
	if w.Origin == "" && j.Counts().Pending+len(changed) > 0 {
		if err = s.call.locate(ctx, w, s.Steps); err != nil {
			return err
		}
	}
	if len(changed) > 0 || w.Repeats != before.Repeats && !w.passesOver() || w.SignIn != before.SignIn || before.Locale != "" && w.Locale != before.Locale {
		s.approval = s.call.Runner.Approval
	}
	if !reflect.DeepEqual(*w, before) {
		if err = j.saveWork(); err != nil {
			return err
		}
	}
	var events []event
	for _, number := range changed {
		events = append(events, eventOf(w.Row(number), Outcome{State: Pending}))
	}
	return j.note(events...)
}

func (s *Shift) takeMended() (changed []int, err error) {
	w := &s.job.Todo
	read, err := s.call.readRows(w)
	if err != nil {
		return nil, err
	}
	given, err := w.group(read.Rows, s.Steps)
	if err != nil {
		return nil, err
	}
	records, changed, ignored, err := s.job.mended(given)
	if err != nil {
		return nil, err
	}
	// A private cell that is mended looks the same on the disk, so it can be told only from the one in memory.
	for row := range w.All() {
		isSame := slices.EqualFunc(row.Lines(), records[row.Number-1].Lines(), func(a, b rowfile.Row) bool { return slices.Equal(a.Cells, b.Cells) })
		if !isSame && !w.lacksCells(row) && !slices.Contains(changed, row.Number) {
			changed = append(changed, row.Number)
		}
	}
	if w.Rows = records; ignored > 0 {
		s.notes = append(s.notes, fmt.Sprintf("Changes to rows that are verified, held or skipped were not entered: there are %d.", ignored))
	}
	return changed, s.call.validate(w, s.Steps, func(row Row) bool { return slices.Contains(changed, row.Number) })
}
