package pages

import "testing"

func TestFrames(t *testing.T) {
	const (
		listens = `<script>onmessage = (e) => { log.push(e.data); document.body.append('Got ' + e.data) }</script>`
		coupon  = `<label>Coupon <input id=f></label><button onclick="top.postMessage(f.value, '*')">Use</button>`
	)
	use := then(fill("Coupon", "X1"), click("Use", "Got X1"))
	runPatterns(t, []pattern{
		{name: "same origin", html: listens + tall + `<iframe src=OTHER style="margin:90px;border:20px solid;padding:15px"></iframe>`, other: coupon, steps: use, log: "X1"},
		{name: "scaled", html: listens + `<iframe src=OTHER style="margin:200px;scale:.5"></iframe>`, other: coupon, steps: use, log: "X1"},
		{name: "cross-site, below the fold", html: listens + tall + `<iframe src=CROSS style="margin:300px"></iframe>`, other: tall + coupon, steps: use, log: "X1"},
		{name: "cross-site, late", html: listens + `<iframe id=f></iframe><script>setTimeout(() => f.src = 'CROSS', 400)</script>`, other: coupon, steps: use, log: "X1"},
		{name: "nested", html: listens + `<iframe srcdoc="<iframe src=CROSS></iframe>" width=500 height=300></iframe>`, other: coupon, steps: use, log: "X1"},
		{name: "sandboxed", html: listens + `<iframe sandbox=allow-scripts src=OTHER></iframe>`, other: coupon, steps: use, log: "X1"},
		{name: "written by script", html: listens + `<iframe id=f></iframe><script>f.contentDocument.write(` + "`" + coupon + "`" + `); f.contentDocument.close()</script>`, steps: use, log: "X1"},
		{name: "editor in a frame", html: `<iframe id=f srcdoc="<body contenteditable aria-label=Message>old"></iframe>`, steps: fill("Message", "new"), check: `f.contentDocument.body.textContent == 'new'`},
		{name: "covered from above", html: listens + `<iframe src=CROSS></iframe>` + shield + `<script>o.hidden = false</script>`, other: coupon, steps: click("Use", "Got"), code: "target_covered"},
		{name: "twins across frames", html: coupon + `<iframe title=Gift src=OTHER></iframe>`, other: coupon, steps: fill("Coupon", "x"), code: "target_ambiguous", says: `in "Gift"`},
		{name: "within a frame", html: coupon + listens + `<iframe title=Gift src=CROSS></iframe>`, other: coupon, log: "X1",
			steps: then(fill("Coupon", "X1", within("Gift")), click("Use", "Got X1", within("Gift")))},
		{name: "press in the focused frame", html: listens + `<input><iframe src=CROSS></iframe>`, other: `<input aria-label=Code onkeydown="top.postMessage(event.key, '*')">`, log: "Enter",
			steps: then(fill("Code", "1"), step("press", "", `"value":"Enter","expect":{"text":"Got Enter"}`))},
		{name: "frame that navigates", html: `<iframe srcdoc="<a href=CROSS>Next</a>"></iframe>`, other: `Arrived`, steps: click("Next", "Arrived")},
	})
}

func TestAPageThatComesInAFrameIsJudgedLikeTheTabs(t *testing.T) {
	const app = `<h1>Desk</h1><iframe name=main src=OTHER></iframe>`
	paid := step("click", "Pay", `"expect":{"textGone":"Unpaid"}`)
	unproven := func(name, html, other, steps, says string) pattern {
		return pattern{name: name, html: html, other: other, steps: steps, says: says, code: "postcondition_not_met", state: "unverified"}
	}
	runPatterns(t, []pattern{
		unproven("text on an error page", app, `<a href="/api?status=500">Go</a>`, click("Go", "Thank you", patient), "error status 500"),
		unproven("sent there from outside", app+`<a href="/api?status=404" target=main>Go</a>`, "Empty", click("Go", "Thank you", patient), "error status 404"),
		unproven("gone on an error page", app, `<p>Unpaid</p><a href=/missing>Pay</a>`, paid, ""),
		unproven("gone on a page that fails to load", app, `<p>Unpaid</p><a href="http://127.0.0.1:1/">Pay</a>`, paid, ""),
		{name: "gone on the next page", html: app, other: `<p>Unpaid</p><a href=/>Pay</a>`, steps: paid, check: `main.document.body.textContent == 'Ready'`},
		{name: "gone with its frame", html: app, other: `<p>Unpaid</p><button onclick="frameElement.remove()">Pay</button>`, steps: paid, check: `!frames.length`},
		{name: "an error in a frame beside it", html: app + `<a href=/missing target=main onclick="did('it')">Go</a>`, other: "Empty", steps: click("Go", "Did it"), log: "it"},
		{name: "an option that loads a page", html: app, steps: valued("select", "Sort", "Newest"), check: `main.document.body.textContent == 'Ready'`,
			other: `<button aria-haspopup=menu aria-controls=l onclick="l.hidden = false">Sort</button><div id=l role=menu hidden><a href=/>Newest</a></div>`},
	})
}

// Observing the outer page is what first shows the script a frame's listening nodes.
func TestAFrameCanBeUsedAfterItsParentWasObserved(t *testing.T) {
	t.Parallel()
	b := newBench(t)
	b.show(`<iframe srcdoc="<input aria-label=Code id=f onclick=0><b onclick=parent.did(f.value)>Use</b>"></iframe>`, "")
	b.server.Observe(nil)
	want(t, b.run(t, then(fill("Code", "X1"), click("Use", "Did X1"))), "", "verified")
	b.chrome.Want("log.join()", "X1")
}

func TestFrameOnAnotherOriginIsNotRead(t *testing.T) {
	t.Parallel()
	b := newBench(t)
	b.denied.Page("/ad", `<button>Win a prize</button>`)
	b.show(`<button>Mine</button><iframe src="DENIED/ad"></iframe><iframe src="data:text/html,<button>Win a prize</button>"></iframe>`, "")
	seen := b.server.Observe(nil).Content + b.server.Observe(map[string]any{"view": "text"}).Content
	contains(t, seen, "Mine", b.denied.Origin)
	lacks(t, seen, "prize")
	want(t, b.run(t, click("Win a prize", "Won")), "target_not_found", "not_attempted")
}
