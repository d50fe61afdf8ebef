package script

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/chromedp/cdproto/cdp/jsonv2"

	"fastbrowser/bridge/internal/origin"
	"fastbrowser/bridge/internal/proof"
	"fastbrowser/bridge/internal/refusal"
)

// Request is one round trip's worth of a step. It mirrors StepRequest in page/step/answer.js.
type Request struct {
	// Fresh is set until the run's first input, to mark what is old text.
	Run   int64 `json:"run"`
	Fresh bool  `json:"fresh,omitzero"`
	Round int   `json:"round"`
	// Step names the step. What the page remembers of one ends when it hears of the next.
	Step int64 `json:"step"`
	// Guard is the number for the guard that Prepare arms.
	Guard int `json:"guard,omitzero"`
	// After is a guard whose gesture must have ended first.
	After int `json:"after,omitzero"`
	// Turn lets the page render first.
	Turn bool `json:"turn,omitzero"`
	// Fills asks whether earlier fills still hold.
	Fills   Fills        `json:"fills,omitzero"`
	Find    *Query       `json:"find,omitzero"`
	Expect  *Expect      `json:"expect,omitzero"`
	Prepare *Preparation `json:"prepare,omitzero"`
	Verify  *Outcome     `json:"verify,omitzero"`
	// Submits is the gesture, click or press, of a step that may send a form. The last filled field is left before a click that would.
	Submits string `json:"submits,omitzero"`
	// Leave has it left in any case. Adopt is the Kept of a document that has posted itself back.
	Leave bool         `json:"leave,omitzero"`
	Adopt jsonv2.Value `json:"adopt,omitzero"`
	// Signs asks for those, and Idle for StillMs.
	Signs bool `json:"signs,omitzero"`
	Idle  bool `json:"idle,omitzero"`
	// Observe is answered if the expected text is there.
	Observe  *ListRequest `json:"observe,omitzero"`
	Revealed bool         `json:"revealed,omitzero"`
}

// Fills says which earlier fills to read again, and why.
type Fills string

const (
	// BeforeSubmit is all those of the round.
	BeforeSubmit Fills = "submit"
	// AtEnd is the run's own, which the page may have reformatted.
	AtEnd Fills = "end"
)

// Report has the answer to each part of a Request.
type Report struct {
	proof.Showing `json:",inline"`
	// Unrevealed is the whole answer when Chrome must first be asked about closed roots.
	Unrevealed bool `json:"unrevealed"`
	// Address is the document's as it answered. Chrome's event for a new one can come later than the answer.
	Address string `json:"address"`
	// Lost names the fields that no longer hold what they were given.
	Lost     string      `json:"lost"`
	Found    *Found      `json:"found"`
	Prepared *Prepared   `json:"prepared"`
	Verified *proof.Seen `json:"verified"`
	Listing  *Listing    `json:"listing"`
	// Commits says that the control may send a form or leave the page.
	Commits bool `json:"commits"`
	// Kept is the texts that have been filled, as another document can know them again.
	Kept jsonv2.Value `json:"kept"`

	asked time.Time
}

// Question is a Request that has been sent.
type Question struct {
	Reply[Report]
	request Request
	asked   time.Time
}

// Ask sends a request without waiting.
func (d *Document) Ask(request Request) Question {
	request.Round = d.Tab().Round
	return Question{asked: time.Now(), Reply: send[Report](d, "step", request), request: request}
}

// Answer waits for the report, and asks again if the script first needs Chrome's help.
func (q Question) Answer(ctx context.Context) (Report, error) {
	report, err := q.Wait(ctx)
	if report.asked = q.asked; err != nil || !report.Unrevealed {
		return report, err
	}
	if err := q.document.Reveal(ctx, LikelyHosts); err != nil {
		return Report{}, err
	}
	// The page has had its turn, and needs another only if it has had an answer since.
	activity := q.document.Tab().Activity()
	q.request.Revealed, q.request.Turn = true, q.request.Turn && activity.AnsweredAt().After(q.asked)
	again := q.document.Ask(q.request)
	if !q.request.Turn {
		again.asked = q.asked
	}
	return again.Answer(ctx)
}

// Survey is what the page's documents have answered.
type Survey struct {
	Layout
	Reports map[*Document]Report
}

// Asked returns the time since which all the documents have been read.
func (s Survey) Asked() (earliest time.Time) {
	for _, report := range s.Reports {
		if earliest.IsZero() || report.asked.Before(earliest) {
			earliest = report.asked
		}
	}
	return earliest
}

// AddressOf gives a frame with no address of its own that of the page.
func (s Survey) AddressOf(d *Document) string {
	if address := s.Reports[d].Address; origin.Name(address) != "" {
		return address
	}
	return s.Reports[s.Documents[0].Document].Address
}

