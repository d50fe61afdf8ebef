package plan

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"fastbrowser/bridge/code"
	"fastbrowser/server/internal/flow"
	"fastbrowser/server/internal/job"
	"fastbrowser/server/internal/rowfile"
)

const (
	paused  = "paused"
	skipped = "skipped"

	mostHeldListed  = 20
	longestHeldCell = 60
)

// Terminal is what the person at a terminal can give a run, and an agent cannot.
type Terminal struct {
	// RowsFile may be anywhere.
	RowsFile string
	// Flow, if set, was read from a file outside the flows folder.
	Flow *flow.Flow
	// Report is called with the job before it is closed.
	Report func(*job.Job)
}

// HeldRow is a row that may or may not have been entered.
type HeldRow struct {
	Row  int `json:"row"`
	Line int `json:"line,omitempty"`
	// Cells are its first few, to know it by.
	Cells []string `json:"cells,omitempty"`
	Code  string   `json:"code,omitempty"`
}

func (r *run) rowsFile() string {
	if r.caller.Terminal != nil {
		return r.caller.Terminal.RowsFile
	}
	return ""
}

func (r *run) hasRows() bool {
	return r.request.Rows != nil || r.request.RowsFile != "" || r.rowsFile() != ""
}

func (r *run) isJob() bool { return r.hasRows() || r.request.Resume != "" }

// refuseEmptyRows keeps a list of no rows, which decodes as no list, from having "{{name}}" typed as it is.
func (r *run) refuseEmptyRows(args json.RawMessage) error {
	var given struct{ Rows json.RawMessage }
	_ = json.Unmarshal(unwrapped(args), &given) // decode has judged it
	usesCells := func(step json.RawMessage) bool { return job.Columns(string(step)) != nil }
	if given.Rows != nil && string(given.Rows) != "null" && !r.hasRows() && slices.ContainsFunc(r.request.Steps, usesCells) {
		return errors.New("rows is empty, and the steps use its columns: give the header and at least one row")
	}
	return nil
}

// runJob is the whole of a call with rows, or with a job to resume. lost is the refusal that follows an interrupted run.
func (r *run) runJob(ctx context.Context, lost error) Reply {
	defer r.memory.track(ctx)()
	j, err := r.openJob(lost)
	if err != nil {
		r.finish(ctx, err)
		return r.reply()
	}
	defer func() {
		if err := j.Close(); err != nil {
			r.Logger.Error("cannot close the job", "job", j.ID, "cause", err)
		}
	}()
	s, err := r.newShift(j)
	if err == nil {
		err = journalRefusal(j.Work(ctx, s))
	}
	last := s.conclude(ctx, err)
	if terminal := r.caller.Terminal; terminal != nil && terminal.Report != nil {
		terminal.Report(j)
	}
	return last.reply()
}

// openJob lets the journal answer for an interrupted job: unlike the caller, it knows what was sent.
func (r *run) openJob(lost error) (*job.Job, error) {
	if lost != nil && r.result.Interrupted.Job == "" {
		return nil, lost
	}
	if id := r.request.Resume; id != "" {
		switch j, err := r.Jobs.Resume(id); {
		case errors.Is(err, job.ErrUnknown):
			return nil, refuse(code.Invalid, "There is no job %q. Give the job from a result; one is kept for 14 days after its last row.", clip(id, 40))
		case errors.Is(err, job.ErrRunning):
			return nil, refuse(code.Busy, "The job %s is running in another call or server. Resume it once that has returned.", id)
		default:
			return j, journalRefusal(err)
		}
	}
	work, err := r.readWork()
	if err != nil {
		return nil, cmp.Or(lost, err)
	}
	j, err := r.Jobs.Start(work)
	if earlier, ok := errors.AsType[*job.Repeat](err); ok {
		r.result.Job, r.result.Rows = earlier.ID, &earlier.Counts
		return nil, refuseRepeat(earlier.Summary)
	}
	if err == nil && lost != nil {
		_ = j.Close() // it has sent nothing, so the same work will take its place
		return nil, lost
	}
	return j, journalRefusal(err)
}

func refuseRepeat(earlier job.Summary) error {
	const again = "Sending them once more would enter every row again."
	switch {
	case earlier.Running:
		return refuse(code.JobExists, "These steps and rows are the job %s, which is running now, so nothing was sent. Resume it once that call has returned.", earlier.ID)
	case earlier.Total == 0:
		return refuse(code.JobExists, "These steps and rows were the job %s, whose journal cannot be read, so nothing was sent. Have the person check the site. %s", earlier.ID, again)
	case earlier.Pending == 0:
		return refuse(code.JobExists, "These steps and rows were the job %s, which has finished, so nothing was sent. %s", earlier.ID, again)
	}
	return refuse(code.JobExists, "These steps and rows are the job %s, so nothing was sent. Go on with resume %q. %s", earlier.ID, earlier.ID, again)
}

func journalRefusal(err error) error {
	if errors.Is(err, job.ErrJournal) {
		return refuse(code.JournalFailed, "%s No input is sent without it. Ask the operator to check that folder and its disk.", sentence(err))
	}
	return err
}

