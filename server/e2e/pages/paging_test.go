package pages

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"fastbrowser/server/internal/rig"
)

// paged shows eleven rows, four to a page, and logs each click on its pager.
const paged = `<table><thead><tr><th>Buoy<th>Depth<tbody id=rows></table><div id=pager>%s</div><script>
	var page = 0;
	const lines = (from, to) => [...Array(11).keys()].slice(from, to).map((i) => '<tr><td>B' + i + '<td>deep').join('');
	function draw() { rows.innerHTML = lines(page * 4, page * 4 + 4); if (window.on) on.disabled = page === 2 }
	function turn() { page++; draw() }
	pager.onclick = (e) => { log.push(e.target.textContent); turn(e.target) };
	%s; draw()</script>`

func buoys(count int) string {
	text := "Buoy|Depth"
	for i := range count {
		text += fmt.Sprintf("\nB%d|deep", i)
	}
	return text
}

func TestReadTurnsPages(t *testing.T) {
	t.Parallel()
	b := newBench(t, rig.Answer(rig.Always("once")))
	const button = `<button id=on>Next</button>`
	for _, c := range []struct {
		name, pager, script, members string
		rows                         int
		log, missing, code, state    string
	}{
		{name: "until it is disabled", pager: button, rows: 11, log: "Next,Next"},
		{name: "that load slowly", pager: button, rows: 11, log: "Next,Next",
			script: `turn = () => { on.disabled = true; rows.innerHTML = '<tr><td colspan=2>Loading'; setTimeout(() => { page++; draw(); on.disabled = true; setTimeout(draw, 100) }, 300) }`},
		{name: "by numbers", members: `"next":"2"`, rows: 11, log: "2,3",
			script: `const rowsOnly = draw; draw = () => { rowsOnly(); pager.innerHTML = [0, 1, 2].map((n) => n === page ? n + 1 : '<button>' + (n + 1) + '</button>').join(' ') }`},
		{name: "by numbers that go on behind dots", members: `"next":"2"`, rows: 11, log: "2,...",
			script: `const rowsOnly = draw; draw = () => { rowsOnly(); pager.innerHTML = ['1 <button>2</button> <button>...</button>', '<button>1</button> <b>2</b> <button>...</button>', '<button>...</button> <b>3</b>'][page] }`},
		{name: "under a tool bar with a Next of its own", pager: `<nav>` + button + `</nav>`, rows: 11, log: "Next,Next",
			script: `document.body.insertAdjacentHTML('afterbegin', '<div role=toolbar><button onclick="did(1)">Next</button></div>')`},
		{name: "whose pager has another name than the tool bar's Next", pager: `<nav><button>Next page</button></nav>`, rows: 4, missing: "failed", code: "target_not_found", state: "not_attempted",
			script: `document.body.insertAdjacentHTML('afterbegin', '<div role=toolbar><button disabled>Next</button></div>')`},
		{name: "that are added to the last", pager: `<button id=more>Load more</button>`, members: `"next":"Load more"`, rows: 11, log: "Load more,Load more",
			script: `draw = () => { rows.innerHTML = lines(0, page * 4 + 4); more.hidden = page === 2 }`},
		{name: "that are added by a last row", members: `"next":"Load more"`, rows: 11, log: "more,more",
			script: `draw = () => { rows.innerHTML = '<tr><td><td>' + lines(0, page * 4 + 4) + (page < 2 ? '<tr><td colspan=2><button onclick="log.push(this.value); turn()" value=more>Load more</button>' : '') }`},
		{name: "with a pager above and below", pager: `<nav>` + button + `</nav>`, rows: 11, log: "Next,Next",
			script: `document.body.insertAdjacentHTML('afterbegin', '<nav><button onclick="did(1)">Next</button></nav>')`},
		{name: "until the count says so", pager: `<span id=range></span> <button>Next</button>`, rows: 11, log: "Next,Next",
			script: `const rowsOnly = draw; draw = () => { rowsOnly(); range.textContent = page * 4 + 1 + '–' + Math.min(11, page * 4 + 4) + ' of 11' }`},
		{name: "up to the limit", pager: button, members: `"next":"Next","limit":6`, rows: 6, log: "Next", missing: "limit of 6"},
		{name: "up to a limit that ends a page", pager: button, members: `"next":"Next","limit":8`, rows: 8, log: "Next", missing: "limit of 8"},
		{name: "that loop", pager: `<button>Next</button>`, script: `turn = () => { page = (page + 1) % 3; draw() }`, rows: 11, log: "Next,Next,Next", missing: "led back"},
		{name: "that do not turn", pager: button, script: `turn = () => {}`, members: `"next":"Next"`, rows: 4, log: "Next", missing: "failed", code: "postcondition_not_met", state: "unverified"},
		{name: "that only tick", pager: button, script: `turn = () => rows.rows[0].cells[1].textContent = 'shallow'`, members: `"next":"Next","timeoutMs":1500`, rows: 4, log: "Next", missing: "failed", code: "postcondition_not_met", state: "unverified"},
		{name: "with a drastic control", pager: `<button>Delete and go on</button>`, members: `"next":"Delete and go on"`, rows: 4, missing: "failed", code: "invalid_request", state: "not_attempted"},
		{name: "with the wrong name", pager: button, members: `"next":"Onward"`, rows: 4, missing: "failed", code: "target_not_found", state: "not_attempted"},
		{name: "with twins that may differ", pager: button + `<form><button>Next</button></form>`, rows: 4, missing: "failed", code: "target_ambiguous", state: "not_attempted"},
		{name: "with nth among them", pager: button + `<form><button>Next</button></form>`, members: `"next":"Next","nth":1`, rows: 11, log: "Next,Next"},
	} {
		t.Run(c.name, func(t *testing.T) {
			b.show(fmt.Sprintf(paged, c.pager, c.script), "")
			before := len(b.server.Asked())
			result := b.run(t, `{"action":"read","value":"table",`+cmp.Or(c.members, `"next":"Next"`)+`}`)
			want(t, result, c.code, cmp.Or(c.state, "verified"))
			if table := result.Steps[0].Table; grid(table) != buoys(c.rows) || table.Complete != (c.missing == "") || !strings.Contains(table.Missing, c.missing) {
				t.Errorf("want %d rows, and %q missing:\n%s", c.rows, c.missing, result.Content)
			}
			b.chrome.Want("log.join()", c.log)
			asked := b.server.Asked()[before:]
			if len(asked) != min(1, len(c.log)) {
				t.Fatalf("asked %q", asked)
			}
			for _, question := range asked {
				contains(t, question, "rows")
			}
		})
	}
}

