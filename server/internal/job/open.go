package job

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"fastbrowser/approval"
	"fastbrowser/bridge"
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

// MostSteps is the longest plan of a job or a flow.
const MostSteps = 50

// A Call is one use of fast_browser_run that starts a job or goes on with one.
type Call struct {
	Runner  *plan.Runner
	Request step.Run
	// RowsPath is a rows file that may be anywhere, which only the person at a terminal can give.
	RowsPath string
	Route    *flow.Route
	Flows    flow.Folder
	Grants   *Grants
	Asker    approval.Asker
	// Progress, if set, hears of each row as it begins.
	Progress func(done, total int, message string)
	// Deadline, unless it is zero, is when the job pauses.
	Deadline time.Time
}

// ReadWork validates every row, so that no job is left half done by a fault that could have been seen.
func (c *Call) ReadWork(ctx context.Context, steps []step.Step) (work Work, err error) {
	steps = slices.Clone(steps)
	for i, s := range steps {
		if steps[i], err = c.lasting(s); err != nil {
			return work, s.Refuse(err)
		}
	}
	q := c.Request
	work = Work{
		Task: c.Runner.View.Secrets.Text(q.Task), Steps: step.Written(steps), Origins: c.Route.Allowed, Start: c.Route.Start,
		Save: q.Save, Locale: q.Locale, Sheet: q.Sheet, Encoding: q.Encoding, Key: q.Key, Repeats: q.Repeats, SignIn: q.SignIn,
	}
	if work.Columns, err = columnsOf(steps, q.Key); err != nil {
		return work, err
	}
	if _, _, err = c.signInFlow(work.SignIn); err != nil {
		return work, err
	}
	read, err := c.readRows(&work)
	if err != nil {
		return work, err
	}
	work.findPrivate(steps, read.Rows)
	if err := work.checkKnowable(); err != nil {
		return work, err
	}
	if work.Rows, err = work.group(read.Rows, steps); err != nil {
		return work, err
	}
	work.LeftOut = read.LeftOut
	if err := c.validate(&work, steps, func(Row) bool { return true }); err != nil {
		return work, err
	}
	return work, c.locate(ctx, &work, steps)
}

func columnsOf(steps []step.Step, key []string) ([]string, error) {
	columns, err := step.Columns(steps)
	if err != nil {
		return nil, err
	} else if len(columns) == 0 {
		return nil, fault.New(code.Invalid, `No step uses the rows: put a column's name in a step's words, as in "value": "{{name}}".`)
	}
	for _, column := range key {
		if strings.TrimSpace(column) == "" || step.HasCells(column) {
			return nil, fault.New(code.Invalid, `key takes the names of columns, without braces, such as ["email"].`)
		}
		if !slices.ContainsFunc(columns, func(used string) bool { return rowfile.Key(used) == rowfile.Key(column) }) {
			columns = append(columns, column)
		}
	}
	return columns, checkLookup(steps)
}

func (c *Call) validate(work *Work, steps []step.Step, among func(Row) bool) error {
	columns, err := work.columnsFor(steps)
	if err != nil {
		return err
	}
	secrets := c.Runner.View.Secrets
	for row := range work.All() {
		if !among(row) {
			continue
		}
		if slices.ContainsFunc(row.Lines(), func(line rowfile.Row) bool { return slices.ContainsFunc(line.Cells, secrets.IsValue) }) {
			return fault.New(code.Invalid, "%v has a secret's value, and rows are written to disk. Fill it with secret instead.", row)
		}
		for _, lookup := range []bool{false, true} {
			if _, err := c.planFor(steps, columns, row, c.Request.Tab, lookup); err != nil {
				work.hide(row, secrets)
				return inRow(row, err)
			}
		}
	}
	return nil
}

