package controller

import (
	"context"
	"maps"
	"slices"
	"sync"

	"fastbrowser/server/internal/result"
)

const mostTold = 16

// news is what a caller has been told of input that was sent. If it did not read that, its next call is told again.
type news struct {
	mu   sync.Mutex
	told []told
	lost *result.Interrupted
	// running maps each of its runs' "ended" to its "cancelled".
	running map[chan struct{}]<-chan struct{}
}

// told is what a recent result said, and whether the caller dropped that result unread.
type told struct {
	sent    *result.Interrupted
	dropped func() bool
}

// track notes a run until end is called.
func (n *news) track(ctx context.Context) (end func()) {
	ended := make(chan struct{})
	n.mu.Lock()
	defer n.mu.Unlock()
	if n.running == nil {
		n.running = map[chan struct{}]<-chan struct{}{}
	}
	n.running[ended] = ctx.Done()
	return func() {
		n.mu.Lock()
		defer n.mu.Unlock()
		delete(n.running, ended)
		close(ended)
	}
}

// tell notes that a call's result says what was sent.
func (n *news) tell(ctx context.Context, sent *result.Interrupted, dropped func() bool) {
	if ctx.Err() != nil {
		dropped = func() bool { return true }
	}
	if sent == nil || dropped == nil {
		return
	}
	n.mu.Lock()
	defer n.mu.Unlock()
	n.told = append(n.told, told{sent, dropped})
	n.collectDropped()
	n.told = n.told[max(0, len(n.told)-mostTold):]
}

// collectDropped keeps the latest news that went unread, but never in place of unproven input.
func (n *news) collectDropped() {
	n.told = slices.DeleteFunc(n.told, func(t told) bool {
		dropped := t.dropped()
		if dropped && (n.lost == nil || n.lost.MutationState != result.Unverified) {
			n.lost = t.sent
		}
		return dropped
	})
}

// take first lets cancelled runs finish: a retry can arrive before they have.
func (n *news) take(ctx context.Context) *result.Interrupted {
	n.mu.Lock()
	running := maps.Clone(n.running)
	n.mu.Unlock()
	for ended, cancelled := range running {
		select {
		case <-cancelled:
			select {
			case <-ended:
			case <-ctx.Done():
			}
		default:
		}
	}
	n.mu.Lock()
	defer n.mu.Unlock()
	n.collectDropped()
	lost := n.lost
	n.lost = nil
	return lost
}
