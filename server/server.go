// Package server offers fast-browser's two tools over MCP: on standard input
// and output, on SSE, or on Streamable HTTP.
//
// It knows who is calling, how that caller's person can be asked, and when a
// caller has gone. What the tools do is the [Controller]'s business.
package server

import (
	"cmp"
	"context"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"log/slog"
	"regexp"
	"runtime/debug"

	"github.com/mark3labs/mcp-go/mcp"
	mcpserver "github.com/mark3labs/mcp-go/server"

	"fastbrowser/approval"
	"fastbrowser/bridge/code"
	"fastbrowser/server/internal/controller"
	"fastbrowser/server/internal/result"
)

// A Controller carries out tool calls. Observe and Run must return soon after
// their context ends.
type Controller interface {
	Observe(ctx context.Context, caller controller.Caller, args json.RawMessage) result.Reply
	Run(ctx context.Context, caller controller.Caller, args json.RawMessage) result.Reply
	// Forget is called once a caller has gone and its calls have returned.
	Forget(callerID string)
}

// Options are what every transport needs.
type Options struct {
	Controller Controller
	MaxSteps   int            // the plan length that the run tool advertises
	Version    string         // reported to clients
	Fallback   approval.Asker // asks on behalf of clients without elicitation; may be nil
	Logger     *slog.Logger   // may be nil

	// Off is what the tools do not offer.
	Off Off
	// FlowDir, if set, is the folder whose flows are offered as prompts.
	FlowDir string
	// OnlyFallback has Fallback ask on behalf of every client.
	OnlyFallback bool
}

// A service is the two tools on one transport.
type service struct {
	Options
	mcp      *mcpserver.MCPServer
	callers  *callers
	parking  *parking
	slots    chan struct{}
	receipts receipts
	prompts  flowPrompts

	// direct is nil on Streamable HTTP, where a message to the client must
	// travel on its call's own response.
	direct *directLine
}

func newService(ctx context.Context, options Options) *service {
	options.Logger = cmp.Or(options.Logger, slog.New(slog.DiscardHandler))
	s := &service{
		Options: options,
		callers: newCallers(ctx),
		parking: newParking(),
		slots:   make(chan struct{}, maxCalls),
	}

	hooks := &mcpserver.Hooks{}
	hooks.AddBeforeCallTool(noteRequestID)
	hooks.AddOnRegisterSession(func(_ context.Context, session mcpserver.ClientSession) {
		s.callers.arrive(session.SessionID())
	})
	hooks.AddOnUnregisterSession(func(_ context.Context, session mcpserver.ClientSession) {
		s.callers.leave(session.SessionID(), s.Controller.Forget)
	})
	s.mcp = mcpserver.NewMCPServer("fast-browser", options.Version,
		mcpserver.WithInstructions(instructions),
		mcpserver.WithToolCapabilities(false),
		mcpserver.WithPromptCapabilities(true),
		mcpserver.WithHooks(hooks),
	)
	s.watchFlows(hooks)
	s.mcp.AddTool(observeTool(options.Off), s.observe)
	s.mcp.AddTool(runTool(options.MaxSteps, options.Off), s.run)
	return s
}

// close cancels every call and waits for it.
func (s *service) close() { s.callers.close() }

func (s *service) observe(ctx context.Context, request mcp.CallToolRequest) (*mcp.CallToolResult, error) {
	return s.handle(ctx, request, s.Controller.Observe, false), nil
}

func (s *service) run(ctx context.Context, request mcp.CallToolRequest) (*mcp.CallToolResult, error) {
	return s.handle(ctx, request, s.Controller.Run, true), nil
}

type toolFunc func(context.Context, controller.Caller, json.RawMessage) result.Reply

func (s *service) handle(ctx context.Context, request mcp.CallToolRequest, tool toolFunc, mayAsk bool) *mcp.CallToolResult {
	args := request.Params.RawArguments
	if len(args) == 0 || string(args) == "null" {
		args = json.RawMessage("{}")
	}
	progress := s.startProgress(ctx, request)
	defer progress.stop()

	id := callerID(ctx)
	receipt := s.receipts.open(id, request)
	defer receipt.close(ctx)
	caller := controller.Caller{ID: id, Asker: s.Fallback, Progress: progress.report, Dropped: receipt.isDropped}
	if request.Params.RequestState != "" {
		return s.parking.resume(ctx, caller, request)
	}

	lifetime, release, refusal := s.admit(id)
	if refusal != nil {
		return refusal
	}
	s.parking.withdrawAbandoned(ctx, id, request)

	elicits, client := canElicit(ctx) && !s.OnlyFallback, clientName(ctx)
	if mayAsk && elicits && mcpserver.IsModernRequest(ctx) {
		return s.parking.start(ctx, lifetime, caller, request, func(ctx context.Context, caller controller.Caller) *mcp.CallToolResult {
			defer release()
			caller.Asker = s.timed(caller.Asker, client)
			return s.call(ctx, tool, caller, args)
		})
	}

	defer release()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(lifetime, cancel)()
	if elicits {
		caller.Asker = s.timed(midCallAsker{s, ctx}, client)
	}
	return s.call(ctx, tool, caller, args)
}

// admit counts a call in. The context ends when the caller or the server goes.
func (s *service) admit(id string) (lifetime context.Context, release func(), refusal *mcp.CallToolResult) {
	select {
	case s.slots <- struct{}{}:
	default:
		return nil, nil, refuse(code.Busy, fmt.Sprintf("The server is at its limit of %d calls at once. Try again when one has finished.", maxCalls))
	}
	lifetime, done, ok := s.callers.enter(id)
	if !ok {
		<-s.slots
		return nil, nil, refuse(code.Invalid, "This MCP session has ended. Connect again.")
	}
	return lifetime, func() { <-s.slots; done() }, nil
}

// call runs a tool. A panic becomes a failure that claims nothing about the page.
func (s *service) call(ctx context.Context, tool toolFunc, caller controller.Caller, args json.RawMessage) (answer *mcp.CallToolResult) {
	defer func() {
		if fault := recover(); fault != nil {
			s.Logger.Error("tool call panicked", "panic", fault, "stack", string(debug.Stack()))
			answer = mcp.NewToolResultError("fast-browser hit an internal error, described in its log. Input may have been sent: inspect the page, do not retry.")
		}
	}()
	reply := tool(ctx, caller, args)
	if run, ok := reply.Structured.(result.Result); ok && run.Saved != "" {
		s.offerFlows()
	}
	answer = toolResult(reply)
	if len(reply.JPEG) > 0 && dropsPictures.MatchString(clientName(ctx)) {
		answer.StructuredContent = nil
	}
	return answer
}

// dropsPictures names the clients that show their model nothing but a result's structuredContent, if it has any.
var dropsPictures = regexp.MustCompile(`(?i)^codex|visual studio code|vscode|^code - oss`)

func refuse(code, message string) *mcp.CallToolResult {
	return toolResult(result.Refusal(code, message))
}

func toolResult(reply result.Reply) *mcp.CallToolResult {
	answer := mcp.NewToolResultStructured(reply.Structured, reply.Text)
	answer.IsError = reply.Failed
	if len(reply.JPEG) > 0 {
		answer.Content = append(answer.Content, mcp.NewImageContent(base64.StdEncoding.EncodeToString(reply.JPEG), "image/jpeg"))
	}
	return answer
}
