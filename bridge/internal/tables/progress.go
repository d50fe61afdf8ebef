// Package tables keeps track of a table that is read part by part and page by page: whether more rows may come,
// whether a click has turned its page, and why it is not complete. It asks nothing of the page itself.
package tables

import (
	"fmt"
	"time"

	"fastbrowser/bridge/internal/proof"
	"fastbrowser/bridge/internal/script"
)

// Progress is how far a table has been read.
type Progress struct {
	// Scroll lets a list that draws only some of its rows be scrolled through.
	Scroll bool
	// Next is the name of the control that turns the page.
	Next string
	// Limit is the most rows to read, over all pages.
	Limit int
	// Timeout bounds the wait for more rows.
	Timeout time.Duration

	// Count is how many rows have been read, and Stated how many the page says that there are, if it does.
	Count, Stated int
	// End is that of the last page read; Cut says that the limit came before it.
	End script.TableEnd
	Cut bool
	// Probed says that the last page was scrolled past its end.
	Probed bool
	// TakesWheel says that a script moves the rows as the wheel turns, where nothing scrolls.
	TakesWheel bool
	// Pages counts those that were read, and OnPage the rows of the last.
	Pages, OnPage int
	// RanOut says that the control which had turned pages is gone or disabled.
	RanOut bool
	// Shown is the page that was read last.
	Shown script.Glance

	// latest is the table since the click, unchanged since steady.
	latest script.Glance
	steady time.Time
	seen   map[string]bool
	// beganLate says that the first page read was not the table's first; looped, that a page came twice.
	beganLate, looped, hadGaps bool
}

// Take counts a part's rows, and returns those that are within the limit.
func (table *Progress) Take(rows [][]string) [][]string {
	taken := rows[:min(len(rows), table.Limit-table.Count)]
	table.Cut = len(taken) < len(rows)
	table.Count, table.OnPage = table.Count+len(taken), table.OnPage+len(taken)
	return taken
}

// EndPage counts the page that has been read.
func (table *Progress) EndPage() {
	if table.Pages++; table.Pages == 1 {
		table.beganLate = table.End.Earlier
	}
}

// MayGrow reports whether scrolling past the last row may bring more. A pager says that it will not.
func (table *Progress) MayGrow() bool {
	end := table.End
	isPaged := table.Next != "" || end.Later || end.Earlier || end.Last
	allRead := end.Stated > 0 && table.Count >= end.Stated
	return table.Scroll && !allRead && (end.Endless || !isPaged && (end.Unseen || end.Busy))
}

// Patience is how long after the last row another is waited for.
func (table *Progress) Patience(fetching bool) time.Duration {
	switch end := table.End; {
	case !table.Scroll:
		return 0
	case end.Undrawn && !table.Probed, table.Probed && (end.Undrawn || end.Busy || fetching):
		return table.Timeout
	case table.Probed && end.Endless:
		return proof.LongestTimer // its markup says that more will come
	case table.Probed:
		return proof.Moment
	}
	return 0
}

// IsFull reports whether as many rows have been read as are wanted.
func (table *Progress) IsFull() bool { return table.Count >= table.Limit }

// Missing says why there may be rows or cells that have not been read. It is empty only if the page shows no sign of any.
func (table *Progress) Missing() string {
	switch end := table.End; {
	case table.Cut:
		return fmt.Sprintf("it has more than the limit of %d rows", table.Limit)
	case (end.Undrawn || end.Hidden) && !table.Scroll:
		return "it draws only some of its rows or columns; a read step scrolls through it"
	case end.Undrawn || table.hadGaps:
		return "some rows were not drawn in time; allow more with timeoutMs"
	case end.Hidden:
		return "some rows are folded away, or some columns are not drawn"
	case table.Stated > 0 && table.Count == table.Stated:
		return ""
	case table.TakesWheel:
		return "it moves its rows by the mouse wheel, and may have more than it draws; use the page's export, or narrow it with a filter"
	}
	return table.missingElsewhere()
}

// missingElsewhere is about rows that this page does not hold.
func (table *Progress) missingElsewhere() string {
	switch end := table.End; {
	case table.looped:
		return "next led back to a page that had been read"
	case end.Later, end.Onward && !table.RanOut && !table.IsOnLastPage(), table.IsFull() && table.Next != "" && !table.RanOut:
		return table.whyLaterPagesAreUnread()
	case table.beganLate:
		return "it has earlier pages; go to the first one, then read with next"
	case table.Count < table.Stated:
		return fmt.Sprintf("the page says that it has %d rows", table.Stated)
	case end.Busy:
		return "the page is still loading it"
	case end.Endless && !table.Probed:
		return "it may load more as it is scrolled; a read step scrolls through it"
	case end.Stated < 0:
		return "the page does not know how many rows it has"
	}
	return ""
}

func (table *Progress) whyLaterPagesAreUnread() string {
	switch {
	case table.Next == "":
		return `it has more pages; use a read step with next, the control that turns the page (or "2" if they only have numbers)`
	case table.IsFull():
		return fmt.Sprintf("it has more pages after the limit of %d rows", table.Limit)
	}
	return "it has more pages, which next did not lead to"
}

// IsOnLastPage believes a count beside the table only if it agrees with the rows.
func (table *Progress) IsOnLastPage() bool {
	return table.End.Last && (table.Stated == 0 || table.Count == table.Stated || table.beganLate && table.Count < table.Stated)
}
