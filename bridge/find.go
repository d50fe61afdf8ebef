package bridge

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"fastbrowser/bridge/code"
	"fastbrowser/bridge/internal/proof"
	"fastbrowser/bridge/internal/refusal"
	"fastbrowser/bridge/internal/script"
	"fastbrowser/bridge/internal/tabs"
)

const (
	// lowestTier is the weakest way to match a name: see Found in page/types.d.ts.
	lowestTier = 2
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
	// Whole says that plain text must be all of its element's text, and not a part of it.
	Whole bool
	// Once looks a single time for a name that is absent, where Find would wait.
	Once bool
}

// isFocus reports whether the target is whatever has the focus.
func (target Target) isFocus() bool { return target.Name+target.Role == "" && target.Control == nil }

func (target Target) query(why script.Intent, p script.Placed) *script.Query {
	q := &script.Query{Intent: why, Name: target.Name, Role: target.Role, Within: p.Narrowing(target.Within), Nth: target.Nth, Whole: target.Whole, Focused: target.isFocus()}
	if target.Control != nil {
		q.Handle = &target.Control.handle
	}
	return q
}

// search is the state of one Find.
type search struct {
	*Turn
	target Target
	action Action
	kind   kind
	// check is the one that Act will make.
	check check

	// left is when the last field was, if it has been.
	began, revealed, left time.Time
	hovered               script.Point
	// waiting is set after the first look; commits, once the control is known to be one that may send a form.
	waiting, commits bool
	// hasPressed says that a picker which outlasts the leaving of its field has been told to close.
	hasPressed bool
	// now is the latest reading.
	now proof.Reading
}

// Find waits until the target is one control that the action can use now, and
// scrolls it into view. It refuses a required expect that already holds, so
// that the person is not asked in vain.
func (t *Turn) Find(ctx context.Context, target Target, action Action) (Control, error) {
	if err := t.lostPage(); err != nil {
		return Control{}, err
	}
	t.beginPhase(action.Timeout)
	kind := kindOf(action)
	defer t.share(kind)()
	for t.sought = target; ; t.allow(action.Timeout) {
		s := &search{Turn: t, target: target, action: action, kind: kind, check: kind.checkOf(action), began: time.Now()}
		var control Control
		err := t.until(ctx, t.deadline, func() (done bool, err error) {
			control, done, err = s.look(ctx)
			return done, err
		})
		if !errors.Is(err, errBehind) {
			return control, err
		}
		if err := t.settle(ctx, pause{commits: s.commits, timeout: action.Timeout}); err != nil {
			return Control{}, err
		}
	}
}

func (s *search) look(ctx context.Context) (c Control, done bool, err error) {
	if d := s.openDialog(); d != nil {
		c, err = s.findInDialog(d, s.target, s.kind)
		c.MayBringNext = s.action.Expect.Enables != nil
		return c, true, err
	}
	if err := s.missedDialog(s.target, s.kind); err != nil {
		return c, true, err
	}
	if err := s.tab.TakeStopped(); err != nil {
		return c, true, err
	}
	if s.acted && s.returnToOpener(ctx) {
		return c, false, refusal.ErrClosed
	}
	if ref := s.target.Control; ref != nil {
		if err := s.stillThere(ctx, *ref); err != nil {
			return c, true, err
		}
	}
	answers, err := s.askAll(ctx)
	if err != nil {
		return c, !refusal.IsOneOf(err, refusal.ErrGone, refusal.ErrDialog), err
	}
	if s.isAhead(answers) {
		return c, true, errBehind
	}
	c, done, err = s.conclude(ctx, answers)
	if !done && s.action.EndWhenIdle && ctx.Err() == nil && time.Since(cmp.Or(s.left, s.began)) >= proof.Patience && s.now.IsIdle(time.Until(s.deadline)) {
		return c, true, proof.EndedIdle(err)
	}
	s.waiting = true
	return c, done, err
}

// askAll asks the likeliest document last. If the step is granted, and no other has
// a match, that one also checks the control that it finds and arms its guard.
func (s *search) askAll(ctx context.Context) (script.Survey, error) {
	l, err := s.layout(ctx, s.target.Within, s.action.Expect.Within)
	if err != nil {
		return script.Survey{}, err
	}
	likeliest := s.likeliest(l)
	granted := s.kind.checksEarly && likeliest.Origin != "" && s.action.IsGrantedOn != nil && s.action.IsGrantedOn(likeliest.Origin)
	answers, now, err := s.survey(ctx, l, likeliest, func(p script.Placed, sofar script.Survey) script.Request {
		request := script.Request{Submits: s.check.submits, Signs: s.action.SeeThrough}
		if granted {
			request = s.check.request(p, p.Document == likeliest && !hasMatch(sofar))
		} else if s.kind.submits {
			request.Expect = expectIn(s.action.Expect, p)
		}
		request.Idle = s.waiting && s.action.EndWhenIdle
		if ref := s.target.Control; ref == nil || ref.document == p.Document {
			request.Find = s.target.query(s.check.preparation.Intent, p)
			request.Find.Brought = s.brought != "" && s.brought == s.target.Name
		}
		return request
	})
	if s.now = now; err == nil && granted && answers.Reports[likeliest].Prepared == nil {
		s.guard = guard{} // it armed none
	}
	return answers, err
}

