// Package plan is the controller behind the two tools. It validates a plan,
// and for each step finds the control, has it approved, has the bridge act, and
// reports. It knows neither MCP nor the DevTools protocol.
//
// To follow a step, read run.go from the top.
package plan

import (
	"cmp"
	"context"
	"log/slog"
	"sync"
	"sync/atomic"

	"fastbrowser/approval"
	"fastbrowser/bridge"
	"fastbrowser/compose"
	"fastbrowser/selection"
	"fastbrowser/server/internal/audit"
	"fastbrowser/server/internal/flow"
	"fastbrowser/server/internal/job"
	"fastbrowser/server/internal/redact"
)

// Options are what a Controller works with.
type Options struct {
	Browser *bridge.Browser
	Gate    *approval.Gate
	Audit   *audit.Log
	// Selector and Composer are called only when a plan needs one, and return nil if there is none.
	Selector func() (selection.Selector, error)
	Composer func() (*compose.Model, error)
	// Secrets is called once for each tool call.
	Secrets func() []Secret
	// PasswordOrigins, if set, is where a literal value may go into a password field.
	PasswordOrigins  *bridge.Origins
	Jobs             job.Store
	Flows            flow.Folder
	UploadDir        string
	DownloadDir      string
	AllowScreenshots bool
	MaxSteps         int
	Logger           *slog.Logger
	// LogOutput, if set, is what Logger writes to. It is told what to hide.
	LogOutput *redact.Writer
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

// Controller serves the tools. It is safe for concurrent use.
type Controller struct {
	Options
	lastRef atomic.Int64
	filled  typedSecrets

	mu      sync.Mutex
	callers map[string]*memory
}

// New returns a Controller.
func New(options Options) *Controller {
	options.MaxSteps = cmp.Or(options.MaxSteps, 10)
	options.Logger = cmp.Or(options.Logger, slog.New(slog.DiscardHandler))
	return &Controller{Options: options, callers: map[string]*memory{}}
}

// Forget drops what is remembered of a caller that has gone.
func (c *Controller) Forget(callerID string) {
	c.Gate.Forget(callerID)
	c.mu.Lock()
	defer c.mu.Unlock()
	delete(c.callers, callerID)
}

// call is one use of either tool.
type call struct {
	*Controller
	caller  Caller
	memory  *memory
	secrets *secrets
	turn    *bridge.Turn
}

func (c *Controller) newCall(caller Caller) *call {
	secrets := c.newSecrets()
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.callers[caller.ID] == nil {
		c.callers[caller.ID] = newMemory()
	}
	return &call{Controller: c, caller: caller, memory: c.callers[caller.ID], secrets: secrets}
}

// begin takes the lane of the tab that the caller named, or else of the one that it used last.
func (c *call) begin(ctx context.Context, tab string) (err error) {
	choice := bridge.TabChoice{Handle: tab, Usual: c.memory.usualTab()}
	if tab == "new" {
		choice = bridge.TabChoice{New: true, Usual: choice.Usual}
	}
	c.turn, err = c.Browser.Begin(ctx, choice)
	return err
}

// tell notes that the call's result says what a run did. If the caller does not read it, its next call is told.
func (c *call) tell(ctx context.Context, news *Interrupted) {
	switch {
	case news == nil:
	case ctx.Err() != nil:
		c.memory.keepTold(told{news, func() bool { return true }})
	case c.caller.Dropped != nil:
		c.memory.keepTold(told{news, c.caller.Dropped})
	}
}

func (c *call) end() {
	if c.turn != nil {
		c.memory.stayWith(c.turn.Tab())
		c.turn.End()
	}
}
