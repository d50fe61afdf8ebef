package proof

import (
	"fmt"
	"slices"
	"time"

	"fastbrowser/bridge/code"
	"fastbrowser/bridge/internal/refusal"
)

// The judge's objections that rest on what the input set going: writes and timers.

// Write is a request that the input began. Only its method, origin and status are ever told.
type Write struct {
	Method, Origin string
	// Status is zero until the answer comes. Failed says that none will.
	Status int
	Failed bool
	// Age is how long ago the page last had news of it.
	Age time.Duration
}

// IsOpen reports whether its answer may still come.
func (w Write) IsOpen() bool { return w.Status == 0 && !w.Failed }

// IsBroken reports whether it failed in the network or in the server.
func (w Write) IsBroken() bool  { return w.Failed || w.Status >= 500 }
func (w Write) isRefused() bool { return w.Failed || w.Status >= 400 }

func (w Write) String() string {
	request := fmt.Sprintf("a %s request to %s", w.Method, w.Origin)
	switch {
	case w.Failed:
		return request + " failed in the network"
	case w.IsOpen():
		return request + " has had no answer"
	}
	return fmt.Sprintf("%s was answered with status %d", request, w.Status)
}

func (t trial) findWrite(test func(Write) bool) (Write, bool) {
	if i := slices.IndexFunc(t.now.Writes, test); i >= 0 {
		return t.now.Writes[i], true
	}
	return Write{}, false
}

func (t trial) hasTimeLeft() bool { return t.elapsed < t.Timeout && !t.now.Paused }

func (t trial) writeFailed() Verdict {
	w, found := t.findWrite(Write.IsBroken)
	if !found {
		return Verdict{}
	}
	// The result is to show what the page makes of it.
	return Verdict{
		Err:   refusal.New(code.RequestFailed, "The input was sent, but %s, so whatever the page shows is no proof. Check whether it took effect before you send it again.", w),
		Final: w.Age > undoTime || t.replaced() || !t.hasTimeLeft(),
	}
}

// writeIsOpen holds the verdict back until the page has its answers, and has had a moment to act on them.
func (t trial) writeIsOpen() Verdict {
	if w, found := t.findWrite(Write.IsOpen); found && !t.now.Paused && (t.hasTimeLeft() || !t.showsSomethingNew()) {
		return t.notMet("%s", w)
	}
	for _, w := range t.now.Writes {
		moment := takeInTime
		if w.isRefused() {
			moment = undoTime
		}
		if !w.IsOpen() && w.Age < moment && !t.replaced() && t.hasTimeLeft() {
			return t.notMet("%s", w).againIn(moment - w.Age)
		}
	}
	return Verdict{}
}

// showsSomethingNew is true of a proof that may stand without the server's answer. A page often shows an absence or a state in advance.
func (t trial) showsSomethingNew() bool {
	typed := t.Own != nil && t.Own.Text != nil
	return typed || t.Change || t.Text != "" || t.URL != "" || t.Download != "" || t.Enables != nil || t.Control != "" && !t.countFalls()
}

// timerIsSet waits for a timer that may begin a write, or take the outcome back. A step that only opens something has no such doubt.
func (t trial) timerIsSet() Verdict {
	moment := timerTime
	switch typed := t.Own != nil && t.Own.Text != nil; {
	case !t.now.timers || t.replaced() || !t.hasTimeLeft():
		return Verdict{}
	case typed && t.Last:
		moment = debounceTime
	case typed, t.Own == nil && t.Text+t.TextGone+t.ControlGone == "", t.State == "expanded", t.State == "focused":
		return Verdict{} // a fill's timers are waited for before the next submit
	}
	if moment = min(moment, t.Timeout/2); t.elapsed < moment {
		return t.notMet("the page has yet to finish what the input began").againIn(moment - t.elapsed)
	}
	return Verdict{}
}

// writeNote tells of a write that does not decide the step, but may matter.
func (t trial) writeNote() string {
	if w, found := t.findWrite(func(w Write) bool { return w.IsOpen() && !t.now.Paused || w.isRefused() && !w.IsBroken() }); found {
		return fmt.Sprintf("After the input, %s.", w)
	}
	return ""
}
