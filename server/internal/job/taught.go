package job

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"fastbrowser/approval"
	"fastbrowser/bridge/code"
	"fastbrowser/server/internal/cell"
	"fastbrowser/server/internal/fault"
	"fastbrowser/server/internal/plan"
	"fastbrowser/server/internal/result"
	"fastbrowser/server/internal/rowfile"
	"fastbrowser/server/internal/step"
)

// mostUnused is how many of a sheet's columns an earlier job is supposed to have left out.
const mostUnused = 3

// Taught says that a job's steps were learnt from its first row, which the person has entered.
type Taught struct {
	Lesson approval.Lesson
	// First is that row as they were shown it, with all the Columns.
	Columns []string
	First   rowfile.Row

	begun bool
}

// ReadSheet returns the rows with every column that a step could name.
func (c *Call) ReadSheet() (columns []string, rows []rowfile.Row, err error) {
	path := c.RowsPath
	if c.Request.RowsFile != "" {
		paths, err := plan.UploadPaths(c.Runner.UploadDir, []string{c.Request.RowsFile})
		if err != nil {
			return nil, nil, fault.Between("rowsFile is read from the upload folder. ", err, "")
		}
		path = paths[0]
	}
	if path != "" {
		locale, _ := cell.ParseLocale(c.Request.Locale) // checked with the arguments
		if columns, err = rowfile.Titles(path, rowfile.Options{Sheet: c.Request.Sheet, Encoding: c.Request.Encoding, Locale: locale}); err != nil {
			return nil, nil, fault.New(code.Invalid, "In %q, %v.", result.Clip(cmp.Or(c.Request.RowsFile, path), 200), err)
		}
	} else if len(c.Request.Rows) > 0 {
		columns = slices.Clone(c.Request.Rows[0])
	}
	columns = slices.DeleteFunc(columns, func(title string) bool { return strings.TrimSpace(title) == "" })
	for i, title := range columns {
		if columns[i] = strings.Join(strings.Fields(title), " "); strings.ContainsAny(title, "{}") {
			return nil, nil, fault.New(code.Invalid, "The column %.60q has a brace in its title, so no step could name it: rename it.", title)
		}
	}
	read, err := c.readRows(&Work{Columns: columns, Locale: c.Request.Locale, Sheet: c.Request.Sheet, Encoding: c.Request.Encoding})
	return columns, read.Rows, err
}

// Start opens the job with its first row entered, if that still is the one that the person was shown.
func (t *Taught) Start(s Store, work Work) (*Job, error) {
	first := work.Row(1)
	for i, column := range t.Columns {
		if slices.Contains(first.keys, rowfile.Key(column)) && first.cell(column) != t.First.Cells[i] {
			return nil, fault.New(code.Invalid, "The first row has changed in the column %.60q since the person was shown it, so no other row was entered.", column)
		}
	}
	work.Lesson = &t.Lesson
	j, err := s.Start(work, 1)
	t.begun = err == nil
	return j, err
}

// HasBegun reports whether a job knows of the first row. A nil Taught has not.
func (t *Taught) HasBegun() bool { return t != nil && t.begun }

// unprovenLesson returns the job's lesson until its steps have entered a row.
func (j *Job) unprovenLesson() *approval.Lesson {
	if j.Counts().Verified > 1 {
		return nil
	}
	return j.Todo.Lesson
}

// ShownCells returns the first row as the person may be shown it: without passwords and card numbers.
func ShownCells(columns []string, rows []rowfile.Row) []string {
	cells := slices.Clone(rows[0].Cells)
	for i, column := range columns {
		if cells[i] != "" && (namesPrivateField(column) || hasCards(rows, i)) {
			cells[i] = hidden
		}
	}
	return cells
}

// CheckNew keeps the person from entering a first row that a job has entered. It cannot be
// told yet which columns the steps will use, so the row is also sought without a few of them.
func (s Store) CheckNew(origin string, columns []string, first rowfile.Row, request step.Run) error {
	if request.Repeats == step.Again {
		return nil
	}
	work := Work{Origin: origin, Columns: columns, Key: request.Key}
	for _, cells := range withBlanks(first.Cells, 0, min(mostUnused, (len(columns)-1)/2)) {
		work.Rows = append(work.Rows, Record{Row: rowfile.Row{Cells: cells}})
	}
	leave, err := s.enter()
	if err != nil {
		return Refusal(err, "")
	}
	defer leave()
	if err := s.adoptOlder(&work); err != nil {
		return Refusal(err, "")
	}
	ledger, err := s.openLedger("", &work)
	for row := 1; err == nil && row <= len(work.Rows); row++ {
		if c, taken := ledger.rival(row); taken {
			return fault.New(code.JobExists, `The first row was entered on this site on %s, by the job %s, so the person was not asked to. Put a new row first, or give repeats "again" if they want it twice.`, c.at.Format(time.DateOnly), c.job)
		}
	}
	return Refusal(err, "")
}

// withBlanks returns the cells in each way of blanking up to so many of them, from this one on.
func withBlanks(cells []string, from, most int) [][]string {
	all := [][]string{cells}
	for i := from; most > 0 && i < len(cells) && len(all) < rowfile.MostRows; i++ {
		fewer := slices.Clone(cells)
		fewer[i] = ""
		all = append(all, withBlanks(fewer, i+1, most-1)...)
	}
	return all
}
