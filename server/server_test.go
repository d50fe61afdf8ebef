package server

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"fastbrowser/approval"
)

func TestOldClientsHaveNoCapOnQuestions(t *testing.T) {
	onEachTransport(t, func(t *testing.T, fake *fakeController, s served) {
		client := s.dial().initialize(formsOffered)
		client.run(1, object{"steps": 12})
		for i := range 12 {
			question := client.question()
			if want := fmt.Sprint("Button ", i+1); !strings.Contains(string(question.Params), want) {
				t.Errorf("%s is missing from %s", want, question.Params)
			}
			fake.want(t, strings.Repeat("act ", i))
			client.answer(question, accept("once"))
		}
		client.wantOutcome("completed")
		fake.want(t, strings.Repeat("act ", 12))
	})
}

func TestOnlyAnExplicitYesActs(t *testing.T) {
	onEachTransport(t, func(t *testing.T, fake *fakeController, s served) {
		client := s.dial().initialize(formsOffered)
		for id, answer := range []object{
			{}, {"action": "accept"}, {"action": "accept", "content": object{}}, {"action": "accept", "content": "once"},
			{"content": object{"decision": "once"}}, {"action": "decline", "content": object{"decision": "once"}},
			{"action": "cancel"}, accept("deny"), accept("ONCE"), accept("off"),
		} {
			client.run(id+1, object{"steps": 1})
			client.answer(client.question(), answer)
			if result := client.wantOutcome("approval_denied"); !result.IsError {
				t.Error("the refusal is not marked as an error")
			}
		}
		client.run(99, object{"steps": 1})
		client.send(object{"jsonrpc": "2.0", "id": client.question().ID, "error": object{"code": -32601, "message": "no forms here"}})
		client.wantOutcome("approval_unavailable")
		fake.want(t, "")
	})
}

type alwaysOnce struct{}

func (alwaysOnce) Ask(context.Context, approval.Prompt) (approval.Decision, error) {
	return approval.Once, nil
}

func TestClientWithoutFormsIsNotAsked(t *testing.T) {
	for name, capabilities := range map[string]object{"none": {}, "links only": {"elicitation": object{"url": object{}}}} {
		for want, fallback := range map[string]approval.Asker{"approval_unavailable": nil, "completed": alwaysOnce{}} {
			t.Run(name+" "+want, func(t *testing.T) {
				options := newFake().options()
				options.Fallback = fallback
				client := serveStdio(t, options).dial().initialize(capabilities)
				client.run(1, object{"steps": 1})
				client.wantOutcome(want)
			})
		}
	}
}

func TestAnswerAfterCancellingDoesNothing(t *testing.T) {
	onEachTransport(t, func(t *testing.T, fake *fakeController, s served) {
		client := s.dial().initialize(formsOffered)
		client.run(1, object{"steps": 1})
		question := client.question()
		client.send(rpc(nil, "notifications/cancelled", object{"requestId": 1}))
		fake.await(t, "cancelled")
		client.answer(question, accept("site"))
		s.stop()
		if events := fake.events(); slices.Contains(events, "act") {
			t.Errorf("the controller saw %q", events)
		}
	})
}

func TestCancellingWithdrawsTheQuestion(t *testing.T) {
	onEachTransport(t, func(t *testing.T, _ *fakeController, s served) {
		client := s.dial().initialize(formsOffered)
		client.run(1, object{"steps": 1})
		question := client.question()
		client.send(rpc(nil, "notifications/cancelled", object{"requestId": 1}))
		if got := client.next("notifications/cancelled"); !strings.Contains(string(got.Params), string(question.ID)) {
			t.Errorf("withdrew %s, want %s", got.Params, question.ID)
		}
	}, "stdio", "sse")
}

func TestLeavingCancelsAndThenForgets(t *testing.T) {
	onEachTransport(t, func(t *testing.T, fake *fakeController, s served) {
		client := s.dial().initialize(formsOffered)
		client.run(1, object{"hang": true})
		fake.await(t, "hang")
		client.hangUp()
		fake.await(t, "hang cancelled forget")
	})
}

func TestShutdownWaitsForCancelledCalls(t *testing.T) {
	onEachTransport(t, func(t *testing.T, fake *fakeController, s served) {
		s.dial().initialize(formsOffered).run(1, object{"hang": true})
		fake.await(t, "hang")
		s.stop()
		if events := fake.events(); !slices.Contains(events, "cancelled") {
			t.Errorf("the server returned when the controller had seen only %q", events)
		}
	})
}

func TestCallersAreApart(t *testing.T) {
	onEachTransport(t, func(t *testing.T, fake *fakeController, s served) {
		owner, stranger := s.dial().initialize(formsOffered), s.dial().initialize(formsOffered)
		owner.run(1, object{"steps": 2})
		question := owner.question()

		stranger.answer(question, accept("deny"))
		stranger.send(rpc(nil, "notifications/cancelled", object{"requestId": 1}))
		stranger.hangUp()
		fake.await(t, "forget")
		owner.answer(question, accept("site"))
		owner.wantOutcome("completed")

		newcomer := s.dial().initialize(formsOffered)
		newcomer.run(1, object{"steps": 1})
		newcomer.question()
	}, "sse", "http")
}

