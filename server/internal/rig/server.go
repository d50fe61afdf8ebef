package rig

import (
	"context"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/mark3labs/mcp-go/client"
	"github.com/mark3labs/mcp-go/client/transport"
	"github.com/mark3labs/mcp-go/mcp"
)

// A Person answers the nth question, counting from 1, with a decision such as
// "once" or "deny".
type Person func(n int, message string) (decision string)

// Always gives one answer to everything.
func Always(decision string) Person { return func(int, string) string { return decision } }

// An Option changes how a server is started.
type Option func(*setup)

type setup struct {
	program   string
	args, env []string
	person    Person
	modern    bool
}

func newSetup(options []Option) setup {
	s := setup{person: Always("once")}
	for _, option := range options {
		option(&s)
	}
	return s
}

// Program runs this in place of the working tree's binary.
func Program(path string) Option { return func(s *setup) { s.program = path } }

// Flags adds command-line arguments.
func Flags(args ...string) Option { return func(s *setup) { s.args = append(s.args, args...) } }

// Env adds NAME=value entries to the clean environment.
func Env(entries ...string) Option { return func(s *setup) { s.env = append(s.env, entries...) } }

// Answer replaces the person who always says "once". With nil, the client
// offers no elicitation.
func Answer(person Person) Option { return func(s *setup) { s.person = person } }

// Modern makes the client speak protocol 2026-07-28.
func Modern() Option { return func(s *setup) { s.modern = true } }

// Attach connects the server to chrome and allows the origins.
func Attach(chrome *Chrome, origins ...string) Option {
	return Flags("--cdp-url", chrome.Endpoint, "--allow-origin", strings.Join(origins, ","))
}

// A Server is fast-browser with a client connected.
type Server struct {
	*process
	Client *client.Client

	person Person
	asked  []string // guarded by the process's mutex
}

// Start runs the binary. The test fails if it races or panics, and shows its
// log if it fails for any reason.
func Start(t testing.TB, options ...Option) *Server {
	t.Helper()
	setup := newSetup(options)
	p, stdin, stdout := startProcess(t, setup)
	return p.connect(setup, orderly{transport.NewIO(stdout, stdin, nil)})
}

// StartHTTP runs the binary on Streamable HTTP, and connects so many callers to it.
func StartHTTP(t testing.TB, callers int, options ...Option) (servers []*Server) {
	t.Helper()
	const token = "a-token-for-these-tests-only"
	setup := newSetup(append([]Option{Flags("--transport", "http", "--listen", "0"), Env("FAST_BROWSER_TOKEN=" + token)}, options...))
	p, _, _ := startProcess(t, setup)
	t.Cleanup(func() { _ = p.Process.Signal(os.Interrupt) })
	var url string
	Until(t, "the server listens", func() bool {
		url = regexp.MustCompile(`http://\S+/mcp`).FindString(p.Log())
		return url != ""
	})
	for range callers {
		line, err := transport.NewStreamableHTTP(url, transport.WithHTTPHeaders(map[string]string{"Authorization": "Bearer " + token}))
		if err != nil {
			t.Fatal(err)
		}
		servers = append(servers, p.connect(setup, line))
	}
	return servers
}

func (p *process) connect(setup setup, line transport.Interface) *Server {
	p.t.Helper()
	s := &Server{process: p, person: setup.person}
	// mcp-go counts requests, not questions: ten questions take eleven.
	options := []client.ClientOption{client.WithMaxInputRoundTrips(11)}
	if !setup.modern {
		options = append(options, client.WithProtocolVersion("2025-11-25"))
	}
	if setup.person != nil {
		options = append(options, client.WithElicitationHandler(elicitor{s}))
	}
	s.Client = client.NewClient(line, options...)
	p.t.Cleanup(func() { s.Client.Close() })

	err := s.Client.Start(context.Background())
	if err == nil {
		_, err = s.Client.Initialize(p.t.Context(), mcp.InitializeRequest{Params: mcp.InitializeParams{ClientInfo: mcp.Implementation{Name: "rig", Version: "1"}}})
	}
	if err != nil {
		p.t.Fatalf("connecting to the server: %v", err)
	}
	return s
}

