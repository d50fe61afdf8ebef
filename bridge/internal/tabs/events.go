package tabs

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/inspector"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/target"

	"fastbrowser/bridge/internal/origin"
	"fastbrowser/bridge/internal/wire"
)

func (t *Tab) handle(e wire.Event) {
	if strings.HasPrefix(e.Method, "Network.") {
		if t.watches != nil && t.followRequests(e) {
			t.notify()
		}
		return
	}
	t.followPerson(e)
	t.followFrames(e)
	t.followNavigation(e)
	t.followPage(e)
	t.followWorkers(e)
	t.notify()
}

func (t *Tab) followFrames(e wire.Event) {
	s := e.Session
	wire.On(e, page.FrameAttached, func(e page.EventFrameAttached) {
		if known := t.frames[e.FrameID]; known == nil || known.Session != s {
			t.frames[e.FrameID] = t.newFrame(s, e.FrameID, e.ParentFrameID, "")
		}
	})
	wire.On(e, page.FrameDetached, func(e page.EventFrameDetached) {
		if f := t.frames[e.FrameID]; f != nil && (f.Session == s || e.Reason == page.FrameDetachedReasonRemove) {
			delete(t.frames, e.FrameID)
			t.activity.Arrived(string(e.FrameID), false, time.Now())
			t.removeChildren(e.FrameID)
		}
	})
	wire.On(e, target.AttachedToTarget, t.childAttached)
	wire.On(e, inspector.WorkerScriptLoaded, func(inspector.EventWorkerScriptLoaded) { t.workerLoaded(s) })
	wire.On(e, target.DetachedFromTarget, func(e target.EventDetachedFromTarget) { t.detached(e.SessionID) })
}

func (t *Tab) followNavigation(e wire.Event) {
	s := e.Session
	isTop := func(id cdp.FrameID) bool { return id == cdp.FrameID(t.id) }
	wire.On(e, page.FrameNavigated, func(e page.EventFrameNavigated) { t.navigated(s, e) })
	wire.On(e, page.NavigatedWithinDocument, func(e page.EventNavigatedWithinDocument) {
		f := t.frames[e.FrameID]
		if f == nil {
			return
		}
		if f.IsTop() {
			t.movedWithin(f.url, e.URL)
			// A page may rewrite its history on the way out.
			t.seen.Navigated, t.replaying = true, t.replaying && t.navigating
		}
		f.url = e.URL
	})
	wire.On(e, page.FrameRequestedNavigation, func(e page.EventFrameRequestedNavigation) {
		if e.Disposition == page.ClientNavigationDispositionNewTab || e.Disposition == page.ClientNavigationDispositionNewWindow {
			t.askedForTab()
		}
		if t.navigationRequested(e); isTop(e.FrameID) && t.gated {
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
}

func (t *Tab) followPage(e wire.Event) {
	s := e.Session
	wire.On(e, page.JavascriptDialogOpening, func(e page.EventJavascriptDialogOpening) { t.dialogOpened(s, e) })
	wire.On(e, page.WindowOpen, func(page.EventWindowOpen) { t.askedForTab() })
	wire.On(e, page.JavascriptDialogClosed, t.dialogClosed)
	wire.On(e, inspector.TargetCrashed, func(inspector.EventTargetCrashed) { t.crashed = t.crashed || s == t.session })
	wire.On(e, page.FileChooserOpened, func(e page.EventFileChooserOpened) { t.seen.Chooser = &Chooser{e.FrameID, e.BackendNodeID} })
	wire.On(e, input.DragIntercepted, func(e input.EventDragIntercepted) { t.seen.Drag = e.Data })
}

// navigated forgets the old document even when the back/forward cache brings it back with its ids.
func (t *Tab) navigated(s wire.Session, e page.EventFrameNavigated) {
	f := t.frameFrom(s, e.Frame)
	t.frames[f.ID] = f
	if e.Type == page.NavigationTypeBackForwardCacheRestore {
		// Its cross-site frames have attached again by now; its own come with no event.
		maps.DeleteFunc(t.frames, func(_ cdp.FrameID, other *Frame) bool { return other != f && other.Session == s })
		t.loadFrames(s)
	} else {
		t.removeChildren(f.ID)
	}
	t.activity.Arrived(string(f.ID), f == t.top(), time.Now())
	if f == t.top() {
		t.epoch++
		t.seen.Navigated = true
		t.navigating, t.replaying, t.crashed, t.hung = false, false, false, false
		t.gatedUntil = time.Time{}
		if t.opener != nil {
			t.opener.notify()
		}
		// A call for this page is likely, and need not then wait for this.
		if !f.errorPage && t.isAllowed() {
			t.link.browser.script.OnPage(f)
		}
	}
}

var digits = regexp.MustCompile(`\d+`)

// numbersIn leaves out those of the host and port.
func numbersIn(url string) []string {
	return digits.FindAllString(strings.TrimPrefix(url, origin.Name(url)), -1)
}

// movedWithin ends the epoch when the page has changed its own address, unless
// it only rewrote that in place and kept the numbers that may name a record.
func (t *Tab) movedWithin(from, to string) {
	kept := numbersIn(to)
	switch {
	case from == to:
	case slices.ContainsFunc(numbersIn(from), func(n string) bool { return !slices.Contains(kept, n) }):
		t.epoch++
	default:
		// The event is the same for pushState, which leaves the old address in the history.
		t.unjudgedMoves++
		wire.SendThen(t.session, page.GetNavigationHistory, cdp.Empty{}, func(history page.GetNavigationHistoryResult, err error) {
			isAt := func(i int64, url string) bool {
				return i >= 0 && i < int64(len(history.Entries)) && history.Entries[i].URL == url
			}
			t.locked(func() {
				t.unjudgedMoves--
				if i := history.CurrentIndex; err != nil || !isAt(i, to) || isAt(i-1, from) || isAt(i+1, from) {
					t.epoch++
				}
			})
		})
	}
}
