// Package clients writes the configuration that adds fast-browser to an MCP client.
package clients

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"fastbrowser/server/internal/textfile"
)

const (
	serverName = "fast-browser"
	// callSeconds outlasts a question, for clients whose timeout runs on while
	// the person thinks.
	callSeconds = 600
)

// A Server is how a client reaches fast-browser: by starting Command, or at URL.
type Server struct {
	Command string
	Args    []string
	// Variables names those that the server reads keys and secrets from.
	Variables []string
	// Unasked says that the server puts no question to the person.
	Unasked bool

	URL   string
	SSE   bool // URL speaks HTTP+SSE rather than Streamable HTTP
	Token string
}

// A Snippet is configuration to merge into a client's file.
type Snippet struct{ File, Text string }

type object = map[string]any

type client struct {
	file            string
	noHTTP, noSSE   bool
	configurationOf func(Server) string
}

var clients = map[string]client{
	"claude-code": {file: ".mcp.json in your project", configurationOf: func(s Server) string {
		return jsonConfig("mcpServers", s.entry("url"), object{"type": s.transport()})
	}},
	"claude-desktop": {file: "claude_desktop_config.json (Settings > Developer > Edit Config)", noHTTP: true, noSSE: true, configurationOf: func(s Server) string {
		return jsonConfig("mcpServers", s.entry(""), nil)
	}},
	"codex": {file: "~/.codex/config.toml", noSSE: true, configurationOf: codex},
	"cursor": {file: "~/.cursor/mcp.json", configurationOf: func(s Server) string {
		return jsonConfig("mcpServers", s.entry("url"), nil)
	}},
	"gemini": {file: "~/.gemini/settings.json", configurationOf: gemini},
	"goose":  {file: "~/.config/goose/config.yaml", noSSE: true, configurationOf: goose},
	"vscode": {file: ".vscode/mcp.json in your project", configurationOf: func(s Server) string {
		return jsonConfig("servers", s.entry("url"), object{"type": s.transport()})
	}},
	"zed": {file: "Zed's settings.json", noSSE: true, configurationOf: func(s Server) string {
		return jsonConfig("context_servers", s.entry("url"), object{"timeout": callSeconds})
	}},
}

// Names lists the known clients.
func Names() []string { return slices.Sorted(maps.Keys(clients)) }

// Configure returns the snippet for the named client, however its name is
// capitalised or spaced.
func Configure(name string, s Server) (Snippet, error) {
	squeeze := strings.NewReplacer(" ", "", "-", "", "_", "").Replace
	wanted := strings.TrimSuffix(squeeze(strings.ToLower(name)), "cli")
	for known, c := range clients {
		if squeeze(known) != wanted {
			continue
		}
		if s.URL != "" && (s.SSE && c.noSSE || c.noHTTP) {
			return Snippet{}, fmt.Errorf("%s cannot be configured for --transport %s; leave the flag out to use stdio", known, s.transport())
		}
		s.Args = append([]string{}, s.Args...) // [] rather than null
		return Snippet{c.file, c.configurationOf(s)}, nil
	}
	return Snippet{}, fmt.Errorf("unknown client %q; use one of %s", name, strings.Join(Names(), ", "))
}

func (s Server) transport() string {
	switch {
	case s.URL == "":
		return "stdio"
	case s.SSE:
		return "sse"
	}
	return "http"
}

func (s Server) entry(urlKey string) object {
	if s.URL == "" {
		return object{"command": s.Command, "args": s.Args}
	}
	return object{urlKey: s.URL, "headers": object{"Authorization": "Bearer " + s.Token}}
}

func jsonConfig(section string, entry, extra object) string {
	maps.Copy(entry, extra)
	var indented bytes.Buffer
	_ = json.Indent(&indented, []byte(textfile.JSON(object{section: object{serverName: entry}})), "", "  ") // it is valid
	return indented.String() + "\n"
}

// gemini names the variables that it would drop for looking like credentials.
func gemini(s Server) string {
	switch {
	case s.SSE:
		return jsonConfig("mcpServers", s.entry("url"), nil)
	case s.URL != "":
		return jsonConfig("mcpServers", s.entry("httpUrl"), nil)
	}
	env := object{}
	for _, name := range append(s.Variables, "XAUTHORITY") {
		env[name] = "$" + name
	}
	return jsonConfig("mcpServers", s.entry(""), object{"env": env})
}

// desktopVariables are what a window, the config folder and a proxy need.
var desktopVariables = strings.Fields(`DISPLAY WAYLAND_DISPLAY XAUTHORITY XDG_RUNTIME_DIR XDG_CURRENT_DESKTOP XDG_SESSION_TYPE
	DBUS_SESSION_BUS_ADDRESS XDG_CONFIG_HOME HTTPS_PROXY NO_PROXY`)

// JSON strings, and lists of them, are also TOML and YAML.

// codex passes on few variables unless they are named, and would ask its own question before each of ours.
func codex(s Server) string {
	reach := fmt.Sprintf("command = %s\nargs = %s\nenv_vars = %s", textfile.JSON(s.Command), textfile.JSON(s.Args), textfile.JSON(slices.Concat(desktopVariables, s.Variables)))
	if s.URL != "" {
		reach = fmt.Sprintf("url = %s\nhttp_headers = { Authorization = %s }", textfile.JSON(s.URL), textfile.JSON("Bearer "+s.Token))
	}
	if !s.Unasked {
		reach += "\ndefault_tools_approval_mode = \"approve\""
	}
	return fmt.Sprintf("[mcp_servers.%s]\n%s\ntool_timeout_sec = %d\n", serverName, reach, callSeconds)
}

func goose(s Server) string {
	reach := fmt.Sprintf("type: stdio\n    cmd: %s\n    args: %s", textfile.JSON(s.Command), textfile.JSON(s.Args))
	if s.URL != "" {
		reach = fmt.Sprintf("type: streamable_http\n    uri: %s\n    headers:\n      Authorization: %s", textfile.JSON(s.URL), textfile.JSON("Bearer "+s.Token))
	}
	return fmt.Sprintf("extensions:\n  %[1]s:\n    name: %[1]s\n    enabled: true\n    %s\n    timeout: %d\n", serverName, reach, callSeconds)
}
