package tabs

import (
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/page"

	"fastbrowser/bridge/internal/wire"
)

// sharing is the gate's state while a step only waits, and the person may be using the tab.
type sharing struct {
	// opens is when the gate stops judging the tab's navigations.
	opens time.Time
	// lowered says that the tab has given up its use of the gate.
	lowered bool
}

func (s *sharing) isOpen() bool { return s != nil && !time.Now().Before(s.opens) }

// Share opens the gate for this tab until Unshare or the next turn. For as long as
// grace, a navigation may still be the work of the last input, so the gate opens
// only for the person: when they use the browser's own controls, or when touched is called.
func (t *Tab) Share(grace time.Duration) (touched func()) {
	t.link.mu.Lock()
	defer t.link.mu.Unlock()
	if t.sharing == nil || grace == 0 {
		t.unshare()
		fresh := &sharing{opens: time.Now().Add(grace)}
		t.sharing = fresh
		// A wait can be long, and at a gate that is up all tabs' pages would wait for a server that is suspended.
		time.AfterFunc(grace, func() {
			t.locked(func() {
				if fresh.lowered = t.sharing == fresh && t.gated; fresh.lowered {
					t.link.lowerGate()
				}
			})
		})
	}
	s := t.sharing
	return func() { t.locked(func() { s.opens = time.Time{} }) }
}

// Unshare closes the gate again.
func (t *Tab) Unshare() { t.locked(t.unshare) }

func (t *Tab) unshare() {
	t.resumeGate()
	t.sharing = nil
}

// resumeGate takes up the use of the gate that sharing gave up.
func (t *Tab) resumeGate() {
	if s := t.sharing; s != nil && s.lowered {
		s.lowered = false
		t.link.raiseGate()
	}
}

// noticePerson opens a shared tab's gate for a request that no page asked for: a typed address, or a bookmark.
func (t *Tab) noticePerson(e fetch.EventRequestPaused) {
	if t == nil || t.sharing == nil || e.RedirectedRequestID != "" || time.Now().Before(t.gatedUntil) {
		return
	}
	if _, referred := e.Request.Headers["Referer"]; !referred {
		t.sharing.opens = time.Time{}
	}
}

// BringForward shows the tab and its window. It reports whether the browser has windows at all.
func (t *Tab) BringForward() (windowed bool) {
	wire.Send(t.State().Session, page.BringToFront, cdp.Empty{})
	return t.link.windowed
}
