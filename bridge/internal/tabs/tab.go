package tabs

import (
	"slices"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/target"

	"fastbrowser/bridge/internal/origin"
	"fastbrowser/bridge/internal/proof"
	"fastbrowser/bridge/internal/wire"
)

// Tab is what events have told us about one tab.
type Tab struct {
	link   *link
	id     target.ID
	name   string
	lane   *lane
	opener *Tab

	// Deadline is how long a slow page is waited for. It belongs to whoever holds the lane, as does Round.
	Deadline time.Time
	// Round counts the inputs that may have submitted a form. A field is watched for the round in which it was filled.
	Round int

	// The link's mutex guards the rest.
	listedURL, title string
	session          wire.Session
	// setUp is closed once the session has told us the tab's frames.
	setUp    <-chan struct{}
	emulated bool // focus emulation is on
	frames   map[cdp.FrameID]*Frame
	dialog   *Dialog
	answered *Answered

	closed, crashed, hung, navigating bool
	epoch                             int
	// unjudgedMoves counts changes of address that may yet end the epoch.
	unjudgedMoves int

	// driven is true from Drive to Release; gated is too, except while the person has the tab.
	driven, gated bool
	gatedUntil    time.Time
	sharing       *sharing
	keyHolds      []addedScript
	// keysReturned is when the person could last type again; zero while the inputs go on.
	keysReturned time.Time
	// replaying is true while a reload or history step must not send a POST.
	replaying bool
	seen      Events
	downloads tabDownloads
	// ours is set if the server or a step opened the tab, from home.
	ours    bool
	home    *Tab
	workers workers
	// watches has the probe of each session that is watched.
	watches     []addedScript
	webWorkers  []webWorker
	activity    proof.Activity
	overhearing overhearing

	// changed is closed and replaced whenever any of the above changes.
	changed chan struct{}
}

// Events is what has happened in a tab since its current step began.
type Events struct {
	Opened    []*Tab
	Navigated bool
	Chooser   *Chooser
	Drag      *input.DragData

	stopped  string // the origin that the gate kept it from
	reposted bool
	adoption *adoption
}

// Chooser is a file input that has asked for its dialog.
type Chooser struct {
	Frame cdp.FrameID
	Input cdp.BackendNodeID
}

// State is a snapshot of a tab.
type State struct {
	Events
	URL, Title string
	// Origin is empty unless the tab may be read. A blank pop-up has its opener's.
	Origin  string
	Session wire.Session
	// Top is nil until the session has told of it.
	Top    *Frame
	Dialog *Dialog

	Closed, Crashed, Hung, ErrorPage bool
	// Navigating is true from the start of a top-level request until it commits or fails.
	Navigating bool
	// Epoch counts navigations and inputs.
	Epoch int
}

func newTab(l *link, id target.ID, name string) *Tab {
	return &Tab{link: l, id: id, name: name, lane: newLane(), frames: map[cdp.FrameID]*Frame{}, changed: make(chan struct{})}
}

// Name is the handle that callers know the tab by.
func (t *Tab) Name() string { return t.name }

// Opener is the tab that opened this one, if any.
func (t *Tab) Opener() *Tab { return t.opener }

// State returns the tab as it is now.
func (t *Tab) State() State {
	t.link.mu.Lock()
	defer t.link.mu.Unlock()
	top := t.top()
	s := State{
		Events: t.seen, URL: t.url(), Title: t.title, Origin: t.origin(), Session: t.session, Top: top, Dialog: t.dialog,
		Closed: t.closed, Crashed: t.crashed, Hung: t.hung, ErrorPage: top != nil && top.errorPage, Navigating: t.navigating, Epoch: t.epoch,
	}
	s.Opened = slices.Clone(s.Opened)
	return s
}

// IsInEpoch reports whether the tab has neither closed, navigated nor taken input since it had this Epoch.
func (t *Tab) IsInEpoch(epoch int) bool {
	return read(t, func() bool { return !t.closed && t.epoch == epoch && t.unjudgedMoves == 0 })
}

// Changed is closed at the tab's next event, or when it is woken.
func (t *Tab) Changed() <-chan struct{} { return read(t, func() chan struct{} { return t.changed }) }

// Wake tells whoever waits for the tab that one of its documents has changed.
func (t *Tab) Wake() { t.locked(t.notify) }

// IsBlank reports whether an address is that of an empty tab.
func IsBlank(url string) bool { return url == "" || url == "about:blank" }

func (t *Tab) locked(f func()) {
	t.link.mu.Lock()
	defer t.link.mu.Unlock()
	f()
}

func read[T any](t *Tab, f func() T) T {
	t.link.mu.Lock()
	defer t.link.mu.Unlock()
	return f()
}

func (t *Tab) notify() {
	close(t.changed)
	t.changed = make(chan struct{})
}

func (t *Tab) top() *Frame { return t.frames[cdp.FrameID(t.id)] }

func (t *Tab) url() string {
	if top := t.top(); top != nil {
		return top.url
	}
	return t.listedURL
}

func (t *Tab) origin() string {
	url := t.url()
	if url == "about:blank" && t.opener != nil {
		url = t.opener.url() // it is its opener's to write in
	}
	if !t.link.browser.policy.Allows(url) {
		return ""
	}
	return origin.Name(url)
}

func (t *Tab) isAllowed() bool { return t.origin() != "" }
