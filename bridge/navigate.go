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

	"fastbrowser/bridge/internal/wire"
)

var errRepost = refuse(codeNavigationFailed, "That page came from a form, and loading it again would send the form again, so it was stopped. Navigate to a URL instead.")

// historySteps says how far through the tab's history each word goes.
var historySteps = map[string]int{"back": -1, "reload": 0, "forward": 1}

func (b *Browser) checkDestination(to string) error {
	if _, isStep := historySteps[to]; isStep {
		return nil
	}
	o, err := originOf(to)
	_, rest, _ := strings.Cut(to, "://")
	switch authority := rest[:strings.IndexAny(rest+"/", "/?#")]; {
	case err != nil:
		return refuse(codeInvalid, "That is not a URL to navigate to: %v. The other choices are back, forward and reload.", err)
	case strings.HasPrefix(to, "blob:") || strings.ContainsAny(authority, `@\`) || strings.ContainsAny(to, "\t\r\n"):
		return refuse(codeInvalid, "That URL has a user name, a backslash or a line break, which can disguise where it leads. Give a plain http(s) URL.")
	case !b.policy.admits(to):
		return b.policy.stopped(o.String())
	}
	return nil
}

// Destination returns the URL and origin to which a navigate action would go.
// Pass it on as the action's Control, so that a history step goes only there.
func (t *Turn) Destination(ctx context.Context, to string) (Control, error) {
	if t.openDialog() != nil {
		return Control{}, errDialog
	}
	if _, isStep := historySteps[to]; isStep {
		entry, err := t.historyEntry(ctx, to)
		if err != nil {
			return Control{}, err
		}
		to = entry.URL
	}
	return Control{URL: to, Origin: originName(to)}, nil
}

func (t *Turn) historyEntry(ctx context.Context, step string) (*page.NavigationEntry, error) {
	var history page.GetNavigationHistoryResult
	// Chrome refuses to say for a moment after each navigation.
	err := t.until(ctx, time.Now().Add(time.Second), func() (done bool, err error) {
		history, err = answer(ctx, wire.Send(t.session(), page.GetNavigationHistory, cdp.Empty{}))
		return err == nil, err
	})
	if err != nil {
		return nil, cmp.Or(t.link.checkPulse(ctx), err)
	}
	i := int(history.CurrentIndex) + historySteps[step]
	if i < 0 || i >= len(history.Entries) || originName(history.Entries[i].URL) == "" {
		return nil, refuse(codeNavigationFailed, "The tab has no page for %q. Navigate to a URL instead.", step)
	}
	if entry := history.Entries[i]; t.link.browser.policy.allows(entry.URL) {
		return entry, nil
	}
	return nil, refuse(codeOriginNotAllowed, "The page for %q is on an origin that is not allowed. Navigate to a URL instead.", step)
}

func (t *Turn) session() wire.Session {
	return read(t.tab, func() wire.Session { return t.tab.session })
}

func (a *attempt) navigate(ctx context.Context) error {
	// Leaving would dismiss the dialog, which is for a step to answer.
	if err := read(a.tab, a.tab.trouble); err != nil && !errors.Is(err, errCrashed) {
		return err
	}
	var entry *page.NavigationEntry
	if _, isStep := historySteps[a.Text]; isStep {
		var err error
		if entry, err = a.historyEntry(ctx, a.Text); err != nil {
			return err
		}
		if a.Control.URL != "" && entry.URL != a.Control.URL {
			return refuse(codeStale, "The tab has moved since the step was approved. Observe again before you act.")
		}
	} else if o, err := originOf(a.Text); err == nil {
		a.link.browser.policy.add(o)
	}
	hung, err := a.isHung(ctx)
	if err != nil {
		return err
	}
	if err := a.beginInput(ctx); err != nil {
		return err
	}
	// This is the one way to recover a crashed or hung tab.
	a.tab.locked(func() {
		hung = hung || a.tab.crashed && a.tab.top() == nil // it crashed before we attached
		a.tab.hung, a.tab.crashed = false, false
	})
	a.filled, a.evidence = nil, evidenceLoaded
	if hung {
		if entry != nil {
			a.Text, entry = entry.URL, nil // the history could bring the hung page back alive
		}
		err = a.abandonPage(ctx)
	}
	if err == nil {
		// The gate must see a redirect, and a form that would be sent again.
		if entry == nil || entry.TransitionType == page.TransitionTypeFormSubmit {
			a.bypassWorkers()
		}
		err = a.arrive(ctx, entry)
	}
	switch {
	case errors.Is(err, errRepost):
		a.outcome.Sent = false
	case isOneOf(err, errLoading, errUnresponsive):
		wire.Send(a.session(), page.StopLoading, cdp.Empty{})
		a.tab.locked(func() { a.tab.navigating, a.tab.replaying = false, false })
		return refuse(codeNavigationFailed, "No page came within %v, so loading was stopped. Try again with a longer timeoutMs.", a.Timeout)
	case err == nil, errors.Is(err, errDialog):
		return a.prove(ctx, nil)
	}
	return err
}

// isHung reports whether the page has stopped answering. A navigation within its site would then wait for ever.
// The answer also shows that a new tab has begun to send events, without which its arrival would be missed.
func (a *attempt) isHung(ctx context.Context) (bool, error) {
	var exempt bool
	longest := patience
	a.tab.locked(func() {
		// Chrome holds commands back while a navigation is pending.
		exempt = a.tab.crashed || !a.tab.hung && a.tab.navigating
		if a.tab.hung {
			longest = time.Second
		}
	})
	if exempt {
		return false, nil
	}
	waiting, cancel := context.WithTimeout(ctx, longest)
	defer cancel()
	ping := wire.Send(a.session(), runtime.Evaluate, runtime.EvaluateParams{Expression: "0"})
	if err := a.await(waiting, ping.Done()); errors.Is(err, errDialog) {
		return false, err
	} else if !isOneOf(err, context.DeadlineExceeded, errUnresponsive) {
		return false, nil
	}
	return true, a.link.checkPulse(ctx)
}

// abandonPage leaves a hung page for a blank one, which gets a process of its own.
func (a *attempt) abandonPage(ctx context.Context) error {
	s := a.session()
	wire.Send(s, runtime.TerminateExecution, cdp.Empty{}) // frees the tabs that share its process
	_, err := result(ctx, a.Turn, wire.Send(s, page.Navigate, page.NavigateParams{URL: "about:blank"}))
	if err == nil || errors.Is(err, errGone) {
		err = a.moveTo(ctx, a.tab) // a session that began on a crashed page ends with it
	}
	if err != nil {
		return err
	}
	a.note("The page did not answer, so it was abandoned first.")
	width, err := result(ctx, a.Turn, wire.Send(a.session(), runtime.Evaluate, runtime.EvaluateParams{Expression: "innerWidth"}))
	if err == nil && width.Result != nil && string(width.Result.Value) == "0" {
		// A tab that was discarded has no size, and so takes no click, until it is shown.
		_, err = result(ctx, a.Turn, wire.Send(a.session(), page.BringToFront, cdp.Empty{}))
	}
	return err
}

// arrive starts the navigation, and waits until the tab has its new document.
func (a *attempt) arrive(ctx context.Context, entry *page.NavigationEntry) error {
	s := a.session()
	a.tab.locked(func() { a.tab.replaying, a.tab.seen.navigated = entry != nil, false })
	var reply page.NavigateResult
	var err error
	switch {
	case entry == nil:
		reply, err = result(ctx, a.Turn, wire.Send(s, page.Navigate, page.NavigateParams{URL: a.Text}))
	case a.Text == "reload":
		_, err = result(ctx, a.Turn, wire.Send(s, page.Reload, page.ReloadParams{}))
	default:
		_, err = result(ctx, a.Turn, wire.Send(s, page.NavigateToHistoryEntry, page.NavigateToHistoryEntryParams{EntryID: entry.ID}))
	}
	if err != nil && !errors.Is(err, errGone) {
		return err
	}
	return a.until(ctx, a.deadline, func() (bool, error) {
		if stopped := a.takeStopped(); stopped != nil {
			return true, stopped
		}
		switch {
		case reply.IsDownload && a.Expect.Download != "":
			return true, nil
		case reply.IsDownload:
			return true, refuse(codeNavigationFailed, "That URL is a download, not a page. To save it, give expect.download.")
		case reply.ErrorText != "":
			return true, refuse(codeNavigationFailed, "The page did not load: %s. Check the URL and the connection.", reply.ErrorText)
		case read(a.tab, func() bool { return a.tab.seen.navigated && !a.tab.navigating }):
			return true, nil
		}
		if trouble := read(a.tab, a.tab.trouble); trouble != nil {
			return true, trouble
		}
		return false, errLoading
	})
}
