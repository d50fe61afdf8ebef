package bridge

import (
	"errors"
	"slices"
	"time"

	"fastbrowser/bridge/code"
	"fastbrowser/bridge/internal/script"
	"fastbrowser/bridge/internal/tabs"
)

// A step that is taken again, for the next row of a job, may find the last
// row's "Saved" still showing. That proves nothing, so the step waits for it to
// go. If it stays, the step goes ahead only if it wrote to the site last time,
// and is then proven only if its own write is accepted and the page says it anew.

// Precedent is how a step was proven the last time that it was taken. The zero value knows only that it may have been.
type Precedent struct {
	// wrote says that the site accepted a write; renews, that the page said its text anew, so waiting for it to go is idle.
	wrote, renews bool
	// redirected says that the answer was a redirect, as many sites give only for a form that they accept.
	redirected bool
}

func (w write) isAccepted() bool { return !w.isOpen() && !w.isRefused() }

func (w write) isRedirect() bool { return w.status/100 == 3 }

// needsFalseStart reports whether the expect must be false before the input. A field that saves itself has a "Saved" too.
func (k kind) needsFalseStart(a Action) bool {
	return k.submits || a.After != nil && a.Expect.Text != "" && k.gesture != "" && k.gesture != "none"
}

func (a Action) mayOutliveText() bool { return a.After != nil && a.After.wrote && a.Expect.Text != "" }

// watching has the page note from now on whether it writes the text again.
func (c check) watching(e *script.Expect) *script.Expect {
	if e != nil {
		e.Watch = c.watches
	}
	return e
}

// waitsOut reports whether a check that has ended in err is to be made again, and may relax it for that.
func (a *attempt) waitsOut(err error, wanted *check) bool {
	if refused, ok := errors.AsType[*Error](err); !ok || refused.Code != code.AlreadyMet || a.After == nil {
		return false
	}
	if wanted.watches && time.Until(a.deadline) < 3*tabs.SlowPoll {
		wanted.falseStart = false
		a.allow(a.Timeout)
	}
	return true
}

// outlived reports whether all of the expect was left over from the last time.
func (t trial) outlived() bool { return t.mayOutlive && t.sent && !t.isProvableFrom(t.before) }

func (t trial) notSaidAnew() verdict {
	now := t.now
	switch {
	case !t.outlived():
	case !t.replaced() && !now.rewritten && !now.lapsed && len(linesWith(t.Text, now.lines)) <= len(linesWith(t.Text, t.before.lines)):
		return t.notMet("the text %q is only the one from the row before (put a cell in the expect, or begin each row with navigate)", t.Text)
	case !slices.ContainsFunc(now.writes, write.isAccepted) || slices.ContainsFunc(now.writes, write.isRefused),
		t.redirects && !slices.ContainsFunc(now.writes, write.isRedirect):
		return t.notMet("the site has not accepted this row as it did the last, and %q was showing already", t.Text)
	}
	return verdict{}
}

func (t trial) precedent() Precedent {
	writes := t.now.writes
	return Precedent{slices.ContainsFunc(writes, write.isAccepted), t.replaced() || t.outlived(), slices.ContainsFunc(writes, write.isRedirect)}
}
