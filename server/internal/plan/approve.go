package plan

import (
	"cmp"
	"context"
	"slices"

	"fastbrowser/approval"
	"fastbrowser/bridge"
	"fastbrowser/server/internal/audit"
)

// approve puts step i to the person, unless a grant covers it, and notes in entry what decided it.
func (r *run) approve(ctx context.Context, i int, action *bridge.Action, report *StepResult, entry *audit.Entry) (err error) {
	request := r.question(i, action.Control)
	// The list of remaining steps had only the caller's words for these.
	request.Unshown = action.Control.InDialog || report.Confidence > 0 || r.isUnnamed(r.steps[i], action.Control)
	// In a job that list had no composed text either: each row's is written in its turn.
	request.Unshown = request.Unshown && !r.wasShown(i, action.Control) || r.row != nil && r.steps[i].Compose != ""
	request.OnAsk = func() func() {
		action.Shown = true
		if r.caller.Asking != nil {
			r.caller.Asking(r.turn.Tab())
		}
		if action.Name == "handover" {
			return r.turn.HandOver()
		}
		return r.turn.Hold(action.Control)
	}
	entry.Rule = r.Gate.RuleFor(request)
	if entry.ApprovedBy, err = r.approval.Approve(ctx, request); err == nil {
		r.noteShown(i, action.Control, action.Shown && entry.ApprovedBy == string(approval.Plan))
		r.fillCode(r.steps[i], action)
	}
	return err
}

// isUnnamed reports whether a step goes to the focused control, and no earlier step named that.
// A page turn has no target, but next names its control.
func (r *run) isUnnamed(s *step, control bridge.Control) bool {
	isControl := control.Role != "" && control.Role != "page"
	return isControl && s.turns == nil && (s.Focused || !s.hasTarget()) && !slices.ContainsFunc(r.named, control.Same)
}

func (r *run) question(i int, control bridge.Control) approval.Request {
	s := r.steps[i]
	request := approval.Request{
		Task:      r.taskShown(),
		URL:       r.secrets.redactURL(control.URL),
		Origin:    control.Origin,
		Job:       r.shownJob(i),
		Step:      r.shown(s, &control),
		Dialog:    r.secrets.redact(control.Dialog),
		Sensitive: s.Secret != "" || s.kind.files,
		Again:     s.again,
	}
	for _, later := range r.steps[i+1:] {
		request.Remaining = append(request.Remaining, r.shown(later, later.control))
	}
	return unmasked(hidden(r.secrets, request), s, control)
}

// unmasked restores what rules and grants go by. Any word is hidden once it has been
// typed into a password field, and that must not take a step out of their reach.
func unmasked(request approval.Request, s *step, control bridge.Control) approval.Request {
	words := control.Stakes.Unmasked
	request.Origin, request.Step.Action = control.Origin, s.Action
	request.Step.Stakes.Unmasked = approval.Wording{Names: slices.Clone(words.Names), Submit: words.Submit, Around: words.Around + "\n" + control.Dialog}
	switch names := &request.Step.Stakes.Unmasked.Names; s.Action {
	case "press":
		request.Step.Text = s.Value
	case "select":
		*names = append(*names, s.Values...)
	case "drag":
		*names = append(*names, s.text())
		if s.drop != nil {
			*names = append(*names, s.drop.Stakes.Unmasked.Names...)
		}
	}
	return request
}

// isGranted reports whether nothing stands between finding step i's control on this origin and acting on it.
func (r *run) isGranted(i int, origin string) bool {
	// Texts are composed and a secret's origin is checked before a control is touched.
	waits := r.composing || r.steps[i].Secret != "" || r.steps[i].mayBePassword
	request := r.question(i, bridge.Control{Origin: origin})
	request.Unfound, request.Step.Enter = true, r.steps[i].typesLineBreak()
	return !waits && r.approval.Standing(request) != ""
}

// shown is a step as the person sees it: with its control if that is known, else in the caller's words.
func (r *run) shown(s *step, control *bridge.Control) approval.Step {
	shown := approval.Step{
		Action: s.Action, Role: s.Role, Name: cmp.Or(s.Target, s.Describe), Context: s.Within, Described: s.Describe != "",
		Nth: s.Nth, Text: s.Value, Values: s.Values, Replace: s.Replace, Secret: s.Secret,
	}
	if s.Next != "" {
		shown = s.shownAsPaging()
	}
	if control != nil && control.Role != "" {
		public := r.publicControl(*control)
		shown.Role, shown.Name, shown.Described = public.Role, cmp.Or(public.Name, public.Hint), false
		shown.Nth, shown.Twins, shown.Unlabelled = control.Nth, control.Twins, control.NameFrom != ""
		shown.Context = cmp.Or(public.Context, s.Within)
		stakes := control.Stakes
		shown.Stakes = approval.Stakes{Heading: stakes.Heading, Dialog: stakes.Dialog, Row: stakes.Row, Ticked: stakes.Ticked, Submit: stakes.Submit}
		shown.Enter = stakes.Editor && s.typesLineBreak()
	}
	if shown.Password = s.isPassword(control); shown.Password {
		shown.Text = nil
	}
	if control != nil && s.kind.locate != nil {
		shown.Name = r.secrets.redact(control.Name)
	}
	return r.withManner(shown, s)
}
