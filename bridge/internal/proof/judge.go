// Package proof decides whether a step has done what it was to do. The bridge takes readings of the page, and
// [Judge] compares them with what is wanted. Nothing here talks to Chrome, reads a clock or holds a lock.
package proof

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"fastbrowser/bridge/code"
	"fastbrowser/bridge/internal/refusal"
)

// Verdict is the judge's answer to one reading.
type Verdict struct {
	// Err is why the step is not proven. Unless that is final, a later reading may prove it.
	Err   error
	Final bool
	// Leave and Render ask that the field be left, or the page be given a turn, before the next reading.
	Leave, Render bool
	// Again, if set, is how soon to read again even if nothing happens.
	Again time.Duration
	// Slipped says that no input reached the page, because the control had moved.
	Slipped bool

	Verified                 bool
	Evidence, Download, Note string
	Precedent                Precedent
}

// trial is all that the judge knows.
type trial struct {
	Want
	before, now Reading
	elapsed     time.Duration
}

// objections are raised in this order. A step that meets none is proven.
var objections = []func(trial) Verdict{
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

// Judge is the only place that says verified.
func Judge(w Want, before, now Reading, elapsed time.Duration) Verdict {
	t := trial{w, before, now, elapsed}
	v := t.object()
	switch {
	case now.Paused && (v.Err != nil || w.IsZero() && !t.controlHolds()):
		return Verdict{Err: refusal.ErrDialog, Final: true} // nothing changes until it is answered
	case v.Err == nil:
		v = Verdict{Final: true, Verified: !w.Change, Evidence: t.grounds(), Download: now.Download, Precedent: t.precedent()}
	case !v.Final && w.EndsIdle && min(elapsed, now.IdleFor) >= IdleTime:
		v.Err, v.Final = EndedIdle(v.Err), true
	}
	v.Note = cmp.Or(t.statusNote(), t.writeNote(), t.buildNote(v))
	return v
}

func (t trial) object() Verdict {
	for _, objection := range objections {
		if v := objection(t); v.Err != nil {
			return v
		}
	}
	return Verdict{}
}

func (t trial) grounds() string {
	byControl := t.controlHolds() || t.Own != nil && t.now.Held && !t.now.Paused
	switch {
	case t.Change:
		return EvidenceChanged
	case t.Own != nil && t.IsZero() && t.optionLedOn():
		return EvidenceLoaded
	case t.Evidence != "" && (byControl || t.Own == nil && t.IsZero()):
		return t.Evidence
	}
	return EvidenceExpect
}

func (t trial) statusNote() string {
	if t.replaced() && t.now.status >= 400 && !t.Loads {
		return fmt.Sprintf("The page answered with status %d.", t.now.status)
	}
	return ""
}

func (t trial) buildNote(v Verdict) string {
	if v.Err == nil && t.Last && t.replaced() && t.now.Scripts+t.now.Data > 0 {
		return "The page is still loading."
	}
	return ""
}

// EndedIdle adds to a refusal that its wait was cut short.
func EndedIdle(err error) error {
	return refusal.Reworded(err, "%s The wait ended early, for the page had been idle for a second; give timeoutMs to wait regardless.")
}

func (t trial) replaced() bool { return t.now.Page != t.before.Page }

func (t trial) controlHolds() bool { return t.Own != nil && t.now.Own != nil && t.now.Own.Holds }

func (t trial) notMet(format string, args ...any) Verdict {
	reason, waited := fmt.Sprintf(format, args...), min(t.Timeout, t.elapsed.Round(100*time.Millisecond))
	if !t.Sent {
		return Verdict{Err: refusal.New(code.NotMet, "The expect did not come true within %v: %s. Read the page as it is now, or allow more time with timeoutMs.", waited, reason)}
	}
	return Verdict{Err: refusal.New(code.NotMet, "The input was sent, but after %v %s. Do not send it again: read the page as it is now, or wait for longer.", waited, reason)}
}

func (t trial) notLoaded() Verdict { return t.notMet("the next page has not finished loading") }

func (v Verdict) finalIf(final bool) Verdict {
	v.Final = final
	return v
}

func (v Verdict) againIn(soon time.Duration) Verdict {
	v.Again = soon
	return v
}

// ErrAstray is for input that the guard cancelled.
func ErrAstray(subject string) error {
	return refusal.New(code.Stale, "The page changed as the input arrived, and it did not reach the %s. Observe before you try again.", subject)
}

func (t trial) wentAstray() Verdict {
	switch seen := t.now.Own; {
	case seen == nil:
	case t.Aimed && !seen.Landed:
		return Verdict{Err: ErrAstray(t.Subject), Final: true, Slipped: seen.Slipped}
	case seen.Spoiled != "":
		return Verdict{Err: refusal.New(code.ValueMismatch, "The page changed the field %q as it was left, so the submission was cancelled. Read what it holds now, and fill it again or go on.", seen.Spoiled), Final: true}
	}
	return Verdict{}
}

func (t trial) controlDisagrees() Verdict {
	seen := t.now.Own
	switch {
	case t.Own == nil, t.controlHolds():
		return Verdict{}
	case seen != nil && seen.Gone && t.Own.State == "changed", t.handedOn(), t.optionLedOn():
		return Verdict{}
	case seen == nil || seen.Gone:
		// A control may leave once it has shown its outcome, or if the expect can prove the step instead.
		if t.now.Held || t.Own.State == "" && !t.now.Paused && t.isProvableFrom(t.before) {
			return Verdict{}
		}
		optionLeadsOn := t.Own.Picked && (t.replaced() || t.now.Navigating)
		return t.notMet("the %s has left the page, so it cannot be read (an expect can prove such a step)", t.Subject).finalIf(t.IsZero() && !optionLeadsOn && t.elapsed > reformatTime)
	case t.Own.State == "changed":
		return t.notMet("the %s has not changed", t.Subject)
	case t.Own.State != "":
		return t.notMet("the %s is not %s", t.Subject, t.Own.State)
	}
	return t.mismatch(seen)
}

// handedOn is true of a field that has kept at most the end of its text, as one does that makes chips, and of an
// editor that has made blocks of it. Its expect then decides.
func (t trial) handedOn() bool {
	seen := t.now.Own
	if t.Own.Text == nil || t.Value != nil || seen == nil || seen.Shows == nil || t.Text+t.Control == "" {
		return false
	}
	kept := strings.HasSuffix(strings.TrimSpace(*t.Own.Text), strings.TrimSpace(*seen.Shows))
	return (kept || len(seen.Reshaped) > 0) && t.isProvableFrom(t.before)
}

// optionLedOn is true once an option that was clicked has brought a page, in which its list can no longer be read.
func (t trial) optionLedOn() bool {
	now := t.now
	arrived := t.replaced() && !now.Navigating && now.status < 400 && now.readyState != "" && now.readyState != "loading"
	return t.Own.Picked && (arrived || t.ownFrameHasArrived())
}

func (t trial) mismatch(seen *Seen) Verdict {
	shows := ""
	if seen.Shows != nil && t.Own.Checked == "" && t.Own.Files == nil {
		shows = fmt.Sprintf(": it shows %q", *seen.Shows)
	}
	if t.Own.Text == nil {
		return Verdict{Err: refusal.New(code.ValueMismatch, "The %s did not take the change%s. Read the page as it is now; do not send it again blindly.", t.Subject, shows)}
	}
	return Verdict{
		Err:   refusal.New(code.ValueMismatch, "The %s does not hold the text%s. If it reformats input, give that as expect.value; if it is a mask, try keys.", t.Subject, shows),
		Final: t.elapsed > reformatTime,
		Leave: t.Value != nil, // some fields reformat only as they are left
	}
}

// pageFailed knows that an error page may have any address or text, and lacks everything.
func (t trial) pageFailed() Verdict {
	switch status := t.now.status; {
	case status < 400 || t.Download != "":
	case t.Loads:
		return Verdict{Err: refusal.New(code.NavigationFailed, "The page answered with status %d. Check the URL; the observation shows what came.", status), Final: true}
	case t.replaced() && !t.IsZero() && !t.Change:
		return t.notMet("the page that came has the error status %d", status).finalIf(true)
	}
	return Verdict{}
}

func (t trial) memberUnmet() Verdict {
	before := t.before
	if !t.Sent {
		before.URL = "" // what is only waited for need not be new
	}
	reason := t.unmet(before, t.now)
	if reason == "" {
		return Verdict{}
	}
	if t.Own == nil || t.Own.Text == nil || t.Keys {
		return t.notMet("%s", reason)
	}
	// Some pages react only when a field is left. Leaving it at once would close its suggestions.
	v := t.notMet("%s (if the page waits for key events, fill with keys)", reason)
	v.Leave = t.Control == "" && t.elapsed > t.Timeout/2
	return v
}

// nothingIsNew repeats the check that comes before the input, which a page that a dialog has paused cannot answer in time.
func (t trial) nothingIsNew() Verdict {
	if !t.Submits || t.IsZero() || t.outlived() || t.isProvableFrom(t.before) || len(linesWith(t.Text, t.now.Lines)) > len(linesWith(t.Text, t.before.Lines)) {
		return Verdict{}
	}
	return t.notMet("the page shows nothing of the expect that it did not show before")
}

func (t trial) countFalls() bool { return t.Count != nil && *t.Count < max(1, t.before.controls) }

// absenceIsDoubtful knows that everything is absent from a page that has not loaded, and that a page hides things while it waits.
func (t trial) absenceIsDoubtful() Verdict {
	now := t.now
	wasSeen := t.before.textGone == present || t.before.controlGone == present || t.before.control == present
	// A frame or an image that streams keeps its page from ever being complete.
	unloaded := now.readyState == "loading" || now.readyState != "complete" && now.SinceArrival < min(settleTime, t.Timeout/2)
	switch {
	case t.TextGone+t.ControlGone == "" && !t.countFalls():
	case now.Navigating, now.Partial, t.replaced() && unloaded:
		return t.notLoaded()
	case now.Crowded && !wasSeen:
		return t.notMet("it may be in one of the frames that are not read").finalIf(true)
	case now.spinners > t.before.spinners && (t.Sent || t.isEarly()):
		return t.notMet("a spinner is still turning, and what it has replaced may come back")
	case now.disabled > t.before.disabled && t.mayBeWaiting():
		return t.notMet("the control %q is only disabled, as it would be while the page waits", t.ControlGone)
	}
	return Verdict{}
}

// mayBeWaiting is false once the page has had its answer or, having asked for none, its time.
func (t trial) mayBeWaiting() bool {
	switch {
	case t.now.Data > 0:
		return true
	case len(t.now.Writes) > 0:
		return false
	}
	return t.isEarly() || t.now.timers && t.hasTimeLeft()
}

func (t trial) isEarly() bool { return t.elapsed < min(settleTime, t.Timeout/2) }

func (t trial) stillArriving() Verdict {
	now := t.now
	loading := now.readyState == "loading" && (t.Loads || t.URL != "" || t.Change || now.Popup)
	// A router sets the address first, and the next step must not meet the old view.
	oldView := t.IsOnlyURL() && t.Sent && !t.Last && !now.Paused && !t.replaced() && MovedOn(t.before.URL, now.URL) && now.signature == t.before.signature
	if loading || oldView && t.isEarly() || t.isBuilding() {
		return t.notLoaded()
	}
	return Verdict{}
}

// isBuilding gives a new page a moment to get its scripts, without which it is deaf. Its data
// matters only to the closing observation: a later step waits for its own control.
func (t trial) isBuilding() bool {
	now := t.now
	if !t.Sent || !t.replaced() || now.Popup || now.SinceArrival > buildTime || !t.hasTimeLeft() {
		return false
	}
	return now.readyState == "loading" || now.Scripts > 0 || t.Last && (now.Data > 0 || now.SinceRequest < takeInTime)
}

func (t trial) notSaved() Verdict {
	if t.Download != "" && t.now.Download == "" {
		return t.notMet("no download with %q in its name has finished", t.Download)
	}
	return Verdict{}
}

func (t trial) notSettled() Verdict {
	now := t.now
	settled := t.elapsed-now.lastChange >= quietTime || t.elapsed-now.firstChange > settleTime || t.elapsed >= t.Timeout
	if !t.Change || now.Paused || now.Popup || now.changed && !now.Navigating && settled {
		return Verdict{}
	}
	return t.notMet("the page has not changed")
}

// mayBeUndone is for a run's last step: no later one would notice the page taking back its input, or an earlier fill.
func (t trial) mayBeUndone() Verdict {
	switch {
	case t.now.Lost != "":
		return Verdict{Err: refusal.New(code.ValueMismatch, "The field %q no longer holds what an earlier step gave it. Fill it again, after the field that changes it.", t.now.Lost), Final: true}
	case t.Last && t.IsZero() && t.controlHolds() && !t.now.Rendered && !t.now.Paused:
		v := t.notMet("the %s could not be read again", t.Subject)
		v.Render = true
		return v
	}
	return Verdict{}
}

func (t trial) notTurned() Verdict {
	if t.now.Unturned != "" {
		return t.notMet("%s", t.now.Unturned)
	}
	return Verdict{}
}

// NotLoaded is the verdict when no page could be read.
func NotLoaded(w Want, elapsed time.Duration) Verdict {
	return trial{Want: w, elapsed: elapsed}.notLoaded()
}

// Building returns the verdict on a page that no reading could prove yet, and each would slow. Now need only hold what the tab knows.
func Building(w Want, before, now Reading, elapsed time.Duration) (v Verdict, is bool) {
	t := trial{w, before, now, elapsed}
	return t.notLoaded().againIn(buildTime - now.SinceArrival), t.isBuilding()
}
