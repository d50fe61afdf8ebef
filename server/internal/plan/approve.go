package plan

import (
	"cmp"
	"context"

	"fastbrowser/approval"
	"fastbrowser/bridge"
)

// approve puts step i to the person, unless a grant covers it, and returns what allowed it.
func (r *run) approve(ctx context.Context, i int, action *bridge.Action, report *StepResult) (string, error) {
	request := r.question(i, action.Control)
	// The list of remaining steps had only the caller's words for these.
	request.Unshown = action.Control.InDialog || report.Confidence > 0
	request.OnAsk = func() func() {
		action.Shown = true
		if r.caller.Asking != nil {
			r.caller.Asking(r.turn.Tab())
		}
		return r.turn.Hold(action.Control)
	}
	return r.approval.Approve(ctx, request)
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
	// Texts are composed, a secret's origin is checked and an audit line is written before a control is touched.
	waits := r.composing || r.steps[i].Secret != "" || r.Audit != nil
	return !waits && r.approval.Standing(r.question(i, bridge.Control{Origin: origin})) != ""
}

// after returns the step that follows step i, if its control can be looked for ahead on this origin.
func (r *run) after(i int, origin string) *bridge.Next {
	if i+1 == len(r.steps) || r.steps[i+1].Target == "" {
		return nil
	}
	s := r.steps[i+1]
	next := &bridge.Next{Target: s.target(), Action: s.forBridge(), Granted: r.isGranted(i+1, origin)}
	next.Action.Last = i+2 == len(r.steps)
	if next.Granted && s.Action == "fill" {
		next.Action.Next = r.after(i+1, origin)
	}
	return next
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
