package proof

import (
	"fastbrowser/bridge/code"
	"fastbrowser/bridge/internal/refusal"
)

// The objections that rest on a page that has failed, or has yet to come.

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

func (t trial) countFalls() bool { return t.Count != nil && *t.Count < max(1, t.before.controls) }

// absenceIsDoubtful knows that everything is absent from a page that has not loaded, and that a page hides things while it waits.
func (t trial) absenceIsDoubtful() Verdict {
	now := t.now
	wasSeen := t.before.textGone == present || t.before.controlGone == present || t.before.control == present
	// A frame or an image that streams keeps its page from ever being complete.
	unloaded := now.isLoading() || now.readyState != "complete" && now.At.Sub(now.Activity.arrived) < min(LongestTimer, t.Timeout/2)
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
	if _, isBusy := t.now.pending(t.Timeout); isBusy {
		return len(t.writes()) == 0
	}
	return len(t.writes()) == 0 && t.isEarly()
}

func (t trial) isEarly() bool { return t.elapsed < min(Patience, t.Timeout/2) }

func (t trial) stillArriving() Verdict {
	now := t.now
	loading := now.readyState == "loading" && (t.Loads || t.URL != "" || t.Change) || now.Popup && now.isLoading()
	// A router sets the address first, and the next step must not meet the old view.
	oldView := t.IsOnlyURL() && t.Sent && !t.Last && !now.Paused && !t.replaced() && MovedOn(t.before.URL, now.URL) && now.signature == t.before.signature
	if loading || oldView && t.isEarly() {
		return t.notLoaded()
	}
	return Verdict{}
}
