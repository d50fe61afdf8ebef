//go:build load

package load

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"fastbrowser/server/internal/rig"
)

var rowCount = flag.Int("rows", 10_000, "how many rows the job has")

func TestTenThousandRows(t *testing.T) {
	sheet, uploads := []byte("n;name\r\n"), t.TempDir()
	for n := 1; n <= *rowCount; n++ {
		sheet = fmt.Appendf(sheet, "%d;Ada %[1]d\r\n", n)
	}
	if err := os.WriteFile(filepath.Join(uploads, "names.csv"), sheet, 0o600); err != nil {
		t.Fatal(err)
	}
	_, chrome, server := rig.Open(t, redrawn, traceHeap, rig.Flags("--upload-dir", uploads), rig.Answer(rig.Always("plan")))
	var report struct {
		Job  string
		Rows struct{ Verified int }
	}
	var warm footprint
	began, calls := time.Now(), 0
	for args := (rig.M{"rowsFile": "names.csv", "steps": []rig.M{fill("Name", "{{name}}"), click("Save", "Saved {{n}} times")}}); ; args = (rig.M{"resume": report.Job}) {
		args["observe"] = false // the page keeps its last eight listings, which so few calls would still be filling
		result := server.RunWith(args)
		if err := json.Unmarshal([]byte(result.JSON), &report); err != nil {
			t.Fatal(err)
		}
		if calls++; result.Status != "paused" {
			result.WantCompleted()
			break
		}
		if warm == (footprint{}) && report.Rows.Verified >= *rowCount/5 {
			warm = measure(t, server, chrome)
			t.Logf("first measured after %d rows", report.Rows.Verified)
		}
	}
	t.Logf("took %v, in %d calls and %d questions", time.Since(began).Round(time.Second), calls, len(server.Asked()))
	if warm == (footprint{}) || len(server.Asked()) != 1 {
		t.Fatal("want a job that pauses, and one question")
	}
	wantFlat(t, warm, measure(t, server, chrome))
	chrome.Want("[saves, inputs]", fmt.Sprintf("[%d,%[1]d]", *rowCount))
}
