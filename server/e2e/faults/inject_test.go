package faults

import (
	"fmt"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"fastbrowser/server/internal/rig"
)

// hurried is the timeoutMs of a step that meets a fault, and so may wait in vain.
const hurried = 60

// An action is a step, and the script that is true once it has had its effect.
type action struct {
	name   string
	step   rig.M
	effect string
	// undo is what the page may also receive if the step fails.
	undo []string
	// before, if set, prepares the stage.
	before func(*stage)
}

func said(text string) string { return fmt.Sprintf("out.textContent.includes(%q)", text) }

func everyAction(origin string) []action {
	const arrived = `location.pathname === "/next"`
	openDialog := func(s *stage) { s.server.Run(click("Ask", "Sure?")).WantCompleted() }
	return []action{
		{name: "click", step: click("Save", "Saved"), effect: said("Saved")},
		{name: "double_click", step: with(click("Open", "Opened"), "action", "double_click"), effect: said("Opened")},
		{name: "right_click", step: with(click("More", "Menu shown"), "action", "right_click"), effect: said("Menu shown")},
		{name: "fill", step: fill("Name", "Ada"), effect: `who.value === "Ada"`},
		{name: "fill by keys", step: with(fill("Name", "ab"), "keys", true), effect: `who.value === "ab"`},
		{name: "fill a phrase", step: with(fill("Motto", "odd"), "replace", "old"), effect: `motto.textContent === "An odd saw"`},
		{name: "fill a slider", step: fill("Heat", "7"), effect: `heat.value === "7"`},
		{name: "type", step: with(fill("Motto", "s\nx"), "action", "type"), effect: `motto.innerText === "An old saws\nx"`},
		{name: "highlight", step: with(fill("Motto", "old"), "action", "highlight"), effect: `getSelection() == "old"`},
		{name: "fill a date", step: fill("Day", "2030-01-02"), effect: `day.value === "2030-01-02"`},
		{name: "select", step: rig.M{"action": "select", "target": "Size", "value": "Large"}, effect: `size.value === "Large"`},
		{name: "select in an ARIA list", step: rig.M{"action": "select", "target": "Colour", "value": "Red"}, effect: `colour.textContent === "Red"`, undo: []string{"keydown:colour"}},
		{name: "check", step: rig.M{"action": "check", "target": "Agree"}, effect: "agree.checked"},
		{name: "press", step: rig.M{"action": "press", "target": "Name", "value": "Enter", "expect": rig.M{"text": "Entered"}}, effect: said("Entered")},
		{name: "drag", step: rig.M{"action": "drag", "target": "Card", "value": "Bin", "expect": rig.M{"text": "Dropped"}}, effect: said("Dropped")},
		{name: "upload", step: rig.M{"action": "upload", "target": "Attachment", "value": "note.txt"}, effect: "file.files.length === 1"},
		{name: "upload by a drop", step: rig.M{"action": "upload", "target": "Bin", "value": "note.txt"}, effect: said("Dropped"), before: func(s *stage) { s.chrome.Eval("file.remove()") }},
		{name: "drag by the pointer", step: rig.M{"action": "drag", "target": "Peg", "value": "Hole", "place": "left", "expect": rig.M{"text": "Pegged"}}, effect: said("Pegged")},
		{name: "click with a key held", step: with(click("Peg", "Shifted"), "modifiers", "Shift"), effect: said("Shifted")},
		{name: "hover", step: with(click("Tip", "Tip shown"), "action", "hover"), effect: said("Tip shown")},
		{name: "follow a link", step: click("Next", "Arrived"), effect: arrived},
		{name: "navigate", step: navigate(origin + "/next"), effect: arrived},
		{name: "reload", step: navigate("reload"), effect: "!window.old", before: func(s *stage) { s.chrome.Eval("window.old = true") }},
		{name: "answer a dialog", step: click("OK", "Confirmed"), effect: said("Confirmed"), before: openDialog},
		{name: "connect and click", step: click("Save", "Saved"), effect: said("Saved"), before: (*stage).disconnect},
	}
}

// A fault befalls one command. cancel ends the call as a client would, and returns once the server knows.
type fault struct {
	name   string
	strike func(cancel func()) verdict
}

var faults = []fault{
	{"fail", func(func()) verdict { return reject }},
	{"delay", func(func()) verdict {
		time.Sleep((hurried + 10) * time.Millisecond) // the fault itself: the step's time runs out
		return deliver
	}},
	{"cut", func(func()) verdict { return deliverAndCut }},
	{"cancel", func(cancel func()) verdict {
		cancel()
		return deliver
	}},
}

// strikes says whether the nth command meets this fault. Unless the test is thorough, the faults take the commands in turn.
func (f fault) strikes(n int) bool { return rig.Thorough() || faults[n%len(faults)].name == f.name }

func TestAFaultAtEveryCommandBreaksNoPromise(t *testing.T) {
	var tried atomic.Int64
	t.Cleanup(func() { t.Logf("%d faults injected into %d kinds of step", tried.Load(), len(everyAction(""))) })
	for _, f := range faults {
		t.Run(f.name, func(t *testing.T) {
			t.Parallel()
			s := openStage(t)
			s.chrome.Send("Page.enable", nil) // so that the test can close a dialog
			s.ping().WantCompleted()
			for _, a := range everyAction(s.site.Origin) {
				t.Run(a.name, func(t *testing.T) {
					commands, inputs := s.rehearse(a)
					aimed, struck := 0, 0
					for n := 1; n <= commands; n++ {
						if !f.strikes(n) {
							continue
						}
						if aimed++; s.inject(t, a, f, n, inputs) {
							struck++
						}
					}
					// A hurried step may look less often than its rehearsal did.
					if tried.Add(int64(struck)); struck < (aimed+1)/2 {
						t.Errorf("only %d of %d commands were struck", struck, aimed)
					}
				})
			}
		})
	}
}

