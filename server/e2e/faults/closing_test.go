package faults

import (
	"testing"

	"fastbrowser/server/internal/rig"
)

func TestAFaultInClosingATabBreaksNoPromise(t *testing.T) {
	t.Parallel()
	s := openStage(t)
	s.chrome.Eval(`tip.onclick = () => window.popup = open("/next")`)
	open, home, tried := click("Tip", "Arrived"), "", 0
	for _, f := range faults {
		for n := 1; ; n++ {
			if !f.strikes(n) {
				continue
			}
			opened := s.server.RunWith(with(planOf(open), "tab", home)).WantCompleted()
			home = opened.Observation.Tabs[0].Tab
			s.proxy.settle(t)
			result, victim, sent := s.runWithFault(with(planOf(rig.M{"action": "close_tab", "timeoutMs": 1000}), "observe", false), f, n)
			if result.MutationState == "verified" && len(s.chrome.Tabs()) != 1 || sent && result.MutationState == "not_attempted" {
				t.Errorf("%s at command %d (%s): sent %v, with tabs %v\n%s", f.name, n, victim, sent, s.chrome.Tabs(), result.Content)
			}
			s.proxy.watch(nil)
			s.chrome.Eval("popup.close()")
			rig.Until(t, "only the first tab is left", func() bool { return len(s.chrome.Tabs()) == 1 })
			s.server.Observe(rig.M{"tab": home}) // it hears of a cancelled run
			if victim == "" {
				break
			}
			tried++
		}
	}
	if tried == 0 {
		t.Error("no command was struck")
	}
}
