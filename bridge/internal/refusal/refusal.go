// Package refusal is how the packages under the bridge say no. The bridge turns
// a refusal into its public Error.
package refusal

import (
	"errors"
	"fmt"
	"slices"
)

// Error has a public code, and a message that names the cause and the next step.
type Error struct{ Code, Message string }

func (e *Error) Error() string { return e.Message }

// New formats a refusal.
func New(code, format string, args ...any) error {
	return &Error{code, fmt.Sprintf(format, args...)}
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
