package main

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"fastbrowser/examples/oracle"
)

// floor is the least that the work can cost with real input: it knows how the
// pages are built, and checks nothing but the proof.
type floor struct{ chrome *browser }

func (d floor) observe(ctx context.Context) (string, error) { return listControls(ctx, d.chrome.Home) }

func listControls(ctx context.Context, t *oracle.Tab) (listing string, err error) {
	err = t.Eval(ctx, `Array.from(document.querySelectorAll("a, button, input"),
		e => e.localName + ' "' + (e.ariaLabel ?? (e.textContent || e.parentNode.textContent)) + '"').join("\n")`, &listing)
	return listing, err
}

func (d floor) submit(ctx context.Context, handle string, forms ...form) (err error) {
	page := d.chrome.Home
	if handle != "" {
		if page, err = d.chrome.Attach(ctx, handle); err != nil {
			return err
		}
		defer page.Close()
	}
	for _, f := range forms {
		if err := d.complete(ctx, page, f); err != nil {
			return err
		}
	}
	return nil
}

func (d floor) complete(ctx context.Context, page *oracle.Tab, f form) error {
	owner := page
	if f.framed {
		frames, err := targets(ctx, page, "iframe")
		if err != nil || len(frames) != 1 {
			return errors.Join(err, fmt.Errorf("%d frames have a process of their own, not 1", len(frames)))
		}
		if owner, err = d.chrome.Attach(ctx, slices.Collect(maps.Values(frames))[0]); err != nil {
			return err
		}
		defer owner.Close()
	}
	if _, err := listControls(ctx, owner); err != nil {
		return err
	}
	for i, field := range f.Fields {
		if err := errors.Join(
			owner.Eval(ctx, fmt.Sprintf(`document.querySelectorAll("label input")[%d].focus()`, i), nil),
			owner.Send(ctx, "Input.insertText", object{"text": field.Value}, nil),
		); err != nil {
			return err
		}
	}
	return press(ctx, page, owner, f)
}

func (d floor) click(ctx context.Context, f form) error {
	return press(ctx, d.chrome.Home, d.chrome.Home, f)
}

// press clicks the button in owner, and waits for the proof in page.
func press(ctx context.Context, page, owner *oracle.Tab, f form) error {
	var at struct{ X, Y float64 }
	if err := owner.Eval(ctx, fmt.Sprintf(`{
		const button = [...document.querySelectorAll("button")].find(b => b.textContent === %q);
		button.scrollIntoViewIfNeeded();
		const box = button.getBoundingClientRect();
		({x: box.x + box.width / 2, y: box.y + box.height / 2});
	}`, f.Button), &at); err != nil {
		return err
	}
	for _, kind := range []string{"mousePressed", "mouseReleased"} {
		if err := owner.Send(ctx, "Input.dispatchMouseEvent", object{"type": kind, "x": at.X, "y": at.Y, "button": "left", "clickCount": 1}, nil); err != nil {
			return err
		}
	}
	return page.Await(ctx, 0, fmt.Sprintf(`document.readyState === "complete" &&
		[...document.querySelectorAll("h1, p")].some(e => e.textContent === %q)`, f.Proof))
}

func (d floor) tabs(ctx context.Context, urls []string) (handles []string, err error) {
	ids, err := targets(ctx, d.chrome.Home, "page")
	for _, url := range urls {
		handles = append(handles, ids[url])
	}
	return handles, err
}
