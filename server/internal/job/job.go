// Package job runs one plan for each row of a table, so that no row is sent
// twice and none is lost, whatever is killed.
//
// A [Shift] is a loop around [plan.Runner.Run], whose hooks announce every input
// before it is sent. What is announced is in the journal, and on the disk,
// first. So after a crash a row is in one of three states, and the doubtful one
// is never tried again:
//
//	pending ──before its first click──▶ held ──every step proven──▶ verified
//	   ▲                                  │
//	   └──── that click was never sent ───┘
package job

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"slices"
	"time"

	"github.com/gofrs/flock"

	"fastbrowser/server/internal/cell"
	"fastbrowser/server/internal/fault"
	"fastbrowser/server/internal/result"
	"fastbrowser/server/internal/rowfile"
)

// A State is what is known of a row.
type State string

// The states.
const (
	Pending  State = "pending"  // nothing was sent that could not be sent again
	Held     State = "held"     // it may have been entered: a person must look
	Verified State = "verified" // every step was proven
)

// Work is what a job is to do. It is deleted once no row is pending.
type Work struct {
	Task    string            `json:"task"`
	Steps   []json.RawMessage `json:"steps"`
	Columns []string          `json:"columns"`
	Rows    []rowfile.Row     `json:"rows"`
	// Locale is how the cells spell numbers and dates, and Sheet where they came from, if the caller said.
	Locale string `json:"locale,omitempty"`
	Sheet  string `json:"sheet,omitempty"`
	// LeftOut counts the file's lines that are no rows.
	LeftOut []string `json:"leftOut,omitempty"`
	// Origins, if there are any, are those of the flow that the steps came from.
	Origins []string `json:"origins,omitempty"`
	// Save is the name under which to keep the steps once the job is done.
	Save string `json:"save,omitempty"`
}

// A Row is one turn of a job.
type Row struct {
	rowfile.Row
	// Number counts the job's rows from 1.
	Number int
	keys   []string
}

func (r Row) String() string {
	if r.Line > 0 {
		return fmt.Sprintf("Row %d (line %d)", r.Number, r.Line)
	}
	return fmt.Sprintf("Row %d", r.Number)
}

func (r Row) cell(column string) string { return r.typed(column).Text }

func (r Row) typed(column string) cell.Cell {
	if i := slices.Index(r.keys, rowfile.Key(column)); i >= 0 {
		return r.Cell(i)
	}
	return cell.Cell{}
}

// All yields the rows in order.
func (w *Work) All() iter.Seq[Row] {
	var keys []string
	for _, column := range w.Columns {
		keys = append(keys, rowfile.Key(column))
	}
	return func(yield func(Row) bool) {
		for i, row := range w.Rows {
			if !yield(Row{row, i + 1, keys}) {
				return
			}
		}
	}
}

// A Job is open in one call of one process at a time, and must be closed.
type Job struct {
	ID string
	// Todo is empty, but for the rows' lines, if the job had finished before it was opened.
	Todo Work

	dir     string
	lock    *flock.Flock
	journal *journal
}

// Counts returns how far the job has come.
func (j *Job) Counts() result.Counts { return j.journal.counts() }

// State returns that of a row.
func (j *Job) State(row Row) State { return j.journal.states[row.Number-1] }

// Reason returns the error code that the row last stopped with, if there was time to record one.
func (j *Job) Reason(row Row) string { return j.journal.reasons[row.Number] }

// work takes the pending rows in order, until one fails or the call is tired. take returns
// nil if every step was proven, and calls [attempt.announce] before each input.
func (j *Job) work(ctx context.Context, take func(*attempt) error, tired func() bool) error {
	taken := 0
	for row := range j.Todo.All() {
		switch {
		case j.State(row) != Pending:
			continue
		case ctx.Err() != nil:
			return ctx.Err()
		case taken > 0 && tired():
			return nil
		}
		taken++
		a := &attempt{Row: row, journal: j.journal}
		if err := a.end(take(a)); err != nil {
			return err
		}
	}
	return nil
}

// An attempt is one try at a row.
type attempt struct {
	Row
	// committed is set once an input that cannot be repeated may have reached the page.
	committed bool
	// read is what the row's steps have read, to be kept with its outcome.
	read json.RawMessage

	journal     *journal
	begun, held bool
}

// announce records that input is about to be sent. If it fails, that input must not be.
func (a *attempt) announce(repeatable bool) error {
	if a.held || a.begun && repeatable {
		return nil
	}
	state := Held
	if repeatable {
		state = Pending
	}
	a.begun, a.held = true, !repeatable
	return a.journal.write(event{Row: a.Number, Line: a.Line, State: state})
}

// end records the outcome. If that is lost, what was announced stands.
func (a *attempt) end(failure error) error {
	outcome := event{Row: a.Number, Line: a.Line, State: Pending, Reason: fault.Code(failure)}
	switch {
	case failure == nil:
		outcome.State = Verified
	case a.committed:
		outcome.State = Held
	case !a.begun:
		return failure
	}
	// The row's outcome matters more than what it read, so it is written in any case.
	err := errors.Join(a.journal.keepRead(a.Number, a.read), a.journal.write(outcome))
	if failure != nil {
		return failure
	}
	return err
}

// A Summary describes a job without opening it.
type Summary struct {
	ID, Task string
	result.Counts
	// Touched is when its journal was last written.
	Touched time.Time
	Running bool
}
