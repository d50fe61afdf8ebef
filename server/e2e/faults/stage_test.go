package faults

import (
	"context"
	"maps"
	"net/http"
	"path/filepath"
	"strings"
	"testing"

	"fastbrowser/server/internal/rig"
)

// patient is a timeoutMs that no working step reaches, even on a loaded machine.
const patient = 30_000

// recorder keeps the tab's inputs, across navigations, as "type:id".
const recorder = `<script>
function note(entry) { sessionStorage.log = (sessionStorage.log ?? "") + entry + " " }
function record({ type, target }) { target.id === "ping" || note(type + ":" + target.id) }
for (const type of ["pointerdown", "click", "dblclick", "contextmenu", "keydown", "input", "drop"])
  document.addEventListener(type, record, true)
</script>`

// everyControl has one control for each kind of action, and redraws them on reset().
const everyControl = recorder + `
<button id=ping onclick="pong.textContent = 'Pong ' + ++pings">Ping</button><p id=pong></p>
<main id=stage></main>
<template id=controls>
  <button id=save onclick="say('Saved')">Save</button>
  <button id=twice ondblclick="say('Opened')">Open</button>
  <button id=more oncontextmenu="say('Menu shown'); return false">More</button>
  <button id=ask onclick="confirm('Sure?') && (note('confirmed'), say('Confirmed'))">Ask</button>
  <button id=spin onclick="spinning()">Spin</button>
  <input id=who aria-label=Name onkeydown="event.key === 'Enter' && say('Entered')">
  <input id=city aria-label=City><input id=zip aria-label=Postcode>
  <div id=motto contenteditable aria-label=Motto>An old saw</div><input id=heat aria-label=Heat type=range>
  <input id=day aria-label=Day type=date>
  <input id=agree aria-label=Agree type=checkbox>
  <input id=file aria-label=Attachment type=file>
  <select id=size aria-label=Size><option>Small<option>Large</select>
  <div id=colour role=combobox aria-label=Colour aria-controls=colours aria-expanded=false tabindex=0
    onclick="colours.hidden = false; this.ariaExpanded = true">None</div>
  <div id=colours role=listbox hidden><div id=red role=option
    onclick="colour.textContent = 'Red'; this.ariaSelected = colours.hidden = true; colour.ariaExpanded = false">Red</div></div>
  <button id=card draggable=true ondragstart="event.dataTransfer.setData('text', 'card')">Card</button>
  <button id=bin ondragover="return false" ondrop="say('Dropped'); return false">Bin</button>
  <button id=peg onclick="event.shiftKey && say('Shifted')">Peg</button><button id=hole onpointerup="note('pegged'); say('Pegged')">Hole</button>
  <button id=tip onmouseenter="say('Tip shown')">Tip</button>
  <a id=next href=/next>Next</a>
  <p id=out></p>
</template>
<script>
let pings = 0
function say(text) { out.append(text) }
function spinning() { navigator.sendBeacon("/spinning"); for (;;); }
function reset() { stage.replaceChildren(controls.content.cloneNode(true)) }
reset()
</script>`

// A stage is that page in Chromium, and a server attached to it through a proxy.
type stage struct {
	t      *testing.T
	site   *rig.Site
	chrome *rig.Chrome
	proxy  *proxy
	server *rig.Server
}

func openStage(t *testing.T, options ...rig.Option) *stage {
	t.Helper()
	return openStageIn(t, rig.StartChrome, options...)
}

func openStageIn(t *testing.T, startChrome func(t testing.TB, url string) *rig.Chrome, options ...rig.Option) *stage {
	t.Helper()
	s := &stage{t: t, site: serveStage(t)}
	s.chrome = startChrome(t, s.site.Origin)
	s.proxy = startProxy(t, s.chrome)
	s.startServer(options...)
	return s
}

func serveStage(t *testing.T) *rig.Site {
	return rig.Serve(t, rig.Pages{
		"/":        everyControl,
		"/next":    `<h1>Arrived</h1>` + everyControl + `<script>note("load:next")</script>`,
		"/endless": func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() },
	})
}

func (s *stage) startServer(options ...rig.Option) {
	s.t.Helper()
	uploads := s.t.TempDir()
	writeFile(s.t, filepath.Join(uploads, "note.txt"), "hello")
	s.server = rig.Start(s.t, append([]rig.Option{s.proxy.attach(s.site.Origin), rig.Flags("--upload-dir", uploads)}, options...)...)
}

// reset brings back the first page, with an empty log.
func (s *stage) reset() {
	s.t.Helper()
	if s.chrome.Eval("location.pathname") != "/" {
		s.chrome.Go(s.site.Origin)
	}
	s.chrome.Eval(`reset(); sessionStorage.log = ""`)
}

func (s *stage) log() []string { return strings.Fields(s.chrome.Eval("sessionStorage.log")) }

// ping is a click that is left out of the log. Once it is verified, all earlier input has arrived.
func (s *stage) ping() rig.Result {
	s.t.Helper()
	next := s.chrome.Eval("pings + 1")
	plan := with(planOf(click("Ping", "Pong "+next)), "observe", false)
	// A field that an earlier call filled, and the test has since emptied, stops one click.
	if result := s.server.RunWith(plan); result.Error.Code != "value_mismatch" {
		return result
	}
	return s.server.RunWith(plan)
}

func click(target, text string) rig.M {
	return rig.M{"action": "click", "target": target, "expect": rig.M{"text": text}, "timeoutMs": patient}
}

func fill(target, value string) rig.M {
	return rig.M{"action": "fill", "target": target, "value": value, "timeoutMs": patient}
}

func navigate(to string) rig.M {
	return rig.M{"action": "navigate", "value": to, "timeoutMs": patient}
}

func with(step rig.M, name string, value any) rig.M {
	step = maps.Clone(step)
	step[name] = value
	return step
}

func planOf(steps ...rig.M) rig.M { return rig.M{"task": "Run a test", "steps": steps} }

// inBackground starts a run, and returns a function that waits for its result.
func inBackground(ctx context.Context, server *rig.Server, args rig.M) (wait func() (rig.Result, error)) {
	var result rig.Result
	var err error
	done := make(chan struct{})
	go func() {
		defer close(done)
		result, err = server.Call(ctx, "fast_browser_run", args)
	}()
	return func() (rig.Result, error) {
		<-done
		return result, err
	}
}

// runCancellably returns a run's commands and its result or, if it was cancelled, what the next call says of it.
// Beforehand, arm gets a function that cancels as a client would, and returns once the server knows.
func (s *stage) runCancellably(args rig.M, arm func(cancel func())) (rig.Result, []command) {
	ctx, cancel := context.WithCancel(s.t.Context())
	defer cancel()
	returned := make(chan struct{})
	arm(func() {
		cancel()
		<-returned
	})
	result, err := s.server.Call(ctx, "fast_browser_run", args)
	close(returned)
	if err != nil {
		result = s.server.Observe(nil)
		if result.Status, result.MutationState = "cancelled", "not_attempted"; result.Interrupted != nil {
			result.MutationState, result.CompletedSteps = result.Interrupted.MutationState, result.Interrupted.CompletedSteps
		}
	}
	s.proxy.settle(s.t)
	defer s.proxy.watch(nil)
	return result, s.proxy.seen()
}
