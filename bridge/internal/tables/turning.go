package tables

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"time"

	"fastbrowser/bridge/internal/proof"
	"fastbrowser/bridge/internal/script"
)

// NextName is the name of the control that turns this page. One that is a number counts up.
func (table *Progress) NextName() string {
	if first, err := strconv.Atoi(table.Next); err == nil {
		return strconv.Itoa(first + table.Pages - 1)
	}
	return table.Next
}

// PagerDue is when that control must have come, if there is a next page. A pager may come a moment after its rows.
func (table *Progress) PagerDue(now time.Time) time.Time {
	return cmp.Or(table.steady, now).Add(proof.Moment)
}

// HasLooped reports whether the page that a turn has led to was read before.
func (table *Progress) HasLooped() bool { return table.looped }

// BeginTurn notes the table as it is before the click. It reports false if that is no longer the page that was read.
func (table *Progress) BeginTurn(now script.Glance) bool {
	if now.Gone || compare(table.Shown, now) == otherRows {
		return false
	}
	if table.seen == nil {
		table.seen = map[string]bool{}
	}
	table.seen[fingerprint(table.Shown)] = true
	table.Shown, table.latest, table.hadGaps = now, now, table.hadGaps || table.End.Undrawn || table.End.Hidden
	return true
}

// Turned takes in the table after the click. It says why that is not its next page or, if it is, how many of its rows have been read.
func (table *Progress) Turned(now script.Glance, at time.Time, fetching, isWhole bool) (whyNot string, read int) {
	if !reflect.DeepEqual(now, table.latest) {
		table.latest, table.steady = now, at
	}
	if had := at.Add(-proof.Moment); isWhole && had.Before(table.steady) {
		table.steady = had // neither more rows nor a pager can come
	}
	if whyNot = unturned(table.Shown, now, at.Sub(table.steady), fetching); whyNot != "" {
		return whyNot, 0
	}
	if table.looped = false; compare(table.Shown, now) == addedRows {
		return "", cmp.Or(table.End.Records, table.OnPage)
	}
	table.looped = table.seen[fingerprint(now)]
	return "", 0
}

func fingerprint(g script.Glance) string { return fmt.Sprint(g.Opening, g.Digest) }

// A difference is how a table compares with what it was before a click.
type difference int

const (
	sameRows difference = iota
	// likeRows are the same records with other values, which may have changed by themselves.
	likeRows
	addedRows
	otherRows
)

func compare(before, now script.Glance) difference {
	if len(now.Opening) == 0 && len(before.Opening) > 0 {
		return otherRows
	}
	changed, keyKept := compareOpenings(before.Opening, now.Opening)
	switch {
	case changed && !keyKept:
		return otherRows
	case now.Size > before.Size:
		return addedRows
	case changed || now.Digest != before.Digest:
		return likeRows
	}
	return sameRows
}

// compareOpenings reports whether any column differs, and whether one that tells the rows apart does not.
func compareOpenings(before, now []map[string]string) (changed, keyKept bool) {
	rows := min(len(before), len(now))
	if rows == 0 {
		return len(before) != len(now), false
	}
	shared := false
	for key := range before[0] {
		if _, drawn := now[0][key]; !drawn {
			continue
		}
		var was, is []string
		for i := range rows {
			was, is = append(was, before[i][key]), append(is, now[i][key])
		}
		same := slices.Equal(was, is)
		// Row numbers may start again on each page.
		isKey := rows > 2 && was[0] != "1" && len(slices.Compact(slices.Sorted(slices.Values(was)))) == rows
		shared, changed, keyKept = true, changed || !same, keyKept || same && isKey
	}
	return changed || !shared, keyKept
}

// unturned gives a page that is much like the last, or shorter, time to show that it was only half drawn.
func unturned(before, now script.Glance, steady time.Duration, fetching bool) string {
	const loading = "the table is still loading"
	switch how := compare(before, now); {
	case now.Gone:
		return "the table is not on the page"
	case now.Busy && !before.Busy:
		return loading
	case how == sameRows, how == likeRows && now.Place == before.Place:
		return "the table shows the same rows: the page did not turn"
	case (how == likeRows || now.Size == 0) && (steady < proof.Patience || fetching), now.Size < before.Size && steady < proof.Moment/2:
		return loading
	}
	return ""
}
