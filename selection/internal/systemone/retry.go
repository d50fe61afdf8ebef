package systemone

import (
	"math/rand/v2"
	"net/http"
	"strconv"
	"time"
)

// The retry policy is that of TypeSafe's own SDK.
const (
	maxAttempts    = 3
	attemptTimeout = 10 * time.Second // or half of a longer deadline, for slow local servers
	firstWait      = 500 * time.Millisecond
	maxServerWait  = time.Minute
)

func isPassing(status int) bool {
	return status == http.StatusRequestTimeout || status == http.StatusTooManyRequests || status/100 == 5
}

// A schedule is a backoff.BackOff that doubles, unless the server names a wait.
type schedule struct {
	next     time.Duration
	asked    time.Duration
	wasAsked bool
}

func newSchedule() *schedule { return &schedule{next: firstWait} }

func (s *schedule) Reset() { *s = *newSchedule() }

func (s *schedule) NextBackOff() time.Duration {
	wait := s.next - rand.N(s.next/4)
	if s.wasAsked {
		wait = s.asked
	}
	*s = schedule{next: 2 * s.next}
	return wait
}

// heed takes the next wait from a response, if it names a sensible one.
func (s *schedule) heed(header http.Header) {
	var seconds float64
	if ms, err := strconv.ParseFloat(header.Get("Retry-After-Ms"), 64); err == nil {
		seconds = ms / 1000
	} else if date, err := http.ParseTime(header.Get("Retry-After")); err == nil {
		seconds = max(0, time.Until(date).Seconds())
	} else if seconds, err = strconv.ParseFloat(header.Get("Retry-After"), 64); err != nil {
		return
	}
	if seconds >= 0 && seconds <= maxServerWait.Seconds() {
		s.asked, s.wasAsked = time.Duration(seconds*float64(time.Second)), true
	}
}