// A granted step is found, checked and armed by one command.
func TestAFaultInARowOfGrantedFillsBreaksNoPromise(t *testing.T) {
	t.Parallel()
	s := openStage(t, rig.Flags("--approval", "off"))
	ids := []string{"who", "city", "zip"}
	var row []rig.M
	for _, name := range []string{"Name", "City", "Postcode"} {
		row = append(row, with(fill(name, "x"), "timeoutMs", 400))
	}
	tried := 0
	for _, f := range faults {
		for n := 1; ; n++ {
			if !f.strikes(n) {
				continue
			}
			s.ping().WantCompleted()
			s.prepareFor(action{})
			result, victim, _ := s.runWithFault(with(planOf(row...), "observe", false), f, n)
			if victim == "" {
				break
			}
			tried++
			s.carryOn().WantCompleted()
			received := s.log()
			for i, id := range ids {
				state := "not_attempted"
				if len(result.Steps) == 0 && result.MutationState != "not_attempted" {
					state = "unverified" // a cancelled run tells nothing of single steps
				} else if i < len(result.Steps) {
					state = result.Steps[i].MutationState
				}
				if value := s.chrome.Eval(id + ".value"); state == "verified" && value != "x" || state == "not_attempted" && value != "" {
					t.Errorf("%s at command %d (%s): step %d is %s, and its field holds %q", f.name, n, victim, i+1, state, value)
				}
			}
			if len(beyond(received, []string{"input:who", "input:city", "input:zip"})) > 0 {
				t.Errorf("%s at command %d (%s): the page received %q", f.name, n, victim, received)
			}
		}
	}
	if t.Logf("%d faults injected", tried); tried == 0 {
		t.Error("no command was struck")
	}
}

func (s *stage) prepareFor(a action) {
	s.reset()
	if a.before != nil {
		a.before(s)
	}
	s.proxy.settle(s.t)
}

// disconnect leaves the server without a connection, and knowing it.
func (s *stage) disconnect() {
	s.proxy.watch(func(int, command) verdict { return deliverAndCut })
	s.server.Observe(nil).WantFailed("browser_unavailable", "")
	s.proxy.watch(nil)
}

// rehearse runs the step without a fault, and returns how many commands it takes and what the page receives.
func (s *stage) rehearse(a action) (commands int, inputs []string) {
	s.prepareFor(a)
	s.proxy.watch(nil)
	s.server.RunWith(with(planOf(with(a.step, "timeoutMs", patient)), "observe", false)).WantCompleted()
	s.proxy.settle(s.t)
	s.chrome.Want(a.effect, "true")
	commands, inputs = len(s.proxy.seen()), s.log()
	s.ping().WantCompleted() // after a click, no fill is watched
	return commands, inputs
}

// inject runs the step with the fault at its nth command, and reports whether it got that far.
func (s *stage) inject(t *testing.T, a action, f fault, n int, wholeInput []string) (struck bool) {
	s.prepareFor(a)
	result, victim, sent := s.runWithFault(with(planOf(with(a.step, "timeoutMs", hurried)), "observe", false), f, n)
	broken := func(format string, args ...any) {
		t.Errorf("at command %d (%s): %s\n%.200s", n, victim, fmt.Sprintf(format, args...), result.Content)
	}

	_, _ = s.chrome.TrySend("Page.handleJavaScriptDialog", rig.M{"accept": false}) // there is seldom one
	if (result.Status == "completed" || result.MutationState == "verified") && s.chrome.Eval(a.effect) != "true" {
		broken("verified without its effect")
	}
	if sent && result.MutationState == "not_attempted" {
		broken("not_attempted, but input was sent")
	}
	if next := s.carryOn(); next.Status != "completed" {
		broken("the next call failed: %.400s", next.Content)
	}
	received := s.log()
	if extra := beyond(received, slices.Concat(wholeInput, a.undo)); len(extra) > 0 {
		broken("the page received %q, and the whole step is only %q", received, wholeInput)
	}
	return victim != ""
}

func (s *stage) runWithFault(args rig.M, f fault, n int) (result rig.Result, victim string, sent bool) {
	result, commands := s.runCancellably(args, func(cancel func()) {
		s.proxy.watch(func(i int, _ command) verdict {
			if i != n {
				return deliver
			}
			return f.strike(cancel)
		})
	})
	if n <= len(commands) {
		victim = commands[n-1].String()
	}
	return result, victim, slices.ContainsFunc(commands, func(c command) bool { return c.Delivered && c.isInput() })
}

// carryOn makes the next call, on whatever page the fault has left.
func (s *stage) carryOn() rig.Result {
	s.chrome.Until(`document.readyState === "complete"`)
	if s.chrome.Eval("typeof reset") != "function" {
		s.chrome.Go(s.site.Origin) // loading was stopped half-way
	}
	return s.ping()
}

// beyond returns the entries of got that want does not have, or has less often.
func beyond(got, want []string) []string {
	got = slices.Clone(got)
	for _, entry := range want {
		if i := slices.Index(got, entry); i >= 0 {
			got = slices.Delete(got, i, i+1)
		}
	}
	return got
}
