package plan

import (
	"context"
	"fmt"

	"fastbrowser/server/internal/fault"
	"fastbrowser/server/internal/result"
)

// takeFirst takes the steps that the Before hook puts ahead of step i. They are approved and recorded like any other.
func (r *run) takeFirst(ctx context.Context, i int, report *result.StepResult) error {
	if r.hooks.Before == nil {
		return nil
	}
	steps, err := r.hooks.Before(ctx, r.steps[i].Step)
	if err != nil || len(steps) == 0 {
		return err
	}
	p, err := r.Prepare(steps, "")
	ahead := &run{Runner: r.Runner, hooks: r.hooks, kept: r.kept, steps: append(p.stages, r.steps[i:]...)}
	ahead.hooks.Before = nil
	for n := 0; n < len(p.stages) && err == nil; n++ {
		taken := result.StepResult{MutationState: result.NotAttempted}
		if err = ahead.take(ctx, n, &taken); err != nil {
			report.MutationState = taken.MutationState
			err = fault.Between(fmt.Sprintf("Step %d was skipped, and its field could not be put back as it was. ", steps[n].Index+1), err, "")
		}
	}
	return err
}
