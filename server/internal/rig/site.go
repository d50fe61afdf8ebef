package rig

import (
	"bytes"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"
)

// Pages maps [http.ServeMux] patterns to HTML, to an [http.Handler] or to a
// handler function.
type Pages map[string]any

// A Site is a server on loopback that records what it is asked.
type Site struct {
	Origin string // http://127.0.0.1:PORT
	// CrossSite is the same server as http://localhost:PORT, which Chrome takes
	// for another site and puts in another process.
	CrossSite string

	mux      *http.ServeMux
	mu       sync.Mutex
	requests []Request
}

// A Request is one that a [Site] received.
type Request struct {
	Method, Host, URI, Body string
	Header                  http.Header
}

// Serve starts a site. In HTML, {{origin}} and {{cross}} stand for its two origins.
func Serve(t testing.TB, pages Pages) *Site {
	t.Helper()
	s := &Site{mux: http.NewServeMux()}
	server := httptest.NewServer(http.HandlerFunc(s.record))
	t.Cleanup(func() {
		server.CloseClientConnections()
		server.Close()
	})
	s.Origin, s.CrossSite = server.URL, strings.Replace(server.URL, "127.0.0.1", "localhost", 1)

	for pattern, page := range pages {
		switch page := page.(type) {
		case string:
			s.Page(pattern, page)
		case http.Handler:
			s.mux.Handle(pattern, page)
		case func(http.ResponseWriter, *http.Request):
			s.mux.HandleFunc(pattern, page)
		default:
			t.Fatalf("page %s is a %T, not HTML or a handler", pattern, page)
		}
	}
	return s
}

// Handle adds a handler.
func (s *Site) Handle(pattern string, handler http.Handler) { s.mux.Handle(pattern, handler) }

// Page adds a page.
func (s *Site) Page(pattern, html string) {
	html = strings.NewReplacer("{{origin}}", s.Origin, "{{cross}}", s.CrossSite).Replace(html)
	s.mux.HandleFunc(pattern, func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		_, _ = io.WriteString(w, "<!doctype html>"+html)
	})
}

// Requests returns those received so far whose URI starts with prefix.
func (s *Site) Requests(prefix string) []Request {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(s.requests), func(r Request) bool { return !strings.HasPrefix(r.URI, prefix) })
}

func (s *Site) record(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body) // a broken request is recorded as far as it came
	r.Body = io.NopCloser(bytes.NewReader(body))
	s.mu.Lock()
	s.requests = append(s.requests, Request{r.Method, r.Host, r.RequestURI, string(body), r.Header})
	s.mu.Unlock()
	s.mux.ServeHTTP(w, r)
}
