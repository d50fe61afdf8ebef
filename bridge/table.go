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
	"fastbrowser/bridge/internal/tabs"
)

const (
	// fetchTime is how long a list that has been scrolled to its end is given to show that it is fetching more.
	fetchTime = 350 * time.Millisecond
	// endlessTime is the same for a list whose markup says that it will.
	endlessTime = 1500 * time.Millisecond
)

var errTableChanged = refuse(code.Stale, "The table was replaced while it was being read. Read it again.")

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
	// Count is how many rows have been read, and Stated how many the page says that there are, if it does.
	Count, Stated int

	query   TableQuery
	request script.RowsRequest
	// frame is the document that has it, as far as that outlasts a navigation.
	frame script.Placed
	// end is that of the last page read; cut says that the limit came before it.
	end script.TableEnd
	cut bool
	// beganLate says that the first page read was not the table's first; probed, that the last was scrolled past its end.
	beganLate, probed bool
	paging
}

// FindTable waits for the table.
func (t *Turn) FindTable(ctx context.Context, query TableQuery) (*Table, error) {
	table := &Table{query: query}
	t.allow(query.Timeout)
	err := t.until(ctx, t.deadline, func() (done bool, err error) {
		if t.openDialog() != nil {
			return true, tabs.ErrDialog
		}
		if done, err = t.locate(ctx, table); refusal.IsOneOf(err, tabs.ErrGone, tabs.ErrLoading) {
			return false, err
		}
		return done, err
	})
	table.Page = Page{URL: t.URL(), Title: t.tab.State().Title}
	return table, public(err)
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
		return true, refuse(code.Ambiguous, "Several tables have the text %q: %q. Give a caption or a text that only one has.", query.Within, best.Rivals)
	case best.Like == nil && query.Within != "":
		return false, refuse(code.NotFound, "No table, list or set of cards has the text %q. Give its caption, its heading or a cell, or read the text.", query.Within)
	case best.Like == nil:
		return false, refuse(code.NotFound, "There is no table, list or set of cards there. Read the text instead.")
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
	return script.Placed{}, tabs.ErrGone
}

// ReadRows reads the page that the table is on, and hands its rows to take part by part.
func (t *Turn) ReadRows(ctx context.Context, table *Table, take func(rows [][]string) error) error {
	t.allow(max(table.query.Timeout, tabs.Patience))
	d, err := t.documentOf(ctx, table)
	if err != nil {
		return public(err)
	}
	if table.query.Next != "" {
		if table.shown, err = d.GlanceAt(ctx, table.request.Like); err != nil {
			return public(err)
		}
	}
	err = t.readParts(ctx, d, table, take)
	if end := &table.end; err == nil && !table.query.Scroll && end.Unseen && !end.Last && end.Stated == 0 && table.Missing() == "" {
		if end.Endless = end.Sentinel; !end.Endless {
			end.Endless, err = d.HearsScrolling(ctx, end.Scroller)
		}
	}
	if _, ended := d.EndTable().Wait(ctx); err == nil && !errors.Is(ended, tabs.ErrGone) {
		err = ended
	}
	if table.pages++; table.pages == 1 {
		table.beganLate = table.end.Earlier
	}
	return public(err)
}

func (t *Turn) readParts(ctx context.Context, d script.Placed, table *Table, take func([][]string) error) error {
	request, limit := &table.request, table.query.Limit
	request.Scroll, request.ScrollOn, table.probed = table.query.Scroll, false, false
	table.onPage = request.Skip
	for read, grew := d.StartTable, time.Now(); ; read = d.MoreRows {
		// One row more than is wanted shows whether the limit is also the end.
		request.Most = limit - table.Count + 1
		t.allow(max(table.query.Timeout, tabs.Patience))
		part, err := read(ctx, *request)
		if err != nil {
			return err
		} else if part.Gone {
			return errTableChanged
		}
		rows := part.Rows[:min(len(part.Rows), limit-table.Count)]
		request.Columns, table.Columns, table.cut = part.Columns, part.Titles, len(rows) < len(part.Rows)
		table.Count, table.onPage = table.Count+len(rows), table.onPage+len(rows)
		if err := take(rows); err != nil || table.cut {
			return err
		}
		if len(rows) > 0 {
			grew = time.Now()
		}
		if part.End == nil && time.Since(grew) <= table.query.Timeout+tabs.Patience {
			continue
		} else if part.End == nil {
			part.End = &script.TableEnd{Undrawn: true}
		}
		table.end, table.Footer, table.Stated = *part.End, part.End.Footer, max(0, part.End.Stated)
		if !request.ScrollOn && table.mayGrow() {
			t.tab.WatchRequests(d.Session())
			request.ScrollOn, table.probed, grew = true, true, time.Now()
		} else if time.Since(grew) >= table.patience(t.isFetching()) {
			return nil
		} else if err := t.Pause(ctx); err != nil {
			return err
		}
	}
}

