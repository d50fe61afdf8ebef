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

// startTimeout is how long the operator's start page may take.
const startTimeout = 15 * time.Second

// TabChoice says which tab a turn is for.
type TabChoice = tabs.Choice

// Turn is one caller's hold on a tab. It is for one goroutine, and must be ended.
type Turn struct {
	browser *Browser
	tab     *tabs.Tab
	held    []*tabs.Tab
	// opened is a tab made for this turn, which is closed again if it stays blank.
	opened *tabs.Tab
	notes  []string
	// replaced says that the caller's usual tab has closed.
	replaced bool
	// deadline is the current step's; a slow page is given until then.
	deadline time.Time

	// run is non-zero once a step has begun. step names the one under way, from its search to its verdict.
	run, step int64
	// resumed is set when the run began on a page that a dialog had paused; acted, once it has sent input.
	resumed, acted bool
	// waiting is set during a step that waits for a tab that is elsewhere to come back.
	waiting bool
	// guard is the one that may be up, and armed is what Find left for Act, if the step was granted.
	guard guard
	armed *armed
	// brought is the name of the control by which the last step was to be proven, if any.
	brought string
	// worked is the document of the last step's control.
	worked  *script.Document
	closing closingListing
	// sought is how the step's control was named, and stepIsOver says that the step has had its verdict.
	sought     Target
	stepIsOver bool

	last   lastInput
	inputs map[int]sentInput
	fills  keptFills
	// settlings counts how often the step has waited for earlier ones. disproved has those that turned out unproven.
	settlings int
	disproved []int
	// takenIn is when the page was last given a turn, and wantsTurn asks for one before the next reading.
	takenIn   time.Time
	wantsTurn bool
	// workerWasBusy is of the last reading, and workersHeard the time of the last answer that they had had by then.
	workerWasBusy bool
	workersHeard  time.Time
	// behind is the next reading of the control's document, if that has been sent right behind the input.
	behind *script.Question
}

// Begin waits for the tab's lane, connecting to the browser first if need be.
func (b *Browser) Begin(ctx context.Context, choice TabChoice) (*Turn, error) {
	chosen, opened, err := b.tabs.Choose(ctx, choice)
	if err != nil {
		return nil, err
	}
	t := &Turn{browser: b, step: b.lastStep.Add(1), inputs: map[int]sentInput{}, replaced: !choice.New && choice.Handle == "" && choice.Usual != "" && choice.Usual != chosen.Name()}
	if opened && choice.New {
		t.opened = chosen
	}
	if err = t.moveTo(ctx, chosen); err == nil {
		err = t.welcome(ctx)
	}
	if err != nil {
		t.End()
		return nil, err
	}
	if t.replaced {
		t.note("The window or tab that you worked in was closed. This is another one.")
	}
	return t, nil
}

// lostPage refuses to look for a control in the blank tab that has taken a closed one's place.
func (t *Turn) lostPage() error {
	if !t.replaced || !tabs.IsBlank(t.tab.State().URL) {
		return nil
	}
	return refusal.New(code.NoTab, "The window or tab that you worked in was closed, and its page with it. If the person still wants the task done, begin again with a navigate step.")
}

// welcome loads the operator's start page in a new browser. If that fails, the caller can still go elsewhere.
func (t *Turn) welcome(ctx context.Context) error {
	waiting := t.tab.SwapWelcome(tabs.Welcome{})
	if t.notes = waiting.Notes; waiting.StartURL == "" {
		return nil
	}
	_, err := t.Act(ctx, Action{Step: 1, Name: "navigate", Text: waiting.StartURL, Timeout: startTimeout})
	if err != nil && ctx.Err() == nil {
		t.note("The start page did not load: " + err.Error())
	}
	if ctx.Err() != nil && !t.acted {
		t.tab.SwapWelcome(waiting) // for the next turn
	}
	t.tab.Release()
	t.tab.ReturnKeyboard()
	t.run, t.acted, t.last = 0, false, lastInput{}
	return ctx.Err()
}

func (t *Turn) moveTo(ctx context.Context, next *tabs.Tab) error {
	if !slices.Contains(t.held, next) {
		if err := next.Enter(ctx); err != nil {
			return err
		}
		t.held = append(t.held, next)
	}
	t.tab, next.Deadline = next, t.deadline
	if err := next.Attach(ctx); err != nil {
		return err
	}
	if t.run != 0 {
		next.Drive()
	}
	if t.acted {
		next.HoldKeys()
	}
	return nil
}

// returnToOpener follows a pop-up that has closed itself back to where it came from.
func (t *Turn) returnToOpener(ctx context.Context) bool {
	closed, opener := t.tab, t.tab.Opener()
	if opener == nil || !closed.State().Closed || !isUsable(opener) || t.moveTo(ctx, opener) != nil {
		t.tab = closed
		return false
	}
	t.note("The tab closed, and the plan went on in the tab that had opened it.")
	return true
}