// readWork validates every row, so that no job is left half done by a fault that could have been seen.
func (r *run) readWork() (work job.Work, err error) {
	drafts, err := readDrafts(r.request.Steps)
	if err == nil {
		err = cmp.Or(r.nameRefs(drafts), r.refusePasswords(drafts))
	}
	if err != nil {
		return work, err
	}
	work = job.Work{Task: r.secrets.redact(r.request.Task), Steps: writtenAll(drafts), Origins: r.route.allowed, Save: r.request.Save}
	if work.Columns, err = columnsOf(drafts); err != nil {
		return work, err
	} else if len(work.Columns) == 0 {
		return work, invalid(errors.New(`no step uses the rows: put a column's name in a step's words, as in "value": "{{name}}"`))
	}
	if work.Rows, err = r.readRows(work.Columns); err != nil {
		return work, err
	}
	for row := range work.All() {
		if slices.ContainsFunc(row.Cells, r.secrets.isValue) {
			return work, refuse(code.Invalid, "%v has a secret's value, and rows are written to disk. Fill it with secret instead.", row)
		}
		if _, err := r.forRow(drafts, row); err != nil {
			return work, inRow(row, err)
		}
	}
	return work, nil
}

// refusePasswords keeps out of the journal what --allow-passwords lets into a plan.
func (r *run) refusePasswords(drafts []draft) error {
	for i, d := range drafts {
		d.mayBePassword = r.PasswordOrigins != nil && d.Action == "fill" && d.Value != nil
		if (*step)(&d).isPassword(nil) {
			return atStep(i, errors.New("a job is written to disk, so it takes no password as a value: fill it with secret"))
		}
	}
	return nil
}

func (s *secrets) isValue(text string) bool {
	return text != "" && slices.ContainsFunc(s.all, func(secret Secret) bool { return secret.Value == text })
}

// nameRefs turns refs, which end with the first input, into names that last.
func (r *run) nameRefs(drafts []draft) error {
	for i := range drafts {
		if d := &drafts[i]; d.Ref != "" {
			if control, current := r.memory.ref(d.Ref); !current || d.Target+d.Describe != "" || !d.name(control) {
				return atStep(i, errors.New("a ref does not last from row to row: name the control with target"))
			}
		}
	}
	return nil
}

func (r *run) readRows(columns []string) (rows []rowfile.Row, err error) {
	source, path := "rows", r.rowsFile()
	if r.request.RowsFile != "" {
		paths, err := uploadPaths(r.UploadDir, []string{r.request.RowsFile})
		if err != nil {
			return nil, refuse(codeOf(err), "rowsFile is read from the upload folder. %s", refusalOf(err).Message)
		}
		path = paths[0]
	}
	if path == "" {
		rows, err = rowfile.FromList(r.request.Rows, columns)
	} else {
		source = fmt.Sprintf("%q", clip(cmp.Or(r.request.RowsFile, path), 200))
		rows, err = rowfile.Read(path, columns)
	}
	if err != nil {
		return nil, refuse(code.Invalid, "In %s, %v. No step was run.", source, err)
	}
	return rows, nil
}

// inRow says in which row an error came.
func inRow(row job.Row, err error) error {
	refusal := *refusalOf(journalRefusal(err))
	refusal.Message = fmt.Sprintf("%v: %s", row, refusal.Message)
	return &refusal
}

func heldRows(j *job.Job) (held []HeldRow) {
	for row := range j.Todo.All() {
		if j.State(row) == job.Held {
			held = append(held, HeldRow{Row: row.Number, Line: row.Line, Cells: row.Cells[:min(len(row.Cells), 3)], Code: j.Reason(row)})
		}
	}
	return held[max(0, len(held)-mostHeldListed):]
}

// jobNotes say what the caller is to do next.
func jobNotes(result *Result) (notes []string) {
	switch rows := result.Rows; {
	case result.Status == paused:
		notes = append(notes, fmt.Sprintf("The job is not finished. Call again with resume %q.", result.Job))
	case rows.Pending > 0:
		notes = append(notes, fmt.Sprintf("Once the cause is mended, resume %q goes on with the pending rows. Other steps make another job: leave out the rows that are verified or held.", result.Job))
	}
	if result.Rows.Held > 0 {
		notes = append(notes, "A held row may or may not have been entered, and is never tried again. Have the person check it on the site.")
	}
	if result.Rows.Held > mostHeldListed {
		notes = append(notes, fmt.Sprintf("Only the last %d held rows are listed; fast-browser jobs %s lists them all.", mostHeldListed, result.Job))
	}
	return notes
}

func (p *page) job(r Result) {
	if r.Rows != nil {
		p.line("Job %s: %d rows, %d verified, %d held, %d pending.", r.Job, r.Rows.Total, r.Rows.Verified, r.Rows.Held, r.Rows.Pending)
	}
	for _, held := range r.HeldRows {
		text := fmt.Sprintf("Held: row %d", held.Row)
		if held.Line > 0 {
			text += fmt.Sprintf(" (line %d)", held.Line)
		}
		if len(held.Cells) > 0 {
			text += fmt.Sprintf(" %q", held.Cells)
		}
		p.line("%s", strings.TrimSpace(text+" "+held.Code))
	}
	for _, read := range r.Reads {
		p.line("Row %d, step %d read %s", read.Row, read.Step, read.quoted())
	}
	if r.Saved != "" {
		p.line("Saved as the flow %q.", r.Saved)
	}
}
