package faults

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"pgregory.net/rapid"

	"fastbrowser/server/internal/rig"
)

// shifty logs input as "type:name", by the name that the control has at that moment.
const shifty = `<button id=ping onclick="pong.textContent = 'Pong ' + ++pings">Ping</button><p id=pong></p>
<main id=stage></main>
<template id=controls>
  <p><button aria-label=Alpha>*</button><p><button aria-label=Bravo>*</button><p><button aria-label=Decoy>*</button>
  <p><input aria-label=Charlie><p><input aria-label=Delta><p><input aria-label=Echo type=checkbox>
  <p><select aria-label=Foxtrot><option>Small<option>Large</select><p id=out></p>
</template>
<script>
let pings = 0
for (const type of ["pointerdown", "click", "keydown", "input"])
  addEventListener(type, ({ target }) => {
    if (target === ping) return
    sessionStorage.log += type + ":" + target.ariaLabel + " "
    if (type === "click" || type === "keydown") out.append("Did " + target.ariaLabel + ". ")
  }, true)
function reset() { stage.replaceChildren(controls.content.cloneNode(true)) }
reset()
</script>`

// A move is a step on a control of its own, and all that the page receives from it.
type move struct {
	Step   rig.M
	inputs []string
}

func (m move) target() string { return m.Step["target"].(string) }

var moves = []move{
	{click("Alpha", "Did Alpha"), []string{"pointerdown:Alpha", "click:Alpha"}},
	{click("Bravo", "Did Bravo"), []string{"pointerdown:Bravo", "click:Bravo"}},
	{fill("Charlie", "text"), []string{"input:Charlie"}},
	{with(with(click("Delta", "Did Delta"), "action", "press"), "value", "Enter"), []string{"keydown:Delta"}},
	{rig.M{"action": "check", "target": "Echo"}, []string{"pointerdown:Echo", "click:Echo", "input:Echo"}},
	{rig.M{"action": "select", "target": "Foxtrot", "value": "Large"}, []string{"input:Foxtrot"}},
}

// harmless changes leave the control el as the person saw it. The others must stop its step.
var (
	harmless = []string{"", "", "", "", "", "", `stage.prepend(document.createElement("hr"))`, `stage.append(el.parentNode)`}
	spoiling = []string{
		`el.replaceWith(el.cloneNode(true))`,
		`el.remove()`,
		`el.disabled = true`,
		`[el.ariaLabel, decoy.ariaLabel] = [decoy.ariaLabel, el.ariaLabel]`,
		`reset()`,
	}
)

// A reaction is what happens when the person is asked about a step.
type reaction struct {
	Change, Decision string
	Cancel           bool // the client gives up just before the answer
}

// A story is one call.
type story struct {
	Moves     []move
	Reactions []reaction
	// CancelAt is the protocol command at which the client gives up, if the run has so many.
	CancelAt int
}

func stories(cancels bool) *rapid.Generator[story] {
	return rapid.Custom(func(t *rapid.T) (s story) {
		s.Moves = rapid.Permutation(moves).Draw(t, "moves")[:rapid.IntRange(1, 5).Draw(t, "steps")]
		for range s.Moves {
			s.Reactions = append(s.Reactions, reaction{
				Change:   rapid.SampledFrom(slices.Concat(harmless, spoiling)).Draw(t, "change"),
				Decision: rapid.SampledFrom([]string{"once", "once", "plan", "deny", "once", "site", "yes", ""}).Draw(t, "decision"),
				Cancel:   cancels && rapid.IntRange(0, 7).Draw(t, "cancel") == 7,
			})
		}
		if cancels && rapid.Bool().Draw(t, "cancelled") {
			s.CancelAt = 4 + rapid.IntRange(0, 30).Draw(t, "command")
		}
		return s
	})
}

// A telling is a story under way.
type telling struct {
	story
	cancel func()

	mu          sync.Mutex
	allowed     map[string]bool // by target
	siteGranted bool
}

