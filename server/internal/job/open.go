package job

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"fastbrowser/approval"
	"fastbrowser/bridge/code"
	"fastbrowser/server/internal/cell"
	"fastbrowser/server/internal/fault"
	"fastbrowser/server/internal/flow"
	"fastbrowser/server/internal/plan"
	"fastbrowser/server/internal/result"
	"fastbrowser/server/internal/rowfile"
	"fastbrowser/server/internal/secret"
	"fastbrowser/server/internal/step"
	"fastbrowser/server/internal/view"
)

// A Call is one use of fast_browser_run that starts a job or goes on with one.
type Call struct {
	Runner  *plan.Runner
	Request step.Run
	// RowsPath is a rows file that may be anywhere, which only the person at a terminal can give.
	RowsPath string
	Route    *flow.Route
	Grants   *Grants
	Asker    approval.Asker
	// Progress, if set, hears of each row as it begins.
	Progress func(done, total int, message string)
	// Deadline, unless it is zero, is when the job pauses.
	Deadline time.Time
}

// ReadWork validates every row, so that no job is left half done by a fault that could have been seen.
func (c *Call) ReadWork(steps []step.Step) (work Work, err error) {
	steps = slices.Clone(steps)
	for i, s := range steps {
		if steps[i], err = c.lasting(s); err != nil {
			return work, s.Refuse(err)
		}
	}
	secrets := c.Runner.View.Secrets
	work = Work{Task: secrets.Text(c.Request.Task), Steps: step.Written(steps), Origins: c.Route.Allowed, Save: c.Request.Save, Locale: c.Request.Locale, Sheet: c.Request.Sheet}
	if work.Columns, err = step.Columns(steps); err != nil {
		return work, err
	} else if len(work.Columns) == 0 {
		return work, fault.New(code.Invalid, `No step uses the rows: put a column's name in a step's words, as in "value": "{{name}}".`)
	}
	read, err := c.readRows(work.Columns)
	if err != nil {
		return work, err
	}
	work.Rows, work.LeftOut = read.Rows, read.LeftOut
	columns, err := work.columnsFor(steps)
	if err != nil {
		return work, err
	}
	for row := range work.All() {
		if slices.ContainsFunc(row.Cells, secrets.IsValue) {
			return work, fault.New(code.Invalid, "%v has a secret's value, and rows are written to disk. Fill it with secret instead.", row)
		}
		if _, err := c.planFor(steps, columns, row, c.Request.Tab); err != nil {
			return work, inRow(row, err)
		}
	}
	return work, nil
}

// lasting turns a ref, which ends with the first input, into a name. It keeps out of the journal what --allow-passwords lets into a plan.
func (c *Call) lasting(s step.Step) (step.Step, error) {
	if s.Ref != "" {
		control, current := c.Runner.View.Memory.Ref(s.Ref)
		named, ok := s.Naming(control)
		if !current || s.Target+s.Describe != "" || !ok {
			return s, errors.New("a ref does not last from row to row: name the control with target")
		}
		s = named
	}
	if c.Runner.View.Secrets.TakesPasswords() && s.FillsValue() && secret.NamesPassword(s.Target+" "+s.Describe) {
		return s, errors.New("a job is written to disk, so it takes no password as a value: fill it with secret")
	}
	return s, nil
}

// planFor returns the steps that a row takes, with its cells in them.
func (c *Call) planFor(steps []step.Step, columns columns, row Row, tab string) (plan.Plan, error) {
	var wanted []step.Step
	for _, s := range steps {
		if isWanted, err := s.IsWanted(row.cell, steps); err != nil {
			return plan.Plan{}, s.Refuse(err)
		} else if !isWanted {
			continue
		}
		expanded, err := s.Expand(row.cell)
		if column := columns[s.Index]; column != nil {
			expanded.Entry = column.Entry(row.Number - 1)
		}
		if err == nil && s.Kind.Drops && view.IsRef(expanded.Text()) {
			err = errors.New("a ref lasts for one row at most: give the drop target's name")
		}
		if err != nil {
			return plan.Plan{}, s.Refuse(err)
		}
		wanted = append(wanted, expanded)
	}
	return c.Runner.Prepare(wanted, tab)
}

func (c *Call) readRows(columns []string) (rows rowfile.Rows, err error) {
	source, path := "rows", c.RowsPath
	if c.Request.RowsFile != "" {
		paths, err := plan.UploadPaths(c.Runner.UploadDir, []string{c.Request.RowsFile})
		if err != nil {
			return rows, fault.Between("rowsFile is read from the upload folder. ", err, "")
		}
		path = paths[0]
	}
	if path == "" {
		rows, err = rowfile.FromList(c.Request.Rows, columns)
	} else {
		source = fmt.Sprintf("%q", result.Clip(cmp.Or(c.Request.RowsFile, path), 200))
		locale, _ := cell.ParseLocale(c.Request.Locale) // checked with the arguments, or with the flow
		rows, err = rowfile.Read(path, columns, rowfile.Options{Sheet: c.Request.Sheet, Encoding: c.Request.Encoding, Locale: locale})
	}
	if err != nil {
		return rows, fault.New(code.Invalid, "In %s, %v. No step was run.", source, err)
	}
	return rows, nil
}

func inRow(row Row, err error) error { return fault.Between(row.String()+": ", err, "") }

// Refusal words this package's errors about the job with this id for the agent, and leaves others as they are.
func Refusal(err error, id string) error {
	if earlier, ok := errors.AsType[*Repeat](err); ok {
		return refuseRepeat(earlier.Summary)
	}
	switch {
	case errors.Is(err, ErrUnknown):
		return fault.New(code.Invalid, "There is no job %q. Give the job from a result; one is kept for 14 days after its last row.", result.Clip(id, 40))
	case errors.Is(err, ErrRunning):
		return fault.New(code.Busy, "The job %s is running in another call or server. Resume it once that has returned.", id)
	case errors.Is(err, ErrJournal):
		return fault.New(code.JournalFailed, "%s No input is sent without it. Ask the operator to check that folder and its disk.", fault.Sentence(err))
	}
	return err
}

func refuseRepeat(earlier Summary) error {
	const again = "Sending them once more would enter every row again."
	switch {
	case earlier.Running:
		return fault.New(code.JobExists, "These steps and rows are the job %s, which is running now, so nothing was sent. Resume it once that call has returned.", earlier.ID)
	case earlier.Total == 0:
		return fault.New(code.JobExists, "These steps and rows were the job %s, whose journal cannot be read, so nothing was sent. Have the person check the site. %s", earlier.ID, again)
	case earlier.Pending == 0:
		return fault.New(code.JobExists, "These steps and rows were the job %s, which has finished, so nothing was sent. %s", earlier.ID, again)
	}
	return fault.New(code.JobExists, "These steps and rows are the job %s, so nothing was sent. Go on with resume %q. %s", earlier.ID, earlier.ID, again)
}
