package bridge

import (
	"context"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/domdebugger"
	"github.com/chromedp/cdproto/runtime"

	"fastbrowser/bridge/internal/wire"
)

const mostListeners = 500

// pageHandles are objects as the page's own scripts have them. Asked for
// listeners with our world's handles, Chrome sooner or later crashes the tab.
type pageHandles struct{ document, window runtime.RemoteObjectID }

// askPageHandles asks for those of a session's own document. The function that it
// returns does not wait: call it once a later command has been answered.
func askPageHandles(s wire.Session) func() pageHandles {
	ask := func(global string) func() runtime.RemoteObjectID {
		pending := wire.Send(s, runtime.Evaluate, runtime.EvaluateParams{Expression: global})
		return func() runtime.RemoteObjectID {
			if isClosed(pending.Done()) {
				if found, err := pending.Result(); err == nil && found.Result != nil {
					return found.Result.ObjectID
				}
			}
			return ""
		}
	}
	document, window := ask("document"), ask("window")
	return func() pageHandles { return pageHandles{document(), window()} }
}

func (d *document) listenersUnder(object runtime.RemoteObjectID) wire.Pending[domdebugger.GetEventListenersResult] {
	// Piercing also shows the listeners of other worlds, and the window has our guard's.
	pierce := object != d.inPage.window
	return wire.Send(d.frame.session, domdebugger.GetEventListeners, domdebugger.GetEventListenersParams{ObjectID: object, Depth: new(int64(-1)), Pierce: &pierce})
}

// newClickListeners returns the nodes that listen for clicks, and that the script has yet to be told of.
func (t *Turn) newClickListeners(ctx context.Context, d *document, root cdp.BackendNodeID) ([]cdp.BackendNodeID, error) {
	if d.inPage.document == "" {
		resolved, err := result(ctx, t, wire.Send(d.frame.session, dom.ResolveNode, dom.ResolveNodeParams{BackendNodeID: root}))
		if err != nil || resolved.Object.ObjectID == "" { // a frame that may run no script has no such object
			return nil, err
		}
		d.inPage.document = resolved.Object.ObjectID
	}
	found, err := result(ctx, t, d.listenersUnder(d.inPage.document))
	if err != nil {
		return nil, err
	}
	var nodes []cdp.BackendNodeID
	current := map[cdp.BackendNodeID]bool{}
	for _, listener := range found.Listeners {
		switch node := listener.BackendNodeID; listener.Type {
		case "click", "dblclick", "mousedown", "pointerdown", "contextmenu":
			if !d.listeners[node] && !current[node] {
				if len(nodes) == mostListeners {
					continue
				}
				nodes = append(nodes, node)
			}
			current[node] = true
		}
	}
	d.listeners = current
	return nodes, nil
}

// hearing is how much of a fill a page's scripts notice.
type hearing int

const (
	hearsNothing hearing = iota
	// hearsFilling is for the events that the page script's own input brings too.
	hearsFilling
	// hearsTyping is for those that only real input brings.
	hearsTyping
)

// hearingQuestion asks what a tab's own document listens for.
type hearingQuestion struct {
	document *document
	answers  []wire.Pending[domdebugger.GetEventListenersResult]
	at       time.Time
}

func (d *document) askHearing() hearingQuestion {
	return hearingQuestion{d, []wire.Pending[domdebugger.GetEventListenersResult]{d.listenersUnder(d.inPage.document), d.listenersUnder(d.inPage.window)}, time.Now()}
}

// hearingOf takes a page that does not answer to hear all.
func (t *Turn) hearingOf(ctx context.Context, question hearingQuestion) hearing {
	heard := hearsNothing
	for _, pending := range question.answers {
		found, err := result(ctx, t, pending)
		if err != nil {
			return hearsTyping
		}
		for _, listener := range found.Listeners {
			switch listener.Type {
			case "beforeinput", "textInput":
				return hearsTyping
			case "input", "change", "focus", "focusin", "DOMFocusIn", "blur", "focusout", "DOMFocusOut", "select", "selectstart", "selectionchange", "scroll":
				heard = hearsFilling
			}
		}
	}
	return heard
}
