package job

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"fastbrowser/approval"
	"fastbrowser/bridge"
)

const (
	// grantLife is how long a job's approval waits for the job to be resumed.
	grantLife = 30 * time.Minute
	// shortestTellingCell is how long a cell must be for a name that holds it to be that row's own.
	shortestTellingCell = 3
)

// A grant is what a job keeps from call to call, in memory only: after a restart it asks again.
type grant struct {
	approval *approval.Session
	// precedents holds how each step was last proven.
	precedents map[int]bridge.Precedent
	// shown holds what the person saw at a step, and allowed with the plan, where no list could show it.
	shown map[int]shownControl
	// leftovers holds, by step, what the last row that took it put in its field.
	leftovers map[int]*leftover
	// writers has the steps that have begun a write, and places where each has found the tab.
	writers map[int]bool
	places  map[int]place
	// sought has the held rows that have been looked up, and refusals counts the rows that were rejected in a row.
	sought   map[int]bool
	refusals int
	// private is the job's records, if some of their cells are not on the disk.
	private []Record
	// told is where the last result's reads began, and dropped reports whether the caller never had that result.
	told    int64
	dropped func() bool
	until   time.Time
}

func newGrant() grant {
	return grant{
		precedents: map[int]bridge.Precedent{}, shown: map[int]shownControl{}, leftovers: map[int]*leftover{},
		writers: map[int]bool{}, places: map[int]place{}, sought: map[int]bool{},
	}
}

// Grants are one caller's. The zero value has none.
type Grants struct {
	mu   sync.Mutex
	byID map[string]grant
}

func (m *Grants) take(id string) (grant, bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	maps.DeleteFunc(m.byID, func(_ string, kept grant) bool { return time.Now().After(kept.until) })
	kept, ok := m.byID[id]
	delete(m.byID, id)
	return kept, ok
}

func (m *Grants) keep(id string, kept grant) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.byID == nil {
		m.byID = map[string]grant{}
	}
	kept.until = time.Now().Round(0).Add(grantLife) // by the wall clock, which runs while a laptop sleeps
	m.byID[id] = kept
}

// shownControl is a dialog's button or a selector's pick, in the row that had these cells.
type shownControl struct {
	words [4]string
	cells []string
}

func wordsOf(c bridge.Control) [4]string {
	return [4]string{fmt.Sprint(c.Origin, " ", c.Role, " ", c.InDialog, " ", c.Nth), c.Label + c.Hint, c.Context, c.Dialog}
}

// isLike reports whether the person has seen this control, but for the cells of its row.
func (seen shownControl) isLike(control bridge.Control, cells []string) bool {
	now := wordsOf(control)
	var swaps []string
	for n, cell := range seen.cells {
		if len(cell) >= shortestTellingCell {
			swaps = append(swaps, cell, cells[n])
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

// namesCell reports whether a control's name has one of the row's cells in it, and so would not serve for the next row.
func namesCell(control bridge.Control, cells []string) bool {
	return slices.ContainsFunc(cells, func(cell string) bool {
		return len(cell) >= shortestTellingCell && strings.Contains(strings.ToLower(control.Label), strings.ToLower(cell))
	})
}
