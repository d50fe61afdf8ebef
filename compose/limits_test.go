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
	for _, tc := range []struct {
		fingerprint    string
		words, counted int
		cut            bool
	}{
		{"fp_ollama", 4500, 0, false},
		{"fp_ollama", 4500, 4096, true},
		{"fp_ollama", 2000, 2050, true},
		{"fp_ollama", 4500, 4510, false},
		{"fp_ollama", 4500, 9000, false},
		{"fp_44709d6fcb", 2000, 2048, false},
		{"", 4000, 4097, false},
		{"", 4500, 2050, true},
		{"", 4500, 3000, true},
	} {
		body := strings.Replace(reply("Hello", "stop"), `"usage":{"prompt_tokens":90`, fmt.Sprintf(`"system_fingerprint":%q,"usage":{"prompt_tokens":%d`, tc.fingerprint, tc.counted), 1)
		model := newModel(t, compose.Settings{BaseURL: serve(t, answering(200, body))})
		_, _, _, err := model.Chat(t.Context(), "system", strings.Repeat("word ", tc.words), nil)
		if got := strings.Contains(fmt.Sprint(err), "cut the prompt"); got != tc.cut {
			t.Errorf("%+v: %v", tc, err)
		}
	}
}
