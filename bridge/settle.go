package bridge

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/chromedp/cdproto/cdp/jsonv2"

	"fastbrowser/bridge/internal/proof"
	"fastbrowser/bridge/internal/refusal"
	"fastbrowser/bridge/internal/script"
)

// No step runs ahead of the page: between steps, the turn waits for what earlier inputs began, and hears how that ended.

// errBehind ends a search or a check that has found the page still at work. It is made again once the page has settled.
var errBehind = errors.New("the page has yet to finish what an earlier input began")

// errSwapped is errBehind for a field that has put another in its place as it was focused.
var errSwapped = fmt.Errorf("the field has been swapped: %w", errBehind)

// mostSettlings bounds how often a step goes back to waiting, on a page that each look sets going again.
const mostSettlings = 3

// lastInput is what is kept of the turn's latest step that gave input.
type lastInput struct {
	step     int
	submits  bool
	baseline proof.Baseline
	// isOver says that its proof has waited for all that it began.
	isOver bool
}

// pause says what comes after a settling.
type pause struct {
	// commits is for a submit, which waits for timers too. leaves has the last filled field left first.
	commits, leaves bool
	// endsRun and endsRow have the page looked at once more for what gainsays the last input.
	endsRun, endsRow bool
	timeout          time.Duration
}

func (t *Turn) wantAt(p pause) proof.Want {
	return proof.Want{Step: t.last.step, Submits: t.last.submits, Sent: true, Commits: p.commits, Last: p.endsRun, EndsRow: p.endsRow, Timeout: p.timeout}
}

// isBehind reports whether a reading that was taken for the next input shows it to be too early.
func (t *Turn) isBehind(now proof.Reading, p pause) bool {
	return t.settlings < mostSettlings && proof.Settled(t.wantAt(p), proof.Reading{}, now, 0).Err != nil
}

// settle waits until the page has finished, or for the timeout. It fails if that leaves an earlier step unproven.
func (t *Turn) settle(ctx context.Context, p pause) error {
	t.standDown()
	t.settlings++
	began, before := time.Now(), proof.Reading{Baseline: t.last.baseline}
	// A timer is waited for whole, even by a step that is given less time.
	p.timeout = max(p.timeout, proof.LongestTimer+proof.Moment)
	t.allow(p.timeout)
	var v proof.Verdict
	err := t.until(ctx, t.deadline, func() (bool, error) {
		now, err := t.readBetweenSteps(ctx, &p)
		if refusal.IsBetweenPages(err) && time.Now().Before(t.deadline) {
			return false, err
		} else if ctx.Err() != nil {
			return true, err
		}
		if v = proof.Settled(t.wantAt(p), before, now, time.Since(began)); v.Again > 0 || v.Render {
			time.AfterFunc(v.Again, t.tab.Wake)
		}
		return v.Final || err != nil && v.Disproved == nil, v.Err
	})
	if time.Now().After(t.deadline) {
		t.settlings = mostSettlings
		t.tab.Note((*proof.Activity).GiveUp)
	}
	if t.note(v.Note); v.Disproved == nil {
		return ctx.Err() // what else is wrong with the page, the next step says
	}
	t.disproved = append(t.disproved, v.Disproved...)
	t.noteUnanswered()
	return err
}

// readBetweenSteps gives what the tab alone knows along with an error.
func (t *Turn) readBetweenSteps(ctx context.Context, p *pause) (proof.Reading, error) {
	l, err := t.layout(ctx)
	var now proof.Reading
	if err == nil {
		_, now, err = t.survey(ctx, l, nil, func(script.Placed, script.Survey) script.Request {
			request := script.Request{Leave: p.leaves, Signs: t.last.step != 0}
			if p.endsRun && !t.last.submits {
				request.Fills = script.AtEnd
			}
			return request
		})
	}
	if err == nil {
		p.leaves = false
		return now, nil
	}
	now = t.readTab()
	if d := t.openDialog(); d != nil {
		now.AddDialog(proof.Facts{}, signOf(d))
	}
	return now, err
}

// depart comes before a step that leaves the page. A field that saves as it is left must have the chance.
func (t *Turn) depart(ctx context.Context, timeout time.Duration) error {
	activity, state := t.tab.Activity(), t.tab.State()
	if isAtRest := t.last.isOver || t.last.step == 0; isAtRest && !activity.IsInField() || state.Hung || state.Origin == "" || t.tab.Trouble() != nil {
		return nil
	}
	t.beginPhase(timeout)
	return t.settle(ctx, pause{commits: true, leaves: true, timeout: timeout})
}

// watchLeaving comes before a request that may leave the last filled field. What that begins is waited for even if the fill was an earlier run's.
func (t *Turn) watchLeaving(p script.Placed) {
	activity := t.tab.Activity()
	if !activity.IsInField() {
		return
	}
	if t.tab.Watch(p.Session()); !activity.HasBegun() && !t.acted {
		site := t.Origin()
		t.tab.Note(func(a *proof.Activity) { a.Input(proof.EarlierRun, time.Now(), site, p.Origin) })
	}
}

// Conclude waits for what the run's inputs began, and fails if that leaves one of them unproven.
// At the end of a row it first leaves the last filled field, and accepts no sign of trouble.
func (t *Turn) Conclude(ctx context.Context, endsRow bool, timeout time.Duration) error {
	activity := t.tab.Activity()
	leaves := endsRow && activity.IsInField()
	if t.last.step == 0 || t.last.isOver && !leaves {
		return nil
	}
	t.closing = closingListing{}
	err := t.settle(ctx, pause{commits: true, leaves: leaves, endsRun: true, endsRow: endsRow, timeout: timeout})
	if endsRow {
		t.tab.Note((*proof.Activity).Submitted)
	}
	return err
}

// Disproved returns the numbers of the steps that had been verified, and that a later failure has left unproven.
func (t *Turn) Disproved() []int { return t.disproved }

// keptFills lets a form that a field has posted back be checked as if it had stayed.
type keptFills struct {
	from  *script.Document
	round int
	texts jsonv2.Value
}

func (k *keptFills) forSuccessor(d *script.Document) jsonv2.Value {
	if k.from == nil || k.from == d || k.from.Frame.ID != d.Frame.ID || k.round != d.Tab().Round || slices.Equal(k.texts, []byte("[]")) {
		return nil
	}
	if activity := d.Tab().Activity(); !activity.HasPostedBack() {
		return nil
	}
	k.from = d
	return k.texts
}
