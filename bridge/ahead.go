package bridge

import (
	"reflect"
	"time"
)

// aheadLifetime is how long an answer that was asked for ahead stands in for a fresh one.
const aheadLifetime = 250 * time.Millisecond

// Next is the step that follows a fill. The call that verifies the fill also
// looks for its control, which saves a form two round trips in every four.
type Next struct {
	Target Target
	Action Action
	// Granted says that it is approved already, so its control may be checked, and a field focused, as well.
	Granted bool
}

// findRequest is what Find asks of a document. For a granted step, what Act will ask follows it.
func (t *Turn) findRequest(n Next, p placed) stepRequest {
	a := n.Action
	request := stepRequest{Find: n.Target.query(a, p), Expect: a.requiredExpect().forPage(p)}
	if n.Granted && p.alone {
		switch a.Name {
		case "fill":
			request.Next = new(t.checkRequest(a.Expect, false, p, new(a.typing(a.Text, a.intent()))))
		case "click", "double_click", "right_click":
			request.Next = new(t.checkRequest(a.Expect, true, p, new(a.clicking())))
		}
	}
	return request
}

// nextRequest is what a fill's proof asks on behalf of the step that follows, if anything.
func (t *Turn) nextRequest(n *Next, p placed) *stepRequest {
	if n == nil || !p.alone {
		return nil
	}
	return new(t.findRequest(*n, p))
}

// answersAhead is a chain of requests, and of the answers that a document has given to them.
type answersAhead struct {
	document *document
	request  *stepRequest
	report   *stepReport
	at       time.Time
}

// takeAhead returns the next answer in hand, if that is fresh and to this very request.
func (t *Turn) takeAhead(d *document, request stepRequest) (report stepReport, ok bool) {
	if t.ahead.report == nil {
		return report, false
	}
	asked := *t.ahead.request
	asked.Next, report = request.Next, *t.ahead.report
	// Chrome would hold a fresh check back while a page loads, and input must not meet the next one.
	leaving := request.Prepare != nil && read(t.tab, func() bool { return t.tab.navigating })
	if leaving || t.ahead.document != d || time.Since(t.ahead.at) > aheadLifetime || report.Unrevealed || !reflect.DeepEqual(asked, request) {
		t.dropAhead()
		return report, false
	}
	t.ahead.advance()
	return report, true
}

// advance leaves in hand what follows the first answer.
func (a *answersAhead) advance() {
	found := a.report.Found
	if a.request, a.report = a.request.Next, a.report.Next; a.report != nil && found != nil {
		a.request.Prepare.Handle = found.Matches[0].Handle // as the page took it
	}
}

func (t *Turn) dropAhead() {
	if t.ahead.report != nil {
		t.ahead.document.send("disarm")
	}
	t.ahead = answersAhead{}
}
