package server

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/json"
	"slices"
	"sync"
	"time"

	"github.com/mark3labs/mcp-go/mcp"
	mcpserver "github.com/mark3labs/mcp-go/server"

	"fastbrowser/approval"
	"fastbrowser/bridge/code"
	"fastbrowser/server/internal/controller"
)

// On protocol 2026-07-28 a server cannot ask in mid-call. It ends the request
// with the question and a token, and the client repeats the call with both the
// answer and the token. So a plan runs in a goroutine of its own, and its life
// is a chain of legs:
//
//	call ──leg──▶ question 1, answer ──leg──▶ question 2, answer ──leg──▶ result
//
// A token names the leg that its answer starts. The first request to bring it
// delivers the answer; any other only gets that leg's outcome. Thus a repeated
// request, which the protocol makes normal, never acts twice.

const (
	// maxQuestions is where clients stop repeating a call and throw instead,
	// which would hide from the agent what has been done.
	maxQuestions = 10
	// keptPlans is how many ended plans still answer a repeated request.
	keptPlans = 64
	// parallelWindow tells calls that were issued together from a call that was
	// issued after giving up on a question.
	parallelWindow = 2 * time.Second

	answerKey = "approval"
)

type parking struct {
	mu      sync.Mutex
	legs    map[string]*leg // by token
	running map[*parkedPlan]bool
	ended   []*parkedPlan // oldest first
}

type parkedPlan struct {
	parking *parking
	caller  string
	client  string // its name
	call    fingerprint
	cancel  context.CancelCauseFunc
	ended   chan struct{}

	// Guarded by parking.mu.
	tokens  []string
	tab     string // the one that it held at its latest question
	current *leg
	driver  controller.Caller // as of the latest request to start a leg
}

type leg struct {
	plan    *parkedPlan
	askedAt time.Time
	started bool                        // guarded by parking.mu
	answer  chan *mcp.ElicitationResult // nil is an answer that was left out
	over    chan struct{}
	outcome *mcp.CallToolResult // the next question or the result; set before over closes
}

// A fingerprint identifies a call's arguments however they were spelled.
type fingerprint struct {
	digest [sha256.Size]byte
	tab    string
}

func fingerprintOf(request mcp.CallToolRequest) fingerprint {
	canonical, _ := json.Marshal([]any{request.Params.Name, request.Params.Arguments}) // it came from JSON
	return fingerprint{sha256.Sum256(canonical), request.GetString("tab", "")}
}

func newParking() *parking {
	return &parking{legs: map[string]*leg{}, running: map[*parkedPlan]bool{}}
}

func newLeg(p *parkedPlan) *leg {
	return &leg{plan: p, askedAt: time.Now(), answer: make(chan *mcp.ElicitationResult, 1), over: make(chan struct{})}
}

// start runs work for as long as lifetime allows, and returns its first
// question or its result.
func (k *parking) start(ctx, lifetime context.Context, caller controller.Caller, request mcp.CallToolRequest,
	work func(context.Context, controller.Caller) *mcp.CallToolResult,
) *mcp.CallToolResult {
	planCtx, cancel := context.WithCancelCause(lifetime)
	p := &parkedPlan{parking: k, caller: caller.ID, client: clientName(ctx), call: fingerprintOf(request), cancel: cancel, ended: make(chan struct{}), driver: caller}
	first := newLeg(p)
	first.started, p.current = true, first

	k.mu.Lock()
	k.running[p] = true
	k.mu.Unlock()
	if ctx.Err() != nil {
		cancel(nil) // cancelled while queued: the plan must not get a head start
	}
	go func() {
		defer cancel(nil)
		k.finish(p, work(planCtx, controller.Caller{ID: caller.ID, Asker: p, Progress: p.report, Asking: p.holds, Dropped: p.dropped}))
	}()
	return first.drive(ctx)
}

// resume handles a request that brings a token.
func (k *parking) resume(ctx context.Context, caller controller.Caller, request mcp.CallToolRequest) *mcp.CallToolResult {
	k.mu.Lock()
	l := k.legs[request.Params.RequestState]
	k.mu.Unlock()
	if l == nil || l.plan.caller != caller.ID {
		return refuse(code.ApprovalExpired, "This answer belongs to no open question, so this request did nothing. Steps approved before it may have run: observe the page, then send a new plan.")
	}
	if l.plan.call != fingerprintOf(request) {
		return refuse(code.Invalid, "The arguments differ from those of the call that asked, so this request did nothing. Repeat that call unchanged, with the answer.")
	}

	k.mu.Lock()
	repeated := l.started
	if !repeated {
		l.started, l.plan.driver = true, caller
	}
	k.mu.Unlock()
	if repeated {
		return l.watch(ctx)
	}
	if ctx.Err() == nil {
		l.answer <- mcpserver.ElicitationResponse(request.Params.InputResponses, answerKey)
	}
	return l.drive(ctx)
}

