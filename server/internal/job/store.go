package job

import (
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"fastbrowser/server/internal/rowfile"
	"fastbrowser/server/internal/step"
)

const (
	// lifetime is how long a job is kept after its journal was last written.
	lifetime = 14 * 24 * time.Hour
	// An id begins with so much of its work's digest, so that the same work is found without reading every journal.
	digestInID = 6
)

var wellFormedID = regexp.MustCompile(`^job-[0-9a-z]{12}$`)

// The refusals of [Store.Resume].
var (
	ErrUnknown = errors.New("there is no such job")
	ErrRunning = errors.New("the job is running in another call or server")
)

// A Store is the folder that holds a user's jobs, one folder each, and their ledger. Several processes may use it at once.
type Store string

// enter keeps other processes from starting, resuming or sweeping jobs, and sweeps the old ones.
func (s Store) enter() (leave func(), err error) {
	if s == "" {
		return nil, journalFault(errors.New("this user has no config folder"))
	}
	if err := os.MkdirAll(string(s), 0o700); err != nil {
		return nil, journalFault(err)
	}
	lock := flock.New(filepath.Join(string(s), lockFile))
	if err := lock.Lock(); err != nil {
		return nil, journalFault(err)
	}
	for _, id := range s.ids() {
		info, err := os.Stat(filepath.Join(s.dir(id), journalFile))
		if isOld := errors.Is(err, os.ErrNotExist) || err == nil && time.Since(info.ModTime()) > lifetime; isOld && !s.isRunning(id) {
			_ = os.RemoveAll(s.dir(id)) // tried again at the next sweep
		}
	}
	return func() { _ = lock.Close() }, nil
}

func (s Store) dir(id string) string { return filepath.Join(string(s), id) }

func (s Store) ids() (ids []string) {
	entries, _ := os.ReadDir(string(s)) // no folder, no jobs
	for _, entry := range entries {
		if wellFormedID.MatchString(entry.Name()) {
			ids = append(ids, entry.Name())
		}
	}
	return ids
}

func (s Store) isRunning(id string) bool {
	lock := flock.New(filepath.Join(s.dir(id), lockFile))
	defer lock.Close()
	free, err := lock.TryLock()
	return !free && err == nil
}

func (s Store) summary(id string, j *journal) Summary {
	return Summary{ID: id, Task: j.Task, Counts: j.counts(), Touched: j.touched, Running: s.isRunning(id)}
}

// List returns the jobs that can be read, the latest first, and what is wrong with the others.
func (s Store) List() (jobs []Summary, err error) {
	leave, err := s.enter()
	if err != nil {
		return nil, err
	}
	defer leave()
	for _, id := range s.ids() {
		if j, fault := readJournal(s.dir(id)); fault != nil {
			err = errors.Join(err, fault)
		} else {
			jobs = append(jobs, s.summary(id, j))
		}
	}
	slices.SortFunc(jobs, func(a, b Summary) int { return b.Touched.Compare(a.Touched) })
	return jobs, err
}

// Start opens a new job, unless it is a [Repeat]. Its first rows may have been entered by hand, and are then verified from the start.
func (s Store) Start(work Work, byHand int) (*Job, error) {
	leave, err := s.enter()
	if err != nil {
		return nil, err
	}
	defer leave()
	digest := work.digest()
	id := "job-" + digest[:digestInID] + strings.ToLower(rand.Text()[:6])
	j := &Job{ID: id, Todo: work, store: s, dir: s.dir(id)}
	if err := s.adoptOlder(&work); err != nil {
		return nil, err
	}
	if err := j.openLedger(); err != nil {
		return nil, err
	}
	// These are on the site even if the job is refused.
	for number := 1; number <= byHand; number++ {
		if err := j.ledger.set(number, entered); err != nil {
			return nil, err
		}
	}
	if err := s.meetSameWork(digest); err != nil {
		return nil, err
	}
	if rivals := j.rivals(func(row Row) bool { return row.Number > byHand }); len(rivals) > 0 && work.Repeats == "" {
		return nil, s.described(repeatOf(rivals))
	}
	if err := j.create(digest); err != nil {
		_ = os.RemoveAll(j.dir)
		return nil, journalFault(err)
	}
	if err := j.open(); err != nil {
		return nil, err
	}
	for number := 1; number <= byHand; number++ {
		if err := j.MarkEntered(number); err != nil {
			return nil, errors.Join(err, j.Close())
		}
	}
	return j, nil
}

