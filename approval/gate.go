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
	mode Mode

	mu    sync.Mutex
	sites map[siteGrant]time.Time // when each ends
}

type siteGrant struct{ caller, origin string }

// NewGate returns a Gate with no grants.
func NewGate(mode Mode) *Gate {
	return &Gate{mode: mode, sites: map[siteGrant]time.Time{}}
}

// Begin opens the session of one plan. With a nil asker only grants approve.
func (g *Gate) Begin(caller string, asker Asker) *Session {
	return &Session{gate: g, caller: caller, asker: asker, granted: map[string][]Step{}}
}

// Forget ends the grants of a caller that has gone.
func (g *Gate) Forget(caller string) {
	g.mu.Lock()
	defer g.mu.Unlock()
	maps.DeleteFunc(g.sites, func(grant siteGrant, _ time.Time) bool { return grant.caller == caller })
}

// CanShow returns [ErrTooLong] if text is too long to be approved, so that a
// plan can be refused before its first step.
func (g *Gate) CanShow(text string) error {
	if g.mode != ModeOff && (Step{Text: &text}).inputLength() > maxShownInput {
		return ErrTooLong
	}
	return nil
}

func (g *Gate) grantSite(caller, origin string) {
	g.mu.Lock()
	defer g.mu.Unlock()
	now := wallClock()
	maps.DeleteFunc(g.sites, func(_ siteGrant, end time.Time) bool { return !now.Before(end) })
	g.sites[siteGrant{caller, origin}] = now.Add(siteGrantLifetime)
}

func (g *Gate) siteGranted(caller, origin string) bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	return wallClock().Before(g.sites[siteGrant{caller, origin}])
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
	granted map[string][]Step // by origin: the rest of the plan as it was shown
}

// Continue returns a session with the plan grants of s that asks through
// another asker, for a job that goes on in a later call.
func (s *Session) Continue(asker Asker) *Session {
	return &Session{gate: s.gate, caller: s.caller, asker: asker, granted: maps.Clone(s.granted)}
}

// Approve returns a nil error if the step may be taken, and what allowed it:
// "once", "plan", "site" or "off". Otherwise the error is ctx's, or matches one
// of this package's.
func (s *Session) Approve(ctx context.Context, r Request) (by string, err error) {
	switch by = s.Standing(r); {
	case ctx.Err() != nil:
		return "", ctx.Err()
	case by != "":
		return by, nil
	case r.Step.inputLength() > maxShownInput:
		return "", ErrTooLong
	}

	prompt := Prompt{request: r, wholePlan: s.gate.mode == ModePlan}
	decision, err := s.ask(ctx, prompt)
	if err != nil {
		return "", err
	}
	if decision == Once && prompt.wholePlan {
		decision = Plan
	}
	if decision != Once && decision != Plan && decision != Site {
		return "", ErrDenied
	}
	switch {
	case r.Origin == "" || r.Origin == "null":
		// Unrelated documents share these, so no grant can be tied to them.
		decision = Once
	case decision == Plan:
		s.granted[r.Origin] = shownInFull(r.listed())
	case decision == Site:
		s.gate.grantSite(s.caller, r.Origin)
	}
	return string(decision), nil
}

// Standing returns what allows the step without a question, or "" if nothing does.
func (s *Session) Standing(r Request) (by string) {
	switch {
	case s.gate.mode == ModeOff:
		return string(ModeOff)
	case r.Step.inputLength() > maxShownInput:
		return ""
	case s.planCovers(r):
		return string(Plan)
	case !r.Sensitive && s.gate.siteGranted(s.caller, r.Origin):
		return string(Site)
	}
	return ""
}

func (s *Session) planCovers(r Request) bool {
	shown := s.granted[r.Origin]
	step, place := r.Step, len(shown)-1-len(r.Remaining)
	if r.Job != nil {
		step, place = r.Job.Steps[r.Job.Index], r.Job.Index
	}
	return !r.Unshown && place >= 0 && place < len(shown) && shown[place].sameInput(step)
}

// listed returns the steps that a plan grant would add to r's own.
func (r Request) listed() []Step {
	if r.Job != nil {
		return r.Job.Steps
	}
	return r.Remaining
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
	question, cancel := context.WithTimeout(ctx, questionLifetime)
	defer cancel()
	decision, err := s.asker.Ask(question, prompt)
	switch {
	case ctx.Err() != nil && !errors.Is(context.Cause(ctx), ErrExpired):
		return Deny, ctx.Err()
	case question.Err() != nil || wallClock().After(expiry):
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

func (s Step) sameInput(other Step) bool {
	sameText := s.Text == other.Text || s.Text != nil && other.Text != nil && *s.Text == *other.Text
	return s.Action != "" && s.Action == other.Action && sameText &&
		slices.Equal(s.Values, other.Values) && s.Secret == other.Secret &&
		s.Replace == other.Replace && s.Modifiers == other.Modifiers && s.Place == other.Place && s.Limit == other.Limit
}
