// Package systemone is a client for TypeSafe's System One API, which OpenRouter,
// Vercel, llama.cpp and Ollama also serve.
//
// It returns only answers that are consistent with the questions asked. Its
// errors never repeat a response body, which may echo the request or the key.
package systemone

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"

	"fastbrowser/selection/internal/offer"
)

const (
	// MaxOptions is the most that one choice may offer.
	MaxOptions = 255
	// Rounding is how far apart two equal probabilities may look, at two decimals.
	Rounding = 0.011

	choiceType = "choice"
	yesNoType  = "noul"
)

// A Request asks independent questions about one state.
type Request struct {
	Model     string              `json:"model"`
	State     offer.Sheet         `json:"state"`
	Questions map[string]Question `json:"questions"`
}

// A Question is made by [Choice] or [YesNo].
type Question struct {
	Type         string            `json:"type"`
	Instructions string            `json:"instructions"`
	Criteria     map[string]string `json:"criteria,omitempty"`
}

// Choice asks for one key of options.
func Choice(instructions string, options map[string]string) Question {
	return Question{choiceType, instructions, options}
}

// YesNo asks how likely something is.
func YesNo(instructions string) Question {
	return Question{Type: yesNoType, Instructions: instructions}
}

// A Reply holds an answer to every question, by its id.
type Reply struct {
	Answers                   map[string]Answer
	InputTokens, OutputTokens int
}

// An Answer has Choice and Probabilities for a [Choice], and Yes for a [YesNo].
type Answer struct {
	Choice        string
	Probabilities map[string]float64
	Yes           float64
}

// wireAnswer has pointers so that a missing number is not read as zero.
type wireAnswer struct {
	Type          string              `json:"type"`
	Choice        string              `json:"choice"`
	Probabilities map[string]*float64 `json:"probabilities"`
	Noul          *float64            `json:"noul"`
}

func parseReply(body []byte, questions map[string]Question) (Reply, error) {
	var wire struct {
		Answers map[string]wireAnswer `json:"answers"`
		Usage   struct {
			InputTokens  int `json:"input_tokens"`
			OutputTokens int `json:"output_tokens"`
		} `json:"usage"`
	}
	if json.Unmarshal(body, &wire) != nil {
		return Reply{}, brokenAnswer(errors.New("it is not a System One response"))
	}
	reply := Reply{map[string]Answer{}, max(0, wire.Usage.InputTokens), max(0, wire.Usage.OutputTokens)}
	for id, question := range questions {
		answer, err := wire.Answers[id].validate(question)
		if err != nil {
			return Reply{}, brokenAnswer(err)
		}
		reply.Answers[id] = answer
	}
	return reply, nil
}

func (a wireAnswer) validate(q Question) (Answer, error) {
	if a.Type != q.Type {
		return Answer{}, errors.New("a question went unanswered")
	}
	if q.Type == yesNoType {
		if !isProbability(a.Noul) {
			return Answer{}, errors.New("a probability is missing or out of range")
		}
		return Answer{Yes: *a.Noul}, nil
	}
	if _, offered := q.Criteria[a.Choice]; !offered {
		return Answer{}, errors.New("the choice was not offered")
	}
	if len(a.Probabilities) != len(q.Criteria) {
		return Answer{}, errors.New("the probabilities are not those of the options")
	}
	probabilities := make(map[string]float64, len(q.Criteria))
	var total, highest float64
	for key := range q.Criteria {
		p := a.Probabilities[key]
		if !isProbability(p) {
			return Answer{}, errors.New("a probability is missing or out of range")
		}
		probabilities[key], total, highest = *p, total+*p, max(highest, *p)
	}
	// Each option may be rounded by 0.005, but not all of a long list the same way.
	if slack := min(max(0.02, 0.005*float64(len(q.Criteria))), 0.1); math.Abs(total-1) > slack+1e-9 {
		return Answer{}, errors.New("the probabilities do not add up to 1")
	}
	if highest-probabilities[a.Choice] > Rounding {
		return Answer{}, errors.New("the choice is not the likeliest option")
	}
	return Answer{Choice: a.Choice, Probabilities: probabilities}, nil
}

func isProbability(p *float64) bool { return p != nil && *p >= 0 && *p <= 1 }

func brokenAnswer(why error) error {
	return fmt.Errorf("JEV's answer is broken: %w; check the base URL and model, or name the control with target", why)
}
