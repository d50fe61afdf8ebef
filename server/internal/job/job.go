// Package job runs one plan for each row of a table, so that no record is sent
// twice and none is lost, whatever is killed, mended or sent anew.
//
// A [Shift] is a loop around [plan.Runner.Run], whose hooks announce every input
// before it is sent. What is announced is on the disk first: in the job's journal,
// and in the ledger that all jobs share. A row in doubt is never tried again:
//
//	pending ──before its first click──▶ held ──every step proven, or a lookup──▶ verified
//	 │ │ ▲                               │ │
//	 │ │ └── that click was never sent ──┘ │ the site turned it away
//	 │ └──── its cells do not fit ─────▶ rejected
//	 └────── another job has it ───────▶ skipped
package job

import (
	"errors"
	"fmt"
	"time"

	"github.com/gofrs/flock"

	"fastbrowser/server/internal/result"
)

// A State is what is known of a row.
type State string

// The states.
const (
	Pending  State = "pending"  // nothing was sent that could not be sent again
	Held     State = "held"     // it may have been entered: a person must look
	Verified State = "verified" // every step was proven, or it was found on the site
	Rejected State = "rejected" // it was not taken
	Skipped  State = "skipped"  // another job entered it, or holds it
)

// isOpen reports whether the row may yet be entered by this job.
func (s State) isOpen() bool { return s == Pending || s == Rejected }

// An Outcome is a row's state, and how it came about.
type Outcome struct {
	State State `json:"state"`
	// Code is the error that it last stopped with, if there was time to record one.
	Code   string    `json:"reason,omitempty"`
	Reason string    `json:"says,omitempty"`
	At     time.Time `json:"at,omitzero"`
}

// A Job is open in one call of one process at a time, and must be closed.
type Job struct {
	ID string
	// Todo is empty, but for the rows' lines, if the job had finished and had nothing to keep.
	Todo Work
	// Watch, if set, hears of each row whose outcome has changed, or of row 0 if several have. Its error stops the job.
	Watch func(row int) error

	// earlier, if set, gives what the results file had for a row before this job began.
	earlier func(Row) []result.Read

	store   Store
	dir     string
	lock    *flock.Flock
	journal *journal
	reads   *reads
	// ledger is nil until the job's origin is known, and for a job that only reads.
	ledger *ledger
	// wasWorked says that a call has taken it up, and so has had the chance to write its results.
	wasWorked bool
}

// Counts returns how far the job has come.
func (j *Job) Counts() result.Counts { return j.journal.counts() }

// Outcome returns that of a row.
func (j *Job) Outcome(row Row) Outcome { return j.journal.outcomes[row.Number-1] }

// State returns that of a row.
func (j *Job) State(row Row) State { return j.Outcome(row).State }

// note puts events in the journal alone.
func (j *Job) note(events ...event) error {
	if err := j.journal.write(events...); err != nil || j.Watch == nil || len(events) == 0 {
		return err
	}
	if len(events) > 1 {
		return j.Watch(0)
	}
	return j.Watch(events[0].Row)
}

// hold records that a row's input is about to be sent. It must not be if this fails, as it does if another job has got there first.
func (j *Job) hold(row Row) error {
	if err := j.note(eventOf(row, Outcome{State: Held})); err != nil {
		return err
	}
	return j.ledger.claim(row.Number, j.Todo.passesOver())
}

// settle records a row's outcome. The ledger lets go of a record before the journal does, so a crash between them leaves it held.
func (j *Job) settle(row Row, outcome Outcome, leavesRecord bool) error {
	var err error
	switch {
	case !leavesRecord:
		if err = j.ledger.set(row.Number, free); err != nil {
			return err
		}
	case outcome.State == Verified:
		err = j.ledger.set(row.Number, entered)
	default:
		err = j.ledger.set(row.Number, claimed)
	}
	return errors.Join(j.note(eventOf(row, outcome)), err)
}

// MarkEntered counts a row as entered, in the journal and the ledger, on the person's word: they have found it on the site, or entered it themselves.
func (j *Job) MarkEntered(number int) error {
	row, err := j.rowToSettle(number)
	if err != nil {
		return err
	}
	return j.settle(row, Outcome{State: Verified, Reason: "By the person's word."}, true)
}

// Retry makes a row pending, on the person's word that it is not on the site.
func (j *Job) Retry(number int) error {
	row, err := j.rowToSettle(number)
	if err == nil && j.Todo.Steps == nil {
		err = errors.New("the job has not kept its cells: enter the row in a new job")
	}
	if err != nil {
		return err
	}
	return j.settle(row, Outcome{State: Pending}, false)
}

func (j *Job) rowToSettle(number int) (Row, error) {
	if number < 1 || number > len(j.Todo.Rows) {
		return Row{}, fmt.Errorf("there is no row %d: the job has rows 1 to %d", number, len(j.Todo.Rows))
	}
	row := j.Todo.Row(number)
	if j.State(row) == Verified {
		return row, fmt.Errorf("row %d is verified, so there is nothing to settle", number)
	}
	return row, j.openLedger()
}

// A Summary describes a job without opening it.
type Summary struct {
	ID, Task string
	result.Counts
	// Touched is when its journal was last written.
	Touched time.Time
	Running bool
}
