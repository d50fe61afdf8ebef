package tabs

import (
	"context"
	"sync/atomic"
	"time"

	"fastbrowser/bridge/code"
	"fastbrowser/bridge/internal/refusal"
)

const (
	mostWaiting = 16
	longestWait = 30 * time.Second
)

// lane makes the calls for one tab take turns, in the order of their arrival.
type lane struct {
	held    chan struct{}
	waiting atomic.Int32
}

func newLane() *lane { return &lane{held: make(chan struct{}, 1)} }

func (l *lane) enter(ctx context.Context) error {
	select {
	case l.held <- struct{}{}:
		return nil
	default:
	}
	defer l.waiting.Add(-1)
	if l.waiting.Add(1) > mostWaiting {
		return refusal.New(code.Busy, "This tab already has %d calls waiting, which is the limit. Wait for them to finish.", mostWaiting)
	}
	select {
	case l.held <- struct{}{}:
		return nil
	case <-time.After(longestWait):
		return refusal.New(code.Busy, "Another call has held this tab for the %s that a call may wait; it may be waiting for approval. Try again later.", longestWait)
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (l *lane) leave() { <-l.held }
