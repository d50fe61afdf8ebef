package job

import (
	"bufio"
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"fastbrowser/bridge"
	"fastbrowser/server/internal/flow"
	"fastbrowser/server/internal/rowfile"
	"fastbrowser/server/internal/step"
)

// A job of version 1 is older than the ledger. It has no origin, and once it has finished only a digest of its steps and cells.

// mostHashed bounds, in bytes, the search for one such job's rows in the middle of a longer table.
const mostHashed = 32 << 20

// adoptOlder puts in the ledger what such jobs may have entered where this work will. It is for one who has entered the store.
func (s Store) adoptOlder(work *Work) error {
	for _, id := range s.ids() {
		if work.Origin == "" || !isOlder(s.dir(id)) {
			continue
		}
		journal, err := readJournal(s.dir(id))
		if err != nil {
			continue // the list of jobs says what is wrong
		}
		old := &Job{ID: id, store: s, dir: s.dir(id), journal: journal}
		if old.readWork() != nil || old.Todo.Steps == nil {
			old.Todo = *work
			old.Todo.Rows = work.rowsOf(journal.header)
		} else if old.Todo.Origin == "" {
			old.Todo.suppose(work.Origin)
		}
		if old.Todo.Rows == nil || old.Todo.Origin != work.Origin {
			continue
		}
		if err := old.openLedger(); err != nil {
			return err
		}
	}
	return nil
}

func isOlder(dir string) bool {
	file, err := os.Open(filepath.Join(dir, journalFile))
	if err != nil {
		return false
	}
	defer file.Close()
	first, _ := bufio.NewReader(file).ReadBytes('\n')
	var h header
	return json.Unmarshal(first, &h) == nil && h.Version == 1
}

// suppose fills in what version 1 did not keep. The records were entered on this origin, unless the steps or their flow say otherwise.
func (w *Work) suppose(origin string) {
	steps, _ := step.Parse(w.Steps) // the job has checked them
	var lines []rowfile.Row
	for _, record := range w.Rows {
		lines = append(lines, record.Row)
	}
	w.findPrivate(steps, lines)
	if len(w.Origins) > 0 && !flow.WorksOn(w.Origins, origin) {
		return
	}
	for _, s := range steps {
		if address, _, _ := strings.Cut(s.Text(), "{{"); s.OpensURL() {
			origin = cmp.Or(bridge.OriginOf(address), origin)
		}
		if givesInput(s) {
			w.Origin = origin
		}
	}
}

// rowsOf returns the rows that a finished job had, if this work is that job's with any new rows in one place.
func (w *Work) rowsOf(old header) []Record {
	added := len(w.Rows) - old.Rows
	if added < 0 {
		return nil
	}
	text, _ := json.Marshal(w.Steps) // plain data
	text = append(text, '\n')
	starts := []int{len(text)}
	for _, record := range w.Rows {
		cells, _ := json.Marshal(record.Cells)
		text = append(append(text, cells...), '\n')
		starts = append(starts, len(text))
	}
	for at := old.Rows; at >= 0; at-- {
		if at > 0 && (old.Rows-at)*len(text) > mostHashed {
			continue
		}
		sum := sha256.Sum256(slices.Concat(text[:starts[at]], text[starts[at+added]:]))
		if hex.EncodeToString(sum[:]) == old.Digest {
			return slices.Concat(w.Rows[:at], w.Rows[at+added:])
		}
	}
	return nil
}
