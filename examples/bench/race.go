package main

import (
	"context"
	"log"
	"slices"
	"time"
)

// A heat is every server's series for one task.
type heat struct {
	title, remark string
	series        []*series
}

// A footprint is what a server costs before, and apart from, any one task.
type footprint struct {
	start              *series
	tools, definitions int
	afterForm, peak    int // resident bytes
}

// race runs the chosen tasks on the chosen servers.
func (b *bench) race(ctx context.Context, out *report) error {
	if !slices.Contains(b.tasks, startTask) && !slices.ContainsFunc(tasks, func(t task) bool { return slices.Contains(b.tasks, t.name) }) {
		return nil
	}
	var all, programs []*runner // programs leaves out raw CDP
	var afterForm []int
	for _, s := range servers {
		if !slices.Contains(b.servers, s.name) {
			continue
		}
		r, err := b.warmRunner(ctx, s)
		if err != nil {
			return err
		}
		defer r.close()
		all, out.servers = append(all, r), append(out.servers, s)
		if r.session != nil {
			programs, afterForm = append(programs, r), append(afterForm, r.memory(residentNow))
		}
	}

	for _, t := range tasks {
		if slices.Contains(b.tasks, t.name) {
			results := b.interleave(ctx, t.name, all, func(r *runner) (sample, error) { return r.attempt(ctx, t) })
			out.heats = append(out.heats, heat{t.title, t.remark, results})
		}
	}
	if slices.Contains(b.tasks, startTask) {
		starts := b.interleave(ctx, startTask, programs, func(r *runner) (sample, error) { return b.timeStart(ctx, r) })
		for i, r := range programs {
			f := footprint{start: starts[i], tools: len(r.session.tools), afterForm: afterForm[i], peak: r.memory(residentPeak)}
			for _, tool := range r.session.tools {
				f.definitions += len(tool)
			}
			out.footprints = append(out.footprints, f)
		}
	}
	return ctx.Err()
}

// warmRunner starts a server and gives it the form once, untimed, so that no
// task pays for its attaching to the browser.
func (b *bench) warmRunner(ctx context.Context, s server) (*runner, error) {
	log.Print("starting ", s.name)
	r, err := b.newRunner(ctx, s)
	if err != nil {
		return nil, err
	}
	if _, err := r.attempt(ctx, tasks[0]); err != nil {
		log.Printf("%s failed its warm-up: %s", s.name, oneLine(err))
	}
	return r, nil
}

// interleave gives the runners one run each in every round, so that a change in
// the machine's speed falls on all of them. Each round starts with the next one.
func (b *bench) interleave(ctx context.Context, name string, runners []*runner, run func(*runner) (sample, error)) []*series {
	began := time.Now()
	results := make([]*series, len(runners))
	for i, r := range runners {
		results[i] = &series{server: r.name}
	}
	for round := range b.rounds {
		for turn := range runners {
			i := (round + turn) % len(runners)
			if ctx.Err() == nil && results[i].wantsMore(b.budget) {
				results[i].record(func() (sample, error) { return run(runners[i]) })
			}
		}
	}
	log.Printf("%s took %s", name, time.Since(began).Round(time.Second))
	return results
}

// timeStart times another copy of a runner's server, from its launch to its list of tools.
func (b *bench) timeStart(ctx context.Context, r *runner) (sample, error) {
	// The same home, because a server may keep a compile cache there.
	cmd := r.command(b, r.chrome, r.session.cmd.Dir)
	began := time.Now()
	s, err := connect(ctx, cmd, b.trace)
	if err != nil {
		return sample{}, err
	}
	defer s.close()
	return sample{took: time.Since(began)}, nil
}
