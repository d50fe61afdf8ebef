//go:build clients

package clients

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"fastbrowser/server/internal/rig"
)

const codexConfig = `model = "stand-in"
model_provider = "stand-in"
check_for_update_on_startup = false
analytics.enabled = false
feedback.enabled = false
projects.%q.trust_level = "trusted"
model_providers.stand-in = { name = "stand-in", base_url = "%s/v1", wire_api = "responses" }

[features]
apps = false
plugins = false
remote_plugin = false
daemon_auto_start = false
shell_snapshot = false
api_key_model_discovery = false
unbounded_connection_retries = false

`

// responsesModel makes each call in turn, and then says that it has finished.
func responsesModel(calls ...call) rig.Pages {
	return rig.Pages{"POST /v1/responses": func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		item := rig.M{"type": "message", "role": "assistant", "content": []rig.M{{"type": "output_text", "text": "Finished."}}}
		if n := strings.Count(string(body), `"type":"function_call_output"`); n < len(calls) {
			args, _ := json.Marshal(calls[n].args)
			item = rig.M{"type": "function_call", "call_id": fmt.Sprint("c", n), "namespace": "mcp__fast_browser", "name": calls[n].tool, "arguments": string(args)}
		}
		response := rig.M{"id": "r", "usage": rig.M{"input_tokens": 1, "output_tokens": 1, "total_tokens": 2}}
		stream(w, rig.M{"type": "response.created", "response": response}, rig.M{"type": "response.output_item.done", "item": item}, rig.M{"type": "response.completed", "response": response})
	}}
}

func (d *desk) setUpCodex(flags ...string) (program string) {
	d.write(".codex/config.toml", fmt.Sprintf(codexConfig, d.home, d.model.Origin)+d.snippet("codex", flags...))
	return d.installed("codex")
}

func TestCodexUnattended(t *testing.T) {
	d := newDesk(t, responsesModel(signUp, screenshot))
	d.exec(d.setUpCodex("--approval", "off"), "exec", "--skip-git-repo-check", "-c", `mcp_servers.fast-browser.default_tools_approval_mode="approve"`, "go")
	d.wantSignedUpAndSeen("data:image/jpeg;base64,/9j/")
}

func TestCodexExecDeclinesByItself(t *testing.T) {
	d := newDesk(t, responsesModel(run(click("Save", "Saved"))))
	d.exec(d.setUpCodex(), "exec", "--skip-git-repo-check", "go")
	if len(d.shop.Requests("/save")) > 0 || !strings.Contains(d.lastTurns(), "--ask-in") {
		t.Errorf("the model must be told the way out, with nothing clicked:\n%s", d.lastTurns())
	}
}

// A terminal is tmux at 80x24.
type terminal struct {
	*desk
	socket string
}

func (d *desk) openTerminal(command ...string) terminal {
	term := terminal{d, filepath.Join(d.home, "tmux")}
	term.tmux(append([]string{"new-session", "-d", "-x", "80", "-y", "24"}, command...)...)
	d.t.Cleanup(func() {
		if d.t.Failed() {
			screen, _ := exec.Command("tmux", "-S", term.socket, "capture-pane", "-p").Output()
			d.t.Logf("the screen:\n%s", screen)
		}
		_ = exec.Command("tmux", "-S", term.socket, "kill-server").Run()
	})
	return term
}

func (term terminal) tmux(args ...string) string {
	return term.exec("tmux", append([]string{"-S", term.socket}, args...)...)
}

// await returns the screen once it shows all these words.
func (term terminal) await(words ...string) (screen string) {
	for _, word := range words {
		rig.Until(term.t, "the screen shows "+word, func() bool {
			screen = term.tmux("capture-pane", "-p")
			return strings.Contains(screen, word)
		})
	}
	return screen
}

// choose moves to the answer that has this word, and submits it.
func (term terminal) choose(word string) {
	selected := regexp.MustCompile(`› \d\..*`)
	for n := 1; !strings.Contains(strings.ToLower(selected.FindString(term.await(fmt.Sprintf("› %d.", n)))), word); n++ {
		term.tmux("send-keys", "Down")
	}
	term.tmux("send-keys", "Enter")
}

func TestCodexForm(t *testing.T) {
	long := []rig.M{fillName, click("Save", "Saved")}
	for i := range 6 {
		long = append(long, rig.M{"action": "fill", "target": "Display name", "value": strings.Repeat(fmt.Sprint("Name ", i, " "), 20)})
	}
	erase := click("Delete account", "Gone")
	d := newDesk(t, responsesModel(run(erase), run(append(long, erase)...)))
	term := d.openTerminal(d.setUpCodex(), "go")

	t.Log("Enter alone denies")
	term.await("Delete account", d.shop.Origin, "› 1.")
	term.tmux("send-keys", "Enter")

	t.Log("a plan that is longer than the screen shows its drastic step, and runs on one answer")
	screen := term.await("Display name", "Ada", "› 1.")
	t.Log("\n" + screen)
	if !strings.Contains(d.shown(), "approval_denied") || len(d.shop.Requests("/delete")) > 0 {
		t.Fatalf("the first question was not denied:\n%s", d.lastTurns())
	}
	if _, question, _ := strings.Cut(screen, "Field 1/1"); !strings.Contains(question, "Delete account") || !strings.Contains(question, d.shop.Origin) {
		t.Fatal("the site or the drastic step is out of sight")
	}
	term.choose("plan")
	term.await("Finished.")
	if saved, deleted := len(d.shop.Requests("/save")), len(d.shop.Requests("/delete")); saved != 1 || deleted != 1 {
		t.Errorf("the shop saved %d times and deleted %d times", saved, deleted)
	}
}
