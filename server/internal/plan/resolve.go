package plan

import (
	"cmp"
	"context"
	"slices"

	"fastbrowser/bridge"
	"fastbrowser/bridge/code"
	"fastbrowser/selection"
)

const mostCandidates = 5

// resolve returns step i as the bridge takes it, with its control found.
func (r *run) resolve(ctx context.Context, i int, report *StepResult) (action bridge.Action, err error) {
	s := r.steps[i]
	action = r.asRepeated(i, s.forBridge())
	action.EndWhenIdle = s.TimeoutMs == 0
	target := s.target()
	if origin := r.turn.Origin(); s.Describe == "" && r.isGranted(i, origin) {
		action.GrantedOn = origin
	}
	by := "exact"
	switch {
	case s.kind.locate != nil:
		action.Control, err = s.kind.locate(ctx, r.turn, action)
		return action, err
	case s.control != nil:
		by = "ref"
		action.Control, err = r.turn.Find(ctx, bridge.Target{Control: s.control}, action)
	case s.Describe != "":
		var chosen *pick
		if action.Control, chosen, err = r.findDescribed(ctx, i, target); chosen != nil {
			by, report.Confidence = r.selector.Name(), chosen.Confidence
		}
	case s.Focused:
		by = ""
		action.Control, err = r.turn.Find(ctx, bridge.Target{}, action)
	case s.hasTarget():
		action.Control, err = r.findNamed(ctx, target, action)
	case s.Action == "press":
		by = ""
		action.Control, err = r.turn.Find(ctx, bridge.Target{}, action)
	default:
		return action, nil
	}
	if err != nil {
		return action, err
	}
	if r.noteControl(report, action.Control, by); s.hasTarget() && !s.Focused {
		r.named = append(r.named, action.Control)
	}
	if s.kind.drops {
		action.Drop, err = r.findDrop(ctx, s, action, report)
	}
	return action, err
}

func (r *run) noteControl(report *StepResult, control bridge.Control, by string) {
	if control.Role != "" {
		report.SelectedBy, report.Control = by, r.namedControl(control)
	}
}

// namedControl is as much of a control as says which it is.
func (r *run) namedControl(control bridge.Control) *Control {
	shown := r.publicControl(control)
	return &Control{Role: shown.Role, Name: shown.Name, NameFrom: shown.NameFrom, Context: shown.Context, Nth: shown.Nth, Hint: shown.Hint}
}

func (r *run) findNamed(ctx context.Context, target bridge.Target, action bridge.Action) (bridge.Control, error) {
	control, err := r.turn.Find(ctx, target, action)
	switch codeOf(err) {
	case code.NotFound, code.Disabled, code.Protected:
		err = r.withNearest(ctx, err, target, action)
	}
	return control, err
}

// withExpectedNames adds the nearest names to the refusal of a step that waited in vain for a control.
func (r *run) withExpectedNames(ctx context.Context, err error, e bridge.Expect) error {
	switch {
	case codeOf(err) != code.NotMet:
	case e.Enables != nil:
		return r.withNearest(ctx, err, e.Enables.Target, bridge.Action{Name: e.Enables.Action})
	case e.Control != "" && e.Count == nil:
		return r.withNearest(ctx, err, bridge.Target{Name: e.Control, Within: e.Within}, bridge.Action{Name: "click"})
	}
	return err
}

// withNearest adds to a refusal the usable controls that come closest, looking ever more widely.
func (r *run) withNearest(ctx context.Context, err error, target bridge.Target, action bridge.Action) error {
	refusal := *refusalOf(err)
	words := target.Name + " " + target.Within
	for _, look := range []struct {
		within string
		action bridge.Action
	}{{target.Within, action}, {"", action}, {"", bridge.Action{Name: "click"}}} {
		all, err := r.turn.Candidates(ctx, bridge.Target{Name: words, Within: look.within}, look.action)
		if usable := usableOf(all); err != nil || len(usable) > 0 {
			refusal.Candidates = at(usable, selection.Rank(words, r.candidates(usable), mostCandidates))
			break
		}
	}
	return &refusal
}

func usableOf(controls []bridge.Control) []bridge.Control {
	return slices.DeleteFunc(slices.Clone(controls), func(c bridge.Control) bool { return c.Unusable })
}

// candidates is all that a selector learns of the page: labels, with no value in them.
func (r *run) candidates(controls []bridge.Control) []selection.Candidate {
	redact := r.secrets.redact
	candidates := make([]selection.Candidate, len(controls))
	for i, c := range controls {
		candidates[i] = selection.Candidate{
			Role: c.Role, Name: redact(c.Label), Context: redact(cmp.Or(c.Context, c.Nearest)), Hint: redact(c.Hint),
			Placeholder: redact(c.Placeholder), Autocomplete: c.Autocomplete, InputType: c.InputType,
		}
	}
	return candidates
}

func at(controls []bridge.Control, indexes []int) []bridge.Control {
	var chosen []bridge.Control
	for _, i := range indexes[:min(len(indexes), mostCandidates)] {
		chosen = append(chosen, controls[i])
	}
	return chosen
}
