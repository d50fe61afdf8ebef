package config

import (
	"cmp"
	"errors"
	"os"

	"fastbrowser/compose"
	"fastbrowser/selection"
)

// NewComposer returns the model that writes text, or nil if none is configured.
func (c *Config) NewComposer() (*compose.Model, error) {
	if c.ComposeModel == "" && c.ComposeBaseURL == "" {
		return nil, nil
	}
	providers := make(map[string]compose.Provider, len(c.Providers))
	for name, provider := range c.Providers {
		providers[name] = compose.Provider(provider)
	}
	return compose.New(compose.Settings{
		Model:     c.ComposeModel,
		BaseURL:   c.ComposeBaseURL,
		Reasoning: c.ComposeReasoning,
		Timeout:   c.ModelTimeout.Duration,
		Providers: providers,
	})
}

// jevServer takes the address and the key from one place, so that no server gets another's key.
func (c *Config) jevServer() (baseURL, key string) {
	switch fromEnv := os.Getenv("TYPESAFE_BASE_URL"); {
	case fromEnv == "" && c.JEV.BaseURL != "":
		return c.JEV.BaseURL, os.Getenv(c.JEV.APIKeyEnv)
	case c.JEV.BaseURL != "":
		return fromEnv, os.Getenv("TYPESAFE_API_KEY")
	default:
		return fromEnv, os.Getenv(cmp.Or(c.JEV.APIKeyEnv, "TYPESAFE_API_KEY"))
	}
}

// NewSelector returns what finds a described control, or nil if only exact
// names are to be used.
func (c *Config) NewSelector() (selection.Selector, error) {
	baseURL, key := c.jevServer()
	jev := selection.JEVOptions{
		BaseURL:    baseURL,
		APIKey:     key,
		Model:      cmp.Or(os.Getenv("TYPESAFE_DEFAULT_MODEL"), c.JEV.Model),
		MaxOptions: c.JEV.MaxOptions,
		Threshold:  c.JEV.Threshold,
		Timeout:    c.ModelTimeout.Duration,
	}
	jevConfigured := jev.BaseURL != "" || jev.APIKey != ""

	switch {
	case c.Selector == "exact":
		return nil, nil
	case c.Selector == "jev", c.Selector == "auto" && jevConfigured:
		return selection.JEV(jev)
	case c.Selector == "llm":
		model, err := c.NewComposer()
		if err != nil {
			return nil, err
		}
		if model == nil {
			return nil, errors.New("--selector llm needs a model; set --compose-model, or name the control with target")
		}
		return selection.LLM(model.Chat), nil
	}
	return selection.Local(), nil
}
