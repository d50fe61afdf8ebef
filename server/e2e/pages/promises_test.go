package pages

import (
	"strings"
	"testing"

	"fastbrowser/server/internal/rig"
)

func TestADialogHasThePagesJudge(t *testing.T) {
	const mug = `<p>Blue mug <button onclick="if (confirm('Remove it for 5.99?')) { this.parentNode.remove(); did('it') }">Remove</button></p><p>Thanks</p>`
	open := click("Remove", "Remove it")
	answer := func(more ...string) string { return then(open, step("click", "OK", more...)) }
	t.Parallel()
	b := newBench(t)
	for name, tc := range map[string]struct{ steps, code, log string }{
		"a part of an amount":    {click("Remove", "for 5"), "dialog_open", ""},
		"text that has gone":     {answer(`"expect":{"textGone":"Blue mug"}`), "", "it"},
		"a button that has gone": {answer(`"expect":{"controlGone":"Remove"}`), "", "it"},
		"text that never was":    {answer(`"expect":{"textGone":"Red mug"}`), "postcondition_not_met", "it"},
		"text that always was":   {answer(`"expect":{"text":"Thanks"}`), "postcondition_not_met", "it"},
		"within its message":     {answer(within("5.99"), `"expect":{"text":"Did it"}`), "", "it"},
		"within something else":  {answer(within("Order 17"), `"expect":{"text":"Did it"}`), "dialog_open", ""},
	} {
		b.show(mug, "")
		result := b.run(t, tc.steps)
		if result.Error.Code != tc.code {
			t.Errorf("%s: want the code %q\n%s", name, tc.code, result.Content)
		}
		if tc.code == "dialog_open" {
			b.run(t, step("click", "Cancel", `"expect":{"textGone":"Remove it"}`)).WantCompleted()
		}
		b.chrome.Want("log.join()", tc.log)
	}

	b.show(`<button onclick="did(prompt('Your name?'))">Ask</button>`, "")
	want(t, b.run(t, then(click("Ask", "Your name"), fill("Response", "Ada", `"expect":{"text":"Saved"}`))), "dialog_open", "unverified")
	b.run(t, click("OK", "Did Ada")).WantCompleted()
}

func TestInputGoesOnlyWhereItWasMeantTo(t *testing.T) {
	runPatterns(t, []pattern{
		{name: "keys stop when the focus goes to a frame", other: `<input id=i oninput="fetch('DENIED')"><script>onfocus = () => i.focus()</script>`,
			html:  `<input id=a aria-label=Code oninput="value.length == 2 && f.contentWindow.focus()"><iframe id=f src=CROSS></iframe>`,
			steps: fill("Code", "12345678", `"keys":true,"timeoutMs":3000`), code: "value_mismatch", state: "unverified", check: `a.value == '12'`},
		{name: "a drop target is a whole text", html: `<p draggable=true>Memo</p><p ondragover="return false" ondrop="did('drop')">Bin and forget</p>`,
			steps: step("drag", "Memo", `"value":"Bin","expect":{"text":"Did drop"}`), code: "target_not_found"},
		{name: "a fill that a later one wipes", html: `<input aria-label=Town id=a><input aria-label=Code oninput="a.value = ''">`,
			steps: then(fill("Town", "Leeds"), fill("Code", "1")), code: "value_mismatch", state: "unverified", says: `"Town" no longer holds`},
		{name: "a fill that is only formatted as it is left", html: `<input aria-label=Phone id=a onblur="value = value.replace(/(...)(.*)/, '($1) $2')"><input aria-label=Code>`,
			steps: then(fill("Phone", "5551234567"), fill("Code", "1")), check: `a.value == '(555) 1234567'`},
	})
}

func TestAFillOfAnEarlierCallIsReadAgainOnce(t *testing.T) {
	t.Parallel()
	b := newBench(t)
	b.show(`<input aria-label=To id=to><button onclick="did(to.value)">Send</button>`, "")
	b.run(t, fill("To", "Ada")).WantCompleted()
	b.chrome.Eval(`to.value = "Al"`)
	want(t, b.run(t, click("Send", "Did")), "value_mismatch", "not_attempted")
	b.run(t, click("Send", "Did")).WantCompleted()
	b.chrome.Want("log.join()", "Al")
}

func TestAPlanGrantCoversAKeyOnlyOnAControlThatItNamed(t *testing.T) {
	t.Parallel()
	enter := step("press", "", `"value":"Enter","expect":{"text":"Did"}`)
	b := newBench(t, rig.Answer(func(_ int, question string) string {
		if strings.Contains(question, "Erase") {
			return "deny"
		}
		return "plan"
	}))
	b.show(`<button onclick="d.showModal()">Options</button><dialog id=d>Careful <button onclick="did('erase')">Erase</button></dialog>`, "")
	want(t, b.run(t, then(click("Options", "Careful"), enter)), "approval_denied", "verified")
	b.chrome.Want("log.join()", "")

	b.show(`<form onsubmit="return did('search')"><input aria-label=Words></form>`, "")
	asked := len(b.server.Asked())
	b.run(t, then(fill("Words", "tea"), enter)).WantCompleted()
	if more := len(b.server.Asked()) - asked; more != 1 {
		t.Errorf("%d questions were asked, want 1", more)
	}
}

func TestARefSurvivesOnlyAnAddressThatIsRewrittenInPlace(t *testing.T) {
	t.Parallel()
	b := newBench(t)
	for move, code := range map[string]string{
		`history.replaceState(0, "", location.href + "?draft=7")`: "",
		`history.pushState(0, "", location.href + "?open=7")`:     "stale_target",
		`history.replaceState(0, "", "/999")`:                     "stale_target",
	} {
		b.show(`<button onclick="did('it')">Keep</button>`, "")
		ref := b.server.Observe(nil).Control("Keep").Ref
		b.chrome.Eval(move)
		b.run(t, step("wait", "", `"expect":{"text":"Keep"}`)).WantCompleted() // by now the server has heard
		if result := b.server.Run(rig.M{"action": "click", "ref": ref, "expect": rig.M{"text": "Did it"}}); result.Error.Code != code {
			t.Errorf("%s: want the code %q\n%s", move, code, result.Content)
		}
	}
}

func TestWhatAnAllowedPageWroteCanBeUsed(t *testing.T) {
	runPatterns(t, []pattern{
		{name: "a sandboxed frame", html: `<script>onmessage = (e) => did(e.data)</script><iframe sandbox=allow-scripts srcdoc="<button onclick=&quot;parent.postMessage('run', '*')&quot;>Run</button>"></iframe>`,
			steps: click("Run", "Did run"), log: "run"},
		{name: "a blank pop-up", html: `<button onclick="window.open().document.body.innerHTML = '<p>Preview</p><button onclick=opener.did(1);window.close()>Accept</button>'">Show</button>`,
			steps: then(click("Show", "Preview"), click("Accept", "Did 1")), log: "1"},
	})
}
