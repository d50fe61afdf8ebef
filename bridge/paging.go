package bridge

import (
	"cmp"
	"context"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"time"

	"fastbrowser/bridge/code"
	"fastbrowser/bridge/internal/refusal"
	"fastbrowser/bridge/internal/script"
	"fastbrowser/bridge/internal/tabs"
)

const (
	// lastPageTime is how long a pager may stay disabled, or away, after its rows have come.
	lastPageTime = 400 * time.Millisecond
	// shortPageTime is how long a page with fewer rows must stay so not to be half drawn; doubtTime, one that is much like the last.
	shortPageTime = 200 * time.Millisecond
	doubtTime     = time.Second

	evidenceTurned = "table shows other rows"
)

// paging is what a table knows of its pages.
type paging struct {
	// pages counts those that were read, and onPage the rows of the last.
	pages, onPage int
	// shown is the page that was read last. latest is the table since the click, unchanged since steady.
	shown, latest script.Glance
	steady        time.Time
	seen          map[string]bool
	// ranOut says that the control which had turned pages is gone or disabled; looped, that a page came twice.
	ranOut, looped, hadGaps bool
}

// FindNext returns the control that turns the table's page. It is not found on the last page. A name that is a number counts up.
func (t *Turn) FindNext(ctx context.Context, table *Table) (next Control, found bool, err error) {
	name := table.query.Next
	if first, err := strconv.Atoi(name); err == nil {
		name = strconv.Itoa(first + table.pages - 1)
	}
	if table.cut || table.isOnLastPage() {
		table.ranOut = !table.cut
		return next, false, nil
	}
	var controls []Control
	var off bool
	due := cmp.Or(table.steady, time.Now()).Add(lastPageTime)
	time.AfterFunc(time.Until(due), t.tab.Wake)
	t.allow(table.query.Timeout)
	err = t.until(ctx, t.deadline, func() (done bool, err error) {
		controls, off, err = t.turnersOf(ctx, table, name)
		isExpected := table.end.Later && table.pages > 1 || t.isFetching()
		return err != nil || len(controls) > 0 || table.IsFull() || !isExpected && !time.Now().Before(due), err
	})
	switch {
	case err != nil:
		return next, false, public(err)
	case len(controls) > 1:
		refused := refuse(code.Ambiguous, "%d controls are named %q, and they may not all turn this table's page. Add nth.", len(controls), name)
		refused.Candidates = controls
		return next, false, refused
	case len(controls) == 1:
		return controls[0], true, nil
	case !off && table.pages == 1 && (table.end.Later || table.end.Onward):
		return next, false, refuse(code.NotFound, "No control is named %q, but the table has more pages. Give next the name of the control that turns them.", name)
	case !off && table.pages == 1:
		t.note(fmt.Sprintf("No control is named %q, so only this page was read.", name))
	default:
		table.ranOut = true
	}
	return next, false, nil
}

// isOnLastPage believes a count beside the table only if it agrees with the rows.
func (table *Table) isOnLastPage() bool {
	return table.end.Last && (table.Stated == 0 || table.Count == table.Stated || table.beganLate && table.Count < table.Stated)
}

// turnersOf looks in the table's document, and then in those around it.
func (t *Turn) turnersOf(ctx context.Context, table *Table, name string) (controls []Control, off bool, err error) {
	d, err := t.documentOf(ctx, table)
	for like := &table.request.Like; err == nil && d.Document != nil; like, d = nil, (script.Placed{Document: d.Parent}) {
		var turners script.Turners
		if turners, err = d.PageTurners(ctx, like, name, table.query.Nth); err == nil && !turners.Off && len(turners.Controls) == 0 {
			if err = d.Reveal(ctx, script.BeforeListing); err == nil {
				turners, err = d.PageTurners(ctx, like, name, table.query.Nth)
			}
		}
		if turners.Off || len(turners.Controls) > 0 {
			return t.controlsFrom(d, turners.Controls...), turners.Off, err
		}
	}
	return nil, false, err
}

// HasLooped reports whether the page that a turn has led to was read before.
func (table *Table) HasLooped() bool { return table.looped }

func (t *Turn) glanceAt(ctx context.Context, table *Table) (script.Glance, error) {
	d, err := t.documentOf(ctx, table)
	if err != nil {
		return script.Glance{}, err
	}
	return d.GlanceAt(ctx, table.request.Like)
}

// checkTurn also checks that the table still shows the page that was read, or the click would skip one.
func (a *attempt) checkTurn(ctx context.Context) (*armed, error) {
	table := a.Turns
	if table == nil {
		return nil, refuse(code.Invalid, "A page is turned only for a table that is being read.")
	}
	now, err := a.glanceAt(ctx, table)
	if err != nil {
		return nil, err
	}
	if now.Gone || compare(table.shown, now) == otherRows {
		return nil, refuse(code.Stale, "The table changed after it was read, so its page was not turned. Go to its first page and read it again.")
	}
	if table.seen == nil {
		table.seen = map[string]bool{}
	}
	table.seen[fingerprint(table.shown)] = true
	table.shown, table.latest, table.hadGaps = now, now, table.hadGaps || table.end.Undrawn || table.end.Hidden
	return a.checkControl(ctx)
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

// whyUnturned reads the table after the click, and says why that is not its next page, if it is not.
func (a *attempt) whyUnturned(ctx context.Context) (string, error) {
	table := a.Turns
	now, err := a.glanceAt(ctx, table)
	if refusal.IsOneOf(err, tabs.ErrGone, tabs.ErrLoading) {
		now.Gone = true
	} else if err != nil {
		return "", err
	}
	if !reflect.DeepEqual(now, table.latest) {
		table.latest, table.steady = now, time.Now()
	}
	reason := unturned(table.shown, now, time.Since(table.steady), a.isFetching())
	if reason == "" {
		table.looped, table.request.Skip = table.seen[fingerprint(now)], 0
		if compare(table.shown, now) == addedRows {
			table.looped, table.request.Skip = false, cmp.Or(table.end.Records, table.onPage)
		}
	}
	return reason, nil
}

func unturned(before, now script.Glance, steady time.Duration, fetching bool) string {
	const loading = "the table is still loading"
	switch how := compare(before, now); {
	case now.Gone:
		return "the table is not on the page"
	case now.Busy && !before.Busy:
		return loading
	case how == sameRows, how == likeRows && now.Place == before.Place:
		return "the table shows the same rows: the page did not turn"
	case (how == likeRows || now.Size == 0) && (steady < doubtTime || fetching), now.Size < before.Size && steady < shortPageTime:
		return loading
	}
	return ""
}

func (t trial) notTurned() verdict {
	if t.now.unturned != "" {
		return t.notMet("%s", t.now.unturned)
	}
	return verdict{}
}
