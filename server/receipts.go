package server

import (
	"context"
	"encoding/json"
	"net/http"
	"slices"
	"sync"
	"time"

	"github.com/mark3labs/mcp-go/mcp"
)

// A cancellation can cross its result on the wire. The client then drops the
// result, and mcp-go the cancellation, so that nobody knows what the call did.
// Receipts remember recent calls, for the controller to tell the next one.
//
// Some clients also cancel calls whose results they have read: the TypeScript
// SDK does whenever a call's abort signal fires, however late. So a cancellation
// that follows its result counts only if it is prompt and not a habit.

const (
	longestCrossing = 5 * time.Second
	keptReceipts    = 2 * maxCalls

	// requestIDHeader takes a call's id from the hook that has it to the handler that needs it.
	requestIDHeader = "Fast-Browser-Request-Id"
)

type receipts struct {
	mu     sync.Mutex
	recent []*receipt // oldest first
}

// A receipt is for one tool call. Its book's mutex guards the fields from answered on.
type receipt struct {
	book            *receipts
	caller, request string

	answered time.Time
	// cancelledLate is what the client said; dropped, what is believed.
	cancelledLate, dropped bool
}

func noteRequestID(_ context.Context, id any, request *mcp.CallToolRequest) {
	if request.Header = request.Header.Clone(); request.Header == nil {
		request.Header = http.Header{}
	}
	request.Header.Set(requestIDHeader, mcp.NewRequestId(id).String())
}

func (b *receipts) open(caller string, request mcp.CallToolRequest) *receipt {
	r := &receipt{book: b, caller: caller, request: request.Header.Get(requestIDHeader)}
	b.mu.Lock()
	defer b.mu.Unlock()
	b.recent = append(b.recent[max(0, len(b.recent)+1-keptReceipts):], r)
	return r
}

// close notes that the result is on its way, unless the request has ended.
func (r *receipt) close(request context.Context) {
	r.book.mu.Lock()
	defer r.book.mu.Unlock()
	r.answered, r.dropped = time.Now(), r.dropped || request.Err() != nil
}

func (r *receipt) isDropped() bool {
	r.book.mu.Lock()
	defer r.book.mu.Unlock()
	return r.dropped
}

// overhear must be given each of a caller's messages before mcp-go is.
func (b *receipts) overhear(caller string, m message) {
	var params struct{ RequestID mcp.RequestId }
	if m.Method != string(mcp.MethodNotificationCancelled) || json.Unmarshal(m.Params, &params) != nil {
		return
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	own := slices.DeleteFunc(slices.Clone(b.recent), func(r *receipt) bool { return r.caller != caller })
	for i, r := range slices.Backward(own) {
		if r.request == params.RequestID.String() {
			r.cancelledLate = !r.answered.IsZero()
			habit := i > 0 && own[i-1].cancelledLate
			r.dropped = r.dropped || !r.cancelledLate || !habit && time.Since(r.answered) < longestCrossing
			return
		}
	}
}
