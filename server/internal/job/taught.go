package job

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"fastbrowser/approval"
	"fastbrowser/bridge/code"
	"fastbrowser/server/internal/cell"
	"fastbrowser/server/internal/fault"
	"fastbrowser/server/internal/plan"
	"fastbrowser/server/internal/result"
	"fastbrowser/server/internal/rowfile"
)

// Taught says that a job's steps were learnt from its first row, which the person has entered.
type Taught struct {
	Lesson approval.Lesson
	// First is that row as they were shown it, with all the Columns.
	Columns []string
	First   rowfile.Row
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
	read, err := c.readRows(columns)
	return columns, read.Rows, err
}

// Begin counts the first row as entered, if it still is the one that the person was shown.
func (t *Taught) Begin(j *Job) error {
	for row := range j.Todo.All() {
		if err := t.check(row); err != nil {
			return err
		}
		return j.journal.write(event{Row: 1, Line: row.Line, State: Verified})
	}
	return nil
}

func (t *Taught) check(row Row) error {
	for i, column := range t.Columns {
		if slices.Contains(row.keys, rowfile.Key(column)) && row.cell(column) != t.First.Cells[i] {
			return fmt.Errorf("the first row has changed in the column %q since the person was shown it", column)
		}
	}
	return nil
}
