package bridge

import (
	"errors"
	"fmt"
)

// Error is a refusal or a fault. Every method that takes a context returns one
// of these, or that context's error.
type Error struct {
	// Code is one of the public error codes, such as "target_covered".
	Code string
	// Message names the cause and the next thing to try.
	Message string
	// Candidates are the controls that the step may have meant.
	Candidates []Control
	// Options are the labels on offer, when the wanted one is not.
	Options []string
}

func (e *Error) Error() string { return e.Message }

const (
	codeInvalid            = "invalid_request"
	codeBusy               = "busy"
	codeNavigationFailed   = "navigation_failed"
	codeBrowserUnavailable = "browser_unavailable"
	codeNoTab              = "no_tab"
	codeTabAmbiguous       = "tab_ambiguous"
	codeOriginNotAllowed   = "origin_not_allowed"
	codeUnresponsive       = "page_unresponsive"
	codeCrashed            = "page_crashed"
	codeDialogOpen         = "dialog_open"
	codeNotFound           = "target_not_found"
	codeAmbiguous          = "target_ambiguous"
	codeDisabled           = "target_disabled"
	codeProtected          = "target_protected"
	codeCovered            = "target_covered"
	codeStale              = "stale_target"
	codeOptionNotFound     = "option_not_found"
	codeAlreadyMet         = "postcondition_already_met"
	codeNotMet             = "postcondition_not_met"
	codeValueMismatch      = "value_mismatch"
	codeNotEnabled         = "not_enabled"
)

func refuse(code, format string, args ...any) *Error {
	return &Error{Code: code, Message: fmt.Sprintf(format, args...)}
}

// These are told apart with errors.Is, and never changed.
var (
	errGone         = refuse(codeStale, "The page was replaced while it was being used. Observe it again.")
	errDialog       = refuse(codeDialogOpen, "A JavaScript dialog is open and blocks the page. Read it in the observation, then click OK or Cancel.")
	errCrashed      = refuse(codeCrashed, "The page has crashed, or the browser discarded it to save memory. Run a navigate step to load it again.")
	errTabClosed    = refuse(codeNoTab, "The tab was closed. Observe to see what is left, or navigate with tab \"new\".")
	errUnresponsive = refuse(codeUnresponsive, "The page does not answer: a script is running without end, the tab is asleep, or a dialog was open before the server attached. Wait and observe again, or run a navigate step to load it afresh.")
	errLoading      = refuse(codeUnresponsive, "The tab is still waiting for a page to load. Observe again later, or navigate elsewhere.")
	errDisconnected = refuse(codeBrowserUnavailable, "The browser has closed or stopped answering. Call again to reconnect or start it anew.")
	errOffOrigin    = refuse(codeOriginNotAllowed, "The tab is on an origin that is not allowed, so it is not read. Navigate to an allowed one.")
	errErrorPage    = refuse(codeNavigationFailed, "The tab shows the browser's error page. Navigate again, or elsewhere.")
	errAlreadyMet   = refuse(codeAlreadyMet, "The expect already holds, so it could prove nothing. Check whether the step is still needed; if so, expect something that is not yet true.")
)

func isOneOf(err error, targets ...error) bool {
	for _, target := range targets {
		if errors.Is(err, target) {
			return true
		}
	}
	return false
}

// problem is the page script's reason why a control cannot be used.
type problem struct {
	Kind    string   `json:"problem"`
	Detail  string   `json:"detail"`
	Options []string `json:"options"`
}

// mayPass reports whether waiting could help.
func (p problem) mayPass() bool {
	switch p.Kind {
	case "hidden", "disabled", "readonly", "covered", "moving", "no-option", "unsuited":
		return true
	}
	return false
}

func (p problem) refusal(c Control) *Error {
	subject := c.title()
	switch p.Kind {
	case "hidden":
		return refuse(codeNotFound, "The %s is hidden. Open or hover what holds it first.", subject)
	case "unsuited":
		return refuse(codeNotFound, "The %s cannot take this action. Use the action that suits its role, or name another control.", subject)
	case "protected":
		return refuse(codeProtected, "The %s is a password field. Only fill with secret can type in it; otherwise ask the person to.", subject)
	case "disabled":
		return refuse(codeDisabled, "The %s is disabled. Complete what it depends on first.", subject)
	case "readonly":
		return refuse(codeDisabled, "The %s is read-only. If it has a picker, click it and choose there.", subject)
	case "covered", "moving":
		cover := "something else"
		if p.Detail != "" {
			cover = fmt.Sprintf("%q", p.Detail)
		}
		return refuse(codeCovered, "The %s is covered by %s. Close or answer that first.", subject, cover)
	case "unfocusable":
		return refuse(codeCovered, "The %s does not keep the keyboard focus. Click it first, or close what holds the focus.", subject)
	case "misfit":
		return refuse(codeValueMismatch, "The %s cannot take this: %s. Change the step to fit.", subject, p.Detail)
	case "twin-options":
		return refuse(codeAmbiguous, "The %s has several options labelled %q. Click or press keys to reach the right one.", subject, p.Detail)
	case "no-option":
		refusal := refuse(codeOptionNotFound, "The %s has no option %q. Use one of the listed options.", subject, p.Detail)
		refusal.Options = p.Options
		return refusal
	default:
		return refuse(codeStale, "The %s is not as it was: %s. Observe again before you act.", subject, p.Detail)
	}
}
