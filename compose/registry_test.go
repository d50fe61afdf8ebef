package compose_test

import (
	"testing"

	"fastbrowser/compose"
)

func TestAKeyGoesOnlyToItsProvider(t *testing.T) {
	url, requests := record(t, hello)
	providers := map[string]compose.Provider{"work": {BaseURL: url + "/", APIKeyEnv: "WORK_KEY"}, "openai": {BaseURL: url}}
	for _, tc := range []struct{ model, baseURL, wantModel, wantAuthorization string }{
		{"work/org/small", "", "org/small", "Bearer WORK_KEY"},
		{"openai/small", "", "small", ""},
		{"openrouter/small", url, "openrouter/small", "Bearer FAST_BROWSER_COMPOSE_API_KEY"},
	} {
		nameOf := func(variable string) string { return variable }
		if err := newModel(t, compose.Settings{Model: tc.model, BaseURL: tc.baseURL, Providers: providers, Getenv: nameOf}).Check(t.Context()); err != nil {
			t.Fatal(err)
		}
		if req := <-requests; req["model"] != tc.wantModel || req["authorization"] != tc.wantAuthorization {
			t.Errorf("%s: sent model %q with %q", tc.model, req["model"], req["authorization"])
		}
	}
}

func TestNewChecksSettings(t *testing.T) {
	providers := map[string]compose.Provider{
		"pasted": {BaseURL: "http://127.0.0.1:1", APIKeyEnv: "sk-SECRET"},
		"broken": {BaseURL: "http://127.0.0.1:1", APIKeyEnv: "TWO_LINES"},
		"blank":  {},
	}
	for _, tc := range []struct {
		settings compose.Settings
		want     string
	}{
		{compose.Settings{Model: "ollama/qwen3:4b"}, ""},
		{compose.Settings{Model: "llamacpp/any"}, ""},
		{compose.Settings{Model: "small", BaseURL: "http://127.0.0.1:1/v1"}, ""},
		{compose.Settings{}, "--compose-model"},
		{compose.Settings{Model: "small"}, "PROVIDER/MODEL"},
		{compose.Settings{Model: "ollama/"}, "PROVIDER/MODEL"},
		{compose.Settings{Model: "olama/small"}, "llamacpp, ollama, openai, openrouter"},
		{compose.Settings{Model: "openai/small"}, "OPENAI_API_KEY"},
		{compose.Settings{Model: "openrouter/org/small"}, "OPENROUTER_API_KEY"},
		{compose.Settings{Model: "pasted/small"}, "not the name of a variable"},
		{compose.Settings{Model: "broken/small"}, "line break"},
		{compose.Settings{Model: "blank/small"}, "base URL"},
		{compose.Settings{Model: "small", BaseURL: "http://me:SECRET@127.0.0.1"}, "base URL"},
		{compose.Settings{Model: "ollama/small", Reasoning: "off"}, "none, minimal"},
		{compose.Settings{Model: "ollama/small", Timeout: -1}, "--model-timeout"},
	} {
		tc.settings.Providers = providers
		tc.settings.Getenv = func(variable string) string { return map[string]string{"TWO_LINES": "SECRET\nSECRET"}[variable] }
		if _, err := compose.New(tc.settings); tc.want != "" {
			wantSafeError(t, err, tc.want)
		} else if err != nil {
			t.Errorf("%s: %v", tc.settings.Model, err)
		}
	}
}
