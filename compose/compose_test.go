package compose_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"go.uber.org/goleak"

	"fastbrowser/compose"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

const key = "SECRET"

var greeting = compose.Request{Task: "Fill in my profile", Field: "Demo greeting", Instruction: `Greet "Ada"`}

func serve(t *testing.T, handler http.HandlerFunc) string {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.URL + "/v1"
}

func answering(status int, body string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		w.WriteHeader(status)
		_, _ = io.WriteString(w, body)
	}
}

func reply(content, finishReason string) string {
	quoted, _ := json.Marshal(content)
	return fmt.Sprintf(`{"id":"chatcmpl-1","object":"chat.completion","usage":{"prompt_tokens":90,"completion_tokens":6},
		"choices":[{"index":0,"finish_reason":%q,"message":{"role":"assistant","content":%s}}]}`, finishReason, quoted)
}

// newModel never reads the real environment: every variable holds the test's key.
func newModel(t *testing.T, s compose.Settings) *compose.Model {
	t.Helper()
	if s.Model == "" {
		s.Model = "small"
	}
	if s.Getenv == nil {
		s.Getenv = func(string) string { return key }
	}
	model, err := compose.New(s)
	if err != nil {
		t.Fatal(err)
	}
	return model
}

func wantSafeError(t *testing.T, err error, want string) {
	t.Helper()
	if text := fmt.Sprint(err); !strings.Contains(text, want) || strings.Contains(text, key) {
		t.Errorf("error = %v, want one that says %q and holds no key", err, want)
	}
}

// A received request is its JSON body, with "authorization" and "client" added.
type received = map[string]any

// record answers with each handler in turn, the last one for ever.
func record(t *testing.T, handlers ...http.HandlerFunc) (baseURL string, requests chan received) {
	requests, turns := make(chan received, 10), make(chan http.HandlerFunc, len(handlers))
	for _, h := range handlers {
		turns <- h
	}
	return serve(t, func(w http.ResponseWriter, r *http.Request) {
		req := received{"authorization": r.Header.Get("Authorization"), "client": r.RemoteAddr}
		if err := json.NewDecoder(r.Body).Decode(&req); err != nil || r.URL.Path != "/v1/chat/completions" {
			t.Errorf("request for %s: %v", r.URL.Path, err)
		}
		requests <- req
		select {
		case h := <-turns:
			h(w, r)
		default:
			handlers[len(handlers)-1](w, r)
		}
	}), requests
}

var hello = answering(200, reply("Hello", "stop"))

func TestComposeSendsOnlyTheCallersWords(t *testing.T) {
	url, requests := record(t, hello)
	if text, err := newModel(t, compose.Settings{BaseURL: url}).Compose(t.Context(), greeting); text != "Hello" || err != nil {
		t.Fatalf("Compose = %q, %v", text, err)
	}
	got := <-requests
	messages := got["messages"].([]any)
	fixed := messages[: len(messages)-1 : len(messages)-1]
	var roles []any
	for _, message := range fixed {
		roles = append(roles, message.(received)["role"])
	}
	if fmt.Sprint(roles) != "[system user assistant user assistant]" {
		t.Errorf("the request follows messages of %v", roles)
	}
	want := received{
		"authorization": "Bearer SECRET", "client": got["client"],
		"model": "small", "stream": false, "max_tokens": 2048.0, "reasoning_effort": "none",
		"messages": append(fixed, received{"role": "user", "content": `{"task":"Fill in my profile","field":"Demo greeting","instruction":"Greet \"Ada\""}`}),
	}
	if diff := cmp.Diff(want, got); diff != "" || strings.Contains(fmt.Sprint(fixed), "Ada") {
		t.Errorf("fixed messages %v\n%s", fixed, diff)
	}
}

