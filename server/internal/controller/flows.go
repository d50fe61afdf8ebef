package controller

import (
	"errors"
	"fmt"

	"fastbrowser/server/internal/fault"
	"fastbrowser/server/internal/flow"
	"fastbrowser/server/internal/result"
	"fastbrowser/server/internal/step"
	"fastbrowser/server/internal/view"
)

const mostFlowsListed = 10

// loadFlow returns the flow that the call is to run, if any.
func (c *Controller) loadFlow(name string, terminal *Terminal) (*flow.Flow, error) {
	if name == "" {
		return terminal.Flow, nil
	}
	f, err := c.Flows.Load(name)
	if err == nil {
		return &f, nil
	} else if !errors.Is(err, flow.ErrUnknown) {
		return nil, fmt.Errorf("the flow cannot be used: %w", err)
	}
	flows, _ := c.Flows.List() // a broken one is no choice
	var names []string
	for _, f := range flows[:min(len(flows), 3*mostFlowsListed)] {
		names = append(names, f.Name)
	}
	if names == nil {
		return nil, fmt.Errorf("there is no flow %q, nor any other: send steps, with save to keep them", name)
	}
	return nil, fmt.Errorf("there is no flow %q: %s", name, step.Suggest(name, names))
}

// keepFlow saves the steps if the call asked for that, and they have been proven.
func (r *run) keepFlow(res *result.Result, steps []step.Step, columns []string) {
	switch {
	case r.request.Save == "", res.Status == result.Paused:
	case res.Status != result.Completed && (res.Status != result.Partial || res.MutationState != result.Verified) || res.MutationState == result.Unverified || r.route.IsEmpty():
		res.Notes = append(res.Notes, "No flow was saved: that takes a run that is completed and verified.")
	default:
		f, err := r.route.Flow(steps, r.view.Secrets.Text)
		f.Columns, f.Locale = columns, r.request.Locale
		r.saveFlow(res, f, err)
	}
}

// saveFlow adds what a flow keeps of the call. err is that of making the flow.
func (r *run) saveFlow(res *result.Result, f flow.Flow, err error) {
	q := r.request
	f.Name, f.Task, f.Key, f.Repeats, f.SignIn = q.Save, r.view.Secrets.Text(r.runner.Task), q.Key, q.Repeats, q.SignIn
	if err == nil {
		err = r.controller.Flows.Save(f)
	}
	if res.Saved = f.Name; err != nil {
		res.Saved, res.Notes = "", append(res.Notes, "The run needs no repeating, but no flow was saved. "+fault.Sentence(err))
	}
}

// flowsHere lists the flows for the tab's origin, in the caller's first result there.
func (c *Controller) flowsHere(m *memory, v *view.Viewer) (listed []result.Flow) {
	if v.Turn == nil || v.Turn.Origin() == "" {
		return nil
	}
	origin := v.Turn.Origin()
	if _, told := m.flowsTold.LoadOrStore(origin, true); told {
		return nil
	}
	flows, err := c.Flows.List()
	if err != nil {
		c.Logger.Warn("a flow cannot be read", "cause", err)
	}
	for _, f := range flows {
		if flow.WorksOn(f.Origins, origin) && len(listed) < mostFlowsListed {
			listed = append(listed, result.Flow{Name: f.Name, Task: result.Clip(v.Secrets.Text(f.Task), 100), Columns: f.Columns})
		}
	}
	return listed
}
