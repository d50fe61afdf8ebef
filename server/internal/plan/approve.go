package plan

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"fastbrowser/approval"
	"fastbrowser/bridge"
	"fastbrowser/server/internal/audit"
	"fastbrowser/server/internal/result"
	"fastbrowser/server/internal/secret"
	"fastbrowser/server/internal/step"
)

// approve puts step i to the person, unless a grant covers it, and notes in entry what decided it.
func (r *run) approve(ctx context.Context, i int, action *bridge.Action, report *result.StepResult, entry *audit.Entry) (err error) {
	s := r.steps[i]
	// The list of remaining steps had only the caller's words for these.
	request := r.question(i, action.Control, action.Control.InDialog || report.Confidence > 0 || r.isUnnamed(s, action.Control))
	if request.Unshown && r.followsFocus(ctx, s, action.Control) {
		request.Unshown = false
	}
	// No list could say that a secret goes where text is published or sent on.
	if request.Exposed = s.exposesSecret(action.Control); request.Exposed && action.Control.Stakes.Prose {
		request.Unshown = true
	}
	unchanged, err := r.addForm(ctx, action.Control, &request)
	if err != nil {
		return err
	}
	request.OnAsk = func() func() {
		action.Shown = true
		if r.Asking != nil {
			r.Asking(r.View.Turn.Tab())
		}
		if s.Kind.On == step.OnPerson {
			return r.View.Turn.HandOver()
		}
		return r.View.Turn.Hold(action.Control)
	}
	entry.Rule = r.Gate.RuleFor(request)
	if entry.ApprovedBy, err = r.Approval.Approve(ctx, request); err != nil {
		return err
	}
	if err := unchanged(); err != nil {
		return err
	}
	if r.worked = action.Control; r.form != nil {
		r.form.entered = append(r.form.entered, action.Control)
	}
	if r.hooks.Granted != nil && action.Shown && entry.ApprovedBy == string(approval.Plan) {
		r.hooks.Granted(s.Step, action.Control)
	}
	return r.fillCode(ctx, s, action)
}

// isUnnamed reports whether a step goes to the focused control, and no earlier step named that.
// A page turn has no target, but next names its control.
func (r *run) isUnnamed(s *stage, control bridge.Control) bool {
	isControl := control.Role != "" && control.Role != "page"
	return isControl && s.Next == "" && (s.Focused || !s.HasTarget()) && !slices.ContainsFunc(r.named, control.Same)
}

// followsFocus reports whether a step fills, or tabs from, the field that the plan's last input focused in the same form or row.
func (r *run) followsFocus(ctx context.Context, s *stage, control bridge.Control) bool {
	tabs := s.Kind.Presses && slices.Contains([]string{"tab", "shift+tab"}, strings.ToLower(s.Text()))
	return (tabs || s.Action == "fill" && s.Secret == "") && r.isUnnamed(s, control) && r.View.Turn.LedFocus(ctx, r.worked, control)
}

func (r *run) question(i int, control bridge.Control, unshown bool) approval.Request {
	s := r.steps[i]
	request := approval.Request{
		Task:      r.taskShown(),
		URL:       r.View.Secrets.URL(control.URL),
		Origin:    control.Origin,
		Step:      r.shown(s, &control),
		Dialog:    r.View.Secrets.Text(control.Dialog),
		Sensitive: s.Secret != "" || s.Kind.Files,
		Again:     s.turned,
		Unshown:   unshown,
		MayRepeat: control.MayRepeat,
		Listed:    s.listed,
		From:      s.readElsewhere(control.Origin),
	}
	for _, later := range r.steps[i+1:] {
		request.Remaining = append(request.Remaining, r.shown(later, later.control))
	}
	if r.hooks.Question != nil {
		r.hooks.Question(s.Step, control, &request)
	}
	return unmasked(secret.Hidden(r.View.Secrets, request), s, control)
}

