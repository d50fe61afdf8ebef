package result

import (
	"fmt"
	"strings"
	"testing"
)

func TestClipAndLength(t *testing.T) {
	for _, test := range []struct {
		text, clipped string
		length        int
	}{{"abc", "abc", 3}, {"abcd", "ab…", 4}, {"語語語", "語語語", 5}, {"😀😀😀😀", "😀😀…", 9}} {
		if got, length := Clip(test.text, 3), Length(test.text); got != test.clipped || length != test.length {
			t.Errorf("%q gives %q and %d", test.text, got, length)
		}
	}
}

func TestOneAlwaysFits(t *testing.T) {
	for room, want := range map[int]int{-5: 1, 19: 1, 20: 2, 30: 3, 99: 3} {
		if got := Fitting(3, room, func(int) int { return 10 }); got != want {
			t.Errorf("%d fit in %d, want %d", got, room, want)
		}
	}
}

func TestContentKeepsHalfTheBudget(t *testing.T) {
	small := Observation{Title: "Shop"}
	if got, want := small.Room(BriefBudget), BriefBudget-reserve-len(`{"title":"Shop"}`); got != want || small.Title != "Shop" {
		t.Errorf("got %d, want %d", got, want)
	}
	long := strings.Repeat("<", 5000) // six characters each in JSON
	large := Observation{Text: long, URL: long, Dialog: &long, Tabs: []Tab{{Title: long}}}
	if room := large.Room(BriefBudget); room < BriefBudget/2 || room+JSONLength(large) > BriefBudget || Length(long) != 5000 {
		t.Errorf("%d are left beside %d", room, JSONLength(large))
	}
}

func TestATableIsCompleteOnlyInItsLastPart(t *testing.T) {
	whole := Table{Rows: [][]string{{"a"}, {"b"}}, Footer: [][]string{{"sum"}}}
	partial, filed := whole, whole
	partial.Missing, filed.File = "more pages", "a.csv"
	for want, got := range map[string]*Table{
		"[[a]] [] false": whole.From(0, 0), "[[b]] [[sum]] true": whole.From(1, 0),
		"[[a] [b]] [[sum]] false": partial.From(0, 1000), "[[a] [b]] [[sum]] true": filed.From(0, 0),
	} {
		if fmt.Sprint(got.Rows, got.Footer, got.Complete) != want {
			t.Errorf("got %+v, want %s", got, want)
		}
	}
}

func TestARowThatIsTooLongIsCutAndSaysSo(t *testing.T) {
	long := strings.Repeat("語", 4000)
	got := Table{Rows: [][]string{{"Ann", long, long, long}}}.From(0, ObservationBudget)
	if JSONLength(got) > ObservationBudget || got.Complete || got.Missing != rowWasCut || got.Rows[0][0] != "Ann" {
		t.Errorf("got %d characters, complete %t", JSONLength(got), got.Complete)
	}
}
