package pages

import (
	"fmt"
	"sync/atomic"
	"testing"

	"fastbrowser/server/internal/rig"
)

func TestNaming(t *testing.T) {
	twins := each(`<p><button onclick="did('@')">Apply</button>`, "a", "b", "c")
	boxes := `<ul>` + each(`<li><input type=checkbox aria-label="Pick @" onchange="log.push('@')"> @ <button>Edit</button><button>Copy</button>`, "Oak", "Elm") + `</ul>`
	runPatterns(t, []pattern{
		{name: "nth from either end", html: twins, steps: then(click("Apply", "Did b", `"nth":2`), click("Apply", "Did c", `"nth":-1`)), log: "b,c"},
		{name: "nth past the last", html: twins, steps: click("Apply", "Did", `"nth":4`), code: "target_not_found"},
		{name: "nth counts a disabled twin", html: `<p><button disabled>Apply</button>` + twins, steps: click("Apply", "Did", `"nth":1`), code: "target_disabled"},
		{name: "nth with a description", html: twins, steps: step("click", "", `"describe":"apply","nth":1,"expect":{"text":"Did"}`), code: "invalid_request"},
		{name: "role and within alone", html: boxes, steps: step("check", "", `"role":"checkbox"`, within("Elm")), log: "Elm"},
		{name: "two of that role there", html: boxes, steps: click("", "Did", `"role":"button"`, within("Elm")), code: "target_ambiguous"},
		{name: "a count in the expected control", html: `<button onclick="a.hidden = false">Load</button><a id=a href=# hidden>Drafts (2)</a>`, steps: step("click", "Load", `"expect":{"control":"Drafts"}`)},
		{name: "a button is not gone for having words beside it", code: "postcondition_not_met", state: "unverified", log: "tried",
			html:  `<div><p>Invoice 17, due in May</p><div><button onclick="log.push('tried'); this.after(' Card declined')">Pay</button></div></div>`,
			steps: step("click", "Pay", `"expect":{"controlGone":"Pay","within":"Invoice 17"}`)},
		{name: "a tooltip under the pointer", steps: click("Remove", "Did", within("Elm")), log: "Elm",
			html: `<ul>` + each(`<li>@ <button onmouseenter="this.after(' Cannot be undone '); this.append(' for good')" onclick="did('@')">Remove</button>`, "Oak", "Elm") + `</ul>`},
		{name: "a row that trades a detail under the pointer", steps: click("Elm", "Did"), log: "Elm",
			html: `<style>i, tr:hover b { display: none } tr:hover i { display: inline } td { width: 200px }</style><table>` +
				each(`<tr><td><b>planted in May</b><i>9 m</i><td><a href=# onclick="did('@')">@</a>`, "Oak", "Elm") + `</table>`},
		{name: "lines that a style rearranges between two steps", log: "second",
			html: `<style>#g { display: grid; grid-template-columns: 9em 9em } :checked ~ #g > :nth-child(1) { order: 3 } :checked ~ #g > :nth-child(2) { order: 2 } :checked ~ #g > :nth-child(4) { order: 4 }</style>
				<input type=checkbox aria-label=Swap><div id=g><span>Oak</span><button onclick="did('second')">Cut</button><span>Elm</span><button onclick="did('fourth')">Cut</button></div>`,
			steps: then(step("hover", "Cut", within("Elm")), step("check", "Swap"), click("Cut", "Did", within("Elm")))},
		{name: "a number that goes on behind a comment or a hidden mark", steps: step("click", "Close", `"expect":{"textGone":"Order 1"}`),
			html: `<p>Order 1<!-- -->7<p>Order 1<i hidden>.</i>8<p id=d>Order 1</p><button onclick="d.remove()">Close</button>`},
		{name: "text that is folded away is gone", steps: step("click", "Close", `"expect":{"textGone":"Two are due"}`),
			html: `<details id=d open><summary>Bills</summary>Two are due</details><button onclick="d.open = false">Close</button>`},
		{name: "a clickable row with a button in it", steps: click("Elm", "Did"), log: "Elm",
			html: `<table>` + each(`<tr onclick="did('@')"><td>@<td>tall<td><button onclick="event.stopPropagation(); did('cut')">Cut</button>`, "Oak", "Elm") + `</table>`},
		{name: "a label that is not displayed", steps: fill("Story", "Once"), log: "Once",
			html: `<p>Title <input><p><label for=s hidden>Story</label><textarea id=s oninput="log.push(value)"></textarea>`},
		{name: "a placeholder that goes with the focus", steps: then(fill("Search", "elm"), step("press", "Search", `"value":"Enter","expect":{"text":"Did"}`)), log: "elm",
			html: `<input placeholder=Search onfocus="placeholder = ''" onkeydown="event.key === 'Enter' && did(value)">`},
		{name: "a dialog in the closed root of an undefined element", steps: click("Agree", "Did"), log: "agreed",
			html: `<x-ask id=x></x-ask><script>x.attachShadow({mode: 'closed'}).innerHTML = '<button style="position:fixed" onclick="did(&quot;agreed&quot;)">Agree</button>'</script>`},
		{name: "other words under the pointer", steps: click("Keep", "Did"), code: "stale_target", state: "unverified",
			html: `<button onmouseenter="this.firstChild.data = 'Keep none'" onclick="did('x')">Keep</button>`},
	})
}

