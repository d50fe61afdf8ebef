package job

import (
	"fmt"
	"strings"

	"fastbrowser/bridge"
	"fastbrowser/server/internal/cell"
	"fastbrowser/server/internal/fault"
	"fastbrowser/server/internal/step"
)

// columns has, by step, what each fill takes from all the rows: one cell tells how to read another.
type columns map[int]*cell.Column

func (w *Work) columnsFor(steps []step.Step) (columns, error) {
	locale, err := cell.ParseLocale(w.Locale)
	if err != nil {
		return nil, fault.Invalid(err)
	}
	place := func(i int) string { return strings.ToLower(Row{Row: w.Rows[i], Number: i + 1}.String()) }
	all := columns{}
	for _, s := range steps {
		// A value that the plan spells out goes by the locale too, unless it is as its input takes it, as 1.250 is.
		if !s.FillsWhole() || !step.HasCells(s.Text()) && (w.Locale == "" || cell.ReadsTwoWays(s.Text())) {
			continue
		}
		cells := make([]cell.Cell, 0, len(w.Rows))
		for row := range w.All() {
			cells = append(cells, s.Filled(row.typed))
		}
		all[s.Index] = cell.NewColumn(cells, locale, place)
	}
	return all, nil
}

// checkColumn tries every row's cell in a date or number input as soon as the first row
// has found it, so that a cell which cannot go there stops the job before any row is sent.
func (s *Shift) checkColumn(st step.Step, control bridge.Control) error {
	column, rows := s.columns[st.Index], s.job.Counts()
	if column == nil || !cell.HasOwnForm(control.InputType) || rows.Pending < rows.Total {
		return nil
	}
	for row := range s.job.Todo.All() {
		if wanted, _ := s.Steps[st.Index].IsWanted(row.cell, s.Steps); !wanted || row.Number == s.row.Number {
			continue
		}
		st.Entry = column.Entry(row.Number - 1)
		if _, err := st.TextFor(control); err != nil {
			return fault.Between(fmt.Sprintf("No row was entered, as %s does not fit %q. ", strings.ToLower(row.String()), control.Label), fault.Invalid(err), "")
		}
	}
	return nil
}
