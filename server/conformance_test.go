//go:build conformance

package server

import (
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os/exec"
	"strings"
	"testing"
)

// TestConformance runs the scenarios of the official MCP suite that need no
// fixture tools, prompts or resources: make conformance.
func TestConformance(t *testing.T) {
	target, err := url.Parse(serveStreamable(t, newFake().options()).url)
	if err != nil {
		t.Fatal(err)
	}
	// The suite cannot send a token. All else, Host included, passes unchanged.
	proxy := httptest.NewServer(&httputil.ReverseProxy{Rewrite: func(r *httputil.ProxyRequest) {
		r.SetURL(target)
		r.Out.Host = r.In.Host
		r.Out.Header.Set("Authorization", "Bearer "+testToken)
	}})
	defer proxy.Close()

	for version, scenarios := range map[string][]string{
		"2025-11-25": {"server-initialize", "server-session-lifecycle", "ping", "tools-list", "server-sse-multiple-streams", "dns-rebinding-protection"},
		"2026-07-28": {"tools-list", "dns-rebinding-protection", "http-header-validation", "input-required-result-unsupported-methods"},
	} {
		for _, scenario := range scenarios {
			t.Run(version+"/"+scenario, func(t *testing.T) {
				suite := exec.CommandContext(t.Context(), "conformance", "server", "--url", proxy.URL+"/mcp", "--scenario", scenario, "--spec-version", version)
				suite.Dir = t.TempDir()
				output, err := suite.CombinedOutput()
				_, tally, found := strings.Cut(string(output), "Passed: ")
				if err != nil || !found || strings.HasPrefix(tally, "0/") {
					t.Fatalf("%v\n%s", err, output)
				}
				t.Log(strings.SplitN(tally, "\n", 2)[0])
			})
		}
	}
}
