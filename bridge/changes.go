package bridge

import (
	"slices"

	"fastbrowser/bridge/internal/script"
)

// What a caller needs to tell one observation from the one before.

// listingIn returns the id of the position's listing in a document, or zero.
func (p *Position) listingIn(d *script.Document) int {
	if p == nil {
		return 0
	}
	if i := slices.IndexFunc(p.parts, func(part listed) bool { return part.Document == d }); i >= 0 {
		return p.parts[i].id
	}
	return 0
}

// Start returns the position before the first control.
func (p Page) Start() *Position { return &Position{p.start.parts} }

// Skips reports whether a control of an earlier listing is among those that Skipped counts.
func (p Page) Skips(c Control) bool {
	i := slices.IndexFunc(p.start.parts, func(part listed) bool { return part.Document == c.document })
	if i < 0 || p.start.parts[i].skipped == 0 || slices.Contains(p.start.parts[i].left, c.handle.ID) {
		return false
	}
	return !slices.ContainsFunc(p.Controls, func(now Control) bool { return now.document == c.document && now.handle.ID == c.handle.ID })
}

// OnScreen reports whether the control was in the window, or in an open dialog, when it was listed.
func (c Control) OnScreen() bool { return c.rank < 2 }

// InFront reports whether it was in an open dialog or drawer.
func (c Control) InFront() bool { return c.rank == 0 }

// SharesDocument reports whether no navigation lies between the two.
func (c Control) SharesDocument(other Control) bool { return c.document == other.document }

// Renew makes a control outlive the input since it was described, unless its page has moved to another address.
// It is still checked against that first description before it is used.
func (t *Turn) Renew(c Control) Control {
	if c.tab == t.tab && c.document != nil && c.document.Frame.IsCurrent() && t.addressOf(c.document) == c.URL {
		c.epoch = t.tab.State().Epoch
	}
	return c
}
