// Package refusal is how the bridge, and the packages under it, say no.
package refusal

import (
	"errors"
	"fmt"
	"slices"
)

// Error is a refusal or a fault.
type Error struct {
	// Code is one of those in package code, such as "target_covered".
	Code string
	// Message names the cause and the next thing to try.
	Message string
	// Candidates are the controls that the step may have meant, as the bridge describes them.
	Candidates any
	// Options are the labels on offer, when the wanted one is not.
	Options []string
}

func (e *Error) Error() string { return e.Message }

// New formats a refusal.
func New(code, format string, args ...any) *Error {
	return &Error{Code: code, Message: fmt.Sprintf(format, args...)}
}

// IsOneOf is [errors.Is] for several targets.
func IsOneOf(err error, targets ...error) bool {
	return slices.ContainsFunc(targets, func(target error) bool { return errors.Is(err, target) })
}

// Reworded puts a refusal's message into the format. Any other error stays as it is.
func Reworded(err error, format string) error {
	refused, ok := errors.AsType[*Error](err)
	if !ok {
		return err
	}
	reworded := *refused
	reworded.Message = fmt.Sprintf(format, refused.Message)
	return &reworded
}

// Is reports whether err is a refusal with this code.
func Is(err error, code string) bool {
	refused, ok := errors.AsType[*Error](err)
	return ok && refused.Code == code
}
