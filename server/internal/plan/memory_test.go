package plan

import (
	"context"
	"slices"
	"testing"
	"testing/synctest"

	"pgregory.net/rapid"
)

func TestOnlyACallersLatestCursorsAreKnown(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		memories := []*memory{newMemory(), newMemory()}
		var tokens [2][]string
		for _, caller := range rapid.SliceOfN(rapid.IntRange(0, 1), 0, 5*mostCursors).Draw(t, "callers") {
			tokens[caller] = append(tokens[caller], memories[caller].keepCursor(cursor{line: len(tokens[caller])}))
		}
		for line, token := range tokens[0] {
			kept, known := memories[0].cursor(token)
			_, shared := memories[1].cursor(token)
			if known != (line >= len(tokens[0])-mostCursors) || known && kept.line != line || shared {
				t.Fatalf("cursor %d of %d: %+v, known %v, shared %v", line, len(tokens[0]), kept, known, shared)
			}
		}
	})
}

func TestDroppedNewsIsToldOnce(t *testing.T) {
	m := newMemory()
	read, proven, unproven := &Interrupted{CompletedSteps: 1, MutationState: unverified}, &Interrupted{CompletedSteps: 2, MutationState: verified}, &Interrupted{CompletedSteps: 3, MutationState: unverified}
	var dropped []*Interrupted
	for _, news := range []*Interrupted{read, unproven, proven} {
		m.keepTold(told{news, func() bool { return slices.Contains(dropped, news) }})
	}
	if got := m.takeInterrupted(t.Context()); got != nil {
		t.Errorf("with every result read, got %v", got)
	}
	dropped = []*Interrupted{proven, unproven}
	for _, want := range []*Interrupted{unproven, nil} {
		if got := m.takeInterrupted(t.Context()); got != want {
			t.Errorf("got %v, want %v", got, want)
		}
	}
}

func TestRetryWaitsForTheCancelledRunOnly(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := &call{memory: newMemory()}
		defer c.memory.track(t.Context())()
		ctx, cancel := context.WithCancel(t.Context())
		end := c.memory.track(ctx)
		cancel()

		heard := make(chan *Interrupted)
		go func() { heard <- c.memory.takeInterrupted(t.Context()) }()
		synctest.Wait()
		news := &Interrupted{CompletedSteps: 1, MutationState: verified}
		c.tell(ctx, news)
		end()
		if got := <-heard; got != news {
			t.Errorf("the retry heard %v", got)
		}
	})
}
