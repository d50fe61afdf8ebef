package script

import "context"

// FormField is a field of a form, and what it shows. Hint says what one with no Name seems to be for.
type FormField struct {
	ID      int    `json:"id"`
	Name    string `json:"name"`
	Context string `json:"context"`
	Hint    string `json:"hint"`
	Value   string `json:"value"`
}

// FormValues reads the control's form, if submits is empty or names one of its buttons.
func (d *Document) FormValues(ctx context.Context, h Handle, submits []string) ([]FormField, error) {
	return call[[]FormField](ctx, d, "formValues", map[string]any{"id": h.ID, "submits": submits})
}

// LedFocus reports whether the input to one control has focused the other, in its form or row.
func (d *Document) LedFocus(ctx context.Context, from, to Handle) (bool, error) {
	return call[bool](ctx, d, "ledFocus", map[string]int{"from": from.ID, "to": to.ID})
}
