package plan

import (
	"context"
	"errors"
	"fmt"

	"fastbrowser/approval"
	"fastbrowser/bridge"
	"fastbrowser/bridge/code"
)

func refuse(code, format string, args ...any) *bridge.Error {
	return &bridge.Error{Code: code, Message: fmt.Sprintf(format, args...)}
}

// refusalOf gives every error its public code.
func refusalOf(err error) *bridge.Error {
	if refusal, ok := errors.AsType[*bridge.Error](err); ok {
		return refusal
	}
	kind := code.ApprovalUnavailable
	switch {
	case errors.Is(err, approval.ErrDenied):
		kind = code.ApprovalDenied
	case errors.Is(err, approval.ErrRule):
		kind = code.PolicyDenied
	case errors.Is(err, approval.ErrExpired):
		kind = code.ApprovalExpired
	case errors.Is(err, approval.ErrLimit):
		kind = code.ApprovalLimit
	case errors.Is(err, approval.ErrTooLong):
		kind = code.Invalid
	case errors.Is(err, context.Canceled), errors.Is(err, context.DeadlineExceeded):
		return refuse(code.Interrupted, "The call was cancelled. Observe the page before you go on.")
	}
	return refuse(kind, "%s", sentence(err))
}

func codeOf(err error) string {
	if err == nil {
		return ""
	}
	return refusalOf(err).Code
}
