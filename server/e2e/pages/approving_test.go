package pages

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/google/go-cmp/cmp"

	"fastbrowser/server/internal/rig"
)

func TestPageChangesWhileThePersonDecides(t *testing.T) {
	t.Parallel()
	var b *bench
	var meanwhile atomic.Value
	b = newBench(t, rig.Answer(func(int, string) string {
		b.chrome.Eval(meanwhile.Load().(string))
		return "once"
	}))
	rows := `<table>` + each(`<tr id=r@><td>Paid<td>Order @<td>seen 5 s ago<td><button id=b@ onclick="did('@')">Delete</button>`, "1", "2") + `</table>` + shield
	for name, change := range map[string]struct{ script, code string }{
		"renamed":         {`b1.textContent = 'Delete all'`, "stale_target"},
		"replaced":        {`b1.replaceWith(b1.cloneNode(true))`, "stale_target"},
		"another role":    {`b1.role = 'switch'`, "stale_target"},
		"row reused":      {`r1.cells[1].textContent = 'Order 9'`, "stale_target"},
		"moved to a twin": {`r2.cells[3].append(b1)`, "stale_target"},
		"another address": {`history.pushState(0, '', '?account=2')`, "stale_target"},
		"rewritten":       {`document.open(); document.write('<button>Delete</button>'); document.close()`, "stale_target"},
		"disabled":        {`b1.disabled = true`, "target_disabled"},
		"covered":         {`o.hidden = false`, "target_covered"},
		"already done":    {`document.body.append('Did')`, "postcondition_already_met"},
		"clock ticks":     {`r1.cells[2].textContent = 'seen 2 minutes ago'`, ""},
		"rows reordered":  {`r1.before(r2); document.body.prepend(Object.assign(document.createElement('h1'), {textContent: 'News'}))`, ""},
	} {
		t.Run(name, func(t *testing.T) {
			b.show(rows, "")
			meanwhile.Store(change.script)
			state, log := "not_attempted", ""
			if change.code == "" {
				state, log = "verified", "1"
			}
			want(t, b.run(t, click("Delete", "Did", within("Order 1"), `"timeoutMs":1500`)), change.code, state)
			b.chrome.Want("log.join()", log)
		})
	}

	t.Run("the control is outlined until the answer", func(t *testing.T) {
		b.show(pay, "")
		meanwhile.Store(`window.during = getComputedStyle(b).outlineWidth`)
		want(t, b.run(t, click("Pay", "Did")), "", "verified")
		b.chrome.Want("during + document.getAnimations().length", "3px0")
	})
}

func TestRefsMeanOneNode(t *testing.T) {
	t.Parallel()
	b := newBench(t)
	byRef := func(c rig.Control) string {
		return step("click", "", `"ref":"`+c.Ref+`","expect":{"text":"Did `+c.Name+`"}`)
	}
	b.show(each(`<button onclick="did(this.textContent)">@</button>`, "A", "B", "C"), "")
	first := b.server.Observe(nil)
	b.chrome.Eval(`document.body.insertAdjacentHTML('afterbegin', '<button onclick="did(0)">Z</button>')`)
	b.server.Observe(nil)
	want(t, b.run(t, then(byRef(first.Control("B")), byRef(first.Control("A")))), "", "verified")
	want(t, b.run(t, byRef(first.Control("C"))), "stale_target", "not_attempted")
	b.chrome.Want("log.join()", "B,A")
}

func TestWhatAPlanGrantDoesNotCover(t *testing.T) {
	t.Parallel()
	b := newBench(t, rig.Answer(rig.Always("plan")))
	b.show(`<label>Name <input></label><label>Town <input></label><button onclick="did(confirm('Charge £90?'))">Pay</button>`, "")
	want(t, b.run(t, then(fill("Name", "Ada"), step("fill", "", `"describe":"the town box","value":"Ayr"`), click("Pay", "Charge"), click("OK", "Did true"))), "", "verified")
	if asked := b.server.Asked(); len(asked) != 3 || !strings.Contains(asked[1], "Town") || !strings.Contains(asked[2], "Charge £90") {
		t.Errorf("want questions for the plan, the selector's pick and the dialog; got %q", asked)
	}
}

func TestAuditLog(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "audit.jsonl")
	b := newBench(t, rig.Flags("--audit-log", path), rig.Answer(func(n int, _ string) string { return []string{"once", "deny"}[n-1] }))
	b.show(`<label>Name <input></label>`+pay, "")
	want(t, b.run(t, then(fill("Name", "VALUE-MARK"), click("Pay", "Did"))), "approval_denied", "verified")
	content, err := os.ReadFile(path)
	if info, _ := os.Stat(path); err != nil || info.Mode().Perm() != 0o600 {
		t.Fatal(info, err)
	}
	lacks(t, string(content), "MARK")
	type entry struct {
		Version                                      int
		Event, Name, ApprovedBy, MutationState, Code string
	}
	var got []entry
	for line := range strings.Lines(string(content)) {
		var e entry
		if err := json.Unmarshal([]byte(line), &e); err != nil {
			t.Fatal(err)
		}
		got = append(got, e)
	}
	wanted := []entry{{1, "intent", "Name", "once", "", ""}, {1, "outcome", "Name", "once", "verified", ""}, {1, "refused", "Pay", "", "not_attempted", "approval_denied"}}
	if diff := cmp.Diff(wanted, got); diff != "" {
		t.Error(diff)
	}
}

func TestNoAuditLineNoInput(t *testing.T) {
	t.Parallel()
	b := newBench(t, rig.Flags("--audit-log", "/dev/full"))
	b.show(pay, "")
	want(t, b.run(t, click("Pay", "Did")), "audit_failed", "not_attempted")
	b.chrome.Want("log.join()", "")
}
