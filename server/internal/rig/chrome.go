package rig

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"fastbrowser/bridge"
)

const loopbackOnly = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1"

// Shell returns the path of Chromium's headless shell: the same engine without the window around it,
// which takes most of the time of a start or a page load. It is "" in a thorough run, or if there is none.
func Shell() string {
	const debian = "/usr/lib/chromium/chromium-headless-shell" // the script on the PATH would not pass a kill on
	if _, err := os.Stat(debian); err != nil || Thorough() {
		return ""
	}
	return debian
}

// Chrome is a headless browser with a debugging port. Its first tab is embedded.
type Chrome struct {
	*Tab
	Endpoint string // for --cdp-url
	Profile  string
	Process  *os.Process
}

// StartChrome starts a browser that can resolve only loopback names, and loads url.
// That is the [Shell], if there is one.
func StartChrome(t testing.TB, url string) *Chrome {
	t.Helper()
	shell := Shell()
	if shell == "" {
		return StartWholeChrome(t, url)
	}
	// A test is over before more processes, a compositor for each document or optimised code would pay.
	c := startChrome(t, shell, url, "--in-process-gpu", "--enable-features=NetworkServiceInProcess2",
		"--disable-features=SpareRendererForSitePerProcess,RenderDocument", "--js-flags=--max-optimized-bytecode-size=0,--no-maglev")
	c.keepsPointer = true
	return c
}

// StartWholeChrome is StartChrome for a test of what the headless shell lacks, such as discarding a tab or leaving a hung page.
func StartWholeChrome(t testing.TB, url string) *Chrome {
	t.Helper()
	// Headless Chrome would spend seconds drawing parts of a window that it does not have.
	return startChrome(t, findBrowser(t), url, "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,PreloadTopChromeWebUI,InitialWebUI")
}

func startChrome(t testing.TB, path, url string, flags ...string) *Chrome {
	t.Helper()
	c := &Chrome{Profile: ScratchDir(t)}
	cmd := exec.Command(path,
		"--headless", "--disable-gpu", "--disable-software-rasterizer", "--disable-quic", "--no-first-run", "--disable-sync",
		"--disable-background-networking", "--disable-component-update", "--use-mock-keychain",
		"--disable-extensions", "--disable-component-extensions-with-background-pages",
		loopbackOnly,
		"--window-size=1280,900", "--remote-debugging-port=0", "--user-data-dir="+c.Profile, "about:blank")
	cmd.Args = append(cmd.Args, flags...)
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
