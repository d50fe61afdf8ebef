package job

import (
	"cmp"
	"context"
	"slices"
	"sync/atomic"

	"fastbrowser/approval"
	"fastbrowser/bridge"
	"fastbrowser/bridge/code"
	"fastbrowser/server/internal/fault"
	"fastbrowser/server/internal/plan"
	"fastbrowser/server/internal/result"
	"fastbrowser/server/internal/secret"
	"fastbrowser/server/internal/step"
)

// An attempt is one try at a row, or at its lookup.
type attempt struct {
	Row
	isLookup bool
	// place is that of the step under way among the row's, and home the tab in which they began.
	place int
	home  string
	// begun and held say what the journal has been told. isUnrecorded says that the outcome could not be.
	begun, held, isUnrecorded bool
	// touched says that a control has had input; opened, that some cannot be given twice; and submitted, that some may have entered the record.
	touched, opened, submitted bool
	// isDrastic is of the step under way, and wasDrastic of any that was sent.
	isDrastic, wasDrastic bool
	// wrote has the steps that were verified and began a write.
	wrote []int
	// typed has the fields that took a cell, and button is the last control that may have submitted them.
	typed  []*leftover
	button *leftover
	// asked is the address of the last navigate, and arriving that step's index until a control has been sought there.
	asked    string
	arriving int
	// doubted says that the step's cell is only part of its record's text. lines counts the controls of which it is to bring one more.
	doubted bool
	lines   int
	hasRead bool
	// isFinishing says that the row's last input is on its way, so a cancellation waits for the rest.
	isFinishing atomic.Bool
}

// enter takes a row's steps, and records what came of them.
func (s *Shift) enter(ctx context.Context, row Row) (Outcome, error) {
	a := &attempt{Row: row, arriving: -1}
	s.leaveRow()
	s.row = a
	p, failure := s.call.planFor(s.Steps, s.columns, row, s.tab, false)
	outcome := Outcome{State: Verified}
	switch {
	case failure != nil:
		outcome = s.rejection(ctx, failure, bridge.Aftermath{})
	case len(p.Steps) > 0:
		if err := s.beginAtStart(ctx, p.Steps[0]); err != nil {
			return Outcome{State: Pending}, err
		}
		if failure = s.run(ctx, p); failure != nil {
			outcome, failure = s.judge(ctx, failure)
		}
	}
	if outcome.State == Pending && !a.begun {
		return outcome, failure
	}
	leavesRecord := outcome.State == Held || outcome.State == Verified && s.hasEntered(p.Steps)
	if err := s.job.settle(row, outcome, leavesRecord); err != nil {
		if a.isUnrecorded = true; outcome.State != Held && outcome.State != Pending {
			failure = err
		}
	}
	return outcome, failure
}

// hasEntered is false of a row that has only searched and read.
func (s *Shift) hasEntered(steps []step.Step) bool {
	a, turn := s.row, s.call.Runner.View.Turn
	reads := slices.ContainsFunc(steps, func(st step.Step) bool { return st.Kind.Reads })
	return a.touched && (!reads || a.wasDrastic || len(a.wrote) > 0 || turn == nil || turn.HasWritten())
}

