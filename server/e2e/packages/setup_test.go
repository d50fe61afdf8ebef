//go:build packages

package packages

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"fastbrowser/server/internal/rig"
)

const (
	root = "../../.."
	dist = root + "/dist"
	host = runtime.GOOS + "-" + runtime.GOARCH
)

var nodeHost = strings.Replace(host, "amd64", "x64", 1)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// fromMake reads a variable that the Makefile sets.
func fromMake(t *testing.T, name string) string {
	t.Helper()
	if os.Getenv(name) == "" {
		t.Fatalf("%s is not set; run make packages", name)
	}
	return os.Getenv(name)
}

// only returns the one file that matches, by its absolute path.
func only(t *testing.T, pattern string) string {
	t.Helper()
	paths, _ := filepath.Glob(pattern)
	if len(paths) != 1 {
		t.Fatalf("%s matches %q, want one file; PLATFORMS must include this machine's", pattern, paths)
	}
	path, err := filepath.Abs(paths[0])
	must(t, err)
	return path
}

// newFolder has what a real one may, and what a shell would trip over.
func newFolder(t *testing.T) string {
	dir := filepath.Join(t.TempDir(), "Zoë's tools")
	must(t, os.Mkdir(dir, 0o700))
	return dir
}

// command runs a program with dir as its home.
func command(t *testing.T, dir, program string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(t.Context(), program, args...)
	cmd.Dir, cmd.Env = dir, append(rig.CleanEnv(dir), "npm_config_update_notifier=false", "npm_config_audit=false")
	return cmd
}

func output(t *testing.T, cmd *exec.Cmd) []byte {
	t.Helper()
	var stderr strings.Builder
	cmd.Stderr = &stderr
	text, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s%s", cmd, err, text, &stderr)
	}
	return text
}

func readJSON(t *testing.T, path string) (object rig.M) {
	t.Helper()
	text, err := os.ReadFile(path)
	must(t, err)
	must(t, json.Unmarshal(text, &object))
	return object
}

func serveShop(t *testing.T) *rig.Site {
	return rig.Serve(t, rig.Pages{
		"/{$}":        `<form method=post action=/order><label>Item <input name=item></label><button>Order</button></form>`,
		"POST /order": `<h1>Order placed</h1>`,
	})
}

func order(shop *rig.Site, item string) []rig.M {
	return []rig.M{
		{"action": "navigate", "value": shop.Origin},
		{"action": "fill", "target": "Item", "value": item},
		{"action": "click", "target": "Order", "expect": rig.M{"text": "Order placed"}},
	}
}

// wantOrders judges a server by what the shop received, after it had asked.
func wantOrders(t *testing.T, shop *rig.Site, server *rig.Server, want string) {
	t.Helper()
	var got []string
	for _, request := range shop.Requests("/order") {
		got = append(got, request.Body)
	}
	if strings.Join(got, " ") != want || len(server.Asked()) == 0 {
		t.Errorf("the shop got %q after %d questions, want %q", got, len(server.Asked()), want)
	}
}

// wantWorking has the program launch a browser and place an order.
func wantWorking(t *testing.T, program string) {
	t.Helper()
	shop := serveShop(t)
	server := rig.Start(t, rig.Program(program), rig.Flags("--browser", rig.Launcher(t, rig.ScratchDir(t))))
	server.Run(order(shop, "Teapot")...).WantCompleted()
	wantOrders(t, shop, server, "item=Teapot")
	must(t, server.Stop())
}

func TestArchive(t *testing.T) {
	dir := newFolder(t)
	output(t, command(t, dir, "tar", "-xzf", only(t, dist+"/*-"+host+".tar.gz")))
	only(t, dir+"/*/examples/skills/fast-browser/SKILL.md")
	wantWorking(t, only(t, dir+"/*/fast-browser"))
}

func TestEveryFileHasItsChecksum(t *testing.T) {
	files := os.DirFS(dist)
	sums, err := fs.ReadFile(files, "SHA256SUMS")
	must(t, err)
	must(t, fs.WalkDir(files, ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || path == "SHA256SUMS" {
			return err
		}
		content, err := fs.ReadFile(files, path)
		if !strings.Contains(string(sums), fmt.Sprintf("%x  %s\n", sha256.Sum256(content), path)) {
			t.Errorf("SHA256SUMS is wrong for %s", path)
		}
		return err
	}))
}
