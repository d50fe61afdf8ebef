package config

import (
	"errors"
	"fmt"
	"strings"

	"fastbrowser/approval"
	"fastbrowser/bridge"
)

// A Rule is one [[rules]] table.
type Rule struct {
	Origins List `toml:"origins"`
	Actions List `toml:"actions"`
	// Names is no List, since a name may have a comma in it.
	Names    []string `toml:"names"`
	Drastic  *bool    `toml:"drastic"`
	Decision string   `toml:"decision"`
	Reason   string   `toml:"reason"`
}

func (r Rule) parse() (approval.Rule, error) {
	origins, err := bridge.ParseOrigins(r.Origins)
	switch {
	case err != nil:
		return approval.Rule{}, err
	case len(r.Origins) == 0:
		return approval.Rule{}, errors.New(`say where it holds, as in origins = ["https://example.com"], or ["*"] for everywhere`)
	case r.Names != nil && len(r.Names) == 0, r.Actions != nil && len(r.Actions) == 0:
		return approval.Rule{}, errors.New("an empty list could mean all or none; fill it, or leave it out")
	}
	tidy := func(word string) string { return strings.ToLower(strings.TrimSpace(word)) }
	rule := approval.Rule{Covers: origins.Covers, Names: r.Names, Drastic: r.Drastic, Ruling: approval.Ruling(tidy(r.Decision)), Reason: r.Reason}
	for _, action := range r.Actions {
		rule.Actions = append(rule.Actions, tidy(action))
	}
	return rule, rule.Check()
}

// AllowsDrastic reports whether the rule allows clicks on any control at all.
func (r Rule) AllowsDrastic() bool {
	rule, _ := r.parse() // the file was checked as it was read
	return rule.AllowsDrastic()
}

func (f file) checkRules(rules []Rule) error {
	headers := f.linesOfTables("rules")
	for i, r := range rules {
		if _, err := r.parse(); err != nil {
			line := f.lineOf([]string{"rules"})
			if i < len(headers) {
				line = headers[i]
			}
			return fmt.Errorf("%s:%d: rule %d: %w", f.path, line, i+1, err)
		}
	}
	return nil
}

// NewGate returns the gate for the approval mode and the rules.
func (c *Config) NewGate() *approval.Gate {
	rules := make([]approval.Rule, len(c.Rules))
	for i, r := range c.Rules {
		rules[i], _ = r.parse() // the file was checked as it was read
	}
	return approval.NewGate(approval.Mode(c.Approval), rules...)
}
