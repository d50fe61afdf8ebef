package bridge

import (
	"fmt"
	"slices"
	"time"

	"fastbrowser/bridge/code"
	"fastbrowser/bridge/internal/script"
	"fastbrowser/bridge/internal/tabs"
)

const (
	// reformatTime is how long a field may take to show what was typed.
	reformatTime = time.Second
	// quietTime is how long a changed page must stay as it is to have settled; settleTime, how long that is waited for.
	quietTime  = 150 * time.Millisecond
	settleTime = 1500 * time.Millisecond
)

const (
	evidenceValue    = "field holds the value"
	evidenceChosen   = "option is selected"
	evidenceState    = "control has the state"
	evidenceAlready  = "already in that state"
	evidenceFiles    = "input holds the files"
	evidenceLoaded   = "page loaded"
	evidenceExpect   = "postcondition holds"
	evidenceChanged  = "page changed"
	evidenceHovered  = "pointer is over the control"
	evidenceScrolled = "scrolled"
	evidenceAtEnd    = "already at the end"
)

// want is what a step must be shown to have done.
type want struct {
	Expect
	// own is what its control must show, if anything, and subject is what that is called.
	own     *script.Outcome
	subject string
	// evidence is the phrase for a success that does not rest on the expect.
	evidence string
	timeout  time.Duration

	// sent says that there was input; aimed, that the guard must have seen it land.
	sent, aimed bool
	// submits and loads are the kind's; last and keys, the action's.
	submits, loads, last, keys bool
}

// verdict is the judge's answer to one reading.
type verdict struct {
	// err is why the step is not proven. Unless that is final, a later reading may prove it.
	err   error
	final bool
	// leave and render ask that the field be left, or the page be given a turn, before the next reading.
	leave, render bool

	verified                 bool
	evidence, download, note string
}

// trial is all that the judge knows.
type trial struct {
	want
	before, now reading
	elapsed     time.Duration
}

// objections are raised in this order. A step that meets none is proven.
var objections = []func(trial) verdict{
	trial.wentAstray,
	trial.controlDisagrees,
	trial.pageFailed,
	trial.memberUnmet,
	trial.notTurned,
	trial.nothingIsNew,
	trial.absenceIsDoubtful,
	trial.stillArriving,
	trial.notSaved,
	trial.notSettled,
	trial.mayBeUndone,
}

// judge is the only place that says verified. It has no context, lock or clock.
func judge(w want, before, now reading, elapsed time.Duration) verdict {
	t := trial{w, before, now, elapsed}
	for _, objection := range objections {
		if v := objection(t); v.err != nil && now.paused {
			return verdict{err: tabs.ErrDialog, final: true} // nothing changes until it is answered
		} else if v.err != nil {
			return v
		}
	}
	if now.paused && w.isZero() && !t.controlHolds() {
		return verdict{err: tabs.ErrDialog, final: true}
	}
	v := verdict{final: true, verified: !w.Change, evidence: t.grounds(), download: now.download}
	if t.replaced() && now.status >= 400 {
		v.note = fmt.Sprintf("The page answered with status %d.", now.status)
	}
	return v
}

func (t trial) grounds() string {
	switch {
	case t.Change:
		return evidenceChanged
	case t.own == nil && t.isZero(), t.controlHolds(), t.own != nil && t.now.held && !t.now.paused:
		if t.evidence != "" {
			return t.evidence
		}
	}
	return evidenceExpect
}

func (t trial) replaced() bool { return t.now.page != t.before.page }

func (t trial) controlHolds() bool { return t.own != nil && t.now.own != nil && t.now.own.Holds }

func (t trial) notMet(format string, args ...any) verdict {
	reason := fmt.Sprintf(format, args...)
	if !t.sent {
		return verdict{err: refuse(code.NotMet, "The expect did not come true within %v: %s. Read the page as it is now, or allow more time with timeoutMs.", t.timeout, reason)}
	}
	return verdict{err: refuse(code.NotMet, "The input was sent, but after %v %s. Do not send it again: read the page as it is now, or wait for longer.", min(t.timeout, t.elapsed.Round(100*time.Millisecond)), reason)}
}

func (t trial) notLoaded() verdict { return t.notMet("the next page has not finished loading") }

func (v verdict) finalIf(final bool) verdict {
	v.final = final
	return v
}

func errAstray(subject string) error {
	return refuse(code.Stale, "The page changed as the input arrived, and it did not reach the %s. Observe before you try again.", subject)
}

func (t trial) wentAstray() verdict {
	switch seen := t.now.own; {
	case seen == nil:
	case t.aimed && !seen.Landed:
		return verdict{err: errAstray(t.subject), final: true}
	case seen.Spoiled != "":
		return verdict{err: refuse(code.ValueMismatch, "The page changed the field %q as it was left, so the submission was cancelled. Read what it holds now, and fill it again or go on.", seen.Spoiled), final: true}
	}
	return verdict{}
}

func (t trial) controlDisagrees() verdict {
	seen := t.now.own
	switch {
	case t.own == nil, t.controlHolds():
		return verdict{}
	case seen == nil || seen.Gone:
		// A control may leave once it has shown its outcome, or if the expect can prove the step instead.
		if t.now.held || t.own.State == "" && !t.now.paused && t.isProvableFrom(t.before) {
			return verdict{}
		}
		return t.notMet("the %s has left the page, so it cannot be read (an expect can prove such a step)", t.subject).finalIf(t.isZero() && t.elapsed > reformatTime)
	case t.own.State != "":
		return t.notMet("the %s is not %s", t.subject, t.own.State)
	}
	return t.mismatch(seen)
}

