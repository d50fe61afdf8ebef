package bridge

import (
	"context"
	"fmt"
	"time"

	"fastbrowser/bridge/code"
	"fastbrowser/bridge/internal/refusal"
	"fastbrowser/bridge/internal/script"
)

// FindNext returns the control that turns the table's page. It is not found on the last page.
func (t *Turn) FindNext(ctx context.Context, table *Table) (next Control, found bool, err error) {
	if table.Cut || table.IsOnLastPage() {
		table.RanOut = !table.Cut
		return next, false, nil
	}
	name := table.NextName()
	var controls []Control
	var off bool
	due := table.PagerDue(time.Now())
	time.AfterFunc(time.Until(due), t.tab.Wake)
	t.allow(table.Timeout)
	err = t.until(ctx, t.deadline, func() (done bool, err error) {
		controls, off, err = t.turnersOf(ctx, table, name)
		isExpected := table.End.Later && table.Pages > 1 || t.isFetching()
		return err != nil || len(controls) > 0 || table.IsFull() || !isExpected && !time.Now().Before(due), err
	})
	switch {
	case err != nil:
		return next, false, err
	case len(controls) > 1:
		refused := refusal.New(code.Ambiguous, "%d controls are named %q, and they may not all turn this table's page. Add nth.", len(controls), name)
		refused.Candidates = controls
		return next, false, refused
	case len(controls) == 1:
		return controls[0], true, nil
	case !off && table.Pages == 1 && (table.End.Later || table.End.Onward):
		return next, false, refusal.New(code.NotFound, "No control is named %q, but the table has more pages. Give next the name of the control that turns them.", name)
	case !off && table.Pages == 1:
		t.note(fmt.Sprintf("No control is named %q, so only this page was read.", name))
	default:
		table.RanOut = true
	}
	return next, false, nil
}

// turnersOf looks in the table's document, and then in those around it.
func (t *Turn) turnersOf(ctx context.Context, table *Table, name string) (controls []Control, off bool, err error) {
	d, err := t.documentOf(ctx, table)
	// Where nothing plainly leads on, only Chrome may know of a control that does.
	isPlain := table.End.Later || table.End.Onward
	for like := &table.request.Like; err == nil && d.Document != nil; like, d = nil, (script.Placed{Document: d.Parent}) {
		var turners script.Turners
		if isPlain {
			turners, err = d.PageTurners(ctx, like, name, table.query.Nth)
		}
		if err == nil && !turners.Off && len(turners.Controls) == 0 {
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
		return nil, refusal.New(code.Invalid, "A page is turned only for a table that is being read.")
	}
	now, err := a.glanceAt(ctx, table)
	if err != nil {
		return nil, err
	}
	if !table.BeginTurn(now) {
		return nil, refusal.New(code.Stale, "The table changed after it was read, so its page was not turned. Go to its first page and read it again.")
	}
	return a.checkControl(ctx)
}

// whyUnturned reads the table after the click, and says why that is not its next page, if it is not.
// isWhole is true of a new document that has nothing left to do.
func (a *attempt) whyUnturned(ctx context.Context, isWhole bool) (string, error) {
	table := a.Turns
	now, err := a.glanceAt(ctx, table)
	if refusal.IsBetweenPages(err) {
		now.Gone = true
	} else if err != nil {
		return "", err
	}
	whyNot, read := table.Turned(now, time.Now(), a.isFetching(), isWhole)
	table.request.Skip = read
	return whyNot, nil
}
