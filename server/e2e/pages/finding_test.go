package pages

import "testing"

func TestFinding(t *testing.T) {
	const remove = `<button onclick="did('@')">Delete</button>`
	remove17 := click("Delete", "Did", within("Order 17"))
	runPatterns(t, []pattern{
		{name: "twins are refused with their rows", html: `<ul>` + each(`<li>Order @ `+remove, "1", "2") + `</ul>`, steps: click("Delete", "Did"), code: "target_ambiguous", says: `in "Order 2"`},
		{name: "whole words", html: `<ul>` + each(`<li>Order @ `+remove, "170", "17", "1.17") + `</ul>`, steps: remove17, log: "17"},
		{name: "whole text wins", html: `<table>` + each(`<tr><td>Order @<td>`+remove, "17 copy", "17") + `</table>`, steps: remove17, log: "17"},
		{name: "words across cells", html: `<table>` + each(`<tr><td>Order<td>@<td>`+remove, "16", "17") + `</table>`, steps: remove17, log: "17"},
		{name: "cards of plain divs", html: each(`<div><div><span>Order @</span></div><div>£5 `+remove+`</div></div>`, "16", "17", "18"), steps: remove17, log: "17"},
		{name: "cards with headings", html: each(`<div class=card><div><h3>Order @</h3><a href=#>Info</a></div><ul><li>Tea</ul><div>£5 `+remove+`</div></div>`, "16", "17"), steps: remove17, log: "17"},
		{name: "grid columns", html: each(`<div class=row><div class=col><a href=#>Order @</a> paid</div><div class=col>`+remove+`</div></div>`, "16", "17"), steps: remove17, log: "17"},
		{name: "flat headings", html: each(`<h2>Order @</h2><p>Text</p>`+remove, "16", "17", "18"), steps: remove17, log: "17"},
		{name: "flat lines", html: each(`Order @ `+remove+`<br>`, "16", "17", "18"), steps: remove17, log: "17"},
		{name: "fieldsets", html: each(`<fieldset><legend>Order @</legend><p>Note `+remove+`<p>More <button>Edit</button></fieldset>`, "16", "17"), steps: remove17, log: "17"},
		{name: "labelled groups", html: each(`<div role=group aria-label="Order @">`+remove+`</div>`, "16", "17"), steps: remove17, log: "17"},
		{name: "rows named only by a field", html: `<table>` + each(`<tr><td><input aria-label=Title value="Order @"><td>`+remove, "16", "17") + `</table>`, steps: remove17, log: "17"},
		{name: "cards in shadow roots", html: each(`<div><template shadowrootmode=open><b>Order @</b> `+remove+`</template></div>`, "16", "17"), steps: remove17, log: "17"},
		{name: "the row's own button, not its child's", html: `<ul><li>Order 17 ` + each(remove, "17") + `<ul><li>Part ` + each(remove, "part") + `</ul></ul>`, steps: remove17, log: "17"},
		{name: "row without the button", html: `<table><tr><td>Order 17<td>Locked<tr><td>Order 18<td>` + each(remove, "18") + `</table>`, steps: remove17, code: "target_not_found"},
		{name: "plain row without the button", html: `<div><p>Order 17</p><p>Order 18 ` + each(remove, "18") + `</p></div>`, steps: remove17, code: "target_not_found"},
		{name: "flat line without the button", html: `Order 17 locked<br>Order 18 ` + each(remove, "18"), steps: remove17, code: "target_not_found"},
		{name: "card without the button", html: `<div class=c><h3>Order 17</h3></div><div class=c><h3>Order 18</h3>` + each(remove, "18") + `</div>`, steps: remove17, code: "target_not_found"},
		{name: "row whose button is disabled", html: `<ul><li>Order 17 <button disabled>Delete</button><li>Order 18 ` + each(remove, "18") + `</ul>`, steps: remove17, code: "target_disabled"},
		{name: "a toast names a row that has gone", html: `<div><div>Order 17 was deleted</div><ul><li>Order 18 ` + each(remove, "18") + `</ul></div>`, steps: remove17, code: "target_not_found"},
		{name: "a longer name is not the name", html: `<button onclick="did('all')">Delete all</button>`, steps: click("Delete", "Did"), code: "target_not_found", says: `"Delete all"`},
		{name: "case tells twins apart", html: each(`<button onclick="did('@')">@</button>`, "US", "us"), steps: click("us", "Did"), log: "us"},
		{name: "role tells twins apart", html: `<a href=# onclick="did('a')">Help</a><button onclick="did('b')">Help</button>`, steps: click("Help", "Did", `"role":"link"`), log: "a"},
		{name: "visible label of a renamed button", html: `<button aria-label="Send the form" onclick="did('b')">Send</button>`, steps: click("Send", "Did"), log: "b"},
		{name: "uncovered twin", steps: click("Delete", "Did"), log: "dialog",
			html: tall + each(remove, "page") + `<div style="position:fixed;inset:0;background:#fff">` + each(remove, "dialog") + `</div>`},
		{name: "uncovered twin that only shows the name", steps: click("Delete", "Did"), log: "dialog",
			html: each(remove, "page") + `<div style="position:fixed;inset:0;background:#fff"><button aria-label="Confirm" onclick="did('dialog')">Delete</button></div>`},
		{name: "an editor's label lies beyond its toolbar", steps: fill("Body", "x"), check: `e.textContent == 'x'`,
			html: `<h2>Body</h2><div role=toolbar><button>Bold</button></div><div id=e contenteditable>old</div><h2>Files</h2>`},
		{name: "a page that draws itself late is observed", other: `<script>setTimeout(() => document.body.innerHTML = '<button>Late</button>', 100)</script><body>`,
			html: `<a href=OTHER>Next</a>`, steps: step("click", "Next", `"expect":{"url":"other"}`), says: `button "Late"`},
		{name: "marks of direction are not read", html: `<button onclick="did('&#x2068;Ada&#x2069; too')">&#x202b;إرسال&#x202c;</button>`, steps: click("إرسال", "Did Ada too"), log: "\u2068Ada\u2069 too"},
		{name: "spaced Chinese", html: `<button onclick="did('ok')">确 定</button>`, steps: click("确定", "Did"), log: "ok"},
		{name: "the first line of a card's label", html: each(`<label style="display:block"><input type=radio name=p id=@><p>@<p>A plan</label>`, "Hobby", "Pro"), steps: step("check", "Pro"), check: `Pro.checked`},
		{name: "between two fixed bars", steps: click("Pay", "Did"), log: "pay",
			html: `<div style="position:fixed;inset:0 0 auto;height:64px;background:#eee"></div><div style="position:fixed;inset:45vh 0 0;background:#eee"></div>` + tall + pay + tall},
		{name: "a twin under a sticky header still counts", steps: click("Delete", "Did"), code: "target_ambiguous", check: `scrollY == 260`,
			html: `<div style="position:fixed;top:0;height:100px;width:100%;background:#eee"></div><div style="height:300px"></div>` + each(`<p style="height:200px">`+remove, "1", "2") + tall + `<script>scrollTo(0, 260)</script>`},
		{name: "hidden twins", steps: click("Delete", "Did"), log: "seen", html: each(`<div style="@">`+each(remove, "hidden")+`</div>`,
			"display:none", "visibility:hidden", "opacity:0", "height:0;overflow:hidden", "position:absolute;left:-9999px", "position:fixed;left:100%") + each(remove, "seen")},
		{name: "a description never settles for a neighbour", html: `<button disabled>Archive</button><button onclick="did('all')">Archive all</button>`,
			steps: step("click", "", `"describe":"the archive button","expect":{"text":"Did"}`), code: "target_disabled"},
		{name: "a described button is hovered although disabled", html: `<button disabled onpointerenter="did('tip')">Archive</button>`, state: "not_attempted", log: "tip",
			steps: step("hover", "", `"describe":"the archive button","expect":{"text":"Did tip"}`)},
		{name: "a description on a later page", html: `<a href=OTHER>Next</a>`, other: `<label>E-mail address <input id=f></label>`, check: `f.value == 'a@b.c'`,
			steps: then(step("click", "Next", `"expect":{"url":"other"}`), step("fill", "", `"describe":"the email field","value":"a@b.c"`))},
		{name: "nested and closed roots", steps: then(fill("Town", "Ayr"), click("Apply", "Applied Ayr")), log: "Ayr", html: `<x-app></x-app><script>
			const outer = document.querySelector('x-app').attachShadow({mode: 'open'}); outer.innerHTML = '<div><span slot=l>Town</span><span>Apply</span></div>';
			const inner = outer.firstChild.attachShadow({mode: 'closed'}); inner.innerHTML = '<label><slot name=l></slot><input></label><button><slot></slot></button><p></p>';
			inner.querySelector('button').onclick = () => { const v = inner.querySelector('input').value; log.push(v); inner.querySelector('p').append('Applied ' + v) }</script>`},
		{name: "text already in a closed root proves nothing", steps: click("Pay", "Paid"), code: "postcondition_already_met",
			html: pay + `<div><template shadowrootmode=closed>Paid</template></div>`},
		{name: "twin in a closed root", steps: click("Pay", "Did"), code: "target_ambiguous", html: pay + `<div><template shadowrootmode=closed><button>Pay</button></template></div>`},
	})
}

