package main

import "context"

type teachCommand struct {
	Name string `arg:"" help:"The name to keep the flow under."`
	Rows string `env:"-" placeholder:"FILE" help:"A CSV, TSV or XLSX file. You enter its first row, and the others follow."`
	sheetFlags
	Out    string `env:"-" placeholder:"FILE" help:"Write each row's outcome, and its new id, to this CSV file."`
	Resume string `env:"-" placeholder:"JOB" help:"Go on with the job that was taught, without showing it again."`
	JSON   bool   `env:"-" help:"Print the result as JSON."`
}

func (teachCommand) Help() string {
	return "Give --start-url, the page on which a row begins. The exit codes are those of run."
}

func (command teachCommand) Run(ctx context.Context, in *invocation) error {
	return runCommand{
		lesson: command.Name, Rows: command.Rows, sheetFlags: command.sheetFlags,
		Out: command.Out, Resume: command.Resume, JSON: command.JSON,
	}.Run(ctx, in)
}
