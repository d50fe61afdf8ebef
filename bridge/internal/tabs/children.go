package tabs

import (
	"slices"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/inspector"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/cdproto/target"

	"fastbrowser/bridge/internal/wire"
)

// The targets that Chrome attaches below a tab: cross-site frames and workers.

// webWorker is a dedicated worker. A script that is run in one before its own has loaded can crash the page.
type webWorker struct {
	session   wire.Session
	hasLoaded bool
}

func (t *Tab) isWorker(s wire.Session) bool {
	return slices.ContainsFunc(t.webWorkers, func(w webWorker) bool { return w.session == s })
}

// Workers returns the sessions of those that run, and whether another is yet to.
func (t *Tab) Workers() (running []wire.Session, starting bool) {
	t.locked(func() {
		for _, w := range t.webWorkers {
			if starting = starting || !w.hasLoaded; w.hasLoaded {
				running = append(running, w.session)
			}
		}
	})
	return running, starting
}

func (t *Tab) workerLoaded(s wire.Session) {
	if i := slices.IndexFunc(t.webWorkers, func(w webWorker) bool { return w.session == s }); i >= 0 {
		t.webWorkers[i].hasLoaded = true
	}
}

// attachChildren has Chrome attach a session's cross-site frames and workers. With hold, each waits until it is followed.
func attachChildren(s wire.Session, hold bool, then func(cdp.Empty, error)) {
	children := target.Filter{{Type: "iframe"}, {Type: "worker"}, {Type: "worklet"}}
	wire.SendThen(s, target.SetAutoAttach, target.SetAutoAttachParams{AutoAttach: true, WaitForDebuggerOnStart: hold, Flatten: new(true), Filter: children}, then)
}

func (t *Tab) childAttached(e target.EventAttachedToTarget) {
	child := t.link.conn.Session(e.SessionID)
	switch id := cdp.FrameID(e.TargetInfo.TargetID); e.TargetInfo.Type {
	case "iframe":
		t.frames[id] = t.newFrame(child, id, e.TargetInfo.ParentFrameID, e.TargetInfo.URL)
		t.activity.Arrived(string(id), false, time.Now())
		t.follow(child)
	case "worker":
		t.link.sessions[child.ID], t.webWorkers = t, append(t.webWorkers, webWorker{session: child})
		wire.Send(child, inspector.Enable, cdp.Empty{}) // it tells of a script that has loaded already
		if t.watches != nil {
			enableNetwork(child)
		}
	}
	if e.WaitingForDebugger {
		wire.Send(child, runtime.RunIfWaitingForDebugger, cdp.Empty{})
	}
}
