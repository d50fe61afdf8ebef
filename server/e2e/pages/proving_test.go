package pages

import (
	"net/http"
	"strconv"
	"strings"
	"testing"
	"time"

	"fastbrowser/server/internal/rig"
)

// answerAsTold answers /api?status=N&ms=N. Status 0 breaks the connection.
func answerAsTold(w http.ResponseWriter, r *http.Request) {
	number := func(name string) int {
		n, _ := strconv.Atoi(r.URL.Query().Get(name))
		return n
	}
	select {
	case <-time.After(time.Duration(number("ms")) * time.Millisecond):
	case <-r.Context().Done():
	}
	if number("status") == 0 {
		panic(http.ErrAbortHandler)
	}
	w.Header().Set("Content-Type", "text/html")
	w.WriteHeader(number("status"))
	_, _ = w.Write([]byte("<p>Thank you"))
}

func post(query string) string { return `fetch('/api?` + query + `', {method: 'POST'})` }

func button(script string) string { return `<button id=b onclick="` + script + `">Go</button>` }

const (
	patient = `"timeoutMs":20000`
	never   = "status=200&ms=600000"
)

func expecting(members string, more ...string) string {
	return step("click", "Go", append(more, `"expect":{`+members+`}`)...)
}

func TestProofFollowsTheServersAnswer(t *testing.T) {
	const row = `<p id=r>Invoice 17</p>`
	toast, gone := click("Go", "Did it", patient), expecting(`"textGone":"Invoice 17"`, `"timeoutMs":2500`)
	failed := func(name, html, steps, code, log, says string) pattern {
		return pattern{name: name, html: html, steps: steps, code: code, state: "unverified", log: log, says: says}
	}
	runPatterns(t, []pattern{
		failed("a toast over a 500", button(post("status=500&ms=200")+`; did('it')`), toast, "request_failed", "it", "status 500"),
		failed("a toast over a broken connection", button(post("status=0")+`; did('it')`), toast, "request_failed", "it", "failed in the network"),
		failed("a write that a timer begins", button(`setTimeout(() => `+post("status=503")+`, 50); did('it')`), toast, "request_failed", "it", "status 503"),
		failed("a form that leads to a 500", `<form method=post action="/api?status=500"><button>Go</button></form>`, expecting(`"url":"/api"`, patient), "request_failed", "", "status 500"),
		failed("text on a 404 page", `<a href="/api?status=404">Go</a>`, click("Go", "Thank you", patient), "postcondition_not_met", "", "error status 404"),
		failed("a row that comes back", row+button(`r.hidden = true; `+post("status=409&ms=200")+`.then(() => r.hidden = false)`), gone, "request_failed", "", "status 409"),
		failed("an absence with no answer", row+button(`r.hidden = true; `+post(never)), gone, "postcondition_not_met", "", "no answer"),
		failed("a spinner that still turns", row+button(`r.outerHTML = '<progress></progress>'`), gone, "postcondition_not_met", "", "spinner"),
		failed("a button that waits", button(`disabled = true; fetch('/api?`+never+`')`), expecting(`"controlGone":"Go"`, `"timeoutMs":2000`), "postcondition_not_met", "", "only disabled"),
		failed("a switch that is turned back", `<input type=checkbox aria-label=Alerts onchange="`+post("status=403&ms=100")+`.then(() => checked = false)">`, step("check", "Alerts", `"timeoutMs":2500`), "request_failed", "", "status 403"),
		failed("a toast over a 404", button(post("status=404")+`; did('it')`), toast, "request_failed", "it", "status 404"),
		failed("a toast with no answer", button(post(never)+`; did('it')`), click("Go", "Did it", `"timeoutMs":2500`), "postcondition_not_met", "it", "no answer"),
		failed("a denial", button(`this.after('Could not be saved')`), click("Go", "Saved"), "postcondition_not_met", "", "only denied"),

		{name: "a slow success", html: button(`did('it'); ` + post("status=200&ms=300") + `.then(() => did('more'))`), steps: toast, log: "it,more", says: "Did more"},
		{name: "a beacon and another site do not count", html: button(`navigator.sendBeacon('/api?status=500'); fetch('CROSS/../../api?status=500', {method: 'POST', mode: 'no-cors'}); did('it')`), steps: toast, log: "it"},
		{name: "a button that stays disabled after its answer", html: button(`disabled = true; ` + post("status=200")), steps: expecting(`"controlGone":"Go"`, patient)},
		{name: "an absence beside a frame that streams", html: row + button(`r.hidden = true; document.body.append(Object.assign(document.createElement('iframe'), {src: '/api?`+never+`'}))`), steps: gone},
		{name: "a page that is still being built", html: `<a href=OTHER>Go</a>`, other: `<script>fetch('/api?status=200&ms=100').then(() => document.body.append('Built'))</script><p>Shop</p>`,
			steps: click("Go", "Shop", patient), says: "Built"},
	})
}

