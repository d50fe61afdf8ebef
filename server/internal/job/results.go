package job

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"fastbrowser/server/internal/result"
	"fastbrowser/server/internal/rowfile"
	"fastbrowser/server/internal/safecsv"
	"fastbrowser/server/internal/step"
)

// resultsStart begins every results file. A file that begins otherwise is somebody's data, and is not replaced.
var resultsStart = regexp.MustCompile("^\ufeff(job )*row,(job )*line,(job )*outcome,")

var errResults = errors.New("the results file cannot be written")

// Results is a CSV file that says what has become of each row of a job. It is replaced whole at each change, so it is true whenever the job is killed.
type Results struct {
	path string
	// ends has where the header and each row end in the file as it was last written.
	ends []int64
	// columns are the places of the cells that it shows, and reads its columns of what was read.
	columns []int
	reads   []result.Read
	isStale bool
}

// OpenResults checks the path before the job begins, so that a bad one costs nothing.
func OpenResults(path string) (*Results, error) {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil, fmt.Errorf("cannot write --out: %s is not a plain file", path)
	} else if err == nil && info.Size() > 0 && !isResultsFile(path) {
		return nil, fmt.Errorf("%s exists and is not a results file, so it is left alone: give --out another name", path)
	}
	trial, err := os.CreateTemp(filepath.Dir(path), ".results-*")
	if err != nil {
		return nil, fmt.Errorf("cannot write --out: %w", err)
	}
	return &Results{path: path}, errors.Join(trial.Close(), os.Remove(trial.Name()))
}

func isResultsFile(path string) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	start, _ := io.ReadAll(io.LimitReader(file, 64))
	return resultsStart.Match(start)
}

// Follow has the file kept up with a job from now on.
func (r *Results) Follow(j *Job) {
	if j.Todo.Repeats == step.Skip {
		j.earlier = r.earlierReads(&j.Todo)
	}
	j.Watch = func(row int) error {
		err := r.update(j, row)
		if r.isStale = err != nil; err != nil {
			return fmt.Errorf("%w: %w", errResults, err)
		}
		return nil
	}
}

// earlierReads keeps the ids that the file has now, for the jobs that read them may be gone. It keeps none where two rows are alike.
func (r *Results) earlierReads(w *Work) func(Row) []result.Read {
	header, keys := r.header(w), w.keys()
	known := slices.DeleteFunc(w.placesOf(w.Key), w.isPrivate)
	if len(known) == 0 {
		known = r.columns
	}
	old, _ := rowfile.Read(r.path, slices.Concat(header[4:len(header)-2], header[:1]), rowfile.Options{}) // another plan's file has none
	found := map[string][]result.Read{}
	for n, line := range old.Rows {
		if number := line.Cells[len(line.Cells)-1]; n > 0 && number == old.Rows[n-1].Cells[len(line.Cells)-1] {
			continue // a further line of the same record
		}
		own := rowfile.Row{Cells: make([]string, len(w.Columns))}
		for i, place := range r.columns {
			own.Cells[place] = line.Cells[i]
		}
		var reads []result.Read
		for i, read := range r.reads {
			if read.Text = line.Cells[len(r.columns)+i]; read.Text != "" {
				reads = append(reads, read)
			}
		}
		id := w.spell(own, known, keys)
		if _, isTwice := found[id]; isTwice {
			reads = nil
		}
		found[id] = reads
	}
	return func(row Row) []result.Read { return found[w.spell(row.Row, known, keys)] }
}

