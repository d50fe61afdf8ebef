package main

import (
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/schollz/progressbar/v3"

	"fastbrowser/bridge/code"
	"fastbrowser/server/internal/result"
)

// A rowBar shows a job's progress on standard error.
type rowBar struct {
	bar *progressbar.ProgressBar
}

func (b *rowBar) show(done, total int, message string) {
	if b.bar == nil {
		// If this process is killed, its last words should have said how to go on.
		fmt.Fprintln(os.Stderr, message)
		b.bar = progressbar.NewOptions(total,
			progressbar.OptionSetWriter(os.Stderr), progressbar.OptionSetVisibility(isTerminal(os.Stderr)),
			progressbar.OptionSetDescription("Rows"), progressbar.OptionShowCount(), progressbar.OptionFullWidth(),
			progressbar.OptionThrottle(50*time.Millisecond), progressbar.OptionClearOnFinish(),
		)
	}
	_ = b.bar.Set(done) // a bar that cannot be drawn stops nothing
}

func (b *rowBar) clear() {
	if b.bar != nil {
		_ = b.bar.Clear()
	}
}

// summary is a job's result for a person: what became of the rows, and what to do next.
func (command runCommand) summary(run result.Result) string {
	var lines []string
	say := func(format string, args ...any) { lines = append(lines, fmt.Sprintf(format, args...)) }
	if run.Error == nil || run.Error.Code != code.JobExists {
		say("Job %s: %v.", run.Job, run.Rows)
	}
	for _, held := range run.HeldRows {
		say("Held: %v", held)
	}
	for _, rejected := range run.RejectedRows {
		say("Rejected: %v: %s", rejected.HeldRow, strings.Join(strings.Fields(rejected.Reason), " "))
	}
	if unlisted := run.Rows.Held + run.Rows.Rejected - len(run.HeldRows) - len(run.RejectedRows); unlisted > 0 && len(lines) > 1 {
		say("fast-browser jobs %s lists the other %d.", run.Job, unlisted)
	}
	for _, read := range run.Reads {
		if command.Out == "" {
			say("%s", result.Clip(read.String(), longestReadShown))
		}
	}
	if run.Saved != "" {
		say("Saved as the flow %q.", run.Saved)
	}
	for _, note := range run.Notes {
		if !strings.Contains(note, run.Job) || strings.Contains(note, "skipped rows") { // the others tell an agent how to go on
			say("Note: %s", note)
		}
	}
	if e := run.Error; e != nil {
		if say("Stopped with %s: %s", e.Code, asFlags.Replace(e.Message)); len(e.Options) > 0 {
			say("Options: %q", e.Options)
		}
		for _, c := range e.Candidates[:min(len(e.Candidates), 3)] {
			say("The page has: %s %q", c.Role, c.Name)
		}
	}
	return strings.Join(lines, "\n")
}

const longestReadShown = 200

// asFlags words an agent's arguments as the person gives them.
var asFlags = strings.NewReplacer(`repeats "skip"`, "--repeats skip", `or "again" if the person wants`, "or --repeats again to have", `resume "job-`, `--resume "job-`)

// nextSteps says how to finish a job.
func (command runCommand) nextSteps(run result.Result) (lines []string) {
	if run.Error != nil && run.Error.Code == code.JobExists {
		return nil
	}
	if run.Rows.Held > 0 {
		lines = append(lines, fmt.Sprintf("Look for each held row on the site, and then run fast-browser jobs %s with --done ROW or --retry ROW.", run.Job))
	}
	if run.Rows.Rejected > 0 {
		lines = append(lines, "To enter the rejected rows, mend them and give the same command with --resume "+run.Job)
	} else if run.Rows.Pending > 0 {
		lines = append(lines, "To go on, give the same command with --resume "+run.Job)
	}
	if len(run.Reads) > 0 && command.Out == "" {
		lines = append(lines, fmt.Sprintf("To have all that was read, run fast-browser run --resume %s --out FILE.", run.Job))
	}
	return lines
}
