package bridge

import (
	"context"
	"slices"

	"fastbrowser/bridge/internal/proof"
	"fastbrowser/bridge/internal/refusal"
	"fastbrowser/bridge/internal/script"
)

func (a *attempt) toggle(ctx context.Context, g *armed) error {
	a.own = a.outcome(proof.Own{Checked: g.check.preparation.Checked})
	if g.ready.Method == "already" {
		a.evidence = proof.EvidenceAlready
		return nil
	}
	if err := a.click(ctx, g); err != nil || !isMixed(g) {
		return err
	}
	return a.leaveMixed(ctx, g.check.preparation)
}

func isMixed(g *armed) bool { return slices.Contains(g.ready.State, "mixed") }

// leaveMixed clicks once more, but only when the first click is seen to have led to the other state.
func (a *attempt) leaveMixed(ctx context.Context, p script.Preparation) error {
	err := a.confirmLanding(ctx, a.Control)
	if err == nil {
		err = a.until(ctx, a.deadline, func() (bool, error) {
			g, err := a.checkPart(ctx, a.Control, p)
			switch {
			case err != nil:
				return true, ctx.Err() // the proof says what became of it
			case isMixed(g), g.ready.Method == "already":
				a.standDown()
				return !isMixed(g), nil
			}
			return true, a.click(ctx, g)
		})
	}
	if refusal.IsInterruption(err) {
		return nil
	}
	return err
}
