package plan

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"fastbrowser/bridge"
	"fastbrowser/bridge/code"
	"fastbrowser/server/internal/fault"
	"fastbrowser/server/internal/result"
	"fastbrowser/server/internal/view"
)

// read is the rest of a read step, once its control, if it names one, has been found.
func (r *run) read(ctx context.Context, i int, action bridge.Action, report *result.StepResult) error {
	s := r.steps[i]
	if s.Expects() {
		if err := r.act(ctx, s, action, report); err != nil {
			return err
		}
	}
	defer func(began time.Time) { report.Ms.Act = since(began) - report.Ms.Approval }(time.Now())
	if s.ReadsTable() {
		return r.readTable(ctx, i, action, report)
	}
	lines, err := r.linesFor(ctx, s, action)
	if err == nil {
		r.View.ReportText(report, lines)
	}
	return err
}

// linesFor waits for a region as a step waits for its control.
func (r *run) linesFor(ctx context.Context, s *stage, action bridge.Action) ([]string, error) {
	if s.HasTarget() {
		text, err := r.View.Turn.TextOf(ctx, action.Control)
		return []string{text}, err
	}
	for deadline := time.Now().Add(action.Timeout); ; {
		page, lines, err := r.View.Turn.Read(ctx, s.Within)
		switch {
		case page.HasDialog:
			return []string{page.Dialog}, err
		case err != nil || len(lines) > 0 || s.Within == "":
			return lines, err
		case time.Now().After(deadline):
			return nil, fault.New(code.NotFound, "No row, card, group, dialog or frame has the text %q. Try fewer words, or leave out within.", s.Within)
		}
		if err := r.View.Turn.Pause(ctx); err != nil {
			return nil, err
		}
	}
}

// readTable reports the rows that it has read, even if it then fails.
func (r *run) readTable(ctx context.Context, i int, action bridge.Action, report *result.StepResult) error {
	s := r.steps[i]
	query := bridge.TableQuery{Within: s.Within, Control: action.Control, Scroll: true, Next: s.Next, Links: s.Links, Limit: s.RowLimit(), Timeout: action.Timeout}
	if !s.HasTarget() {
		query.Nth = s.Nth
	}
	table, err := r.View.Turn.FindTable(ctx, query)
	if err != nil {
		return err
	}
	rows, err := view.NewRows(r.View.Secrets, r.DownloadDir, s.File)
	if err != nil {
		return err
	}
	defer rows.Close()
	for page, more := 1, true; more && err == nil; page++ {
		if err = r.View.Turn.ReadRows(ctx, table, rows.Add); err != nil || s.Next == "" {
			break
		}
		more, err = r.turnPage(ctx, i, table, report)
		if more = more && !table.HasLooped(); more {
			r.announce(i, fmt.Sprintf("read %d rows on %d pages", table.Count, page))
		}
	}
	if err != nil && table.Count == 0 {
		return err
	}
	return cmp.Or(err, r.View.ReportTable(report, table, rows, err))
}

// turnPage clicks next with the checks, the approval and the record of any other input.
func (r *run) turnPage(ctx context.Context, i int, table *bridge.Table, report *result.StepResult) (turned bool, err error) {
	s := r.steps[i]
	written := s.action()
	var action bridge.Action
	// A pager may be drawn anew as its control is being found.
	for tries := 3; ; tries-- {
		next, found, err := r.View.Turn.FindNext(ctx, table)
		if !found || table.IsFull() {
			return false, err
		}
		if r.question(i, next, false).Step.IsDrastic() {
			return false, fault.New(code.Invalid, "The control %q speaks of more than turning a page, so it cannot be next. Click it in a step of its own.", next.Label)
		}
		action = r.aim(i, bridge.Action{Name: "turn_page", Turns: table, Timeout: written.Timeout, EndWhenIdle: written.EndWhenIdle})
		if action.Control, err = r.View.Turn.Find(ctx, bridge.Target{Control: &next}, action); err == nil {
			break
		} else if fault.Code(err) != code.Stale || tries == 1 {
			return false, err
		}
	}
	click := result.StepResult{MutationState: result.NotAttempted, SelectedBy: "ref"}
	if err = r.admit(i, &action); err == nil {
		err = r.mutate(ctx, i, action, &click)
	}
	if report.Ms.Approval += click.Ms.Approval; click.MutationState != result.NotAttempted {
		s.turned, report.Control, report.MutationState, report.Evidence = true, r.namedControl(action.Control), click.MutationState, click.Evidence
	}
	return err == nil, err
}
