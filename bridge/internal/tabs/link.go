package tabs

import (
	"cmp"
	"context"
	"errors"
	"strings"
	"sync"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/target"
	"github.com/chromedp/chromedp"

	"fastbrowser/bridge/internal/chrome"
	"fastbrowser/bridge/internal/desktop"
	"fastbrowser/bridge/internal/refusal"
	"fastbrowser/bridge/internal/wire"
)

const (
	launchTimeout = 30 * time.Second
	// Patience is how long one command may go unanswered.
	Patience = 5 * time.Second
)

var errSilent = errors.New("the browser did not answer: check that --cdp-url is the browser's endpoint, not a tab's")

// link is one connection to a browser, and what its events have told us.
type link struct {
	browser *Browser
	conn    *wire.Conn
	root    wire.Session
	product string
	close   func()
	// windowed is false for a headless browser. keyboard is nil unless it shares an X display with the person.
	windowed bool
	keyboard *desktop.Keyboard
	// profileFault is why the browser has a temporary profile in place of the lasting one.
	profileFault error
	// resumed says that an earlier connection was lost, perhaps in mid-gesture.
	resumed bool
	// gates counts the goroutines that hold the navigation gate up after a turn.
	gates sync.WaitGroup

	// mu guards everything below, and the state of every tab.
	mu       sync.Mutex
	tabs     map[target.ID]*Tab
	sessions map[target.SessionID]*Tab
	gate     gate
	closing  bool
	// downloads holds those in progress, by their id.
	downloads   map[string]*download
	downloaders int
	// welcome waits for the first turn.
	welcome Welcome
}

func (b *Browser) open(ctx context.Context) (*link, error) {
	o := b.options
	if b.Attaches() {
		transport, host, err := chrome.Dial(ctx, o.CDPURL, o.CDPHeaders)
		if err != nil {
			return nil, err
		}
		b.policy.Forbid(host)
		return b.greet(ctx, transport, Patience, func() {})
	}
	l, err := b.launch(ctx, o.ProfileDir)
	note := "The usual browser profile is in use by another server, so this one has a temporary profile, without its sign-ins."
	switch {
	case errors.Is(err, chrome.ErrProfileUnusable):
		note = "The browser cannot use its profile folder, so it has a temporary profile, without its sign-ins. The operator can name another with --profile-dir."
	case !errors.Is(err, chrome.ErrProfileBusy):
		return l, err
	}
	o.Logger.Warn("using a temporary profile", "cause", err)
	fault := err
	if l, err = b.launch(ctx, ""); err == nil {
		l.welcome.Notes, l.profileFault = append(l.welcome.Notes, note), fault
	}
	return l, err
}

func (b *Browser) launch(ctx context.Context, profileDir string) (*link, error) {
	process, err := chrome.Launch(ctx, b.options.ExecPath, profileDir, !b.MayHaveWindow())
	if err != nil {
		return nil, err
	}
	l, err := b.greet(ctx, process.Transport, launchTimeout, process.Stop)
	if errors.Is(err, errSilent) {
		return nil, process.Failure()
	} else if err != nil {
		return nil, err
	}
	if !chrome.HasDisplay() && !b.options.Headless {
		l.welcome.Notes = []string{"The browser has no window, because the server was given no display. The person cannot see it or sign in."}
	}
	l.welcome.StartURL = b.options.StartURL
	l.routeDownloads()
	return l, nil
}

// greet learns the browser's tabs. It attaches to none, for a discarded one would never answer.
func (b *Browser) greet(ctx context.Context, transport chromedp.Transport, timeout time.Duration, stop func()) (*link, error) {
	conn := wire.New(transport)
	l := &link{
		browser: b, conn: conn, root: conn.Session(""),
		tabs: map[target.ID]*Tab{}, sessions: map[target.SessionID]*Tab{}, downloads: map[string]*download{},
	}
	l.close = sync.OnceFunc(func() {
		conn.Close()
		l.mu.Lock()
		l.closing = true
		l.mu.Unlock()
		l.gates.Wait()
		l.keyboard.Close()
		stop()
	})
	conn.Start(l.handle)
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	discovering := wire.Send(l.root, target.SetDiscoverTargets, target.SetDiscoverTargetsParams{Discover: true})
	version, err := wire.Send(l.root, browser.GetVersion, cdp.Empty{}).Wait(ctx)
	if err == nil {
		_, err = discovering.Wait(ctx)
	}
	if err != nil {
		err = errSilent
	}
	if err = cmp.Or(err, chrome.CheckVersion(version.Product)); err != nil {
		l.close()
		return nil, err
	}
	l.product, l.windowed = version.Product, !strings.Contains(version.UserAgent, "Headless")
	if l.windowed {
		l.keyboard = desktop.Open()
	}
	return l, nil
}

