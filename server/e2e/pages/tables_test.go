package pages

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"fastbrowser/server/internal/rig"
)

// grid writes a table as its lines, the columns first, with "|" between cells.
func grid(table rig.Table) string {
	lines := []string{strings.Join(table.Columns, "|")}
	for _, row := range table.Rows {
		lines = append(lines, strings.Join(row, "|"))
	}
	return strings.Join(lines, "\n")
}

const (
	boats      = `<table><tr><th>Boat<th>Berth<tr><td>Wren<td>4<tr><td>Tern<td>9</table>`
	boatsRead  = "Boat|Berth\nWren|4\nTern|9"
	framed     = `<div id=w style="height:100px;overflow:hidden"><table><tr><th>Boat<th>Berth<tr><td>A<td>1<tr><td>B<td>2<tr><td>C<td>3<tr><td>D<td>4</table></div>`
	framedRead = "Boat|Berth\nA|1\nB|2\nC|3\nD|4"
	siteMenu   = `<nav><ul><li><a href=#a>Home</a><li><a href=#b>Boats</a><li><a href=#c>Crew</a><li><a href=#d>Tides</a><li><a href=#e>Help</a></ul></nav>`
)

func TestTableView(t *testing.T) {
	t.Parallel()
	b := newBench(t)
	for _, c := range []struct {
		name, html, other, within, want string
		// missing is in the reason why it is not complete; code is the refusal.
		missing, code string
	}{
		{name: "spans", html: `<table><tr><th>Day<th>Tide<th>Note<tr><td rowspan=2>Mon<td colspan=2>None<tr><td>High<td><tbody><tr><td rowspan=0>Tue<td>Low<td>a<tr><td>High<td>b</table>`,
			want: "Day|Tide|Note\nMon|None|None\nMon|High|\nTue|Low|a\nTue|High|b"},
		{name: "stacked titles", html: `<table><thead><tr><th colspan=3>Catch<tr><th rowspan=2>Boat ▲<th colspan=2>May<tr><th>Cod<th>Ling<tr><td><input placeholder=Filter><td><td><tbody><tr><th>Wren<td>3<td>4<tfoot><tr><th>All<td>3<td>4</table>`,
			want: "Boat|May / Cod|May / Ling\nWren|3|4"},
		{name: "icons and fields", html: `<table><tr><th>Paid<th>Size<th>Keen<th>Key<th>Rank<tr><td><svg width=9 height=9><title>Yes</title></svg><td><select><option>S<option selected>M</select>
			<td><input type=checkbox checked style="opacity:0"><td><input type=password value=tideway77><td><span role=img aria-label="Two stars">**</span><span hidden>x</span>
			<tr><td><img alt=No width=9 height=9><td><textarea>a
 b</textarea><td><span role=checkbox aria-checked=false aria-label=Keen></span><td>was tideway77<td>One<br>star</table>`,
			want: "Paid|Size|Keen|Key|Rank\nYes|M|checked||Two stars\nNo|a\n b||was [hidden]|One star"},
		{name: "hidden rows and columns, repeated titles", html: `<table><tr><th hidden>Id<th>Boat<th>Berth<tr><td hidden>1<td>Wren<td>4<tr hidden><td>2<td>Gull<td>5<tr><th hidden>Id<th>Boat<th>Berth<tr><td hidden>3<td>Tern<td>9</table>`, want: boatsRead},
		{name: "no rows", html: siteMenu + `<table><tr><th>Boat<th>Berth<tr><td colspan=2>No boats yet</table>`, want: "Boat|Berth"},
		{name: "no titles", html: `<table><tr><td>Wren<td>4<tr><td>Tern<td>9</table>`, want: "Column 1|Column 2\nWren|4\nTern|9"},
		{name: "a table for each row", html: `<h4>Today</h4><div>` + each(`<table><tr><td>@<td>in</table>`, "Wren", "Tern", "Gull") + `</div>`, want: "Column 1|Column 2\nWren|in\nTern|in\nGull|in"},
		{name: "titles in a table of their own", html: `<div><table><tr><th>Boat<th>Berth</table></div><div><table><tr><td>Wren<td>4<tr><td>Tern<td>9</table></div>`, within: "Berth", want: boatsRead},
		{name: "a grid with a pinned column", html: `<div role=grid aria-rowcount=3><div role=row aria-rowindex=1><b role=columnheader aria-colindex=1>Boat</b> <b role=columnheader aria-colindex=2>Berth</b></div>
			<div><div role=row aria-rowindex=3><i role=gridcell aria-colindex=2>9</i></div><div role=row aria-rowindex=2><i role=gridcell aria-colindex=2>4</i></div></div>
			<div><div role=row aria-rowindex=2><i role=gridcell aria-colindex=1>Wren</i></div><div role=row aria-rowindex=3><i role=gridcell aria-colindex=1>Tern</i></div></div></div>`, want: boatsRead},
		{name: "boxes under titles", html: `<div><div class="line head"><span>Boat</span> <span>Berth</span></div><div class=line><span></span> <span>4</span></div><div class=line><span>Tern</span> <span>9</span></div></div>`, want: "Boat|Berth\n|4\nTern|9"},
		{name: "inside a layout table", html: `<table><tr><td>` + siteMenu + `<td>` + boats + `<tr><td>Harbour office<td>Open daily</table>`, want: boatsRead},
		{name: "in a frame", html: siteMenu + `<iframe src=CROSS></iframe>`, other: boats, want: boatsRead},
		{name: "in a closed shadow root", html: `<div id=host></div><script>host.attachShadow({mode:'closed'}).innerHTML = '` + boats + `'</script>`, want: boatsRead},
		{name: "in the open dialog", html: `<table><tr><th>A<th>B` + each(`<tr><td>@<td>x`, "1", "2", "3", "4") + `</table><dialog id=d>` + boats + `</dialog><script>d.showModal()</script>`, want: boatsRead},
		{name: "by its heading, which a menu repeats", html: siteMenu + `<h2>Crew</h2><ul><li>Ida<li>Olu <b>Cole</b></ul><h2>Boats</h2>` + boats, within: "Crew", want: "Column 1\nIda\nOlu Cole"},
		{name: "by a cell", html: `<table><tr><th>A<th>B` + each(`<tr><td>@<td>x`, "1", "2", "3") + `</table>` + boats, within: "Tern", want: boatsRead},
		{name: "by loose words before it", html: `<table><tr><th>A<th>B` + each(`<tr><td>@<td>x`, "1", "2", "3") + `</table><p><b>Moored</b></p>` + boats, within: "Moored", want: boatsRead},
		{name: "by words that two have", html: boats + boats, within: "Tern", code: "target_ambiguous"},
		{name: "none", html: `<p>Calm seas`, code: "target_not_found"},
		{name: "cards that lack parts", html: siteMenu + `<div><div class=c><h3><a href=#1>Wren</a></h3><p class="s ft">12 ft</p><div class=tags><i>oak</i><i>sail</i></div><button>Hire</button></div>
			<div class=c><h3>Tern</h3><p class="s by">Ida</p><p class="s ft">9 ft</p><div class=tags><i>ash</i></div></div><div class="c hot"><h3>Gull</h3><p class="s by">Olu</p><button>Hire</button></div></div>`,
			want: "Column 1|Column 2|Column 3|Column 4|Column 5\nWren||12 ft|oak, sail|Hire\nTern|Ida|9 ft|ash|\nGull|Olu|||Hire"},
		{name: "cards in lines", html: `<style>.line{display:flex}</style><div><div class=line>` + each(`<div class=c><h3>@</h3><p>free</p></div>`, "Wren", "Tern") + `</div><div class=line><div class=c><h3>Gull</h3><p>out</p></div></div></div>`,
			want: "Column 1|Column 2\nWren|free\nTern|free\nGull|out"},
		{name: "cards with terms", html: `<article><dl><dt>Boat<dd>Wren<dt>Berth:<dd>4</dl></article><article><dl><dt>Berth:<dd>9<dt>Boat<dd>Tern</dl></article>`, want: boatsRead},
		{name: "a card with a class of its own", html: `<div><div class=best><h3>Wren</h3><p>4</p></div>` + each(`<div class=c><h3>@</h3><p>9</p></div>`, "Tern", "Gull") + `</div>`,
			want: "Column 1|Column 2\nWren|4\nTern|9\nGull|9"},
		{name: "a row of empty fields", html: `<table><tr><th>Boat<th>Berth<tr><td><input><td><input><tr><td colspan=2><hr><tr><td>Tern<td>9</table>`, want: "Boat|Berth\n|\nTern|9"},
		{name: "a span through an empty row", html: `<table><tr><th>Boat<th>Berth<tr><td rowspan=2>Wren<td rowspan=2>4<tr></tr><tr><td>Tern<td>9</table>`, want: boatsRead},
		{name: "numbers that only touch", html: `<table><tr><th>Fee<tr><td><s>80</s>65<tr><td>£3<small style="vertical-align:top">20</small><tr><td><b style="margin-right:9px">2</b>14<tr><td><b>1</b>50<tr><td><s>12</s></table>`,
			want: "Fee\n~~80~~ 65\n£3^20\n2 14\n150\n12"},
		{name: "a tool beside a value, and one alone", html: `<table><tr><th>Boat<th>Berth<tr><td>Wren <button aria-label="Copy name"><svg width=9 height=9></svg></button><td>4<b role=button>content_copy</b><tr><td>Tern <i title=Copy></i><td><button aria-label=Assign></button></table>`,
			want: "Boat|Berth\nWren|4\nTern|Assign"},
		{name: "a pinned column in a table of its own", html: `<div style="display:flex"><table><tr><th>Boat<tr><td>Wren<tr><td>Tern</table><table><tr><th>Berth<tr><td>4<tr><td>9</table></div>`, want: boatsRead},
		{name: "two tables that stand apart", html: `<div style="display:flex;gap:30px">` + boats + `<table><tr><th>Crew<tr><td>Ida<tr><td>Olu</table></div>`, want: boatsRead},
		{name: "pinned totals", html: `<div role=grid>` + each(`<div role=row>@</div>`, `<b role=columnheader>Boat</b> <b role=columnheader>Berth</b>`, `<i role=gridcell>Wren</i> <i role=gridcell>4</i>`, `<i role=gridcell>Tern</i> <i role=gridcell>9</i>`) +
			`<div role=row style="position:sticky;bottom:0"><i role=gridcell>All</i> <i role=gridcell>13</i></div></div>`, want: boatsRead},
		{name: "more pages behind dots", html: boats + `<p><a href=#1>1</a> <span>2</span> <a href=#3>...</a>`, want: boatsRead, missing: "more pages"},
		{name: "a pager in its last row", html: strings.Replace(boats, "</table>", `<tr><td colspan=2><span>1</span> <a href=#2>2</a></table>`, 1), want: boatsRead, missing: "more pages"},
		{name: "a count of something else", html: `<p>Tides 1-3 of 3</p>` + boats + `<a href=#2>Next</a>`, want: boatsRead, missing: "more pages"},
		{name: "a next page", html: boats + `<a href=#2>Next ›</a>`, want: boatsRead, missing: "more pages"},
		{name: "numbered pages", html: boats + `<p><span>1</span> <a href=#2>2</a>`, want: boatsRead, missing: "more pages"},
		{name: "the last of its pages", html: boats + `<p><a href=#1>1</a> <a href=#2>2</a> <span>3</span>`, want: boatsRead, missing: "earlier pages"},
		{name: "a count that says there are more", html: `<p>Showing 1 to 2 of 1,204 boats</p>` + boats, want: boatsRead, missing: "more pages"},
		{name: "a pager with nowhere to go", html: boats + `<ul class=pagination><li class=disabled><a href=#>Previous</a><li class=active><a href=#>1</a><li class=disabled><a href=#>Next</a></ul>`, want: boatsRead},
		{name: "a tool bar's Next, over such a pager", html: `<p role=toolbar><button>Next</button></p>` + boats + `<nav><button disabled>Next</button></nav>`, want: boatsRead},
		{name: "markup that says there are more", html: strings.Replace(boats, "<table", "<table aria-rowcount=51", 1), want: boatsRead, missing: "50 rows"},
		{name: "a window that the wheel moves", html: framed + `<script>w.onwheel = () => false</script>`, want: framedRead, missing: "wheel"},
		{name: "a wheel that the document hears", html: `<main><div><div>` + framed + `</main><script>document.addEventListener('wheel', () => {})</script>`, want: framedRead, missing: "wheel"},
		{name: "a wheel that React hears", html: framed + `<script>w.__reactProps$x = { onWheel() {} }</script>`, want: framedRead, missing: "wheel"},
		{name: "a last row that is watched for", html: tall + boats + `<script>const watcher = new IntersectionObserver(() => {}); watcher.observe(document.querySelector('tr:last-child'))</script>`, want: boatsRead, missing: "load more"},
		{name: "by an observer that no script keeps", html: tall + boats + `<script>new IntersectionObserver(() => {}).observe(document.querySelector('tr:last-child')); for (let i = 0; i < 99; i++) window.litter = Array.from({ length: 2e4 }, () => ({}))</script>`, want: boatsRead, missing: "load more"},
		{name: "a last row that is only out of view", html: tall + boats + `<script>new MutationObserver(() => {})</script>`, want: boatsRead},
		{name: "a box that only cuts off", html: framed, want: framedRead},
		{name: "under a framework's root", html: `<div id=root>` + framed + `</div><script>for (const way of [true, false]) root.addEventListener('wheel', () => {}, way)</script>`, want: framedRead},
		{name: "still loading", html: boats + `<p>Loading…`, want: boatsRead, missing: "loading"},
	} {
		t.Run(c.name, func(t *testing.T) {
			b.show(c.html, c.other)
			if c.other != "" {
				// The server learns of a cross-site frame a moment after it has loaded.
				b.run(t, step("wait", "", `"expect":{"text":"Wren"}`, patient)).WantCompleted()
			}
			result := b.server.Observe(rig.M{"view": "table", "within": c.within})
			if got := grid(result.Table); got != c.want || result.Error.Code != c.code {
				t.Fatalf("got\n%s\nwant\n%s%s\n%s", got, c.want, c.code, result.Content)
			}
			if c.code == "" && result.Table.Complete != (c.missing == "") {
				t.Errorf("complete is wrong:\n%s", result.Content)
			}
			contains(t, result.Table.Missing, c.missing)
		})
	}

	t.Run("a cursor gives the rest, and find narrows", func(t *testing.T) {
		b.show(`<table id=all><tr><th>Net<th>Note</table><script>for (let i = 0; i < 2500; i++) all.insertRow().innerHTML = '<td>net-' + i + '.<td>mended'</script>`, "")
		count := 0
		for args := (rig.M{"view": "table"}); ; {
			page := b.server.Observe(args)
			for _, row := range page.Table.Rows {
				if count++; row[0] != fmt.Sprintf("net-%d.", count-1) {
					t.Fatalf("row %d is %q", count, row)
				}
			}
			if page.Table.Total != 2500 || page.Table.Complete != (page.Cursor == "") || len(page.JSON) > 12_000 {
				t.Fatalf("after %d rows:\n%s", count, page.Content)
			}
			if args = (rig.M{"cursor": page.Cursor}); page.Cursor == "" {
				break
			}
		}
		if got := grid(b.server.Observe(rig.M{"view": "table", "find": "net-2301."}).Table); count != 2500 || got != "Net|Note\nnet-2301.|mended" {
			t.Errorf("read %d rows, and found %q", count, got)
		}
	})
}

