package main

import (
	"context"
	"encoding/json"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strconv"
	"strings"
	"time"

	"fastbrowser/examples/oracle"
)

var agentBrowserRef = regexp.MustCompile(`ref=(\w+)`)

// agentBrowser has a batch tool, but not in its default set.
type agentBrowser struct {
	*session
	batches bool
}

// An order is one command in both its forms: as a tool call, and as words in a batch.
type order struct {
	tool  string
	args  object
	words []string
}

var snapshotOrder = order{"snapshot", object{"interactive": true}, []string{"snapshot", "-i"}}

func clickOrder(selector string) order {
	return order{"click", object{"selector": selector}, []string{"click", selector}}
}

func waitOrder(text string) order {
	return order{"wait_for_text", object{"text": text}, []string{"wait", "--text", text}}
}

// carryOut returns text that includes the last order's.
func (d agentBrowser) carryOut(ctx context.Context, orders ...order) (text string, err error) {
	if d.batches && len(orders) > 1 {
		var commands [][]string
		for _, o := range orders {
			commands = append(commands, o.words)
		}
		text, err = d.call(ctx, "agent_browser_batch", object{"commands": commands, "bail": true, "omitCommand": true})
		// A batch answers in JSON, where a snapshot is one escaped string.
		return strings.NewReplacer(`\n`, "\n", `\"`, `"`).Replace(text), err
	}
	for _, o := range orders {
		if text, err = d.call(ctx, "agent_browser_"+o.tool, o.args); err != nil {
			break
		}
	}
	return text, err
}

func (d agentBrowser) observe(ctx context.Context) (string, error) {
	return d.carryOut(ctx, snapshotOrder)
}

func (d agentBrowser) submit(ctx context.Context, handle string, forms ...form) error {
	var orders []order
	if handle != "" {
		orders = append(orders, order{"tab_switch", object{"tab": handle}, []string{"tab", handle}})
	}
	for _, f := range forms {
		page, err := d.carryOut(ctx, append(orders, snapshotOrder)...)
		if err != nil {
			return err
		}
		refs, button, err := f.refs(page, agentBrowserRef)
		if err != nil {
			return err
		}
		orders = nil
		for i, field := range f.Fields {
			ref := "@" + refs[i]
			orders = append(orders, order{"fill", object{"selector": ref, "text": field.Value}, []string{"fill", ref, field.Value}})
		}
		orders = append(orders, clickOrder("@"+button), waitOrder(f.Proof))
	}
	_, err := d.carryOut(ctx, orders...)
	return err
}

// click needs no snapshot, as a selector may be an XPath.
func (d agentBrowser) click(ctx context.Context, f form) error {
	_, err := d.carryOut(ctx, clickOrder(fmt.Sprintf("xpath=//button[.=%q]", f.Button)), waitOrder(f.Proof))
	return err
}

func (d agentBrowser) tabs(ctx context.Context, urls []string) ([]string, error) {
	listing, err := d.call(ctx, "agent_browser_tab_list", object{})
	if err != nil {
		return nil, err
	}
	var reply struct {
		Data struct{ Tabs []struct{ TabID, URL string } }
	}
	if err := json.Unmarshal([]byte(listing), &reply); err != nil {
		return nil, err
	}
	var lines strings.Builder
	for _, tab := range reply.Data.Tabs {
		fmt.Fprintln(&lines, tab.TabID, tab.URL)
	}
	return pickAll(lines.String(), urls, firstWord)
}

// agentBrowserBinary is the native program, which starts faster than its Node wrapper.
func agentBrowserBinary(modules string) string {
	arch := strings.Replace(runtime.GOARCH, "amd64", "x64", 1)
	return filepath.Join(modules, "agent-browser", "bin", "agent-browser-"+runtime.GOOS+"-"+arch)
}

// daemonOf returns the id of the daemon that an agent-browser server started, or 0.
func daemonOf(server *exec.Cmd) int {
	text, _ := os.ReadFile(filepath.Join(server.Dir, "default.pid"))
	pid, _ := strconv.Atoi(strings.TrimSpace(string(text)))
	return pid
}

// stopDaemon ends the daemon, which outlives its server: by its own command, or else by its id.
func stopDaemon(server *exec.Cmd) {
	if daemonOf(server) == 0 {
		return
	}
	ctx, cancel := context.WithTimeout(context.Background(), 5*time.Second)
	defer cancel()
	cmd := exec.CommandContext(ctx, server.Path, "close")
	cmd.Dir, cmd.Env = server.Dir, server.Env
	_ = cmd.Run() // the daemon says that it has gone by removing its id
	if oracle.Until(ctx, 20*time.Millisecond, func() (bool, error) { return daemonOf(server) == 0, nil }) == nil {
		return
	}
	if pid := daemonOf(server); pid > 0 {
		log.Printf("killing agent-browser's daemon, process %d", pid)
		if daemon, err := os.FindProcess(pid); err == nil {
			_ = daemon.Kill() // it may have gone meanwhile
		}
	}
}
