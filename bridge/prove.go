package bridge

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"
)

const (
	// reformatTime is how long a field may take to show what was typed.
	reformatTime = time.Second
	// quietTime is how long a changed page must stay as it is to have settled; settleTime, how long that is waited for.
	quietTime  = 150 * time.Millisecond
	settleTime = 1500 * time.Millisecond
)

// proof is the state of the wait for an action's outcome.
type proof struct {
	*attempt
	// own is what the step's control must show, if anything.
	own *outcome
	// held is true once it has; a control may then leave without undoing the step.
	held  bool
	began time.Time
	// patient is true once the page has been given a turn to undo the input.
	patient bool

	signature               int64
	firstChange, lastChange time.Time
}

// prove waits until the control shows own and the page shows the expect.
func (a *attempt) prove(ctx context.Context, own *outcome) error {
	return a.proveHeld(ctx, own, false)
}

func (a *attempt) proveHeld(ctx context.Context, own *outcome, held bool) error {
	if a.Expect.State != "" && a.Control.document != nil {
		own = cmp.Or(own, &outcome{Handle: a.Control.handle})
		own.State = a.Expect.State
	}
	if a.evidence == "" || !a.Expect.isZero() && own == nil {
		a.evidence = evidenceExpect
	}
	p := &proof{attempt: a, own: own, held: held, began: time.Now(), signature: a.before.Signature}
	a.deadline = p.began.Add(a.Timeout)
	err := a.until(ctx, a.deadline, func() (bool, error) { return p.look(ctx) })
	switch {
	case errors.Is(err, errLoading), errors.Is(err, errGone):
		return p.notMet("the next page has not finished loading")
	case err == nil && a.Expect.Change:
		a.evidence = evidenceChanged
	}
	if stopped := a.takeStopped(); err == nil && stopped != nil {
		a.note(stopped.Error())
	}
	return err
}

func (p *proof) notMet(reason string) error {
	if !p.outcome.Sent {
		return refuse(codeNotMet, "The expect did not come true within %v: %s. Read the page as it is now, or allow more time with timeoutMs.", p.Timeout, reason)
	}
	return refuse(codeNotMet, "The input was sent, but after %v %s. Do not send it again: read the page as it is now, or wait for longer.", min(p.Timeout, time.Since(p.began).Round(100*time.Millisecond)), reason)
}

func (p *proof) look(ctx context.Context) (done bool, err error) {
	if read(p.tab, func() bool { return p.tab.closed }) && p.outcome.Sent && p.returnToOpener(ctx) {
		p.urlBefore = ""
	}
	if d := p.openDialog(); d != nil {
		return true, p.judgeDialog(d)
	}
	done, err = p.lookHere(ctx)
	if errors.Is(err, errDialog) && p.openDialog() != nil {
		return p.look(ctx)
	}
	if done {
		return true, err
	}
	if p.lookInPopups(ctx) {
		return true, nil
	}
	if stopped := p.takeStopped(); stopped != nil {
		return true, stopped
	}
	return false, err
}

// judgeDialog proves what can be while the page is paused: the dialog's text, and the address.
func (p *proof) judgeDialog(d *dialog) error {
	e := p.Expect
	readable := Expect{URL: e.URL, Text: e.Text, Change: e.Change}
	shown := facts{Text: holdsPhrase(d.message, e.Text)}
	if slices.ContainsFunc(p.dialogControls(d), func(c Control) bool { return strings.EqualFold(c.Name, e.Control) }) {
		readable.Control, shown.Control = e.Control, true
	}
	if e.isZero() || e != readable || p.own != nil && !p.held || e.unmet(p.URL(), shown) != "" {
		return errDialog
	}
	p.evidence = evidenceExpect
	return nil
}