func TestOpenQuestionsLeaveRoomToSayBusy(t *testing.T) {
	onEachTransport(t, func(t *testing.T, fake *fakeController, s served) {
		client := s.dial().initialize(formsOffered)
		var question message
		for id := range maxCalls {
			client.run(id+1, object{"steps": 1})
			question = client.question()
		}
		client.run(1000, object{"steps": 1})
		client.wantOutcome("busy")
		client.answer(question, accept("once"))
		client.wantOutcome("completed")
		fake.want(t, "act")
	})
}

func TestProgressPrecedesTheResult(t *testing.T) {
	onEachTransport(t, func(t *testing.T, _ *fakeController, s served) {
		client := s.dial().initialize(formsOffered)
		params := runParams(object{"steps": 3})
		params["_meta"] = object{"progressToken": "p"}
		client.send(rpc(1, "tools/call", params))
		client.answer(client.question(), accept("site"))
		for step := range 3 {
			got := decode[object](t, client.next("notifications/progress").Params)
			if got["progressToken"] != "p" || got["progress"] != float64(step+1) || got["total"] != 3.0 {
				t.Errorf("progress %d = %v", step+1, got)
			}
		}
		client.wantOutcome("completed")
	})
}

func TestHeartbeatsRiseUntilStopped(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		sent := make(chan float64, 100)
		progress := newProgressReporter(func(params object) { sent <- params["progress"].(float64) })
		progress.report(1, 2, "Waiting for approval")
		time.Sleep(5*time.Minute + time.Second)
		progress.stop()
		time.Sleep(time.Minute)
		close(sent)

		if len(sent) != 31 {
			t.Errorf("sent %d notifications, want the report and 30 heartbeats", len(sent))
		}
		last := 0.0
		for value := range sent {
			if value <= last || value >= 2 {
				t.Errorf("%v follows %v, within step 2", value, last)
			}
			last = value
		}
	})
}

func TestObserveWithoutArguments(t *testing.T) {
	client := serveStdio(t, newFake().options()).dial().initialize(object{})
	client.send(rpc(1, "tools/call", object{"name": "fast_browser_observe"}))
	if got := client.wantOutcome("ok").Content; len(got) != 1 || got[0].Text != "{}" {
		t.Errorf("content = %+v", got)
	}
}

func TestPanicClaimsNothingAndSparesTheServer(t *testing.T) {
	client := serveStdio(t, newFake().options()).dial()
	client.send(rpc(1, "tools/call", modern(runParams(object{"panic": true}))))
	if got := client.wantOutcome(""); !got.IsError || !strings.Contains(got.Content[0].Text, "do not retry") {
		t.Errorf("result = %+v", got)
	}
	client.send(rpc(2, "tools/call", modern(runParams(object{}))))
	client.wantOutcome("completed")
}

func TestStdioRefusesOversizedLinesAndGoesOn(t *testing.T) {
	fake := newFake()
	client := serveStdio(t, fake.options()).dial().initialize(formsOffered)
	params := `"method":"tools/call","params":{"name":"fast_browser_run","arguments":{"id":5,"task":"` + strings.Repeat("x", maxMessageBytes) + `","id":6}}`
	for wantID, line := range map[string]string{
		`1`:   `{"jsonrpc":"2.0","id":1,` + params + `}`,
		`"b"`: `{` + params + `,"jsonrpc":"2.0","id":"b"}`,
	} {
		client.write([]byte(line))
		if m := client.next(""); string(m.ID) != wantID || decode[reply](t, m.Result).outcome() != "invalid_request" {
			t.Errorf("reply %s: %s, want invalid_request for %s", m.ID, m.Result, wantID)
		}
	}
	client.write([]byte(`{` + params + `}`))
	if m := client.next(""); string(m.ID) != "null" || m.Error == nil {
		t.Errorf("reply %s: %s, want an error without id", m.ID, m.Result)
	}

	client.write([]byte("\r\n\ufeff" + string(encode(rpc(2, "tools/call", runParams(object{"task": strings.Repeat("x", maxMessageBytes-200)}))))))
	client.wantOutcome("completed")
}

func TestMessageOfTooManyValuesIsRefusedUndecoded(t *testing.T) {
	client := serveStdio(t, newFake().options()).dial().initialize(formsOffered)
	client.run(1, object{"values": make([]int, maxMessageParts)})
	client.wantOutcome("invalid_request")
	client.run(2, object{"text": strings.Repeat(`\",[{`, maxMessageParts)})
	client.wantOutcome("completed")
}
