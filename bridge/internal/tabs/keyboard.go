package tabs

import (
	"time"

	"github.com/chromedp/cdproto/page"

	"fastbrowser/bridge/internal/wire"
)

// A click activates the browser's window, so the keys that the person means for
// their client would go to the control that the agent has focused. Two things
// prevent that: the page ignores the person's keys until they click in it
// (page/early.js), and the keyboard is given back.

// keysHeldAfter is how long after a turn new documents still start out ignoring keys, for a redirect may follow.
const keysHeldAfter = 5 * time.Second

// addedScript runs in one session's documents, present and future.
type addedScript struct {
	session wire.Session
	added   wire.Pending[page.AddScriptToEvaluateOnNewDocumentResult]
}

// HoldKeys comes before each input. It does nothing in a browser that has no window.
func (t *Tab) HoldKeys() {
	if !t.link.windowed {
		return
	}
	t.link.keyboard.Note()
	t.locked(func() {
		earlier := t.keyHolds
		t.keysReturned = time.Time{}
		t.keyHolds = t.runEverywhere("globalThis.keysHeld = true")
		removeScripts(earlier)
	})
}

// holdsKeys reports whether what the page does now may be the work of the agent's input.
func (t *Tab) holdsKeys() bool {
	return t.keyHolds != nil && (t.keysReturned.IsZero() || time.Since(t.keysReturned) < keysHeldAfter)
}

// FreeKeys lets the person type in the tab without clicking in it first. What the agent left focused loses the focus.
func (t *Tab) FreeKeys() {
	if t.link.windowed {
		t.locked(func() {
			removeScripts(append(t.keyHolds, t.runEverywhere("if (globalThis.keysHeld) document.activeElement?.blur(); globalThis.keysHeld = false")...))
			t.keyHolds = nil
		})
	}
}

// KeepKeyboard comes before a hand-over. Were the keyboard given back then, the
// window manager might do that after it has brought the browser forward.
func (t *Tab) KeepKeyboard() { t.link.keyboard.Forget() }

// ReturnKeyboard comes when the person may type again: at a question, and at the end of a turn.
func (t *Tab) ReturnKeyboard() {
	t.link.keyboard.GiveBack()
	t.locked(func() {
		if t.keysReturned.IsZero() {
			t.keysReturned = time.Now()
		}
	})
	if holds := read(t, func() []addedScript { return t.keyHolds }); len(holds) > 0 {
		time.AfterFunc(keysHeldAfter, func() { removeScripts(holds) })
	}
}

// runEverywhere reaches every frame, also those that may not be read.
func (t *Tab) runEverywhere(source string) (holds []addedScript) {
	params := page.AddScriptToEvaluateOnNewDocumentParams{Source: source, WorldName: t.link.browser.script.World, RunImmediately: new(true)}
	for id, owner := range t.link.sessions {
		if s := t.link.conn.Session(id); owner == t {
			holds = append(holds, addedScript{s, wire.Send(s, page.AddScriptToEvaluateOnNewDocument, params)})
		}
	}
	return holds
}

// removeScripts leaves the documents that exist as they are. Removing one twice does no harm.
func removeScripts(holds []addedScript) {
	for _, hold := range holds {
		go func() {
			<-hold.added.Done() // at the latest when the session ends
			if added, err := hold.added.Result(); err == nil {
				wire.Send(hold.session, page.RemoveScriptToEvaluateOnNewDocument, page.RemoveScriptToEvaluateOnNewDocumentParams(added))
			}
		}()
	}
}
