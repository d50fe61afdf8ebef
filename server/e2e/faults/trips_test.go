package faults

import (
	"path/filepath"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"fastbrowser/server/internal/rig"
)

// A trip is the commands that the server sends without needing an answer to any of them.
type trip []string

var (
	tripToRead       = trip{"page.step"}
	tripToCheck      = trip{"Fetch.disable", "page.outline", "page.outline", "Fetch.enable", "page.step"}
	tripToCheckFirst = trip{"Fetch.disable", "page.outline", "page.outline", "Fetch.enable", "Network.enable", "Target.setAutoAttach", "Page.addScriptToEvaluateOnNewDocument", "page.step"}
	tripToReport     = trip{"page.appeared"}
	tripToInsert     = trip{"Input.insertText", "page.step"}
	tripToClick      = trip{"Input.dispatchMouseEvent mouseMoved", "Input.dispatchMouseEvent mousePressed", "Input.dispatchMouseEvent mouseReleased", "page.step"}
	firstTrip        = append(trip{"Fetch.enable"}, tripToRead...)
	firstGrantedTrip = trip{"Fetch.enable", "Network.enable", "Target.setAutoAttach", "Page.addScriptToEvaluateOnNewDocument", "page.step"}
	afterInput       = trip{"Network.disable", "Target.setAutoAttach", "Fetch.disable"}
)

type tripCase struct {
	name  string
	steps []rig.M
	trips []trip
}

func TestAStepThatIsAskedAboutTakesThreeRoundTrips(t *testing.T) {
	t.Parallel()
	openStage(t).wantTrips([]tripCase{
		{"click", []rig.M{click("Save", "Saved")}, []trip{firstTrip, tripToCheckFirst, tripToClick, tripToReport, afterInput}},
		{"fill, then click", []rig.M{fill("Name", "Ada"), click("Save", "Saved")}, []trip{
			firstTrip, tripToCheckFirst, tripToInsert,
			tripToRead, tripToCheck, tripToClick,
			tripToReport, afterInput,
		}},
		// No later step would notice the page undoing a last fill, so it is read once more.
		{"fill as the last step", []rig.M{fill("Name", "Ada")}, []trip{firstTrip, tripToCheckFirst, tripToInsert, tripToRead, tripToReport, afterInput}},
	})
}

func TestAGrantedStepTakesTwoRoundTripsEvenWithAnAuditLog(t *testing.T) {
	t.Parallel()
	form := []rig.M{fill("Name", "A"), fill("City", "B"), click("Save", "Saved")}
	openStage(t, rig.Flags("--approval", "off", "--audit-log", filepath.Join(t.TempDir(), "audit"))).wantTrips([]tripCase{
		{"click", form[2:], []trip{firstGrantedTrip, tripToClick, tripToReport, afterInput}},
		{"fills, then click", form, []trip{firstGrantedTrip, tripToInsert, tripToRead, tripToInsert, tripToRead, tripToClick, tripToReport, afterInput}},
	})
}

func TestTheLastProofBringsTheObservation(t *testing.T) {
	t.Parallel()
	s := openStage(t)
	before := s.server.Observe(nil)
	s.proxy.watch(nil)
	result := s.server.Run(click("Save", "Saved")).WantCompleted()
	if result.Appeared != "Saved" || result.Observation.Total != before.Total || before.Total == 0 {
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
			if !c.isNudge() {
				sent = append(sent, c.String())
			}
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

// isNudge is true of what the server sends when a slow machine is late with a reading, or once a run is over. It waits for no answer.
func (c command) isNudge() bool {
	return c.String() == "page.endGesture" || c.String() == "Page.removeScriptToEvaluateOnNewDocument"
}

func (s *stage) answerOnlyAfter(trips []trip) {
	var ends []int
	for i := range trips {
		ends = append(ends, len(slices.Concat(trips[:i+1]...)))
	}
	line := s.proxy.current()
	n := 0
	s.proxy.watch(func(_ int, c command) verdict {
		if c.isNudge() {
			return deliver
		}
		if n++; slices.Contains(ends, n) {
			line.release()
		} else {
			line.hold()
		}
		return deliver
	})
}
