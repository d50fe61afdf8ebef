package flow

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"fastbrowser/bridge"
	"fastbrowser/bridge/code"
	"fastbrowser/server/internal/fault"
	"fastbrowser/server/internal/step"
	"fastbrowser/server/internal/view"
)

// A Route is where a call's steps may go, and where they went. All of a job's rows share it.
type Route struct {
	// Allowed are the origins of the flow that is being run, if any.
	Allowed []string
	// Start is the page on which the steps begin: the flow's, or else the one that the tab showed.
	Start string

	origins []string
	// found holds, by step, the control and the drop target that it last resolved to.
	found map[int][2]bridge.Control
}

// WorksOn allows for a person's spelling of an origin in a flow's file.
func WorksOn(written []string, origin string) bool {
	return slices.ContainsFunc(written, func(o string) bool { return strings.EqualFold(strings.TrimSuffix(strings.TrimSpace(o), "/"), origin) })
}

// Follow keeps a flow to its origins, and notes what a step resolved to, in case the run is to be saved.
func (r *Route) Follow(s step.Step, action bridge.Action, tabOrigin string) error {
	origin := cmp.Or(action.Control.Origin, tabOrigin)
	if len(r.Allowed) > 0 && !WorksOn(r.Allowed, origin) {
		return fault.New(code.OriginNotAllowed, "The flow is for %s, and this step would act on %q. Go there first, or have the person add this origin to the flow's file.", strings.Join(r.Allowed, ", "), origin)
	}
	if origin != "" && !slices.Contains(r.origins, origin) {
		r.origins = append(r.origins, origin)
	}
	if r.found == nil {
		r.found = map[int][2]bridge.Control{}
	}
	if action.Turns == nil {
		r.found[s.Index] = [2]bridge.Control{action.Control, action.Drop}
	}
	return nil
}

// IsEmpty reports whether no step has acted on any origin.
func (r *Route) IsEmpty() bool { return len(r.origins) == 0 }

// Flow makes the steps that went this way fit to be kept: they need no ref and no model, and give nothing away.
func (r *Route) Flow(steps []step.Step, hide func(string) string) (Flow, error) {
	settled := make([]step.Step, len(steps))
	for i, s := range steps {
		var err error
		if settled[i], err = settle(s, r.found[i][0], r.found[i][1], hide); err != nil {
			return Flow{}, fmt.Errorf("step %d %w", i+1, err)
		}
	}
	f := Flow{Origins: r.origins, Steps: step.Written(settled)}
	if !steps[0].OpensURL() && hide(r.Start) == r.Start && WorksOn(r.origins, bridge.OriginOf(r.Start)) {
		f.Start = r.Start
	}
	return f, nil
}

// IsAway reports whether the tab must go to Start before this step, the first. A page that has its control will do as well.
func (r *Route) IsAway(ctx context.Context, turn *bridge.Turn, first step.Step) bool {
	switch {
	case r.Start == "" || first.OpensURL() || turn.URL() == r.Start:
		return false
	case turn.Origin() != bridge.OriginOf(r.Start):
		return true
	case first.Target == "":
		return false
	}
	sought := first.Sought()
	sought.Once = true
	_, err := turn.Find(ctx, sought, bridge.Action{Name: "wait", Timeout: time.Second})
	return fault.Code(err) == code.NotFound
}

func settle(s step.Step, control, drop bridge.Control, hide func(string) string) (step.Step, error) {
	if s.Ref+s.Describe != "" {
		if s, _ = s.Naming(control); s.Ref != "" {
			return s, errors.New("has a ref to a control with no name: use role and within")
		}
	}
	if s.Kind.Drops && view.IsRef(s.Text()) {
		if drop.Label == "" || drop.Context != "" || drop.Nth != 0 {
			return s, errors.New("has a ref to a drop target with no name of its own")
		}
		s.Value = &drop.Label
	}
	if control.Password && s.Kind.Writes && s.Value != nil || slices.ContainsFunc(s.Words(), func(words string) bool { return hide(words) != words }) {
		return s, errors.New("has a password or a secret in its words: fill it with secret")
	}
	return s, nil
}
