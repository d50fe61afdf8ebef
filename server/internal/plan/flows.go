package plan

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"fastbrowser/bridge"
	"fastbrowser/bridge/code"
	"fastbrowser/server/internal/flow"
	"fastbrowser/server/internal/job"
)

const (
	mostFlowsListed = 10
	// shortestTellingCell is how long a cell must be for a name that holds it to be that row's own.
	shortestTellingCell = 3
)

// Flow is a saved plan, as the agent is told of it.
type Flow struct {
	Name    string   `json:"name"`
	Task    string   `json:"task"`
	Columns []string `json:"columns,omitempty"`
}

// A route is where a call's steps may go, and where they went. All of a job's rows share it.
type route struct {
	// allowed are the origins of the flow that is being run, if any.
	allowed []string
	origins []string
	// found holds, by step, the control and the drop target that it last resolved to.
	found map[int][2]bridge.Control
}

// readSource checks which of steps, flow and resume the call gives, and loads a flow's steps.
func (r *run) readSource() error {
	q := &r.request
	var f *flow.Flow
	if r.caller.Terminal != nil {
		f = r.caller.Terminal.Flow
	}
	switch {
	case count(len(q.Steps) > 0, q.Flow != "", q.Resume != "") > 1:
		return errors.New("give only one of steps, flow and resume")
	case count(q.Rows != nil, q.RowsFile != "", r.rowsFile() != "", q.Resume != "") > 1:
		return errors.New("give only one of rows, rowsFile and resume: a job keeps its rows")
	case q.Flow != "":
		loaded, err := r.Flows.Load(q.Flow)
		if errors.Is(err, flow.ErrUnknown) {
			return r.noSuchFlow()
		} else if err != nil {
			return fmt.Errorf("the flow cannot be used: %w", err)
		}
		f = &loaded
	}
	if f != nil {
		if len(f.Columns) > 0 && !r.hasRows() {
			return fmt.Errorf("the flow needs rows with the columns %q: give rows or rowsFile", f.Columns)
		}
		q.Steps, q.Task, r.route.allowed = f.Steps, cmp.Or(q.Task, f.Task, f.Name), f.Origins
	}
	if q.Save != "" {
		return r.Flows.CanSave(q.Save)
	}
	return nil
}

func (r *run) noSuchFlow() error {
	flows, _ := r.Flows.List() // a broken one is no choice
	var names []string
	for _, f := range flows[:min(len(flows), 3*mostFlowsListed)] {
		names = append(names, f.Name)
	}
	if names == nil {
		return fmt.Errorf("there is no flow %q, nor any other: send steps, with save to keep them", r.request.Flow)
	}
	return fmt.Errorf("there is no flow %q: %s", r.request.Flow, suggest(r.request.Flow, names))
}

// follow keeps a flow to its origins, and notes what step i resolved to, in case the run is to be saved.
func (r *run) follow(i int, action bridge.Action) error {
	origin := cmp.Or(action.Control.Origin, r.turn.Origin())
	if allowed := r.route.allowed; len(allowed) > 0 && !slices.ContainsFunc(allowed, func(o string) bool { return isOrigin(o, origin) }) {
		return refuse(code.OriginNotAllowed, "The flow is for %s, and this step would act on %q. Go there first, or have the person add this origin to the flow's file.", strings.Join(allowed, ", "), origin)
	}
	if origin != "" && !slices.Contains(r.route.origins, origin) {
		r.route.origins = append(r.route.origins, origin)
	}
	r.route.found[r.place(i)] = [2]bridge.Control{action.Control, action.Drop}
	if r.row != nil && r.row.tells(action.Control) {
		delete(r.route.found, r.place(i))
	}
	return nil
}

// isOrigin allows for a person's spelling of an origin in a flow's file.
func isOrigin(written, origin string) bool {
	return strings.EqualFold(strings.TrimSuffix(strings.TrimSpace(written), "/"), origin)
}

// tells reports whether a control's name has one of the row's cells in it, and so would not serve for the next row.
func (row *rowRun) tells(control bridge.Control) bool {
	return slices.ContainsFunc(row.Cells, func(cell string) bool {
		return len(cell) >= shortestTellingCell && strings.Contains(strings.ToLower(control.Label), strings.ToLower(cell))
	})
}

