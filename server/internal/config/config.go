package config

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"net/http"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync"

	"fastbrowser/server/internal/textfile"
)

// A Config is the settings together with the tables that only the file has.
type Config struct {
	Settings
	Version    int                 `toml:"version"`
	Providers  map[string]Provider `toml:"providers"`
	JEV        JEV                 `toml:"jev"`
	Secrets    map[string]Secret   `toml:"secrets"`
	Rules      []Rule              `toml:"rules"`
	CDPHeaders map[string]any      `toml:"cdp_headers"` // each a string, or { env = "NAME" }
}

// A Provider is an OpenAI-compatible server.
type Provider struct {
	BaseURL   string `toml:"base_url"`
	APIKeyEnv string `toml:"api_key_env"`
}

// JEV configures the decision model. The TYPESAFE_* variables beat it.
type JEV struct {
	BaseURL    string  `toml:"base_url"`
	APIKeyEnv  string  `toml:"api_key_env"`
	Model      string  `toml:"model"`
	MaxOptions int     `toml:"max_options"`
	Threshold  float64 `toml:"threshold"`
}

// A Secret says where a value is kept and where it may be typed.
type Secret struct {
	Env     string `toml:"env"`
	File    string `toml:"file"`
	Origins List   `toml:"origins"`
	TOTP    bool   `toml:"totp"` // the value is a key, whose present code is typed
}

// Read returns the secret's present value.
func (s Secret) Read() (string, error) {
	if s.Env != "" {
		if value := os.Getenv(s.Env); value != "" {
			return value, nil
		}
		if s.Env != strings.ToUpper(s.Env) { // it may be the password itself
			return "", errors.New("its env names no variable that is set; env takes a variable's name, not the value")
		}
		return "", fmt.Errorf("the variable %s is not set; set it where the server is started", s.Env)
	}
	text, err := textfile.Read(s.File)
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		// The agent sees this, and has no business knowing the path.
		return "", fmt.Errorf("its file cannot be read (%w); check the path in the config file", pathError.Err)
	} else if err != nil {
		return "", errors.New("its file is not text; save it as UTF-8")
	}
	if value := strings.TrimRight(string(text), "\n"); value != "" {
		return value, nil
	}
	return "", errors.New("its file is empty; put the value in it")
}

// Headers returns the headers for the connection to a remote browser.
func (c *Config) Headers() (http.Header, error) {
	headers := http.Header{}
	for name, entry := range c.CDPHeaders {
		value, variable := headerSource(entry)
		if variable != "" {
			if value = strings.TrimSpace(os.Getenv(variable)); value == "" {
				return nil, fmt.Errorf("cdp_headers.%s: the variable %s is not set; set it where the server is started", name, variable)
			}
		}
		headers.Set(name, value)
	}
	return headers, nil
}

// headerSource returns neither if the entry is malformed.
func headerSource(entry any) (literal, variable string) {
	if table, ok := entry.(map[string]any); ok && len(table) == 1 {
		variable, _ = table["env"].(string)
	}
	literal, _ = entry.(string)
	return literal, variable
}

// Overrides are the settings given by flag or variable.
type Overrides struct {
	Settings
	Given []string // the flags that count, named without dashes
}

// A Source is the configuration over time. It is safe for concurrent use.
type Source struct {
	path      string
	optional  bool // the default file need not exist
	overrides Overrides

	mu          sync.Mutex
	current     *Config
	text        []byte // as last read, good or bad
	lastWarning string
}

// Open loads the configuration. An empty path means the default file.
func Open(path string, overrides Overrides) (*Source, error) {
	s := &Source{path: resolvePath("", path), optional: path == "", overrides: overrides}
	if s.optional && Dir() != "" {
		s.path = filepath.Join(Dir(), "config.toml")
	}
	s.overrides.resolvePaths("")

	var err error
	if s.text, err = s.read(); err != nil {
		return nil, err
	}
	if s.current, err = s.build(s.text); err != nil {
		return nil, err
	}
	return s, nil
}

// Path is the config file, which need not exist.
func (s *Source) Path() string { return s.path }

// Current returns the configuration, which must not be modified. It first takes
// up any change to the file's models, secrets and log level. A file that has
// gone bad is logged once, and the last good one stays.
func (s *Source) Current(log *slog.Logger) *Config {
	s.mu.Lock()
	defer s.mu.Unlock()
	// Reading costs little more than a stat, and never misses a quick edit.
	text, err := s.read()
	if err == nil && bytes.Equal(text, s.text) {
		return s.current
	}
	var next *Config
	if err == nil {
		s.text = text
		next, err = s.build(text)
	}
	if err != nil {
		if err.Error() != s.lastWarning {
			log.Warn("keeping the last good configuration", "error", err)
		}
		s.lastWarning = err.Error()
		return s.current
	}

	if frozen := next.keepFixed(s.current); len(frozen) > 0 {
		log.Warn("restart the server to apply these settings", "keys", strings.Join(frozen, ", "))
	}
	log.Info("config file reloaded")
	s.current, s.lastWarning = next, ""
	return next
}

// keepFixed undoes the changes since old that need a restart, and names them.
func (c *Config) keepFixed(old *Config) (keys []string) {
	before := old.fields()
	for i, f := range c.fields() {
		if !f.is("live") && !reflect.DeepEqual(f.value.Interface(), before[i].value.Interface()) {
			f.value.Set(before[i].value)
			keys = append(keys, f.key)
		}
	}
	if !reflect.DeepEqual(c.CDPHeaders, old.CDPHeaders) {
		c.CDPHeaders = old.CDPHeaders
		keys = append(keys, "cdp_headers")
	}
	if !reflect.DeepEqual(c.Rules, old.Rules) {
		c.Rules = old.Rules
		keys = append(keys, "rules")
	}
	return keys
}

func (s *Source) read() ([]byte, error) {
	text, err := textfile.Read(s.path)
	switch {
	case errors.Is(err, fs.ErrNotExist) && s.optional:
		return nil, nil
	case errors.Is(err, fs.ErrNotExist):
		return nil, fmt.Errorf("the config file %s does not exist; create it, or leave out --config", s.path)
	}
	return text, err
}

func (s *Source) build(text []byte) (*Config, error) {
	file := file{s.path, text}
	c, err := file.parse()
	if err != nil {
		return nil, err
	}
	given := s.overrides.fields()
	for i, f := range c.fields() {
		if slices.Contains(s.overrides.Given, f.flag()) {
			f.value.Set(given[i].value)
		}
	}

	key, err := c.check()
	if err == nil {
		return c, nil
	}
	if flag := (field{key: key}).flag(); slices.Contains(s.overrides.Given, flag) {
		return nil, fmt.Errorf("--%s (or FAST_BROWSER_%s): %w", flag, strings.ToUpper(key), err)
	}
	return nil, file.errorAt(err, key)
}
