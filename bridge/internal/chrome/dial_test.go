package chrome

import (
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"
)

func TestConsentModeIsKnownByAnyFormOfAddress(t *testing.T) {
	asking := httptest.NewServer(http.NotFoundHandler())
	defer asking.Close()
	open := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_, _ = w.Write([]byte(`{"webSocketDebuggerUrl":"ws://elsewhere/devtools/browser/7"}`))
	}))
	defer open.Close()
	for _, c := range []struct {
		server             *httptest.Server
		scheme, path, want string
	}{
		{asking, "http", "", browserSocket}, {asking, "ws", "/", browserSocket}, {asking, "ws", "/devtools/browser/3", "/devtools/browser/3"},
		{open, "http", "", "/devtools/browser/7"}, {open, "ws", "/devtools/browser/3", "/devtools/browser/3"},
	} {
		host := strings.TrimPrefix(c.server.URL, "http://")
		given := &url.URL{Scheme: c.scheme, Host: host, Path: c.path}
		if socket, asks := locate(t.Context(), given, nil); socket.String() != "ws://"+host+c.want || asks != (c.server == asking) {
			t.Errorf("%s gives %s, and asks for consent: %v", given, socket, asks)
		}
	}
}