func TestAnInputWhoseWriteIsUnansweredIsRefusedUntilThePageIsObserved(t *testing.T) {
	t.Parallel()
	b := newBench(t, rig.Answer(rig.Always("site")))
	b.show(`<input id=f aria-label=Sum>`+button(`log.push(f.value); `+post(never)), "")
	pay := func(sum string) rig.Result {
		return b.run(t, then(fill("Sum", sum), click("Go", "Paid", `"timeoutMs":300`)))
	}
	want(t, pay("10"), "postcondition_not_met", "unverified")
	for range 2 {
		want(t, pay("10"), "interrupted", "verified")
	}
	want(t, pay("20"), "postcondition_not_met", "unverified")
	b.chrome.Want("log.join()", "10,20")
	b.server.Observe(nil)
	want(t, pay("10"), "postcondition_not_met", "unverified")
	b.chrome.Want("log.join()", "10,20,10")
	if asked := b.server.Asked(); len(asked) != 2 || !strings.HasPrefix(asked[1], "Sent before, so this may be a repeat.") {
		t.Errorf("the questions were %q", asked)
	}
}

func TestASubmitSendsWhatWasFilled(t *testing.T) {
	field := func(script string) string {
		return `<input id=f aria-label=Day value=2027-01-10><script>var model = f.value, timer; ` + script + `</script>` + button(`did(model)`)
	}
	steps := then(fill("Day", "2027-03-04"), click("Go", "Did", patient))
	refused := func(name, script string) pattern {
		return pattern{name: name, html: field(script), steps: steps, code: "value_mismatch", state: "verified"}
	}
	runPatterns(t, []pattern{
		{name: "it reaches the model after a pause", html: field(`f.oninput = () => setTimeout(() => model = f.value, 350)`), steps: steps, log: "2027-03-04"},
		{name: "it reaches the model once it is left", html: field(`f.onblur = () => setTimeout(() => model = f.value, 100)`), steps: steps, log: "2027-03-04"},
		{name: "it is only formatted", html: field(`f.onblur = () => { model = f.value; f.value = 'March 4, 2027' }`), steps: steps, log: "2027-03-04"},
		refused("the old date comes back", `f.onblur = () => f.value = model`),
		refused("a moment later", `f.onblur = () => setTimeout(() => f.value = model, 100)`),
		refused("day and month are swapped", `f.onblur = () => f.value = '2027-04-03'`),
		refused("another day, formatted", `f.onblur = () => f.value = 'March 5, 2027'`),
		{name: "a suggestion keeps its field", html: `<input id=f aria-label=Day onblur="s.remove()"><div id=s style="position:absolute" onmousedown="return false">` + button(`did('it')`) + `</div>`, steps: steps, log: "it"},
	})
}

func TestAWorkersScriptIsNotTakenForAnOpenRequest(t *testing.T) {
	t.Parallel()
	b := newBench(t)
	asked := make(chan struct{})
	b.site.Handle("/worker.js", http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/javascript")
		close(asked)
	}))
	// The page is not done before the worker's script has been asked for.
	b.site.Handle("/late.js", http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		select {
		case <-asked:
		case <-r.Context().Done():
		}
	}))
	b.site.Page("/shared", `<script>new SharedWorker("/worker.js")</script><script src=/late.js></script>Inbox`)
	result := b.run(t, navigate(b.site.Origin+"/shared"))
	want(t, result, "", "verified")
	lacks(t, result.Content, "still loading")
}

