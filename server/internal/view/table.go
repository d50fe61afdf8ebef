package view

import (
	"bufio"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"fastbrowser/bridge"
	"fastbrowser/bridge/code"
	"fastbrowser/server/internal/fault"
	"fastbrowser/server/internal/result"
	"fastbrowser/server/internal/safecsv"
	"fastbrowser/server/internal/secret"
)

const (
	// mostKeptBytes bounds what is held for a cursor.
	mostKeptBytes = 8 << 20
	// longestCell applies to results. A file has whole cells.
	longestCell = 4_000
	firstRows   = 5
)

// Rows takes a table's rows as they are read, with secrets hidden.
type Rows struct {
	secrets *secret.Set
	// words are those that a row must have.
	words []string
	// file, if set, gets the rows, and only the first are held.
	file *tableFile

	rows        [][]string
	count, size int
	clipped     bool
}

// NewRows returns Rows that go to a file in dir, if one is named. It must be closed.
func NewRows(secrets *secret.Set, dir, file string) (rows *Rows, err error) {
	if rows = (&Rows{secrets: secrets}); file != "" {
		rows.file, err = newTableFile(dir, file)
	}
	return rows, err
}

// Close deletes what was held on disk.
func (g *Rows) Close() {
	if g.file != nil {
		_ = g.file.spool.Close()
		_ = os.Remove(g.file.spool.Name())
	}
}

// Add takes the next rows.
func (g *Rows) Add(rows [][]string) error {
	redact := g.secrets.Redactor().Text
	for _, row := range rows {
		for i, cell := range row {
			row[i] = redactSpaced(cell, redact)
		}
		if len(g.words) > 0 && !hasAll(strings.Join(row, " "), g.words) {
			continue
		}
		if g.size > mostKeptBytes {
			return fault.New(code.Invalid, "The rows take more than %d MB. Read them with a read step that has file.", mostKeptBytes>>20)
		}
		if g.file != nil {
			if err := g.file.add(row); err != nil {
				return err
			}
		}
		if g.count++; g.file == nil || g.count <= firstRows {
			g.hold(row)
		}
	}
	return nil
}

func (g *Rows) hold(row []string) {
	for i, cell := range row {
		row[i] = result.Clip(cell, longestCell)
		g.size, g.clipped = g.size+len(row[i]), g.clipped || g.file == nil && row[i] != cell
	}
	g.rows = append(g.rows, row)
}

func (g *Rows) content(read *bridge.Table, cut error) *content {
	t := &result.Table{Columns: titled(secret.Hidden(g.secrets, read.Columns)), Footer: read.Footer, Total: g.count, Missing: read.Missing()}
	for _, row := range g.rows {
		t.Rows = append(t.Rows, padded(row, len(t.Columns)))
	}
	if read.Stated > read.Count {
		t.Stated = read.Stated
	}
	if cut != nil {
		t.Missing = "the reading failed after these rows"
	} else if g.clipped && t.Missing == "" {
		t.Missing = fmt.Sprintf("cells over %d characters are cut; a read step with file has them whole", longestCell)
	}
	return &content{page: read.Page, table: t}
}

// titled numbers the columns of a table that has no titles.
func titled(columns []string) []string {
	titles := append([]string{}, columns...)
	if strings.Join(columns, "") == "" {
		for i := range titles {
			titles[i] = fmt.Sprintf("Column %d", i+1)
		}
	}
	return titles
}

// padded gives a row the columns that later rows have brought.
func padded(row []string, width int) []string {
	return append(row, make([]string, max(0, width-len(row)))...)
}

// tableFile holds rows on disk until the table's columns are all known: a later page may bring another.
type tableFile struct {
	dir, name string
	spool     *os.File
	buffer    *bufio.Writer
	encoder   *gob.Encoder
}

func newTableFile(dir, name string) (*tableFile, error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, unwritable(err)
	}
	spool, err := os.CreateTemp(dir, ".rows-*")
	if err != nil {
		return nil, unwritable(err)
	}
	buffer := bufio.NewWriter(spool)
	return &tableFile{dir, strings.TrimSuffix(name, filepath.Ext(name)), spool, buffer, gob.NewEncoder(buffer)}, nil
}

func unwritable(err error) error {
	if err == nil {
		return nil
	}
	return fault.New(code.NotEnabled, "The file cannot be written: %v. Ask the operator to check --download-dir, or read without file.", err)
}

func (f *tableFile) add(row []string) error { return unwritable(f.encoder.Encode(row)) }

// save gives the file its name only once it is whole, and a partial table a name that says so.
func (f *tableFile) save(columns []string, isPartial bool) (path string, err error) {
	out, err := os.CreateTemp(f.dir, ".rows-*")
	if err != nil {
		return "", unwritable(err)
	}
	defer os.Remove(out.Name())
	if err := errors.Join(f.copyTo(out, columns), out.Close()); err != nil {
		return "", unwritable(err)
	}
	extension := ".csv"
	if isPartial {
		extension = ".partial.csv"
	}
	if path, err = f.reserve(extension); err != nil {
		return "", unwritable(err)
	}
	if err := os.Rename(out.Name(), path); err != nil {
		_ = os.Remove(path)
		return "", unwritable(err)
	}
	return path, nil
}

// reserve never takes an existing file's name: like a download, it adds a number instead.
func (f *tableFile) reserve(extension string) (string, error) {
	for n, name := 1, f.name; ; n, name = n+1, fmt.Sprintf("%s (%d)", f.name, n) {
		path := filepath.Join(f.dir, name+extension)
		if empty, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600); err == nil {
			return path, empty.Close()
		} else if !errors.Is(err, fs.ErrExist) {
			return "", err
		}
	}
}

func (f *tableFile) copyTo(out io.Writer, columns []string) error {
	flushed := f.buffer.Flush()
	_, rewound := f.spool.Seek(0, io.SeekStart)
	w, started := safecsv.NewWriter(out)
	err := errors.Join(flushed, rewound, started, w.Write(columns))
	for decoder := gob.NewDecoder(f.spool); err == nil; {
		var row []string
		if err = decoder.Decode(&row); err == nil {
			err = w.Write(padded(row, len(columns)))
		}
	}
	if !errors.Is(err, io.EOF) {
		return err
	}
	return w.Flush()
}
