package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"strings"
	"sync/atomic"
	"time"

	"github.com/mark3labs/mcp-go/client"
	"github.com/mark3labs/mcp-go/client/transport"
	"github.com/mark3labs/mcp-go/mcp"

	"fastbrowser/examples/oracle"
)

// A session is an MCP server on stdio. It counts the calls made to it and the
// text that they return.
type session struct {
	cmd          *exec.Cmd
	client       *client.Client
	trace        io.Writer
	tools        []json.RawMessage // as they came over the wire
	calls, bytes atomic.Int64
}

// connect starts a server and lists its tools.
func connect(ctx context.Context, cmd *exec.Cmd, trace io.Writer) (*session, error) {
	stdin, err1 := cmd.StdinPipe()
	stdout, err2 := cmd.StdoutPipe()
	cmd.Stderr, cmd.WaitDelay = trace, time.Second
	if err := errors.Join(err1, err2, cmd.Start()); err != nil {
		return nil, err
	}
	s := &session{cmd: cmd, trace: trace}
	// The newest revision that all the servers speak.
	s.client = client.NewClient(transport.NewIO(stdout, stdin, nil), client.WithProtocolVersion("2025-11-25"))
	err := s.client.Start(ctx)
	if err == nil {
		err = s.handshake(ctx)
	}
	if err != nil {
		s.close()
		return nil, err
	}
	return s, nil
}

func (s *session) handshake(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, oracle.Patience)
	defer cancel()
	hello := mcp.InitializeParams{ClientInfo: mcp.Implementation{Name: "bench", Version: "1"}}
	if _, err := s.client.Initialize(ctx, mcp.InitializeRequest{Params: hello}); err != nil {
		return err
	}
	// Client.ListTools would drop the members that it does not know, and so their bytes.
	for params := (object{}); ; {
		id := mcp.NewRequestId(fmt.Sprint("tools-", len(s.tools)))
		reply, err := s.client.GetTransport().SendRequest(ctx, transport.JSONRPCRequest{JSONRPC: "2.0", ID: id, Method: "tools/list", Params: params})
		if err != nil {
			return err
		}
		if reply.Error != nil {
			return reply.Error.AsError()
		}
		var page struct {
			Tools      []json.RawMessage
			NextCursor string
		}
		err = json.Unmarshal(reply.Result, &page)
		s.tools = append(s.tools, page.Tools...)
		if err != nil || page.NextCursor == "" {
			return err
		}
		params = object{"cursor": page.NextCursor}
	}
}

// call returns a tool's text. A result that is marked as an error is one.
func (s *session) call(ctx context.Context, tool string, args object) (string, error) {
	began := time.Now()
	result, err := s.client.CallTool(ctx, mcp.CallToolRequest{Params: mcp.CallToolParams{Name: tool, Arguments: args}})
	if err != nil {
		return "", fmt.Errorf("%s: %w", tool, err)
	}
	var parts []string
	for _, content := range result.Content {
		if part, ok := mcp.AsTextContent(content); ok {
			parts = append(parts, part.Text)
		}
	}
	text := strings.Join(parts, "\n")
	s.calls.Add(1)
	s.bytes.Add(int64(len(text)))
	fmt.Fprintf(s.trace, "-> %s %v (%s)\n%.1000s\n", tool, args, formatTime(time.Since(began)), text)
	if result.IsError {
		return "", fmt.Errorf("%s: %s", tool, text)
	}
	return text, nil
}

func (s *session) close() {
	_ = s.client.Close() // closes the server's input, which ends it
	reap(s.cmd)
}
