package plan

import (
	"cmp"
	"context"
	"slices"

	"fastbrowser/approval"
	"fastbrowser/bridge"
)

// approve puts step i to the person, unless a grant covers it, and returns what allowed it.
func (r *run) approve(ctx context.Context, i int, action *bridge.Action, report *StepResult) (string, error) {
	request := r.question(i, action.Control)
	// The list of remaining steps had only the caller's words for these.
	request.Unshown = action.Control.InDialog || report.Confidence > 0 || r.isUnnamed(r.steps[i], action.Control)
	request.OnAsk = func() func() {
		action.Shown = true
		if r.caller.Asking != nil {
			r.caller.Asking(r.turn.Tab())
		}
		return r.turn.Hold(action.Control)
	}
	return r.approval.Approve(ctx, request)
}

// isUnnamed reports whether a step goes to the focused control, and no earlier step named that.
func (r *run) isUnnamed(s *step, control bridge.Control) bool {
	isControl := control.Role != "" && control.Role != "page"
	return isControl && !s.hasTarget() && !slices.ContainsFunc(r.named, control.Same)
}

func (r *run) question(i int, control bridge.Control) approval.Request {
	s := r.steps[i]
	request := approval.Request{
		Task:      r.secrets.redact(r.request.Task),
		URL:       r.secrets.redactURL(control.URL),
		Origin:    control.Origin,
		Step:      r.shown(s, &control),
		Dialog:    r.secrets.redact(control.Dialog),
		Sensitive: s.Secret != "" || s.Action == "upload",
	}
	for _, later := range r.steps[i+1:] {
		request.Remaining = append(request.Remaining, r.shown(later, later.control))
	}
	return hidden(r.secrets, request)
}

// isGranted reports whether nothing stands between finding step i's control on this origin and acting on it.
func (r *run) isGranted(i int, origin string) bool {
	// Texts are composed and a secret's origin is checked before a control is touched.
	waits := r.composing || r.steps[i].Secret != ""
	return !waits && r.approval.Standing(r.question(i, bridge.Control{Origin: origin})) != ""
}

// shown is a step as the person sees it: with its control if that is known, else in the caller's words.
func (r *run) shown(s *step, control *bridge.Control) approval.Step {
	shown := approval.Step{
		Action: s.Action, Role: s.Role, Name: cmp.Or(s.Target, s.Describe), Context: s.Within, Described: s.Describe != "",
		Nth: s.Nth, Text: s.Value, Values: s.Values, Secret: s.Secret,
	}
	if control != nil && control.Role != "" {
		public := r.publicControl(*control)
		shown.Role, shown.Name, shown.Described = public.Role, cmp.Or(public.Name, public.Hint), false
		shown.Nth, shown.Twins, shown.Unlabelled = control.Nth, control.Twins, control.NameFrom != ""
		shown.Context = cmp.Or(public.Context, s.Within)
	}
	return shown
}
