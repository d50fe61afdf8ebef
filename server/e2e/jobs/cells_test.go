package jobs

import (
	"context"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"fastbrowser/server/internal/rig"
)

const (
	typedForm = `<form method=post action=/add><label>Net <input name=member type=number step=any></label><label>Due <input name=locker type=date></label>
<label>Paid on <input name=key></label><button>Register</button></form>`
	// keepingForm is not cleared after a save.
	keepingForm = `<form onsubmit="fetch('/add', {method: 'POST', body: new URLSearchParams(new FormData(this))}).then(() => out.textContent = member.value + ' is in'); return false">
<label>Member <input id=member name=member></label><label>Locker <input name=locker value=none></label><label><input type=checkbox name=key> Has a key</label>
<button>Register</button></form><button onclick="out.textContent = 'Found ' + member.value">Find</button><p id=out>`
)

func TestCells(t *testing.T) {
	t.Parallel()
	reached := make(chan struct{}, 1)
	site := serveRegistry(t, rig.Pages{"/typed": typedForm, "/keeping": keepingForm, "/orders": func(w http.ResponseWriter, r *http.Request) {
		if r.URL.RawQuery != "" {
			reached <- struct{}{}
			<-r.Context().Done()
			return
		}
		w.Header().Set("Content-Type", "text/html")
		fmt.Fprint(w, `<table><tr><th>Order<th>Sum<tr><td>A<td>1<tr><td>B<td>2</table><button onclick="fetch('?page=2')">Next</button>`)
	}})
	chrome := rig.StartChrome(t, site.Origin)
	start := func(t *testing.T, options ...rig.Option) *rig.Server {
		return rig.Start(t, append([]rig.Option{rig.Attach(chrome, site.Origin), rig.Answer(rig.Always("plan"))}, options...)...)
	}
	open := M{"action": "navigate", "value": site.Origin + "/typed"}
	typed := []M{open, fill("Net", "{{net}}"), fill("Due", "{{due}}"), click("Register", "Registered")}

	t.Run("a column is read in the way that fits it", func(t *testing.T) {
		server := start(t)
		paid := M{"action": "fill", "target": "Paid on", "value": "{{due}}", "format": "mm/dd/yyyy"}
		rows := [][]string{{"net", "due"}, {"1.250", "04.03.2027"}, {"-9,90 €", "23.04.2027"}, {"", "1.2.2027"}}
		server.RunWith(M{"steps": []M{open, typed[1], typed[2], paid, typed[3]}, "rows": rows}).WantCompleted()
		site.want(t, "1250|2027-03-04|03/04/2027", "-9.90|2027-04-23|04/23/2027", "|2027-02-01|02/01/2027")
		if asked := server.Asked(); len(asked) != 1 || !strings.Contains(asked[0], "mm/dd/yyyy") {
			t.Errorf("asked %q", asked)
		}
	})

	t.Run("a later cell with two meanings stops the first row, until a locale is given", func(t *testing.T) {
		server := start(t)
		for n, again := range []func(first M, job string) M{
			func(first M, _ string) M { return M{"steps": typed, "rows": first["rows"], "locale": "en-GB"} },
			func(_ M, job string) M { return M{"resume": job, "locale": "en-GB"} },
		} {
			args := M{"steps": typed, "rows": [][]string{{"net", "due"}, {fmt.Sprint(n), "2027-01-02"}, {"7", "03/04/2027"}}}
			refused := server.RunWith(args).WantFailed("invalid_request", "verified")
			if site.want(t); !strings.Contains(refused.Error.Message, "row 2") || !strings.Contains(refused.Error.Message, "locale") {
				t.Errorf("got %q", refused.Error.Message)
			}
			server.RunWith(again(args, reportOf(t, refused).Job)).WantCompleted()
			site.want(t, fmt.Sprint(n, "|2027-01-02|"), "7|2027-04-03|")
		}
	})

	t.Run("a plan's own value", func(t *testing.T) {
		server := start(t)
		server.Run(open, fill("Net", "2.345,60"), fill("Due", "23.04.2027"), fill("Paid on", "23.04.2027"), typed[3]).WantCompleted()
		server.Run(open, fill("Net", "1.250"), typed[3]).WantCompleted()
		site.want(t, "2345.60|2027-04-23|23.04.2027", "1.250||")
		server.Run(open, fill("Net", "1,250")).WantFailed("value_mismatch", "verified")
	})

	t.Run("a cell sets a box either way, and must be a yes or a no", func(t *testing.T) {
		chrome.Go(site.Origin + "/keeping")
		server := start(t)
		steps := []M{fill("Member", "{{member}}"), {"action": "check", "target": "Has a key", "value": "{{key}}"}, click("Register", "{{member}} is in")}
		server.RunWith(M{"steps": steps, "rows": [][]string{{"member", "key"}, {"Ann", "Ja"}, {"Bo", "vielleicht"}}}).WantFailed("invalid_request", "not_attempted")
		server.RunWith(M{"steps": steps, "rows": [][]string{{"member", "key"}, {"Ann", "Ja"}, {"Bo", "FALSCH"}, {"Cy", "x"}, {"Di", ""}}}).WantCompleted()
		site.want(t, "Ann|none|on", "Bo|none|", "Cy|none|on", "Di|none|")
		if asked := server.Asked(); len(asked) != 1 || !strings.Contains(asked[0], "or untick it") {
			t.Errorf("asked %q", asked)
		}
	})

	t.Run("a skipped field is put back", func(t *testing.T) {
		chrome.Go(site.Origin + "/keeping")
		server := start(t)
		steps := []M{
			fill("Member", "{{member}}"), {"action": "fill", "target": "Locker", "value": "{{locker}}", "if": "{{locker}}"},
			{"action": "check", "target": "Has a key", "if": "{{key}}"}, click("Register", "{{member}} is in"),
		}
		rows := [][]string{{"member", "locker", "key"}, {"Ann", "1", "yes"}, {"Bo", "2", "yes"}, {"Cy", "", "N"}, {"Di", "", ""}, {"Ed", "5", ""}, {"Flo", "", "oui"}}
		server.RunWith(M{"steps": steps, "rows": rows}).WantCompleted()
		site.want(t, "Ann|1|on", "Bo|2|on", "Cy|none|", "Di|none|", "Ed|5|", "Flo|none|on")
		if asked := server.Asked(); len(asked) != 1 {
			t.Errorf("asked %q", asked)
		}
	})

	t.Run("what may be an opened record's own value is not put back", func(t *testing.T) {
		chrome.Go(site.Origin + "/keeping")
		steps := []M{
			fill("Member", "{{member}}"), click("Find", "Found {{member}}"),
			{"action": "check", "target": "Has a key", "if": "{{key}}"}, click("Register", "{{member}} is in"),
		}
		start(t).RunWith(M{"steps": steps, "rows": [][]string{{"member", "key"}, {"Ann", "yes"}, {"Bo", ""}}}).WantFailed("invalid_request", "verified")
		site.want(t, "Ann|none|on")
	})

	t.Run("a table file that is cut short says so", func(t *testing.T) {
		chrome.Go(site.Origin + "/orders")
		dir := rig.ScratchDir(t)
		server := start(t, rig.Flags("--download-dir", dir))
		ctx, cancel := context.WithCancel(t.Context())
		go func() { <-reached; cancel() }()
		_, _ = server.Call(ctx, "fast_browser_run", M{"task": "Save", "steps": []M{{"action": "read", "next": "Next", "file": "orders.csv", "timeoutMs": 30_000}}})
		rig.Until(t, "a result names the file", func() bool { return strings.Contains(server.Observe(nil).Content, "orders.partial.csv") })
		if files, _ := os.ReadDir(dir); len(files) != 1 || filepath.Base(files[0].Name()) != "orders.partial.csv" {
			t.Errorf("the folder has %v", files)
		}
	})
}
