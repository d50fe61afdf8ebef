package compose

import (
	"errors"
	"regexp"
	"sync"

	"github.com/sashabaranov/go-openai"
)

const (
	// smallestContext is the least, in tokens, to which a server is known to cut a prompt.
	smallestContext   = 2048
	ollamaFingerprint = "fp_ollama"

	contextAdvice = "raise that (OLLAMA_CONTEXT_LENGTH, or -c for llama.cpp), or send less in one plan"
)

var errPromptCut = errors.New("the server cut the prompt to fit the model's context; " + contextAdvice)

// piece is what tokenizers split text into first, so that each is at least one token.
var piece = regexp.MustCompile(`\pL+|\pN+|[^\pL\pN\s]{2,}`)

// wasCut reports whether the server read less than the prompt, as Ollama does in silence. From any
// server, clearly too few tokens show that. A count that just fills a context does only from Ollama:
// from the others, which refuse a prompt that is too long, it is chance.
func wasCut(prompt string, resp openai.ChatCompletionResponse) bool {
	counted := resp.Usage.PromptTokens
	if counted < smallestContext-1 {
		return false
	}
	for context := smallestContext; resp.SystemFingerprint == ollamaFingerprint && context <= counted+1; context *= 2 {
		if counted <= context+2 {
			return true
		}
	}
	return counted*10 < len(piece.FindAllStringIndex(prompt, -1))*8
}

// mustReason holds the address of each model that has turned out not to take the effort
// "none". It outlives a Model, as connections do, so that only the first call pays to learn that.
var mustReason sync.Map
