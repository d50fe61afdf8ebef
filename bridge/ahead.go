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
	// Granted says that it is approved already, so its field may be focused as well.
	Granted bool
}

func (n *Next) isGrantedFill() bool {
	return n != nil && n.Granted && n.Action.Name == "fill" && n.Action.Expect.isZero()
}

// request is what Find, and then Act, will ask of the page for the step.
func (n *Next) request(p placed) *stepRequest {
	if n == nil || !p.alone {
		return nil
	}
	request := &stepRequest{Find: n.Target.query(n.Action, p), Expect: n.Action.requiredExpect().forPage(p)}
	if a := n.Action; n.isGrantedFill() {
		request.Next = &stepRequest{Prepare: new(a.typing(a.Text, a.intent()))}
	}
	return request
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
	asked.Next, report = nil, *t.ahead.report
	if t.ahead.document != d || time.Since(t.ahead.at) > aheadLifetime || report.Unrevealed || !reflect.DeepEqual(asked, request) {
		t.dropAhead()
		return report, false
	}
	t.ahead.request, t.ahead.report = t.ahead.request.Next, report.Next
	if report.Next != nil && report.Found != nil {
		t.ahead.request.Prepare.Handle = report.Found.Matches[0].Handle // as the page took it
	}
	return report, true
}

func (t *Turn) dropAhead() {
	if t.ahead.report != nil {
		t.ahead.document.send("disarm")
	}
	t.ahead = answersAhead{}
}
