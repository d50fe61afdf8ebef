package job

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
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

	"fastbrowser/bridge/code"
	"fastbrowser/server/internal/rowfile"
)

const (
	// repeatWindow is how long after a job has finished the same work is taken for a mistake.
	repeatWindow = time.Hour
	// lifetime is how long a job is kept after its journal was last written.
	lifetime = 14 * 24 * time.Hour
	// An id begins with so much of its work's digest, so that a repeat is found without reading every journal.
	digestInID = 6
)

var wellFormedID = regexp.MustCompile(`^job-[0-9a-z]{12}$`)

// The refusals of [Store.Resume].
var (
	ErrUnknown = errors.New("there is no such job")
	ErrRunning = errors.New("the job is running in another call or server")
)

// A Repeat is the refusal of work that an earlier job has done, or begun.
type Repeat struct{ Summary }

func (r *Repeat) Error() string { return "the same steps and rows are job " + r.ID }

// A Store is the folder that holds a user's jobs, one folder each. Several processes may use it at once.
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

// digest is the same for the same steps and cells, whatever file or list they came in.
func (w *Work) digest() string {
	sum := sha256.New()
	encoder := json.NewEncoder(sum)
	_ = encoder.Encode(w.Steps) // plain data, and a hash takes any write
	for _, row := range w.Rows {
		_ = encoder.Encode(row.Cells)
	}
	return hex.EncodeToString(sum.Sum(nil))
}

// Start opens a new job, unless it is a [Repeat].
func (s Store) Start(work Work) (*Job, error) {
	leave, err := s.enter()
	if err != nil {
		return nil, err
	}
	defer leave()
	digest := work.digest()
	prefix := "job-" + digest[:digestInID]
	if err := s.refuseRepeat(prefix, digest); err != nil {
		return nil, err
	}

	id := prefix + strings.ToLower(rand.Text()[:6])
	content, err := json.Marshal(work)
	first, _ := json.Marshal(header{version, time.Now().UTC(), work.Task, digest, len(work.Rows)}) // plain data
	if err == nil {
		err = os.Mkdir(s.dir(id), 0o700)
	}
	if err != nil {
		return nil, journalFault(err)
	}
	err = errors.Join(
		writeSynced(filepath.Join(s.dir(id), workFile), os.O_EXCL, content),
		writeSynced(filepath.Join(s.dir(id), journalFile+".new"), os.O_EXCL, append(first, '\n')),
	)
	if err == nil {
		// A folder without a journal is swept, so a job is either whole or not there.
		err = os.Rename(filepath.Join(s.dir(id), journalFile+".new"), filepath.Join(s.dir(id), journalFile))
	}
	if err != nil {
		_ = os.RemoveAll(s.dir(id))
		return nil, journalFault(err)
	}
	syncFolder(s.dir(id))
	syncFolder(string(s))
	return s.open(id)
}

// refuseRepeat refuses once for each earlier job with this work, and for as long as one is running.
func (s Store) refuseRepeat(prefix, digest string) error {
	var latest *Repeat
	for _, id := range s.ids() {
		if !strings.HasPrefix(id, prefix) {
			continue
		}
		j, err := readJournal(s.dir(id))
		if err == nil && j.Digest != digest {
			continue
		}
		warned := filepath.Join(s.dir(id), warnedFile)
		earlier := Summary{ID: id}
		if err == nil {
			earlier = s.summary(id, j)
		}
		switch _, notWarned := os.Stat(warned); {
		case earlier.Running:
			return &Repeat{earlier}
		case err == nil && earlier.Pending == earlier.Total && (j.events == 0 || j.reasons[1] == code.Invalid):
			_ = os.RemoveAll(s.dir(id)) // it sent nothing, or was refused for its cells before any submit
		case notWarned == nil, err == nil && earlier.Pending == 0 && time.Since(j.touched) > repeatWindow:
		default:
			if err := writeSynced(warned, 0, nil); err != nil {
				return journalFault(err)
			}
			if latest == nil || earlier.Touched.After(latest.Touched) {
				latest = &Repeat{earlier}
			}
		}
	}
	if latest != nil {
		return latest
	}
	return nil
}

// Resume opens an earlier job to go on with it.
func (s Store) Resume(id string) (*Job, error) {
	j, err := s.Inspect(id)
	if err == nil {
		// Whoever goes on with a job did not mean to do it over.
		_ = os.Remove(filepath.Join(j.dir, warnedFile))
	}
	return j, err
}

// Inspect opens an earlier job to look at it.
func (s Store) Inspect(id string) (*Job, error) {
	leave, err := s.enter()
	if err != nil {
		return nil, err
	}
	defer leave()
	if !slices.Contains(s.ids(), id) {
		return nil, ErrUnknown
	}
	return s.open(id)
}

func (s Store) open(id string) (*Job, error) {
	j := &Job{ID: id, dir: s.dir(id), lock: flock.New(filepath.Join(s.dir(id), lockFile))}
	if free, err := j.lock.TryLock(); err != nil {
		return nil, journalFault(err)
	} else if !free {
		return nil, ErrRunning
	}
	if err := j.load(); err != nil {
		_ = j.lock.Close()
		return nil, journalFault(err)
	}
	return j, nil
}

func (j *Job) load() (err error) {
	if j.journal, err = readJournal(j.dir); err != nil {
		return err
	}
	path := filepath.Join(j.dir, workFile)
	switch content, err := os.ReadFile(path); {
	case errors.Is(err, os.ErrNotExist) && j.Counts().Pending == 0:
		for _, line := range j.journal.lines {
			j.Todo.Rows = append(j.Todo.Rows, rowfile.Row{Line: line})
		}
	case err != nil:
		return err
	case json.Unmarshal(content, &j.Todo) != nil || j.Todo.digest() != j.journal.Digest:
		return fmt.Errorf("%s is not what the job began with", path)
	}
	return j.journal.openToWrite()
}

// setLocale changes how the cells are read from now on, unless it is given none.
func (j *Job) setLocale(locale string) error {
	if locale == "" || locale == j.Todo.Locale || j.Counts().Pending == 0 {
		return nil
	}
	j.Todo.Locale = locale
	content, _ := json.Marshal(j.Todo) // it was read from JSON
	path := filepath.Join(j.dir, workFile)
	if err := writeSynced(path+".new", os.O_TRUNC, content); err != nil {
		return journalFault(errors.Join(err, os.RemoveAll(path+".new")))
	}
	return journalFault(os.Rename(path+".new", path))
}

// Close lets others open the job. If no row is pending, it deletes the rows and what was read.
func (j *Job) Close() error {
	var err error
	if j.Counts().Pending == 0 {
		err = errors.Join(os.RemoveAll(filepath.Join(j.dir, workFile)), os.RemoveAll(filepath.Join(j.dir, readsFile)))
	}
	return errors.Join(err, j.journal.file.Close(), j.lock.Close())
}
