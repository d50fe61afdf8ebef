package rig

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
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"fastbrowser/bridge"
)

const loopbackOnly = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1"

// Chrome is a headless browser with a debugging port. Its first tab is embedded.
type Chrome struct {
	*Tab
	Endpoint string // for --cdp-url
	Profile  string
	Process  *os.Process
}

// StartChrome starts a browser that can resolve only loopback names, and loads url.
func StartChrome(t testing.TB, url string) *Chrome {
	t.Helper()
	path := findBrowser(t)
	c := &Chrome{Profile: ScratchDir(t)}
	cmd := exec.Command(path,
		"--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync",
		"--disable-background-networking", "--disable-component-update", "--use-mock-keychain",
		loopbackOnly,
		"--window-size=1280,900", "--remote-debugging-port=0", "--user-data-dir="+c.Profile, "about:blank")
	if os.Geteuid() == 0 {
		cmd.Args = append(cmd.Args, "--no-sandbox")
	}
	cmd.Env = CleanEnv(c.Profile)
	exited := startTethered(t, cmd)
	c.Process = cmd.Process

	Until(t, "Chromium has opened its debugging port", func() bool {
		select {
		case <-exited:
			t.Fatalf("%s exited at once: %v", path, cmd.ProcessState)
		default:
		}
		text, _ := os.ReadFile(filepath.Join(c.Profile, "DevToolsActivePort"))
		port, _, whole := strings.Cut(string(text), "\n")
		c.Endpoint = "http://127.0.0.1:" + port
		return whole
	})
	var tabs []TabInfo
	Until(t, "Chromium has a tab", func() bool {
		tabs = c.tabs(t)
		return len(tabs) > 0
	})
	c.Tab = dialTab(t, tabs[0])
	c.Go(url)
	return c
}

// Launcher returns a program for --browser. It starts a browser that can resolve
// only loopback names, and leaves its process id and environment in dir, as pid and env.
func Launcher(t testing.TB, dir string) string {
	t.Helper()
	path := filepath.Join(dir, "launcher")
	script := fmt.Sprintf("#!/bin/sh\ncd %q\necho $$ >pid\nenv >env\nexec %q --disable-gpu %q \"$@\"\n", dir, findBrowser(t), loopbackOnly)
	if err := os.WriteFile(path, []byte(script), 0o700); err != nil {
		t.Fatal(err)
	}
	return path
}

func findBrowser(t testing.TB) string {
	t.Helper()
	path, err := bridge.FindBrowser()
	if err != nil {
		t.Fatalf("these tests need Chromium, which \"make test\" installs: %v", err)
	}
	return path
}

// startTethered gives Chrome an unused debugging pipe. It exits when that
// closes, so even a killed test leaves no browser behind.
func startTethered(t testing.TB, cmd *exec.Cmd) (exited <-chan struct{}) {
	t.Helper()
	commands, tether, err1 := os.Pipe()
	unread, replies, err2 := os.Pipe()
	cmd.Args = append(cmd.Args, "--remote-debugging-pipe")
	cmd.ExtraFiles = []*os.File{commands, replies}
	if err := errors.Join(err1, err2, cmd.Start(), commands.Close(), replies.Close()); err != nil {
		t.Fatalf("starting Chromium: %v", err)
	}
	done := make(chan struct{})
	go func() {
		_ = cmd.Wait() // tests may kill it
		close(done)
	}()
	t.Cleanup(func() {
		tether.Close()
		defer unread.Close()
		select {
		case <-done:
		case <-time.After(2 * time.Second): // a page may be stuck on purpose
			_ = cmd.Process.Kill()
			<-done
		}
	})
	return done
}

// TabInfo is Chrome's own record of a tab.
type TabInfo struct {
	ID, Type, URL, Title string
	WebSocketDebuggerURL string
}

// Tabs lists the open tabs.
func (c *Chrome) Tabs() []TabInfo {
	c.t.Helper()
	return c.tabs(c.t)
}

func (c *Chrome) tabs(t testing.TB) (tabs []TabInfo) {
	t.Helper()
	response, err := (&http.Client{Transport: &http.Transport{DisableKeepAlives: true}, Timeout: patience}).Get(c.Endpoint + "/json")
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	if err := json.NewDecoder(response.Body).Decode(&tabs); err != nil {
		t.Fatal(err)
	}
	return slices.DeleteFunc(tabs, func(tab TabInfo) bool { return tab.Type != "page" })
}

