package tabs

import (
	"slices"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/cdproto/target"

	"fastbrowser/bridge/internal/proof"
	"fastbrowser/bridge/internal/wire"
)

// Watching slows a page's loading, and the probe is no business of the pages that the person opens. So both last only for a run.

const (
	// longestBody is how much of a request is compared with what was typed.
	longestBody = 256 << 10
	// longestAnswer is the most that Chrome keeps of a response, for a sign-in page to be told by.
	longestAnswer = 256 << 10
)

// Watch has the requests and timers of a session's documents, and of the tab's workers, followed until Release.
func (t *Tab) Watch(s wire.Session) { t.locked(func() { t.watch(s) }) }

func (t *Tab) watch(s wire.Session) {
	if slices.ContainsFunc(t.watches, func(w addedScript) bool { return w.session == s }) {
		return
	}
	if t.watches == nil {
		for _, worker := range t.webWorkers {
			t.watchWorker(worker)
		}
	}
	enableNetwork(s)
	probe := page.AddScriptToEvaluateOnNewDocumentParams{Source: t.link.browser.script.Probe, RunImmediately: new(true)}
	t.watches = append(t.watches, addedScript{s, wire.Send(s, page.AddScriptToEvaluateOnNewDocument, probe)})
}

func enableNetwork(s wire.Session) {
	wire.Send(s, network.Enable, network.EnableParams{
		MaxTotalBufferSize: new(int64(4 * longestAnswer)), MaxResourceBufferSize: new(int64(longestAnswer)), MaxPostDataSize: new(int64(longestBody)),
	})
}

func (t *Tab) watchWorker(s wire.Session) {
	enableNetwork(s)
	wire.Send(s, runtime.Evaluate, runtime.EvaluateParams{Expression: t.link.browser.script.WorkerProbe})
}

func (t *Tab) stopWatching() {
	for _, w := range t.watches {
		wire.Send(w.session, network.Disable, cdp.Empty{})
	}
	removeScripts(t.watches)
	for _, worker := range t.webWorkers {
		if t.watches != nil {
			wire.Send(worker, network.Disable, cdp.Empty{})
		}
	}
	t.watches = nil
	t.activity.EndRun()
}

// Workers returns the sessions of the tab's dedicated workers.
func (t *Tab) Workers() []wire.Session {
	return read(t, func() []wire.Session { return slices.Clone(t.webWorkers) })
}

// Activity returns a snapshot.
func (t *Tab) Activity() proof.Activity { return read(t, t.activity.Snapshot) }

// Note tells the activity of something that no event does.
func (t *Tab) Note(tell func(*proof.Activity)) { t.locked(func() { tell(&t.activity) }) }

// attachChildren has Chrome attach a session's cross-site frames and workers. With hold, each waits until it is followed.
func attachChildren(s wire.Session, hold bool, then func(cdp.Empty, error)) {
	children := target.Filter{{Type: "iframe"}, {Type: "worker"}, {Type: "worklet"}}
	wire.SendThen(s, target.SetAutoAttach, target.SetAutoAttachParams{AutoAttach: true, WaitForDebuggerOnStart: hold, Flatten: new(true), Filter: children}, then)
}

// HoldChildren keeps a worker that an input starts from making a request unseen. A suspended server would hold it up for good, so it is for one step.
func HoldChildren(s wire.Session) (release func()) {
	attachChildren(s, true, nil)
	return func() { attachChildren(s, false, nil) }
}

func (t *Tab) childAttached(e target.EventAttachedToTarget) {
	child := t.link.conn.Session(e.SessionID)
	switch id := cdp.FrameID(e.TargetInfo.TargetID); e.TargetInfo.Type {
	case "iframe":
		t.frames[id] = t.newFrame(child, id, e.TargetInfo.ParentFrameID, e.TargetInfo.URL)
		t.activity.Arrived(string(id), false, time.Now())
		t.follow(child)
	case "worker":
		t.link.sessions[child.ID], t.webWorkers = t, append(t.webWorkers, child)
		if t.watches != nil {
			t.watchWorker(child)
		}
	}
	if e.WaitingForDebugger {
		wire.Send(child, runtime.RunIfWaitingForDebugger, cdp.Empty{})
	}
}
