package bridge

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"
)

const mostFrames = 30

// placed is a readable document, and where it lies in the page.
type placed struct {
	*document
	title string
	// path is the position of each frame on the way down, and rank that of page/listing.js.
	path []int
	rank int
	// inside holds the regions that enclose the whole document.
	inside []string
	// alone is set by a survey that has no other document to ask.
	alone bool
}

// narrowing is what is left of a region's name for the script to look for.
func (p placed) narrowing(within string) string {
	if slices.Contains(p.inside, within) {
		return ""
	}
	return within
}

// layout is the page's readable documents, the top one first.
type layout struct {
	documents []placed
	// partial is set when a frame that may be read could not be, this time.
	partial bool
	// withheld are the frames on origins that are not allowed.
	withheld []withheldFrame
}

type withheldFrame struct {
	frame  *frame
	parent *document
}

// topDocument returns the tab's own document, if its origin is allowed.
func (t *Turn) topDocument(ctx context.Context) (*document, error) {
	tab := t.tab
	if err := read(tab, tab.trouble); err != nil {
		return nil, err
	}
	if err := tab.attach(ctx); err != nil {
		return nil, err
	}
	if setUp := read(tab, func() <-chan struct{} { return tab.setUp }); setUp != nil {
		if err := t.await(ctx, setUp); err != nil {
			return nil, err
		}
	}
	var top *frame
	var url string
	var errorPage bool
	tab.locked(func() {
		if top, url = tab.top(), tab.url(); top != nil {
			errorPage = top.errorPage
		}
	})
	switch {
	case top == nil:
		return nil, errGone
	case errorPage:
		return nil, errErrorPage
	case t.link.browser.policy.allows(url):
		return t.documentIn(ctx, top, originName(url), nil)
	case !isBlank(url):
		return nil, errOffOrigin
	case tab.opener != nil && read(tab, func() bool { return t.link.isAllowed(tab.opener) }):
		return t.documentIn(ctx, top, originName(read(tab, tab.opener.url)), nil)
	case tab.opener != nil:
		return nil, errOffOrigin // a blank pop-up is its opener's to write in
	default:
		return t.documentIn(ctx, top, "", nil)
	}
}

// layout finds the visible documents on allowed origins, and which of the regions hold each.
func (t *Turn) layout(ctx context.Context, regions ...string) (layout, error) {
	top, err := t.topDocument(ctx)
	if err != nil {
		return layout{}, err
	}
	regions = slices.DeleteFunc(slices.Clone(regions), func(within string) bool { return within == "" })
	l := layout{documents: []placed{{document: top, rank: 1}}}
	for i := 0; i < len(l.documents); i++ {
		if err := t.placeChildren(ctx, &l, l.documents[i], regions); err != nil && (i == 0 || !errors.Is(err, errGone)) {
			return layout{}, err
		}
	}
	return l, nil
}

func (t *Turn) placeChildren(ctx context.Context, l *layout, parent placed, regions []string) error {
	type child struct {
		frame  *frame
		origin string
	}
	var readable []child
	t.tab.locked(func() {
		for _, f := range t.tab.frames {
			if f.parent != parent.frame.id || f.errorPage {
				continue
			}
			switch inherits := f.session == parent.frame.session && (f.url == "" || strings.HasPrefix(f.url, "about:")); {
			case inherits:
				readable = append(readable, child{f, parent.origin})
			case t.link.browser.policy.allows(f.url):
				readable = append(readable, child{f, originName(f.url)})
			default:
				l.withheld = append(l.withheld, withheldFrame{f, parent.document})
			}
		}
	})
	if room := max(0, mostFrames-len(l.documents)); len(readable) > room {
		slices.SortFunc(readable, func(a, b child) int { return cmp.Compare(a.frame.id, b.frame.id) })
		readable, l.partial = readable[:room], true
		t.note(fmt.Sprintf("The page has more than %d frames; the rest are not read.", mostFrames))
	}
	var documents []*document
	var owners []int
	for _, c := range readable {
		switch d, err := t.documentIn(ctx, c.frame, c.origin, parent.document); {
		case errors.Is(err, errGone):
			l.partial = true
		case err != nil:
			return err
		default:
			documents, owners = append(documents, d), append(owners, d.owner)
		}
	}
	if len(documents) == 0 {
		return nil
	}
	places, err := call[[]struct {
		Visible bool     `json:"visible"`
		Title   string   `json:"title"`
		Order   int      `json:"order"`
		Rank    int      `json:"rank"`
		Inside  []string `json:"inside"`
	}](ctx, t, parent.document, "frames", map[string]any{"ids": owners, "regions": regions})
	first := len(l.documents)
	for i, place := range places {
		if place.Visible {
			l.documents = append(l.documents, placed{
				document: documents[i], title: place.Title, rank: parent.rankOf(place.Rank),
				path: append(slices.Clone(parent.path), place.Order), inside: slices.Concat(parent.inside, place.Inside),
			})
		}
	}
	slices.SortFunc(l.documents[first:], func(a, b placed) int { return slices.Compare(a.path, b.path) })
	return err
}

// rankOf turns a rank in this document into one in the page: a frame in a dialog, or off screen, takes its contents along.
func (p placed) rankOf(inner int) int {
	if p.rank == 1 {
		return inner
	}
	return p.rank
}

// noteWithheld names the origins of the frames that are not read.
func (t *Turn) noteWithheld(l layout) {
	var origins []string
	t.tab.locked(func() {
		for _, w := range l.withheld {
			if w.frame.url != "" {
				origins = append(origins, cmp.Or(originName(w.frame.url), "a data URL"))
			}
		}
	})
	slices.Sort(origins)
	if origins = slices.Compact(origins); len(origins) > 0 {
		t.note("Frames from origins that are not allowed are not read: " + strings.Join(origins[:min(len(origins), 5)], ", ") + ".")
	}
}

// steadily repeats a reading that a navigation cut short.
func (t *Turn) steadily(ctx context.Context, reading func() error) error {
	return t.until(ctx, time.Now().Add(2*time.Second), func() (bool, error) {
		err := reading()
		return !errors.Is(err, errGone), err
	})
}

// point is a place in a document's viewport, in CSS pixels.
type point struct {
	X float64 `json:"x"`
	Y float64 `json:"y"`
}

// surface checks that nothing in the documents above covers a point, and
// returns it as the document's own session must be told it.
func (t *Turn) surface(ctx context.Context, d *document, at point) (point, problem, error) {
	local := at
	for inner := d; inner.parent != nil; inner = inner.parent {
		outer, err := call[prepared](ctx, t, inner.parent, "throughFrame", map[string]any{"id": inner.owner, "x": at.X, "y": at.Y})
		if err != nil || outer.Problem.Kind != "" {
			return point{}, outer.Problem, err
		}
		if at = outer.Point; inner.parent.frame.session == d.frame.session {
			local = at
		}
	}
	return local, problem{}, nil
}
