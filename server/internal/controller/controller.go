// Package controller is what the two tools do, without MCP. It reads a call's
// arguments, hands them to package view, plan or job, and hides the secrets in
// the reply. It keeps what is remembered of each caller.
package controller

import (
	"cmp"
	"context"
	"encoding/json"
	"log/slog"
	"sync"

	"fastbrowser/approval"
	"fastbrowser/bridge"
	"fastbrowser/bridge/code"
	"fastbrowser/server/internal/fault"
	"fastbrowser/server/internal/flow"
	"fastbrowser/server/internal/job"
	"fastbrowser/server/internal/plan"
	"fastbrowser/server/internal/result"
	"fastbrowser/server/internal/secret"
	"fastbrowser/server/internal/step"
	"fastbrowser/server/internal/view"
)

// Options are what a Controller works with.
type Options struct {
	plan.Means
	Browser          *bridge.Browser
	Secrets          *secret.Vault
	Jobs             job.Store
	Flows            flow.Folder
	AllowScreenshots bool
	MaxSteps         int
}

// Caller is who a call comes from.
type Caller struct {
	ID    string
	Asker approval.Asker
	// Progress, if set, hears of each step as it begins.
	Progress func(done, total int, message string)
	// Asking, if set, hears which tab the plan holds, before each question.
	Asking func(tab string)
	// Dropped, if set, reports whether the client has cancelled the call, even after it returned.
	Dropped func() bool
	// Terminal is set for the run command, whose jobs never pause.
	Terminal *Terminal
}

// Terminal is what the person at a terminal can give a run, and an agent cannot.
type Terminal struct {
	// RowsFile may be anywhere.
	RowsFile string
	// Flow, if set, was read from a file outside the flows folder.
	Flow *flow.Flow
	// Begin is called with the job before its first row, and Report before it is closed. Either may be nil.
	Begin, Report func(*job.Job)
}

// Controller serves the tools. It is safe for concurrent use.
type Controller struct {
	Options
	callers sync.Map // of *memory, by id
}

// memory is what is kept of one caller between calls.
type memory struct {
	seen *view.Memory
	news news
	jobs job.Grants
	// flowsTold has the origins whose flows it has been told of.
	flowsTold sync.Map
}

// New returns a Controller.
func New(options Options) *Controller {
	options.MaxSteps = cmp.Or(options.MaxSteps, 10)
	options.Logger = cmp.Or(options.Logger, slog.New(slog.DiscardHandler))
	options.Secrets = cmp.Or(options.Secrets, &secret.Vault{})
	options.Secrets.Typed = options.Browser.TypedPasswords
	return &Controller{Options: options}
}

// Forget drops what is remembered of a caller that has gone.
func (c *Controller) Forget(callerID string) {
	c.Gate.Forget(callerID)
	c.callers.Delete(callerID)
}

func (c *Controller) open(caller Caller) (*memory, *view.Viewer) {
	kept, _ := c.callers.LoadOrStore(caller.ID, &memory{seen: view.NewMemory()})
	m := kept.(*memory)
	return m, &view.Viewer{Browser: c.Browser, Secrets: c.Secrets.Open(), Memory: m.seen, Dropped: caller.Dropped}
}

// Observe describes the page. It needs no approval and changes nothing.
func (c *Controller) Observe(ctx context.Context, caller Caller, args json.RawMessage) result.Reply {
	m, v := c.open(caller)
	defer v.End()
	var o result.Observation
	var picture []byte
	request, err := step.ParseObserve(args)
	switch {
	case err != nil:
		err = fault.Invalid(err)
	case request.View == "screenshot" && !c.AllowScreenshots:
		err = fault.New(code.NotEnabled, "Screenshots are off. Use the text view, or have the operator pass --allow-screenshots.")
	default:
		if o, picture, err = v.Observe(ctx, request); err == nil && v.Turn != nil {
			v.Turn.NoteObserved()
		}
	}
	if o.Status = "ok"; err != nil {
		o = result.Observation{Status: result.Failed, Error: v.Error(err), Tabs: o.Tabs}
	}
	o.Interrupted = m.news.take(ctx)
	m.news.tell(ctx, o.Interrupted, caller.Dropped)
	o.Flows = c.flowsHere(m, v)
	reply := secret.Hidden(v.Secrets, o).Reply()
	reply.JPEG = picture
	return reply
}
