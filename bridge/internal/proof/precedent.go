package proof

import (
	"slices"
)

// A step that is taken again, for the next row of a job, may find the last
// row's "Saved" still showing. That proves nothing, so the step waits for it to
// go. If it stays, the step goes ahead only if it wrote to the site last time,
// and is then proven only if its own write is accepted and the page says it anew.

// Precedent is how a step was proven the last time that it was taken. The zero value knows only that it may have been.
type Precedent struct {
	// Wrote says that the site accepted a write; Renews, that the page said its text anew, so waiting for it to go is idle.
	Wrote, Renews bool
	// Redirected says that the answer was a redirect, as many sites give only for a form that they accept.
	Redirected bool
}

// outlived reports whether all of the expect was left over from the last time.
func (t trial) outlived() bool { return t.MayOutlive && t.Sent && !t.isProvableFrom(t.before) }

func (t trial) notSaidAnew() Verdict {
	now, writes := t.now, t.writes()
	switch {
	case !t.outlived():
	case !t.replaced() && !now.rewritten && !now.wasRewritten && !now.lapsed && !t.isSaidMoreOften():
		return t.notMet("the text %q is only the one from the row before (put a cell in the expect, or begin each row with navigate)", t.Text)
	case !slices.ContainsFunc(writes, Request.isAccepted), t.Redirects && !slices.ContainsFunc(writes, Request.isRedirected):
		return t.notMet("the site has not accepted this row as it did the last, and %q was showing already", t.Text)
	}
	return Verdict{}
}

func (t trial) precedent() Precedent {
	writes := t.writes()
	return Precedent{slices.ContainsFunc(writes, Request.isAccepted), t.replaced() || t.outlived(), slices.ContainsFunc(writes, Request.isRedirected)}
}
