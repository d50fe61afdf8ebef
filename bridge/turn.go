package bridge

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/target"

	"fastbrowser/bridge/internal/wire"
)

// slowPoll catches what no event announces, such as the end of a CSS transition.
const slowPoll = 100 * time.Millisecond

// Turn is one caller's hold on a tab. It is for one goroutine, and must be ended.
type Turn struct {
	link *link
	tab  *tab
	held []*tab
	// opened is a tab made for this turn, which is closed again if it stays blank.
	opened *tab
	notes  []string
	// deadline is the current step's; a slow page is given until then.
	deadline time.Time

	// run is non-zero once a step has begun.
	run       int64
	gate      wire.Pending[cdp.Empty]
	gated     []*tab
	bypassing []*tab
	// filled holds the controls that were filled, selected or checked since the last click or key press.
	filled []Control
	// resumed is set when the run began on a page that a dialog had paused.
	resumed bool
	acted   bool
	ahead   answersAhead
	// wantsTyping is a document that was found to listen for what only real input brings.
	wantsTyping *document
	askedAhead  hearingQuestion
}

// Begin waits for the tab's lane, connecting to the browser first if need be.
func (b *Browser) Begin(ctx context.Context, choice TabChoice) (*Turn, error) {
	l, err := b.link(ctx)
	if err != nil {
		return nil, err
	}
	chosen, opened, err := l.choose(ctx, choice)
	if err != nil {
		return nil, err
	}
	t := &Turn{link: l}
	if opened && choice.New {
		t.opened = chosen
	}
	var startURL string
	if err = t.moveTo(ctx, chosen); err == nil {
		chosen.locked(func() {
			t.notes, l.notices = l.notices, nil
			startURL, l.startURL = l.startURL, ""
		})
	}
	if startURL != "" {
		err = t.start(ctx, startURL)
	}
	if err != nil {
		t.End()
		return nil, err
	}
	return t, nil
}

// start loads the operator's start page. If that fails, the caller can still go elsewhere.
func (t *Turn) start(ctx context.Context, url string) error {
	_, err := t.Act(ctx, Action{Name: "navigate", Text: url, Timeout: launchTimeout / 2})
	if err != nil && ctx.Err() == nil {
		t.note("The start page did not load: " + err.Error())
	}
	if ctx.Err() != nil && !t.acted {
		t.tab.locked(func() { t.link.startURL = url }) // for the next turn
	}
	t.release()
	t.run, t.acted = 0, false
	return ctx.Err()
}

func (t *Turn) moveTo(ctx context.Context, next *tab) error {
	if !slices.Contains(t.held, next) {
		if err := next.lane.enter(ctx); err != nil {
			return err
		}
		t.held = append(t.held, next)
	}
	t.tab = next
	if err := next.attach(ctx); err != nil {
		return err
	}
	if t.run != 0 {
		t.drive()
	}
	return nil
}

// beginStep starts the clock for one phase of a step.
func (t *Turn) beginStep(timeout time.Duration) {
	t.deadline = time.Now().Add(timeout)
	if t.run == 0 {
		t.run = t.link.browser.lastRun.Add(1)
		t.resumed = t.openDialog() != nil
		t.drive()
	}
}

// drive readies the tab for input. None of it is waited for here.
func (t *Turn) drive() {
	tab := t.tab
	tab.locked(func() {
		if !slices.Contains(t.gated, tab) {
			t.gated = append(t.gated, tab)
			t.gate = t.link.raiseGate()
			tab.gated, tab.seen = true, stepEvents{}
		}
		// A background tab then keeps its timers and focus events, without being
		// brought forward. It stays on: switching it off would close open menus.
		if !tab.emulated {
			tab.emulated = true
			wire.Send(tab.session, emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: true})
			if t.link.resumed {
				cancelDrag(tab.session)
			}
		}
	})
}

// cancelDrag ends an HTML drag, if there is one. Until then the page takes no click.
func cancelDrag(s wire.Session) {
	wire.Send(s, input.DispatchDragEvent, input.DispatchDragEventParams{Type: input.DispatchDragEventTypeDragCancel, Data: &input.DragData{Items: []*input.DragDataItem{}}})
}

// release undoes drive, and whatever the steps switched on.
func (t *Turn) release() {
	t.link.mu.Lock()
	defer t.link.mu.Unlock()
	for _, tab := range t.bypassing {
		tab.bypassWorkers(false)
	}
	for _, tab := range t.gated {
		tab.ungate()
	}
	t.gated, t.bypassing = nil, nil
}

// End gives up the lane.
func (t *Turn) End() {
	t.dropAhead()
	t.release()
	if t.opened != nil && !t.acted {
		wire.Send(t.link.root, target.CloseTarget, target.CloseTargetParams{TargetID: t.opened.id})
	}
	for _, tab := range t.held {
		tab.lane.leave()
	}
}

// Tab returns the handle of the tab that the turn is in now; empty if that is a new tab that was never used.
func (t *Turn) Tab() string {
	if t.opened != nil && !t.acted {
		return ""
	}
	return t.tab.name
}

