// Package config gathers the operator's settings. A flag beats its
// FAST_BROWSER_* variable, which beats the TOML file, which beats the default.
//
// A wrong model name, URL or key shows only when a plan needs that model, and
// never stops the server.
package config

import (
	"errors"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"

	"fastbrowser/approval"
	"fastbrowser/bridge"
)

// Settings are the values that have a flag, a variable and a key. The key is
// the flag's name with underscores. Those tagged live follow the file while the
// server runs; those tagged path may start with ~.
type Settings struct {
	Transport string `toml:"transport" group:"MCP" placeholder:"stdio|sse|http" help:"How clients connect. Default: stdio."`
	Listen    string `toml:"listen" group:"MCP" placeholder:"ADDR" help:"Address for sse and http. Default: 127.0.0.1:8765."`
	AllowHost List   `toml:"allow_host" group:"MCP" placeholder:"NAME" help:"A name that clients may reach the server by, beside localhost and IP addresses. Repeatable."`

	CDPURL     string `toml:"cdp_url" name:"cdp-url" group:"Browser" placeholder:"URL|auto" help:"Attach to a running browser instead of launching one. Needs --allow-origin."`
	Browser    string `toml:"browser" path:"" group:"Browser" placeholder:"PATH" help:"The Chrome to launch. Default: the first one found."`
	Headless   bool   `toml:"headless" group:"Browser" help:"Launch without a window, as happens anyway without a display."`
	Isolated   bool   `toml:"isolated" group:"Browser" help:"Use a temporary profile instead of the lasting one."`
	ProfileDir string `toml:"profile_dir" path:"" group:"Browser" placeholder:"DIR" help:"Where the lasting profile is kept. Default: profile, in the config folder."`
	StartURL   string `toml:"start_url" group:"Browser" placeholder:"URL" help:"The page that a launched browser opens."`

	AllowOrigin      List   `toml:"allow_origin" group:"Permissions" placeholder:"ORIGIN" help:"Work on these origins and no others. Repeatable. Default: ask for each."`
	Approval         string `toml:"approval" group:"Permissions" placeholder:"action|plan|off" help:"Ask for each action, once for each plan, or never. off needs --allow-origin. Default: action."`
	AskIn            string `toml:"ask_in" group:"Permissions" placeholder:"auto|client|desktop" help:"Where questions are shown. Default: auto, which is the client if it can, else a desktop dialog."`
	AllowPasswords   List   `toml:"allow_passwords" group:"Permissions" placeholder:"ORIGIN" help:"Let a plan's own value into password fields on this origin, for test accounts. Repeatable."`
	UploadDir        string `toml:"upload_dir" path:"" group:"Permissions" placeholder:"DIR" help:"Allow uploads of the files in this folder."`
	DownloadDir      string `toml:"download_dir" path:"" group:"Permissions" placeholder:"DIR" help:"Allow downloads, into this folder."`
	AllowScreenshots bool   `toml:"allow_screenshots" group:"Permissions" help:"Allow the screenshot view."`
	MaxSteps         int    `toml:"max_steps" group:"Permissions" placeholder:"N" help:"The longest plan, at most 50. Default: 10."`

	Selector         string   `toml:"selector" live:"" group:"Models" placeholder:"auto|exact|local|jev|llm" help:"What finds a described control. Default: auto, which is jev if configured, else local."`
	ComposeModel     string   `toml:"compose_model" live:"" group:"Models" placeholder:"PROVIDER/MODEL" help:"The small model that writes text for compose."`
	ComposeBaseURL   string   `toml:"compose_base_url" live:"" group:"Models" placeholder:"URL" help:"An OpenAI-compatible server for that model. Its key is FAST_BROWSER_COMPOSE_API_KEY."`
	ComposeReasoning string   `toml:"compose_reasoning" live:"" group:"Models" placeholder:"EFFORT" help:"The reasoning effort asked of it. Default: none."`
	ModelTimeout     Duration `toml:"model_timeout" live:"" group:"Models" placeholder:"DURATION" help:"How long a model may take. Default: 20s."`

	AuditLog string `toml:"audit_log" path:"" group:"Logs" placeholder:"FILE" help:"Record every action here, as JSON lines."`
	LogLevel string `toml:"log_level" live:"" group:"Logs" placeholder:"LEVEL" help:"debug, info, warn or error, on stderr. Default: info."`
}

const maxStepsLimit = 50

func defaults() Settings {
	return Settings{
		Transport: "stdio", Listen: "127.0.0.1:8765", Approval: "action", AskIn: "auto", MaxSteps: 10,
		Selector: "auto", ComposeReasoning: "none", ModelTimeout: Duration{20 * time.Second}, LogLevel: "info",
	}
}

// A List grows by a repeated flag or by commas; in the file it is an array or
// one string.
type List []string

// UnmarshalText adds the comma-separated items.
func (l *List) UnmarshalText(text []byte) error {
	if strings.Trim(string(text), ", ") == "" {
		return errors.New("is empty; give a value, or leave it out")
	}
	for item := range strings.SplitSeq(string(text), ",") {
		if item = strings.TrimSpace(item); item != "" {
			*l = append(*l, item)
		}
	}
	return nil
}

// A Duration is written like 20s or 1m30s.
type Duration struct{ time.Duration }

