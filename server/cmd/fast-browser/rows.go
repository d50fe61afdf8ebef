package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/schollz/progressbar/v3"

	"fastbrowser/server/internal/job"
	"fastbrowser/server/internal/result"
	"fastbrowser/server/internal/safecsv"
	"fastbrowser/server/internal/step"
)

// A rowBar shows a job's progress on standard error.
type rowBar struct {
	bar *progressbar.ProgressBar
}

func (b *rowBar) show(done, total int, message string) {
	if b.bar == nil {
		// If this process is killed, its last words should have said how to go on.
		fmt.Fprintln(os.Stderr, message)
		b.bar = progressbar.NewOptions(total,
			progressbar.OptionSetWriter(os.Stderr), progressbar.OptionSetVisibility(isTerminal(os.Stderr)),
			progressbar.OptionSetDescription("Rows"), progressbar.OptionShowCount(), progressbar.OptionFullWidth(),
			progressbar.OptionThrottle(50*time.Millisecond), progressbar.OptionClearOnFinish(),
		)
	}
	_ = b.bar.Set(done) // a bar that cannot be drawn stops nothing
}

func (b *rowBar) clear() {
	if b.bar != nil {
		_ = b.bar.Clear()
	}
}

// A resultsFile is opened before the job begins, so that a bad path costs nothing, and written when it stops.
type resultsFile struct {
	file           *os.File
	isNew, written bool
}

// resultsHeader begins every results file. A file that begins otherwise is somebody's data, and is not replaced.
const resultsHeader = "\ufeffrow,line,outcome,"

func openResults(path string) (*resultsFile, error) {
	_, absent := os.Stat(path)
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o600)
	if err != nil {
		return nil, fmt.Errorf("cannot write --out: %w", err)
	}
	start := make([]byte, len(resultsHeader))
	if n, _ := file.ReadAt(start, 0); n > 0 && string(start[:n]) != resultsHeader {
		_ = file.Close()
		return nil, fmt.Errorf("%s exists and is not a results file, so it is left alone: give --out another name", path)
	}
	return &resultsFile{file: file, isNew: absent != nil}, nil
}

func (r *resultsFile) close() {
	if _ = r.file.Close(); r.isNew && !r.written {
		_ = os.Remove(r.file.Name())
	}
}

// write gives each row its outcome, its cells, and a column for each read step.
func (r *resultsFile) write(j *job.Job) error {
	if info, err := r.file.Stat(); err == nil && info.Size() > 0 && j.Todo.Steps == nil {
		return errors.New("the job had finished and its rows are gone, so the earlier results are kept")
	}
	header := slices.Concat([]string{"row", "line", "outcome", "code"}, j.Todo.Columns)
	steps, _ := step.Parse(j.Todo.Steps) // the job has run them
	var readSteps []int
	for i, s := range steps {
		if s.Kind.Reads {
			readSteps, header = append(readSteps, i+1), append(header, fmt.Sprint("read ", i+1))
		}
	}
	r.written = true
	if err := r.file.Truncate(0); err != nil {
		return err
	}
	out, err := safecsv.NewWriter(r.file)
	if err != nil {
		return err
	}
	return errors.Join(out.Write(header), j.Results(func(row job.Row, kept json.RawMessage) error {
		var reads []result.Read
		_ = json.Unmarshal(kept, &reads) // nothing is kept of a row that has read nothing
		cells := slices.Concat([]string{strconv.Itoa(row.Number), lineOf(row), string(j.State(row)), j.Reason(row)}, row.Cells)
		for _, step := range readSteps {
			cells = append(cells, readCell(reads, step))
		}
		return out.Write(cells)
	}), out.Flush(), r.file.Sync())
}

func lineOf(row job.Row) string {
	if row.Line == 0 {
		return ""
	}
	return strconv.Itoa(row.Line)
}

// readCell puts a table in one cell, a row on each line.
func readCell(reads []result.Read, step int) string {
	i := slices.IndexFunc(reads, func(read result.Read) bool { return read.Step == step })
	if i < 0 {
		return ""
	}
	table := reads[i].Table
	if table == nil {
		return reads[i].Text
	}
	lines := []string{strings.Join(table.Columns, " | ")}
	for _, row := range table.Rows {
		lines = append(lines, strings.Join(row, " | "))
	}
	if table.File != "" {
		lines = append(lines, "(saved as "+table.File+")")
	} else if !table.Complete || len(table.Rows) < table.Total {
		lines = append(lines, "(there are more rows)")
	}
	return strings.Join(lines, "\n")
}
