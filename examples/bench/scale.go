package main

import (
	"context"
	"errors"
	"log"
	"time"

	"fastbrowser/examples/oracle"
)

// A size is how fast-browser fared on a table of so many controls.
type size struct {
	controls       int
	observe, click series
	serverPeak     int   // resident bytes
	pageHeap       []int // for each run, what observing added to the page's JavaScript heap
}

// scale measures fast-browser alone on ever larger pages, in a fresh process.
func (b *bench) scale(ctx context.Context) ([]*size, error) {
	began := time.Now()
	r, err := b.warmRunner(ctx, servers[0])
	if err != nil {
		return nil, err
	}
	defer r.close()
	sizes := []*size{{controls: 1_000}, {controls: 10_000}, {controls: 100_000}}
	for _, s := range sizes {
		for round := 0; round < b.rounds && s.observe.wantsMore(b.budget) && s.click.failure == nil; round++ {
			s.observe.record(func() (sample, error) { return s.loadAndObserve(ctx, r) })
			// On the same document: loading the largest takes far longer than the work.
			s.click.record(func() (sample, error) { return r.perform(ctx, clickTask("", s.controls), nil, r.chrome.Home) })
		}
		s.serverPeak = r.memory(residentPeak)
	}
	log.Printf("%s took %s", scaleTask, time.Since(began).Round(time.Second))
	return sizes, ctx.Err()
}

func (s *size) loadAndObserve(ctx context.Context, r *runner) (sample, error) {
	t, page := observeTask("", s.controls), r.chrome.Home
	if err := load(ctx, page, r.origin+t.path); err != nil {
		return sample{}, err
	}
	before, err1 := liveHeap(ctx, page)
	result, err2 := r.perform(ctx, t, nil, page)
	after, err3 := liveHeap(ctx, page)
	s.pageHeap = append(s.pageHeap, after-before)
	return result, errors.Join(err1, err2, err3)
}

func liveHeap(ctx context.Context, page *oracle.Tab) (int, error) {
	var heap struct{ UsedSize float64 }
	err := errors.Join(page.Send(ctx, "HeapProfiler.collectGarbage", object{}, nil), page.Send(ctx, "Runtime.getHeapUsage", object{}, &heap))
	return int(heap.UsedSize), err
}
