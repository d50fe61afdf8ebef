package pages

import "testing"

func TestTyping(t *testing.T) {
	const send = `<button onclick="did('send')">Send</button>`
	runPatterns(t, []pattern{
		{name: "controlled input", steps: then(fill("Street", "Åsgata 3 🏠"), click("Save", "Did")), log: "Åsgata 3 🏠", html: `
			<label>Street <input id=f></label><button onclick="did(model)">Save</button><script>
			let model = '', assigned = ''; const own = Object.getOwnPropertyDescriptor(HTMLInputElement.prototype, 'value');
			Object.defineProperty(f, 'value', {get: () => own.get.call(f), set(v) { own.set.call(f, assigned = v) }});
			f.addEventListener('input', () => { if (f.value != assigned) model = f.value }); setInterval(() => { f.value = model }, 5)</script>`},
		{name: "page undoes the last fill on its next turn", steps: fill("Tag", "new"), code: "value_mismatch", state: "unverified",
			html: `<label>Tag <input value=old oninput="setTimeout(() => this.value = 'old', 5)"></label>`},
		{name: "mask fed by keys", steps: then(fill("Mobile", "0770090", `"keys":true,"expect":{"value":"(077) 0090"}`), click("Call", "Did")), log: "0770090", html: `
			<label>Mobile <input id=f type=tel></label><button onclick="did(n)">Call</button><script>let n = '';
			f.onkeydown = (e) => { if (e.key >= '0' && e.key <= '9') { n += e.key; f.value = '(' + n.slice(0, 3) + ') ' + n.slice(3); return false } }</script>`},
		{name: "a formatted value needs no expect", steps: then(fill("Code", "ab1"), click("Send", "Did")), log: "send",
			html: `<label>Code <input oninput="this.value = this.value.toUpperCase()"></label>` + send},
		{name: "a shortened value is reported", steps: then(fill("Code", "ab1"), click("Send", "Did")), code: "value_mismatch", state: "unverified", says: `it shows "AB"`,
			html: `<label>Code <input oninput="this.value = this.value.toUpperCase().slice(0, 2)"></label>` + send},
		{name: "reformats on leaving", steps: then(fill("Price", "1200", `"expect":{"value":"1,200"}`), click("Send", "Did")), log: "send",
			html: `<label>Price <input onblur="this.value = (+this.value.replace(',', '')).toLocaleString('en')"></label>` + send},
		{name: "old text goes although select-all is cancelled", steps: then(fill("First", "1"), fill("Second", "2\n\n3")), check: `a.value == '1' && b.value == '2\n\n3'`,
			html: `<body onkeydown="return !event.ctrlKey"><label>First <input id=a value=xx></label><label>Second <textarea id=b>yy</textarea></label>`},
		{name: "each key is typed once", steps: fill("Email", "Zoë@x.io", `"keys":true`), log: "Z,o,ë,@,x,.,i,o",
			html: `<label>Email <input oninput="log.push(event.data)"></label>`},
		{name: "clearing", steps: then(fill("Full", ""), fill("Empty", "")), check: `a.value == ''`,
			html: `<label>Full <input id=a type=email value=a@b.c></label><label>Empty <input></label>`},
		{name: "read-only", steps: fill("IBAN", "x"), code: "target_disabled", check: `a.value == 'NO93'`, html: `<label>IBAN <input id=a readonly value=NO93></label>`},
		{name: "disabled by its fieldset", steps: fill("IBAN", "x"), code: "target_disabled", check: `a.value == 'NO93'`, html: `<fieldset disabled><label>IBAN <input id=a value=NO93></label></fieldset>`},
		{name: "too long for the field", steps: fill("Year", "20277"), code: "value_mismatch", check: `a.value == '1999'`, html: `<label>Year <input id=a maxlength=4 value=1999></label>`},
		{name: "a line break never submits", steps: fill("Query", "a\n"), code: "value_mismatch", html: `<form onsubmit="return did('submit')"><label>Query <input></label></form>`},
		{name: "editor that moves its caret", steps: fill("Note", "one\n\n  two"), check: `!e.textContent.includes('draft')`,
			html: `<div id=e contenteditable aria-label=Note onfocus="getSelection().collapse(e, 1)"><p>draft</p></div>`},
		{name: "editor that undoes the input", steps: fill("Note", "x"), code: "value_mismatch", state: "unverified",
			html: `<div contenteditable aria-label=Note onbeforeinput="return false">kept</div>`},
		{name: "code editor behind a hidden textarea", steps: fill("Code", "if (a) {\n  b\n}"), check: `view.textContent == 'if (a) {\n  b\n}'`, html: `
			<div style="position:relative"><textarea id=t aria-label=Code style="position:absolute;width:1px;height:1px;opacity:0"></textarea><pre id=view>old</pre></div><script>
			t.onkeydown = (e) => { if (e.key == 'Enter') log.push('suggestion'); if (e.ctrlKey && e.key == 'a') t.all = true };
			t.oninput = () => { view.textContent = (t.all ? '' : view.textContent) + t.value; t.value = ''; t.all = false }</script>`},
		{name: "code editor that garbles is not verified", steps: fill("Code", "a"), code: "value_mismatch", state: "unverified", html: `
			<div><textarea id=t aria-label=Code style="width:1px;height:1px;opacity:0" oninput="view.append(t.value)"></textarea><pre id=view>old</pre></div>`},
		{name: "set values", steps: then(fill("Day", "2028-02-29"), fill("At", "09:30"), fill("Volume", "70"), fill("Ink", "#FF8800")), log: "2028-02-29,09:30,70,#ff8800",
			html: `<body onchange="log.push(event.target.value)"><label>Day <input type=date></label><label>At <input type=time></label><label>Volume <input type=range></label><label>Ink <input type=color></label>`},
		{name: "a date with two meanings", steps: fill("Day", "03/02/2028"), code: "value_mismatch", says: "could be 2028-02-03", html: `<label>Day <input type=date oninput="log.push(1)"></label>`},
		{name: "hydration empties a field", steps: then(fill("Name", "Ada"), step("wait", "", `"expect":{"text":"Live"}`), click("Send", "Did")), code: "value_mismatch", state: "verified",
			html: `<div id=app><label>Name <input oninput="setTimeout(() => app.innerHTML += 'Live', 100)"></label></div>` + send},
		{name: "a click before hydration is not repeated", steps: click("Send", "Sent"), code: "postcondition_not_met", state: "unverified", log: "early",
			html: `<button onclick="log.push('early')">Send</button>`},
		{name: "text box with the combobox role", steps: then(fill("Search", "owls"), fill("City", "Oslo")), check: `a.value + b.value == 'owlsOslo'`,
			html: `<textarea id=a role=combobox aria-label=Search></textarea><input id=b role=combobox aria-label=City>`},
		{name: "focus stolen as the text arrives", steps: fill("Mine", "x"), code: "value_mismatch", state: "unverified", check: `b.value == ''`,
			html: `<label>Mine <input onbeforeinput="b.focus()"></label><label>Theirs <input id=b></label>`},
		{name: "field that passes the focus on", steps: fill("Mine", "x"), code: "target_covered", check: `b.value == ''`,
			html: `<label>Mine <input onfocus="b.focus()"></label><label>Theirs <input id=b></label>`},
		{name: "floating label over its field", steps: fill("Surname", "Byron"), check: `a.value == 'Byron'`,
			html: `<div style="position:relative;width:200px"><input id=a style="width:100%"><span style="position:absolute;inset:0">Surname</span></div>`},
		{name: "labels in the cell before", steps: fill("Postcode", "LS1"), check: `a.value + '/' + b.value == '/LS1'`,
			html: `<table><tr><td>Town:<td><input id=a><tr><td><b>Postcode</b> *<td><input id=b></table>`},
		{name: "by placeholder, beside a button of that name", steps: then(fill("search", "x"), click("Search", "Did")), log: "x",
			html: `<input id=a placeholder=Search><button onclick="did(a.value)">Search</button>`},
		{name: "form with fields named like its properties", steps: fill("Children", "2"), check: `document.querySelector('input').value == '2'`,
			html: `<form><label>Children <input name=children></label>` + each(`<input type=hidden name=@>`, "id", "name", "parentNode", "action", "title", "role", "style", "hidden", "elements", "matches", "localName", "nodeType", "nodeName", "firstChild", "textContent") + `</form>`},
		{name: "press on the focused field", steps: then(fill("Item", "Milk"), step("press", "", `"value":"Enter","expect":{"text":"Did Milk"}`)), log: "Milk",
			html: `<form onsubmit="return did(a.value)"><label>Item <input id=a></label></form>`},
		{name: "chord on the page", steps: step("press", "", `"value":"Control+k","expect":{"text":"Did"}`), log: "k",
			html: `<body onkeydown="if (event.ctrlKey) return did(event.key)">Home`},
		{name: "no character into a password field", steps: step("press", "Password", `"value":"a","expect":{"change":true}`), code: "target_protected", check: `a.value == ''`,
			html: `<label>Password <input id=a type=password></label>`},
		{name: "typed text is not page text", steps: then(fill("Title", "Published"), click("Send", "Published")), code: "postcondition_not_met", state: "unverified", log: "send",
			html: `<div contenteditable aria-label=Title></div>` + send},
	})
}
