package proof

import (
	"cmp"
	"hash/maphash"
	"net/http"
	"slices"
	"time"

	"fastbrowser/bridge/internal/origin"
)

const (
	mostRequests  = 500
	mostAddresses = 100
)

// Activity is what a tab's pages have asked of their servers during a run, and which input led to each request.
// Its methods are told the time, and its owner keeps them from running at once.
type Activity struct {
	requests []Request
	// step is the last that gave input, at inputAt. sites are the origins of its page and frame.
	step    int
	inputAt time.Time
	sites   []string
	// unsure has the addresses of the run's requests with that cause.
	unsure []string
	// arrived is when the top document came, and answeredAt when a request that an input led to last ended.
	// newsAt is the same, less the loading of pages.
	arrived, answeredAt, newsAt time.Time
	// framedBy is the last step that brought a page of the site into a frame, such as a preview.
	// readBy is the last whose own request for data was answered.
	framedBy, readBy int

	// These outlast a run. habits are the addresses that the page polls, and endless those that were waited for in vain.
	typed           typed
	habits, endless []string
}

// Snapshot returns a copy that later events do not change.
func (a *Activity) Snapshot() Activity {
	snapshot := *a
	snapshot.requests = slices.Clone(a.requests)
	return snapshot
}

// EndRun forgets the requests.
func (a *Activity) EndRun() {
	*a = Activity{arrived: a.arrived, typed: a.typed.ofEarlierRun(), habits: a.habits, endless: a.endless}
}

// Input says that a step is giving input to a page on these origins. With step 0, what follows is nobody's.
// A hover or a scroll has its number negated: what it begins is waited for, and decides nothing.
func (a *Activity) Input(step int, at time.Time, sites ...string) {
	a.step, a.inputAt, a.sites = step, at, sites
	a.typed.isInField = a.typed.isInField && (step < 0 || step == EarlierRun)
	a.requests = slices.DeleteFunc(a.requests, func(r Request) bool { return r.step == 0 && r.Kind != Message })
}

// Typed says that the step's input is this text, for a control with this name.
func (a *Activity) Typed(step int, name string, texts ...string) {
	a.typed = a.typed.with(step, name, texts)
}

// Submitted says that what was typed has been sent or left, so that the next text begins another record.
func (a *Activity) Submitted() { a.typed.sent = true }

// FormValues stands for what has been typed for the latest record.
func (a *Activity) FormValues() string { return a.typed.String() }

var bodySeed = maphash.MakeSeed()

// Sent notes a request. Its body is compared with what was typed, and not kept.
func (a *Activity) Sent(r Request, body string, at time.Time) {
	r.step, r.began = a.step, at
	r.ownSite = slices.ContainsFunc(a.sites, func(site string) bool { return origin.SameSite(site, r.site()) })
	if r.ofNewPage = a.arrived.After(a.inputAt); r.ofNewPage && r.Kind != Script && at.Sub(a.arrived) > Patience {
		r.ofNewPage, r.Cause = false, ByPage
	}
	if r.writes = isWrite(r, body); r.writes {
		r.carries, r.digest = a.typed.carriedBy(r.URL+" "+body), maphash.String(bodySeed, body)
		r.procedure = procedureIn(body)
	}
	if r.Cause == Unsure && len(r.carries) == 0 {
		a.noteUnsure(r.address())
	}
	if r.Kind == Page || r.Kind == Frame {
		a.remove(formIn(r.Frame))
		a.leaving(r)
	}
	if len(a.requests) < mostRequests || r.writes && !a.isBackground(r) {
		a.requests = append(a.requests, r)
	}
}

// leaving notes the requests whose answer a page has not waited for before it asked for the next.
func (a *Activity) leaving(next Request) {
	for i, r := range a.requests {
		if r.isOpen() && r.status == 0 && (next.Kind == Page || r.Frame == next.Frame) {
			a.requests[i].unheeded = true
		}
	}
}

// noteUnsure takes an address for a habit once the page has requested it twice, and nothing could say why.
func (a *Activity) noteUnsure(address string) {
	if slices.Contains(a.unsure, address) {
		a.habits = withAddresses(a.habits, address)
	}
	a.unsure = withAddresses(a.unsure, address)
}

