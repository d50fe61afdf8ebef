package bridge

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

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
	// last is the verdict on the reading before, which says how to take the next.
	last proof.Verdict

	history proof.History
	// behind is the first reading of the control's document, sent right behind the input.
	behind *script.Question
	// listing came with the latest reading.
	listing closingListing
}

func (a *attempt) wanted() proof.Want {
	w := proof.Want{
		Expect: a.Expect, Subject: a.Control.title(), InDialog: a.Control.InDialog, Evidence: a.evidence, Timeout: a.Timeout,
		Sent: a.sent, Aimed: a.aimed, Submits: a.kind.submits, Loads: a.kind.loads, Last: a.Last, Keys: a.Keys, EndsIdle: a.EndWhenIdle,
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
	p := &prover{attempt: a, want: a.wanted(), before: g.readBefore(ctx), history: proof.History{Held: a.held}}
	if len(a.inFlight) > 0 {
		if err := p.followInput(ctx, g); err != nil {
			return proof.Verdict{Err: err}
		}
	}
	a.allow(a.Timeout)
	p.began = time.Now()
	err := a.until(ctx, a.deadline, func() (bool, error) {
		if p.last = p.look(ctx); p.last.Render {
			p.last = p.look(ctx)
		}
		if p.last.Again > 0 {
			time.AfterFunc(p.last.Again, a.tab.Wake)
		}
		return p.last.Final, p.last.Err
	})
	stopped := a.tab.TakeStopped()
	switch {
	case refusal.IsBetweenPages(err):
		return proof.NotLoaded(p.want, time.Since(p.began))
	case err != nil:
		return proof.Verdict{Err: err, Note: p.last.Note, Slipped: p.last.Slipped}
	case stopped != nil:
		a.note(stopped.Error())
	}
	a.closing = p.listing
	return p.last
}

// followInput sends the first reading right behind the input. That could overtake
// it, so the page holds the reading back until the guard has seen the gesture end.
func (p *prover) followInput(ctx context.Context, g *armed) error {
	request := p.request(g.place, g.alone)
	request.After = p.guard.number
	p.behind = new(p.ask(g.place, request))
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
	if early, is := proof.Building(p.want, p.before, p.readTab(), time.Since(p.began)); is && p.tab.Trouble() == nil {
		v = early
	} else if now, err := p.read(ctx); err == nil {
		v = proof.Judge(p.want, p.before, now, time.Since(p.began))
	} else if now := p.readTab(); errors.Is(err, script.ErrErrorPage) && slices.ContainsFunc(now.Writes, proof.Write.IsBroken) {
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
	if stopped := p.tab.TakeStopped(); stopped != nil && !v.Render {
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
		now.Unturned, err = p.whyUnturned(ctx)
	}
	p.history.Add(p.want, p.before, now, time.Since(p.began))
	now.History = p.history
	return now, err
}

func (p *prover) readDocuments(ctx context.Context) (proof.Reading, error) {
	c, behind := p.Control, p.behind
	p.behind = nil
	if p.own != nil && c.opaque {
		if err := p.stillThere(ctx, c); ctx.Err() != nil {
			return proof.Reading{}, err
		}
	}
	l, err := p.layout(ctx, p.want.Within)
	if err != nil {
		return proof.Reading{}, err
	}
	answers, err := l.Survey(ctx, nil, func(d script.Placed, _ script.Survey) script.Question {
		if behind != nil && d.Document == c.document {
			return *behind
		}
		return p.ask(d, p.request(d, len(l.Documents) == 1))
	})
	if err != nil {
		return proof.Reading{}, err
	}
	now, report := p.readPage(answers), answers.Reports[c.document]
	if now.Own = report.Verified; now.Own != nil {
		p.guard = guard{} // reporting has disarmed it
		now.Lines = append(now.Lines, now.Own.Reshaped...)
	}
	if top := l.Documents[0]; answers.Reports[top.Document].Listing != nil {
		p.listing = closingListing{top.Document, p.listRequest(top, *p.Closing), *answers.Reports[top.Document].Listing}
	}
	p.history.Rendered = p.history.Rendered || p.last.Render
	return now, nil
}

// request is what one document is asked.
func (p *prover) request(d script.Placed, alone bool) script.Request {
	w := p.want
	request := script.Request{Expect: expectIn(w.Expect, d), Idle: w.EndsIdle && p.last.Err != nil}
	if (w.Loads || p.Turns != nil || w.Own != nil && w.Own.Picked) && request.Expect == nil {
		request.Expect = &script.Expect{}
	}
	if w.Last && !w.Submits && !w.Loads && p.acted {
		request.Fills = script.AtEnd
	}
	if d.Document == p.Control.document {
		request.Turn = p.last.Render
		if w.Own != nil {
			request.Verify = new(*p.own)
			request.Verify.Leave = p.last.Leave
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
	if w.Own != nil || w.Download != "" || w.URL == "" && !showsSomething && !w.Change {
		return proof.Verdict{}, false
	}
	for _, popup := range home.State().Opened {
		// A blank one may be written in, or be on its way elsewhere.
		if !isUsable(popup) || tabs.IsBlank(popup.State().URL) && !showsSomething {
			continue
		}
		if p.moveTo(ctx, popup) == nil {
			if answers, err := p.surveyFor(ctx, w.Expect); err == nil {
				now := p.readPage(answers)
				now.Popup = true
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