// unmasked restores what rules and grants go by. Any word is hidden once it has been
// typed into a password field, and that must not take a step out of their reach.
func unmasked(request approval.Request, s *stage, control bridge.Control) approval.Request {
	words := control.Stakes.Unmasked
	request.Origin, request.Step.Action = control.Origin, s.Action
	request.Step.Stakes.Unmasked = approval.Wording{Names: slices.Clone(words.Names), Submit: words.Submit, Around: words.Around + "\n" + control.Dialog}
	switch names := &request.Step.Stakes.Unmasked.Names; {
	case s.Kind.Presses:
		request.Step.Text = s.Value
	case s.Kind.Chooses:
		*names = append(*names, s.Values...)
	case s.Kind.Drops:
		*names = append(*names, s.Text())
		if s.drop != nil {
			*names = append(*names, s.drop.Stakes.Unmasked.Names...)
		}
	}
	return request
}

// isGranted reports whether nothing stands between finding step i's control on this origin and acting on it.
func (r *run) isGranted(i int, origin string) bool {
	// Texts are composed, dates are fitted and a secret's origin is checked before a control is touched.
	waits := r.composed != nil || r.steps[i].Secret != "" || r.steps[i].mayBePassword || r.steps[i].DependsOnField()
	request := r.question(i, bridge.Control{Origin: origin}, false)
	request.Unfound, request.Step.Enter = true, r.steps[i].TypesLineBreak(r.steps[i].text)
	return !waits && r.Approval.Standing(request) != ""
}

// AsWritten is a step as the person sees it before its control is known. With next, that control is the one that turns the page.
func AsWritten(s step.Step) approval.Step {
	if s.Next != "" {
		return approval.Step{Action: s.Action, Name: s.Next, Limit: s.RowLimit(), If: s.If}
	}
	written := approval.Step{
		Action: s.Action, Role: s.Role, Name: cmp.Or(s.Target, s.Describe), Context: s.Within, Described: s.Describe != "", Nth: s.Nth,
		Text: s.Value, Values: s.Values, Replace: s.Replace, Secret: s.Secret, Modifiers: s.Modifiers, Place: s.Place, If: s.If, Format: s.Format, KeptAs: s.As,
	}
	written.Focused = s.Focused
	if s.Kind.TakesYesOrNo {
		written.Text, written.TickedIf = nil, s.Text()
	}
	return written
}

// shown adds what the run has worked out, and the control if that is known.
func (r *run) shown(s *stage, control *bridge.Control) approval.Step {
	shown := AsWritten(s.Step)
	if shown.Values = s.values; s.Compose != "" && r.composed == nil {
		shown.Text = &s.text
	}
	if control != nil && control.Role != "" {
		r.name(&shown, *control)
		stakes := control.Stakes
		shown.Stakes = approval.Stakes{Heading: stakes.Heading, Dialog: stakes.Dialog, Row: stakes.Row, Ticked: stakes.Ticked, Submit: stakes.Submit}
		shown.Enter = stakes.Editor && s.TypesLineBreak(s.text)
	}
	if shown.Password = s.isPassword(control); shown.Password {
		shown.Text = nil
	}
	if control != nil && s.Kind.On != step.OnControl {
		shown.Name = r.View.Secrets.Text(control.Name)
	}
	if s.drop != nil {
		shown.Onto = &approval.Step{}
		r.name(shown.Onto, *s.drop)
	}
	return shown
}

func (r *run) name(shown *approval.Step, control bridge.Control) {
	public := r.View.Control(control)
	shown.Role, shown.Name, shown.Context, shown.Described = public.Role, cmp.Or(public.Name, public.Hint), cmp.Or(public.Context, shown.Context), false
	shown.Nth, shown.Twins, shown.Unlabelled = control.Nth, control.Twins, control.NameFrom != ""
	shown.Hinted = public.Name == "" && public.Hint != ""
}
