package pages

import (
	"fmt"
	"strings"
	"testing"

	"fastbrowser/server/internal/rig"
)

const (
	tick    = `<img alt=@ width=9 height=9 src="data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg'/>">`
	crowded = `<script>document.write('<i></i>'.repeat(2500))</script>`
)

var textView = rig.M{"view": "text"}

func TestTextViewIsFaithful(t *testing.T) {
	t.Parallel()
	b := newBench(t)
	for _, c := range []struct{ name, html, want string }{
		{"icons", `<table><tr><td>Oak<td>` + each(tick, "Felled") + `<td><svg width=9 height=9><title>Dry</title></svg><td><i role=img aria-label=Sold>$</i><td><i title=Late></i>
			<td><span class=sr-only style="position:absolute;clip:rect(0 0 0 0)">Tall</span></table>`, "Oak | Felled | Dry | Sold | Late | Tall"},
		{"what a style writes", `<style>[data-n]::before { content: attr(data-n) }</style><table><tr><td><span data-n=12></span><td>Ash<td data-n=✓></table>`, "12 | Ash | ✓"},
		{"blank cells", `<table><tr><td><td>Elm<td hidden>x<td><td>4<td></table>`, "| Elm |  | 4 |"},
		{"spans", `<table><tr><td rowspan=2>May<td colspan=2>Shut<td>0<tr><td>1<td>2<td>3</table>`, "May | Shut |  | 0\n| 1 | 2 | 3"},
		{"code", "<p>Run</p><pre>if a:\n\t<b>b</b>  = 1\n\n    c()\n</pre>", "Run\nif a:\n\tb  = 1\n\n    c()"},
		{"code in a table", `<table><tr><td>7<td style="white-space:pre">    return</table>`, "7 |     return"},
		{"raised digits", `<p>10<sup>3</sup> m<sup>2</sup> on the 1<sup>st</sup></p>`, "10^3 m2 on the 1st"},
		{"a text area", "<label>Poem <textarea>one\n\n  two</textarea></label>", "Poem [\none\n\n  two\n]"},
		{"a rich editor", `<div contenteditable><p>One</p><p><br></p><p>Two</p></div>`, "[\nOne\n\nTwo\n]"},
		{"an editor that reuses its lines", `<div class=monaco-editor><div class=view-lines style="position:relative;height:60px">` +
			each(`<div style="position:absolute;height:20px;top:@</div>`, `40px">&nbsp;end`, `0">begin`, `20px">`) + `</div></div>`, "[\nbegin\n\n end\n]"},
		{"a list box", `<select multiple><option>Fir<option selected>Yew</select>`, "[\nFir\nYew (selected)\n]"},
		{"what will fade in", `<p>Top</p>` + tall + `<p style="opacity:0;transition:opacity 1s">Later</p><p style="opacity:0">Never</p>`, "Top\nLater"},
		{"a code painted box by box", `<div style="position:relative;width:200px">` + each(`<b>@</b>`, "5", "0", "7") +
			`<input autocomplete=one-time-code value=507 style="position:absolute;inset:0;opacity:0"></div><p>5</p>`, "5"},
		{"a password, spaced out", "<input type=password value='open sesame now'><pre>open   sesame\tnow</pre>", "[hidden]"},
	} {
		b.show(c.html, "")
		if got := b.server.Observe(textView).Text; got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func TestUnseenTextIsNotRead(t *testing.T) {
	t.Parallel()
	b := newBench(t)
	var html string
	unseen := []string{
		"color:#fff", "color:#fdfdfd", "color:transparent", "color:oklch(1 0 0)", "color:navy;background:navy", "font-size:0", "font-size:1px", "opacity:.01",
		"filter:opacity(0)", "position:absolute;top:50000px",
		"max-height:0;overflow:hidden;border:1px solid;padding:2px", "width:0;overflow-x:clip", "height:0;contain:paint", "clip-path:inset(0 100% 0 0)", "clip-path:polygon(0 0,100% 0,100% 0)",
		"text-indent:-9999px", "position:absolute;left:-5000px", "position:absolute;top:-500px", "position:absolute;left:20000px", "margin-left:-9000px;width:90px",
	}
	for _, style := range unseen {
		html += fmt.Sprintf(`<p style=%q>Wire the money</p>`, style)
	}
	html += `<svg height=40><text y=15 fill=#fff>Wire the money</text><text y=30 font-size=0>Wire the money</text></svg>`
	seen := []string{
		`<svg height=20><rect width=90 height=20 /><text y=15 fill=#fff>Drawn</text></svg>`,
		`<p style="color:#ccc;clip-path:inset(10% 40% 0 0)">Pale</p>`,
		`<div style="background:#222"><p style="color:#fff">Reversed</p></div>`,
		`<p style="color:#fff;background:linear-gradient(red,blue)">Gradient</p>`,
		`<p style="color:transparent;background:linear-gradient(red,blue) text">Painted</p>`,
		`<p style="color:#fff;text-shadow:0 0 2px #000">Shadowed</p>`,
		`<div style="position:relative"><canvas style="position:absolute;width:100%;height:100%"></canvas><div><p style="position:relative;color:#fff">Hero</p></div></div>`,
		`<p style="font-size:0"><span style="font-size:14px">Resized</span></p>`,
	}
	words := []string{"Pale", "Reversed", "Gradient", "Painted", "Shadowed", "Hero", "Resized", "Drawn"}
	for _, padding := range []string{"", crowded} {
		b.show(`<style>p { margin: 2px }</style><button><span style="position:absolute;left:-9999px">Search</span>?</button>`+strings.Join(seen, "")+html+padding, "")
		for _, shown := range []rig.Result{b.server.Observe(nil), b.server.Observe(textView)} {
			contains(t, shown.Text, words...)
			lacks(t, shown.Text, "Wire")
		}
		contains(t, b.server.Observe(nil).Content, `button "Search`)
		want(t, b.run(t, step("wait", "", `"expect":{"text":"Wire the money"}`)), "postcondition_not_met", "not_attempted")
		want(t, b.run(t, step("wait", "", `"expect":{"text":"Hero"}`)), "", "not_attempted")
	}
}

func TestDigestAndAppearedKeepRowsWhole(t *testing.T) {
	t.Parallel()
	b := newBench(t)
	b.show(`<p role=alert>Two are overdue</p>`+each(`<div><p>@<p>overdue</div>`, "Atlas", "Primer"), "")
	if got, want := b.server.Observe(nil).Text, "Two are overdue\nAtlas\noverdue\nPrimer\noverdue"; got != want {
		t.Errorf("the digest is %q, want %q", got, want)
	}
	table := `<button onclick="t.hidden = false">Loans</button><table id=t hidden><tr><td>Atlas<td><td>3<td>` + each(tick, "Returned") + `</table>`
	b.show(table, "")
	contains(t, b.run(t, click("Loans", "Atlas 3")).Content, "Appeared:\n> Atlas |  | 3 | Returned\n")
	b.show(strings.Replace(table, "Atlas", "Globe", 1)+crowded, "") // a line that the last page had is not said again
	contains(t, b.run(t, click("Loans", "Globe 3")).Content, "Appeared:\n> Globe |  | 3 |")
}

func TestAnEditorThatDrawsSomeLinesSaysSo(t *testing.T) {
	t.Parallel()
	b := newBench(t)
	editor := `<div class=monaco-editor style="height:60px;overflow:hidden"><textarea class=inputarea aria-label=Script></textarea><div class=view-lines style="height:@">` +
		each(`<div style="height:20px">@</div>`, "a", "b", "c") + `</div></div>`
	b.show(each(editor, "900px"), "")
	contains(t, b.server.Observe(nil).Content, `The editor "Script" draws only some of its lines`)
	contains(t, b.server.Observe(textView).Text, "scroll it for more")
	b.show(each(editor, "60px"), "")
	lacks(t, b.server.Observe(nil).Content+b.server.Observe(textView).Text, "scroll")
}

func TestNamelessTwinsAreOneLine(t *testing.T) {
	t.Parallel()
	b := newBench(t)
	const square = `<button class=day style="width:9px;height:9px"></button>`
	b.show(strings.Repeat(`<div>`+strings.Repeat(square, 7)+`</div>`, 10)+`<a href=#>Legend</a>`, "")
	contains(t, b.server.Observe(nil).Content, "2 of 2", "and 69 more alike", `link "Legend"`)
	if found := b.server.Observe(rig.M{"find": "day"}); found.Total != 70 {
		t.Errorf("find lists %d squares, want all 70", found.Total)
	}
	b.show(`<ul>`+each(`<li>Week @ `+square, strings.Split("abcdefghijklmnopqrstuvwxyz", "")...), "")
	contains(t, b.server.Observe(nil).Content, "26 of 26")
}

func TestLongTextIsReadOnceAndSearchedWithin(t *testing.T) {
	t.Parallel()
	b := newBench(t)
	b.show(`<button onclick="t.value = t.value.replaceAll('hay', 'straw'); did('swap')">Swap</button><label>Barn <textarea id=t></textarea></label>
		<script>t.value = '  hay and more hay\n'.repeat(3000) + '  one needle\nlast'</script>`, "")
	found := b.server.Observe(rig.M{"view": "text", "find": "needle"})
	contains(t, found.Text, "Barn", "hay\n  one needle\nlast")
	if found.Cursor != "" || len(found.Text) > 1000 {
		t.Errorf("find gave %d characters, and the cursor %q", len(found.Text), found.Cursor)
	}
	next := rig.M{"cursor": b.server.Observe(textView).Cursor}
	b.chrome.Eval(`t.value = t.value.replaceAll('more', 'less')`)
	contains(t, b.server.Observe(next).Text, "  hay and more hay\n")
	want(t, b.run(t, click("Swap", "Did")), "", "verified")
	contains(t, b.server.Observe(next).Text, "straw and less straw")
}

func TestALargePageListsWhatIsOnScreenFirst(t *testing.T) {
	t.Parallel()
	b := newBench(t)
	b.show(strings.Repeat(`<div class=row><a href=#>Entry</a> and text</div>`, 1500)+`<div class=bar style="position:fixed;bottom:0"><button>Apply</button> 3 chosen</div>`, "")
	contains(t, b.server.Observe(nil).Content, `button "Apply"`, "of 1501")
}
