package compose

import (
	"errors"
	"regexp"
	"sync"
)

// smallestContext is the least, in tokens, to which a server is known to cut a prompt.
const smallestContext = 2048

var errPromptCut = errors.New("the server cut the prompt to fit the model's context; raise that (OLLAMA_CONTEXT_LENGTH, or -c for llama.cpp), or send less in one plan")

// piece is what tokenizers split text into first, so that each is at least one token.
var piece = regexp.MustCompile(`\pL+|\pN+|[^\pL\pN\s]{2,}`)

// wasCut reports whether the server read less than the prompt, as Ollama does in silence: the
// tokens that it counted exactly fill a context, or are clearly too few.
func wasCut(prompt string, counted int) bool {
	if counted < smallestContext-1 {
		return false
	}
	for context := smallestContext; context <= counted+1; context *= 2 {
		if counted <= context+2 {
			return true
		}
	}
	return counted*10 < len(piece.FindAllStringIndex(prompt, -1))*8
}

// mustReason holds the address of each model that has turned out not to take the effort
// "none". It outlives a Model, as connections do, so that only the first call pays to learn that.
var mustReason sync.Map
