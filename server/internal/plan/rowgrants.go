package plan

import (
	"fmt"
	"maps"
	"strings"
	"sync"
	"time"

	"fastbrowser/approval"
	"fastbrowser/bridge"
	"fastbrowser/server/internal/job"
)

// jobGrantLife is how long a job's approval waits for the job to be resumed.
const jobGrantLife = 30 * time.Minute

const rowsShown = 3

// jobMemory is what a job keeps from call to call, in memory only: after a restart it asks again.
type jobMemory struct {
	approval *approval.Session
	// precedents holds how each step was last proven.
	precedents map[int]bridge.Precedent
	// shown holds what the person saw at a step, and allowed with the plan, where no list could show it.
	shown map[int]shownControl
	until time.Time
}

// jobMemories are one caller's.
type jobMemories struct {
	mu   sync.Mutex
	byID map[string]jobMemory
}

func (m *jobMemories) take(id string) (jobMemory, bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	maps.DeleteFunc(m.byID, func(_ string, kept jobMemory) bool { return time.Now().After(kept.until) })
	kept, ok := m.byID[id]
	delete(m.byID, id)
	return kept, ok
}

func (m *jobMemories) keep(id string, kept jobMemory) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.byID == nil {
		m.byID = map[string]jobMemory{}
	}
	kept.until = time.Now().Round(0).Add(jobGrantLife) // by the wall clock, which runs while a laptop sleeps
	m.byID[id] = kept
}

// shownJob is the job as a question about step i shows it, or nil.
func (r *run) shownJob(i int) *approval.Job {
	if r.row == nil {
		return nil
	}
	s := r.row.shift
	shown := &approval.Job{Index: r.place(i), Rows: s.job.Counts().Pending, Columns: s.job.Todo.Columns}
	for _, d := range s.drafts {
		written := r.shown((*step)(&d), nil)
		written.If = d.If
		shown.Steps = append(shown.Steps, written)
	}
	if r.row.Committed {
		shown.Rows++ // this one is held until it is proven
	}
	for n := r.row.Number; n <= len(s.job.Todo.Rows) && len(shown.First) < rowsShown; n++ {
		if n == r.row.Number || s.job.State(job.Row{Number: n}) == job.Pending {
			shown.First = append(shown.First, s.job.Todo.Rows[n-1].Cells)
		}
	}
	return shown
}

// shownControl is a dialog's button or a selector's pick, in the row that had these cells.
type shownControl struct {
	words [4]string
	cells []string
}

func wordsOf(c bridge.Control) [4]string {
	return [4]string{fmt.Sprint(c.Origin, " ", c.Role, " ", c.InDialog, " ", c.Nth), c.Label + c.Hint, c.Context, c.Dialog}
}

func (r *run) noteShown(i int, control bridge.Control, grantedPlan bool) {
	if r.row != nil && grantedPlan {
		r.row.shift.shown[r.place(i)] = shownControl{wordsOf(control), r.row.Cells}
	}
}

// wasShown reports whether the person has seen this control at step i of another row, but for that row's cells.
func (r *run) wasShown(i int, control bridge.Control) bool {
	if r.row == nil {
		return false
	}
	seen, now := r.row.shift.shown[r.place(i)], wordsOf(control)
	var swaps []string
	for n, cell := range seen.cells {
		if len(cell) >= shortestTellingCell {
			swaps = append(swaps, cell, r.row.Cells[n])
		}
	}
	swap := strings.NewReplacer(swaps...).Replace
	for n, words := range seen.words {
		if words != now[n] && (n == 0 || swap(words) != now[n]) {
			return false
		}
	}
	return true
}
