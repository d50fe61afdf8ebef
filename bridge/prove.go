package bridge

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"fastbrowser/bridge/internal/refusal"
	"fastbrowser/bridge/internal/script"
	"fastbrowser/bridge/internal/tabs"
)

// gestureGrace is how long after the input was handled its reading may still wait for the gesture's last event.
const gestureGrace = 20 * time.Millisecond

// proof reads the page for the judge, until it has a verdict.
type proof struct {
	*attempt
	want   want
	before reading
	began  time.Time
	// last is the verdict on the reading before, which says how to take the next.
	last verdict

	history
	signature               int64
	firstChange, lastChange time.Time
	// behind is the first reading of the control's document, sent right behind the input.
	behind *script.Question
	// listing came with the latest reading.
	listing closingListing
}

func (a *attempt) wanted() want {
	own := a.own
	if a.Expect.State != "" && a.Control.document != nil {
		own = cmp.Or(own, &script.Outcome{Handle: a.Control.handle})
		own.State = a.Expect.State
	}
	var document *tabs.Frame
	if a.Control.document != nil {
		document = a.Control.document.Frame
	}
	return want{
		Expect: a.Expect, own: own, document: document, subject: a.Control.title(), evidence: a.evidence, timeout: a.Timeout,
		sent: a.sent, aimed: a.aimed, submits: a.kind.submits, loads: a.kind.loads, last: a.Last, keys: a.Keys, endsIdle: a.EndWhenIdle,
		mayOutlive: a.kind.needsFalseStart(a.Action) && a.mayOutliveText(), redirects: a.After != nil && a.After.redirected,
	}
}

func (a *attempt) prove(ctx context.Context, g *armed) verdict {
	p := &proof{attempt: a, want: a.wanted(), before: g.readBefore(ctx), history: history{held: a.held}, signature: g.before.signature}
	if len(a.inFlight) > 0 {
		if err := p.followInput(ctx, g); err != nil {
			return verdict{err: err}
		}
	}
	a.allow(a.Timeout)
	p.began = time.Now()
	err := a.until(ctx, a.deadline, func() (bool, error) {
		if p.last = p.look(ctx); p.last.render {
			p.last = p.look(ctx)
		}
		if p.last.again > 0 {
			time.AfterFunc(p.last.again, a.tab.Wake)
		}
		return p.last.final, p.last.err
	})
	stopped := a.tab.TakeStopped()
	switch {
	case refusal.IsOneOf(err, tabs.ErrLoading, tabs.ErrGone):
		return trial{want: p.want, elapsed: time.Since(p.began)}.notLoaded()
	case err != nil:
		return verdict{err: err, note: p.last.note, slipped: p.last.slipped}
	case stopped != nil:
		a.note(stopped.Error())
	}
	a.closing = p.listing
	return p.last
}

