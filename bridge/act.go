package bridge

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"time"
)

// longestMotion is how long a click waits for its control to stop moving.
const longestMotion = 1500 * time.Millisecond

// Action is one step, with everything resolved.
type Action struct {
	// Name is click, double_click, right_click, fill, select, check, uncheck,
	// press, drag, upload, navigate, hover, scroll or wait.
	Name string
	// Control is what [Turn.Find] returned; Drop is where a drag ends.
	Control, Drop Control
	// Text is the text to fill, the key to press, the direction to scroll or the place to navigate to.
	Text string
	// Values are option labels, or the paths of files.
	Values []string
	// Keys types Text key by key. Secret lets it into a password field, and hides that field's value from then on.
	Keys, Secret bool
	Expect       Expect
	// Timeout bounds the wait for the control, and again that for the postcondition.
	Timeout time.Duration
	// Shown says that the person was shown the control's URL, which must then not have changed.
	Shown bool
	// GrantedOn is an origin on which the action is approved already. There [Turn.Find]
	// also makes the checks that precede the input, and focuses a field.
	GrantedOn string
	// Last says that no step follows that would notice the page undoing this one.
	Last bool
	// Next, if set, is the step that will follow.
	Next *Next
	// Closing, if set, is the observation that will follow instead.
	Closing *View
}

// Outcome is what is known of an action, whether or not it also returned an error.
type Outcome struct {
	// Sent is true if input may have reached the page.
	Sent bool
	// Verified is true if the page showed the postcondition.
	Verified bool
	// Evidence is a fixed phrase, with nothing from the page in it.
	Evidence string
	// Download is the path of the file that was expected.
	Download string
	// Next is set if the granted fill that follows was begun too. The error is then that of the first that is not verified.
	Next *Batched
}

const (
	evidenceValue    = "field holds the value"
	evidenceChosen   = "option is selected"
	evidenceState    = "control has the state"
	evidenceAlready  = "already in that state"
	evidenceFiles    = "input holds the files"
	evidenceLoaded   = "page loaded"
	evidenceExpect   = "postcondition holds"
	evidenceChanged  = "page changed"
	evidenceHovered  = "pointer is over the control"
	evidenceScrolled = "scrolled"
	evidenceAtEnd    = "already at the end"
)

// kind is how one action is carried out.
type kind struct {
	// use is what the action needs of its control; see Use in page/types.d.ts.
	use string
	// blind actions have no outcome of their own, so their expect must be false
	// beforehand, and they read earlier fills again in case they submit them.
	blind   bool
	perform func(*attempt, context.Context) error
}

func kindOf(name string) kind {
	switch name {
	case "click", "double_click", "right_click":
		return kind{"click", true, (*attempt).click}
	case "press":
		return kind{"press", true, (*attempt).press}
	case "drag":
		return kind{"click", true, (*attempt).drag}
	case "fill":
		return kind{"fill", false, (*attempt).fill}
	case "select":
		return kind{"select", false, (*attempt).choose}
	case "check", "uncheck":
		return kind{"check", false, (*attempt).check}
	case "upload":
		return kind{"upload", false, (*attempt).upload}
	case "navigate":
		return kind{"", false, (*attempt).navigate}
	case "hover":
		return kind{"point", false, (*attempt).hover}
	case "scroll":
		return kind{"point", false, (*attempt).scroll}
	case "wait":
		return kind{"point", false, (*attempt).wait}
	}
	return kind{}
}

func (a Action) intent() intent {
	i := intent{Use: kindOf(a.Name).use, Secret: a.Secret}
	switch a.Name {
	case "select":
		i.Values = a.Values
	case "double_click", "right_click":
		i.SeldomControl = true
	case "press":
		i.Command = slices.Contains([]string{"enter", "tab", "shift+tab", "escape"}, strings.ToLower(a.Text))
	}
	return i
}

func (a Action) requiredExpect() Expect {
	if kindOf(a.Name).blind {
		return a.Expect
	}
	return Expect{}
}

// Validate refuses an action that could never run here. It touches no browser.
func (b *Browser) Validate(a Action) error {
	switch {
	case kindOf(a.Name).perform == nil:
		return refuse(codeInvalid, "There is no action %q.", a.Name)
	case a.Expect.Download != "" && b.options.DownloadDir == "":
		return refuse(codeNotEnabled, "Downloads are off. The operator can turn them on with --download-dir.")
	case a.Name == "press":
		_, err := parseChord(a.Text)
		return err
	case a.Name == "navigate":
		return b.checkDestination(a.Text)
	}
	return nil
}

// attempt is one action under way.
type attempt struct {
	*Turn
	Action
	outcome Outcome
	// proving is the outcome that awaits its proof: in a batch, a later fill's.
	proving  *Outcome
	evidence string
	// armed is the document whose guard may still be up.
	armed *document
	// pointed is set when the guard must have seen the input land.
	pointed bool
	// looksAhead is set when the control's own outcome is all there is to prove, so that Next can be asked with it.
	looksAhead bool
	// alone is set when the control's document is the only one that is read.
	alone bool

	before      facts
	urlBefore   string
	topBefore   *frame
	unmetBefore bool
	fresh       bool
}

