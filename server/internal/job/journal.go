package job

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"fastbrowser/server/internal/result"
	"fastbrowser/server/internal/rowfile"
)

// version is the format of a job's folder. Members may be added without changing it. A job of version 1 is not in the ledger.
const version = 2

// The files of a job's folder.
const (
	journalFile = "journal.jsonl" // a header, then events
	workFile    = "work.json"     // the steps and the rows
	readsFile   = "reads.jsonl"   // what read steps gave
	toldFile    = "told"          // how much of that results have given
	lockFile    = "lock"
)

// ErrJournal marks a failure to keep the record.
var ErrJournal = errors.New("the job's journal cannot be used")

func journalFault(err error) error {
	if err == nil || errors.Is(err, ErrJournal) {
		return err
	}
	return fmt.Errorf("%w: %w", ErrJournal, err)
}

type header struct {
	Version int       `json:"version"`
	Created time.Time `json:"created"`
	Task    string    `json:"task"`
	Digest  string    `json:"digest"`
	Rows    int       `json:"rows"`
}

// An event gives a row's outcome from now on.
type event struct {
	Row  int `json:"row"`
	Line int `json:"line,omitempty"`
	Outcome
}

func eventOf(row Row, outcome Outcome) event {
	outcome.At = time.Now().UTC().Truncate(time.Second)
	return event{row.Number, row.Line, outcome}
}

type journal struct {
	header
	path     string
	outcomes []Outcome
	lines    []int
	// in counts the rows in each state.
	in map[State]int
	// latest is the last event of a row that was at the page.
	latest  event
	touched time.Time
	// length is that of the whole lines. What follows was torn by a crash, before it could count.
	length int64
}

func readJournal(dir string) (*journal, error) {
	path := filepath.Join(dir, journalFile)
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	text = text[:bytes.LastIndexByte(text, '\n')+1]
	j := &journal{path: path, touched: info.ModTime(), length: int64(len(text))}
	first, rest, _ := bytes.Cut(text, []byte("\n"))
	damaged := func(line int) error {
		return fmt.Errorf("line %d of %s is damaged, so nobody can tell which rows were sent", line, path)
	}
	switch err := json.Unmarshal(first, &j.header); {
	case j.Version > version:
		return nil, fmt.Errorf("%s has version %d, and needs a newer fast-browser", path, j.Version)
	case err != nil || j.Version < 1 || j.Rows < 1 || j.Rows > rowfile.MostRows:
		return nil, damaged(1)
	}
	j.outcomes, j.lines, j.in = slices.Repeat([]Outcome{{State: Pending}}, j.Rows), make([]int, j.Rows), map[State]int{Pending: j.Rows}
	number := 1
	for line := range bytes.Lines(rest) {
		var e event
		if number++; json.Unmarshal(line, &e) != nil || e.Row < 1 || e.Row > j.Rows || !slices.Contains([]State{Pending, Held, Verified, Rejected, Skipped}, e.State) {
			return nil, damaged(number)
		}
		j.apply(e)
	}
	return j, nil
}

func (j *journal) apply(e event) {
	j.in[j.outcomes[e.Row-1].State]--
	j.in[e.State]++
	if j.outcomes[e.Row-1], j.lines[e.Row-1] = e.Outcome, e.Line; e.State != Skipped {
		j.latest = e
	}
}

func (j *journal) counts() result.Counts {
	return result.Counts{Total: j.Rows, Verified: j.in[Verified], Held: j.in[Held], Pending: j.in[Pending], Rejected: j.in[Rejected], Skipped: j.in[Skipped]}
}

// write is for the holder of the job's lock. It returns once the events are on the disk.
func (j *journal) write(events ...event) error {
	var lines []byte
	for _, e := range events {
		line, _ := json.Marshal(e) // plain data
		lines = append(append(lines, line...), '\n')
	}
	if lines == nil {
		return nil
	}
	if err := appendAt(j.path, j.length, lines, true); err != nil {
		return journalFault(err)
	}
	j.length += int64(len(lines))
	for _, e := range events {
		j.apply(e)
	}
	return nil
}