// create writes the journal last. A folder without one is swept, so a job is either whole or not there.
func (j *Job) create(digest string) error {
	content, err := json.Marshal(j.Todo.stored())
	first, _ := json.Marshal(header{version, time.Now().UTC(), j.Todo.Task, digest, len(j.Todo.Rows)}) // plain data
	if err == nil {
		err = os.Mkdir(j.dir, 0o700)
	}
	if err == nil {
		err = writeSynced(filepath.Join(j.dir, workFile), os.O_EXCL, content)
	}
	if err == nil {
		err = replaceFile(filepath.Join(j.dir, journalFile), append(first, '\n'))
	}
	syncFolder(string(j.store))
	return err
}

// meetSameWork refuses work that is running now, and clears away a try at it that came to nothing.
func (s Store) meetSameWork(digest string) error {
	for _, id := range s.ids() {
		if !strings.HasPrefix(id, "job-"+digest[:digestInID]) {
			continue
		}
		switch old, err := readJournal(s.dir(id)); {
		case err != nil, old.Digest != digest: // the ledger answers for it
		case s.isRunning(id):
			return &Repeat{Summary: s.summary(id, old)}
		case old.counts().Pending == old.Rows:
			_ = os.RemoveAll(s.dir(id))
		}
	}
	return nil
}

// Resume opens an earlier job.
func (s Store) Resume(id string) (*Job, error) {
	leave, err := s.enter()
	if err != nil {
		return nil, err
	}
	defer leave()
	if !slices.Contains(s.ids(), id) {
		return nil, ErrUnknown
	}
	j := &Job{ID: id, store: s, dir: s.dir(id)}
	if err := j.open(); err != nil {
		return nil, err
	}
	return j, nil
}

func (j *Job) open() (err error) {
	j.lock = flock.New(filepath.Join(j.dir, lockFile))
	if free, err := j.lock.TryLock(); err != nil {
		return journalFault(err)
	} else if !free {
		return ErrRunning
	}
	if j.journal, err = readJournal(j.dir); err == nil {
		j.reads, err = openReads(j.dir)
	}
	if err == nil && j.Todo.Rows == nil {
		err = j.readWork()
	}
	if err != nil {
		_ = j.lock.Close()
	}
	return journalFault(err)
}

func (j *Job) readWork() error {
	path := filepath.Join(j.dir, workFile)
	switch content, err := os.ReadFile(path); {
	case errors.Is(err, os.ErrNotExist) && j.Counts().Pending == 0:
		for _, line := range j.journal.lines {
			j.Todo.Rows = append(j.Todo.Rows, Record{Row: rowfile.Row{Line: line}})
		}
	case err != nil:
		return err
	case json.Unmarshal(content, &j.Todo) != nil || !j.Todo.isSound(j.journal.header):
		return fmt.Errorf("%s is not what the job began with", path)
	}
	return nil
}

func (w *Work) isSound(h header) bool {
	for _, record := range w.Rows {
		if slices.ContainsFunc(record.Lines(), func(line rowfile.Row) bool { return len(line.Cells) != len(w.Columns) }) {
			return false
		}
	}
	if len(w.Rows) != h.Rows || slices.ContainsFunc(w.Private, func(i int) bool { return i < 0 || i >= len(w.Columns) }) {
		return false
	}
	digest := w.digest()
	return digest == h.Digest || digest == w.Digest
}

// saveWork keeps a change to the work.
func (j *Job) saveWork() error {
	j.Todo.Digest = j.Todo.digest()
	content, _ := json.Marshal(j.Todo.stored()) // it has been JSON
	return journalFault(replaceFile(filepath.Join(j.dir, workFile), content))
}

// openLedger does nothing for a job whose origin is unknown, or that only reads.
func (j *Job) openLedger() (err error) {
	if steps, _ := step.Parse(j.Todo.Steps); j.ledger != nil || j.Todo.Origin == "" || onlyReads(steps) {
		return nil
	}
	if j.ledger, err = j.store.openLedger(j.ID, &j.Todo); err == nil && j.journal != nil && j.journal.Version == 1 {
		err = j.ledger.adopt(j.ID, j.journal)
	}
	if err != nil {
		j.ledger = nil
	}
	return err
}

// Close lets others open the job. If a call has left every row entered, and nothing was read, it deletes the rows.
func (j *Job) Close() error {
	var err error
	if rows := j.Counts(); j.wasWorked && rows.Verified+rows.Skipped == rows.Total && j.reads.length == 0 {
		err = os.RemoveAll(filepath.Join(j.dir, workFile))
	}
	return errors.Join(err, j.lock.Close())
}
