package selection

import (
	"context"

	"fastbrowser/selection/internal/match"
)

// Local returns the offline selector. It picks a candidate only if that one
// accounts for every word of the description that could mean another, says
// nothing that changes the meaning, and has no close rival.
func Local() Selector { return local{} }

type local struct{}

func (local) Name() string { return "local" }

func (local) Select(ctx context.Context, req Request) (Response, error) {
	picks := make([]Pick, len(req.Queries))
	for i, q := range req.Queries {
		if err := ctx.Err(); err != nil {
			return Response{}, err
		}
		found := match.Find(q.Action, q.Description, controls(q.Candidates))
		picks[i] = Pick{Index: found.Index, Confidence: found.Confidence, Ambiguous: found.Ambiguous, Ranked: found.Nearest(rankedLength)}
	}
	return Response{Picks: picks}, nil
}

// Rank returns the indexes of the limit candidates nearest to the description,
// or of all if there are fewer: nearest first, and in page order among equals.
func Rank(description string, candidates []Candidate, limit int) []int {
	return match.Find("", description, controls(candidates)).Nearest(limit)
}

func controls(candidates []Candidate) []match.Control {
	converted := make([]match.Control, len(candidates))
	for i, c := range candidates {
		converted[i] = match.Control(c)
	}
	return converted
}
