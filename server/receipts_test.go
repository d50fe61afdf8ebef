package server

import (
	"slices"
	"testing"
	"time"
)

// wantDropped checks, for each run so far, whether its result counts as unread.
func (f *fakeController) wantDropped(t *testing.T, want ...bool) {
	t.Helper()
	f.mu.Lock()
	defer f.mu.Unlock()
	var got []bool
	for _, caller := range f.callers {
		got = append(got, caller.Dropped())
	}
	if !slices.Equal(got, want) {
		t.Errorf("dropped = %v, want %v", got, want)
	}
}

// cancel returns once the server has read the cancellation.
func (w *wire) cancel(id any) {
	w.send(rpc(nil, "notifications/cancelled", object{"requestId": id}))
	w.send(rpc("ping", "ping", object{}))
	w.next("")
}

func (w *wire) complete(id any) {
	w.send(rpc(id, "tools/call", runParams(object{})))
	w.wantOutcome("completed")
}

func TestCancellationThatCrossesItsResult(t *testing.T) {
	onEachTransport(t, func(t *testing.T, fake *fakeController, s served) {
		client := s.dial().initialize(formsOffered)
		for _, id := range []any{1, 2, "1", "two"} {
			client.complete(id)
		}
		client.cancel(1)
		client.cancel("two")
		fake.wantDropped(t, true, false, false, true)
	})
}

func TestClientThatCancelsEveryFinishedCallIsNotBelieved(t *testing.T) {
	fake := newFake()
	client := serveStdio(t, fake.options()).dial().initialize(formsOffered)
	for id := range 3 {
		client.complete(id + 1)
		client.cancel(id + 1)
	}
	fake.wantDropped(t, true, false, false)
}

func TestStrangerCannotDropAResult(t *testing.T) {
	onEachTransport(t, func(t *testing.T, fake *fakeController, s served) {
		s.dial().initialize(formsOffered).complete(1)
		s.dial().initialize(formsOffered).cancel(1)
		fake.wantDropped(t, false)
	}, "sse", "http")
}

func TestOnlyAPromptCancellationOfTheLastLegDropsAParkedPlansResult(t *testing.T) {
	for _, tc := range []struct {
		request int
		after   time.Duration
		want    bool
	}{{2, time.Second, true}, {2, longestCrossing, false}, {1, time.Second, false}} {
		withParking(t, func(t *testing.T, c *roundTripper) {
			args := object{"steps": 1}
			c.approve(args, c.start(args), "completed")
			time.Sleep(tc.after)
			c.receipts.overhear(tokenHolder, decode[message](t, encode(rpc(nil, "notifications/cancelled", object{"requestId": tc.request}))))
			c.fake.wantDropped(t, tc.want)
		})
	}
}
