package job

import (
	"context"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"

	"fastbrowser/approval"
	"fastbrowser/bridge"
	"fastbrowser/bridge/code"
	"fastbrowser/server/internal/fault"
	"fastbrowser/server/internal/flow"
	"fastbrowser/server/internal/plan"
	"fastbrowser/server/internal/step"
)

// signIn is what a job does when the site has signed it out.
type signIn struct {
	steps   []step.Step
	origins []string
	// isFresh says that it has just been done, for this row. isAsked says that the last page that was met asked for it in so many words.
	isFresh, isAsked bool
}

// A place is where a step found the tab in the rows before.
type place struct {
	// isDirect is of a navigate that was not redirected. looksLikeSignIn is of a page that was the right one all the same.
	isDirect, looksLikeSignIn bool
}

var signInButton = regexp.MustCompile(`(?i)\b(sign|log)[ -]?(in|on)\b|anmelden|einloggen|connexion|connecter|iniciar|entrar|accedi|inloggen|войти|ログイン|登录|^(continue|next)$`)

func (c *Call) signInFlow(name string) ([]step.Step, []string, error) {
	if name == "" {
		return nil, nil, nil
	}
	f, err := c.Flows.Load(name)
	if err != nil {
		return nil, nil, fault.New(code.Invalid, "The flow %q in signIn cannot be used: %v. Sign in once in a run with save, and give that name.", name, err)
	} else if len(f.Columns) > 0 {
		return nil, nil, fault.New(code.Invalid, "The flow %q in signIn needs rows. Give one that signs in with secret.", name)
	}
	steps, err := step.Parse(f.Steps)
	if err == nil {
		_, err = c.Runner.Prepare(steps, "")
	}
	return steps, f.Origins, fault.Between("In the flow of signIn: ", err, "")
}

func pageOf(address string) string {
	parsed, err := url.Parse(address)
	if err != nil {
		return address
	}
	return parsed.Host + strings.TrimSuffix(parsed.Path, "/")
}

// isSignInPage goes by the end of the address alone: /settings/sso/new is an ordinary form.
func isSignInPage(address string) bool {
	page := pageOf(address)
	return strings.Contains(page, "/") && (bridge.IsSignInAddress("/"+path.Base(page)) || strings.HasSuffix(page, "session/new") || strings.HasSuffix(page, "sessions/new"))
}

// meetsSignIn reports whether a step finds the tab on a sign-in page, or redirected where the rows before were not.
func (s *Shift) meetsSignIn(ctx context.Context, st step.Step, asksForPassword bool) bool {
	a, address := s.row, s.call.Runner.View.Turn.URL()
	arrived, isRedirected := a.arriving, a.arriving >= 0 && pageOf(address) != pageOf(a.asked)
	a.arriving = -1
	hasAddress := (isSignInPage(address) || isRedirected && bridge.IsSignInAddress(address)) && pageOf(address) != pageOf(a.asked)
	before, isKnown := s.places[st.Index]
	isKnown = isKnown && st.Kind.On == step.OnControl
	switch {
	case !hasAddress && !asksForPassword:
		s.signIn.isAsked = false
	case isKnown:
		s.signIn.isAsked = !before.looksLikeSignIn
	default:
		s.signIn.isAsked = !s.signsInItself() && (hasAddress || isRedirected || s.offersSignIn(ctx))
	}
	if s.signIn.isAsked || isRedirected && s.places[arrived].isDirect && !s.signsInItself() {
		return true
	}
	if arrived >= 0 && !isRedirected {
		s.places[arrived] = place{isDirect: true}
	}
	if !isKnown && st.Kind.On == step.OnControl {
		s.places[st.Index] = place{looksLikeSignIn: hasAddress || asksForPassword}
	}
	return false
}

// signsInItself reports whether the rows' own steps deal with a password.
func (s *Shift) signsInItself() bool {
	return slices.ContainsFunc(s.Steps, func(st step.Step) bool { return st.Secret != "" || st.Kind.On == step.OnPerson })
}

// offersSignIn tells a sign-in form from another that has a password field.
func (s *Shift) offersSignIn(ctx context.Context) bool {
	buttons, err := s.call.Runner.View.Turn.Candidates(ctx, bridge.Target{Role: "button"}, bridge.Action{Name: "click"})
	return err != nil || slices.ContainsFunc(buttons, func(c bridge.Control) bool { return signInButton.MatchString(c.Label) })
}

// signInAgain runs the job's flow, or else hands the tab to the person. It then returns to the rows' page.
func (s *Shift) signInAgain(ctx context.Context, cause error) (err error) {
	if s.signIn.steps != nil {
		if err = s.runSignIn(ctx); err != nil && s.signIn.isAsked {
			return notSignedIn(ctx, cause, "The flow of signIn failed: "+plainMessage(err))
		}
	} else if err = s.aside(ctx, step.HandingOver("Sign in again, so that the job can go on")); err != nil && fault.Code(err) != code.NotMet {
		return notSignedIn(ctx, cause, "Have the person sign in and then resume, or give signIn, a flow that does it.")
	}
	if s.job.Todo.Start == "" {
		return nil
	}
	return s.goToStart(ctx)
}

func notSignedIn(ctx context.Context, cause error, why string) error {
	if ctx.Err() != nil {
		return ctx.Err()
	}
	return fault.Between("", cause, " "+why)
}

// runSignIn has the flow's steps follow the job's own, as its question lists them.
func (s *Shift) runSignIn(ctx context.Context) error {
	s.leaveRow()
	steps, route := slices.Clone(s.signIn.steps), flow.Route{Allowed: s.signIn.origins}
	for i := range steps {
		steps[i].Index += len(s.Steps)
	}
	p, err := s.call.Runner.Prepare(steps, s.usualTab())
	if err != nil {
		return err
	}
	_, err = s.call.Runner.Run(ctx, p, plan.Hooks{
		Found: func(_ context.Context, st step.Step, action bridge.Action) error {
			return route.Follow(st, action, s.call.Runner.View.Turn.Origin())
		},
		Question: func(st step.Step, _ bridge.Control, q *approval.Request) { q.Job = s.described(st.Index) },
	})
	return err
}
