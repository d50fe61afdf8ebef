package job

import (
	"bufio"
	"bytes"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"time"

	"github.com/gofrs/flock"
)

// The ledger remembers, across jobs, which records were entered. After a header, each line is
// "MARK STANDING TIME JOB ROW", and a later one replaces that with the same mark, job and row.
// Row 0 says that the job keeps a column private.
const (
	ledgerFile    = "ledger"
	ledgerVersion = 1
	// memory is how long a record is remembered: a yearly sheet still meets last year's.
	memory = 400 * 24 * time.Hour
)

type ledgerHeader struct {
	Version int    `json:"version"`
	Salt    string `json:"salt"`
	// Written changes when old lines are dropped, so that a reader starts over.
	Written time.Time `json:"written"`
}

type standing string

const (
	claimed standing = "held"
	entered standing = "entered"
	free    standing = "free"
)

// A claim is one job's on a record.
type claim struct {
	standing standing
	at       time.Time
	job      string
	row      int
}

func (c claim) replaces(old claim) bool { return old.job == c.job && old.row == c.row }

// A ledger is one job's view of the file. It holds only the claims on that job's records. A nil one remembers nothing.
type ledger struct {
	path, job string
	header    ledgerHeader
	// read is how far the file has been taken in.
	read int64
	// marks are those that this job writes, by row; those of row 0 are its private columns'. Other jobs may know a record by its aliases.
	marks, aliases [][]mark
	claims         map[mark][]claim
}

func (s Store) openLedger(job string, work *Work) (*ledger, error) {
	l := &ledger{path: filepath.Join(string(s), ledgerFile), job: job}
	return l, l.locked(func() error {
		if err := l.prepare(); err != nil {
			return err
		}
		if err := l.watch(work, work.Private); err != nil {
			return err
		}
		if theirs := l.privateElsewhere(work); theirs != nil {
			return l.watch(work, slices.Concat(work.Private, theirs))
		}
		return nil
	})
}

func (l *ledger) locked(work func() error) error {
	lock := flock.New(l.path + ".lock")
	if err := lock.Lock(); err != nil {
		return journalFault(err)
	}
	defer lock.Close()
	err := work()
	if _, isRepeat := errors.AsType[*Repeat](err); isRepeat {
		return err
	}
	return journalFault(err)
}

func (l *ledger) damaged() error {
	return fmt.Errorf("%s is damaged, so nobody can tell which records were entered; moving it away forgets them all", l.path)
}

func (l *ledger) readHeader(lines *bufio.Reader) (h ledgerHeader, length int64, err error) {
	line, _ := lines.ReadBytes('\n')
	switch err := json.Unmarshal(line, &h); {
	case h.Version > ledgerVersion:
		return h, 0, fmt.Errorf("%s has version %d, and needs a newer fast-browser", l.path, h.Version)
	case err != nil || h.Salt == "":
		return h, 0, l.damaged()
	}
	return h, int64(len(line)), nil
}

// prepare makes the file, or drops the lines that have been forgotten for a day.
func (l *ledger) prepare() error {
	content := []byte(nil)
	file, err := os.Open(l.path)
	if errors.Is(err, os.ErrNotExist) {
		l.header = ledgerHeader{Version: ledgerVersion, Salt: rand.Text()}
	} else if err != nil {
		return err
	} else {
		var isStale bool
		content, isStale, err = l.withoutForgotten(bufio.NewReader(file))
		if _ = file.Close(); err != nil || !isStale {
			return err
		}
	}
	l.header.Written = time.Now().UTC()
	first, _ := json.Marshal(l.header) // plain data
	return replaceFile(l.path, slices.Concat(first, []byte("\n"), content))
}

func (l *ledger) withoutForgotten(lines *bufio.Reader) (rest []byte, isStale bool, err error) {
	if l.header, _, err = l.readHeader(lines); err != nil {
		return nil, false, err
	}
	for longest := memory + 24*time.Hour; ; longest, isStale = memory, true {
		line, _ := lines.ReadBytes('\n')
		if c, ok := parseClaim(line); ok && time.Since(c.at) > longest {
			continue
		} else if !isStale {
			return nil, false, nil
		}
		rest, err = io.ReadAll(lines)
		return append(line, rest...), true, err
	}
}

func parseClaim(line []byte) (claim, bool) {
	fields := bytes.Fields(line)
	if len(fields) < 5 {
		return claim{}, false
	}
	seconds, badTime := strconv.ParseInt(string(fields[2]), 10, 64)
	row, badRow := strconv.Atoi(string(fields[4]))
	return claim{standing(fields[1]), time.Unix(seconds, 0), string(fields[3]), row}, badTime == nil && badRow == nil
}

