// Package audit appends one JSON line before each input and one after it.
// A line has no member that could hold a field value, a secret or a URL's path.
package audit

import (
	"encoding/json"
	"fmt"
	"os"
	"sync"
	"time"
)

// version is the format of a line. Members may be added without changing it.
const version = 1

// The events.
const (
	Intent  = "intent"  // approved, and about to be sent
	Outcome = "outcome" // what came of it
	Refused = "refused" // not approved, so never sent
)

// Entry is one line.
type Entry struct {
	Version int       `json:"version"`
	Time    time.Time `json:"time"`
	Event   string    `json:"event"`
	Run     string    `json:"run"`
	Step    int       `json:"step"`
	Action  string    `json:"action"`
	Origin  string    `json:"origin"`
	Role    string    `json:"role,omitempty"`
	Name    string    `json:"name,omitempty"`
	// Secret is a secret's name.
	Secret     string `json:"secret,omitempty"`
	SelectedBy string `json:"selectedBy,omitempty"`
	ApprovedBy string `json:"approvedBy,omitempty"`
	// Rule is the number of the rule that decided, from 1.
	Rule          int    `json:"rule,omitempty"`
	MutationState string `json:"mutationState,omitempty"`
	Code          string `json:"code,omitempty"`
}

// Log is an open audit log. A nil Log records nothing.
type Log struct {
	mu   sync.Mutex
	file *os.File
	// regular is false for a pipe or a device, which cannot be synced.
	regular bool
	// torn is true if the file may end in half a line.
	torn bool
}

// Open appends to the file at path, which only its owner may read.
func Open(path string) (*Log, error) {
	file, err := os.OpenFile(path, os.O_RDWR|os.O_APPEND|os.O_CREATE, 0o600)
	if err != nil {
		return nil, fmt.Errorf("cannot open the audit log (check --audit-log): %w", err)
	}
	l := &Log{file: file}
	info, err := file.Stat()
	if err == nil && info.Mode().IsRegular() {
		last := []byte{'\n'}
		_, _ = file.ReadAt(last, max(info.Size()-1, 0)) // an empty file has no last byte
		l.regular, l.torn = true, last[0] != '\n'
		err = file.Chmod(0o600)
	}
	if err != nil {
		_ = file.Close()
		return nil, fmt.Errorf("cannot make the audit log private (check --audit-log): %w", err)
	}
	return l, nil
}

// Write appends the entry. An intent is on the disk before Write returns.
func (l *Log) Write(e Entry) error {
	if l == nil {
		return nil
	}
	e.Version, e.Time = version, time.Now().UTC()
	line, err := json.Marshal(e)
	if err != nil {
		return err
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.torn {
		line = append([]byte{'\n'}, line...)
	}
	_, err = l.file.Write(append(line, '\n'))
	if l.torn = err != nil; err == nil && l.regular && e.Event == Intent {
		err = l.file.Sync()
	}
	return err
}

// Close closes the file.
func (l *Log) Close() error {
	if l == nil {
		return nil
	}
	return l.file.Close()
}
