package server

import (
	"context"
	"sync"
	"time"

	"github.com/mark3labs/mcp-go/mcp"
)

// heartbeatInterval is well inside the 60 s after which many clients give up
// on a silent call.
const heartbeatInterval = 10 * time.Second

// A progressReporter sends one request's progress notifications, and repeats
// the last one while nothing happens, as when the person is thinking.
type progressReporter struct {
	mu          sync.Mutex
	send        func(params map[string]any) // nil if unwanted or stopped
	heartbeat   *time.Timer
	done, total int
	repeats     int // notifications sent since done last grew
	message     string
}

func (s *service) startProgress(ctx context.Context, request mcp.CallToolRequest) *progressReporter {
	meta := request.Params.Meta
	if meta == nil || meta.ProgressToken == nil {
		return &progressReporter{}
	}
	return newProgressReporter(func(params map[string]any) {
		if ctx.Err() != nil {
			return
		}
		params["progressToken"] = meta.ProgressToken
		// Progress is a courtesy: a plan does not stop because it was lost.
		if s.direct != nil {
			_ = s.direct.post(callerID(ctx), nil, mcp.MethodNotificationProgress, params)
		} else {
			_ = s.mcp.SendNotificationToClient(ctx, string(mcp.MethodNotificationProgress), params)
		}
	})
}

func newProgressReporter(send func(params map[string]any)) *progressReporter {
	p := &progressReporter{send: send, message: "Working"}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.heartbeat = time.AfterFunc(heartbeatInterval, func() {
		p.mu.Lock()
		defer p.mu.Unlock()
		p.notify()
	})
	return p
}

func (p *progressReporter) report(done, total int, message string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if done > p.done {
		p.done, p.repeats = done, 0
	}
	p.total, p.message = total, message
	p.notify()
}

func (p *progressReporter) notify() {
	if p.send == nil {
		return
	}
	// The protocol wants every value above the last, so repeats creep towards
	// the next whole step without reaching it.
	creep := float64(p.repeats) / float64(p.repeats+100)
	params := map[string]any{"progress": float64(p.done) + creep, "message": p.message}
	if p.total > 0 {
		params["total"] = p.total
	}
	p.repeats++
	p.send(params)
	p.heartbeat.Reset(heartbeatInterval)
}

func (p *progressReporter) stop() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.send != nil {
		p.heartbeat.Stop()
		p.send = nil
	}
}