// drive waits for l on behalf of the request that started it, whose
// cancellation is the plan's.
func (l *leg) drive(ctx context.Context) *mcp.CallToolResult {
	select {
	case <-l.over:
	case <-ctx.Done():
	}
	if ctx.Err() != nil {
		l.plan.cancel(nil)
		<-l.plan.ended
	}
	return l.watch(context.WithoutCancel(ctx))
}

func (l *leg) watch(ctx context.Context) *mcp.CallToolResult {
	select {
	case <-l.over:
		outcome := *l.outcome // mcp-go writes to the result it is given
		return &outcome
	case <-ctx.Done():
		return mcp.NewToolResultError("This repeated request was cancelled. The plan was not: observe the page.")
	}
}

// withdrawAbandoned ends the plans whose questions a new call shows to be
// abandoned, and waits until their lanes are free. Between legs no request is
// open, so a client that gives up has nothing to cancel.
func (k *parking) withdrawAbandoned(ctx context.Context, caller string, request mcp.CallToolRequest) {
	k.mu.Lock()
	var abandoned []*parkedPlan
	for p := range k.running {
		if p.caller != caller || p.current.started {
			continue
		}
		if p.isAbandonedBy(fingerprintOf(request)) {
			p.cancel(nil)
			abandoned = append(abandoned, p)
		}
	}
	k.mu.Unlock()
	for _, p := range abandoned {
		select {
		case <-p.ended:
		case <-ctx.Done():
		}
	}
}

func (p *parkedPlan) isAbandonedBy(call fingerprint) bool {
	later := time.Since(p.current.askedAt) >= parallelWindow
	if call.tab == "new" {
		return later && call == p.call
	}
	return call == p.call || later && slices.Contains([]string{"", p.call.tab, p.tab}, call.tab)
}

func (k *parking) finish(p *parkedPlan, result *mcp.CallToolResult) {
	k.mu.Lock()
	defer k.mu.Unlock()
	p.current.end(result)
	close(p.ended)
	delete(k.running, p)
	if len(p.tokens) == 0 {
		return
	}
	if k.ended = append(k.ended, p); len(k.ended) > keptPlans {
		for _, token := range k.ended[0].tokens {
			delete(k.legs, token)
		}
		k.ended = slices.Delete(k.ended, 0, 1)
	}
}

func (l *leg) end(outcome *mcp.CallToolResult) {
	l.outcome = outcome
	close(l.over)
}

// CanAsk reports whether the client will take another question.
func (p *parkedPlan) CanAsk() error {
	p.parking.mu.Lock()
	defer p.parking.mu.Unlock()
	if len(p.tokens) >= maxQuestions {
		return approval.ErrLimit
	}
	return nil
}

// Ask ends the current leg with the question, and waits for the next to start.
func (p *parkedPlan) Ask(ctx context.Context, prompt approval.Prompt) (approval.Decision, error) {
	for {
		if err := p.CanAsk(); err != nil {
			return approval.Deny, err
		}
		select {
		case answer := <-p.park(prompt).answer:
			if answer != nil {
				return decisionIn(answer), nil
			}
		case <-ctx.Done():
			// Nobody is waiting for a result. Cancelling makes the controller
			// tell the caller's next call what this one did.
			p.cancel(approval.ErrExpired)
			return approval.Deny, ctx.Err()
		}
	}
}

func (p *parkedPlan) park(prompt approval.Prompt) *leg {
	token, next := rand.Text(), newLeg(p)
	question := mcpserver.NewInputRequestBuilder(token).Elicit(answerKey, decisionForm(prompt, p.client)).ToolResult()

	p.parking.mu.Lock()
	defer p.parking.mu.Unlock()
	p.parking.legs[token] = next
	p.tokens = append(p.tokens, token)
	p.current.end(question)
	p.current = next
	return next
}

func (p *parkedPlan) holds(tab string) {
	p.parking.mu.Lock()
	defer p.parking.mu.Unlock()
	p.tab = tab
}

func (p *parkedPlan) report(done, total int, message string) {
	p.latestDriver().Progress(done, total, message)
}

func (p *parkedPlan) dropped() bool { return p.latestDriver().Dropped() }

func (p *parkedPlan) latestDriver() controller.Caller {
	p.parking.mu.Lock()
	defer p.parking.mu.Unlock()
	return p.driver
}