// isAhead reports whether the page must first finish what earlier inputs began, or what leaving the last field has.
func (s *search) isAhead(answers script.Survey) bool {
	for d, report := range answers.Reports {
		if !report.Commits {
			continue
		}
		// The page leaves the field itself, unless that is in another frame.
		if s.commits = true; s.worked != nil && s.worked != d && s.worked.Frame.IsCurrent() && s.check.submits == "click" {
			s.worked.LeaveFill()
			s.worked = nil
			return true
		}
	}
	return !s.kind.waits && s.isBehind(s.now, pause{commits: s.commits, timeout: s.action.Timeout})
}

func (s *search) likeliest(l script.Layout) *script.Document {
	guess := s.worked
	if ref := s.target.Control; ref != nil {
		guess = ref.document
	}
	if slices.ContainsFunc(l.Documents, func(p script.Placed) bool { return p.Document == guess }) {
		return guess
	}
	return l.Documents[len(l.Documents)-1].Document
}

func hasMatch(answers script.Survey) bool {
	for _, report := range answers.Reports {
		if report.Found != nil && report.Found.Count > 0 {
			return true
		}
	}
	return false
}

func (s *search) conclude(ctx context.Context, answers script.Survey) (c Control, done bool, err error) {
	matches, problems, count := s.bestMatches(answers)
	switch {
	case count == 0:
		return s.missed(ctx, answers)
	case count > 1:
		refused := refusal.New(code.Ambiguous, "%d controls are named %q. Add within, role or nth, or use a candidate's ref.", count, s.target.Name)
		refused.Candidates = matches
		return c, !s.acted || time.Since(s.began) > proof.Moment && s.now.IsAtRest(), refused // the old half of a transition may yet leave
	case matches[0].Role == "page" && s.kind.use != "press":
		return c, false, refusal.New(code.NotFound, "No control has the keyboard focus. Give a target.")
	case problems[0].Kind != "":
		s.leaveFieldFor(matches[0], problems[0])
		s.movePointer(ctx, answers)
		return matches[0], !mayPass(problems[0]), matches[0].refusal(problems[0])
	}
	c = matches[0]
	c.URL, c.BesidePassword = answers.AddressOf(c.document), s.now.AsksForPassword()
	before := s.now
	before.State, c.MayBringNext = c.State, s.action.Expect.MayBringNext(before)
	if err := s.action.Expect.CheckUnmet(before); s.kind.submits && s.action.After == nil && err != nil {
		return c, true, err
	}
	if c.MayRepeat, err = s.checkRepeat(s.action, c); err != nil {
		return c, true, err
	}
	// A check that did not pass is made again by Act, which can wait, and says why.
	if answers.Reports[c.document].Prepared != nil && before.Lost == "" {
		s.armed, _, _ = s.armControl(ctx, c, s.check, answers, s.now)
	}
	return c, true, nil
}

// leaveFieldFor leaves the last filled field, once, if that may be what keeps the control out of use.
func (s *search) leaveFieldFor(c Control, p script.Problem) {
	stuck := (p.Kind == "covered" || p.Kind == "disabled") && (time.Since(s.began) > proof.Moment && s.now.IsAtRest() || time.Since(s.began) > s.action.Timeout*2/3)
	if stuck && s.left.IsZero() && c.Role != "option" {
		s.left = time.Now()
		cmp.Or(s.worked, c.document).LeaveFill()
	} else if stuck && p.Kind == "covered" && s.acted && c.Role != "option" && !s.hasPressed && time.Since(s.left) > proof.Moment {
		s.hasPressed = true
		c.document.ClosePicker(c.handle)
	}
}

// bestMatches merges the documents' answers: a name beats a label, and a usable control an unusable twin.
func (s *search) bestMatches(answers script.Survey) (matches []Control, problems []script.Problem, count int) {
	best, unnamed := -1, s.target.Name+s.target.Role == ""
	for _, p := range answers.Documents {
		f := answers.Reports[p.Document].Found
		if f == nil || f.Count == 0 {
			continue
		}
		score := lowestTier - f.Tier
		if first := f.Matches[0]; unnamed && first.Role != "page" || !unnamed && !slices.Contains([]string{"covered", "disabled", "unsuited"}, first.Problem) {
			score += lowestTier + 1
		}
		if score > best || score == best && unnamed {
			best, matches, problems, count = score, nil, nil, 0
		}
		if score == best {
			matches, count = append(matches, s.controlsFrom(p, f.Matches...)...), count+f.Count
			for _, m := range f.Matches {
				problems = append(problems, script.Problem{Kind: m.Problem, Detail: m.Detail, Options: m.Options})
			}
		}
	}
	tellFramesApart(matches, answers.Layout)
	return matches, problems, count
}

