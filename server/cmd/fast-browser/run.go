package main

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"fastbrowser/approval"
	"fastbrowser/bridge/code"
	"fastbrowser/server/internal/controller"
	"fastbrowser/server/internal/flow"
	"fastbrowser/server/internal/job"
	"fastbrowser/server/internal/result"
	"fastbrowser/server/internal/textfile"
)

// sheetFlags say how rows are read and told apart.
type sheetFlags struct {
	Sheet    string   `env:"-" placeholder:"NAME" help:"Take the rows from this sheet of the workbook."`
	Encoding string   `env:"-" placeholder:"NAME" help:"The encoding of a rows file that is not UTF-8, such as windows-1252."`
	Locale   string   `env:"-" placeholder:"TAG" help:"How the cells spell numbers and dates, such as de-DE."`
	Key      []string `env:"-" placeholder:"COLUMN" help:"The columns that identify a record. Default: all that the steps use."`
	Repeats  string   `env:"-" placeholder:"WHAT" help:"What to do with records that an earlier job has entered: skip or again."`
}

type runCommand struct {
	Plan string `arg:"" optional:"" help:"A flow's name, a JSON file with the arguments of fast_browser_run, or - for standard input."`
	Rows string `env:"-" placeholder:"FILE" help:"Run it once for each row of this CSV, TSV or XLSX file."`
	sheetFlags
	SignIn string `env:"-" placeholder:"FLOW" help:"Run this flow when the site signs the job out."`
	Out    string `env:"-" placeholder:"FILE" help:"Write each row's outcome, and what it read, to this CSV file."`
	Resume string `env:"-" placeholder:"JOB" help:"Go on with this job. It keeps its own steps, and takes mended cells from --rows."`
	JSON   bool   `env:"-" help:"Print the result as JSON."`

	// lesson, in place of Plan, names the flow that the person is to teach.
	lesson string
}

func (runCommand) Help() string {
	return "Exit codes: 0 completed; 1 stopped, or a row was rejected; 2 bad flags or plan; 3 not approved; 4 input was sent and its outcome is unproven, or a row is held, so do not retry blindly."
}

