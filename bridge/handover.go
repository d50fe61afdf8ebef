package bridge

import (
	"context"
	"errors"
	"time"

	"fastbrowser/bridge/code"
	"fastbrowser/bridge/internal/refusal"
	"fastbrowser/bridge/internal/script"
	"fastbrowser/bridge/internal/tabs"
)

// aftermath is how long into a wait a navigation may still be the work of the run's own input.
const aftermath = 5 * time.Second

// MayHaveWindow is false of a browser that is launched headless.
func (b *Browser) MayHaveWindow() bool { return b.tabs.MayHaveWindow() }

func (b *Browser) checkWindow(string) error {
	if !b.tabs.MayHaveWindow() {
		return refusal.New(code.NotEnabled, "The browser has no window to hand over: it runs headless, by --headless or for want of a display. Fill a secret instead, or ask the operator to start the server on a desktop.")
	}
	return nil
}

// Offer describes the page for a handover action, whose Control it becomes. It refuses
// an expect that already holds, so that the person is not called in vain.
func (t *Turn) Offer(ctx context.Context, action Action) (Control, error) {
	t.beginPhase(action.Timeout)
	before := t.readTab()
	now, err := t.surveyFor(ctx, action.Expect)
	switch {
	case err == nil:
		before = now
		if err := action.Expect.CheckUnmet(before); err != nil {
			return Control{}, err
		}
	case !refusal.IsOneOf(err, refusal.ErrGone, refusal.ErrDialog, refusal.ErrLoading, script.ErrOffOrigin, script.ErrErrorPage):
		return Control{}, err
	}
	return Control{URL: t.URL(), Origin: t.Origin(), offered: &before}, nil
}

// HandOver is [Turn.Hold] for a handover action: it also brings the tab forward, and lets
// the person type in it. Nothing is read or sent until resume is called.
func (t *Turn) HandOver() (resume func()) {
	t.tab.KeepKeyboard()
	resume = t.Hold(Control{})
	t.tab.FreeKeys()
	t.tab.NoteInput(0, "")
	t.last = lastInput{}
	if !t.tab.BringForward() {
		t.note("The attached browser is headless: the person has no window to work in, unless its provider shows one.")
	}
	// They may answer while the sign-in is still on its way back.
	t.tab.Share(0)
	return resume
}

// checkHandedBack has the page compared with what it was before the person had it.
func (a *attempt) checkHandedBack(ctx context.Context) (*armed, error) {
	if a.Control.offered == nil {
		return nil, refusal.New(code.Invalid, "A handover needs the Control that Offer returns.")
	}
	if a.returnToOpener(ctx) {
		a.tab.Share(0)
	}
	return &armed{before: *a.Control.offered}, nil
}

// share leaves the tab to the person during a step that only waits, and takes it back for any other.
func (t *Turn) share(k kind) (end func()) {
	switch {
	case !k.waits:
		for _, tab := range t.held {
			tab.Unshare()
		}
	case !t.acted:
		t.tab.Share(0)
	default:
		touched := t.tab.Share(aftermath)
		for _, document := range script.Installed(t.tab.State().Top) {
			document.OnTouch(touched)
		}
	}
	t.waiting = k.waits
	return func() { t.waiting = false }
}

// awaitReturn reports whether a tab that could not be read for being elsewhere has come back in time.
func (t *Turn) awaitReturn(ctx context.Context, err error) bool {
	for t.waiting && errors.Is(err, script.ErrOffOrigin) && time.Now().Before(t.deadline) {
		if t.tab.Pause(ctx, t.tab.Changed(), tabs.SlowPoll) != nil {
			return false
		}
		if state := t.tab.State(); state.Origin != "" || state.Closed {
			return true
		}
	}
	return false
}
