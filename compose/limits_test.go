package compose_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"fastbrowser/compose"
)

func TestAModelThatMustReasonIsLearntOnce(t *testing.T) {
	for name, first := range map[string]http.HandlerFunc{
		"rejects none":       answering(400, `{"error":{"message":"Reasoning is mandatory for this endpoint"}}`),
		"reasons to the cap": answering(200, reply("", "length")),
	} {
		url, requests := record(t, first, hello)
		for range 2 {
			if err := newModel(t, compose.Settings{BaseURL: url, Model: name}).Check(t.Context()); err != nil {
				t.Fatalf("%s: %v", name, err)
			}
		}
		var sent []string
		for len(requests) > 0 {
			req := <-requests
			sent = append(sent, fmt.Sprintf("%v %v", req["reasoning_effort"], req["max_tokens"]))
		}
		if got := strings.Join(sent, ", "); got != "none 2048, <nil> 8192, <nil> 8192" {
			t.Errorf("%s: sent %s", name, got)
		}
	}
}

func TestAModelKnownToReasonIsNotToldNotTo(t *testing.T) {
	url, requests := record(t, hello)
	if err := newModel(t, compose.Settings{BaseURL: url, Model: "gpt-6-astra"}).Check(t.Context()); err != nil {
		t.Fatal(err)
	}
	if req := <-requests; req["reasoning_effort"] != nil || req["max_completion_tokens"] != 8192.0 {
		t.Errorf("sent %v", req)
	}
}

func TestAPromptThatTheServerCutIsAnError(t *testing.T) {
	prompt := strings.Repeat("word ", 4500)
	for counted, cut := range map[int]bool{0: false, 2050: true, 3000: true, 4096: true, 4510: false, 9000: false} {
		body := strings.Replace(reply("Hello", "stop"), ":90,", fmt.Sprintf(":%d,", counted), 1)
		_, _, _, err := newModel(t, compose.Settings{BaseURL: serve(t, answering(200, body))}).Chat(t.Context(), "system", prompt, nil)
		if got := strings.Contains(fmt.Sprint(err), "cut the prompt"); got != cut {
			t.Errorf("with %d tokens counted: %v", counted, err)
		}
	}
}
