package bridge

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"fastbrowser/bridge/internal/proof"
	"fastbrowser/bridge/internal/script"
	"fastbrowser/bridge/internal/tabs"
)

// Taking readings for the judge.

func documentOf(f *tabs.Frame) proof.Document {
	if f == nil {
		return proof.Document{}
	}
	return proof.Document{Frame: string(f.ID), Serial: f.Serial}
}

// readTab is what is known without asking the page.
func (t *Turn) readTab() proof.Reading {
	state := t.tab.State()
	return proof.Reading{
		URL: readableURL(state), Page: documentOf(state.Top), Navigating: state.Navigating,
		Activity: t.tab.Activity(), At: time.Now(), TakenIn: t.takenIn,
	}
}

// survey puts a request to each document, and merges their answers. The one given as last is asked when the others have
// answered. A page that has had an answer from its server is first given a turn to take that in.
func (t *Turn) survey(ctx context.Context, l script.Layout, last *script.Document, request func(script.Placed, script.Survey) script.Request) (script.Survey, proof.Reading, error) {
	activity := t.tab.Activity()
	behind := t.behind
	t.behind = nil
	turn := behind == nil && (t.wantsTurn || activity.AnsweredAt().After(t.takenIn))
	answers, err := l.Survey(ctx, last, func(p script.Placed, sofar script.Survey) script.Question {
		if behind != nil && behind.IsFor(p.Document) {
			return *behind
		}
		asked := request(p, sofar)
		asked.Turn = turn
		return t.ask(p, asked)
	})
	if err != nil {
		return answers, proof.Reading{}, err
	}
	if turn {
		t.takenIn, t.wantsTurn = answers.Asked(), false
	}
	return answers, t.readPage(ctx, answers), nil
}

// ask sends a request to one document.
func (t *Turn) ask(p script.Placed, request script.Request) script.Question {
	request.Run, request.Step, request.Fresh = t.run, t.step, !t.acted
	if request.Prepare != nil {
		request.Guard = t.nextGuard(p.Document)
	}
	// Sent ahead of the check, this is in force before any input.
	if request.Prepare != nil || request.Idle {
		t.tab.Watch(p.Session())
	}
	if request.Prepare != nil || request.Leave || request.Submits != "" {
		t.watchLeaving(p)
	}
	request.Adopt = t.fills.forSuccessor(p.Document)
	return p.Ask(request)
}

func (t *Turn) readPage(ctx context.Context, answers script.Survey) proof.Reading {
	hasWorkers := false
	for d, report := range answers.Reports {
		if p := report.Pending; p != nil {
			hasWorkers = hasWorkers || p.Workers
			t.tab.Note(func(a *proof.Activity) { a.Told(fmt.Sprint(d.Frame.Serial), *p, time.Now()) })
		}
	}
	var workers map[string]proof.Pending
	var busy, hadNews bool
	if hasWorkers && t.acted {
		activity := t.tab.Activity()
		// A worker may pass an answer on after the page was read, and be idle by the time that it is asked.
		hadNews, t.workersHeard = activity.NewsAt().After(t.workersHeard), activity.NewsAt()
		workers, busy = script.AskWorkers(ctx, t.tab, t.run)
	}
	if busy || t.workerWasBusy || hadNews {
		t.tab.Note(func(a *proof.Activity) { a.Worked(time.Now()) })
	}
	t.workerWasBusy = busy
	for source, p := range workers {
		t.tab.Note(func(a *proof.Activity) { a.Told(source, p, time.Now()) })
	}

	r := t.readTab()
	r.Partial, r.Crowded, r.BusyWorker = answers.Partial, answers.Crowded, busy
	for _, id := range answers.Unreadable {
		r.Unreadable = append(r.Unreadable, string(id))
	}
	for _, p := range workers {
		r.AddPending(&p)
	}
	for _, p := range answers.Documents {
		report := answers.Reports[p.Document]
		if r.Lost = cmp.Or(report.Lost, r.Lost); p.Parent == nil {
			r.AddTop(report.Showing)
		} else {
			r.AddFrame(documentOf(p.Frame), report.Showing)
		}
	}
	return r
}

// surveyFor asks each document what it shows of an expect.
func (t *Turn) surveyFor(ctx context.Context, e Expect) (proof.Reading, error) {
	l, err := t.layout(ctx, e.Within)
	if err != nil {
		return proof.Reading{}, err
	}
	_, now, err := t.survey(ctx, l, nil, func(p script.Placed, _ script.Survey) script.Request {
		return script.Request{Expect: expectIn(e, p), Signs: true}
	})
	return now, err
}