func TestReadGivesLinks(t *testing.T) {
	t.Parallel()
	b := newBench(t)
	for name, c := range map[string]struct{ html, want string }{
		"a table": {`<table><tr><th>Boat<th>Berth<tr><td>Wren<td><a href=#>4</a><tr><td><a href="http://boats.test/2">Tern</a><td>9</table>`,
			"Boat|Boat link|Berth\nWren||4\nTern|http://boats.test/2|9"},
		"cards": {each(`<article><h3><a href="http://boats.test/@">@</a></h3><p>free</article>`, "Wren", "Tern"),
			"Column 1|Column 2|Column 3\nWren|http://boats.test/Wren|free\nTern|http://boats.test/Tern|free"},
	} {
		t.Run(name, func(t *testing.T) {
			b.show(c.html, "")
			if got := grid(b.run(t, `{"action":"read","links":true}`).WantCompleted().Steps[0].Table); got != c.want {
				t.Errorf("got\n%s\nwant\n%s", got, c.want)
			}
		})
	}
}

// virtual draws the rows near its window. Rows come in fives that read the same.
const virtual = `<div id=box style="height:300px;overflow:auto"><div id=room style="position:relative;height:%dpx"></div></div><script>
	const name = (i) => 'Crate ' + Math.floor(i / 5), count = room.offsetHeight / 30;
	const near = (top, height) => [...Array(count).keys()].filter((i) => i * 30 > top - 60 && i * 30 < top + height + 30);
	const line = (i) => '<div class=r style="position:absolute;height:30px;top:' + i * 30 + 'px">' + name(i) + '</div>';
	%s</script>`

