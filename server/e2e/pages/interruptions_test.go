package pages

import (
	"io"
	"net/http"
	"strings"
	"testing"

	"fastbrowser/server/internal/rig"
)

func navigate(to string) string { return step("navigate", "", `"value":"`+to+`"`) }

func TestDialogs(t *testing.T) {
	const guarded = `<input aria-label=Draft><a href=OTHER>Leave</a><script>onbeforeunload = (e) => { if (!window.left) e.preventDefault(); window.left = true }</script>`
	runPatterns(t, []pattern{
		{name: "confirm", html: `<button onclick="did(confirm('Drop it?'))">Drop</button>`, steps: then(click("Drop", "drop it"), click("OK", "Did true")), log: "true"},
		{name: "cancel, from a timer", html: `<button onclick="setTimeout(() => did(confirm('Drop it?')))">Drop</button>`, steps: then(click("Drop", "drop it"), click("Cancel", "Did false")), log: "false"},
		{name: "prompt", html: `<button onclick="did(prompt('Name?', 'x'))">Ask</button>`, steps: then(click("Ask", "Name?"), fill("Response", "Ada"), click("OK", "Did Ada")), log: "Ada"},
		{name: "one after another", html: `<button onclick="alert('One'); alert('Two'); did('both')">Go</button>`, steps: then(click("Go", "One"), click("OK", "Two"), click("OK", "Did")), log: "both"},
		{name: "from a cross-site frame", html: `<iframe src=CROSS></iframe>`, other: `<button onclick="did(confirm('Sure?'))">Go</button>`, steps: then(click("Go", "Sure?"), click("OK", "Did true"))},
		{name: "old text does not prove an answer", html: `Dropped<button onclick="confirm('Sure?')">Drop</button>`, steps: then(click("Drop", "Sure?"), click("OK", "Dropped")), code: "postcondition_not_met", state: "unverified"},
		{name: "beforeunload", html: guarded, other: "Away", steps: then(click("Leave", "Leave site?"), click("OK", "Away"))},
	})
}

func TestUnexpectedDialogIsShownAndLeftOpen(t *testing.T) {
	t.Parallel()
	b := newBench(t)
	b.show(`<a href=OTHER>Next</a>`, `<button onclick="did('x')">Pay</button><script>alert('Welcome\nback')</script>`)
	want(t, b.run(t, step("click", "Next", `"expect":{"control":"Pay"}`)), "dialog_open", "unverified")
	seen := b.server.Observe(nil)
	if seen.Dialog != "Welcome\nback" || strings.Join(seen.Names(), ",") != "OK" {
		t.Errorf("got:\n%s", seen.Content)
	}
	want(t, b.run(t, click("Pay", "Did")), "dialog_open", "not_attempted")
	want(t, b.run(t, navigate("reload")), "dialog_open", "not_attempted")
	want(t, b.run(t, then(step("click", "", `"ref":"`+seen.Controls[0].Ref+`","expect":{"control":"Pay"}`), click("Pay", "Did"))), "", "verified")
	b.chrome.Want("log.join()", "x")
}

func TestPopups(t *testing.T) {
	t.Parallel()
	b := newBench(t)
	b.show(`<button onclick="window.open('CROSS')">Sign in</button><script>onmessage = (e) => did(e.data)</script>`, `<button onclick="opener.postMessage('signed', '*'); window.close()">Allow</button>`)
	want(t, b.run(t, then(step("click", "Sign in", `"expect":{"url":"other"}`), click("Allow", "Did signed"))), "", "verified")
	b.chrome.Want("log.join()", "signed")

	b.show(`<a href=OTHER target=_blank>Report</a>`+pay, `Quarterly`)
	first := b.server.Observe(nil)
	opened := b.run(t, click("Report", "Quarterly"))
	want(t, opened, "", "verified")
	if tabs := opened.Observation.Tabs; len(tabs) != 2 || !strings.HasSuffix(b.server.Observe(nil).URL, "/other") {
		t.Fatalf("the server did not move to the new tab:\n%s", opened.Content)
	}

	// The first tab is now in the background, and must stay there.
	back := b.server.RunWith(rig.M{"tab": opened.Observation.Tabs[0].Tab, "steps": []rig.M{{"action": "click", "target": "Pay", "expect": rig.M{"text": "Did"}}}})
	want(t, back, "", "verified")
	b.chrome.Want("log.join()", "pay")
	if back.Observation.URL != first.URL || !strings.HasSuffix(b.chrome.Tabs()[0].URL, "/other") {
		t.Errorf("the tabs are now %v", b.chrome.Tabs())
	}
}

func TestHistory(t *testing.T) {
	t.Parallel()
	b := newBench(t)
	b.show(pay+`<a href=OTHER>Next</a><iframe srcdoc="<button onclick=parent.did(1)>Inner</button>"></iframe>`, "Second")
	ref := b.server.Observe(nil).Control("Pay").Ref
	want(t, b.run(t, then(click("Next", "Second"), navigate("back"), click("Inner", "Did 1"))), "", "verified")
	want(t, b.run(t, step("click", "", `"ref":"`+ref+`","expect":{"text":"Did pay"}`)), "stale_target", "not_attempted")
	b.chrome.Want("log.join()", "1")
	contains(t, b.run(t, then(navigate("forward"), navigate("reload"))).Content, "Run completed", "Second")
	want(t, b.run(t, navigate("forward")), "navigation_failed", "not_attempted")
	want(t, b.run(t, navigate(b.site.Origin+"/missing")), "navigation_failed", "unverified")
}

