package pages

import (
	"os"
	"path/filepath"
	"testing"

	"fastbrowser/server/internal/rig"
)

func choose(target, value string) string { return step("select", target, `"value":"`+value+`"`) }

func TestChoosing(t *testing.T) {
	const sizes = `<select aria-label=Size onchange="log.push(this.value)"><option>S<option disabled>M<optgroup label=Big><option>XL<option>L</select>`
	combobox := func(onChoice string) string {
		return `<div id=box role=combobox aria-label=Tea tabindex=0>Pick one</div><script>
			box.onclick = () => { document.body.insertAdjacentHTML('beforeend', '<div id=menu role=listbox>` + each(`<div role=option>@</div>`, "Green tea", "Green", "Oolong") + `</div>');
			menu.onclick = ({target}) => { log.push(target.textContent); ` + onChoice + ` } }</script>`
	}
	const styles = `<button id=b role=combobox aria-label=Style aria-controls=l onclick="l.hidden = false">Plain</button>
		<div id=l role=listbox hidden onclick="log.push(b.textContent = event.target.firstChild.data.trim()); l.hidden = true"><p role=option>Quote <small>Ctrl+2</small><p role=option>Heading 1</div>`
	runPatterns(t, []pattern{
		{name: "native", html: sizes, steps: choose("Size", "l"), log: "L"},
		{name: "native, disabled option", html: sizes, steps: choose("Size", "M"), code: "option_not_found", says: `"XL"`},
		{name: "native, several", steps: step("select", "Days", `"values":["Tue","Wed"]`), check: `[...s.selectedOptions].map((o) => o.text).join() == 'Tue,Wed'`,
			html: `<select id=s multiple aria-label=Days><option selected>Mon<option>Tue<option>Wed</select>`},
		{name: "native, options that come late", steps: then(choose("Land", "Peru"), choose("City", "Lima")), check: `c.value == 'Lima'`,
			html: `<select aria-label=Land onchange="setTimeout(() => c.innerHTML = '<option>Cusco<option>Lima', 150)"><option><option>Peru</select><select id=c aria-label=City></select>`},
		{name: "native, put back by the page", steps: choose("Plan", "Pro"), code: "value_mismatch", state: "unverified",
			html: `<select aria-label=Plan onchange="this.selectedIndex = 0"><option>Free<option>Pro</select>`},
		{name: "native, leaves the page", steps: choose("Sort", "Newest"), html: `<select aria-label=Sort onchange="location = 'OTHER'"><option>Oldest<option>Newest</select>`},
		{name: "search box, whose help text is no choice", steps: choose("Tea", "Green"), log: "Green", code: "value_mismatch", state: "unverified",
			html: `<div><label>Tea</label><span><input role=combobox aria-controls=menu onclick="menu.hidden = false">Pick one</span><small>Such as Oolong, Green</small></div>
				<div id=menu role=listbox hidden><div role=option onclick="log.push('Green'); menu.hidden = true">Green</div></div>`},
		{name: "ARIA combobox", html: combobox(`box.textContent = target.textContent; menu.remove()`), steps: choose("Tea", "Green"), log: "Green"},
		{name: "ARIA combobox, missing option", html: combobox(``), steps: choose("Tea", "Black"), code: "option_not_found", state: "unverified", says: `"Oolong"`},
		{name: "a highlight is no choice", html: combobox(`target.ariaSelected = true`), steps: choose("Tea", "Oolong"), code: "value_mismatch", state: "unverified", log: "Oolong"},
		{name: "the wrong option is committed", html: combobox(`box.textContent = 'Green tea'; menu.remove()`), steps: choose("Tea", "Green"), code: "value_mismatch", state: "unverified", log: "Green"},
		{name: "type-ahead", steps: choose("Airport", "Bergen"), log: "Bergen", html: `
			<input id=f role=combobox aria-label=Airport aria-controls=l><ul id=l role=listbox></ul><script>
			f.oninput = () => setTimeout(() => l.innerHTML = '<li role=option>Bergen Sentrum<li role=option>Bergen', 80);
			l.onclick = (e) => { log.push(f.value = e.target.textContent); l.innerHTML = '' }</script>`},
		{name: "ARIA listbox, several", steps: step("select", "Tags", `"values":["B","C"]`), check: `[...document.querySelectorAll('[aria-selected=true]')].map((o) => o.textContent).join() == 'B,C'`, html: `
			<ul role=listbox aria-label=Tags aria-multiselectable=true onclick="event.target.ariaSelected = event.target.ariaSelected != 'true'">
			<li role=option aria-selected=true>A</li><li role=option aria-selected=true>B</li><li role=option>C</li></ul>`},
		{name: "a list that draws as it scrolls", steps: step("select", "Year", `"value":"2001"`), check: `b.textContent == '2001'`, html: `
			<button id=b role=combobox aria-label=Year aria-controls=l onclick="l.hidden = false; draw()">None</button>
			<div id=l role=listbox hidden style="height:100px;overflow:auto" onscroll="draw()" onclick="b.textContent = event.target.textContent; l.hidden = true"><div id=v style="height:1000px;position:relative"></div></div>
			<script>const draw = () => v.innerHTML = [0, 1, 2, 3, 4, 5].map((i) => i + (l.scrollTop / 20 | 0)).map((i) => '<div role=option style="position:absolute;top:' + i * 20 + 'px">' + (1980 + i) + '</div>').join('')</script>`},
		{name: "an option with a shortcut", html: styles, steps: choose("Style", "Quote"), log: "Quote"},
		{name: "but not one with a number", html: styles, steps: choose("Style", "Heading"), code: "option_not_found", state: "unverified"},
		{name: "an option that is drawn anew as the pointer comes", steps: step("select", "Year", `"value":"2001"`), log: "2001", html: `
			<button id=b role=combobox aria-label=Year aria-controls=l onclick="l.hidden = false">None</button>
			<div id=l role=listbox hidden onclick="log.push(b.textContent = event.target.textContent); l.hidden = true"><p role=option>2000<p role=option>2001</div>
			<script>l.addEventListener('pointermove', () => l.innerHTML += '', {once: true})</script>`},
		{name: "the label of a select that a widget replaces", steps: step("select", "Country", `"value":"Peru +51"`), check: `w.textContent == '+51'`, html: `
			<label for=s>Country</label><select id=s aria-hidden=true style="position:absolute;clip:rect(0 0 0 0)"></select><span><span id=w role=combobox aria-labelledby=w onclick="l.hidden = false">+33</span></span>
			<ul id=l role=listbox hidden><li role=option onclick="w.textContent = '+51'; l.hidden = true">Peru +51</ul>`},
		{name: "chips that are not wanted are removed", steps: step("select", "Tags", `"values":["Red"]`), log: "Blue",
			html: `<div>` + each(`<span class=chip>@<button onclick="log.push('@'); this.parentNode.remove()">×</button></span>`, "Red", "Blue") + `<input role=combobox aria-label=Tags></div>`},
		{name: "a chip that stays is no success", steps: step("select", "Tags", `"values":["Red"]`), code: "value_mismatch", state: "unverified", log: "Blue",
			html: `<div>` + each(`<span class=chip>@<button onclick="log.push('@')">×</button></span>`, "Red", "Blue") + `<input role=combobox aria-label=Tags></div>`},
		{name: "a choice that is dropped on leaving", steps: step("select", "City", `"value":"Oslo"`), code: "value_mismatch", state: "unverified",
			html: `<input id=c role=combobox aria-label=City aria-controls=l onclick="l.hidden = false" onblur="this.value = ''">
			<ul id=l role=listbox hidden onmousedown="return false"><li role=option onclick="c.value = 'Oslo'; l.hidden = true">Oslo</ul>`},
		{name: "a key follows a choice", steps: then(step("select", "City", `"value":"Oslo"`), step("press", "", `"value":"Enter","expect":{"text":"Did Oslo"}`)), log: "Oslo",
			html: `<input id=c role=combobox aria-label=City aria-controls=l onclick="l.hidden = false" onkeydown="did(this.value)">
			<ul id=l role=listbox hidden onmousedown="return false"><li role=option onclick="c.value = 'Oslo'; l.hidden = true">Oslo</ul>`},
		{name: "checkbox behind a painted label", steps: step("check", "I agree to the terms"), check: `c.checked`,
			html: `<label><input id=c type=checkbox style="opacity:0;width:0;height:0;position:absolute">I agree <a href=# onclick="return did('link')">to the terms</a></label>`},
		{name: "radio that is not displayed", steps: step("check", "Courier"), check: `r.checked`, html: `<label><input id=r type=radio style="display:none"><span>Courier</span></label>`},
		{name: "switch", steps: step("uncheck", "Wi-Fi"), check: `s.ariaChecked == 'false'`, html: `<button id=s role=switch aria-checked=true onclick="this.ariaChecked = false">Wi-Fi</button>`},
		{name: "already checked", steps: step("check", "News"), state: "not_attempted", html: `<label><input type=checkbox checked onclick="log.push(1)">News</label>`},
		{name: "a radio cannot be unchecked", steps: step("uncheck", "Post"), code: "value_mismatch", html: `<label><input type=radio checked onclick="log.push(1)">Post</label>`},
		{name: "a div cannot be checked", steps: step("check", "Panel"), code: "target_not_found", html: `<div onclick="log.push(1)">Panel</div>`},
		{name: "a disabled box cannot be checked", steps: step("check", "Gift"), code: "target_disabled", html: `<div role=checkbox aria-disabled=true onclick="log.push(1)">Gift</div>`},
		{name: "box redrawn by the page", steps: step("check", "Done"), html: `<p onchange="this.innerHTML = '<label><input type=checkbox checked>Done</label>'"><label><input type=checkbox>Done</label>`},
		{name: "row gone and nothing expected", steps: step("check", "Bread"), code: "postcondition_not_met", state: "unverified", html: `<p onchange="this.remove()"><label><input type=checkbox>Bread</label>`},
		{name: "checkbox made with ElementInternals", steps: step("check", "Dark mode"), log: "on", html: `<x-box tabindex=0 style="display:block;height:20px"></x-box><script>
			customElements.define('x-box', class extends HTMLElement { constructor() { super(); const i = this.attachInternals();
			Object.assign(i, {role: 'checkbox', ariaLabel: 'Dark mode', ariaChecked: 'false'}); this.onclick = () => { i.ariaChecked = 'true'; log.push('on') } } })</script>`},
	})
}

