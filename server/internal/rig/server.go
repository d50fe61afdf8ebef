package rig

import (
	"bytes"
	"context"
	"errors"
	"maps"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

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
	args, env []string
	person    Person
	modern    bool
}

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

// A Server is fast-browser on stdio, with a client connected.
type Server struct {
	Client  *client.Client
	Process *os.Process
	Home    string // its home and working folder

	t      testing.TB
	person Person
	exited chan struct{}
	status error // set before exited closes

	mu     sync.Mutex
	asked  []string
	stderr bytes.Buffer
}

// Start runs the binary. The test fails if it races or panics, and shows its
// log if it fails for any reason.
func Start(t testing.TB, options ...Option) *Server {
	t.Helper()
	setup := setup{person: Always("once")}
	for _, option := range options {
		option(&setup)
	}
	s := &Server{Home: scratchDir(t), t: t, person: setup.person, exited: make(chan struct{})}

	cmd := exec.Command(Binary(t), setup.args...)
	cmd.Dir, cmd.Env, cmd.Stderr = s.Home, append(CleanEnv(s.Home), setup.env...), logWriter{s}
	cmd.WaitDelay = time.Second // a browser may hold stderr open
	stdin, err1 := cmd.StdinPipe()
	stdout, serverEnd, err2 := os.Pipe() // not StdoutPipe, which Wait closes under the last reply
	cmd.Stdout = serverEnd
	if err := errors.Join(err1, err2, cmd.Start(), serverEnd.Close()); err != nil {
		t.Fatal(err)
	}
	s.Process = cmd.Process
	go func() {
		s.status = cmd.Wait()
		close(s.exited)
	}()

	// mcp-go counts requests, not questions: ten questions take eleven.
	clientOptions := []client.ClientOption{client.WithMaxInputRoundTrips(11)}
	if !setup.modern {
		clientOptions = append(clientOptions, client.WithProtocolVersion("2025-11-25"))
	}
	if setup.person != nil {
		clientOptions = append(clientOptions, client.WithElicitationHandler(elicitor{s}))
	}
	s.Client = client.NewClient(transport.NewIO(stdout, stdin, nil), clientOptions...)
	t.Cleanup(func() {
		_ = s.Stop() // tests may have killed it
		stdout.Close()
		log := s.Log()
		if strings.Contains(log, "DATA RACE") || strings.Contains(log, "panic") {
			t.Error("the server raced or panicked")
		}
		if t.Failed() && log != "" {
			t.Logf("the server's log:\n%s", log)
		}
	})

	err := s.Client.Start(context.Background())
	if err == nil {
		_, err = s.Client.Initialize(t.Context(), mcp.InitializeRequest{Params: mcp.InitializeParams{ClientInfo: mcp.Implementation{Name: "rig", Version: "1"}}})
	}
	if err != nil {
		t.Fatalf("connecting to the server: %v", err)
	}
	return s
}

// Stop closes the server's input, as a client does, and then waits.
func (s *Server) Stop() error {
	s.Client.Close()
	return s.Wait()
}

// Wait returns how the server exited.
func (s *Server) Wait() error {
	select {
	case <-s.exited:
	case <-time.After(patience):
		s.t.Error("the server did not exit")
		_ = s.Process.Kill()
		<-s.exited
	}
	return s.status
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
// Ending ctx cancels the call.
func (s *Server) Call(ctx context.Context, tool string, args any) (Result, error) {
	raw, err := s.Client.CallTool(ctx, mcp.CallToolRequest{Params: mcp.CallToolParams{Name: tool, Arguments: args}})
	if err != nil {
		return Result{}, err
	}
	return decodeResult(s.t, raw)
}

// Asked returns the questions so far.
func (s *Server) Asked() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.asked)
}

// Log returns the server's standard error so far.
func (s *Server) Log() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.stderr.String()
}

type logWriter struct{ *Server }

func (w logWriter) Write(p []byte) (int, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.stderr.Write(p)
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
