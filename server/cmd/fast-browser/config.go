package main

import (
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"fastbrowser/approval"
	"fastbrowser/server/internal/clients"
	"fastbrowser/server/internal/config"
)

type configCommand struct {
	Client string `arg:"" optional:"" help:"One of ${clients}."`
}

// Run prints the snippet alone on standard output, so that it can be piped.
func (command configCommand) Run(in *invocation) error {
	if command.Client == "" {
		return usage(fmt.Errorf("name a client: one of %s", strings.Join(clients.Names(), ", ")))
	}
	current, path, err := in.openConfig()
	if err != nil {
		return err
	}
	c := current()
	// A client hides why its server did not start. The headers' variables may be set only there.
	trial := *c
	trial.CDPHeaders, trial.DownloadDir = nil, ""
	if err := checkBrowserFlags(&trial, in.log); err != nil {
		return usage(err)
	}

	target := clients.Server{Variables: c.Variables(), Unasked: c.Approval == string(approval.ModeOff)}
	if c.Transport == "stdio" {
		target.Args = in.overrides.Args(in.typed)
		if slices.Contains(in.typed, "config") {
			target.Args = append(target.Args, "--config", path)
		}
		target.Command, err = ownPath()
	} else {
		target.URL, target.SSE = endpointURL(c.Transport, dialAddress(c.Listen)), c.Transport == "sse"
		target.Token, _, err = config.Token()
	}
	if err != nil {
		return err
	}
	snippet, err := clients.Configure(command.Client, target)
	if err != nil {
		return usage(err)
	}

	fmt.Fprintf(os.Stderr, "Merge this into %s:\n\n", snippet.File)
	fmt.Print(snippet.Text)
	if untyped := slices.DeleteFunc(slices.Clone(in.overrides.Given), func(name string) bool { return slices.Contains(in.typed, name) }); len(untyped) > 0 && target.Command != "" {
		fmt.Fprintf(os.Stderr, "\nIt leaves out what only variables set here: --%s. Give those as flags if the server needs them.\n", strings.Join(untyped, ", --"))
	}
	if target.Token != "" {
		fmt.Fprintln(os.Stderr, "\nIt holds the server's token: keep it out of version control. Start the server yourself, with the same flags.")
	}
	return nil
}

// ownPath is absolute, because desktop clients do not have the shell's PATH. It
// prefers the name the program was called by: a package manager's link outlives
// the versioned file behind it.
func ownPath() (string, error) {
	if path, err := exec.LookPath(os.Args[0]); err == nil {
		return filepath.Abs(path)
	}
	return os.Executable()
}

// dialAddress is how this machine reaches a server that listens on address.
func dialAddress(address string) string {
	if host, port, _ := net.SplitHostPort(address); net.ParseIP(host).IsUnspecified() {
		return net.JoinHostPort("127.0.0.1", port)
	}
	return address
}
