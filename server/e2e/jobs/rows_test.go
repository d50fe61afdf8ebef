package jobs

import (
	"context"
	"os"
	"slices"
	"strings"
	"testing"

	"fastbrowser/server/internal/rig"
)

func TestRows(t *testing.T) {
	t.Parallel()
	site := serveRegistry(t, rig.Pages{"/list": `<table>
<tr><td>Ann Lee<td><button onclick="pay(this)">Mark settled</button>
<tr><td>Ann<td><button onclick="pay(this)">Mark settled</button>
<tr><td>Bo<td><button onclick="pay(this)">Mark settled</button></table>
<script>function pay(button) { fetch("/add?member=" + button.closest("tr").cells[0].textContent, {method: "POST"}); button.replaceWith("Done") }</script>`,
		"/confirm": `<label>Member <input id=who></label><button onclick="if (confirm((who.value == 'Dora' ? 'Also bill ' : 'Enrol ') + who.value + '?')) this.after(' Welcome, ' + who.value + '.')">Enrol</button>`,
	})
	chrome := rig.StartChrome(t, site.Origin)
	start := func(t *testing.T, options ...rig.Option) *rig.Server {
		return rig.Start(t, append([]rig.Option{rig.Attach(chrome, site.Origin), rig.Answer(rig.Always("plan"))}, options...)...)
	}

	t.Run("one question, cells as data, steps skipped and reads kept", func(t *testing.T) {
		server := start(t, rig.Modern())
		steps := slices.Insert(site.steps(), 3, M{"action": "check", "target": "Has a key", "if": "{{key}}"})
		steps = append(steps, M{"action": "read", "value": "text", "within": "Card"})
		rows := [][]string{{"key", "MEMBER", "locker", "unused"}, {"yes", "{{locker}}", "007", "private"}, {"No", `"Zoë" & <b>`, "", ""}}
		result := server.RunWith(M{"steps": steps, "rows": rows}).WantCompleted()
		site.want(t, "{{locker}}|007|on", `"Zoë" & <b>||`)
		r := wantRows(t, result, counts{2, 2, 0, 0})
		if len(r.Reads) != 2 || r.Reads[1].Step != 6 || !strings.Contains(r.Reads[1].Text, `No. 2 for "Zoë"`) || result.Steps[3].Status != "skipped" {
			t.Errorf("got %s", result.JSON)
		}
		if asked := server.Asked(); len(asked) != 1 || !strings.Contains(asked[0], "2 rows") || !strings.Contains(asked[0], "007") || strings.Contains(asked[0], "private") {
			t.Errorf("asked %q", asked)
		}
		if again := server.RunWith(M{"steps": steps, "rows": rows}).WantFailed("job_exists", "not_attempted"); reportOf(t, again).Job != r.Job {
			t.Errorf("got %s", again.JSON)
		}
		site.want(t)
	})

	t.Run("a row found by its name", func(t *testing.T) {
		chrome.Go(site.Origin + "/list")
		step := M{"action": "click", "target": "Mark settled", "within": "{{member}}", "expect": M{"text": "Done", "within": "{{member}}"}}
		start(t).RunWith(M{"steps": []M{step}, "rows": sheet("Bo", "Ann")}).WantCompleted()
		site.want(t, "Bo||", "Ann||")
	})

	t.Run("a dialog asks again only if more than its cells differ", func(t *testing.T) {
		chrome.Go(site.Origin + "/confirm")
		server, steps := start(t), []M{fill("Member", "{{member}}"), click("Enrol", "{{member}}?"), click("OK", "Welcome, {{member}}")}
		server.RunWith(M{"steps": steps, "rows": sheet("Ann", "Bob", "Cyd", "Dora")}).WantCompleted()
		if asked := server.Asked(); len(asked) != 3 || !strings.Contains(asked[2], "Also bill") {
			t.Errorf("asked %q", asked)
		}
	})

	t.Run("an unproven row is held, and the grant outlasts the call", func(t *testing.T) {
		server, steps := start(t), site.steps()
		steps[3]["timeoutMs"] = 2000
		r := wantRows(t, server.RunWith(M{"steps": steps, "rows": sheet("Ann", "Nobody", "Cy")}).WantFailed("postcondition_not_met", "unverified"), counts{3, 1, 1, 1})
		r = wantRows(t, server.RunWith(M{"resume": r.Job}).WantCompleted(), counts{3, 2, 1, 0})
		if len(r.HeldRows) != 1 || r.HeldRows[0].Cells[0] != "Nobody" || len(server.Asked()) != 1 {
			t.Errorf("held %+v after %d questions", r.HeldRows, len(server.Asked()))
		}
		wantRows(t, server.RunWith(M{"resume": r.Job}).WantCompleted(), counts{3, 2, 1, 0})
		site.want(t, "Ann|01|", "Nobody|01|", "Cy|01|")
	})

	t.Run("a cancellation lets the step finish, and can be resumed", func(t *testing.T) {
		server, args := start(t), M{"task": "Register", "steps": site.steps(), "rows": sheet("Ann", "Bo")}
		ctx, cancel := context.WithCancel(t.Context())
		cancelled := make(chan struct{})
		site.whenAdded(func(int) { cancel(); <-cancelled })
		_, _ = server.Call(ctx, "fast_browser_run", args)
		close(cancelled)
		r := wantRows(t, server.RunWith(args).WantFailed("job_exists", "not_attempted"), counts{2, 1, 0, 1})
		wantRows(t, server.RunWith(M{"resume": r.Job}).WantCompleted(), counts{2, 2, 0, 0})
		site.whenAdded(nil)
		site.want(t, "Ann|01|", "Bo|01|")
	})

	t.Run("nothing is sent without the journal", func(t *testing.T) {
		home := rig.ScratchDir(t)
		start(t, sharedHome(home), rig.Answer(func(int, string) string {
			_ = os.RemoveAll(stored(t, home, "jobs"))
			return "plan"
		})).RunWith(M{"steps": site.steps(), "rows": sheet("Ann")}).WantFailed("journal_failed", "not_attempted")
		site.want(t)
	})

	t.Run("faults that can be seen stop the job before it begins", func(t *testing.T) {
		server, before := start(t), len(site.Requests("/new"))
		for want, step := range map[string]M{
			"cannot choose the site":              {"action": "navigate", "value": "http://{{member}}/"},
			"cannot choose this step's value":     {"action": "press", "value": "{{member}}", "expect": M{"text": "x"}},
			"cannot choose this step's secret":    {"action": "fill", "target": "Member", "secret": "{{member}}"},
			"cannot choose this step's action":    {"action": "{{member}}"},
			`Row 2: Step 5: The cell "member" is`: {"action": "check", "target": "Has a key", "within": "{{member}}"},
			`no header has "floor"`:               fill("Member", "{{floor}}"),
			"takes one column":                    {"action": "check", "target": "Has a key", "if": "{{member}} == 1"},
			"proves nothing":                      {"action": "click", "target": "Register", "expect": M{"change": true}},
		} {
			result := server.RunWith(M{"steps": append(site.steps(), step), "rows": sheet("Ann", "")}).WantFailed("invalid_request", "not_attempted")
			if !strings.Contains(result.Error.Message, want) {
				t.Errorf("got %q, want %q", result.Error.Message, want)
			}
		}
		if len(site.Requests("/new")) != before || len(server.Asked()) > 0 {
			t.Error("a row was begun")
		}
	})
}
