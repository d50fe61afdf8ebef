package server

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"log/slog"
	"net"
	"net/http"
	"time"

	"github.com/mark3labs/mcp-go/mcp"
	mcpserver "github.com/mark3labs/mcp-go/server"
)

const (
	// sessionIdleLimit frees what is kept for clients that left without a word.
	sessionIdleLimit = 24 * time.Hour
	// keepAliveInterval stops proxies and HTTP clients from dropping a quiet stream.
	keepAliveInterval = 30 * time.Second
	headerTimeout     = 10 * time.Second
	shutdownGrace     = 3 * time.Second
)

// An Endpoint is where, and to whom, an HTTP transport is served.
type Endpoint struct {
	Listener net.Listener // closed when serving ends
	Token    string       // the bearer token that every request needs
	Hosts    []string     // names that clients may use, beside localhost and IP addresses
}

// ServeStreamable serves Streamable HTTP at /mcp until ctx ends. It then
// cancels the running calls and waits for them.
func ServeStreamable(ctx context.Context, options Options, endpoint Endpoint) error {
	s := newService(ctx, options)
	streamable := mcpserver.NewStreamableHTTPServer(s.mcp,
		mcpserver.WithStateful(true),         // else it takes session ids that it never issued
		mcpserver.WithDisableStreaming(true), // nothing is ever sent outside a call
		mcpserver.WithSessionIdleTTL(sessionIdleLimit),
		mcpserver.WithDisableLocalhostProtection(true), // the guard's check covers every address
		mcpserver.WithStreamableHTTPLogger(slog.New(debugOnly{s.Logger.Handler()})),
	)
	routes := http.NewServeMux()
	routes.Handle("/mcp", screen(streamable, func(r *http.Request, m *message) (handled bool) {
		if m.Method == "" && isEmptyObject(m.Result) {
			// mcp-go would take this for the reply to a ping, and keep waiting.
			m.Result = json.RawMessage(`{"action":"cancel"}`)
			replaceBody(r, m)
		}
		// Requests without a session share one id space, so this could stop a
		// stranger's call. They are cancelled by closing the response.
		if m.Method == string(mcp.MethodNotificationCancelled) && !hasSession(r, m) {
			return true
		}
		s.receipts.overhear(r.Header.Get(mcpserver.HeaderKeySessionID), *m)
		return false
	}))
	return s.serveHTTP(ctx, endpoint, routes, func(ctx context.Context) { _ = streamable.Shutdown(ctx) })
}

// ServeSSE is [ServeStreamable] for the older HTTP+SSE transport, at /sse.
func ServeSSE(ctx context.Context, options Options, endpoint Endpoint) error {
	s := newService(ctx, options)
	sse := mcpserver.NewSSEServer(s.mcp,
		mcpserver.WithKeepAliveInterval(keepAliveInterval),
		mcpserver.WithSSEDisableLocalhostProtection(true),
		// Without a list it would tell browsers that any origin may read the stream.
		mcpserver.WithSSECORS(mcpserver.WithCORSAllowedOrigins("http://"+endpoint.Listener.Addr().String())),
		// Offered 2026-07-28, a client takes it and then fails every call.
		mcpserver.WithSSEContextFunc(func(ctx context.Context, _ *http.Request) context.Context {
			return mcpserver.WithSupportedProtocolVersions(ctx, mcp.LegacyProtocolVersions())
		}),
	)
	s.direct = newDirectLine(func(sessionID string, m message) error { return sse.SendEventToSession(sessionID, m) })

	routes := http.NewServeMux()
	routes.Handle("/sse", sse.SSEHandler())
	routes.Handle("/message", screen(sse.MessageHandler(), func(r *http.Request, m *message) (handled bool) {
		session := r.URL.Query().Get("sessionId")
		s.receipts.overhear(session, *m)
		return s.direct.deliver(session, *m)
	}))
	return s.serveHTTP(ctx, endpoint, routes, func(context.Context) { sse.CloseSessions() })
}

func (s *service) serveHTTP(ctx context.Context, endpoint Endpoint, routes http.Handler, closeSessions func(context.Context)) error {
	server := &http.Server{
		Handler:           guard(endpoint, routes),
		ReadHeaderTimeout: headerTimeout,
		ErrorLog:          slog.NewLogLogger(s.Logger.Handler(), slog.LevelWarn),
	}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(endpoint.Listener) }()

	var err error
	select {
	case err = <-failed:
	case <-ctx.Done():
	}

	// Calls end first, so that their results still have a stream to go out on.
	s.close()
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), shutdownGrace)
	defer cancel()
	closeSessions(grace)
	if server.Shutdown(grace) != nil {
		server.Close()
	}
	return err
}

// screen bounds each posted message and shows it to intercept before next gets it.
func screen(next http.Handler, intercept func(*http.Request, *message) (handled bool)) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method != http.MethodPost {
			next.ServeHTTP(w, r)
			return
		}
		body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxMessageBytes))
		if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge || hasTooManyParts(body) {
			http.Error(w, "invalid_request: "+tooLargeMessage, http.StatusRequestEntityTooLarge)
			return
		} else if err != nil {
			http.Error(w, "The request's body broke off. Send it again.", http.StatusBadRequest)
			return
		}
		r.Body = io.NopCloser(bytes.NewReader(body))
		var m message
		if json.Unmarshal(body, &m) == nil && intercept(r, &m) {
			w.WriteHeader(http.StatusAccepted)
			return
		}
		next.ServeHTTP(w, r)
	})
}

func replaceBody(r *http.Request, m *message) {
	body, _ := json.Marshal(m) // it came from JSON
	r.Body, r.ContentLength = io.NopCloser(bytes.NewReader(body)), int64(len(body))
}

func isEmptyObject(raw json.RawMessage) bool {
	var members map[string]json.RawMessage
	return json.Unmarshal(raw, &members) == nil && len(members) == 0
}

// hasSession follows mcp-go, which ignores the session header of a message
// that claims protocol 2026-07-28 in either place.
func hasSession(r *http.Request, m *message) bool {
	var params struct {
		Meta *mcp.Meta `json:"_meta"`
	}
	_ = json.Unmarshal(m.Params, &params) // what does not parse claims nothing
	return r.Header.Get(mcpserver.HeaderKeySessionID) != "" &&
		!mcp.IsModernProtocol(r.Header.Get(mcp.HeaderProtocolVersion)) &&
		!mcp.IsModernProtocol(params.Meta.ProtocolVersion())
}

// debugOnly shows a library's log only at the debug level. mcp-go reports
// routine traffic as info, and a late answer as an error.
type debugOnly struct{ slog.Handler }

func (h debugOnly) Enabled(ctx context.Context, _ slog.Level) bool {
	return h.Handler.Enabled(ctx, slog.LevelDebug)
}