// ask sends a command to the browser process, which answers at once unless it is lost.
func ask[P, R any](ctx context.Context, l *link, command cdp.Command[P, R], params P) (R, error) {
	pending := wire.Send(l.root, command, params)
	result, err := Answer(ctx, pending)
	if !isClosed(pending.Done()) && l.checkPulse(ctx) == nil {
		return Answer(ctx, pending)
	}
	return result, err
}

// checkPulse tells a slow page from a lost browser, and drops the connection to
// the latter so that the next call makes a new one. A launched browser gets
// longer, for it ends with its connection.
func (l *link) checkPulse(ctx context.Context) error {
	longest := launchTimeout
	if l.browser.Attaches() {
		longest = Patience
	}
	select {
	case <-wire.Send(l.root, browser.GetVersion, cdp.Empty{}).Done():
	case <-time.After(longest):
		l.browser.options.Logger.Warn("the browser has stopped answering")
		l.conn.Close()
	case <-ctx.Done():
		return ctx.Err()
	}
	if isClosed(l.conn.Closed()) {
		return refusal.ErrDisconnected
	}
	return nil
}

// Answer awaits a command that no page can hold up.
func Answer[R any](ctx context.Context, pending wire.Pending[R]) (R, error) {
	waiting, cancel := context.WithTimeout(ctx, Patience)
	defer cancel()
	result, err := pending.Wait(waiting)
	if err != nil && ctx.Err() == nil {
		err = refusal.ErrDisconnected
	}
	return result, err
}

func (l *link) handle(e wire.Event) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if e.Session != l.root {
		if t := l.sessions[e.Session.ID]; t != nil {
			t.handle(e)
		}
		return
	}
	wire.On(e, target.TargetCreated, func(e target.EventTargetCreated) { l.track(e.TargetInfo) })
	wire.On(e, target.TargetInfoChanged, func(e target.EventTargetInfoChanged) { l.track(e.TargetInfo) })
	wire.On(e, target.TargetDestroyed, func(e target.EventTargetDestroyed) {
		if t := l.tabs[e.TargetID]; t != nil {
			delete(l.tabs, e.TargetID)
			l.browser.names.Delete(e.TargetID)
			t.closed = true
			t.activity.Arrived("", true, time.Now())
			t.notify()
		}
	})
	wire.On(e, target.TargetCrashed, func(e target.EventTargetCrashed) {
		if t := l.tabs[e.TargetID]; t != nil {
			t.crashed, t.dialog, t.navigating = true, nil, false
			t.notify()
		}
	})
	wire.On(e, target.DetachedFromTarget, func(e target.EventDetachedFromTarget) {
		if t := l.sessions[e.SessionID]; t != nil {
			t.detached(e.SessionID)
		}
	})
	wire.On(e, fetch.RequestPaused, l.judgeRequest)
	wire.On(e, browser.DownloadWillBegin, l.downloadBegan)
	wire.On(e, browser.DownloadProgress, l.downloadMoved)
}

func (l *link) track(info *target.Info) *Tab {
	if info == nil || info.Type != "page" || info.Subtype != "" {
		return nil
	}
	t := l.tabs[info.TargetID]
	if t == nil {
		t = newTab(l, info.TargetID, l.browser.nameOf(info.TargetID))
		l.tabs[t.id] = t
		if t.opener = l.tabs[info.OpenerID]; t.opener == nil {
			t.opener = l.adopter(info)
		}
		if t.opener != nil && t.opener.isGated() {
			t.ours, t.home = true, t.opener
			t.gatedUntil = time.Now().Add(Patience)
			t.opener.seen.Opened = append(t.opener.seen.Opened, t)
		}
	}
	t.listedURL, t.title = info.URL, info.Title
	t.notify()
	if t.opener != nil {
		t.opener.notify()
	}
	return t
}