// Survey puts a question to each document, all at once. The one given as last is
// asked when the others have answered, and ask is shown their answers.
func (l Layout) Survey(ctx context.Context, last *Document, ask func(p Placed, sofar Survey) Question) (Survey, error) {
	s := Survey{l, map[*Document]Report{}}
	first, then := l.Documents, []Placed(nil)
	if i := slices.IndexFunc(first, func(p Placed) bool { return p.Document == last }); i >= 0 {
		first, then = slices.Delete(slices.Clone(first), i, i+1), first[i:i+1]
	}
	for _, group := range [][]Placed{first, then} {
		var questions []Question
		for _, p := range group {
			questions = append(questions, ask(p, s))
		}
		for _, q := range questions {
			switch report, err := q.Answer(ctx); {
			case err == nil:
				s.Reports[q.document] = report
			case errors.Is(err, refusal.ErrGone) && q.document.Parent != nil:
				s.Partial = true
			default:
				return Survey{}, err
			}
		}
	}
	return s, nil
}

// BeginInput tells the probe that a scroll follows, which has no check to tell it.
func (d *Document) BeginInput(run int64) { send[any](d, "beginInput", run, true) }

// Disarm stands a guard down, if it is still the one that is up, and tells what it saw.
func (d *Document) Disarm(guard int) Reply[proof.Seen] { return send[proof.Seen](d, "disarm", guard) }

// EndGesture releases a Request that waits for a gesture whose last event did not come.
func (d *Document) EndGesture(guard int) { send[any](d, "endGesture", guard) }

// TakeBack arms a guard for letting go of a drag that is given up.
func (d *Document) TakeBack(guard int) Reply[any] { return send[any](d, "takeBack", guard) }

// LastSeen asks what the document showed before the dialog that now pauses it. The answer, if it
// has one, comes once the dialog is closed.
func (d *Document) LastSeen(e *Expect) Reply[*proof.Facts] {
	return send[*proof.Facts](d, "lastSeen", e)
}

// LeaveFill takes the focus from the field that was filled last.
func (d *Document) LeaveFill() { send[any](d, "leaveFill") }

// ForgetLostFill stops watching the fields that a Report named as Lost.
func (d *Document) ForgetLostFill() { send[any](d, "forgetLostFill") }

// Outline marks the controls with these ids, and no others.
func (d *Document) Outline(ids ...int) { send[any](d, "outline", ids) }

// SetValue sets a value for which there is no gesture: a date, a colour, a native option.
func (d *Document) SetValue(ctx context.Context, p Preparation) (Prepared, error) {
	return call[Prepared](ctx, d, "setValue", p)
}

// Paste offers text to a code editor, and reports whether it was taken.
func (d *Document) Paste(ctx context.Context, h Handle, text string) (bool, error) {
	return call[bool](ctx, d, "paste", map[string]any{"handle": h, "text": text})
}

// AwaitFiles has the script note what a file input receives.
func (d *Document) AwaitFiles(ctx context.Context, input Element, count int) (Problem, error) {
	return call[Problem](ctx, d, "awaitFiles", input, count)
}

// OptionList is the state of an ARIA list, and the option that was looked for.
type OptionList struct {
	Open     bool       `json:"open"`
	Typeable bool       `json:"typeable"`
	Count    int        `json:"count"`
	Option   *Described `json:"option"`
	// Searcher is the box in which an open list is searched, if that is not its control.
	Searcher *Described `json:"searcher"`
	Chosen   bool       `json:"chosen"`
	Options  []string   `json:"options"`
	// Shut says, once, that a list which was taken to be closed has just closed.
	Shut bool `json:"shut"`
}

// Option looks in a control's list for label, which is one of wanted or is to be dropped.
func (d *Document) Option(ctx context.Context, h Handle, label string, wanted []string) (OptionList, error) {
	return call[OptionList](ctx, d, "option", map[string]any{"handle": h, "label": label, "wanted": wanted})
}

// Choice is a chosen option, with the button that removes it if the list does not.
type Choice struct {
	Label   string     `json:"label"`
	Remover *Described `json:"remover"`
}

// Unwanted returns what is chosen in a control but not wanted.
func (d *Document) Unwanted(ctx context.Context, h Handle, wanted []string) ([]Choice, error) {
	return call[[]Choice](ctx, d, "unwanted", map[string]any{"handle": h, "wanted": wanted})
}

// EndChoice says how to close the control's list, if that would stay open.
func (d *Document) EndChoice(ctx context.Context, h Handle) (Closer, error) {
	return call[Closer](ctx, d, "endChoice", h)
}

// IsFor reports whether the question was put to this document.
func (q Question) IsFor(d *Document) bool { return q.document == d }
