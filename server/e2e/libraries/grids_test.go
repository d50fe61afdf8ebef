//go:build libraries

package libraries

import (
	"strings"
	"testing"

	"fastbrowser/server/internal/rig"
)

func TestReadingGrids(t *testing.T) {
	b := newBench(t)
	for _, c := range []struct{ page, next, truth string }{
		{"ag-grid", "", `table('checked', '')`},
		{"ag-grid?weeks=8", "", `table('checked', '')`},
		{"ag-grid?paged", "Next Page", `table('checked', '')`},
		{"mui-grid", "Go to next page", `table('yes', 'no')`},
		{"mui-grid?weeks=8", "Go to next page", `table('yes', 'no')`},
	} {
		t.Run(c.page, func(t *testing.T) {
			b.load(c.page)
			b.chrome.Until(`document.body.innerText.includes('name-1')`)
			if seen := b.server.Observe(rig.M{"view": "table"}); seen.Table.Complete || seen.Table.Total == 0 || seen.Table.Stated != 130 {
				t.Errorf("the view does not say that these are some of 130 rows:\n%s", seen.Content)
			}
			result := b.run(t, []step{{"action": "read", "value": "table", "next": c.next}}, "")
			table := result.Steps[0].Table
			lines := []string{strings.Join(table.Columns, "|")}
			for _, row := range table.Rows {
				lines = append(lines, strings.Join(row, "|"))
			}
			if strings.Join(lines, "\n") != b.chrome.Eval(c.truth) || !table.Complete {
				t.Errorf("these are not the grid's rows:\n%s", result.Content)
			}
		})
	}
}

func TestEditingAGrid(t *testing.T) {
	play(t, "ag-grid?editable", []scenario{{"a cell", []step{
		{"action": "double_click", "target": "name-2", "role": "text", "nth": 1},
		{"action": "fill", "focused": true, "value": "Teapot"},
		press("Enter", "text", "Teapot"),
	}, "", "[3, 4, 5].map((i) => grid.getDisplayedRowAtIndex(i).data.name).join()", "name-1,Teapot,name-2"}})
}

func TestReadingAWholeProgram(t *testing.T) {
	b := newBench(t)
	// Monaco draws a tab as spaces.
	for page, want := range map[string]string{"codemirror": program(), "monaco": strings.ReplaceAll(program(), "\t", "  ")} {
		b.load(page)
		result := b.run(t, []step{fill("Source", program()), {"action": "read", "target": "Source"}}, "")
		if got := result.Steps[1].Text; got != want || strings.Contains(result.Content, "as it is drawn") != (page == "monaco") {
			t.Errorf("%s: read %d characters of %d, beginning %.150q; %q", page, len(got), len(want), got, result.Observation.Notes)
		}
	}
}
