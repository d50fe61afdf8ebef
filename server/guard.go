package server

import (
	"crypto/subtle"
	"io"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
)

// guard admits only the token's holder, and no web page: a page that could open
// a session would approve its own actions. /healthz needs no token.
func guard(endpoint Endpoint, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch origin := r.Header.Get("Origin"); {
		case !knownHost(r.Host, endpoint.Hosts):
			http.Error(w, "This server does not answer to that host name. Use its address, or start it with --allow-host NAME.", http.StatusForbidden)
		case origin != "" && !strings.EqualFold(origin, "http://"+r.Host):
			http.Error(w, "Web pages may not call this server. Connect from an MCP client that sends no Origin header.", http.StatusForbidden)
		case r.URL.Path == "/healthz":
			_, _ = io.WriteString(w, "ok\n")
		case !bears(r, endpoint.Token):
			w.Header().Set("WWW-Authenticate", `Bearer realm="fast-browser"`)
			http.Error(w, "Send the header \"Authorization: Bearer TOKEN\". The token is FAST_BROWSER_TOKEN, or in the file that the server named when it started.", http.StatusUnauthorized)
		default:
			next.ServeHTTP(w, r)
		}
	})
}

// knownHost stops DNS rebinding, which always arrives under the attacker's own
// name, never under an address.
func knownHost(authority string, names []string) bool {
	host := (&url.URL{Host: authority}).Hostname()
	if _, err := netip.ParseAddr(host); err == nil {
		return true
	}
	matches := func(name string) bool { return strings.EqualFold(name, host) }
	return matches("localhost") || slices.ContainsFunc(names, matches)
}

func bears(r *http.Request, token string) bool {
	scheme, given, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	return token != "" && strings.EqualFold(scheme, "Bearer") &&
		subtle.ConstantTimeCompare([]byte(strings.TrimSpace(given)), []byte(token)) == 1
}
