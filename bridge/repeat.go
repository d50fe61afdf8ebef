package bridge

import (
	"fmt"
	"slices"
	"sync"

	"fastbrowser/bridge/code"
	"fastbrowser/bridge/internal/refusal"
	"fastbrowser/bridge/internal/script"
)

// A write that had no answer may have taken effect, so the input that began it is not blindly given again.

const mostUnanswered = 1000

// unanswered is the inputs whose writes had no answer, in any tab. Each says whether its site has been observed since.
type unanswered struct {
	mu     sync.Mutex
	inputs map[sentInput]bool
}

// sentInput says which input went to which control, with which values in its form.
type sentInput struct{ origin, what, values string }

func (t *Turn) inputOf(a Action, c Control) sentInput {
	what := append([]string{a.Name, a.Text, c.URL, c.Role, c.Label, c.Context, fmt.Sprint(c.Nth)}, a.Values...)
	input := sentInput{origin: c.Origin, what: fmt.Sprintf("%q", what)}
	if activity := t.tab.Activity(); kindOf(a).submits {
		input.values = activity.FormValues()
	}
	return input
}

// noteUnanswered remembers those of the turn's inputs whose writes may yet succeed.
func (t *Turn) noteUnanswered() {
	u, activity := &t.browser.unanswered, t.tab.Activity()
	u.mu.Lock()
	defer u.mu.Unlock()
	for step, input := range t.inputs {
		if u.inputs == nil {
			u.inputs = map[sentInput]bool{}
		}
		if activity.HasUnanswered(step) && len(u.inputs) < mostUnanswered {
			u.inputs[input] = false
		}
	}
}

// checkRepeat refuses what may be a blind retry. Once the caller has looked, it only reports that it may be a repeat.
func (t *Turn) checkRepeat(a Action, c Control) (mayRepeat bool, err error) {
	u := &t.browser.unanswered
	u.mu.Lock()
	defer u.mu.Unlock()
	if len(u.inputs) == 0 {
		return false, nil
	}
	observed, known := u.inputs[t.inputOf(a, c)]
	if known && !observed {
		return true, refusal.New(code.Interrupted, "The same input to the %s was sent earlier and its request had no answer, so it may have taken effect, and was not sent again. Check with fast_browser_observe whether it did; only then can it be sent once more.", c.title())
	}
	return known, nil
}

// noteSent keeps a step's input, and forgets an earlier one that it repeats.
func (t *Turn) noteSent(a Action) {
	if a.Secret {
		return
	}
	input, u := t.inputOf(a, a.Control), &t.browser.unanswered
	t.inputs[a.Step] = input
	u.mu.Lock()
	defer u.mu.Unlock()
	delete(u.inputs, input)
}

// NoteObserved says that the caller has been shown the tab by a call that only looks.
func (t *Turn) NoteObserved() {
	u := &t.browser.unanswered
	u.mu.Lock()
	defer u.mu.Unlock()
	for input := range u.inputs {
		if input.origin == t.Origin() || t.hasFrameOn(input.origin) {
			u.inputs[input] = true
		}
	}
}

func (t *Turn) hasFrameOn(origin string) bool {
	return slices.ContainsFunc(script.Installed(t.tab.State().Top), func(d *script.Document) bool { return d.Origin == origin })
}
