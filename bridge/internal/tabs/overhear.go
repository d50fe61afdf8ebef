package tabs

import (
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"

	"fastbrowser/bridge/internal/wire"
)

// A Deed is something that the person has done with the browser's own controls, of which no page hears.
type Deed struct {
	// Went is "back", "reload" or "address", for a navigation to URL.
	Went, URL string
	// Dialog is the one that they answered, if any.
	Dialog   *Dialog
	Accepted bool
	Response string
}

// overhearing is a tab's state while somebody wants its Deeds.
type overhearing struct {
	hear func(Deed)
	// requested says that the next navigation is the page's own doing.
	requested bool
}

// Overhear tells hear of each Deed, until it is called with nil. hear must not use the tab.
func (t *Tab) Overhear(hear func(Deed)) { t.locked(func() { t.overhearing.hear = hear }) }

// followPerson comes before the event has its other effects.
func (t *Tab) followPerson(e wire.Event) {
	o := &t.overhearing
	if o.hear == nil {
		return
	}
	wire.On(e, page.JavascriptDialogClosed, func(e page.EventJavascriptDialogClosed) {
		if t.dialog != nil && !t.dialog.Foreign && t.dialog.Kind != page.DialogTypeBeforeunload {
			o.hear(Deed{Dialog: t.dialog, Accepted: e.Result, Response: e.UserInput})
		}
	})
	wire.On(e, page.FrameRequestedNavigation, func(e page.EventFrameRequestedNavigation) {
		o.requested = o.requested || e.FrameID == cdp.FrameID(t.id) && e.Disposition == page.ClientNavigationDispositionCurrentTab
	})
	wire.On(e, page.FrameStartedNavigating, func(e page.EventFrameStartedNavigating) {
		if e.FrameID != cdp.FrameID(t.id) {
			return
		}
		if !o.requested && t.link.browser.policy.Allows(e.URL) {
			o.hear(Deed{Went: wayOf(e.NavigationType), URL: e.URL})
		}
		o.requested = false
	})
}

func wayOf(kind page.FrameStartedNavigatingNavigationType) string {
	switch kind {
	case page.FrameStartedNavigatingNavigationTypeHistorySameDocument, page.FrameStartedNavigatingNavigationTypeHistoryDifferentDocument:
		return "back"
	case page.FrameStartedNavigatingNavigationTypeReload, page.FrameStartedNavigatingNavigationTypeReloadBypassingCache:
		return "reload"
	}
	return "address"
}