// followInput sends the first reading right behind the input. That could overtake
// it, so the page holds the reading back until the guard has seen the gesture end.
func (p *proof) followInput(ctx context.Context, g *armed) error {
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
func (p *proof) look(ctx context.Context) verdict {
	if p.sent && p.returnToOpener(ctx) {
		p.before.url = ""
	}
	var v verdict
	if t := (trial{p.want, p.before, p.readTab(), time.Since(p.began)}); t.isBuilding() && p.tab.Trouble() == nil {
		// No reading could prove the step yet, and each would slow the page.
		v = t.notLoaded().againIn(buildTime - t.now.sinceArrival)
	} else if now, err := p.read(ctx); err == nil {
		v = judge(p.want, p.before, now, time.Since(p.began))
	} else if now := p.readTab(); errors.Is(err, script.ErrErrorPage) && slices.ContainsFunc(now.writes, write.isBroken) {
		v = judge(p.want, p.before, now, time.Since(p.began))
	} else {
		mayReturn := errors.Is(err, tabs.ErrGone) || errors.Is(err, tabs.ErrClosed) && p.tab.Opener() != nil
		v = verdict{err: err, final: !mayReturn}
	}
	if v.final {
		return v
	}
	if elsewhere, proven := p.lookInPopups(ctx); proven {
		return elsewhere
	}
	if stopped := p.tab.TakeStopped(); stopped != nil && !v.render {
		return verdict{err: stopped, final: true}
	} else if stopped != nil {
		p.note(stopped.Error())
	}
	return v
}

func (p *proof) read(ctx context.Context) (now reading, err error) {
	p.listing = closingListing{}
	if p.openDialog() == nil {
		now, err = p.readDocuments(ctx)
	}
	if d := p.openDialog(); d != nil && (err != nil || now.page == nil) {
		now, err, p.behind = p.readDialog(d), nil, nil
	}
	if err != nil {
		return now, err
	}
	if p.want.Download != "" {
		now.download = p.tab.Downloaded(p.want.Download)
	}
	if p.Turns != nil && !now.paused {
		now.unturned, err = p.whyUnturned(ctx)
	}
	now.history = p.remember(now)
	return now, err
}

func (p *proof) readDocuments(ctx context.Context) (reading, error) {
	c, behind := p.Control, p.behind
	p.behind = nil
	if p.want.own != nil && c.opaque {
		if err := p.stillThere(ctx, c); ctx.Err() != nil {
			return reading{}, err
		}
	}
	l, err := p.layout(ctx, p.want.Within)
	if err != nil {
		return reading{}, err
	}
	answers, err := l.Survey(ctx, nil, func(d script.Placed, _ script.Survey) script.Question {
		if behind != nil && d.Document == c.document {
			return *behind
		}
		return p.ask(d, p.request(d, len(l.Documents) == 1))
	})
	if err != nil {
		return reading{}, err
	}
	now, report := p.readPage(answers), answers.Reports[c.document]
	if now.own = report.Verified; now.own != nil {
		p.guard = guard{} // reporting has disarmed it
		now.lines = append(now.lines, now.own.Reshaped...)
	}
	if top := l.Documents[0]; answers.Reports[top.Document].Listing != nil {
		p.listing = closingListing{top.Document, p.listRequest(top, *p.Closing), *answers.Reports[top.Document].Listing}
	}
	p.rendered = p.rendered || p.last.render
	return now, nil
}

// request is what one document is asked.
func (p *proof) request(d script.Placed, alone bool) script.Request {
	w := p.want
	request := script.Request{Expect: w.forPage(d), Idle: w.endsIdle && p.last.err != nil}
	if (w.loads || p.Turns != nil || w.own != nil && w.own.Picked) && request.Expect == nil {
		request.Expect = &script.Expect{}
	}
	if w.last && !w.submits && !w.loads && p.acted {
		request.Fills = script.AtEnd
	}
	if d.Document == p.Control.document {
		request.Turn = p.last.render
		if w.own != nil {
			request.Verify = new(*w.own)
			request.Verify.Leave = p.last.leave
		} else if p.guard.document != nil {
			request.Verify = &script.Outcome{Handle: p.Control.handle} // only to hear from the guard
		}
	}
	if p.Closing != nil && alone && w.own == nil && !w.loads && w.isOnlyText() {
		request.Observe = new(p.listRequest(d, *p.Closing))
	}
	return request
}

// remember adds a reading to the history.
func (p *proof) remember(now reading) history {
	if seen := now.own; seen != nil && (seen.Holds || !seen.Gone) {
		p.history.held = seen.Holds
	}
	p.timers = p.timers || now.own != nil && now.own.Timers
	p.lapsed = p.lapsed || p.want.mayOutlive && !now.paused && !now.partial && len(now.lines) == 0
	at := time.Now()
	moved := now.page != p.before.page || now.url != p.before.url || p.Control.InDialog
	if now.signature != p.signature || !p.changed && moved {
		p.changed, p.signature, p.firstChange, p.lastChange = true, now.signature, cmp.Or(p.firstChange, at), at
	}
	p.changedFor, p.quietFor = at.Sub(p.firstChange), at.Sub(p.lastChange)
	return p.history
}

// lookInPopups moves the turn to a tab that the step opened, if the expect holds there.
func (p *proof) lookInPopups(ctx context.Context) (verdict, bool) {
	w, home := p.want, p.tab
	showsSomething := w.Text+w.controlName() != ""
	if w.own != nil || w.Download != "" || w.URL == "" && !showsSomething && !w.Change {
		return verdict{}, false
	}
	for _, popup := range home.State().Opened {
		// A blank one may be written in, or be on its way elsewhere.
		if !isUsable(popup) || tabs.IsBlank(popup.State().URL) && !showsSomething {
			continue
		}
		if p.moveTo(ctx, popup) == nil {
			if answers, err := p.surveyFor(ctx, w.Expect); err == nil {
				now := p.readPage(answers)
				now.popup = true
				if v := judge(w, p.before, now, time.Since(p.began)); v.err == nil {
					p.note("The step opened a tab, and the plan went on there.")
					return v, true
				}
			}
		}
		p.tab = home
	}
	return verdict{}, false
}