// missed tries what may bring the control to light, and words the refusal for when nothing does.
func (s *search) missed(ctx context.Context, answers script.Survey) (Control, bool, error) {
	if ref := s.target.Control; ref != nil {
		why := script.Problem{Detail: "its frame is hidden"}
		if f := answers.Reports[ref.document].Found; f != nil {
			why = f.Miss
		}
		return Control{}, true, ref.refusal(why)
	}
	if s.isTimeToReveal() {
		for _, p := range answers.Documents {
			if err := p.Reveal(ctx, script.AfterMiss); err != nil {
				return Control{}, !refusal.IsOneOf(err, refusal.ErrGone, refusal.ErrDialog), err
			}
		}
		s.revealed = time.Now()
		return s.look(ctx)
	}
	s.noteWithheld(answers.Layout)
	s.movePointer(ctx, answers)
	return Control{}, s.target.Once || s.target.isFocus(), s.notFound(answers)
}

func (s *search) isTimeToReveal() bool {
	// A control that an earlier step has just called up needs only a moment, not a deep look.
	expected := s.acted && !s.target.Once && time.Since(s.began) < tabs.SlowPoll && time.Until(s.deadline) > 2*tabs.SlowPoll
	return !expected && time.Since(s.revealed) > revealEvery
}

// movePointer brings out the controls that a row shows only under the pointer, or takes that off a toast.
func (s *search) movePointer(ctx context.Context, answers script.Survey) {
	for _, p := range answers.Documents {
		if f := answers.Reports[p.Document].Found; f != nil && f.Hover != nil && *f.Hover != s.hovered {
			s.hovered = *f.Hover
			restPointer(ctx, p.Document, *f.Hover)
		}
	}
}

func (s *search) notFound(answers script.Survey) error {
	target := s.target
	advice, regionless := "Use a candidate's ref, or observe with find.", target.Within != ""
	for _, report := range answers.Reports {
		if f := report.Found; f != nil {
			if regionless = regionless && f.Miss.Kind == "no-region"; f.Miss.Kind == "only-text" {
				advice = "The page has it as plain text: add role \"text\" to aim at that."
			} else if f.Miss.Kind == "too-few" {
				return refusal.New(code.NotFound, "There are only %s such controls, so nth %d names none. Observe with find.", f.Miss.Detail, target.Nth)
			}
		}
	}
	what := cmp.Or(target.Role, "control")
	switch {
	case target.isFocus():
		return refusal.New(code.NotFound, "The keyboard focus is in a frame that may not be read. Give a target.")
	case regionless:
		return refusal.New(code.NotFound, "No row, card, group, dialog or frame has the text %q. Observe with find, or scroll if the list loads as it goes.", target.Within)
	case target.Within != "":
		what += fmt.Sprintf(" within %q", target.Within)
	}
	if target.Name == "" {
		return refusal.New(code.NotFound, "There is no %s. %s", what, advice)
	}
	return refusal.New(code.NotFound, "No %s is named %q. %s", what, target.Name, advice)
}

// Candidates lists the controls that suit the action, disabled and password ones too,
// narrowed by the target's Role and Within. Of a great many, it keeps those nearest to its Name.
func (t *Turn) Candidates(ctx context.Context, target Target, action Action) ([]Control, error) {
	kind := kindOf(action)
	if d := t.openDialog(); d != nil {
		if !isRegion(d, target.Within) {
			return nil, nil
		}
		return t.dialogCandidates(d, kind), nil
	}
	var controls []Control
	err := t.steadily(ctx, func() error {
		l, err := t.layout(ctx, target.Within)
		controls = nil
		for _, p := range l.Documents {
			list, err := p.Candidates(ctx, target.query(kind.preparation(action).Intent, p))
			if err != nil && (p.Parent == nil || !errors.Is(err, refusal.ErrGone)) {
				return err
			}
			controls = append(controls, t.controlsFrom(p, list...)...)
		}
		tellFramesApart(controls, l)
		return err
	})
	return controls, err
}

// IsIdle is for a caller that waits from began to deadline in looks of its own. It reports whether [Turn.Find] would now stop waiting.
func (t *Turn) IsIdle(ctx context.Context, action Action, began, deadline time.Time) bool {
	if !action.EndWhenIdle || t.openDialog() != nil {
		return false
	}
	l, err := t.layout(ctx)
	if err != nil {
		return false // the caller's next look says why
	}
	_, now, err := t.survey(ctx, l, nil, func(script.Placed, script.Survey) script.Request { return script.Request{Idle: true} })
	return err == nil && time.Since(began) >= proof.Patience && now.IsIdle(time.Until(deadline))
}

// EndedIdle adds to a refusal that its wait ended because the page was idle.
func EndedIdle(err error) error { return proof.EndedIdle(err) }
