//go:build libraries

// Package libraries tests fast-browser on software that was not written for it.
// Each outcome is judged by the library's own state, not by what the DOM shows.
//
// The packages are pinned in testdata/package.json. The tests install them with
// npm and bundle them with testdata/pages, all in the module's .cache folder.
package libraries

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"fastbrowser/server/internal/rig"
)

const cache = "../../../.cache/libraries"

func TestMain(m *testing.M) {
	for _, step := range []func() error{install, bundle} {
		if err := step(); err != nil {
			fmt.Fprintln(os.Stderr, "these tests need Node and npm:", err)
			os.Exit(1)
		}
	}
	m.Run()
}

func install() error {
	return whenChanged("installed", []string{"testdata/package.json", "testdata/package-lock.json"},
		"npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund")
}

func bundle() error {
	pages, err := filepath.Glob("testdata/pages/*")
	if err != nil {
		return err
	}
	return whenChanged("bundled", append(pages, "testdata/bundle.js", "testdata/package-lock.json"), "node", "bundle.js")
}

// whenChanged copies the inputs to the cache and runs the command there, unless it has already succeeded on them.
func whenChanged(stampName string, inputs []string, command ...string) error {
	sum := sha256.New()
	for _, input := range inputs {
		content, err := os.ReadFile(input)
		name, _ := filepath.Rel("testdata", input)
		target := filepath.Join(cache, name)
		if err := errors.Join(err, os.MkdirAll(filepath.Dir(target), 0o755), os.WriteFile(target, content, 0o644)); err != nil {
			return err
		}
		sum.Write(content)
	}
	stamp, digest := filepath.Join(cache, stampName), hex.EncodeToString(sum.Sum(nil))
	if last, _ := os.ReadFile(stamp); string(last) == digest {
		return nil
	}
	_ = os.Remove(stamp) // a command that fails may leave half its work
	cmd := exec.Command(command[0], command[1:]...)
	cmd.Dir = cache
	if output, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("%v: %w\n%s", command, err, output)
	}
	return os.WriteFile(stamp, []byte(digest), 0o644)
}

// serve shows testdata/pages/NAME at /NAME, and TodoMVC at /todomvc/.
func serve(t *testing.T, more rig.Pages) *rig.Site {
	t.Helper()
	pages := rig.Pages{
		"/dist/":    http.FileServer(http.Dir(cache)),
		"/todomvc/": http.StripPrefix("/todomvc", http.FileServer(http.Dir(cache+"/node_modules/todomvc/examples/react"))),
		"/{page}": func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Content-Type", "text/html; charset=utf-8")
			fmt.Fprintf(w, `<!doctype html><link rel=stylesheet href="/dist/%[1]s.css"><main></main><script type=module src="/dist/%[1]s.js"></script>`, r.PathValue("page"))
		},
	}
	for pattern, page := range more {
		pages[pattern] = page
	}
	return rig.Serve(t, pages)
}
