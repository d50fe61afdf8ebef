package tabs

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"sync/atomic"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/inspector"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/serviceworker"
	"github.com/chromedp/cdproto/target"

	"fastbrowser/bridge/internal/refusal"
	"fastbrowser/bridge/internal/wire"
)

// Frame is a place for documents. A new Frame replaces it at each navigation.
type Frame struct {
	Tab     *Tab
	ID      cdp.FrameID
	Session wire.Session
	// Serial tells it from every other, of any tab.
	Serial int64
	// Script is the page script's own state. It belongs to whoever holds the tab's lane.
	Script any

	parent    cdp.FrameID
	url       string
	errorPage bool
}

var lastSerial atomic.Int64

func (t *Tab) newFrame(s wire.Session, id, parent cdp.FrameID, url string) *Frame {
	return &Frame{Tab: t, ID: id, Session: s, Serial: lastSerial.Add(1), parent: parent, url: url}
}

// IsTop reports whether the frame is the tab's own.
func (f *Frame) IsTop() bool { return f.ID == cdp.FrameID(f.Tab.id) }

// IsCurrent reports whether its document is still the one that is shown.
func (f *Frame) IsCurrent() bool { return read(f.Tab, func() bool { return f.Tab.frames[f.ID] == f }) }

// URL returns its address.
func (f *Frame) URL() string { return read(f.Tab, func() string { return f.url }) }

// HasFailed reports whether it shows the browser's error page.
func (f *Frame) HasFailed() bool { return read(f.Tab, func() bool { return f.errorPage }) }

// Children returns the frames that it holds.
func (f *Frame) Children() (children []*Frame) {
	f.Tab.locked(func() {
		for _, child := range f.Tab.frames {
			if child.parent == f.ID {
				children = append(children, child)
			}
		}
	})
	return children
}

// Attach opens a session if there is none. It does not wait for the page, which may be hung.
func (t *Tab) Attach(ctx context.Context) error {
	if read(t, func() bool { return t.setUp != nil }) {
		return nil
	}
	attached, err := ask(ctx, t.link, target.AttachToTarget, target.AttachToTargetParams{TargetID: t.id, Flatten: new(true)})
	t.locked(func() {
		if t.closed {
			err = refusal.ErrClosed
		} else if err == nil {
			t.session = t.link.conn.Session(attached.SessionID)
			wire.Send(t.session, inspector.Enable, cdp.Empty{}) // it tells of an earlier crash
			t.workers = workers{}
			wire.Send(t.session, serviceworker.Enable, cdp.Empty{})
			t.setUp = t.follow(t.session)
		}
	})
	return err
}

// follow starts tracking the frames of a session: the tab's own, or a cross-site frame's.
func (t *Tab) follow(s wire.Session) <-chan struct{} {
	t.link.sessions[s.ID] = t
	script := t.link.browser.script
	// Without these events nothing that we know of the tab can be trusted.
	wire.SendThen(s, page.Enable, page.EnableParams{}, func(_ cdp.Empty, err error) { t.abandonOn(s, err) })
	wire.Send(s, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: script.Source, WorldName: script.World, RunImmediately: new(true)})
	attachChildren(s, false, func(_ cdp.Empty, err error) { t.abandonOn(s, err) })
	return t.loadFrames(s)
}

// abandonOn drops a session whose set-up failed, so that the next turn starts afresh.
func (t *Tab) abandonOn(s wire.Session, err error) {
	if err != nil {
		wire.Send(t.link.root, target.DetachFromTarget, target.DetachFromTargetParams{SessionID: s.ID})
		t.locked(func() { t.detached(s.ID) })
	}
}

func (t *Tab) loadFrames(s wire.Session) <-chan struct{} {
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

func (t *Tab) addFrames(s wire.Session, tree *page.FrameTree) {
	fresh := t.frameFrom(s, tree.Frame)
	if known := t.frames[fresh.ID]; known != nil && known.Session == s {
		known.url, known.errorPage = fresh.url, fresh.errorPage
	} else {
		t.frames[fresh.ID] = fresh
	}
	for _, child := range tree.ChildFrames {
		t.addFrames(s, child)
	}
}

func (t *Tab) frameFrom(s wire.Session, f *cdp.Frame) *Frame {
	frame := t.newFrame(s, f.ID, f.ParentID, cmp.Or(f.UnreachableURL, f.URL+f.URLFragment))
	frame.errorPage = f.UnreachableURL != ""
	return frame
}

func (t *Tab) removeChildren(parent cdp.FrameID) {
	for id, f := range t.frames {
		if f.parent == parent {
			delete(t.frames, id)
			t.removeChildren(id)
		}
	}
}

func (t *Tab) detached(id target.SessionID) {
	delete(t.link.sessions, id)
	maps.DeleteFunc(t.frames, func(_ cdp.FrameID, f *Frame) bool { return f.Session.ID == id })
	t.webWorkers = slices.DeleteFunc(t.webWorkers, func(w webWorker) bool { return w.session.ID == id || t.session.ID == id })
	if t.session.ID == id {
		t.setUp, t.emulated, t.dialog, t.navigating, t.unjudgedMoves = nil, false, nil, false, 0
		clear(t.frames)
	}
	t.notify()
}
