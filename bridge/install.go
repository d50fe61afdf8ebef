package bridge

import (
	"context"

	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"

	"fastbrowser/bridge/internal/script"
	"fastbrowser/bridge/internal/wire"
)

// installation is the commands that start the page script in a frame.
type installation struct {
	world  wire.Pending[page.CreateIsolatedWorldResult]
	script wire.Pending[runtime.EvaluateResult]
	// inPage is asked for only in a tab's own document.
	inPage func() pageHandles
}

const runInstall = "globalThis.install?.()"

// install must be called with the link's mutex held. It does not wait.
func (t *tab) install(f *frame) *installation {
	if f.installation == nil {
		i := &installation{inPage: func() pageHandles { return pageHandles{} }}
		if f == t.top() {
			i.inPage = askPageHandles(f.session)
		}
		params := page.CreateIsolatedWorldParams{FrameID: f.id, WorldName: t.link.browser.world}
		i.world = wire.SendThen(f.session, page.CreateIsolatedWorld, params, func(world page.CreateIsolatedWorldResult, err error) {
			if err == nil {
				i.script = wire.Send(f.session, runtime.Evaluate, runtime.EvaluateParams{Expression: runInstall, ContextID: world.ExecutionContextID})
			}
		})
		f.installation = i
	}
	return f.installation
}

// awaitInstall returns a document that has only its context and object.
func (t *Turn) awaitInstall(ctx context.Context, f *frame) (*document, error) {
	i := read(t.tab, func() *installation { return t.tab.install(f) })
	// Whatever comes of it, it is not used again.
	defer t.tab.locked(func() { f.installation = nil })
	world, err := result(ctx, t, i.world)
	if err != nil {
		return nil, err
	}
	installed, err := result(ctx, t, i.script)
	if err == nil && installed.ExceptionDetails == nil && installed.Result.ObjectID == "" {
		// The document is older than our session, so it has not had the script.
		installed, err = result(ctx, t, wire.Send(f.session, runtime.Evaluate, runtime.EvaluateParams{Expression: script.Source + runInstall, ContextID: world.ExecutionContextID}))
	}
	if err != nil {
		return nil, err
	}
	object, err := t.unlessThrown(installed.Result, installed.ExceptionDetails)
	if err != nil {
		return nil, err
	}
	return &document{context: world.ExecutionContextID, object: object.ObjectID, inPage: i.inPage()}, nil
}

// documentIn installs the script in a frame, once for each document.
func (t *Turn) documentIn(ctx context.Context, f *frame, origin string, parent *document) (*document, error) {
	if d := read(t.tab, func() *document { return f.document }); d != nil {
		return d, nil
	}
	d, err := t.awaitInstall(ctx, f)
	if err != nil {
		return nil, err
	}
	d.tab, d.frame, d.origin, d.parent = t.tab, f, origin, parent
	if parent != nil {
		if d.owner, err = t.ownerOf(ctx, f, parent); err != nil {
			return nil, err
		}
	}
	// Had the frame navigated meanwhile, its event would have come before these replies.
	t.tab.locked(func() {
		if d.isCurrent() {
			f.document = d
		} else {
			err = errGone
		}
	})
	return d, err
}

// ownerOf returns the script's id for the element that holds a frame.
func (t *Turn) ownerOf(ctx context.Context, f *frame, parent *document) (int, error) {
	owner, err := result(ctx, t, wire.Send(parent.frame.session, dom.GetFrameOwner, dom.GetFrameOwnerParams{FrameID: f.id}))
	if err != nil {
		return 0, err
	}
	defer parent.releaseScratch()
	elements, err := t.resolve(ctx, parent, owner.BackendNodeID)
	if err != nil {
		return 0, err
	}
	if len(elements) == 0 {
		return 0, errGone
	}
	return call[int](ctx, t, parent, "idOf", elements...)
}
