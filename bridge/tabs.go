package bridge

import (
	"cmp"
	"context"
	"slices"

	"github.com/chromedp/cdproto/target"
)

// TabChoice says which tab a turn is for.
type TabChoice struct {
	// Handle is a tab that the caller named.
	Handle string
	// Usual is the tab that the caller worked in last. It is used while it is open.
	Usual string
	// New asks for a tab to be opened.
	New bool
}

// Tab describes an open tab on an allowed origin.
type Tab struct{ Handle, URL, Title string }

// Tabs lists the open tabs that are on allowed origins, oldest first. It starts no browser.
func (b *Browser) Tabs() []Tab {
	b.mu.Lock()
	attempt := b.current
	b.mu.Unlock()
	if attempt == nil || !isClosed(attempt.done) || attempt.isOver() {
		return nil
	}
	l := attempt.link
	l.mu.Lock()
	defer l.mu.Unlock()
	var tabs []Tab
	for _, t := range l.tabsWhere(l.isAllowed) {
		tabs = append(tabs, Tab{t.name, t.url(), t.title})
	}
	return tabs
}

func (l *link) isAllowed(t *tab) bool { return l.browser.policy.allows(t.url()) }

func (l *link) tabsWhere(test func(*tab) bool) []*tab {
	var tabs []*tab
	for _, t := range l.tabs {
		if test(t) {
			tabs = append(tabs, t)
		}
	}
	slices.SortFunc(tabs, func(a, b *tab) int { return cmp.Or(len(a.name)-len(b.name), cmp.Compare(a.name, b.name)) })
	return tabs
}

// choose picks the tab; opened is true if it had to open one.
func (l *link) choose(ctx context.Context, choice TabChoice) (t *tab, opened bool, err error) {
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
	created, err := ask(context.WithoutCancel(ctx), l, target.CreateTarget, target.CreateTargetParams{URL: "about:blank", Background: new(l.browser.attaches())})
	if err != nil {
		return nil, false, err
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.track(&target.Info{TargetID: created.TargetID, Type: "page", URL: "about:blank"}), true, nil
}

func (l *link) refreshTabs(ctx context.Context) error {
	listed, err := ask(ctx, l, target.GetTargets, target.GetTargetsParams{})
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, info := range listed.TargetInfos {
		if l.tabs[info.TargetID] != nil {
			l.track(info)
		}
	}
	return err
}

// pick returns neither a tab nor an error when one should be opened.
func (l *link) pick(choice TabChoice, anyTab bool) (*tab, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	wanted := cmp.Or(choice.Handle, choice.Usual)
	named := l.tabsWhere(func(t *tab) bool { return t.name == wanted && (t.name == choice.Usual || l.isAllowed(t)) })
	switch {
	case len(named) == 1:
		return named[0], nil
	case choice.Handle != "":
		return nil, refuse(codeNoTab, "No open tab on an allowed origin has the handle %q. Use one from tabs, or leave tab out.", choice.Handle)
	case !anyTab:
		return nil, nil
	}
	allowed := l.tabsWhere(l.isAllowed)
	switch {
	case len(allowed) == 1:
		return allowed[0], nil
	case len(allowed) > 1:
		return nil, refuse(codeTabAmbiguous, "%d tabs are on allowed origins. Give tab, with a handle from tabs.", len(allowed))
	case l.browser.attaches():
		return nil, refuse(codeNoTab, "No open tab is on an allowed origin. Ask the person to open one, or run a navigate step with tab \"new\".")
	}
	if blank := l.tabsWhere(func(t *tab) bool { return isBlank(t.url()) }); len(blank) > 0 {
		return blank[0], nil
	}
	return nil, nil
}
