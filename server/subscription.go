package server

import (
	"bytes"
	"encoding/json"
	"io"
	"sync"

	"github.com/mark3labs/mcp-go/mcp"
)

// A subscriptionFilter is the stdio output as mcp-go gets it. From protocol 2026-07-28 on, a client is told of
// new prompts only if it has subscribed, and under that subscription's id. mcp-go does neither on stdio.
type subscriptionFilter struct {
	out io.Writer

	mu sync.Mutex
	// shookHands is true of an earlier protocol.
	shookHands bool
	id         json.RawMessage
}

func (f *subscriptionFilter) overhear(m message) {
	var params struct {
		Notifications mcp.SubscriptionFilter
		RequestID     json.RawMessage
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	switch method := mcp.MCPMethod(m.Method); {
	case method == mcp.MethodInitialize:
		f.shookHands = true
	case json.Unmarshal(m.Params, &params) != nil:
	case method == mcp.MethodSubscriptionsListen && params.Notifications.PromptsListChanged:
		f.id = m.ID
	case method == mcp.MethodNotificationCancelled && bytes.Equal(params.RequestID, f.id):
		f.id = nil
	}
}

// Write takes one whole message.
func (f *subscriptionFilter) Write(p []byte) (int, error) {
	f.mu.Lock()
	shookHands, id := f.shookHands, f.id
	f.mu.Unlock()
	const news = mcp.MethodNotificationPromptsListChanged
	var m message
	if shookHands || !bytes.Contains(p, []byte(news)) || json.Unmarshal(p, &m) != nil || m.Method != news {
		return f.out.Write(p)
	}
	if id == nil {
		return len(p), nil
	}
	m.Params, _ = json.Marshal(map[string]any{"_meta": map[string]any{mcp.MetaKeySubscriptionID: id}})
	return len(p), json.NewEncoder(f.out).Encode(m)
}
