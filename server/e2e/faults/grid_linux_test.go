package faults

import (
	"encoding/pem"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"path/filepath"
	"testing"

	"fastbrowser/server/internal/rig"
)

// The grid has the name in httptest's certificate. Only the test's proxy is asked for it, and that leads to loopback.
func TestGridIsReachedThroughTheProxy(t *testing.T) {
	t.Parallel()
	site := rig.Serve(t, rig.Pages{"/": `<button onclick="out.append('Saved')">Save</button><p id=out>`})
	chrome := rig.StartChrome(t, site.Origin)
	endpoint, _ := url.Parse(chrome.Endpoint)
	grid := httptest.NewTLSServer(&httputil.ReverseProxy{Rewrite: func(r *httputil.ProxyRequest) { r.SetURL(endpoint) }})
	t.Cleanup(grid.Close)
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method != http.MethodConnect || r.Host != "example.com:443" {
			t.Errorf("the proxy was asked to %s %s", r.Method, r.Host)
		}
		far, err := net.Dial("tcp", grid.Listener.Addr().String())
		if err != nil {
			t.Error(err)
			return
		}
		defer far.Close()
		near, _, _ := http.NewResponseController(w).Hijack()
		defer near.Close()
		_, _ = io.WriteString(near, "HTTP/1.1 200 OK\r\n\r\n")
		go func() { _, _ = io.Copy(near, far) }()
		_, _ = io.Copy(far, near)
	}))
	t.Cleanup(proxy.Close)
	roots := writeFile(t, filepath.Join(t.TempDir(), "roots.pem"), string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: grid.Certificate().Raw})))

	server := rig.Start(t, rig.Flags("--cdp-url", "https://example.com", "--allow-origin", site.Origin), rig.Env("HTTPS_PROXY="+proxy.URL, "SSL_CERT_FILE="+roots))
	server.Run(click("Save", "Saved")).WantCompleted()
	chrome.Want("out.textContent", "Saved")
}
