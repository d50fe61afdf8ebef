package server

import (
	"encoding/json"
	"io"
	"regexp"
	"slices"
	"sync"

	"github.com/mark3labs/mcp-go/mcp"
)

// keptCancellations bounds those that came after their answer, and so are never used up.
const keptCancellations = 1024

// answerStart is how mcp-go begins a response.
var answerStart = regexp.MustCompile(`^\{"jsonrpc":"2\.0","id":(-?\d+|"(?:[^"\\]|\\.)*"),"(?:result|error)"`)

// An answerFilter is the output as mcp-go gets it. It leaves out the answer to a
// cancelled request, which mcp-go writes although the protocol forbids it on stdio.
type answerFilter struct {
	out io.Writer

	mu        sync.Mutex
	cancelled []string // request ids, oldest first
}

// overhear must be given each message before mcp-go is, whenever isWaiting or it is a cancellation.
func (f *answerFilter) overhear(m message) {
	var params struct{ RequestID mcp.RequestId }
	switch {
	case m.Method == string(mcp.MethodNotificationCancelled) && json.Unmarshal(m.Params, &params) == nil:
		f.mu.Lock()
		defer f.mu.Unlock()
		f.cancelled = append(f.cancelled[max(0, len(f.cancelled)+1-keptCancellations):], params.RequestID.String())
	case m.Method != "":
		f.take(m.ID) // a new request may use the id again
	}
}

func (f *answerFilter) isWaiting() bool {
	f.mu.Lock()
	defer f.mu.Unlock()
	return len(f.cancelled) > 0
}

func (f *answerFilter) take(rawID []byte) (wasCancelled bool) {
	var id mcp.RequestId
	if json.Unmarshal(rawID, &id) != nil {
		return false
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	before := len(f.cancelled)
	f.cancelled = slices.DeleteFunc(f.cancelled, func(known string) bool { return known == id.String() })
	return len(f.cancelled) < before
}

// Write takes one whole message.
func (f *answerFilter) Write(p []byte) (int, error) {
	if match := answerStart.FindSubmatch(p); match != nil && f.take(match[1]) {
		return len(p), nil
	}
	return f.out.Write(p)
}
