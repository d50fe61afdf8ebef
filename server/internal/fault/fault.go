// Package fault gives every error the public code and the sentence that an agent is told.
package fault

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"fastbrowser/approval"
	"fastbrowser/bridge"
	"fastbrowser/bridge/code"
)

// New returns a refusal with one of the codes in package code.
func New(code, format string, args ...any) *bridge.Error {
	return &bridge.Error{Code: code, Message: fmt.Sprintf(format, args...)}
}

// Invalid refuses a request for the reason that err gives.
func Invalid(err error) error { return New(code.Invalid, "%s", Sentence(err)) }

// Of returns err as a refusal, which is the caller's own to change.
func Of(err error) *bridge.Error {
	if refusal, ok := errors.AsType[*bridge.Error](err); ok {
		return new(*refusal)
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
	case errors.Is(err, approval.ErrDoubt):
		kind = code.Ambiguous
	case errors.Is(err, approval.ErrTooLong):
		kind = code.Invalid
	case errors.Is(err, context.Canceled), errors.Is(err, context.DeadlineExceeded):
		return New(code.Interrupted, "The call was cancelled. Observe the page before you go on.")
	}
	return New(kind, "%s", Sentence(err))
}

// Code is empty for a nil error.
func Code(err error) string {
	if err == nil {
		return ""
	}
	return Of(err).Code
}

// Between returns the same refusal with words on either side of its message, or nil for nil.
func Between(before string, err error, after string) error {
	if err == nil {
		return nil
	}
	refusal := Of(err)
	refusal.Message = before + refusal.Message + after
	return refusal
}

// Sentence turns a Go error into a message.
func Sentence(err error) string {
	text := strings.TrimSuffix(err.Error(), ".")
	first, size := utf8.DecodeRuneInString(text)
	if word, _, _ := strings.Cut(text, " "); word != strings.ToLower(word) {
		return text + "." // a name such as timeoutMs
	}
	return string(unicode.ToUpper(first)) + text[size:] + "."
}
