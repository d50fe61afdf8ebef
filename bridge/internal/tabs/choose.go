package tabs

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/chromedp/cdproto/target"

	"fastbrowser/bridge/code"
	"fastbrowser/bridge/internal/refusal"
)

const (
	// arrivalTime is how long a tab with no address is waited for, and relistPause the time between two lists.
	arrivalTime = 2 * time.Second
	relistPause = 10 * time.Millisecond
)

// Choice says which tab a turn is for.
type Choice struct {
	// Handle is a tab that the caller named.
	Handle string
	// Usual is the tab that the caller worked in last. If that has closed, no other page is taken in its place.
	Usual string
	// New asks for a tab to be opened.
	New bool
}

// Choose picks the tab, connecting first if need be; opened is true if it had to open one.
func (b *Browser) Choose(ctx context.Context, choice Choice) (t *Tab, opened bool, err error) {
	l, err := b.link(ctx)
	if err != nil {
		return nil, false, err
	}
	return l.choose(ctx, choice)
}

// Allowed lists the open tabs that may be used, oldest first. It starts no browser.
func (b *Browser) Allowed() []*Tab {
	b.mu.Lock()
	attempt := b.current
	b.mu.Unlock()
	if attempt == nil || !isClosed(attempt.done) || attempt.isOver() {
		return nil
	}
	attempt.link.mu.Lock()
	defer attempt.link.mu.Unlock()
	return attempt.link.tabsWhere((*Tab).isAllowed)
}

func (l *link) tabsWhere(test func(*Tab) bool) []*Tab {
	var tabs []*Tab
	for _, t := range l.tabs {
		if test(t) {
			tabs = append(tabs, t)
		}
	}
	slices.SortFunc(tabs, func(a, b *Tab) int { return cmp.Or(len(a.name)-len(b.name), cmp.Compare(a.name, b.name)) })
	return tabs
}

func (l *link) choose(ctx context.Context, choice Choice) (t *Tab, opened bool, err error) {
	if !choice.New {
		if t, _ = l.pick(choice, false); t != nil {
			return t, false, nil
		}
		// Events about other tabs can lag, so a choice among them is made on a fresh list.
		if err = l.refreshTabs(ctx); err != nil {
			return nil, false, err
		}
		if t, err = l.pick(choice, true); t != nil || err != nil {
			return t, false, err
		}
	}
	// The answer is awaited even by a cancelled call, which must close the tab again.
	created, err := ask(context.WithoutCancel(ctx), l, target.CreateTarget, target.CreateTargetParams{URL: "about:blank", Background: new(l.browser.Attaches())})
	if err != nil {
		return nil, false, err
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	t = l.track(&target.Info{TargetID: created.TargetID, Type: "page", URL: "about:blank"})
	if usual := l.tabsWhere(func(t *Tab) bool { return t.name == choice.Usual }); len(usual) > 0 {
		t.home = usual[0]
	}
	t.ours = true
	return t, true, nil
}

// refreshTabs asks again while a tab has no address, as one has for a moment when its next page is arriving.
func (l *link) refreshTabs(ctx context.Context) error {
	for began := time.Now(); ; time.Sleep(relistPause) {
		if whole, err := l.listTabs(ctx); whole || err != nil || time.Since(began) > arrivalTime {
			return err
		}
	}
}

func (l *link) listTabs(ctx context.Context) (whole bool, err error) {
	listed, err := ask(ctx, l, target.GetTargets, target.GetTargetsParams{})
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, info := range listed.TargetInfos {
		if l.tabs[info.TargetID] != nil {
			l.track(info)
		}
	}
	return len(l.tabsWhere(func(t *Tab) bool { return t.url() == "" })) == 0, err
}

// pick returns neither a tab nor an error when one should be opened.
func (l *link) pick(choice Choice, anyTab bool) (*Tab, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	wanted := cmp.Or(choice.Handle, choice.Usual)
	named := l.tabsWhere(func(t *Tab) bool { return t.name == wanted && (t.name == choice.Usual || t.isAllowed()) })
	switch {
	case len(named) == 1:
		return named[0], nil
	case choice.Handle != "":
		return nil, refusal.New(code.NoTab, "No open tab on an allowed origin has the handle %q. Use one from tabs, or leave tab out.", choice.Handle)
	case !anyTab:
		return nil, nil
	}
	allowed := l.tabsWhere((*Tab).isAllowed)
	switch {
	case len(allowed) == 1 && choice.Usual != "":
		// What is left may be the person's own work.
		return nil, refusal.New(code.NoTab, "The tab that you worked in was closed, and no other is taken in its place. Give tab, with a handle from tabs, or navigate with tab \"new\".")
	case len(allowed) == 1:
		return allowed[0], nil
	case len(allowed) > 1:
		return nil, refusal.New(code.TabAmbiguous, "%d tabs are on allowed origins. Give tab, with a handle from tabs.", len(allowed))
	case l.browser.Attaches():
		return nil, refusal.New(code.NoTab, "No open tab is on an allowed origin. Ask the person to open one, or run a navigate step with tab \"new\".")
	}
	if blank := l.tabsWhere(func(t *Tab) bool { return IsBlank(t.url()) }); len(blank) > 0 {
		return blank[0], nil
	}
	return nil, nil
}
