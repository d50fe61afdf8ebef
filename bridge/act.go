package bridge

import (
	"cmp"
	"context"
	"time"

	"fastbrowser/bridge/internal/input"
	"fastbrowser/bridge/internal/proof"
	"fastbrowser/bridge/internal/refusal"
	"fastbrowser/bridge/internal/tabs"

	"fastbrowser/bridge/code"
	"fastbrowser/bridge/internal/script"
)

const (
	// mostAims is how often a control that keeps moving is aimed at, and slideTime the pause between.
	mostAims  = 8
	slideTime = 60 * time.Millisecond
)

// attempt is one action under way.
type attempt struct {
	*Turn
	Action
	kind kind

	// sent is set by [armed.spend], and inFlight is the input that the page has yet to acknowledge.
	sent     bool
	inFlight []input.Sent
	// aimed is set when the guard must have seen the last input land.
	aimed bool
	// own is what the step's control must show, if anything. held says that it was seen to as the input was given.
	own  *script.Outcome
	held bool
	// evidence is the kind's, unless sending found better words.
	evidence string
	// home is the tab that had the input.
	home *tabs.Tab
}

// Act checks the control again, sends the input once, and waits for the proof.
func (t *Turn) Act(ctx context.Context, action Action) (Outcome, error) {
	_, repeats := t.checkRepeat(action, action.Control)
	if err := cmp.Or(ctx.Err(), t.browser.Validate(action), repeats); err != nil {
		return Outcome{}, err
	}
	t.beginPhase(action.Timeout)
	t.tab.BeginStep()
	t.brought = action.Expect.BroughtName()
	kind := kindOf(action)
	defer t.share(kind)()
	a := &attempt{Turn: t, Action: action, kind: kind, evidence: kind.evidence}
	defer func() {
		t.standDown(a.inFlight...)
		t.stepIsOver = true
	}()

	if action.Expect.Download != "" {
		done := t.tab.ExpectDownload()
		defer func() { done(a.sent) }()
	}
	v := a.take(ctx)
	// The guard cancelled all of it, so the page has had nothing, and the control is aimed at again.
	for aims := 1; v.Slipped && aims < mostAims && t.tab.Pause(ctx, nil, slideTime) == nil; aims++ {
		v = a.take(ctx)
	}
	return a.conclude(v), v.Err
}

// conclude keeps what later steps need of a verdict.
func (a *attempt) conclude(v proof.Verdict) Outcome {
	a.note(v.Note)
	a.disproved = append(a.disproved, v.Disproved...)
	outcome := Outcome{Sent: a.sent, Verified: v.Verified, Evidence: v.Evidence, Matched: v.Matched, Download: v.Download, Precedent: v.Precedent}
	if v.Err != nil {
		a.noteUnanswered()
	}
	if a.home == nil {
		return outcome
	}
	a.home.Note(func(activity *proof.Activity) {
		if outcome.Wrote = activity.HasWritten(a.Step); outcome.Wrote && a.kind.submits && v.Verified || a.kind.loads {
			activity.Submitted()
		}
		if !time.Now().Before(a.deadline) {
			activity.GiveUp()
		}
	})
	return outcome
}

// take is the one path of every step: check, arm, send, read, judge.
func (a *attempt) take(ctx context.Context) proof.Verdict {
	armed, err := a.kind.check(a, ctx)
	if err != nil {
		return proof.Verdict{Err: err}
	}
	if err := a.kind.send(a, ctx, armed); err != nil {
		return proof.Verdict{Err: err}
	}
	if a.SeeThrough && a.sent {
		ctx = context.WithoutCancel(ctx)
	}
	if a.kind.closes && a.tab.State().Closed { // and no page is left to read
		return proof.Judge(a.wanted(), armed.before, proof.Reading{}, 0)
	}
	return a.prove(ctx, armed)
}

// Validate refuses an action that could never run here. It touches no browser.
func (b *Browser) Validate(a Action) error {
	switch kind, known := kinds[a.Name]; {
	case !known:
		return refusal.New(code.Invalid, "There is no action %q.", a.Name)
	case a.Expect.Download != "" && b.options.DownloadDir == "":
		return refusal.New(code.NotEnabled, "Downloads are off. The operator can turn them on with --download-dir.")
	case kind.validate != nil:
		return kind.validate(b, a.Text)
	}
	return checkPointing(a)
}