func TestProof(t *testing.T) {
	shows := func(html string) string {
		return `<button onclick="out.innerHTML = t.innerHTML">Save</button><div id=out></div><template id=t>` + html + `</template>`
	}
	var patterns []pattern
	for name, html := range map[string]string{
		"transparent":        `<p style="opacity:0">Saved</p>`,
		"invisible":          `<p style="visibility:hidden">Saved</p>`,
		"collapsed":          `<div style="max-height:0;overflow:hidden"><p>Saved</p></div>`,
		"off screen":         `<p style="position:absolute;left:-9999px">Saved</p>`,
		"parked toast":       `<p style="position:fixed;bottom:-200px">Saved</p>`,
		"for screen readers": `<p style="position:absolute;width:1px;height:1px;overflow:hidden">Saved</p>`,
		"folded":             `<details><summary>More</summary>Saved</details>`,
		"part of a word":     `Un<b>saved</b>`,
		"in a field":         `<textarea>Saved</textarea><select><option>Saved</select>`,
		"in a hidden frame":  `<iframe hidden srcdoc=Saved></iframe>`,
	} {
		patterns = append(patterns, pattern{name: name, html: shows(html), steps: click("Save", "Saved"), code: "postcondition_not_met", state: "unverified"})
	}
	runPatterns(t, append(patterns, []pattern{
		{name: "case, spacing and markup", html: shows(`<h2>ALL&nbsp;<i>changes</i>` + "\n" + `sa<b>ved</b>!</h2>`), steps: click("Save", "all changes saved")},
		{name: "no word breaks", html: shows(`変更を保存しました`), steps: click("Save", "保存")},
		{name: "part of a number", html: shows(`Total 5.99`), steps: click("Save", "Total 5"), code: "postcondition_not_met", state: "unverified"},
		{name: "fades in", html: shows(`<style>@keyframes f { from, 90% { opacity: 0 } }</style><p style="animation:f .3s">Saved</p>`), steps: click("Save", "Saved")},
		{name: "in the right row only", steps: step("click", "Pay", within("Tea"), `"expect":{"text":"Paid","within":"Tea"}`),
			html: `<table><tr><td>Milk<td>Paid<tr><td>Tea<td><button onclick="this.replaceWith('Paid')">Pay</button></table>`},
		{name: "in the wrong row", steps: step("click", "Pay", `"expect":{"text":"Paid","within":"Tea"}`), code: "postcondition_not_met", state: "unverified",
			html: `<div><div><span>Milk</span><span id=m></span></div><div><span>Tea</span><button onclick="m.append(' Paid')">Pay</button></div></div>`},
		{name: "control gone", html: `<button onclick="this.remove()">Close</button>`, steps: step("click", "Close", `"expect":{"controlGone":"Close"}`)},
		{name: "gone on an error page", html: `<p>Unpaid</p><a href=/missing>Pay</a>`,
			steps: step("click", "Pay", `"expect":{"textGone":"Unpaid"}`), code: "postcondition_not_met", state: "unverified", check: `location.pathname == '/missing'`},
		{name: "every member must hold", html: shows(`Saved`), steps: step("click", "Save", `"expect":{"text":"Saved","url":"/done"}`), code: "postcondition_not_met", state: "unverified"},
		{name: "same-document navigation", html: `<button onclick="history.pushState(0, '', '/née?x=1')">Go</button>`, steps: step("click", "Go", `"expect":{"url":"/née?x"}`)},
		{name: "a change is not a proof", html: shows(`Something`), steps: step("click", "Save", `"expect":{"change":true}`), state: "unverified", says: "> Something"},
		{name: "no change", html: `<button>Save</button>`, steps: step("click", "Save", `"expect":{"change":true}`), code: "postcondition_not_met", state: "unverified"},
		{name: "waiting needs no input", html: `<script>setTimeout(() => document.body.append('Late'), 200)</script><p>`, steps: step("wait", "", `"expect":{"text":"Late"}`), state: "not_attempted"},
	}...))
}
