package script

import (
	"context"
	"crypto/rand"
	"log/slog"

	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"

	"fastbrowser/bridge/internal/origin"
	"fastbrowser/bridge/internal/refusal"
	"fastbrowser/bridge/internal/tabs"
	"fastbrowser/bridge/internal/wire"
)

const runInstall = "globalThis.install?.()"

// Host runs the script in the documents of one browser.
type Host struct {
	// world names our isolated world; two servers in one tab must not share one.
	world     string
	policy    *origin.Policy
	logger    *slog.Logger
	passwords passwords
}

// NewHost returns a Host that reads only what the policy allows.
func NewHost(policy *origin.Policy, logger *slog.Logger) *Host {
	return &Host{world: "fast-browser-" + rand.Text(), policy: policy, logger: logger}
}

// Script is what the tabs are to run.
func (h *Host) Script() tabs.Script {
	return tabs.Script{Source: source, Probe: probe + "()", WorkerProbe: probe + "().watchWorker()", World: h.world, OnPage: func(f *tabs.Frame) { f.Script = h.install(f) }}
}

// installation is the commands that start the script in a frame. It is the frame's Script until that is a Document.
type installation struct {
	world  wire.Pending[page.CreateIsolatedWorldResult]
	script wire.Pending[runtime.EvaluateResult]
}

func (h *Host) install(f *tabs.Frame) *installation {
	i := &installation{}
	params := page.CreateIsolatedWorldParams{FrameID: f.ID, WorldName: h.world}
	i.world = wire.SendThen(f.Session, page.CreateIsolatedWorld, params, func(world page.CreateIsolatedWorldResult, err error) {
		if err == nil {
			i.script = evaluate(f.Session, world.ExecutionContextID, runInstall)
		}
	})
	return i
}

// evaluate asks for a node both as a handle and by Chrome's id.
func evaluate(s wire.Session, world runtime.ExecutionContextID, expression string) wire.Pending[runtime.EvaluateResult] {
	return wire.Send(s, runtime.Evaluate, runtime.EvaluateParams{Expression: expression, ContextID: world, SerializationOptions: nodesAlone})
}

// documentIn installs the script in a frame, once for each document.
func (h *Host) documentIn(ctx context.Context, f *tabs.Frame, origin string, parent *Document) (*Document, error) {
	if d, installed := f.Script.(*Document); installed {
		return d, nil
	}
	i, begun := f.Script.(*installation)
	if !begun {
		i = h.install(f)
	}
	f.Script = nil // whatever comes of it, it is not used again
	d := &Document{Frame: f, Origin: origin, Parent: parent, host: h}
	err := d.awaitInstall(ctx, i)
	if err == nil && parent != nil {
		d.owner, err = parent.ownerOf(ctx, f)
	}
	if err != nil {
		return nil, err
	}
	// Had the frame navigated meanwhile, its event would have come before these replies.
	if !f.IsCurrent() {
		return nil, refusal.ErrGone
	}
	f.Script = d
	d.followPasswords(nil)
	return d, nil
}

func (d *Document) awaitInstall(ctx context.Context, i *installation) error {
	world, err := tabs.Result(ctx, d.Tab(), i.world)
	if err != nil {
		return err
	}
	d.context = world.ExecutionContextID
	installed, err := tabs.Result(ctx, d.Tab(), i.script)
	if err == nil && installed.ExceptionDetails == nil && installed.Result.ObjectID == "" {
		// The document is older than our session, so it has not had the script.
		installed, err = tabs.Result(ctx, d.Tab(), evaluate(d.Session(), d.context, source+runInstall))
	}
	if err != nil {
		return err
	}
	object, err := d.unlessThrown(installed.Result, installed.ExceptionDetails)
	if err != nil {
		return err
	}
	var document serializedNode
	err = d.deserialize(object, &document.Value)
	d.object, d.node = object.ObjectID, document.Value.BackendNodeID
	return err
}

// ownerOf returns the script's id for the element that holds a frame.
func (d *Document) ownerOf(ctx context.Context, f *tabs.Frame) (int, error) {
	owner, err := tabs.Result(ctx, d.Tab(), wire.Send(d.Session(), dom.GetFrameOwner, dom.GetFrameOwnerParams{FrameID: f.ID}))
	if err != nil {
		return 0, err
	}
	defer d.ReleaseScratch()
	element, err := d.Resolve(ctx, owner.BackendNodeID)
	if err != nil {
		return 0, err
	}
	return call[int](ctx, d, "idOf", element)
}
