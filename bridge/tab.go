package bridge

import (
	"context"
	"maps"
	"strings"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/inspector"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/cdproto/target"

	"fastbrowser/bridge/internal/script"
	"fastbrowser/bridge/internal/wire"
)

// tab is what events have told us about one tab. Its link's mutex guards the fields from listedURL on.
type tab struct {
	link   *link
	id     target.ID
	name   string // the handle that callers know it by
	lane   *lane
	opener *tab

	listedURL, title string
	session          wire.Session
	// setUp is closed once the session has told us the tab's frames.
	setUp    <-chan struct{}
	emulated bool // focus emulation is on
	frames   map[cdp.FrameID]*frame
	dialog   *dialog

	closed, crashed, hung bool
	// navigating is true from the start of a top-level request until it commits or fails.
	navigating bool
	// epoch counts navigations and inputs; a control described in an earlier one is out of date.
	epoch int

	gated      bool
	gatedUntil time.Time
	// replaying is true while a reload or history step must not send a POST.
	replaying bool
	seen      stepEvents

	// changed is closed and replaced whenever any of the above changes.
	changed chan struct{}
}

// stepEvents is what has happened in a tab since its current step began.
type stepEvents struct {
	opened    []*tab
	stopped   string // the origin that the gate kept it from
	reposted  bool
	navigated bool
	chooser   *chooser
	drag      *input.DragData
	downloads []*download
	announced []madeFill
}

type chooser struct {
	frame cdp.FrameID
	input cdp.BackendNodeID
}

// frame is a place for documents. A new frame value replaces it at each navigation.
type frame struct {
	id, parent cdp.FrameID
	session    wire.Session
	url        string
	errorPage  bool
	// installation is begun once, and document is set when that has been awaited.
	installation *installation
	document     *document
}

func newTab(l *link, id target.ID, name string) *tab {
	return &tab{link: l, id: id, name: name, lane: newLane(), frames: map[cdp.FrameID]*frame{}, changed: make(chan struct{})}
}

// locked runs f with the tab's state held still.
func (t *tab) locked(f func()) {
	t.link.mu.Lock()
	defer t.link.mu.Unlock()
	f()
}

// read returns a value taken from the tab's state.
func read[T any](t *tab, f func() T) T {
	t.link.mu.Lock()
	defer t.link.mu.Unlock()
	return f()
}

func (t *tab) notify() {
	close(t.changed)
	t.changed = make(chan struct{})
}

func (t *tab) top() *frame { return t.frames[cdp.FrameID(t.id)] }

func (t *tab) url() string {
	if top := t.top(); top != nil {
		return top.url
	}
	return t.listedURL
}

func (t *tab) isErrorPage() bool { return t.top() != nil && t.top().errorPage }

func isBlank(url string) bool { return url == "" || url == "about:blank" }

// attach opens a session if there is none. It does not wait for the page, which may be hung.
func (t *tab) attach(ctx context.Context) error {
	if read(t, func() bool { return t.setUp != nil }) {
		return nil
	}
	attached, err := ask(ctx, t.link, target.AttachToTarget, target.AttachToTargetParams{TargetID: t.id, Flatten: new(true)})
	t.locked(func() {
		if t.closed {
			err = errTabClosed
		} else if err == nil {
			t.session = t.link.conn.Session(attached.SessionID)
			wire.Send(t.session, inspector.Enable, cdp.Empty{}) // it tells of an earlier crash
			t.setUp = t.follow(t.session)
		}
	})
	return err
}

// follow starts tracking the frames of a session: the tab's own, or a cross-site frame's.
func (t *tab) follow(s wire.Session) <-chan struct{} {
	t.link.sessions[s.ID] = t
	// Without these events nothing that we know of the tab can be trusted.
	wire.SendThen(s, page.Enable, page.EnableParams{}, func(_ cdp.Empty, err error) { t.abandonOn(s, err) })
	wire.Send(s, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: script.Source, WorldName: t.link.browser.world, RunImmediately: new(true)})
	wire.SendThen(s, target.SetAutoAttach, target.SetAutoAttachParams{AutoAttach: true, Flatten: new(true), Filter: target.Filter{{Type: "iframe"}}},
		func(_ cdp.Empty, err error) { t.abandonOn(s, err) })
	return t.loadFrames(s)
}

// abandonOn drops a session whose set-up failed, so that the next turn starts afresh.
func (t *tab) abandonOn(s wire.Session, err error) {
	if err != nil {
		wire.Send(t.link.root, target.DetachFromTarget, target.DetachFromTargetParams{SessionID: s.ID})
		t.locked(func() { t.detached(s.ID) })
	}
}

func (t *tab) loadFrames(s wire.Session) <-chan struct{} {
	return wire.SendThen(s, page.GetFrameTree, cdp.Empty{}, func(tree page.GetFrameTreeResult, err error) {
		t.abandonOn(s, err)
		t.locked(func() {
			if t.link.sessions[s.ID] == t {
				t.addFrames(s, tree.FrameTree)
				t.notify()
			}
		})
	}).Done()
}

func (t *tab) addFrames(s wire.Session, tree *page.FrameTree) {
	fresh := frameFrom(s, tree.Frame)
	if known := t.frames[fresh.id]; known != nil && known.session == s {
		known.url, known.errorPage = fresh.url, fresh.errorPage
	} else {
		t.frames[fresh.id] = fresh
	}
	for _, child := range tree.ChildFrames {
		t.addFrames(s, child)
	}
}

