package server

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/mark3labs/mcp-go/mcp"
	mcpserver "github.com/mark3labs/mcp-go/server"

	"fastbrowser/approval"
)

// The field is required, and deny comes first and is the default, because some
// clients accept an empty form, or take the default or the first option, by
// themselves.
const decisionSchema = `{"type":"object","required":["decision"],"properties":{"decision":
{"type":"string","title":"Allow?","enum":["deny","once","plan","site"],"default":"deny"}}}`

func decisionForm(prompt approval.Prompt) mcp.ElicitationParams {
	return mcp.ElicitationParams{Message: prompt.Markdown(), RequestedSchema: json.RawMessage(decisionSchema)}
}

// decisionIn reads an answer that nobody has validated.
func decisionIn(answer *mcp.ElicitationResult) approval.Decision {
	if answer == nil || answer.Action != mcp.ElicitationResponseActionAccept {
		return approval.Deny
	}
	content, _ := answer.Content.(map[string]any)
	decision, _ := content["decision"].(string)
	return approval.Decision(decision)
}

// canElicit reports whether the client said that it shows forms. mcp-go would
// send the question regardless, and wait for ever.
func canElicit(ctx context.Context) bool {
	var offer *mcp.ElicitationCapability
	if info := mcpserver.RequestProtocolInfoFromContext(ctx); info != nil && info.Modern {
		offer = info.ClientCapabilities.Elicitation
	} else if session, ok := mcpserver.ClientSessionFromContext(ctx).(mcpserver.SessionWithClientInfo); ok {
		offer = session.GetClientCapabilities().Elicitation
	}
	return offer != nil && (offer.Form != nil || offer.URL == nil) // an empty offer means forms
}

// A midCallAsker asks while the tool call stays open, as protocols before
// 2026-07-28 do.
type midCallAsker struct {
	*service
	call context.Context // carries the session and, on HTTP, the call's response stream
}

func (a midCallAsker) Ask(ctx context.Context, prompt approval.Prompt) (approval.Decision, error) {
	question, withdraw := context.WithCancel(a.call)
	defer withdraw()
	defer context.AfterFunc(ctx, withdraw)()

	var answer *mcp.ElicitationResult
	var err error
	if a.direct != nil {
		answer, err = a.direct.elicit(question, callerID(question), decisionForm(prompt))
	} else {
		answer, err = a.mcp.RequestElicitation(question, mcp.ElicitationRequest{Params: decisionForm(prompt)})
	}
	if err != nil {
		return approval.Deny, fmt.Errorf("the MCP client did not show the question (%.200s)", err.Error())
	}
	return decisionIn(answer), nil
}
