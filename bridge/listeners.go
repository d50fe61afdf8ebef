package bridge

import (
	"context"
	"slices"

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

// hearsTyping reports whether a tab's own document listens for the events that
// only real input brings. If that cannot be found out, it is taken to.
func (t *Turn) hearsTyping(ctx context.Context, d *document) bool {
	for _, global := range []struct {
		name   string
		handle *runtime.RemoteObjectID
	}{{"document", &d.inPage.document}, {"window", &d.inPage.window}} {
		if *global.handle == "" {
			found, err := result(ctx, t, wire.Send(d.frame.session, runtime.Evaluate, runtime.EvaluateParams{Expression: global.name}))
			if err != nil || found.Result == nil {
				return true
			}
			*global.handle = found.Result.ObjectID
		}
	}
	for _, pending := range []wire.Pending[domdebugger.GetEventListenersResult]{d.listenersUnder(d.inPage.document), d.listenersUnder(d.inPage.window)} {
		found, err := result(ctx, t, pending)
		if err != nil || slices.ContainsFunc(found.Listeners, func(l *domdebugger.EventListener) bool { return l.Type == "beforeinput" || l.Type == "textInput" }) {
			return true
		}
	}
	return false
}
