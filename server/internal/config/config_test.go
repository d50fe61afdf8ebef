package config

import (
	"bytes"
	"log/slog"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
)

var quiet = slog.New(slog.DiscardHandler)

func TestMain(m *testing.M) {
	os.Clearenv()
	m.Run()
}

func write(t *testing.T, path, text string) string {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func open(t *testing.T, text string, overrides Overrides) *Source {
	t.Helper()
	source, err := Open(write(t, filepath.Join(t.TempDir(), "config.toml"), text), overrides)
	if err != nil {
		t.Fatal(err)
	}
	return source
}

func TestOverridesBeatTheFileEvenWhenFalse(t *testing.T) {
	c := open(t, "headless = true\nmax_steps = 20\napproval = 'Plan'\nallow_origin = 'https://a.example'\nlisten = ':9000'",
		Overrides{Settings{AllowOrigin: List{"https://b.example"}, MaxSteps: 5}, []string{"headless", "allow-origin"}}).Current(quiet)
	if c.Headless || c.MaxSteps != 20 || c.Approval != "plan" || c.Transport != "stdio" || c.Listen != "127.0.0.1:9000" ||
		!slices.Equal(c.AllowOrigin, List{"https://b.example"}) {
		t.Errorf("got %+v", c.Settings)
	}
}

func TestMistakesNameLineCauseAndRemedy(t *testing.T) {
	for text, want := range map[string]string{
		"\nallow_origins = []":                       `:2: unknown key "allow_origins"; did you mean "allow_origin"?`,
		"max-steps = 3":                              `did you mean "max_steps"?`,
		"[provider.work]\nbase_url = 'x'":            `did you mean "providers"?`,
		"[providers.work]\napi_key = 'KEY-MARK'":     `:2: unknown key "providers.work.api_key"; the keys here are api_key_env, base_url`,
		"[jev]\nheadless = true":                     "move it above the first [table]",
		"\n\nheadless = 'yes'":                       ":3: this value must be true or false",
		"max_steps = '3'":                            "must be a whole number",
		"approval = ['off']":                         "must be text in quotes",
		"jev = 1":                                    "must be a table",
		"approval = plan":                            "text in quotes",
		"approval = “plan”":                          "use straight quotes",
		`upload_dir = "C:\Users\me"`:                 "single quotes",
		"\nmodel_timeout = 20":                       `:2: model_timeout: "20" is not a duration`,
		"# note\napproval = 'never'":                 `:2: approval: "never" is not a choice; use one of action, plan, off`,
		"approval = 'off'":                           "add --allow-origin",
		"cdp_url = 'auto'":                           "add --allow-origin",
		"max_steps = 51":                             "use 1 to 50",
		"listen = 'localhost'":                       "write HOST:PORT",
		"upload_dir = 'absent'":                      "is not a folder",
		"\nallow_origin = ['not an origin']":         ":2: allow_origin:",
		"version = 2\nnew_key = 1":                   ":1: version: this release reads version 1",
		"\n[secrets.a]\nenv = 'A'":                   ":2: secrets.a: say where it may be typed",
		"[secrets.a]\norigins = 'https://a.example'": "exactly one of env and file",
		"[secrets.a]\nvalue = 'KEY-MARK'":            "the keys here are env, file, origins",
		"[cdp_headers]\nA = 'KEY-MARK'\nB = 1":       ":3: cdp_headers.B:",
		"[cdp_headers]\nA = KEY-MARK":                ":2: ",
		"headless = true\nheadless = false":          "each key once",
	} {
		_, err := Open(write(t, filepath.Join(t.TempDir(), "config.toml"), text), Overrides{})
		if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "KEY-MARK") {
			t.Errorf("%q:\n got %v\nwant %s", text, err, want)
		}
	}
}

func TestReload(t *testing.T) {
	source := open(t, "compose_model = 'a/one'\nallow_origin = 'https://a.example'", Overrides{Settings{Selector: "exact"}, []string{"selector"}})
	var logged bytes.Buffer
	log := slog.New(slog.NewTextHandler(&logged, nil))

	write(t, source.Path(), "compose_model = 'a/two'\nallow_origin = '*'\napproval = 'off'\nselector = 'llm'\n[secrets.pin]\nenv = 'PIN'\norigins = 'https://a.example'")
	c := source.Current(log)
	if c.ComposeModel != "a/two" || len(c.Secrets) != 1 {
		t.Errorf("the model and secrets were not reloaded: %+v", c)
	}
	if c.Approval != "action" || c.AllowOrigin[0] != "https://a.example" || c.Selector != "exact" {
		t.Errorf("approval, origins or a flag gave way to the file: %+v", c)
	}
	if !strings.Contains(logged.String(), "allow_origin, approval") {
		t.Errorf("the log does not name what needs a restart:\n%s", &logged)
	}

	write(t, source.Path(), "compose_model = ")
	source.Current(log)
	if source.Current(log) != c || strings.Count(logged.String(), "last good") != 1 {
		t.Errorf("a broken file must leave the last good one, and be logged once:\n%s", &logged)
	}
	write(t, source.Path(), "")
	if c := source.Current(log); c.ComposeModel != "" || len(c.Secrets) != 0 {
		t.Errorf("a mended file was not taken up: %+v", c)
	}
}

