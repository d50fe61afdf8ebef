// Package tabs is the connection to a browser, and what its events have told us
// about its tabs. It owns the mutex that guards that state, and hands out
// snapshots of it. It reads nothing in a page.
package tabs

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/target"

	"fastbrowser/bridge/code"
	"fastbrowser/bridge/internal/chrome"
	"fastbrowser/bridge/internal/origin"
	"fastbrowser/bridge/internal/refusal"
	"fastbrowser/bridge/internal/wire"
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

// Script is what runs in every document, in the isolated world of this name.
type Script struct {
	Source, World string
	// Probe runs among a document's own scripts, and WorkerProbe among a worker's, while the tab is watched.
	Probe, WorkerProbe string
	// OnPage hears of each new top document that may be read. It runs under the mutex, so it may only send commands.
	OnPage func(*Frame)
}

// Browser connects on first use, and again whenever the connection has been lost.
type Browser struct {
	options Options
	policy  *origin.Policy
	script  Script
	// names holds each target's handle, which outlasts a connection.
	names   sync.Map
	lastTab atomic.Int64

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

// New starts nothing.
func New(options Options, policy *origin.Policy, script Script) *Browser {
	// Connecting outlives the call that asked for it: a second attempt would prompt the person again.
	lifetime, stop := context.WithCancel(context.Background())
	b := &Browser{options: options, policy: policy, script: script, stop: stop, stopped: lifetime.Done()}
	b.connect = func() (*link, error) { return b.open(lifetime) }
	if !b.Attaches() {
		b.background.Go(chrome.Sweep)
	}
	return b
}

// Attaches is false for a browser that the server launches.
func (b *Browser) Attaches() bool { return b.options.CDPURL != "" }

// Product connects, and returns the browser's name and version.
func (b *Browser) Product(ctx context.Context) (string, error) {
	l, err := b.link(ctx)
	if err != nil {
		return "", err
	}
	if errors.Is(l.profileFault, chrome.ErrProfileUnusable) {
		return "", refusal.New(code.BrowserUnavailable, "%s starts, but %v.", l.product, l.profileFault)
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

func (b *Browser) nameOf(id target.ID) string {
	name, known := b.names.Load(id)
	if !known {
		name = fmt.Sprintf("t%d", b.lastTab.Add(1))
		b.names.Store(id, name)
	}
	return name.(string)
}

func (b *Browser) link(ctx context.Context) (*link, error) {
	b.mu.Lock()
	if isClosed(b.stopped) {
		b.mu.Unlock()
		return nil, refusal.ErrDisconnected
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
		attempt.err = refusal.New(code.BrowserUnavailable, "No browser is available: %v.", err)
		close(attempt.done)
		return
	}
	b.options.Logger.Info("browser ready", "product", l.product, "attached", b.Attaches())
	attempt.link, l.resumed = l, previous != nil && b.Attaches()
	close(attempt.done)
	keepAlive(l.conn, b.stopped)
	l.close()
}

// heartbeat is well inside the time after which grids and proxies drop an idle connection.
const heartbeat = 45 * time.Second

// keepAlive returns when the connection ends, or at stop.
func keepAlive(conn *wire.Conn, stop <-chan struct{}) {
	for {
		select {
		case <-time.After(heartbeat):
			wire.Send(conn.Session(""), browser.GetVersion, cdp.Empty{})
		case <-conn.Closed():
			return
		case <-stop:
			return
		}
	}
}

func isClosed(ch <-chan struct{}) bool {
	select {
	case <-ch:
		return true
	default:
		return false
	}
}

// MayHaveWindow is false of a browser that is launched headless.
func (b *Browser) MayHaveWindow() bool {
	return b.Attaches() || !b.options.Headless && chrome.HasDisplay()
}
