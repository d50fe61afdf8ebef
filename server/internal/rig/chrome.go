package rig

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"fastbrowser/bridge"
	"fastbrowser/examples/oracle"
)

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

	browser *oracle.Chrome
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
	profile := ScratchDir(t)
	browser, err := oracle.Launch(t.Context(), path, profile, CleanEnv(profile),
		append(flags, "--disable-software-rasterizer", "--disable-extensions", "--disable-component-extensions-with-background-pages")...)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(browser.Stop)
	c := &Chrome{Tab: newTab(t, browser.Home), Endpoint: browser.Endpoint(), Profile: profile, Process: browser.Process, browser: browser}
	c.Go(url)
	return c
}

// Launcher returns a program for --browser. It starts a browser that can resolve
// only loopback names, and leaves its process id and environment in dir, as pid and env.
func Launcher(t testing.TB, dir string) string {
	t.Helper()
	path := filepath.Join(dir, "launcher")
	script := fmt.Sprintf("#!/bin/sh\ncd %q\necho $$ >pid\nenv >env\nexec %q --disable-gpu %q \"$@\"\n", dir, findBrowser(t), oracle.LoopbackOnly)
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

// TabInfo is Chrome's own record of a tab.
type TabInfo = oracle.TabInfo

// Tabs lists the open tabs.
func (c *Chrome) Tabs() []TabInfo {
	c.t.Helper()
	tabs, err := c.browser.Tabs()
	if err != nil {
		c.t.Fatal(err)
	}
	return tabs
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
	line, err := c.browser.Attach(c.t.Context(), tabs[slices.IndexFunc(tabs, match)].ID)
	if err != nil {
		c.t.Fatal(err)
	}
	return newTab(c.t, line)
}
