package config

import (
	"path/filepath"
	"strings"
	"testing"
	"time"
)

const goodRule = "[[rules]]\norigins = ['*']\ndecision = 'Deny'\n"

func TestABadRuleStopsStartUp(t *testing.T) {
	for text, want := range map[string]string{
		"decision = 'deny'":                                      ":4: rule 2: say where it holds",
		"origins = ['bank.example']\ndecision = 'deny'":          "must start with http",
		"origins = ['*']":                                        "is not a decision",
		"origins = ['*']\ndecision = 'block'":                    `"block" is not a decision`,
		"origins = ['*']\ndecision = 'ask'\nactions = ['hover']": "not an action that needs approval",
		"origins = ['*']\ndecision = 'allow'\nnames = []":        "an empty list",
		"origins = ['*']\ndecision = 'allow'\nactions = []":      "an empty list",
		"origins = ['*']\ndecision = 'deny'\nnames = [' ']":      "a name is blank",
		"origins = ['*']\ndecision = 'deny'\nnames = 'Pay'":      "must be a list",
		"origins = ['*']\ndecision = 'deny'\nname = ['Pay']":     `did you mean "names"?`,
		"origins = ['*']\ndecision = 'deny'\ndrastic = 'yes'":    "true or false",
	} {
		_, err := Open(write(t, filepath.Join(t.TempDir(), "config.toml"), goodRule+"[[rules]]\n"+text), Overrides{})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func TestRulesChangeOnlyAtARestart(t *testing.T) {
	source := open(t, goodRule, Overrides{})
	write(t, source.Path(), "selector = 'exact'")
	if c := source.Current(quiet); len(c.Rules) != 1 || c.Selector != "exact" {
		t.Errorf("got rules %v and selector %s", c.Rules, c.Selector)
	}
}

// The key and its code at 59 seconds are those of RFC 6238.
func TestOneTimeCodes(t *testing.T) {
	const key = "GEZDGNBVGY3TQOJQGEZDGNBVGY3TQOJQ"
	for value, want := range map[string]string{
		key: "287082",
		" gezd gnbv gy3t qojq gezd gnbv gy3t qojq\r":      "287082",
		"otpauth://totp/Shop:ada?secret=" + key:           "287082",
		"otpauth://totp/Shop:ada?digits=8&secret=" + key:  "94287082",
		"otpauth://hotp/Shop:ada?counter=1&secret=" + key: "",
		"234567":                           "",
		"a password, put here by mistake!": "",
	} {
		got := ""
		if _, code, err := OneTimeCodes(value); err == nil {
			got = code(time.Unix(59, 0))
		}
		if got != want {
			t.Errorf("%q gives %q, want %q", value, got, want)
		}
	}
}
