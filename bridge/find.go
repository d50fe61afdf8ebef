package bridge

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/chromedp/cdproto/input"
)

const (
	// twinGrace lets the old half of a transition leave before twins are refused.
	twinGrace = 300 * time.Millisecond
	// leaveTime lets a search finish before its field is left, which could close it.
	leaveTime = time.Second
	// revealEvery spaces the deeper looks for a control that is not there.
	revealEvery = 500 * time.Millisecond
)

// Target says which control a step means: by Name, by Control, by Role and Within
// alone, or with none of them the focused one.
type Target struct {
	// Name is an exact name or visible label. Role "text" makes it plain visible text.
	Name, Role, Within string
	Control            *Control
	// Nth picks among twins in page order: 1 is the first, -1 the last.
	Nth int
	// Once looks a single time for a name that is absent, where Find would wait.
	Once bool
}

// search is the state of one Find.
type search struct {
	*Turn
	target   Target
	action   Action
	began    time.Time
	revealed time.Time
	hovered  point
	left     bool
}

// Find waits until the target is one control that the action can use now, and
// scrolls it into view. It refuses a required expect that already holds, so
// that the person is not asked in vain.
func (t *Turn) Find(ctx context.Context, target Target, action Action) (Control, error) {
	t.beginStep(action.Timeout)
	s := &search{Turn: t, target: target, action: action, began: time.Now()}
	var control Control
	err := t.until(ctx, t.deadline, func() (done bool, err error) {
		control, done, err = s.look(ctx)
		return done, err
	})
	return control, err
}

func (target Target) query(action Action, p placed) *query {
	q := &query{Intent: action.intent(), Name: target.Name, Role: target.Role, Within: p.narrowing(target.Within), Nth: target.Nth, Focused: target.Name+target.Role == "" && target.Control == nil}
	if target.Control != nil {
		q.Handle = &target.Control.handle
	}
	return q
}

func (s *search) look(ctx context.Context) (c Control, done bool, err error) {
	if d := s.openDialog(); d != nil {
		c, err = s.findInDialog(d, s.target, s.action)
		return c, true, err
	}
	if err := s.takeStopped(); err != nil {
		return c, true, err
	}
	if read(s.tab, func() bool { return s.tab.closed }) && s.acted && s.returnToOpener(ctx) {
		return c, false, errTabClosed
	}
	ref := s.target.Control
	if ref != nil {
		if err := s.stillThere(ctx, *ref); err != nil {
			return c, true, err
		}
	}
	expect := s.action.requiredExpect()
	answers, err := s.survey(ctx, []string{s.target.Within, expect.Within}, nil, func(p placed) stepRequest {
		if ref != nil && ref.document != p.document {
			return stepRequest{Expect: expect.forPage(p)}
		}
		granted := p.origin != "" && p.origin == s.action.GrantedOn
		if granted && p.alone && p.small && s.wantsTyping != p.document && len(s.action.followers()) > 0 {
			s.askedAhead = p.askHearing()
		}
		return s.findRequest(Next{s.target, s.action, granted}, p)
	})
	if err != nil {
		return c, !isOneOf(err, errGone, errDialog), err
	}

	matches, problems, count := s.bestMatches(answers)
	switch {
	case count == 0:
		return s.missed(ctx, answers)
	case count > 1:
		refusal := refuse(codeAmbiguous, "%d controls are named %q. Add within or role, or use a candidate's ref.", count, s.target.Name)
		refusal.Candidates = matches
		return c, !s.acted || time.Since(s.began) > twinGrace, refusal
	case problems[0].Kind != "":
		s.leaveFieldFor(matches[0], problems[0])
		return matches[0], !problems[0].mayPass(), problems[0].refusal(matches[0])
	case !expect.isZero() && expect.holdsBefore(s.URL(), answers, matches[0]):
		return matches[0], true, errAlreadyMet
	}
	return matches[0], true, nil
}

// leaveFieldFor leaves the last filled field, once, if that may be what keeps the control out of use.
func (s *search) leaveFieldFor(c Control, p problem) {
	stuck := (p.Kind == "covered" || p.Kind == "disabled") && time.Since(s.began) > min(leaveTime, s.action.Timeout*2/3)
	if n := len(s.filled); stuck && n > 0 && !s.left && c.Role != "option" {
		s.left = true
		s.filled[n-1].document.send("leaveFill")
	}
}

