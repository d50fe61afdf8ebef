package bridge

import (
	"context"
	"time"

	"fastbrowser/bridge/code"
	"fastbrowser/bridge/internal/refusal"
)

// TextOf returns all that a control shows, with its line breaks and indentation.
func (t *Turn) TextOf(ctx context.Context, c Control) (string, error) {
	if c.document == nil {
		return c.Value, nil // a dialog's
	}
	t.allow(time.Minute)
	text, err := c.document.TextOf(ctx, c.handle)
	switch {
	case err != nil:
		return "", err
	case text.Gone:
		return "", c.changed("it has left the page")
	case text.Sensitive:
		return "", refusal.New(code.Protected, "The %s holds a password, a secret, a card number or a code, so it is not read.", c.title())
	case text.Partial:
		t.note("The editor draws only some of its lines, and could not be scrolled through, so this is part of its text.")
	case text.Redrawn:
		t.note("The editor is read as it is drawn: a tab is spaces, and a wrapped line is several.")
	}
	return text.Text, nil
}

// AddressOf returns where a link leads, or nothing for any other control.
func (t *Turn) AddressOf(ctx context.Context, c Control) (string, error) {
	if c.document == nil {
		return "", nil
	}
	return c.document.AddressOf(ctx, c.handle)
}
