package pages

import (
	"strings"
	"testing"
)

func TestAStepWithNoExpect(t *testing.T) {
	const (
		unproven = "postcondition_not_met"
		opener   = `<button onclick="d.showModal()">New</button><dialog id=d><button onclick="d.close()">Close</button></dialog>`
	)
	// saving is a dialog that posts, is answered with this status, and then does as it is told.
	saving := func(status, after string) string {
		return `<dialog id=d open><input aria-label=Name><button onclick="log.push('save'); fetch('/api?status=` + status + `', {method: 'POST'}).then(() => {` + after + `})">Save</button></dialog>
			<button onclick="did('on')">Go on</button>`
	}
	bare := func(target string) string { return step("click", target) }
	goOn := click("Go on", "Did on")
	const newField = "l.appendChild(document.createElement('input')).focus()"
	adding := func(status, after string) string {
		return `<button onclick="` + post("status="+status) + `.then(() => {` + after + `})">New folder</button><p id=l><input aria-label=Filter></p>`
	}
	addAndName := then(bare("New folder"), fill("", "Q1", `"focused":true`))
	runPatterns(t, []pattern{
		{name: "a page", html: `<a href=OTHER>Next</a>`, other: "Second", steps: bare("Next")},
		{name: "a dialog opens and closes", html: opener, steps: then(bare("New"), bare("Close")), check: "!d.open"},
		{name: "a drawer with no markup, and a card in it", steps: then(bare("Pick"), bare("Teapot"), bare("Done"), goOn), log: "on", check: "c.className == 'lit'", html: `
			<button onclick="d.hidden = false">Pick</button><button onclick="did('on')">Go on</button><div id=d hidden style="position:fixed;inset:0;background:#fff">
			<p id=c onclick="this.className = 'lit'">Teapot</p><button onclick="d.hidden = true">Done</button></div>`},
		{name: "a button that only shakes", html: `<button onclick="this.className = 'shake'">Save</button>`, steps: bare("Save"), state: "unverified"},
		{name: "a page in a frame", html: `<a href=OTHER target=f>Show</a><iframe name=f></iframe>`, other: "Preview", steps: bare("Show")},
		{name: "a link that picks its row", html: `<ul><li><a href=# onclick="this.parentNode.className = 'selected'; return false">Mail</a></ul>`, steps: bare("Mail")},
		{name: "a message's cross", html: `<p role=alert>Saved <button onclick="this.parentNode.remove()">Close</button></p>`, steps: bare("Close")},
		{name: "a button that is only drawn again", html: `<p><button onclick="this.parentNode.innerHTML += ''">Save</button></p>`, steps: bare("Save"), state: "unverified"},
		{name: "a page that reads by remote calls", steps: then(bare("List"), goOn), log: "on", html: `<button onclick="did('on')">Go on</button>
			<button aria-pressed=false onclick='this.ariaPressed = true; fetch("/api?status=200", {method: "POST", body: JSON.stringify({method: "party.search"})})'>List</button>`},
		{name: "a search's results", steps: then(step("press", "Find", `"value":"Enter"`), goOn), log: "found,on",
			html: `<input aria-label=Find onkeydown="fetch('/api?status=200').then(() => did('found'))"><button onclick="did('on')">Go on</button>`},
		{name: "a form that only reads", steps: then(bare("Save"), goOn), code: unproven, state: "unverified", log: "token", html: `<button onclick="did('on')">Go on</button>
			<form onsubmit="fetch('/api?status=200').then(() => did('token')); return false"><input aria-label=A><input aria-label=B><button>Save</button></form>`},
		{name: "plain text for the next step's double click", steps: then(bare("Open"), step("double_click", "notes.txt", `"expect":{"text":"Did it"}`)), log: "it",
			html: `<button onclick="f.hidden = false">Open</button><p id=f hidden>notes.txt</p><p>More</p><script>ondblclick = () => did('it')</script>`},
		{name: "a mention of that text", steps: then(bare("Open"), step("double_click", "notes.txt")), code: unproven, state: "unverified",
			html: `<button onclick="f.hidden = false">Open</button><p id=f hidden>Looking for notes.txt</p>`},
		{name: "a new field for the next step to type in", html: adding("200", newField), steps: addAndName, check: "l.lastChild.value == 'Q1'"},
		{name: "a new field after a refused write", html: adding("422", newField), steps: addAndName, code: "request_failed", state: "unverified"},
		{name: "the focus in a field that was there", html: adding("200", "l.firstChild.focus()"), steps: addAndName, code: unproven, state: "unverified"},
		{name: "the focus in a field that is drawn again", html: adding("200", "l.firstChild.remove(); "+newField), steps: addAndName, code: unproven, state: "unverified"},
		{name: "a state", html: `<button aria-pressed=false onclick="this.ariaPressed = true">Bold</button><button onclick="did('on')">Go on</button>`, steps: then(bare("Bold"), goOn), log: "on"},
		{name: "the focus", html: `<input aria-label=A><input id=b aria-label=B>`, steps: step("press", "A", `"value":"Tab"`), check: "document.activeElement == b"},
		{name: "a write whose dialog goes", html: saving("200", "d.close()"), steps: then(bare("Save"), goOn), log: "save,on"},
		{name: "a write whose dialog stays", html: saving("200", ""), steps: then(bare("Save"), goOn), code: unproven, state: "unverified", log: "save"},
		{name: "a refused write whose dialog goes", html: saving("422", "d.close()"), steps: then(bare("Save"), goOn), code: "request_failed", state: "unverified", log: "save"},
		{name: "a form that comes back", html: `<form method=post action=OTHER><input name=a aria-label=A><button>Save</button></form>`, steps: bare("Save"), state: "unverified",
			other: `<form method=post><input name=a aria-label=A><button>Save</button></form>`},
		{name: "nothing, as the last step", html: `<button onclick="log.push(1)">Ping</button>`, steps: bare("Ping"), state: "unverified", log: "1", says: "Run completed"},
		{name: "nothing, with more to come", html: `<button onclick="log.push(1)">Ping</button><button onclick="did('on')">Go on</button>`, steps: then(bare("Ping"), goOn), code: unproven, state: "unverified", log: "1"},
		{name: "a drastic step is not proven by its dialog closing", html: `<dialog id=d open><button onclick="log.push(1); d.close()">Delete</button></dialog>`, steps: bare("Delete"), state: "unverified", log: "1"},
		{name: "nor sent, if more would build on it", html: `<button onclick="log.push(1)">Delete</button><button onclick="did('on')">Go on</button>`, steps: then(bare("Delete"), goOn), code: "postcondition_already_met"},
	})
}

