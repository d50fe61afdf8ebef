package server

import (
	"bufio"
	"bytes"
	"context"
	"io"
	"net"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"go.uber.org/goleak"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

const testToken = "test-token"

var formsOffered = object{"elicitation": object{}}

// A wire is a client that speaks raw JSON-RPC, so that it can misbehave.
type wire struct {
	t       *testing.T
	write   func([]byte)
	inbox   chan []byte
	hangUp  func()
	session string // on Streamable HTTP
}

// A served is a running transport.
type served struct {
	url  string
	dial func() *wire // once only, on stdio
	stop func()       // returns when the server has
}

var transports = map[string]func(*testing.T, Options) served{"stdio": serveStdio, "sse": serveSSE, "http": serveStreamable}

func onEachTransport(t *testing.T, test func(*testing.T, *fakeController, served), only ...string) {
	for name, serve := range transports {
		if len(only) == 0 || slices.Contains(only, name) {
			t.Run(name, func(t *testing.T) {
				fake := newFake()
				test(t, fake, serve(t, fake.options()))
			})
		}
	}
}

func inBackground(t *testing.T, serve func(context.Context) error) (stop func()) {
	ctx, cancel := context.WithCancel(context.Background())
	ended := make(chan error, 1)
	go func() { ended <- serve(ctx) }()
	stop = sync.OnceFunc(func() {
		cancel()
		if err := <-ended; err != nil {
			t.Errorf("serving: %v", err)
		}
	})
	t.Cleanup(stop)
	return stop
}

func newWire(t *testing.T) *wire { return &wire{t: t, inbox: make(chan []byte, 1000)} }

func serveStdio(t *testing.T, options Options) served {
	serverIn, clientOut := io.Pipe()
	clientIn, serverOut := io.Pipe()
	w := newWire(t)
	w.write = func(line []byte) { _, _ = clientOut.Write(append(line, '\n')) }
	w.hangUp = func() { clientOut.Close() }
	go w.collect(clientIn, "")
	stop := inBackground(t, func(ctx context.Context) error {
		defer serverIn.Close()
		defer serverOut.Close()
		return ServeStdio(ctx, options, serverIn, serverOut)
	})
	return served{dial: func() *wire { return w }, stop: stop}
}

func listen(t *testing.T, options Options, serve func(context.Context, Options, Endpoint) error) served {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	return served{url: "http://" + listener.Addr().String(), stop: inBackground(t, func(ctx context.Context) error {
		return serve(ctx, options, Endpoint{listener, testToken, []string{"browser.internal"}})
	})}
}

func serveSSE(t *testing.T, options Options) served {
	s := listen(t, options, ServeSSE)
	s.dial = func() *wire {
		ctx, hangUp := context.WithCancel(t.Context())
		w := newWire(t)
		w.hangUp = hangUp
		go w.fetch(ctx, http.MethodGet, s.url+"/sse", nil, nil)
		endpoint := string(w.nextRaw())
		w.write = func(body []byte) { w.fetch(ctx, http.MethodPost, s.url+endpoint, body, nil) }
		return w
	}
	return s
}

func serveStreamable(t *testing.T, options Options) served {
	s := listen(t, options, ServeStreamable)
	s.dial = func() *wire {
		w := newWire(t)
		w.hangUp = func() { w.fetch(t.Context(), http.MethodDelete, s.url+"/mcp", nil, w.sessionHeader()) }
		w.write = func(body []byte) {
			if bytes.Contains(body, []byte("tools/call")) {
				go w.fetch(t.Context(), http.MethodPost, s.url+"/mcp", body, w.sessionHeader())
			} else if header := w.fetch(t.Context(), http.MethodPost, s.url+"/mcp", body, w.sessionHeader()); w.session == "" {
				w.session = header.Get("Mcp-Session-Id")
			}
		}
		return w
	}
	return s
}

func (w *wire) sessionHeader() headers { return headers{"Mcp-Session-Id": w.session} }

type headers map[string]string

// send makes a well-formed, authorised request, but for what extra overrides.
func send(ctx context.Context, method, url string, body []byte, extra headers) (*http.Response, error) {
	request, err := http.NewRequestWithContext(ctx, method, url, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	request.Header.Set("Authorization", "Bearer "+testToken)
	request.Header.Set("Content-Type", "application/json")
	for name, value := range extra {
		request.Header.Set(name, value)
	}
	request.Host, request.Close = extra["Host"], true
	return http.DefaultClient.Do(request)
}

// fetch puts a successful response's messages in the inbox.
func (w *wire) fetch(ctx context.Context, method, url string, body []byte, extra headers) http.Header {
	response, err := send(ctx, method, url, body, extra)
	if err != nil {
		return nil // the test finds out by what does not arrive
	}
	defer response.Body.Close()
	if response.Header.Get("Content-Type") == "text/event-stream" {
		w.collect(response.Body, "data:")
	} else if response.StatusCode == http.StatusOK {
		w.collect(response.Body, "")
	}
	return response.Header
}

func (w *wire) collect(r io.Reader, prefix string) {
	for lines := bufio.NewScanner(r); lines.Scan(); {
		if payload, ok := strings.CutPrefix(lines.Text(), prefix); ok {
			w.inbox <- []byte(strings.TrimSpace(payload))
		}
	}
}

func (w *wire) send(m object) { w.write(encode(m)) }

func (w *wire) nextRaw() []byte {
	w.t.Helper()
	select {
	case raw := <-w.inbox:
		return raw
	case <-time.After(patience):
		w.t.Fatal("the server sent nothing")
		return nil
	}
}

// next returns the next message, which must have this method: none for a reply.
func (w *wire) next(method string) message {
	w.t.Helper()
	raw := w.nextRaw()
	m := decode[message](w.t, raw)
	if m.Method != method {
		w.t.Fatalf("got %s, want method %q", raw, method)
	}
	return m
}

func (w *wire) initialize(capabilities object) *wire {
	w.t.Helper()
	w.send(rpc(0, "initialize", object{"protocolVersion": "2025-11-25", "capabilities": capabilities, "clientInfo": object{"name": "wire", "version": "1"}}))
	w.next("")
	w.send(rpc(nil, "notifications/initialized", object{}))
	return w
}

func (w *wire) run(id int, args object) { w.send(rpc(id, "tools/call", runParams(args))) }

func (w *wire) question() message {
	w.t.Helper()
	return w.next("elicitation/create")
}

func (w *wire) answer(question message, result object) {
	w.send(object{"jsonrpc": "2.0", "id": question.ID, "result": result})
}

func (w *wire) wantOutcome(want string) reply {
	w.t.Helper()
	m := w.next("")
	result := decode[reply](w.t, m.Result)
	if result.outcome() != want {
		w.t.Fatalf("got %s %+v, want %s", m.Result, m.Error, want)
	}
	return result
}
