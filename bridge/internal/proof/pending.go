package proof

import (
	"fmt"
	"slices"
	"time"
)

// Whether the page has finished what the inputs began.

// Pending is what a document's or a worker's probe knows to be under way. It mirrors page/types.d.ts.
type Pending struct {
	Timers []Timer `json:"timers"`
	// Starting says that the page has put off some of its own start-up, to a frame or an idle moment.
	Starting bool `json:"starting"`
	// UnseenEver and UnseenSinceInput say that timers have been set behind the probe's back, or before it came.
	UnseenEver       bool `json:"unseenEver"`
	UnseenSinceInput bool `json:"unseenSinceInput"`
	// Workers says that the run's inputs have given a worker something to do.
	Workers  bool            `json:"workers"`
	Messages []SocketMessage `json:"messages"`
	Habits   []string        `json:"habits"`
}

// Timer is one that has yet to fire. Own says that the page would have set it without any input.
type Timer struct {
	Own     bool    `json:"own"`
	DelayMs float64 `json:"delayMs"`
	DueMs   float64 `json:"dueMs"`
}

// SocketMessage is one that an input has sent. Its Answer is "likely", "sure", or empty while it has none.
type SocketMessage struct {
	ID     int    `json:"id"`
	URL    string `json:"url"`
	Text   string `json:"text"`
	Answer string `json:"answer"`
	Closed bool   `json:"closed"`
}

func (m SocketMessage) idIn(source string) string {
	return fmt.Sprint("message ", m.ID, " of ", source)
}

func milliseconds(ms float64) time.Duration { return time.Duration(ms * float64(time.Millisecond)) }

// unfinished is something that is waited for. It will be over, or no longer worth the wait, within due if that is set.
type unfinished struct {
	what string
	due  time.Duration
	// needsTurn says that the page need only be given a turn.
	needsTurn bool
	// mayLeadToWrite is true of a read that is known to be an input's, and has had no answer at all.
	mayLeadToWrite bool
}

// pending returns the first thing that the inputs began and that has yet to end. Timers of a longer delay do not count.
func (r Reading) pending(longestTimer time.Duration) (unfinished, bool) {
	if r.Paused {
		return unfinished{}, false
	}
	if u, found := r.Activity.awaited(r.At); found {
		return u, true
	}
	sinceInput := r.At.Sub(r.Activity.inputAt)
	switch {
	case r.Navigating && r.Activity.step != 0, r.isLoading() && (r.Activity.arrived.After(r.Activity.inputAt) || r.At.Sub(r.Activity.arrived) < LongestTimer):
		return unfinished{what: "the next page has not finished loading"}, true
	case r.Activity.answeredAt.After(r.TakenIn):
		return unfinished{what: "the page has not taken in its answer", needsTurn: true}, true
	case r.starting && r.Activity.arrived.After(r.Activity.inputAt) && r.At.Sub(r.Activity.arrived) < LongestTimer:
		return unfinished{what: "the next page is still starting its scripts", due: Beat}, true
	case r.Activity.step == 0:
		return unfinished{}, false
	case r.BusyWorker:
		return unfinished{what: "a worker of the page is still busy"}, true
	case r.unseenSinceInput && longestTimer > Beat && sinceInput < Patience:
		return unfinished{what: "the page has set a timer", due: Patience - sinceInput}, true
	}
	for _, timer := range r.timers {
		if !timer.Own && milliseconds(timer.DelayMs) <= longestTimer {
			return unfinished{what: "the page has set a timer", due: milliseconds(timer.DueMs) + time.Millisecond}, true
		}
	}
	return unfinished{}, false
}

func (r Reading) isLoading() bool { return r.readyState == "loading" || r.readyState == "deferred" }

// awaited returns the first request that is worth waiting for.
func (a *Activity) awaited(now time.Time) (unfinished, bool) {
	deciding := a.allDeciding()
	for _, r := range a.requests {
		if left := Patience - now.Sub(r.ended); r.guessed && left > 0 && a.decides(r) {
			return unfinished{what: r.name() + " may have more of its answer to come", due: left}, true
		}
		if !r.isOpen() || r.givenUp {
			continue
		}
		if slices.ContainsFunc(deciding, func(w Request) bool { return w.ID == r.ID }) {
			return unfinished{what: r.String()}, true
		}
		isSaved := slices.ContainsFunc(deciding, func(w Request) bool { return w.step == r.step && w.isAccepted() })
		if until, isBounded := a.worthWaitingUntil(r, isSaved); !isBounded {
			return unfinished{what: r.String(), mayLeadToWrite: r.Kind == Fetch && r.status == 0 && !r.writes && r.step > 0}, true
		} else if now.Before(until) {
			return unfinished{what: r.String(), due: until.Sub(now)}, true
		}
	}
	return unfinished{}, false
}

