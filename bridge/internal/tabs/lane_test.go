package tabs

import (
	"context"
	"errors"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"fastbrowser/bridge/code"
	"fastbrowser/bridge/internal/refusal"
)

func isBusy(err error) bool {
	refused, ok := errors.AsType[*refusal.Error](err)
	return ok && refused.Code == code.Busy
}

func TestLaneServesSixteenInOrderAndNoMore(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l := newLane()
		_ = l.enter(t.Context())
		var served []int
		for i := range mostWaiting {
			go func() {
				if l.enter(t.Context()) == nil {
					served = append(served, i)
					l.leave()
				}
			}()
			synctest.Wait()
		}
		began := time.Now()
		if err := l.enter(t.Context()); !isBusy(err) || time.Since(began) > 0 {
			t.Errorf("one too many got %v after %v", err, time.Since(began))
		}
		l.leave()
		synctest.Wait()
		if len(served) != mostWaiting || !slices.IsSorted(served) {
			t.Errorf("served %v", served)
		}
	})
}

func TestWaitingForALaneEndsAndFreesItsPlace(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l := newLane()
		_ = l.enter(t.Context())
		for range mostWaiting + 1 {
			ctx, cancel := context.WithTimeout(t.Context(), time.Second)
			if err := l.enter(ctx); !errors.Is(err, context.DeadlineExceeded) {
				t.Errorf("a cancelled call got %v", err)
			}
			cancel()
		}
		began := time.Now()
		if err := l.enter(t.Context()); !isBusy(err) || time.Since(began) != longestWait {
			t.Errorf("got %v after %v", err, time.Since(began))
		}
	})
}
