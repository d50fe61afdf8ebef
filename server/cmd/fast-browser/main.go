// Command fast-browser is an MCP server that lets an agent operate Chrome,
// with the person's approval and with proof of each step.
package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"os/signal"
	"runtime/debug"
	"strings"
	"syscall"
	"time"

	"github.com/alecthomas/kong"
	"github.com/lmittmann/tint"

	"fastbrowser/server/internal/clients"
	"fastbrowser/server/internal/config"
	"fastbrowser/server/internal/redact"
)

const envPrefix = "FAST_BROWSER"

// Exit codes. Scripts rely on them to tell whether a retry is safe.
const (
	exitFailed     = 1 // for run: stopped, and all input sent is verified
	exitUsage      = 2 // a bad flag, config file or plan; nothing was done
	exitUnapproved = 3 // for run: a step was not approved
	exitUnverified = 4 // for run: input was sent and its outcome is unproven
)

// version is set by make for releases.
var version string

type commandLine struct {
	config.Settings
	ConfigFile string           `name:"config" placeholder:"FILE" help:"The TOML config file. Default: fast-browser/config.toml in your config folder."`
	Version    kong.VersionFlag `env:"-" help:"Print the version."`

	Serve  serveCommand  `cmd:"" default:"1" help:"Serve MCP. This is the default."`
	Demo   demoCommand   `cmd:"" help:"Watch a plan run on a built-in page."`
	Doctor doctorCommand `cmd:"" help:"Check the browser, settings, models and dialog."`
	Config configCommand `cmd:"" help:"Print an MCP client's configuration, with the flags you give here."`
	Run    runCommand    `cmd:"" help:"Run a flow or a plan file, asking in the terminal."`
	Teach  teachCommand  `cmd:"" help:"Enter the first row yourself, and have the others follow."`
	Flows  flowsCommand  `cmd:"" help:"List the saved flows."`
	Jobs   jobsCommand   `cmd:"" help:"List the jobs, or one job's held rows."`
}

// An invocation is what every command starts from.
type invocation struct {
	configFile string
	logOutput  redact.Writer
	overrides  config.Overrides
	typed      []string // the flags on the command line itself
	log        *slog.Logger
	logLevel   slog.LevelVar
}

// An exit ends the program with a code, and with a message unless the command
// has said all there is.
type exit struct {
	code int
	err  error
}

func (e exit) Error() string { return fmt.Sprint(e.err) }

func usage(err error) error { return exit{exitUsage, err} }

func main() {
	err := run()
	if err == nil {
		return
	}
	end, ok := errors.AsType[exit](err)
	if !ok {
		end = exit{exitFailed, err}
	}
	if end.err != nil {
		fmt.Fprintln(os.Stderr, "fast-browser:", end.err)
	}
	os.Exit(end.code)
}

func run() error {
	dropEmptyVariables()
	var line commandLine
	parsed, err := newParser(&line).Parse(os.Args[1:])
	if err != nil {
		return usage(fmt.Errorf("%w\nSee fast-browser --help", err))
	}

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	context.AfterFunc(ctx, stop) // a second signal ends the program at once
	// A client that vanishes must fail our write, not kill us before we have tidied up.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)

	parsed.BindTo(ctx, (*context.Context)(nil))
	return parsed.Run(newInvocation(&line, parsed))
}

func newParser(line *commandLine) *kong.Kong {
	return kong.Must(line,
		kong.Name("fast-browser"),
		kong.Description("An MCP server that lets an agent operate Chrome, with your approval and proof of each step.\n\n"+
			"A flag beats its variable, which beats the config file."),
		kong.DefaultEnvars(envPrefix),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true, FlagsLast: true}),
		kong.Vars{"version": "fast-browser " + buildVersion(), "clients": strings.Join(clients.Names(), ", ")},
	)
}

func newInvocation(line *commandLine, parsed *kong.Context) *invocation {
	in := &invocation{configFile: line.ConfigFile, overrides: config.Overrides{Settings: line.Settings}}
	for _, flag := range parsed.Flags() {
		if flag.Set {
			in.overrides.Given = append(in.overrides.Given, flag.Name)
		}
	}
	for _, element := range parsed.Path {
		if element.Flag != nil {
			in.typed = append(in.typed, element.Flag.Name)
		}
	}
	in.logOutput.To = os.Stderr
	in.log = slog.New(tint.NewTextHandler(&in.logOutput, &tint.Options{Level: &in.logLevel, TimeFormat: time.TimeOnly, NoColor: !colourful(os.Stderr)}))
	return in
}

// dropEmptyVariables makes a blank setting mean none, as in a client's
// half-filled env block.
func dropEmptyVariables() {
	for _, entry := range os.Environ() {
		if name, value, _ := strings.Cut(entry, "="); strings.HasPrefix(name, envPrefix) && strings.TrimSpace(value) == "" {
			_ = os.Unsetenv(name) // the name came from the environment, so it is valid
		}
	}
}

func buildVersion() string {
	if version != "" {
		return version
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
