package config

import (
	"os"
	"regexp"
	"slices"
	"strings"
)

// variableName leaves out a key that was written where its variable's name belongs.
var variableName = regexp.MustCompile(`^[A-Z_][A-Z0-9_]*$`)

// Variables names those that hold this configuration's keys and secrets, for a client that must be told what to pass on.
func (c *Config) Variables() []string {
	names := []string{c.JEV.APIKeyEnv}
	switch provider, _, _ := strings.Cut(c.ComposeModel, "/"); {
	case c.ComposeBaseURL != "":
		names = append(names, "FAST_BROWSER_COMPOSE_API_KEY")
	case c.Providers[provider] != Provider{}:
		names = append(names, c.Providers[provider].APIKeyEnv)
	case provider == "openai", provider == "openrouter":
		names = append(names, strings.ToUpper(provider)+"_API_KEY")
	}
	for _, name := range []string{"TYPESAFE_API_KEY", "TYPESAFE_BASE_URL", "TYPESAFE_DEFAULT_MODEL"} {
		if os.Getenv(name) != "" {
			names = append(names, name)
		}
	}
	for _, secret := range c.Secrets {
		names = append(names, secret.Env)
	}
	for _, entry := range c.CDPHeaders {
		_, variable := headerSource(entry)
		names = append(names, variable)
	}
	names = slices.DeleteFunc(names, func(name string) bool { return !variableName.MatchString(name) })
	slices.Sort(names)
	return slices.Compact(names)
}
