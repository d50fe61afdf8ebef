//go:build apps

package apps

import (
	"encoding/csv"
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"fastbrowser/server/internal/rig"
)

// A terminal runs one plan as a person does, who answers "plan" once.
type terminal struct {
	t    *testing.T
	s    session
	home string
}

func (s session) terminal(t *testing.T, plan M) terminal {
	for _, step := range plan["steps"].([]M) {
		step["timeoutMs"] = 20_000
	}
	home := rig.ScratchDir(t)
	text, err := json.Marshal(plan)
	if err := errors.Join(err, os.WriteFile(filepath.Join(home, "plan.json"), text, 0o600)); err != nil {
		t.Fatal(err)
	}
	return terminal{t, s, home}
}

// run enters a sheet with one command and one approval, and returns the results file's lines.
func (term terminal) run(sheet string, exitCode int, flags ...string) (results []map[string]string) {
	t := term.t
	t.Helper()
	if err := os.WriteFile(filepath.Join(term.home, "rows.csv"), []byte(sheet), 0o600); err != nil {
		t.Fatal(err)
	}
	line := `"$PROGRAM" run plan.json --rows rows.csv --out results.csv --cdp-url "$BROWSER" --allow-origin "$ORIGIN" ` + strings.Join(flags, " ")
	command := exec.CommandContext(t.Context(), "script", "--quiet", "--return", "--command", line, os.DevNull)
	command.Dir, command.Stdin = term.home, strings.NewReader("plan\n\n")
	command.Env = append(rig.CleanEnv(term.home), "PROGRAM="+rig.Binary(t), "BROWSER="+term.s.chrome.Endpoint, "ORIGIN="+term.s.Origin)
	out, err := command.CombinedOutput()
	if command.ProcessState.ExitCode() != exitCode || strings.Count(string(out), "[Enter]") != 1 {
		t.Fatalf("want the exit code %d and one question, got %v:\n%s", exitCode, err, out)
	}
	text, err := os.ReadFile(filepath.Join(term.home, "results.csv"))
	lines, malformed := csv.NewReader(strings.NewReader(string(text))).ReadAll()
	if err := errors.Join(err, malformed); err != nil {
		t.Fatal(err)
	}
	for _, cells := range lines[1:] {
		named := map[string]string{}
		for i, column := range lines[0] {
			named[column] = cells[i]
		}
		results = append(results, named)
	}
	return results
}