// locate works out where the rows begin and where they are entered. It looks at the tab only if the steps do not say.
func (c *Call) locate(ctx context.Context, work *Work, steps []step.Step) error {
	steps = slices.DeleteFunc(slices.Clone(steps), func(s step.Step) bool { return s.Lookup })
	if work.Start == "" && !steps[0].OpensURL() {
		viewer := c.Runner.View
		if err := viewer.Begin(ctx, c.Request.Tab); err != nil {
			return err
		}
		address := viewer.Turn.URL()
		if work.Origin = viewer.Turn.Origin(); viewer.Secrets.URL(address) == address && bridge.OriginOf(address) != "" && !isSignInPage(address) {
			work.Start = address
		}
		viewer.End()
	}
	work.Origin = cmp.Or(bridge.OriginOf(work.Start), work.Origin)
	reached := work.Origin
	for _, s := range steps {
		if address, _, _ := strings.Cut(s.Text(), "{{"); s.OpensURL() {
			reached = bridge.OriginOf(address)
		}
		if givesInput(s) || work.Origin == "" {
			work.Origin = reached
		}
	}
	return nil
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

// planFor returns the steps that a row takes, or those of its lookup, with its cells in them.
func (c *Call) planFor(steps []step.Step, columns columns, row Row, tab string, lookup bool) (plan.Plan, error) {
	var wanted []step.Step
	for from, to := 0, 1; from < len(steps); from, to = to, to+1 {
		lines := 1
		if steps[from].Each {
			for lines += len(row.More); to < len(steps) && steps[to].Each; {
				to++
			}
		}
		for line := range lines {
			for _, s := range steps[from:to] {
				if s.Lookup != lookup {
					continue
				}
				if expanded, isWanted, err := columns.expand(s, steps, row, line); err != nil {
					return plan.Plan{}, s.Refuse(err)
				} else if isWanted {
					wanted = append(wanted, expanded)
				}
			}
		}
	}
	if lookup && tab == "new" {
		tab = ""
	}
	return c.Runner.Prepare(wanted, tab)
}

// expand puts the cells of one of a row's lines in a step, which is one of all.
func (c columns) expand(s step.Step, all []step.Step, row Row, line int) (_ step.Step, isWanted bool, err error) {
	cells := row.at(line).cell
	if isWanted, err = s.IsWanted(cells, all); !isWanted || err != nil {
		return s, false, err
	}
	s.Line = line
	if s, err = s.Expand(cells); err == nil && s.Kind.Drops && view.IsRef(s.Text()) {
		err = errors.New("a ref lasts for one row at most: give the drop target's name")
	}
	if column := c.byStep[s.Index]; column != nil {
		s.Entry = column.Entry(c.starts[row.Number-1] + line)
	}
	return s, true, err
}

func (c *Call) hasRows() bool {
	return c.Request.Rows != nil || c.Request.RowsFile != "" || c.RowsPath != ""
}

func (c *Call) readRows(work *Work) (rows rowfile.Rows, err error) {
	source, path := "rows", c.RowsPath
	if c.Request.RowsFile != "" {
		paths, err := plan.UploadPaths(c.Runner.UploadDir, []string{c.Request.RowsFile})
		if err != nil {
			return rows, fault.Between("rowsFile is read from the upload folder. ", err, "")
		}
		path = paths[0]
	}
	if path == "" {
		rows, err = rowfile.FromList(c.Request.Rows, work.Columns)
	} else {
		source = fmt.Sprintf("%q", result.Clip(cmp.Or(c.Request.RowsFile, path), 200))
		locale, _ := cell.ParseLocale(work.Locale) // checked with the arguments, or with the flow
		rows, err = rowfile.Read(path, work.Columns, rowfile.Options{Sheet: work.Sheet, Encoding: work.Encoding, Locale: locale})
	}
	if err != nil {
		return rows, fault.New(code.Invalid, "In %s, %v. No step was run.", source, err)
	}
	return rows, nil
}

func inRow(row Row, err error) error { return fault.Between(row.String()+": ", err, "") }
