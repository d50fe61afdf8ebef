package proof

import "time"

// Want is what a step must be shown to have done.
type Want struct {
	Expect
	// Step is its number in the plan, by which the activity knows it.
	Step int
	// Own is what its control must show, if anything, and subject is what that is called.
	Own     *Own
	Subject string
	// Document is the one that had the control, if any.
	Document Document
	// InDialog says that the control was a JavaScript dialog's.
	InDialog bool
	// Evidence is the phrase for a success that does not rest on the expect.
	Evidence string
	Timeout  time.Duration

	// Sent says that there was input; Aimed, that the guard must have seen it land.
	Sent, Aimed bool
	// Submits and Loads are the kind's; the others, the action's.
	Submits, Loads, Last, Keys, EndsIdle bool
	// EndsRow says that a row of a job is over; Commits, that a submit or a navigation is waiting.
	EndsRow, Commits bool
	// Drastic says that only an expect or the next control can prove the step. HasSender says that its control is in a form or dialog.
	Drastic, HasSender bool
	// SenderParts counts that one's fields.
	SenderParts int
	// MayOutlive lets the step be proven although its text was left over from the last time: see precedent.go.
	MayOutlive, Redirects bool
}

// Own is what the step's own control must show.
type Own struct {
	Text *string `json:"text,omitzero"`
	// Edited says that Text is only the new part of what the control must hold.
	Edited bool `json:"edited,omitzero"`
	// Formats lets the field give Text a form of its own.
	Formats  bool     `json:"formats,omitzero"`
	Selected string   `json:"selected,omitzero"`
	Checked  string   `json:"checked,omitzero"`
	Chosen   []string `json:"chosen,omitempty"`
	// Picked says that each of Chosen was clicked.
	Picked bool     `json:"-"`
	Files  []string `json:"files,omitempty"`
	State  string   `json:"state,omitzero"`
}