// run takes the steps of the row in s.row.
func (s *Shift) run(ctx context.Context, p plan.Plan) (err error) {
	a, viewer := s.row, s.call.Runner.View
	s.leaveRow()
	s.Latest, s.looked = p.Steps, 0
	rowCtx, cancel := context.WithCancelCause(context.WithoutCancel(ctx))
	defer cancel(nil)
	defer context.AfterFunc(ctx, func() {
		if !a.isFinishing.Load() {
			cancel(context.Cause(ctx))
		}
	})()
	s.Result, err = s.call.Runner.Run(rowCtx, p, plan.Hooks{
		Begun:    func() error { a.home = viewer.Turn.Tab(); return nil },
		Progress: func(done, _ int, _ string) { a.place = done },
		Before:   s.before, Aim: s.aim, Found: s.follow, Question: s.addJob, Granted: s.noteShown, Read: s.keepRead, IsRow: !a.isLookup,
		Send: func(sending context.Context, st step.Step, action bridge.Action) (bridge.Outcome, error) {
			if ctx.Err() != nil && !a.isFinishing.Load() {
				return bridge.Outcome{}, ctx.Err()
			}
			return s.send(sending, st, action)
		},
	})
	if viewer.Turn == nil {
		return err
	}
	if err == nil && s.Result.MutationState == result.Unverified {
		err = fault.New(code.NotMet, "Nothing proved its last step: give that an expect.")
	}
	s.tab, s.sent = cmp.Or(a.home, viewer.Turn.Tab()), s.sent || s.Result.ActionMayHaveExecuted
	if a.home == "" && err == nil && p.Steps[len(p.Steps)-1].Kind.On == step.OnTab {
		s.tab = "new"
	}
	return err
}

// later returns the row's steps after the one under way.
func (s *Shift) later() []step.Step { return s.Latest[s.row.place+1:] }

func (s *Shift) before(ctx context.Context, st step.Step) ([]step.Step, error) {
	a := s.row
	if a.doubted, a.lines = false, 0; a.isLookup {
		return nil, nil
	}
	if maySubmit(st) && !s.Steps[st.Index].Each {
		if err := s.stopForBadCells(); err != nil {
			return nil, err
		}
	}
	// The last line's field is there already, so a step that adds a line is proven by one more.
	if next := st.Expect.Enables; next != nil && next.Nth == -1 && s.Steps[st.Index].Each {
		last := bridge.Target{Name: next.Name, Role: next.Role, Within: next.Within, Nth: -1, Once: true}
		if found, err := s.call.Runner.View.Turn.Find(ctx, last, bridge.Action{Name: "wait", Timeout: lookTime}); err == nil {
			a.lines = max(1, found.Twins)
		}
	}
	return s.restoreSkipped(ctx, st)
}

func maySubmit(st step.Step) bool { return givesInput(st) && !st.IsRepeatable(st.Text()) }

// aim tells the bridge that the step belongs to a row, and what the rows before may have left showing.
func (s *Shift) aim(st step.Step, action *bridge.Action) {
	precedent, wasTaken := s.precedents[st.Index]
	if action.SeeThrough = true; s.row.Number > 1 || wasTaken {
		action.After = &precedent
	}
	if next := action.Expect.Enables; next != nil && s.row.lines > 0 {
		action.Expect.Enables = new(*next)
		action.Expect.Enables.Nth = s.row.lines + 1
	}
}

// follow has its say once a step's control is known.
func (s *Shift) follow(ctx context.Context, st step.Step, action bridge.Action) (err error) {
	a, turn, written := s.row, s.call.Runner.View.Turn, s.Steps[st.Index]
	if st.Kind.On == step.OnControl && s.meetsSignIn(ctx, st, action.Control.BesidePassword) {
		return errSignedOut()
	}
	if isPrivateField(action.Control) {
		if err := s.keepPrivate(written); err != nil {
			return err
		}
	}
	if a.doubted, err = s.isInDoubt(ctx, st, action.Control); err != nil {
		return err
	} else if a.doubted && a.isLookup {
		return approval.ErrDoubt
	}
	if a.isLookup {
		err = s.refuseCommitting(st, action.Control)
	} else if err = s.checkColumn(ctx, st, action); err == nil {
		s.noteField(st, action.Control)
	}
	if namesCell(action.Control, a.at(st.Line).Cells) {
		action.Control = bridge.Control{Origin: action.Control.Origin, Password: action.Control.Password} // no flow is to keep that name
	}
	return cmp.Or(err, s.call.Route.Follow(st, action, turn.Origin()))
}

