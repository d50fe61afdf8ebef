package bridge

import (
	"cmp"
	"context"
	"errors"
	"strings"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"

	"fastbrowser/bridge/code"
	"fastbrowser/bridge/internal/origin"
	"fastbrowser/bridge/internal/proof"
	"fastbrowser/bridge/internal/refusal"
	"fastbrowser/bridge/internal/tabs"
	"fastbrowser/bridge/internal/wire"
)

// historySteps says how far through the tab's history each word goes.
var historySteps = map[string]int{"back": -1, "reload": 0, "forward": 1}

func (b *Browser) checkDestination(to string) error {
	if _, isStep := historySteps[to]; isStep {
		return nil
	}
	o, err := origin.Of(to)
	_, rest, _ := strings.Cut(to, "://")
	switch authority := rest[:strings.IndexAny(rest+"/", "/?#")]; {
	case err != nil:
		return refusal.New(code.Invalid, "That is not a URL to navigate to: %v. The other choices are back, forward and reload.", err)
	case strings.HasPrefix(to, "blob:") || strings.ContainsAny(authority, `@\`) || strings.ContainsAny(to, "\t\r\n"):
		return refusal.New(code.Invalid, "That URL has a user name, a backslash or a line break, which can disguise where it leads. Give a plain http(s) URL.")
	case !b.policy.Admits(to):
		return b.policy.Stopped(o.String())
	}
	return nil
}

// Destination returns the URL and origin to which a navigate action would go.
// Pass it on as the action's Control, so that a history step goes only there.
func (t *Turn) Destination(ctx context.Context, action Action) (Control, error) {
	to := action.Text
	if err := t.depart(ctx, action.Timeout); err != nil {
		return Control{}, err
	}
	if t.openDialog() != nil {
		return Control{}, refusal.ErrDialog
	}
	if _, isStep := historySteps[to]; isStep {
		entry, err := t.historyEntry(ctx, to)
		if err != nil {
			return Control{}, err
		}
		to = entry.URL
	}
	return Control{URL: to, Origin: origin.Name(to)}, nil
}

func (t *Turn) historyEntry(ctx context.Context, step string) (*page.NavigationEntry, error) {
	var history page.GetNavigationHistoryResult
	// Chrome refuses to say for a moment after each navigation.
	err := t.until(ctx, time.Now().Add(time.Second), func() (done bool, err error) {
		history, err = tabs.Answer(ctx, wire.Send(t.session(), page.GetNavigationHistory, cdp.Empty{}))
		return err == nil, err
	})
	if err != nil {
		return nil, cmp.Or(t.tab.CheckPulse(ctx), err)
	}
	i := int(history.CurrentIndex) + historySteps[step]
	if i < 0 || i >= len(history.Entries) || origin.Name(history.Entries[i].URL) == "" {
		return nil, refusal.New(code.NavigationFailed, "The tab has no page for %q. Navigate to a URL instead.", step)
	}
	if entry := history.Entries[i]; t.browser.policy.Allows(entry.URL) {
		return entry, nil
	}
	return nil, refusal.New(code.OriginNotAllowed, "The page for %q is on an origin that is not allowed. Navigate to a URL instead.", step)
}

func (t *Turn) session() wire.Session { return t.tab.State().Session }

// departure is what the check of a navigate step found out.
type departure struct {
	// entry is where a history step leads.
	entry *page.NavigationEntry
	hung  bool
}

func (a *attempt) checkDeparture(ctx context.Context) (*armed, error) {
	// Leaving would dismiss the dialog, which is for a step to answer.
	if err := a.tab.Trouble(); err != nil && !errors.Is(err, refusal.ErrCrashed) {
		return nil, err
	}
	var leaving departure
	var err error
	if _, isStep := historySteps[a.Text]; isStep {
		if leaving.entry, err = a.historyEntry(ctx, a.Text); err != nil {
			return nil, err
		}
		if a.Control.URL != "" && leaving.entry.URL != a.Control.URL {
			return nil, refusal.New(code.Stale, "The tab has moved since the step was approved. Observe again before you act.")
		}
	} else if o, err := origin.Of(a.Text); err == nil {
		a.browser.policy.Add(o)
	}
	if leaving.hung, err = a.isHung(ctx); err != nil {
		return nil, err
	}
	before := a.readTab()
	before.Baseline = proof.BaselineFor(cmp.Or(a.Control.URL, a.Text))
	a.tab.Watch(a.session())
	return a.arm(ctx, armed{departure: leaving, before: before})
}

func (a *attempt) navigate(ctx context.Context, g *armed) error {
	state, entry := a.tab.State(), g.departure.entry
	_, err := g.spend(ctx, a)
	if err != nil {
		return err
	}
	// This is the one way to recover a crashed or hung tab.
	a.tab.Revive()
	if crashedUnseen := state.Crashed && state.Top == nil; g.departure.hung || crashedUnseen {
		if entry != nil {
			a.Text, entry = entry.URL, nil // the history could bring the hung page back alive
		}
		err = a.abandonPage(ctx)
	}
	if err == nil {
		// The gate must see a redirect, and a form that would be sent again.
		if entry == nil || entry.TransitionType == page.TransitionTypeFormSubmit {
			a.tab.BypassWorkers()
		}
		err = a.arrive(ctx, entry)
	}
	switch {
	case errors.Is(err, refusal.ErrRepost):
		a.sent = false
	case refusal.IsOneOf(err, refusal.ErrLoading, refusal.ErrUnresponsive):
		a.tab.StopLoading()
		return refusal.New(code.NavigationFailed, "No page came within %v, so loading was stopped. Try again with a longer timeoutMs.", a.Timeout)
	case errors.Is(err, refusal.ErrDialog):
		return nil
	}
	return err
}

// isHung reports whether the page has stopped answering. A navigation within its site would then wait for ever.
// The answer also shows that a new tab has begun to send events, without which its arrival would be missed.
func (a *attempt) isHung(ctx context.Context) (bool, error) {
	state, longest := a.tab.State(), tabs.Patience
	switch {
	case state.Crashed, !state.Hung && state.Navigating: // Chrome holds commands back while a navigation is pending
		return false, nil
	case state.Hung:
		longest = time.Second
	}
	waiting, cancel := context.WithTimeout(ctx, longest)
	defer cancel()
	ping := wire.Send(a.session(), runtime.Evaluate, runtime.EvaluateParams{Expression: "0"})
	if err := a.tab.Await(waiting, ping.Done()); errors.Is(err, refusal.ErrDialog) {
		return false, err
	} else if !refusal.IsOneOf(err, context.DeadlineExceeded, refusal.ErrUnresponsive) {
		return false, nil
	}
	return true, a.tab.CheckPulse(ctx)
}

// abandonPage leaves a hung page for a blank one, which gets a process of its own.
func (a *attempt) abandonPage(ctx context.Context) error {
	s := a.session()
	wire.Send(s, runtime.TerminateExecution, cdp.Empty{}) // frees the tabs that share its process
	_, err := tabs.Result(ctx, a.tab, wire.Send(s, page.Navigate, page.NavigateParams{URL: "about:blank"}))
	if err == nil || errors.Is(err, refusal.ErrGone) {
		err = a.moveTo(ctx, a.tab) // a session that began on a crashed page ends with it
	}
	if err != nil {
		return err
	}
	a.note("The page did not answer, so it was abandoned first.")
	width, err := tabs.Result(ctx, a.tab, wire.Send(a.session(), runtime.Evaluate, runtime.EvaluateParams{Expression: "innerWidth"}))
	if err == nil && width.Result != nil && string(width.Result.Value) == "0" {
		// A tab that was discarded has no size, and so takes no click, until it is shown.
		_, err = tabs.Result(ctx, a.tab, wire.Send(a.session(), page.BringToFront, cdp.Empty{}))
	}
	return err
}

// arrive starts the navigation, and waits until the tab has its new document.
func (a *attempt) arrive(ctx context.Context, entry *page.NavigationEntry) error {
	s := a.session()
	a.tab.BeginNavigation(entry != nil)
	var reply page.NavigateResult
	var err error
	switch {
	case entry == nil:
		reply, err = tabs.Result(ctx, a.tab, wire.Send(s, page.Navigate, page.NavigateParams{URL: a.Text}))
	case a.Text == "reload":
		_, err = tabs.Result(ctx, a.tab, wire.Send(s, page.Reload, page.ReloadParams{}))
	default:
		_, err = tabs.Result(ctx, a.tab, wire.Send(s, page.NavigateToHistoryEntry, page.NavigateToHistoryEntryParams{EntryID: entry.ID}))
	}
	if err != nil && !errors.Is(err, refusal.ErrGone) {
		return err
	}
	return a.until(ctx, a.deadline, func() (bool, error) {
		if stopped := a.tab.TakeStopped(); stopped != nil {
			return true, stopped
		}
		switch state := a.tab.State(); {
		case reply.IsDownload && a.Expect.Download != "":
			return true, nil
		case reply.IsDownload:
			return true, refusal.New(code.NavigationFailed, "That URL is a download, not a page. To save it, give expect.download.")
		case reply.ErrorText != "":
			return true, refusal.New(code.NavigationFailed, "The page did not load: %s. Check the URL and the connection.", reply.ErrorText)
		case state.Navigated && !state.Navigating:
			return true, nil
		}
		if trouble := a.tab.Trouble(); trouble != nil {
			return true, trouble
		}
		return false, refusal.ErrLoading
	})
}