var errNotDuration = errors.New(`is not a duration; write it with a unit, such as "20s"`)

// UnmarshalText refuses a bare number, which could be seconds or milliseconds.
func (d *Duration) UnmarshalText(text []byte) error {
	parsed, err := time.ParseDuration(strings.ReplaceAll(string(text), " ", ""))
	if err != nil || parsed <= 0 {
		return fmt.Errorf("%q %w", text, errNotDuration)
	}
	d.Duration = parsed
	return nil
}

// A field is one setting, reached by its key.
type field struct {
	key   string
	tag   reflect.StructTag
	value reflect.Value
}

func (s *Settings) fields() (fields []field) {
	for info, value := range reflect.ValueOf(s).Elem().Fields() {
		fields = append(fields, field{info.Tag.Get("toml"), info.Tag, value})
	}
	return fields
}

func (f field) flag() string { return strings.ReplaceAll(f.key, "_", "-") }

func (f field) is(trait string) bool {
	_, ok := f.tag.Lookup(trait)
	return ok
}

// Args spells the named flags as a command line that works from any folder.
func (s Settings) Args(flags []string) (args []string) {
	s.resolvePaths("")
	for _, f := range s.fields() {
		if !slices.Contains(flags, f.flag()) {
			continue
		}
		flag := "--" + f.flag()
		switch value := f.value.Interface().(type) {
		case bool:
			if !value {
				flag += "=false"
			}
			args = append(args, flag)
		case List:
			for _, item := range value {
				args = append(args, flag, item)
			}
		default:
			args = append(args, flag, fmt.Sprint(value))
		}
	}
	return args
}

// resolvePaths makes paths absolute, taking relative ones from dir.
func (s *Settings) resolvePaths(dir string) {
	for _, f := range s.fields() {
		bareProgram := f.key == "browser" && !strings.ContainsAny(s.Browser, `/\`) // found on PATH
		if f.is("path") && !bareProgram {
			f.value.SetString(resolvePath(dir, f.value.String()))
		}
	}
}

// resolvePath expands ~, as no shell does for an MCP client's arguments.
func resolvePath(dir, path string) string {
	if path == "" {
		return ""
	}
	if path == "~" || strings.HasPrefix(filepath.ToSlash(path), "~/") {
		if home, err := os.UserHomeDir(); err == nil {
			return filepath.Join(home, path[1:])
		}
	}
	if filepath.IsAbs(path) {
		return path
	}
	if absolute, err := filepath.Abs(filepath.Join(dir, path)); err == nil {
		return absolute
	}
	return path
}

// check tidies s and names the first setting that is wrong.
func (s *Settings) check() (key string, err error) {
	for _, choice := range []struct {
		key     string
		value   *string
		allowed []string
	}{
		{"transport", &s.Transport, []string{"stdio", "sse", "http"}},
		{"approval", &s.Approval, []string{string(approval.ModeAction), string(approval.ModePlan), string(approval.ModeOff)}},
		{"ask_in", &s.AskIn, []string{"auto", "client", "desktop"}},
		{"selector", &s.Selector, []string{"auto", "exact", "local", "jev", "llm"}},
		{"log_level", &s.LogLevel, []string{"debug", "info", "warn", "error"}},
	} {
		*choice.value = strings.ToLower(strings.TrimSpace(*choice.value))
		if !slices.Contains(choice.allowed, *choice.value) {
			return choice.key, fmt.Errorf("%q is not a choice; use one of %s", *choice.value, strings.Join(choice.allowed, ", "))
		}
	}
	if s.MaxSteps < 1 || s.MaxSteps > maxStepsLimit {
		return "max_steps", fmt.Errorf("%d is out of range; use 1 to %d", s.MaxSteps, maxStepsLimit)
	}
	if s.Listen, err = listenAddress(s.Listen); err != nil {
		return "listen", err
	}
	if _, err := bridge.ParseOrigins(s.AllowOrigin); err != nil {
		return "allow_origin", err
	}
	if _, err := bridge.ParseOrigins(s.AllowPasswords); err != nil {
		return "allow_passwords", err
	}
	needsOrigins := errors.New("needs a list of the origins to work on; add --allow-origin https://example.com")
	switch {
	case len(s.AllowOrigin) == 0 && s.CDPURL != "":
		return "cdp_url", fmt.Errorf("attaching to a running browser %w", needsOrigins)
	case len(s.AllowOrigin) == 0 && s.Approval == string(approval.ModeOff):
		return "approval", fmt.Errorf("turning approval off %w", needsOrigins)
	}
	if s.UploadDir != "" {
		if info, err := os.Stat(s.UploadDir); err != nil || !info.IsDir() {
			return "upload_dir", fmt.Errorf("%s is not a folder; create it, or name another", s.UploadDir)
		}
	}
	return "", nil
}

// listenAddress keeps a bare port on loopback: every interface must be asked
// for by name, as 0.0.0.0.
func listenAddress(address string) (string, error) {
	host, port, err := net.SplitHostPort(address)
	if err != nil {
		host, port = "", address
	}
	if _, err := strconv.ParseUint(port, 10, 16); err != nil {
		return "", fmt.Errorf("%q is not an address; write HOST:PORT, such as 127.0.0.1:8765", address)
	}
	if host == "" {
		host = "127.0.0.1"
	}
	return net.JoinHostPort(host, port), nil
}
