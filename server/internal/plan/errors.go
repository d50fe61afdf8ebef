package plan

import (
	"context"
	"errors"
	"fmt"

	"fastbrowser/approval"
	"fastbrowser/bridge"
)

// The codes that are given or acted on here; the bridge has the rest.
const (
	codeInvalid         = "invalid_request"
	codeInterrupted     = "interrupted"
	codeNotEnabled      = "not_enabled"
	codeTabAmbiguous    = "tab_ambiguous"
	codeNoTab           = "no_tab"
	codeUnresponsive    = "page_unresponsive"
	codeCrashed         = "page_crashed"
	codeNoBrowser       = "browser_unavailable"
	codeDisabled        = "target_disabled"
	codeProtected       = "target_protected"
	codeApprovalLimit   = "approval_limit"
	codeOrigin          = "origin_not_allowed"
	codeNotFound        = "target_not_found"
	codeAmbiguous       = "target_ambiguous"
	codeStale           = "stale_target"
	codeSelectionFailed = "selection_failed"
	codeComposeFailed   = "compose_failed"
	codeAuditFailed     = "audit_failed"
)

func refuse(code, format string, args ...any) *bridge.Error {
	return &bridge.Error{Code: code, Message: fmt.Sprintf(format, args...)}
}

// refusalOf gives every error its public code.
func refusalOf(err error) *bridge.Error {
	if refusal, ok := errors.AsType[*bridge.Error](err); ok {
		return refusal
	}
	code := "approval_unavailable"
	switch {
	case errors.Is(err, approval.ErrDenied):
		code = "approval_denied"
	case errors.Is(err, approval.ErrExpired):
		code = "approval_expired"
	case errors.Is(err, approval.ErrLimit):
		code = codeApprovalLimit
	case errors.Is(err, approval.ErrTooLong):
		code = codeInvalid
	case errors.Is(err, context.Canceled), errors.Is(err, context.DeadlineExceeded):
		return refuse(codeInterrupted, "The call was cancelled. Observe the page before you go on.")
	}
	return refuse(code, "%s", sentence(err))
}

func codeOf(err error) string {
	if err == nil {
		return ""
	}
	return refusalOf(err).Code
}
