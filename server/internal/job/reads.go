package job

import (
	"bufio"
	"encoding/json"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strconv"

	"fastbrowser/server/internal/result"
)

// A keptRead is a line of the reads file. It replaces the row's earlier ones, unless it is More of the same try.
type keptRead struct {
	Row  int           `json:"row"`
	Read []result.Read `json:"read"`
	More bool          `json:"more,omitempty"`
	// Copied says that the job which entered the row has read it.
	Copied bool `json:"copied,omitempty"`
}

// reads is what a job's steps have read. It stays on the disk, and only its places are in memory.
type reads struct {
	dir    string
	length int64
	starts map[int][]int64 // by row
}

func openReads(dir string) (*reads, error) {
	r := &reads{dir: dir, starts: map[int][]int64{}}
	err := r.scan(0, func(kept keptRead, start, end int64) bool {
		r.index(kept, start)
		r.length = end
		return true
	})
	return r, err
}

func (r *reads) index(kept keptRead, start int64) {
	if !kept.More {
		delete(r.starts, kept.Row)
	}
	r.starts[kept.Row] = append(r.starts[kept.Row], start)
}

// scan passes over torn lines, and ends when each returns false.
func (r *reads) scan(from int64, each func(kept keptRead, start, end int64) bool) error {
	file, err := os.Open(filepath.Join(r.dir, readsFile))
	if errors.Is(err, os.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	defer file.Close()
	for lines := bufio.NewReader(io.NewSectionReader(file, from, 1<<62)); ; {
		line, err := lines.ReadBytes('\n')
		var kept keptRead
		if json.Unmarshal(line, &kept) == nil && !each(kept, from, from+int64(len(line))) || errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		from += int64(len(line))
	}
}

func (r *reads) keep(all ...keptRead) error {
	var lines []byte
	var starts []int64
	for _, kept := range all {
		line, _ := json.Marshal(kept) // plain data
		starts = append(starts, r.length+int64(len(lines))+1)
		lines = append(append(lines, '\n'), line...) // a file may end without a line break
	}
	path := filepath.Join(r.dir, readsFile)
	if lines == nil {
		return nil
	} else if r.length == 0 {
		_ = writeSynced(path, 0, nil) // what is wrong, the next call says
	}
	if err := appendAt(path, r.length, lines, true); err != nil {
		return journalFault(err)
	}
	for i, kept := range all {
		r.index(kept, starts[i])
	}
	r.length += int64(len(lines))
	return nil
}

func (r *reads) of(row int) (all []result.Read, err error) {
	for _, start := range r.starts[row] {
		err = errors.Join(err, r.scan(start, func(kept keptRead, _, _ int64) bool {
			all = append(all, kept.Read...)
			return false
		}))
	}
	return all, err
}

// told is where the reads begin that no result has given yet.
func (r *reads) told() int64 {
	text, _ := os.ReadFile(filepath.Join(r.dir, toldFile)) // without it, all are given
	from, _ := strconv.ParseInt(string(text), 10, 64)
	return from
}

func (r *reads) setTold(from int64) {
	_ = os.WriteFile(filepath.Join(r.dir, toldFile), strconv.AppendInt(nil, from, 10), 0o600) // at worst they are given twice
}

// untold returns the whole rows that one result has room for, and where the rest begins.
func (r *reads) untold() (all []result.Read, next int64, isAll bool) {
	next, isAll = r.told(), true
	length := 0
	_ = r.scan(next, func(kept keptRead, _, end int64) bool { // what cannot be read now stays untold
		if !kept.Copied {
			if isAll = length <= result.ObservationBudget || kept.More; !isAll {
				return false
			}
			all, length = append(all, kept.Read...), length+result.JSONLength(kept.Read)
		}
		next = end
		return true
	})
	return all, next, isAll
}