// Act checks the control again, sends the input once, and waits for the proof.
func (t *Turn) Act(ctx context.Context, action Action) (Outcome, error) {
	if err := cmp.Or(ctx.Err(), t.link.browser.Validate(action)); err != nil {
		return Outcome{}, err
	}
	t.beginStep(action.Timeout)
	a := &attempt{Turn: t, Action: action, urlBefore: t.URL()}
	a.proving = &a.outcome
	t.tab.locked(func() { t.tab.seen, a.topBefore = stepEvents{}, t.tab.top() })
	if action.Expect.Download != "" {
		defer t.link.expectDownload()()
	}
	perform := kindOf(action.Name).perform
	if action.Control.dialog != nil {
		perform = (*attempt).answerDialog
	}
	err := perform(a, ctx)
	// Input that a hung page has yet to take must still meet the guard, which then expires by itself.
	if a.armed != nil && (!a.outcome.Sent || !errors.Is(err, errUnresponsive) && ctx.Err() == nil) {
		a.armed.send("disarm")
	}
	if err == nil {
		a.proving.Evidence, a.proving.Verified = a.evidence, a.evidence != evidenceChanged
	}
	return a.outcome, err
}

// prepare has the page check the control once more and arm its guard, in the
// same round trip as the other checks that must come right before the input.
func (a *attempt) prepare(ctx context.Context, c Control, p preparation) (ready prepared, err error) {
	p.Handle = c.handle
	first, blind := !a.outcome.Sent, kindOf(a.Name).blind
	expect := Expect{}
	if first {
		expect = a.Expect
	}
	began := time.Now()
	err = a.until(ctx, a.deadline, func() (bool, error) {
		if err := a.stillThere(ctx, c); err != nil {
			return true, err
		}
		if first && a.Shown && movedOn(c.URL, a.controlsFrom(placed{document: c.document}, described{})[0].URL) {
			return true, problem{Detail: "the page's address changed while the person was deciding"}.refusal(c)
		}
		p.Settled = time.Since(began) > longestMotion || time.Until(a.deadline) < 2*slowPoll
		a.armed = c.document
		answers, err := a.survey(ctx, []string{expect.Within}, c.document, func(d placed) stepRequest {
			if d.document != c.document {
				return a.checkRequest(expect, blind, d, nil)
			}
			a.alone = d.alone
			return a.checkRequest(expect, blind, d, &p)
		})
		if err != nil {
			return true, err
		}
		for _, report := range answers.reports {
			if report.Lost != "" {
				return true, refuse(codeValueMismatch, "The field %q no longer holds what it was given, so nothing was submitted. If the page reformats it, fill it again with expect.value.", report.Lost)
			}
		}
		ready = prepared{Problem: problem{Kind: "hidden"}}
		if answer := answers.reports[c.document].Prepared; answer != nil {
			ready = *answer
		}
		if ready.Problem.Kind == "" && ready.Point != (point{}) {
			if ready.Point, ready.Problem, err = a.surface(ctx, c.document, ready.Point); err != nil {
				return true, err
			}
		}
		if ready.Problem.Kind != "" {
			if c.document.parent != nil {
				c.document.send("disarm")
			}
			return !ready.Problem.mayPass(), ready.Problem.refusal(c)
		}
		if !expect.isZero() {
			c.State = ready.State
			a.before, a.unmetBefore = answers.facts(), !expect.holdsBefore(a.URL(), answers, c)
			if blind && !a.unmetBefore {
				return true, errAlreadyMet
			}
		}
		return true, nil
	})
	// A page that has its own service worker is left to it.
	if err == nil && p.Gesture != "type" && p.Gesture != "none" && !ready.Controlled {
		a.bypassWorkers()
	}
	return ready, err
}

// checkRequest is what a document is asked right before the input.
func (t *Turn) checkRequest(expect Expect, blind bool, d placed, p *preparation) stepRequest {
	request := stepRequest{Expect: expect.forPage(d), Prepare: p}
	for _, field := range t.filled {
		if blind && field.document == d.document {
			request.Fills = append(request.Fills, field.handle.ID)
		}
	}
	return request
}

// movedOn ignores a plain anchor, which pages rewrite as they are scrolled.
func movedOn(from, to string) bool {
	place := func(address string) string {
		if page, fragment, _ := strings.Cut(address, "#"); !strings.ContainsAny(fragment, "/=") {
			return page
		}
		return address
	}
	return place(from) != place(to)
}

func (t *Turn) bypassWorkers() {
	if !slices.Contains(t.bypassing, t.tab) {
		t.bypassing = append(t.bypassing, t.tab)
		t.tab.locked(func() { t.tab.bypassWorkers(true) })
	}
}

// beginInput is the last thing before any input: from here on, it may have been sent.
func (a *attempt) beginInput(ctx context.Context) error {
	if _, err := answer(ctx, a.gate); err != nil {
		return err
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	a.markSent()
	if kindOf(a.Name).blind {
		a.filled = nil
	}
	return nil
}

func (a *attempt) markSent() {
	if !a.outcome.Sent {
		a.outcome.Sent, a.acted = true, true
		a.deadline = time.Now().Add(a.Timeout)
		a.tab.locked(func() { a.tab.epoch++ })
	}
}

// takeStopped reports, once, a navigation that the gate stopped.
func (t *Turn) takeStopped() error {
	var seen stepEvents
	t.tab.locked(func() {
		seen = t.tab.seen
		t.tab.seen.stopped, t.tab.seen.reposted = "", false
	})
	switch {
	case seen.reposted:
		return errRepost
	case seen.stopped != "":
		return t.link.browser.policy.stopped(seen.stopped)
	}
	return nil
}
