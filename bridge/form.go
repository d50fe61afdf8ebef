package bridge

import (
	"context"
	"time"

	"fastbrowser/bridge/internal/script"
)

// formPatience bounds a question to a page that has just described the control.
const formPatience = 5 * time.Second

// FormField is a field that shows something, but no password, card number or code.
type FormField = script.FormField

// FormOf returns what the control's form holds. With submits, it returns nothing unless the form has a button of one of those names.
func (t *Turn) FormOf(ctx context.Context, c Control, submits []string) ([]FormField, error) {
	if c.document == nil {
		return nil, nil
	}
	t.allow(max(formPatience, time.Until(t.deadline)))
	return c.document.FormValues(ctx, c.handle, submits)
}

// Is reports whether the control is that field.
func (c Control) Is(field FormField) bool { return c.document != nil && c.handle.ID == field.ID }

// LedFocus reports whether the input to one control has focused the other, which is a field of the same form or row.
func (t *Turn) LedFocus(ctx context.Context, from, to Control) bool {
	if to.document == nil || from.document != to.document {
		return false
	}
	led, err := to.document.LedFocus(ctx, from.handle, to.handle)
	return err == nil && led
}
