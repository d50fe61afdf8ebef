package main

import (
	"context"
	"encoding/json"
	"fmt"
	"regexp"
)

var (
	playwrightRef = regexp.MustCompile(`ref=(\w+)`)
	playwrightTab = regexp.MustCompile(`^- (\d+):`)
)

// playwright fills a form in one call. Its actions put their snapshots in files,
// so seeing the proof or the next page takes a call.
type playwright struct{ *session }

func (d playwright) observe(ctx context.Context) (string, error) {
	return d.call(ctx, "browser_snapshot", object{})
}

func (d playwright) submit(ctx context.Context, handle string, forms ...form) error {
	if handle != "" {
		if _, err := d.call(ctx, "browser_tabs", object{"action": "select", "index": json.Number(handle)}); err != nil {
			return err
		}
	}
	for _, f := range forms {
		page, err := d.observe(ctx)
		if err != nil {
			return err
		}
		refs, button, err := f.refs(page, playwrightRef)
		if err != nil {
			return err
		}
		var fields []object
		for i, field := range f.Fields {
			fields = append(fields, object{"target": refs[i], "type": "textbox", "name": field.Name, "value": field.Value})
		}
		if _, err := d.call(ctx, "browser_fill_form", object{"fields": fields}); err != nil {
			return err
		}
		// A click waits for the navigation that it starts, so the next snapshot is its proof.
		if _, err := d.call(ctx, "browser_click", object{"target": button}); err != nil {
			return err
		}
	}
	return d.await(ctx, forms[len(forms)-1].Proof)
}

// click needs no snapshot, as a target may be a selector.
func (d playwright) click(ctx context.Context, f form) error {
	if _, err := d.call(ctx, "browser_click", object{"target": fmt.Sprintf("text=%q", f.Button)}); err != nil {
		return err
	}
	return d.await(ctx, f.Proof)
}

func (d playwright) await(ctx context.Context, text string) error {
	_, err := d.call(ctx, "browser_wait_for", object{"text": text})
	return err
}

func (d playwright) tabs(ctx context.Context, urls []string) ([]string, error) {
	listing, err := d.call(ctx, "browser_tabs", object{"action": "list"})
	if err != nil {
		return nil, err
	}
	return pickAll(listing, urls, playwrightTab)
}