func TestComposeTakesOnlyAWholeReply(t *testing.T) {
	for _, tc := range []struct{ body, text, complaint string }{
		{reply(" Hi,\r\nAda\n", "stop"), "Hi,\nAda", ""},
		{reply("<think>hm</think>\nHello", "stop"), "Hello", ""},
		{reply("hm</think>Hello", "stop"), "Hello", ""},
		{reply("<think>hm", "stop"), "", "cut short"},
		{reply("Hel", "length"), "", "cut short"},
		{strings.Replace(reply("Hel", "stop"), ":6}", ":2048}", 1), "", "cut short"},
		{reply("Hel", "error"), "", "without a reply"},
		{reply("<think>hm</think> ", "stop"), "", "empty"},
		{reply("Hel", "content_filter"), "", "refused"},
		{`{"choices":[{"finish_reason":"stop","message":{"content":null,"refusal":"SECRET"}}]}`, "", "refused"},
		{`{"error":{"code":502,"message":"upstream SECRET"}}`, "", "without a reply"},
		{`<html>SECRET`, "", "no complete chat reply"},
		{reply("a\x1b[2Jb", "stop"), "", "control characters"},
		{reply(strings.Repeat("a", 10_001), "stop"), "", "more than 10000"},
	} {
		text, err := newModel(t, compose.Settings{BaseURL: serve(t, answering(200, tc.body))}).Compose(t.Context(), greeting)
		if text != tc.text || (err == nil) != (tc.complaint == "") {
			t.Errorf("%.200s: Compose = %q, %v", tc.body, text, err)
		} else if err != nil {
			wantSafeError(t, err, tc.complaint)
		}
	}
}

func TestFailuresAreExplainedInOurOwnWords(t *testing.T) {
	for _, tc := range []struct {
		status     int
		body, want string
	}{
		{401, `{"error":{"message":"Incorrect API key provided: SECRET","type":"invalid_request_error","param":null,"code":"invalid_api_key"}}`, "key rejected; check FAST_BROWSER_COMPOSE_API_KEY"},
		{402, `{"error":{"code":402,"message":"SECRET"}}`, "out of credit"},
		{403, `<html>SECRET</html>`, "access denied"},
		{404, `{"error":{"message":"model \"small\" not found, try pulling it first SECRET","type":"api_error"}}`, "model not found"},
		{400, `{"error":{"message":"small is not a valid model ID SECRET","code":400}}`, "model not found"},
		{400, `{"error":{"message":"\"small\" does not support thinking SECRET"}}`, "--compose-reasoning"},
		{400, `{"error":{"code":400,"message":"request (5016 tokens) exceeds SECRET","type":"exceed_context_size_error"}}`, "does not fit the model's context"},
		{400, `{"error":"SECRET"}`, "request rejected"},
		{429, `{"error":{"message":"SECRET","type":"insufficient_quota","code":"insufficient_quota"}}`, "out of credit"},
		{429, `{"error":{"message":"SECRET","code":"rate_limit_exceeded"}}`, "rate limited"},
		{503, `{"error":{"code":503,"message":"Loading model SECRET","type":"unavailable_error"}}`, "provider failed"},
	} {
		err := newModel(t, compose.Settings{BaseURL: serve(t, answering(tc.status, tc.body))}).Check(t.Context())
		wantSafeError(t, err, tc.want)
		if errors.Unwrap(err) != nil {
			t.Errorf("%v wraps what the provider said", err)
		}
	}
}

