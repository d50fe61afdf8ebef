package selection

import (
	"slices"

	"fastbrowser/selection/internal/offer"
)

// recheckedConfidence is below any that the offline selector gives.
const recheckedConfidence = 0.6

// A claim is a choice that has only a chat model's word for it.
type claim struct {
	question
	key    string
	option offer.Option
}

// A recheck asks about each claim in another way. A model can be wrong
// consistently, so it also asks a few things whose answers are known.
type recheck struct {
	rephrase func(claim) (step offer.Step, answer string)
	known    map[string]knownStep // by id
}

type knownStep struct {
	offer.Step
	answer string
}

// The known steps mislead a model that goes by shared words, or by place in the list.
var rechecks = []recheck{{
	// With its choice taken away, the model must find nothing. One that always chooses fails here.
	rephrase: func(c claim) (offer.Step, string) { return c.step.Without(c.key), noneKey },
	known: map[string]knownStep{
		"t01": {offer.Example("click", "throw this note away", "button: Pin note", "button: Share note", "button: Discard"), "o003"},
		"t02": {offer.Example("click", "cancel order 52", "button: Cancel (in: Order 25)", "button: Cancel (in: Order 51)"), noneKey},
	},
}, {
	// In another order, it must choose the same control. One that guesses seldom does.
	rephrase: func(c claim) (offer.Step, string) { return c.step.Rotated(c.key) },
	known: map[string]knownStep{
		"t01": {offer.Example("fill", "the name that friends call me", "textbox: Street name", "textbox: Nickname", "textbox: Number to call"), "o002"},
		"t02": {offer.Example("click", "upload a photo", "link: Help", "button: Download photo"), noneKey},
	},
}}

func (r recheck) sheet(req Request, claims []claim) offer.Sheet {
	sheet := offer.NewSheet(req.Task, req.Origin)
	for _, c := range claims {
		sheet.Steps[c.id], _ = r.rephrase(c)
	}
	for id, known := range r.known {
		sheet.Steps[id] = known.Step
	}
	return sheet
}

// upheld returns the claims that the model's keys bear out: none, if it got a known step wrong.
func (r recheck) upheld(claims []claim, keys map[string]string) []claim {
	for id, known := range r.known {
		if keys[id] != known.answer {
			return nil
		}
	}
	return slices.DeleteFunc(claims, func(c claim) bool {
		_, answer := r.rephrase(c)
		return keys[c.id] != answer
	})
}