func TestReadTurnsNoPageUnapproved(t *testing.T) {
	t.Parallel()
	b := newBench(t, rig.Answer(rig.Always("deny")))
	b.show(fmt.Sprintf(paged, `<button id=on>Next</button>`, ""), "")
	b.run(t, `{"action":"read","next":"Next"}`).WantFailed("approval_denied", "not_attempted")
	b.chrome.Want("log.join()", "")
}

func TestReadIntoAFile(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	b := newBench(t, rig.Flags("--download-dir", dir))
	card := `<li><b class=n>@</b> <i class=p>=1+1</i></li>`
	b.show(`<input type=password value=tideway77><ul>`+each(card, "Wren", "tideway77")+`</ul><a href=OTHER>Next</a>`, `<ul><li><b class=n>Tern, "II"</b> <u class=t>new</u> <i class=p>-4</i></li></ul>`)
	kept := filepath.Join(dir, "boats.csv")
	if err := os.WriteFile(kept, []byte("mine"), 0o600); err != nil {
		t.Fatal(err)
	}

	table := b.run(t, `{"action":"read","next":"Next","file":"boats.csv"}`).WantCompleted().Steps[0].Table
	if table.File != filepath.Join(dir, "boats (1).csv") || table.Total != 3 || !table.Complete {
		t.Errorf("got %+v", table)
	}
	written, _ := os.ReadFile(table.File)
	if wanted := "\ufeffColumn 1,Column 2,Column 3\nWren,'=1+1,\n[hidden],'=1+1,\n\"Tern, \"\"II\"\"\",-4,new\n"; string(written) != wanted {
		t.Errorf("the file has %q, want %q", written, wanted)
	}
	files, _ := os.ReadDir(dir)
	if old, _ := os.ReadFile(kept); string(old) != "mine" || len(files) != 2 {
		t.Errorf("the folder has %v, and the older file %q", files, old)
	}
}
