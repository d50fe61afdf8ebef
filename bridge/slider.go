package bridge

import (
	"context"
	"strconv"
	"time"

	"fastbrowser/bridge/internal/input"

	"fastbrowser/bridge/internal/script"
)

// slide moves a slider by its keys for as long as they bring it nearer. The proof then says where it stands.
func (a *attempt) slide(ctx context.Context, g *armed) error {
	wanted, err := strconv.ParseFloat(a.Text, 64)
	if err != nil {
		return g.control.refusal(script.Problem{Kind: "misfit", Detail: "it takes a number"})
	}
	s := input.NewSteering(g.ready.Slider, wanted)
	for name := s.Key(); name != "" && time.Until(a.deadline) > lastKeyTime || !a.sent; name = s.Key() {
		if err := g.deliver(ctx, a, input.Named(name).Send); err != nil {
			return err
		}
		if g, err = a.armKey(ctx, g, script.Key{From: new(s.Now)}); g == nil {
			return err
		}
		s.MovedTo(g.ready.Slider.Now)
	}
	return nil
}

// lastKeyTime is kept back from the step's time, so that a slider that is too long ends with where it got to.
const lastKeyTime = 250 * time.Millisecond
