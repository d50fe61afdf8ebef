package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"fastbrowser/examples/oracle"
)

// A task is the same work for every server.
type task struct {
	name, title string
	remark      string // printed under its table
	path        string // what the home tab shows
	behind      int    // tabs to open behind it; if any, they are judged instead
	// work is what is timed. It is given the URLs of the tabs behind.
	work func(ctx context.Context, r *runner, behind []string) error
	// want is all that each judged page must have received.
	want []string
}

var tasks = []task{
	formTask("form", "Ten-step form: observe, 9 fills, click, verify", "/checkout", checkout),
	observeTask("observe-1k", 1_000),
	observeTask("observe-10k", 10_000),
	clickTask("click-10k", 10_000),
	formTask("flow", "Three pages: 5 fills, 3 navigations", "/journey/0", journey...),
	formTask("react", "Ten-step form in React", "/react", checkout),
	formTask("frame", "Cross-site frame: 2 fills, click, verify", "/framed",
		form{Fields: voucher.Fields, Button: voucher.Button, Proof: voucher.Proof, framed: true}),
	tabsTask("background", "Background tab: find it, 2 fills, click, verify", 1,
		"A server may bring the tab to the front."),
	tabsTask("tabs", "8 tabs at once: in each, 2 fills, click, verify", 8,
		"The calls for all tabs are sent at once where a call can name its tab. A session of agent-browser or Playwright MCP has one current tab, so there the tabs take turns."),
}

func formTask(name, title, path string, forms ...form) task {
	return task{name: name, title: title, path: path, want: values(forms...),
		work: func(ctx context.Context, r *runner, _ []string) error { return r.submit(ctx, "", forms...) }}
}

func observeTask(name string, controls int) task {
	return task{
		name: name, title: fmt.Sprintf("Observe %s controls", formatCount(controls)), path: fmt.Sprint("/table/", controls),
		remark: "fast-browser's observation is cut to a budget of 12,000 characters, with a count and a cursor for the rest; the others' are whole.",
		work: func(ctx context.Context, r *runner, _ []string) error {
			listing, err := r.observe(ctx)
			if err != nil {
				return err
			}
			return checkListing(listing, controls)
		},
	}
}

// checkListing accepts a listing of the table that starts at its first row, and
// either reaches its last or counts all its controls.
func checkListing(listing string, controls int) error {
	lists := func(row int) bool {
		return strings.Contains(listing, fmt.Sprintf("button %q", dispatchButton(row).Button))
	}
	if !lists(1) {
		return errors.New("wrong: the listing lacks the first row")
	}
	if !lists(controls/controlsPerRow) && !strings.Contains(listing, fmt.Sprintf(" of %d)", controls)) {
		return errors.New("wrong: the listing has neither the last row nor the right count")
	}
	return nil
}

func clickTask(name string, controls int) task {
	last := dispatchButton(controls / controlsPerRow)
	return task{
		name: name, title: fmt.Sprintf("Find and click the last of %s controls, verify", formatCount(controls)),
		remark: "The button's name is known. agent-browser and Playwright MCP are given it as a selector, which spares them a snapshot; Chrome DevTools MCP takes none.",
		path:   fmt.Sprint("/table/", controls), want: []string{last.Button},
		work: func(ctx context.Context, r *runner, _ []string) error { return r.click(ctx, last) },
	}
}

func tabsTask(name, title string, count int, remark string) task {
	return task{name: name, title: title, remark: remark, path: "/idle", behind: count, want: values(voucher),
		work: func(ctx context.Context, r *runner, behind []string) error {
			handles, err := r.tabs(ctx, behind)
			if err != nil {
				return err
			}
			var group errgroup.Group
			if !r.parallel {
				group.SetLimit(1)
			}
			for _, handle := range handles {
				group.Go(func() error { return r.submit(ctx, handle, voucher) })
			}
			return group.Wait()
		}}
}

func values(forms ...form) (all []string) {
	for _, f := range forms {
		for _, field := range f.Fields {
			all = append(all, field.Value)
		}
	}
	return all
}

// judge asks a page what it received, behind the server's back. It does not
// wait: a server that has said "done" must be done.
func (t task) judge(ctx context.Context, page *oracle.Tab) error {
	var received []string
	if err := page.Eval(ctx, "received", &received); err != nil {
		return fmt.Errorf("asking the page: %w", err)
	}
	if !slices.Equal(received, t.want) {
		return fmt.Errorf("wrong: the page received %q, not %q", received, t.want)
	}
	return nil
}
