package script

import (
	"context"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/domdebugger"

	"fastbrowser/bridge/internal/tabs"
	"fastbrowser/bridge/internal/wire"
)

const mostListeners = 500

// newClickListeners returns the nodes that listen for clicks, and that the script has yet to be told of.
func (d *Document) newClickListeners(ctx context.Context, root cdp.BackendNodeID) ([]cdp.BackendNodeID, error) {
	if d.inPage == "" {
		resolved, err := tabs.Result(ctx, d.Tab(), wire.Send(d.Session(), dom.ResolveNode, dom.ResolveNodeParams{BackendNodeID: root}))
		if err != nil || resolved.Object.ObjectID == "" { // a frame that may run no script has no such object
			return nil, err
		}
		d.inPage = resolved.Object.ObjectID
	}
	found, err := tabs.Result(ctx, d.Tab(), wire.Send(d.Session(), domdebugger.GetEventListeners, domdebugger.GetEventListenersParams{ObjectID: d.inPage, Depth: new(int64(-1)), Pierce: new(true)}))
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
