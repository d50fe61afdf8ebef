package bridge

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"fastbrowser/bridge/code"
	"fastbrowser/bridge/internal/proof"
	"fastbrowser/bridge/internal/refusal"
	"fastbrowser/bridge/internal/script"
)

const (
	// listingPart is how many controls are described at once: more than an observation has room for.
	listingPart = 200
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
	// Since is the [Page.Start] of an earlier listing. A long page then skips the controls that
	// have not changed; with Scrolled, only those that are off screen.
	Since    *Position
	Scrolled bool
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
	// SameDocument says that the View's Since is of this document. Skipped counts the controls that it spared.
	SameDocument bool
	Skipped      int
	// Standing is those of the turn's notes that say how the page is built, and so hold next time too.
	// Each maps to what it holds for: the page's address, or its origin.
	Standing map[string]string

	start Position
}

func (p Page) isEmpty() bool { return p.Total == 0 && p.Digest == "" }

// Position is a place in a listing.
type Position struct{ parts []listed }

// listed is one document's listing, and how far it has been read.
type listed struct {
	script.Placed
	id, offset, total int
	// described is where the part that is in hand ends.
	described int
	skipped   int
	left      []int
}

// InPageOrder returns the controls as they follow each other in the page, but with an open dialog's first.
func (p Page) InPageOrder() []Control {
	return slices.SortedStableFunc(slices.Values(p.Controls), func(a, b Control) int {
		return cmp.Or(min(a.rank, 1)-min(b.rank, 1), slices.Compare(a.path, b.path))
	})
}

// After returns the position that follows the first n controls, or nil if that is the end.
func (p Page) After(n int) *Position {
	next := Position{slices.Clone(p.start.parts)}
	more := false
	for i := range next.parts {
		part := &next.parts[i]
		part.offset = part.described
		if left := slices.IndexFunc(p.Controls[n:], func(c Control) bool { return c.document == part.Document }); left >= 0 {
			part.offset = p.Controls[n+left].offset
		}
		more = more || part.offset < part.total
	}
	if !more {
		return nil
	}
	return &next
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
	state := t.tab.State()
	arrived := t.acted && state.Navigated && !state.ErrorPage
	// A page that the run has just loaded may be drawing itself.
	err := t.until(ctx, time.Now().Add(proof.Patience), func() (bool, error) {
		err := t.look(ctx, &p, list)
		return err != nil || !arrived || !p.isEmpty(), err
	})
	slices.SortStableFunc(p.Controls, func(a, b Control) int { return a.rank - b.rank })
	return p, err
}

