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
	"fastbrowser/server/internal/step"
)

// work has a record for each "name" or "name town".
func work(records ...string) Work {
	w := Work{Task: "Add", Origin: "https://a.test", Columns: []string{"Name", "Town"}, Steps: []json.RawMessage{
		[]byte(`{"action":"fill","target":"Name","value":"{{name}} {{town}}"}`), []byte(`{"action":"read","as":"id","match":"No. *"}`),
	}}
	for _, record := range records {
		name, town, _ := strings.Cut(record, " ")
		w.Rows = append(w.Rows, Record{Row: rowfile.Row{Cells: []string{name, town}}})
	}
	return w
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// reach takes the job's first rows to these states, as a shift would.
func reach(t *testing.T, j *Job, states ...State) *Job {
	t.Helper()
	for i, state := range states {
		row := j.Todo.Row(i + 1)
		if err := errors.Join(j.hold(row), j.settle(row, Outcome{State: state}, !state.isOpen())); err != nil {
			t.Fatal(err)
		}
	}
	return j
}

// repeats returns how many of the work's records are refused.
func repeats(store Store, w Work) int {
	j, err := store.Start(w, 0)
	if refused, ok := errors.AsType[*Repeat](err); ok {
		return refused.Records
	}
	_ = must(j, err).Close()
	return 0
}

// A crash may leave any part of the last write, but all of those before it.
func TestEveryTornFileKeepsItsWholeLines(t *testing.T) {
	store := Store(t.TempDir())
	j := reach(t, must(store.Start(work("Ann", "Bo"), 0)), Verified)
	_ = j.Close()
	for path, isKnown := range map[string]func() bool{
		filepath.Join(j.dir, journalFile): func() bool {
			again := must(store.Resume(j.ID))
			defer again.Close()
			return again.State(again.Todo.Row(1)) != Pending
		},
		filepath.Join(string(store), ledgerFile): func() bool { return repeats(store, work("Ann", "Cy")) == 1 },
	} {
		whole := must(os.ReadFile(path))
		for length := strings.IndexByte(string(whole), '\n') + 1; length <= len(whole); length += 7 {
			_ = os.WriteFile(path, whole[:length], 0o600)
			if want := strings.Count(string(whole[:length]), "\n") > 1; isKnown() != want {
				t.Fatalf("after %q, want known to be %t", whole[:length], want)
			}
		}
		_ = os.WriteFile(path, whole, 0o600)
	}
}

func TestAFileInDoubtStopsTheJob(t *testing.T) {
	for _, spoil := range [][4]string{
		{journalFile, `"verified"`, `"verifie`, "is damaged"},
		{journalFile, `"version":2`, `"version":3`, "needs a newer"},
		{workFile, "Bo", "Cy", "not what the job"},
		{"../" + ledgerFile, " held ", "held ", "is damaged"},
		{"../" + ledgerFile, `"version":1`, `"version":2`, "needs a newer"},
	} {
		store := Store(t.TempDir())
		j := reach(t, must(store.Start(work("Ann", "Bo"), 0)), Verified)
		path := filepath.Join(j.dir, spoil[0])
		_ = errors.Join(j.Close(), os.WriteFile(path, []byte(strings.Replace(string(must(os.ReadFile(path))), spoil[1], spoil[2], 1)), 0o600))
		j, err := store.Resume(j.ID)
		if err == nil {
			err = errors.Join(j.openLedger(), j.Close())
		}
		if !errors.Is(err, ErrJournal) || !strings.Contains(err.Error(), spoil[3]) {
			t.Errorf("got %v, want %s", err, spoil[3])
		}
	}
}

func TestWhatTheLedgerRemembers(t *testing.T) {
	store := Store(t.TempDir())
	keyed := func(w Work) Work { w.Key = []string{"name"}; return w }
	first := reach(t, must(store.Start(keyed(work("Ann Ely", "Bo York", "Cy Ely", "Di Ely")), 0)), Verified, Held, Rejected)
	_ = reach(t, must(store.Start(work("Tea", "Tea"), 0)), Verified, Verified).Close()
	elsewhere, reading := work("Ann Ely"), work("Ann Ely")
	elsewhere.Origin, reading.Steps = "https://b.test", reading.Steps[1:]
	for name, test := range map[string]struct {
		work Work
		want int
	}{
		"entered and held, not rejected or pending": {work("Di Ely", "Cy Ely", "Bo  York", "Ann Ely"), 2},
		"a changed record, by its key":              {keyed(work("Ann York")), 1},
		"a changed record, with no key":             {work("Ann York"), 0},
		"a third of the same":                       {work("Tea", "Tea", "Tea"), 2},
		"another origin":                            {elsewhere, 0},
		"a job that only reads":                     {reading, 0},
	} {
		if got := repeats(store, test.work); got != test.want {
			t.Errorf("%s: %d are refused, want %d", name, got, test.want)
		}
	}
	if text := string(must(os.ReadFile(filepath.Join(string(store), ledgerFile)))); strings.Contains(text, "York") || strings.Contains(text, "a.test") {
		t.Errorf("the ledger has a cell: %s", text)
	}

	rival := must(store.Start(work("Di Ely"), 0))
	if _, refused := errors.AsType[*Repeat](errors.Join(first.hold(first.Todo.Row(4)), rival.hold(rival.Todo.Row(1)))); !refused {
		t.Error("two jobs could send one record")
	}
	if err := errors.Join(first.Retry(2), first.MarkEntered(3), first.Close(), rival.Close()); err != nil || repeats(store, work("Bo York")) != 0 || repeats(store, work("Cy Ely")) != 1 {
		t.Errorf("the person's word does not count: %v", err)
	}
	byHand := must(store.Start(work("Ed", "Flo"), 1))
	if _ = byHand.Close(); byHand.Counts() != (result.Counts{Total: 2, Verified: 1, Pending: 1}) || repeats(store, work("Ed")) != 1 {
		t.Errorf("a row that was entered by hand: %v", byHand.Counts())
	}
}

func TestARecordIsKnownWhicheverColumnsAJobHides(t *testing.T) {
	choices := [][]int{nil, {1}, {2}, {1, 2}}
	hiding := func(places []int, names ...string) Work {
		w := work(names...)
		w.Columns, w.Private = append(w.Columns, "Card"), places
		for i := range w.Rows {
			w.Rows[i].Cells = append(w.Rows[i].Cells, "4111111111111111")
		}
		return w
	}
	for _, first := range choices {
		for _, second := range choices {
			store := Store(t.TempDir())
			j := reach(t, must(store.Start(hiding(first, "Ann Ely", "Bo York"), 0)), Verified, Held)
			if got := repeats(store, hiding(second, "Cy Ely", "Bo York", "Ann Ely")); got != 2 {
				t.Errorf("hiding %v, then %v: %d are refused", first, second, got)
			}
			j.Todo.keepPrivate(second...)
			j.ledger = nil
			if err := errors.Join(j.Retry(2), j.Close()); err != nil || repeats(store, hiding(first, "Bo York")) != 0 {
				t.Errorf("hiding %v, then %v too: a row is not let go: %v", first, second, err)
			}
		}
	}
}

func TestPrivateCellsAloneIdentifyNoRecord(t *testing.T) {
	for _, test := range []struct {
		key       []string
		repeats   string
		private   []int
		isRefused bool
	}{
		{[]string{"town"}, "", []int{1}, true},
		{[]string{"name", "town"}, "", []int{1}, false},
		{nil, step.Skip, []int{0, 1}, true},
		{nil, step.Skip, []int{1}, false},
		{nil, "", []int{0, 1}, false},
	} {
		w := work("Ann Ely")
		if w.Key, w.Repeats, w.Private = test.key, test.repeats, test.private; (w.checkKnowable() != nil) != test.isRefused {
			t.Errorf("%+v: got %v", test, w.checkKnowable())
		}
	}
}

func TestNoRowIsSkippedForCellsThatAnotherJobHid(t *testing.T) {
	store, first, second := Store(t.TempDir()), work("A-1 a"), work("B-2 b")
	first.Private, second.Repeats = []int{0, 1}, step.Skip
	_ = reach(t, must(store.Start(first, 0)), Verified).Close()
	j := must(store.Start(second, 0))
	defer j.Close()
	if err := j.passOverRivals(); err != nil || j.Counts().Skipped > 0 {
		t.Errorf("got %v, %v", j.Counts(), err)
	}
}

func TestAKeyIsKnownWhicheverOfItsColumnsAJobHides(t *testing.T) {
	keyed := func(note string, private ...int) Work {
		w := work("Ann 4111111111111111")
		w.Key, w.Columns, w.Private, w.Rows[0].Cells = w.Columns, append(w.Columns, "Note"), private, append(w.Rows[0].Cells, note)
		return w
	}
	for _, pair := range [][2]Work{{keyed("old", 1), keyed("new")}, {keyed("old"), keyed("new", 1)}} {
		store := Store(t.TempDir())
		if _ = reach(t, must(store.Start(pair[0], 0)), Verified).Close(); repeats(store, pair[1]) != 1 {
			t.Errorf("hiding %v, then %v: the record may go in again", pair[0].Private, pair[1].Private)
		}
	}
}

func TestAColumnOfCardsIsPrivateThoughNoStepTypesIt(t *testing.T) {
	w := work("Ann 4111111111111111", "Bo 5555555555554444", "Cy 5555555555554445")
	lines := []rowfile.Row{w.Rows[0].Row, w.Rows[1].Row, w.Rows[2].Row}
	if w.findPrivate(nil, lines); !slices.Equal(w.Private, []int{1}) {
		t.Errorf("private are %v", w.Private)
	}
	if shown := ShownCells(w.Columns, lines); shown[1] != hidden {
		t.Errorf("a lesson shows %q", shown)
	}
}

func TestRecordsOutlastTheirJobAndAreThenForgotten(t *testing.T) {
	store := Store(t.TempDir())
	j := must(store.Start(work("Ann", "Bo"), 0))
	_ = errors.Join(j.ledger.record(claim{entered, time.Now().Add(-memory - 48*time.Hour), j.ID, 1}, claim{entered, time.Now().Add(-memory + time.Hour), j.ID, 2}), j.Close())
	_ = os.Chtimes(filepath.Join(j.dir, journalFile), time.Time{}, time.Now().Add(-lifetime-time.Minute))
	if _, err := store.Resume(j.ID); !errors.Is(err, ErrUnknown) {
		t.Errorf("an old job was not swept: %v", err)
	}
	if ann, bo := repeats(store, work("Ann")), repeats(store, work("Bo")); ann != 0 || bo != 1 || strings.Count(string(must(os.ReadFile(j.ledger.path))), "\n") != 2 {
		t.Errorf("%d and %d are refused", ann, bo)
	}
}

func TestAJobThatIsOlderThanTheLedger(t *testing.T) {
	for _, test := range []struct {
		opens, given string
		isFinished   bool
		want         int
	}{
		{"", "Ann Bo Cy", false, 2},
		{"", "Di Cy Bo", false, 1},
		{"https://a.test/new", "Ann Bo Cy Di", false, 2},
		{"https://b.test/new", "Ann Bo Cy Di", false, 0},
		{"", "Ann Bo Cy", true, 3},
		{"", "Ann Bo Cy Di Ed", true, 3},
		{"", "Ann Di Bo Cy", true, 3},
		{"", "Di Ann Bo Cy", true, 3},
		{"", "Di Ed Flo Gus", true, 0},
	} {
		store, old := Store(t.TempDir()), work("Ann", "Bo", "Cy")
		if old.Origin = ""; test.opens != "" {
			old.Steps = slices.Insert(old.Steps, 0, fmt.Appendf(nil, `{"action":"navigate","value":%q}`, test.opens))
		}
		j := reach(t, must(store.Start(old, 0)), Verified, Held)
		if test.isFinished {
			_ = errors.Join(j.MarkEntered(3), os.Remove(filepath.Join(j.dir, workFile)))
		}
		path := filepath.Join(j.dir, journalFile)
		_ = errors.Join(j.Close(), os.WriteFile(path, []byte(strings.Replace(string(must(os.ReadFile(path))), `"version":2`, `"version":1`, 1)), 0o600))
		if got := repeats(store, work(strings.Fields(test.given)...)); got != test.want {
			t.Errorf("%+v: %d are refused", test, got)
		}
	}
}

func TestARowEnteredByHandIsRememberedThoughItsJobIsRefused(t *testing.T) {
	store := Store(t.TempDir())
	_ = reach(t, must(store.Start(work("Ann"), 0)), Verified).Close()
	_, err := store.Start(work("Bo", "Ann"), 1)
	if _, refused := errors.AsType[*Repeat](err); !refused || repeats(store, work("Bo")) != 1 {
		t.Errorf("got %v, and Bo may be entered again", err)
	}
}

func TestMending(t *testing.T) {
	j := reach(t, must(Store(t.TempDir()).Start(work("Ann a", "Bo b", "Cy c", "Di d"), 0)), Verified, Rejected, Held)
	defer j.Close()
	for _, test := range []struct{ key, given, want string }{
		{"", "Ann a,Bo x,Cy c,Di y", "Bo x,Di y"},
		{"", "Ann x,Bo b,Cy x,Di d", "Bo b,Di d"},
		{"", "Di d,Cy c,Bob b,Ann a", "Bob b,Di d"},
		{"", "Bo x,Di d", "Bo x,Di d"},
		{"", "Ann a,Cy c,Di d", "Bo b,Di d"},
		{"", "Ann x,Cy c,Di d", "refused"},
		{"", "Ann a,Bo b,Cy c", "refused"},
		{"", "Ann a,Bo b,Cy c,Di d,Ed e", "refused"},
		{"name", "Di y,Ann x,Bo x", "Bo x,Di y"},
	} {
		j.Todo.Key = strings.Fields(test.key)
		got := "refused"
		if records, _, _, err := j.mended(work(strings.Split(test.given, ",")...).Rows); err == nil {
			got = strings.Join(records[1].Cells, " ") + "," + strings.Join(records[3].Cells, " ")
			if records[0].Cells[1] != "a" || records[2].Cells[1] != "c" {
				t.Errorf("%s: a closed row changed", test.given)
			}
		}
		if got != test.want {
			t.Errorf("%s: got %s, want %s", test.given, got, test.want)
		}
	}
}

func TestTheResultsFileFollowsEachRowAndIsARowsFile(t *testing.T) {
	store, path := Store(t.TempDir()), filepath.Join(t.TempDir(), "out.csv")
	w := work("=1+1 a,b", "Bo b", "Cy c")
	w.Columns[1], w.Repeats = "Line", step.Skip
	follow := func() *Job {
		j := must(store.Start(w, 0))
		must(OpenResults(path)).Follow(j)
		return j
	}
	j := follow()
	_ = j.reads.keep(keptRead{Row: 1, Read: []result.Read{{Row: 1, Step: 2, As: "id", Text: "N-7"}}})
	_ = reach(t, j, Verified, Held).Close()
	column := func(name string) (cells []string) {
		for _, row := range must(rowfile.Read(path, []string{"row", name}, rowfile.Options{})).Rows {
			cells = append(cells, row.Cells[1])
		}
		return cells
	}
	if got := fmt.Sprint(column("outcome"), column("name"), column("line"), column("id")); got != "[verified held pending] [=1+1 Bo Cy] [a,b b c] [N-7  ]" {
		t.Errorf("got %s", got)
	}
	// The id comes from the first job if the file is gone, and from the file if that job is.
	for _, gone := range []string{path, j.dir} {
		_ = os.RemoveAll(gone)
		j = follow()
		if _ = errors.Join(j.passOverRivals(), j.Close()); fmt.Sprint(column("outcome"), column("id")) != "[skipped skipped pending] [N-7  ]" || !strings.Contains(column("reason")[1], "may not be on the site") {
			t.Errorf("without %s, got %s", gone, must(os.ReadFile(path)))
		}
	}
	j = follow()
	if _ = os.RemoveAll(filepath.Dir(path)); !errors.Is(j.hold(j.Todo.Row(3)), errResults) || j.Close() != nil {
		t.Error("a row could be sent that the file would not show")
	}
}

func TestOnlyAFinishedJobWithNothingToKeepDropsItsCells(t *testing.T) {
	for state, keeps := range map[State]bool{Verified: false, Held: true, Rejected: true} {
		j := reach(t, must(Store(t.TempDir()).Start(work("Ann"), 0)), state)
		j.wasWorked = true
		_ = j.Close()
		if _, err := os.Stat(filepath.Join(j.dir, workFile)); (err == nil) != keeps {
			t.Errorf("%s: %v", state, err)
		}
	}
}

func TestLinesMakeRecords(t *testing.T) {
	steps := must(step.Parse([]json.RawMessage{[]byte(`{"action":"fill","value":"{{payer}}"}`), []byte(`{"action":"fill","value":"{{item}}","each":true}`)}))
	for given, want := range map[string]string{
		"1,Ann,mug 1,Ann,pot ,,lid 2,Bo,cup 1,Ann,jug": "[[1 Ann mug] [1 Ann pot] [1 Ann lid]][[2 Bo cup]][[1 Ann jug]]",
		"1,Ann,mug ,Bo,cup":                            `differ in the column "payer"`,
	} {
		var lines []rowfile.Row
		for line := range strings.FieldsSeq(given) {
			lines = append(lines, rowfile.Row{Cells: strings.Split(line, ",")})
		}
		records, err := (&Work{Columns: []string{"no", "payer", "item"}, Key: []string{"No"}}).group(lines, steps)
		got := ""
		for _, record := range records {
			var cells [][]string
			for _, line := range record.Lines() {
				cells = append(cells, line.Cells)
			}
			got += fmt.Sprint(cells)
		}
		if !strings.Contains(fmt.Sprint(got, err), want) {
			t.Errorf("%s: got %s, %v", given, got, err)
		}
	}
}

func TestALookupIsNotProvenByAMention(t *testing.T) {
	for line, want := range map[string]bool{
		"": false, "Bo York": false, "M-2 Bo (Ely)": false, "Bo | Ely": false, "Name: Bo": false,
		"Bo Marsh": true, "Jim Bo": true, "No results for “Bo”": true,
	} {
		if isOnlyMention("{{name}}", "Bo", line, []string{"Bo", "York"}) != want {
			t.Errorf("%q: want %t", line, want)
		}
	}
}

func BenchmarkStart(b *testing.B) {
	for _, remembered := range []int{0, 100_000} {
		b.Run(fmt.Sprint(remembered, " remembered"), func(b *testing.B) {
			store, lines := Store(b.TempDir()), []byte(nil)
			repeats(store, work("Ann"))
			for n := range 2 * remembered {
				lines = fmt.Appendf(lines, "%032x %s %d job-000000000000 1\n", n/2, []standing{claimed, entered}[n%2], time.Now().Unix())
			}
			_ = writeSynced(filepath.Join(string(store), ledgerFile), os.O_APPEND, lines)
			for w := work(slices.Repeat([]string{"Ann Ely"}, 100)...); b.Loop(); {
				repeats(store, w)
			}
		})
	}
}

func BenchmarkResults(b *testing.B) {
	j := must(Store(b.TempDir()).Start(work(slices.Repeat([]string{"Annabel Kingston-upon-Thames"}, rowfile.MostRows)...), 0))
	defer j.Close()
	must(OpenResults(filepath.Join(b.TempDir(), "out.csv"))).Follow(j)
	for b.Loop() {
		if err := j.Watch(rowfile.MostRows / 2); err != nil {
			b.Fatal(err)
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