func TestListsAndPickers(t *testing.T) {
	runPatterns(t, []pattern{
		{name: "an option's first column", steps: choose("Party", "Acme"), log: "Acme", html: `<input id=f role=combobox aria-label=Party aria-controls=l oninput="l.hidden = false">
			<table id=l role=listbox hidden onclick="log.push(f.value = event.target.closest('tr').cells[0].textContent); l.hidden = true">
			<tr role=option><td>Acme Holdings<td>Leeds<tr role=option><td>Acme<td>York</table>`},
		{name: "a menu of tags that stays open, under a label that is for nothing", steps: then(step("select", "Tags", `"values":["new","gift"]`), click("Save", "Did save")), log: "new,gift,save", html: `
			<div role=dialog><label for=none>Tags</label><div><div id=b role=button tabindex=0 aria-expanded=false onclick="m.hidden = !m.hidden; b.ariaExpanded = !m.hidden"><i></i>&nbsp;</div>
			<div id=m role=menu hidden style="position:absolute;background:#eee;width:200px" onclick="log.push(event.target.textContent); b.insertAdjacentHTML('beforeend', '<p>' + log.at(-1))">
			` + each(`<p role=menuitem>@</p>`, "new", "sale", "gift") + `</div></div><button onclick="did('save')">Save</button></div>`},
		{name: "a dropdown that acts", steps: choose("Add filter", "Owner"), log: "Owner",
			html: `<select aria-label="Add filter" onchange="log.push(this.value); this.selectedOptions[0].disabled = true; this.selectedIndex = 0"><option><option>Owner<option>State</select>`},
		{name: "a field that only its legend names", steps: fill("Notes", "Soon"), check: "n.value == 'Soon'",
			html: `<fieldset><legend>Notes</legend><p><a href=#>Edit</a> <a href=#>Preview</a> <button>Bold</button></p><textarea id=n></textarea></fieldset>`},
		{name: "a long list under words that are not tied to it", steps: choose("Zone", "Oslo"), log: "Oslo",
			html: `<div><p>Zone</p><div><select onchange="log.push(value)">` + strings.Repeat("<option>Elsewhere", 450) + `<option>Oslo</select></div></div><p>Town <input>`},
		{name: "a dropdown that only its own value names", steps: choose("Zone", "Oslo"), log: "Oslo", html: `<div><label>Zone</label>
			<span role=combobox tabindex=0 aria-labelledby=v aria-controls=l onclick="l.hidden = false"><span id=v>UTC</span></span></div>
			<ul id=l role=listbox hidden onclick="log.push(v.textContent = event.target.textContent); l.hidden = true"><li role=option>UTC<li role=option>Oslo</ul>`},
		{name: "a code editor is not named by a line's number", steps: fill("Query", "go"), check: "c.innerText == 'go'", html: `<p>Query</p>
			<div class=cm-editor style=display:flex><div aria-hidden=true>1</div><div id=c class=cm-content role=textbox contenteditable style=flex:1></div></div>`},
		{name: "recipients as chips", steps: then(fill("To", "ann@x.example"), fill("Subject", "Hi"), click("Go", "Did go")), log: "go", html: `
			<label for=t>To</label><textarea id=t style="position:absolute;opacity:0;left:-5000px"></textarea><ul style="border:1px solid;list-style:none">
			<li><input role=combobox style=border:0 onchange="this.parentNode.insertAdjacentHTML('beforebegin', '<li>' + this.value); this.value = ''"></ul>
			<input aria-label=Subject><button onclick="did('go')">Go</button>`},
		{name: "a wrapper with its button's name", steps: click("Go", "Did 1", `"nth":1`), log: "1",
			html: `<span role=menuitem aria-label=Go><button onclick="did(1)">Go</button></span> <button onclick="did(2)">Go</button>`},
		{name: "a field that answers only as it is left", html: `<input aria-label=Code onchange="did('check')">`, steps: fill("Code", "A1", `"expect":{"text":"Did check"}`), log: "check"},
		{name: "a number field behind its formatted twin", steps: fill("Price", "12.5"), check: "n.value == '12.5'",
			html: `<input aria-label=Price value=3.00 onfocus="this.hidden = true; n.hidden = false; n.focus()"><input id=n type=number step=any aria-label=Price hidden>`},
		{name: "a calendar in the way", steps: then(fill("Due", "2031-03-04"), click("Save", "Did save")), log: "save", html: `
			<form onsubmit="return did('save')" onmousedown="cal.hidden = !cal.contains(event.target)"><input aria-label=Due onfocus="cal.hidden = false">
			<div id=cal hidden style="position:absolute;width:300px;height:200px;background:#eee" onclick="log.push('day')">1 2 3</div><p><button>Save</button></form>`},
	})
}

func TestWhyAStepIsNotProven(t *testing.T) {
	runPatterns(t, []pattern{
		{name: "red words with no markup", steps: step("click", "Store", `"expect":{"controlGone":"Store"}`), code: "postcondition_not_met", state: "unverified", says: `The page says "That slip is taken"`,
			html: `<p id=e style=color:red></p><button onclick="e.append('That slip is taken')">Store</button>`},
		{name: "the start of a longer name", html: `<p>Slip A-7-2 is stored`, steps: step("wait", "", `"expect":{"text":"A-7"}`), code: "postcondition_not_met", says: `longer name, in "Slip A-7-2 is stored"`},
		{name: "a worker that takes its time is no reason", steps: click("Sum", "Did sum"), log: "sum", html: `<button onclick="w.postMessage(0)">Sum</button><script>
			const w = new Worker(URL.createObjectURL(new Blob(['onmessage = () => { for (const end = Date.now() + 2200; Date.now() < end;); postMessage(0) }'])));
			w.onmessage = () => did('sum')</script>`},
	})
}