func TestAFormIsNeverPostedAgain(t *testing.T) {
	t.Parallel()
	site := rig.Serve(t, rig.Pages{
		"/{$}":  `<form method=post action=/paid><button>Pay</button></form>`,
		"/next": `Next`,
		"/paid": func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Cache-Control", "no-store")
			_, _ = io.WriteString(w, `<!doctype html>Paid`)
		},
	})
	chrome := rig.StartChrome(t, site.Origin)
	b := &bench{server: rig.Start(t, rig.Attach(chrome, site.Origin))}
	want(t, b.run(t, click("Pay", "Paid")), "", "verified")
	want(t, b.run(t, navigate("reload")), "navigation_failed", "not_attempted")
	want(t, b.run(t, navigate(site.Origin+"/next")), "", "verified")
	b.run(t, navigate("back"))
	if posts := site.Requests("/paid"); len(posts) != 1 {
		t.Errorf("the form was sent %d times", len(posts))
	}
}

func TestNavigationGate(t *testing.T) {
	leave := step("click", "Go", `"expect":{"text":"Denied"},"timeoutMs":5000`)
	stopped := func(name, html string) pattern {
		return pattern{name: name, html: html, steps: leave, code: "origin_not_allowed", state: "unverified", check: `!document.body.textContent.includes('Denied')`}
	}
	runPatterns(t, []pattern{
		stopped("link", `<a href=DENIED>Go</a>`),
		stopped("form", `<form method=post action=DENIED><button>Go</button></form>`),
		stopped("script, later", `<button onclick="setTimeout(() => location = 'DENIED', 100)">Go</button>`),
		stopped("from a frame", `<iframe srcdoc="<a target=_top href=DENIED>Go</a>"></iframe>`),
		{name: "as the expect comes true", html: `<button onclick="did('go'); location = 'DENIED'">Go</button>`, steps: click("Go", "Did"), log: "go"},
		stopped("new tab", `<a href=DENIED target=_blank>Go</a>`),
		stopped("window.open", `<button onclick="window.open('DENIED')">Go</button>`),
	})
}

func serveWithAWorker(t *testing.T) *rig.Site {
	return rig.Serve(t, rig.Pages{
		"/": `<script>navigator.serviceWorker.register('/sw.js')</script>`,
		"/sw.js": func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Type", "text/javascript")
			_, _ = io.WriteString(w, `onfetch = (e) => e.respondWith(fetch(e.request))`)
		},
	})
}

func TestAWorkerRegisteredDuringARunMeetsTheGate(t *testing.T) {
	t.Parallel()
	denied := serveWithAWorker(t)
	site := rig.Serve(t, rig.Pages{"/{$}": `<button onclick="this.after('Begun')">Begin</button>`, "/hop": redirect(denied.Origin + "/landed")})
	chrome := rig.StartChrome(t, site.Origin)
	b := &bench{server: rig.Start(t, rig.Attach(chrome, site.Origin))}
	done := make(chan rig.Result)
	go func() {
		done <- b.run(t, click("Begin", "Never", `"timeoutMs":30000`))
	}()
	chrome.Until(`document.body.innerText.includes("Begun")`)
	chrome.NewTab(denied.Origin).Eval("navigator.serviceWorker.ready.then(() => 1)")
	chrome.Eval(`location = "/hop"`)
	want(t, <-done, "origin_not_allowed", "unverified")
	if requests := denied.Requests("/landed"); len(requests) > 0 {
		t.Error("the request left")
	}
}

func TestRedirectsAndServiceWorkersMeetTheGate(t *testing.T) {
	t.Parallel()
	denied := serveWithAWorker(t)
	site := rig.Serve(t, rig.Pages{"/{$}": `<a href=/hop>Go</a>`, "/hop": redirect(denied.Origin + "/landed")})
	chrome := rig.StartChrome(t, denied.Origin)
	chrome.Eval("navigator.serviceWorker.ready.then(() => 1)")
	chrome.Go(site.Origin)
	b := &bench{server: rig.Start(t, rig.Attach(chrome, site.Origin))}
	for _, steps := range []string{step("click", "Go", `"expect":{"url":"/landed"}`), navigate(site.Origin + "/hop")} {
		result := b.run(t, steps)
		want(t, result, "origin_not_allowed", "unverified")
		contains(t, result.Error.Message, denied.Origin)
	}
	for _, lookalike := range []string{site.Origin + "0", site.Origin + "@" + strings.TrimPrefix(denied.Origin, "http://"), chrome.Endpoint, "file:///", "javascript:1"} {
		if result := b.run(t, navigate(lookalike)); result.MutationState != "not_attempted" || !result.IsError {
			t.Errorf("%s: %s", lookalike, result.Content)
		}
	}
	if requests := denied.Requests("/landed"); len(requests) > 0 {
		t.Error("the request left")
	}
	chrome.Want("location.origin", site.Origin)
}
