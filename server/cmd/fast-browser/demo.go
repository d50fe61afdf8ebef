package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"os"
	"runtime"
	"time"

	"github.com/mark3labs/mcp-go/client"

	"fastbrowser/approval"
	"fastbrowser/examples/demosite"
	"fastbrowser/server/internal/config"
	"fastbrowser/server/internal/job"
	"fastbrowser/server/internal/result"
)

type demoCommand struct {
	Serve string `env:"-" placeholder:"ADDR" help:"Only serve the page, at an address such as 127.0.0.1:8080, for your own agent or plans."`
}

type object = map[string]any

func (command demoCommand) Run(ctx context.Context, in *invocation) error {
	listener, err := net.Listen("tcp", cmp.Or(command.Serve, "127.0.0.1:0"))
	if err != nil {
		return fmt.Errorf("cannot serve the demo page: %w; give --serve a free HOST:PORT", err)
	}
	site := &http.Server{Handler: demosite.Handler(), ReadHeaderTimeout: time.Minute}
	go site.Serve(listener) //nolint:errcheck // a page that is not served fails the demo's first step
	defer site.Close()
	origin := "http://" + listener.Addr().String()

	if command.Serve != "" {
		fmt.Printf("The demo page is at %s. Press Ctrl+C to stop.\n", origin)
		<-ctx.Done()
		return nil
	}

	current, _, err := in.openConfig()
	if err != nil {
		return err
	}
	// The demo borrows your models and your choice of browser, and can reach
	// nothing but its own page.
	c := *current()
	c.CDPURL, c.Isolated, c.StartURL, c.AllowOrigin = "", true, origin, config.List{origin}
	c.Approval, c.MaxSteps, c.Secrets, c.AuditLog = string(approval.ModeAction), 10, nil, ""
	if c.LogLevel == "info" {
		in.logLevel.Set(slog.LevelWarn) // the demo tells the story itself
	}
	app, err := in.newApp(func() *config.Config { return &c }, "")
	if err != nil {
		return err
	}
	defer app.close()
	// Its job is of no use afterwards, and would be refused as a repeat on a port that comes round again.
	scratch, err := os.MkdirTemp("", "fast-browser-demo-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	app.controller.Jobs, app.controller.Flows = job.Store(scratch), ""

	fmt.Printf("%s\nAn MCP client is about to fill in the page at %s.\n", bold.paint("fast-browser demo"), origin)
	person := &demoPerson{}
	if isTerminal(os.Stdin) {
		person.terminal = new(newTerminal())
	} else {
		fmt.Println("There is no terminal to ask in, so the demo approves the actions on its own page.")
	}
	agent, disconnect, err := connect(ctx, app.serverOptions(), person)
	if err != nil {
		return err
	}
	defer disconnect()

	if err := demoObserve(ctx, agent); err != nil {
		return err
	}
	if err := demoRun(ctx, agent, demoSteps(&c)); err != nil {
		return err
	}
	person.wholeJob = true
	if err := demoRows(ctx, agent, origin); err != nil {
		return err
	}
	fmt.Printf("\nNext, add it to your agent: %s config CLIENT\n", os.Args[0])
	fmt.Printf("Or enter a sheet's first row yourself, and it does the rest: %s teach NAME --rows FILE --start-url URL\n", os.Args[0])
	if person.terminal != nil && hasWindow(&c) {
		fmt.Print(faint.paint("Press Enter to close the browser. "))
		_, _ = person.terminal.readLine(ctx) // Ctrl+C does as well
	}
	return nil
}

func hasWindow(c *config.Config) bool {
	return !c.Headless && (runtime.GOOS == "darwin" || runtime.GOOS == "windows" || os.Getenv("DISPLAY")+os.Getenv("WAYLAND_DISPLAY") != "")
}

func demoSteps(c *config.Config) []object {
	greeting := object{"action": "fill", "describe": "the greeting box", "value": "Hello Ada, welcome aboard"}
	if c.ComposeModel != "" {
		delete(greeting, "value")
		greeting["compose"] = "Greet Ada warmly, in at most eight words"
	}
	if c.Selector == "exact" {
		greeting["describe"] = "Demo greeting"
	}
	return []object{
		{"action": "fill", "target": "Display name", "value": "Ada"},
		greeting,
		{"action": "click", "target": "Continue", "expect": object{"text": "Welcome, Ada"}},
	}
}

func demoObserve(ctx context.Context, agent *client.Client) error {
	start := time.Now()
	page, err := call[result.Observation](ctx, agent, "fast_browser_observe", object{})
	if err != nil {
		return err
	}
	if page.Error != nil {
		return errors.New(inert(page.Error.Message))
	}
	fmt.Printf("\n%s %s\n", bold.paint("fast_browser_observe"), faint.paint(fmt.Sprintf("%d ms, with starting the browser", time.Since(start).Milliseconds())))
	for _, control := range page.Controls {
		fmt.Printf("  %-8s %q\n", control.Role, control.Name)
	}
	fmt.Println(faint.paint("  The password field and the disabled button are left out."))
	return nil
}

func demoRun(ctx context.Context, agent *client.Client, steps []object) error {
	fmt.Printf("\n%s %s\n", bold.paint("fast_browser_run"), faint.paint(fmt.Sprintf("%d steps in one call", len(steps))))
	run, err := call[result.Result](ctx, agent, "fast_browser_run", object{"task": "Set up Ada's demo profile", "steps": steps})
	if err != nil {
		return err
	}

	fmt.Println()
	var working, waiting int64
	for i, step := range run.Steps {
		if step.Status != "completed" {
			fmt.Printf("  %s %s\n", red.paint("✗"), steps[i]["action"])
			continue
		}
		took := step.Ms.Select + step.Ms.Compose + step.Ms.Act
		working, waiting = working+took, waiting+step.Ms.Approval
		fmt.Printf("  %s %-5s %-16q %4d ms  %s\n", green.paint("✓"), steps[i]["action"], step.Control.Name, took,
			faint.paint("chosen by "+step.SelectedBy+"; "+step.Evidence))
	}
	if err := failure(run); err != nil {
		return err
	}
	fmt.Printf("\nVerified in %d ms, plus %d ms waiting for approval.\nThe page now says: %q\n", working, waiting, run.Appeared)
	return nil
}
