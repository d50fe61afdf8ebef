package pages

import "testing"

// ballast takes a page past the size at which the script takes short cuts, and changes nothing that is drawn.
const ballast = `<script>for (let i = 0; i < 2500; i++) document.head.append(document.createElement('meta'))</script>`

func TestALargePageIsTreatedLikeASmallOne(t *testing.T) {
	const host = `<div id=h></div><script>var root = h.attachShadow({mode: 'open'})</script>`
	patterns := []pattern{
		{name: "an editor with a borrowed name", html: `<h2>Body</h2><div id=e contenteditable>old</div>`, steps: fill("Body", "x"), check: `e.textContent == 'x'`},
		{name: "a field by the text beside it", html: `<p>Quantity <input id=q aria-label=qty-1>`, steps: fill("Quantity", "2"), check: `q.value == '2'`},
		{name: "a button by its tooltip", html: `<button title=Remove onclick="did('it')">Bin</button>`, steps: click("Remove", "Did it"), log: "it"},
		{name: "a label that a slot brings", steps: fill("Town", "Ayr"), check: `root.querySelector('input').value == 'Ayr'`,
			html: host + `<script>h.append('Town'); root.innerHTML = '<label><slot></slot><input></label>'</script>`},
		{name: "new text in a shadow root", steps: step("click", "Save", `"expect":{"url":"#saved"}`), says: "Appeared:\n> Stored\n",
			html: host + `<button onclick="root.innerHTML = '<style>p { margin: 0 }</style><p>Stored'; location.hash = 'saved'">Save</button>`},
		{name: "unseen text does not undo a denial", steps: click("Save", "Saved"), code: "postcondition_not_met", state: "unverified", says: "only denied",
			html: `<button onclick="r.hidden = false">Save</button><div id=r hidden><p>Not saved<p style="opacity: 0">Saved</div>`},
		{name: "a message in several blocks", steps: click("Save", "Order 7 saved"),
			html: `<button onclick="r.hidden = false">Save</button><div id=r hidden><p>Order 7<p>saved</div>`},
		{name: "old text does not prove a dialog's answer", steps: then(click("Drop", "Sure?"), click("OK", "Dropped")), code: "postcondition_not_met", state: "unverified",
			html: `Dropped<button onclick="confirm('Sure?')">Drop</button>`},
		{name: "nor does old text in a shadow root", steps: then(click("Drop", "Sure?"), click("OK", "Dropped")), code: "postcondition_not_met", state: "unverified",
			html: host + `<script>root.innerHTML = '<p>Dropped'</script><button onclick="confirm('Sure?')">Drop</button>`},
	}
	for i := range patterns {
		patterns[i].html += ballast
	}
	runPatterns(t, patterns)
}
