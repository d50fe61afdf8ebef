package job

import (
	"encoding/json"
	"testing"

	"fastbrowser/server/internal/rowfile"
	"fastbrowser/server/internal/step"
)

func TestALookupIsNotTrustedWithATwin(t *testing.T) {
	w := Work{Columns: []string{"name", "town"}}
	for _, cells := range [][]string{{"Ann", "York"}, {"Bo", "York"}, {"Ann", "Leeds"}} {
		w.Rows = append(w.Rows, Record{Row: rowfile.Row{Cells: cells}})
	}
	steps := must(step.Parse([]json.RawMessage{[]byte(`{"action":"wait","lookup":true,"expect":{"text":"{{name}}"}}`)}))
	pending := func(Row) State { return Pending }
	for row := range w.All() {
		if got := w.mayFindAnother(row, steps, pending); got != (row.Number == 3) {
			t.Errorf("%v: got %v", row, got)
		}
	}
	if w.Repeats = step.Again; !w.mayFindAnother(w.Row(1), steps, pending) {
		t.Error("a record that is entered again would be proven by the first")
	}
}

func TestOnlyACardIsTakenForOne(t *testing.T) {
	for number, want := range map[string]bool{"4111 1111 1111 1111": true, "378282246310005": true, "356938035643809": false, "4222222222222": false} {
		if isCardNumber(number) != want {
			t.Errorf("%s: want %v", number, want)
		}
	}
}