func formIn(frame string) string { return "form in " + frame }

// Submitting notes a form that has been posted. Chrome tells of its request a little later, if it is made at all.
func (a *Activity) Submitting(frame, address string, at time.Time) {
	a.Sent(Request{ID: formIn(frame), Frame: frame, Kind: Frame, Method: http.MethodGet, URL: address}, "", at)
}

func (a *Activity) remove(id string) {
	a.requests = slices.DeleteFunc(a.requests, func(r Request) bool { return r.ID == id })
}

// open returns nil of a request that has ended or was never noted.
func (a *Activity) open(id string) *Request {
	if i := slices.IndexFunc(a.requests, func(r Request) bool { return r.ID == id && r.isOpen() }); i >= 0 {
		return &a.requests[i]
	}
	return nil
}

// Redirected notes that a request is sent on. With a 307 or 308 its answer is still to come.
func (a *Activity) Redirected(id string, status int, to string) {
	r := a.open(id)
	if r == nil {
		return
	}
	if status != http.StatusTemporaryRedirect && status != http.StatusPermanentRedirect {
		r.status = cmp.Or(r.status, status)
	}
	if signingIn.MatchString(pathOf(to)) {
		a.SentToSignIn(id)
	}
}

// SentToSignIn notes that a request has led to a sign-in page, as only signing in or out rightly does.
func (a *Activity) SentToSignIn(id string) {
	if r := a.open(id); r != nil {
		r.toSignIn = r.writes && !isAboutSigningIn(r.URL)
	}
}

func isAboutSigningIn(address string) bool {
	return signingIn.MatchString(pathOf(address)) || leaving.MatchString(pathOf(address))
}

// MayLeadToSignIn reports whether the page that a fetch was sent on to should be looked at. No step will see it.
func (a *Activity) MayLeadToSignIn(id string) bool {
	r := a.open(id)
	return r != nil && r.Kind == Fetch && r.writes && r.isRedirected() && !r.toSignIn
}

// Answer is the head of a response.
type Answer struct {
	Status int
	// Whole says that it states its length. Endless says that it is a stream of events.
	Whole, Endless bool
}

// Answered notes the head of a response. A document's request ends with that: its loading is read from the page.
func (a *Activity) Answered(id string, answer Answer, at time.Time) {
	r := a.open(id)
	if r == nil {
		return
	}
	if r.isRedirected() && (answer.Status == http.StatusUnauthorized || answer.Status == http.StatusForbidden) {
		a.SentToSignIn(id)
	}
	r.status, r.whole, r.answered = cmp.Or(r.status, answer.Status), answer.Whole, at
	if r.Kind == Page || r.Kind == Frame || r.Kind == Handshake || answer.Endless && !r.writes {
		a.Ended(id, Done, at)
	}
}

// Ended notes the end of a request.
func (a *Activity) Ended(id string, fate Fate, at time.Time) {
	if r := a.open(id); r != nil {
		a.end(r, fate, at)
		a.requests = slices.DeleteFunc(a.requests, func(r Request) bool { return r.ID == id && !a.isWorthKeeping(r) })
	}
}

func (a *Activity) isWorthKeeping(r Request) bool {
	return r.writes && (!a.isBackground(r) || len(r.carries) > 0)
}

func (a *Activity) end(r *Request, fate Fate, at time.Time) {
	// A page may move on once it has the status. Chrome also calls an empty body aborted.
	movedOn := r.whole || r.isRedirected() || !r.unheeded && at.Sub(r.answered) < Moment
	// Unless neither it nor the server has seen where a write was sent on to, which may be a sign-in page.
	ledOutOfSight := r.Kind == Fetch && r.isRedirected() && (r.unheeded || fate == LeftBehind && r.answered.IsZero())
	if (fate == Aborted || fate == LeftBehind) && r.status != 0 && movedOn && !ledOutOfSight {
		fate = Done
	}
	r.fate, r.ended = fate, at
	if a.isBackground(*r) || r.isTelemetry() {
		return
	}
	a.noteBrought(*r)
	if a.answeredAt = at; r.writes && !r.ofNewPage || r.Kind == Fetch && !r.ofNewPage {
		a.newsAt = at
	}
}

