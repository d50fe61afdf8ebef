package main

import (
	"encoding/json"
	"errors"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
)

// seriesOf records runs of so many milliseconds, of which a negative one fails.
func seriesOf(server string, milliseconds ...int) *series {
	s := &series{server: server}
	for _, ms := range milliseconds {
		s.record(func() (sample, error) {
			if ms < 0 {
				return sample{took: time.Millisecond}, errors.New("wrong: the `page`\nreceived nothing")
			}
			return sample{time.Duration(ms) * time.Millisecond, 2, 1500}, nil
		})
	}
	return s
}

func TestTableShowsMediansAndNoTimeForAFailure(t *testing.T) {
	var got strings.Builder
	heat{"Form", "A remark.", []*series{
		seriesOf("slow", 1000, 3000), seriesOf(ours, 900, 40, 50), seriesOf("flaky", 10, 10, -1), seriesOf("quick", 5),
	}}.write(&got)
	want := `
### Form

| Server | Median | Ratio | Calls | Bytes | Runs |
|---|--:|--:|--:|--:|--:|
| slow | 2,000 ms | 40.0× | 2 | 1.5 kB | 2 |
| fast-browser | 50 ms | 1.0× | 2 | 1.5 kB | 3 |
| flaky | **failed** | – | – | – | – |
| quick | 5.0 ms | 0.10× | 2 | 1.5 kB | 1 |

A remark.

flaky failed: ` + "`wrong: the 'page' received nothing`\n"
	if diff := cmp.Diff(want, got.String()); diff != "" {
		t.Error(diff)
	}
}

func TestOurFailureVoidsRatiosAndFailsTheRun(t *testing.T) {
	peer := seriesOf("peer", 10)
	failed := []*series{seriesOf(ours, -1), peer}
	for _, all := range [][]*series{failed, {peer}} {
		if got := peer.ratioCell(all); got != none {
			t.Errorf("ratio %s to no figure", got)
		}
	}
	if !(report{heats: []heat{{series: failed}}}).oursFailed() {
		t.Error("our failure passed")
	}
	if (report{heats: []heat{{series: []*series{seriesOf(ours, 1), seriesOf("peer", -1)}}}}).oursFailed() {
		t.Error("a peer's failure counted as ours")
	}
}

func TestInterleaveRotatesAndDropsTheSpentAndTheFailed(t *testing.T) {
	for _, c := range []struct {
		budget time.Duration
		want   string
	}{{0, "abcbaab"}, {time.Hour, "abcbaab"}, {time.Nanosecond, "abc"}} {
		b := bench{options: options{rounds: 3, budget: c.budget}}
		runners := []*runner{{server: server{name: "a"}}, {server: server{name: "b"}}, {server: server{name: "c"}}}
		var order string
		b.interleave(t.Context(), "test", runners, func(r *runner) (sample, error) {
			order += r.name
			time.Sleep(time.Millisecond) // longer than the smallest budget
			if r.name == "c" {
				return sample{}, errors.New("broken")
			}
			return sample{}, nil
		})
		if order != c.want {
			t.Errorf("budget %s: ran %s, want %s", c.budget, order, c.want)
		}
	}
}

func TestCheckListing(t *testing.T) {
	for listing, good := range map[string]bool{
		`button "Dispatch 1" button "Dispatch 250"`:  true,
		`Controls (90 of 1000): button "Dispatch 1"`: true,
		`Controls (90 of 999): button "Dispatch 1"`:  false,
		`button "Dispatch 1" button "Dispatch 25"`:   false,
		`button "Dispatch 10" button "Dispatch 250"`: false,
		``: false,
	} {
		if err := checkListing(listing, 1000); (err == nil) != good {
			t.Errorf("%q: %v", listing, err)
		}
	}
}

func TestRefsGoByRoleAndWholeName(t *testing.T) {
	const listing = `- text "Town" [ref=e1]
- textbox "Town hall" [ref=e2]
- textbox "Town" [ref=e3]
- button "Go" [ref=e4]`
	f := form{Fields: []field{{Name: "Town"}}, Button: "Go"}
	fields, button, err := f.refs(listing, playwrightRef)
	if err != nil || !cmp.Equal(fields, []string{"e3"}) || button != "e4" {
		t.Errorf("got %q, %q, %v", fields, button, err)
	}
	f.Button = "Town"
	if _, _, err := f.refs(listing, playwrightRef); err == nil {
		t.Error("found a button that is not there")
	}
}

func TestChooseRefusesUnknownNames(t *testing.T) {
	known := []string{"a", "b", "c"}
	if got, err := choose("c,a", known); err != nil || !cmp.Equal(got, []string{"c", "a"}) {
		t.Errorf("got %q, %v", got, err)
	}
	for _, list := range []string{"", "a,", "a,d"} {
		if _, err := choose(list, known); err == nil {
			t.Errorf("accepted %q", list)
		}
	}
}

func TestTableHasAsManyControlsAsItsName(t *testing.T) {
	reply := httptest.NewRecorder()
	newSite("").ServeHTTP(reply, httptest.NewRequest(http.MethodGet, "/table/1000", nil))
	if got := len(regexp.MustCompile(`<(a|input|button)\b`).FindAllString(reply.Body.String(), -1)); got != 1000 {
		t.Errorf("%d controls", got)
	}
}

func TestLockPinsThePeersAndNamesNoHost(t *testing.T) {
	var manifest struct{ Dependencies map[string]string }
	var lock struct {
		Packages map[string]struct{ Version, Integrity, Resolved string }
	}
	if err := errors.Join(json.Unmarshal(peersManifest, &manifest), json.Unmarshal(peersLock, &lock)); err != nil {
		t.Fatal(err)
	}
	for name, version := range manifest.Dependencies {
		if locked := lock.Packages["node_modules/"+name]; locked.Version != version || locked.Integrity == "" {
			t.Errorf("%s %s is locked as %+v", name, version, locked)
		}
	}
	for name, locked := range lock.Packages {
		if locked.Resolved != "" {
			t.Errorf("%s names a registry: lock with --omit-lockfile-registry-resolved", name)
		}
	}
}