func TestWhatWasApprovedStaysSo(t *testing.T) {
	t.Parallel()
	var b *bench
	var meanwhile atomic.Value
	b = newBench(t, rig.Answer(func(int, string) string {
		b.chrome.Eval(meanwhile.Load().(string))
		return "once"
	}))
	const send = `<button onclick="return did('sent')">Send</button>`
	row := `<table><tr><td>Due<td id=who>Ann<td id=sum>€40<td id=age>asked 9 min ago, closes in 04:59<td>` + send + `</table>`
	form := `<form id=f action=/send><label>Note <input id=note value=Rent></label><label><input id=weekly type=checkbox>Weekly</label>` + send + `</form>`
	for name, c := range map[string]struct{ html, more, script, code string }{
		"the name in within":  {row, within("Ann"), `who.textContent = 'Eve'`, "stale_target"},
		"the section":         {`<h2 id=h>Test ledger</h2>` + send, within("Test ledger"), `h.textContent = 'Live ledger'`, "stale_target"},
		"an amount":           {row, "", `sum.textContent = '€4,000'`, "stale_target"},
		"clocks and ages":     {row, "", `age.textContent = 'asked 1 hour ago, closes in 04:12'`, ""},
		"a dialog's count":    {`<div role=dialog><p>Invitations<p id=n>To 2 people</p><input>` + send + `</div>`, "", `n.textContent = 'To 200 people'`, "stale_target"},
		"an appointment":      {`<dialog open><h2>Book</h2><p id=at>Tuesday at 9:15</p>` + send + `</dialog>`, "", `at.textContent = 'Tuesday at 14:40'`, "stale_target"},
		"a time with seconds": {`<table><tr><td>Ferry<td id=at>Friday 09:15:00<td>` + send + `</table>`, "", `at.textContent = 'Friday 14:40:00'`, "stale_target"},
		"a time after in":     {`<table><tr><td>Inn<td id=at>Check in 14:00<td>` + send + `</table>`, "", `at.textContent = 'Check in 14:30'`, "stale_target"},
		"a length of time":    {`<table><tr><td>Massage<td id=span>30 minutes<td>` + send + `</table>`, "", `span.textContent = '90 minutes'`, "stale_target"},
		"a link's address":    {`<a id=a href=/one onclick="return did('sent')">Send</a>`, "", `a.href = '/all'`, "stale_target"},
		"a form's action":     {form, "", `f.action = '/other'`, "stale_target"},
		"a field":             {form, "", `note.value = 'Gift'`, "stale_target"},
		"a box":               {form, "", `weekly.checked = true`, "stale_target"},
		"a message is added":  {form, "", `f.append('Draft kept')`, ""},
		"one more twin":       {`<p>` + send + `<p>` + send, `"nth":1`, `document.body.append(document.querySelector('p').cloneNode(true))`, "stale_target"},
	} {
		t.Run(name, func(t *testing.T) {
			b.show(c.html, "")
			meanwhile.Store(c.script)
			more := []string{`"timeoutMs":1500`}
			if c.more != "" {
				more = append(more, c.more)
			}
			state, log := "not_attempted", ""
			if c.code == "" {
				state, log = "verified", "sent"
			}
			want(t, b.run(t, click("Send", "Did", more...)), c.code, state)
			b.chrome.Want("log.join()", log)
		})
	}

	meanwhile.Store("0")
	t.Run("a ref outlives the plan's own fill", func(t *testing.T) {
		b.show(form, "")
		ref := b.server.Observe(nil).Control("Send").Ref
		want(t, b.run(t, then(fill("Note", "Deposit"), click("", "Did", `"ref":"`+ref+`"`))), "", "verified")
	})
	t.Run("the question shows the place and the guess", func(t *testing.T) {
		b.show(each(`<p>Town <input>`, "", "", ""), "")
		want(t, b.run(t, fill("Town", "Ayr", `"nth":-2`)), "", "verified")
		asked := b.server.Asked()
		contains(t, asked[len(asked)-1], "Fill the unlabelled box beside `Town` (2nd of 3)")
	})
}

