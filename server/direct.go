package server

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"strings"
	"sync"

	"github.com/mark3labs/mcp-go/mcp"
)

const questionIDPrefix = "approval-"

// A message is any JSON-RPC message, read or written only as far as this
// package needs.
type message struct {
	JSONRPC string          `json:"jsonrpc"`
	ID      json.RawMessage `json:"id,omitempty"`
	Method  string          `json:"method,omitempty"`
	Params  json.RawMessage `json:"params,omitempty"`
	Result  json.RawMessage `json:"result,omitempty"`
	Error   *messageError   `json:"error,omitempty"`
}

type messageError struct {
	Code    int    `json:"code"`
	Message string `json:"message"`
}

// A directLine writes to a stdio or SSE client past mcp-go, whose SSE sessions
// cannot elicit, which never withdraws a question, and whose notifications can
// arrive after the result that they lead up to.
type directLine struct {
	send func(sessionID string, m message) error

	mu   sync.Mutex
	open map[openQuestion]chan message
}

// An openQuestion is keyed by session too, so that no caller can answer another's.
type openQuestion struct{ sessionID, id string }

func newDirectLine(send func(sessionID string, m message) error) *directLine {
	return &directLine{send: send, open: map[openQuestion]chan message{}}
}

// post sends a request, or a notification if id is nil.
func (d *directLine) post(sessionID string, id json.RawMessage, method mcp.MCPMethod, params any) error {
	encoded, err := json.Marshal(params)
	if err != nil {
		return err
	}
	return d.send(sessionID, message{JSONRPC: mcp.JSONRPC_VERSION, ID: id, Method: string(method), Params: encoded})
}

func (d *directLine) elicit(ctx context.Context, sessionID string, form mcp.ElicitationParams) (*mcp.ElicitationResult, error) {
	question := openQuestion{sessionID, questionIDPrefix + rand.Text()}
	replies := make(chan message, 1)
	d.mu.Lock()
	d.open[question] = replies
	d.mu.Unlock()
	defer d.take(question)

	if err := d.post(sessionID, json.RawMessage(`"`+question.id+`"`), mcp.MethodElicitationCreate, form); err != nil {
		return nil, err
	}
	select {
	case reply := <-replies:
		if reply.Error != nil {
			return nil, errors.New(reply.Error.Message)
		}
		var answer mcp.ElicitationResult
		if err := json.Unmarshal(reply.Result, &answer); err != nil {
			return nil, errors.New("its answer is malformed")
		}
		return &answer, nil
	case <-ctx.Done():
		// If this fails the client is gone, and its dialog with it.
		_ = d.post(sessionID, nil, mcp.MethodNotificationCancelled, map[string]string{"requestId": question.id})
		return nil, ctx.Err()
	}
}

// deliver takes m if it answers one of our questions, even a withdrawn one.
func (d *directLine) deliver(sessionID string, m message) (taken bool) {
	var id string
	if m.Method != "" || json.Unmarshal(m.ID, &id) != nil || !strings.HasPrefix(id, questionIDPrefix) {
		return false
	}
	if replies := d.take(openQuestion{sessionID, id}); replies != nil {
		replies <- m
	}
	return true
}

func (d *directLine) take(question openQuestion) chan message {
	d.mu.Lock()
	defer d.mu.Unlock()
	replies := d.open[question]
	delete(d.open, question)
	return replies
}
