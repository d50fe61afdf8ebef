package main

import (
	"context"
	"fmt"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
)

// ours is the server that the ratios refer to.
const ours = "fast-browser"

// A driver does the work as a well-informed agent would with one server's
// tools, in as few calls as they allow. All keep the same rules: see each page
// before filling it, end by seeing the proof, and send no script.
type driver interface {
	// observe returns the server's listing of the page's controls.
	observe(ctx context.Context) (string, error)
	// submit works through forms, each of which leads to the next.
	// The handle "" is the tab that the browser started with.
	submit(ctx context.Context, handle string, forms ...form) error
	// click presses a button that is known by name alone.
	click(ctx context.Context, f form) error
	// tabs lists the open tabs, and returns the handles of those at these URLs.
	tabs(ctx context.Context, urls []string) ([]string, error)
}

// A server is one program in one setting.
type server struct {
	name    string
	setting string // for the report
	// command is nil for raw CDP.
	command func(b *bench, chrome *browser, home string) *exec.Cmd
	drive   func(*session, *browser) driver
	// parallel says that each call can name its tab, so tabs need not take turns.
	parallel bool
	daemon   bool
	// distant puts the delay of a network between it and its browser.
	distant bool
}

var (
	agentBrowserTuning = []string{"--tools", "core,debug"}
	playwrightTuning   = []string{"--timeout-settle", "0", "--snapshot-mode", "none", "--codegen", "none", "--no-webmcp"}
	devtoolsTuning     = []string{"--no-category-network", "--no-category-performance", "--no-category-emulation", "--no-category-memory", "--no-source-maps"}
)

var servers = []server{
	{
		name: ours, setting: "`--approval off`, as no peer asks; every other check is on", parallel: true,
		command: func(b *bench, chrome *browser, home string) *exec.Cmd {
			args := []string{"--cdp-url", chrome.Endpoint(), "--approval", "off", "--allow-origin", b.site.URL, "--allow-origin", crossSite(b.site.URL)}
			for _, app := range b.apps {
				args = append(args, "--allow-origin", app.origin)
			}
			return command(home, nil, b.binary, args...)
		},
		drive: func(s *session, _ *browser) driver { return fastBrowser{s} },
	},
	agentBrowserServer("agent-browser"),
	agentBrowserServer("agent-browser-tuned", agentBrowserTuning...),
	playwrightServer("playwright"),
	playwrightServer("playwright-tuned", playwrightTuning...),
	devtoolsServer("devtools"),
	devtoolsServer("devtools-tuned", devtoolsTuning...),
	{
		name: "raw-cdp", setting: "the floor: real input over a bare DevTools socket, with no MCP and no checks", parallel: true,
		drive: func(_ *session, chrome *browser) driver { return floor{chrome} },
	},
}

func agentBrowserServer(name string, flags ...string) server {
	return server{
		name: name, setting: setting("agent-browser", flags), daemon: true,
		command: func(b *bench, chrome *browser, home string) *exec.Cmd {
			env := []string{
				"AGENT_BROWSER_CDP=" + chrome.Port, "AGENT_BROWSER_SOCKET_DIR=" + home, "AGENT_BROWSER_NO_VERSION_CHECK=1",
				"AGENT_BROWSER_IDLE_TIMEOUT_MS=300000", // in case the benchmark is killed
			}
			return command(home, env, agentBrowserBinary(b.modules), append([]string{"mcp"}, flags...)...)
		},
		drive: func(s *session, _ *browser) driver { return agentBrowser{s, len(flags) > 0} },
	}
}

func playwrightServer(name string, flags ...string) server {
	return server{
		name: name, setting: setting("Playwright MCP", flags),
		command: func(b *bench, chrome *browser, home string) *exec.Cmd {
			script := filepath.Join(b.modules, ".bin", "playwright-mcp")
			return command(home, nil, "node", append([]string{script, "--cdp-endpoint", chrome.Endpoint()}, flags...)...)
		},
		drive: func(s *session, _ *browser) driver { return playwright{s} },
	}
}

func devtoolsServer(name string, flags ...string) server {
	return server{
		name: name, setting: setting("Chrome DevTools MCP", flags), parallel: true,
		command: func(b *bench, chrome *browser, home string) *exec.Cmd {
			args := []string{filepath.Join(b.modules, ".bin", "chrome-devtools-mcp"), "--browserUrl", chrome.Endpoint(), "--no-usage-statistics", "--no-performance-crux"}
			return command(home, []string{"CHROME_DEVTOOLS_MCP_NO_UPDATE_CHECKS=1"}, "node", append(args, flags...)...)
		},
		drive: func(s *session, _ *browser) driver { return devtools{s} },
	}
}

func setting(product string, flags []string) string {
	if len(flags) == 0 {
		return product + " with its defaults"
	}
	return fmt.Sprintf("%s with `%s`", product, strings.Join(flags, " "))
}

func command(home string, env []string, name string, args ...string) *exec.Cmd {
	cmd := exec.Command(name, args...)
	cmd.Dir, cmd.Env = home, cleanEnv(home, env...)
	return cmd
}

var firstWord = regexp.MustCompile(`^(\w+) `)

// pick returns what pattern captures on the first line of listing that holds label.
func pick(listing, label string, pattern *regexp.Regexp) (string, error) {
	for line := range strings.Lines(listing) {
		if strings.Contains(line, label) {
			if match := pattern.FindStringSubmatch(line); match != nil {
				return match[1], nil
			}
		}
	}
	return "", fmt.Errorf("%s is not in the listing", label)
}

func pickAll(listing string, labels []string, pattern *regexp.Regexp) (picked []string, err error) {
	picked = make([]string, len(labels))
	for i, label := range labels {
		if picked[i], err = pick(listing, label, pattern); err != nil {
			return nil, err
		}
	}
	return picked, nil
}

// refs finds a form's controls in a listing. All four servers print a control
// as its role and its quoted name.
func (f form) refs(listing string, pattern *regexp.Regexp) (fields []string, button string, err error) {
	var labels []string
	for _, field := range f.Fields {
		labels = append(labels, fmt.Sprintf("textbox %q", field.Name))
	}
	all, err := pickAll(listing, append(labels, fmt.Sprintf("button %q", f.Button)), pattern)
	if err != nil {
		return nil, "", err
	}
	return all[:len(labels)], all[len(labels)], nil
}
