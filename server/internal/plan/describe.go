package plan

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"fastbrowser/bridge"
	"fastbrowser/bridge/code"
	"fastbrowser/selection"
	"fastbrowser/server/internal/fault"
	"fastbrowser/server/internal/secret"
	"fastbrowser/server/internal/step"
)

// mostAsks bounds what a page that keeps changing can cost in requests to a model, for one step.
const mostAsks = 3

// pick is a selector's answer, which stands only while the page offers the same controls.
type pick struct {
	selection.Pick
	offered []bridge.Control
}

// findDescribed takes the description as an exact name if it is one, and else asks the selector.
func (r *run) findDescribed(ctx context.Context, i int, action bridge.Action) (bridge.Control, *pick, error) {
	s, target := r.steps[i], r.steps[i].Sought()
	since := time.Now()
	deadline := since.Add(action.Timeout)
	target.Once = true
	for asks, idle := 0, false; ; {
		control, err := r.View.Turn.Find(ctx, target, action)
		if err == nil {
			return control, nil, r.refuseCaseTwins(ctx, control, target, action)
		} else if fault.Code(err) != code.NotFound {
			return control, nil, err
		}
		if err := r.loadSelector(); err != nil {
			return control, nil, err
		}
		if r.selector == nil {
			target.Once = false
			control, err = r.findNamed(ctx, target, action)
			return control, nil, err
		}
		all, err := r.View.Turn.Candidates(ctx, target, action)
		if err != nil {
			return control, nil, err
		}
		offered := usableOf(all)
		if meant := r.unusableMatch(ctx, s, all, len(offered)); meant != nil {
			// Find waits for it to become usable, and else says why it is not.
			switch _, err := r.View.Turn.Find(ctx, bridge.Target{Control: meant}, action); {
			case fault.Code(err) == code.Disabled, fault.Code(err) == code.Protected:
				return control, nil, r.withNearest(ctx, err, target, action)
			case err != nil, time.Now().After(deadline):
				return control, nil, cmp.Or(err, error(fault.New(code.Stale, "The control became usable only as time ran out. Send the step again.")))
			}
			continue
		}
		current := s.picked != nil && slices.EqualFunc(s.picked.offered, offered, bridge.Control.Same)
		if !current && (asks < mostAsks || r.selectsLocally()) {
			began := time.Now()
			if err := r.askSelector(ctx, i, offered); err != nil {
				return control, nil, err
			}
			if asks++; !r.selectsLocally() {
				deadline = deadline.Add(time.Since(began))
			}
			current = true
		}
		switch chosen := s.picked; {
		case current && chosen.Index >= 0:
			control, err = r.View.Turn.Find(ctx, bridge.Target{Control: &offered[chosen.Index]}, action)
			return control, chosen, err
		case current && chosen.Ambiguous, time.Now().After(deadline):
			return control, nil, r.doubt(ctx, s, target, offered, current)
		case idle:
			return control, nil, bridge.EndedIdle(r.doubt(ctx, s, target, offered, current))
		}
		if err := r.View.Turn.Pause(ctx); err != nil {
			return control, nil, err
		}
		idle = r.View.Turn.IsIdle(ctx, action, since, deadline)
	}
}

// refuseCaseTwins keeps capitals from choosing between the link "Sign in" and the
// button "Sign In". They may in a target, which is copied from the page.
func (r *run) refuseCaseTwins(ctx context.Context, found bridge.Control, target bridge.Target, action bridge.Action) error {
	if found.Role != "link" && found.Role != "button" {
		return nil
	}
	all, err := r.View.Turn.Candidates(ctx, target, action)
	twins := slices.DeleteFunc(usableOf(all), func(c bridge.Control) bool {
		return c.Label == found.Label || !strings.EqualFold(c.Label, found.Label) || c.Role != "link" && c.Role != "button"
	})
	if err != nil || len(twins) == 0 {
		return err
	}
	refusal := severalFit(target.Name)
	refusal.Candidates = append([]bridge.Control{found}, twins[:min(len(twins), mostCandidates-1)]...)
	return refusal
}

func severalFit(description string) *bridge.Error {
	return fault.New(code.Ambiguous, "Several controls could be %q. Use a candidate's ref, or add within.", description)
}

func (r *run) selectsLocally() bool { return r.selector.Name() == "local" }

func (r *run) loadSelector() (err error) {
	if r.selector == nil && r.Selector != nil {
		if r.selector, err = r.Selector(); err != nil {
			return fault.New(code.SelectionFailed, "%s Meanwhile, use target or ref, which need no selector.", fault.Sentence(err))
		}
	}
	return nil
}

// unusableMatch returns the disabled or protected control that the step plainly
// means. No selector is offered it, and one must not settle for its neighbour.
func (r *run) unusableMatch(ctx context.Context, s *stage, all []bridge.Control, usable int) *bridge.Control {
	if usable == len(all) {
		return nil
	}
	query := selection.Query{Action: s.Action, Description: s.Describe, Candidates: r.candidates(all)}
	response, err := selection.Local().Select(ctx, selection.Request{Queries: []selection.Query{query}})
	if err != nil || response.Picks[0].Index < 0 || !all[response.Picks[0].Index].Unusable {
		return nil
	}
	return &all[response.Picks[0].Index]
}

// askSelector asks about step i, and in the same request about the later descriptions that may be on this page.
func (r *run) askSelector(ctx context.Context, i int, offered []bridge.Control) error {
	request := selection.Request{Task: r.Task, Origin: r.View.Turn.Origin()}
	var asking []*stage
	var offers [][]bridge.Control
	for n, s := range r.steps[i:] {
		// Asking ahead saves nothing with the local selector.
		if n > 0 && (s.Kind.On == step.OnAddress || r.selectsLocally()) {
			break
		}
		if s.Describe == "" {
			continue
		}
		if n > 0 {
			all, err := r.View.Turn.Candidates(ctx, bridge.Target{Name: s.Describe, Role: s.Role, Within: s.Within}, s.action())
			offered = usableOf(all)
			if err != nil || len(offered) == 0 || slices.ContainsFunc(all, func(c bridge.Control) bool { return strings.EqualFold(c.Name, strings.TrimSpace(s.Describe)) }) {
				continue
			}
		}
		asking, offers = append(asking, s), append(offers, offered)
		request.Queries = append(request.Queries, selection.Query{Action: s.Action, Description: s.Describe, Candidates: r.candidates(offered)})
	}
	response, err := r.selector.Select(ctx, secret.Hidden(r.View.Secrets, request))
	if err != nil {
		return cmp.Or(ctx.Err(), error(fault.New(code.SelectionFailed, "%s", fault.Sentence(err))))
	}
	for n, s := range asking {
		s.picked = &pick{response.Picks[n], offers[n]}
	}
	return nil
}

func (r *run) doubt(ctx context.Context, s *stage, target bridge.Target, offered []bridge.Control, current bool) error {
	refusal := fault.New(code.NotFound, "No control clearly fits %q. Use a candidate's ref or exact name, or observe with find.", s.Describe)
	if current && s.picked.Ambiguous {
		refusal = severalFit(s.Describe)
	}
	if !current || len(s.picked.Ranked) == 0 {
		return r.withNearest(ctx, refusal, target, s.action())
	}
	refusal.Candidates = at(offered, s.picked.Ranked)
	return refusal
}
