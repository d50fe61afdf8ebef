// Package compose turns an instruction into the text for one field, using a
// small model behind an OpenAI-compatible chat API.
//
// The model is sent the caller's words and nothing from the page. A reply that
// is empty, cut, refused or too long is an error, never text to type. Errors
// name the cause and the next step, and never repeat a key or what the provider
// said, so they are safe to show.
package compose

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// maxTextLength is the most that an approval question can show, in characters.
const maxTextLength = 10_000

const composePrompt = `You write the text for one field of a web form.
The user message is a JSON object. "instruction" says what to write, "field" names the field, and "task" is background.
Reply with the field's text and nothing else: it is typed exactly as you give it.
Add no preamble, explanation, enclosing quotes or Markdown. Invent no personal details. Be brief unless asked otherwise.`

// A Request asks for one field's text. Every member is in the caller's own words.
type Request struct {
	Task        string // what the whole plan is for
	Instruction string // what to write
	Field       string // what the step calls the field
}

// Compose returns the text for one field.
func (m *Model) Compose(ctx context.Context, req Request) (string, error) {
	user, err := json.Marshal(struct {
		Task        string `json:"task"`
		Field       string `json:"field"`
		Instruction string `json:"instruction"`
	}{req.Task, req.Field, req.Instruction})
	if err != nil {
		return "", err
	}
	text, _, _, err := m.Chat(ctx, composePrompt, string(user), nil)
	if err != nil {
		return "", err
	}
	text = strings.ReplaceAll(text, "\r\n", "\n")
	if utf8.RuneCountInString(text) > maxTextLength {
		return "", fmt.Errorf("the model wrote more than %d characters; ask for a shorter text", maxTextLength)
	}
	if strings.ContainsFunc(text, isUntypable) {
		return "", errors.New("the model's reply holds control characters; try again, or use another model")
	}
	return text, nil
}

// Check proves that the endpoint, key, model and reasoning effort work together.
// It asks for one word, because a list of models would prove only the first two.
func (m *Model) Check(ctx context.Context) error {
	_, _, _, err := m.Chat(ctx, "Reply with one word.", "Say OK.", nil)
	return err
}

func isUntypable(r rune) bool {
	return unicode.IsControl(r) && r != '\n' && r != '\t'
}
