// Selectors puts the same model-labelled descriptions to the local, jev and llm
// selectors, and prints how often each is right, wrong or abstains.
//
//	go run ./examples/bench/selectors [-part tuning|held-back] [-mistakes]
//
// Each part is measured as written, amid 200 other controls, and with the right control removed.
//
// It calls JEV if TYPESAFE_API_KEY or TYPESAFE_BASE_URL is set, and a chat model
// if FAST_BROWSER_COMPOSE_MODEL is: one request for each description, or up to three for llm.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"slices"
	"text/tabwriter"

	"fastbrowser/compose"
	"fastbrowser/selection"
)

func main() {
	part := flag.String("part", "", "measure only the `tuning` or held-back pages")
	listMistakes := flag.Bool("mistakes", false, "list each mistake on the tuning pages")
	flag.Parse()

	mistakes := io.Discard
	if *listMistakes {
		mistakes = os.Stderr
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := run(ctx, *part, os.Getenv, os.Stdout, mistakes)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "selectors:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, only string, getenv func(string) string, out, mistakes io.Writer) error {
	parts := []string{"tuning", "held-back"}
	if only != "" {
		if !slices.Contains(parts, only) {
			return fmt.Errorf("unknown part %q; use tuning or held-back", only)
		}
		parts = []string{only}
	}
	all, err := loadPages()
	if err != nil {
		return err
	}
	trials, err := trialsOf(all, parts)
	if err != nil {
		return err
	}
	selectors, absent, err := configured(getenv)
	if err != nil {
		return err
	}

	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "selector\tpart\tpass\tfound\trightly refused\twrong\tabstained\terrors\tp50\tp95\ttokens in\ttokens out")
	var failures error
	for _, selector := range selectors {
		for _, trial := range trials {
			log := mistakes
			if trial.part == "held-back" {
				log = io.Discard // a mistake that has been read is no longer held back
			}
			t, err := measure(ctx, selector, trial.pages, log)
			if err != nil {
				failures = errors.Join(failures, fmt.Errorf("%s was not measured: %w", selector.Name(), err))
				break
			}
			findable, unfindable := countCases(trial.pages)
			fmt.Fprintf(table, "%s\t%s\t%s\t%d/%d (%.1f%%)\t%d/%d\t%d\t%d\t%d\t%s\t%s\t%d\t%d\n",
				selector.Name(), trial.part, trial.pass, t.found, findable, 100*float64(t.found)/float64(max(findable, 1)), t.refused, unfindable,
				t.wrong, t.missed, t.failed, t.latency(50), t.latency(95), t.inputTokens, t.outputTokens)
		}
	}
	for _, note := range absent {
		fmt.Fprintln(table, note)
	}
	return errors.Join(failures, table.Flush())
}

// configured returns the selectors that have an endpoint, and a note for each that has none.
func configured(getenv func(string) string) (selectors []selection.Selector, absent []string, err error) {
	selectors = []selection.Selector{selection.Local()}

	options := selection.JEVOptions{BaseURL: getenv("TYPESAFE_BASE_URL"), APIKey: getenv("TYPESAFE_API_KEY"), Model: getenv("TYPESAFE_DEFAULT_MODEL")}
	if options.BaseURL == "" && options.APIKey == "" {
		absent = append(absent, "jev: not measured; set TYPESAFE_API_KEY or TYPESAFE_BASE_URL")
	} else {
		jev, err := selection.JEV(options)
		if err != nil {
			return nil, nil, err
		}
		selectors = append(selectors, jev)
	}

	settings := chatSettings(getenv)
	if settings.Model == "" {
		return selectors, append(absent, "llm: not measured; set FAST_BROWSER_COMPOSE_MODEL"), nil
	}
	model, err := compose.New(settings)
	if err != nil {
		return nil, nil, err
	}
	return append(selectors, selection.LLM(model.Chat)), absent, nil
}

func chatSettings(getenv func(string) string) compose.Settings {
	return compose.Settings{
		Model:     getenv("FAST_BROWSER_COMPOSE_MODEL"),
		BaseURL:   getenv("FAST_BROWSER_COMPOSE_BASE_URL"),
		Reasoning: getenv("FAST_BROWSER_COMPOSE_REASONING"),
		Getenv:    getenv,
	}
}
