package bridge

import (
	"context"
	"errors"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/cdp/jsonv2"
	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"

	"fastbrowser/bridge/internal/wire"
)

// scratch groups the object handles that are released as soon as they have been used.
const scratch = "scratch"

// document is the page script, installed in one document. Calls go through an
// object handle, which dies with the document: Chrome reuses context ids, even
// across origins.
type document struct {
	tab     *tab
	frame   *frame
	origin  string
	context runtime.ExecutionContextID
	object  runtime.RemoteObjectID
	inPage  pageHandles

	// parent and owner say which element of which document holds this one.
	parent *document
	owner  int
	// listeners holds the nodes already reported to the script as clickable.
	listeners map[cdp.BackendNodeID]bool
	// small says that its listeners were quick to list when it was last observed.
	small bool
	// watched is true while the script owes us word of its next change. The link's mutex guards it.
	watched bool
}

// element is an argument that is passed by reference.
type element runtime.RemoteObjectID

func (d *document) params(method string, args []any) runtime.CallFunctionOnParams {
	params := runtime.CallFunctionOnParams{
		FunctionDeclaration: "(...args) => bridge(...args)",
		ObjectID:            d.object,
		AwaitPromise:        new(true),
		ReturnByValue:       new(true),
	}
	for _, arg := range append([]any{method}, args...) {
		if handle, ok := arg.(element); ok {
			params.Arguments = append(params.Arguments, &runtime.CallArgument{ObjectID: runtime.RemoteObjectID(handle)})
			continue
		}
		value, _ := jsonv2.Marshal(arg, chromedp.DefaultMarshalOptions) // our own plain types
		params.Arguments = append(params.Arguments, &runtime.CallArgument{Value: value})
	}
	return params
}

// send calls a method of page/api.js without waiting.
func (d *document) send(method string, args ...any) wire.Pending[runtime.CallFunctionOnResult] {
	return wire.Send(d.frame.session, runtime.CallFunctionOn, d.params(method, args))
}

// call calls a method of page/api.js.
func call[R any](ctx context.Context, t *Turn, d *document, method string, args ...any) (R, error) {
	return decode[R](ctx, t, d.send(method, args...))
}

func decode[R any](ctx context.Context, t *Turn, pending wire.Pending[runtime.CallFunctionOnResult]) (R, error) {
	var value R
	returned, err := t.returned(ctx, pending)
	if err != nil || len(returned.Value) == 0 {
		return value, err
	}
	if err := jsonv2.Unmarshal(returned.Value, &value, chromedp.DefaultUnmarshalOptions); err != nil {
		return value, t.scriptFault(err.Error())
	}
	return value, nil
}

func (t *Turn) returned(ctx context.Context, pending wire.Pending[runtime.CallFunctionOnResult]) (*runtime.RemoteObject, error) {
	reply, err := result(ctx, t, pending)
	if err != nil {
		return nil, err
	}
	return t.unlessThrown(reply.Result, reply.ExceptionDetails)
}

func (t *Turn) unlessThrown(object *runtime.RemoteObject, thrown *runtime.ExceptionDetails) (*runtime.RemoteObject, error) {
	switch {
	case thrown != nil && thrown.Exception != nil:
		return nil, t.scriptFault(thrown.Exception.Description)
	case thrown != nil || object == nil:
		return nil, errGone
	}
	return object, nil
}

func (t *Turn) scriptFault(cause string) error {
	t.link.browser.options.Logger.Error("the page script failed", "cause", cause)
	return refuse(codeUnresponsive, "The page could not be read; the server's log has the cause. Observe again, or reload the page.")
}

// elementOf returns a scratch handle on a control's element.
func (t *Turn) elementOf(ctx context.Context, c Control) (element, error) {
	params := c.document.params("elementOf", []any{c.handle.ID})
	params.ReturnByValue, params.ObjectGroup = nil, scratch
	object, err := t.returned(ctx, wire.Send(c.document.frame.session, runtime.CallFunctionOn, params))
	if err != nil {
		return "", err
	}
	return element(object.ObjectID), nil
}

// resolve returns scratch handles on those of the nodes that still exist.
func (t *Turn) resolve(ctx context.Context, d *document, nodes ...cdp.BackendNodeID) ([]any, error) {
	var requests []wire.Pending[dom.ResolveNodeResult]
	for _, node := range nodes {
		requests = append(requests, wire.Send(d.frame.session, dom.ResolveNode, dom.ResolveNodeParams{BackendNodeID: node, ExecutionContextID: d.context, ObjectGroup: scratch}))
	}
	var elements []any
	for _, request := range requests {
		switch resolved, err := result(ctx, t, request); {
		case err == nil && resolved.Object.ObjectID != "":
			elements = append(elements, element(resolved.Object.ObjectID))
		case err != nil && !errors.Is(err, errGone):
			return nil, err
		}
	}
	return elements, nil
}

func (d *document) releaseScratch() {
	wire.Send(d.frame.session, runtime.ReleaseObjectGroup, runtime.ReleaseObjectGroupParams{ObjectGroup: scratch})
}

// isCurrent must be called with the link's mutex held.
func (d *document) isCurrent() bool { return d.tab.frames[d.frame.id] == d.frame }

// watchDocuments has each document wake the tab at its next mutation.
func (t *tab) watchDocuments() {
	for _, f := range t.frames {
		if d := f.document; d != nil && !d.watched {
			d.watched = true
			wire.SendThen(f.session, runtime.CallFunctionOn, d.params("nextChange", nil), func(_ runtime.CallFunctionOnResult, err error) {
				t.locked(func() {
					if d.watched = false; err == nil {
						t.notify()
					}
				})
			})
		}
	}
}
