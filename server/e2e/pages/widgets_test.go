package pages

import "testing"

func TestWidgets(t *testing.T) {
	slider := func(keys string) string {
		return `<div id=s role=slider tabindex=0 aria-label=Heat aria-valuemin=0 aria-valuemax=500 aria-valuenow=20 style="height:20px"
			onkeydown="const by = {` + keys + `}[event.key]; if (by) setTimeout(() => s.ariaValueNow -= -by)"></div>`
	}
	const arrows = "ArrowRight: 2, ArrowLeft: -2, PageUp: 50, PageDown: -50"
	const mixed = `<label><input id=c type=checkbox onchange="log.push(checked)">All</label><script>c.indeterminate = true</script>`
	boxes := `<fieldset onkeyup="event.target.nextElementSibling?.focus()">` + each(`<input maxlength=1 size=1 aria-label=@>`, "First", "Second", "Third") + `</fieldset>
		<script>var code = () => [...document.querySelectorAll('input')].map((box) => box.value).join('')</script>`
	const plainList = `<p onclick="log.push('stray')">Large</p><div><div id=b class=dropdown onclick="l.hidden = !l.hidden">Size</div>
		<ul id=l hidden onclick="log.push(b.textContent = event.target.closest('li').textContent); l.hidden = true"><li>Small<li><b>La</b>rge</ul></div>`
	runPatterns(t, []pattern{
		{name: "native slider, by one real key", steps: fill("Heat", "30"), log: "true:30,released",
			html: `<input type=range aria-label=Heat oninput="log.push(event.isTrusted + ':' + value)" onkeyup="log.push('released')">`},
		{name: "ARIA slider", html: slider(arrows), steps: fill("Heat", "276"), check: `s.ariaValueNow == 276`},
		{name: "slider, out of its range", html: slider(arrows), steps: fill("Heat", "501"), code: "value_mismatch", says: "from 0 to 500"},
		{name: "slider, between its steps", html: slider(arrows), steps: fill("Heat", "25", `"timeoutMs":5000`), code: "value_mismatch", state: "unverified", says: `"24"`},
		{name: "slider that is there already", html: slider(arrows), steps: fill("Heat", "20"), state: "not_attempted"},
		{name: "two thumbs that hide their sliders", steps: then(fill("From", "10"), fill("To", "90")), log: "10,90",
			html: each(`<span style="display:inline-block;width:20px;height:20px;background:red"><input type=range aria-label=@ onchange="log.push(value)" style="position:absolute;clip:rect(0 0 0 0)"></span>`, "From", "To")},

		{name: "mixed, to checked", html: mixed, steps: step("check", "All"), log: "true"},
		{name: "mixed, to unchecked", html: mixed, steps: step("uncheck", "All"), log: "true,false"},
		{name: "mixed, and staying so", html: `<div role=checkbox aria-checked=mixed onclick="log.push(1)">All</div>`, steps: step("uncheck", "All"), code: "value_mismatch", state: "unverified", log: "1"},

		{name: "a menu's button that is a clear checkbox", steps: then(step("click", "More"), click("Move", "Did move")), log: "move", html: `
			<style>input:not(:checked) ~ ul { display: none }</style><nav style="position:relative;width:80px">
			<input type=checkbox role=button aria-labelledby=l style="position:absolute;inset:0;width:100%;height:100%;opacity:0"><label id=l>More</label>
			<ul style="position:absolute"><li><a href=# onclick="return did('move')">Move</a></ul></nav>`},

		{name: "a code in boxes", html: boxes, steps: fill("First", "407"), check: `code() == '407'`},
		{name: "a code of another length", html: boxes, steps: fill("First", "4071"), code: "value_mismatch", says: "3 boxes", check: `code() == ''`},
		{name: "boxes with one name", html: each(`<input maxlength=1 size=1 aria-label=Digit oninput="log.push(value)">`, "a", "b", "c"), steps: fill("Digit", "407"), log: "4,0,7"},

		{name: "datalist", steps: choose("Port", "Bergen"), check: `a.value == 'BGO'`,
			html: `<input id=a aria-label=Port list=l value=x><datalist id=l><option value=OSL>Oslo<option value=BGO>Bergen</datalist>`},
		{name: "datalist, missing option", html: `<input aria-label=Port list=l><datalist id=l><option value=Oslo></datalist>`, steps: choose("Port", "Rome"), code: "option_not_found", says: `"Oslo"`},
		{name: "customizable select", steps: choose("Seat", "Aisle"), log: "2", html: `<style>select { appearance: base-select }</style>
			<select aria-label=Seat onchange="log.push(value)"><option value=1><b>Window</b><small>A view</small><option value=2><b>Aisle</b><small>More room</small></select>`},
		{name: "a list with no roles that is open already", html: plainList + `<script>l.hidden = false</script>`, steps: choose("Size", "Large"), log: "Large"},
		{name: "a list with no roles", html: plainList, steps: choose("Size", "Large"), log: "Large"},
		{name: "a list is closed again", html: plainList, steps: choose("Size", "Huge"), code: "option_not_found", state: "unverified", says: `"Small"`, check: `l.hidden`},
		{name: "a plain button is not opened", html: `<button onclick="log.push(1)">Archive</button>`, steps: choose("Archive", "All"), code: "target_not_found"},
		{name: "suggestions with no roles, on key-down", steps: choose("Town", "Leeds"), log: "Leeds", html: `
			<input id=a aria-label=Town onkeydown="setTimeout(() => l.innerHTML = a.value == 'Leeds' ? '<div>Leeds East</div><div>Leeds</div>' : '')">
			<div id=l onclick="log.push(a.value = event.target.textContent); l.innerHTML = ''"></div>`},
		{name: "a search that finds nothing is taken back", steps: choose("Town", "Hull"), code: "option_not_found", state: "unverified", check: `a.value == '' && l.hidden`, html: `
			<input id=a role=combobox aria-label=Town aria-controls=l onclick="l.hidden = false" onkeydown="l.hidden = event.key == 'Escape'"><ul id=l role=listbox hidden><li role=option>Leeds</ul>`},
		{name: "ticks that are only classes, shown beside the list", steps: choose("Tags", "Red"), log: "Red,Blue", check: `l.hidden`, html: `
			<section><div role=combobox aria-label=Tags tabindex=0 aria-controls=l onclick="l.hidden = false"
				onkeydown="l.hidden = true; o.innerHTML = [...l.querySelectorAll('.checked')].map((a) => '<i>' + a.text + '</i>').join('')">Tags
			<div id=l role=listbox hidden onclick="log.push(event.target.text); event.target.classList.toggle('checked'); return false"><a href=#>Red</a> <a href=# class=checked>Blue</a></div></div>
			<p id=o><i>Blue</i></p></section>`},
		{name: "ticks in a list that will not close", steps: valued("select", "Tags", "Red", `"timeoutMs":2000`), code: "value_mismatch", state: "unverified", html: `
			<button role=combobox aria-label=Tags aria-controls=l onclick="l.hidden = false">None</button>
			<div id=l role=listbox hidden><a href=# onclick="className = 'checked'; return false">Red</a></div>`},
		{name: "an option that loads a page", other: "Sorted", steps: choose("Sort", "Newest"), check: `location.pathname.endsWith('other')`,
			html: `<button aria-haspopup=menu aria-controls=l onclick="l.hidden = false">Sort</button><div id=l role=menu hidden><a href=OTHER>Newest</a></div>`},
		{name: "an option that loads an error", steps: valued("select", "Sort", "Newest", `"timeoutMs":2000`), code: "postcondition_not_met", state: "unverified",
			html: `<button aria-haspopup=menu aria-controls=l onclick="l.hidden = false">Sort</button><div id=l role=menu hidden><a href=OTHER/missing>Newest</a></div>`},
	})
}
