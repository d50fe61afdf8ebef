package job

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"fastbrowser/server/internal/rowfile"
)

func work(names ...string) Work {
	w := Work{Task: "Add", Steps: []json.RawMessage{[]byte(`{"value":"<{{name}}>"}`)}, Columns: []string{"Name"}}
	for _, name := range names {
		w.Rows = append(w.Rows, rowfile.Row{Cells: []string{name}})
	}
	return w
}

type worker struct {
	take  func(*Attempt) error
	tired bool
}

func (w worker) Take(_ context.Context, a *Attempt) error { return w.take(a) }
func (w worker) Tired() bool                              { return w.tired }

// enter fills and clicks.
func enter(a *Attempt) error {
	err := errors.Join(a.Announce(true), a.Announce(false))
	a.Committed, a.Read = err == nil, fmt.Appendf(nil, "%q", a.Cells[0])
	return err
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func sit(t *testing.T, j *Job, w worker) (Counts, error) {
	t.Helper()
	err := j.Work(t.Context(), w)
	if err := j.Close(); err != nil {
		t.Fatal(err)
	}
	return j.Counts(), err
}

func TestAFailedRowIsHeldOnlyIfItsClickWasSent(t *testing.T) {
	for sent, want := range map[bool]Counts{true: {2, 0, 1, 1}, false: {2, 0, 0, 2}} {
		got, err := sit(t, must(Store(t.TempDir()).Start(work("Ann", "Bo"))), worker{take: func(a *Attempt) error {
			_ = enter(a)
			a.Committed = sent
			return os.ErrClosed
		}})
		if got != want || !errors.Is(err, os.ErrClosed) {
			t.Errorf("sent %t: got %v and %v, want %v", sent, got, err, want)
		}
	}
}

// A crash may leave any part of the last write, but all of those before it.
func TestEveryTornJournalKeepsItsWholeLines(t *testing.T) {
	store := Store(t.TempDir())
	j := must(store.Start(work("Ann", "Bo")))
	_, _ = sit(t, j, worker{take: enter, tired: true})
	path := filepath.Join(j.dir, journalFile)
	whole, rows := must(os.ReadFile(path)), must(os.ReadFile(filepath.Join(j.dir, workFile)))
	for length := strings.IndexByte(string(whole), '\n') + 1; length <= len(whole); length += 3 {
		_ = errors.Join(os.WriteFile(path, whole[:length], 0o600), os.WriteFile(filepath.Join(j.dir, workFile), rows, 0o600))
		var taken []int
		_, err := sit(t, must(store.Resume(j.ID)), worker{take: func(a *Attempt) error {
			taken = append(taken, a.Number)
			return enter(a)
		}})
		clicked := strings.Contains(string(whole[:length]), "\"held\"}\n")
		if err != nil || slices.Contains(taken, 1) == clicked || !slices.Contains(taken, 2) || must(store.List())[0].Pending != 0 {
			t.Fatalf("after %q: took %v, %v", whole[:length], taken, err)
		}
	}
}

func TestAJournalInDoubtStopsTheJob(t *testing.T) {
	for want, spoil := range map[string][3]string{
		"is damaged":       {journalFile, `"verified"`, `"verifie`},
		"needs a newer":    {journalFile, `"version":1`, `"version":2`},
		"not what the job": {workFile, "Bo", "Cy"},
	} {
		store := Store(t.TempDir())
		j := must(store.Start(work("Ann", "Bo")))
		_, _ = sit(t, j, worker{take: enter, tired: true})
		path := filepath.Join(j.dir, spoil[0])
		_ = os.WriteFile(path, []byte(strings.Replace(string(must(os.ReadFile(path))), spoil[1], spoil[2], 1)), 0o600)
		if _, err := store.Resume(j.ID); !errors.Is(err, ErrJournal) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestRepeats(t *testing.T) {
	store := Store(t.TempDir())
	isRepeat := func() bool {
		j, err := store.Start(work("Ann", "Bo"))
		if err == nil {
			_ = j.Close()
		}
		_, refused := errors.AsType[*Repeat](err)
		return refused
	}
	if first, second := isRepeat(), isRepeat(); first || second {
		t.Error("work that sent nothing was refused")
	}
	j := must(store.Start(work("Ann", "Bo")))
	_, locked := store.Resume(j.ID)
	if first, second := isRepeat(), isRepeat(); !first || !second || !errors.Is(locked, ErrRunning) {
		t.Errorf("a running job could be entered twice: %v", locked)
	}
	_, _ = sit(t, j, worker{take: enter, tired: true})
	if first, second := isRepeat(), isRepeat(); !first || second {
		t.Error("a repeat is to be refused exactly once")
	}
	_, _ = sit(t, must(store.Resume(j.ID)), worker{take: enter})
	if !isRepeat() {
		t.Error("a job that was resumed is to be guarded again")
	}

	_ = must(store.Resume(j.ID)).Close()
	age := func(by time.Duration) {
		_ = os.Chtimes(filepath.Join(j.dir, journalFile), time.Time{}, time.Now().Add(-by))
	}
	if age(repeatWindow + time.Minute); isRepeat() {
		t.Error("last hour's job still refuses")
	}
	age(lifetime + time.Minute)
	if _, err := store.Resume(j.ID); !errors.Is(err, ErrUnknown) {
		t.Errorf("an old job was not swept: %v", err)
	}
}

func TestReadsLastUntilTheJobIsFinished(t *testing.T) {
	store := Store(t.TempDir())
	j := must(store.Start(work("Ann", "Bo", "Cyd")))
	_, _ = sit(t, j, worker{take: enter, tired: true})
	j = must(store.Resume(j.ID))
	_ = j.Work(t.Context(), worker{take: enter})
	got := ""
	if err := j.Results(func(_ Row, read json.RawMessage) error { got += string(read); return nil }); err != nil || got != `"Ann""Bo""Cyd"` {
		t.Errorf("got %s, %v", got, err)
	}
	_ = j.Close()
	for _, entry := range must(os.ReadDir(j.dir)) {
		if strings.Contains(string(must(os.ReadFile(filepath.Join(j.dir, entry.Name())))), "Ann") {
			t.Errorf("%s still has a cell", entry.Name())
		}
	}
}

func TestCellsAreData(t *testing.T) {
	row := func(cell string) Row { return Row{rowfile.Row{Cells: []string{cell}}, 1, []string{"name"}} }
	if got := row("{{name}} $1").Text("{{ Name }}!{{name}}"); got != "{{name}} $1!{{name}} $1" {
		t.Error(got)
	}
	if got, _ := row("a/b?c=d&e #").Address("https://a.test/{{name}}?q={{name}}"); got != "https://a.test/a%2Fb%3Fc%3Dd%26e%20%23?q=a%2Fb%3Fc%3Dd%26e%20%23" {
		t.Error(got)
	}
	for _, cell := range []string{"", " ", ".", ".."} {
		if got, err := row(cell).Address("https://a.test/people/{{name}}/delete"); err == nil {
			t.Error(got)
		}
	}
	for _, address := range []string{"{{name}}", "https://{{name}}/", "https://a.test{{name}}", "https://a.test:{{name}}/", "http{{name}}://a.test/"} {
		if CheckAddress(address) == nil {
			t.Errorf("a cell may choose the origin of %s", address)
		}
	}
	for cell, want := range map[string]bool{"": false, " No ": false, "FALSE": false, "0": false, "x": true, "00": true} {
		if row(cell).Wants("{{name}}") != want {
			t.Errorf("%q should give %t", cell, want)
		}
	}
}
