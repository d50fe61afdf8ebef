package pages

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"fastbrowser/server/internal/rig"
)

func TestResultsLeadWithWhatMatters(t *testing.T) {
	t.Parallel()
	b := newBench(t)

	t.Run("an error, then the drawer, and nothing behind it", func(t *testing.T) {
		b.show(`<button onclick="list.hidden = drawer.hidden = false">Open</button><div id=list hidden>`+numbered(`<p>Slip number @ of the ledger <a href=#@>See @</a>`, 40)+`</div>
			<div id=drawer hidden style="position:fixed;inset:0;background:#0003"><div style="margin-left:60%;background:#fff;height:100%">
			<p>A new slip<p><button onclick="drawer.hidden = true">Back</button><p class=error>That slip is taken</div></div>`, "")
		b.server.Observe(nil)
		got := b.brief(t, click("Open", "A new slip"))
		if !strings.HasPrefix(got.Appeared, "That slip is taken\nA new slip\n") || !slices.Equal(got.Observation.Names(), []string{"Back"}) {
			t.Errorf("got %s", got.Content)
		}
		if page := b.server.Observe(nil); page.Names()[0] != "Back" || !strings.HasPrefix(page.Text, "That slip is taken\nA new slip\n") {
			t.Errorf("got %s", page.Content)
		}
	})
	t.Run("a row keeps its cells", func(t *testing.T) {
		b.show(`<button onclick="mails.hidden = false">Open</button><div id=mails hidden><table>`+numbered(`<tr><td style="display:block"><div>Ann</div><div>Offer @</div><td>Unread`, 2)+`</table>`+
			numbered(`<div style="display:flex;gap:9px"><div>Bo</div><div>Bill @</div></div>`, 2)+`</div>`, "")
		if got := b.brief(t, click("Open", "Offer 1")); got.Appeared != "Ann | Offer 1 | Unread\nAnn | Offer 2 | Unread\nBo | Bill 1\nBo | Bill 2" {
			t.Errorf("got %s", got.Content)
		}
	})
	t.Run("a control that is drawn anew has a ref", func(t *testing.T) {
		b.show(`<p><button onclick="did('it ' + ++window.n); this.outerHTML += ''">Again</button><script>n = 0</script>`, "")
		b.server.Observe(nil)
		again := b.brief(t, click("Again", "Did it 1")).Observation.Control("Again").Ref
		b.brief(t, `{"action":"click","ref":"`+again+`","expect":{"text":"Did it 2"}}`).WantCompleted()
	})
	t.Run("reads share one budget, and lose nothing", func(t *testing.T) {
		const rows = 600
		b.show(`<table><tr><th>Имя<th>Город`+numbered(`<tr><td><a href=#@>Александра Кузнецова @</a><td>Нижний Новгород`, rows)+`</table>`, "")
		small := func(result rig.Result) rig.Result {
			if size := max(len(result.Content), len(result.JSON)); size > 24_000 {
				t.Fatalf("a result has %d bytes", size)
			}
			return result
		}
		steps := []rig.M{{"action": "read", "value": "table"}, {"action": "read"}, {"action": "read", "target": "Александра Кузнецова 7"}}
		result := small(b.server.RunWith(rig.M{"brief": false, "steps": steps})).WantCompleted()
		table, text := result.Steps[0].Table, result.Steps[1].Text
		for cursor := result.Steps[0].Cursor; cursor != ""; {
			if table.Complete {
				t.Fatal("a table with a cursor is called complete")
			}
			more := small(b.server.Observe(rig.M{"cursor": cursor}))
			table.Rows, table.Complete, cursor = append(table.Rows, more.Table.Rows...), more.Table.Complete, more.Cursor
		}
		for cursor := result.Steps[1].Cursor; cursor != ""; {
			more := small(b.server.Observe(rig.M{"cursor": cursor}))
			text, cursor = text+more.Text, more.Cursor
		}
		lines := strings.Split(text, "\n")[1:]
		if len(table.Rows) != rows || len(lines) != rows || !table.Complete || result.Steps[2].Text != "Александра Кузнецова 7" {
			t.Fatalf("got %d rows, %d lines and %+v", len(table.Rows), len(lines), result.Steps[2])
		}
		for i, row := range table.Rows {
			if name := fmt.Sprint("Александра Кузнецова ", i+1); row[0] != name || !strings.HasPrefix(lines[i], name+" |") {
				t.Fatalf("row %d is %q and %q", i+1, row, lines[i])
			}
		}
	})
}
