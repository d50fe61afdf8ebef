package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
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
	Job string `arg:"" optional:"" help:"List this job's held rows."`
}

func (command jobsCommand) Run() error {
	if command.Job != "" {
		return printHeld(command.Job)
	}
	jobs, broken := jobStore().List()
	if len(jobs) == 0 {
		fmt.Println("There is no job from the last 14 days.")
		return broken
	}
	rows := [][]string{{"JOB", "STATE", "VERIFIED", "HELD", "PENDING", "LAST ROW", "TASK"}}
	for _, j := range jobs {
		state := "finished"
		if j.Running {
			state = "running"
		} else if j.Pending > 0 {
			state = "stopped"
		}
		rows = append(rows, []string{j.ID, state, fmt.Sprint(j.Verified), fmt.Sprint(j.Held), fmt.Sprint(j.Pending), j.Touched.Format(time.DateTime), j.Task})
	}
	return errors.Join(broken, printTable(rows))
}

func printHeld(id string) error {
	j, err := jobStore().Inspect(id)
	if err != nil {
		return usage(fmt.Errorf("%s: %w; fast-browser jobs lists them", inert(id), err))
	}
	defer j.Close()
	if j.Counts().Held == 0 {
		fmt.Println("No row of this job is held.")
		return nil
	}
	rows := [][]string{append([]string{"HELD ROW", "LINE", "CODE"}, j.Todo.Columns...)}
	for row := range j.Todo.All() {
		if j.State(row) == job.Held {
			rows = append(rows, append([]string{fmt.Sprint(row.Number), lineOf(row), j.Reason(row)}, row.Cells...))
		}
	}
	return printTable(rows)
}
