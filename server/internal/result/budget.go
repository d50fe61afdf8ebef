package result

import (
	"cmp"
	"encoding/json"
	"unicode/utf16"
	"unicode/utf8"
)

// The budgets, in the [Length] of either form.
const (
	ObservationBudget = 12_000
	// BriefBudget is for a run's observation and its new text together.
	BriefBudget = 4_000
	// ReadBudget is what a job keeps of one read step. An agent gets what fits in [WholeBudget].
	ReadBudget = 48_000
	// reserve is kept for what is added last: the status, the cursor, advice and word of an interrupted run.
	reserve = 400
)

// Clip cuts text to so many characters, the last of which then marks the cut.
func Clip(text string, limit int) string {
	if len(text) <= limit || utf8.RuneCountInString(text) <= limit {
		return text
	}
	return string([]rune(text)[:limit-1]) + "…"
}

// Length counts characters as JavaScript does, or more where they take many bytes.
func Length(text string) (n int) {
	for _, r := range text {
		n += utf16.RuneLen(r)
	}
	return max(n, lengthOfBytes(len(text)))
}

// lengthOfBytes keeps an observation within [WholeBudget] in any script, with room for its flows and notes.
func lengthOfBytes(n int) int { return (n*5 + 8) / 9 }

// JSONLength is the Length of a value's structured form.
func JSONLength(value any) int {
	encoded, _ := json.Marshal(value) // plain data
	return Length(string(encoded))
}

// TextLength is the Length of the control's line.
func (c Control) TextLength() int { return Length(c.text()) }

// TextLength is the Length of the observation's text form.
func (o Observation) TextLength() int { return Length(o.text()) }

// Room returns how much content fits, having cut the rest down if it took more than half.
func (o *Observation) Room(budget int) int {
	used := func() int { return max(JSONLength(o), o.TextLength()) + reserve }
	for limit := 1000; used() > budget/2 && limit > 20; limit /= 2 {
		o.Text, o.URL, o.Title = Clip(o.Text, limit), Clip(o.URL, limit), Clip(o.Title, limit)
		if o.Dialog != nil {
			o.Dialog = new(Clip(*o.Dialog, limit))
		}
		for i, tab := range o.Tabs {
			o.Tabs[i].URL, o.Tabs[i].Title = Clip(tab.URL, limit), Clip(tab.Title, limit)
		}
	}
	return budget - used()
}

// Fitting counts how many of n things there is room for. One always fits, so that a cursor always moves on.
func Fitting(n, room int, size func(i int) int) int {
	for i := range n {
		if room -= size(i); i > 0 && room < 0 {
			return i
		}
	}
	return n
}

// From returns the table with the rows from start on that fit. With a File, it has only a few, which all do.
func (t Table) From(start, room int) *Table {
	rows := t.Rows[start:]
	t.Rows = [][]string{}
	n := len(rows)
	if t.File == "" {
		n = Fitting(n, room-JSONLength(t), func(i int) int { return rowLength(rows[i]) })
	}
	if n == 1 && t.File == "" && room > ObservationBudget/4 && JSONLength(t)+rowLength(rows[0]) > room {
		rows = append([][]string{cutRow(rows[0], room-JSONLength(t)-len(rowWasCut))}, rows[1:]...)
		t.Missing = cmp.Or(t.Missing, rowWasCut)
	}
	if t.Rows, t.Complete = append(t.Rows, rows[:n]...), n == len(rows) && t.Missing == ""; n < len(rows) {
		t.Footer = nil
	}
	return &t
}

const rowWasCut = "a row is too long for one result, so its longest cells are cut; a read step with file has them whole"

func rowLength(row []string) int { return max(JSONLength(row), Length(rowText(row))) + 1 }

func cutRow(row []string, room int) []string {
	return clipAll(row, max(1, Largest(room, func(limit int) bool { return rowLength(clipAll(row, max(1, limit))) <= room })))
}
