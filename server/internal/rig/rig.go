// Package rig tests fast-browser as its users meet it: the built binary, a real
// MCP client, real Chromium and pages on loopback.
//
//	func TestSave(t *testing.T) {
//		_, chrome, server := rig.Open(t, `<button onclick="out.append('Saved')">Save</button><p id=out>`)
//		result := server.Run(rig.M{"action": "click", "target": "Save", "expect": rig.M{"text": "Saved"}})
//		result.WantCompleted()
//		chrome.Want("out.textContent", "Saved")
//	}
//
// Everything is cleaned up with its test. What cannot be set up fails the test;
// nothing skips.
package rig

import (
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/gofrs/flock"
)

// patience bounds every wait. It is there to end a hang, not to measure speed.
const patience = time.Minute

// M is a JSON object: a step, an expectation, a call's arguments.
type M = map[string]any

// Thorough reports whether a test that samples its cases is to take them all, as "make test THOROUGH=1" asks.
func Thorough() bool { return os.Getenv("THOROUGH") != "" }

// Open serves html, shows it in Chromium and attaches a server to that tab.
func Open(t testing.TB, html string, options ...Option) (*Site, *Chrome, *Server) {
	t.Helper()
	site := Serve(t, Pages{"/{$}": html})
	chrome := StartChrome(t, site.Origin)
	return site, chrome, Start(t, append([]Option{Attach(chrome, site.Origin)}, options...)...)
}

// Until waits for condition, and fails the test if it never holds.
func Until(t testing.TB, what string, condition func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience); !condition(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}

// Binary returns the path of fast-browser, built from the working tree, with
// the race detector if this test has it.
func Binary(t testing.TB) string {
	t.Helper()
	path, err := build()
	if err != nil {
		t.Fatal(err)
	}
	return path
}

var build = sync.OnceValues(func() (string, error) {
	goMod, err := exec.Command("go", "env", "GOMOD").Output()
	if err != nil {
		return "", fmt.Errorf("finding the module: %w", err)
	}
	root := filepath.Dir(strings.TrimSpace(string(goMod)))
	dependOnSources(root)

	// A lasting path lets every test package reuse one link.
	dir, args := filepath.Join(root, ".cache", "rig"), []string{"build", "-buildvcs=false"}
	if info, ok := debug.ReadBuildInfo(); ok && slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"}) {
		dir, args = dir+"-race", append(args, "-race")
	}
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return "", err
	}
	lock := flock.New(filepath.Join(dir, "lock"))
	if err := lock.Lock(); err != nil {
		return "", err
	}
	defer lock.Close()

	path := filepath.Join(dir, "fast-browser")
	if runtime.GOOS == "windows" {
		path += ".exe"
	}
	cmd := exec.Command("go", append(args, "-o", path, "./server/cmd/fast-browser")...)
	cmd.Dir = root
	if output, err := cmd.CombinedOutput(); err != nil {
		return "", fmt.Errorf("building fast-browser: %w\n%s", err, output)
	}
	return path, nil
})

// dependOnSources touches the binary's sources, so that go test does not reuse
// a cached pass after one of them has changed.
func dependOnSources(root string) {
	_ = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return nil // the build will report what matters
		case entry.IsDir() && path != root && (entry.Name()[0] == '.' || entry.Name() == "node_modules"):
			return filepath.SkipDir
		case slices.Contains([]string{".go", ".js", ".html", ".sum"}, filepath.Ext(path)):
			_, _ = os.Stat(path)
		}
		return nil
	})
}

// CleanEnv is an environment with a home of its own, and no key, setting or display.
func CleanEnv(home string) []string {
	env := []string{"HOME=" + home, "USERPROFILE=" + home, "APPDATA=" + home, "GORACE=atexit_sleep_ms=0"}
	for _, name := range []string{"PATH", "SYSTEMROOT", "TMPDIR", "TEMP"} {
		if value, ok := os.LookupEnv(name); ok {
			env = append(env, name+"="+value)
		}
	}
	return env
}

// ScratchDir is t.TempDir for a browser, whose helpers still write for a moment
// after it has exited.
func ScratchDir(t testing.TB) string {
	t.Helper()
	dir, err := os.MkdirTemp("", "rig-")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { Until(t, dir+" can be removed", func() bool { return os.RemoveAll(dir) == nil }) })
	return dir
}
