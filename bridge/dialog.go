package bridge

import (
	"context"
	"slices"
	"strings"

	"github.com/chromedp/cdproto/page"

	"fastbrowser/bridge/internal/wire"
)

const longestDialog = 2000

// dialog is an open alert, confirm, prompt or beforeunload. It blocks its page,
// and is answered only by a step.
type dialog struct {
	session  wire.Session
	kind     page.DialogType
	url      string
	message  string
	response string
	// foreign is set when a frame that may not be read opened it.
	foreign bool
}

func (t *tab) newDialog(s wire.Session, e page.EventJavascriptDialogOpening) *dialog {
	d := &dialog{session: s, kind: e.Type, url: e.URL, message: e.Message, response: e.DefaultPrompt}
	if strings.HasPrefix(d.url, "about:") {
		d.url = t.url()
	}
	if runes := []rune(d.message); len(runes) > longestDialog {
		d.message = string(runes[:longestDialog]) + "…\u2060" // as clip in page/words.js
	}
	switch {
	case !t.link.browser.policy.allows(d.url):
		d.foreign, d.url, d.message = true, t.url(), "A dialog from an origin that is not allowed. It can only be cancelled."
	case d.kind == page.DialogTypeBeforeunload:
		d.message = "Leave site? Changes you made may not be saved."
	}
	return d
}

// openDialog returns the tab's dialog, unless the tab is on an origin that may not be read.
func (t *Turn) openDialog() *dialog {
	if t.URL() == "" {
		return nil
	}
	return read(t.tab, func() *dialog { return t.tab.dialog })
}

func (t *Turn) dialogControls(d *dialog) []Control {
	var controls []Control
	epoch := read(t.tab, func() int { return t.tab.epoch })
	add := func(role, name, value string) {
		controls = append(controls, Control{
			Role: role, Name: name, Label: name, Value: value, URL: d.url, Origin: originName(d.url),
			Dialog: d.message, InDialog: true, tab: t.tab, epoch: epoch, dialog: d,
		})
	}
	if !d.foreign {
		if d.kind == page.DialogTypePrompt {
			add("textbox", "Response", d.response)
		}
		add("button", "OK", "")
	}
	if d.kind != page.DialogTypeAlert || d.foreign {
		add("button", "Cancel", "")
	}
	return controls
}

// dialogCandidates returns the dialog's controls that the action can use.
func (t *Turn) dialogCandidates(d *dialog, action Action) []Control {
	return slices.DeleteFunc(t.dialogControls(d), func(c Control) bool {
		return action.Name != map[string]string{"button": "click", "textbox": "fill"}[c.Role]
	})
}

func (t *Turn) findInDialog(d *dialog, target Target, action Action) (Control, error) {
	for _, c := range t.dialogCandidates(d, action) {
		if ref := target.Control; strings.EqualFold(c.Name, strings.TrimSpace(target.Name)) || ref != nil && ref.Same(c) {
			return c, nil
		}
	}
	return Control{}, errDialog
}

func (a *attempt) answerDialog(ctx context.Context) error {
	d := a.Control.dialog
	if a.openDialog() != d {
		return refuse(codeStale, "The dialog has been answered or replaced. Observe again before you act.")
	}
	if a.Name == "fill" {
		a.markSent()
		d.response, a.evidence = a.Text, evidenceValue
		return nil
	}
	if a.Expect.URL != "" && a.Expect == (Expect{URL: a.Expect.URL}) && urlMatches(a.URL(), a.Expect.URL) {
		return errAlreadyMet
	}
	if err := a.beginInput(ctx); err != nil {
		return err
	}
	// The paused page cannot be asked what it shows, so text counts only if it is new.
	a.fresh, a.unmetBefore = true, true
	answering := wire.Send(d.session, page.HandleJavaScriptDialog, page.HandleJavaScriptDialogParams{Accept: a.Control.Name == "OK", PromptText: d.response})
	if _, err := answer(ctx, answering); err != nil {
		return err
	}
	a.tab.locked(func() {
		if a.tab.dialog == d {
			a.tab.dialog = nil
		}
	})
	return a.prove(ctx, nil)
}
