package rig

import (
	"context"
	"encoding/json"
	"strings"
	"testing"

	"fastbrowser/examples/oracle"
)

// A Tab is the tests' oracle: it reads and changes a page behind the server's
// back. Its methods may be called from a [Person].
type Tab struct {
	ID string

	t    testing.TB
	line *oracle.Tab
	// keepsPointer says that a new document would find the pointer where the last one had it.
	keepsPointer bool
}

func newTab(t testing.TB, line *oracle.Tab) *Tab {
	t.Cleanup(line.Close)
	return &Tab{ID: line.ID, t: t, line: line}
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
func (tab *Tab) TrySend(method string, params M) (result json.RawMessage, err error) {
	if params == nil {
		params = M{}
	}
	err = tab.line.Send(context.Background(), method, params, &result)
	return result, err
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
	var value json.RawMessage
	err := tab.line.Eval(context.Background(), script, &value)
	text := string(value)
	if strings.HasPrefix(text, `"`) {
		err = json.Unmarshal(value, &text)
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
