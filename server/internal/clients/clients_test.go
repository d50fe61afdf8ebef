package clients

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/pelletier/go-toml/v2"
)

func TestExamplesAreWhatTheCommandPrints(t *testing.T) {
	for _, name := range Names() {
		snippet, err := Configure(name, Server{Command: "/usr/local/bin/fast-browser"})
		paths, _ := filepath.Glob("../../../examples/clients/" + name + ".*")
		if err != nil || len(paths) != 1 {
			t.Fatalf("%s: %v, with examples %q", name, err, paths)
		}
		example, _ := os.ReadFile(paths[0])
		if diff := cmp.Diff(string(example), snippet.Text); diff != "" {
			t.Errorf("%s (-example +printed):\n%s", name, diff)
		}
	}
}

func TestAwkwardValuesSurvive(t *testing.T) {
	want := Server{Command: `C:\Zoë's "tools"\fast-browser.exe`, Args: []string{"--start-url", "https://a.example/?a=1&b=#\n"}}
	for name, unmarshal := range map[string]func([]byte, any) error{"VS Code": json.Unmarshal, "codex": toml.Unmarshal} {
		snippet, err := Configure(name, want)
		if err != nil {
			t.Fatal(err)
		}
		var file map[string]map[string]Server
		if err := unmarshal([]byte(snippet.Text), &file); err != nil || len(file) != 1 {
			t.Fatalf("%s: %v in\n%s", name, err, snippet.Text)
		}
		for _, servers := range file {
			if diff := cmp.Diff(want, servers[serverName]); diff != "" {
				t.Errorf("%s (-want +got):\n%s", name, diff)
			}
		}
	}
}

func TestRemoteSnippetsCarryAddressAndToken(t *testing.T) {
	for _, name := range Names() {
		snippet, err := Configure(name, Server{URL: "http://127.0.0.1:8765/mcp", Token: "t0k"})
		complete := strings.Contains(snippet.Text, `"http://127.0.0.1:8765/mcp"`) && strings.Contains(snippet.Text, `"Bearer t0k"`)
		if stdioOnly := name == "claude-desktop"; (err != nil) != stdioOnly || complete == stdioOnly {
			t.Errorf("%s: %v\n%s", name, err, snippet.Text)
		}
	}
}

func TestClientsThatDropVariablesAreToldTheirNames(t *testing.T) {
	for name, want := range map[string]string{"codex": `,"SHOP_PASSWORD"]`, "gemini": `"SHOP_PASSWORD": "$SHOP_PASSWORD"`} {
		snippet, _ := Configure(name, Server{Command: "fast-browser", Variables: []string{"SHOP_PASSWORD"}, Unasked: true})
		if !strings.Contains(snippet.Text, want) || !strings.Contains(snippet.Text, "XAUTHORITY") {
			t.Errorf("%s lacks a variable:\n%s", name, snippet.Text)
		}
		if strings.Contains(snippet.Text, "approve") {
			t.Errorf("%s is told not to ask, for a server that does not ask either:\n%s", name, snippet.Text)
		}
	}
}