func isUsable(tab *tabs.Tab) bool {
	state := tab.State()
	return !state.Closed && state.Origin != ""
}

// beginPhase starts the clock for finding a step's control, or for acting on it.
func (t *Turn) beginPhase(timeout time.Duration) {
	t.allow(timeout)
	if t.stepIsOver {
		t.step, t.stepIsOver, t.settlings = t.browser.lastStep.Add(1), false, 0
	}
	if t.closing = (closingListing{}); t.run == 0 {
		t.run = t.browser.lastRun.Add(1)
		t.resumed = t.openDialog() != nil
		t.tab.Drive()
	}
}

// allow sets the deadline.
func (t *Turn) allow(timeout time.Duration) {
	t.deadline = time.Now().Add(timeout)
	for _, tab := range t.held {
		tab.Deadline = t.deadline
	}
}

// End gives up the lane.
func (t *Turn) End() {
	t.standDown()
	if t.opened != nil && !t.acted {
		t.opened.Close()
	}
	for _, tab := range t.held {
		tab.Release()
		if t.acted {
			tab.ReturnKeyboard()
		}
		tab.Leave()
	}
}

// Tab returns the handle of the tab that the turn is in now; empty if that is a new tab that was never used.
func (t *Turn) Tab() string {
	if t.opened != nil && !t.acted {
		return ""
	}
	return t.tab.Name()
}

// URL returns the tab's address; empty if it is not on an allowed origin.
func (t *Turn) URL() string { return readableURL(t.tab.State()) }

func readableURL(state tabs.State) string {
	if state.Origin != "" || tabs.IsBlank(state.URL) {
		return state.URL
	}
	return ""
}

// Origin returns the origin of [Turn.URL]. A blank pop-up has its opener's.
func (t *Turn) Origin() string { return t.tab.State().Origin }

// Notes returns what the caller should know about this turn, such as what could not be read.
func (t *Turn) Notes() []string {
	t.noteAnswered()
	return t.notes
}

func (t *Turn) note(text string) {
	if text != "" && len(t.notes) < 8 && !slices.Contains(t.notes, text) {
		t.notes = append(t.notes, text)
	}
}

// Hold hands the tab to the person while they decide: the gate lets them
// navigate, and the control is outlined. Call resume when they have answered.
func (t *Turn) Hold(c Control) (resume func()) {
	t.standDown()
	outline := func(ids ...int) {
		if c.document != nil && t.browser.tabs.MayHaveWindow() {
			c.document.Outline(ids...)
		}
	}
	var takeBack []func()
	for _, tab := range t.held {
		takeBack = append(takeBack, tab.Lend())
	}
	t.tab.ReturnKeyboard()
	outline(c.handle.ID)
	return func() {
		outline()
		for _, again := range takeBack {
			again()
		}
	}
}

func (t *Turn) layout(ctx context.Context, regions ...string) (script.Layout, error) {
	l, err := t.browser.script.Layout(ctx, t.tab, regions...)
	for t.awaitReturn(ctx, err) {
		l, err = t.browser.script.Layout(ctx, t.tab, regions...)
	}
	if l.Crowded {
		t.note(fmt.Sprintf("The page has more than %d frames; the rest are not read.", script.MostFrames))
	}
	return l, err
}

// until calls look whenever the tab or its documents change, until it is done
// or has begun after the deadline. It returns the error of the last look.
func (t *Turn) until(ctx context.Context, deadline time.Time, look func() (done bool, err error)) error {
	for round := 0; ; round++ {
		tab, began := t.tab, time.Now()
		changed := tab.Changed()
		done, err := look()
		if done || ctx.Err() != nil || !began.Before(deadline) {
			return cmp.Or(ctx.Err(), err)
		}
		// A page that changes every frame must still get time to run.
		if round > 2 {
			if err := tab.Pause(ctx, nil, min(time.Since(began), tabs.SlowPoll)); err != nil {
				return err
			}
		}
		script.Watch(tab)
		if err := tab.Pause(ctx, changed, min(tabs.SlowPoll, 15*time.Millisecond<<min(round, 3), time.Until(deadline))); err != nil {
			return err
		}
	}
}

// steadily repeats a reading that a navigation cut short.
func (t *Turn) steadily(ctx context.Context, read func() error) error {
	return t.until(ctx, time.Now().Add(proof.LongestTimer), func() (bool, error) {
		err := read()
		return !errors.Is(err, refusal.ErrGone), err
	})
}

// Pause returns when the page changes, or after a short while.
func (t *Turn) Pause(ctx context.Context) error {
	changed := t.tab.Changed()
	script.Watch(t.tab)
	return t.tab.Pause(ctx, changed, tabs.SlowPoll)
}
