package view

import (
	"strings"
	"testing"
)

func TestEachLineIsSaidOnce(t *testing.T) {
	set := func(lines []string) lineSet { s := lineSet{}; s.add(lines); return s }
	known := func(lines, other []string) []string { return withoutKnown(lines, set(other)) }
	names := func(lines, other []string) []string { return withoutNames(lines, set(other)) }
	for name, test := range map[string]struct {
		without            func(lines, other []string) []string
		lines, other, want string
	}{
		"a line that is there twice":     {withoutGiven, "a,b,a", "a", "b,a"},
		"cells, however they are set":    {withoutGiven, "Ann | 3,Bo | 4", "Ann 3", "Bo | 4"},
		"a phrase that breaks elsewhere": {withoutParts, "order was placed,was,thank you kindly", "Your order was,placed today", "was,thank you kindly"},
		"known lines at either end":      {known, "menu,new,footer", "menu,footer", "new"},
		"a short run within a record":    {known, "Door,late,Wall", "late", "Door,late,Wall"},
		"a long run between":             {known, "Door,a,b,c,Wall", "a,b,c", "Door,Wall"},
		"only names":                     {names, "Save draft Cancel,Save draft now", "Save draft,Cancel", "Save draft now"},
		"what follows a name, once":      {names, "Bug 1,opened,Bug 2,opened,closed", "Bug 1,Bug 2", "opened,closed"},
	} {
		if got := strings.Join(test.without(strings.Split(test.lines, ","), strings.Split(test.other, ",")), ","); got != test.want {
			t.Errorf("%s: got %s, want %s", name, got, test.want)
		}
	}
}
