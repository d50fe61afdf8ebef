// Package compose turns an instruction into the text for one field, using a
// small model behind an OpenAI-compatible chat API.
//
// The model is sent the caller's words and nothing from the page. A reply that
// is empty, cut, refused, too long or an echo is an error, never text to type.
// Errors name the cause and the next step, and never repeat a key or what the
// provider said, so they are safe to show.
package compose

import (
	"context"
	"encoding/json"
	"strings"
)

const composePrompt = `You write the text for one field of a web form.
The user message is a JSON object. "instruction" says what to write, "field" names the field, and "task" is background.
Reply with the field's text and nothing else: it is typed exactly as you give it.
Add no preamble, explanation, enclosing quotes or Markdown. Invent no personal details. Be brief unless asked otherwise.`

// A Request asks for one field's text. Every member is in the caller's own words.
type Request struct {
	Task        string `json:"task"`        // what the whole plan is for
	Field       string `json:"field"`       // what the step calls the field
	Instruction string `json:"instruction"` // what to write
}

// examples go before each request. Without them, a small model replies with the JSON that it was sent.
var examples = []struct {
	Request
	text string
}{
	{Request{"Answer an invitation", "Reply", "Tell Sam that I cannot come on Friday"}, "Sorry, Sam, I cannot come on Friday."},
	{Request{"Report a fault", "Title", "A short title about a printer that jams"}, "Printer keeps jamming"},
}

func (r Request) message() string {
	encoded, _ := json.Marshal(r) // strings always encode
	return string(encoded)
}

// Compose returns the text for one field.
func (m *Model) Compose(ctx context.Context, req Request) (string, error) {
	messages := []string{composePrompt}
	for _, example := range examples {
		messages = append(messages, example.message(), example.text)
	}
	text, _, _, err := m.converse(ctx, append(messages, req.message()), nil)
	if err != nil {
		return "", err
	}
	text = req.unquote(strings.ReplaceAll(text, "\r\n", "\n"))
	if err := req.vet(text); err != nil {
		return "", err
	}
	return text, nil
}

// Check proves that the endpoint, key, model and reasoning effort work together.
// It asks for one word, because a list of models would prove only the first two.
func (m *Model) Check(ctx context.Context) error {
	_, _, _, err := m.Chat(ctx, "Reply with one word.", "Say OK.", nil)
	return err
}
