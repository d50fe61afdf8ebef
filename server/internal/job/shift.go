package job

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"fastbrowser/bridge/code"
	"fastbrowser/server/internal/fault"
	"fastbrowser/server/internal/result"
	"fastbrowser/server/internal/step"
)

const (
	mostRowNotes = 5
	// mostRefusals in a row stop a job: the fault is then likelier the plan's or the site's.
	mostRefusals = 3
)

// A Shift is one call's work on a job. Each row is a plan of its own.
type Shift struct {
	// Steps are the job's, and Latest those that the latest row took, of which Result tells.
	Steps, Latest []step.Step
	Result        result.Result

	call *Call
	job  *Job
	grant
	// tab is where each row begins, wherever the one before it ended.
	tab string
	row *attempt
	// looked is the step up to which the row's optional fields have been looked at.
	looked  int
	columns columns
	check   precheck
	signIn  signIn
	// repeats counts the pending rows that other jobs have too.
	repeats int

	// sent says that a row has had input, and hasBegun that the tab has been brought to the rows' page.
	sent, hasBegun bool
	readLength     int
	notes          []string
}

// Work takes the job's pending rows until one stops it or the call is to return. The viewer still has the latest row's tab.
func (c *Call) Work(ctx context.Context, j *Job) (*Shift, error) {
	s := &Shift{Result: result.New(), call: c, job: j, tab: c.Request.Tab, grant: newGrant()}
	if kept, ok := c.Grants.take(j.ID); ok {
		if s.grant = kept; kept.dropped != nil && kept.dropped() {
			j.reads.setTold(kept.told)
		}
	}
	if s.approval == nil {
		s.approval = c.Runner.Approval
	} else {
		s.approval = s.approval.Continue(c.Asker)
	}
	c.Runner.Task, c.Route.Allowed, j.wasWorked = cmp.Or(j.Todo.Task, c.Runner.Task), j.Todo.Origins, true
	err := s.prepare(ctx)
	if c.Runner.Approval, c.Route.Start = s.approval, j.Todo.Start; err == nil {
		err = s.work(ctx)
	}
	s.sumUp(err)
	return s, Refusal(err, j.ID)
}

func (s *Shift) prepare(ctx context.Context) (err error) {
	j := s.job
	if j.Todo.Steps == nil {
		return nil // it has finished, and kept nothing
	}
	if s.Steps, err = step.Parse(j.Todo.Steps); err == nil && s.call.Request.Resume != "" {
		err = s.takeChanges(ctx)
	}
	if err == nil {
		s.signIn.steps, s.signIn.origins, err = s.call.signInFlow(j.Todo.SignIn)
	}
	if err == nil {
		s.columns, err = j.Todo.columnsFor(s.Steps)
	}
	if err == nil {
		err = j.openLedger()
	}
	if err == nil && !j.Todo.passesOver() {
		s.repeats = len(j.rivals(j.isPending))
	}
	if err == nil {
		err = j.passOverRivals()
	}
	if err == nil && j.Watch != nil {
		err = j.Watch(0)
	}
	return err
}

func (s *Shift) work(ctx context.Context) error {
	taken := 0
	for row := range s.job.Todo.All() {
		state := s.job.State(row)
		switch isSought := state == Held && s.hasLookup() && !s.sought[row.Number] && !s.job.Todo.lacksCells(row); {
		case state != Pending && !isSought:
			continue
		case ctx.Err() != nil:
			return ctx.Err()
		case taken > 0 && s.tired():
			return nil
		}
		taken++
		s.announce(fmt.Sprint("Row ", row.Number))
		s.job.Todo.hide(row, s.call.Runner.View.Secrets)
		take := s.take
		if state == Held {
			take = s.lookUp
		}
		if err := take(ctx, row); err != nil && s.check.hasStopped {
			return err // it names its own rows
		} else if err != nil {
			return inRow(row, Refusal(err, s.job.ID))
		}
	}
	return nil
}

// tired also keeps what rows have read within one result.
func (s *Shift) tired() bool {
	return !s.call.Deadline.IsZero() && (time.Now().After(s.call.Deadline) || s.readLength > result.ObservationBudget)
}

