package plan

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"time"

	"fastbrowser/bridge"
	"fastbrowser/server/internal/job"
)

const (
	// longestShift is well inside the 60 s after which many clients give up on a call.
	longestShift = 45 * time.Second
	mostRowNotes = 5
)

// isRepeatable knows the fills that are not: one that edits the text, and one that presses Enter.
func (s *step) isRepeatable() bool {
	return s.kind.repeatable && s.Replace == "" && !s.typesLineBreak()
}

// A shift is one call's work on a job. Each row is a run of its own, through the same take as any plan.
type shift struct {
	// call is the run that was asked for, and last is that of the latest row.
	call, last *run
	job        *job.Job
	drafts     []draft
	began      time.Time
	// tab is where each row begins, wherever the one before it ended.
	tab string
	jobMemory

	sent       bool
	reads      []Read
	readLength int
	notes      []string
}

// A rowRun is what makes a run one row of a job.
type rowRun struct {
	*job.Attempt
	shift *shift
	// places holds each step's index among the job's, some of which this row may skip.
	places []int
}

func (r *run) newShift(j *job.Job) (s *shift, err error) {
	s = &shift{call: r, last: r, job: j, began: r.began, tab: r.request.Tab}
	r.request.Task, r.request.Steps, r.request.Rows = cmp.Or(j.Todo.Task, r.request.Task), j.Todo.Steps, nil
	r.request.Save, r.route.allowed = cmp.Or(r.request.Save, j.Todo.Save), j.Todo.Origins
	if kept, ok := r.memory.jobs.take(j.ID); ok {
		kept.approval = kept.approval.Continue(r.caller.Asker)
		s.jobMemory = kept
	} else {
		s.jobMemory = jobMemory{approval: r.Gate.Begin(r.caller.ID, r.caller.Asker), precedents: map[int]bridge.Precedent{}, shown: map[int]shownControl{}}
	}
	s.drafts, err = readDrafts(j.Todo.Steps)
	return s, err
}

// forRow returns the validated run of one row.
func (r *run) forRow(drafts []draft, row job.Row) (*run, error) {
	next := newRun(r.call, r.id)
	next.request, next.route, next.row = r.request, r.route, &rowRun{}
	next.request.Steps, next.request.Observe = nil, new(false)
	for i, d := range drafts {
		if !row.Wants(d.If) {
			continue
		}
		raw, err := d.forRow(row)
		if err != nil {
			return nil, atStep(i, err)
		}
		next.request.Steps, next.row.places = append(next.request.Steps, raw), append(next.row.places, i)
	}
	if len(next.request.Steps) == 0 {
		return next, nil
	}
	return next, next.readSteps()
}

// place returns the index that the caller knows step i by.
func (r *run) place(i int) int {
	if r.row != nil {
		return r.row.places[i]
	}
	return i
}

// Tired also keeps what rows have read within one result.
func (s *shift) Tired() bool {
	return s.call.caller.Terminal == nil && (time.Since(s.began) > longestShift || s.readLength > budget)
}

func (s *shift) Take(ctx context.Context, attempt *job.Attempt) error {
	s.announce(fmt.Sprint("Row ", attempt.Number))
	r, err := s.call.forRow(s.drafts, attempt.Row)
	if err == nil && len(r.steps) > 0 {
		r.row.Attempt, r.row.shift, r.approval, r.selector = attempt, s, s.approval, s.last.selector
		err = s.walk(ctx, r)
		attempt.Read = s.noteReads(r)
	}
	if err != nil {
		err = inRow(attempt.Row, err)
	}
	attempt.Reason = codeOf(err)
	return err
}

func (s *shift) walk(ctx context.Context, r *run) error {
	s.leaveRow()
	s.last = r
	defer r.startComposing(ctx)()
	if err := r.begin(ctx, s.tab); err != nil {
		return err
	}
	home := r.turn.Tab()
	err := r.walk(ctx)
	s.tab, s.sent = cmp.Or(home, r.turn.Tab()), s.sent || r.result.ActionMayHaveExecuted
	if home == "" && r.steps[len(r.steps)-1].Action == "close_tab" {
		s.tab = "new"
	}
	if s.tab != "new" {
		s.call.request.Tab = "" // the next row need not begin by navigating
	}
	return err
}

// leaveRow gives up the lane, so that the next row starts afresh, as a call of its own would.
func (s *shift) leaveRow() {
	r := s.last
	if r.row == nil {
		return
	}
	for _, note := range r.notes() {
		if len(s.notes) < mostRowNotes {
			s.notes = append(s.notes, fmt.Sprintf("%v: %s", r.row.Row, note))
		}
	}
	r.end()
	r.turn = nil
}

