package docs

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/google/go-cmp/cmp"

	"fastbrowser/server/internal/config"
	"fastbrowser/server/internal/rig"
)

// shopOrigin is where the manual says that the shop is.
const shopOrigin = "https://shop.example.com"

func writeFile(t *testing.T, name, text string) (path string) {
	t.Helper()
	path = filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func parse(t *testing.T, text string) (object rig.M) {
	t.Helper()
	if err := json.Unmarshal([]byte(text), &object); err != nil {
		t.Fatalf("%v in\n%s", err, text)
	}
	return object
}

func (b block) isCall() bool { return b.kind == "run" || b.kind == "observe" }

// varying matches the timings, times, ids and ref prefixes that differ from run to run.
var varying = regexp.MustCompile(`("(?:select|approval|act|time|run)": ?)(?:\d+|"[^"]*")|\d+( ms\))|\br[a-z]{2}(\d+\b)`)

// TestCalls makes each call on a fresh cart, with a fresh server. A call must
// succeed, unless the manual shows its result.
func TestCalls(t *testing.T) {
	site := rig.Serve(t, rig.Pages{
		"/cart":    readFile(t, "testdata/shop.html"),
		"/done":    `<title>Shop</title><h1>Order placed</h1>`,
		"/account": `<label>Password <input type=password id=pw></label><button onclick="if (pw.value == 'tr0ub4dor') this.after('Welcome back')">Sign in</button>`,
	})
	chrome := rig.StartChrome(t, site.Origin+"/cart")
	localised := strings.NewReplacer(shopOrigin, site.Origin).Replace
	steady := func(text string) string {
		return strings.TrimSpace(varying.ReplaceAllString(strings.ReplaceAll(text, site.Origin, shopOrigin), "${1}0${2}${3}"))
	}
	secrets := blocksWhere(t, func(b block) bool { return strings.HasPrefix(b.text, "[secrets.") })[0]

	blocks := blocksWhere(t, func(b block) bool { return b.kind != "" && b.kind != "client" && !b.isRecipe() })
	for len(blocks) > 0 {
		call, shown := blocks[0], blocks[1:]
		if next := slices.IndexFunc(shown, block.isCall); next >= 0 {
			shown = shown[:next]
		}
		blocks = blocks[1+len(shown):]

		t.Run(call.place, func(t *testing.T) {
			chrome.Go(site.Origin + "/cart")
			auditLog := writeFile(t, "audit.jsonl", "")
			options := []rig.Option{rig.Attach(chrome, site.Origin), rig.Flags("--audit-log", auditLog)}
			if strings.Contains(call.text, `"secret"`) {
				options = append(options, rig.Flags("--config", writeFile(t, "config.toml", localised(secrets.text))), rig.Env("SHOP_PASSWORD=tr0ub4dor"))
			}
			server := rig.Start(t, options...)
			result, err := server.Call(t.Context(), "fast_browser_"+call.kind, parse(t, localised(call.text)))
			if err != nil {
				t.Fatal(err)
			}
			if result.IsError && !slices.ContainsFunc(shown, func(b block) bool { return b.kind == "result" }) {
				t.Fatal(result.Content)
			}

			for _, b := range shown {
				var got string
				var same bool
				switch want := steady(b.text); b.language + " " + b.kind {
				case "json result":
					got = steady(result.JSON)
					same = cmp.Equal(parse(t, want), parse(t, got))
				case "text result":
					got = steady(result.Content)
					same = got == want
				case "text question":
					got = steady(server.Asked()[0])
					same = got == want
				case "json audit":
					got = steady(readFile(t, auditLog))
					same = want != "" && strings.Contains(got, want)
				default:
					t.Fatalf("%s: no test knows the kind %q", b.place, b.kind)
				}
				if !same {
					t.Errorf("%s differs from what the server gives:\n%s", b.place, got)
				}
			}
		})
	}
}

func TestConfigFilesLoad(t *testing.T) {
	for _, b := range blocksWhere(t, func(b block) bool { return b.language == "toml" && !b.isRecipe() }) {
		if _, err := config.Open(writeFile(t, "config.toml", b.text), config.Overrides{}); err != nil {
			t.Errorf("%s: %v", b.place, err)
		}
	}
}

// The clients package checks that example against what the command prints.
func TestClientConfigIsTheExample(t *testing.T) {
	want := parse(t, readFile(t, root, "examples/clients/claude-desktop.json"))
	for _, b := range blocksWhere(t, func(b block) bool { return b.kind == "client" }) {
		if diff := cmp.Diff(want, parse(t, b.text)); diff != "" {
			t.Errorf("%s (-example +manual):\n%s", b.place, diff)
		}
	}
}

// TestCommands runs the lines that start with fast-browser, on free ports and
// with nobody to ask. One that ends in & serves until its block ends.
func TestCommands(t *testing.T) {
	const documentedAddress = "127.0.0.1:8080"
	const commandLine = `(?m)^(?:bin/)?fast-browser (.*)`
	for _, b := range blocksWhere(t, func(b block) bool {
		return b.language == "sh" && captures(commandLine, b.text) != nil && !b.isRecipe()
	}) {
		t.Run(b.place, func(t *testing.T) {
			home := t.TempDir()
			env := append(rig.CleanEnv(home), "FAST_BROWSER_LISTEN=0", "FAST_BROWSER_ISOLATED=true")
			address := "127.0.0.1:0"
			for _, line := range captures(commandLine, b.text) {
				line, comment, _ := strings.Cut(line, "#")
				line, serves := strings.CutSuffix(strings.TrimSpace(line), "&")
				args := strings.Fields(strings.NewReplacer(documentedAddress, address, "--out ", "--out "+home+"/").Replace(line))
				if regexp.MustCompile(`--compose-|--selector|doctor .*--cdp-url|^teach `).MatchString(line) {
					args = append(args, "--help") // it would reach outside the test or need a person, so it is only parsed
				}
				cmd := exec.Command(rig.Binary(t), args...)
				cmd.Dir, cmd.Env = root, env
				if serves {
					address = serve(t, cmd)
					env = append(env, "FAST_BROWSER_APPROVAL=off", "FAST_BROWSER_ALLOW_ORIGIN=http://"+address)
				} else if output, err := cmd.CombinedOutput(); (err != nil || strings.Contains(comment, "exits with")) && comment != fmt.Sprint(" exits with ", cmd.ProcessState.ExitCode()) {
					t.Errorf("fast-browser %s: %v\n%s", line, err, output)
				}
			}
		})
	}
}

// serve starts cmd, and returns the address in its first line of output.
func serve(t *testing.T, cmd *exec.Cmd) (address string) {
	t.Helper()
	output, err := cmd.StdoutPipe()
	cmd.Stderr = cmd.Stdout
	if err := errors.Join(err, cmd.Start()); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := errors.Join(cmd.Process.Signal(syscall.SIGTERM), cmd.Wait()); err != nil {
			t.Errorf("%s ended with %v", cmd, err)
		}
	})
	line, _ := bufio.NewReader(output).ReadString('\n')
	addresses := captures(`http://(127\.0\.0\.1:\d+)`, line)
	if addresses == nil {
		t.Fatalf("%s said %q", cmd, line)
	}
	return addresses[0]
}
