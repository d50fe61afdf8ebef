package selection

import (
	"fmt"
	"slices"

	"fastbrowser/selection/internal/match"
	"fastbrowser/selection/internal/offer"
)

const (
	// noneKey sorts before every control's key, so a model's liking for the
	// first option leans towards a refusal.
	noneKey = "none"

	defaultMaxOptions = 120

	// labelBudget is shared by a request's steps. JEV is sent each label twice,
	// and Ollama takes 64 KiB in all.
	labelBudget = 20 << 10
)

// A ballot is a request as it is put to a model, with the way back from the
// model's keys to the caller's indexes. Every pick starts as a refusal.
type ballot struct {
	sheet offer.Sheet
	picks []Pick
	asked []question
}

type question struct {
	id   string // the step's key in the sheet
	step offer.Step
	pick *Pick
	// local is what the offline selector made of the query.
	local match.Result
}

// newBallot offers up to maxOptions for each query, "none" being one of them.
// A query with no candidates is refused without asking.
func newBallot(req Request, maxOptions int) ballot {
	b := ballot{sheet: offer.NewSheet(req.Task, req.Origin), picks: make([]Pick, len(req.Queries))}
	for i, q := range req.Queries {
		all := controls(q.Candidates)
		found := match.Find(q.Action, q.Description, all)
		b.picks[i] = Pick{Index: refused, Ranked: found.Nearest(rankedLength)}
		if len(all) == 0 {
			continue
		}
		id := fmt.Sprintf("s%02d", i+1)
		step := offer.NewStep(q.Action, q.Description, all, found, offer.Limits{Options: maxOptions - 1, Bytes: labelBudget / len(req.Queries)})
		b.sheet.Steps[id] = step
		b.asked = append(b.asked, question{id, step, &b.picks[i], found})
	}
	return b
}

// choose records the model's choice, unless a twin makes it meaningless.
func (q question) choose(option offer.Option, confidence float64) {
	q.promote(option)
	if option.Contested {
		q.pick.Ambiguous = true
		return
	}
	q.pick.Index, q.pick.Confidence = option.Index, confidence
}

// promote moves an option to the head of the ranking.
func (q question) promote(option offer.Option) {
	others := slices.DeleteFunc(q.pick.Ranked, func(i int) bool { return i == option.Index })
	q.pick.Ranked = append([]int{option.Index}, others[:min(len(others), rankedLength-1)]...)
}
