package bridge

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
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
	// buildTime is how long a new page gets to fetch what it is built from.
	buildTime = time.Second
	// idleTime is how long a page must have done nothing for a wait to end early.
	idleTime = time.Second
)

const (
	evidenceValue    = "field holds the value"
	evidenceChosen   = "option is selected"
	evidenceState    = "control has the state"
	evidenceAlready  = "already in that state"
	evidenceFiles    = "input holds the files"
	evidenceDropped  = "files were dropped"
	evidenceClosed   = "tab is closed"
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
	// document is the one that had the control, if any.
	document *tabs.Frame
	// evidence is the phrase for a success that does not rest on the expect.
	evidence string
	timeout  time.Duration

	// sent says that there was input; aimed, that the guard must have seen it land.
	sent, aimed bool
	// submits and loads are the kind's; the others, the action's.
	submits, loads, last, keys, endsIdle bool
	// mayOutlive lets the step be proven although its text was left over from the last time: see precedent.go.
	mayOutlive, redirects bool
}

// verdict is the judge's answer to one reading.
type verdict struct {
	// err is why the step is not proven. Unless that is final, a later reading may prove it.
	err   error
	final bool
	// leave and render ask that the field be left, or the page be given a turn, before the next reading.
	leave, render bool
	// again, if set, is how soon to read again even if nothing happens.
	again time.Duration
	// slipped says that no input reached the page, because the control had moved.
	slipped bool

	verified                 bool
	evidence, download, note string
	precedent                Precedent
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
	trial.writeFailed,
	trial.controlDisagrees,
	trial.pageFailed,
	trial.frameFailed,
	trial.memberUnmet,
	trial.notTurned,
	trial.nothingIsNew,
	trial.notSaidAnew,
	trial.absenceIsDoubtful,
	trial.stillArriving,
	trial.notSaved,
	trial.notSettled,
	trial.writeIsOpen,
	trial.timerIsSet,
	trial.mayBeUndone,
}

// judge is the only place that says verified. It has no context, lock or clock.
func judge(w want, before, now reading, elapsed time.Duration) verdict {
	t := trial{w, before, now, elapsed}
	v := t.object()
	switch {
	case now.paused && (v.err != nil || w.isZero() && !t.controlHolds()):
		return verdict{err: tabs.ErrDialog, final: true} // nothing changes until it is answered
	case v.err == nil:
		v = verdict{final: true, verified: !w.Change, evidence: t.grounds(), download: now.download, precedent: t.precedent()}
	case !v.final && w.endsIdle && min(elapsed, now.idleFor) >= idleTime:
		v.err, v.final = endedIdle(v.err), true
	}
	v.note = cmp.Or(t.statusNote(), t.writeNote(), t.buildNote(v))
	return v
}

func (t trial) object() verdict {
	for _, objection := range objections {
		if v := objection(t); v.err != nil {
			return v
		}
	}
	return verdict{}
}

func (t trial) grounds() string {
	byControl := t.controlHolds() || t.own != nil && t.now.held && !t.now.paused
	switch {
	case t.Change:
		return evidenceChanged
	case t.own != nil && t.isZero() && t.optionLedOn():
		return evidenceLoaded
	case t.evidence != "" && (byControl || t.own == nil && t.isZero()):
		return t.evidence
	}
	return evidenceExpect
}

func (t trial) statusNote() string {
	if t.replaced() && t.now.status >= 400 && !t.loads {
		return fmt.Sprintf("The page answered with status %d.", t.now.status)
	}
	return ""
}

func (t trial) buildNote(v verdict) string {
	if v.err == nil && t.last && t.replaced() && t.now.scripts+t.now.data > 0 {
		return "The page is still loading."
	}
	return ""
}

// endedIdle adds to a refusal that its wait was cut short.
func endedIdle(err error) error {
	refused, _ := errors.AsType[*Error](public(err))
	shortened := *refused
	shortened.Message += " The wait ended early, for the page had been idle for a second; give timeoutMs to wait regardless."
	return &shortened
}

func (t trial) replaced() bool { return t.now.page != t.before.page }

func (t trial) controlHolds() bool { return t.own != nil && t.now.own != nil && t.now.own.Holds }

func (t trial) notMet(format string, args ...any) verdict {
	reason, waited := fmt.Sprintf(format, args...), min(t.timeout, t.elapsed.Round(100*time.Millisecond))
	if !t.sent {
		return verdict{err: refuse(code.NotMet, "The expect did not come true within %v: %s. Read the page as it is now, or allow more time with timeoutMs.", waited, reason)}
	}
	return verdict{err: refuse(code.NotMet, "The input was sent, but after %v %s. Do not send it again: read the page as it is now, or wait for longer.", waited, reason)}
}

func (t trial) notLoaded() verdict { return t.notMet("the next page has not finished loading") }

func (v verdict) finalIf(final bool) verdict {
	v.final = final
	return v
}

func (v verdict) againIn(soon time.Duration) verdict {
	v.again = soon
	return v
}

func errAstray(subject string) error {
	return refuse(code.Stale, "The page changed as the input arrived, and it did not reach the %s. Observe before you try again.", subject)
}

