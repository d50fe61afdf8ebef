package job

import (
	"fmt"
	"slices"
	"strings"

	"fastbrowser/server/internal/result"
)

const (
	mostHeldListed  = 20
	longestHeldCell = 60
)

// Conclude makes the latest row's result, which by now has the page in it, that of the whole job.
func (s *Shift) Conclude() {
	r, viewer := &s.Result, s.call.Runner.View
	r.Job, r.Rows, r.Reads, r.HeldRows = s.job.ID, new(s.job.Counts()), s.reads, heldRows(s.job, viewer.Secrets.Text)
	r.Steps, r.Notes = s.placedSteps(), slices.Concat(advice(r), s.notes, r.Notes)
	if leftOut := s.job.Todo.LeftOut; len(leftOut) > 0 {
		r.Notes = append(r.Notes, "Left out of the file: "+strings.Join(leftOut, "; ")+".")
	}
	if r.Status == result.Paused && viewer.Turn != nil && s.tab != "new" {
		viewer.End()
		viewer.Memory.StayWith(s.tab)
	}
}

// placedSteps gives the latest row's steps the places that they have in the plan. What they read is in Reads.
func (s *Shift) placedSteps() []result.StepResult {
	steps := []result.StepResult{}
	skipTo := func(place int) {
		for len(steps) < place {
			steps = append(steps, result.StepResult{Action: s.Steps[len(steps)].Action, Status: result.Skipped, MutationState: result.NotAttempted})
		}
	}
	for i, report := range s.Result.Steps {
		skipTo(s.Latest[i].Index)
		report.Text, report.Table, report.Cursor = "", nil, ""
		steps = append(steps, report)
	}
	if s.Latest != nil && s.Result.Error == nil {
		skipTo(len(s.Steps))
	}
	return steps
}

func heldRows(j *Job, hide func(string) string) (held []result.HeldRow) {
	for row := range j.Todo.All() {
		if j.State(row) == Held {
			listed := result.HeldRow{Row: row.Number, Line: row.Line, Code: j.Reason(row)}
			for _, cell := range row.Cells[:min(len(row.Cells), 3)] {
				listed.Cells = append(listed.Cells, result.Clip(hide(cell), longestHeldCell))
			}
			held = append(held, listed)
		}
	}
	return held[max(0, len(held)-mostHeldListed):]
}

// advice says what the caller is to do next.
func advice(r *result.Result) (notes []string) {
	switch rows := r.Rows; {
	case r.Status == result.Paused:
		notes = append(notes, fmt.Sprintf("The job is not finished. Call again with resume %q.", r.Job))
	case rows.Pending > 0:
		notes = append(notes, fmt.Sprintf("Once the cause is mended, resume %q goes on with the pending rows. Other steps make another job: leave out the rows that are verified or held.", r.Job))
	}
	if r.Rows.Held > 0 {
		notes = append(notes, "A held row may or may not have been entered, and is never tried again. Have the person check it on the site.")
	}
	if r.Rows.Held > mostHeldListed {
		notes = append(notes, fmt.Sprintf("Only the last %d held rows are listed; fast-browser jobs %s lists them all.", mostHeldListed, r.Job))
	}
	return notes
}
