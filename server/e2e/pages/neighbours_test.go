package pages

import "testing"

// Each of these has a neighbour that could be taken for the control, or for the proof.
func TestNeighbours(t *testing.T) {
	const remove = `<button onclick="did('@')">Remove</button>`
	removeIn := func(text string) string { return click("Remove", "Did", within(text)) }
	const box = `<input type=checkbox onchange="log.push('@')">`
	channels := []string{"Email", "SMS", "Post"}
	finish := `<button onclick="second.textContent = 'finished'">Go</button>`
	finished := step("click", "Go", `"expect":{"text":"finished","within":"Job A"}`)
	runPatterns(t, []pattern{
		{name: "labels before boxes, on lines", html: each(`<label>@</label>`+box+`<br>`, channels...) + `We never share these.`, steps: step("check", "SMS"), log: "SMS"},
		{name: "labels before boxes, in a run", html: each(`@: `+box, channels...) + ` optional`, steps: step("check", "SMS"), log: "SMS"},
		{name: "labels before boxes, in cells", html: `<table><tr>` + each(`<td>@<td>`+box, channels...) + `</table>`, steps: step("check", "SMS"), log: "SMS"},
		{name: "labels after boxes", html: `Tell me by ` + each(box+` @ `, channels...), steps: step("check", "SMS"), log: "SMS"},
		{name: "labels after boxes, the last a link", html: `Also <input type=checkbox onchange="log.push('news')"> News <input type=checkbox onchange="log.push('terms')"> <a href=#>Terms</a>`, steps: step("check", "News"), log: "news"},
		{name: "within a section of a table", html: `<table>` + each(`<tr><th colspan=2>@<tr><td>Mug<td>`+remove, "Open", "Closed") + `</table>`, steps: removeIn("Open"), log: "Open"},
		{name: "a row of nested like boxes", html: each(`<div class=flex><b>@</b><div class=flex>Admin `+remove+`</div></div>`, "Ann", "Bob"), steps: removeIn("Bob"), log: "Bob"},
		{name: "proof in a panel's next line", html: `<div><p>Job <b>A</b><p>State: <b id=second>queued</b></div>` + finish, steps: finished},
		{name: "part of a name has not gone", html: `<p>Sending my-film-2.mp4`, steps: step("wait", "", `"expect":{"textGone":"my-film"}`), code: "postcondition_not_met"},
		{name: "the view that follows a new address", steps: then(step("click", "Next", `"expect":{"url":"/bob"}`), click("Remove", "Did")), log: "Bob",
			html: `<main id=m><button onclick="history.pushState(0, '', '/bob'); setTimeout(() => m.innerHTML = next.innerHTML, 100)">Next</button>` + each(`@ `+remove, "Ann") + `</main><template id=next>` + each(`@ `+remove, "Bob") + `</template>`},
		{name: "boxes named by their columns", steps: step("check", "SMS", within("Orders")), log: "Orders SMS",
			html: `<table><tr><th><th>Email<th>SMS<tr><th>News` + each(`<td>`+box, "News Email", "News SMS") + `<tr><th>Orders` + each(`<td>`+box, "Orders Email", "Orders SMS") + `</table>`},
		{name: "within a column", html: `<table><tr><th>Basic<th>Pro<tr>` + each(`<td>`+remove, "Basic", "Pro") + `</table>`, steps: removeIn("Pro"), log: "Pro"},
		{name: "within an image's card", html: each(`<div><img alt=@ width=40 height=30>`+remove+`</div>`, "Visa", "Amex"), steps: removeIn("Amex"), log: "Amex"},
		{name: "within a row with pinned columns", steps: removeIn("Item 2"), log: "2", html: `<div role=grid style="display:flex"><div>` +
			each(`<div role=row aria-rowindex=@>Item @</div>`, "1", "2") + `</div><div>` + each(`<div role=row aria-rowindex=@>`+remove+`</div>`, "1", "2") + `</div></div>`},
		{name: "within a row of a CSS grid", html: `<div style="display:grid;grid-template-columns:1fr 1fr">` + each(`<span>@</span>`+remove, "Mug", "Pot", "Cup") + `</div>`, steps: removeIn("Pot"), log: "Pot"},
		{name: "grid row without the button", steps: removeIn("Mug"), code: "target_not_found",
			html: `<div style="display:grid;grid-template-columns:1fr 1fr"><p>Mug<p>Locked<p>Pot<p>` + each(remove, "Pot") + `</div>`},
		{name: "rows whose classes differ", steps: removeIn("Laptop"), code: "target_not_found",
			html: `<div><div class="active item"><b>Laptop</b> Current</div><div class=item><b>Phone</b> ` + each(remove, "Phone") + `</div></div>`},
		{name: "a parent without the button", html: `<ul><li>Work<ul><li>Taxes ` + each(remove, "Taxes") + `</ul><li>Photos ` + each(remove, "Photos") + `</ul>`, steps: removeIn("Work"), code: "target_not_found"},
		{name: "a cell that spans two rows", html: `<table><tr><td rowspan=2>Order 7<td>Mug<td>` + remove + `<tr><td>Pot<td>` + remove + `</table>`, steps: removeIn("Order 7"), code: "target_ambiguous"},
		{name: "a disabled row and one that mentions it", steps: removeIn("Bob Ray"), code: "target_disabled",
			html: `<ul><li>Bob Ray (you) <button disabled>Remove</button><li>Ann, invited by Bob Ray ` + remove + `</ul>`},
		{name: "the end of an address", html: `<ul>` + each(`<li>@ `+remove, "mary.ann-x.test", "bob") + `</ul>`, steps: removeIn("ann-x.test"), code: "target_not_found"},
		{name: "the start of a name", html: `<ul>` + each(`<li>@ `+remove, "web-1-old", "web-2") + `</ul>`, steps: removeIn("web-1"), code: "target_not_found"},
		{name: "a name without its extension", html: `<ul>` + each(`<li>@ `+remove, "web-1.log", "web-2.log") + `</ul>`, steps: removeIn("web-1"), log: "web-1.log"},
		{name: "an icon inside the control", steps: click("Go", "Did"), log: "open",
			html: `<span role=button style="display:inline-flex" onclick="did('open')">Go<svg width=30 height=20 onclick="event.stopPropagation(); did('remove')"></svg></span>`},
		{name: "a button that is fading out", steps: then(click("Next", "Did first"), click("Next", "Did second")), log: "first,second",
			html: `<p style="transition:opacity 1s" ontransitionend="this.remove(); b.hidden = false"><button onclick="did('first'); this.parentNode.style.opacity = 0">Next</button></p>
			<button id=b hidden onclick="did('second')">Next</button>`},
		{name: "proof in the next line", html: `<div><p>Job A: <b>queued</b><p>Job B: <b id=second>queued</b></div>` + finish, steps: finished, code: "postcondition_not_met", state: "unverified"},
		{name: "proof in the next tile", steps: finished, code: "postcondition_not_met", state: "unverified",
			html: `<div style="display:grid;grid-template-columns:1fr 1fr"><p>Job A <b>queued</b><p>Job B <b id=second>queued</b><p>C<p>D</div>` + finish},
		{name: "proof under the next term", html: `<dl><dt>Job A<dd>queued<dt>Job B<dd id=second>queued</dl>` + finish, steps: finished, code: "postcondition_not_met", state: "unverified"},
		{name: "gone behind a spinner", steps: step("click", "Remove", `"expect":{"textGone":"Mug"},"timeoutMs":2500`), code: "postcondition_not_met", state: "unverified",
			html: `<p id=row>Mug <button onclick="row.hidden = true; spinner.hidden = false; setTimeout(() => { row.hidden = false; spinner.hidden = true }, 100)">Remove</button></p><progress id=spinner hidden></progress>`},
		{name: "the next slide's text", steps: click("Next", "Step two"), html: `<div style="width:300px;overflow:hidden"><div id=track style="display:flex;width:600px">
			<p style="width:300px">Step one <button onclick="track.style.translate = '-300px'">Next</button><p style="width:300px">Step two</div></div>`},
	})
}
