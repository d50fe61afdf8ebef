package bridge

import (
	"context"
	"time"

	"github.com/chromedp/cdproto/cdp/jsonv2"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"

	"fastbrowser/bridge/internal/wire"
)

const (
	// batchLease is how long after its first field was prepared a batch may begin another fill.
	batchLease = time.Second
	// batchBinding is the function by which page/batch.js announces each fill.
	batchBinding = "willFill"
)

// Batched is a granted fill that [Turn.Act] began along with the one before it.
type Batched struct {
	Outcome
	// Control is empty if it is not known whether the page got as far as this fill.
	Control Control
	Began   time.Time
}

// batchRequest and batchReport mirror page/batch.js.
type batchRequest struct {
	First   outcome     `json:"first"`
	Rest    []laterFill `json:"rest"`
	LeaseMs int64       `json:"leaseMs"`
	Heard   bool        `json:"heard"`
	Proof   stepRequest `json:"proof"`
}

type laterFill struct {
	Find *query `json:"find"`
	Text string `json:"text"`
}

type batchReport struct {
	Made     []madeFill  `json:"made"`
	Verified bool        `json:"verified"`
	Proof    *stepReport `json:"proof"`
}

type madeFill struct {
	Field described `json:"field"`
	Ms    float64   `json:"ms"`
}

func (a Action) isPlainFill() bool {
	return a.Name == "fill" && a.Text != "" && !a.Keys && !a.Secret && a.Expect == Expect{}
}

// followers returns the fills that could go in one batch with this action.
func (a Action) followers() (fills []*Next) {
	for next := a.Next; a.isPlainFill() && next != nil && next.Granted && next.Action.isPlainFill(); next = next.Action.Next {
		fills = append(fills, next)
	}
	return fills
}

// batchHearing says whether a prepared fill may open a batch: it may unless this is hearsTyping.
// The page script's input event is trusted, but none comes before it.
func (a *attempt) batchHearing(ctx context.Context, ready prepared) hearing {
	d := a.Control.document
	if ready.Method != "type" || ready.Large || !a.alone || a.wantsTyping == d || len(a.followers()) == 0 {
		return hearsTyping
	}
	heard := hearsFilling
	if asked := a.askedAhead; asked.document == d && time.Since(asked.at) < aheadLifetime {
		heard = a.hearingOf(ctx, asked)
	}
	// A listener for the focus may just have added more.
	if a.askedAhead = (hearingQuestion{}); heard == hearsFilling {
		heard = a.hearingOf(ctx, d.askHearing())
	}
	if heard == hearsTyping {
		a.wantsTyping = d
	}
	return heard
}

// fillBatch fills the prepared field and as many of its followers as the page
// script can. The attempt becomes that of the last fill that is known to have been made.
func (a *attempt) fillBatch(ctx context.Context, heard bool) (verified bool, err error) {
	if err := a.beginInput(ctx); err != nil {
		return false, err
	}
	followers, top := a.followers(), placed{document: a.Control.document, rank: 1, alone: true}
	request := batchRequest{
		First: outcome{Handle: a.Control.handle, Text: &a.Text}, LeaseMs: batchLease.Milliseconds(), Heard: heard,
		Proof: stepRequest{Next: a.nextRequest(followers[len(followers)-1].Action.Next, top)},
	}
	for _, next := range followers {
		request.Rest = append(request.Rest, laterFill{next.Target.query(next.Action, top), next.Action.Text})
	}
	began := time.Now()
	report, err := a.sendBatch(ctx, top.document, request)

	for i, made := range report.Made {
		a.Action, a.Control = followers[i].Action, a.controlsFrom(top, made.Field)[0]
		a.keepFilled()
		next := &Batched{Outcome{Sent: true}, a.Control, began.Add(time.Duration(made.Ms * float64(time.Millisecond)))}
		*a.proving = Outcome{Sent: true, Verified: true, Evidence: evidenceValue, Next: next}
		a.proving = &next.Outcome
	}
	// A dialog or a loop stops the script where it last spoke. With any other fault, its last words may have been lost.
	if exact := err == nil || heard && isOneOf(err, errDialog, errUnresponsive); !exact {
		now := time.Now()
		for range followers[len(report.Made):] {
			a.proving.Next = &Batched{Outcome: Outcome{Sent: true, Next: a.proving.Next}, Began: now}
		}
	}
	proof := stepRequest{Verify: &outcome{Handle: a.Control.handle, Text: &a.Text}, Next: a.nextRequest(a.Next, top)}
	a.ahead = answersAhead{top.document, &proof, report.Proof, time.Now()}
	return report.Verified, err
}

// sendBatch returns only when the page can begin no further fill, even if the
// run is cancelled. With an error, the report has the fills that were announced.
func (t *Turn) sendBatch(ctx context.Context, d *document, request batchRequest) (report batchReport, err error) {
	if request.Heard {
		wire.Send(d.frame.session, runtime.AddBinding, runtime.AddBindingParams{Name: batchBinding, ExecutionContextName: t.link.browser.world})
	}
	t.tab.locked(func() { t.tab.seen.announced = nil })
	reply, leaseEnd := d.send("fillBatch", request), time.Now().Add(batchLease)
	if err = t.await(ctx, reply.Done()); err != nil {
		d.send("stopBatch")
		_ = t.tab.pause(context.WithoutCancel(ctx), reply.Done(), time.Until(leaseEnd)+slowPoll)
	}
	if isClosed(reply.Done()) {
		report, err = decode[batchReport](ctx, t, reply)
	}
	if err != nil {
		report = batchReport{Made: read(t.tab, func() []madeFill { return t.tab.seen.announced })}
	}
	return report, err
}

func (t *tab) noteAnnounced(e runtime.EventBindingCalled) {
	var made madeFill
	if e.Name == batchBinding && jsonv2.Unmarshal([]byte(e.Payload), &made, chromedp.DefaultUnmarshalOptions) == nil {
		t.seen.announced = append(t.seen.announced, made)
	}
}
