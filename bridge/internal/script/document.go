package script

import (
	"context"
	"errors"
	"sync/atomic"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/cdp/jsonv2"
	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"

	"fastbrowser/bridge/code"
	"fastbrowser/bridge/internal/refusal"
	"fastbrowser/bridge/internal/tabs"
	"fastbrowser/bridge/internal/wire"
)

// scratch groups the object handles that are released as soon as they have been used.
const scratch = "scratch"

// Document is the page script, installed in one document. Calls go through an
// object handle, which dies with the document: Chrome reuses context ids, even
// across origins.
type Document struct {
	Frame  *tabs.Frame
	Origin string
	// Parent holds this document, in the element whose id is owner.
	Parent *Document
	owner  int

	host    *Host
	context runtime.ExecutionContextID
	object  runtime.RemoteObjectID
	node    cdp.BackendNodeID
	// inPage is the document as the page's own scripts have it. Asked for
	// listeners with our world's handle, Chrome sooner or later crashes the tab.
	inPage *wire.Pending[dom.ResolveNodeResult]
	// listeners holds the nodes already reported to the script as clickable.
	listeners map[cdp.BackendNodeID]bool
	// watched is true while the script owes us word of its next change.
	watched atomic.Bool
}

// Element is a scratch handle on a node, which is passed to the script by reference.
type Element runtime.RemoteObjectID

// Tab is the tab that shows the document.
func (d *Document) Tab() *tabs.Tab { return d.Frame.Tab }

// Session is where its commands go.
func (d *Document) Session() wire.Session { return d.Frame.Session }

// Reply is the answer to a call that has been sent.
type Reply[R any] struct {
	document *Document
	pending  wire.Pending[runtime.CallFunctionOnResult]
}

func (d *Document) params(method string, args []any) runtime.CallFunctionOnParams {
	params := runtime.CallFunctionOnParams{
		FunctionDeclaration: "(...args) => bridge(...args)",
		ObjectID:            d.object,
		AwaitPromise:        new(true),
		ReturnByValue:       new(true),
	}
	for _, arg := range append([]any{method}, args...) {
		if handle, ok := arg.(Element); ok {
			params.Arguments = append(params.Arguments, &runtime.CallArgument{ObjectID: runtime.RemoteObjectID(handle)})
			continue
		}
		value, _ := jsonv2.Marshal(arg, chromedp.DefaultMarshalOptions) // our own plain types
		params.Arguments = append(params.Arguments, &runtime.CallArgument{Value: value})
	}
	return params
}

// send calls a method of page/api.js without waiting.
func send[R any](d *Document, method string, args ...any) Reply[R] {
	params := d.params(method, args)
	// Chrome passes one string on many times faster than the objects that it spells.
	params.FunctionDeclaration += ".then(JSON.stringify)"
	return Reply[R]{d, wire.Send(d.Session(), runtime.CallFunctionOn, params)}
}

func call[R any](ctx context.Context, d *Document, method string, args ...any) (R, error) {
	return send[R](d, method, args...).Wait(ctx)
}

// Done is closed once the answer has come.
func (r Reply[R]) Done() <-chan struct{} { return r.pending.Done() }

// Wait returns the answer.
func (r Reply[R]) Wait(ctx context.Context) (value R, err error) {
	returned, err := r.document.returned(ctx, r.pending)
	if err != nil || len(returned.Value) == 0 {
		return value, err
	}
	var spelt string
	if err = jsonv2.Unmarshal(returned.Value, &spelt, chromedp.DefaultUnmarshalOptions); err == nil {
		err = jsonv2.Unmarshal([]byte(spelt), &value, chromedp.DefaultUnmarshalOptions)
	}
	if err != nil {
		return value, r.document.Fault(err.Error())
	}
	return value, nil
}

func (d *Document) returned(ctx context.Context, pending wire.Pending[runtime.CallFunctionOnResult]) (*runtime.RemoteObject, error) {
	reply, err := tabs.Result(ctx, d.Tab(), pending)
	if err != nil {
		return nil, err
	}
	return d.unlessThrown(reply.Result, reply.ExceptionDetails)
}

func (d *Document) unlessThrown(object *runtime.RemoteObject, thrown *runtime.ExceptionDetails) (*runtime.RemoteObject, error) {
	switch {
	case thrown != nil && thrown.Exception != nil:
		return nil, d.Fault(thrown.Exception.Description)
	case thrown != nil || object == nil:
		return nil, refusal.ErrGone
	}
	return object, nil
}

// Fault logs a failure of the script, and words it for the caller.
func (d *Document) Fault(cause string) error {
	d.host.logger.Error("the page script failed", "cause", cause)
	return refusal.New(code.Unresponsive, "The page could not be read; the server's log has the cause. Observe again, or reload the page.")
}

// ElementOf returns a control's element.
func (d *Document) ElementOf(ctx context.Context, h Handle) (Element, error) {
	params := d.params("elementOf", []any{h.ID})
	params.ReturnByValue, params.ObjectGroup = nil, scratch
	object, err := d.returned(ctx, wire.Send(d.Session(), runtime.CallFunctionOn, params))
	if err != nil {
		return "", err
	}
	return Element(object.ObjectID), nil
}

// Resolve returns the element of a node that Chrome has named.
func (d *Document) Resolve(ctx context.Context, node cdp.BackendNodeID) (Element, error) {
	elements, err := d.resolve(ctx, node)
	if err != nil {
		return "", err
	}
	if len(elements) == 0 {
		return "", refusal.ErrGone
	}
	return elements[0].(Element), nil
}

// resolve returns the Elements of those of the nodes that still exist.
func (d *Document) resolve(ctx context.Context, nodes ...cdp.BackendNodeID) ([]any, error) {
	var requests []wire.Pending[dom.ResolveNodeResult]
	for _, node := range nodes {
		requests = append(requests, wire.Send(d.Session(), dom.ResolveNode, dom.ResolveNodeParams{BackendNodeID: node, ExecutionContextID: d.context, ObjectGroup: scratch}))
	}
	var elements []any
	for _, request := range requests {
		switch resolved, err := tabs.Result(ctx, d.Tab(), request); {
		case err == nil && resolved.Object.ObjectID != "":
			elements = append(elements, Element(resolved.Object.ObjectID))
		case err != nil && !errors.Is(err, refusal.ErrGone):
			return nil, err
		}
	}
	return elements, nil
}

// ReleaseScratch lets go of every Element.
func (d *Document) ReleaseScratch() {
	wire.Send(d.Session(), runtime.ReleaseObjectGroup, runtime.ReleaseObjectGroupParams{ObjectGroup: scratch})
}

// Installed returns the documents, in a frame and below it, that have the script.
func Installed(f *tabs.Frame) (documents []*Document) {
	if f == nil {
		return nil
	}
	if d, installed := f.Script.(*Document); installed {
		documents = append(documents, d)
		for _, child := range f.Children() {
			documents = append(documents, Installed(child)...)
		}
	}
	return documents
}

// Watch has each of the tab's documents wake it at its next mutation.
func Watch(tab *tabs.Tab) {
	for _, d := range Installed(tab.State().Top) {
		if d.watched.Swap(true) {
			continue
		}
		wire.SendThen(d.Session(), runtime.CallFunctionOn, d.params("nextChange", nil), func(_ runtime.CallFunctionOnResult, err error) {
			if d.watched.Store(false); err == nil {
				tab.Wake()
			}
		})
	}
}
