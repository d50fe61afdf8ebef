package job

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"fastbrowser/approval"
	"fastbrowser/bridge"
	"fastbrowser/server/internal/plan"
	"fastbrowser/server/internal/result"
	"fastbrowser/server/internal/secret"
	"fastbrowser/server/internal/step"
)

const (
	mostRowNotes = 5
	rowsShown    = 3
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

	sent       bool
	reads      []result.Read
	readLength int
	notes      []string
}

// Work takes the job's pending rows until one fails or the call is to return. The viewer still has the latest row's tab.
func (c *Call) Work(ctx context.Context, j *Job) (*Shift, error) {
	s := &Shift{Result: result.New(), call: c, job: j, tab: c.Request.Tab}
	if kept, ok := c.Grants.take(j.ID); ok {
		s.grant, c.Runner.Approval = kept, kept.approval.Continue(c.Asker)
	} else {
		s.grant = grant{precedents: map[int]bridge.Precedent{}, shown: map[int]shownControl{}, leftovers: map[int]*leftover{}}
	}
	s.approval, c.Runner.Task, c.Route.Allowed = c.Runner.Approval, cmp.Or(j.Todo.Task, c.Runner.Task), j.Todo.Origins
	err := s.prepare()
	if err == nil {
		err = Refusal(j.work(ctx, func(a *attempt) error { return inRow(a.Row, s.take(ctx, a)) }, s.tired), j.ID)
	}
	if s.sent && !s.Result.ActionMayHaveExecuted {
		s.Result.MutationState, s.Result.ActionMayHaveExecuted = result.Verified, true
	}
	rows := j.Counts()
	if rows.Pending > 0 {
		c.Grants.keep(j.ID, s.grant)
	}
	if err == nil && rows.Pending > 0 {
		s.Result.Status = result.Paused
	} else if err == nil {
		s.announce(fmt.Sprint("Finished ", rows.Total))
	}
	return s, err
}

// prepare takes a locale that comes with a resume, which settles the cells that stopped the job.
func (s *Shift) prepare() (err error) {
	if err := s.job.setLocale(s.call.Request.Locale); err != nil {
		return Refusal(err, s.job.ID)
	}
	if s.Steps, err = step.Parse(s.job.Todo.Steps); err == nil {
		s.columns, err = s.job.Todo.columnsFor(s.Steps)
	}
	return err
}

// tired also keeps what rows have read within one result.
func (s *Shift) tired() bool {
	return !s.call.Deadline.IsZero() && (time.Now().After(s.call.Deadline) || s.readLength > result.ObservationBudget)
}

// take runs the plan for one row.
func (s *Shift) take(ctx context.Context, a *attempt) error {
	s.announce(fmt.Sprint("Row ", a.Number))
	p, err := s.call.planFor(s.Steps, s.columns, a.Row, s.tab)
	if err != nil || len(p.Steps) == 0 {
		return err
	}
	s.leaveRow()
	s.row, s.Latest, s.looked = a, p.Steps, 0
	viewer, home := s.call.Runner.View, ""
	s.Result, err = s.call.Runner.Run(ctx, p, plan.Hooks{
		Begun:  func() error { home = viewer.Turn.Tab(); return nil },
		Before: s.restoreSkipped, Aim: s.aim, Found: s.follow, Question: s.addJob, Granted: s.noteShown, Send: s.send, IsRow: true,
	})
	a.committed = a.committed || viewer.Turn != nil && len(viewer.Turn.Disproved()) > 0
	if a.read = s.noteReads(); viewer.Turn == nil {
		return err
	}
	s.tab, s.sent = cmp.Or(home, viewer.Turn.Tab()), s.sent || s.Result.ActionMayHaveExecuted
	if home == "" && p.Steps[len(p.Steps)-1].Kind.On == step.OnTab {
		s.tab = "new"
	}
	return err
}

// leaveRow gives up the tab, so that the next row starts afresh, as a call of its own would.
func (s *Shift) leaveRow() {
	viewer := s.call.Runner.View
	if viewer.Turn == nil {
		return
	}
	for _, note := range viewer.Turn.Notes() {
		if len(s.notes) < mostRowNotes {
			s.notes = append(s.notes, fmt.Sprintf("%v: %s", s.row.Row, note))
		}
	}
	viewer.End()
}

