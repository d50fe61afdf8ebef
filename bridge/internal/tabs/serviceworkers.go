package tabs

import (
	"slices"
	"strings"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/serviceworker"

	"fastbrowser/bridge/internal/wire"
)

// workers keeps service workers from answering a navigation before the gate sees it. Bypassing them also
// defeats Chrome's memory cache, so it is left out while the profile is known to have none.
type workers struct {
	// none is true from Chrome's first list, if that is empty, until one is registered. some then is, for good.
	none, some bool
	// unwanted is true from BypassWorkers to Release, and bypassed if Chrome has been told.
	unwanted, bypassed bool
}

// BypassWorkers lasts until Release.
func (t *Tab) BypassWorkers() {
	t.locked(func() {
		t.watch(t.session)
		t.workers.unwanted = true
		t.fitBypass()
	})
}

func (t *Tab) fitBypass() {
	if w := &t.workers; w.bypassed != (w.unwanted && !w.none) {
		w.bypassed = !w.bypassed
		wire.Send(t.session, network.SetBypassServiceWorker, network.SetBypassServiceWorkerParams{Bypass: w.bypassed})
	}
}

func (t *Tab) followWorkers(e wire.Event) {
	wire.On(e, serviceworker.WorkerRegistrationUpdated, func(e serviceworker.EventWorkerRegistrationUpdated) {
		isOfASite := func(r *serviceworker.Registration) bool { return strings.HasPrefix(r.ScopeURL, "http") }
		if !t.workers.some && slices.ContainsFunc(e.Registrations, isOfASite) {
			t.workers.some = true
			wire.Send(t.session, serviceworker.Disable, cdp.Empty{})
		}
		t.workers.none = !t.workers.some
		t.fitBypass()
	})
}
