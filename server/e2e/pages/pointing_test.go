package pages

import (
	"testing"

	"fastbrowser/server/internal/rig"
)

const (
	pay    = `<button id=b onclick="did('pay')">Pay</button>`
	shield = `<div id=o hidden onclick="did('overlay')" style="position:fixed;inset:0"></div>`
	tall   = `<div style="height:3000px"></div>`
)

func TestPointing(t *testing.T) {
	runPatterns(t, []pattern{
		{name: "below the fold", html: tall + pay + tall, steps: click("Pay", "Did"), log: "pay"},
		{name: "under a banner", steps: click("Pay", "Did"), code: "target_covered", says: "We use cookies",
			html: pay + `<div onclick="did('banner')" style="position:fixed;top:0;left:0;right:0;height:200px">We use cookies</div>`},
		{name: "under a modal dialog", html: pay + `<dialog id=d>Wait</dialog><script>d.showModal()</script>`, steps: click("Pay", "Did"), code: "target_covered"},
		{name: "spinner that goes", html: pay + shield + `<script>o.hidden = false; setTimeout(() => o.remove(), 300)</script>`, steps: click("Pay", "Did"), log: "pay"},
		{name: "beneath a sticky heading, smoothly", steps: click("b", "Did"), log: "b", html: `<div id=s style="height:150px;overflow:auto;scroll-behavior:smooth">
			<h3 onclick="did('heading')" style="position:sticky;top:0;margin:0;height:100px;background:#eee">List</h3>` +
			each(`<button style="display:block;height:40px" onclick="did('@')">@</button>`, "a", "b", "c", "d", "e", "f") + `</div><script>s.scrollTo({top: 110, behavior: 'instant'})</script>`},
		{name: "menu that unfolds", steps: then(step("click", "More", `"expect":{"state":"expanded"}`), click("g", "Did")), log: "g", html: `
			<button aria-expanded=false onclick="this.ariaExpanded = true; m.style.maxHeight = '400px'">More</button>
			<div id=m style="max-height:0;overflow:hidden;transition:max-height .25s ease">` + each(`<button style="display:block" onclick="did('@')">@</button>`, "a", "b", "c", "d", "e", "f", "g") + `</div>`},
		{name: "pulsing for ever", html: `<style>@keyframes p { to { scale: 1.1 } } #b { animation: p .3s infinite alternate }</style>` + pay, steps: click("Pay", "Did"), log: "pay"},
		{name: "wrapped link", steps: click("the terms", "Did"), log: "link",
			html: `<p onclick="did('p')" style="font:16px/4 monospace;width:24ch">please read all of <a href=# onclick="event.stopPropagation(); return did('link')">the terms</a> before you go on</p>`},
		{name: "zoomed and turned", html: `<div style="zoom:.8;margin:180px;rotate:20deg">` + pay + `</div>`, steps: click("Pay", "Did"), log: "pay"},
		{name: "card with a button in its middle", steps: click("Open card", "Did"), log: "card", html: `
			<div role=button aria-label="Open card" onclick="did('card')" style="width:300px;padding:40px 0;text-align:center"><button onclick="event.stopPropagation(); did('delete')">Delete</button></div>`},
		{name: "overlay on hover", html: pay + shield + `<script>b.onmouseover = () => o.hidden = false</script>`, steps: click("Pay", "Did"), code: "stale_target", state: "unverified"},
		{name: "relabelled on hover", html: pay + `<script>b.onmouseover = () => b.textContent = 'Refund'</script>`, steps: click("Pay", "Did"), code: "stale_target", state: "unverified"},
		{name: "frame slides over on hover", steps: click("Pay", "Did"), log: "pay", other: `<body onclick="parent.did('frame')" style="height:500px">`,
			html: pay + `<iframe id=f src=OTHER style="position:fixed;top:-900px;left:0"></iframe><script>b.onmouseover = () => f.style.top = 0</script>`},
		{name: "listener and no role", html: `<ul id=u><li id=a>Inbox<li>Sent</ul><script>a.addEventListener('click', () => did('inbox'))</script>`, steps: click("Inbox", "Did"), log: "inbox"},
		{name: "delegated, with a pointer cursor", html: `<span style="cursor:pointer">Archive</span><script>onclick = (e) => did(e.target.localName)</script>`, steps: click("Archive", "Did"), log: "span"},
		{name: "plain text needs its role", html: `<p>Row one</p><script>onclick = () => did('row')</script>`, steps: click("Row one", "Did"), code: "target_not_found", says: `role "text"`},
		{name: "double click on text", html: `<p>Draft 2</p><p><b>Draft</b></p><script>ondblclick = (e) => did(e.target.localName)</script>`, log: "b",
			steps: step("double_click", "Draft", `"role":"text","expect":{"text":"Did"}`)},
		{name: "double click on the text that names a checkbox", steps: step("double_click", "Milk", `"expect":{"text":"Did"}`), log: "label",
			html: `<li><input type=checkbox><label>Milk</label></li><script>ondblclick = (e) => did(e.target.localName)</script>`},
		{name: "right click", html: `<button oncontextmenu="return did('menu')" onclick="did('click')">File</button>`, steps: step("right_click", "File", `"expect":{"text":"Did"}`), log: "menu"},
		{name: "icon button by its hint", html: `<button onclick="did('bin')"><i class="fa fa-trash" style="padding:8px"></i></button>`, steps: click("trash", "Did"), log: "bin"},
		{name: "hover menu", steps: then(step("hover", "Account", `"expect":{"control":"Pay"}`), click("Pay", "Did")), log: "pay",
			html: `<style>nav #b { display: none } nav:hover #b { display: block }</style><nav><a href=#>Account</a>` + pay + `</nav>`},
		{name: "row hovered for its button", steps: click("Remove", "Did", within("Eggs")), log: "Eggs",
			html: `<style>li button { visibility: hidden } li:hover button { visibility: visible }</style><ul>` + each(`<li>@ <button onclick="did('@')">Remove</button>`, "Milk", "Eggs", "Tea") + `</ul>`},
		{name: "virtual list", steps: then(step("scroll", "Row 1", `"value":"bottom"`), click("Row 9999", "Did")), log: "Row 9999", html: `
			<div id=s style="height:300px;overflow:auto"><div style="height:300000px"><div id=w style="position:sticky;top:0"></div></div></div><script>
			w.innerHTML = '<button style="display:block;height:30px" onclick="did(this.textContent)"></button>'.repeat(10);
			(s.onscroll = () => [...w.children].forEach((b, i) => b.textContent = 'Row ' + (Math.round(s.scrollTop / 30) + i)))()</script>`},
		{name: "scroll loads more", steps: step("scroll", "", `"value":"bottom","expect":{"text":"Did more"}`), state: "not_attempted", log: "more",
			html: tall + `<script>addEventListener('scroll', () => did('more'), {once: true})</script>`},
		{name: "HTML drag and drop", steps: step("drag", "Ticket", `"value":"Shipped","expect":{"text":"Did"}`), log: "7", html: `
			<div draggable=true ondragstart="event.dataTransfer.setData('text', 7)">Ticket</div>
			<div style="margin:100px;padding:40px" ondragover="return false" ondrop="return did(event.dataTransfer.getData('text'))">Shipped</div>`},
		{name: "pointer drag", steps: step("drag", "Piece", `"value":"Goal","expect":{"text":"Did"}`), log: "Goal", html: `
			<button onpointerdown="held = true">Piece</button><div style="margin:200px;user-select:none" onpointerup="held && did(this.textContent)">Goal</div>`},
		{name: "last of many", steps: click("Ship 4999", "Did"), log: "4999",
			html: `<table id=t></table><script>t.innerHTML = Array.from({length: 5000}, (_, i) => '<tr><td><a href=#>Order ' + i + '</a><td><button onclick=did(' + i + ')>Ship ' + i + '</button>').join('')</script>`},
	})
}

func TestDeviceScale(t *testing.T) {
	t.Parallel()
	b := newBench(t)
	b.chrome.Send("Emulation.setDeviceMetricsOverride", rig.M{"width": 600, "height": 500, "deviceScaleFactor": 2, "mobile": false})
	b.show(`<body onclick="did(event.target.localName)"><button style="margin:180px;width:60px">Pay</button>`, "")
	want(t, b.run(t, click("Pay", "Did")), "", "verified")
	b.chrome.Want("log.join()", "button")
}
