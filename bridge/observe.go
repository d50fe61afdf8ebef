package bridge

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"time"
)

const (
	// listingPart is how many controls are described at once: more than an observation has room for.
	listingPart = 200
	// drawingTime is how long a page that a run has just loaded may stay empty before it is reported so.
	drawingTime = time.Second
)

// View says which controls to list.
type View struct {
	// Find keeps the controls that have these words, and Within those in the region with this text.
	Find, Within string
	// Passwords says on which origins password fields are listed. Nil means none.
	Passwords func(origin string) bool
	// From continues an earlier listing, whose Find and Within still apply.
	From *Position
	// Appeared also asks for what [Turn.Appeared] returns.
	Appeared bool
}

// Page is what a tab shows.
type Page struct {
	URL, Title string
	// Controls is the start of the listing: an open dialog's, then those on screen, then the rest.
	Controls []Control
	// Total counts the whole listing.
	Total    int
	Digest   string
	Appeared []string
	// Dialog is the message of the open JavaScript dialog, if HasDialog.
	Dialog    string
	HasDialog bool

	start Position
}

func (p Page) isEmpty() bool { return p.Total == 0 && p.Digest == "" }

// Position is a place in a listing.
type Position struct{ parts []listed }

// listed is one document's listing, and how far it has been read.
type listed struct {
	placed
	id, offset, total int
	// described is where the part that is in hand ends.
	described int
}

// InPageOrder returns the controls as they follow each other in the page.
func (p Page) InPageOrder() []Control {
	return slices.SortedStableFunc(slices.Values(p.Controls), func(a, b Control) int { return slices.Compare(a.path, b.path) })
}

// After returns the position that follows the first n controls, or nil if that is the end.
func (p Page) After(n int) *Position {
	next := Position{slices.Clone(p.start.parts)}
	more := false
	for i := range next.parts {
		part := &next.parts[i]
		part.offset = part.described
		if left := slices.IndexFunc(p.Controls[n:], func(c Control) bool { return c.document == part.document }); left >= 0 {
			part.offset = p.Controls[n+left].offset
		}
		more = more || part.offset < part.total
	}
	if !more {
		return nil
	}
	return &next
}

type listRequest struct {
	Find      string   `json:"find"`
	Within    string   `json:"within"`
	Limit     int      `json:"limit"`
	Passwords bool     `json:"passwords"`
	Revealed  bool     `json:"revealed"`
	Appeared  sinceRun `json:"appeared,omitzero"`
}

type sinceRun struct {
	Run     int64 `json:"run"`
	Resumed bool  `json:"resumed"`
}

type listing struct {
	ID         int          `json:"listing"`
	Total      int          `json:"total"`
	Controls   []*described `json:"controls"`
	Title      string       `json:"title"`
	Text       string       `json:"text"`
	Scrollers  []string     `json:"scrollers"`
	Appeared   []string     `json:"appeared"`
	Notes      []string     `json:"notes"`
	Loading    bool         `json:"loading"`
	NoRegion   bool         `json:"noRegion"`
	Unrevealed bool         `json:"unrevealed"`
}

// Observe lists the page's controls. It sends no input and scrolls nothing.
func (t *Turn) Observe(ctx context.Context, view View) (Page, error) {
	var p Page
	list := func() (err error) {
		if view.From != nil {
			p, err = t.continueListing(ctx, *view.From)
		} else {
			p, err = t.startListing(ctx, view)
		}
		return err
	}
	arrived := t.acted && read(t.tab, func() bool { return t.tab.seen.navigated && !t.tab.isErrorPage() })
	err := t.until(ctx, time.Now().Add(drawingTime), func() (bool, error) {
		err := t.look(ctx, &p, list)
		return err != nil || !arrived || !p.isEmpty(), err
	})
	slices.SortStableFunc(p.Controls, func(a, b Control) int { return a.rank - b.rank })
	return p, err
}

// look runs a reading, and describes in p the pages that have nothing to read.
func (t *Turn) look(ctx context.Context, p *Page, reading func() error) error {
	if t.run != 0 {
		t.deadline = time.Now().Add(time.Second) // a step has had its time already
	}
	err := t.steadily(ctx, reading)
	switch d := t.openDialog(); {
	case errors.Is(err, errDialog) && d != nil:
		*p = Page{Controls: t.dialogControls(d), Dialog: d.message, HasDialog: true, Title: read(t.tab, func() string { return t.tab.title })}
		p.Total, err = len(p.Controls), nil
	case errors.Is(err, errDialog) && t.URL() == "":
		err = errOffOrigin
	case errors.Is(err, errErrorPage):
		t.note(err.Error())
		err = nil
	}
	if p.URL = t.URL(); err == nil && p.URL == "about:blank" && p.Total == 0 {
		t.note("The tab is blank. Run a navigate step to open a page.")
	}
	return err
}

