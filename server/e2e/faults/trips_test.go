package faults

import (
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"fastbrowser/server/internal/rig"
)

// A trip is the commands that the server sends without needing an answer to any of them.
type trip []string

var (
	tripToFind    = trip{"page.step"}
	tripToCheck   = trip{"page.outline", "page.outline", "page.step"}
	tripToVerify  = trip{"page.step"}
	tripToReport  = trip{"page.appeared"}
	tripToInsert  = trip{"Input.insertText"}
	tripToClick   = trip{"Network.enable", "Network.setBypassServiceWorker", "Input.dispatchMouseEvent mouseMoved", "Input.dispatchMouseEvent mousePressed", "Input.dispatchMouseEvent mouseReleased"}
	firstTrip     = append(trip{"Fetch.enable"}, tripToFind...)
	afterClicking = trip{"Network.setBypassServiceWorker", "Network.disable", "Fetch.disable"}
)

type tripCase struct {
	name  string
	steps []rig.M
	trips []trip
}

func TestAStepTakesFourRoundTrips(t *testing.T) {
	t.Parallel()
	openStage(t).wantTrips([]tripCase{
		{"click", []rig.M{click("Save", "Saved")}, []trip{
			firstTrip, tripToCheck, tripToClick, tripToVerify,
			tripToReport, afterClicking,
		}},
		{"fill, then click", []rig.M{fill("Name", "Ada"), click("Save", "Saved")}, []trip{
			firstTrip, tripToCheck, tripToInsert, tripToVerify, // which also finds the button
			tripToCheck, tripToClick, tripToVerify,
			tripToReport, afterClicking,
		}},
		// No later step would notice the page undoing a last fill, so it is read once more.
		{"fill as the last step", []rig.M{fill("Name", "Ada")}, []trip{
			firstTrip, tripToCheck, tripToInsert, tripToVerify, tripToVerify,
			tripToReport, {"Fetch.disable"},
		}},
	})
}

func TestGrantedStepsShareRoundTrips(t *testing.T) {
	t.Parallel()
	form := []rig.M{fill("Name", "A"), fill("City", "B"), fill("Postcode", "C"), click("Save", "Saved")}
	tripToListeners := trip{"DOMDebugger.getEventListeners", "DOMDebugger.getEventListeners"}
	s := openStage(t, rig.Flags("--approval", "off"))
	s.wantTrips([]tripCase{
		{"click", form[3:], []trip{firstTrip, tripToClick, tripToVerify, tripToReport, afterClicking}},
		{"a batch of fills, then click", form, []trip{
			firstTrip, tripToListeners, {"Runtime.addBinding", "page.fillBatch"},
			tripToClick, tripToVerify,
			tripToReport, afterClicking,
		}},
	})
	s.chrome.Eval(`onbeforeinput = () => {}`)
	s.wantTrips([]tripCase{
		{"real typing, then click", form, []trip{
			firstTrip, tripToListeners, tripToInsert, tripToVerify, tripToInsert, tripToVerify, tripToInsert, tripToVerify,
			tripToClick, tripToVerify,
			tripToReport, afterClicking,
		}},
	})
}

func TestTheLastProofBringsTheObservation(t *testing.T) {
	t.Parallel()
	s := openStage(t)
	s.server.Observe(nil)
	s.proxy.watch(nil)
	result := s.server.Run(click("Save", "Saved")).WantCompleted()
	if result.Appeared != "Saved" || result.Observation.Control("Save").Ref == "" {
		t.Errorf("the result lacks the page:\n%s", result.Content)
	}
	for _, c := range s.proxy.seen() {
		if name := c.String(); name == "page.observe" || name == "page.appeared" {
			t.Errorf("%s took a trip of its own", name)
		}
	}
}

// The proxy withholds every answer until a trip's last command has come, and
// those of the last trip until the result has. A server that needed one more
// trip would stall, however fast or slow the machine is.
func (s *stage) wantTrips(cases []tripCase) {
	t := s.t
	s.ping().WantCompleted()
	for _, tc := range cases {
		s.reset()
		s.proxy.settle(t)
		s.answerOnlyAfter(tc.trips[:len(tc.trips)-1])
		result := s.server.RunWith(with(planOf(tc.steps...), "observe", false))
		s.proxy.settle(t)
		var sent trip
		for _, c := range s.proxy.seen() {
			sent = append(sent, c.String())
		}
		s.proxy.watch(nil)
		s.proxy.current().release()
		if diff := cmp.Diff(slices.Concat(tc.trips...), sent); diff != "" {
			t.Fatalf("%s: the commands differ (-want +got):\n%s", tc.name, diff)
		}
		result.WantCompleted()
		t.Logf("%s: %d round trips, %d commands", tc.name, len(tc.trips)-1, len(sent))
	}
}

func (s *stage) answerOnlyAfter(trips []trip) {
	var ends []int
	for i := range trips {
		ends = append(ends, len(slices.Concat(trips[:i+1]...)))
	}
	line := s.proxy.current()
	s.proxy.watch(func(n int, _ command) verdict {
		if slices.Contains(ends, n) {
			line.release()
		} else {
			line.hold()
		}
		return deliver
	})
}
