//go:build load

package load

import (
	"encoding/json"
	"fmt"
	"os"
	"regexp"
	"strconv"
	"testing"

	"fastbrowser/server/internal/rig"
)

const megabyte = 1 << 20

// traceHeap makes the server log its live heap after each collection.
var traceHeap = rig.Env("GODEBUG=gctrace=1")

// A footprint is the memory in use at one time. Sizes are in megabytes.
type footprint struct {
	Resident, Heap   float64 // of the server
	PageHeap         float64
	Nodes, Listeners float64
}

func measure(t *testing.T, server *rig.Server, chrome *rig.Chrome) footprint {
	t.Helper()
	var page struct{ UsedSize, Nodes, JSEventListeners float64 }
	// What a finalizer lets go of is freed by the next collection.
	for _, method := range []string{"HeapProfiler.collectGarbage", "HeapProfiler.collectGarbage", "Runtime.getHeapUsage", "Memory.getDOMCounters"} {
		if err := json.Unmarshal(chrome.Send(method, nil), &page); err != nil {
			t.Fatal(err)
		}
	}
	return footprint{
		Resident: status(t, server, "VmRSS"), Heap: lastNumber(t, server.Log(), `->(\d+) MB, \d+ MB goal`),
		PageHeap: page.UsedSize / megabyte, Nodes: page.Nodes, Listeners: page.JSEventListeners,
	}
}

func (f footprint) String() string {
	return fmt.Sprintf("server %.0f MB resident, %.0f MB live heap; page %.1f MB heap, %.0f nodes, %.0f listeners", f.Resident, f.Heap, f.PageHeap, f.Nodes, f.Listeners)
}

// wantFlat allows for the noise of two garbage collectors.
func wantFlat(t *testing.T, warm, last footprint) {
	t.Helper()
	t.Logf("after a fifth: %v", warm)
	t.Logf("at the end:    %v", last)
	if last.Resident > warm.Resident+10 || last.Heap > warm.Heap+2 || last.PageHeap > warm.PageHeap*1.25+0.5 ||
		last.Nodes > warm.Nodes*1.25+200 || last.Listeners > warm.Listeners*1.25+50 {
		t.Error("memory has grown")
	}
}

func status(t *testing.T, server *rig.Server, name string) (megabytes float64) {
	t.Helper()
	text, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", server.Process.Pid))
	if err != nil {
		t.Fatal(err)
	}
	return lastNumber(t, string(text), name+`:\s+(\d+) kB`) / 1024
}

func lastNumber(t *testing.T, text, pattern string) float64 {
	t.Helper()
	matches := regexp.MustCompile(pattern).FindAllStringSubmatch(text, -1)
	if matches == nil {
		t.Fatalf("nothing matches %s", pattern)
	}
	n, _ := strconv.ParseFloat(matches[len(matches)-1][1], 64) // it is all digits
	return n
}