func (p *proof) lookHere(ctx context.Context) (done bool, err error) {
	c := p.Control
	own := p.own
	if own == nil && p.armed != nil {
		own = &outcome{Handle: c.handle} // only to hear from the guard
	}
	if p.own != nil && c.opaque {
		if err := p.stillThere(ctx, c); ctx.Err() != nil {
			return true, err
		}
	}
	turn := p.held && p.Last && !p.patient && p.Expect.isZero()
	p.patient = p.patient || turn
	answers, err := p.survey(ctx, []string{p.Expect.Within}, nil, func(d placed) stepRequest {
		request := stepRequest{Expect: p.Expect.forPage(d)}
		if p.Name == "navigate" && request.Expect == nil {
			request.Expect = &pageExpect{}
		}
		if request.Expect != nil {
			request.Expect.Fresh = p.fresh
		}
		if d.document == c.document {
			request.Verify, request.Turn = own, turn
			if p.looksAhead {
				request.Next = p.nextRequest(p.Next, d)
			}
		}
		if p.Closing != nil && d.alone && p.own == nil && p.Name != "navigate" && p.Expect.isOnlyText() {
			request.Next = &stepRequest{Observe: p.listRequest(d, *p.Closing)}
		}
		return request
	})
	if err != nil {
		return !isOneOf(err, errGone, errTabClosed) || errors.Is(err, errTabClosed) && p.tab.opener == nil, err
	}
	seen := answers.reports[c.document].Verified
	if seen != nil && p.armed == c.document {
		p.armed = nil
		if p.pointed && !seen.Landed {
			return true, errAstray(c)
		}
		if seen.Spoiled != "" {
			return true, refuse(codeValueMismatch, "The page changed the field %q as it was left, so the submission was cancelled. Read what it holds now, and fill it again or go on.", seen.Spoiled)
		}
	}
	if p.own != nil {
		if done, err := p.judgeOwn(seen); err != nil {
			return done, err
		}
		if p.Last && !p.patient && p.Expect.isZero() && seen != nil && !seen.Gone {
			return p.lookHere(ctx)
		}
	}
	return p.judgePage(answers)
}

// judgeOwn returns no error if the control shows its outcome, or need not.
func (p *proof) judgeOwn(seen *verified) (done bool, err error) {
	c := p.Control
	switch {
	case seen != nil && seen.Holds:
		p.held = true
		return true, nil
	case seen == nil || seen.Gone:
		if p.held || p.unmetBefore && p.own.State == "" {
			if !p.held {
				p.evidence = evidenceExpect
			}
			return true, nil
		}
		// With no expect, only its return could prove the step.
		return p.Expect.isZero() && time.Since(p.began) > reformatTime, p.notMet(fmt.Sprintf("the %s has left the page, so it cannot be read (an expect can prove such a step)", c.title()))
	case p.own.State != "":
		return false, p.notMet(fmt.Sprintf("the %s is not %s", c.title(), p.own.State))
	}
	p.held = false
	shows := ""
	if seen.Shows != nil && p.own.Checked == "" && p.own.Files == nil {
		shows = fmt.Sprintf(": it shows %q", *seen.Shows)
	}
	if p.own.Text == nil {
		return false, refuse(codeValueMismatch, "The %s did not take the change%s. Read the page as it is now; do not send it again blindly.", c.title(), shows)
	}
	// Some fields reformat only as they are left.
	p.own.Leave = p.Expect.Value != nil
	return time.Since(p.began) > reformatTime, refuse(codeValueMismatch, "The %s does not hold the text%s. If it reformats input, give that as expect.value; if it is a mask, try keys.", c.title(), shows)
}

