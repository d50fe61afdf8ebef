package pages

import (
	"encoding/json"
	"fmt"
	"net/http"
	"testing"
	"time"

	"fastbrowser/server/internal/rig"
)

func drag(what, onto string, more ...string) string {
	return step("drag", what, append(more, fmt.Sprintf(`"value":%q,"expect":{"text":"Did"}`, onto))...)
}

func place(where string) string { return fmt.Sprintf(`"place":%q`, where) }

const (
	// byPointer logs where a .card is let go: the id of the nearest thing that has one.
	byPointer = `<style>* { user-select: none } .card { cursor: grab; padding: 8px; background: #ddf }</style><script>let held;
		addEventListener('pointerdown', (e) => held = e.target.closest('.card'));
		addEventListener('pointerup', (e) => { if (held && !held.contains(e.target)) did(e.target.closest('[id]')?.id ?? 'nowhere'); held = null })</script>`
	crate = byPointer + `<p class=card style="width:80px" tabindex=0>Crate</p>`
	dock  = `<div id=dock style="margin:150px;padding:40px">Dock</div>`
	// swapping trades places with whatever the dragged item enters, from either side.
	swapping = `<script>let moved;
		l.ondragstart = (e) => moved = e.target;
		l.ondragover = (e) => { e.preventDefault(); const over = e.target.closest('li');
			if (over && over !== moved) over[moved.compareDocumentPosition(over) & 4 ? 'after' : 'before'](moved) };
		l.ondrop = () => did(l.textContent)</script>`
)

func TestDragging(t *testing.T) {
	items := each(`<li draggable=true style="padding:15px">@</li>`, "A", "B", "C", "D")
	lane := func(title, cards string) string {
		return `<div class=lane style="width:180px;height:400px"><div class=head><b>2</b> <span>` + title + `</span> <button>…</button></div>
			<div class=cards id=` + title + ` style="min-height:30px">` + cards + `</div></div>`
	}
	const card = `<div class=card tabindex=0>Crate</div>`
	runPatterns(t, []pattern{
		{name: "the result names the drop target", html: crate + dock, steps: drag("Crate", "Dock"), log: "dock", says: `onto text "Dock"`},
		{name: "before, in a list that swaps", html: `<ul id=l>` + items + `</ul>` + swapping, steps: drag("A", "C", place("before")), log: "BACD"},
		{name: "after, in a list that swaps", html: `<ul id=l>` + items + `</ul>` + swapping, steps: drag("D", "A", place("after")), log: "ADBC"},
		{name: "after, in a row that runs leftwards", steps: drag("A", "C", place("after")), log: "left", html: `<ul dir=rtl style="display:flex" ondragover="return false"
			ondrop="did(event.offsetX < event.target.offsetWidth / 2 ? 'left' : 'right')">` + items + `</ul>`},
		{name: "an empty lane by its heading", steps: drag("Crate", "Sent"), log: "sent",
			html: crate + `<h2>Packed</h2><div id=packed style="height:90px"></div><h2>Sent</h2><div id=sent style="height:90px"></div>`},
		{name: "an empty lane by a title that is no heading", steps: drag("Crate", "Sent"), log: "Sent",
			html: byPointer + `<div style="display:flex">` + lane("Packed", card) + lane("Sent", "") + lane("Lost", "") + `</div>`},
		{name: "a region by its label", steps: drag("Crate", "Yard"), log: "yard", html: crate + `<section id=yard aria-label=Yard style="height:200px"></section>`},
		{name: "the first of a list of targets is no title", steps: drag("Crate", "Keep"), log: "keep",
			html: crate + `<nav><div id=keep>Keep</div><div id=shred style="height:200px">Shred</div></nav>`},
		{name: "a corner of a sheet", steps: drag("Crate", "Yard", place("bottom-right")), log: "corner",
			html: crate + `<section aria-label=Yard style="position:relative;height:200px"><i id=corner style="position:absolute;inset:70% 0 0 70%"></i></section>`},
		{name: "a sheet keeps its hint as it gains shapes", steps: drag("Crate", "plot"), log: "plot",
			html: crate + `<svg id=plot width=400 height=200 onclick=""><g><rect width=90 height=30 /><text y=20>Shed</text></g></svg>`},
		{name: "far down the page", html: crate + tall + dock, steps: drag("Crate", "Dock"), log: "dock"},
		{name: "a target with no area", html: crate + `<section aria-label=Yard></section>`, steps: drag("Crate", "Yard"), code: "target_not_found"},
		{name: "twin targets", html: crate + dock + dock, steps: drag("Crate", "Dock"), code: "target_ambiguous", says: "ref as the value"},
		{name: "an image that follows the pointer", steps: drag("Crate", "Dock"), log: "image", html: crate + dock + `<div id=image hidden style="position:fixed;padding:30px">1 item</div>
			<script>onpointermove = (e) => { image.hidden = !held; image.style.left = e.x - 30 + 'px'; image.style.top = e.y - 30 + 'px' }</script>`},
		{name: "covered once the drag has begun", steps: drag("Crate", "Dock"), code: "target_covered", state: "unverified",
			html: crate + dock + `<div id=bin hidden style="position:fixed;inset:120px 0 0">Drop to delete</div><script>onpointermove = () => bin.hidden = !held</script>`},
		{name: "and so is the place where it began", steps: drag("Crate", "Dock"), code: "target_covered", state: "unverified", log: "cancelled",
			html: crate + dock + `<div id=bin hidden style="position:fixed;inset:0">Drop to delete</div><script>onpointermove = () => bin.hidden = !held; onpointercancel = () => log.push('cancelled')</script>`},
		{name: "renamed on the way", steps: drag("Crate", "Dock"), code: "stale_target", state: "unverified",
			html: crate + dock + `<script>dock.onpointerenter = () => dock.textContent = 'Furnace'</script>`},
		{name: "only after a hold", steps: drag("Crate", "Dock"), log: "dock", html: crate + dock + `<script>let timer, lifted;
			onpointerdown = () => timer = setTimeout(() => lifted = true, 300); onpointermove = () => { if (timer && !lifted) held = null }</script>`},
		{name: "with a key held", steps: drag("A", "C", `"modifiers":"Alt"`), log: "true", html: `<ul ondragover="return false" ondrop="did(event.altKey)">` + items + `</ul>`},
		{name: "a click with keys held", steps: click("Pay", "Did", `"modifiers":"ctrl+Shift"`), log: "true-true-false",
			html: `<button onclick="did([event.ctrlKey, event.shiftKey, event.altKey].join('-'))">Pay</button>`},
		{name: "a key that does not exist", html: pay, steps: click("Pay", "Did", `"modifiers":"Hyper"`), code: "invalid_request", says: "Control, Shift"},
		{name: "a new tab passes the gate too", html: `<a href=DENIED>Away</a>`, steps: step("click", "Away", `"modifiers":"Control","timeoutMs":5000,"expect":{"text":"Denied"}`),
			code: "origin_not_allowed", state: "unverified"},
		{name: "a click at one end", steps: click("Seek", "Did", place("right")), log: "8",
			html: `<button style="width:300px" onclick="did(Math.floor(event.offsetX / 30))">Seek</button>`},
		{name: "a place where something else is", steps: click("Seek", "Did", place("right")), code: "target_covered",
			html: `<button style="width:300px">Seek</button><b onclick="did('badge')" style="position:absolute;left:190px;width:130px;height:30px">New</b>`},
		{name: "a press has pressure", html: `<button onpointerdown="did(event.pressure)">Pay</button>`, steps: click("Pay", "Did"), log: "0.5"},
	})
}

