package rig

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"sync"
	"testing"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
)

// A Tab is the tests' oracle: it reads and changes a page behind the server's
// back. Its methods may be called from a [Person].
type Tab struct {
	ID string

	t      testing.TB
	mu     sync.Mutex
	socket *websocket.Conn
	lastID int
	// keepsPointer says that a new document would find the pointer where the last one had it.
	keepsPointer bool
}

func dialTab(t testing.TB, info TabInfo) *Tab {
	t.Helper()
	socket, _, err := websocket.Dial(t.Context(), info.WebSocketDebuggerURL, nil) //nolint:bodyclose // Dial closes it
	if err != nil {
		t.Fatal(err)
	}
	socket.SetReadLimit(-1)
	t.Cleanup(func() { _ = socket.CloseNow() })
	return &Tab{ID: info.ID, t: t, socket: socket}
}

// Send runs a DevTools command and returns its result.
func (tab *Tab) Send(method string, params M) json.RawMessage {
	tab.t.Helper()
	result, err := tab.TrySend(method, params)
	if err != nil {
		tab.t.Errorf("%s: %v", method, err)
	}
	return result
}

// TrySend is Send for a command that may fail.
func (tab *Tab) TrySend(method string, params M) (json.RawMessage, error) {
	tab.mu.Lock()
	defer tab.mu.Unlock()
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	tab.lastID++
	if params == nil {
		params = M{}
	}
	if err := wsjson.Write(ctx, tab.socket, M{"id": tab.lastID, "method": method, "params": params}); err != nil {
		return nil, err
	}
	for {
		var reply struct {
			ID     int
			Result json.RawMessage
			Error  *struct{ Message string }
		}
		switch err := wsjson.Read(ctx, tab.socket, &reply); {
		case err != nil:
			return nil, err
		case reply.ID != tab.lastID: // an event
		case reply.Error != nil:
			return nil, errors.New(reply.Error.Message)
		default:
			return reply.Result, nil
		}
	}
}

// Eval runs JavaScript and awaits its value: a string as it is, undefined as
// "", and anything else as JSON.
func (tab *Tab) Eval(script string) string {
	tab.t.Helper()
	value, err := tab.tryEval(script)
	if err != nil {
		tab.t.Errorf("%s: %v", script, err)
	}
	return value
}

func (tab *Tab) tryEval(script string) (string, error) {
	raw, err := tab.TrySend("Runtime.evaluate", M{"expression": script, "returnByValue": true, "awaitPromise": true})
	if err != nil {
		return "", err
	}
	var reply struct {
		Result           struct{ Value json.RawMessage }
		ExceptionDetails *struct{ Exception struct{ Description string } }
	}
	if err := json.Unmarshal(raw, &reply); err != nil {
		return "", err
	}
	if reply.ExceptionDetails != nil {
		return "", fmt.Errorf("threw %s", reply.ExceptionDetails.Exception.Description)
	}
	text := string(reply.Result.Value)
	if strings.HasPrefix(text, `"`) {
		err = json.Unmarshal(reply.Result.Value, &text)
	}
	return text, err
}

// Want checks the value of script, as Eval gives it.
func (tab *Tab) Want(script, want string) {
	tab.t.Helper()
	if got := tab.Eval(script); got != want {
		tab.t.Errorf("in the page, %s = %q, want %q", script, got, want)
	}
}

// Until waits for script to be true, across navigations.
func (tab *Tab) Until(script string) {
	tab.t.Helper()
	Until(tab.t, script, func() bool {
		value, _ := tab.tryEval("Boolean(" + script + ")")
		return value == "true"
	})
}

// Go loads url as a new document.
func (tab *Tab) Go(url string) {
	tab.t.Helper()
	shown, _ := tab.tryEval("window.rigLeft = true; !document.hidden") // a crashed page has nothing to mark
	if tab.keepsPointer && shown == "true" {
		tab.Send("Input.dispatchMouseEvent", M{"type": "mouseMoved", "x": -1, "y": -1})
	}
	tab.Send("Page.navigate", M{"url": url})
	tab.Until(`!window.rigLeft && document.readyState === "complete"`)
}
