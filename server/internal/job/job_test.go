package job

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"fastbrowser/bridge"
	"fastbrowser/server/internal/result"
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
	take  func(*attempt) error
	tired bool
}

// enter fills and clicks.
func enter(a *attempt) error {
	err := errors.Join(a.announce(true), a.announce(false))
	a.committed, a.read = err == nil, fmt.Appendf(nil, "%q", a.Cells[0])
	return err
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func sit(t *testing.T, j *Job, w worker) (result.Counts, error) {
	t.Helper()
	err := j.work(t.Context(), w.take, func() bool { return w.tired })
	if err := j.Close(); err != nil {
		t.Fatal(err)
	}
	return j.Counts(), err
}

func TestAFailedRowIsHeldOnlyIfItsClickWasSent(t *testing.T) {
	for sent, want := range map[bool]result.Counts{true: {Total: 2, Held: 1, Pending: 1}, false: {Total: 2, Pending: 2}} {
		got, err := sit(t, must(Store(t.TempDir()).Start(work("Ann", "Bo"))), worker{take: func(a *attempt) error {
			_ = enter(a)
			a.committed = sent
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
		_, err := sit(t, must(store.Resume(j.ID)), worker{take: func(a *attempt) error {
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
	_ = j.work(t.Context(), enter, func() bool { return false })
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

func TestACellIsFoundByAnySpellingOfItsColumn(t *testing.T) {
	for row := range new(work("Ann")).All() {
		if got := row.cell(" NA me") + "|" + row.cell("other"); got != "Ann|" {
			t.Error(got)
		}
	}
}

func TestAControlWasShownIfOnlyItsRowsCellsDiffer(t *testing.T) {
	button := func(origin, label, dialog string) bridge.Control {
		return bridge.Control{Origin: origin, Role: "button", Label: label, Dialog: dialog, InDialog: true}
	}
	seen := shownControl{wordsOf(button("https://ann.test", "Archive", "Archive ann, seat 7?")), []string{"ann", "7"}}
	for name, test := range map[string]struct {
		control bridge.Control
		want    bool
	}{
		"the same":                 {button("https://ann.test", "Archive", "Archive ann, seat 7?"), true},
		"this row's cell":          {button("https://ann.test", "Archive", "Archive bob, seat 7?"), true},
		"a cell too short to tell": {button("https://ann.test", "Archive", "Archive bob, seat 8?"), false},
		"another question":         {button("https://ann.test", "Archive", "Archive everyone?"), false},
		"another button":           {button("https://ann.test", "Delete", "Archive bob, seat 7?"), false},
		"a cell in the origin":     {button("https://bob.test", "Archive", "Archive bob, seat 7?"), false},
	} {
		if got := seen.isLike(test.control, []string{"bob", "8"}); got != test.want {
			t.Errorf("%s: got %t", name, got)
		}
	}
	if (shownControl{}).isLike(bridge.Control{}, nil) {
		t.Error("nothing was shown")
	}
}
