package tables

import (
	"strings"
	"testing"
	"time"

	"fastbrowser/bridge/internal/proof"
	"fastbrowser/bridge/internal/script"
)

// glance is a table whose rows are written as "name:amount".
func glance(place int64, rows ...string) script.Glance {
	g := script.Glance{Size: len(rows), Place: place}
	for _, row := range rows {
		name, amount, _ := strings.Cut(row, ":")
		g.Opening = append(g.Opening, map[string]string{"name": name, "amount": amount})
	}
	return g
}

func TestWhetherAPageHasTurned(t *testing.T) {
	first, busy := glance(1, "a:1", "b:2", "c:3"), glance(2, "d:4", "e:5", "f:6")
	busy.Busy = true
	for name, c := range map[string]struct {
		now      script.Glance
		steady   time.Duration
		fetching bool
		whyNot   string
		read     int
	}{
		"other rows":                   {now: glance(2, "d:4", "e:5", "f:6")},
		"the same rows":                {now: glance(2, "a:1", "b:2", "c:3"), whyNot: "same rows"},
		"values that tick":             {now: glance(1, "a:7", "b:8", "c:9"), steady: proof.Patience, whyNot: "same rows"},
		"like rows, for a moment":      {now: glance(2, "a:7", "b:8", "c:9"), whyNot: "loading"},
		"like rows that stay":          {now: glance(2, "a:7", "b:8", "c:9"), steady: proof.Patience},
		"like rows, with more to come": {now: glance(2, "a:7", "b:8", "c:9"), steady: proof.Patience, fetching: true, whyNot: "loading"},
		"half drawn":                   {now: glance(2, "d:4"), whyNot: "loading"},
		"a short last page":            {now: glance(2, "d:4"), steady: proof.Moment / 2},
		"rows added below":             {now: glance(1, "a:1", "b:2", "c:3", "d:4"), read: 3},
		"behind a spinner":             {now: busy, whyNot: "loading"},
		"gone":                         {now: script.Glance{Gone: true}, whyNot: "not on the page"},
	} {
		table, clicked := Progress{Shown: first, OnPage: 3}, time.Now()
		table.BeginTurn(first)
		table.Turned(c.now, clicked, c.fetching, false)
		whyNot, read := table.Turned(c.now, clicked.Add(c.steady), c.fetching, false)
		if !strings.Contains(whyNot, c.whyNot) || (whyNot == "") != (c.whyNot == "") || read != c.read {
			t.Errorf("%s: got %q with %d rows read, want %q with %d", name, whyNot, read, c.whyNot, c.read)
		}
	}
}

func TestAPageThatComesTwiceIsALoop(t *testing.T) {
	first, second := glance(1, "a:1", "b:2"), glance(2, "c:3", "d:4")
	table := Progress{Shown: first, Limit: 100}
	if table.BeginTurn(second) {
		t.Error("a table that changed after it was read may be turned")
	}
	for i, page := range []script.Glance{second, first} {
		table.BeginTurn(table.Shown)
		table.Turned(page, time.Now(), false, false)
		if table.Shown = page; table.HasLooped() != (i == 1) {
			t.Errorf("after turn %d, HasLooped is %v", i+1, table.HasLooped())
		}
	}
}

func TestWhatIsMissing(t *testing.T) {
	for want, table := range map[string]Progress{
		"":                          {Count: 5, Stated: 5, End: script.TableEnd{Later: true}},
		"more than the limit of 10": {Cut: true},
		"draws only some":           {End: script.TableEnd{Undrawn: true}},
		"not drawn in time":         {Scroll: true, hadGaps: true},
		"use a read step with next": {End: script.TableEnd{Later: true}},
		"next did not lead to":      {Next: "Next", End: script.TableEnd{Later: true}},
		"earlier pages":             {beganLate: true},
		"says that it has 7 rows":   {Count: 5, Stated: 7},
		"may load more":             {End: script.TableEnd{Endless: true}},
	} {
		table.Limit = 10
		if got := table.Missing(); !strings.Contains(got, want) || (got == "") != (want == "") {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestOnlyRowsPastTheLimitCutATable(t *testing.T) {
	table := Progress{Limit: 3}
	if table.Take(make([][]string, 3)); table.Cut || !table.IsFull() {
		t.Errorf("at the limit: %+v", table)
	}
	if more := table.Take(make([][]string, 1)); len(more) > 0 || !table.Cut || table.Count != 3 {
		t.Errorf("past it: %+v", table)
	}
}

func TestAPageWithNothingLeftToDoIsNotWaitedFor(t *testing.T) {
	first, shorter, now := glance(1, "a:1", "b:2", "c:3"), glance(2, "d:4"), time.Now()
	for _, isWhole := range []bool{false, true} {
		table := Progress{Shown: first}
		table.BeginTurn(first)
		if whyNot, _ := table.Turned(shorter, now, false, isWhole); (whyNot == "") != isWhole || table.PagerDue(now).After(now) == isWhole {
			t.Errorf("whole %v: %q, with the pager due in %v", isWhole, whyNot, table.PagerDue(now).Sub(now))
		}
	}
}
