// Bench gives the same work to fast-browser, to three other MCP servers and to
// raw CDP, and prints Markdown tables of what it cost each of them.
//
//	go run ./examples/bench [-servers a,b] [-tasks a,b] [-rounds n] [-budget d] [-v]
//
// The page, or the application's database, judges every run: one that failed or did the wrong thing is printed
// as such and has no time. The exit status is 1 if that happened to
// fast-browser. The peers are installed from npm into .cache/bench, and the
// browsers resolve loopback only. Memory is read from /proc, so on Linux only.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"
	"time"
)

// These measurements are chosen like tasks.
const (
	startTask = "start"
	scaleTask = "scale"
	// gridTask is the form again, with a delay between each server and its browser.
	gridTask = "grid"
)

type options struct {
	servers, tasks []string
	rounds         int
	budget         time.Duration
	binary         string
	trace          io.Writer
}

func main() {
	log.SetFlags(0)
	log.SetPrefix("bench: ")
	opts, err := parseFlags()
	if err == nil {
		ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
		err = run(ctx, opts, os.Stdout)
		stop()
	}
	if err != nil {
		log.Fatal(err)
	}
}

func parseFlags() (options, error) {
	var serverNames, taskNames []string
	for _, s := range servers {
		serverNames = append(serverNames, s.name)
	}
	for _, t := range tasks {
		taskNames = append(taskNames, t.name)
	}
	for _, c := range chores {
		taskNames = append(taskNames, c.name)
	}
	taskNames = append(taskNames, gridTask, startTask, scaleTask)

	opts := options{trace: io.Discard}
	serverList := flag.String("servers", strings.Join(serverNames, ","), "comma-separated `names`")
	taskList := flag.String("tasks", strings.Join(taskNames, ","), "comma-separated `names`")
	flag.IntVar(&opts.rounds, "rounds", 5, "runs of each task by each server")
	flag.DurationVar(&opts.budget, "budget", 4*time.Second, "a server stops repeating a task after this long, page loads included; 0 for never")
	flag.StringVar(&opts.binary, "binary", "", "`path` of the fast-browser to measure, instead of building the working tree")
	verbose := flag.Bool("v", false, "print every call, and the servers' logs")
	flag.Parse()

	if opts.rounds < 1 || flag.NArg() > 0 {
		return opts, errors.New("-rounds must be at least 1, and every argument a flag; see -h")
	}
	if *verbose {
		opts.trace = os.Stderr
	}
	var badServer, badTask error
	opts.servers, badServer = choose(*serverList, serverNames)
	opts.tasks, badTask = choose(*taskList, taskNames)
	return opts, errors.Join(badServer, badTask)
}

// choose splits a comma-separated list, all of whose names must be known.
func choose(list string, known []string) ([]string, error) {
	names := strings.Split(list, ",")
	for _, name := range names {
		if !slices.Contains(known, name) {
			return nil, fmt.Errorf("%q is not one of %s", name, strings.Join(known, ", "))
		}
	}
	return names, nil
}

func run(ctx context.Context, opts options, out io.Writer) error {
	began := time.Now()
	b, err := setUp(ctx, opts)
	if err != nil {
		return err
	}
	defer b.close()

	r := report{rounds: opts.rounds, budget: opts.budget}
	for _, part := range []func(context.Context, *report) error{b.raceChores, b.race, b.raceOnGrid} {
		if err := part(ctx, &r); err != nil {
			return err
		}
	}
	if slices.Contains(opts.tasks, scaleTask) && slices.Contains(opts.servers, ours) {
		if r.sizes, err = b.scale(ctx); err != nil {
			return err
		}
	}
	r.setting = b.describe(ctx)
	r.write(out)
	log.Printf("done in %s", time.Since(began).Round(time.Second))
	if r.oursFailed() {
		return errors.New(ours + " failed a task")
	}
	return nil
}