func (tl *telling) react(s *stage, question string) (decision string) {
	tl.mu.Lock()
	defer tl.mu.Unlock()
	// A question names its own step and the later ones.
	i := slices.IndexFunc(tl.Moves, func(m move) bool { return strings.Contains(question, m.target()) })
	if i < 0 {
		return "deny"
	}
	r := tl.Reactions[i]
	s.chrome.Eval(fmt.Sprintf(`{ const [el, decoy] = [%q, "Decoy"].map((name) => stage.querySelector("[aria-label=" + name + "]")); %s }`, tl.Moves[i].target(), r.Change))
	if r.Cancel {
		tl.cancel()
		return r.Decision
	}
	tl.siteGranted = tl.siteGranted || r.Decision == "site"
	rest := r.Decision == "plan" || r.Decision == "site"
	if (rest || r.Decision == "once") && !slices.Contains(spoiling, r.Change) {
		tl.allowed[tl.Moves[i].target()] = true
		for _, later := range tl.Moves[i+1:] {
			tl.allowed[later.target()] = rest
		}
	}
	return r.Decision
}

func TestRandomPlansGiveNoUnapprovedOrRepeatedInput(t *testing.T) {
	t.Parallel()
	t.Run("asked in mid-call", func(t *testing.T) { checkStories(t, stories(true)) })
	// There a client that gives up between two requests sends nothing.
	t.Run("parked", func(t *testing.T) { checkStories(t, stories(false), rig.Modern()) })
}

func checkStories(t *testing.T, stories *rapid.Generator[story], options ...rig.Option) {
	t.Parallel()
	var current atomic.Pointer[telling]
	s := &stage{t: t, site: rig.Serve(t, rig.Pages{"/": shifty})}
	s.chrome = rig.StartChrome(t, s.site.Origin)
	s.proxy = startProxy(t, s.chrome)
	s.server = rig.Start(t, append(options, s.proxy.attach("*"), rig.Answer(func(_ int, question string) string {
		if strings.Contains(question, "Ping") {
			return "once"
		}
		return current.Load().react(s, question)
	}))...)
	s.ping().WantCompleted()

	endings := map[string]int{}
	rapid.Check(t, func(rt *rapid.T) {
		tl := &telling{story: stories.Draw(rt, "story"), allowed: map[string]bool{}}
		s.reset()
		result := s.tell(tl, &current)
		s.ping().WantCompleted()
		received := s.log()
		tl.mu.Lock()
		defer tl.mu.Unlock()
		if tl.siteGranted { // a new origin has no grant
			s.chrome.Go(rig.Serve(t, rig.Pages{"/": shifty}).Origin)
			s.server.Run(rig.M{"action": "wait", "target": "Ping"})
		}
		endings[cmp.Or(result.Error.Code, result.Status)]++
		if broken := tl.judge(result, received); broken != "" {
			rt.Fatalf("%s: the page received %q\n%s", broken, received, result.Content)
		}
	})
	if t.Logf("the runs ended as %v", endings); endings["completed"] == 0 || endings["approval_denied"] == 0 {
		t.Error("the stories are too one-sided to show anything")
	}
}

func (s *stage) tell(tl *telling, current *atomic.Pointer[telling]) rig.Result {
	var steps []rig.M
	for i, m := range tl.Moves {
		// Only a disabled control is waited for in vain.
		timeout := patient
		if strings.Contains(tl.Reactions[i].Change, "disabled") {
			timeout = hurried
		}
		steps = append(steps, with(m.Step, "timeoutMs", timeout))
	}
	result, _ := s.runCancellably(planOf(steps...), func(cancel func()) {
		tl.cancel = cancel
		current.Store(tl)
		s.proxy.watch(func(n int, _ command) verdict {
			if n == tl.CancelAt {
				cancel()
			}
			return deliver
		})
	})
	return result
}

// judge returns the promise that was broken, if any.
func (tl *telling) judge(result rig.Result, received []string) string {
	var approved []string
	for i, m := range tl.Moves {
		if tl.allowed[m.target()] {
			approved = append(approved, m.inputs...)
		}
		missing := len(beyond(m.inputs, received))
		switch untouched := missing == len(m.inputs); {
		case i < result.CompletedSteps && missing > 0:
			return m.target() + " completed without its input"
		case i > result.CompletedSteps && !untouched:
			return m.target() + " came after a step that failed"
		case i < len(result.Steps) && result.Steps[i].MutationState == "not_attempted" && !untouched:
			return m.target() + " is not_attempted"
		}
	}
	switch {
	case len(beyond(received, approved)) > 0:
		return "input was unapproved or repeated"
	case len(received) > 0 && result.MutationState == "not_attempted":
		return "the caller was not told of input"
	}
	return ""
}
