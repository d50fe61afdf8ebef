package job

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"fastbrowser/bridge/code"
	"fastbrowser/server/internal/fault"
	"fastbrowser/server/internal/result"
	"fastbrowser/server/internal/step"
)

// A Repeat is the refusal of records that other jobs have entered or hold, or of work that is running now.
type Repeat struct {
	// Summary is of the latest such job. It has only the ID once that has been swept.
	Summary
	// Records counts them, and Doubtful those that are held.
	Records, Doubtful int
	First, Last       time.Time
}

func (r *Repeat) Error() string { return "the records are in job " + r.ID }

func repeatOf(rivals []claim) *Repeat {
	slices.SortStableFunc(rivals, func(a, b claim) int { return a.at.Compare(b.at) })
	last := rivals[len(rivals)-1]
	r := &Repeat{Summary: Summary{ID: last.job}, Records: len(rivals), First: rivals[0].at, Last: last.at}
	for _, c := range rivals {
		if c.standing == claimed {
			r.Doubtful++
		}
	}
	return r
}

func (s Store) described(r *Repeat) *Repeat {
	if !wellFormedID.MatchString(r.ID) {
		return r
	}
	if j, err := readJournal(s.dir(r.ID)); err == nil {
		r.Summary = s.summary(r.ID, j)
	}
	return r
}

// rivals returns other jobs' claims on these rows.
func (j *Job) rivals(among func(Row) bool) (rivals []claim) {
	for row := range j.Todo.All() {
		if c, taken := j.ledger.rival(row.Number); taken && among(row) {
			rivals = append(rivals, c)
		}
	}
	return rivals
}

func (j *Job) isPending(row Row) bool { return j.State(row) == Pending }

// passOverRivals skips the pending rows that other jobs have, or refuses to go on, as the job's repeats says.
func (j *Job) passOverRivals() error {
	rivals := j.rivals(j.isPending)
	if len(rivals) == 0 || !j.Todo.passesOver() {
		return nil
	} else if j.Todo.Repeats != step.Skip {
		return repeatOf(rivals)
	}
	var events []event
	theirs := map[string]*reads{}
	for row := range j.Todo.All() {
		c, taken := j.ledger.rival(row.Number)
		if !taken || !j.isPending(row) {
			continue
		}
		says := map[standing]string{entered: "Entered on %s, as row %d of %s.", claimed: "Held since %s, as row %d of %s: it may not be on the site."}[c.standing]
		events = append(events, eventOf(row, Outcome{State: Skipped, Code: code.JobExists, Reason: fmt.Sprintf(says, c.at.Format(time.DateOnly), c.row, c.job)}))
		if theirs[c.job] == nil && wellFormedID.MatchString(c.job) {
			theirs[c.job], _ = openReads(j.store.dir(c.job)) // as much as can be had
		}
	}
	if err := j.copyReads(events, theirs); err != nil {
		return err
	}
	return j.note(events...)
}

// copyReads gives skipped rows what was read as they were entered, so that the latest results have every id.
func (j *Job) copyReads(skipped []event, theirs map[string]*reads) error {
	const batch = 200
	for events := range slices.Chunk(skipped, batch) {
		var copies []keptRead
		for _, e := range events {
			var read []result.Read
			if c, _ := j.ledger.rival(e.Row); theirs[c.job] != nil {
				read, _ = theirs[c.job].of(c.row)
			}
			if read == nil && j.earlier != nil {
				read = j.earlier(j.Todo.Row(e.Row))
			}
			if read != nil {
				copies = append(copies, keptRead{Row: e.Row, Read: read, Copied: true})
			}
		}
		if err := j.reads.keep(copies...); err != nil {
			return err
		}
	}
	return nil
}

// Refusal words this package's errors about the job with this id for the agent, and leaves others as they are.
func Refusal(err error, id string) error {
	if earlier, ok := errors.AsType[*Repeat](err); ok {
		return earlier.refusal()
	}
	switch {
	case errors.Is(err, ErrUnknown):
		return fault.New(code.Invalid, "There is no job %q. Give the job from a result; one is kept for 14 days after its last row.", result.Clip(id, 40))
	case errors.Is(err, ErrRunning):
		return fault.New(code.Busy, "The job %s is running in another call or server. Resume it once that has returned.", id)
	case errors.Is(err, ErrJournal), errors.Is(err, errResults):
		return fault.New(code.JournalFailed, "%s No input is sent without it. Ask the operator to check that folder and its disk.", fault.Sentence(err))
	}
	return err
}

func (r *Repeat) refusal() error {
	if r.Records == 0 {
		return fault.New(code.JobExists, "These steps and rows are the job %s, which is running now, so nothing was sent. Resume it once that call has returned.", r.ID)
	}
	when := "on " + r.Last.Format(time.DateOnly)
	if first := r.First.Format(time.DateOnly); "on "+first != when {
		when = fmt.Sprintf("from %s to %s", first, r.Last.Format(time.DateOnly))
	}
	var doubt, resume string
	if r.Doubtful > 0 {
		doubt = fmt.Sprintf(" (%d of them held, so perhaps not)", r.Doubtful)
	}
	if r.Pending > 0 {
		resume = fmt.Sprintf(" That job is unfinished: resume %q goes on with it.", r.ID)
	}
	return fault.New(code.JobExists, `%d of these records were entered on this site %s%s, the last by the job %s, so none was sent.%s Give repeats "skip" to enter only the others, or "again" if the person wants them twice.`, r.Records, when, doubt, r.ID, resume)
}