func (s *Shift) announce(what string) {
	if progress, rows := s.call.Progress, s.job.Counts(); progress != nil {
		progress(rows.Total-rows.Pending, rows.Total, fmt.Sprintf("%s of %d, in %s", what, rows.Total, s.job.ID))
	}
}

// aim tells the bridge that the step belongs to a row, and what the rows before may have left showing.
func (s *Shift) aim(st step.Step, action *bridge.Action) {
	if action.SeeThrough = true; s.row.Number > 1 {
		action.After = new(s.precedents[st.Index])
	}
}

func (s *Shift) follow(st step.Step, action bridge.Action) error {
	if err := s.checkColumn(st, action.Control); err != nil {
		return err
	}
	s.noteField(st, action.Control)
	if namesCell(action.Control, s.row.Cells) {
		action.Control = bridge.Control{Origin: action.Control.Origin, Password: action.Control.Password} // no flow is to keep that name
	}
	return s.call.Route.Follow(st, action, s.call.Runner.View.Turn.Origin())
}

// addJob has a question show the whole job, in place of the rest of the row.
func (s *Shift) addJob(st step.Step, control bridge.Control, q *approval.Request) {
	// No list had a composed text: each row's is written in its turn.
	q.Unshown = q.Unshown && !s.shown[st.Index].isLike(control, s.row.Cells) || st.Compose != ""
	todo := &s.job.Todo
	q.Job = &approval.Job{Index: st.Index, Rows: s.job.Counts().Pending, Columns: todo.Columns, Sheet: todo.Sheet, Locale: todo.Locale, LeftOut: todo.LeftOut}
	for _, written := range s.Steps {
		q.Job.Steps = append(q.Job.Steps, plan.AsWritten(written))
		q.Job.Restores = q.Job.Restores || written.If != "" && written.SetsField()
	}
	if s.row.committed {
		q.Job.Rows++ // this one is held until it is proven
	}
	for n := s.row.Number; n <= len(s.job.Todo.Rows) && len(q.Job.First) < rowsShown; n++ {
		if n == s.row.Number || s.job.State(Row{Number: n}) == Pending {
			q.Job.First = append(q.Job.First, s.job.Todo.Rows[n-1].Cells)
		}
	}
}

func (s *Shift) noteShown(st step.Step, control bridge.Control) {
	s.shown[st.Index] = shownControl{wordsOf(control), s.row.Cells}
}

// send tells the journal first.
func (s *Shift) send(ctx context.Context, st step.Step, action bridge.Action) (bridge.Outcome, error) {
	again := st.IsRepeatable(action.Text) && action.Turns == nil
	if err := s.row.announce(again); err != nil {
		return bridge.Outcome{}, Refusal(err, s.job.ID)
	}
	outcome, err := s.call.Runner.View.Turn.Act(ctx, action)
	s.row.committed = s.row.committed || outcome.Sent && !again || outcome.Wrote
	if outcome.Sent && outcome.Verified {
		s.precedents[st.Index] = outcome.Precedent
	}
	return outcome, err
}

// noteReads returns the row's reads as the journal keeps them.
func (s *Shift) noteReads() json.RawMessage {
	var reads []result.Read
	for i, report := range s.Result.Steps {
		if st := s.Latest[i]; st.Kind.Reads && (report.Status == result.Completed || report.Table != nil) {
			reads = append(reads, result.Read{Row: s.row.Number, Step: st.Index + 1, Text: report.Text, Table: report.Table, Cursor: report.Cursor})
		}
	}
	if reads = secret.Hidden(s.call.Runner.View.Secrets, reads); reads == nil {
		return nil
	}
	if s.readLength <= result.ObservationBudget {
		s.reads = append(s.reads, reads...)
		s.readLength += result.JSONLength(reads)
	} else if note := "Only the first rows' reads are shown. --out writes them all."; !slices.Contains(s.notes, note) {
		s.notes = append(s.notes, note)
	}
	encoded, _ := json.Marshal(reads) // plain data
	return encoded
}
