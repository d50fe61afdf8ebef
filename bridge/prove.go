package bridge

import (
	"cmp"
	"context"
	"errors"
	"time"

	"fastbrowser/bridge/code"
	"fastbrowser/bridge/internal/proof"
	"fastbrowser/bridge/internal/refusal"
	"fastbrowser/bridge/internal/script"
	"fastbrowser/bridge/internal/tabs"
)

// gestureGrace is how long after the input was handled its reading may still wait for the gesture's last event.
const gestureGrace = 20 * time.Millisecond

// prover reads the page for the judge, until it has a verdict.
type prover struct {
	*attempt
	want   proof.Want
	before proof.Reading
	began  time.Time
	// verdict is that on the reading before, which says how to take the next.
	verdict proof.Verdict

	history proof.History
	// sender is how the page knows the control's form or dialog again.
	sender []string
	// listing came with the latest reading.
	listing closingListing
}

func (a *attempt) wanted() proof.Want {
	w := proof.Want{
		Expect: a.Expect, Step: a.Step, Subject: a.Control.title(), InDialog: a.Control.InDialog, Evidence: a.evidence, Timeout: a.Timeout,
		Sent: a.sent, Aimed: a.aimed, Submits: a.kind.submits, Loads: a.kind.loads, Last: a.Last, Drastic: a.Drastic, EndsRow: a.EndsRow && (a.kind.submits || !a.sent && a.acted), Keys: a.Keys, EndsIdle: a.EndWhenIdle,
		MayOutlive: a.kind.needsFalseStart(a.Action) && a.mayOutliveText(), Redirects: a.After != nil && a.After.Redirected,
	}
	if d := a.Control.document; d != nil {
		if w.Document = documentOf(d.Frame); a.Expect.State != "" {
			a.own = cmp.Or(a.own, a.outcome(proof.Own{}))
			a.own.State = a.Expect.State
		}
	}
	if a.own != nil {
		w.Own = &a.own.Own
	}
	return w
}

// outcome asks that the step's control show this.
func (a *attempt) outcome(own proof.Own) *script.Outcome {
	return &script.Outcome{Own: own, Handle: a.Control.handle}
}

func (a *attempt) prove(ctx context.Context, g *armed) proof.Verdict {
	defer func() { a.behind = nil }()
	p := &prover{attempt: a, sender: g.ready.Sender, want: a.wanted(), before: g.readBefore(ctx), history: proof.History{Held: a.held}}
	p.want.HasSender, p.want.SenderParts = p.sender != nil, len(p.sender)
	if len(a.inFlight) > 0 {
		if err := p.followInput(ctx, g); err != nil {
			return proof.Verdict{Err: err}
		}
	}
	p.began = time.Now()
	a.allow(a.Timeout)
	err := a.until(ctx, a.deadline, func() (bool, error) {
		if p.verdict = p.look(ctx); p.verdict.Render {
			a.wantsTurn = true
			p.verdict = p.look(ctx)
		}
		if p.verdict.Again > 0 {
			time.AfterFunc(p.verdict.Again, a.tab.Wake)
		}
		return p.verdict.Final, p.verdict.Err
	})
	stopped := a.tab.TakeStopped()
	if stopped != nil && refusal.Is(err, code.RequestFailed) {
		err = stopped // a form that the gate has stopped looks like one that the page gave up
	}
	switch {
	case refusal.IsBetweenPages(err):
		return proof.NotLoaded(p.want, time.Since(p.began))
	case err != nil:
		return proof.Verdict{Err: err, Note: p.verdict.Note, Disproved: p.verdict.Disproved, Slipped: p.verdict.Slipped}
	case stopped != nil:
		a.note(stopped.Error())
	}
	// A row that ends on a field has yet to leave it.
	a.closing, a.last.isOver = p.listing, a.Last && a.sent && a.EndsRow == p.want.EndsRow
	return p.verdict
}

// followInput sends the first reading right behind the input. That could overtake
// it, so the page holds the reading back until the guard has seen the gesture end.
func (p *prover) followInput(ctx context.Context, g *armed) error {
	request := p.request(g.place, g.alone)
	request.After = p.guard.number
	p.wantsTurn, p.behind = false, new(p.ask(g.place, request))
	if err := p.delivered(ctx); err != nil {
		return err
	}
	if err := p.tab.Pause(ctx, p.behind.Done(), gestureGrace); err != nil {
		return err
	}
	select {
	case <-p.behind.Done():
	default:
		if len(p.inFlight) == 0 {
			g.place.EndGesture(request.After)
		}
	}
	return nil
}

