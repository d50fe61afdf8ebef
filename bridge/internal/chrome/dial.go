package chrome

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/chromedp/chromedp"

	"fastbrowser/bridge/internal/origin"
)

const (
	dialTimeout = 10 * time.Second
	// consentTimeout is how long the person has to answer Chrome's own prompt.
	consentTimeout = 2 * time.Minute
	browserSocket  = "/devtools/browser"
)

// Dial connects to a running browser, and also returns the host and port that
// it reached. Its errors never hold the address, which may carry a token.
func Dial(ctx context.Context, address string, header http.Header) (chromedp.Transport, string, error) {
	if address == "auto" {
		return dialEveryday(ctx)
	}
	socket, err := url.Parse(address)
	if err != nil {
		return nil, "", errors.New("--cdp-url is not a URL")
	}
	socket, asksConsent := locate(ctx, socket, header)
	patience := dialTimeout
	if asksConsent {
		patience = consentTimeout
	}
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	conn, err := connect(ctx, socket.String(), header)
	if err != nil && asksConsent && ctx.Err() == nil && !strings.Contains(address, browserSocket) {
		socket.Path = "" // a local proxy may have its socket at the root
		conn, err = connect(ctx, socket.String(), header)
	}
	if err != nil && asksConsent {
		return nil, "", errors.New("the browser at --cdp-url did not accept the connection: check that the address is a DevTools endpoint, try again, and choose Allow in its prompt")
	} else if err != nil {
		return nil, "", fmt.Errorf("the browser at --cdp-url %s", dialFault(err))
	}
	port := socket.Port()
	if port == "" {
		port = map[string]string{"ws": "80", "wss": "443"}[socket.Scheme]
	}
	return conn, net.JoinHostPort(socket.Hostname(), port), nil
}

func dialFault(err error) string {
	var failed *net.OpError
	switch {
	case errors.Is(err, context.DeadlineExceeded), errors.Is(err, os.ErrDeadlineExceeded):
		return "did not answer in time: check that it is running and reachable"
	case errors.As(err, &failed) && failed.Op == "proxyconnect":
		return "is behind a proxy that cannot be reached: check HTTPS_PROXY and NO_PROXY"
	case errors.As(err, &failed):
		return "cannot be reached: start it with --remote-debugging-port, or correct the address"
	default:
		return "refused the connection: check that the address is a DevTools endpoint, and its headers in the config file"
	}
}

// locate finds the socket for any form of address. A browser on this machine that hides its
// list of sockets is one whose debugging was turned on by hand, and it asks the person first.
func locate(ctx context.Context, given *url.URL, header http.Header) (socket *url.URL, asksConsent bool) {
	ctx, cancel := context.WithTimeout(ctx, dialTimeout)
	defer cancel()
	base, socket := *given, new(*given)
	socket.Scheme = strings.Replace(given.Scheme, "http", "ws", 1)
	isLocal := origin.IsLocal(given.Hostname())
	if isLocal && strings.HasPrefix(given.Path, browserSocket) {
		base.Path = ""
		_, status := askForSocket(ctx, base, header)
		return socket, status == http.StatusNotFound
	}
	isBare := strings.Trim(given.Path, "/") == "" && given.RawQuery == ""
	if !isBare && !strings.HasPrefix(given.Scheme, "http") {
		return socket, false
	}
	// What does not answer is taken to be the socket itself.
	switch found, status := askForSocket(ctx, base, header); {
	case found != nil:
		socket.Path, socket.RawQuery = found.Path, cmp.Or(found.RawQuery, socket.RawQuery)
	case isLocal && isBare && status == http.StatusNotFound:
		socket.Path = browserSocket
		return socket, true
	}
	return socket, false
}

// askForSocket returns nil if the debugging port names none.
func askForSocket(ctx context.Context, version url.URL, header http.Header) (socket *url.URL, status int) {
	version.Scheme = strings.Replace(version.Scheme, "ws", "http", 1)
	version.Path = strings.TrimSuffix(strings.TrimSuffix(version.Path, "/"), "/json/version") + "/json/version"
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, version.String(), nil)
	if err != nil {
		return nil, 0
	}
	if header != nil {
		request.Header = header.Clone()
	}
	// No redirect: the headers are for this host alone.
	response, err := oneShot().RoundTrip(request)
	if err != nil {
		return nil, 0
	}
	defer response.Body.Close()
	var answer struct{ WebSocketDebuggerURL string }
	if json.NewDecoder(io.LimitReader(response.Body, 1<<16)).Decode(&answer) == nil {
		if found, err := url.Parse(answer.WebSocketDebuggerURL); err == nil && found.Path != "" {
			return found, response.StatusCode
		}
	}
	return nil, response.StatusCode
}

// dialEveryday shakes hands once, since Chrome prompts the person for each attempt.
func dialEveryday(ctx context.Context) (chromedp.Transport, string, error) {
	notFound := errors.New("no running Chrome, Edge or Brave accepts debugging: turn it on at chrome://inspect/#remote-debugging, or leave out --cdp-url")
	for _, profile := range everydayProfiles() {
		content, err := os.ReadFile(filepath.Join(profile, "DevToolsActivePort"))
		if errors.Is(err, os.ErrPermission) {
			notFound = errors.New("the system does not let this program read the browser's DevToolsActivePort: on macOS give the MCP client Full Disk Access, or set --cdp-url to the address that chrome://inspect/#remote-debugging shows, as in http://127.0.0.1:9222")
		}
		lines := strings.Fields(string(content))
		if len(lines) < 2 || !strings.HasPrefix(lines[1], "/") {
			continue
		}
		if _, err := strconv.ParseUint(lines[0], 10, 16); err != nil {
			continue
		}
		host := net.JoinHostPort("127.0.0.1", lines[0])
		waiting, cancel := context.WithTimeout(ctx, consentTimeout)
		conn, err := connect(waiting, "ws://"+host+lines[1], nil)
		cancel()
		var failed *net.OpError
		switch {
		case err == nil:
			return conn, host, nil
		case errors.As(err, &failed) && failed.Op == "dial":
			continue // the file has outlived its browser
		default:
			return nil, "", errors.New("the running browser did not accept the connection: try again, and choose Allow in its prompt")
		}
	}
	return nil, "", notFound
}
