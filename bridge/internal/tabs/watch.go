package tabs

import (
	"slices"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"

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
			if enableNetwork(worker.session); worker.hasLoaded {
				wire.Send(worker.session, runtime.Evaluate, runtime.EvaluateParams{Expression: t.link.browser.script.WorkerProbe})
			}
		}
	}
	enableNetwork(s)
	attachChildren(s, true, nil) // or a new worker could make its request unseen
	probe := page.AddScriptToEvaluateOnNewDocumentParams{Source: t.link.browser.script.Probe, RunImmediately: new(true)}
	t.watches = append(t.watches, addedScript{s, wire.Send(s, page.AddScriptToEvaluateOnNewDocument, probe)})
}

func enableNetwork(s wire.Session) {
	wire.Send(s, network.Enable, network.EnableParams{
		MaxTotalBufferSize: new(int64(4 * longestAnswer)), MaxResourceBufferSize: new(int64(longestAnswer)), MaxPostDataSize: new(int64(longestBody)),
	})
}

func (t *Tab) stopWatching() {
	for _, w := range t.watches {
		wire.Send(w.session, network.Disable, cdp.Empty{})
		attachChildren(w.session, false, nil)
	}
	removeScripts(t.watches)
	for _, worker := range t.webWorkers {
		if t.watches != nil {
			wire.Send(worker.session, network.Disable, cdp.Empty{})
		}
	}
	t.watches = nil
	t.activity.EndRun()
}

// Activity returns a snapshot.
func (t *Tab) Activity() proof.Activity { return read(t, t.activity.Snapshot) }

// Note tells the activity of something that no event does.
func (t *Tab) Note(tell func(*proof.Activity)) { t.locked(func() { tell(&t.activity) }) }
