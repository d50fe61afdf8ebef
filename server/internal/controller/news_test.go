package controller

import (
	"context"
	"slices"
	"testing"
	"testing/synctest"

	"fastbrowser/server/internal/result"
)

func TestDroppedNewsIsToldOnce(t *testing.T) {
	m := &news{}
	read, proven, unproven := &result.Interrupted{CompletedSteps: 1, MutationState: result.Unverified}, &result.Interrupted{CompletedSteps: 2, MutationState: result.Verified}, &result.Interrupted{CompletedSteps: 3, MutationState: result.Unverified}
	var dropped []*result.Interrupted
	for _, sent := range []*result.Interrupted{read, unproven, proven} {
		m.tell(t.Context(), sent, func() bool { return slices.Contains(dropped, sent) })
	}
	if got := m.take(t.Context()); got != nil {
		t.Errorf("with every result read, got %v", got)
	}
	dropped = []*result.Interrupted{proven, unproven}
	for _, want := range []*result.Interrupted{unproven, nil} {
		if got := m.take(t.Context()); got != want {
			t.Errorf("got %v, want %v", got, want)
		}
	}
}

func TestRetryWaitsForTheCancelledRunOnly(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m := &news{}
		defer m.track(t.Context())()
		ctx, cancel := context.WithCancel(t.Context())
		end := m.track(ctx)
		cancel()

		heard := make(chan *result.Interrupted)
		go func() { heard <- m.take(t.Context()) }()
		synctest.Wait()
		sent := &result.Interrupted{CompletedSteps: 1, MutationState: result.Verified}
		m.tell(ctx, sent, nil)
		end()
		if got := <-heard; got != sent {
			t.Errorf("the retry heard %v", got)
		}
	})
}
