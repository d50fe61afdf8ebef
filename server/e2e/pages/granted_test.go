package pages

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"fastbrowser/server/internal/rig"
)

const (
	threeFields = `<label>A <input id=a value=old></label><label>B <textarea id=b></textarea></label><label>C <input id=c type=email></label>`
	fieldValues = `[a.value, b.value, c.value].join()`
)

var fillThree = then(fill("A", "one"), fill("B", "two"), fill("C", "c@d.e"))

func fieldsWith(script string) string { return threeFields + "<script>" + script + "</script>" }

func holding(values string) string { return fmt.Sprintf("%s == %q", fieldValues, values) }

// With approval given ahead, a fill is found, checked and armed in one call, which no page may be able to tell.
func TestGrantedFillsGiveThePageWhatApprovedOnesWould(t *testing.T) {
	hears := func(on, types string) string {
		return fieldsWith(`for (const type of '` + types + `'.split(' ')) ` + on + `.addEventListener(type, (e) => log.push(e.isTrusted && type + ' ' + e.target.id))`)
	}
	const send = `<button onclick="did('it')">Send</button>`
	filled := holding("one,two,c@d.e")
	runPatterns(t, []pattern{
		{name: "no listener", html: threeFields + send, steps: then(fillThree, click("Send", "Did it")), check: filled, log: "it", says: `3. fill textbox "C": verified`},
		{name: "input and change", html: hears("document", "input change"), steps: fillThree, check: filled, log: "input a,change a,input b,change b,input c"},
		{name: "beforeinput on a field", html: hears("b", "beforeinput"), steps: fillThree, check: filled, log: "beforeinput b"},
		{name: "beforeinput on the window", html: hears("window", "beforeinput"), steps: fillThree, check: filled, log: "beforeinput a,beforeinput b,beforeinput c"},
		{name: "textInput", html: hears("document.body", "textInput"), steps: fillThree, check: filled, log: "textInput a,textInput b,textInput c"},
		{name: "a listener that a click brings", html: threeFields + `<button onclick="b.onbeforeinput = () => log.push('heard'); did('it')">Arm</button>`, log: "it,heard",
			steps: then(fill("A", "1"), fill("B", "1"), click("Arm", "Did it"), fill("B", "2"), fill("A", "2"))},
		{name: "a turn after each input", html: fieldsWith(`oninput = (e) => { log.push(e.target.id); scheduler.postTask(() => log.push('turn')) }`), steps: fillThree, log: "a,turn,b,turn,c,turn"},
		{name: "a frame after an input that asks for one", html: fieldsWith(`oninput = (e) => { log.push(e.target.id); requestAnimationFrame(() => log.push('frame')) }`), steps: fillThree, log: "a,frame,b,frame,c,frame"},
		{name: "lines and emoji", html: threeFields, steps: then(fill("A", "🙂 <b>"), fill("B", "x\r\n\n y"), fill("A", "")), check: `a.value + b.value == 'x\n\n y'`},
		{name: "a field that comes late", html: fieldsWith(`b.disabled = true; a.oninput = () => setTimeout(() => b.disabled = false, 80)`), steps: fillThree, check: filled},
		{name: "a field that is renamed as it is focused", html: fieldsWith(`b.onfocus = () => queueMicrotask(() => b.previousSibling.data = 'Other')`), steps: fillThree, check: filled},
		{name: "a field that is drawn anew", html: fieldsWith(`a.oninput = () => b.replaceWith(b.cloneNode())`), steps: fillThree, check: filled},
		{name: "a field that a style reveals", html: threeFields + `<style>label:has(#b:placeholder-shown) + label { display: none }</style><script>b.placeholder = ' '</script>`, steps: fillThree, check: filled},
		{name: "a date and an editor among them", html: threeFields + `<input id=d type=date aria-label=D><div id=e contenteditable aria-label=E></div>`, check: filled + ` && d.value + e.textContent == '2030-01-02x'`,
			steps: then(fill("A", "one"), fill("D", "2030-01-02"), fill("B", "two"), fill("E", "x"), fill("C", "c@d.e"))},
	}, rig.Flags("--approval", "off"))
}

// The reading of the first field races the navigation. Whichever wins, no later fill is lost on the page that leaves.
func TestGrantedFillsFollowAFieldThatLeadsToTheNextPage(t *testing.T) {
	t.Parallel()
	b := newBench(t, rig.Flags("--approval", "off"))
	b.show(fieldsWith(`a.oninput = () => location = 'OTHER'`), threeFields)
	result := b.run(t, fillThree)
	b.chrome.Until(`location.pathname.endsWith("/other") && window.c`)
	if result.CompletedSteps == 0 {
		want(t, result, "postcondition_not_met", "unverified")
		b.chrome.Want(fieldValues, "old,,")
		return
	}
	want(t, result, "", "verified")
	b.chrome.Want(fieldValues, "old,two,c@d.e")
}

