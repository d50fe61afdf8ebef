// Package selection finds the control that a description means, or refuses.
//
// A [Selector] knows nothing of the browser: it is given words and a list of
// candidates, and answers with an index. There are three: [Local] needs no
// network, [JEV] asks a decision model and [LLM] asks a chat model. For all of
// them doubt is a refusal with the nearest candidates, never a guess.
//
// Exact names, and leaving out what an action cannot use, are the caller's job.
package selection

import "context"

// A Candidate is a control that might be meant.
//
// A model is shown only its Role, its Name (or Hint, if it has none) and, when
// another candidate shares both, its Context. The rest stays on this machine.
type Candidate struct {
	Role         string // ARIA role
	Name         string // accessible name, free of field values
	Context      string // text of its row, group or section
	Hint         string // stands in for a missing name
	Placeholder  string
	Autocomplete string
	InputType    string
}

// A Query describes one step's control.
type Query struct {
	Action      string
	Description string
	Candidates  []Candidate // those the action can use, in page order
}

// A Request holds the descriptions of one plan.
type Request struct {
	Task    string
	Origin  string
	Queries []Query
}

// A Pick answers one [Query].
type Pick struct {
	// Index is the chosen candidate, or -1 for a refusal.
	Index int
	// Confidence is from 0 to 1. Each selector has a scale of its own, and none
	// is a security boundary.
	Confidence float64
	// Ambiguous marks a refusal because several candidates fit, rather than none.
	Ambiguous bool
	// Ranked lists the best few candidates, best first.
	Ranked []int
}

// A Response holds one [Pick] for each query, in order, and what they cost.
type Response struct {
	Picks        []Pick
	InputTokens  int
	OutputTokens int
}

// A Selector chooses among candidates. It is safe for concurrent use.
type Selector interface {
	// Name is "local", "jev" or "llm".
	Name() string
	// Select answers every query. A refusal is a [Pick]; an error means a broken
	// answer or a failed provider, and its text is safe to show.
	Select(context.Context, Request) (Response, error)
}

const (
	refused      = -1
	rankedLength = 5
)
