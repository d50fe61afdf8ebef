package script

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/chromedp/cdproto/cdp"

	"fastbrowser/bridge/code"
	"fastbrowser/bridge/internal/origin"
	"fastbrowser/bridge/internal/refusal"
	"fastbrowser/bridge/internal/tabs"
)

// MostFrames is how many documents of one page are read.
const MostFrames = 30

// Why a tab is not read. These are told apart with errors.Is.
var (
	ErrOffOrigin = refusal.New(code.OriginNotAllowed, "The tab is on an origin that is not allowed, so it is not read. Navigate to an allowed one.")
	ErrErrorPage = refusal.New(code.NavigationFailed, "The tab shows the browser's error page. Navigate again, or elsewhere.")
)

// Placed is a readable document, and where it lies in the page.
type Placed struct {
	*Document
	Title string
	// Path is the position of each frame on the way down.
	Path []int
	// rank is that of page/view/listing.js, and zero for a document that is taken by itself.
	rank int
	// inside holds the regions that enclose the whole document.
	inside []string
}

// Narrowing is what is left of a region's name for the script to look for.
func (p Placed) Narrowing(within string) string {
	if slices.Contains(p.inside, within) {
		return ""
	}
	return within
}

// RankOf turns a rank in this document into one in the page: a frame in a dialog, or off screen, takes its contents along.
func (p Placed) RankOf(inner int) int {
	if p.rank == 1 {
		return inner
	}
	return p.rank
}

// Layout is the page's readable documents, the top one first.
type Layout struct {
	Documents []Placed
	// Partial is set when a frame that may be read could not be, this time; Crowded, when there are over MostFrames.
	Partial, Crowded bool
	// Unreadable are the frames that failed to load, and those that are withheld.
	Unreadable []cdp.FrameID
	// withheld are the frames on origins that are not allowed.
	withheld []withheldFrame
}

type withheldFrame struct {
	frame  *tabs.Frame
	parent *Document
}

// Top returns the tab's own document, if its origin is allowed.
func (h *Host) Top(ctx context.Context, tab *tabs.Tab) (*Document, error) {
	if err := tab.Ready(ctx); err != nil {
		return nil, err
	}
	state := tab.State()
	blank, isPopup := tabs.IsBlank(state.URL), tab.Opener() != nil
	switch {
	case state.Top == nil:
		return nil, refusal.ErrGone
	case state.ErrorPage:
		return nil, ErrErrorPage
	case state.Origin == "" && (!blank || isPopup):
		return nil, ErrOffOrigin
	}
	d, err := h.documentIn(ctx, state.Top, state.Origin, nil)
	if err != nil || !blank || !isPopup {
		return d, err
	}
	// It may have been opened by a frame, or by a page that its opener has since left.
	writer, err := call[string](ctx, d, "origin")
	if err == nil && writer != d.Origin {
		return nil, ErrOffOrigin
	}
	return d, err
}

// Layout finds the visible documents on allowed origins, and which of the regions hold each.
func (h *Host) Layout(ctx context.Context, tab *tabs.Tab, regions ...string) (Layout, error) {
	top, err := h.Top(ctx, tab)
	if err != nil {
		return Layout{}, err
	}
	regions = slices.DeleteFunc(slices.Clone(regions), func(within string) bool { return within == "" })
	l := Layout{Documents: []Placed{{Document: top, rank: 1}}}
	for i := 0; i < len(l.Documents); i++ {
		if err := l.placeChildren(ctx, l.Documents[i], regions); err != nil && (i == 0 || !errors.Is(err, refusal.ErrGone)) {
			return Layout{}, err
		}
	}
	return l, nil
}

// originOf returns the origin under which a child frame is read, if it may be.
func (d *Document) originOf(child *tabs.Frame) (name string, readable bool) {
	url := child.URL()
	// A sandbox gives a srcdoc frame a process of its own, but its parent still wrote it.
	if url == "about:srcdoc" || child.Session == d.Session() && (url == "" || strings.HasPrefix(url, "about:")) {
		return d.Origin, true
	}
	return origin.Name(url), d.host.policy.Allows(url)
}

