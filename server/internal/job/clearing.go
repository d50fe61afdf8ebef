package job

import (
	"context"
	"slices"
	"strings"

	"fastbrowser/approval"
	"fastbrowser/bridge"
	"fastbrowser/bridge/code"
	"fastbrowser/server/internal/fault"
	"fastbrowser/server/internal/plan"
	"fastbrowser/server/internal/step"
)

// What a job does between rows, so that each finds the page as the first did.

// aside takes a step of the job's own, which its question has announced.
func (s *Shift) aside(ctx context.Context, st step.Step) error {
	s.leaveRow()
	p, err := s.call.Runner.Prepare([]step.Step{st}, s.usualTab())
	if err != nil {
		return err
	}
	_, err = s.call.Runner.Run(ctx, p, plan.Hooks{Question: func(_ step.Step, _ bridge.Control, q *approval.Request) {
		if st.Kind.On != step.OnPerson {
			q.Job = s.described(approval.Clearing)
		}
	}})
	return err
}

func (s *Shift) usualTab() string {
	if s.tab == "new" {
		return ""
	}
	return s.tab
}

// dismissDialog closes the dialogs that a row has left open. It reports false if one stays, or if the page then went on to write.
func (s *Shift) dismissDialog(ctx context.Context) bool {
	const mostDialogs = 3
	viewer := s.call.Runner.View
	for range mostDialogs {
		button, _ := viewer.Turn.Dialog()
		if button == "" {
			return true
		}
		if _ = s.aside(ctx, step.Answering(button)); viewer.Turn == nil || viewer.Turn.Aftermath(ctx).Wrote {
			return false
		}
	}
	return false
}

// leaving takes steps that begin by leaving the page, and says yes if that asks whether to.
func (s *Shift) leaving(ctx context.Context, take func() error) error {
	err := take()
	if turn := s.call.Runner.View.Turn; turn != nil && ctx.Err() == nil {
		if _, asks := turn.Dialog(); asks {
			if err = s.aside(ctx, step.Answering("OK")); err == nil || fault.Code(err) == code.NotMet {
				err = take()
			}
		}
	}
	return err
}

// goTo loads a page afresh.
func (s *Shift) goTo(ctx context.Context, address string) error {
	err := s.leaving(ctx, func() error { return s.aside(ctx, step.GoingTo(address)) })
	if err == nil && strings.Contains(address, "#") {
		return s.leaving(ctx, func() error { return s.aside(ctx, step.GoingTo("reload")) }) // the page may only have scrolled
	}
	return err
}

// clearUp returns to the first page of a row that was not taken, so that no other row meets its input.
func (s *Shift) clearUp(ctx context.Context) error {
	switch first := s.Latest; {
	case len(first) > 0 && first[0].OpensURL() && s.row.touched:
		if err := s.goTo(ctx, first[0].Text()); !mayBeSignedOut(err) {
			return err
		}
		return nil // the next row opens its own page
	case len(first) > 0 && first[0].OpensURL(), !s.row.begun:
		return nil
	}
	return s.goToStart(ctx)
}

func (s *Shift) goToStart(ctx context.Context) error {
	if s.job.Todo.Start == "" {
		return fault.New(code.Invalid, "Its address is not known: begin each row with navigate.")
	}
	return s.goTo(ctx, s.job.Todo.Start)
}

// beginAtStart brings the tab to the rows' page if it is elsewhere, or may hold part of a row that an earlier call left.
func (s *Shift) beginAtStart(ctx context.Context, first step.Step) error {
	j, viewer := s.job, s.call.Runner.View
	if s.hasBegun || j.Todo.Start == "" || first.OpensURL() {
		return nil
	}
	s.hasBegun = true
	latest := j.journal.latest
	if latest.State == Rejected || latest.Row > 0 && latest.State != Verified && !s.overwritesItself() {
		return s.goToStart(ctx)
	}
	if err := viewer.Begin(ctx, s.tab); err != nil {
		return err
	}
	if s.call.Route.IsAway(ctx, viewer.Turn, first) {
		return s.goToStart(ctx)
	}
	return nil
}

// overwritesItself reports whether a row does away with whatever part of another the page may hold, as one does that only sets fields and sends them.
func (s *Shift) overwritesItself() bool {
	for i, st := range s.Steps {
		opens := maySubmit(st) && (st.Kind.Writes || slices.ContainsFunc(s.Steps[i+1:], func(next step.Step) bool { return next.SetsField() && !next.Lookup }))
		if opens || st.Each || st.If != "" && len(s.leftovers) == 0 {
			return false
		}
	}
	return true
}
