package bridge

import (
	"context"
	"net/http"
	"slices"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/target"

	"fastbrowser/bridge/internal/wire"
)

// gate stops top-level requests to origins that are not allowed. It works on
// the browser's session, the only one that sees a pop-up's first request, and
// is up only while some tab needs it. Other tabs' requests pass untouched.
type gate struct {
	users int
	up    wire.Pending[cdp.Empty]
}

// longestLinger bounds how long the gate waits for a navigation that a finished turn began.
const longestLinger = 30 * time.Second

func (l *link) raiseGate() wire.Pending[cdp.Empty] {
	if l.gate.users++; l.gate.users == 1 {
		l.gate.up = wire.Send(l.root, fetch.Enable, fetch.EnableParams{Patterns: []*fetch.RequestPattern{{ResourceType: network.ResourceTypeDocument}}})
	}
	return l.gate.up
}

func (l *link) lowerGate() {
	if l.gate.users--; l.gate.users == 0 {
		wire.Send(l.root, fetch.Disable, cdp.Empty{})
	}
}

func (t *tab) isGated() bool { return t.gated || time.Now().Before(t.gatedUntil) }

func (l *link) judgeRequest(e fetch.EventRequestPaused) {
	t := l.tabs[target.ID(e.FrameID)]
	switch {
	case t != nil && t.replaying && e.Request.Method == http.MethodPost:
		t.seen.reposted, t.replaying = true, false
	case t != nil && t.isGated() && !l.browser.policy.allows(e.Request.URL):
		t.seen.stopped = originName(e.Request.URL)
		if t.opener != nil && slices.Contains(t.opener.seen.opened, t) {
			t.opener.seen.stopped = t.seen.stopped
			t.opener.notify()
			if !l.browser.attaches() && isBlank(t.listedURL) {
				defer wire.Send(l.root, target.CloseTarget, target.CloseTargetParams{TargetID: t.id})
			}
		}
	default:
		wire.SendThen(l.root, fetch.ContinueRequest, fetch.ContinueRequestParams{RequestID: e.RequestID}, func(_ cdp.Empty, err error) {
			if err != nil {
				l.abort(e.RequestID) // left paused, it would hold up its tab for good
			}
		})
		return
	}
	l.abort(e.RequestID)
	t.navigating, t.gatedUntil = false, time.Time{}
	t.notify()
}

// abort ends a navigation, and leaves the current page in place.
func (l *link) abort(request fetch.RequestID) {
	wire.Send(l.root, fetch.FailRequest, fetch.FailRequestParams{RequestID: request, ErrorReason: network.ErrorReasonAborted})
}

// ungate ends the tab's use of the gate, once the navigations that its turn began have been judged.
func (t *tab) ungate() {
	l := t.link
	t.gated = false
	if t.navigating {
		t.gatedUntil = time.Now().Add(longestLinger)
	}
	opened := t.seen.opened
	unsettled := func() bool {
		return !t.closed && t.isGated() && !t.gated && (t.navigating || time.Until(t.gatedUntil) <= time.Second) ||
			slices.ContainsFunc(opened, func(popup *tab) bool { return !popup.closed && popup.isGated() && isBlank(popup.url()) })
	}
	finish := func() {
		t.gatedUntil = time.Time{}
		l.lowerGate()
	}
	if !unsettled() || l.closing {
		finish()
		return
	}
	l.gates.Go(func() {
		for read(t, unsettled) && t.pause(context.Background(), read(t, func() chan struct{} { return t.changed }), slowPoll) == nil {
			continue
		}
		t.locked(finish)
	})
}

// bypassWorkers keeps a service worker from answering a navigation before the gate sees it.
func (t *tab) bypassWorkers(bypass bool) {
	if bypass {
		wire.Send(t.session, network.Enable, network.EnableParams{MaxTotalBufferSize: new(int64(0)), MaxResourceBufferSize: new(int64(0))})
	} else {
		defer wire.Send(t.session, network.Disable, cdp.Empty{})
	}
	wire.Send(t.session, network.SetBypassServiceWorker, network.SetBypassServiceWorkerParams{Bypass: bypass})
}