func TestReadScrollsThroughLists(t *testing.T) {
	t.Parallel()
	b := newBench(t)
	const rows = 120
	for name, script := range map[string]string{
		"drawn anew":             `(box.onscroll = () => room.innerHTML = near(box.scrollTop, 300).map(line).join(''))()`,
		"in any order, and late": `const draw = () => room.innerHTML = near(box.scrollTop, 300).reverse().map(line).join(''); draw(); box.onscroll = () => setTimeout(draw, 60)`,
		"scrolled half way":      `box.scrollTop = 2000; (box.onscroll = () => room.innerHTML = near(box.scrollTop, 300).map(line).join(''))()`,
		"zoomed":                 `box.style.zoom = 1.25; (box.onscroll = () => room.innerHTML = near(box.scrollTop, 300).map(line).join(''))()`,
		"scaled down":            `box.style.scale = 0.7; (box.onscroll = () => room.innerHTML = near(box.scrollTop, 300).map(line).join(''))()`,
		"with the window":        `box.style = ''; (onscroll = () => room.innerHTML = near(scrollY, innerHeight).map(line).join(''))()`,
		"between spacers": `room.style = ''; (box.onscroll = () => { const is = near(box.scrollTop, 300), gap = (n) => '<tr style="height:' + n * 30 + 'px"></tr>';
			room.innerHTML = '<table cellspacing=0>' + gap(is[0]) + is.map((i) => '<tr style="height:30px"><td>' + name(i)).join('') + gap(count - 1 - is.at(-1)) + '</table>' })(); box.style.overflowAnchor = 'none'`,
		"with rows that are fetched": `let have = 30; const draw = () => room.innerHTML = near(box.scrollTop, 300).map((i) => i < have ? line(i) : line(i).replace(name(i), 'Loading...')).join('');
			draw(); box.onscroll = () => { draw(); const top = box.scrollTop; setTimeout(() => { have = Math.max(have, top / 30 + 20); draw() }, 100) }`,
		"that grows at its end": `room.style = ''; let n = 0; const add = () => { for (const end = n + 40; n < end && n < count; n++) room.insertAdjacentHTML('beforeend', '<div style="height:30px">' + name(n) + '</div>') };
			add(); box.onscroll = () => box.scrollTop + 310 > box.scrollHeight && setTimeout(add, 600)`,
		"that grows as its end is seen": `room.style = box.style = ''; let n = 0; const add = () => { for (const end = n + 60; n < end && n < count; n++) room.insertAdjacentHTML('beforeend', '<div style="height:30px">' + name(n) + '</div>') };
			add(); new IntersectionObserver(([seen]) => seen.isIntersecting && fetch('/').then(add)).observe(box.appendChild(document.createElement('div')))`,
	} {
		t.Run(name, func(t *testing.T) {
			b.show(fmt.Sprintf(virtual, rows*30, script), "")
			top := b.chrome.Eval("box.scrollTop + scrollY")
			if seen := b.server.Observe(rig.M{"view": "table"}); seen.Table.Complete || seen.Table.Total == 0 {
				t.Errorf("the view takes the drawn rows for all:\n%s", seen.Content)
			}
			result := b.run(t, `{"action":"read","value":"table"}`)
			wanted := "Column 1"
			for i := range rows {
				wanted += fmt.Sprintf("\nCrate %d", i/5)
			}
			if table := result.Steps[0].Table; grid(table) != wanted || !table.Complete {
				t.Errorf("not all rows, each once:\n%s", result.Content)
			}
			want(t, result, "", "not_attempted")
			b.chrome.Want("box.scrollTop + scrollY", top)
		})
	}
	t.Run("that stops drawing", func(t *testing.T) {
		b.show(fmt.Sprintf(virtual, rows*30, `room.innerHTML = near(0, 300).map(line).join('')`), "")
		contains(t, b.run(t, `{"action":"read","value":"table","timeoutMs":300}`).Content, "11 of 11 rows read, complete false", "not drawn in time")
	})
	if asked := b.server.Asked(); len(asked) > 0 {
		t.Errorf("reading asked: %q", asked)
	}
}

