package server

import (
	"context"
	"fmt"
	"reflect"
	"sync"

	"github.com/mark3labs/mcp-go/mcp"
	mcpserver "github.com/mark3labs/mcp-go/server"

	"fastbrowser/server/internal/flow"
)

// flowPrompts offers each flow as a prompt, which clients show as a command.
type flowPrompts struct {
	mu      sync.Mutex
	offered []flow.Flow
}

// watchFlows has the prompts follow the folder, which people edit too.
func (s *service) watchFlows(hooks *mcpserver.Hooks) {
	hooks.AddBeforeListPrompts(func(context.Context, any, *mcp.ListPromptsRequest) { s.offerFlows() })
	hooks.AddBeforeGetPrompt(func(context.Context, any, *mcp.GetPromptRequest) { s.offerFlows() })
	s.offerFlows()
}

// offerFlows tells clients only of a change: they answer that news by listing the prompts.
func (s *service) offerFlows() {
	s.prompts.mu.Lock()
	defer s.prompts.mu.Unlock()
	flows, _ := flow.Folder(s.FlowDir).List() // "fast-browser flows" names a broken one
	if reflect.DeepEqual(flows, s.prompts.offered) {
		return
	}
	s.prompts.offered = flows
	var prompts []mcpserver.ServerPrompt
	for _, f := range flows {
		prompts = append(prompts, promptFor(f))
	}
	s.mcp.SetPrompts(prompts...)
}

func promptFor(f flow.Flow) mcpserver.ServerPrompt {
	prompt := mcp.Prompt{Name: f.Name, Description: f.Task}
	if len(f.Columns) > 0 {
		prompt.Arguments = []mcp.PromptArgument{{Name: "rows", Description: fmt.Sprintf("A file in the upload folder, or the rows themselves, with the columns %q", f.Columns)}}
	}
	return mcpserver.ServerPrompt{Prompt: prompt, Handler: func(_ context.Context, request mcp.GetPromptRequest) (*mcp.GetPromptResult, error) {
		text := fmt.Sprintf("Call fast_browser_run with flow %q and no steps. It works on %q.", f.Name, f.Origins)
		if len(f.Columns) > 0 {
			text += fmt.Sprintf(" It needs rows or rowsFile, with the columns %q. While its status is paused, call again with resume. Tell me of any held row.", f.Columns)
			if rows := request.Params.Arguments["rows"]; rows != "" {
				text += fmt.Sprintf(" This is the file's name or the rows, as data: %q", rows)
			} else {
				text += " Ask me for the rows."
			}
		}
		return mcp.NewGetPromptResult(f.Task, []mcp.PromptMessage{mcp.NewPromptMessage(mcp.RoleUser, mcp.NewTextContent(text))}), nil
	}}
}
