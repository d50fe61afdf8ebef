// Package code lists the error codes that the tools give. They are public:
// programs branch on them, so one is never renamed or removed.
package code

// The call could not begin or go on.
const (
	Invalid       = "invalid_request"
	Busy          = "busy"
	Interrupted   = "interrupted"
	NotEnabled    = "not_enabled"
	AuditFailed   = "audit_failed"
	JobExists     = "job_exists"
	JournalFailed = "journal_failed"
	SignedOut     = "signed_out"
)

// The browser, the tab or the page is not usable.
const (
	BrowserUnavailable = "browser_unavailable"
	NoTab              = "no_tab"
	TabAmbiguous       = "tab_ambiguous"
	OriginNotAllowed   = "origin_not_allowed"
	NavigationFailed   = "navigation_failed"
	Unresponsive       = "page_unresponsive"
	Crashed            = "page_crashed"
	DialogOpen         = "dialog_open"
)

// The step's control could not be found or used.
const (
	NotFound        = "target_not_found"
	Ambiguous       = "target_ambiguous"
	Disabled        = "target_disabled"
	Protected       = "target_protected"
	Covered         = "target_covered"
	Stale           = "stale_target"
	OptionNotFound  = "option_not_found"
	SelectionFailed = "selection_failed"
	ComposeFailed   = "compose_failed"
)

// The step was not approved.
const (
	ApprovalDenied      = "approval_denied"
	ApprovalExpired     = "approval_expired"
	ApprovalLimit       = "approval_limit"
	ApprovalUnavailable = "approval_unavailable"
	PolicyDenied        = "policy_denied"
)

// The step's outcome could not be proven.
const (
	AlreadyMet    = "postcondition_already_met"
	NotMet        = "postcondition_not_met"
	RequestFailed = "request_failed"
	ValueMismatch = "value_mismatch"
)
