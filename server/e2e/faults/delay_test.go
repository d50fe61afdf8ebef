package faults

import (
	"fmt"
	"sync/atomic"
	"testing"
	"time"

	"fastbrowser/server/internal/rig"
)

// pastTheLease is longer than a check is trusted for, and pastEveryClock than the server waits for a command.
const (
	pastTheLease   = 2500 * time.Millisecond
	pastEveryClock = 5500 * time.Millisecond
)

// afterTheDelay is the timeoutMs of a step that outlasts pastTheLease, and then waits in vain for its proof.
const afterTheDelay = 5000

const swapForATrap = `save.outerHTML = '<button id=trap>Save</button>'`

func TestInputThatIsLateStillMeetsTheGuard(t *testing.T) {
	for name, tc := range map[string]struct {
		step            rig.M
		command, mishap string
		delay           time.Duration
		received        []string
	}{
		"a click":            {click("Save", "Saved"), pressed, swapForATrap, pastTheLease, nil},
		"a click given up":   {with(click("Save", "Saved"), "timeoutMs", 2000), pressed, swapForATrap, pastEveryClock, nil},
		"a click's release":  {with(click("Save", "Saved"), "timeoutMs", afterTheDelay), "Input.dispatchMouseEvent mouseReleased", swapForATrap, pastTheLease, []string{"pointerdown:save"}},
		"text":               {with(fill("Name", "Ada"), "timeoutMs", afterTheDelay), "Input.insertText", `city.focus()`, pastTheLease, nil},
		"a click on a frame": {click("Save", "Saved"), pressed, `cover.style.cssText = "position:fixed;inset:0;width:100%;height:100%"`, pastTheLease, []string{"pointerdown:save", "click:save"}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := openStage(t)
			s.chrome.Eval(`document.body.insertAdjacentHTML("beforeend", "<iframe id=cover></iframe>"); cover.contentWindow.onpointerdown = () => note("frame")`)
			s.ping().WantCompleted()
			struck := make(chan struct{})
			s.during(tc.command, func() {
				time.Sleep(tc.delay) // the fault itself
				s.chrome.Eval(tc.mishap)
				close(struck)
			})
			result := s.server.Run(with(tc.step, "expect", rig.M{"text": "Saved"}))
			rig.Until(t, "the delay has struck", func() bool {
				select {
				case <-struck:
					return true
				default:
					return false
				}
			})
			if landed := len(tc.received) == 2; (result.MutationState == "verified") != landed {
				t.Errorf("got %s", result.Content)
			}
			s.chrome.Eval(`cover.remove()`)
			s.ping().WantCompleted()
			s.wantLog(tc.received...)
		})
	}
}

func TestACheckThatHasGoneStaleSendsNothing(t *testing.T) {
	t.Parallel()
	s := openStage(t)
	s.ping().WantCompleted()
	s.proxy.settle(t)
	// The gate's confirmation is the one thing that is awaited between the check and the input.
	line, struck := s.proxy.current(), false
	s.proxy.watch(func(_ int, c command) verdict {
		if c.Method != "Fetch.enable" {
			return deliver
		}
		struck = true
		time.AfterFunc(pastTheLease+time.Second, func() { line.confirm(c) })
		return swallow
	})
	s.server.Run(click("Save", "Saved")).WantFailed("stale_target", "not_attempted")
	if s.proxy.watch(nil); !struck {
		t.Error("the gate was never raised")
	}
	s.ping().WantCompleted()
	s.wantLog()
}

// Chrome may tell of a new address only after the page has answered the last check.
func TestAnAddressThatChangesUnannouncedStopsTheStep(t *testing.T) {
	t.Parallel()
	var s *stage
	var meanwhile atomic.Value
	s = openStage(t, rig.Answer(func(int, string) string {
		s.chrome.Eval(meanwhile.Load().(string))
		return "once"
	}))
	s.chrome.Eval(`document.body.insertAdjacentHTML("beforeend", "<iframe></iframe>")
		frames[0].document.body.innerHTML = "<button onclick=\"parent.note('framed'); parent.say('Framed')\">Inner</button>"`)
	s.server.Observe(nil)
	s.proxy.current().mute("Page.navigatedWithinDocument")
	for i, step := range []rig.M{click("Save", "Saved"), fill("Name", "Ada"), click("Inner", "Framed")} {
		meanwhile.Store(fmt.Sprintf(`history.pushState(0, "", "?account=%d")`, i))
		s.server.Run(step).WantFailed("stale_target", "not_attempted")
	}
	s.wantLog()

	meanwhile.Store(`location.hash = "top"`)
	s.server.Run(click("Save", "Saved")).WantCompleted()
}
