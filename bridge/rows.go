package bridge

import (
	"context"

	"github.com/chromedp/cdproto/page"

	"fastbrowser/bridge/internal/origin"
	"fastbrowser/bridge/internal/proof"
)

// What a job needs to know of a page, beside each step's verdict.

// Aftermath is what is known of a record whose run has failed.
type Aftermath = proof.Aftermath

// OriginOf returns an address's origin as a [Control] has it, or nothing if it has none.
func OriginOf(address string) string { return origin.Name(address) }

// IsSignInAddress reports whether an address has the words of a sign-in page in its path.
func IsSignInAddress(address string) bool { return proof.IsSignInAddress(address) }

// HasWritten reports whether any of the turn's inputs led to a write.
func (t *Turn) HasWritten() bool {
	activity := t.tab.Activity()
	return activity.HasWrittenAtAll()
}

// Aftermath waits for what the turn's inputs began, and tells what the site made of them. What it cannot read, it leaves unsaid.
func (t *Turn) Aftermath(ctx context.Context) Aftermath {
	if t.last.step != 0 && t.openDialog() == nil {
		_ = t.settle(ctx, pause{commits: true}) // a write that failed is in the activity
	}
	t.allow(proof.Patience)
	now, _ := t.readBetweenSteps(ctx, &pause{})
	after := proof.AftermathOf(t.last.step, t.last.baseline, now)
	if after.Wrote || !t.last.submits {
		return after
	}
	if t.openDialog() == nil && t.worked != nil {
		reasons, _ := t.worked.UnsentFor(ctx)
		after.Objections, after.BlamesInput = append(after.Objections, reasons...), after.BlamesInput || len(reasons) > 0
	}
	return after
}

// Dialog returns the button that dismisses the tab's dialog, if one is open, and whether that asks about leaving the page.
func (t *Turn) Dialog() (dismissal string, asksToLeave bool) {
	switch d := t.openDialog(); {
	case d == nil:
		return "", false
	case d.Kind == page.DialogTypeAlert && !d.Foreign:
		return "OK", false
	default:
		return "Cancel", d.Kind == page.DialogTypeBeforeunload
	}
}

// AsksForPassword reports whether the page is there only to sign in.
func (t *Turn) AsksForPassword(ctx context.Context) bool {
	t.allow(proof.Patience)
	now, err := t.surveyFor(ctx, Expect{})
	return err == nil && now.AsksForPassword()
}

// Misfits says, for each text, why the action could not put it in its control. It is empty where the page does not tell.
func (t *Turn) Misfits(ctx context.Context, a Action, texts []string) ([]string, error) {
	if a.Control.document == nil {
		return nil, nil
	}
	return a.Control.document.Misfits(ctx, a.Control.handle, texts, kindOf(a).use == "select", a.Expect.Value != nil)
}

// IsPartlyNamed reports whether within, which has these cells, is only part of a text of the control's record.
func (t *Turn) IsPartlyNamed(ctx context.Context, c Control, within string, cells []string) (bool, error) {
	if c.document == nil {
		return false, nil
	}
	return c.document.IsPartlyNamed(ctx, c.handle, within, cells)
}