func (t trial) wentAstray() verdict {
	switch seen := t.now.own; {
	case seen == nil:
	case t.aimed && !seen.Landed:
		return verdict{err: errAstray(t.subject), final: true, slipped: seen.Slipped}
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
	case seen != nil && seen.Gone && t.own.State == "changed", t.handedOn(), t.optionLedOn():
		return verdict{}
	case seen == nil || seen.Gone:
		// A control may leave once it has shown its outcome, or if the expect can prove the step instead.
		if t.now.held || t.own.State == "" && !t.now.paused && t.isProvableFrom(t.before) {
			return verdict{}
		}
		optionLeadsOn := t.own.Picked && (t.replaced() || t.now.navigating)
		return t.notMet("the %s has left the page, so it cannot be read (an expect can prove such a step)", t.subject).finalIf(t.isZero() && !optionLeadsOn && t.elapsed > reformatTime)
	case t.own.State == "changed":
		return t.notMet("the %s has not changed", t.subject)
	case t.own.State != "":
		return t.notMet("the %s is not %s", t.subject, t.own.State)
	}
	return t.mismatch(seen)
}

// handedOn is true of a field that has kept at most the end of its text, as one does that makes chips, and of an
// editor that has made blocks of it. Its expect then decides.
func (t trial) handedOn() bool {
	seen := t.now.own
	if t.own.Text == nil || t.Value != nil || seen == nil || seen.Shows == nil || t.Text+t.Control == "" {
		return false
	}
	kept := strings.HasSuffix(strings.TrimSpace(*t.own.Text), strings.TrimSpace(*seen.Shows))
	return (kept || len(seen.Reshaped) > 0) && t.isProvableFrom(t.before)
}

// optionLedOn is true once an option that was clicked has brought a page, in which its list can no longer be read.
func (t trial) optionLedOn() bool {
	now := t.now
	arrived := t.replaced() && !now.navigating && now.status < 400 && now.readyState != "" && now.readyState != "loading"
	return t.own.Picked && (arrived || t.document != nil && t.ownFrameHasArrived())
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

// pageFailed knows that an error page may have any address or text, and lacks everything.
func (t trial) pageFailed() verdict {
	switch status := t.now.status; {
	case status < 400 || t.Download != "":
	case t.loads:
		return verdict{err: refuse(code.NavigationFailed, "The page answered with status %d. Check the URL; the observation shows what came.", status), final: true}
	case t.replaced() && !t.isZero() && !t.Change:
		return t.notMet("the page that came has the error status %d", status).finalIf(true)
	}
	return verdict{}
}

func (t trial) memberUnmet() verdict {
	before := t.before
	if !t.sent {
		before.url = "" // what is only waited for need not be new
	}
	reason := t.unmet(before, t.now)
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

// nothingIsNew repeats the check that comes before the input, which a page that a dialog has paused cannot answer in time.
func (t trial) nothingIsNew() verdict {
	if !t.submits || t.isZero() || t.outlived() || t.isProvableFrom(t.before) || len(linesWith(t.Text, t.now.lines)) > len(linesWith(t.Text, t.before.lines)) {
		return verdict{}
	}
	return t.notMet("the page shows nothing of the expect that it did not show before")
}

func (t trial) countFalls() bool { return t.Count != nil && *t.Count < max(1, t.before.controls) }

// absenceIsDoubtful knows that everything is absent from a page that has not loaded, and that a page hides things while it waits.
func (t trial) absenceIsDoubtful() verdict {
	now := t.now
	wasSeen := t.before.textGone == present || t.before.controlGone == present || t.before.control == present
	// A frame or an image that streams keeps its page from ever being complete.
	unloaded := now.readyState == "loading" || now.readyState != "complete" && now.sinceArrival < min(settleTime, t.timeout/2)
	switch {
	case t.TextGone+t.ControlGone == "" && !t.countFalls():
	case now.navigating, now.partial, t.replaced() && unloaded:
		return t.notLoaded()
	case now.crowded && !wasSeen:
		return t.notMet("it may be in one of the frames that are not read").finalIf(true)
	case now.spinners > t.before.spinners && (t.sent || t.isEarly()):
		return t.notMet("a spinner is still turning, and what it has replaced may come back")
	case now.disabled > t.before.disabled && t.mayBeWaiting():
		return t.notMet("the control %q is only disabled, as it would be while the page waits", t.ControlGone)
	}
	return verdict{}
}

// mayBeWaiting is false once the page has had its answer or, having asked for none, its time.
func (t trial) mayBeWaiting() bool {
	switch {
	case t.now.data > 0:
		return true
	case len(t.now.writes) > 0:
		return false
	}
	return t.isEarly() || t.now.timers && t.hasTimeLeft()
}

func (t trial) isEarly() bool { return t.elapsed < min(settleTime, t.timeout/2) }

func (t trial) stillArriving() verdict {
	now := t.now
	loading := now.readyState == "loading" && (t.loads || t.URL != "" || t.Change || now.popup)
	// A router sets the address first, and the next step must not meet the old view.
	oldView := t.isOnlyURL() && t.sent && !t.last && !now.paused && !t.replaced() && movedOn(t.before.url, now.url) && now.signature == t.before.signature
	if loading || oldView && t.isEarly() || t.isBuilding() {
		return t.notLoaded()
	}
	return verdict{}
}

// isBuilding gives a new page a moment to get its scripts, without which it is deaf. Its data
// matters only to the closing observation: a later step waits for its own control.
func (t trial) isBuilding() bool {
	now := t.now
	if !t.sent || !t.replaced() || now.popup || now.sinceArrival > buildTime || !t.hasTimeLeft() {
		return false
	}
	return now.readyState == "loading" || now.scripts > 0 || t.last && (now.data > 0 || now.sinceRequest < takeInTime)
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
