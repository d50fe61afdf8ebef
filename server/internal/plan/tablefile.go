package plan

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
	"unicode"

	"fastbrowser/bridge/code"
	"fastbrowser/server/internal/safecsv"
)

const longestFileName = 200

// checkFileName allows only a CSV file in the download folder itself, by a name that every system takes.
func checkFileName(name string) error {
	switch extension := strings.ToLower(filepath.Ext(name)); {
	case name == "":
	case len(name) > longestFileName || !filepath.IsLocal(name) || name[0] == '.' ||
		strings.ContainsAny(name, `/\:*?"<>|`) || strings.ContainsFunc(name, unicode.IsControl):
		return errors.New(`file takes a plain name, such as "orders.csv": it is saved in the download folder`)
	case extension != ".csv" && extension != "":
		return errors.New(`file is written as CSV, so its name must end in ".csv"`)
	}
	return nil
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
	return refuse(code.NotEnabled, "The file cannot be written: %v. Ask the operator to check --download-dir, or read without file.", err)
}

func (f *tableFile) add(row []string) error { return unwritable(f.encoder.Encode(row)) }

func (f *tableFile) discard() {
	_ = f.spool.Close()
	_ = os.Remove(f.spool.Name())
}

// save never replaces a file: like a download, it takes a number instead.
func (f *tableFile) save(columns []string) (path string, err error) {
	var out *os.File
	for n, name := 1, f.name; ; n, name = n+1, fmt.Sprintf("%s (%d)", f.name, n) {
		path = filepath.Join(f.dir, name+".csv")
		if out, err = os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600); !errors.Is(err, fs.ErrExist) {
			break
		}
	}
	if err != nil {
		return "", unwritable(err)
	}
	if err := errors.Join(f.copyTo(out, columns), out.Close()); err != nil {
		_ = os.Remove(path)
		return "", unwritable(err)
	}
	return path, nil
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
