package plan

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"fastbrowser/bridge"
	"fastbrowser/bridge/code"
)

const (
	// mostObservedRows and mostKeptBytes bound what is held for a cursor.
	mostObservedRows = 10_000
	mostKeptBytes    = 8 << 20
	// longestCell applies to results. A file has whole cells.
	longestCell = 4_000
	firstRows   = 5
	// observeWait lets a table that is loading finish.
	observeWait = 500 * time.Millisecond
)

// Table is the records of a table, a grid, a list or a set of cards.
type Table struct {
	Columns []string   `json:"columns"`
	Rows    [][]string `json:"rows"`
	Footer  [][]string `json:"footer,omitempty"`
	// Total counts the rows that were read, with those in File or behind the cursor. Stated is the page's own count, if that is more.
	Total    int    `json:"total"`
	Stated   int    `json:"stated,omitempty"`
	Complete bool   `json:"complete"`
	Missing  string `json:"missing,omitempty"`
	File     string `json:"file,omitempty"`
}

// kept is a table or a text that has been read, from which a cursor gives the rest.
type kept struct {
	page     bridge.Page
	table    *Table
	passages []string
}

// gathering takes a table's rows as they are read, with secrets hidden.
type gathering struct {
	secrets *secrets
	// words are those that a row must have.
	words []string
	// file, if set, gets the rows, and only the first are held.
	file *tableFile

	rows        [][]string
	count, size int
	clipped     bool
}

func (g *gathering) add(rows [][]string) error {
	redact := g.secrets.redactor().Text
	for _, row := range rows {
		for i, cell := range row {
			row[i] = redactSpaced(cell, redact)
		}
		if len(g.words) > 0 && !hasAll(strings.Join(row, " "), g.words) {
			continue
		}
		if g.size > mostKeptBytes {
			return refuse(code.Invalid, "The rows take more than %d MB. Read them with a read step that has file.", mostKeptBytes>>20)
		}
		if g.file != nil {
			if err := g.file.add(row); err != nil {
				return err
			}
		}
		if g.count++; g.file == nil || g.count <= firstRows {
			g.hold(row)
		}
	}
	return nil
}

func (g *gathering) hold(row []string) {
	for i, cell := range row {
		row[i] = clip(cell, longestCell)
		g.size, g.clipped = g.size+len(row[i]), g.clipped || g.file == nil && row[i] != cell
	}
	g.rows = append(g.rows, row)
}

// kept ends the gathering. err is what cut it short, if anything did.
func (g *gathering) kept(read *bridge.Table, err error) *kept {
	t := &Table{Columns: titled(g.secrets.redactAll(read.Columns)), Footer: read.Footer, Total: g.count, Missing: read.Missing()}
	for _, row := range g.rows {
		t.Rows = append(t.Rows, padded(row, len(t.Columns)))
	}
	if read.Stated > read.Count {
		t.Stated = read.Stated
	}
	if err != nil {
		t.Missing = "the reading failed after these rows"
	} else if g.clipped && t.Missing == "" {
		t.Missing = fmt.Sprintf("cells over %d characters are cut; a read step with file has them whole", longestCell)
	}
	return &kept{page: read.Page, table: t}
}

// titled numbers the columns of a table that has no titles.
func titled(columns []string) []string {
	titles := append([]string{}, columns...)
	if strings.Join(columns, "") == "" {
		for i := range titles {
			titles[i] = fmt.Sprintf("Column %d", i+1)
		}
	}
	return titles
}

// padded gives a row the columns that later rows have brought.
func padded(row []string, width int) []string {
	return append(row, make([]string, max(0, width-len(row)))...)
}

// tableFrom returns the rows that fit, and where the rest begin: zero if there is none.
func (k *kept) tableFrom(start, room int) (t *Table, next int) {
	t = new(*k.table)
	t.Rows = [][]string{}
	room -= jsonLength(t)
	for next = start; next < len(k.table.Rows); next++ {
		row := k.table.Rows[next]
		// One row always goes in, so that a cursor always moves on.
		if room -= max(jsonLength(row), length(rowText(row))) + 1; room < 0 && next > start && t.File == "" {
			t.Footer = nil
			return t, next
		}
		t.Rows = append(t.Rows, row)
	}
	t.Complete = t.Missing == ""
	return t, 0
}

// textFrom does the same for a text.
func (k *kept) textFrom(start, room int) (text string, next int) {
	for next = start; next < len(k.passages); next++ {
		if room -= jsonLength(k.passages[next]); room < 0 && next > start {
			return strings.Join(k.passages[start:next], ""), next
		}
	}
	return strings.TrimSuffix(strings.Join(k.passages[start:], ""), "\n"), 0
}

func (c *call) cursorInto(k *kept, next int) string {
	if next == 0 {
		return ""
	}
	return c.memory.keepCursor(cursor{request: observeRequest{View: "table", Tab: c.turn.Tab()}, kept: k, line: next})
}

// tableView gives the table that is drawn, or the next part of what a cursor has kept. It scrolls nothing.
func (c *call) tableView(ctx context.Context, from cursor) (Observation, error) {
	k := from.kept
	if k == nil {
		table, err := c.turn.FindTable(ctx, bridge.TableQuery{Within: from.request.Within, Limit: mostObservedRows, Timeout: observeWait})
		if err != nil {
			return Observation{}, err
		}
		rows := &gathering{secrets: c.secrets, words: strings.Fields(lowerInPlace(from.request.Find))}
		if err := c.turn.ReadRows(ctx, table, rows.add); err != nil {
			return Observation{}, err
		}
		k = rows.kept(table, nil)
	}
	o := c.frame(k.page)
	if room := roomIn(&o, budget); k.table != nil {
		o.Table, from.line = k.tableFrom(from.line, room)
	} else {
		o.Text, from.line = k.textFrom(from.line, room)
	}
	if from.kept = k; from.line > 0 {
		c.cutAt(&o, from)
	}
	return o, nil
}

// rowText quotes only the cells that could be taken for several, or for a new line.
func rowText(row []string) string {
	cells := slices.Clone(row)
	for i, cell := range cells {
		if quoted := strconv.Quote(cell); strings.Contains(cell, "|") || len(quoted) != len(cell)+2 {
			cells[i] = quoted
		}
	}
	return "> " + strings.Join(cells, " | ")
}

func (p *page) table(t *Table) {
	if t == nil {
		return
	}
	p.line("Table (%d of %d rows read, complete %t), its columns first:", len(t.Rows), t.Total, t.Complete)
	for _, row := range slices.Concat([][]string{t.Columns}, t.Rows) {
		p.line("%s", rowText(row))
	}
	for _, row := range t.Footer {
		p.line("Footer:\n%s", rowText(row))
	}
	if t.File != "" {
		p.line("All %d rows are in %q.", t.Total, t.File)
	}
	if t.Stated > 0 {
		p.line("The page counts %d rows.", t.Stated)
	}
	if t.Missing != "" {
		p.line("Not complete: %s.", t.Missing)
	}
}

// read writes what a read step gave.
func (p *page) read(s StepResult) {
	p.quote("Text", s.Text)
	p.table(s.Table)
	if s.Cursor != "" {
		p.line("There is more: observe with cursor %q.", s.Cursor)
	}
}