func (s *shift) announce(what string) {
	if progress, rows := s.call.caller.Progress, s.job.Counts(); progress != nil {
		progress(rows.Total-rows.Pending, rows.Total, fmt.Sprintf("%s of %d, in %s", what, rows.Total, s.job.ID))
	}
}

// asRepeated tells the bridge that step i belongs to a row, and what the rows before may have left showing.
func (r *run) asRepeated(i int, action bridge.Action) bridge.Action {
	if action.SeeThrough = r.row != nil; r.row != nil && r.row.Number > 1 {
		action.After = new(r.row.shift.precedents[r.place(i)])
	}
	return action
}

// send is Act, with the journal told first if this run is a row.
func (r *run) send(ctx context.Context, action bridge.Action) (bridge.Outcome, error) {
	row := r.row
	if row == nil {
		return r.turn.Act(ctx, action)
	}
	again := r.steps[len(r.result.Steps)].isRepeatable() && action.Turns == nil
	if err := row.Announce(again); err != nil {
		return bridge.Outcome{}, journalRefusal(err)
	}
	outcome, err := r.turn.Act(ctx, action)
	row.Committed = row.Committed || outcome.Sent && !again
	if outcome.Sent && outcome.Verified {
		row.shift.precedents[r.place(len(r.result.Steps))] = outcome.Precedent
	}
	return outcome, err
}

// Read is what one read step gave in one row.
type Read struct {
	Row    int    `json:"row"`
	Step   int    `json:"step"`
	Text   string `json:"text,omitempty"`
	Table  *Table `json:"table,omitempty"`
	Cursor string `json:"cursor,omitempty"`
}

func (r Read) quoted() string {
	if r.Table == nil {
		return strconv.Quote(r.Text)
	}
	encoded, _ := json.Marshal(r.Table) // plain data
	return string(encoded)
}

// noteReads returns the row's reads as the journal keeps them.
func (s *shift) noteReads(r *run) json.RawMessage {
	var reads []Read
	for i, report := range r.result.Steps {
		if report.Action == "read" && (report.Status == completed || report.Table != nil) {
			reads = append(reads, hidden(r.secrets, Read{r.row.Number, r.place(i) + 1, report.Text, report.Table, report.Cursor}))
		}
	}
	if reads == nil {
		return nil
	}
	if s.readLength <= budget {
		s.reads = append(s.reads, reads...)
		s.readLength += jsonLength(reads)
	} else if note := "Only the first rows' reads are shown. --out writes them all."; !slices.Contains(s.notes, note) {
		s.notes = append(s.notes, note)
	}
	encoded, _ := json.Marshal(reads) // plain data
	return encoded
}

// conclude makes the latest row's result that of the call, and returns its run.
func (s *shift) conclude(ctx context.Context, err error) *run {
	r, rows := s.last, s.job.Counts()
	result := &r.result
	r.request.Observe, r.request.Steps, result.Interrupted = s.call.request.Observe, s.call.request.Steps, s.call.result.Interrupted
	if s.sent && !result.ActionMayHaveExecuted {
		result.MutationState, result.ActionMayHaveExecuted = verified, true
	}
	if err == nil && rows.Pending > 0 {
		result.Status = paused
	} else if err == nil {
		s.announce(fmt.Sprint("Finished ", rows.Total))
	}
	r.finish(ctx, err)
	r.keepFlow()

	result.Job, result.Rows, result.Reads, result.HeldRows = s.job.ID, &rows, s.reads, hidden(r.secrets, heldRows(s.job))
	for _, held := range result.HeldRows {
		for i, cell := range held.Cells {
			held.Cells[i] = clip(cell, longestHeldCell)
		}
	}
	result.Notes = slices.Concat(jobNotes(result), s.notes, result.Notes)
	s.showSkipped()
	if rows.Pending > 0 {
		r.memory.jobs.keep(s.job.ID, s.jobMemory)
	}
	if result.Status == paused && r.turn != nil && s.tab != "new" {
		r.end()
		r.turn = nil
		r.memory.stayWith(s.tab)
	}
	if result.ActionMayHaveExecuted {
		r.tell(ctx, &Interrupted{CompletedSteps: result.CompletedSteps, MutationState: result.MutationState, Job: s.job.ID})
	}
	return r
}

// showSkipped gives the latest row's steps the places that they have in the plan. What they read is in Reads.
func (s *shift) showSkipped() {
	r := s.last
	steps := []StepResult{}
	skipTo := func(place int) {
		for len(steps) < place {
			steps = append(steps, StepResult{Action: s.drafts[len(steps)].Action, Status: skipped, MutationState: notAttempted})
		}
	}
	for i, report := range r.result.Steps {
		skipTo(r.place(i))
		report.Text, report.Table, report.Cursor = "", nil, ""
		steps = append(steps, report)
	}
	if r.row != nil && r.result.Error == nil {
		skipTo(len(s.drafts))
	}
	r.result.Steps = steps
}
