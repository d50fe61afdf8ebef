package main

import (
	"bufio"
	"context"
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

// On protocol 2026-07-28 a client that gives up between requests sends nothing.
func TestRetryOfAnAbandonedPlanIsRefusedOnce(t *testing.T) {
	ctx, giveUp := context.WithCancel(t.Context())
	_, chrome, server := rig.Open(t, `<button onclick="out.append('Added ')">Add</button><input aria-label=Name id=who><p id=out>`,
		rig.Modern(), rig.Answer(func(n int, _ string) string {
			if n == 2 {
				giveUp()
			}
			return "once"
		}))
	fill := rig.M{"action": "fill", "target": "Name", "value": "Ada"}
	args := rig.M{"task": "Add", "steps": []rig.M{{"action": "click", "target": "Add", "expect": rig.M{"text": "Added"}}, fill}}
	if result, err := server.Call(ctx, "fast_browser_run", args); err == nil {
		t.Fatalf("the abandoned call has a result: %s", result.Content)
	}

	retry := server.RunWith(args).WantFailed("interrupted", "not_attempted")
	if retry.Interrupted == nil || retry.Interrupted.CompletedSteps != 1 {
		t.Errorf("the retry is not told of the first step: %s", retry.JSON)
	}
	chrome.Want("out.textContent + who.value", "Added ")
	server.Run(fill).WantCompleted()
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
