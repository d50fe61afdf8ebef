package tabs

import (
	"context"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/target"

	"fastbrowser/bridge/internal/wire"
)

// Welcome is what a new connection has for its first turn.
type Welcome struct {
	StartURL string
	Notes    []string
}

// Enter waits for the tab's lane. All else in this file is for whoever holds it.
func (t *Tab) Enter(ctx context.Context) error { return t.lane.enter(ctx) }

// Leave gives up the lane.
func (t *Tab) Leave() {
	t.Deadline = time.Time{}
	t.lane.leave()
}

// SwapWelcome takes what waits for the first turn, and leaves next in its place.
func (t *Tab) SwapWelcome(next Welcome) (waiting Welcome) {
	t.locked(func() { waiting, t.link.welcome = t.link.welcome, next })
	return waiting
}

// Drive raises the gate and readies the tab for input, without waiting.
func (t *Tab) Drive() {
	t.link.mu.Lock()
	defer t.link.mu.Unlock()
	if !t.driven {
		t.forgetOldInput()
		t.link.raiseGate()
		t.driven, t.gated, t.seen, t.sharing = true, true, Events{}, nil
	}
	// A background tab then keeps its timers and focus events, without being
	// brought forward. It stays on: switching it off would close open menus.
	if !t.emulated {
		t.emulated = true
		wire.Send(t.session, emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: true})
		if t.link.resumed {
			CancelDrag(t.session)
		}
	}
}

// AwaitGate returns once the browser has confirmed that the gate is up.
func (t *Tab) AwaitGate(ctx context.Context) error {
	_, err := Answer(ctx, read(t, func() wire.Pending[cdp.Empty] { return t.link.gate.up }))
	return err
}

// Release undoes Drive, and whatever the steps switched on.
func (t *Tab) Release() {
	t.link.mu.Lock()
	defer t.link.mu.Unlock()
	t.workers.unwanted = false
	t.fitBypass()
	t.stopWatching()
	if t.gated {
		t.ungate()
	}
	t.driven = false
}

// BeginStep forgets the events of the step before.
func (t *Tab) BeginStep() {
	t.locked(func() { t.seen = Events{} })
}

// NoteInput ends the epoch. What the tab's pages request from now on is the step's, or with step 0 the person's.
func (t *Tab) NoteInput(step int, frameOrigin string) {
	t.locked(func() {
		t.epoch++
		t.awaitDownloads()
		t.activity.Input(step, time.Now(), t.origin(), frameOrigin)
	})
}

// Revive lets commands be sent to a crashed or hung tab, so that a navigation can recover it.
func (t *Tab) Revive() { t.locked(func() { t.hung, t.crashed = false, false }) }

// BeginNavigation comes right before a navigate step's command. A replay, through the history, may send no form again.
func (t *Tab) BeginNavigation(replay bool) {
	t.locked(func() { t.replaying, t.seen.Navigated = replay, false })
}

// StopLoading gives up a navigation.
func (t *Tab) StopLoading() {
	t.locked(func() {
		wire.Send(t.session, page.StopLoading, cdp.Empty{})
		t.navigating, t.replaying = false, false
	})
}

// Close closes the tab, without waiting.
func (t *Tab) Close() {
	wire.Send(t.link.root, target.CloseTarget, target.CloseTargetParams{TargetID: t.id})
}

// CancelDrag ends an HTML drag, if there is one. Until then the page takes no click.
func CancelDrag(s wire.Session) {
	wire.Send(s, input.DispatchDragEvent, input.DispatchDragEventParams{Type: input.DispatchDragEventTypeDragCancel, Data: &input.DragData{Items: []*input.DragDataItem{}}})
}
