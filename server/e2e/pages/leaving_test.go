package pages

import (
	"testing"

	"fastbrowser/server/internal/rig"
)

// A field is left before a button is clicked, which is then not attempted. Enter leaves it only as it is pressed.
func TestLeavingAField(t *testing.T) {
	form := func(attributes string) string {
		return `<form onsubmit="return did(f.value)"><label>Amount <input id=f ` + attributes + `></label><p id=note hidden style="height:60px">Check this</p><p><button id=b>Send</button></form>`
	}
	send := then(fill("Amount", "50"), click("Send", "Did"))
	const clamps = `onchange="this.value = Math.min(this.value, 5)"`
	runPatterns(t, []pattern{
		{name: "clamped", html: form(clamps), steps: send, code: "value_mismatch", state: "verified"},
		{name: "clamped by Enter", html: form(clamps), steps: then(fill("Amount", "50"), step("press", "", `"value":"Enter","expect":{"text":"Did"}`)), code: "value_mismatch", state: "unverified"},
		{name: "dropped", html: form(`onblur="this.value = ''"`), steps: send, code: "value_mismatch", state: "verified"},
		{name: "only formatted", html: form(`onblur="this.value = '$' + Number(this.value).toFixed(2)"`), steps: send, log: "$50.00"},
		{name: "formatted with a decimal comma", html: form(`onblur="this.value = '50,00 €'"`), steps: send, log: "50,00 €"},
		{name: "other words", html: form(`onblur="this.value = 'London'"`), steps: then(fill("Amount", "Leeds"), click("Send", "Did")), code: "value_mismatch", state: "verified"},
		{name: "turned into a chip", html: form(`onblur="this.after(this.value); this.value = ''"`), steps: send},
		{name: "a message moves the button", html: form(`onblur="note.hidden = false"`), steps: send, log: "50"},
		{name: "it enables the button", html: form(`onblur="b.disabled = false"`) + `<script>b.disabled = true</script>`, steps: send, log: "50"},
		{name: "it brings the outcome", html: form(`onchange="did('total')"`), steps: fill("Amount", "3", `"expect":{"text":"Did total"},"timeoutMs":2000`), log: "total"},
		{name: "formatting stripped after the focus", html: form(`value=$1,200 onfocus="queueMicrotask(() => this.value = '1200')"`), steps: send, log: "50"},
		{name: "a choice undone by a later one", steps: then(step("select", "Size", `"value":"L"`), step("select", "Colour", `"value":"Blue"`), click("Buy", "Did")), code: "value_mismatch", state: "verified",
			html: `<select id=s aria-label=Size><option>S<option>L</select><select aria-label=Colour onchange="s.value = 'S'"><option>Red<option>Blue</select><button onclick="did('buy')">Buy</button>`},
		{name: "a tick undone by a fill", html: `<label><input id=c type=checkbox>Gift</label>` + form(`oninput="c.checked = false"`), steps: then(step("check", "Gift"), send), code: "value_mismatch", state: "verified"},
		{name: "one radio after another", html: each(`<label><input type=radio name=r>@</label>`, "Post", "Courier") + form(""), steps: then(step("check", "Post"), step("check", "Courier"), send), log: "50"},
	})
}

func TestARunWaitsForWhatLeavingAFieldBrings(t *testing.T) {
	t.Parallel()
	b := newBench(t)
	b.show(`<input aria-label=Amount onblur="b.disabled = false"><button id=b disabled onclick="did('it')">Send</button>`, "")
	steps := []rig.M{{"action": "fill", "target": "Amount", "value": "50"}, {"action": "click", "target": "Send", "expect": rig.M{"text": "Did it"}}}
	want(t, b.server.RunWith(rig.M{"task": "Pay", "steps": steps}), "", "verified")
	b.chrome.Want("log.join()", "it")
}
