package bridge

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/chromedp/cdproto/page"

	"fastbrowser/bridge/code"
	"fastbrowser/bridge/internal/origin"
	"fastbrowser/bridge/internal/proof"
	"fastbrowser/bridge/internal/refusal"
	"fastbrowser/bridge/internal/script"
	"fastbrowser/bridge/internal/tabs"
)

// openDialog returns the tab's dialog, unless the tab is on an origin that may not be read.
func (t *Turn) openDialog() *tabs.Dialog {
	if state := t.tab.State(); readableURL(state) != "" {
		return state.Dialog
	}
	return nil
}

// noteAnswered says so if a dialog was closed without a step, and reports whether one was.
func (t *Turn) noteAnswered() bool {
	d := t.tab.TakeAnswered()
	if d == nil {
		return false
	}
	answer := "cancelled, by the person or by the browser"
	if d.Accepted {
		answer = "answered with OK by someone else. What it asked may have been done"
	}
	t.note(fmt.Sprintf("The page's dialog %q was %s.", refusal.Clip(d.Message, 200), answer))
	return true
}

// missedDialog keeps a step that was meant for such a dialog from a button of the page that has the same name.
func (t *Turn) missedDialog(target Target, k kind) error {
	isItsButton := k.inDialog == "button" && slices.Contains([]string{"ok", "cancel"}, strings.ToLower(strings.TrimSpace(target.Name)))
	if isItsButton && t.noteAnswered() {
		return refusal.New(code.Stale, "The page's dialog has been answered by someone else, so this step was not sent. See the note, and what has become of the page.")
	}
	return nil
}

func (t *Turn) dialogControls(d *tabs.Dialog) []Control {
	var controls []Control
	epoch := t.tab.State().Epoch
	add := func(role, name, value string) {
		controls = append(controls, Control{
			Role: role, Name: name, Label: name, Value: value, URL: d.URL, Origin: origin.Name(d.URL),
			Dialog: d.Message, InDialog: true, tab: t.tab, epoch: epoch, dialog: d,
		})
	}
	if !d.Foreign {
		if d.Kind == page.DialogTypePrompt {
			add("textbox", "Response", d.Response)
		}
		add("button", "OK", "")
	}
	if d.Kind != page.DialogTypeAlert || d.Foreign {
		add("button", "Cancel", "")
	}
	return controls
}

// isRegion reports whether the dialog is what a step's within names: its message is all the text that it has.
func isRegion(d *tabs.Dialog, within string) bool {
	return within == "" || proof.NewPhrase(within).IsIn(d.Message)
}

// dialogCandidates returns the dialog's controls that the action can use.
func (t *Turn) dialogCandidates(d *tabs.Dialog, k kind) []Control {
	return slices.DeleteFunc(t.dialogControls(d), func(c Control) bool { return c.Role != k.inDialog })
}

func (t *Turn) findInDialog(d *tabs.Dialog, target Target, k kind) (Control, error) {
	for _, c := range t.dialogCandidates(d, k) {
		if ref := target.Control; !strings.EqualFold(c.Name, strings.TrimSpace(target.Name)) && (ref == nil || !ref.Same(c)) {
			continue
		}
		if !isRegion(d, target.Within) {
			return Control{}, refusal.New(code.DialogOpen, "The JavaScript dialog that is open does not say %q, so it was not answered. Read it in the observation, then click OK or Cancel.", target.Within)
		}
		return c, nil
	}
	return Control{}, refusal.ErrDialog
}

// dialogFacts is what the dialog itself shows of an expect.
func (t *Turn) dialogFacts(d *tabs.Dialog, e Expect) proof.Facts {
	if !isRegion(d, e.Within) {
		return proof.Facts{}
	}
	offers := func(name string) bool {
		return slices.ContainsFunc(t.dialogControls(d), func(c Control) bool { return strings.EqualFold(c.Name, name) })
	}
	controls := 0
	if offers(e.ControlName()) {
		controls = 1
	}
	return proof.Facts{Text: []string{d.Message}, TextGone: proof.NewPhrase(e.TextGone).IsIn(d.Message), Controls: controls, ControlGone: offers(e.ControlGone)}
}

func signOf(d *tabs.Dialog) proof.Sign {
	return proof.DialogSign(d.Message, d.Kind != page.DialogTypeAlert)
}

func (a *attempt) readDialog(d *tabs.Dialog) proof.Reading {
	r := a.readTab()
	r.AddDialog(a.dialogFacts(d, a.Expect), signOf(d))
	if a.Control.dialog == d && a.own != nil {
		r.Own = &proof.Seen{Holds: d.Response == *a.own.Text}
	}
	return r
}

func (a *attempt) checkDialog(ctx context.Context) (*armed, error) {
	d := a.Control.dialog
	if a.openDialog() != d {
		return nil, refusal.New(code.Stale, "The dialog has been answered or replaced. Observe again before you act.")
	}
	g := armed{before: a.readTab()}
	g.before.Baseline = a.last.baseline
	if !a.kind.submits {
		return a.arm(ctx, g)
	}
	if err := a.Expect.CheckUnmet(g.before); a.Expect.IsOnlyURL() && err != nil {
		return nil, err
	}
	a.tab.Watch(a.session())
	// The dialog's own text and buttons can go. Those that follow it are another dialog's, and so are new.
	own := a.dialogFacts(d, a.Expect)
	g.before.AddFacts(proof.Facts{TextGone: own.TextGone, ControlGone: own.ControlGone})
	if !a.Expect.IsZero() {
		for _, document := range script.Installed(a.tab.State().Top) {
			g.lastSeen = append(g.lastSeen, document.LastSeen(expectIn(a.Expect, script.Placed{})))
		}
	}
	return a.arm(ctx, g)
}

// readBefore adds what a paused page could tell only once its dialog had been answered.
func (g *armed) readBefore(ctx context.Context) proof.Reading {
	for _, reply := range g.lastSeen {
		if facts, err := reply.Wait(ctx); err == nil && facts != nil {
			g.before.AddFacts(*facts)
		}
	}
	return g.before
}

func (a *attempt) answerDialog(ctx context.Context, g *armed) error {
	d := a.Control.dialog
	if _, err := g.spend(ctx, a); err != nil {
		return err
	}
	if a.kind.submits {
		return a.tab.AnswerDialog(ctx, d, a.Control.Name == "OK")
	}
	d.Response, a.own = a.Text, a.outcome(proof.Own{Text: cmp.Or(a.Expect.Value, &a.Text)})
	return nil
}
