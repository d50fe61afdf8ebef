package pages

import (
	"testing"

	"fastbrowser/server/internal/rig"
)

func TestNoStepRunsAheadOfThePage(t *testing.T) {
	const (
		slow    = "status=200&ms=700"
		fields  = `<input id=a aria-label=Code><input id=c aria-label=Town>`
		sending = `<button onclick="did(a.value + c.value)">Send</button>`
	)
	both := then(fill("Code", "A17"), fill("Town", "Ely"), click("Send", "Did"))
	cases := []pattern{
		{name: "a list that depends on another", steps: then(step("select", "Make", `"value":"Birch"`), step("select", "Model", `"value":"Estate"`), click("Go", "Did")), log: "b",
			html: `<select aria-label=Make onchange="fetch('/api?` + slow + `').then(() => m.innerHTML = '<option>Base<option value=b>Estate')"><option>Alder<option>Birch</select>
				<select id=m aria-label=Model><option>Base<option value=a>Estate</select>` + button(`did(m.value)`)},
		{name: "a form that is drawn again as a field is left", steps: both, log: "A17Ely",
			html: `<div id=f>` + fields + `</div>` + sending + `<script>a.onchange = () => { a.setAttribute('value', a.value); ` + post(slow) + `.then(() => f.innerHTML += '') }</script>`},
		{name: "a sum that leaving the field works out", steps: then(fill("Code", "7"), click("Send", "Did")), log: "784",
			html: `<form onsubmit="return false">` + fields + sending + `</form><script>c.value = 12; a.onchange = () => setTimeout(() => c.value *= a.value, 900)</script>`},
		{name: "a field that saves as it is left, before a navigation", steps: then(fill("Code", "A17"), navigate("reload")), code: "request_failed", state: "unverified", says: "status 500",
			html: fields + `<script>a.onchange = () => ` + post("status=500&ms=200") + `</script>`},
		{name: "a debounced save that fails stops the submit", steps: both, code: "request_failed", state: "unverified", says: `1. fill textbox "Code": completed, unverified`,
			html: fields + sending + `<script>a.oninput = () => setTimeout(() => fetch('/api?status=422', {method: 'POST', body: a.value}), 1200)</script>`},
		{name: "a tick that another takes away", steps: then(step("check", "Insured"), step("check", "Express"), click("Go", "Did")), code: "value_mismatch", state: "verified",
			html: `<input type=checkbox id=i aria-label=Insured><input type=checkbox aria-label=Express onchange="i.checked = false">` + button(`did('it')`)},
		{name: "all but one", steps: then(step("check", "Select all"), step("uncheck", "Tea"), click("Go", "Did")), log: "it",
			html: `<input type=checkbox id=all aria-label="Select all" onchange="i.checked = checked"><input type=checkbox id=i aria-label=Tea onchange="all.checked = false">` + button(`did('it')`)},
		{name: "an outcome that a late timer brings", html: button(`setTimeout(did, 3000, 'it')`), steps: click("Go", "Did it"), log: "it"},
		{name: "a timer by a saved reference", steps: click("Go", "Did it"), code: "request_failed", state: "unverified", log: "it",
			html: `<script>const later = setTimeout</script>` + button(`did('it'); later(() => `+post("status=500")+`, 300)`)},
		{name: "a clock that the click starts", html: button(`did('it'); (function tick() { setTimeout(tick, 500) })()`), steps: click("Go", "Did it"), log: "it"},
		{name: "a page that starts in idle moments", html: `<a href=OTHER>Next</a>`, steps: then(step("click", "Next"), click("Go", "Did it")), log: "it",
			other: `<button id=b>Go</button><script>(async () => {
				for (let i = 0; i < 6; i++) for (const later of [requestIdleCallback, requestAnimationFrame, setTimeout]) await new Promise((done) => later(done));
				b.onclick = () => did('it') })()</script>`},
		{name: "a message before a redirect", html: button(`this.after('Saved'); setTimeout(() => location = 'OTHER', 600)`), other: "List", steps: click("Go", "Saved"), check: `document.body.innerText == 'List'`},
		{name: "a hover that writes", html: `<a href=# onmouseenter="setTimeout(() => ` + post("status=200") + `, 300)">Mail</a>`, steps: step("hover", "Mail"), state: "not_attempted", says: "send a POST request"},
		{name: "a name has gone though a longer one stays", html: `<p>web-1 ` + button(`parentNode.remove()`) + `<p>web-1-old`, steps: expecting(`"textGone":"web-1"`)},
	}
	t.Run("asked", func(t *testing.T) { runPatterns(t, cases) })
	t.Run("granted", func(t *testing.T) { runPatterns(t, cases, rig.Flags("--approval", "off")) })
}

func TestAFormThatIsPostedBackIsCheckedAgain(t *testing.T) {
	t.Parallel()
	b := newBench(t)
	b.site.Page("/forgets", `<form method=post><input name=code aria-label=Code onchange="setTimeout(() => form.submit())"><button formaction=/api?status=200>Send</button></form>`)
	b.chrome.Go(b.site.Origin + "/forgets")
	want(t, b.run(t, then(fill("Code", "A17"), click("Send", "Thank you"))), "value_mismatch", "verified")
	if sent := b.site.Requests("/api"); len(sent) > 0 {
		t.Errorf("the empty form was sent: %+v", sent)
	}
}

func TestTheProbeChangesNothingThatAPageDoes(t *testing.T) {
	t.Parallel()
	b := newBench(t)
	b.show(`<script>
		onunhandledrejection = () => log.push('unhandled');
		onerror = () => { log.push('thrown') };
		async function exercise() {
			log = [[setTimeout, fetch, WebSocket.prototype.send].map((f) => f.name + f.length)];
			clearInterval(setTimeout(() => log.push('cancelled')));
			setTimeout('log.push("text")');
			setTimeout(() => { throw 1 });
			await new Promise((done) => setTimeout(function (...given) { done(log.push(this == window, given)) }, '5', 'a', 'b'));
			fetch('/api?status=0');
			const late = await fetch('/api?status=200');
			await new Promise((done) => setTimeout(done, 300));
			log.push(late.bodyUsed, await late.text(), typeof await new Promise(requestAnimationFrame));
			await fetch.call({}, '/').catch((error) => log.push(error.name));
		}</script>`+button(`exercise().then(() => this.after('Done'))`), "")
	alone := b.chrome.Eval(`exercise().then(() => log.join())`)
	contains(t, alone, "setTimeout1,fetch1,send1,text,thrown,true,a,b,unhandled,false,<p>Thank you,number,TypeError")
	want(t, b.run(t, click("Go", "Done")), "", "verified")
	b.chrome.Want("log.join()", alone)
}

func TestAFieldThatAnEarlierCallFilledIsLeftBeforeItsPage(t *testing.T) {
	t.Parallel()
	b := newBench(t)
	b.show(`<input aria-label=Code onchange="setTimeout(() => `+post("status=500")+`, 300)">`, "")
	want(t, b.run(t, fill("Code", "A17")), "", "verified")
	result := b.run(t, navigate(b.site.Origin))
	want(t, result, "request_failed", "not_attempted")
	contains(t, result.Content, "an earlier call")
	want(t, b.run(t, navigate(b.site.Origin)), "", "verified")
}