func TestDragByRefsIsShownAsFound(t *testing.T) {
	t.Parallel()
	b := newBench(t)
	b.show(crate+each(`<section><h2>@</h2><button id=@>Bay</button></section>`, "North", "South"), "")
	controls := b.server.Observe(nil).Controls
	// The full listing gives new refs, and so ends the old ones.
	result := b.server.RunWith(rig.M{"brief": false, "steps": json.RawMessage("[" + drag("Crate", controls[len(controls)-1].Ref) + "]")})
	want(t, result, "", "verified")
	contains(t, result.Content, `onto button "Bay" in "South"`)
	b.chrome.Want("log.join()", "South")
	want(t, b.run(t, drag("Crate", controls[len(controls)-1].Ref)), "stale_target", "not_attempted")
}

func TestTheQuestionShowsHowAndWhere(t *testing.T) {
	t.Parallel()
	b := newBench(t, rig.Answer(rig.Always("once")))
	b.show(crate+`<h2>North</h2><button id=bay>Bay</button>`, "")
	want(t, b.run(t, drag("Crate", "bay", place("left"), `"modifiers":"Shift"`)), "", "verified")
	contains(t, b.server.Asked()[0], `button`, `Bay`, "left", "Shift")
}

func TestAClickWithAKeyHeldTakesOnlyItsOwnTab(t *testing.T) {
	t.Parallel()
	b := newBench(t)
	b.site.Handle("/tick", http.HandlerFunc(func(http.ResponseWriter, *http.Request) {
		time.Sleep(700 * time.Millisecond)
		b.chrome.NewTab(b.denied.Origin) // as the person would
	}))
	b.show(`<button onclick="fetch('/tick').then(() => did('tick'))">Tick</button> <a href=OTHER>Open</a>`, "Opened")
	held := `"modifiers":"Control","timeoutMs":5000`
	b.run(t, click("Tick", "Did tick", held)).WantCompleted()
	rig.Until(t, "the person's page is asked for", func() bool { return len(b.denied.Requests("/")) > 0 })
	b.run(t, click("Open", "Opened", held)).WantCompleted()
}
