package approval

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"
	"time"
)

const (
	questionLifetime  = 5 * time.Minute
	siteGrantLifetime = 30 * time.Minute
)

// A Gate holds the approval mode and every caller's site grants.
// It is safe for concurrent use.
type Gate struct {
	mode  Mode
	rules []rule

	mu    sync.Mutex
	sites map[siteGrant]lease
}

type siteGrant struct{ caller, origin string }

// A lease is the person's latest Site or Routine, and when it ends.
type lease struct {
	decision Decision
	end      time.Time
}

// NewGate returns a Gate with no grants that obeys rules, each of which must have passed [Rule.Check].
func NewGate(mode Mode, rules ...Rule) *Gate {
	g := &Gate{mode: mode, sites: map[siteGrant]lease{}}
	for i, r := range rules {
		g.rules = append(g.rules, rule{r, i + 1, globs(r.Names)})
	}
	return g
}

// Begin opens the session of one plan. With a nil asker only grants approve.
func (g *Gate) Begin(caller string, asker Asker) *Session {
	return &Session{gate: g, caller: caller, asker: asker, granted: map[string]offer{}}
}

// Forget ends the grants of a caller that has gone.
func (g *Gate) Forget(caller string) {
	g.mu.Lock()
	defer g.mu.Unlock()
	maps.DeleteFunc(g.sites, func(grant siteGrant, _ lease) bool { return grant.caller == caller })
}

// CanShow returns [ErrTooLong] if text is too long to be approved, so that a
// plan can be refused before its first step.
func (g *Gate) CanShow(text string) error {
	if g.mode != ModeOff && (Step{Text: &text}).inputLength() > maxShownInput {
		return ErrTooLong
	}
	return nil
}

func (g *Gate) grantSite(caller, origin string, decision Decision) {
	g.mu.Lock()
	defer g.mu.Unlock()
	now := wallClock()
	maps.DeleteFunc(g.sites, func(_ siteGrant, l lease) bool { return !now.Before(l.end) })
	g.sites[siteGrant{caller, origin}] = lease{decision, now.Add(siteGrantLifetime)}
}

// leased returns Site, Routine or nothing.
func (g *Gate) leased(caller, origin string) Decision {
	g.mu.Lock()
	defer g.mu.Unlock()
	if l := g.sites[siteGrant{caller, origin}]; wallClock().Before(l.end) {
		return l.decision
	}
	return ""
}

// wallClock drops the monotonic reading, which stands still while a laptop
// sleeps and would keep a grant alive overnight.
func wallClock() time.Time { return time.Now().Round(0) }

// A Session approves the steps of one plan, one at a time. Its plan grants end
// with it.
type Session struct {
	gate    *Gate
	caller  string
	asker   Asker
	granted map[string]offer // by origin: the rest of the plan as it was shown
	latest  allowance
}

// An allowance is how a step came to be allowed.
type allowance struct {
	origin, by string
	rule       int
}

// Continue returns a session with the plan grants of s that asks through
// another asker, for a job that goes on in a later call.
func (s *Session) Continue(asker Asker) *Session {
	return &Session{gate: s.gate, caller: s.caller, asker: asker, granted: maps.Clone(s.granted)}
}

// Approve returns a nil error if the step may be taken, and what allowed it:
// "once", "plan", "routine", "site", "rule" or "off". Otherwise the error is
// ctx's, or matches one of this package's.
func (s *Session) Approve(ctx context.Context, r Request) (by string, err error) {
	rule := s.gate.ruleFor(r)
	defer func() { s.latest = allowance{r.Origin, by, rule.number} }()
	switch by = s.Standing(r); {
	case ctx.Err() != nil:
		return "", ctx.Err()
	case rule.Ruling == RuleDeny:
		return "", rule.refusal()
	case by != "":
		return by, nil
	case r.Step.inputLength() > maxShownInput:
		return "", ErrTooLong
	}

	prompt := Prompt{request: r, wholePlan: s.gate.mode == ModePlan, rule: rule}
	if window, ok := s.asker.(interface{ rowsInSight() int }); ok {
		prompt.rows = window.rowsInSight()
	}
	decision, err := s.ask(ctx, prompt)
	switch {
	case err != nil:
		return "", err
	case !slices.Contains([]Decision{Once, Plan, Routine, Site}, decision):
		return "", ErrDenied
	}
	return string(s.grant(prompt, decision)), nil
}

// grant keeps what the person has allowed, and returns what their decision came to.
func (s *Session) grant(prompt Prompt, decision Decision) Decision {
	r := prompt.request
	switch {
	case r.Origin == "" || r.Origin == "null":
		return Once // unrelated documents share these, so no grant can be tied to them
	case prompt.isHandover():
		return Once // its question offers no grant
	case decision == Site || decision == Routine:
		s.gate.grantSite(s.caller, r.Origin, decision)
	case decision == Plan || prompt.wholePlan:
		s.granted[r.Origin] = prompt.offer().after(s.granted[r.Origin])
		return Plan
	}
	return decision
}

// Standing returns what allows the step without a question, or "" if nothing does.
func (s *Session) Standing(r Request) (by string) {
	rule, leased := s.gate.ruleFor(r), s.gate.leased(s.caller, r.Origin)
	switch {
	case rule.Ruling == RuleAllow:
		return "rule"
	case r.Again && r.Step.Limit > 0 && s.latest.origin == r.Origin && (rule.number == 0 || rule.number == s.latest.rule):
		return s.latest.by
	case rule.Ruling != "", r.Step.verb().handsOver:
		return ""
	case s.gate.mode == ModeOff:
		return string(ModeOff)
	case r.Step.inputLength() > maxShownInput, r.MayRepeat:
		return ""
	case s.granted[r.Origin].covers(r):
		return string(Plan)
	case r.Sensitive, leased == Routine && r.step().IsDrastic():
		return ""
	}
	return string(leased)
}

func (s *Session) ask(ctx context.Context, prompt Prompt) (Decision, error) {
	if s.asker == nil {
		return Deny, unavailable(errors.New("this caller has no way to show a question"))
	}
	if checker, ok := s.asker.(interface{ CanAsk() error }); ok {
		if err := checker.CanAsk(); err != nil {
			return Deny, unavailable(err)
		}
	}
	if onAsk := prompt.request.OnAsk; onAsk != nil {
		if done := onAsk(); done != nil {
			defer done()
		}
	}

	expiry := wallClock().Add(questionLifetime)
	asking, cancel := context.WithTimeout(ctx, questionLifetime)
	defer cancel()
	decision, err := s.asker.Ask(asking, prompt)
	switch {
	case ctx.Err() != nil && !errors.Is(context.Cause(ctx), ErrExpired):
		return Deny, ctx.Err()
	case asking.Err() != nil || wallClock().After(expiry):
		return Deny, ErrExpired
	case err != nil:
		return Deny, unavailable(err)
	}
	return decision, nil
}

// unavailable files an asker's failure under one of this package's errors.
func unavailable(err error) error {
	for _, known := range []error{ErrDenied, ErrUnavailable, ErrExpired, ErrLimit} {
		if errors.Is(err, known) {
			return err
		}
	}
	return fmt.Errorf("%w: %w; use an MCP client that supports elicitation, or run the server on a desktop", ErrUnavailable, err)
}
