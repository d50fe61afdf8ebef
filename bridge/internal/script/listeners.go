package script

import (
	"context"
	"slices"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/domdebugger"
	"github.com/chromedp/cdproto/runtime"

	"fastbrowser/bridge/internal/tabs"
	"fastbrowser/bridge/internal/wire"
)

const mostListeners = 500

// askInPage does not wait, so that the handle comes in the round trip before the one that needs it.
func (d *Document) askInPage() {
	if d.inPage == nil {
		d.inPage = new(wire.Send(d.Session(), dom.ResolveNode, dom.ResolveNodeParams{BackendNodeID: d.node}))
	}
}

// newClickListeners returns the nodes that listen for clicks, and that the script has yet to be told of.
func (d *Document) newClickListeners(ctx context.Context) ([]cdp.BackendNodeID, error) {
	inPage, err := tabs.Result(ctx, d.Tab(), *d.inPage)
	if err != nil {
		d.inPage = nil
		return nil, err
	}
	if inPage.Object.ObjectID == "" { // a frame that may run no script has no such object
		return nil, nil
	}
	found, err := tabs.Result(ctx, d.Tab(), wire.Send(d.Session(), domdebugger.GetEventListeners, domdebugger.GetEventListenersParams{ObjectID: inPage.Object.ObjectID, Depth: new(int64(-1)), Pierce: new(true)}))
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

// A Motion is one by which a list may come to draw other rows.
type Motion struct {
	events []string
	// prop is where React keeps an element's handler, while it listens at its root.
	prop string
}

// The motions.
var (
	Wheel  = Motion{[]string{"wheel", "mousewheel"}, "onWheel"}
	Scroll = Motion{[]string{"scroll"}, "onScroll"}
)

// Hears reports whether the page listens to a motion at the element with this id. The root element stands for the window too.
func (d *Document) Hears(ctx context.Context, id int, motion Motion) (bool, error) {
	defer d.ReleaseScratch()
	object, name, err := d.asThePageSees(ctx, id)
	if err != nil || object == "" {
		return false, err
	}
	if props, err := d.valueBeside(ctx, object, `Object.entries(this).find(([key, props]) => key.startsWith("__reactProps") && props?.`+motion.prop+`)`); err != nil || props != "" {
		return err == nil, err
	}
	targets := []string{"this"}
	if name == "html" || name == "body" {
		targets = append(targets, "window", "document") // a page cannot redefine these
	}
	for _, target := range targets {
		listener, err := d.valueBeside(ctx, object, target)
		if err != nil {
			return false, err
		}
		found, err := tabs.Result(ctx, d.Tab(), wire.Send(d.Session(), domdebugger.GetEventListeners, domdebugger.GetEventListenersParams{ObjectID: listener}))
		listens := func(capturing bool) bool {
			return slices.ContainsFunc(found.Listeners, func(l *domdebugger.EventListener) bool {
				return l.UseCapture == capturing && slices.Contains(motion.events, l.Type)
			})
		}
		// Frameworks listen to every event at their root, needed or not: to scrolling only as it is captured, to the others both ways.
		if err != nil || listens(false) && (motion.prop == Scroll.prop || !listens(true)) {
			return err == nil, err
		}
	}
	return false, nil
}

// ObservesIntersections reports whether the page that has the element with this id may watch for anything to come into view.
// An observer to which no script refers cannot be found. Its class can, for Chrome makes that only when a page first asks for it.
func (d *Document) ObservesIntersections(ctx context.Context, id int) (bool, error) {
	defer d.ReleaseScratch()
	object, _, err := d.asThePageSees(ctx, id)
	if err != nil || object == "" {
		return false, err
	}
	prototype, err := d.valueBeside(ctx, object, "Function.prototype")
	if err != nil || prototype == "" {
		return false, err
	}
	found, err := tabs.Result(ctx, d.Tab(), wire.Send(d.Session(), runtime.QueryObjects, runtime.QueryObjectsParams{PrototypeObjectID: prototype, ObjectGroup: scratch}))
	if err != nil {
		return false, err
	}
	class, err := d.valueBeside(ctx, found.Objects.ObjectID, `this.find((f) => Object.getOwnPropertyDescriptor(f, "name")?.value === "IntersectionObserver")`)
	return class != "", err
}

// asThePageSees returns an element in the page's own world, and its tag. It is empty if the element has gone.
func (d *Document) asThePageSees(ctx context.Context, id int) (runtime.RemoteObjectID, string, error) {
	own, err := d.ElementOf(ctx, Handle{ID: id})
	if err != nil || own == "" {
		return "", "", err
	}
	described, err := tabs.Result(ctx, d.Tab(), wire.Send(d.Session(), dom.DescribeNode, dom.DescribeNodeParams{ObjectID: runtime.RemoteObjectID(own)}))
	if err != nil {
		return "", "", err
	}
	inPage, err := tabs.Result(ctx, d.Tab(), wire.Send(d.Session(), dom.ResolveNode, dom.ResolveNodeParams{BackendNodeID: described.Node.BackendNodeID, ObjectGroup: scratch}))
	if err != nil {
		return "", "", err
	}
	return inPage.Object.ObjectID, described.Node.LocalName, nil
}

// valueBeside evaluates an expression in an object's world, with that as this.
func (d *Document) valueBeside(ctx context.Context, object runtime.RemoteObjectID, expression string) (runtime.RemoteObjectID, error) {
	params := runtime.CallFunctionOnParams{FunctionDeclaration: "function () { return " + expression + " }", ObjectID: object, ObjectGroup: scratch}
	value, err := tabs.Result(ctx, d.Tab(), wire.Send(d.Session(), runtime.CallFunctionOn, params))
	if err != nil {
		return "", err
	}
	return value.Result.ObjectID, nil
}
