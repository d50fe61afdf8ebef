package main

import (
	"context"
	"fmt"
	"io"
	"slices"
	"time"

	"fastbrowser/selection"
)

// A tally counts one selector's answers on one part of the set.
type tally struct {
	found   int // picked the right control
	refused int // refused where nothing, or more than one thing, fits
	wrong   int // picked any other control
	missed  int // abstained though one control fits
	failed  int // gave an error

	inputTokens, outputTokens int
	latencies                 []time.Duration
}

// measure asks about each description alone, and writes each mistake to mistakes.
func measure(ctx context.Context, selector selection.Selector, pages []page, mistakes io.Writer) (tally, error) {
	var t tally
	for _, p := range pages {
		for _, c := range p.cases {
			start := time.Now()
			resp, err := selector.Select(ctx, selection.Request{Task: p.task, Origin: "https://example.com", Queries: []selection.Query{c.Query}})
			t.latencies = append(t.latencies, time.Since(start))
			t.inputTokens += resp.InputTokens
			t.outputTokens += resp.OutputTokens

			var mistake string
			switch {
			case err != nil:
				// A selector that has never answered is set up wrongly; asking on would only cost.
				if t.failed++; t.failed == len(t.latencies) || ctx.Err() != nil {
					return t, err
				}
				mistake = "error: " + err.Error()
			case resp.Picks[0].Index != c.want && resp.Picks[0].Index != mustRefuse:
				t.wrong++
				picked := c.Candidates[resp.Picks[0].Index]
				mistake = fmt.Sprintf("WRONG: picked %q in %q, at %.2f", label(picked), picked.Context, resp.Picks[0].Confidence)
			case resp.Picks[0].Index != c.want:
				t.missed++
				mistake = fmt.Sprintf("abstained: wanted %q", label(c.Candidates[c.want]))
			case c.want == mustRefuse:
				t.refused++
			default:
				t.found++
			}
			if mistake != "" {
				fmt.Fprintf(mistakes, "%s, %s: %s %q: %s\n", selector.Name(), p.name, c.Action, c.Description, mistake)
			}
		}
	}
	return t, nil
}

func (t tally) latency(percentile int) time.Duration {
	sorted := slices.Sorted(slices.Values(t.latencies))
	return sorted[(len(sorted)-1)*percentile/100].Round(time.Microsecond)
}

// countCases returns how many cases have a right control, and how many have none.
func countCases(pages []page) (findable, unfindable int) {
	for _, p := range pages {
		for _, c := range p.cases {
			if c.want == mustRefuse {
				unfindable++
			} else {
				findable++
			}
		}
	}
	return findable, unfindable
}
