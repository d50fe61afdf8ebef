// Package oracle starts a headless Chromium, and reads and changes its pages behind
// a server's back, so that tests and benchmarks need not take the server's word.
// The package serves this repository, and may change in any release.
package oracle

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
)

// LoopbackOnly is the flag that keeps a browser from resolving any other name.
const LoopbackOnly = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1"

// Chrome is a browser with a debugging port.
type Chrome struct {
	Port    string
	Process *os.Process
	// Home is the tab that it started with.
	Home *Tab
	// Stop returns once it has exited.
	Stop func()
}

// Launch starts the browser at path, which can reach only loopback. It gets an unused
// debugging pipe, and exits when that closes, so even a killed caller leaves no browser.
func Launch(ctx context.Context, path, profile string, env []string, flags ...string) (*Chrome, error) {
	cmd := exec.Command(path, append([]string{
		"--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync", LoopbackOnly,
		"--disable-background-networking", "--disable-component-update", "--use-mock-keychain", "--window-size=1280,900",
		"--remote-debugging-port=0", "--remote-debugging-pipe", "--user-data-dir=" + profile, "about:blank",
	}, flags...)...)
	if os.Geteuid() == 0 {
		cmd.Args = append(cmd.Args, "--no-sandbox")
	}
	commands, tether, err1 := os.Pipe()
	unread, replies, err2 := os.Pipe()
	cmd.Env, cmd.ExtraFiles = env, []*os.File{commands, replies}
	if err := errors.Join(err1, err2, os.MkdirAll(profile, 0o700), cmd.Start(), commands.Close(), replies.Close()); err != nil {
		return nil, fmt.Errorf("starting Chromium: %w", err)
	}
	alive, exit := context.WithCancelCause(context.Background())
	go func() { exit(fmt.Errorf("%s exited: %w", path, cmd.Wait())) }()
	c := &Chrome{Process: cmd.Process, Stop: func() {
		tether.Close()
		defer time.AfterFunc(2*time.Second, func() { _ = cmd.Process.Kill() }).Stop() // a page may be stuck on purpose
		<-alive.Done()
		unread.Close()
	}}
	err := Until(ctx, 5*time.Millisecond, func() (ready bool, err error) {
		text, _ := os.ReadFile(filepath.Join(profile, "DevToolsActivePort"))
		if c.Port, _, ready = strings.Cut(string(text), "\n"); !ready {
			return false, context.Cause(alive)
		}
		tabs, err := c.Tabs()
		if len(tabs) > 0 {
			c.Home, err = c.Attach(ctx, tabs[0].ID)
		}
		return c.Home != nil, err
	})
	if err != nil {
		c.Stop()
		return nil, fmt.Errorf("connecting to Chromium: %w", err)
	}
	return c, nil
}

// Endpoint is for --cdp-url.
func (c *Chrome) Endpoint() string { return "http://127.0.0.1:" + c.Port }

// TabInfo is Chrome's own record of a tab.
type TabInfo struct{ ID, Type, URL, Title string }

// Tabs lists the open tabs.
func (c *Chrome) Tabs() (tabs []TabInfo, err error) {
	response, err := (&http.Client{Transport: &http.Transport{DisableKeepAlives: true}, Timeout: Patience}).Get(c.Endpoint() + "/json")
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	err = json.NewDecoder(response.Body).Decode(&tabs)
	return slices.DeleteFunc(tabs, func(tab TabInfo) bool { return tab.Type != "page" }), err
}

// Patience bounds anything that could hang.
const Patience = 3 * time.Minute

// A Tab is a DevTools connection with no domain enabled.
type Tab struct {
	ID string

	mu   sync.Mutex
	conn *websocket.Conn
	sent int
}

// Attach connects to a tab or a frame.
func (c *Chrome) Attach(ctx context.Context, id string) (*Tab, error) {
	conn, _, err := websocket.Dial(ctx, c.Endpoint()+"/devtools/page/"+id, nil) //nolint:bodyclose // Dial owns the body
	if err != nil {
		return nil, err
	}
	conn.SetReadLimit(-1)
	return &Tab{ID: id, conn: conn}, nil
}

// Close ends the connection, not the tab.
func (t *Tab) Close() { _ = t.conn.CloseNow() }

// A refusal is Chrome's answer to a command that it did not carry out.
type refusal struct{ Message string }

func (r *refusal) Error() string { return r.Message }

// Send runs a command and decodes its result, unless result is nil.
func (t *Tab) Send(ctx context.Context, method string, params map[string]any, result any) error {
	ctx, cancel := context.WithTimeout(ctx, Patience)
	defer cancel()
	t.mu.Lock()
	defer t.mu.Unlock()
	t.sent++
	if err := wsjson.Write(ctx, t.conn, map[string]any{"id": t.sent, "method": method, "params": params}); err != nil {
		return err
	}
	for {
		var reply struct {
			ID     int
			Result json.RawMessage
			Error  *refusal
		}
		switch err := wsjson.Read(ctx, t.conn, &reply); {
		case err != nil:
			return err
		case reply.ID != t.sent:
		case reply.Error != nil:
			return fmt.Errorf("%s: %w", method, reply.Error)
		case result == nil:
			return nil
		default:
			return json.Unmarshal(reply.Result, result)
		}
	}
}

// Eval awaits a script, and decodes its value unless value is nil.
func (t *Tab) Eval(ctx context.Context, script string, value any) error {
	var reply struct {
		Result           struct{ Value json.RawMessage }
		ExceptionDetails *struct{ Exception struct{ Description string } }
	}
	switch err := t.Send(ctx, "Runtime.evaluate", map[string]any{"expression": script, "returnByValue": true, "awaitPromise": true}, &reply); {
	case err != nil:
		return err
	case reply.ExceptionDetails != nil:
		return errors.New(reply.ExceptionDetails.Exception.Description)
	case value == nil, reply.Result.Value == nil:
		return nil
	}
	return json.Unmarshal(reply.Result.Value, value)
}

// Await polls until a condition holds, across navigations.
func (t *Tab) Await(ctx context.Context, interval time.Duration, condition string) error {
	return Until(ctx, interval, func() (holds bool, err error) {
		err = t.Eval(ctx, "Boolean("+condition+")", &holds)
		if _, betweenDocuments := errors.AsType[*refusal](err); betweenDocuments {
			return false, nil
		}
		return holds, err
	})
}

// Until polls condition until it holds or fails.
func Until(ctx context.Context, interval time.Duration, condition func() (bool, error)) error {
	ctx, cancel := context.WithTimeout(ctx, Patience)
	defer cancel()
	for {
		if holds, err := condition(); holds || err != nil {
			return err
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(interval):
		}
	}
}
