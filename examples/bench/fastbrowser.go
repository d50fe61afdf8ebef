package main

import (
	"context"
	"regexp"
)

var fastBrowserTab = regexp.MustCompile(`^Tab (\w+)`)

// fastBrowser sends one plan for each page. A run's result shows the next page.
type fastBrowser struct{ *session }

func (d fastBrowser) observe(ctx context.Context) (string, error) {
	return d.call(ctx, "fast_browser_observe", object{})
}

func (d fastBrowser) submit(ctx context.Context, handle string, forms ...form) error {
	page, err := d.call(ctx, "fast_browser_observe", inTab(handle, object{}))
	if err != nil {
		return err
	}
	for _, f := range forms {
		// The plan goes by names, but an agent must have seen them.
		if _, _, err := f.refs(page, firstWord); err != nil {
			return err
		}
		if page, err = d.run(ctx, handle, f); err != nil {
			return err
		}
	}
	return nil
}

func (d fastBrowser) click(ctx context.Context, f form) error {
	_, err := d.run(ctx, "", f)
	return err
}

func (d fastBrowser) run(ctx context.Context, handle string, f form) (string, error) {
	var steps []object
	for _, field := range f.Fields {
		steps = append(steps, object{"action": "fill", "target": field.Name, "value": field.Value})
	}
	steps = append(steps, object{"action": "click", "target": f.Button, "expect": object{"text": f.Proof}})
	return d.call(ctx, "fast_browser_run", inTab(handle, object{"task": f.Button, "steps": steps}))
}

func (d fastBrowser) tabs(ctx context.Context, urls []string) ([]string, error) {
	listing, err := d.observe(ctx)
	if err != nil {
		return nil, err
	}
	return pickAll(listing, urls, fastBrowserTab)
}

// comeHome names the home tab once the others have closed, for the server takes none in their place by itself.
func (d fastBrowser) comeHome(ctx context.Context) error {
	_, refusal := d.observe(ctx)
	if refusal == nil {
		return nil
	}
	home, err := pick(refusal.Error(), "/idle", fastBrowserTab)
	if err == nil {
		_, err = d.call(ctx, "fast_browser_observe", object{"tab": home})
	}
	return err
}

func inTab(handle string, args object) object {
	if handle != "" {
		args["tab"] = handle
	}
	return args
}