func (command runCommand) Run(ctx context.Context, in *invocation) error {
	given := &controller.Terminal{}
	args, err := command.arguments(given)
	if err != nil {
		return usage(err)
	}
	var unwritten error
	if command.Out != "" {
		results, err := job.OpenResults(command.Out)
		if err != nil {
			return usage(err)
		}
		given.Begin, given.Report = results.Follow, func(j *job.Job) { unwritten = results.Close(j) }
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

	caller := controller.Caller{ID: "terminal", Asker: app.terminalAsker(), Terminal: given}
	bar := &rowBar{}
	if command.Rows != "" || command.Resume != "" {
		caller.Progress, caller.Asking = bar.show, func(string) { bar.clear() }
	}
	reply := app.controller.Run(ctx, caller, args)
	bar.clear()
	err = command.report(in, reply)
	if unwritten != nil {
		in.log.Error("--out was not written; the job keeps its results, so give --resume with another --out", "cause", unwritten)
		return cmp.Or(err, error(exit{code: exitFailed})) // the exit code must still tell what was done
	}
	return err
}

// arguments returns those of fast_browser_run, and puts in given what only a terminal may give.
func (command runCommand) arguments(given *controller.Terminal) (json.RawMessage, error) {
	given.RowsFile = command.Rows
	switch {
	case command.Resume != "":
		// The command that began the job may be repeated with --resume added.
		return command.withFlags(object{"resume": command.Resume, "observe": false})
	case command.lesson != "":
		return command.withFlags(object{"teach": true, "save": command.lesson, "task": strings.NewReplacer("-", " ", "_", " ").Replace(command.lesson), "observe": false})
	case command.Plan == "":
		return nil, errors.New("give a flow's name or a plan file, or --resume JOB; fast-browser flows lists the flows")
	}
	if info, err := os.Stat(command.Plan); (err != nil || info.IsDir()) && command.Plan != "-" && !strings.ContainsAny(command.Plan, `./\`) {
		return command.withFlags(object{"flow": command.Plan, "observe": command.Rows == ""})
	}
	text, members, err := readPlan(command.Plan)
	switch {
	case err != nil:
		return nil, err
	case members["version"] != nil:
		f, err := flow.Parse(text)
		if given.Flow = &f; err != nil {
			return nil, fmt.Errorf("%s: %w", command.Plan, err)
		}
		members = map[string]json.RawMessage{}
	}
	if command.Rows != "" && members["observe"] == nil {
		members["observe"] = json.RawMessage("false")
	}
	args := object{}
	for name, value := range members {
		args[name] = value
	}
	return command.withFlags(args)
}

// withFlags puts the flags that say how to read the rows above a plan file's own.
func (command runCommand) withFlags(args object) (json.RawMessage, error) {
	for name, value := range map[string]string{"sheet": command.Sheet, "encoding": command.Encoding, "locale": command.Locale, "repeats": command.Repeats, "signIn": command.SignIn} {
		if value != "" {
			args[name] = value
		}
	}
	if command.Key != nil {
		args["key"] = command.Key
	}
	return json.Marshal(args)
}

func (a *app) terminalAsker() approval.Asker {
	switch {
	case a.askIn == "desktop":
		return approval.Desktop{}
	case isTerminal(os.Stdin):
		return newTerminal()
	case a.askIn == "client":
		return nil
	}
	return dialogInstead{}
}

func (command runCommand) report(in *invocation, reply result.Reply) error {
	run, _ := reply.Structured.(result.Result)
	if run.Rows != nil {
		reply.Text = command.summary(run)
	}
	if !command.JSON {
		fmt.Println(inert(reply.Text))
	} else if err := printJSON(os.Stdout, reply.Structured); err != nil {
		in.log.Error("printing the result", "error", err) // the exit code must still tell what was done
	}
	if run.Rows != nil {
		for _, line := range command.nextSteps(run) {
			fmt.Fprintln(os.Stderr, line)
		}
	}
	if command.Out != "" && run.Job == "" && run.Status == result.Completed {
		in.log.Warn("--out was not written: it is for a run with rows")
	}
	if code := exitCode(run); code != 0 {
		return exit{code: code}
	}
	return nil
}

// exitCode puts first what a script most needs to know: whether it may retry.
func exitCode(run result.Result) int {
	switch why := cmp.Or(run.Error, &result.Error{}).Code; {
	case run.Rows == nil && run.MutationState == result.Unverified, run.Rows != nil && run.Rows.Held > 0:
		return exitUnverified
	case run.Rows != nil && run.Rows.Rejected > 0:
		return exitFailed
	case run.Status == result.Completed:
		return 0
	case strings.HasPrefix(why, "approval_"), why == code.PolicyDenied:
		return exitUnapproved
	case why == code.Invalid && run.MutationState == result.NotAttempted:
		return exitUsage
	}
	return exitFailed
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
func readPlan(path string) (text []byte, members map[string]json.RawMessage, err error) {
	if path == "-" {
		path = "standard input"
		text, err = textfile.Decode(os.Stdin)
	} else {
		text, err = textfile.Read(path)
	}
	if err != nil {
		return nil, nil, fmt.Errorf("cannot read the plan: %w", err)
	}

	const shape = `a plan is one JSON object, {"task": "...", "steps": [...]}`
	err = json.Unmarshal(text, &members)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok && len(bytes.TrimSpace(text)) > 0 {
		line := textfile.Line(text, int(syntax.Offset)-1)
		return nil, nil, fmt.Errorf("%s:%d: %w; %s, with straight double quotes, no comments and no trailing commas", path, line, err, shape)
	}
	if err != nil || members == nil {
		return nil, nil, fmt.Errorf("%s: %s", path, shape)
	}
	return text, members, nil
}
