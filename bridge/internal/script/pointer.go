package script

import (
	"context"
	"slices"
)

// BeginDrag tells the script what is to be dragged where.
func (d *Document) BeginDrag(ctx context.Context, source, target Handle, place string) error {
	_, err := call[any](ctx, d, "beginDrag", source, target, place)
	return err
}

// AwaitsHold reports whether the page seems to wait for the button to be held.
func (d *Document) AwaitsHold(ctx context.Context) (bool, error) {
	return call[bool](ctx, d, "awaitsHold")
}

// AimDrop says where the pointer must go. With Holds it is there, and the guard is armed for the drop.
func (d *Document) AimDrop(ctx context.Context, guard int) (Prepared, error) {
	return call[Prepared](ctx, d, "aimDrop", guard)
}

// EndDrag reports whether the guard cancelled the drop.
func (d *Document) EndDrag(ctx context.Context) (bool, error) { return call[bool](ctx, d, "endDrag") }

// Drops is how a control takes dropped files; empty if it does not.
type Drops string

// OnlyDrops is for a control that has no file input to open.
const OnlyDrops Drops = "only"

// TakesDrops holds an empty file over a control.
func (d *Document) TakesDrops(ctx context.Context, h Handle) (Drops, error) {
	return call[Drops](ctx, d, "takesDrops", h)
}

// AwaitDrop checks a control again, and arms the guard for a drop of files on it.
func (d *Document) AwaitDrop(ctx context.Context, h Handle, guard int) (Prepared, error) {
	return call[Prepared](ctx, d, "awaitDrop", h, guard)
}

// EndDrop gives the page its own way with drops again.
func (d *Document) EndDrop() { send[any](d, "endDrop") }

// AwayFromWords returns where to move the pointer, if it rests on a toast with these words.
func (d *Document) AwayFromWords(ctx context.Context, words string) (*Point, error) {
	return call[*Point](ctx, d, "awayFromWords", words)
}

// Scrolled is what came of scrolling.
type Scrolled struct {
	Moved bool `json:"moved"`
	// Rigid says that nothing in the document scrolls that way.
	Rigid bool `json:"rigid"`
	// Frame is the id of one that fills the window. It is left set if that could not be read.
	Frame int `json:"frame"`
}

func (d *Document) scroll(ctx context.Context, id int, direction string, frames bool) (Scrolled, error) {
	return call[Scrolled](ctx, d, "scroll", map[string]any{"id": id, "direction": direction, "frames": frames})
}

// ScrollAround scrolls the box around a control, which may be a box around its frame.
func (d *Document) ScrollAround(ctx context.Context, h Handle, direction string) (Scrolled, error) {
	s, err := d.scroll(ctx, h.ID, direction, false)
	if err == nil && s.Rigid && !s.Moved && d.Parent != nil {
		return d.Parent.ScrollAround(ctx, Handle{ID: d.owner}, direction)
	}
	return s, err
}

// Scroll scrolls what fills the window.
func (l Layout) Scroll(ctx context.Context, direction string) (Scrolled, error) {
	return l.scrollIn(ctx, l.Documents[0].Document, direction)
}

func (l Layout) scrollIn(ctx context.Context, d *Document, direction string) (Scrolled, error) {
	s, err := d.scroll(ctx, 0, direction, true)
	if err != nil || s.Frame == 0 {
		return s, err
	}
	if i := slices.IndexFunc(l.Documents, func(p Placed) bool { return p.Parent == d && p.owner == s.Frame }); i >= 0 {
		if s, err = l.scrollIn(ctx, l.Documents[i].Document, direction); err != nil || s.Moved {
			return s, err
		}
	}
	around, err := d.scroll(ctx, 0, direction, false)
	around.Frame = s.Frame
	return around, err
}

// Box is an area of a document's viewport.
type Box struct {
	Left   float64 `json:"left"`
	Top    float64 `json:"top"`
	Right  float64 `json:"right"`
	Bottom float64 `json:"bottom"`
}

type window struct {
	Point Point   `json:",inline"`
	Scale float64 `json:"scale"`
	Shown *Box    `json:"shown"`
}

// Boxes returns where each control is seen, in widths of the tab's window; nil for one that is not.
func (d *Document) Boxes(ctx context.Context, ids []int) ([]*Box, error) {
	boxes, err := call[[]*Box](ctx, d, "boxesOf", ids)
	for inner := d; inner != nil && err == nil; inner = inner.Parent {
		var w window
		if inner.Parent != nil {
			w, err = call[window](ctx, inner.Parent, "windowOf", inner.owner)
		} else if w, err = call[window](ctx, inner, "windowOf", 0); err == nil {
			w.Scale = 1 / w.Shown.Right
		}
		for i, b := range boxes {
			boxes[i] = w.outside(b)
		}
	}
	return boxes, err
}

// outside returns a box as the document around this window has it.
func (w window) outside(b *Box) *Box {
	if b == nil || w.Shown == nil {
		return nil
	}
	moved := Box{
		Left: max(w.Point.X+b.Left*w.Scale, w.Shown.Left), Top: max(w.Point.Y+b.Top*w.Scale, w.Shown.Top),
		Right: min(w.Point.X+b.Right*w.Scale, w.Shown.Right), Bottom: min(w.Point.Y+b.Bottom*w.Scale, w.Shown.Bottom),
	}
	if moved.Right <= moved.Left || moved.Bottom <= moved.Top {
		return nil
	}
	return &moved
}
