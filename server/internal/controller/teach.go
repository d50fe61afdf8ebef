package controller

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"fastbrowser/approval"
	"fastbrowser/bridge"
	"fastbrowser/bridge/code"
	"fastbrowser/server/internal/fault"
	"fastbrowser/server/internal/flow"
	"fastbrowser/server/internal/job"
	"fastbrowser/server/internal/result"
	"fastbrowser/server/internal/secret"
	"fastbrowser/server/internal/step"
	"fastbrowser/server/internal/teach"
)

// runLesson is a call with teach: the person shows the steps, which then run as any job's would.
func (r *run) runLesson(ctx context.Context, lost error) result.Result {
	res := result.New()
	sheet, err := r.readSheet()
	var recording bridge.Recording
	if err = cmp.Or(lost, err, r.controller.Browser.CanRecord()); err == nil {
		recording, err = r.watch(ctx, sheet)
	}
	var lesson teach.Lesson
	if err == nil {
		lesson, err = r.learn(ctx, recording, sheet)
	}
	switch {
	case err != nil:
		r.finish(ctx, &res, err, nil)
	case len(sheet.Rows) > 0:
		r.view.End()
		r.request.Locale = lesson.Locale
		r.taught = &job.Taught{Lesson: forQuestion(lesson), Columns: sheet.Columns, First: sheet.Rows[0]}
		if len(sheet.Rows) == 1 {
			r.keepLesson(&res, lesson)
			r.request.Save = ""
		}
		saved, notes := res.Saved, res.Notes
		res = r.runJob(ctx, lesson.Steps, nil, time.Now())
		res.Saved, res.Notes = cmp.Or(res.Saved, saved), append(notes, res.Notes...)
	default:
		r.finish(ctx, &res, nil, nil)
		r.keepLesson(&res, lesson)
	}
	res.Taught, res.Notes = step.Written(lesson.Steps), append(notesOn(lesson, len(sheet.Rows)), res.Notes...)
	if result.JSONLength(res.Taught) > result.ObservationBudget/2 {
		res.Taught, res.Notes = nil, append(res.Notes, "The steps that were taught are too long to list here.")
	}
	if isIn := lesson.Steps != nil || teach.MayHaveSaved(recording, sheet); isIn && len(sheet.Rows) > 0 && res.Error != nil && !r.taught.HasBegun() {
		res.Error.Message += " The person's own row may be on the site: leave it out next time."
	}
	return res
}

// readSheet reads every column, since no step says yet which are used.
func (r *run) readSheet() (sheet teach.Sheet, err error) {
	if !r.hasRows() {
		return sheet, nil
	}
	call := &job.Call{Runner: r.runner, Request: r.request, RowsPath: r.terminal.RowsFile}
	columns, rows, err := call.ReadSheet()
	return teach.Sheet{Columns: columns, Rows: rows, Locale: r.request.Locale}, err
}

// watch hands the tab to the person, and returns what they did even if they then said no.
func (r *run) watch(ctx context.Context, sheet teach.Sheet) (bridge.Recording, error) {
	if err := r.view.Begin(ctx, r.request.Tab); err != nil {
		return bridge.Recording{}, err
	}
	turn, secrets := r.view.Turn, r.view.Secrets
	show := approval.Showing{Task: r.runner.Task, URL: secrets.URL(turn.URL()), Columns: sheet.Columns, Others: len(sheet.Rows) - 1}
	if len(sheet.Rows) > 0 {
		show.Cells = job.ShownCells(sheet.Columns, sheet.Rows)
		if err := r.controller.Jobs.CheckNew(turn.Origin(), sheet.Columns, sheet.Rows[0], r.request); err != nil {
			return bridge.Recording{}, err
		}
	}
	show = secret.Hidden(secrets, show)
	recorder, err := turn.Record(ctx, bridge.Lesson{Columns: show.Columns, Cells: show.Cells, SecretNamed: secrets.NameOf})
	if err != nil {
		return bridge.Recording{}, err
	}
	show.Origin, show.OnAsk = turn.Origin(), func() func() {
		r.noteAsking()
		return recorder.HandOver(ctx)
	}
	err = r.runner.Approval.AskToShow(ctx, show)
	return recorder.Stop(context.WithoutCancel(ctx)), err
}