// URL returns the tab's address; empty if it is not on an allowed origin.
func (t *Turn) URL() string {
	if url := read(t.tab, t.tab.url); isBlank(url) || t.link.browser.policy.allows(url) {
		return url
	}
	return ""
}

// Origin returns the origin of [Turn.URL].
func (t *Turn) Origin() string { return originName(t.URL()) }

// Notes returns what the caller should know about this turn, such as what could not be read.
func (t *Turn) Notes() []string { return t.notes }

func (t *Turn) note(text string) {
	if len(t.notes) < 8 && !slices.Contains(t.notes, text) {
		t.notes = append(t.notes, text)
	}
}

// Hold hands the tab to the person while they decide: the gate lets them
// navigate, and the control is outlined. Call resume when they have answered.
func (t *Turn) Hold(c Control) (resume func()) {
	t.dropAhead()
	outline := func(ids ...int) {
		if b := t.link.browser; c.document != nil && (b.attaches() || !b.options.Headless) {
			c.document.send("outline", ids)
		}
	}
	t.tab.locked(func() { t.tab.gated, t.tab.gatedUntil = false, time.Time{} })
	outline(c.handle.ID)
	return func() {
		outline()
		t.tab.locked(func() { t.tab.gated = slices.Contains(t.gated, t.tab) })
	}
}

// trouble says why the tab cannot answer, if it is known not to.
func (t *tab) trouble() error {
	switch {
	case isClosed(t.link.conn.Closed()):
		return errDisconnected
	case t.closed:
		return errTabClosed
	case t.crashed:
		return errCrashed
	case t.dialog != nil:
		return errDialog
	}
	return nil
}

// await races a reply against all that would keep it from ever coming.
func (t *Turn) await(ctx context.Context, done <-chan struct{}) error {
	tab, began := t.tab, time.Now()
	for !isClosed(done) {
		var trouble error
		var changed <-chan struct{}
		limit, late := began.Add(patience), errUnresponsive
		tab.locked(func() {
			trouble, changed = tab.trouble(), tab.changed
			// Chrome holds commands back while a navigation is pending.
			if tab.navigating {
				late = errLoading
				if !t.deadline.IsZero() {
					limit = began.Add(slowPoll)
				}
			}
		})
		if trouble != nil {
			return trouble
		}
		if t.deadline.After(limit) {
			limit = t.deadline
		}
		select {
		case <-done:
		case <-changed:
		case <-tab.link.conn.Closed():
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(time.Until(limit)):
			if late == errLoading && time.Since(began) < patience {
				return late
			}
			tab.locked(func() { tab.hung = tab.hung || late == errUnresponsive })
			return cmp.Or(t.link.checkPulse(ctx), error(late))
		}
	}
	return nil
}

// result awaits a command to the page. One that Chrome rejects was for a document that has gone.
func result[R any](ctx context.Context, t *Turn, pending wire.Pending[R]) (R, error) {
	if err := t.await(ctx, pending.Done()); err != nil {
		var none R
		return none, err
	}
	value, err := pending.Result()
	if err == nil {
		return value, nil
	}
	if errors.Is(err, wire.ErrDetached) {
		// The reason follows the detachment by a moment.
		_ = t.tab.pause(ctx, read(t.tab, func() chan struct{} { return t.tab.changed }), 20*time.Millisecond)
	}
	if trouble := read(t.tab, t.tab.trouble); trouble != nil {
		return value, trouble
	}
	t.link.browser.options.Logger.Debug("a command failed", "cause", err)
	return value, errGone
}

func (t *tab) pause(ctx context.Context, changed <-chan struct{}, longest time.Duration) error {
	select {
	case <-changed:
	case <-time.After(longest):
	case <-t.link.conn.Closed():
		return errDisconnected
	case <-ctx.Done():
		return ctx.Err()
	}
	return nil
}

// until calls look whenever the tab or its documents change, until it is done
// or the deadline has passed. It returns the error of the last look.
func (t *Turn) until(ctx context.Context, deadline time.Time, look func() (done bool, err error)) error {
	for round := 0; ; round++ {
		tab, began := t.tab, time.Now()
		changed := read(tab, func() chan struct{} { return tab.changed })
		done, err := look()
		if done || ctx.Err() != nil || !time.Now().Before(deadline) {
			return cmp.Or(ctx.Err(), err)
		}
		// A page that changes every frame must still get time to run.
		if round > 2 {
			if err := tab.pause(ctx, nil, min(time.Since(began), slowPoll)); err != nil {
				return err
			}
		}
		tab.locked(tab.watchDocuments)
		if err := tab.pause(ctx, changed, min(slowPoll, 15*time.Millisecond<<min(round, 3), time.Until(deadline))); err != nil {
			return err
		}
	}
}

// Pause returns when the page changes, or after a short while.
func (t *Turn) Pause(ctx context.Context) error {
	return t.tab.pause(ctx, read(t.tab, func() chan struct{} {
		t.tab.watchDocuments()
		return t.tab.changed
	}), slowPoll)
}
