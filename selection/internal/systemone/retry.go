package systemone

import (
	"fmt"
	"net/http"
	"strconv"
	"time"

	"github.com/cenkalti/backoff/v5"
)

// The retry policy is that of TypeSafe's own SDK.
const (
	maxAttempts    = 3
	attemptTimeout = 10 * time.Second       // or half of a longer deadline, for slow local servers
	firstWait      = 440 * time.Millisecond // give or take an eighth
	maxServerWait  = time.Minute
)

func isPassing(status int) bool {
	return status == http.StatusRequestTimeout || status == http.StatusTooManyRequests || status/100 == 5
}

func newSchedule() backoff.BackOff {
	return &backoff.ExponentialBackOff{InitialInterval: firstWait, RandomizationFactor: 0.125, Multiplier: 2, MaxInterval: maxServerWait}
}

// withAskedWait adds to a failure the wait that the response names, if that is a sensible one.
func withAskedWait(failure error, header http.Header) error {
	var seconds float64
	if ms, err := strconv.ParseFloat(header.Get("Retry-After-Ms"), 64); err == nil {
		seconds = ms / 1000
	} else if date, err := http.ParseTime(header.Get("Retry-After")); err == nil {
		seconds = max(0, time.Until(date).Seconds())
	} else if seconds, err = strconv.ParseFloat(header.Get("Retry-After"), 64); err != nil {
		return failure
	}
	if seconds >= 0 && seconds <= maxServerWait.Seconds() {
		// The wait is no part of the message.
		return fmt.Errorf("%w%.0w", failure, &backoff.RetryAfterError{Duration: time.Duration(seconds * float64(time.Second))})
	}
	return failure
}