// catchUp takes in the whole lines that have been added. What follows them was torn by a crash, before it could count.
func (l *ledger) catchUp() error {
	file, err := os.Open(l.path)
	if err != nil {
		return err
	}
	defer file.Close()
	lines := bufio.NewReader(file)
	header, length, err := l.readHeader(lines)
	switch {
	case err != nil:
		return err
	case header.Salt != l.header.Salt:
		return fmt.Errorf("%s has been replaced", l.path)
	case l.read == 0 || !header.Written.Equal(l.header.Written):
		l.header, l.read = header, length
	}
	for lines.Reset(io.NewSectionReader(file, l.read, 1<<62)); ; {
		line, err := lines.ReadSlice('\n')
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil || len(line) <= len(mark{}) || line[len(mark{})] != ' ' {
			return l.damaged()
		}
		if _, isOurs := l.claims[mark(line)]; isOurs {
			c, ok := parseClaim(line)
			if !ok {
				return l.damaged()
			}
			l.apply(mark(line), c)
		}
		l.read += int64(len(line))
	}
}

func (l *ledger) apply(m mark, c claim) {
	l.claims[m] = slices.DeleteFunc(l.claims[m], c.replaces)
	if c.standing != free && time.Since(c.at) < memory {
		l.claims[m] = append(l.claims[m], c)
	}
}

func (l *ledger) refresh() error {
	if l == nil {
		return nil
	}
	return l.locked(l.catchUp)
}

// find returns the latest claim on a row's record that passes the test.
func (l *ledger) find(row int, test func(claim) bool) (latest claim, found bool) {
	if l == nil {
		return latest, false
	}
	for _, m := range slices.Concat(l.marks[row], l.aliases[row]) {
		for _, c := range l.claims[m] {
			if test(c) && !c.at.Before(latest.at) {
				latest, found = c, true
			}
		}
	}
	return latest, found
}

// rival returns another job's claim on a row's record, and twin that of another row of this job.
func (l *ledger) rival(row int) (claim, bool) {
	return l.find(row, func(c claim) bool { return c.job != l.job })
}

func (l *ledger) twin(row int) (claim, bool) {
	return l.find(row, func(c claim) bool { return c.job == l.job && c.row != row })
}

// claim takes a record for this job. If it yields, it is refused as a [Repeat] where another job has it.
func (l *ledger) claim(row int, yields bool) error {
	if l == nil {
		return nil
	}
	return l.locked(func() error {
		if err := l.catchUp(); err != nil {
			return err
		}
		if c, taken := l.rival(row); taken && yields {
			return repeatOf([]claim{c})
		}
		return l.add(claim{claimed, time.Now(), l.job, row})
	})
}

// set changes this job's claim on a row's record, whatever other jobs have.
func (l *ledger) set(row int, to standing) error {
	if l == nil {
		return nil
	}
	next := claim{to, time.Now(), l.job, row}
	if now, has := l.find(row, next.replaces); now.standing == to || !has && to == free {
		return nil
	}
	return l.record(next)
}

func (l *ledger) record(claims ...claim) error {
	return l.locked(func() error {
		if err := l.catchUp(); err != nil {
			return err
		}
		return l.add(claims...)
	})
}

// add is for the holder of the lock, who has caught up. That a held record was entered need not outlast a power cut: it is not sent again in either case.
func (l *ledger) add(claims ...claim) error {
	var lines []byte
	write := func(m mark, c claim) {
		lines = fmt.Appendf(lines, "%s %s %d %s %d\n", m[:], c.standing, c.at.Unix(), c.job, c.row)
	}
	for _, column := range l.marks[0] {
		if c := (claim{entered, time.Now(), l.job, 0}); !slices.ContainsFunc(l.claims[column], c.replaces) {
			write(column, c)
		}
	}
	mustLast := false
	for _, c := range claims {
		_, isKnown := l.find(c.row, c.replaces)
		mustLast = mustLast || !isKnown || c.standing != entered
		for _, m := range l.marks[c.row] {
			write(m, c)
		}
		for _, m := range l.aliases[c.row] {
			if slices.ContainsFunc(l.claims[m], c.replaces) { // it was claimed before a column turned out to be private
				write(m, c)
			}
		}
	}
	if err := appendAt(l.path, l.read, lines, mustLast); err != nil {
		return err
	}
	return l.catchUp()
}

// adopt takes in the rows of a job that is older than the ledger, and that had these same records.
func (l *ledger) adopt(job string, old *journal) error {
	var claims []claim
	for i, outcome := range old.outcomes {
		_, known := l.find(i+1, func(c claim) bool { return c.job == job })
		if to, counts := map[State]standing{Held: claimed, Verified: entered}[outcome.State]; l != nil && counts && !known {
			claims = append(claims, claim{to, old.touched, job, i + 1})
		}
	}
	if claims == nil {
		return nil
	}
	return l.record(claims...)
}
