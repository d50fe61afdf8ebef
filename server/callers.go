package server

import (
	"context"
	"sync"

	mcpserver "github.com/mark3labs/mcp-go/server"
)

// tokenHolder is the caller of HTTP requests that have no session, as on
// protocol 2026-07-28: all that is known of them is the bearer token.
const tokenHolder = "bearer-token"

// callerID names the caller of a request. On stdio every request has the
// process's one session.
func callerID(ctx context.Context) string {
	if session := mcpserver.ClientSessionFromContext(ctx); session != nil && session.SessionID() != "" {
		return session.SessionID()
	}
	return tokenHolder
}

// callers ties each call to the life of its caller. mcp-go leaves calls running
// when an SSE stream breaks or an HTTP session is deleted.
type callers struct {
	server context.Context
	stop   context.CancelFunc
	busy   sync.WaitGroup // every call and every farewell

	mu      sync.Mutex
	present map[string]*presence
}

type presence struct {
	lifetime context.Context
	end      context.CancelFunc
	calls    sync.WaitGroup
}

func newCallers(ctx context.Context) *callers {
	c := &callers{present: map[string]*presence{}}
	c.server, c.stop = context.WithCancel(ctx)
	c.arrive(tokenHolder)
	return c
}

func (c *callers) arrive(id string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.server.Err() == nil && c.present[id] == nil {
		p := &presence{}
		p.lifetime, p.end = context.WithCancel(c.server)
		c.present[id] = p
	}
}

// enter begins a call, unless its caller has gone.
func (c *callers) enter(id string) (lifetime context.Context, done func(), ok bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	p := c.present[id]
	if p == nil {
		return nil, nil, false
	}
	p.calls.Add(1)
	c.busy.Add(1)
	return p.lifetime, func() { p.calls.Done(); c.busy.Done() }, true
}

// leave cancels a caller's calls. It forgets the caller only when they have
// returned, because a cancelled call leaves a record behind.
func (c *callers) leave(id string, forget func(id string)) {
	c.mu.Lock()
	defer c.mu.Unlock()
	p := c.present[id]
	if p == nil {
		return
	}
	delete(c.present, id)
	p.end()
	c.busy.Go(func() {
		p.calls.Wait()
		forget(id)
	})
}

// close cancels all calls, admits no more, and waits.
func (c *callers) close() {
	c.mu.Lock()
	c.stop()
	clear(c.present)
	c.mu.Unlock()
	c.busy.Wait()
}