// look takes one reading, wherever the outcome may be, and has it judged.
func (p *prover) look(ctx context.Context) proof.Verdict {
	if p.sent && p.returnToOpener(ctx) {
		p.before.URL = ""
	}
	var v proof.Verdict
	if activity := p.tab.Activity(); activity.IsLoadingPage() && p.tab.Trouble() == nil && time.Now().Before(p.deadline) {
		v = proof.NotLoaded(p.want, time.Since(p.began)) // no reading could prove the step yet, and each would slow the page
	} else if now, err := p.read(ctx); err == nil {
		v = proof.Judge(p.want, p.before, now, time.Since(p.began))
	} else if now := p.readTab(); errors.Is(err, script.ErrErrorPage) && now.Activity.HasWritten(p.Step) {
		v = proof.Judge(p.want, p.before, now, time.Since(p.began))
	} else {
		mayReturn := errors.Is(err, refusal.ErrGone) || errors.Is(err, refusal.ErrClosed) && p.tab.Opener() != nil
		v = proof.Verdict{Err: err, Final: !mayReturn}
	}
	if v.Final {
		return v
	}
	if elsewhere, proven := p.lookInPopups(ctx); proven {
		return elsewhere
	}
	if stopped := p.tab.TakeStopped(); stopped != nil && !v.Render && !v.Unfinished {
		return proof.Verdict{Err: stopped, Final: true}
	} else if stopped != nil {
		p.note(stopped.Error())
	}
	return v
}

func (p *prover) read(ctx context.Context) (now proof.Reading, err error) {
	p.listing = closingListing{}
	if p.openDialog() == nil {
		now, err = p.readDocuments(ctx)
	}
	if d := p.openDialog(); d != nil && (err != nil || now.Page == proof.Document{}) {
		now, err, p.behind = p.readDialog(d), nil, nil
	}
	if err != nil {
		return now, err
	}
	if p.want.Download != "" {
		now.Download = p.tab.Downloaded(p.want.Download)
	}
	if p.Turns != nil && !now.Paused {
		now.Unturned, err = p.whyUnturned(ctx, now.Page != p.before.Page && now.IsWhole())
	}
	if p.home != nil && p.home != p.tab {
		now.Activity = p.home.Activity() // the pop-up that had the input has closed
	}
	now.History = p.history
	p.history.Add(p.want, p.before, now)
	now.History = p.history
	return now, err
}

func (p *prover) readDocuments(ctx context.Context) (proof.Reading, error) {
	c := p.Control
	if p.own != nil && c.opaque {
		if err := p.stillThere(ctx, c); ctx.Err() != nil {
			return proof.Reading{}, err
		}
	}
	l, err := p.layout(ctx, p.want.Within)
	if err != nil {
		return proof.Reading{}, err
	}
	answers, now, err := p.survey(ctx, l, nil, func(d script.Placed, _ script.Survey) script.Request {
		return p.request(d, len(l.Documents) == 1)
	})
	if err != nil {
		return proof.Reading{}, err
	}
	report := answers.Reports[c.document]
	if now.Own = report.Verified; now.Own != nil {
		p.guard = guard{} // reporting has disarmed it
		now.AddLines(now.Own.Reshaped)
		p.fills = keptFills{c.document, p.tab.Round, report.Kept}
	}
	if top := l.Documents[0]; answers.Reports[top.Document].Listing != nil {
		p.listing = closingListing{top.Document, p.listRequest(top, *p.Closing), *answers.Reports[top.Document].Listing}
	}
	return now, nil
}

// request is what one document is asked.
func (p *prover) request(d script.Placed, alone bool) script.Request {
	w := p.want
	request := script.Request{Expect: expectIn(w.Expect, d), Signs: true, Idle: w.EndsIdle && p.verdict.Err != nil}
	if request.Expect != nil {
		request.Expect.Watch, request.Expect.Sender = w.MayOutlive, p.sender
	}
	if (w.Loads || p.Turns != nil || w.Own != nil && w.Own.Picked) && request.Expect == nil {
		request.Expect = &script.Expect{}
	}
	if w.Last && !w.Submits && !w.Loads && p.acted {
		request.Fills = script.AtEnd
	}
	if d.Document == p.Control.document {
		if w.Own != nil {
			request.Verify = new(*p.own)
			request.Verify.Leave = p.verdict.Leave
		} else if p.guard.document != nil {
			request.Verify = &script.Outcome{Handle: p.Control.handle} // only to hear from the guard
		}
	}
	if p.Closing != nil && alone && w.Own == nil && !w.Loads && w.IsOnlyText() {
		request.Observe = new(p.listRequest(d, *p.Closing))
	}
	return request
}

// lookInPopups moves the turn to a tab that the step opened, if the expect holds there.
func (p *prover) lookInPopups(ctx context.Context) (proof.Verdict, bool) {
	w, home := p.want, p.tab
	showsSomething := w.Text+w.ControlName() != ""
	if w.Own != nil || w.Download != "" || w.URL == "" && !showsSomething && !w.Change && !w.Infer {
		return proof.Verdict{}, false
	}
	for _, popup := range home.State().Opened {
		// A blank one may be written in, or be on its way elsewhere.
		if !isUsable(popup) || tabs.IsBlank(popup.State().URL) && !showsSomething {
			continue
		}
		if p.moveTo(ctx, popup) == nil {
			if now, err := p.surveyFor(ctx, w.Expect); err == nil {
				now.Popup, now.Activity = true, home.Activity()
				if v := proof.Judge(w, p.before, now, time.Since(p.began)); v.Err == nil {
					p.note("The step opened a tab, and the plan went on there.")
					return v, true
				}
			}
		}
		p.tab = home
	}
	return proof.Verdict{}, false
}
