package bridge

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"fastbrowser/bridge/code"
	"fastbrowser/bridge/internal/refusal"
	"fastbrowser/bridge/internal/script"
	"fastbrowser/bridge/internal/tables"
	"fastbrowser/bridge/internal/tabs"
)

var errTableChanged = refusal.New(code.Stale, "The table was replaced while it was being read. Read it again.")

// TableQuery says which table is meant, and how it may be read.
type TableQuery struct {
	// Within is its caption, its heading or any text in it; Control, something in it. With neither it is the page's main one.
	Within  string
	Control Control
	// Scroll lets a list that draws only some of its rows be scrolled through.
	Scroll bool
	// Next is the name of the control that turns the page, and Nth picks among its twins.
	Next string
	Nth  int
	// Links adds a column of addresses after each column of links.
	Links bool
	// Limit is the most rows to read, over all pages.
	Limit int
	// Timeout bounds each wait: for the table, for more rows, and for the next page.
	Timeout time.Duration
}

// Table is a table, grid, list or set of cards that is being read, page after page.
type Table struct {
	// Page has the address and title of the first page.
	Page Page
	// Columns may gain more as rows are read, so earlier rows may be shorter. A title may be empty.
	Columns []string
	// Footer holds the totals that the last page had below its rows.
	Footer [][]string
	tables.Progress

	query   TableQuery
	request script.RowsRequest
	// frame is the document that has it, as far as that outlasts a navigation.
	frame script.Placed
}

// FindTable waits for the table.
func (t *Turn) FindTable(ctx context.Context, query TableQuery) (*Table, error) {
	table := &Table{query: query, Progress: tables.Progress{Scroll: query.Scroll, Next: query.Next, Limit: query.Limit, Timeout: query.Timeout}}
	table.request.Links = query.Links
	t.allow(query.Timeout)
	err := t.until(ctx, t.deadline, func() (done bool, err error) {
		if t.openDialog() != nil {
			return true, refusal.ErrDialog
		}
		if done, err = t.locate(ctx, table); refusal.IsBetweenPages(err) {
			return false, err
		}
		return done, err
	})
	table.Page = Page{URL: t.URL(), Title: t.tab.State().Title}
	return table, err
}

// locate takes the best of the documents' tables. It is not done while that one is still loading.
func (t *Turn) locate(ctx context.Context, table *Table) (done bool, err error) {
	var best script.FoundTable
	query := table.query
	err = t.eachDocument(ctx, query.Within, func(d script.Placed) error {
		var control *script.Handle
		if query.Control.document == d.Document {
			control = &query.Control.handle
		} else if query.Control.document != nil {
			return nil
		}
		if err := d.Reveal(ctx, script.BeforeReading); err != nil {
			return err
		}
		found, err := d.FindTable(ctx, d.Narrowing(query.Within), control)
		if found.Like != nil && (best.Like == nil || found.Score > best.Score) {
			best, table.frame, table.request.Like = found, d, *found.Like
		}
		return err
	})
	switch {
	case err != nil:
		return true, err
	case len(best.Rivals) > 0:
		return true, refusal.New(code.Ambiguous, "Several tables have the text %q: %q. Give a caption or a text that only one has.", query.Within, best.Rivals)
	case best.Like == nil && query.Within != "":
		return false, refusal.New(code.NotFound, "No table, list or set of cards has the text %q. Give its caption, its heading or a cell, or read the text.", query.Within)
	case best.Like == nil:
		return false, refusal.New(code.NotFound, "There is no table, list or set of cards there. Read the text instead.")
	case len(best.Others) > 0:
		t.note(fmt.Sprintf("The page has other tables, which within can name: %q.", best.Others))
	}
	return !best.Busy, nil
}

