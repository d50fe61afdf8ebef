package bridge

import (
	"fmt"
	"slices"
	"time"

	"fastbrowser/bridge/code"
	"fastbrowser/bridge/internal/tabs"
)

// The judge's objections that rest on what the input set going: writes and timers.

const (
	// takeInTime is how long a page gets to take in an answer, and undoTime to undo what it showed when that is a refusal.
	takeInTime = 30 * time.Millisecond
	undoTime   = 400 * time.Millisecond
	// timerTime is how long a timer that a click or key set is waited for, and debounceTime one that typing set. Their delays cannot be known.
	timerTime    = 300 * time.Millisecond
	debounceTime = 600 * time.Millisecond
	// repeatTime is how long an input whose write went unanswered is refused if it is sent again.
	repeatTime = 10 * time.Minute
)

// write is a request that the input began. Only its method, origin and status are ever told.
type write struct {
	method, origin string
	// status is zero until the answer comes. failed says that none will.
	status int
	failed bool
	// age is how long ago the page last had news of it.
	age time.Duration
}

func writesOf(traffic tabs.Traffic) (writes []write) {
	for _, w := range traffic.Writes {
		writes = append(writes, write{w.Method, w.Origin, w.Status, w.Failed, time.Since(w.Ended)})
	}
	return writes
}

func (w write) isOpen() bool    { return w.status == 0 && !w.failed }
func (w write) isBroken() bool  { return w.failed || w.status >= 500 }
func (w write) isRefused() bool { return w.failed || w.status >= 400 }

func (w write) String() string {
	request := fmt.Sprintf("a %s request to %s", w.method, w.origin)
	switch {
	case w.failed:
		return request + " failed in the network"
	case w.isOpen():
		return request + " has had no answer"
	}
	return fmt.Sprintf("%s was answered with status %d", request, w.status)
}

func (t trial) findWrite(test func(write) bool) (write, bool) {
	if i := slices.IndexFunc(t.now.writes, test); i >= 0 {
		return t.now.writes[i], true
	}
	return write{}, false
}

func (t trial) hasTimeLeft() bool { return t.elapsed < t.timeout && !t.now.paused }

func (t trial) writeFailed() verdict {
	w, found := t.findWrite(write.isBroken)
	if !found {
		return verdict{}
	}
	// The result is to show what the page makes of it.
	return verdict{
		err:   refuse(code.RequestFailed, "The input was sent, but %s, so whatever the page shows is no proof. Check whether it took effect before you send it again.", w),
		final: w.age > undoTime || t.replaced() || !t.hasTimeLeft(),
	}
}

// writeIsOpen holds the verdict back until the page has its answers, and has had a moment to act on them.
func (t trial) writeIsOpen() verdict {
	if w, found := t.findWrite(write.isOpen); found && !t.now.paused && (t.hasTimeLeft() || !t.showsSomethingNew()) {
		return t.notMet("%s", w)
	}
	for _, w := range t.now.writes {
		moment := takeInTime
		if w.isRefused() {
			moment = undoTime
		}
		if !w.isOpen() && w.age < moment && !t.replaced() && t.hasTimeLeft() {
			return t.notMet("%s", w).againIn(moment - w.age)
		}
	}
	return verdict{}
}

// showsSomethingNew is true of a proof that may stand without the server's answer. A page often shows an absence or a state in advance.
func (t trial) showsSomethingNew() bool {
	typed := t.own != nil && t.own.Text != nil
	return typed || t.Change || t.Text != "" || t.URL != "" || t.Download != "" || t.Enables != nil || t.Control != "" && !t.countFalls()
}

// timerIsSet waits for a timer that may begin a write, or take the outcome back. A step that only opens something has no such doubt.
func (t trial) timerIsSet() verdict {
	moment := timerTime
	switch typed := t.own != nil && t.own.Text != nil; {
	case !t.now.timers || t.replaced() || !t.hasTimeLeft():
		return verdict{}
	case typed && t.last:
		moment = debounceTime
	case typed, t.own == nil && t.Text+t.TextGone+t.ControlGone == "", t.State == "expanded", t.State == "focused":
		return verdict{} // a fill's timers are waited for before the next submit
	}
	if moment = min(moment, t.timeout/2); t.elapsed < moment {
		return t.notMet("the page has yet to finish what the input began").againIn(moment - t.elapsed)
	}
	return verdict{}
}

// writeNote tells of a write that does not decide the step, but may matter.
func (t trial) writeNote() string {
	if w, found := t.findWrite(func(w write) bool { return w.isOpen() && !t.now.paused || w.isRefused() && !w.isBroken() }); found {
		return fmt.Sprintf("After the input, %s.", w)
	}
	return ""
}

// inputKey says which input, to which control, an action is.
func inputKey(a Action, c Control) string {
	return fmt.Sprintf("%q", append([]string{a.Name, a.Text, c.URL, c.Role, c.Label, c.Context, fmt.Sprint(c.Nth)}, a.Values...))
}

// noteUnanswered remembers a failed step whose write may yet succeed.
func (a *attempt) noteUnanswered() {
	if a.sent && !a.Secret && slices.ContainsFunc(writesOf(a.tab.Traffic()), write.isOpen) {
		a.tab.Unanswered = tabs.Unanswered{Input: inputKey(a.Action, a.Control), At: time.Now()}
	}
}

// refuseRepeat refuses, once, what may be a blind retry of that step.
func (t *Turn) refuseRepeat(a Action, c Control) error {
	if last := t.tab.Unanswered; last.Input == "" || last.Input != inputKey(a, c) || time.Since(last.At) > repeatTime {
		return nil
	}
	t.tab.Unanswered = tabs.Unanswered{}
	return refuse(code.Interrupted, "The same input to the %s failed earlier while its request had no answer, so it may have taken effect, and was not sent again. Check the page; if it is still needed, send it once more.", c.title())
}
