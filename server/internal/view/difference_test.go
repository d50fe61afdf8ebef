package view

import (
	"fmt"
	"strings"
	"testing"

	"fastbrowser/bridge"
)

// controls reads "name", "name=value" and "name@context", each a button.
func controls(words string) (all []bridge.Control) {
	for word := range strings.FieldsSeq(words) {
		word, value, _ := strings.Cut(word, "=")
		name, context, _ := strings.Cut(word, "@")
		all = append(all, bridge.Control{Role: "button", Name: name, Label: name, Context: context, Value: value})
	}
	return all
}

func TestDifference(t *testing.T) {
	for name, test := range map[string]struct {
		shown, cut, now string
		scrolled        bool
		want            string // fresh | unchanged, with its ref | gone
	}{
		"a first view":                {now: "A B", want: "A B||"},
		"one comes and one goes":      {shown: "A B", now: "A C", want: "C|A:r0|B"},
		"a new value is not a loss":   {shown: "A=1 B", now: "A=2 B", want: "A|B:r1|"},
		"twins are counted":           {shown: "A A", now: "A", want: "|A:r0|A"},
		"a context goes with a twin":  {shown: "Edit@Ann Edit@Bo", now: "Edit", want: "Edit||Edit"},
		"another row is another":      {shown: "Edit@Ann", now: "Edit@Bo", want: "Edit||Edit"},
		"what was cut is not missed":  {shown: "A", cut: "B C", now: "A B", want: "|A:r0 B:|"},
		"what was cut is scrolled to": {shown: "A", cut: "B", now: "A B", scrolled: true, want: "B|A:r0|"},
	} {
		var before []seen
		for i, control := range controls(test.shown) {
			before = append(before, seen{control, fmt.Sprint("r", i), true})
		}
		d := differenceFrom(append(before, unknown(controls(test.cut))...), bridge.Page{Controls: controls(test.now)}, test.scrolled)
		var fresh, unchanged, gone []string
		for _, c := range d.fresh {
			fresh = append(fresh, c.Name)
		}
		for _, c := range d.unchanged {
			unchanged = append(unchanged, c.Name+":"+c.ref)
		}
		for _, c := range d.gone {
			gone = append(gone, c.Name)
		}
		if got := strings.Join(fresh, " ") + "|" + strings.Join(unchanged, " ") + "|" + strings.Join(gone, " "); got != test.want {
			t.Errorf("%s: got %s, want %s", name, got, test.want)
		}
	}
}

func TestFocusAndCoverAreNoChange(t *testing.T) {
	for state, want := range map[string]bool{"focused": true, "covered": true, "checked": false} {
		if got := appearance(bridge.Control{State: []string{state}}) == appearance(bridge.Control{}); got != want {
			t.Errorf("%s: got %t", state, got)
		}
	}
}
