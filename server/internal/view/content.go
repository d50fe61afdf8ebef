package view

import (
	"context"
	"strings"
	"time"

	"fastbrowser/bridge"
	"fastbrowser/bridge/code"
	"fastbrowser/server/internal/fault"
	"fastbrowser/server/internal/result"
	"fastbrowser/server/internal/step"
)

const (
	mostObservedRows = 10_000
	// observeWait lets a table that is loading finish.
	observeWait = 500 * time.Millisecond
	// textLife is how long a text view's later pages may come from the reading that gave the first.
	textLife = 2 * time.Minute
)

// content is a table or a text that has been read, from which a cursor gives the rest.
type content struct {
	page     bridge.Page
	table    *result.Table
	passages []string
	read     time.Time
}

// part returns what fits from start on, and where the rest begins: zero if there is none.
func (c *content) part(start, room int) (text string, table *result.Table, next int) {
	if c.table != nil {
		table = c.table.From(start, room)
		if next = start + len(table.Rows); next == len(c.table.Rows) {
			next = 0
		}
		return "", table, next
	}
	rest := c.passages[min(start, len(c.passages)):]
	n := result.Fitting(len(rest), room, func(i int) int { return result.JSONLength(rest[i]) })
	if text = strings.Join(rest[:n], ""); n < len(rest) {
		return text, nil, start + n
	}
	return strings.TrimSuffix(text, "\n"), nil, 0
}

// textOf redacts before it searches, so that find cannot spell a secret out.
func (v *Viewer) textOf(p bridge.Page, lines []string, find string) *content {
	for i, line := range lines {
		lines[i] = redactSpaced(line, v.Secrets.Text)
	}
	return &content{page: p, passages: passages(lines, find), read: time.Now()}
}

// ReportText puts what a read step has read in its report.
func (v *Viewer) ReportText(report *result.StepResult, lines []string) {
	v.report(report, v.textOf(bridge.Page{URL: v.Turn.URL()}, lines, ""))
}

// ReportTable does the same for the rows of a table, which it first saves if they are for a file. cut is what ended the reading early, if anything did.
func (v *Viewer) ReportTable(report *result.StepResult, table *bridge.Table, rows *Rows, cut error) (err error) {
	all := rows.content(table, cut)
	if rows.file != nil {
		all.table.File, err = rows.file.save(all.table.Columns, cut != nil)
		if cut != nil {
			v.PartialFile = all.table.File
		}
	}
	v.report(report, all)
	return err
}

func (v *Viewer) report(report *result.StepResult, all *content) {
	var next int
	if report.Text, report.Table, next = all.part(0, result.ReadBudget); next > 0 {
		report.Cursor = v.keepRest("", all, next)
	}
}

// readContent gives one page of the text view, of the table view, or of what a read step has left to a cursor.
func (v *Viewer) readContent(ctx context.Context, from cursor) (o result.Observation, err error) {
	isText := from.request.View == "text"
	if isText {
		from.content, err = v.textFor(ctx, from)
	} else if from.content == nil {
		from.content, err = v.drawnTable(ctx, from.request)
	}
	if err != nil {
		return o, err
	}
	o, from.url = v.frame(from.content.page), from.content.page.URL
	if isText && len(from.content.passages) == 0 && from.request.Find+from.request.Within != "" {
		o.Notes = append(o.Notes, "No text matches. Try fewer words, or leave out find and within.")
	}
	if o.Text, o.Table, from.line = from.content.part(from.line, o.Room(result.ObservationBudget)); from.line == 0 {
		return o, nil
	}
	if isText {
		o.Text = strings.TrimSuffix(o.Text, "\n")
		v.Memory.ForgetText() // a page's whole text is large, so only the latest is kept
	}
	v.cutAt(&o, from)
	return o, nil
}

// textFor reads the page, unless the cursor goes on in a reading that is still good.
func (v *Viewer) textFor(ctx context.Context, from cursor) (*content, error) {
	if from.content != nil && time.Since(from.content.read) < textLife && from.url == v.Turn.URL() {
		return from.content, nil
	}
	p, lines, err := v.Turn.Read(ctx, from.request.Within)
	if err == nil && from.line > 0 && from.url != p.URL {
		err = fault.New(code.Stale, "The tab has left the page that this cursor is for. Observe again without it.")
	}
	return v.textOf(p, lines, from.request.Find), err
}

// drawnTable scrolls nothing.
func (v *Viewer) drawnTable(ctx context.Context, request step.Observe) (*content, error) {
	table, err := v.Turn.FindTable(ctx, bridge.TableQuery{Within: request.Within, Limit: mostObservedRows, Timeout: observeWait})
	if err != nil {
		return nil, err
	}
	rows := &Rows{secrets: v.Secrets, words: strings.Fields(lowerInPlace(request.Find))}
	err = v.Turn.ReadRows(ctx, table, rows.Add)
	return rows.content(table, nil), err
}
