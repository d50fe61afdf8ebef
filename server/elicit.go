package server

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"github.com/mark3labs/mcp-go/mcp"
	mcpserver "github.com/mark3labs/mcp-go/server"

	"fastbrowser/approval"
)

// quickestPerson is the least time in which somebody could read a question and refuse it.
const quickestPerson = 400 * time.Millisecond

// decisionForm has one field. It is required, and deny comes first and is the
// default, because some clients accept an empty form, or take the default or
// the first option, by themselves.
func decisionForm(prompt approval.Prompt, client string) mcp.ElicitationParams {
	var decisions []approval.Decision
	var titles []string
	var titled []map[string]any
	for _, choice := range prompt.Choices() {
		decisions, titles = append(decisions, choice.Decision), append(titles, choice.Label)
		titled = append(titled, map[string]any{"const": choice.Decision, "title": choice.Label})
	}
	message := prompt.Markdown()
	schema, _ := json.Marshal(map[string]any{ // strings always encode
		"type": "object", "required": []string{"decision"},
		"properties": map[string]any{"decision": map[string]any{
			"type": "string", "title": "Your answer", "description": fieldDescription(message, client),
			"enum": decisions, "enumNames": titles, "oneOf": titled, "default": approval.Deny,
		}},
	})
	return mcp.ElicitationParams{Message: message, RequestedSchema: json.RawMessage(schema)}
}

// fieldDescription repeats the question for clients that cut the message, or show only
// the field. Its first three lines will do, unless they have had to leave something out.
func fieldDescription(message, client string) string {
	if strings.HasPrefix(strings.ToLower(client), "codex") {
		return "" // it shows both, which pushes the choices off the screen
	}
	head, _, _ := strings.Cut(message, "\n\n")
	if strings.Contains(head, "…") || strings.Contains(message, "\n1. ") {
		return message
	}
	return head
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

// clientName is what the client calls itself, if it has said.
func clientName(ctx context.Context) string {
	if info := mcpserver.RequestProtocolInfoFromContext(ctx); info != nil && info.ClientInfo != nil {
		return info.ClientInfo.Name
	}
	if session, ok := mcpserver.ClientSessionFromContext(ctx).(mcpserver.SessionWithClientInfo); ok {
		return session.GetClientInfo().Name
	}
	return ""
}

// A timedAsker notices a client that offers forms, and then declines them by itself.
type timedAsker struct {
	approval.Asker
	client string
}

// timed watches asker, if the operator has a desktop dialog to turn to.
func (s *service) timed(asker approval.Asker, client string) approval.Asker {
	if s.Fallback == nil {
		return asker
	}
	return timedAsker{asker, client}
}

func (a timedAsker) CanAsk() error {
	if checker, ok := a.Asker.(interface{ CanAsk() error }); ok {
		return checker.CanAsk()
	}
	return nil
}

func (a timedAsker) Ask(ctx context.Context, prompt approval.Prompt) (approval.Decision, error) {
	began := time.Now()
	decision, err := a.Asker.Ask(ctx, prompt)
	if took := time.Since(began); err == nil && took < quickestPerson && (decision == approval.Deny || decision == "") {
		return approval.Deny, fmt.Errorf("%w. The client %.60q answered in %d ms, faster than a person could: if they saw no question, "+
			"they can start the server with --ask-in desktop", approval.ErrDenied, a.client, took.Milliseconds())
	}
	return decision, err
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
		answer, err = a.direct.elicit(question, callerID(question), decisionForm(prompt, clientName(a.call)))
	} else {
		answer, err = a.mcp.RequestElicitation(question, mcp.ElicitationRequest{Params: decisionForm(prompt, clientName(a.call))})
	}
	if err != nil {
		return approval.Deny, fmt.Errorf("the MCP client did not show the question (%.200s)", err.Error())
	}
	return decisionIn(answer), nil
}