// Close returns once the file is true of the job, and on the disk.
func (r *Results) Close(j *Job) error {
	if info, err := os.Stat(r.path); j.Todo.Steps == nil && err == nil && info.Size() > 0 {
		return nil // the job had finished and its rows are gone, so the earlier results say more
	}
	if r.isStale || r.ends == nil {
		if err := r.update(j, 0); err != nil {
			return err
		}
	}
	file, err := os.OpenFile(r.path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	return errors.Join(file.Sync(), file.Close())
}

// update writes one row anew and copies the others. With row 0, or if the file is not as it was left, it writes them all.
func (r *Results) update(j *Job, row int) error {
	temporary := filepath.Join(filepath.Dir(r.path), "."+filepath.Base(r.path)+".new")
	_ = os.Remove(temporary) // left by a kill
	file, err := os.OpenFile(temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	if info, absent := os.Stat(r.path); row > 0 && r.ends != nil && !r.isStale && absent == nil && info.Size() == r.ends[len(r.ends)-1] {
		err = r.splice(file, j, j.Todo.Row(row))
	} else {
		err = r.writeAll(file, j)
	}
	if err = errors.Join(err, file.Close()); err == nil {
		err = os.Rename(temporary, r.path)
	}
	if err != nil {
		_ = os.Remove(temporary)
	}
	return err
}

func (r *Results) splice(file *os.File, j *Job, row Row) error {
	old, err := os.Open(r.path)
	if err != nil {
		return err
	}
	defer old.Close()
	text, err := r.linesOf(j, row)
	from, to := r.ends[row.Number-1], r.ends[row.Number]
	_, before := io.CopyN(file, old, from)
	_, own := file.Write(text)
	_, skip := old.Seek(to, io.SeekStart)
	_, after := io.Copy(file, old)
	for i := row.Number; i < len(r.ends); i++ {
		r.ends[i] += int64(len(text)) - (to - from)
	}
	return cmp.Or(err, before, own, skip, after)
}

func (r *Results) writeAll(file *os.File, j *Job) error {
	out, text := bufio.NewWriter(file), append([]byte("\ufeff"), encoded(r.header(&j.Todo))...)
	_, _ = out.Write(text) // Flush tells
	r.ends = []int64{int64(len(text))}
	for row := range j.Todo.All() {
		text, err := r.linesOf(j, row)
		if err != nil {
			return err
		}
		_, _ = out.Write(text)
		r.ends = append(r.ends, r.ends[len(r.ends)-1]+int64(len(text)))
	}
	return out.Flush()
}

// header leaves the sheet's columns their names, so that the file can be mended and given as rows.
func (r *Results) header(w *Work) []string {
	var theirs []string
	r.columns, r.reads = nil, nil
	for i, column := range w.Columns {
		if !w.isPrivate(i) {
			r.columns, theirs = append(r.columns, i), append(theirs, column)
		}
	}
	steps, _ := step.Parse(w.Steps) // the job has checked them
	for _, s := range steps {
		if s.Kind.Reads && !slices.ContainsFunc(r.reads, func(read result.Read) bool { return s.As != "" && read.As == s.As }) {
			r.reads, theirs = append(r.reads, result.Read{Step: s.Index + 1, As: s.As}), append(theirs, cmp.Or(s.As, fmt.Sprint("read ", s.Index+1)))
		}
	}
	own := []string{"row", "line", "outcome", "code", "reason", "time"}
	for i := range own {
		for slices.ContainsFunc(theirs, func(column string) bool { return rowfile.Key(column) == rowfile.Key(own[i]) }) {
			own[i] = "job " + own[i]
		}
	}
	return slices.Concat(own[:4], theirs, own[4:])
}

func (r *Results) linesOf(j *Job, row Row) (text []byte, err error) {
	reads, err := j.reads.of(row.Number)
	outcome, when := j.Outcome(row), ""
	if outcome.State != Pending && !outcome.At.IsZero() {
		when = outcome.At.Local().Format(time.RFC3339)
	}
	for n, line := range row.Lines() {
		cells := []string{strconv.Itoa(row.Number), LineOf(line), string(outcome.State), outcome.Code}
		for _, i := range r.columns {
			cells = append(cells, line.Cells[i])
		}
		for _, column := range r.reads {
			cells = append(cells, readCell(reads, column, n, len(row.More)+1))
		}
		text = append(text, encoded(append(cells, outcome.Reason, when))...)
	}
	return text, err
}

func encoded(cells []string) []byte {
	var text bytes.Buffer
	out, _ := safecsv.NewWriter(&text) // a buffer takes any write
	_, _ = out.Write(cells), out.Flush()
	return bytes.TrimPrefix(text.Bytes(), []byte("\ufeff"))
}

// LineOf is where a row is in its file, if it came in one.
func LineOf(row rowfile.Row) string {
	if row.Line == 0 {
		return ""
	}
	return strconv.Itoa(row.Line)
}

// readCell gives each of a record's lines its own read, if each has one, and else the last. It puts a table in one cell, a row on each line.
func readCell(reads []result.Read, column result.Read, line, lines int) string {
	reads = slices.DeleteFunc(slices.Clone(reads), func(read result.Read) bool {
		return read.As != column.As || column.As == "" && read.Step != column.Step
	})
	if len(reads) == 0 {
		return ""
	} else if len(reads) != lines {
		line = len(reads) - 1
	}
	table := reads[line].Table
	if table == nil {
		return reads[line].Text
	}
	texts := []string{strings.Join(table.Columns, " | ")}
	for _, row := range table.Rows {
		texts = append(texts, strings.Join(row, " | "))
	}
	if table.File != "" {
		texts = append(texts, "(saved as "+table.File+")")
	} else if !table.Complete || len(table.Rows) < table.Total {
		texts = append(texts, "(there are more rows)")
	}
	return strings.Join(texts, "\n")
}
