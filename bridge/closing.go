package bridge

import (
	"context"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"

	"fastbrowser/bridge/code"
	"fastbrowser/bridge/internal/proof"
	"fastbrowser/bridge/internal/refusal"
	"fastbrowser/bridge/internal/wire"
)

// TabToClose describes the turn's tab for a close_tab action, which takes it as its Control.
// It refuses a tab that neither the server nor a step opened.
func (t *Turn) TabToClose(ctx context.Context, action Action) (Control, error) {
	if err := t.depart(ctx, action.Timeout); err != nil {
		return Control{}, err
	}
	return t.closable()
}

func (t *Turn) closable() (Control, error) {
	state := t.tab.State()
	switch {
	case state.Closed:
		return Control{}, refusal.ErrClosed
	case state.Dialog != nil:
		return Control{}, refusal.ErrDialog
	case !t.tab.Closable():
		return Control{}, refusal.New(code.NoTab, "This tab stays open: only one that a step or tab \"new\" opened can be closed, and never the browser's last. Leave it, or navigate elsewhere.")
	}
	c := Control{URL: readableURL(state), Origin: state.Origin}
	if c.Origin != "" {
		c.Name = state.Title
	}
	return c, nil
}

func (a *attempt) checkClosing(ctx context.Context) (*armed, error) {
	now, err := a.closable()
	if err != nil {
		return nil, err
	}
	if now.Origin != a.Control.Origin || a.Shown && proof.MovedOn(a.Control.URL, now.URL) {
		return nil, refusal.New(code.Stale, "The tab has moved since the step was approved. Observe again before you act.")
	}
	return a.arm(ctx, armed{before: a.readTab()})
}

// closeTab closes it as a person would, so that a page with unsaved work can ask first.
func (a *attempt) closeTab(ctx context.Context, g *armed) error {
	s, err := g.spend(ctx, a)
	if err != nil {
		return err
	}
	closing := a.tab
	wire.Send(s, page.Close, cdp.Empty{})
	err = a.until(ctx, a.deadline, func() (bool, error) {
		if state := closing.State(); state.Closed {
			return true, nil
		} else if state.Dialog != nil {
			return true, refusal.ErrDialog
		}
		return false, refusal.New(code.NotMet, "The tab was told to close, but is still open after %v. Observe it.", a.Timeout)
	})
	if home := closing.Home(); err == nil && home != nil && isUsable(home) {
		return a.moveTo(ctx, home)
	}
	return err
}
