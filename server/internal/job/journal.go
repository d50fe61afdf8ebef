package job

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"time"

	"fastbrowser/server/internal/result"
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
	// in counts the rows in each state.
	in      map[State]int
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
	j.states, j.lines, j.in = slices.Repeat([]State{Pending}, j.Rows), make([]int, j.Rows), map[State]int{Pending: j.Rows}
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
	j.in[j.states[e.Row-1]]--
	j.in[e.State]++
	j.states[e.Row-1], j.lines[e.Row-1] = e.State, e.Line
	j.events++
	if delete(j.reasons, e.Row); e.Reason != "" {
		j.reasons[e.Row] = e.Reason
	}
}

func (j *journal) counts() result.Counts {
	return result.Counts{Total: j.Rows, Verified: j.in[Verified], Held: j.in[Held], Pending: j.in[Pending]}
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

type keptRead struct {
	Row  int             `json:"row"`
	Read json.RawMessage `json:"read"`
}

func (j *journal) keepRead(row int, read json.RawMessage) error {
	if read == nil {
		return nil
	}
	line, err := json.Marshal(keptRead{row, read})
	if err == nil {
		// The line break comes first, so that a torn line cannot spoil this one.
		err = writeSynced(filepath.Join(j.dir, readsFile), os.O_APPEND, append([]byte("\n"), line...))
	}
	return journalFault(err)
}

// Results calls each for every row in order, with what its steps last read, if anything.
func (j *Job) Results(each func(row Row, read json.RawMessage) error) error {
	var reads io.Reader = bytes.NewReader(nil)
	if file, err := os.Open(filepath.Join(j.dir, readsFile)); err == nil {
		defer file.Close()
		reads = file
	} else if !errors.Is(err, os.ErrNotExist) {
		return err
	}
	lines := bufio.NewReader(reads)
	var next keptRead
	var ended error
	for row := range j.Todo.All() {
		var read json.RawMessage
		for next.Row <= row.Number {
			if next.Row == row.Number {
				read = next.Read
			}
			if ended != nil {
				break
			}
			var line []byte
			if line, ended = lines.ReadBytes('\n'); ended != nil && !errors.Is(ended, io.EOF) {
				return ended
			}
			next = keptRead{}
			_ = json.Unmarshal(line, &next) // a torn line belongs to no row
		}
		if err := each(row, read); err != nil {
			return err
		}
	}
	return nil
}
