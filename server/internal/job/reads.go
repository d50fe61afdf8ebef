package job

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"os"
	"path/filepath"
)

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