func TestThereIsLessToPredict(t *testing.T) {
	const more = `<div id=l><input aria-label=Item></div>`
	adds, bare := button(`l.append(l.firstChild.cloneNode())`), step("click", "Go")
	changed := expecting(`"state":"changed"`)
	unproven := func(name, html, steps, says string) pattern {
		return pattern{name: name, html: html, steps: steps, code: "postcondition_not_met", state: "unverified", says: says}
	}
	const namesake = `<p id=row>Cart is slow <button onclick="did('row')">bug</button></p>`
	menu := func(onclick string) string {
		return `<button aria-expanded=false onclick="` + onclick + `">Label</button><p id=m hidden><button onclick="did('filter')">bug</button></p>`
	}
	filter := then(step("click", "Label"), click("bug", "Did filter"))
	runPatterns(t, []pattern{
		{name: "the next control", html: button(`f.hidden = false`) + `<input id=f aria-label=Title hidden><a href=#>Title</a>`, steps: then(bare, fill("Title", "x")), check: `f.value == 'x'`},
		{name: "the next control is a new last one", html: more + adds, steps: then(bare, fill("Item", "x", `"nth":-1`)), check: `l.lastChild.value == 'x' && l.children.length == 2`},
		{name: "the next control is there already", html: more + adds, steps: then(bare, fill("Item", "x")), code: "postcondition_not_met", state: "unverified", check: `l.firstChild.value == ''`},
		{name: "a menu brings a namesake", html: namesake + menu(`this.ariaExpanded = 'true'; m.hidden = false`), steps: filter, log: "filter"},
		{name: "a menu stays shut, and the namesake is drawn again", html: namesake + menu(`row.innerHTML += ''`), steps: step("click", "Label") + "," + click("bug", "Did"),
			code: "postcondition_not_met", state: "unverified"},
		{name: "a later step meets the namesake", html: namesake + menu(`this.ariaExpanded = 'true'; m.hidden = false`), steps: then(filter, click("bug", "Did row")),
			code: "target_ambiguous", state: "verified", log: "filter"},
		{name: "a count", html: more + adds, steps: expecting(`"control":"Item","count":2`)},
		unproven("another count", more+adds, expecting(`"control":"Item","count":3`), "2 operable controls"),
		unproven("a control that is disabled", button(`n.hidden = false`)+`<button id=n hidden disabled>Next</button>`, expecting(`"control":"Next"`), "is there but disabled"),
		{name: "what is already met is quoted", html: `<p>It can be shipped today</p>` + button(``), steps: click("Go", "Shipped"), code: "postcondition_already_met", says: "can be shipped today"},

		{name: "a class", html: button(`className = 'on'`), steps: changed},
		{name: "a place", html: `<p><button>Stay</button>` + button(`parentNode.prepend(this)`), steps: changed},
		unproven("only hover and focus", `<button onmouseenter="classList.add('over')" onfocus="classList.add('ring')">Go</button>`, changed, "has not changed"),
		{name: "unchecked", html: `<input type=checkbox checked aria-label=Go>`, steps: expecting(`"state":"unchecked"`)},
		{name: "focused", html: `<input aria-label=Go id=f>`, steps: then(expecting(`"state":"focused"`), step("fill", "", `"focused":true,"value":"x"`)), check: `f.value == 'x'`},
		{name: "nothing is focused", html: `<input>`, steps: step("fill", "", `"focused":true,"value":"x"`), code: "target_not_found"},
		{name: "a change of class anywhere", html: `<p id=p>Red</p>` + button(`p.className = 'ticked'`), steps: expecting(`"change":true`), state: "unverified", says: "page changed"},

		{name: "a later part of the path", html: button(`history.pushState(0, '', '/shop/7/photos')`), steps: expecting(`"url":"/photos"`)},
		unproven("a part of a segment", button(`history.pushState(0, '', '/shop/photoshop')`), expecting(`"url":"/photos"`), "URL"),
		{name: "an option of an open list", html: `<select id=s multiple aria-label=Taken></select>` + button(`s.add(new Option('Oak'))`), steps: click("Go", "Oak")},
		{name: "an option that moves to the list under a heading", html: `<select id=a multiple aria-label=Left><option>Elm</select>` + button(`s.add(a[0])`) + `<div><h2>Chosen</h2><select id=s multiple aria-label=Right></select></div>`,
			steps: expecting(`"text":"Elm","within":"Chosen"`)},
		{name: "text that a link follows", html: button(`l.before('Sent')`) + `<p><a id=l href=#>Undo</a></p>`, steps: click("Go", "Sent")},
		{name: "chips", html: `<span id=c></span><input aria-label=Tags oninput="c.append(value); value = ''">`, steps: fill("Tags", "red,", `"expect":{"text":"red"}`)},
		{name: "a button that slips from under the first click", html: `<button id=b onmouseover="style.marginTop ||= '60px'" onclick="did('it')">Go</button>`, steps: click("Go", "Did it"), log: "it"},
	})
}

func TestARunStopsWaitingOnlyOnAnIdlePage(t *testing.T) {
	t.Parallel()
	b := newBench(t)
	run := func(target, text string) rig.Result {
		return b.server.RunWith(rig.M{"task": "Try", "steps": []rig.M{{"action": "click", "target": target, "expect": rig.M{"text": text}}}})
	}
	b.show(button(`fetch('/api?status=200&ms=2000').then(() => did('it'))`)+`<button>Dead</button>`, "")
	contains(t, run("Gone", "Did it").WantFailed("target_not_found", "not_attempted").Content, "ended early")
	contains(t, run("Dead", "Did it").WantFailed("postcondition_not_met", "unverified").Content, "ended early")
	run("Go", "Did it").WantCompleted()
}
