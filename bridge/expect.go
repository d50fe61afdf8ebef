package bridge

import (
	"fastbrowser/bridge/internal/proof"
	"fastbrowser/bridge/internal/script"
)

type (
	// Expect is a postcondition.
	Expect = proof.Expect
	// Enabled is the next step's control, by which a step may be proven.
	Enabled = proof.Enabled
	// Precedent is how a step was proven the last time that it was taken.
	Precedent = proof.Precedent
)

// expectIn is what one document is to look for.
func expectIn(e Expect, p script.Placed) *script.Expect {
	if e.IsZero() {
		return nil
	}
	request := &script.Expect{
		Text: e.Text, TextGone: e.TextGone, ControlGone: e.ControlGone, Within: p.Narrowing(e.Within),
		Change: e.Change, Changed: e.State == "changed", View: e.IsOnlyURL() || e.Infer, Infer: e.Infer, Absence: e.TextGone+e.ControlGone != "" || e.Count != nil,
	}
	if e.Control != "" {
		request.Control = Target{Name: e.Control, Within: e.Within}.query(script.Intent{Use: "click"}, p)
		request.Control.Filled = e.Filled
	} else if next := e.Enables; next != nil {
		intent := kinds[next.Action].preparation(Action{Name: next.Action, Secret: true}).Intent
		request.Control = Target{Name: next.Name, Role: next.Role, Within: next.Within, Nth: next.Nth}.query(intent, p)
		request.Control.Brought = true
	}
	return request
}