func frameFrom(s wire.Session, f *cdp.Frame) *frame {
	if f.UnreachableURL != "" {
		return &frame{id: f.ID, parent: f.ParentID, session: s, url: f.UnreachableURL, errorPage: true}
	}
	return &frame{id: f.ID, parent: f.ParentID, session: s, url: f.URL + f.URLFragment}
}

func (t *tab) removeChildren(parent cdp.FrameID) {
	for id, f := range t.frames {
		if f.parent == parent {
			delete(t.frames, id)
			t.removeChildren(id)
		}
	}
}

func (t *tab) detached(id target.SessionID) {
	delete(t.link.sessions, id)
	maps.DeleteFunc(t.frames, func(_ cdp.FrameID, f *frame) bool { return f.session.ID == id })
	if t.session.ID == id {
		t.setUp, t.emulated, t.dialog, t.navigating = nil, false, nil, false
		clear(t.frames)
	}
	t.notify()
}

func (t *tab) handle(e wire.Event) {
	s := e.Session
	isTop := func(id cdp.FrameID) bool { return id == cdp.FrameID(t.id) }
	if strings.HasPrefix(e.Method, "Network.") {
		return // on only to bypass service workers
	}
	wire.On(e, page.FrameNavigated, func(e page.EventFrameNavigated) { t.navigated(s, e) })
	wire.On(e, page.NavigatedWithinDocument, func(e page.EventNavigatedWithinDocument) {
		if f := t.frames[e.FrameID]; f != nil && isTop(f.id) {
			if f.url != e.URL {
				t.epoch++
			}
			f.url, t.seen.navigated = e.URL, true
			// A page may rewrite its history on the way out.
			t.replaying = t.replaying && t.navigating
		} else if f != nil {
			f.url = e.URL
		}
	})
	wire.On(e, page.FrameAttached, func(e page.EventFrameAttached) {
		if known := t.frames[e.FrameID]; known == nil || known.session != s {
			t.frames[e.FrameID] = &frame{id: e.FrameID, parent: e.ParentFrameID, session: s}
		}
	})
	wire.On(e, page.FrameDetached, func(e page.EventFrameDetached) {
		if f := t.frames[e.FrameID]; f != nil && (f.session == s || e.Reason == page.FrameDetachedReasonRemove) {
			delete(t.frames, e.FrameID)
			t.removeChildren(e.FrameID)
		}
	})
	wire.On(e, target.AttachedToTarget, func(e target.EventAttachedToTarget) {
		child, id := t.link.conn.Session(e.SessionID), cdp.FrameID(e.TargetInfo.TargetID)
		t.frames[id] = &frame{id: id, parent: e.TargetInfo.ParentFrameID, session: child, url: e.TargetInfo.URL}
		t.follow(child)
	})
	wire.On(e, target.DetachedFromTarget, func(e target.EventDetachedFromTarget) { t.detached(e.SessionID) })
	wire.On(e, page.FrameRequestedNavigation, func(e page.EventFrameRequestedNavigation) {
		if isTop(e.FrameID) && t.gated {
			t.gatedUntil = time.Now().Add(time.Second)
		}
	})
	wire.On(e, page.FrameStartedNavigating, func(e page.EventFrameStartedNavigating) {
		sameDocument := e.NavigationType == page.FrameStartedNavigatingNavigationTypeSameDocument || e.NavigationType == page.FrameStartedNavigatingNavigationTypeHistorySameDocument
		if isTop(e.FrameID) && !sameDocument {
			t.navigating = true
		}
	})
	wire.On(e, page.FrameStoppedLoading, func(e page.EventFrameStoppedLoading) {
		if isTop(e.FrameID) {
			t.navigating = false
		}
	})
	wire.On(e, page.JavascriptDialogOpening, func(e page.EventJavascriptDialogOpening) { t.dialog = t.newDialog(s, e) })
	wire.On(e, page.JavascriptDialogClosed, func(e page.EventJavascriptDialogClosed) {
		if t.dialog != nil && t.dialog.kind == page.DialogTypeBeforeunload && !e.Result {
			t.navigating, t.replaying = false, false
		}
		t.dialog = nil
	})
	wire.On(e, inspector.TargetCrashed, func(inspector.EventTargetCrashed) { t.crashed = t.crashed || s == t.session })
	wire.On(e, page.FileChooserOpened, func(e page.EventFileChooserOpened) { t.seen.chooser = &chooser{e.FrameID, e.BackendNodeID} })
	wire.On(e, runtime.BindingCalled, t.noteAnnounced)
	wire.On(e, input.DragIntercepted, func(e input.EventDragIntercepted) { t.seen.drag = e.Data })
	t.notify()
}

// navigated forgets the old document even when the back/forward cache brings it back with its ids.
func (t *tab) navigated(s wire.Session, e page.EventFrameNavigated) {
	f := frameFrom(s, e.Frame)
	t.frames[f.id] = f
	if e.Type == page.NavigationTypeBackForwardCacheRestore {
		// Its cross-site frames have attached again by now; its own come with no event.
		maps.DeleteFunc(t.frames, func(_ cdp.FrameID, other *frame) bool { return other != f && other.session == s })
		t.loadFrames(s)
	} else {
		t.removeChildren(f.id)
	}
	if f == t.top() {
		t.epoch++
		t.seen.navigated = true
		t.navigating, t.replaying, t.crashed, t.hung = false, false, false, false
		t.gatedUntil = time.Time{}
		if t.opener != nil {
			t.opener.notify()
		}
		// A call for this page is likely, and need not then wait for this.
		if !f.errorPage && t.link.isAllowed(t) {
			t.install(f)
		}
	}
}
