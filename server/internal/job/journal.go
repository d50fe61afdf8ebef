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

	"fastbrowser/server/internal/rowfile"
)

// version is the format of a job's folder. Members may be added without changing it.
const version = 1

// The files of a job's folder.
const (
	journalFile = "journal.jsonl" // a header, then events; it holds no cell
	workFile    = "work.json"     // the steps and the rows
	readsFile   = "reads.jsonl"   // what read steps gave
	lockFile    = "lock"
	warnedFile  = "warned" // the same work was sent again, and refused
)

// ErrJournal marks a failure to keep the record.
var ErrJournal = errors.New("the job's journal cannot be used")

func journalFault(err error) error {
	if err == nil {
		return nil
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

// An event gives a row's state from now on.
type event struct {
	Row    int    `json:"row"`
	Line   int    `json:"line,omitempty"`
	State  State  `json:"state"`
	Reason string `json:"reason,omitempty"`
}

type journal struct {
	header
	dir     string
	states  []State
	lines   []int
	reasons map[int]string
	events  int
	touched time.Time
	// length is that of the whole lines. What follows was torn by a crash, before it could count.
	length int64

	file *os.File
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
	j := &journal{dir: dir, reasons: map[int]string{}, touched: info.ModTime(), length: int64(len(text))}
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
	j.states, j.lines = slices.Repeat([]State{Pending}, j.Rows), make([]int, j.Rows)
	for line := range bytes.Lines(rest) {
		var e event
		if json.Unmarshal(line, &e) != nil || e.Row < 1 || e.Row > j.Rows || !slices.Contains([]State{Pending, Held, Verified}, e.State) {
			return nil, damaged(j.events + 2)
		}
		j.apply(e)
	}
	return j, nil
}

func (j *journal) apply(e event) {
	j.states[e.Row-1], j.lines[e.Row-1] = e.State, e.Line
	j.events++
	if delete(j.reasons, e.Row); e.Reason != "" {
		j.reasons[e.Row] = e.Reason
	}
}

func (j *journal) counts() Counts {
	c := Counts{Total: j.Rows}
	for _, state := range j.states {
		switch state {
		case Verified:
			c.Verified++
		case Held:
			c.Held++
		case Pending:
			c.Pending++
		}
	}
	return c
}

// openToWrite is for the holder of the job's lock.
func (j *journal) openToWrite() (err error) {
	j.file, err = os.OpenFile(filepath.Join(j.dir, journalFile), os.O_WRONLY, 0)
	return err
}

// write returns once the event is on the disk.
func (j *journal) write(e event) error {
	line, _ := json.Marshal(e) // plain data
	line = append(line, '\n')
	err := j.file.Truncate(j.length)
	if err == nil {
		_, err = j.file.WriteAt(line, j.length)
	}
	if err == nil {
		err = j.file.Sync()
	}
	if err == nil {
		_, err = os.Stat(j.file.Name()) // writing to a file that has been deleted succeeds
	}
	if err != nil {
		return journalFault(err)
	}
	j.length += int64(len(line))
	j.apply(e)
	return nil
}

func writeSynced(path string, flag int, content []byte) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|flag, 0o600)
	if err != nil {
		return err
	}
	_, err = file.Write(content)
	return errors.Join(err, file.Sync(), file.Close())
}

// syncFolder makes a folder's entries last. Windows cannot, and has no need to.
func syncFolder(path string) {
	if folder, err := os.Open(path); err == nil {
		_ = folder.Sync()
		_ = folder.Close()
	}
}
