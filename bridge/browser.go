// Package bridge is the only part of fast-browser that knows Chrome. It owns
// the browser's lifetime, its tabs and the origin allowlist, and it observes,
// acts and verifies.
//
// Work in a tab happens in a [Turn]. Callers get descriptions of controls and
// opaque handles, never a protocol id, and can pass in no code, selector or
// coordinate. The bridge asks no one for approval: a call to [Turn.Act] is
// taken as approved. It checks everything again, sends its input at most once,
// and says whether the page showed the outcome.
package bridge

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"

	"fastbrowser/bridge/internal/chrome"
)

// Options say which browser to use and where it may go.
type Options struct {
	// CDPURL attaches to a running browser; "auto" finds the person's own. If empty, one is launched.
	CDPURL     string
	CDPHeaders http.Header

	// ExecPath, Headless, ProfileDir and StartURL apply to a launched browser.
	// It is headless anyway where there is no display. An empty ProfileDir is a temporary one.
	ExecPath   string
	Headless   bool
	ProfileDir string
	StartURL   string

	// AllowOrigins, if given, is all there is. Otherwise an origin is allowed by
	// StartURL or by a navigation to it.
	AllowOrigins []string
	// OwnAddress is the host and port on which the server listens. It is never allowed.
	OwnAddress  string
	DownloadDir string
	Logger      *slog.Logger
}

// Browser connects on first use, and again whenever the connection has been lost.
type Browser struct {
	options Options
	policy  *policy
	// world names our isolated world; two servers in one tab must not share one.
	world   string
	lastTab atomic.Int64
	lastRun atomic.Int64

	stop       context.CancelFunc
	stopped    <-chan struct{}
	connect    func() (*link, error)
	background sync.WaitGroup

	mu      sync.Mutex
	current *connecting
}

// connecting is one attempt to connect, shared by all who wait for it.
type connecting struct {
	done chan struct{}
	link *link
	err  error
}

// FindBrowser returns the path of the browser that would be launched.
func FindBrowser() (string, error) { return chrome.Find() }

// New checks the options. It starts nothing.
func New(options Options) (*Browser, error) {
	allowed, err := ParseOrigins(options.AllowOrigins)
	if err != nil {
		return nil, err
	}
	options.Logger = cmp.Or(options.Logger, slog.New(slog.DiscardHandler))
	options.Headless = options.Headless || !chrome.HasDisplay()
	b := &Browser{
		options: options,
		policy:  &policy{fixed: len(options.AllowOrigins) > 0, allowed: allowed},
		world:   "fast-browser-" + rand.Text(),
	}
	b.policy.forbid(options.OwnAddress)
	if err := errors.Join(b.checkEndpoint(), b.checkStartURL(), b.checkDownloadDir()); err != nil {
		return nil, err
	}
	// Connecting outlives the call that asked for it: a second attempt would prompt the person again.
	lifetime, stop := context.WithCancel(context.Background())
	b.stop, b.stopped = stop, lifetime.Done()
	b.connect = func() (*link, error) { return b.open(lifetime) }
	if !b.attaches() {
		b.background.Go(chrome.Sweep)
	}
	return b, nil
}

func (b *Browser) attaches() bool { return b.options.CDPURL != "" }

func (b *Browser) checkEndpoint() error {
	if !b.attaches() {
		return nil
	}
	if !b.policy.fixed {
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
	o, err := originOf(start)
	switch {
	case err != nil:
		return fmt.Errorf("--start-url is not usable: %w", err)
	case b.attaches():
		return errors.New("--start-url is for a launched browser: leave it out with --cdp-url")
	case !b.policy.admits(start):
		return fmt.Errorf("--start-url is on %s, which is not allowed: add it with --allow-origin", o)
	}
	b.policy.add(o)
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
	l, err := b.link(ctx)
	if err != nil {
		return "", err
	}
	return l.product, nil
}

// Close ends a launched browser, and leaves an attached one as it is.
func (b *Browser) Close() {
	b.mu.Lock()
	b.stop()
	b.mu.Unlock()
	b.background.Wait()
}

func (b *Browser) link(ctx context.Context) (*link, error) {
	b.mu.Lock()
	if isClosed(b.stopped) {
		b.mu.Unlock()
		return nil, errDisconnected
	}
	attempt := b.current
	if previous := attempt; attempt == nil || attempt.isOver() {
		attempt = &connecting{done: make(chan struct{})}
		b.current = attempt
		b.background.Go(func() { b.keep(attempt, previous) })
	}
	b.mu.Unlock()
	select {
	case <-attempt.done:
		return attempt.link, attempt.err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func (c *connecting) isOver() bool {
	return isClosed(c.done) && (c.err != nil || isClosed(c.link.conn.Closed()))
}

// keep makes the connection, and cleans up when it or the Browser ends.
func (b *Browser) keep(attempt, previous *connecting) {
	if previous != nil && previous.link != nil {
		previous.link.close() // it must have let go of the profile
	}
	l, err := b.connect()
	if err != nil {
		b.options.Logger.Warn("no browser", "cause", err)
		attempt.err = refuse(codeBrowserUnavailable, "No browser is available: %v.", err)
		close(attempt.done)
		return
	}
	b.options.Logger.Info("browser ready", "product", l.product, "attached", b.attaches())
	attempt.link, l.resumed = l, previous != nil && b.attaches()
	close(attempt.done)
	select {
	case <-l.conn.Closed():
	case <-b.stopped:
	}
	l.close()
}

func isClosed(ch <-chan struct{}) bool {
	select {
	case <-ch:
		return true
	default:
		return false
	}
}
