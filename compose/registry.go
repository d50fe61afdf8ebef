package compose

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"os"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/sashabaranov/go-openai"
)

const (
	baseURLKeyEnv    = "FAST_BROWSER_COMPOSE_API_KEY"
	defaultReasoning = "none"
	defaultTimeout   = 20 * time.Second

	// serverReasoning sends no effort at all, for servers that reject the field.
	serverReasoning = "default"
)

var efforts = []string{defaultReasoning, "minimal", "low", "medium", "high", "xhigh", "max", serverReasoning}

// A Provider is a server that speaks OpenAI's chat completions API.
type Provider struct {
	BaseURL   string // up to, but without, /chat/completions
	APIKeyEnv string // the variable that holds its key; empty if it needs none
}

var builtInProviders = map[string]Provider{
	"openai":     {"https://api.openai.com/v1", "OPENAI_API_KEY"},
	"openrouter": {"https://openrouter.ai/api/v1", "OPENROUTER_API_KEY"},
	"ollama":     {BaseURL: "http://127.0.0.1:11434/v1"},
	"llamacpp":   {BaseURL: "http://127.0.0.1:8080/v1"},
}

// Settings say which model to use and where it is served.
type Settings struct {
	// Model is PROVIDER/MODEL or, with BaseURL, the name that server knows.
	Model string
	// BaseURL names a server directly. Its key, if it needs one, is in
	// FAST_BROWSER_COMPOSE_API_KEY.
	BaseURL string
	// Reasoning is the effort asked of the model: "none" if empty, and the
	// server's own choice if "default".
	Reasoning string
	// Timeout bounds each call: 20 seconds if zero.
	Timeout time.Duration
	// Providers adds to the built-in openai, openrouter, ollama and llamacpp. An
	// entry replaces a built-in one whole, so it never inherits that one's key.
	Providers map[string]Provider
	// Getenv reads keys: [os.Getenv] if nil.
	Getenv func(string) string
}

// A Model is one chat model at one provider. It is safe for concurrent use.
type Model struct {
	client    *openai.Client
	name      string
	host      string
	address   string // the base URL and the name
	keyEnv    string
	reasoning string
	timeout   time.Duration
}

// New checks the settings and returns their model. It touches no network, and
// all models share one pool of connections, so it may be called for every plan.
func New(s Settings) (*Model, error) {
	provider, name, err := s.resolve()
	if err != nil {
		return nil, err
	}
	base, err := parseBaseURL(provider.BaseURL)
	if err != nil {
		return nil, err
	}
	key, err := s.key(provider)
	if err != nil {
		return nil, err
	}
	reasoning := cmp.Or(s.Reasoning, defaultReasoning)
	if !slices.Contains(efforts, reasoning) {
		return nil, fmt.Errorf("unknown reasoning effort %q; set --compose-reasoning to one of %s", reasoning, strings.Join(efforts, ", "))
	}
	if s.Timeout < 0 {
		return nil, errors.New("the model timeout is negative; set --model-timeout to a duration such as 20s")
	}
	config := openai.DefaultConfig(key)
	config.BaseURL = strings.TrimRight(base.String(), "/")
	config.HTTPClient = boundedClient{}
	return &Model{
		client:    openai.NewClientWithConfig(config),
		name:      name,
		host:      base.Host,
		address:   config.BaseURL + " " + name,
		keyEnv:    provider.APIKeyEnv,
		reasoning: reasoning,
		timeout:   cmp.Or(s.Timeout, defaultTimeout),
	}, nil
}

// resolve returns the provider and its name for the model.
func (s Settings) resolve() (Provider, string, error) {
	model := strings.TrimSpace(s.Model)
	if model == "" {
		return Provider{}, "", errors.New("no chat model is configured; set --compose-model PROVIDER/MODEL")
	}
	if s.BaseURL != "" {
		return Provider{s.BaseURL, baseURLKeyEnv}, model, nil
	}
	providers := maps.Clone(builtInProviders)
	maps.Copy(providers, s.Providers)
	prefix, name, _ := strings.Cut(model, "/")
	provider, known := providers[prefix]
	if !known || name == "" {
		return Provider{}, "", fmt.Errorf("the model %q is not PROVIDER/MODEL with a known provider (%s); correct it, add the provider to the config file, or set --compose-base-url",
			model, strings.Join(slices.Sorted(maps.Keys(providers)), ", "))
	}
	return provider, name, nil
}

// key reads the one variable that belongs to the provider.
func (s Settings) key(p Provider) (string, error) {
	if p.APIKeyEnv == "" {
		return "", nil
	}
	// The mistake to expect here is the key itself, so it is not quoted.
	if strings.ContainsFunc(p.APIKeyEnv, func(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		return "", errors.New("the provider's api_key_env is not the name of a variable; put the key in a variable and name that")
	}
	getenv := s.Getenv
	if getenv == nil {
		getenv = os.Getenv
	}
	key := strings.TrimSpace(getenv(p.APIKeyEnv))
	if key == "" && s.BaseURL == "" {
		return "", fmt.Errorf("the provider has no key; set %s in the server's environment", p.APIKeyEnv)
	}
	if strings.ContainsFunc(key, unicode.IsControl) {
		return "", fmt.Errorf("%s holds a line break or control character; set it to the key alone", p.APIKeyEnv)
	}
	return key, nil
}

// parseBaseURL does not quote a bad URL, which may hold a password.
func parseBaseURL(raw string) (*url.URL, error) {
	u, err := url.Parse(strings.TrimSpace(raw))
	if err != nil || (u.Scheme != "http" && u.Scheme != "https") || u.Hostname() == "" || u.User != nil || u.RawQuery != "" || u.Fragment != "" {
		return nil, errors.New("the model's base URL is not usable; give an http(s) URL with no credentials or query, such as http://127.0.0.1:11434/v1")
	}
	return u, nil
}
