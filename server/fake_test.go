package server

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"fastbrowser/approval"
	"fastbrowser/server/internal/controller"
	"fastbrowser/server/internal/result"
)

type object = map[string]any

// patience ends a hang; it measures nothing.
const patience = 30 * time.Second

// A fakeController walks {"steps": N} through a real gate, and keeps a journal
// in place of a page.
type fakeController struct {
	gate *approval.Gate

	mu      sync.Mutex
	journal []string
	callers []controller.Caller // of each run
}

func newFake() *fakeController { return &fakeController{gate: approval.NewGate(approval.ModeAction)} }

func (f *fakeController) options() Options {
	return Options{Controller: f, MaxSteps: 10, Version: "test"}
}

func (f *fakeController) Observe(_ context.Context, _ controller.Caller, args json.RawMessage) result.Reply {
	reply := result.Reply{Structured: object{"status": "ok"}, Text: string(args)}
	if strings.Contains(reply.Text, "screenshot") {
		reply.JPEG = []byte("picture")
	}
	return reply
}

func (f *fakeController) Run(ctx context.Context, caller controller.Caller, raw json.RawMessage) result.Reply {
	var args struct {
		Steps       int
		Hang, Panic bool // after the last step
	}
	if err := json.Unmarshal(raw, &args); err != nil {
		return result.Refusal("invalid_request", err.Error())
	}
	f.mu.Lock()
	f.callers = append(f.callers, caller)
	f.mu.Unlock()
	session := f.gate.Begin(caller.ID, caller.Asker)
	var err error
	for i := 0; i < args.Steps && err == nil; i++ {
		request := approval.Request{Origin: "https://shop.example", Step: approval.Step{Action: "click", Name: fmt.Sprint("Button ", i+1)}}
		if caller.Asking != nil {
			caller.Asking("t1")
		}
		if _, err = session.Approve(ctx, request); err == nil {
			f.note("act")
			caller.Progress(i+1, args.Steps, "clicked")
		}
	}
	if args.Panic {
		panic("on purpose")
	}
	if err == nil && args.Hang {
		f.note("hang")
		<-ctx.Done()
	}

	if ctx.Err() != nil {
		if f.note("cancelled"); !errors.Is(err, approval.ErrExpired) {
			return result.Refusal("interrupted", "cancelled")
		}
	}
	for cause, code := range map[error]string{
		approval.ErrDenied: "approval_denied", approval.ErrUnavailable: "approval_unavailable",
		approval.ErrExpired: "approval_expired", approval.ErrLimit: "approval_limit",
	} {
		if errors.Is(err, cause) {
			return result.Refusal(code, err.Error())
		}
	}
	return result.Reply{Structured: object{"status": "completed"}, Text: "completed"}
}

func (f *fakeController) Forget(string) { f.note("forget") }

func (f *fakeController) note(event string) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.journal = append(f.journal, event)
}

func (f *fakeController) events() []string {
	f.mu.Lock()
	defer f.mu.Unlock()
	return slices.Clone(f.journal)
}

// want checks that the journal is these words.
func (f *fakeController) want(t *testing.T, words string) {
	t.Helper()
	if got := f.events(); !slices.Equal(got, strings.Fields(words)) {
		t.Fatalf("the controller saw %q, want %q", got, strings.Fields(words))
	}
}

// await is want for what follows no reply.
func (f *fakeController) await(t *testing.T, words string) {
	t.Helper()
	for deadline := time.Now().Add(patience); len(f.events()) < len(strings.Fields(words)) && time.Now().Before(deadline); {
		time.Sleep(time.Millisecond)
	}
	f.want(t, words)
}

// A reply is a tool's result on the wire.
type reply struct {
	ResultType, RequestState string
	IsError                  bool
	Content                  []struct{ Type, Text, Data string }
	StructuredContent        struct {
		Status string
		Error  struct{ Code string }
	}
}

// outcome is "question", an error code or a status.
func (r reply) outcome() string {
	if r.ResultType == "input_required" {
		return "question"
	}
	return cmp.Or(r.StructuredContent.Error.Code, r.StructuredContent.Status)
}

func decode[T any](t *testing.T, raw []byte) (value T) {
	t.Helper()
	if err := json.Unmarshal(raw, &value); err != nil {
		t.Errorf("decoding %q: %v", raw, err)
	}
	return value
}

func encode(value any) []byte {
	raw, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return raw
}

func accept(decision string) object {
	return object{"action": "accept", "content": object{"decision": decision}}
}

func rpc(id any, method string, params object) object {
	m := object{"jsonrpc": "2.0", "method": method, "params": params}
	if id != nil {
		m["id"] = id
	}
	return m
}

func runParams(args object) object { return object{"name": "fast_browser_run", "arguments": args} }

// modern marks params as coming from a 2026-07-28 client that elicits.
func modern(params object) object {
	params["_meta"] = object{
		"io.modelcontextprotocol/protocolVersion":    "2026-07-28",
		"io.modelcontextprotocol/clientCapabilities": object{"elicitation": object{}},
	}
	return params
}