// bestMatches merges the documents' answers: a name beats a label, and a usable control an unusable twin.
func (s *search) bestMatches(answers survey) (matches []Control, problems []problem, count int) {
	best := -1
	for _, p := range answers.documents {
		f := answers.reports[p.document].Found
		if f == nil || f.Count == 0 {
			continue
		}
		score := 1 - f.Tier
		if first := f.Matches[0]; s.target.Name+s.target.Role == "" && first.Role != "page" || s.target.Name+s.target.Role != "" && !slices.Contains([]string{"covered", "disabled", "unsuited"}, first.Problem) {
			score += 2
		}
		if score > best || score == best && s.target.Name+s.target.Role == "" {
			best, matches, problems, count = score, nil, nil, 0
		}
		if score == best {
			matches, count = append(matches, s.controlsFrom(p, f.Matches...)...), count+f.Count
			for _, m := range f.Matches {
				problems = append(problems, problem{m.Problem, m.Detail, m.Options})
			}
		}
	}
	tellFramesApart(matches, answers.layout)
	return matches, problems, count
}

// missed tries what may bring the control to light, and words the refusal for when nothing does.
func (s *search) missed(ctx context.Context, answers survey) (Control, bool, error) {
	target := s.target
	if ref := target.Control; ref != nil {
		why := problem{Detail: "its frame is hidden"}
		if f := answers.reports[ref.document].Found; f != nil {
			why = f.Miss
		}
		return Control{}, true, why.refusal(*ref)
	}
	if time.Since(s.revealed) > revealEvery {
		s.revealed = time.Now()
		// A control that an earlier step has just called up needs only a moment, not a deep look.
		if s.acted && !target.Once && time.Since(s.began) < slowPoll && time.Until(s.deadline) > 2*slowPoll {
			s.revealed = s.began.Add(slowPoll - revealEvery)
		} else {
			for _, p := range answers.documents {
				if err := s.reveal(ctx, p.document, afterMiss); err != nil {
					return Control{}, !isOneOf(err, errGone, errDialog), err
				}
			}
			s.revealed = time.Now()
			return s.look(ctx)
		}
	}
	s.noteWithheld(answers.layout)
	advice, regionless := "Use a candidate's ref, or observe with find.", target.Within != ""
	for _, p := range answers.documents {
		f := answers.reports[p.document].Found
		if f == nil {
			continue
		}
		regionless = regionless && f.Miss.Kind == "no-region"
		if f.Miss.Kind == "only-text" {
			advice = "The page has it as plain text: add role \"text\" to aim at that."
		}
		if f.Hover != nil && *f.Hover != s.hovered {
			s.hovered = *f.Hover
			if at, why, err := s.surface(ctx, p.document, *f.Hover); err == nil && why.Kind == "" {
				sendMouse(p.frame.session, input.DispatchMouseEventTypeMouseMoved, at, input.MouseButtonNone, 0)
			}
		}
	}
	what := "control"
	if target.Role != "" {
		what = target.Role
	}
	switch {
	case target.Name+target.Role == "":
		return Control{}, true, refuse(codeNotFound, "The keyboard focus is in a frame that may not be read. Give a target.")
	case regionless:
		return Control{}, target.Once, refuse(codeNotFound, "No row, card, group, dialog or frame has the text %q. Observe with find, or scroll if the list loads as it goes.", target.Within)
	case target.Within != "":
		what += fmt.Sprintf(" within %q", target.Within)
	}
	return Control{}, target.Once, refuse(codeNotFound, "No %s is named %q. %s", what, target.Name, advice)
}

// stillThere checks a control's tab and document, and renews what only Chrome knows of it.
func (t *Turn) stillThere(ctx context.Context, c Control) error {
	if err := read(t.tab, t.tab.trouble); err != nil {
		return err
	}
	if c.tab != t.tab || c.document == nil || !read(t.tab, c.document.isCurrent) {
		return problem{Detail: "its page has been left or replaced"}.refusal(c)
	}
	if c.opaque {
		return t.reveal(ctx, c.document, likelyHosts)
	}
	return nil
}

// Candidates lists the controls that suit the action, disabled and password ones too,
// narrowed by the target's Role and Within. Of a great many, it keeps those nearest to its Name.
func (t *Turn) Candidates(ctx context.Context, target Target, action Action) ([]Control, error) {
	if d := t.openDialog(); d != nil {
		return t.dialogCandidates(d, action), nil
	}
	var controls []Control
	err := t.steadily(ctx, func() error {
		l, err := t.layout(ctx, target.Within)
		controls = nil
		for _, p := range l.documents {
			list, err := call[[]described](ctx, t, p.document, "listCandidates", target.query(action, p))
			if err != nil && (p.parent == nil || !errors.Is(err, errGone)) {
				return err
			}
			controls = append(controls, t.controlsFrom(p, list...)...)
		}
		tellFramesApart(controls, l)
		return err
	})
	return controls, err
}
