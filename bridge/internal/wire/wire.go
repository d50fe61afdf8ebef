// Package wire is a small DevTools client over a chromedp transport.
//
// chromedp's own client blocks on each command and enables eight domains in
// every tab. Here a command is sent without waiting, so that several share one
// round trip and keep their order, and nothing is enabled unasked.
package wire

import (
	"context"
	"errors"
	"sync"

	"github.com/chromedp/cdproto"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/cdp/jsonv2"
	"github.com/chromedp/cdproto/target"
	"github.com/chromedp/chromedp"
)

var (
	// ErrClosed means that the connection has ended.
	ErrClosed = errors.New("the connection to the browser has ended")
	// ErrDetached means that the session ended before the reply came.
	ErrDetached = errors.New("the session has ended")
)

// Event is a notification from the browser.
type Event struct {
	Session Session
	Method  string
	params  jsonv2.Value
}

// On calls handle if e is the given kind of event.
func On[E any](e Event, kind cdp.Event[E], handle func(E)) {
	var params E
	if e.Method == kind.Method && jsonv2.Unmarshal(e.params, &params, chromedp.DefaultUnmarshalOptions) == nil {
		handle(params)
	}
}

// Conn is a connection to a browser.
type Conn struct {
	transport chromedp.Transport
	wake      chan struct{}
	closed    chan struct{}
	loops     sync.WaitGroup

	mu      sync.Mutex
	lastID  int64
	outbox  []*cdproto.Message
	waiting map[int64]*reply // nil once closed
}

// New takes over the transport. Nothing moves until Start.
func New(transport chromedp.Transport) *Conn {
	return &Conn{
		transport: transport,
		wake:      make(chan struct{}, 1),
		closed:    make(chan struct{}),
		waiting:   map[int64]*reply{},
	}
}

// Start delivers events to handle, in order with replies. handle may send
// commands but must not wait for them.
func (c *Conn) Start(handle func(Event)) {
	c.loops.Go(func() { c.read(handle) })
	c.loops.Go(c.write)
}

// Closed is closed when the connection has ended.
func (c *Conn) Closed() <-chan struct{} { return c.closed }

// Close ends the connection and waits for its goroutines.
func (c *Conn) Close() {
	c.fail()
	c.loops.Wait()
}

// Session addresses one target, or with an empty id the browser itself.
func (c *Conn) Session(id target.SessionID) Session { return Session{c, id} }

func (c *Conn) fail() {
	c.mu.Lock()
	waiting := c.waiting
	c.waiting = nil
	c.mu.Unlock()
	if waiting == nil {
		return
	}
	close(c.closed)
	for _, r := range waiting {
		r.finish(nil, ErrClosed)
	}
	_ = c.transport.Close()
}

func (c *Conn) read(handle func(Event)) {
	defer c.fail()
	for {
		var msg cdproto.Message
		if c.transport.Read(context.Background(), &msg) != nil {
			return
		}
		if msg.ID == 0 {
			event := Event{c.Session(msg.SessionID), string(msg.Method), msg.Params}
			handle(event)
			On(event, target.DetachedFromTarget, func(e target.EventDetachedFromTarget) { c.Session(e.SessionID).Abandon() })
			continue
		}
		c.mu.Lock()
		r := c.waiting[msg.ID]
		delete(c.waiting, msg.ID)
		c.mu.Unlock()
		switch {
		case r == nil:
		case msg.Error != nil:
			r.finish(nil, msg.Error)
		default:
			r.finish(msg.Result, nil)
		}
	}
}

// write has a goroutine of its own so that a browser that has stopped reading
// blocks no caller.
func (c *Conn) write() {
	for {
		select {
		case <-c.closed:
			return
		case <-c.wake:
		}
		c.mu.Lock()
		batch := c.outbox
		c.outbox = nil
		c.mu.Unlock()
		for _, msg := range batch {
			if c.transport.Write(context.Background(), msg) != nil {
				c.fail()
				return
			}
		}
	}
}

// Session is where commands go. Sessions can be compared.
type Session struct {
	conn *Conn
	ID   target.SessionID
}

// Abandon fails the session's open commands, which a crashed or detached target never answers.
func (s Session) Abandon() {
	var orphans []*reply
	s.conn.mu.Lock()
	for id, r := range s.conn.waiting {
		if r.session == s.ID {
			orphans = append(orphans, r)
			delete(s.conn.waiting, id)
		}
	}
	s.conn.mu.Unlock()
	for _, r := range orphans {
		r.finish(nil, ErrDetached)
	}
}

type reply struct {
	session target.SessionID
	then    func()
	done    chan struct{}
	result  jsonv2.Value
	err     error
}

func (r *reply) finish(result jsonv2.Value, err error) {
	r.result, r.err = result, err
	if r.then != nil && !errors.Is(err, ErrClosed) && !errors.Is(err, ErrDetached) {
		r.then()
	}
	close(r.done)
}

// Pending is a command that has been sent.
type Pending[R any] struct{ reply *reply }

// Send queues a command and returns at once.
func Send[P, R any](s Session, command cdp.Command[P, R], params P) Pending[R] {
	return SendThen(s, command, params, nil)
}

// SendThen is Send, and also hands the browser's answer to then, in order with events.
func SendThen[P, R any](s Session, command cdp.Command[P, R], params P, then func(R, error)) Pending[R] {
	r := &reply{session: s.ID, done: make(chan struct{})}
	pending := Pending[R]{r}
	encoded, err := jsonv2.Marshal(params, chromedp.DefaultMarshalOptions)
	if err != nil {
		r.finish(nil, err)
		return pending
	}
	if then != nil {
		r.then = func() { then(pending.Result()) }
	}
	c := s.conn
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.waiting == nil {
		r.finish(nil, ErrClosed)
		return pending
	}
	c.lastID++
	c.waiting[c.lastID] = r
	c.outbox = append(c.outbox, &cdproto.Message{ID: c.lastID, SessionID: s.ID, Method: cdproto.MethodType(command.Method), Params: encoded})
	select {
	case c.wake <- struct{}{}:
	default:
	}
	return pending
}

// Done is closed when Result may be called.
func (p Pending[R]) Done() <-chan struct{} { return p.reply.done }

// Result decodes the answer.
func (p Pending[R]) Result() (R, error) {
	var result R
	if p.reply.err != nil {
		return result, p.reply.err
	}
	err := jsonv2.Unmarshal(p.reply.result, &result, chromedp.DefaultUnmarshalOptions)
	return result, err
}

// Wait blocks for the answer.
func (p Pending[R]) Wait(ctx context.Context) (R, error) {
	select {
	case <-p.reply.done:
		return p.Result()
	case <-ctx.Done():
		var none R
		return none, ctx.Err()
	}
}
