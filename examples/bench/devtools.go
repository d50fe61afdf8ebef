package main

import (
	"cmp"
	"context"
	"encoding/json"
	"regexp"
	"strings"
)

var (
	devtoolsRef = regexp.MustCompile(`uid=(\w+)`)
	devtoolsTab = regexp.MustCompile(`^(\d+):`)
)

// devtools fills a form in one call, and has each click return the page after it.
type devtools struct{ *session }

func (d devtools) callIn(ctx context.Context, handle, tool string, args object) (string, error) {
	args["pageId"] = json.Number(cmp.Or(handle, "1"))
	return d.call(ctx, tool, args)
}

func (d devtools) observe(ctx context.Context) (string, error) {
	return d.callIn(ctx, "", "take_snapshot", object{})
}

func (d devtools) submit(ctx context.Context, handle string, forms ...form) error {
	page, err := d.callIn(ctx, handle, "take_snapshot", object{})
	for _, f := range forms {
		if err == nil {
			page, err = d.complete(ctx, handle, page, f)
		}
	}
	return err
}

func (d devtools) complete(ctx context.Context, handle, page string, f form) (next string, err error) {
	refs, button, err := f.refs(page, devtoolsRef)
	if err != nil {
		return "", err
	}
	var elements []object
	for i, field := range f.Fields {
		elements = append(elements, object{"uid": refs[i], "value": field.Value})
	}
	if len(elements) > 0 {
		if _, err := d.callIn(ctx, handle, "fill_form", object{"elements": elements}); err != nil {
			return "", err
		}
	}
	next, err = d.callIn(ctx, handle, "click", object{"uid": button, "includeSnapshot": true})
	if err != nil || strings.Contains(next, f.Proof) {
		return next, err
	}
	return d.callIn(ctx, handle, "wait_for", object{"text": []string{f.Proof}})
}

// click needs a snapshot, the only source of a uid.
func (d devtools) click(ctx context.Context, f form) error { return d.submit(ctx, "", f) }

func (d devtools) tabs(ctx context.Context, urls []string) ([]string, error) {
	listing, err := d.call(ctx, "list_pages", object{})
	if err != nil {
		return nil, err
	}
	return pickAll(listing, urls, devtoolsTab)
}
