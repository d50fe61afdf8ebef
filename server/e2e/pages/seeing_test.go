package pages

import (
	"testing"

	"fastbrowser/server/internal/rig"
)

func TestFieldsNamedLikeDOMMembersHideNothing(t *testing.T) {
	t.Parallel()
	b := newBench(t)
	b.show(`<h1>Visitors</h1>`+each(`<form style="position:relative;overflow:auto" onsubmit="return did('@')"><p>Badge for @</p><label>Floor <input></label><button>Print</button></form>`, "Ines", "Omar")+`
		<script>for (const form of document.forms) { let fields = '';
			for (const name in HTMLFormElement.prototype) fields += '<input type=hidden name=' + name + '>';
			form.insertAdjacentHTML('afterbegin', fields) }</script>`, "")
	contains(t, b.server.Observe(nil).Content, "4 of 4", "Badge for Omar")
	contains(t, b.server.Observe(rig.M{"view": "text"}).Text, "Badge for Ines\nFloor Print\nBadge for Omar")
	want(t, b.run(t, then(fill("Floor", "3", within("Omar")), click("Print", "Did Omar", within("Omar")))), "", "verified")
	b.chrome.Want("log.join() + document.querySelectorAll('label input')[1].value", "Omar3")
}

func TestWhatCanBeSeenAndHit(t *testing.T) {
	const (
		boxes = `<div style="position:relative;display:flex;width:150px"><i style="flex:1;height:40px;border:1px solid"></i><i style="flex:1;border:1px solid"></i>`
		shape = `<svg width=300 height=90 ondblclick="did(event.target.id)"><g><rect id=valve width=100 height=40 /><text x=9 y=25 style="pointer-events:none">Valve</text></g>`
		card  = `<style>#c p{position:absolute;backface-visibility:hidden}</style><button onclick="c.style.rotate = 'y 180deg'">Book</button>
			<div id=c style="transform-style:preserve-3d;width:200px;height:80px"><p>Vacant<p style="transform:rotateY(180deg)">Booked</div>`
		fades = `<div id=s style="opacity:0;transition:opacity .1s">` + pay + `</div>`
	)
	pays := click("Pay", "Did")
	patterns := []pattern{
		{name: "a page left under aria-hidden", html: `<main aria-hidden=true>` + pay + `</main>`, steps: pays, log: "pay"},
		{name: "a footer left under aria-hidden", html: tall + `<footer aria-hidden=true>` + pay + `</footer>`, steps: pays, log: "pay"},
		{name: "a dialog in an aria-hidden wrapper", html: `<div aria-hidden=true><div role=dialog style="position:fixed;inset:30%">` + pay + `</div></div>`, steps: pays, log: "pay"},
		{name: "aria-hidden behind a backdrop", steps: pays, log: "dialog",
			html: `<main aria-hidden=true>` + pay + `</main><div style="position:fixed;inset:0"><button onclick="did('dialog')">Pay</button></div>`},
		{name: "a second link to the same place", steps: click("Lamp", "Did"), log: "title",
			html: `<a href=# aria-hidden=true tabindex=-1 onclick="return did('picture')">Lamp</a> <a href=# onclick="return did('title')">Lamp</a>`},
		{name: "the far end of a right-to-left page", html: `<body dir=rtl><div style="width:4000px;text-align:left"><span style="position:relative;display:inline-block;translate:1px">` + pay, steps: pays, log: "pay"},
		{name: "the start of a reversed list", steps: pays, log: "pay",
			html: `<div style="display:flex;flex-direction:column-reverse;height:200px;overflow:auto"><p style="flex:none;height:3000px"></p><p style="translate:1px">` + pay + `</div>`},
		{name: "a row that was scrolled past", steps: pays, log: "pay",
			html: `<div id=s style="position:fixed;inset:0;overflow:auto"><p style="position:absolute">` + pay + `</p>` + tall + `</div><script>s.scrollTop = 2000</script>`},
		{name: "and in a zoomed box", steps: pays, log: "pay",
			html: `<div id=s style="position:fixed;inset:0;overflow:auto;zoom:1.25"><p style="position:absolute">` + pay + `</p>` + tall + `</div><script>s.scrollTop = 2000</script>`},
		{name: "flung to the left of a right-to-left page", steps: pays, code: "target_not_found", html: `<body dir=rtl><p style="position:absolute;left:-9999px">` + pay},
		{name: "the third slide of a track", steps: pays, log: "pay",
			html: `<div style="overflow:hidden"><div style="display:flex;translate:-200%">` + each(`<p style="flex:0 0 100%">@</p>`, "One", "Two", pay) + `</div></div>`},
		{name: "a transparent field over painted boxes", steps: fill("Locker", "42"), check: `f.value == '42'`,
			html: boxes + `<input id=f aria-label=Locker style="position:absolute;inset:0;opacity:0"></div>`},
		{name: "a trap for robots", steps: fill("Website", "x"), code: "target_not_found", html: `<p>Sign up</p><input aria-label=Website style="opacity:0">`},
		{name: "fades in when scrolled to", steps: pays, log: "pay",
			html: tall + fades + tall + `<script>new IntersectionObserver(([e]) => { if (e.isIntersecting) s.style.opacity = 1 }).observe(s)</script>`},
		{name: "never fades in", html: tall + fades + tall, steps: pays, code: "target_not_found"},
		{name: "what has yet to fade in proves nothing", steps: step("wait", "", `"expect":{"control":"Pay"}`), code: "postcondition_not_met", html: tall + fades},
		{name: "a card's back proves nothing", html: card, steps: step("wait", "", `"expect":{"text":"Booked"}`), code: "postcondition_not_met"},
		{name: "until the card is turned", html: card, steps: step("click", "Book", `"expect":{"text":"Booked","textGone":"Vacant"}`)},
		{name: "a menu that opens itself", steps: then(step("click", "Sort", `"expect":{"control":"Oldest"}`), click("Oldest", "Did")), log: "oldest",
			html: `<div role=menu tabindex=0 onclick="l.hidden = false"><span>Sort</span><div id=l hidden><a href=# role=menuitem onclick="return did('oldest')">Oldest</a></div></div>`},
		{name: "a caption that lets the pointer through", html: shape, steps: step("double_click", "Valve", `"role":"text","expect":{"text":"Did"}`), log: "valve"},
		{name: "such a caption under another shape", html: shape + `<rect id=lid width=200 height=60 />`, code: "target_covered",
			steps: step("double_click", "Valve", `"role":"text","expect":{"text":"Did"}`)},
		{name: "a link that is switched off in a row that is not", steps: click("Void", "Did", `"role":"text"`), code: "target_covered",
			html: `<p onclick="did('row')">Bill <a href=# style="pointer-events:none"><b>Void</b></a></p>`},
		{name: "a sheet is clicked between its shapes", steps: click("sheet", "Did"), log: "sheet", html: `<svg width=400 height=200>
			<g id=sheet onclick="did('sheet')"><rect width=400 height=200 /><rect x=150 y=50 width=100 height=100 onclick="event.stopPropagation(); did('shape')" /></g></svg>`},
	}
	for name, html := range map[string]string{
		"a drawer below the window":    `<div style="position:fixed;top:calc(100% - 20px)"><p style="margin:0;height:20px">Drawer</p>` + pay + `</div>`,
		"a drawer left of the page":    `<div style="position:absolute;left:0;width:200px;translate:-100%">` + pay + `</div>`,
		"a drawer right of an app":     `<div style="position:fixed;inset:0;overflow:hidden"><div style="position:absolute;left:100%;width:200px;height:100%">` + pay + `</div></div>`,
		"pushed out by a margin":       `<div style="width:200px;margin-left:-900px">` + pay + `</div>`,
		"scaled to nothing":            `<div style="scale:0">` + pay + `</div>`,
		"clipped to nothing by a path": `<div style="clip-path:inset(50%)">` + pay + `</div>`,
	} {
		patterns = append(patterns, pattern{name: name, html: html, steps: pays, code: "target_not_found"})
	}
	runPatterns(t, patterns)
}