// documentOf finds the table's document again, which a turned page may have replaced.
func (t *Turn) documentOf(ctx context.Context, table *Table) (script.Placed, error) {
	l, err := t.layout(ctx)
	if err != nil {
		return script.Placed{}, err
	}
	was := table.frame
	for _, same := range []func(script.Placed) bool{
		func(d script.Placed) bool { return d.Document == was.Document },
		func(d script.Placed) bool {
			return len(d.Path) == len(was.Path) && d.Title == was.Title && d.Origin == was.Origin
		},
	} {
		if i := slices.IndexFunc(l.Documents, same); i >= 0 {
			if table.frame = l.Documents[i]; table.frame.Document != was.Document {
				err = table.frame.Reveal(ctx, script.BeforeReading)
			}
			return table.frame, err
		}
	}
	return script.Placed{}, refusal.ErrGone
}

// ReadRows reads the page that the table is on, and hands its rows to take part by part.
func (t *Turn) ReadRows(ctx context.Context, table *Table, take func(rows [][]string) error) error {
	t.allow(max(table.Timeout, tabs.Patience))
	d, err := t.documentOf(ctx, table)
	if err != nil {
		return err
	}
	if table.Next != "" {
		if table.Shown, err = d.GlanceAt(ctx, table.request.Like); err != nil {
			return err
		}
	}
	err = t.readParts(ctx, d, table, take)
	if err == nil && table.End.Stated == 0 {
		err = table.askListeners(ctx, d)
	}
	if _, ended := d.EndTable().Wait(ctx); err == nil && !errors.Is(ended, refusal.ErrGone) {
		err = ended
	}
	table.EndPage()
	return err
}

// askListeners learns from the page's listeners whether it has rows of which it shows no sign.
func (table *Table) askListeners(ctx context.Context, d script.Placed) (err error) {
	end := &table.End
	for _, box := range end.WheelBoxes {
		if table.TakesWheel {
			break
		}
		if table.TakesWheel, err = d.Hears(ctx, box, script.Wheel); err != nil {
			return err
		}
	}
	if !table.Scroll && end.Unseen && !end.Last && table.Missing() == "" {
		if end.Endless = end.Sentinel; !end.Endless {
			end.Endless, err = d.Hears(ctx, end.Scroller, script.Scroll)
		}
		if err == nil && !end.Endless {
			end.Endless, err = d.ObservesIntersections(ctx, end.Scroller)
		}
	}
	return err
}

func (t *Turn) readParts(ctx context.Context, d script.Placed, table *Table, take func([][]string) error) error {
	request := &table.request
	request.Scroll, request.ScrollOn, table.Probed = table.Scroll, false, false
	table.OnPage = request.Skip
	for read, grew := d.StartTable, time.Now(); ; read = d.MoreRows {
		// One row more than is wanted shows whether the limit is also the end.
		request.Most = table.Limit - table.Count + 1
		t.allow(max(table.Timeout, tabs.Patience))
		part, err := read(ctx, *request)
		if err != nil {
			return err
		} else if part.Gone {
			return errTableChanged
		}
		rows := table.Take(part.Rows)
		request.Columns, table.Columns = part.Columns, part.Titles
		if err := take(rows); err != nil || table.Cut {
			return err
		}
		if len(rows) > 0 {
			grew = time.Now()
		}
		if part.End == nil && time.Since(grew) <= table.Timeout+tabs.Patience {
			continue
		} else if part.End == nil {
			part.End = &script.TableEnd{Undrawn: true}
		}
		table.End, table.Footer, table.Stated = *part.End, part.End.Footer, max(0, part.End.Stated)
		if !request.ScrollOn && table.MayGrow() {
			t.tab.Watch(d.Session())
			request.ScrollOn, table.Probed, grew = true, true, time.Now()
		} else if time.Since(grew) >= table.Patience(t.isFetching()) {
			return nil
		} else if err := t.Pause(ctx); err != nil {
			return err
		}
	}
}

func (t *Turn) isFetching() bool {
	activity := t.tab.Activity()
	return activity.IsFetching()
}