func (l *Layout) readableChildren(ctx context.Context, parent *Document) (documents []*Document, err error) {
	for _, f := range parent.Frame.Children() {
		name, readable := parent.originOf(f)
		if failed := f.HasFailed(); failed || !readable {
			if l.Unreadable = append(l.Unreadable, f.ID); !failed {
				l.withheld = append(l.withheld, withheldFrame{f, parent})
			}
			continue
		}
		// Which come first is known only once they have the script, so more get it than are read.
		if len(documents) == 4*MostFrames {
			l.Crowded = true
			continue
		}
		switch d, err := parent.host.documentIn(ctx, f, name, parent); {
		case errors.Is(err, refusal.ErrGone):
			l.Partial = true
		case err != nil:
			return nil, err
		default:
			documents = append(documents, d)
		}
	}
	return documents, nil
}

func (l *Layout) placeChildren(ctx context.Context, parent Placed, regions []string) error {
	documents, err := l.readableChildren(ctx, parent.Document)
	if len(documents) == 0 {
		return err
	}
	var owners []int
	for _, d := range documents {
		owners = append(owners, d.owner)
	}
	places, err := call[[]struct {
		Visible bool     `json:"visible"`
		Title   string   `json:"title"`
		Order   int      `json:"order"`
		Rank    int      `json:"rank"`
		Inside  []string `json:"inside"`
	}](ctx, parent.Document, "frames", map[string]any{"ids": owners, "regions": regions})
	first := len(l.Documents)
	for i, place := range places {
		if place.Visible {
			l.Documents = append(l.Documents, Placed{
				Document: documents[i], Title: place.Title, rank: parent.RankOf(place.Rank),
				Path: append(slices.Clone(parent.Path), place.Order), inside: slices.Concat(parent.inside, place.Inside),
			})
		}
	}
	slices.SortFunc(l.Documents[first:], func(a, b Placed) int { return slices.Compare(a.Path, b.Path) })
	if len(l.Documents) > MostFrames {
		l.Documents, l.Crowded = l.Documents[:MostFrames], true
	}
	return err
}

// WithheldOrigins names the origins of the frames that are not read.
func (l Layout) WithheldOrigins() (origins []string) {
	for _, w := range l.withheld {
		if url := w.frame.URL(); url != "" {
			origins = append(origins, cmp.Or(origin.Name(url), "a data URL"))
		}
	}
	slices.Sort(origins)
	return slices.Compact(origins)
}

// BlankWithheld hides those frames until restore is called, which it must be even after an error.
func (l Layout) BlankWithheld(ctx context.Context) (restore func(), err error) {
	blanked := map[*Document][]int{}
	restore = func() {
		for d := range blanked {
			send[any](d, "blank", []int{})
		}
	}
	for _, w := range l.withheld {
		owner, err := w.parent.ownerOf(ctx, w.frame)
		if err != nil && !errors.Is(err, refusal.ErrGone) {
			return restore, err
		}
		blanked[w.parent] = append(blanked[w.parent], owner)
	}
	for d, owners := range blanked {
		if _, err := call[any](ctx, d, "blank", owners); err != nil {
			return restore, err
		}
	}
	return restore, nil
}

// Surface checks that nothing in the documents above covers a point, and
// returns it as the document's own session must be told it.
func (d *Document) Surface(ctx context.Context, at Point) (Point, Problem, error) {
	local := at
	for inner := d; inner.Parent != nil; inner = inner.Parent {
		outer, err := call[Prepared](ctx, inner.Parent, "throughFrame", map[string]any{"id": inner.owner, "x": at.X, "y": at.Y})
		if err != nil || outer.Problem.Kind != "" {
			return Point{}, outer.Problem, err
		}
		if at = outer.Point; inner.Parent.Session() == d.Session() {
			local = at
		}
	}
	return local, Problem{}, nil
}
