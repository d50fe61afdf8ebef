package main

import (
	"errors"
	"flag"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/alecthomas/kong"
	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/testscript"

	"fastbrowser/examples/demosite"
	"fastbrowser/server/internal/rig"
)

var update = flag.Bool("update", false, "rewrite the snapshot of the flags")

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"fast-browser": main}) }

// TestScripts runs the program in a clean environment. $SITE is the demo page,
// $MODEL a chat server, and $PLANS the sample plans.
func TestScripts(t *testing.T) {
	site := httptest.NewServer(demosite.Handler())
	t.Cleanup(site.Close)
	model := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		fmt.Fprint(w, `{"choices": [{"finish_reason": "stop", "message": {"role": "assistant", "content": "So glad you came"}}]}`)
	}))
	t.Cleanup(model.Close)
	plans, err := filepath.Abs("../../../examples/plans")
	if err != nil {
		t.Fatal(err)
	}

	testscript.Run(t, testscript.Params{
		Dir: "testdata/script",
		Setup: func(env *testscript.Env) error {
			for name, value := range map[string]string{
				"SITE": site.URL, "MODEL": model.URL, "PLANS": plans, "HOME": env.WorkDir, "NO_COLOR": "1",
				"TMPDIR": os.TempDir(), // the script's own is too long for Chrome's socket
			} {
				env.Setenv(name, value)
			}
			// These two launch a browser for each command. The others find the usual one.
			if script := filepath.Base(env.WorkDir); rig.Shell() != "" && (script == "script-run" || script == "script-rows") {
				env.Setenv("FAST_BROWSER_BROWSER", rig.Shell())
			}
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits},
	})
}

// exits CODE ARG... runs the program and checks its exit code.
func exits(script *testscript.TestScript, _ bool, args []string) {
	code := 0
	if err := script.Exec("fast-browser", args[1:]...); err != nil {
		failure, ok := errors.AsType[*exec.ExitError](err)
		if !ok {
			script.Fatalf("%v", err)
		}
		code = failure.ExitCode()
	}
	if strconv.Itoa(code) != args[0] {
		script.Fatalf("exit code %d, want %s", code, args[0])
	}
}

// TestFlagsAreStable holds the names that people's scripts and client
// configurations depend on. Add to them freely, with -update.
func TestFlagsAreStable(t *testing.T) {
	var got strings.Builder
	model := newParser(new(commandLine)).Model
	for _, node := range append([]*kong.Node{model.Node}, model.Children...) {
		fmt.Fprintln(&got, node.Name)
		for _, argument := range node.Positional {
			fmt.Fprintln(&got, " ", argument.Summary())
		}
		for _, flag := range node.Flags {
			if flag.Name == "help" {
				continue
			}
			names := slices.Concat([]string{flag.Summary()}, flag.Envs, []string{flag.Tag.Get("toml")})
			fmt.Fprintln(&got, " ", strings.Join(slices.DeleteFunc(names, func(name string) bool { return name == "" || name == "-" }), " "))
		}
	}

	const snapshot = "testdata/flags.txt"
	if *update {
		if err := os.WriteFile(snapshot, []byte(got.String()), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	want, _ := os.ReadFile(snapshot)
	if diff := cmp.Diff(string(want), got.String()); diff != "" {
		t.Errorf("the command line changed (-snapshot +now):\n%s", diff)
	}
}
