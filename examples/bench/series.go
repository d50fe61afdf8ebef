package main

import (
	"slices"
	"time"
)

// A sample is what one run cost.
type sample struct {
	took         time.Duration
	calls, bytes int
}

// A series is one server's runs of one task. One failure voids it.
type series struct {
	server  string
	samples []sample
	failure error
	spent   time.Duration // set-up included
}

// wantsMore says whether another run is worth its time. A budget of 0 has no end.
func (s *series) wantsMore(budget time.Duration) bool {
	return s.failure == nil && (budget == 0 || s.spent < budget)
}

func (s *series) record(run func() (sample, error)) {
	began := time.Now()
	result, err := run()
	s.spent += time.Since(began)
	if err != nil {
		s.samples, s.failure = nil, err
		return
	}
	s.samples = append(s.samples, result)
}

// typical is the median of each measure. It is zero after a failure.
func (s *series) typical() sample {
	return sample{
		took:  median(s.samples, func(x sample) time.Duration { return x.took }),
		calls: median(s.samples, func(x sample) int { return x.calls }),
		bytes: median(s.samples, func(x sample) int { return x.bytes }),
	}
}

func median[T any, N ~int | ~int64](items []T, measure func(T) N) N {
	if len(items) == 0 {
		return 0
	}
	sorted := make([]N, len(items))
	for i, item := range items {
		sorted[i] = measure(item)
	}
	slices.Sort(sorted)
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}