// name makes the step name this control exactly, and reports whether it can.
func (d *draft) name(control bridge.Control) bool {
	within, nth := cmp.Or(control.Context, d.Within), control.Nth
	if len(job.Columns(d.Within)) > 0 {
		within, nth = d.Within, 0
	}
	if control.Role == "" || control.Label+within == "" || len(job.Columns(control.Label+control.Context)) > 0 {
		return false
	}
	d.Ref, d.Describe, d.Target, d.Role, d.Within, d.Nth = "", "", control.Label, control.Role, within, nth
	return true
}

// keepFlow saves the steps if the call asked for that, and they have been proven.
func (r *run) keepFlow() {
	name, result := r.request.Save, &r.result
	switch {
	case name == "", result.Status == paused:
	case result.Status != completed || result.MutationState == unverified || len(r.route.origins) == 0:
		result.Notes = append(result.Notes, "No flow was saved: that takes a run that is completed and verified.")
	default:
		f, err := r.asFlow()
		if err == nil {
			err = r.Flows.Save(f)
		}
		if result.Saved = name; err != nil {
			result.Saved, result.Notes = "", append(result.Notes, "The run needs no repeating, but no flow was saved. "+sentence(err))
		}
	}
}

func (r *run) asFlow() (flow.Flow, error) {
	f := flow.Flow{Name: r.request.Save, Task: r.secrets.redact(r.request.Task), Origins: r.route.origins}
	drafts, err := readDrafts(r.request.Steps)
	if err == nil && r.row != nil {
		f.Columns, err = columnsOf(drafts)
	}
	if err != nil {
		return f, err
	}
	for i := range drafts {
		if err := r.settle(&drafts[i], r.route.found[i][0], r.route.found[i][1]); err != nil {
			return f, fmt.Errorf("step %d %w", i+1, err)
		}
	}
	f.Steps = writtenAll(drafts)
	return f, nil
}

// settle makes a step fit to be kept: it needs no ref and no model, and gives nothing away.
func (r *run) settle(d *draft, control, drop bridge.Control) error {
	if isFixed := d.Describe != "" && len(job.Columns(d.Describe)) == 0; d.Ref != "" || isFixed {
		if !d.name(control) && d.Ref != "" {
			return errors.New("has a ref to a control with no name: use role and within")
		}
	}
	if text := (*step)(d).text(); d.Action == "drag" && strings.HasPrefix(text, refPrefix) && !strings.Contains(drop.Label, text) {
		if drop.Label == "" || drop.Context != "" || drop.Nth != 0 {
			return errors.New("has a ref to a drop target with no name of its own")
		}
		d.Value = &drop.Label
	}
	for _, w := range d.words() {
		if r.secrets.redact(*w.text) != *w.text || control.Password && w.text == d.Value {
			return errors.New("has a password or a secret in its words: fill it with secret")
		}
	}
	return nil
}

// toldOrigins are those whose flows a caller has been told of.
type toldOrigins struct{ sync.Map }

// flowsHere lists the flows for the tab's origin, in the caller's first result there.
func (c *call) flowsHere() (listed []Flow) {
	if c.turn == nil || c.turn.Origin() == "" || c.caller.Terminal != nil {
		return nil
	}
	origin := c.turn.Origin()
	if _, told := c.memory.flowsTold.LoadOrStore(origin, true); told {
		return nil
	}
	flows, err := c.Flows.List()
	if err != nil {
		c.Logger.Warn("a flow cannot be read", "cause", err)
	}
	for _, f := range flows {
		if slices.ContainsFunc(f.Origins, func(o string) bool { return isOrigin(o, origin) }) && len(listed) < mostFlowsListed {
			listed = append(listed, Flow{f.Name, clip(c.secrets.redact(f.Task), 100), f.Columns})
		}
	}
	return listed
}

func (p *page) flows(flows []Flow) {
	for _, f := range flows {
		if len(f.Columns) > 0 {
			p.line("Flow %q: %q, for rows with %q", f.Name, f.Task, f.Columns)
		} else {
			p.line("Flow %q: %q", f.Name, f.Task)
		}
	}
}
