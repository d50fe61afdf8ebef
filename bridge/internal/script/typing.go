package script

import "context"

// Key asks for the guard to be armed for one more key of the typing that is under way.
type Key struct {
	Handle Handle `json:"handle"`
	Guard  int    `json:"guard"`
	Secret bool   `json:"secret,omitzero"`
	// Settle first lets an editor finish with the key before; SelectAll then selects all that it holds.
	Settle    bool `json:"settle,omitzero"`
	SelectAll bool `json:"selectAll,omitzero"`
	// Box is the one to focus, from 0, of a code that has one for each character.
	Box int `json:"box,omitzero"`
	// From is where a slider was before the last key. It is given a moment to move.
	From *float64 `json:"from,omitzero"`
}

// Slider is where a slider stands, and how far apart its ends are.
type Slider struct {
	Now  float64 `json:"now"`
	Span float64 `json:"span"`
	// Upright says to try Up and Down before Right and Left.
	Upright bool `json:"upright"`
}

// ArmKey arms the guard for one more key, if that would still go where it should.
func (d *Document) ArmKey(ctx context.Context, key Key) (Prepared, error) {
	return call[Prepared](ctx, d, "armKey", key)
}

// Rewrite returns, as Insert, all that a code editor must hold after a part of it is changed.
func (d *Document) Rewrite(ctx context.Context, p Preparation) (Prepared, error) {
	return call[Prepared](ctx, d, "rewrite", p)
}

// Highlight selects a phrase.
func (d *Document) Highlight(ctx context.Context, p Preparation) (Prepared, error) {
	return call[Prepared](ctx, d, "highlight", p)
}

// Closer says how an open list may be closed.
type Closer struct {
	// Escape is what has the focus, if that key would close the list and nothing more.
	Escape *Described `json:"escape"`
	// Toggle is its control, which the choice may have renamed, if a click on that would.
	Toggle *Described `json:"toggle"`
	// Unmoved says that nothing of the list has changed, or is about to, since it was first asked how to close it.
	Unmoved bool `json:"unmoved"`
	// Searched says that its control holds only what was typed to search it.
	Searched bool `json:"searched"`
}

// Closer is zero for a list that is closed.
func (d *Document) Closer(ctx context.Context, h Handle) (Closer, error) {
	return call[Closer](ctx, d, "closer", h)
}

// ClosePicker closes what the last fill has opened over this control, if that is what covers it.
func (d *Document) ClosePicker(covered Handle) { send[any](d, "closePicker", covered) }
