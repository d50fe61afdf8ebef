package faults

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/coder/websocket"

	"fastbrowser/server/internal/rig"
)

// A proxy stands between the server and Chromium, where it can tamper with commands.
type proxy struct {
	url string // for --cdp-url

	mu         sync.Mutex
	tamper     func(n int, c command) verdict
	commands   []command
	handshakes []*http.Request
	line       *line
}

// A command is a protocol message from the server.
type command struct {
	ID        int
	SessionID string
	Method    string
	Params    struct {
		Type, Button string
		Arguments    []struct{ Value json.RawMessage }
	}
	// Delivered says that it was passed on to Chromium.
	Delivered bool
}

// String adds the page script's method, or the kind of input.
func (c command) String() string {
	if len(c.Params.Arguments) > 0 {
		return "page." + strings.Trim(string(c.Params.Arguments[0].Value), `"`)
	}
	return strings.TrimSpace(c.Method + " " + c.Params.Type)
}

// isInput reports whether the command needs approval. Hovering does not.
func (c command) isInput() bool {
	if strings.HasPrefix(c.Method, "Input.") {
		return c.Method != "Input.setInterceptDrags" && c.Params.Type != "mouseMoved" && c.Params.Type != "dragCancel"
	}
	return slices.Contains([]string{
		"Page.navigate", "Page.reload", "Page.close", "Page.navigateToHistoryEntry", "Page.handleJavaScriptDialog",
		"DOM.setFileInputFiles", "page.setValue", "page.paste",
	}, c.String())
}

// A verdict is what becomes of a command.
type verdict int

const (
	deliver       verdict = iota
	reject                // answer with an error in Chromium's place
	swallow               // neither pass it on nor answer
	deliverAndCut         // end the connection before the answer
)

// A line is one connection through the proxy.
type line struct {
	server, chrome *websocket.Conn

	mu sync.Mutex
	// held is what Chromium has said while holding was set.
	held    [][]byte
	holding bool
	// muted is an event that never reaches the server.
	muted         string
	gateUp, ended bool
}

func startProxy(t testing.TB, chrome *rig.Chrome) *proxy {
	t.Helper()
	activePort, err := os.ReadFile(filepath.Join(chrome.Profile, "DevToolsActivePort"))
	if err != nil {
		t.Fatal(err)
	}
	upstream := "ws://127.0.0.1:" + strings.Join(strings.Fields(string(activePort)), "")
	p := &proxy{}
	listener := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { p.serve(w, r, upstream) }))
	t.Cleanup(func() {
		p.cut()
		listener.Close()
	})
	p.url = "ws://" + listener.Listener.Addr().String() + "/devtools/browser/proxy"
	return p
}

// attach connects a server through the proxy.
func (p *proxy) attach(origin string) rig.Option {
	return rig.Flags("--cdp-url", p.url, "--allow-origin", origin)
}

func (p *proxy) serve(w http.ResponseWriter, r *http.Request, upstream string) {
	ctx := context.Background()
	chrome, _, err := websocket.Dial(ctx, upstream, nil) //nolint:bodyclose // Dial closes it
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadGateway)
		return
	}
	l := &line{chrome: chrome}
	p.mu.Lock()
	l.server, err = websocket.Accept(w, r, nil)
	if p.handshakes = append(p.handshakes, r); err == nil {
		p.line = l
	}
	p.mu.Unlock()
	if err != nil {
		_ = chrome.CloseNow()
		return
	}
	chrome.SetReadLimit(-1)
	l.server.SetReadLimit(-1)
	defer l.end()
	go l.relayAnswers(ctx)
	for p.relayCommand(ctx, l) {
		continue
	}
}

func (p *proxy) relayCommand(ctx context.Context, l *line) (more bool) {
	_, message, err := l.server.Read(ctx)
	var c command
	if err != nil || json.Unmarshal(message, &c) != nil {
		return false
	}
	p.mu.Lock()
	n, tamper := len(p.commands)+1, p.tamper
	p.mu.Unlock()
	fate := deliver
	if tamper != nil {
		fate = tamper(n, c)
	}
	c.Delivered = fate == deliver || fate == deliverAndCut
	p.mu.Lock()
	p.commands = append(p.commands, c)
	p.mu.Unlock()
	if c.Method == "Fetch.enable" || c.Method == "Fetch.disable" {
		l.mu.Lock()
		l.gateUp = c.Method == "Fetch.enable"
		l.mu.Unlock()
	}
	switch fate {
	case reject:
		l.answer(ctx, fmt.Appendf(nil, `{"id":%d,"sessionId":%q,"error":{"code":-32000,"message":"injected"}}`, c.ID, c.SessionID))
	case deliverAndCut:
		l.hold()
		_ = l.chrome.Write(ctx, websocket.MessageText, message)
		return false
	case deliver:
		return l.chrome.Write(ctx, websocket.MessageText, message) == nil
	}
	return true
}

func (l *line) relayAnswers(ctx context.Context) {
	defer l.end()
	for {
		_, message, err := l.chrome.Read(ctx)
		if err != nil {
			return
		}
		l.answer(ctx, message)
	}
}

func (l *line) answer(ctx context.Context, message []byte) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.muted != "" && bytes.Contains(message, []byte(l.muted)) {
		return
	}
	if l.holding {
		l.held = append(l.held, message)
		return
	}
	_ = l.server.Write(ctx, websocket.MessageText, message) // the reader notices a broken line
}

// confirm answers a command that was swallowed.
func (l *line) confirm(c command) {
	l.answer(context.Background(), fmt.Appendf(nil, `{"id":%d,"result":{}}`, c.ID))
}

func (l *line) mute(event string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.muted = event
}

// hold keeps everything from the server until release.
func (l *line) hold() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.holding = true
}

func (l *line) release() {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, message := range l.held {
		_ = l.server.Write(context.Background(), websocket.MessageText, message)
	}
	l.held, l.holding = nil, false
}

func (l *line) end() {
	_ = l.server.CloseNow()
	_ = l.chrome.CloseNow()
	l.mu.Lock()
	defer l.mu.Unlock()
	l.ended = true
}

func (p *proxy) current() *line {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.line
}

func (p *proxy) cut() {
	if l := p.current(); l != nil {
		l.end()
	}
}

// watch starts a new record of commands, and has tamper, if any, judge each by its number in it.
func (p *proxy) watch(tamper func(n int, c command) verdict) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.commands, p.tamper = nil, tamper
}

func (p *proxy) seen() []command {
	p.mu.Lock()
	defer p.mu.Unlock()
	return slices.Clone(p.commands)
}

func (p *proxy) connections() []*http.Request {
	p.mu.Lock()
	defer p.mu.Unlock()
	return slices.Clone(p.handshakes)
}

// settle waits until the server has lowered its navigation gate, which is the last thing that a run does.
func (p *proxy) settle(t testing.TB) {
	t.Helper()
	rig.Until(t, "the navigation gate is down", func() bool {
		l := p.current()
		if l == nil {
			return true
		}
		l.mu.Lock()
		defer l.mu.Unlock()
		return l.ended || !l.gateUp
	})
}
