package tabs

import (
	"context"
	"strings"

	"github.com/chromedp/cdproto/page"

	"fastbrowser/bridge/internal/refusal"
	"fastbrowser/bridge/internal/wire"
)

const longestDialog = 2000

// Dialog is an open alert, confirm, prompt or beforeunload. It blocks its page,
// and is answered only by a step.
type Dialog struct {
	Kind         page.DialogType
	URL, Message string
	// Response is what a prompt will be answered with. It belongs to whoever holds the lane.
	Response string
	// Foreign is set when a frame that may not be read opened it.
	Foreign bool

	session wire.Session
	// answering is set once a step's answer is on its way. endGuard lets the browser have the keyboard again.
	answering bool
	endGuard  func()
}

// An Answered is a dialog that was closed by something other than a step.
type Answered struct {
	Message  string
	Accepted bool
}

func (t *Tab) dialogOpened(s wire.Session, e page.EventJavascriptDialogOpening) {
	t.dialog = t.newDialog(s, e)
	open, closed := context.WithCancel(context.Background())
	if t.dialog.endGuard = closed; t.holdsKeys() {
		go t.link.keyboard.Guard(open.Done())
	}
}

func (t *Tab) dialogClosed(e page.EventJavascriptDialogClosed) {
	d := t.dialog
	if t.dialog = nil; d == nil {
		return
	}
	if d.endGuard(); d.Kind == page.DialogTypeBeforeunload && !e.Result {
		t.navigating, t.replaying = false, false
	}
	if !d.answering && !d.Foreign {
		t.answered = &Answered{d.Message, e.Result}
	}
}

// TakeAnswered returns, once, the latest dialog that no step answered.
func (t *Tab) TakeAnswered() (last *Answered) {
	t.locked(func() { last, t.answered = t.answered, nil })
	return last
}

func (t *Tab) newDialog(s wire.Session, e page.EventJavascriptDialogOpening) *Dialog {
	d := &Dialog{session: s, Kind: e.Type, URL: e.URL, Message: refusal.Clip(e.Message, longestDialog), Response: e.DefaultPrompt}
	if strings.HasPrefix(d.URL, "about:") {
		if d.URL = t.url(); IsBlank(d.URL) {
			d.URL = t.origin()
		}
	}
	switch {
	case !t.link.browser.policy.Allows(d.URL):
		d.Foreign, d.URL, d.Message = true, t.url(), "A dialog from an origin that is not allowed. It can only be cancelled."
	case d.Kind == page.DialogTypeBeforeunload:
		d.Message = "Leave site? Changes you made may not be saved."
	}
	return d
}

// AnswerDialog closes d with OK or Cancel.
func (t *Tab) AnswerDialog(ctx context.Context, d *Dialog, accept bool) error {
	t.locked(func() { d.answering = true })
	_, err := Answer(ctx, wire.Send(d.session, page.HandleJavaScriptDialog, page.HandleJavaScriptDialogParams{Accept: accept, PromptText: d.Response}))
	t.locked(func() {
		if err == nil && t.dialog == d {
			t.dialog = nil
			d.endGuard()
		}
	})
	return err
}