func (t trial) mismatch(seen *script.Verified) verdict {
	shows := ""
	if seen.Shows != nil && t.own.Checked == "" && t.own.Files == nil {
		shows = fmt.Sprintf(": it shows %q", *seen.Shows)
	}
	if t.own.Text == nil {
		return verdict{err: refuse(code.ValueMismatch, "The %s did not take the change%s. Read the page as it is now; do not send it again blindly.", t.subject, shows)}
	}
	return verdict{
		err:   refuse(code.ValueMismatch, "The %s does not hold the text%s. If it reformats input, give that as expect.value; if it is a mask, try keys.", t.subject, shows),
		final: t.elapsed > reformatTime,
		leave: t.Value != nil, // some fields reformat only as they are left
	}
}

func (t trial) pageFailed() verdict {
	if t.loads && t.Download == "" && t.now.status >= 400 {
		return verdict{err: refuse(code.NavigationFailed, "The page answered with status %d. Check the URL; the observation shows what came.", t.now.status), final: true}
	}
	return verdict{}
}

func (t trial) memberUnmet() verdict {
	reason := t.unmet(t.now)
	if reason == "" {
		return verdict{}
	}
	if t.own == nil || t.own.Text == nil || t.keys {
		return t.notMet("%s", reason)
	}
	// Some pages react only when a field is left. Leaving it at once would close its suggestions.
	v := t.notMet("%s (if the page waits for key events, fill with keys)", reason)
	v.leave = t.Control == "" && t.elapsed > t.timeout/2
	return v
}

// unmet names the first member that a reading does not bear out.
func (e Expect) unmet(r reading) string {
	where := ""
	if e.Within != "" {
		where = fmt.Sprintf(" within %q", e.Within)
	}
	switch {
	case e.URL != "" && !urlMatches(r.url, e.URL):
		return fmt.Sprintf("the URL does not match %q", e.URL)
	case e.Text != "" && len(linesWith(e.Text, r.lines)) == 0:
		return fmt.Sprintf("the text %q is not shown%s", e.Text, where)
	case e.TextGone != "" && r.textGone != absent:
		return fmt.Sprintf("the text %q is still shown%s", e.TextGone, where)
	case e.Control != "" && r.control != present:
		return fmt.Sprintf("no operable control%s is named %q", where, e.Control)
	case e.ControlGone != "" && r.controlGone != absent:
		return fmt.Sprintf("a control named %q is still there%s", e.ControlGone, where)
	}
	return ""
}

// isProvableFrom reports whether some member did not hold before the input. An absence counts only of what was seen.
func (e Expect) isProvableFrom(before reading) bool {
	return e.Change || e.Download != "" ||
		e.State != "" && !slices.Contains(before.state, e.State) ||
		e.URL != "" && !urlMatches(before.url, e.URL) ||
		e.Text != "" && len(linesWith(e.Text, before.lines)) == 0 ||
		e.Control != "" && before.control != present ||
		before.textGone == present || before.controlGone == present
}

// nothingIsNew repeats the check that comes before the input, which a page that a dialog has paused cannot answer in time.
func (t trial) nothingIsNew() verdict {
	if !t.submits || t.isZero() || t.isProvableFrom(t.before) || len(linesWith(t.Text, t.now.lines)) > len(linesWith(t.Text, t.before.lines)) {
		return verdict{}
	}
	return t.notMet("the page shows nothing of the expect that it did not show before")
}

// absenceIsDoubtful knows that everything is absent from a page that has not loaded, or has failed to.
func (t trial) absenceIsDoubtful() verdict {
	now := t.now
	wasSeen := t.before.textGone == present || t.before.controlGone == present
	switch {
	case t.TextGone == "" && t.ControlGone == "":
	case t.replaced() && now.status >= 400:
		return t.notMet("the page that came has the error status %d", now.status).finalIf(true)
	case now.navigating, now.partial, t.replaced() && now.readyState != "complete":
		return t.notLoaded()
	case now.crowded && !wasSeen:
		return t.notMet("it may be in one of the frames that are not read").finalIf(true)
	case t.isEarly() && now.spinners > t.before.spinners:
		return t.notLoaded() // what a spinner has replaced may come back
	}
	return verdict{}
}

func (t trial) isEarly() bool { return t.elapsed < min(settleTime, t.timeout/2) }

func (t trial) stillArriving() verdict {
	now := t.now
	loading := now.readyState == "loading" && (t.loads || t.URL != "" || t.Change || now.popup)
	// A router sets the address first, and the next step must not meet the old view.
	oldView := t.isOnlyURL() && t.sent && !t.last && !now.paused && !t.replaced() && movedOn(t.before.url, now.url) && now.signature == t.before.signature
	if loading || oldView && t.isEarly() {
		return t.notLoaded()
	}
	return verdict{}
}

func (t trial) notSaved() verdict {
	if t.Download != "" && t.now.download == "" {
		return t.notMet("no download with %q in its name has finished", t.Download)
	}
	return verdict{}
}

func (t trial) notSettled() verdict {
	now := t.now
	settled := now.quietFor >= quietTime || now.changedFor > settleTime || t.elapsed >= t.timeout
	if !t.Change || now.paused || now.popup || now.changed && !now.navigating && settled {
		return verdict{}
	}
	return t.notMet("the page has not changed")
}

// mayBeUndone is for a run's last step: no later one would notice the page taking back its input, or an earlier fill.
func (t trial) mayBeUndone() verdict {
	switch {
	case t.now.lost != "":
		return verdict{err: refuse(code.ValueMismatch, "The field %q no longer holds what an earlier step gave it. Fill it again, after the field that changes it.", t.now.lost), final: true}
	case t.last && t.isZero() && t.controlHolds() && !t.now.rendered && !t.now.paused:
		v := t.notMet("the %s could not be read again", t.subject)
		v.render = true
		return v
	}
	return verdict{}
}
