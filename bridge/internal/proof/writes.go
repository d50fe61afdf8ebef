package proof

import (
	"fmt"
	"net/http"
	"slices"

	"fastbrowser/bridge/code"
	"fastbrowser/bridge/internal/refusal"
)

// Which of a step's writes say whether it took effect, and what they say.

// ranks are the writes that may decide, the likeliest first. Only the first rank that has any counts.
var ranks = []func(*Activity, Request) bool{
	func(a *Activity, r Request) bool { return a.isInputs(r) && len(r.carries) > 0 && !r.isSearch() },
	func(a *Activity, r Request) bool {
		return a.isInputs(r) && r.ownSite && !r.isUpkeep() && r.Cause != Unsure && r.Cause != UnsureLater
	},
	func(a *Activity, r Request) bool { return a.isInputs(r) && r.ownSite && !r.isUpkeep() },
	// An autosave may go by the page's own clock, or as a beacon.
	func(a *Activity, r Request) bool {
		return r.ownSite && len(r.carries) > 0 && !r.isSearch() && !r.ofNewPage && !r.isTelemetry() && !slices.Contains(a.habits, r.address())
	},
	func(a *Activity, r Request) bool { return a.isInputs(r) && r.ownSite },
}

func (a *Activity) isInputs(r Request) bool {
	return !a.isBackground(r) && !r.ofNewPage && r.Kind != Beacon && !r.isTelemetry()
}

// deciding returns the writes on which a step rests: those that carry what was filled, or else the first to the page's own site.
func (a *Activity) deciding(step int) []Request {
	var writes []Request
	for _, isOfRank := range ranks {
		for _, r := range a.requests {
			if r.step == step && step != 0 && r.writes && isOfRank(a, r) {
				writes = append(writes, r)
			}
		}
		if len(writes) > 0 {
			break
		}
	}
	var deciding []Request
	for i, w := range writes {
		if isOutdone := slices.ContainsFunc(writes, w.carriesLessThan); len(w.carries) > 0 && !isOutdone || len(w.carries) == 0 && i == 0 {
			deciding = append(deciding, a.lastTry(w))
		}
	}
	return deciding
}

// carriesLessThan is true of a draft or a check beside the save, and of whatever goes out beside a form.
func (r Request) carriesLessThan(other Request) bool {
	isForm := func(r Request) bool { return r.Kind == Page || r.Kind == Frame }
	return other.carriesAllOf(r) && (len(other.carries) > len(r.carries) || isForm(other) && !isForm(r))
}

func (r Request) carriesAllOf(other Request) bool {
	return !slices.ContainsFunc(other.carries, func(step int) bool { return !slices.Contains(r.carries, step) })
}

// lastTry follows a write that failed to the page's last try of it.
func (a *Activity) lastTry(w Request) Request {
	for _, r := range a.requests {
		renews := w.status == http.StatusUnauthorized || w.status == http.StatusForbidden || w.status == 419 || w.fate == Aborted
		isSame := r.digest == w.digest || len(w.carries) > 0 && r.carriesAllOf(w) || len(w.carries) == 0 && renews
		if w.hasFailed() && r.writes && r.began.After(w.began) && r.Method == w.Method && r.address() == w.address() && isSame {
			r.step = w.step
			w = r
		}
	}
	return w
}

// allDeciding is deciding for every step of the run that can answer for its writes.
func (a *Activity) allDeciding() (all []Request) {
	var steps []int
	for _, r := range a.requests {
		if r.writes && r.step > 0 && !slices.Contains(steps, r.step) {
			steps, all = append(steps, r.step), append(all, a.deciding(r.step)...)
		}
	}
	return all
}

func (a *Activity) decides(r Request) bool {
	return r.writes && slices.ContainsFunc(a.allDeciding(), func(w Request) bool { return w.ID == r.ID })
}

// HasUnanswered reports whether nobody can say what became of a write on which the step rests.
func (a *Activity) HasUnanswered(step int) bool {
	return slices.ContainsFunc(a.deciding(step), Request.isUnanswered)
}

// HasWritten reports whether the step's input led to a write that may have changed something.
func (a *Activity) HasWritten(step int) bool { return len(a.deciding(step)) > 0 }

func first(requests []Request, test func(Request) bool) (Request, bool) {
	if i := slices.IndexFunc(requests, test); i >= 0 {
		return requests[i], true
	}
	return Request{}, false
}

// writes are those on which the step that is judged rests.
func (t trial) writes() []Request { return t.now.Activity.deciding(t.Step) }

// disproved is the steps that a bad write leaves unproven. Unless it was a submit's, those whose text it carried are too.
func (t trial) disproved(w Request) []int {
	if w.step == t.Step && t.Submits {
		return []int{w.step}
	}
	return append([]int{w.step}, w.carries...)
}

func (t trial) writeFailed() Verdict {
	w, found := first(t.now.Activity.allDeciding(), Request.hasFailed)
	if !found {
		return Verdict{}
	}
	advice := "Check whether it took effect before you send it again."
	if w.status/100 == 4 || w.toSignIn {
		advice = "Read the page for the reason before you send it again."
	}
	// The page may try again, and the result is to show what it makes of the failure.
	longest := LongestTimer
	if w.mayPass() {
		longest = t.Timeout
	}
	_, isBusy := t.now.pending(longest)
	// If it was only a poll, the next one will show that.
	isBusy = isBusy || w.Cause == Unsure && t.now.At.Sub(w.began) < Patience
	return Verdict{
		Err:   refusal.New(code.RequestFailed, "%s, but %s, so whatever the page shows is no proof. %s", t.sentBy(w), w, advice),
		Final: !isBusy || !t.hasTimeLeft(), Disproved: t.disproved(w),
	}
}

func (t trial) sentBy(w Request) string {
	if w.step == EarlierRun {
		return "The field that an earlier call filled was left"
	} else if w.step != t.Step {
		return fmt.Sprintf("The input of step %d was sent", w.step)
	}
	return "The input was sent"
}

// writeIsOpen lets a dialog be answered first, for the page can hear nothing until then.
func (t trial) writeIsOpen() Verdict {
	w, found := first(t.now.Activity.allDeciding(), Request.isOpen)
	if !found || t.now.Paused && (!t.Last || w.status != 0) {
		return Verdict{}
	}
	return Verdict{
		Err:   refusal.New(code.NotMet, "%s, but after %v %s. It may yet take effect, so do not send it again: observe the page later.", t.sentBy(w), t.waited(), w),
		Final: t.now.Paused, Disproved: t.disproved(w),
	}
}

// writeNote tells of a write that does not decide the step, but may matter.
func (t trial) writeNote() string {
	a := t.now.Activity
	if w, found := first(a.requests, func(r Request) bool { return r.step == -t.Step && r.writes && a.isInputs(r) }); found && t.Step != 0 {
		return fmt.Sprintf("The pointer or the scrolling made the page send %s, which may have changed something.", w.name())
	}
	deciding := t.writes()
	isAside := func(r Request) bool {
		isRetried := slices.ContainsFunc(deciding, func(w Request) bool { return w.address() == r.address() })
		return r.step == t.Step && r.writes && a.isInputs(r) && r.hasFailed() && !isRetried
	}
	if w, found := first(a.requests, isAside); found {
		return fmt.Sprintf("After the input, %s. The step does not rest on it.", w)
	}
	return ""
}
