package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"fastbrowser/approval"
	"fastbrowser/bridge"
	"fastbrowser/selection"
	"fastbrowser/server/internal/audit"
	"fastbrowser/server/internal/config"
)

// browserCheckTimeout leaves time to answer Chrome's own consent prompt.
const browserCheckTimeout = 90 * time.Second

type doctorCommand struct{}

// A caution is a finding that only some set-ups need to mend.
type caution struct{ error }

func (doctorCommand) Run(ctx context.Context, in *invocation) error {
	healthy := true
	report := func(subject, finding string, err error) {
		mark := green.paint("ok  ")
		if _, ok := errors.AsType[caution](err); ok {
			mark, finding = yellow.paint("note"), err.Error()
		} else if err != nil {
			mark, finding, healthy = red.paint("FAIL"), err.Error(), false
		}
		fmt.Printf("%s  %-9s %s\n", mark, subject, inert(finding))
	}

	fmt.Println("fast-browser", buildVersion())
	current, path, err := in.openConfig()
	report("config", describeFile(path), err)
	if err != nil {
		return exit{code: exitFailed}
	}
	c := current()
	for _, check := range []struct {
		subject string
		run     func() (finding string, err error)
	}{
		{"browser", func() (string, error) { return checkBrowser(ctx, c, in.log) }},
		{"origins", func() (string, error) { return checkOrigins(c) }},
		{"approval", func() (string, error) { return checkApproval(c) }},
		{"rules", func() (string, error) { return checkRules(c) }},
		{"selector", func() (string, error) { return checkSelector(ctx, c) }},
		{"composer", func() (string, error) { return checkComposer(ctx, c) }},
		{"secrets", func() (string, error) { return checkSecrets(c) }},
		{"audit log", func() (string, error) { return checkAuditLog(c) }},
	} {
		finding, err := check.run()
		report(check.subject, finding, err)
	}
	if !healthy {
		return exit{code: exitFailed}
	}
	return nil
}

func describeFile(path string) string {
	if _, err := os.Stat(path); err != nil {
		return "no file; " + cmp.Or(path, "one named by --config") + " would be read"
	}
	return path
}

// checkBrowserFlags starts no browser.
func checkBrowserFlags(c *config.Config, log *slog.Logger) error {
	browser, err := newBrowser(c, "", log)
	if err == nil {
		browser.Close()
	}
	return err
}

func checkBrowser(ctx context.Context, c *config.Config, log *slog.Logger) (string, error) {
	if err := checkBrowserFlags(c, log); err != nil {
		return "", err
	}
	// A check opens no window and no page. It leaves the lasting profile alone, and tries a folder in it.
	trial := *c
	trial.Headless, trial.StartURL = true, ""
	if dir := lastingProfile(c); dir != "" && c.CDPURL == "" {
		trial.ProfileDir = filepath.Join(dir, "doctor-trial")
		if _, err := os.Stat(dir); err != nil {
			defer os.Remove(dir)
		}
		defer os.RemoveAll(trial.ProfileDir)
	}
	browser, err := newBrowser(&trial, "", log)
	if err != nil {
		return "", err
	}
	defer browser.Close()
	ctx, cancel := context.WithTimeout(ctx, browserCheckTimeout)
	defer cancel()
	return browser.Check(ctx)
}

func checkOrigins(c *config.Config) (string, error) {
	if len(c.AllowOrigin) == 0 {
		return "you are asked before each new origin", nil
	}
	if slices.Contains(c.AllowOrigin, "*") {
		return "", caution{errors.New("every site is allowed; name the ones you need with --allow-origin")}
	}
	return "only " + strings.Join(c.AllowOrigin, ", "), nil
}

func checkApproval(c *config.Config) (string, error) {
	if c.Approval == "off" {
		return "", caution{errors.New("off: actions on the allowed origins run unasked")}
	}
	asked := "asked for each " + c.Approval
	switch err := (approval.Desktop{}).CanAsk(); {
	case c.AskIn == "client":
		return asked + ", only in a client with elicitation", nil
	case c.AskIn == "desktop" && err != nil:
		return "", fmt.Errorf("--ask-in desktop leaves no way to ask you: %w", err)
	case c.AskIn == "desktop":
		return asked + ", in a desktop dialog", nil
	case err != nil:
		return "", caution{fmt.Errorf("only clients with elicitation can ask you: %w", err)}
	}
	return asked + ", in the client or else in a desktop dialog", nil
}

// checkRules looks for rules that are well formed, and yet may not do what was meant.
func checkRules(c *config.Config) (string, error) {
	var decisions []string
	for i, rule := range c.Rules {
		switch {
		case len(c.AllowOrigin) > 0 && !overlap(rule.Origins, c.AllowOrigin):
			return "", caution{fmt.Errorf("rule %d never applies: none of its origins is allowed; compare scheme, host and port with --allow-origin", i+1)}
		case rule.AllowsDrastic():
			return "", caution{fmt.Errorf("rule %d lets steps that delete, pay or send run unasked; give it names, or drastic = false", i+1)}
		}
		decisions = append(decisions, fmt.Sprint(i+1, " ", rule.Decision))
	}
	return cmp.Or(strings.Join(decisions, ", "), "none"), nil
}

// overlap reports whether two lists of origins and patterns have an origin in common.
func overlap(a, b []string) bool {
	covers := func(patterns, others []string) bool {
		set, _ := bridge.ParseOrigins(patterns) // config has checked them
		return slices.ContainsFunc(others, func(other string) bool { return set.Covers(strings.Replace(other, "*.", "any.", 1)) })
	}
	return covers(a, b) || covers(b, a) || slices.Contains(a, "*")
}

func checkSelector(ctx context.Context, c *config.Config) (string, error) {
	selector, err := c.NewSelector()
	if err != nil || selector == nil {
		return "exact names only", err
	}
	start := time.Now()
	_, err = selector.Select(ctx, selection.Request{
		Task:   "Check the selector",
		Origin: "https://example.com",
		Queries: []selection.Query{{
			Action:      "click",
			Description: "the save button",
			Candidates:  []selection.Candidate{{Role: "button", Name: "Cancel"}, {Role: "button", Name: "Save"}},
		}},
	})
	return fmt.Sprintf("%s answered in %d ms", selector.Name(), time.Since(start).Milliseconds()), err
}

func checkComposer(ctx context.Context, c *config.Config) (string, error) {
	model, err := c.NewComposer()
	if err != nil || model == nil {
		return "none; plans with compose need --compose-model", err
	}
	start := time.Now()
	err = model.Check(ctx)
	return fmt.Sprintf("%s answered in %d ms", c.ComposeModel, time.Since(start).Milliseconds()), err
}

func checkSecrets(c *config.Config) (string, error) {
	var names []string
	for _, secret := range readSecrets(c) {
		if secret.Err != nil {
			return "", fmt.Errorf("%s: %w", secret.Name, secret.Err)
		}
		names = append(names, secret.Name)
	}
	finding := cmp.Or(strings.Join(names, ", "), "none")
	if len(c.AllowPasswords) > 0 {
		return "", caution{fmt.Errorf("%s; the agent may type passwords of its own on %s", finding, strings.Join(c.AllowPasswords, ", "))}
	}
	return finding, nil
}

func checkAuditLog(c *config.Config) (string, error) {
	if c.AuditLog == "" {
		return "off", nil
	}
	log, err := audit.Open(c.AuditLog)
	if err != nil {
		return "", err
	}
	return c.AuditLog, log.Close()
}
