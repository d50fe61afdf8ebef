// Package plan takes steps one after another: it finds each one's control, has it
// approved, records it, and has the bridge act. It knows neither MCP nor the
// DevTools protocol, and nothing of rows: a job adds what it needs through [Hooks].
//
// To follow a step, read take in run.go.
package plan

import (
	"cmp"
	"context"
	"log/slog"
	"strings"

	"fastbrowser/approval"
	"fastbrowser/bridge"
	"fastbrowser/bridge/code"
	"fastbrowser/compose"
	"fastbrowser/selection"
	"fastbrowser/server/internal/audit"
	"fastbrowser/server/internal/fault"
	"fastbrowser/server/internal/secret"
	"fastbrowser/server/internal/step"
	"fastbrowser/server/internal/view"
)

// Means are what the server has for carrying out steps.
type Means struct {
	Gate  *approval.Gate
	Audit *audit.Log
	// Selector and Composer are called only when a plan needs one, and return nil if there is none.
	Selector               func() (selection.Selector, error)
	Composer               func() (*compose.Model, error)
	UploadDir, DownloadDir string
	Logger                 *slog.Logger
}

// A Runner runs the plans of one call.
type Runner struct {
	Means
	View *view.Viewer
	// ID names the call in the logs.
	ID, Task string
	Approval *approval.Session
	// Asking, if set, hears which tab the plan holds, before each question.
	Asking func(tab string)
	// TakesPasswords lets a step's own value into a password field, on the origins that allow it.
	TakesPasswords bool

	selector selection.Selector
}

// Hooks are where a caller of [Runner.Run] has a say. Any may be nil.
type Hooks struct {
	// Begun is called once the plan has its tab.
	Begun func() error
	// Progress hears of each step as it begins.
	Progress func(done, total int, message string)
	// Before may put other steps ahead of one.
	Before func(context.Context, step.Step) ([]step.Step, error)
	// Aim may add to an action before its control is sought.
	Aim func(step.Step, *bridge.Action)
	// Found may refuse a step once its control is known.
	Found func(step.Step, bridge.Action) error
	// Question may add to what the person would be asked. Granted hears that they saw the control, and allowed the plan.
	Question func(step.Step, bridge.Control, *approval.Request)
	Granted  func(step.Step, bridge.Control)
	// Send stands in for the bridge's Act, which it may call once.
	Send func(context.Context, step.Step, bridge.Action) (bridge.Outcome, error)
	// IsRow says that the plan enters one record of many, which must be whole when it ends.
	IsRow bool
	// Closing is the observation that will follow the last step, if one will.
	Closing func() *bridge.View
}

// A Plan is steps that this server has the means to carry out. It can be run once.
type Plan struct {
	Steps  []step.Step
	tab    string
	stages []*stage
}

// A stage is a step, with what one run works out for it.
type stage struct {
	step.Step
	secret secret.Secret
	// mayBePassword lets the value into a password field, if the one that is found allows it.
	mayBePassword bool
	// text and values are what is sent: the step's own, or a composed text and the real paths of files.
	text   string
	values []string
	// control is what Ref stands for, and drop the drop target once it is known.
	control, drop *bridge.Control
	// picked is a selector's answer, which may have been asked for ahead of the step's turn.
	picked *pick
	// turned says that a read step has turned a page already.
	turned bool
}

// A run is one plan on its way.
type run struct {
	*Runner
	hooks Hooks
	steps []*stage
	// composed waits for the plan's texts. It is nil once they have come, or if there are none.
	composed func() error
	// named holds the controls that the steps so far have named.
	named []bridge.Control
	// worked is the control of the last input that was allowed.
	worked bridge.Control
	// form is what the latest question showed of a form that a later step is to send.
	form *shownForm
}

// Prepare checks all the steps, so that no plan is left half done by a fault that could have been seen.
func (r *Runner) Prepare(steps []step.Step, tab string) (p Plan, err error) {
	if p.Steps, err = step.Check(steps); err != nil {
		return Plan{}, err
	}
	for _, checked := range p.Steps {
		s := &stage{Step: checked, text: checked.Text(), values: checked.Values, mayBePassword: r.TakesPasswords && checked.FillsValue()}
		if err := r.equip(s); err != nil {
			return Plan{}, s.Refuse(err)
		}
		p.stages = append(p.stages, s)
	}
	if p.tab = tab; tab == "new" && len(steps) > 0 && !p.Steps[0].OpensURL() {
		return Plan{}, fault.New(code.Invalid, `Tab "new" needs a first step that navigates to a URL.`)
	}
	return p, nil
}

func (r *Runner) equip(s *stage) (err error) {
	switch {
	case s.Secret != "":
		s.secret, err = r.View.Secrets.Named(s.Secret)
	case s.Kind.Files:
		s.values, err = UploadPaths(r.UploadDir, s.Values)
	case s.File != "" && r.DownloadDir == "":
		err = fault.New(code.NotEnabled, "Saving files is off. Read without file, or have the operator pass --download-dir.")
	}
	return cmp.Or(err, r.Gate.CanShow(s.Text()+s.Replace+strings.Join(s.values, "")), r.View.Browser.Validate(s.action()))
}

func (s *stage) action() bridge.Action {
	a := s.ForBridge()
	a.Text, a.Values, a.Secret = cmp.Or(s.secret.Value, s.text), s.values, a.Secret || s.mayBePassword
	return a
}
