package plan

import (
	"cmp"
	"context"
	"slices"

	"fastbrowser/bridge"
	"fastbrowser/bridge/code"
	"fastbrowser/selection"
	"fastbrowser/server/internal/fault"
)

const mostCandidates = 5

func (r *run) findNamed(ctx context.Context, target bridge.Target, action bridge.Action) (bridge.Control, error) {
	control, err := r.View.Turn.Find(ctx, target, action)
	switch fault.Code(err) {
	case code.NotFound, code.Disabled, code.Protected:
		err = r.withNearest(ctx, err, target, action)
	}
	return control, err
}

// withExpectedNames adds the nearest names to the refusal of a step that waited in vain for a control.
func (r *run) withExpectedNames(ctx context.Context, err error, e bridge.Expect) error {
	switch {
	case fault.Code(err) != code.NotMet:
	case e.Enables != nil:
		return r.withNearest(ctx, err, bridge.Target{Name: e.Enables.Name, Role: e.Enables.Role, Within: e.Enables.Within}, bridge.Action{Name: e.Enables.Action})
	case e.Control != "" && e.Count == nil:
		return r.withNearest(ctx, err, bridge.Target{Name: e.Control, Within: e.Within}, bridge.Action{Name: "click"})
	}
	return err
}

// withNearest adds to a refusal the usable controls that come closest, looking ever more widely.
func (r *run) withNearest(ctx context.Context, err error, target bridge.Target, action bridge.Action) error {
	refusal := fault.Of(err)
	words := target.Name + " " + target.Within
	for _, look := range []struct {
		within string
		action bridge.Action
	}{{target.Within, action}, {"", action}, {"", bridge.Action{Name: "click"}}} {
		all, err := r.View.Turn.Candidates(ctx, bridge.Target{Name: words, Within: look.within}, look.action)
		if usable := usableOf(all); err != nil || len(usable) > 0 {
			refusal.Candidates = at(usable, selection.Rank(words, r.candidates(usable), mostCandidates))
			break
		}
	}
	return refusal
}

func usableOf(controls []bridge.Control) []bridge.Control {
	return slices.DeleteFunc(slices.Clone(controls), func(c bridge.Control) bool { return c.Unusable })
}

// candidates is all that a selector learns of the page: labels, with no value in them.
func (r *run) candidates(controls []bridge.Control) []selection.Candidate {
	redact := r.View.Secrets.Text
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