func (t *Turn) isFetching() bool { return t.tab.Traffic().Data > 0 }

// mayGrow reports whether scrolling past the last row may bring more. A pager says that it will not.
func (table *Table) mayGrow() bool {
	end := table.end
	isPaged := table.query.Next != "" || end.Later || end.Earlier || end.Last
	allRead := end.Stated > 0 && table.Count >= end.Stated
	return table.query.Scroll && !allRead && (end.Endless || !isPaged && (end.Unseen || end.Busy))
}

// patience is how long after the last row another is waited for.
func (table *Table) patience(fetching bool) time.Duration {
	switch end := table.end; {
	case !table.query.Scroll:
		return 0
	case end.Undrawn && !table.probed, table.probed && (end.Undrawn || end.Busy || fetching):
		return table.query.Timeout
	case table.probed && end.Endless:
		return endlessTime
	case table.probed:
		return fetchTime
	}
	return 0
}

// IsFull reports whether as many rows have been read as are wanted.
func (table *Table) IsFull() bool { return table.Count >= table.query.Limit }

// Missing says why there may be rows or cells that have not been read. It is empty only if the page shows no sign of any.
func (table *Table) Missing() string {
	switch end := table.end; {
	case table.cut:
		return fmt.Sprintf("it has more than the limit of %d rows", table.query.Limit)
	case (end.Undrawn || end.Hidden) && !table.query.Scroll:
		return "it draws only some of its rows or columns; a read step scrolls through it"
	case end.Undrawn || table.hadGaps:
		return "some rows were not drawn in time; allow more with timeoutMs"
	case end.Hidden:
		return "some rows are folded away, or some columns are not drawn"
	case table.Stated > 0 && table.Count == table.Stated:
		return ""
	}
	return table.missingElsewhere()
}

// missingElsewhere is about rows that this page does not hold.
func (table *Table) missingElsewhere() string {
	switch end := table.end; {
	case table.looped:
		return "next led back to a page that had been read"
	case end.Later, end.Onward && !table.ranOut && !table.isOnLastPage(), table.IsFull() && table.query.Next != "" && !table.ranOut:
		return table.whyLaterPagesAreUnread()
	case table.beganLate:
		return "it has earlier pages; go to the first one, then read with next"
	case table.Count < table.Stated:
		return fmt.Sprintf("the page says that it has %d rows", table.Stated)
	case end.Busy:
		return "the page is still loading it"
	case end.Endless && !table.probed:
		return "it may load more as it is scrolled; a read step scrolls through it"
	case end.Stated < 0:
		return "the page does not know how many rows it has"
	}
	return ""
}

func (table *Table) whyLaterPagesAreUnread() string {
	switch {
	case table.query.Next == "":
		return `it has more pages; use a read step with next, the control that turns the page (or "2" if they only have numbers)`
	case table.IsFull():
		return fmt.Sprintf("it has more pages after the limit of %d rows", table.query.Limit)
	}
	return "it has more pages, which next did not lead to"
}

// TextOf returns all that a control shows, with its line breaks and indentation.
func (t *Turn) TextOf(ctx context.Context, c Control) (string, error) {
	if c.document == nil {
		return c.Value, nil // a dialog's
	}
	t.allow(time.Minute)
	text, err := c.document.TextOf(ctx, c.handle)
	switch {
	case err != nil:
		return "", public(err)
	case text.Gone:
		return "", c.changed("it has left the page")
	case text.Sensitive:
		return "", refuse(code.Protected, "The %s holds a password, a secret, a card number or a code, so it is not read.", c.title())
	case text.Partial:
		t.note("The editor draws only some of its lines, and could not be scrolled through, so this is part of its text.")
	case text.Redrawn:
		t.note("The editor is read as it is drawn: a tab is spaces, and a wrapped line is several.")
	}
	return text.Text, nil
}
