package compose

import (
	"context"
	"encoding/json"
	"errors"
	"strings"

	"github.com/sashabaranov/go-openai"
)

const (
	maxReplyTokens = 2048
	// Reasoning is paid for out of the same cap as the reply.
	maxReasonedReplyTokens = 8192
)

var (
	errNoReply = errors.New("the provider answered without a reply, as it does when generation fails; try again, or use another model")
	errCut     = errors.New("the model's reply was cut short; ask for a shorter text, or lower --compose-reasoning")
	errRefused = errors.New("the model refused; reword the request, or use another model")
	errEmpty   = errors.New("the model's reply was empty; try again, or use another model")
)

// Chat sends one system and one user message and returns the whole reply, less
// any reasoning. A schema, if given, constrains the reply to matching JSON;
// not every server enforces it, so the caller must still validate.
func (m *Model) Chat(ctx context.Context, system, user string, schema json.RawMessage) (text string, inputTokens, outputTokens int, err error) {
	return m.converse(ctx, []string{system, user}, schema)
}

// converse takes the system message, and then the user's and the model's by turns.
func (m *Model) converse(ctx context.Context, messages []string, schema json.RawMessage) (text string, inputTokens, outputTokens int, err error) {
	bounded, cancel := context.WithTimeout(ctx, m.timeout)
	defer cancel()
	if _, known := mustReason.Load(m.address); m.reasoning == defaultReasoning && (known || m.refusesEffort()) {
		m = m.leftToReason()
	}
	resp, err := m.client.CreateChatCompletion(bounded, m.request(messages, schema))
	if m.reasoning == defaultReasoning && (rejectsReasoning(err) || reasonedToTheCap(resp)) {
		m = m.leftToReason()
		if resp, err = m.client.CreateChatCompletion(bounded, m.request(messages, schema)); err == nil {
			mustReason.Store(m.address, true)
		}
	}
	if err != nil {
		if ctx.Err() != nil {
			return "", 0, 0, ctx.Err()
		}
		return "", 0, 0, m.explain(err)
	}
	if text, err = replyText(resp, m.tokenCap()); wasCut(strings.Join(messages, "\n"), resp) {
		text, err = "", errPromptCut
	}
	return text, resp.Usage.PromptTokens, resp.Usage.CompletionTokens, err
}

// leftToReason is the model with no effort asked of it, and room for whatever it does.
func (m *Model) leftToReason() *Model {
	free := *m
	free.reasoning = serverReasoning
	return &free
}

// reasonedToTheCap reports whether the tokens ran out before the reply began.
func reasonedToTheCap(resp openai.ChatCompletionResponse) bool {
	if len(resp.Choices) != 1 || resp.Choices[0].FinishReason != openai.FinishReasonLength {
		return false
	}
	text := strings.TrimSpace(resp.Choices[0].Message.Content)
	return text == "" || strings.HasPrefix(text, "<think>")
}

// request sets no temperature: go-openai drops zero, and some models take no other.
func (m *Model) request(messages []string, schema json.RawMessage) openai.ChatCompletionRequest {
	req := openai.ChatCompletionRequest{Model: m.name, MaxCompletionTokens: m.tokenCap()}
	for i, content := range messages {
		role := openai.ChatMessageRoleAssistant
		if i == 0 {
			role = openai.ChatMessageRoleSystem
		} else if i%2 == 1 {
			role = openai.ChatMessageRoleUser
		}
		req.Messages = append(req.Messages, openai.ChatCompletionMessage{Role: role, Content: content})
	}
	older := req
	older.MaxTokens, older.MaxCompletionTokens = m.tokenCap(), 0 //nolint:staticcheck // Ollama reads only max_tokens
	if m.host != "api.openai.com" && openai.NewReasoningValidator().Validate(older) == nil {
		req = older
	}
	if m.reasoning != serverReasoning {
		req.ReasoningEffort = m.reasoning
	}
	if len(schema) > 0 {
		req.ResponseFormat = &openai.ChatCompletionResponseFormat{
			Type:       openai.ChatCompletionResponseFormatTypeJSONSchema,
			JSONSchema: &openai.ChatCompletionResponseFormatJSONSchema{Name: "reply", Schema: schema, Strict: true},
		}
	}
	return req
}

func (m *Model) tokenCap() int {
	if m.reasoning == defaultReasoning {
		return maxReplyTokens
	}
	return maxReasonedReplyTokens
}

// replyText accepts only a single reply that the model itself brought to an end.
func replyText(resp openai.ChatCompletionResponse, tokenCap int) (string, error) {
	if len(resp.Choices) != 1 {
		return "", errNoReply
	}
	choice := resp.Choices[0]
	switch {
	case choice.Message.Refusal != "" || choice.FinishReason == openai.FinishReasonContentFilter:
		return "", errRefused
	// Some servers say "stop" even at the cap.
	case choice.FinishReason == openai.FinishReasonLength || resp.Usage.CompletionTokens >= tokenCap:
		return "", errCut
	case choice.FinishReason != openai.FinishReasonStop:
		return "", errNoReply
	}
	text := strings.TrimSpace(choice.Message.Content)
	// The opening tag is missing when the server's chat template supplied it.
	if _, after, closed := strings.Cut(text, "</think>"); closed {
		text = strings.TrimSpace(after)
	}
	switch {
	case strings.HasPrefix(text, "<think>"):
		return "", errCut
	case text == "":
		return "", errEmpty
	}
	return text, nil
}
