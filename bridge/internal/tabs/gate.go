package tabs

import (
	"context"
	"net/http"
	"slices"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/target"

	"fastbrowser/bridge/internal/origin"
	"fastbrowser/bridge/internal/refusal"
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

func (l *link) raiseGate() {
	if l.gate.users++; l.gate.users == 1 {
		l.refitGate()
	}
}

// refitGate says what to pause: pages' requests and, while a download is expected, their answers.
func (l *link) refitGate() {
	patterns := []*fetch.RequestPattern{{ResourceType: network.ResourceTypeDocument}}
	if l.downloaders > 0 {
		patterns = append(patterns, &fetch.RequestPattern{ResourceType: network.ResourceTypeDocument, RequestStage: fetch.RequestStageResponse})
	}
	if l.gate.users > 0 {
		l.gate.up = wire.Send(l.root, fetch.Enable, fetch.EnableParams{Patterns: patterns})
	}
}

func (l *link) lowerGate() {
	if l.gate.users--; l.gate.users == 0 {
		wire.Send(l.root, fetch.Disable, cdp.Empty{})
	}
}

func (t *Tab) isGated() bool {
	return !t.sharing.isOpen() && (t.gated || time.Now().Before(t.gatedUntil))
}

func (l *link) judgeRequest(e fetch.EventRequestPaused) {
	if e.ResponseStatusCode != 0 || e.ResponseErrorReason != "" {
		l.saveInsteadOfShowing(e)
		return
	}
	t := l.tabs[target.ID(e.FrameID)]
	t.noticePerson(e)
	switch {
	case t != nil && t.replaying && e.Request.Method == http.MethodPost:
		t.seen.reposted, t.replaying = true, false
	case t != nil && t.isGated() && !l.browser.policy.Allows(e.Request.URL):
		t.seen.stopped = origin.Name(e.Request.URL)
		if t.opener != nil && slices.Contains(t.opener.seen.Opened, t) {
			t.opener.seen.stopped = t.seen.stopped
			t.opener.notify()
			if !l.browser.Attaches() && IsBlank(t.listedURL) {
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
func (t *Tab) ungate() {
	l := t.link
	t.resumeGate()
	t.gated = false
	if t.navigating {
		t.gatedUntil = time.Now().Add(longestLinger)
	}
	opened := t.seen.Opened
	unsettled := func() bool {
		return !t.closed && t.isGated() && !t.gated && (t.navigating || time.Until(t.gatedUntil) <= time.Second) ||
			slices.ContainsFunc(opened, func(popup *Tab) bool { return !popup.closed && popup.isGated() && IsBlank(popup.url()) })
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
		for read(t, unsettled) && t.Pause(context.Background(), t.Changed(), SlowPoll) == nil {
			continue
		}
		t.locked(finish)
	})
}

// Lend lets the person navigate the tab freely until takeBack is called. Meanwhile it
// does not use the gate, at which all tabs' pages would wait for a server that is suspended.
func (t *Tab) Lend() (takeBack func()) {
	t.link.mu.Lock()
	defer t.link.mu.Unlock()
	if !t.gated {
		return func() {}
	}
	t.gatedUntil = time.Time{}
	t.ungate()
	return func() {
		t.locked(func() {
			if t.driven && !t.gated {
				t.link.raiseGate()
				t.gated = true
			}
		})
	}
}

// TakeStopped reports, once, a navigation that the gate has stopped during the step.
func (t *Tab) TakeStopped() error {
	t.link.mu.Lock()
	defer t.link.mu.Unlock()
	stopped, reposted := t.seen.stopped, t.seen.reposted
	t.seen.stopped, t.seen.reposted = "", false
	switch {
	case reposted:
		return refusal.ErrRepost
	case stopped != "":
		return t.link.browser.policy.Stopped(stopped)
	}
	return nil
}