func (r *run) noteAsking() {
	if r.caller.Asking != nil {
		r.caller.Asking(r.view.Turn.Tab())
	}
}

// learn returns steps that have been parsed like any caller's.
func (r *run) learn(ctx context.Context, recording bridge.Recording, sheet teach.Sheet) (teach.Lesson, error) {
	var unanswered error
	lesson, err := teach.Learn(recording, sheet, func(d teach.Doubt) (i int, _ error) {
		doubt := approval.Doubt{Field: d.Field, Value: d.Value}
		for _, reading := range d.Readings {
			doubt.Readings = append(doubt.Readings, approval.Reading(reading))
		}
		doubt = secret.Hidden(r.view.Secrets, doubt)
		doubt.OnAsk = func() func() {
			r.noteAsking()
			return r.view.Turn.Hold(bridge.Control{})
		}
		i, unanswered = r.runner.Approval.AskWhich(ctx, doubt)
		return i, unanswered
	})
	if unanswered != nil {
		return teach.Lesson{}, unanswered
	}
	if err == nil {
		lesson.Steps, err = step.Parse(step.Written(lesson.Steps))
	}
	hasSecret := func(s step.Step) bool {
		return slices.ContainsFunc(s.Words(), func(words string) bool { return r.view.Secrets.Text(words) != words })
	}
	switch {
	case err != nil:
	case len(lesson.Steps) > job.MostSteps:
		err = fmt.Errorf("it took %d steps, and the limit is %d: show a shorter way", len(lesson.Steps), job.MostSteps)
	case slices.ContainsFunc(lesson.Steps, hasSecret):
		err = errors.New("a password or a secret went into an ordinary field or an address, and no step may hold one")
	default:
		return lesson, nil
	}
	return teach.Lesson{}, fault.New(code.NotTaught, "Nothing was learnt, and nothing was run. %s", fault.Sentence(err))
}

// keepLesson saves steps that no other row is to take. The person's own run is their proof.
func (r *run) keepLesson(res *result.Result, lesson teach.Lesson) {
	if r.request.Save == "" {
		return
	}
	f := flow.Flow{Locale: lesson.Locale, Origins: lesson.Origins, Steps: step.Written(lesson.Steps)}
	var err error
	if r.hasRows() {
		f.Columns, err = step.Columns(lesson.Steps)
	}
	r.saveFlow(res, f, err)
}

func forQuestion(lesson teach.Lesson) approval.Lesson {
	shown := approval.Lesson{Unused: lesson.Unused, Unsent: lesson.Unsent}
	for _, fixed := range lesson.Fixed {
		shown.Fixed = append(shown.Fixed, [2]string{fixed.Field, fixed.Value})
	}
	for _, s := range lesson.Steps {
		switch e := s.Expect; {
		case e.Text != "":
			shown.Proof, shown.ProofKind = e.Text, "the text"
		case e.URL != "":
			shown.Proof, shown.ProofKind = e.URL, "the address"
		case e.TextGone != "", e.ControlGone != "" && shown.Proof == "":
			shown.Proof, shown.ProofKind = e.TextGone+e.ControlGone, "the going of"
		}
	}
	return shown
}

// notesOn tells the caller what the question tells the person.
func notesOn(lesson teach.Lesson, rows int) (notes []string) {
	if lesson.Steps != nil && rows <= 1 {
		notes = append(notes, "The person has done the task themselves. The steps were not run.")
	}
	if len(lesson.Unused) > 0 {
		notes = append(notes, result.Clip(fmt.Sprintf("No step takes the columns %q.", lesson.Unused), 500))
	}
	var fixed []string
	for _, f := range lesson.Fixed {
		fixed = append(fixed, fmt.Sprintf("%.60q: %.60q", f.Field, f.Value))
	}
	if fixed != nil && rows > 0 {
		notes = append(notes, result.Clip("The same in every row: "+strings.Join(fixed, "; ")+".", 500))
	}
	return notes
}