// look runs a reading, and describes in p the pages that have nothing to read.
func (t *Turn) look(ctx context.Context, p *Page, reading func() error) error {
	if t.run != 0 {
		t.allow(time.Second) // a step has had its time already
	}
	err := t.steadily(ctx, reading)
	switch d := t.openDialog(); {
	case errors.Is(err, refusal.ErrDialog) && d != nil:
		*p = Page{Controls: t.dialogControls(d), Dialog: d.Message, HasDialog: true, Title: t.tab.State().Title}
		p.Total, err = len(p.Controls), nil
	case errors.Is(err, refusal.ErrDialog) && t.URL() == "":
		err = script.ErrOffOrigin
	case errors.Is(err, script.ErrErrorPage):
		t.note(err.Error())
		err = nil
	}
	if i := slices.IndexFunc(t.notes, func(note string) bool { return strings.HasPrefix(note, withheldNote) }); i >= 0 {
		t.noteStanding(p, t.notes[i], t.Origin())
	}
	if t.Origin() == "https://accounts.google.com" && !t.browser.tabs.Attaches() {
		t.noteStanding(p, "Google refuses sign-in in a browser that a program has started. The operator can use their own, with --cdp-url auto.", t.Origin())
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
	for _, d := range l.Documents {
		part, err := t.listDocument(ctx, d, view)
		if err != nil && (d.Parent == nil || !errors.Is(err, refusal.ErrGone)) {
			return Page{}, err
		}
		t.addPart(&p, listed{Placed: d, id: part.ID, total: part.Total, skipped: part.Skipped, left: part.Left}, part)
		p.Skipped += part.Skipped
		p.SameDocument = p.SameDocument || d.Parent == nil && view.Since.listingIn(d.Document) != 0
		noRegion, p.Appeared = noRegion && part.NoRegion, append(p.Appeared, part.Appeared...)
		if part.Text != "" {
			digests = append(digests, part.Text)
		}
		for _, note := range part.Notes {
			t.noteStanding(&p, note, t.URL())
		}
		if part.Loading {
			t.note("The page is still loading.")
		}
		for _, first := range part.Scrollers {
			t.noteStanding(&p, "The list that shows \""+first+"\" scrolls, and may have more rows: scroll with one of its rows as the target.", t.URL())
		}
	}
	if noRegion {
		t.note("No row, card, group, dialog or frame has the text given in within.")
	}
	tellFramesApart(p.Controls, l)
	p.Digest = strings.Join(digests, "\n")
	return p, nil
}

func (t *Turn) listRequest(d script.Placed, view View) script.ListRequest {
	request := script.ListRequest{Find: view.Find, Within: d.Narrowing(view.Within), Limit: listingPart, Passwords: view.Passwords != nil && view.Passwords(d.Origin)}
	request.Since, request.Scrolled = view.Since.listingIn(d.Document), view.Scrolled
	if view.Appeared {
		request.Appeared = t.sinceRun()
	}
	return request
}

func (t *Turn) sinceRun() script.SinceRun { return script.SinceRun{Run: t.run, Resumed: t.resumed} }

// closingListing is the listing that came with the proof of a run's last step.
type closingListing struct {
	document *script.Document
	request  script.ListRequest
	listing  script.Listing
}

// listDocument spares the observation that closes a run a second reveal, unless the run brought new elements.
func (t *Turn) listDocument(ctx context.Context, d script.Placed, view View) (part script.Listing, err error) {
	request, closing := t.listRequest(d, view), t.closing
	if t.closing = (closingListing{}); t.run != 0 {
		if part = closing.listing; closing.document != d.Document || closing.request != request {
			part, err = d.Observe(ctx, request)
		}
		if err != nil || !part.Unrevealed {
			return part, err
		}
	}
	return d.RevealAndObserve(ctx, request)
}

func (t *Turn) continueListing(ctx context.Context, from Position) (Page, error) {
	var p Page
	expired := refusal.New(code.Stale, "The page has changed since that cursor was made. Observe again without it.")
	for _, kept := range from.parts {
		if kept.Tab() != t.tab || !kept.Frame.IsCurrent() {
			return Page{}, expired
		}
		part, err := kept.ListMore(ctx, kept.id, kept.offset, listingPart)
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

func (t *Turn) addPart(p *Page, kept listed, part script.Listing) {
	controlFrom := t.controlMaker(kept.Placed)
	p.Controls = slices.Grow(p.Controls, len(part.Controls))
	for i, d := range part.Controls {
		if d != nil {
			control := controlFrom(*d)
			control.offset = kept.offset + i
			p.Controls = append(p.Controls, control)
		}
	}
	if kept.Parent == nil {
		p.Title = part.Title
	}
	kept.described = kept.offset + len(part.Controls)
	p.Total += kept.total + kept.skipped
	p.start.parts = append(p.start.parts, kept)
}

// Read returns the readable content of the page, or of the region with the given text, line by line.
func (t *Turn) Read(ctx context.Context, within string) (p Page, lines []string, err error) {
	err = t.look(ctx, &p, func() error {
		lines = nil
		return t.eachDocument(ctx, within, func(d script.Placed) error {
			if err := d.Reveal(ctx, script.BeforeReading); err != nil {
				return err
			}
			text, err := d.Read(ctx, d.Narrowing(within))
			if d.Parent == nil {
				p.Title = text.Title
			} else if len(text.Lines) > 0 {
				lines = append(lines, "[frame: "+cmp.Or(d.Title, d.Origin)+"]")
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
	t.allow(time.Second)
	err := t.steadily(ctx, func() error {
		lines = nil
		return t.eachDocument(ctx, "", func(d script.Placed) error {
			part, err := d.Appeared(ctx, t.sinceRun())
			lines = append(lines, part...)
			return err
		})
	})
	return lines, err
}

// eachDocument passes over a frame that goes away meanwhile.
func (t *Turn) eachDocument(ctx context.Context, within string, visit func(script.Placed) error) error {
	l, err := t.layout(ctx, within)
	if err != nil {
		return err
	}
	t.noteWithheld(l)
	for _, d := range l.Documents {
		if err := visit(d); err != nil && (d.Parent == nil || !errors.Is(err, refusal.ErrGone)) {
			return err
		}
	}
	return nil
}

func (t *Turn) noteStanding(p *Page, note, scope string) {
	if t.note(note); p.Standing == nil {
		p.Standing = map[string]string{}
	}
	p.Standing[note] = scope
}

const withheldNote = "Frames from origins that are not allowed are not read: "

// noteWithheld names the origins of the frames that are not read.
func (t *Turn) noteWithheld(l script.Layout) {
	if origins := l.WithheldOrigins(); len(origins) > 0 {
		t.note(withheldNote + strings.Join(origins[:min(len(origins), 5)], ", ") + ".")
	}
}
