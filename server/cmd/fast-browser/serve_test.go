package main

import (
	"bufio"
	"errors"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"github.com/mark3labs/mcp-go/client"
	"github.com/mark3labs/mcp-go/client/transport"
	"github.com/mark3labs/mcp-go/mcp"

	"fastbrowser/server/internal/rig"
)

func TestSignalEndsAWaitingPlanCleanly(t *testing.T) {
	asked, over := make(chan struct{}), make(chan struct{})
	defer close(over)
	_, chrome, server := rig.Open(t, `<input aria-label=Name id=who>`, rig.Answer(func(int, string) string {
		close(asked)
		<-over
		return "once"
	}))
	returned := make(chan rig.Result, 1)
	go func() {
		result, _ := server.Call(t.Context(), "fast_browser_run", rig.M{"task": "Fill", "steps": []rig.M{{"action": "fill", "target": "Name", "value": "Ada"}}})
		returned <- result
	}()
	select {
	case <-asked:
	case result := <-returned:
		t.Fatalf("the plan ended unasked: %s", result.Content)
	}

	if err := server.Process.Signal(syscall.SIGTERM); err != nil {
		t.Fatal(err)
	}
	if err := server.Wait(); err != nil {
		t.Errorf("the server ended with %v", err)
	}
	chrome.Want("who.value", "")
}

func TestHTTPMakesATokenThatWorks(t *testing.T) {
	cmd := exec.CommandContext(t.Context(), rig.Binary(t), "--transport", "http", "--listen", "0")
	cmd.Env = rig.CleanEnv(t.TempDir())
	stderr, err := cmd.StderrPipe()
	if err := errors.Join(err, cmd.Start()); err != nil {
		t.Fatal(err)
	}
	line, _ := bufio.NewReader(stderr).ReadString('\n')
	logged := regexp.MustCompile(`url=(http://127\.0\.0\.1:\d+/mcp) token_in="?([^"\n]+)`).FindStringSubmatch(line)
	if logged == nil {
		t.Fatalf("the server logged %q", line)
	}
	token, err := os.ReadFile(logged[2])
	if err != nil {
		t.Fatal(err)
	}

	agent, err := client.NewStreamableHttpClient(logged[1], transport.WithHTTPHeaders(map[string]string{"Authorization": "Bearer " + strings.TrimSpace(string(token))}))
	if err != nil {
		t.Fatal(err)
	}
	defer agent.Close()
	if _, err := agent.Initialize(t.Context(), mcp.InitializeRequest{}); err != nil {
		t.Fatal(err)
	}
	if listed, err := agent.ListTools(t.Context(), mcp.ListToolsRequest{}); err != nil || len(listed.Tools) != 2 {
		t.Errorf("ListTools = %+v, %v", listed, err)
	}
	if err := errors.Join(cmd.Process.Signal(syscall.SIGTERM), cmd.Wait()); err != nil {
		t.Errorf("the server ended with %v", err)
	}
}