func (t *Turn) startListing(ctx context.Context, view View) (Page, error) {
	l, err := t.layout(ctx, view.Within)
	if err != nil {
		return Page{}, err
	}
	t.noteWithheld(l)
	var p Page
	var digests []string
	noRegion := true
	for _, d := range l.documents {
		part, err := t.listDocument(ctx, d, view)
		if err != nil && (d.parent == nil || !errors.Is(err, errGone)) {
			return Page{}, err
		}
		t.addPart(&p, listed{placed: d, id: part.ID, total: part.Total}, part)
		noRegion, p.Appeared = noRegion && part.NoRegion, append(p.Appeared, part.Appeared...)
		if part.Text != "" {
			digests = append(digests, part.Text)
		}
		for _, note := range part.Notes {
			t.note(note)
		}
		if part.Loading {
			t.note("The page is still loading.")
		}
		for _, first := range part.Scrollers {
			t.note("The list that shows \"" + first + "\" scrolls, and may have more rows: scroll with one of its rows as the target.")
		}
	}
	if noRegion {
		t.note("No row, card, group, dialog or frame has the text given in within.")
	}
	tellFramesApart(p.Controls, l)
	p.Digest = strings.Join(digests, "\n")
	return p, nil
}

func (t *Turn) listRequest(d placed, view View) *listRequest {
	request := &listRequest{Find: view.Find, Within: d.narrowing(view.Within), Limit: listingPart, Passwords: view.Passwords != nil && view.Passwords(d.origin)}
	if view.Appeared {
		request.Appeared = sinceRun{t.run, t.resumed}
	}
	return request
}

// listDocument spares the observation that closes a run a second reveal, unless the run brought new elements.
func (t *Turn) listDocument(ctx context.Context, d placed, view View) (part listing, err error) {
	request := t.listRequest(d, view)
	if t.run != 0 {
		if ahead, ok := t.takeAhead(d.document, stepRequest{Observe: request}); ok {
			part = *ahead.Listing
		} else {
			part, err = call[listing](ctx, t, d.document, "observe", request)
		}
		if err != nil || !part.Unrevealed {
			return part, err
		}
	}
	if err := t.reveal(ctx, d.document, beforeListing); err != nil {
		return listing{}, err
	}
	request.Revealed = true
	return call[listing](ctx, t, d.document, "observe", request)
}

func (t *Turn) continueListing(ctx context.Context, from Position) (Page, error) {
	var p Page
	expired := refuse(codeStale, "The page has changed since that cursor was made. Observe again without it.")
	for _, kept := range from.parts {
		if kept.tab != t.tab || !read(t.tab, kept.isCurrent) {
			return Page{}, expired
		}
		part, err := call[listing](ctx, t, kept.document, "listMore", map[string]int{"listing": kept.id, "offset": kept.offset, "limit": listingPart})
		if err != nil {
			return Page{}, err
		}
		if part.ID != kept.id {
			return Page{}, expired
		}
		t.addPart(&p, kept, part)
	}
	return p, nil
}

func (t *Turn) addPart(p *Page, kept listed, part listing) {
	for i, d := range part.Controls {
		if d != nil {
			c := t.controlsFrom(kept.placed, *d)[0]
			c.offset = kept.offset + i
			p.Controls = append(p.Controls, c)
		}
	}
	if kept.parent == nil {
		p.Title = part.Title
	}
	kept.described = kept.offset + len(part.Controls)
	p.Total += kept.total
	p.start.parts = append(p.start.parts, kept)
}

// Read returns the readable content of the page, or of the region with the given text, line by line.
func (t *Turn) Read(ctx context.Context, within string) (p Page, lines []string, err error) {
	err = t.look(ctx, &p, func() error {
		lines = nil
		return t.eachDocument(ctx, within, func(d placed) error {
			if err := t.reveal(ctx, d.document, depth{everyHostUpTo: afterMiss.everyHostUpTo}); err != nil {
				return err
			}
			text, err := call[struct {
				Title string   `json:"title"`
				Lines []string `json:"lines"`
				Notes []string `json:"notes"`
			}](ctx, t, d.document, "read", d.narrowing(within))
			if d.parent == nil {
				p.Title = text.Title
			} else if len(text.Lines) > 0 {
				lines = append(lines, "[frame: "+cmp.Or(d.title, d.origin)+"]")
			}
			lines = append(lines, text.Lines...)
			for _, note := range text.Notes {
				t.note(note)
			}
			return err
		})
	})
	return p, lines, err
}

// Appeared returns the lines of text that this turn's steps brought onto the page.
func (t *Turn) Appeared(ctx context.Context) ([]string, error) {
	var lines []string
	t.deadline = time.Now().Add(time.Second)
	err := t.steadily(ctx, func() error {
		lines = nil
		return t.eachDocument(ctx, "", func(d placed) error {
			part, err := call[[]string](ctx, t, d.document, "appeared", sinceRun{t.run, t.resumed})
			lines = append(lines, part...)
			return err
		})
	})
	return lines, err
}

// eachDocument passes over a frame that goes away meanwhile.
func (t *Turn) eachDocument(ctx context.Context, within string, visit func(placed) error) error {
	l, err := t.layout(ctx, within)
	if err != nil {
		return err
	}
	t.noteWithheld(l)
	for _, d := range l.documents {
		if err := visit(d); err != nil && (d.parent == nil || !errors.Is(err, errGone)) {
			return err
		}
	}
	return nil
}
