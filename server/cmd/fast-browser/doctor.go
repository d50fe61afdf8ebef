package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"time"

	"fastbrowser/approval"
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
	for _, origin := range c.AllowOrigin {
		if origin == "*" {
			return "", caution{errors.New("every site is allowed; name the ones you need with --allow-origin")}
		}
	}
	return "only " + strings.Join(c.AllowOrigin, ", "), nil
}

func checkApproval(c *config.Config) (string, error) {
	if c.Approval == "off" {
		return "", caution{errors.New("off: actions on the allowed origins run unasked")}
	}
	if err := (approval.Desktop{}).CanAsk(); err != nil {
		return "", caution{fmt.Errorf("only clients with elicitation can ask you: %w", err)}
	}
	return "asked for each " + c.Approval + ", in the client or else in a desktop dialog", nil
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
	return cmp.Or(strings.Join(names, ", "), "none"), nil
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
