package server

import (
	"context"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	mcpserver "github.com/mark3labs/mcp-go/server"
)

// A roundTripper is a 2026-07-28 client with no transport, so that time can be faked.
type roundTripper struct {
	*service
	t      *testing.T
	fake   *fakeController
	lastID atomic.Int64
}

func withParking(t *testing.T, test func(*testing.T, *roundTripper)) {
	synctest.Test(t, func(t *testing.T) {
		fake := newFake()
		s := newService(t.Context(), fake.options())
		defer s.close()
		test(t, &roundTripper{service: s, t: t, fake: fake})
	})
}

// leg makes one request and checks its outcome. state and answer may be empty.
func (c *roundTripper) leg(ctx context.Context, args object, state string, answer object, want string) reply {
	c.t.Helper()
	params := modern(runParams(args))
	params["requestState"] = state
	if answer != nil {
		params["inputResponses"] = object{answerKey: answer}
	}
	raw := encode(c.mcp.HandleMessage(ctx, encode(rpc(c.lastID.Add(1), "tools/call", params))))
	result := decode[reply](c.t, decode[message](c.t, raw).Result)
	if result.outcome() != want {
		c.t.Errorf("got %s, want %s", raw, want)
	}
	return result
}

func (c *roundTripper) start(args object) (state string) {
	c.t.Helper()
	return c.leg(c.t.Context(), args, "", nil, "question").RequestState
}

func (c *roundTripper) approve(args object, state, want string) (next string) {
	c.t.Helper()
	return c.leg(c.t.Context(), args, state, accept("once"), want).RequestState
}

func TestTenQuestionsAndNoEleventh(t *testing.T) {
	for steps, want := range map[int]string{10: "completed", 11: "approval_limit"} {
		withParking(t, func(t *testing.T, c *roundTripper) {
			args := object{"steps": steps}
			state := c.start(args)
			for range 9 {
				state = c.approve(args, state, "question")
			}
			c.approve(args, state, want)
			c.fake.want(t, strings.Repeat("act ", 10))
		})
	}
}

func TestRepeatedAnswerActsOnce(t *testing.T) {
	withParking(t, func(t *testing.T, c *roundTripper) {
		args := object{"steps": 2}
		first := c.start(args)
		var states [8]string
		var retries sync.WaitGroup
		for i := range states {
			retries.Go(func() { states[i] = c.approve(args, first, "question") })
		}
		retries.Wait()
		for _, state := range append(states[:], c.approve(args, first, "question")) {
			if state != states[0] || state == first {
				t.Errorf("the repeats got tokens %q after %q, want one new token", states, first)
			}
		}
		c.fake.want(t, "act")

		c.approve(args, states[0], "completed")
		c.approve(args, states[0], "completed")
		c.fake.want(t, "act act")
	})
}

func TestDenialCannotBeReplayedAsApproval(t *testing.T) {
	withParking(t, func(t *testing.T, c *roundTripper) {
		args := object{"steps": 1}
		state := c.start(args)
		c.leg(t.Context(), args, state, accept("deny"), "approval_denied")
		c.approve(args, state, "approval_denied")
		c.fake.want(t, "")
	})
}

func TestMisusedTokenNeitherActsNorSpoilsTheQuestion(t *testing.T) {
	withParking(t, func(t *testing.T, c *roundTripper) {
		args := object{"steps": 1}
		state := c.start(args)
		stranger := c.mcp.WithContext(t.Context(), mcpserver.NewInProcessSession("stranger", nil))

		c.approve(args, "forged", "approval_expired")
		c.approve(object{"steps": 2}, state, "invalid_request")
		c.leg(stranger, args, state, accept("once"), "approval_expired")
		c.fake.want(t, "")
		c.approve(args, state, "completed")
	})
}

func TestAnswerToNoQuestionIsIgnored(t *testing.T) {
	withParking(t, func(t *testing.T, c *roundTripper) {
		c.approve(object{"steps": 1}, "", "question")
		c.fake.want(t, "")
	})
}

func TestMissingAnswerAsksAgainWithinTheLimit(t *testing.T) {
	withParking(t, func(t *testing.T, c *roundTripper) {
		args := object{"steps": 1}
		state := c.start(args)
		for range 9 {
			state = c.leg(t.Context(), args, state, nil, "question").RequestState
		}
		c.leg(t.Context(), args, state, nil, "approval_limit")
		c.fake.want(t, "")
	})
}

func TestAbandonedPlanIsCancelledOnExpiry(t *testing.T) {
	withParking(t, func(t *testing.T, c *roundTripper) {
		args := object{"steps": 2}
		state := c.approve(args, c.start(args), "question")
		time.Sleep(5*time.Minute - time.Second)
		c.fake.want(t, "act")
		time.Sleep(2 * time.Second)
		c.fake.want(t, "act cancelled")
		c.approve(args, state, "approval_expired")
		c.fake.want(t, "act cancelled")
	})
}

func TestNewCallWithdrawsOnlyAnAbandonedQuestion(t *testing.T) {
	unnamed, opening := object{"steps": 1}, object{"steps": 1, "tab": "new"}
	for name, test := range map[string]struct {
		after        time.Duration
		parked, next object
		withdrawn    bool
	}{
		"the same call again":    {0, unnamed, unnamed, true},
		"a later call":           {time.Minute, unnamed, object{"steps": 2}, true},
		"a parallel call":        {0, unnamed, object{"steps": 2}, false},
		"a call for other tab":   {time.Minute, unnamed, object{"steps": 2, "tab": "t2"}, false},
		"its tab by name":        {time.Minute, unnamed, object{"steps": 2, "tab": "t1"}, true},
		"the tab that it opened": {time.Minute, opening, object{"steps": 2}, true},
		"opening a tab again":    {time.Minute, opening, opening, true},
		"opening two at once":    {0, opening, opening, false},
		"opening another":        {time.Minute, opening, object{"steps": 2, "tab": "new"}, false},
	} {
		t.Run(name, func(t *testing.T) {
			withParking(t, func(t *testing.T, c *roundTripper) {
				parked := test.parked
				state := c.start(parked)
				time.Sleep(test.after)
				c.start(test.next)
				if test.withdrawn {
					c.approve(parked, state, "interrupted")
					c.fake.want(t, "cancelled")
				} else {
					c.approve(parked, state, "completed")
				}
			})
		})
	}
}

func TestOnlyTheFirstRequestOfALegCanCancel(t *testing.T) {
	withParking(t, func(t *testing.T, c *roundTripper) {
		args := object{"steps": 1, "hang": true}
		state := c.start(args)
		first, cancelFirst := context.WithCancel(t.Context())
		go c.leg(first, args, state, accept("once"), "interrupted")
		synctest.Wait()

		repeat, cancelRepeat := context.WithTimeout(t.Context(), time.Second)
		defer cancelRepeat()
		c.leg(repeat, args, state, accept("once"), "")
		c.fake.want(t, "act hang")

		cancelFirst()
		synctest.Wait()
		c.fake.want(t, "act hang cancelled")
	})
}

func TestEndedPlansAreNotKeptForEver(t *testing.T) {
	withParking(t, func(t *testing.T, c *roundTripper) {
		args := object{"steps": 1}
		oldest := c.start(args)
		c.approve(args, oldest, "completed")
		for range keptPlans {
			c.approve(args, c.start(args), "completed")
		}
		c.approve(args, oldest, "approval_expired")
		if len(c.parking.legs) != keptPlans || len(c.parking.running) != 0 {
			t.Errorf("%d legs and %d plans are kept", len(c.parking.legs), len(c.parking.running))
		}
	})
}
