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
	// isDrastic is of the step under way. mayHaveStored says that some input was more than a search, or a link to follow.
	isDrastic, mayHaveStored bool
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
	j.ledger = nil // its marks have those cells in them
	err := cmp.Or(j.saveWork(), j.openLedger())
	if err == nil && j.Watch != nil {
		err = j.Watch(0)
	}
	return cmp.Or(Refusal(err, j.ID), j.Todo.checkKnowable())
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
		q.Step.Text = new(hidden)
	}
}

// described is the job as a question about one of its steps shows it.
func (s *Shift) described(index int) *approval.Job {
	todo, rows := &s.job.Todo, s.job.Counts()
	j := &approval.Job{Index: index, Rows: rows.Pending, Columns: todo.Columns, Sheet: todo.Sheet, Locale: todo.Locale, LeftOut: todo.LeftOut, Repeats: s.repeats, Skipped: rows.Skipped}
	j.Lesson = s.job.unprovenLesson()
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
