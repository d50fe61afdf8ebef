package job

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"fastbrowser/server/internal/result"
)

const (
	mostListed          = 20
	longestListedReason = 200
	longestHeldCell     = 60
)

// Conclude makes the latest row's result, which by now has the page in it, that of the whole job.
func (s *Shift) Conclude(ctx context.Context) {
	r, viewer := &s.Result, s.call.Runner.View
	r.Job, r.Rows = s.job.ID, new(s.job.Counts())
	s.listRows()
	r.Steps, r.Notes = s.placedSteps(), slices.Concat(advice(r), s.tellReads(ctx), s.notes, r.Notes)
	if s.private = nil; len(s.job.Todo.Private) > 0 && r.Rows.Pending+r.Rows.Rejected+r.Rows.Held > 0 {
		s.private = s.job.Todo.Rows
	}
	if r.Rows.Pending == 0 {
		s.approval = nil
	}
	s.call.Grants.keep(s.job.ID, s.grant)
	if n := len(slices.DeleteFunc(s.job.rivals(func(row Row) bool { return s.job.State(row) == Skipped }), func(c claim) bool { return c.standing != claimed })); n > 0 {
		r.Notes = append(r.Notes, fmt.Sprintf("%d of the skipped rows are held by another job, so they may not be on the site. fast-browser jobs %s lists them.", n, r.Job))
	}
	if leftOut := s.job.Todo.LeftOut; len(leftOut) > 0 {
		r.Notes = append(r.Notes, "Left out of the file: "+strings.Join(leftOut, "; ")+".")
	}
	if r.Status == result.Paused && viewer.Turn != nil && s.tab != "new" {
		viewer.End()
		viewer.Memory.StayWith(s.tab)
	}
}

// tellReads gives what no result has given yet. It stays untold if the caller is not there to have it.
func (s *Shift) tellReads(ctx context.Context) (notes []string) {
	kept := s.job.reads
	all, next, isAll := kept.untold()
	if s.Result.Reads, s.told, s.dropped = all, kept.told(), s.call.Runner.View.Dropped; ctx.Err() == nil && next != s.told {
		kept.setTold(next)
	}
	if !isAll {
		return []string{fmt.Sprintf("More has been read: resume %q gives the next rows' reads, and --out writes them all.", s.job.ID)}
	}
	return nil
}

// placedSteps gives the latest row's steps the places that they have in the plan, and a record's last line stands for all. What they read is in Reads.
func (s *Shift) placedSteps() []result.StepResult {
	steps := []result.StepResult{}
	skipTo := func(place int) {
		for steps = steps[:min(len(steps), place)]; len(steps) < place; {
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

// listRows lists the last of the held rows, and the first of the rejected ones.
func (s *Shift) listRows() {
	r, j := &s.Result, s.job
	for row := range j.Todo.All() {
		outcome := j.Outcome(row)
		if outcome.State != Held && (outcome.State != Rejected || len(r.RejectedRows) == mostListed) {
			continue
		}
		listed := result.HeldRow{Row: row.Number, Line: row.Line, Code: outcome.Code}
		for _, cell := range j.Todo.Shown(row.Row).Cells[:min(len(row.Cells), 3)] {
			listed.Cells = append(listed.Cells, result.Clip(s.call.Runner.View.Secrets.Text(cell), longestHeldCell))
		}
		if outcome.State == Held {
			r.HeldRows = append(r.HeldRows, listed)
		} else {
			r.RejectedRows, r.Untrusted = append(r.RejectedRows, result.RejectedRow{HeldRow: listed, Reason: result.Clip(outcome.Reason, longestListedReason)}), result.Untrusted
		}
	}
	r.HeldRows = r.HeldRows[max(0, len(r.HeldRows)-mostListed):]
}

// advice says what the caller is to do next.
func advice(r *result.Result) (notes []string) {
	switch rows := r.Rows; {
	case r.Status == result.Paused:
		notes = append(notes, fmt.Sprintf("The job is not finished. Call again with resume %q.", r.Job))
	case rows.Pending > 0:
		notes = append(notes, fmt.Sprintf(`Once the cause is mended, resume %q goes on with the pending rows. With other steps, send all the rows again with repeats "skip".`, r.Job))
	}
	if r.Rows.Rejected > 0 {
		notes = append(notes, fmt.Sprintf("A rejected row was not entered. To enter it, give the mended rows with resume %q.", r.Job))
	}
	if r.Rows.Held > 0 {
		notes = append(notes, fmt.Sprintf("A held row may or may not have been entered, and is never tried again. Have the person check the site, and then run fast-browser jobs %s with --done ROW or --retry ROW.", r.Job))
	}
	if max(r.Rows.Held, r.Rows.Rejected) > mostListed {
		notes = append(notes, fmt.Sprintf("Only %d rows of each kind are listed; fast-browser jobs %s lists them all.", mostListed, r.Job))
	}
	return notes
}
