//go:build libraries

package libraries

import (
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"fastbrowser/server/internal/rig"
)

func TestTodoMVC(t *testing.T) {
	b := newBench(t)
	const stored = `JSON.parse(localStorage['react-todos']).map((todo) => todo.title + (todo.completed ? ' (done)' : '')).join()`
	var adding []step
	for _, title := range []string{"Buy milk", "Walk dog", "Pay rent"} {
		adding = append(adding, fill("What needs to be done?", title), press("Enter", "text", title))
	}
	b.run(t, adding, "")
	b.chrome.Want(stored, "Buy milk,Walk dog,Pay rent")

	editing := b.run(t, []step{expecting(step{"action": "double_click", "target": "Walk dog"}, "textGone", "Walk dog")}, "")
	b.run(t, []step{
		{"action": "fill", "ref": refHolding(t, editing, "Walk dog"), "value": "Walk cat"}, press("Enter", "text", "Walk cat"),
		click("Active", "url", "#/active"), expecting(check("Buy milk"), "text", "2 items left"),
		with(click("✖", "textGone", "Pay rent"), "within", "Pay rent"),
	}, "")
	b.chrome.Want(stored, "Buy milk (done),Walk cat")
}

func TestSwaggerUI(t *testing.T) {
	const token, body = "tok-8f2c91d7e4", `{"title": "Milk", "tags": ["shop"]}`
	site := serve(t, rig.Pages{"POST /api/notes": func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		w.WriteHeader(http.StatusCreated)
		_, _ = w.Write([]byte(`{"id": 4711}`))
	}})
	config := filepath.Join(t.TempDir(), "config.toml")
	if err := os.WriteFile(config, []byte("[secrets.api]\nenv = 'API_TOKEN'\norigins = ['"+site.Origin+"']"), 0o600); err != nil {
		t.Fatal(err)
	}
	chrome := rig.StartChrome(t, site.Origin+"/todomvc/")
	b := bench{site, chrome, rig.Start(t, rig.Attach(chrome, site.Origin), rig.Flags("--config", config), rig.Env("API_TOKEN="+token))}

	opened := b.run(t, []step{
		{"action": "navigate", "value": site.Origin + "/swagger"},
		click("Authorize", "text", "Available authorizations"),
		{"action": "fill", "target": "Value", "secret": "api"},
		click("Authorize", "text", "Authorized"),
		click("Close", "textGone", "Available authorizations"),
		click("POST /api/notes Add a note", "control", "Try it out"),
		click("Try it out", "control", "Execute"),
	}, "")
	sent := b.run(t, []step{
		{"action": "fill", "ref": refHolding(t, opened, `"title"`), "value": body},
		click("Execute", "text", "Server response"),
	}, "")

	requests := site.Requests("/api/notes")
	if len(requests) != 1 || requests[0].Body != body || requests[0].Header.Get("Authorization") != "Bearer "+token {
		t.Errorf("the API received %+v", requests)
	}
	if !strings.Contains(sent.Appeared, `"id": 4711`) || !strings.Contains(sent.Appeared, "Bearer [secret]") {
		t.Errorf("the result lacks the response, or the redacted request:\n%s", sent.Appeared)
	}
	if strings.Contains(opened.JSON+opened.Content+sent.JSON+sent.Content+strings.Join(b.server.Asked(), "")+b.server.Log(), token) {
		t.Error("the secret was shown")
	}
}

// refHolding finds a field that has no useful name as an agent would: by its value.
func refHolding(t *testing.T, result rig.Result, text string) string {
	t.Helper()
	for _, control := range result.Observation.Controls {
		if strings.Contains(control.Value, text) {
			return control.Ref
		}
	}
	t.Fatalf("no field holds %q:\n%s", text, result.Content)
	return ""
}