func TestAnEmptyDropdownHasNoValue(t *testing.T) {
	t.Parallel()
	b := newBench(t)
	const box = `<div><div style="border:1px solid">%s<input role=combobox aria-label=%s style="border:0"></div><small>Pick one</small></div>`
	b.show(`<div>Carrier <input role=combobox> <button>Add</button></div>`+fmt.Sprintf(box, `<span class=placeholder>Select</span>`, "Depot")+fmt.Sprintf(box, `<span>Leeds</span>`, "Town"), "")
	seen := b.server.Observe(nil)
	for name, value := range map[string]string{"Carrier": "", "Depot": "", "Town": "Leeds"} {
		if got := seen.Control(name).Value; got != value {
			t.Errorf("%s has the value %q, want %q", name, got, value)
		}
	}
}

func TestARefIsForWhatWasSeen(t *testing.T) {
	t.Parallel()
	b := newBench(t)
	const who, remove = `<span id=who>Ann Lee</span>`, `<button onclick="did('it')">Remove</button>`
	const another = `who.textContent = 'Bo Chan'`
	for name, c := range map[string]struct {
		html, script string
		holds        bool
	}{
		"the last row of a list":   {html: `<div><div>` + who + remove + `</div></div>`, script: another},
		"a line among others":      {html: who + remove + `<br>Cy Dale <button>Restore</button>`, script: another},
		"the heading of a pane":    {html: `<div><h2>` + who + `</h2><p>Member</p>` + remove + `</div>`, script: another},
		"the second cell of a row": {html: `<table><tr><td>Today<td>` + who + `<td>` + remove + `</table>`, script: another},
		"a count, and a message":   {html: `<h2>Members <span id=who>(2)</span></h2><p>Ann Lee ` + remove, script: `who.textContent = '(3)'; document.querySelector('button').before(' Try later ')`, holds: true},
		"another column":           {html: `<div style="display:flex"><div>` + remove + `</div><div style="height:300px">` + who + `</div></div>`, script: another, holds: true},
	} {
		t.Run(name, func(t *testing.T) {
			b.show(c.html, "")
			ref := b.server.Observe(nil).Control("Remove").Ref
			b.chrome.Eval(c.script)
			result := b.run(t, `{"action":"click","ref":"`+ref+`","expect":{"text":"Did it"}}`)
			if c.holds {
				result.WantCompleted()
				return
			}
			result.WantFailed("stale_target", "not_attempted")
			b.chrome.Want("log.join()", "")
		})
	}
	t.Run("a heading that an earlier step changes", func(t *testing.T) {
		b.show(`<h2>`+who+`</h2><input aria-label=Name oninput="who.textContent = value">`+remove, "")
		ref := b.server.Observe(nil).Control("Remove").Ref
		b.run(t, then(fill("Name", "Bo Chan"), `{"action":"click","ref":"`+ref+`","expect":{"text":"Did it"}}`)).WantCompleted()
	})
}