func TestGrantedFillsStopWhereApprovedOnesWould(t *testing.T) {
	refused := func(name, html, code string) pattern {
		return pattern{name: name, html: html, steps: then(fill("A", "one"), fill("B", "two"), fill("C", "c@d.e")), code: code, state: "verified", check: holding("one,,")}
	}
	const send = `<button onclick="did('it')">Send</button>`
	runPatterns(t, []pattern{
		refused("a twin", threeFields+`<label>B <input></label>`, "target_ambiguous"),
		refused("a twin in a frame", threeFields+`<iframe srcdoc="<label>B <input></label>"></iframe>`, "target_ambiguous"),
		refused("a twin that the first fill brings", fieldsWith(`a.oninput = () => document.body.insertAdjacentHTML('beforeend', '<label>B <input></label>')`), "target_ambiguous"),
		refused("a password", strings.Replace(threeFields, `<textarea id=b></textarea>`, `<input id=b type=password>`, 1), "target_protected"),
		refused("read-only", fieldsWith(`b.readOnly = true`), "target_disabled"),
		refused("too short", fieldsWith(`b.maxLength = 2`), "value_mismatch"),
		refused("covered by the first fill", fieldsWith(`a.oninput = () => wall.showModal()`)+`<dialog id=wall>Wait</dialog>`, "target_covered"),
		{name: "undone in a microtask", html: fieldsWith(`b.oninput = async () => { await 0; await 0; b.value = '' }`), steps: fillThree,
			code: "value_mismatch", state: "unverified", check: holding("one,,"), says: `2. fill textbox "B": failed, unverified`},
		{name: "focus stolen before the text", html: fieldsWith(`b.onfocus = () => queueMicrotask(() => a.focus())`), steps: fillThree,
			code: "value_mismatch", state: "unverified", check: holding("one,,")},
		{name: "cleared by a later fill", html: fieldsWith(`c.oninput = () => b.value = ''`) + send, steps: then(fillThree, click("Send", "Did it", `"timeoutMs":5000`)),
			code: "value_mismatch", state: "verified", says: `"B" no longer holds`},
		{name: "an expect that a fill has met", html: fieldsWith(`c.oninput = () => c.after('Did it')`) + send, steps: then(fillThree, click("Send", "Did it", `"timeoutMs":5000`)),
			code: "postcondition_already_met", state: "verified"},
	}, rig.Flags("--approval", "off"))
}

func TestADialogEndsARowOfFills(t *testing.T) {
	t.Parallel()
	b := newBench(t, rig.Flags("--approval", "off"))
	// The change event comes only as the third field is focused.
	for when, tc := range map[string]struct {
		completed int
		state     string
	}{"oninput": {1, "unverified"}, "onchange": {2, "verified"}} {
		b.show(fieldsWith(`b.`+when+` = () => { alert('Sure?'); did('answer') }`), "")
		result := b.run(t, fillThree)
		want(t, result, "dialog_open", tc.state)
		if result.CompletedSteps != tc.completed || len(result.Steps) != tc.completed+1 {
			t.Errorf("%s: want %d fills verified and one begun:\n%s", when, tc.completed, result.Content)
		}
		b.run(t, then(click("OK", "Did answer"), fill("A", "new"))).WantCompleted()
		b.chrome.Want(fieldValues, "new,two,")
	}
}

func TestFillsInADocumentThatMayRunNoScript(t *testing.T) {
	t.Parallel()
	site := rig.Serve(t, rig.Pages{"/": func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Security-Policy", "sandbox allow-same-origin")
		_, _ = fmt.Fprint(w, "<!doctype html><body oninput=0>"+threeFields)
	}})
	b := &bench{chrome: rig.StartChrome(t, site.Origin)}
	b.server = rig.Start(t, rig.Attach(b.chrome, site.Origin), rig.Flags("--approval", "off"))
	b.run(t, fillThree).WantCompleted()
	b.chrome.Want(fieldValues, "one,two,c@d.e")
}

func TestOnlyApprovedFillsAreMade(t *testing.T) {
	t.Parallel()
	for answers, values := range map[string]string{"once deny": "one,,", "once once deny": "one,two,", "once plan": "one,two,c@d.e"} {
		b := newBench(t, rig.Answer(func(n int, _ string) string { return strings.Fields(answers)[n-1] }))
		b.show(threeFields, "")
		b.run(t, fillThree)
		b.chrome.Want(fieldValues, values)
	}
}
