package proof

import (
	"fmt"
	"strings"

	"fastbrowser/bridge/code"
	"fastbrowser/bridge/internal/refusal"
)

// The objections that rest on the step's own control.

// ErrAstray is for input that the guard cancelled.
func ErrAstray(subject string) error {
	return refusal.New(code.Stale, "The page changed as the input arrived, and it did not reach the %s. Observe before you try again.", subject)
}

func (t trial) wentAstray() Verdict {
	switch seen := t.now.Own; {
	case seen == nil:
	case t.Aimed && !seen.Landed:
		return Verdict{Err: ErrAstray(t.Subject), Final: true, Slipped: seen.Slipped}
	case seen.Spoiled != "":
		return Verdict{Err: refusal.New(code.ValueMismatch, "The page changed the field %q as it was left, so the submission was cancelled. Read what it holds now, and fill it again or go on.", seen.Spoiled), Final: true}
	}
	return Verdict{}
}

func (t trial) controlDisagrees() Verdict {
	seen := t.now.Own
	switch {
	case t.Own == nil, t.controlHolds():
		return Verdict{}
	case seen != nil && seen.Gone && t.Own.State == "changed", t.handedOn(), t.optionLedOn():
		return Verdict{}
	case seen == nil || seen.Gone:
		// A control may leave once it has shown its outcome, or if the expect can prove the step instead.
		if t.now.Held || t.Own.State == "" && !t.now.Paused && t.isProvableFrom(t.before) {
			return Verdict{}
		}
		optionLeadsOn := t.Own.Picked && (t.replaced() || t.now.Navigating)
		return t.notMet("the %s has left the page, so it cannot be read (an expect can prove such a step)", t.Subject).finalIf(t.IsZero() && !optionLeadsOn && t.hasHadItsMoment())
	case t.Own.State == "changed":
		return t.notMet("the %s has not changed", t.Subject)
	case t.Own.State != "":
		return t.notMet("the %s is not %s", t.Subject, t.Own.State)
	}
	return t.mismatch(seen)
}

// handedOn is true of a field that has kept at most the end of its text, as one does that makes chips, and of an
// editor that has made blocks of it. Its expect then decides.
func (t trial) handedOn() bool {
	seen := t.now.Own
	if t.Own.Text == nil || t.Value != nil || seen == nil || seen.Shows == nil || t.Text+t.Control == "" {
		return false
	}
	kept := strings.HasSuffix(strings.TrimSpace(*t.Own.Text), strings.TrimSpace(*seen.Shows))
	return (kept || len(seen.Reshaped) > 0) && t.isProvableFrom(t.before)
}

// optionLedOn is true once an option that was clicked has brought a page, in which its list can no longer be read.
func (t trial) optionLedOn() bool {
	now := t.now
	arrived := t.replaced() && !now.Navigating && now.status < 400 && now.readyState != "" && now.readyState != "loading"
	return t.Own.Picked && (arrived || t.ownFrameHasArrived())
}

func (t trial) mismatch(seen *Seen) Verdict {
	shows := ""
	if seen.Shows != nil && t.Own.Checked == "" && t.Own.Files == nil {
		shows = fmt.Sprintf(": it shows %q", *seen.Shows)
	}
	if t.Own.Text == nil {
		return Verdict{Err: refusal.New(code.ValueMismatch, "The %s did not take the change%s. Read the page as it is now; do not send it again blindly.", t.Subject, shows)}
	}
	return Verdict{
		Err:   refusal.New(code.ValueMismatch, "The %s does not hold the text%s. Give the text in the form that the field wants; if it is a mask, try keys.", t.Subject, shows),
		Final: t.hasHadItsMoment(),
		Leave: t.Value != nil, // some fields reformat only as they are left
	}
}