func (p *proof) judgePage(answers survey) (done bool, err error) {
	e, f := p.Expect, answers.facts()
	var replaced, navigating bool
	var saved string
	p.tab.locked(func() {
		replaced, navigating = p.tab.top() != p.topBefore, p.tab.navigating
		for _, d := range p.tab.seen.downloads {
			if d.path != "" && strings.Contains(strings.ToLower(d.name), strings.ToLower(e.Download)) {
				saved = d.path
			}
		}
	})
	if p.Name == "navigate" && e.Download == "" && f.Status >= 400 {
		return true, refuse(codeNavigationFailed, "The page answered with status %d. Check the URL; the observation shows what came.", f.Status)
	}
	if reason := e.unmet(p.URL(), f); reason != "" {
		// Some pages react only when a field is left. Leaving it at once would close its suggestions.
		if p.Name == "fill" && !p.Keys {
			p.own.Leave = e.Control == "" && time.Since(p.began) > p.Timeout/2
			reason += " (if the page waits for key events, fill with keys)"
		}
		return false, p.notMet(reason)
	}
	// Everything is absent from a page that has not loaded, or has failed to.
	absence := e.TextGone != "" || e.ControlGone != ""
	patient := time.Since(p.began) < min(settleTime, p.Timeout/2)
	switch {
	case absence && replaced && f.Status >= 400:
		return true, p.notMet(fmt.Sprintf("the page that came has the error status %d", f.Status))
	case absence && (navigating || answers.partial || replaced && f.ReadyState != "complete"),
		f.ReadyState == "loading" && (p.Name == "navigate" || e.URL != "" || e.Change):
		return false, errLoading
	case patient && absence && f.Spinners > p.before.Spinners:
		return false, errLoading // what a spinner has replaced may come back
	case patient && e.isOnlyURL() && p.outcome.Sent && !p.Last && !replaced && movedOn(p.urlBefore, p.URL()) && f.Signature == p.before.Signature:
		return false, errLoading // a router sets the address first, and the next step must not meet the old view
	case e.Download != "" && saved == "":
		return false, p.notMet(fmt.Sprintf("no download with %q in its name has finished", e.Download))
	case e.Change && !p.hasSettled(f, replaced, navigating):
		return false, p.notMet("the page has not changed")
	}
	if e.Download != "" {
		p.outcome.Download = saved
	}
	if replaced && f.Status >= 400 {
		p.note(fmt.Sprintf("The page answered with status %d.", f.Status))
	}
	return true, nil
}

func (p *proof) hasSettled(f facts, replaced, navigating bool) bool {
	now := time.Now()
	if f.Signature != p.signature || p.firstChange.IsZero() && (replaced || p.URL() != p.urlBefore || p.Control.InDialog) {
		p.signature, p.lastChange, p.firstChange = f.Signature, now, cmp.Or(p.firstChange, now)
	}
	if p.firstChange.IsZero() || navigating {
		return false
	}
	return now.Sub(p.lastChange) >= quietTime || now.Sub(p.firstChange) > settleTime || !now.Before(p.deadline)
}

// lookInPopups moves the turn to a tab that the step opened, if the expect holds there.
func (p *proof) lookInPopups(ctx context.Context) bool {
	e, home := p.Expect, p.tab
	if p.own != nil || e.Download != "" || e.URL == "" && e.Text == "" && e.Control == "" && !e.Change {
		return false
	}
	for _, popup := range read(home, func() []*tab { return slices.Clone(home.seen.opened) }) {
		if !read(home, func() bool { return !popup.closed && p.link.isAllowed(popup) }) {
			continue
		}
		if p.moveTo(ctx, popup) == nil {
			answers, err := p.survey(ctx, []string{e.Within}, nil, func(d placed) stepRequest { return stepRequest{Expect: e.forPage(d)} })
			if f := answers.facts(); err == nil && !isBlank(p.URL()) && f.ReadyState != "loading" && e.unmet(p.URL(), f) == "" {
				p.note("The step opened a tab, and the plan went on there.")
				return true
			}
		}
		p.tab = home
	}
	return false
}

// returnToOpener follows a pop-up that has closed itself back to where it came from.
func (t *Turn) returnToOpener(ctx context.Context) bool {
	closed, opener := t.tab, t.tab.opener
	if opener == nil || !read(closed, func() bool { return !opener.closed && t.link.isAllowed(opener) }) || t.moveTo(ctx, opener) != nil {
		t.tab = closed
		return false
	}
	t.note("The tab closed, and the plan went on in the tab that had opened it.")
	return true
}
