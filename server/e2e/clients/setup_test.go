//go:build clients

package clients

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"fastbrowser/server/internal/rig"
)

const (
	password = "correct-horse-battery"
	shop     = `<h1>Account</h1><input aria-label="Display name" id=who> <input type=password aria-label=Password id=pw>
		<button onclick="fetch('/save?' + who.value + '&' + pw.value); pw.value = ''; out.append('Saved')">Save</button>
		<button onclick="fetch('/delete'); out.append('Gone')">Delete account</button><p id=out>`
)

// A call is one turn of the scripted model.
type call struct {
	tool string
	args rig.M
}

func run(steps ...rig.M) call {
	return call{"fast_browser_run", rig.M{"task": "Update the account", "steps": steps}}
}

func click(target, text string) rig.M {
	return rig.M{"action": "click", "target": target, "expect": rig.M{"text": text}}
}

var (
	fillName   = rig.M{"action": "fill", "target": "Display name", "value": "Ada"}
	signUp     = run(fillName, rig.M{"action": "fill", "target": "Password", "secret": "shop"}, click("Save", "Saved"))
	screenshot = call{"fast_browser_observe", rig.M{"view": "screenshot"}}
)

// A desk is a home folder, with the shop and a model's server on loopback.
type desk struct {
	t           *testing.T
	home        string
	env         []string
	shop, model *rig.Site
}

func newDesk(t *testing.T, model rig.Pages) *desk {
	d := &desk{t: t, home: rig.ScratchDir(t), shop: rig.Serve(t, rig.Pages{"/": shop}), model: rig.Serve(t, model)}
	// Whatever else a client would fetch ends at a proxy that serves nothing.
	nowhere := rig.Serve(t, nil).Origin
	d.env = append(rig.CleanEnv(d.home), "LANG=C.UTF-8", "TERM=xterm-256color", "SHOP_PASSWORD="+password,
		"HTTP_PROXY="+nowhere, "HTTPS_PROXY="+nowhere, "NO_PROXY=127.0.0.1,localhost")
	d.write(".config/fast-browser/config.toml", fmt.Sprintf("[secrets.shop]\nenv = \"SHOP_PASSWORD\"\norigins = [%q]\n", d.shop.Origin))
	return d
}

func (d *desk) write(name, content string) {
	path := filepath.Join(d.home, name)
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(content), 0o600)); err != nil {
		d.t.Fatal(err)
	}
}

// exec returns what the program printed on standard output.
func (d *desk) exec(program string, args ...string) string {
	d.t.Helper()
	ctx, cancel := context.WithTimeout(d.t.Context(), 2*time.Minute)
	defer cancel()
	var stderr strings.Builder
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir, cmd.Env, cmd.Stderr, cmd.WaitDelay = d.home, d.env, &stderr, time.Second
	output, err := cmd.Output()
	if err != nil && !errors.Is(err, exec.ErrWaitDelay) {
		d.t.Fatalf("%s: %v\n%s%s", program, err, output, &stderr)
	}
	return string(output)
}

func (d *desk) snippet(client string, flags ...string) string {
	return d.exec(rig.Binary(d.t), append([]string{
		"config", client, "--browser", rig.Launcher(d.t, rig.ScratchDir(d.t)), "--isolated", "--allow-screenshots",
		"--start-url", d.shop.Origin, "--allow-origin", d.shop.Origin,
	}, flags...)...)
}

func (d *desk) installed(client string) string {
	path, _ := filepath.Abs("../../../.cache/clients/node_modules/.bin/" + client)
	if _, err := os.Stat(path); err != nil {
		d.t.Fatalf("%s is missing, which \"make clients\" installs", client)
	}
	return path
}

// shown is all that the model has been sent.
func (d *desk) shown() (all string) {
	for _, request := range d.model.Requests("/") {
		all += request.Body
	}
	return all
}

// wantSignedUpAndSeen judges signUp and screenshot by what the shop and the model received.
func (d *desk) wantSignedUpAndSeen(picture string) {
	d.t.Helper()
	shown := d.shown()
	if got := d.shop.Requests("/save"); len(got) != 1 || got[0].URI != "/save?Ada&"+password {
		d.t.Fatalf("the shop got %v; the model's last request ends:\n%s", got, d.lastTurns())
	}
	for _, want := range []string{"verified", "no display", picture} {
		if !strings.Contains(shown, want) {
			d.t.Errorf("the model was not shown %q:\n%s", want, d.lastTurns())
		}
	}
	if strings.Contains(shown, password) {
		d.t.Error("the model was shown the password")
	}
}

func (d *desk) lastTurns() string {
	requests := d.model.Requests("/")
	if len(requests) == 0 {
		return "nothing"
	}
	var body struct{ Input, Contents json.RawMessage }
	_ = json.Unmarshal([]byte(requests[len(requests)-1].Body), &body)
	turns := string(body.Input) + string(body.Contents)
	return turns[max(0, len(turns)-3000):]
}

func stream(w http.ResponseWriter, events ...rig.M) {
	w.Header().Set("Content-Type", "text/event-stream")
	for _, event := range events {
		data, _ := json.Marshal(event)
		fmt.Fprintf(w, "data: %s\n\n", data)
	}
}
