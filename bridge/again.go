package bridge

import (
	"time"

	"fastbrowser/bridge/code"
	"fastbrowser/bridge/internal/refusal"
	"fastbrowser/bridge/internal/tabs"
)

// A step that is taken again may find its expect left over from the last time: see [proof.Precedent].

// needsFalseStart reports whether the expect must be false before the input. A field that saves itself has a "Saved" too.
func (k kind) needsFalseStart(a Action) bool {
	return k.submits || a.After != nil && a.Expect.Text != "" && k.gesture != "" && k.gesture != "none"
}

func (a Action) mayOutliveText() bool { return a.After != nil && a.After.Wrote && a.Expect.Text != "" }

// waitsOut reports whether a check that has ended in err is to be made again, and may relax it for that.
func (a *attempt) waitsOut(err error, wanted *check) bool {
	if !refusal.Is(err, code.AlreadyMet) || a.After == nil {
		return false
	}
	if wanted.watches && time.Until(a.deadline) < 3*tabs.SlowPoll {
		wanted.falseStart = false
		a.allow(a.Timeout)
	}
	return true
}
