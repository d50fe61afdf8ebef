// Package bridge is the only part of fast-browser that knows Chrome. It owns
// the browser's lifetime, its tabs and the origin allowlist, and it observes,
// acts and verifies.
//
// Work in a tab happens in a [Turn]. Callers get descriptions of controls and
// opaque handles, never a protocol id, and can pass in no code, selector or
// coordinate. The bridge asks no one for approval: a call to [Turn.Act] is
// taken as approved. It checks everything again, sends its input at most once,
// and says whether the page showed the outcome.
//
// To follow a step, read act.go and then judge.go.
package bridge

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"sync/atomic"

	"fastbrowser/bridge/internal/chrome"
	"fastbrowser/bridge/internal/origin"
	"fastbrowser/bridge/internal/script"
	"fastbrowser/bridge/internal/tabs"
)

// Options say which browser to use and where it may go.
type Options = tabs.Options

// Browser connects on first use, and again whenever the connection has been lost.
type Browser struct {
	options Options
	policy  *origin.Policy
	tabs    *tabs.Browser
	script  *script.Host

	unanswered unanswered

	lastRun, lastStep, lastGuard atomic.Int64
}

// FindBrowser returns the path of the browser that would be launched.
func FindBrowser() (string, error) { return chrome.Find() }

// New checks the options. It starts nothing.
func New(options Options) (*Browser, error) {
	policy, err := origin.NewPolicy(options.AllowOrigins)
	if err != nil {
		return nil, err
	}
	policy.Forbid(options.OwnAddress)
	options.Logger = cmp.Or(options.Logger, slog.New(slog.DiscardHandler))
	b := &Browser{options: options, policy: policy, script: script.NewHost(policy, options.Logger)}
	if err := errors.Join(b.checkEndpoint(), b.checkStartURL(), b.checkDownloadDir()); err != nil {
		return nil, err
	}
	b.tabs = tabs.New(b.options, policy, b.script.Script())
	return b, nil
}

func (b *Browser) attaches() bool { return b.options.CDPURL != "" }

func (b *Browser) checkEndpoint() error {
	if !b.attaches() {
		return nil
	}
	if len(b.options.AllowOrigins) == 0 {
		return errors.New("--cdp-url needs --allow-origin, to say which tabs may be used")
	}
	if b.options.CDPURL == "auto" {
		return nil
	}
	endpoint, err := url.Parse(b.options.CDPURL)
	if err != nil || endpoint.Host == "" || !slices.Contains([]string{"http", "https", "ws", "wss"}, endpoint.Scheme) {
		return errors.New("--cdp-url must be auto, or an http(s) or ws(s) URL such as http://127.0.0.1:9222")
	}
	return nil
}

func (b *Browser) checkStartURL() error {
	start := b.options.StartURL
	if start == "" {
		return nil
	}
	o, err := origin.Of(start)
	switch {
	case err != nil:
		return fmt.Errorf("--start-url is not usable: %w", err)
	case b.attaches():
		return errors.New("--start-url is for a launched browser: leave it out with --cdp-url")
	case !b.policy.Admits(start):
		return fmt.Errorf("--start-url is on %s, which is not allowed: add it with --allow-origin", o)
	}
	b.policy.Add(o)
	return nil
}

func (b *Browser) checkDownloadDir() error {
	if b.options.DownloadDir == "" {
		return nil
	}
	dir, err := filepath.Abs(b.options.DownloadDir)
	if err == nil {
		err = os.MkdirAll(dir, 0o700)
	}
	if err != nil {
		return fmt.Errorf("--download-dir is not usable: %w", err)
	}
	b.options.DownloadDir = dir
	return nil
}

// Check connects, launching the browser if need be, and returns its name and version.
func (b *Browser) Check(ctx context.Context) (string, error) {
	product, err := b.tabs.Product(ctx)
	return product, err
}

// Close ends a launched browser, and leaves an attached one as it is.
func (b *Browser) Close() { b.tabs.Close() }

// Tab describes an open tab on an allowed origin.
type Tab struct{ Handle, URL, Title string }

// Tabs lists the open tabs that are on allowed origins, oldest first. It starts no browser.
func (b *Browser) Tabs() (list []Tab) {
	for _, tab := range b.tabs.Allowed() {
		if state := tab.State(); state.Origin != "" {
			list = append(list, Tab{tab.Name(), state.URL, state.Title})
		}
	}
	return list
}

// TypedPasswords returns what has lately been typed into password fields, so that it can be hidden. A page's own
// text comes with them masked, but a dialog's message, an address, a tab's title or a later page may repeat one.
func (b *Browser) TypedPasswords() []string { return b.script.Passwords() }

// Origins is a set of origins, some of which may be patterns.
type Origins struct{ set origin.Set }

// ParseOrigins accepts origins, patterns such as https://*.example.com, and
// "*" for every http(s) origin. Case, a default port and a last slash do not matter.
func ParseOrigins(patterns []string) (Origins, error) {
	set, err := origin.ParseSet(patterns)
	return Origins{set}, err
}

// Covers reports whether the origin of the URL is in the set.
func (s Origins) Covers(address string) bool { return s.set.Covers(address) }
