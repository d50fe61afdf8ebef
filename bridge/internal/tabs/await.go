package tabs

import (
	"cmp"
	"context"
	"errors"
	"time"

	"fastbrowser/bridge/internal/refusal"
	"fastbrowser/bridge/internal/wire"
)

// SlowPoll catches what no event announces, such as the end of a CSS transition.
const SlowPoll = 100 * time.Millisecond

const closingTime = 500 * time.Millisecond

// Trouble says why the tab cannot answer, if it is known not to.
func (t *Tab) Trouble() error { return read(t, t.trouble) }

func (t *Tab) trouble() error {
	switch {
	case isClosed(t.link.conn.Closed()):
		return refusal.ErrDisconnected
	case t.closed:
		return refusal.ErrClosed
	case t.crashed:
		return refusal.ErrCrashed
	case t.dialog != nil:
		return refusal.ErrDialog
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
		limit, late := began.Add(Patience), refusal.ErrUnresponsive
		t.locked(func() {
			trouble, changed = t.trouble(), t.changed
			// Chrome holds commands back while a navigation is pending.
			if t.navigating {
				late = refusal.ErrLoading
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
			if errors.Is(late, refusal.ErrLoading) && time.Since(began) < Patience {
				return late
			}
			t.locked(func() { t.hung = t.hung || errors.Is(late, refusal.ErrUnresponsive) })
			return cmp.Or[error](t.link.checkPulse(ctx), late)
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
	return value, refusal.ErrGone
}

// Pause returns when wake is closed, or after longest.
func (t *Tab) Pause(ctx context.Context, wake <-chan struct{}, longest time.Duration) error {
	select {
	case <-wake:
	case <-time.After(longest):
	case <-t.link.conn.Closed():
		return refusal.ErrDisconnected
	case <-ctx.Done():
		return ctx.Err()
	}
	return nil
}
