//go:build load

package load

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"fastbrowser/server/internal/rig"
)

// ledger shows ?rows rows, ?each to a page.
const ledger = `<table><thead><tr><th>Entry<th>Payee<th>Sum<tbody id=body></table><button id=on>Next</button><script>
	const query = new URLSearchParams(location.search), all = +query.get('rows'), each = +query.get('each');
	let from = 0;
	(on.onclick = () => {
		body.innerHTML = Array.from({ length: each }, (_, i) => '<tr><td>' + (from + i) + '<td>Payee number ' + (from + i) % 97 + '<td>12.50').join('');
		on.disabled = (from += each) >= all;
	})()</script>`

// The time for each row is logged, and should be about the same for ten times the rows.
func TestRowsToAFile(t *testing.T) {
	site := rig.Serve(t, rig.Pages{"/": ledger})
	chrome := rig.StartChrome(t, site.Origin)
	server := rig.Start(t, rig.Attach(chrome, site.Origin), rig.Flags("--download-dir", t.TempDir()))
	var least float64
	for _, c := range []struct{ rows, each int }{{10_000, 1000}, {100_000, 1000}, {10_000, 10_000}, {100_000, 100_000}} {
		t.Run(fmt.Sprintf("%d rows, %d to a page", c.rows, c.each), func(t *testing.T) {
			chrome.Go(fmt.Sprintf("%s/?rows=%d&each=%d", site.Origin, c.rows, c.each))
			began := time.Now()
			read := rig.M{"action": "read", "next": "Next", "limit": 100_000, "file": "ledger.csv", "timeoutMs": 60_000}
			result, err := server.Call(t.Context(), "fast_browser_run", rig.M{"task": "Export", "observe": false, "steps": []rig.M{read}})
			if err != nil || result.IsError {
				t.Fatal(err, result.Content)
			}
			table := result.Steps[0].Table
			peak := status(t, server, "VmHWM")
			t.Logf("%v for each row; the server's peak is %.0f MB", time.Since(began)/time.Duration(c.rows), peak)

			file, err := os.ReadFile(table.File)
			lines := strings.Split(strings.TrimSpace(string(file)), "\n")[1:]
			if err != nil || len(lines) != c.rows || !table.Complete {
				t.Fatalf("%d rows in the file, %v: %+v", len(lines), err, table)
			}
			for i, line := range lines {
				if line != fmt.Sprintf("%d,Payee number %d,12.50", i, i%97) {
					t.Fatalf("row %d is %q", i, line)
				}
			}
			if least == 0 {
				least = peak
			} else if peak > least+10 {
				t.Errorf("the server's peak memory has grown from %.0f MB", least)
			}
		})
	}
}
