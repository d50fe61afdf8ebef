package script

import (
	"context"

	"github.com/chromedp/cdproto/cdp/jsonv2"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"

	"fastbrowser/bridge/internal/proof"
	"fastbrowser/bridge/internal/wire"
)

// The types here mirror page/record/types.d.ts, which says what their members mean.

// openQuestions is how many notes a page can give in the instant before it is left.
const openQuestions = 12

// ForRecording finds the listeners that make a control, and leaves the banner's closed root alone.
var ForRecording = Depth{listenersUpTo: 5000}

// Lesson is the row that the person is to enter.
type Lesson struct {
	Run     int64    `json:"run"`
	Banner  bool     `json:"banner"`
	Columns []string `json:"columns"`
	Cells   []string `json:"cells"`
}

// Naming is words for which the finder returns one element.
type Naming struct {
	Name   string `json:"name"`
	Role   string `json:"role"`
	Within string `json:"within"`
	Nth    int    `json:"nth"`
}

// Subject is a control as the person found it.
type Subject struct {
	Element     int64    `json:"element"`
	Group       string   `json:"group"`
	Role        string   `json:"role"`
	Label       string   `json:"label"`
	Names       []Naming `json:"names"`
	Opens       []Naming `json:"opens"`
	BroughtBy   []int    `json:"broughtBy"`
	Type        string   `json:"type"`
	Placeholder string   `json:"placeholder"`
	ReadOnly    bool     `json:"readOnly"`
	Options     []string `json:"options"`
	Entry       Entry    `json:"entry"`
}

// Entry is what a field holds.
type Entry struct {
	Text      string   `json:"text"`
	Values    []string `json:"values"`
	Checked   bool     `json:"checked"`
	Sensitive bool     `json:"sensitive"`
}

// Gesture is one thing that the person has begun to do.
type Gesture struct {
	ID        int       `json:"id"`
	Kind      string    `json:"kind"`
	On        Subject   `json:"on"`
	Key       string    `json:"key"`
	Item      string    `json:"item"`
	Untouched []Subject `json:"untouched"`
}

// Look is how a document differs from the last look.
type Look struct {
	Came    []string     `json:"came"`
	Gone    []string     `json:"gone"`
	Signs   []proof.Sign `json:"signs"`
	Changed []Subject    `json:"changed"`
	Stirred bool         `json:"stirred"`
	Altered bool         `json:"altered"`
}

// Note is a gesture, a look, or more about the gesture with this ID.
type Note struct {
	Gesture *Gesture `json:"gesture"`
	Look    *Look    `json:"look"`
	ID      int      `json:"id"`
	Entry   *Entry   `json:"entry"`
	Doubled bool     `json:"doubled"`
	Dragged bool     `json:"dragged"`
	Invalid string   `json:"invalid"`
	Missed  bool     `json:"missed"`
}

// Record has the document tell hear what the person does, until StopRecording. hear is called in
// order with Chrome's events, and must not wait. isNew says that the document came during the recording.
func (d *Document) Record(ctx context.Context, lesson Lesson, isNew bool, hear func([]Note)) error {
	started := send[any](d, "startRecording", lesson, isNew)
	for range openQuestions {
		d.askForNotes(hear)
	}
	_, err := started.Wait(ctx)
	return err
}

func (d *Document) askForNotes(hear func([]Note)) {
	wire.SendThen(d.Session(), runtime.CallFunctionOn, d.params("nextNotes", nil), func(reply runtime.CallFunctionOnResult, err error) {
		var notes []Note
		if err == nil && reply.Result != nil && jsonv2.Unmarshal(reply.Result.Value, &notes, chromedp.DefaultUnmarshalOptions) == nil && len(notes) > 0 {
			hear(notes)
			d.askForNotes(hear)
		}
	})
}

// StopRecording is answered with the last notes.
func (d *Document) StopRecording() Reply[[]Note] { return send[[]Note](d, "stopRecording") }
