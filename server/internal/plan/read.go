package plan

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"fastbrowser/approval"
	"fastbrowser/bridge"
	"fastbrowser/bridge/code"
)

const (
	defaultLimit = 1_000
	highestLimit = 100_000
	// readBudget is the most characters that one read step puts in a result.
	readBudget = 48_000
)

// pageTurn is the kind of a read step while it turns a page.
var pageTurn = action{name: "read", mutates: true}

// isRead is false while the step turns a page.
func (s *step) isRead() bool { return s.Action == "read" && s.turns == nil }

// bridgeName is what the bridge does for the step. A read step's expect is waited for.
func (s *step) bridgeName() string {
	switch {
	case s.turns != nil:
		return "turn_page"
	case s.isRead():
		return "wait"
	}
	return s.Action
}

func (s *step) needsTable() bool { return s.Next != "" || s.File != "" || s.Limit != 0 }

// prepareRead supplies a value that was left out.
func (s *step) prepareRead() error {
	switch {
	case !s.isRead() && s.needsTable():
		return errors.New("next, limit and file are only for read")
	case !s.isRead():
	case s.needsTable():
		s.Value = new(cmp.Or(strings.ToLower(s.text()), "table"))
	default:
		s.Value = new(cmp.Or(strings.ToLower(s.text()), "text"))
	}
	return nil
}

func checkRead(s *step) error {
	switch {
	case s.text() != "text" && s.text() != "table":
		return errors.New("read takes a value of text or table; name what to read with within or target")
	case s.text() == "text" && s.needsTable():
		return errors.New("next, limit and file are for the value table")
	case s.Limit < 0 || s.Limit > highestLimit:
		return fmt.Errorf("limit takes 1 to %d", highestLimit)
	}
	return cmp.Or(checkWords("next", s.Next, longestName), checkFileName(s.File))
}

func (r *run) checkFolder(s *step) error {
	if s.File != "" && r.DownloadDir == "" {
		return refuse(code.NotEnabled, "Saving files is off. Read without file, or have the operator pass --download-dir.")
	}
	return nil
}

func (s *step) limit() int { return cmp.Or(s.Limit, defaultLimit) }

// shownAsPaging is a step with next as the person sees it: its control is the one that is clicked.
func (s *step) shownAsPaging() approval.Step {
	return approval.Step{Action: s.Action, Name: s.Next, Limit: s.limit()}
}

// read is the rest of a read step, once its control, if it names one, has been found.
func (r *run) read(ctx context.Context, i int, action bridge.Action, report *StepResult) (err error) {
	s := r.steps[i]
	if s.expects() {
		if err := r.act(ctx, action, report); err != nil {
			return err
		}
	}
	clock := stopwatch{time.Now()}
	defer func() { report.Ms.Act = clock.lap() - report.Ms.Approval }()
	if s.text() == "table" {
		return r.readTable(ctx, i, action, report)
	}
	lines, err := r.linesFor(ctx, s, action)
	if err != nil {
		return err
	}
	for i, line := range lines {
		lines[i] = redactSpaced(line, r.secrets.redact)
	}
	text := &kept{page: bridge.Page{URL: r.turn.URL()}, passages: passages(lines, "")}
	var next int
	report.Text, next = text.textFrom(0, readBudget)
	report.Cursor = r.cursorInto(text, next)
	return nil
}

// linesFor waits for a region as a step waits for its control.
func (r *run) linesFor(ctx context.Context, s *step, action bridge.Action) ([]string, error) {
	if s.hasTarget() {
		text, err := r.turn.TextOf(ctx, action.Control)
		return []string{text}, err
	}
	for deadline := time.Now().Add(action.Timeout); ; {
		page, lines, err := r.turn.Read(ctx, s.Within)
		switch {
		case page.HasDialog:
			return []string{page.Dialog}, err
		case err != nil || len(lines) > 0 || s.Within == "":
			return lines, err
		case time.Now().After(deadline):
			return nil, refuse(code.NotFound, "No row, card, group, dialog or frame has the text %q. Try fewer words, or leave out within.", s.Within)
		}
		if err := r.turn.Pause(ctx); err != nil {
			return nil, err
		}
	}
}

// readTable reports the rows that it has read, even if it then fails.
func (r *run) readTable(ctx context.Context, i int, action bridge.Action, report *StepResult) error {
	s := r.steps[i]
	query := bridge.TableQuery{Within: s.Within, Control: action.Control, Scroll: true, Next: s.Next, Limit: s.limit(), Timeout: action.Timeout}
	if !s.hasTarget() {
		query.Nth = s.Nth
	}
	table, err := r.turn.FindTable(ctx, query)
	if err != nil {
		return err
	}
	rows := &gathering{secrets: r.secrets}
	if s.File != "" {
		if rows.file, err = newTableFile(r.DownloadDir, s.File); err != nil {
			return err
		}
		defer rows.file.discard()
	}
	if err = r.readPages(ctx, i, table, rows, report); err != nil && table.Count == 0 {
		return err
	}
	all := rows.kept(table, err)
	if rows.file != nil {
		var unsaved error
		all.table.File, unsaved = rows.file.save(all.table.Columns)
		err = cmp.Or(err, unsaved)
	}
	var next int
	report.Table, next = all.tableFrom(0, readBudget)
	report.Cursor = r.cursorInto(all, next)
	return err
}

func (r *run) readPages(ctx context.Context, i int, table *bridge.Table, rows *gathering, report *StepResult) error {
	for page := 1; ; page++ {
		if err := r.turn.ReadRows(ctx, table, rows.add); err != nil || r.steps[i].Next == "" {
			return err
		}
		if turned, err := r.turnPage(ctx, i, table, report); !turned || table.HasLooped() {
			return err
		}
		if r.caller.Progress != nil {
			r.caller.Progress(i, len(r.steps), fmt.Sprintf("Step %d of %d: read %d rows on %d pages", i+1, len(r.steps), table.Count, page))
		}
	}
}

// turnPage takes the click on next as a step in the place of step i.
func (r *run) turnPage(ctx context.Context, i int, table *bridge.Table, report *StepResult) (turned bool, err error) {
	s := r.steps[i]
	defer func() { r.steps[i] = s }()
	// A pager may be drawn anew as its control is being found. Nothing has been sent then.
	for tries := 3; ; tries-- {
		next, found, err := r.turn.FindNext(ctx, table)
		if !found || table.IsFull() {
			return false, err
		}
		r.steps[i] = &step{
			Action: s.Action, Value: s.Value, Next: s.Next, Limit: s.Limit, TimeoutMs: s.TimeoutMs,
			kind: pageTurn, control: &next, turns: table, again: report.MutationState != notAttempted,
		}
		if r.question(i, next).Step.IsDrastic() {
			return false, refuse(code.Invalid, "The control %q speaks of more than turning a page, so it cannot be next. Click it in a step of its own.", next.Label)
		}
		click := StepResult{MutationState: notAttempted}
		err = r.take(ctx, i, &click)
		report.Ms.Approval += click.Ms.Approval
		if click.MutationState != notAttempted {
			report.Control, report.MutationState, report.Evidence = click.Control, click.MutationState, click.Evidence
		}
		if codeOf(err) != code.Stale || click.MutationState != notAttempted || click.Control != nil || tries == 1 {
			return err == nil, err
		}
	}
}