func (a *Activity) noteBrought(r Request) {
	switch {
	case r.ofNewPage || !r.isAccepted():
	case r.Kind == Frame && r.ownSite:
		a.framedBy = r.step
	case r.Kind == Fetch && r.Cause == ByInput:
		a.readBy = r.step
	}
}

// Arrived notes that a frame has a new document. What the old one was waiting for, nobody will hear.
func (a *Activity) Arrived(frame string, isTop bool, at time.Time) {
	for i, r := range a.requests {
		if r.isOpen() && (isTop || r.Frame == frame) {
			a.end(&a.requests[i], LeftBehind, at)
		}
	}
	a.requests = slices.DeleteFunc(a.requests, func(r Request) bool { return !r.isOpen() && !a.isWorthKeeping(r) })
	if isTop {
		a.arrived, a.habits = at, nil
	}
}

// Told takes in what a document's probe says of its sockets and habits. Source tells that document from others.
func (a *Activity) Told(source string, p Pending, at time.Time) {
	a.habits = withAddresses(a.habits, p.Habits...)
	for _, m := range p.Messages {
		id := m.idIn(source)
		i := slices.IndexFunc(a.requests, func(r Request) bool { return r.ID == id })
		if i < 0 {
			if a.Sent(Request{ID: id, Frame: source, Kind: Message, Cause: ByInput, URL: m.URL}, m.Text, at); a.open(id) == nil {
				continue
			}
			i = len(a.requests) - 1
		}
		switch r := &a.requests[i]; {
		case m.Answer != "" && r.isOpen():
			r.status, r.guessed = http.StatusOK, m.Answer != "sure"
			a.end(r, Done, at)
		case m.Answer == "sure" && r.guessed:
			r.guessed, a.answeredAt, a.newsAt = false, at, at
		case m.Answer == "" && m.Closed:
			a.end(r, Cut, at)
		case m.Answer == "":
			r.status, r.fate = 0, Open // what came has turned out to be noise
		}
	}
}

// GiveUp stops the waiting for what is still open, unless a step rests on it.
func (a *Activity) GiveUp() {
	for i, r := range a.requests {
		if r.isOpen() && !r.ofNewPage && !a.isBackground(r) && !a.decides(r) {
			a.endless = withAddresses(a.endless, r.address())
		}
		a.requests[i].givenUp = r.isOpen()
	}
}

// withAddresses returns a new list, for a snapshot may have the old one.
func withAddresses(list []string, more ...string) []string {
	for _, address := range more {
		if !slices.Contains(list, address) {
			list = append(slices.Clone(list[max(0, len(list)-mostAddresses):]), address)
		}
	}
	return list
}

// isBackground is true of what the page would have asked for without any input.
func (a *Activity) isBackground(r Request) bool {
	return r.step == 0 || !r.ofNewPage && (r.Cause == ByPage || r.Cause != ByInput && r.Kind == Fetch && slices.Contains(a.habits, r.address()))
}

// Worked notes that a worker is busy with an input's work, or has only just been. The page has yet to hear what came of it.
func (a *Activity) Worked(at time.Time) { a.answeredAt = at }

// AnsweredAt is when the page last had an answer that an input led to.
func (a *Activity) AnsweredAt() time.Time { return a.answeredAt }

// NewsAt is when the page or a worker last had the answer to an input's write or read.
func (a *Activity) NewsAt() time.Time { return a.newsAt }

// IsFetching reports whether the page is waiting for data, whoever asked for it.
func (a *Activity) IsFetching() bool {
	return slices.ContainsFunc(a.requests, func(r Request) bool {
		return r.isOpen() && r.Kind == Fetch && !r.givenUp && !r.isTelemetry() && !slices.Contains(a.habits, r.address())
	})
}

// IsInField reports whether the tab's last input was to a field, which may do more as it is left.
func (a *Activity) IsInField() bool { return a.typed.isInField }

// HasBegun reports whether the run has given input yet.
func (a *Activity) HasBegun() bool { return a.step != 0 }

// HasPostedBack reports whether the last input made the page send its form.
func (a *Activity) HasPostedBack() bool {
	return slices.ContainsFunc(a.deciding(a.step), func(w Request) bool { return w.Kind == Page || w.Kind == Frame })
}
