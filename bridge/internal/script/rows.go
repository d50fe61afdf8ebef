package script

import "context"

// Misfits says, for each text, why a field could not take it. It is empty where the page does not tell.
func (d *Document) Misfits(ctx context.Context, h Handle, texts []string, chooses, reformats bool) ([]string, error) {
	return call[[]string](ctx, d, "misfits", map[string]any{"handle": h, "texts": texts, "chooses": chooses, "reformats": reformats})
}

// IsPartlyNamed reports whether within, which has these cells, is only part of a text of the control's record.
func (d *Document) IsPartlyNamed(ctx context.Context, h Handle, within string, cells []string) (bool, error) {
	return call[bool](ctx, d, "isPartlyNamed", map[string]any{"handle": h, "within": within, "cells": cells})
}

// UnsentFor has the browser's own reasons for not sending a form.
func (d *Document) UnsentFor(ctx context.Context) ([]string, error) {
	return call[[]string](ctx, d, "unsentFor")
}
