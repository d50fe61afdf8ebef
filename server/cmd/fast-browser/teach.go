package main

import "context"

type teachCommand struct {
	Name     string   `arg:"" help:"The name to keep the flow under."`
	Rows     string   `env:"-" placeholder:"FILE" help:"A CSV, TSV or XLSX file. You enter its first row, and the others follow."`
	Sheet    string   `env:"-" placeholder:"NAME" help:"Take the rows from this sheet of the workbook."`
	Encoding string   `env:"-" placeholder:"NAME" help:"The encoding of a rows file that is not UTF-8, such as windows-1252."`
	Locale   string   `env:"-" placeholder:"TAG" help:"How the cells spell numbers and dates, such as de-DE."`
	Key      []string `env:"-" placeholder:"COLUMN" help:"The columns that identify a record. Default: all that the steps use."`
	Repeats  string   `env:"-" placeholder:"WHAT" help:"What to do with records that an earlier job has entered: skip or again."`
	Out      string   `env:"-" placeholder:"FILE" help:"Write each row's outcome, and its new id, to this CSV file."`
	Resume   string   `env:"-" placeholder:"JOB" help:"Go on with the job that was taught, without showing it again."`
	JSON     bool     `env:"-" help:"Print the result as JSON."`
}

func (teachCommand) Help() string {
	return "Give --start-url, the page on which a row begins. The exit codes are those of run."
}

func (command teachCommand) Run(ctx context.Context, in *invocation) error {
	return runCommand{
		lesson: command.Name, Rows: command.Rows, Sheet: command.Sheet, Encoding: command.Encoding, Locale: command.Locale,
		Key: command.Key, Repeats: command.Repeats, Out: command.Out, Resume: command.Resume, JSON: command.JSON,
	}.Run(ctx, in)
}
