package plan

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"fastbrowser/bridge/code"
	"fastbrowser/compose"
)

// composeTexts starts writing all of the plan's texts at once. The function
// that it returns waits for them, and then puts each in its step.
func (r *run) composeTexts(ctx context.Context) (wait func() error) {
	if r.composing = slices.ContainsFunc(r.steps, func(s *step) bool { return s.Compose != "" }); !r.composing {
		return func() error { return nil }
	}
	var model *compose.Model
	var err error
	if r.Composer != nil {
		model, err = r.Composer()
	}
	switch {
	case err != nil:
		return func() error { return refuse(code.ComposeFailed, "%s", sentence(err)) }
	case model == nil:
		return func() error {
			return refuse(code.ComposeFailed, "No model is set up to compose text. Write the text yourself and give it as value, or have the operator set --compose-model.")
		}
	}
	group, ctx := errgroup.WithContext(ctx)
	texts := make([]string, len(r.steps))
	for i, s := range r.steps {
		if s.Compose == "" {
			continue
		}
		request := hidden(r.secrets, compose.Request{Task: r.request.Task, Instruction: s.Compose, Field: cmp.Or(s.Target, s.Describe)})
		group.Go(func() (err error) {
			if texts[i], err = model.Compose(ctx, request); err != nil {
				return refuse(code.ComposeFailed, "The text for step %d was not written. %s", i+1, sentence(err))
			}
			return nil
		})
	}
	return sync.OnceValue(func() error {
		err := group.Wait()
		for i, s := range r.steps {
			if s.Compose != "" {
				s.Value = &texts[i]
			}
		}
		return err
	})
}