// isInDoubt reports whether a cell in within is only part of a text of the control's record. A dialog that the row has opened may have it in a sentence.
func (s *Shift) isInDoubt(ctx context.Context, st step.Step, control bridge.Control) (bool, error) {
	a := s.row
	cells := slices.DeleteFunc(step.Cells(a.at(st.Line).cell).CellsIn(s.Steps[st.Index].Within), func(text string) bool { return text == "" })
	if len(cells) == 0 || !givesInput(st) && !a.isLookup || a.opened && control.Stakes.Dialog != "" && control.Stakes.Row == "" {
		return false, nil
	}
	return s.call.Runner.View.Turn.IsPartlyNamed(ctx, control, st.Within, cells)
}

// keepPrivate takes what a step types off the disk, now that its field has turned out to be for a password or a card.
func (s *Shift) keepPrivate(written step.Step) error {
	j := s.job
	if !j.Todo.keepPrivate(j.Todo.typedBy(written)...) {
		return nil
	}
	j.Todo.hide(s.row.Row, s.call.Runner.View.Secrets)
	err := j.saveWork()
	if err == nil && j.Watch != nil {
		err = j.Watch(0)
	}
	return Refusal(err, j.ID)
}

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
	a.touched, a.wasDrastic = true, a.wasDrastic || a.isDrastic
}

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

// keepRead puts what a step has read on the disk at once.
func (s *Shift) keepRead(st step.Step, report result.StepResult) error {
	a := s.row
	read := secret.Hidden(s.call.Runner.View.Secrets, []result.Read{{Row: a.Number, Step: st.Index + 1, As: st.As, Text: report.Text, Table: report.Table, Cursor: report.Cursor}})
	err := s.job.reads.keep(keptRead{Row: a.Number, Read: read, More: a.hasRead || a.isLookup})
	a.hasRead, s.readLength = true, s.readLength+result.JSONLength(read)
	return Refusal(err, s.job.ID)
}

const rowsShown = 3

// addJob has a question show the whole job, in place of the rest of the row.
func (s *Shift) addJob(st step.Step, control bridge.Control, q *approval.Request) {
	a := s.row
	// No list had a composed text: each row's is written in its turn.
	q.Unshown = q.Unshown && !s.shown[st.Index].isLike(control, a.at(st.Line).Cells) || st.Compose != ""
	q.Job, q.Doubt, a.isDrastic = s.described(st.Index), a.doubted, q.Step.IsDrastic()
	if s.job.Todo.typesPrivate(s.Steps[st.Index]) {
		q.Step.Text, q.Remaining = new(hidden), nil
	}
}

// described is the job as a question about one of its steps shows it.
func (s *Shift) described(index int) *approval.Job {
	todo, rows := &s.job.Todo, s.job.Counts()
	j := &approval.Job{Index: index, Rows: rows.Pending, Columns: todo.Columns, Sheet: todo.Sheet, Locale: todo.Locale, LeftOut: todo.LeftOut, Repeats: s.repeats, Skipped: rows.Skipped}
	for _, written := range slices.Concat(s.Steps, s.signIn.steps) {
		shown := plan.AsWritten(written)
		switch {
		case len(j.Steps) >= len(s.Steps):
			shown.When = "to sign in"
		case written.Lookup:
			shown.When = "to look for a row in doubt"
		case written.Each:
			shown.When = "for each line"
		}
		j.Steps, j.Restores = append(j.Steps, shown), j.Restores || written.If != "" && written.SetsField()
	}
	if s.job.State(s.row.Row) == Held {
		j.Rows++ // until it is proven
	}
	for n := s.row.Number; n <= len(todo.Rows) && len(j.First) < rowsShown; n++ {
		if n == s.row.Number || s.job.isPending(Row{Number: n}) {
			j.First = append(j.First, todo.Shown(todo.Rows[n-1].Row).Cells)
		}
	}
	return j
}

func (s *Shift) noteShown(st step.Step, control bridge.Control) {
	s.shown[st.Index] = shownControl{wordsOf(control), s.row.at(st.Line).Cells}
}

func errSignedOut() error {
	return fault.New(code.SignedOut, "The site asks for a sign-in, or has led elsewhere than for the rows before, so nothing was entered there.")
}
