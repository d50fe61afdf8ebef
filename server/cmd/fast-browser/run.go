package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"fastbrowser/approval"
	"fastbrowser/server/internal/plan"
	"fastbrowser/server/internal/textfile"
)

type runCommand struct {
	Plan string `arg:"" help:"A JSON file with the arguments of fast_browser_run, or - for standard input."`
	JSON bool   `env:"-" help:"Print the result as JSON."`
}

func (runCommand) Help() string {
	return "Exit codes: 0 completed; 1 stopped; 2 bad flags or plan; 3 not approved; 4 input was sent and its outcome is unproven, so do not retry blindly."
}

func (command runCommand) Run(ctx context.Context, in *invocation) error {
	args, err := readPlan(command.Plan)
	if err != nil {
		return usage(err)
	}
	current, _, err := in.openConfig()
	if err != nil {
		return err
	}
	app, err := in.newApp(current, "")
	if err != nil {
		return err
	}
	defer app.close()

	caller := plan.Caller{ID: "terminal", Asker: dialogInstead{}}
	switch {
	case app.askIn == "desktop":
		caller.Asker = approval.Desktop{}
	case isTerminal(os.Stdin):
		caller.Asker = newTerminal()
	case app.askIn == "client":
		caller.Asker = nil
	}
	reply := app.controller.Run(ctx, caller, args)

	if !command.JSON {
		fmt.Println(inert(reply.Text))
	} else if err := printJSON(os.Stdout, reply.Structured); err != nil {
		in.log.Error("printing the result", "error", err) // the exit code must still tell what was done
	}
	result, err := outcomeOf(reply.Structured)
	if err != nil {
		return exit{exitUnverified, err}
	}
	if code := result.exitCode(); code != 0 {
		return exit{code: code}
	}
	return nil
}

// printJSON also escapes what JSON allows raw but a terminal would obey.
func printJSON(out io.Writer, value any) error {
	encoded, err := json.Marshal(value)
	if err != nil {
		return err
	}
	var escaped strings.Builder
	for _, r := range string(encoded) {
		if steersTerminal(r) {
			fmt.Fprintf(&escaped, `\u%04x`, r)
		} else {
			escaped.WriteRune(r)
		}
	}
	_, err = fmt.Fprintln(out, escaped.String())
	return err
}

// dialogInstead asks on the desktop when there is no terminal.
type dialogInstead struct{ approval.Desktop }

func (d dialogInstead) CanAsk() error {
	if err := d.Desktop.CanAsk(); err != nil {
		return fmt.Errorf("%w: there is no terminal, and %w; run this in a terminal, or with --approval off and --allow-origin", approval.ErrUnavailable, err)
	}
	return nil
}

// readPlan checks only that the file is a JSON object. The controller checks
// the rest, as it does for an agent.
func readPlan(path string) (text json.RawMessage, err error) {
	if path == "-" {
		path = "standard input"
		text, err = textfile.Decode(os.Stdin)
	} else {
		text, err = textfile.Read(path)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot read the plan: %w", err)
	}

	const shape = `a plan is one JSON object, {"task": "...", "steps": [...]}`
	var members map[string]json.RawMessage
	err = json.Unmarshal(text, &members)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok && len(bytes.TrimSpace(text)) > 0 {
		line := textfile.Line(text, int(syntax.Offset)-1)
		return nil, fmt.Errorf("%s:%d: %w; %s, with straight double quotes, no comments and no trailing commas", path, line, err, shape)
	}
	if err != nil || members == nil {
		return nil, fmt.Errorf("%s: %s", path, shape)
	}
	return text, nil
}
