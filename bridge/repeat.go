package bridge

import (
	"fmt"
	"slices"
	"time"

	"fastbrowser/bridge/code"
	"fastbrowser/bridge/internal/proof"
	"fastbrowser/bridge/internal/refusal"
	"fastbrowser/bridge/internal/tabs"
)

// repeatTime is how long an input whose write went unanswered is refused if it is sent again.
const repeatTime = 10 * time.Minute

// inputKey says which input, to which control, an action is.
func inputKey(a Action, c Control) string {
	return fmt.Sprintf("%q", append([]string{a.Name, a.Text, c.URL, c.Role, c.Label, c.Context, fmt.Sprint(c.Nth)}, a.Values...))
}

// noteUnanswered remembers a failed step whose write may yet succeed.
func (a *attempt) noteUnanswered() {
	if a.sent && !a.Secret && slices.ContainsFunc(writesOf(a.tab.Traffic()), proof.Write.IsOpen) {
		a.tab.Unanswered = tabs.Unanswered{Input: inputKey(a.Action, a.Control), At: time.Now()}
	}
}

// refuseRepeat refuses, once, what may be a blind retry of that step.
func (t *Turn) refuseRepeat(a Action, c Control) error {
	if last := t.tab.Unanswered; last.Input == "" || last.Input != inputKey(a, c) || time.Since(last.At) > repeatTime {
		return nil
	}
	t.tab.Unanswered = tabs.Unanswered{}
	return refusal.New(code.Interrupted, "The same input to the %s failed earlier while its request had no answer, so it may have taken effect, and was not sent again. Check the page; if it is still needed, send it once more.", c.title())
}
