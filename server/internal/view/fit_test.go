package view

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"fastbrowser/server/internal/result"
	"fastbrowser/server/internal/step"
)

func TestAnyResultFitsAndNoReadIsLost(t *testing.T) {
	words := rapid.Custom(func(t *rapid.T) string {
		return strings.Repeat(rapid.SampledFrom([]string{"mug ", "語", "<", "😀"}).Draw(t, "word"), rapid.SampledFrom([]int{1, 9, 70}).Draw(t, "times")) + "."
	})
	rapid.Check(t, func(t *rapid.T) {
		v, whole := &Viewer{Memory: NewMemory()}, result.New()
		for range rapid.SampledFrom([]int{1, 3, 20}).Draw(t, "steps") {
			lines := slices.Repeat([]string{words.Draw(t, "line")}, rapid.SampledFrom([]int{1, 12}).Draw(t, "lines"))
			report := result.StepResult{Action: "read", Control: &result.Control{Name: words.Draw(t, "name"), Context: lines[0]}, Text: strings.Join(lines, "\n")}
			if rapid.Bool().Draw(t, "table") {
				report.Text, report.Table = "", &result.Table{Columns: []string{"A"}, Rows: slices.Repeat([][]string{lines}, 3), Complete: true}
			}
			whole.Add(report)
		}
		fitted := v.Fit(whole)
		if !fitted.Fits() {
			t.Fatalf("%d bytes are left", fitted.Size())
		}
		for i, report := range fitted.Steps {
			text, rows := report.Text, 0
			if report.Table != nil {
				if rows = len(report.Table.Rows); report.Table.Complete != (report.Cursor == "" && report.Table.Missing == "") {
					t.Fatalf("step %d is wrong about being complete", i)
				}
			}
			if report.Cursor != "" {
				rest, err := v.Memory.resume(step.Observe{Cursor: report.Cursor})
				if err != nil {
					t.Fatal(err)
				}
				more, table, _ := rest.content.part(rest.line, 1<<30)
				if text += more; table != nil {
					rows += len(table.Rows)
				}
			}
			if was := whole.Steps[i]; text != was.Text || was.Table != nil && rows != len(was.Table.Rows) {
				t.Fatalf("step %d has lost something", i)
			}
		}
	})
}

func TestWhatIsBareGivesWayOnlyWhenThereIsNoRoom(t *testing.T) {
	lines := []string{"Ann", "Unread", "Bo", "Unread", "Cy", "Unread", "£4", "£4", "£4", "https://a.test/" + strings.Repeat("x", 200), "End"}
	if got := within(lines, 300); got != strings.Join(lines, "\n") {
		t.Errorf("got %q", got)
	}
	if got, want := within(lines, 200), "Ann\nUnread\nBo\nUnread\nCy\n£4\n£4\n£4\nhttps://a.test/"+strings.Repeat("x", 43)+"…\nEnd"; got != want {
		t.Errorf("got %q", got)
	}
}
