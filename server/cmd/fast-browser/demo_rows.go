package main

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/mark3labs/mcp-go/client"

	"fastbrowser/server/internal/result"
)

var demoSheet = [][]string{
	{"name", "seat", "vegetarian"},
	{"Ada", "007", "yes"},
	{"Grace", "012", "no"},
	{"Zoë", "031", "yes"},
	{"Katherine", "044", ""},
	{"Émilie", "058", "yes"},
}

// demoRows enters the sheet in one call, and reads the page's table in another.
func demoRows(ctx context.Context, agent *client.Client, origin string) error {
	fmt.Printf("\n%s %s\n", bold.paint("fast_browser_run"), faint.paint(fmt.Sprintf("a sheet of %d rows in one call; answer plan to allow them all", len(demoSheet)-1)))
	entered, err := succeed(ctx, agent, object{"task": "Add the guests", "rows": demoSheet, "steps": []object{
		{"action": "navigate", "value": origin + "/guests"},
		{"action": "fill", "target": "Name", "value": "{{name}}"},
		{"action": "fill", "target": "Seat", "value": "{{seat}}"},
		{"action": "check", "target": "Vegetarian", "if": "{{vegetarian}}"},
		{"action": "click", "target": "Add guest", "expect": object{"text": "{{name}} is on the list"}},
	}})
	if err != nil {
		return err
	}
	fmt.Printf("\n  %s %d of %d rows verified\n", green.paint("✓"), entered.Rows.Verified, entered.Rows.Total)

	start := time.Now()
	read, err := succeed(ctx, agent, object{"task": "Read the guest list", "steps": []object{{"action": "read", "value": "table"}}})
	if err != nil {
		return err
	}
	fmt.Printf("\n%s %s\n", bold.paint("fast_browser_run"), faint.paint(fmt.Sprintf("the page's table, read back in %d ms", time.Since(start).Milliseconds())))
	table := read.Steps[0].Table
	for _, row := range append([][]string{table.Columns}, table.Rows...) {
		for _, cell := range row {
			fmt.Printf("  %-10s", inert(cell))
		}
		fmt.Println()
	}
	return nil
}

// succeed goes on with a job that has paused, as it does while a person takes their time.
func succeed(ctx context.Context, agent *client.Client, args object) (result.Result, error) {
	run, err := call[result.Result](ctx, agent, "fast_browser_run", args)
	for err == nil && run.Status == result.Paused {
		run, err = call[result.Result](ctx, agent, "fast_browser_run", object{"resume": run.Job})
	}
	return run, cmp.Or(err, failure(run))
}