// take enters a pending row, unless something speaks against that. Its error stops the job.
func (s *Shift) take(ctx context.Context, row Row) error {
	j := s.job
	if err := j.ledger.refresh(); err != nil {
		return err
	}
	if _, taken := j.ledger.rival(row.Number); taken && j.Todo.passesOver() {
		return j.passOverRivals()
	}
	switch twin, hasTwin := j.ledger.twin(row.Number); {
	case hasTwin:
		return j.settle(row, Outcome{State: Rejected, Code: code.JobExists, Reason: fmt.Sprintf("Row %d has the same key.", twin.row)}, false)
	case j.Outcome(row).Code == code.ValueMismatch && j.Outcome(row).Reason != "":
		return j.settle(row, Outcome{State: Rejected, Code: code.ValueMismatch, Reason: j.Outcome(row).Reason}, false)
	case j.Todo.lacksCells(row):
		return fault.New(code.Invalid, "Passwords and card numbers are not kept with a job. Give its rows again with resume.")
	}
	// A list that lacked a row's option may depend on another field, so that row is tried.
	wasNamed := j.Outcome(row).Reason != ""
	outcome, failure := s.enter(ctx, row)
	if outcome.State == Pending && fault.Code(failure) == code.SignedOut {
		if err := s.signInAgain(ctx, failure); err != nil {
			return err
		}
		s.signIn.isFresh = true
		outcome, failure = s.enter(ctx, row)
		s.signIn.isFresh = false
	}
	return s.goOn(ctx, row, outcome, failure, wasNamed)
}

// goOn does what follows a row's outcome. wasNamed says that its rejection has been foretold.
func (s *Shift) goOn(ctx context.Context, row Row, outcome Outcome, failure error, wasNamed bool) error {
	switch outcome.State {
	case Verified:
		s.refusals = 0
	case Held:
		if !s.hasLookup() || ctx.Err() != nil || s.row.isUnrecorded {
			return failure
		}
		if err := s.lookUp(ctx, row); err != nil || s.job.State(row) == Held {
			return failure
		}
		s.refusals = 0
		return nil
	case Rejected:
		if s.row.isUnrecorded || fault.Code(failure) == code.ApprovalDenied {
			return failure
		}
		if err := s.clearUp(ctx); err != nil {
			return fault.Between("It was rejected, and the job could not return to its first page. ", err, "")
		}
		if !wasNamed {
			s.refusals++
		}
		if s.refusals < mostRefusals || s.job.Counts().Pending == 0 {
			return nil
		}
		s.refusals = 0
		return fault.Between("Three rows in a row were rejected, so the job has stopped. ", failure, "")
	default:
		if s.check.hasStopped || s.check.isInDoubt {
			_ = s.clearUp(ctx) // the cells are the news, and a resume meets whatever is left
		}
	}
	return failure
}

// sumUp makes the latest row's result speak for all that the call has sent, and keeps what the next call needs.
func (s *Shift) sumUp(err error) {
	r, rows := &s.Result, s.job.Counts()
	if s.row != nil && s.job.State(s.row.Row) == Rejected {
		r.MutationState = result.NotAttempted // what became of its input is known
	}
	if s.sent && r.MutationState == result.NotAttempted && rows.Verified > 0 {
		r.MutationState = result.Verified
	}
	switch r.ActionMayHaveExecuted = r.ActionMayHaveExecuted || s.sent; {
	case err != nil:
	case rows.Pending > 0:
		r.Status = result.Paused
	default:
		if s.announce(fmt.Sprint("Finished ", rows.Total)); rows.Rejected > 0 {
			r.Status = result.Partial
		}
		if rows.Held > 0 {
			r.MutationState, r.ActionMayHaveExecuted = result.Unverified, true
		}
	}
}

// leaveRow gives up the tab, so that what follows starts afresh, as a call of its own would.
func (s *Shift) leaveRow() {
	viewer := s.call.Runner.View
	if viewer.Turn == nil {
		return
	}
	for _, note := range viewer.Turn.Notes() {
		if s.row != nil {
			note = fmt.Sprintf("%v: %s", s.row.Row, note)
		}
		if len(s.notes) < mostRowNotes && !slices.Contains(s.notes, note) {
			s.notes = append(s.notes, note)
		}
	}
	viewer.End()
}

func (s *Shift) announce(what string) {
	if progress, rows := s.call.Progress, s.job.Counts(); progress != nil {
		progress(rows.Total-rows.Pending, rows.Total, fmt.Sprintf("%s of %d, in %s", what, rows.Total, s.job.ID))
	}
}

func plainMessage(err error) string {
	return strings.TrimSuffix(fault.Of(err).Message, " No step was run.")
}
