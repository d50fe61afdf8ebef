package plan

import (
	"cmp"
	"context"

	"fastbrowser/approval"
	"fastbrowser/bridge"
)

// approve puts step i to the person, unless a grant covers it, and returns what allowed it.
func (r *run) approve(ctx context.Context, i int, action *bridge.Action, report *StepResult) (string, error) {
	s, control := r.steps[i], action.Control
	request := approval.Request{
		Task:      r.secrets.redact(r.request.Task),
		URL:       r.secrets.redactURL(control.URL),
		Origin:    control.Origin,
		Step:      r.shown(s, &control),
		Dialog:    r.secrets.redact(control.Dialog),
		Sensitive: s.Secret != "" || s.Action == "upload",
		// The list of remaining steps had only the caller's words for these.
		Unshown: control.InDialog || report.Confidence > 0,
		OnAsk: func() func() {
			action.Shown = true
			return r.turn.Hold(control)
		},
	}
	for _, later := range r.steps[i+1:] {
		request.Remaining = append(request.Remaining, r.shown(later, later.control))
	}
	return r.approval.Approve(ctx, request)
}

// shown is a step as the person sees it: with its control if that is known, else in the caller's words.
func (r *run) shown(s *step, control *bridge.Control) approval.Step {
	shown := approval.Step{
		Action: s.Action, Role: s.Role, Name: cmp.Or(s.Target, s.Describe), Context: s.Within, Described: s.Describe != "",
		Text: s.Value, Values: s.Values, Secret: s.Secret,
	}
	if control != nil && control.Role != "" {
		public := r.publicControl(*control)
		shown.Role, shown.Name, shown.Described = public.Role, cmp.Or(public.Name, public.Hint), false
		shown.Context = cmp.Or(public.Context, s.Within)
	}
	return shown
}
