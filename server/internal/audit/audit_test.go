package audit

import (
	"encoding/json"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
)

func openLog(t *testing.T, before string) (log *Log, path string) {
	t.Helper()
	path = filepath.Join(t.TempDir(), "audit.jsonl")
	if err := os.WriteFile(path, []byte(before), 0o644); err != nil {
		t.Fatal(err)
	}
	log, err := Open(path)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = log.Close() })
	return log, path
}

func write(t *testing.T, log *Log, e Entry) {
	t.Helper()
	if err := log.Write(e); err != nil {
		t.Error(err)
	}
}

func linesOf(t *testing.T, path string) []string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return strings.Split(strings.TrimSuffix(string(text), "\n"), "\n")
}

// People's tools read these lines. A member may be added; any other change needs a new version.
func TestVersionOneIsPinned(t *testing.T) {
	const want = `{"version":1,"time":"2000-01-01T00:00:00Z","event":"intent","run":"R","step":1,"action":"navigate","origin":"https://shop.example"}
{"version":1,"time":"2000-01-01T00:00:00Z","event":"outcome","run":"R","step":2,"action":"fill","origin":"https://shop.example","role":"textbox","name":"Pass\nword","secret":"shop","selectedBy":"exact","approvedBy":"once","mutationState":"unverified","code":"value_mismatch"}
{"version":1,"time":"2000-01-01T00:00:00Z","event":"refused","run":"R","step":3,"action":"click","origin":""}`
	synctest.Test(t, func(t *testing.T) {
		log, path := openLog(t, "")
		write(t, log, Entry{Event: Intent, Run: "R", Step: 1, Action: "navigate", Origin: "https://shop.example"})
		write(t, log, Entry{
			Event: Outcome, Run: "R", Step: 2, Action: "fill", Origin: "https://shop.example", Role: "textbox", Name: "Pass\nword",
			Secret: "shop", SelectedBy: "exact", ApprovedBy: "once", MutationState: "unverified", Code: "value_mismatch",
		})
		write(t, log, Entry{Event: Refused, Run: "R", Step: 3, Action: "click"})
		if got := strings.Join(linesOf(t, path), "\n"); got != want {
			t.Errorf("got\n%s\nwant\n%s", got, want)
		}
	})
}

func TestOldLinesAreKeptAndATornOneIsEnded(t *testing.T) {
	for _, before := range []string{"{}\n", `{"vers`} {
		log, path := openLog(t, before)
		write(t, log, Entry{Event: Intent})
		write(t, log, Entry{Event: Outcome})
		if got := linesOf(t, path); len(got) != 3 || got[0] != strings.TrimSpace(before) || !json.Valid([]byte(got[1])) {
			t.Errorf("after %q the lines are %q", before, got)
		}
		if info, _ := os.Stat(path); runtime.GOOS != "windows" && info.Mode().Perm() != 0o600 {
			t.Errorf("the mode is %v", info.Mode())
		}
	}
}

func TestTwoServersShareALog(t *testing.T) {
	first, path := openLog(t, "")
	second, err := Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer second.Close()
	var writers sync.WaitGroup
	for i := range 200 {
		writers.Go(func() { write(t, []*Log{first, second}[i%2], Entry{Event: Outcome, Name: strings.Repeat("n", 5000)}) })
	}
	writers.Wait()
	lines := linesOf(t, path)
	for _, line := range lines {
		if len(lines) != 200 || !json.Valid([]byte(line)) {
			t.Fatalf("one of %d lines is %.100q", len(lines), line)
		}
	}
}

func TestFailuresAreReported(t *testing.T) {
	if _, err := Open(t.TempDir()); err == nil || !strings.Contains(err.Error(), "--audit-log") {
		t.Errorf("opening a folder gives %v", err)
	}
	log, _ := openLog(t, "")
	_ = log.Close()
	if log.Write(Entry{Event: Intent}) == nil {
		t.Error("a write to a closed log succeeded")
	}
}
