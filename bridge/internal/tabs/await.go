package tabs

import (
	"cmp"
	"context"
	"errors"
	"time"

	"fastbrowser/bridge/code"
	"fastbrowser/bridge/internal/refusal"
	"fastbrowser/bridge/internal/wire"
)

// SlowPoll catches what no event announces, such as the end of a CSS transition.
const SlowPoll = 100 * time.Millisecond

const closingTime = 500 * time.Millisecond

// Why a page does not answer. These are told apart with errors.Is.
var (
	ErrGone         = refusal.New(code.Stale, "The page was replaced while it was being used. Observe it again.")
	ErrDialog       = refusal.New(code.DialogOpen, "A JavaScript dialog is open and blocks the page. Read it in the observation, then click OK or Cancel.")
	ErrCrashed      = refusal.New(code.Crashed, "The page has crashed, or the browser discarded it to save memory. Run a navigate step to load it again.")
	ErrClosed       = refusal.New(code.NoTab, "The tab was closed. Give tab, with a handle from tabs, or navigate with tab \"new\".")
	ErrUnresponsive = refusal.New(code.Unresponsive, "The page does not answer: a script is running without end, the tab is asleep, or a dialog was open before the server attached. Wait and observe again, or run a navigate step to load it afresh.")
	ErrLoading      = refusal.New(code.Unresponsive, "The tab is still waiting for a page to load. Observe again later, or navigate elsewhere.")
	ErrDisconnected = refusal.New(code.BrowserUnavailable, "The browser has closed or stopped answering. Call again to reconnect or start it anew.")
	ErrRepost       = refusal.New(code.NavigationFailed, "That page came from a form, and loading it again would send the form again, so it was stopped. Navigate to a URL instead.")
)

// Trouble says why the tab cannot answer, if it is known not to.
func (t *Tab) Trouble() error { return read(t, t.trouble) }

func (t *Tab) trouble() error {
	switch {
	case isClosed(t.link.conn.Closed()):
		return ErrDisconnected
	case t.closed:
		return ErrClosed
	case t.crashed:
		return ErrCrashed
	case t.dialog != nil:
		return ErrDialog
	}
	return nil
}

// WhyGone is Trouble for a tab whose page has gone. A tab that closes loses its session a moment before Chrome says so.
func (t *Tab) WhyGone(ctx context.Context) error {
	deadline := time.Now().Add(closingTime)
	for {
		changed := t.Changed()
		awaited := read(t, func() bool { return t.setUp == nil && t.trouble() == nil })
		if !awaited || time.Now().After(deadline) || t.Pause(ctx, changed, time.Until(deadline)) != nil {
			return t.Trouble()
		}
	}
}

// Ready returns once the tab has a session and its frames are known.
func (t *Tab) Ready(ctx context.Context) error {
	if err := t.Trouble(); err != nil {
		return err
	}
	if err := t.Attach(ctx); err != nil {
		return err
	}
	if setUp := read(t, func() <-chan struct{} { return t.setUp }); setUp != nil {
		return t.Await(ctx, setUp)
	}
	return nil
}

// CheckPulse returns an error if it is the browser, and not only the page, that has stopped answering.
func (t *Tab) CheckPulse(ctx context.Context) error { return t.link.checkPulse(ctx) }

// Await races a reply against all that would keep it from ever coming.
func (t *Tab) Await(ctx context.Context, done <-chan struct{}) error {
	began := time.Now()
	for !isClosed(done) {
		var trouble error
		var changed <-chan struct{}
		limit, late := began.Add(Patience), ErrUnresponsive
		t.locked(func() {
			trouble, changed = t.trouble(), t.changed
			// Chrome holds commands back while a navigation is pending.
			if t.navigating {
				late = ErrLoading
				if !t.Deadline.IsZero() {
					limit = began.Add(SlowPoll)
				}
			}
		})
		if trouble != nil {
			return trouble
		}
		if t.Deadline.After(limit) {
			limit = t.Deadline
		}
		select {
		case <-done:
		case <-changed:
		case <-t.link.conn.Closed():
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(time.Until(limit)):
			if errors.Is(late, ErrLoading) && time.Since(began) < Patience {
				return late
			}
			t.locked(func() { t.hung = t.hung || errors.Is(late, ErrUnresponsive) })
			return cmp.Or(t.link.checkPulse(ctx), late)
		}
	}
	return nil
}

// Result awaits a command to the page. One that Chrome rejects was for a document that has gone.
func Result[R any](ctx context.Context, t *Tab, pending wire.Pending[R]) (R, error) {
	if err := t.Await(ctx, pending.Done()); err != nil {
		var none R
		return none, err
	}
	value, err := pending.Result()
	if err == nil {
		return value, nil
	}
	if errors.Is(err, wire.ErrDetached) {
		// The reason follows the detachment by a moment.
		_ = t.Pause(ctx, t.Changed(), 20*time.Millisecond)
	}
	if trouble := t.Trouble(); trouble != nil {
		return value, trouble
	}
	t.link.browser.options.Logger.Debug("a command failed", "cause", err)
	return value, ErrGone
}

// Pause returns when wake is closed, or after longest.
func (t *Tab) Pause(ctx context.Context, wake <-chan struct{}, longest time.Duration) error {
	select {
	case <-wake:
	case <-time.After(longest):
	case <-t.link.conn.Closed():
		return ErrDisconnected
	case <-ctx.Done():
		return ctx.Err()
	}
	return nil
}