func TestChatShapesTheRequestForTheModel(t *testing.T) {
	for _, tc := range []struct {
		model, reasoning string
		want             []any // max_tokens, max_completion_tokens, reasoning_effort
	}{
		{"qwen3:4b", "", []any{2048.0, nil, "none"}},
		{"gpt-5.6-luna", "", []any{nil, 2048.0, "none"}},
		{"gpt-6-luna", "low", []any{nil, 8192.0, "low"}},
		{"qwen3:4b", "default", []any{8192.0, nil, nil}},
	} {
		url, requests := record(t, hello)
		model := newModel(t, compose.Settings{BaseURL: url, Model: tc.model, Reasoning: tc.reasoning})
		text, in, out, err := model.Chat(t.Context(), "system", "user", json.RawMessage(`{"type":"object"}`))
		if text != "Hello" || in != 90 || out != 6 || err != nil {
			t.Fatalf("%s: Chat = %q, %d, %d, %v", tc.model, text, in, out, err)
		}
		req := <-requests
		format := received{"type": "json_schema", "json_schema": received{"name": "reply", "strict": true, "schema": received{"type": "object"}}}
		if diff := cmp.Diff(append(tc.want, format), []any{req["max_tokens"], req["max_completion_tokens"], req["reasoning_effort"], req["response_format"]}); diff != "" {
			t.Errorf("%s: %s", tc.model, diff)
		}
	}
}

func TestOnlyTheDefaultEffortIsDroppedWhenRejected(t *testing.T) {
	rejection := answering(400, `{"error":{"message":"Unrecognized request argument supplied: reasoning_effort","type":"invalid_request_error"}}`)
	url, requests := record(t, rejection, hello)
	if err := newModel(t, compose.Settings{BaseURL: url}).Check(t.Context()); err != nil {
		t.Fatal(err)
	}
	if first, second := <-requests, <-requests; first["reasoning_effort"] != "none" || second["reasoning_effort"] != nil {
		t.Errorf("sent %v, then %v", first, second)
	}

	url, _ = record(t, rejection, hello)
	wantSafeError(t, newModel(t, compose.Settings{BaseURL: url, Reasoning: "low"}).Check(t.Context()), "--compose-reasoning")
	wantSafeError(t, newModel(t, compose.Settings{BaseURL: url, Model: "gpt-6-luna", Reasoning: "minimal"}).Check(t.Context()), "--compose-reasoning")
}

func TestModelsShareAConnection(t *testing.T) {
	url, requests := record(t, hello)
	for range 2 {
		if err := newModel(t, compose.Settings{BaseURL: url}).Check(t.Context()); err != nil {
			t.Fatal(err)
		}
	}
	if first, second := <-requests, <-requests; first["client"] != second["client"] {
		t.Errorf("connected from %v, then from %v", first["client"], second["client"])
	}
}

func TestNoRedirectIsFollowed(t *testing.T) {
	elsewhere := serve(t, func(http.ResponseWriter, *http.Request) { t.Error("the redirect was followed") })
	for _, status := range []int{301, 302, 307, 308} {
		url := serve(t, func(w http.ResponseWriter, r *http.Request) { http.Redirect(w, r, elsewhere+"/"+key, status) })
		wantSafeError(t, newModel(t, compose.Settings{BaseURL: url}).Check(t.Context()), "redirect")
	}
}

func TestAFloodIsCutOff(t *testing.T) {
	url := serve(t, func(w http.ResponseWriter, _ *http.Request) {
		for chunk, err := make([]byte, 64<<10), error(nil); err == nil; {
			_, err = w.Write(chunk)
		}
	})
	wantSafeError(t, newModel(t, compose.Settings{BaseURL: url}).Check(t.Context()), "more than 1 MiB")
}

func TestAModelThatHangsOrHangsUp(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	hang := func(then func()) string {
		return serve(t, func(w http.ResponseWriter, r *http.Request) {
			_, _ = io.Copy(io.Discard, r.Body)
			w.(http.Flusher).Flush()
			then()
			<-r.Context().Done()
		})
	}
	wantSafeError(t, newModel(t, compose.Settings{BaseURL: hang(func() {}), Timeout: 50 * time.Millisecond}).Check(ctx), "--model-timeout")

	hangUp := serve(t, func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) })
	wantSafeError(t, newModel(t, compose.Settings{BaseURL: hangUp}).Check(ctx), "cannot reach")

	if err := newModel(t, compose.Settings{BaseURL: hang(cancel)}).Check(ctx); !errors.Is(err, context.Canceled) {
		t.Errorf("error after cancelling = %v", err)
	}
}
