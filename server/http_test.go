package server

import (
	"bytes"
	"context"
	"net/http"
	"strings"
	"testing"
)

func TestGuard(t *testing.T) {
	for path, serve := range map[string]func(*testing.T, Options) served{"/sse": serveSSE, "/mcp": serveStreamable} {
		s := serve(t, newFake().options())
		method, body := http.MethodGet, []byte(nil)
		if path == "/mcp" {
			method, body = http.MethodPost, encode(rpc(1, "initialize", object{"protocolVersion": "2025-11-25"}))
		}
		for name, test := range map[string]struct {
			path    string
			headers headers
			want    int
		}{
			"the token":           {path, nil, 200},
			"no token":            {path, headers{"Authorization": ""}, 401},
			"an empty token":      {path, headers{"Authorization": "Bearer "}, 401},
			"part of the token":   {path, headers{"Authorization": "Bearer test"}, 401},
			"a token in the URL":  {path + "?token=" + testToken, headers{"Authorization": ""}, 401},
			"a web page":          {path, headers{"Origin": "https://shop.example"}, 403},
			"a local web page":    {path, headers{"Origin": "http://127.0.0.1:1"}, 403},
			"a sandboxed page":    {path, headers{"Origin": "null"}, 403},
			"its own origin":      {path, headers{"Origin": s.url}, 200},
			"a rebound name":      {path, headers{"Host": "shop.example", "Origin": "http://shop.example"}, 403},
			"localhost":           {path, headers{"Host": "LOCALHOST:1"}, 200},
			"an allowed name":     {path, headers{"Host": "browser.internal"}, 200},
			"health has no token": {"/healthz", headers{"Authorization": ""}, 200},
		} {
			t.Run(path+" "+name, func(t *testing.T) {
				response, err := send(t.Context(), method, s.url+test.path, body, test.headers)
				if err != nil {
					t.Fatal(err)
				}
				defer response.Body.Close()
				if response.StatusCode != test.want {
					t.Errorf("status %d, want %d", response.StatusCode, test.want)
				}
				if response.Header.Get("Access-Control-Allow-Origin") == "*" {
					t.Error("any web page may read the response")
				}
			})
		}
	}
}

func wantStatus(t *testing.T, want int, url string, body []byte, extra headers) {
	t.Helper()
	response, err := send(t.Context(), http.MethodPost, url, body, extra)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	if response.StatusCode != want {
		t.Errorf("status %d, want %d", response.StatusCode, want)
	}
}

func TestOversizedBodyIsRefused(t *testing.T) {
	body := bytes.Repeat([]byte(" "), maxMessageBytes+1)
	wantStatus(t, 413, serveSSE(t, newFake().options()).url+"/message", body, nil)
	wantStatus(t, 413, serveStreamable(t, newFake().options()).url+"/mcp", body, nil)
}

func TestSessionIDMustHaveBeenIssued(t *testing.T) {
	s := serveStreamable(t, newFake().options())
	wantStatus(t, 404, s.url+"/mcp", encode(rpc(1, "tools/list", object{})), headers{"Mcp-Session-Id": "mcp-session-00000000-0000-4000-8000-000000000000"})
}

func TestSSEOffersOnlyOldProtocols(t *testing.T) {
	client := serveSSE(t, newFake().options()).dial()
	client.send(rpc(1, "server/discover", modern(object{})))
	if m := client.next(""); strings.Contains(string(m.Result), "2026-07-28") {
		t.Errorf("discovery offers %s", m.Result)
	}
}

func TestSessionlessCallEndsOnlyWithItsOwnResponse(t *testing.T) {
	fake := newFake()
	url := serveStreamable(t, fake.options()).url + "/mcp"
	callHeaders := headers{"Mcp-Protocol-Version": "2026-07-28", "Mcp-Method": "tools/call", "Mcp-Name": "fast_browser_run"}
	client := newWire(t)
	ctx, hangUp := context.WithCancel(t.Context())
	defer hangUp()
	go client.fetch(ctx, http.MethodPost, url, encode(rpc(7, "tools/call", modern(runParams(object{"hang": true})))), callHeaders)
	fake.await(t, "hang")

	wantStatus(t, 202, url, encode(rpc(nil, "notifications/cancelled", modern(object{"requestId": 7}))),
		headers{"Mcp-Protocol-Version": "2026-07-28", "Mcp-Method": "notifications/cancelled", "Mcp-Session-Id": "borrowed"})
	client.fetch(t.Context(), http.MethodPost, url, encode(rpc(8, "tools/call", modern(runParams(object{})))), callHeaders)
	client.wantOutcome("completed")
	fake.want(t, "hang")

	hangUp()
	fake.await(t, "hang cancelled")
}