func TestSecretsAndHeaders(t *testing.T) {
	source := open(t, `
[secrets]
filed = { file = "pin.txt", origins = ["https://a.example"] }
lost = { file = "lost.txt", origins = ["https://a.example"] }
set = { env = "GIVEN", origins = ["https://a.example"] }
unset = { env = "ABSENT", origins = ["https://a.example"] }
[cdp_headers]
x-team = "blue"
Authorization = { env = "GIVEN" }`, Overrides{})
	dir := filepath.Dir(source.Path())
	write(t, filepath.Join(dir, "pin.txt"), "\ufeff 1234\r\n")
	c := source.Current(quiet)
	if _, err := c.Headers(); err == nil {
		t.Error("a header's unset variable went unnoticed")
	}

	t.Setenv("GIVEN", "value")
	for name, want := range map[string]string{"filed": " 1234", "lost": "", "set": "value", "unset": ""} {
		got, err := c.Secrets[name].Read()
		if got != want || (err != nil) != (want == "") || err != nil && strings.Contains(err.Error(), dir) {
			t.Errorf("%s = %q, %v; want %q", name, got, err, want)
		}
	}
	if headers, err := c.Headers(); err != nil || headers.Get("X-Team") != "blue" || headers.Get("Authorization") != "value" {
		t.Errorf("headers = %v, %v", headers, err)
	}
}

func TestSelectorChoice(t *testing.T) {
	for _, test := range []struct{ file, key, want string }{
		{"", "", "local"},
		{"", "key", "jev"},
		{"[jev]\nbase_url = 'http://127.0.0.1:1'", "", "jev"},
		{"selector = 'local'\ncompose_model = 'nonsense'", "key", "local"},
		{"selector = 'exact'", "key", "none"},
		{"selector = 'llm'\ncompose_model = 'ollama/small'", "", "llm"},
		{"selector = 'llm'", "", "error"},
		{"selector = 'jev'", "", "error"},
	} {
		t.Setenv("TYPESAFE_API_KEY", test.key)
		got := "none"
		if selector, err := open(t, test.file, Overrides{}).Current(quiet).NewSelector(); err != nil {
			got = "error"
		} else if selector != nil {
			got = selector.Name()
		}
		if got != test.want {
			t.Errorf("%+v: got %s", test, got)
		}
	}
}

func TestAJEVKeyGoesOnlyToItsOwnServer(t *testing.T) {
	t.Setenv("TYPESAFE_API_KEY", "usual")
	t.Setenv("ROUTER_KEY", "router")
	const router = "[jev]\nbase_url = 'https://file'\napi_key_env = 'ROUTER_KEY'"
	for _, test := range []struct{ file, variable, want string }{
		{"", "https://variable", "https://variable usual"},
		{"[jev]\nbase_url = 'https://file'", "", "https://file "},
		{"[jev]\napi_key_env = 'ROUTER_KEY'", "", " router"},
		{router, "", "https://file router"},
		{router, "https://variable", "https://variable usual"},
	} {
		t.Setenv("TYPESAFE_BASE_URL", test.variable)
		if url, key := open(t, test.file, Overrides{}).Current(quiet).jevServer(); url+" "+key != test.want {
			t.Errorf("%+v: got %s %s", test, url, key)
		}
	}
}

func TestTokenIsMadeOnceAndKeptPrivate(t *testing.T) {
	t.Setenv("HOME", t.TempDir())
	t.Setenv("AppData", t.TempDir())
	var tokens [8]string
	var servers sync.WaitGroup
	for i := range tokens {
		servers.Go(func() { tokens[i], _, _ = Token() })
	}
	servers.Wait()

	token, path, err := Token()
	if err != nil || len(token) < 26 || len(slices.Compact(append(tokens[:], token))) != 1 {
		t.Fatalf("tokens %q, then %q, %v", tokens, token, err)
	}
	if info, err := os.Stat(path); err != nil || runtime.GOOS != "windows" && info.Mode().Perm() != 0o600 {
		t.Errorf("the token file: %v, %v", info, err)
	}
	t.Setenv(TokenVariable, "mine")
	if token, _, _ := Token(); token != "mine" {
		t.Errorf("token = %q, want the variable's", token)
	}
}