func TestReadText(t *testing.T) {
	t.Parallel()
	b := newBench(t)
	long := "if tide:\n\tsail()\n\n" + strings.Repeat("    row()\n", 6000) + "end"
	encoded, _ := json.Marshal(long)
	b.show(`<label>Script <textarea id=script></textarea></label><script>script.value = `+string(encoded)+`</script>
		<label>Key <input type=password value=tideway77></label><section><h2>Log</h2><pre>a
  b</pre></section><p>Elsewhere</p><script>setTimeout(() => document.body.insertAdjacentHTML('beforeend', '<section><h2>Late</h2>Here</section>'), 300)</script>`, "")

	steps := b.run(t, `{"action":"read","within":"Late"},{"action":"read","value":"text","within":"Log"},{"action":"read","value":"text","target":"Script"}`).WantCompleted().Steps
	if steps[0].Text != "## Late\nHere" || steps[1].Text != "## Log\na\n  b" {
		t.Errorf("read %q and %q", steps[0].Text, steps[1].Text)
	}
	whole := steps[2].Text
	for cursor := steps[2].Cursor; cursor != ""; {
		page := b.server.Observe(rig.M{"cursor": cursor})
		whole, cursor = whole+page.Text, page.Cursor
	}
	if whole != long || steps[2].Cursor == "" {
		t.Errorf("read %d characters of %d, beginning %.40q", len(whole), len(long), whole)
	}
	b.run(t, `{"action":"read","target":"Key"}`).WantFailed("target_protected", "not_attempted")
	b.run(t, `{"action":"read","within":"Nowhere","timeoutMs":100}`).WantFailed("target_not_found", "not_attempted")
	b.run(t, `{"action":"read","value":"table","file":"a.csv"}`).WantFailed("not_enabled", "not_attempted")
	for _, members := range []string{`"value":"html"`, `"value":"text","next":"Next"`, `"limit":100001`, `"file":"../a.csv"`, `"file":"a.bat"`, `"file":".profile.csv"`} {
		b.run(t, `{"action":"read",`+members+`}`).WantFailed("invalid_request", "not_attempted")
	}
	b.run(t, `{"action":"hover","target":"Script","next":"Next"}`).WantFailed("invalid_request", "not_attempted")
}
