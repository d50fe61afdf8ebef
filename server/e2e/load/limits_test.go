//go:build load

package load

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"fastbrowser/server/internal/rig"
)

// mostResident is far below what holding the largest message would take.
const mostResident = 100

func over(limit int) string { return strings.Repeat("é", limit+1) }

func planOf(steps ...rig.M) rig.M { return rig.M{"task": "Test a limit", "steps": steps} }

// filled is a message of nearly 4 MiB, of the smallest parts that it can have.
func filled(before, part, after string) json.RawMessage {
	return json.RawMessage(before + strings.Repeat(part, (4*megabyte-1000)/len(part)) + after)
}

func jobOf(source string, rows any) rig.M {
	job := planOf(fill("Name", "{{name}}"))
	job[source] = rows
	return job
}

// oversizedFiles returns an upload folder.
func oversizedFiles(t *testing.T) string {
	t.Helper()
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	part, err := archive.Create("xl/sharedStrings.xml")
	if err == nil {
		_, err = part.Write(make([]byte, 256*megabyte))
	}
	dir := t.TempDir()
	write := func(name string, content []byte) error { return os.WriteFile(filepath.Join(dir, name), content, 0o600) }
	err = errors.Join(err, archive.Close(), write("packed.xlsx", packed.Bytes()),
		write("many.csv", []byte("name\n"+strings.Repeat("Ada\n", 10_001))),
		write("large.csv", bytes.Repeat([]byte("name"), 16*megabyte)))
	if err != nil {
		t.Fatal(err)
	}
	return dir
}

func TestInputPastEachLimit(t *testing.T) {
	const run, observe = "fast_browser_run", "fast_browser_observe"
	members := rig.M{}
	for i := range 300_000 {
		members[fmt.Sprint("m", i)] = 0
	}
	cases := []struct {
		name, tool string
		args       any
		says       string
	}{
		{"task", run, rig.M{"task": over(2000)}, "2000"},
		{"compose", run, planOf(rig.M{"action": "fill", "target": "Name", "compose": over(2000)}), "2000"},
		{"target", run, planOf(fill(over(500), "x")), "500"},
		{"describe", run, planOf(rig.M{"action": "hover", "describe": over(500)}), "500"},
		{"within", observe, rig.M{"within": over(500)}, "500"},
		{"find", observe, rig.M{"find": over(megabyte)}, "500"},
		{"cursor", observe, rig.M{"cursor": over(megabyte)}, "cursor"},
		{"value", run, planOf(fill("Name", over(100_000))), "100000"},
		{"value to be shown", run, planOf(fill("Name", over(10_000))), "10,000"},
		{"key", run, planOf(rig.M{"action": "press", "value": strings.Repeat("Alt+", 24_000), "expect": rig.M{"text": "x"}}), "Step 1"},
		{"timeoutMs", run, planOf(rig.M{"action": "hover", "target": "Save", "timeoutMs": 60_001}), "60000"},
		{"steps", run, planOf(slices.Repeat([]rig.M{{}}, 10_000)...), "1 to 10"},
		{"two million steps", run, filled(`{"task":"x","steps":[`, "0,", "0]}"), "25,000"},
		{"a million values", run, filled(`{"task":"x","steps":[{"action":"select","target":"Size","values":[`, `"",`, `""]}]}`), "25,000"},
		{"300,000 members", run, members, "25,000"},
		{"replace", run, planOf(rig.M{"action": "fill", "target": "Name", "value": "x", "replace": over(100_000)}), "100000"},
		{"a phrase", run, planOf(rig.M{"action": "highlight", "value": over(500)}), "500"},
		{"a drop target", run, planOf(rig.M{"action": "drag", "target": "Save", "value": over(500), "expect": rig.M{"text": "x"}}), "500"},
		{"a table's limit", run, planOf(rig.M{"action": "read", "value": "table", "limit": 100_001}), "1 to 100000"},
		{"rows", run, jobOf("rows", slices.Repeat([][]string{{"name"}}, 10_002)), "10,000"},
		{"a file of many rows", run, jobOf("rowsFile", "many.csv"), "10,000"},
		{"a file of 64 MiB", run, jobOf("rowsFile", "large.csv"), "4 MiB"},
		{"a workbook that unpacks to 256 MiB", run, jobOf("rowsFile", "packed.xlsx"), "32 MiB"},
		{"nested 9,000 deep", run, json.RawMessage(`{"task":` + strings.Repeat("[", 9000) + strings.Repeat("]", 9000) + `}`), "task"},
		{"a message of 4 MiB", run, rig.M{"task": strings.Repeat("x", 4*megabyte)}, "4 MiB"},
		{"a message of 256 MiB", run, rig.M{"task": strings.Repeat("x", 256*megabyte)}, "4 MiB"},
	}
	site, uploads := rig.Serve(t, rig.Pages{"/": redrawn}), rig.Flags("--upload-dir", oversizedFiles(t))
	for transport, start := range map[string]func(*testing.T, rig.Option) *rig.Server{
		"stdio": func(t *testing.T, attach rig.Option) *rig.Server { return rig.Start(t, attach, uploads) },
		"http":  func(t *testing.T, attach rig.Option) *rig.Server { return rig.StartHTTP(t, 1, attach, uploads)[0] },
	} {
		t.Run(transport, func(t *testing.T) {
			chrome := rig.StartChrome(t, site.Origin)
			server := start(t, rig.Attach(chrome, site.Origin))
			for _, tc := range cases {
				began := time.Now()
				result, err := server.Call(t.Context(), tc.tool, tc.args)
				peak := status(t, server, "VmHWM")
				t.Logf("%s: %v, at most %.0f MB resident so far", tc.name, time.Since(began).Round(time.Millisecond), peak)
				said := result.Content
				if err != nil && transport == "http" { // there the status is 413
					said = err.Error()
				}
				if !strings.Contains(said, "invalid_request") || !strings.Contains(said, tc.says) || len(said) > 2000 {
					t.Errorf("%s: got %d bytes, want a short refusal with %q: %.300s %v", tc.name, len(said), tc.says, said, err)
				}
				if peak > mostResident {
					t.Errorf("%s: the server took %.0f MB", tc.name, peak)
				}
			}
			server.Run(fiveSteps(1)...).WantCompleted()
			chrome.Want("[saves, inputs]", "[1,4]")
		})
	}
}

func TestFloodOfCallsOnOneTab(t *testing.T) {
	const calls, mayWait = 1000, 16
	asked, answer := make(chan struct{}), make(chan string)
	_, chrome, server := rig.Open(t, redrawn, rig.Answer(func(int, string) string {
		close(asked)
		return <-answer
	}))
	outcomes := make(chan string)
	call := func(tool string, args rig.M) {
		result, err := server.Call(t.Context(), tool, args)
		outcomes <- fmt.Sprint(result.Status, " ", result.Error.Code, " ", err)
	}
	want := func(n int, wanted ...string) {
		for range n {
			if got := <-outcomes; !slices.Contains(wanted, got) {
				t.Errorf("a call ended as %q, want one of %q", got, wanted)
			}
		}
	}
	go call("fast_browser_run", planOf(click("Save", "Saved 1 times")))
	<-asked
	began := time.Now()
	for range calls {
		go call("fast_browser_observe", nil)
	}
	want(calls-mayWait, "failed busy <nil>")
	t.Logf("%d calls were told busy in %v, at most %.0f MB resident", calls-mayWait, time.Since(began).Round(time.Millisecond), status(t, server, "VmHWM"))
	answer <- "once"
	want(mayWait+1, "completed  <nil>", "ok  <nil>")
	chrome.Want("saves", "1")
}