// Stop closes the server's input, as a client does, and then waits.
func (s *Server) Stop() error {
	s.Client.Close()
	return s.Wait()
}

// Observe calls fast_browser_observe. args may be nil.
func (s *Server) Observe(args M) Result {
	s.t.Helper()
	return s.mustCall("fast_browser_observe", args)
}

// Run calls fast_browser_run with these steps.
func (s *Server) Run(steps ...M) Result {
	s.t.Helper()
	return s.RunWith(M{"steps": steps})
}

// RunWith calls fast_browser_run with these arguments, and a task if they have none.
func (s *Server) RunWith(args M) Result {
	s.t.Helper()
	all := M{"task": "Run a test"}
	maps.Copy(all, args)
	return s.mustCall("fast_browser_run", all)
}

func (s *Server) mustCall(tool string, args M) Result {
	s.t.Helper()
	ctx, cancel := context.WithTimeout(s.t.Context(), 2*patience)
	defer cancel()
	result, err := s.Call(ctx, tool, args)
	if err != nil {
		s.t.Fatalf("%s: %v", tool, err)
	}
	return result
}

// Call is for calls that may have no result, or that run on another goroutine.
// Ending ctx cancels the call, and the server has read of that when Call returns.
func (s *Server) Call(ctx context.Context, tool string, args any) (Result, error) {
	raw, err := s.Client.CallTool(ctx, mcp.CallToolRequest{Params: mcp.CallToolParams{Name: tool, Arguments: args}})
	if err != nil {
		return Result{}, err
	}
	return decodeResult(s.t, raw)
}

// Cancel cancels the request with this id on stdio, whether or not it has been answered.
func (s *Server) Cancel(id string) { s.Client.GetTransport().(orderly).cancel(mcp.NewRequestId(id)) }

// Asked returns the questions so far.
func (s *Server) Asked() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.asked)
}

// orderly cancels a request before it gives up on it. mcp-go does so in the
// background, where the next call could overtake the cancellation.
type orderly struct{ *transport.Stdio }

func (o orderly) SendRequest(ctx context.Context, request transport.JSONRPCRequest) (*transport.JSONRPCResponse, error) {
	response, err := o.Stdio.SendRequest(ctx, request)
	if err != nil && ctx.Err() != nil {
		o.cancel(request.ID)
	}
	return response, err
}

// cancel returns once the server has read the cancellation, or has gone. It reads in order, so a ping shows that.
func (o orderly) cancel(id mcp.RequestId) {
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	_ = o.Stdio.SendNotification(ctx, mcp.JSONRPCNotification{JSONRPC: mcp.JSONRPC_VERSION, Notification: mcp.Notification{
		Method: string(mcp.MethodNotificationCancelled), Params: mcp.NotificationParams{AdditionalFields: M{"requestId": id}},
	}})
	_, _ = o.Stdio.SendRequest(ctx, transport.JSONRPCRequest{JSONRPC: mcp.JSONRPC_VERSION, ID: mcp.NewRequestId(id.String()), Method: "ping"})
}

// SendNotification leaves out mcp-go's own cancellation, which would be a second one.
func (o orderly) SendNotification(ctx context.Context, notification mcp.JSONRPCNotification) error {
	if notification.Method == string(mcp.MethodNotificationCancelled) {
		return nil
	}
	return o.Stdio.SendNotification(ctx, notification)
}

type elicitor struct{ *Server }

func (e elicitor) Elicit(_ context.Context, request mcp.ElicitationRequest) (*mcp.ElicitationResult, error) {
	e.mu.Lock()
	e.asked = append(e.asked, request.Params.Message)
	n := len(e.asked)
	e.mu.Unlock()
	return &mcp.ElicitationResult{ElicitationResponse: mcp.ElicitationResponse{
		Action:  mcp.ElicitationResponseActionAccept,
		Content: M{"decision": e.person(n, request.Params.Message)},
	}}, nil
}
