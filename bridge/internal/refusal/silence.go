package refusal

import (
	"errors"

	"fastbrowser/bridge/code"
)

// Why a page does not answer. These are told apart with errors.Is.
var (
	ErrGone         = New(code.Stale, "The page was replaced while it was being used. Observe it again.")
	ErrDialog       = New(code.DialogOpen, "A JavaScript dialog is open and blocks the page. Read it in the observation, then click OK or Cancel.")
	ErrCrashed      = New(code.Crashed, "The page has crashed, or the browser discarded it to save memory. Run a navigate step to load it again.")
	ErrClosed       = New(code.NoTab, "The tab was closed. Give tab, with a handle from tabs, or navigate with tab \"new\".")
	ErrUnresponsive = New(code.Unresponsive, "The page does not answer: a script is running without end, the tab is asleep, or a dialog was open before the server attached. Wait and observe again, or run a navigate step to load it afresh.")
	ErrLoading      = New(code.Unresponsive, "The tab is still waiting for a page to load. Observe again later, or navigate elsewhere.")
	ErrDisconnected = New(code.BrowserUnavailable, "The browser has closed or stopped answering. Call again to reconnect or start it anew.")
	ErrRepost       = New(code.NavigationFailed, "That page came from a form, and loading it again would send the form again, so it was stopped. Navigate to a URL instead.")
)

// IsBetweenPages reports whether the page gave no answer because another is taking its place.
func IsBetweenPages(err error) bool { return errors.Is(err, ErrGone) || errors.Is(err, ErrLoading) }

// IsInterruption reports whether the page gave no answer for a reason that an input may rightly bring about.
func IsInterruption(err error) bool {
	return IsBetweenPages(err) || errors.Is(err, ErrDialog) || errors.Is(err, ErrClosed)
}