// worthWaitingUntil bounds the wait for a request that decides no step, and may never end.
func (a *Activity) worthWaitingUntil(r Request, isSaved bool) (until time.Time, isBounded bool) {
	switch {
	case a.isBackground(r), r.Kind == Beacon, r.Kind == Fetch && r.isTelemetry():
		return until, true
	case r.Kind == Script && r.ownSite, r.Kind == Page:
		return until, false
	case r.ofNewPage:
		return a.arrived.Add(Patience), true
	case r.Kind == Frame, r.Kind == Message, slices.Contains(a.endless, r.address()):
		return r.began.Add(Patience), true
	case isSaved, r.Kind == Script, r.status != 0:
		return r.began.Add(LongestTimer), true
	}
	return until, false
}

// IsLoadingPage reports, from the requests alone, that a page which an input has brought is still fetching its scripts.
func (a *Activity) IsLoadingPage() bool {
	return slices.ContainsFunc(a.requests, func(r Request) bool {
		return r.isOpen() && r.ofNewPage && r.Kind == Script && r.ownSite && r.step != 0 && !r.givenUp
	})
}

// IsAtRest reports whether all that the inputs began has ended.
func (r Reading) IsAtRest() bool {
	_, isBusy := r.pending(LongestTimer)
	return !isBusy
}

// IsWhole reports that a page has loaded, and has no request or timer left by which it could draw more.
func (r Reading) IsWhole() bool {
	isDue := func(timer Timer) bool { return milliseconds(timer.DueMs) <= Moment }
	return r.readyState == "complete" && r.IsAtRest() && !r.Activity.IsFetching() && !r.unseenEver && !r.Partial && !slices.ContainsFunc(r.timers, isDue)
}

// IsIdle reports whether the page has done nothing for a while, and has nothing pending that could change it within the time that is left.
func (r Reading) IsIdle(left time.Duration) bool {
	_, isBusy := r.pending(left)
	isDue := func(timer Timer) bool { return milliseconds(timer.DueMs) <= left }
	isOpen := func(r Request) bool { return r.isOpen() && !r.isTelemetry() || r.Kind == Message && r.step != 0 }
	return min(r.stillFor, r.At.Sub(r.Activity.answeredAt)) >= Patience && !isBusy && !r.Navigating && !r.Partial && !r.unseenEver &&
		!slices.ContainsFunc(r.timers, isDue) && !slices.ContainsFunc(r.Activity.requests, isOpen)
}

// longestTimer is how far a step's proof looks ahead. One that only opens or fills something leaves its timers to a later step.
func (t trial) longestTimer() time.Duration {
	opens := t.Text+t.TextGone+t.ControlGone+t.URL+t.Download == "" && !t.Change && !t.countFalls()
	takesState := t.Submits && t.State != "" && t.State != "expanded" && t.State != "focused"
	// Only the next control or the focus shows that a step with no expect has no more to do.
	mayGoOn := t.Infer && t.inferred() != EvidenceNext && t.inferred() != EvidenceFocus
	if t.Last || t.Commits || mayGoOn || t.Sent && (!opens || takesState) {
		return LongestTimer
	}
	return Beat
}

// isUnfinished holds the verdict back for as long as there is time. After that, only a read that may lead to the write does.
func (t trial) isUnfinished() Verdict {
	u, found := t.now.pending(t.longestTimer())
	if !found || t.now.Popup || !t.hasTimeLeft() && (!u.mayLeadToWrite || !t.mayBeAhead()) {
		return Verdict{}
	}
	v := t.notMet("%s", u.what)
	v.Unfinished, v.Again, v.Render = true, u.due, u.needsTurn
	return v
}

// mayBeAhead is true of what a page may show before it has asked its server: an absence, a state, or anything of a form.
func (t trial) mayBeAhead() bool {
	return t.Sent && (t.Own != nil || t.TextGone+t.ControlGone != "" || t.countFalls() || t.now.Activity.typed.isUnsent())
}

func (t trial) pendingNote() string {
	if u, found := t.now.pending(Beat); found && !t.hasTimeLeft() && u.due == 0 && !u.needsTurn && !t.now.Popup {
		return fmt.Sprintf("After %v %s. The plan went on without it.", t.waited(), u.what)
	}
	return ""
}
