package jobs

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/mark3labs/mcp-go/mcp"

	"fastbrowser/server/internal/rig"
)

func TestFlows(t *testing.T) {
	t.Parallel()
	site := serveRegistry(t, rig.Pages{"/changed": strings.Replace(form, "Member", "Member's name", 1)})
	chrome, home, uploads := rig.StartChrome(t, site.Origin+"/new"), rig.ScratchDir(t), t.TempDir()
	start := func() *rig.Server {
		return rig.Start(t, rig.Attach(chrome, site.Origin, site.CrossSite), rig.Answer(rig.Always("plan")), sharedHome(home), rig.Flags("--upload-dir", uploads))
	}
	read := func(name string) string {
		text, _ := os.ReadFile(stored(t, home, name))
		return string(text)
	}

	server := start()
	ref := server.Observe(nil).Control("Member").Ref
	server.RunWith(M{"save": "guest", "steps": []M{
		{"action": "fill", "ref": ref, "value": "A & B"}, {"action": "fill", "describe": "the locker box", "value": "9"}, click("Register", "Registered"),
	}}).WantCompleted()
	if text := read("guest.json"); !strings.Contains(text, `{"action":"fill","target":"Member","role":"textbox","value":"A & B"}`) || !strings.Contains(text, `"target":"Locker"`) {
		t.Errorf("saved as %s", text)
	}
	server.RunWith(M{"save": "member", "steps": site.steps(), "rows": sheet("Annabel")}).WantCompleted()
	if text := read("member.json"); strings.Contains(text, "Annabel") || !strings.Contains(text, `"columns": ["member","locker"]`) {
		t.Errorf("saved as %s", text)
	}
	for _, name := range []string{"member", "../member"} {
		server.RunWith(M{"save": name, "steps": site.steps(), "rows": sheet("Bo")}).WantFailed("invalid_request", "not_attempted")
	}
	server.RunWith(M{"save": "unproven", "steps": []M{{"action": "click", "target": "Has a key", "expect": M{"change": true}}}}).WantCompleted()
	site.want(t, "A & B|9|", "Annabel|01|")

	server = start()
	if first, second := reportOf(t, server.Observe(nil)), reportOf(t, server.Observe(nil)); len(first.Flows) != 2 || len(second.Flows) != 0 {
		t.Errorf("listed %v, and then %v", first.Flows, second.Flows)
	}
	prompt, err := server.Client.GetPrompt(t.Context(), mcp.GetPromptRequest{Params: mcp.GetPromptParams{Name: "member", Arguments: map[string]string{"rows": "new.csv"}}})
	if err != nil || !strings.Contains(mcp.GetTextFromContent(prompt.Messages[0].Content), `flow "member"`) {
		t.Errorf("the prompt is %+v, %v", prompt, err)
	}
	if err := os.WriteFile(filepath.Join(uploads, "new.csv"), []byte("Spring\r\nLocker;Member\r\n0042;Lee, Cy\r\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	server.RunWith(M{"flow": "member"}).WantFailed("invalid_request", "not_attempted")
	server.RunWith(M{"flow": "member", "rowsFile": stored(t, home, "guest.json")}).WantFailed("invalid_request", "not_attempted")
	server.RunWith(M{"flow": "member", "rowsFile": "new.csv"}).WantCompleted()
	if site.want(t, "Lee, Cy|0042|"); len(server.Asked()) != 1 {
		t.Errorf("asked %q", server.Asked())
	}

	for _, elsewhere := range []string{site.CrossSite + "/new", site.Origin + "/changed"} {
		chrome.Go(elsewhere)
		server.RunWith(M{"flow": "guest"}).WantCompleted()
		site.want(t, "A & B|9|")
	}
	if err := os.WriteFile(stored(t, home, "guest.json"), []byte(strings.Replace(read("guest.json"), `"start"`, `"note"`, 1)), 0o600); err != nil {
		t.Fatal(err)
	}
	chrome.Go(site.CrossSite + "/new")
	server.RunWith(M{"flow": "guest"}).WantFailed("origin_not_allowed", "not_attempted")
	chrome.Go(site.Origin + "/changed")
	if result := server.RunWith(M{"flow": "guest"}).WantFailed("target_not_found", "not_attempted"); result.Error.Candidates[0].Name != "Member's name" {
		t.Errorf("got %s", result.Content)
	}
	site.want(t)
}