func TestFiles(t *testing.T) {
	uploads, downloads := t.TempDir(), t.TempDir()
	outside := filepath.Join(t.TempDir(), "private.txt")
	for _, path := range []string{filepath.Join(uploads, "a.txt"), filepath.Join(uploads, "b c.txt"), filepath.Join(downloads, "report.csv"), outside} {
		if err := os.WriteFile(path, []byte("old"), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if err := os.Symlink(outside, filepath.Join(uploads, "link.txt")); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		for name, content := range map[string]string{"report.csv": "old", "report (1).csv": "1,2"} {
			if got, _ := os.ReadFile(filepath.Join(downloads, name)); string(got) != content {
				t.Errorf("%s holds %q, want %q", name, got, content)
			}
		}
	})
	const logs = `onchange="log.push(...[...this.files].map((f) => f.name + f.size)); this.value = ''"`
	const field = `<label>CV <input type=file ` + logs + `></label>`
	runPatterns(t, []pattern{
		{name: "file input", html: field, steps: step("upload", "CV", `"value":"a.txt"`), log: "a.txt3"},
		{name: "button for a hidden input", steps: step("upload", "Attach", `"values":["a.txt","b c.txt"]`), log: "a.txt3,b c.txt3",
			html: `<input id=f type=file multiple hidden ` + logs + `><button onclick="f.click()">Attach</button>`},
		{name: "button for an input outside the page", steps: step("upload", "Attach", `"value":"a.txt"`), log: "a.txt",
			html: `<button onclick="Object.assign(document.createElement('input'), {type: 'file', onchange() { log.push(this.files[0].name) }}).click()">Attach</button>`},
		{name: "two files for one", html: field, steps: step("upload", "CV", `"values":["a.txt","b c.txt"]`), code: "value_mismatch"},
		{name: "link out of the folder", html: field, steps: step("upload", "CV", `"value":"link.txt"`), code: "invalid_request"},
		{name: "path out of the folder", html: field, steps: step("upload", "CV", `"value":"`+outside+`"`), code: "invalid_request"},
		{name: "download", steps: step("click", "Export", `"expect":{"download":"report"}`), says: "report (1).csv", html: `<a download=report.csv href="data:text/csv,1,2">Export</a>`},
		{name: "no download", steps: step("click", "Export", `"expect":{"download":"report"}`), code: "postcondition_not_met", state: "unverified", html: `<button>Export</button>`},
	}, rig.Flags("--upload-dir", uploads, "--download-dir", downloads))
}
