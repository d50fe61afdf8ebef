package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/mark3labs/mcp-go/client"
	"github.com/mark3labs/mcp-go/client/transport"
	"github.com/mark3labs/mcp-go/mcp"

	"fastbrowser/approval"
	"fastbrowser/server"
	"fastbrowser/server/internal/result"
)

// call returns a tool's answer as it came over the wire.
func call[T any](ctx context.Context, agent *client.Client, tool string, args object) (answer T, err error) {
	reply, err := agent.CallTool(ctx, mcp.CallToolRequest{Params: mcp.CallToolParams{Name: tool, Arguments: args}})
	if err != nil {
		return answer, fmt.Errorf("%s: %w", tool, err)
	}
	encoded, _ := json.Marshal(reply.StructuredContent) // it came from JSON
	err = json.Unmarshal(encoded, &answer)
	return answer, err
}

// failure is the demo's exit, unless the run was completed.
func failure(run result.Result) error {
	if code := exitCode(run); code != 0 {
		return exit{code, errors.New(inert(cmp.Or(run.Error, &result.Error{}).Message))}
	}
	return nil
}

// connect joins an MCP client to the server's stdio transport, through pipes.
func connect(ctx context.Context, options server.Options, person client.ElicitationHandler) (agent *client.Client, disconnect func(), err error) {
	serverIn, clientOut := io.Pipe()
	clientIn, serverOut := io.Pipe()
	go func() {
		err := server.ServeStdio(ctx, options, serverIn, serverOut)
		serverIn.CloseWithError(err)
		serverOut.CloseWithError(err)
	}()

	agent = client.NewClient(transport.NewIO(clientIn, clientOut, nil), client.WithElicitationHandler(person))
	disconnect = func() {
		agent.Close()
		_, _ = io.Copy(io.Discard, clientIn) // until the server has finished
	}
	if err = agent.Start(ctx); err == nil {
		_, err = agent.Initialize(ctx, mcp.InitializeRequest{Params: mcp.InitializeParams{ClientInfo: mcp.Implementation{Name: "demo", Version: options.Version}}})
	}
	if err != nil {
		disconnect()
		return nil, nil, err
	}
	return agent, disconnect, nil
}

// A demoPerson answers the server's questions: at the terminal if there is one.
type demoPerson struct {
	terminal *terminal
	// wholeJob makes the answer plan, where there is nobody to give one.
	wholeJob bool
}

func (p *demoPerson) Elicit(ctx context.Context, request mcp.ElicitationRequest) (*mcp.ElicitationResult, error) {
	decision := approval.Once
	if p.terminal != nil {
		var err error
		decision, err = p.terminal.choose(ctx, request.Params.Message, []approval.Choice{
			{Decision: approval.Deny, Label: "deny"}, {Decision: approval.Once, Label: "once"},
			{Decision: approval.Plan, Label: "plan"}, {Decision: approval.Routine, Label: "routine"}, {Decision: approval.Site, Label: "site"},
		})
		if err != nil {
			return nil, err
		}
	} else {
		if p.wholeJob {
			decision = approval.Plan
		}
		headline, _, _ := strings.Cut(request.Params.Message, "\n")
		fmt.Println(faint.paint("  " + headline + " > " + string(decision)))
	}
	return &mcp.ElicitationResult{ElicitationResponse: mcp.ElicitationResponse{
		Action:  mcp.ElicitationResponseActionAccept,
		Content: object{"decision": decision},
	}}, nil
}