// NewTab opens url in another tab.
func (c *Chrome) NewTab(url string) *Tab {
	c.t.Helper()
	var created struct{ TargetID string }
	if err := json.Unmarshal(c.Send("Target.createTarget", M{"url": "about:blank"}), &created); err != nil {
		c.t.Fatal(err)
	}
	tab := c.FindTab(func(tab TabInfo) bool { return tab.ID == created.TargetID })
	tab.Go(url)
	return tab
}

// FindTab waits for a tab that matches, such as one that the page opened.
func (c *Chrome) FindTab(match func(TabInfo) bool) *Tab {
	c.t.Helper()
	var tabs []TabInfo
	Until(c.t, "the tab is open", func() bool {
		tabs = c.Tabs()
		return slices.ContainsFunc(tabs, match)
	})
	return dialTab(c.t, tabs[slices.IndexFunc(tabs, match)])
}

// A Tab is the tests' oracle: it reads and changes a page behind the server's
// back. Its methods may be called from a [Person].
type Tab struct {
	ID string

	t      testing.TB
	mu     sync.Mutex
	socket *websocket.Conn
	lastID int
}

func dialTab(t testing.TB, info TabInfo) *Tab {
	t.Helper()
	socket, _, err := websocket.Dial(t.Context(), info.WebSocketDebuggerURL, nil) //nolint:bodyclose // Dial closes it
	if err != nil {
		t.Fatal(err)
	}
	socket.SetReadLimit(-1)
	t.Cleanup(func() { _ = socket.CloseNow() })
	return &Tab{ID: info.ID, t: t, socket: socket}
}

// Send runs a DevTools command and returns its result.
func (tab *Tab) Send(method string, params M) json.RawMessage {
	tab.t.Helper()
	result, err := tab.TrySend(method, params)
	if err != nil {
		tab.t.Errorf("%s: %v", method, err)
	}
	return result
}

// TrySend is Send for a command that may fail.
func (tab *Tab) TrySend(method string, params M) (json.RawMessage, error) {
	tab.mu.Lock()
	defer tab.mu.Unlock()
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	tab.lastID++
	if params == nil {
		params = M{}
	}
	if err := wsjson.Write(ctx, tab.socket, M{"id": tab.lastID, "method": method, "params": params}); err != nil {
		return nil, err
	}
	for {
		var reply struct {
			ID     int
			Result json.RawMessage
			Error  *struct{ Message string }
		}
		switch err := wsjson.Read(ctx, tab.socket, &reply); {
		case err != nil:
			return nil, err
		case reply.ID != tab.lastID: // an event
		case reply.Error != nil:
			return nil, errors.New(reply.Error.Message)
		default:
			return reply.Result, nil
		}
	}
}

// Eval runs JavaScript and awaits its value: a string as it is, undefined as
// "", and anything else as JSON.
func (tab *Tab) Eval(script string) string {
	tab.t.Helper()
	value, err := tab.tryEval(script)
	if err != nil {
		tab.t.Errorf("%s: %v", script, err)
	}
	return value
}

func (tab *Tab) tryEval(script string) (string, error) {
	raw, err := tab.TrySend("Runtime.evaluate", M{"expression": script, "returnByValue": true, "awaitPromise": true})
	if err != nil {
		return "", err
	}
	var reply struct {
		Result           struct{ Value json.RawMessage }
		ExceptionDetails *struct{ Exception struct{ Description string } }
	}
	if err := json.Unmarshal(raw, &reply); err != nil {
		return "", err
	}
	if reply.ExceptionDetails != nil {
		return "", fmt.Errorf("threw %s", reply.ExceptionDetails.Exception.Description)
	}
	text := string(reply.Result.Value)
	if strings.HasPrefix(text, `"`) {
		err = json.Unmarshal(reply.Result.Value, &text)
	}
	return text, err
}

// Want checks the value of script, as Eval gives it.
func (tab *Tab) Want(script, want string) {
	tab.t.Helper()
	if got := tab.Eval(script); got != want {
		tab.t.Errorf("in the page, %s = %q, want %q", script, got, want)
	}
}

// Until waits for script to be true, across navigations.
func (tab *Tab) Until(script string) {
	tab.t.Helper()
	Until(tab.t, script, func() bool {
		value, _ := tab.tryEval("Boolean(" + script + ")")
		return value == "true"
	})
}

// Go loads url as a new document.
func (tab *Tab) Go(url string) {
	tab.t.Helper()
	_, _ = tab.tryEval("window.rigLeft = true") // a crashed page has nothing to mark
	tab.Send("Page.navigate", M{"url": url})
	tab.Until(`!window.rigLeft && document.readyState === "complete"`)
}
