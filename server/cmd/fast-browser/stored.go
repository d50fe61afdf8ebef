package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	"fastbrowser/server/internal/config"
	"fastbrowser/server/internal/flow"
	"fastbrowser/server/internal/job"
)

func inConfigFolder(name string) string {
	if config.Dir() == "" {
		return ""
	}
	return filepath.Join(config.Dir(), name)
}

func flowFolder() flow.Folder { return flow.Folder(inConfigFolder("flows")) }

func jobStore() job.Store { return job.Store(inConfigFolder("jobs")) }

// printTable keeps each row on its line, whatever its cells hold.
func printTable(rows [][]string) error {
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	for _, row := range rows {
		for i, cell := range row {
			row[i] = inert(strings.Join(strings.Fields(cell), " "))
		}
		fmt.Fprintln(table, strings.Join(row, "\t"))
	}
	return table.Flush()
}

type flowsCommand struct{}

func (flowsCommand) Run() error {
	flows, broken := flowFolder().List()
	if len(flows) == 0 {
		fmt.Printf("There is no flow in %s. A run with \"save\" keeps its steps there.\n", flowFolder())
		return broken
	}
	rows := [][]string{{"FLOW", "COLUMNS", "ORIGINS", "TASK"}}
	for _, f := range flows {
		rows = append(rows, []string{f.Name, strings.Join(f.Columns, ", "), strings.Join(f.Origins, ", "), f.Task})
	}
	err := printTable(rows)
	fmt.Printf("\nThey are files in %s.\n", flowFolder())
	return errors.Join(broken, err)
}

type jobsCommand struct {
	Job   string `arg:"" optional:"" help:"List this job's held, rejected and skipped rows."`
	Done  []int  `env:"-" placeholder:"ROW" help:"Count this row as entered: you have found it on the site, or entered it yourself."`
	Retry []int  `env:"-" placeholder:"ROW" help:"Make this row pending: you have seen that it is not on the site."`
}

func (command jobsCommand) Run() error {
	if command.Job != "" {
		return command.settle()
	} else if command.Done != nil || command.Retry != nil {
		return usage(errors.New("--done and --retry need the job: fast-browser jobs JOB --done ROW"))
	}
	jobs, broken := jobStore().List()
	if len(jobs) == 0 {
		fmt.Println("There is no job from the last 14 days.")
		return broken
	}
	rows := [][]string{{"JOB", "STATE", "VERIFIED", "HELD", "PENDING", "REJECTED", "SKIPPED", "LAST ROW", "TASK"}}
	for _, j := range jobs {
		state := "finished"
		if j.Running {
			state = "running"
		} else if j.Pending > 0 {
			state = "stopped"
		}
		rows = append(rows, []string{j.ID, state, fmt.Sprint(j.Verified), fmt.Sprint(j.Held), fmt.Sprint(j.Pending), fmt.Sprint(j.Rejected), fmt.Sprint(j.Skipped), j.Touched.Format(time.DateTime), j.Task})
	}
	return errors.Join(broken, printTable(rows))
}

// settle takes the person's word on some rows, and lists those that still need it.
func (command jobsCommand) settle() error {
	j, err := jobStore().Resume(command.Job)
	if err != nil {
		return usage(fmt.Errorf("%s: %w; fast-browser jobs lists them", inert(command.Job), err))
	}
	defer j.Close()
	if slices.ContainsFunc(command.Done, func(row int) bool { return slices.Contains(command.Retry, row) }) {
		return usage(errors.New("a row is either --done or to --retry, not both"))
	}
	for _, row := range command.Done {
		if err := j.MarkEntered(row); err != nil {
			return usage(err)
		}
		fmt.Printf("Row %d counts as entered.\n", row)
	}
	for _, row := range command.Retry {
		if err := j.Retry(row); err != nil {
			return usage(err)
		}
		fmt.Printf("Row %d is pending: fast-browser run --resume %s enters it.\n", row, j.ID)
	}
	rows := [][]string{slices.Concat([]string{"ROW", "LINE", "STATE"}, j.Todo.Columns, []string{"REASON"})}
	for row := range j.Todo.All() {
		if outcome := j.Outcome(row); outcome.State == job.Held || outcome.State != job.Verified && outcome.Reason != "" {
			rows = append(rows, slices.Concat([]string{fmt.Sprint(row.Number), job.LineOf(row.Row), string(outcome.State)}, row.Cells, []string{cmp.Or(outcome.Reason, outcome.Code)}))
		}
	}
	if len(rows) == 1 {
		fmt.Println("No row of this job is held or rejected.")
		return nil
	}
	return printTable(rows)
}
