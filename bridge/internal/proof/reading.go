package proof

import (
	"cmp"
	"time"
)

// presence is whether something is shown. What cannot be read is unknown, never absent.
type presence int8

const (
	unknown presence = iota
	absent
	present
)

func presenceOf(shown bool) presence {
	if shown {
		return present
	}
	return absent
}

// Document names one document, and the frame that has it.
type Document struct {
	Frame  string
	Serial int64
}

// Reading is what a page, a pop-up or a dialog shows at one moment.
type Reading struct {
	URL string
	// Page is the tab's document.
	Page       Document
	Navigating bool
	// Paused is set when a dialog is open, and is all that can be read; Popup, in a tab that the step opened.
	Paused, Popup bool

	// Lines are those in which Expect.Text may be. The other three are for what the like-named members name.
	Lines                          []string
	textGone, control, controlGone presence
	// controls counts the operable ones, and unusable says why others are not. disabled counts those that are to go, and are only that.
	controls, disabled int
	unusable           string
	spinners           int
	signature          int64
	readyState         string
	status             int
	// Partial is set when a frame could not be read this time; Crowded, when some never are.
	Partial, Crowded bool
	// frames are those that were read, and Unreadable those that show the browser's error page or another origin.
	frames     map[string]frameReading
	Unreadable []string
	// rewritten is set once the page has written the text again, if it was asked to watch for that.
	rewritten bool
	// Download is the path of the expected file.
	Download string
	// Unturned says why a table is not on its next page, if the step was to turn it.
	Unturned string

	// Writes are those that the input began. Scripts and Data count the open requests for those, of which
	// the last ended SinceRequest ago. The document came SinceArrival ago, and has done nothing for IdleFor.
	Writes                              []Write
	Scripts, Data                       int
	SinceRequest, SinceArrival, IdleFor time.Duration

	// State is that of the step's control, before the input.
	State []string
	// Own is what the control and its guard report, or nil if that is unknown.
	Own *Seen
	// Lost names an earlier fill that the page has changed.
	Lost string

	History
}

// Add takes in one document's facts. What is present anywhere is present.
func (r *Reading) Add(f Facts) {
	r.Lines, r.rewritten = append(r.Lines, f.Text...), r.rewritten || f.Rewritten
	r.textGone = max(r.textGone, presenceOf(f.TextGone))
	r.control = max(r.control, presenceOf(f.Controls > 0))
	r.controls, r.disabled, r.unusable = r.controls+f.Controls, r.disabled+f.Disabled, cmp.Or(r.unusable, f.Unusable)
	r.controlGone = max(r.controlGone, presenceOf(f.ControlGone))
	r.spinners += f.Spinners
	r.signature = r.signature*31 + f.Signature
}

// AddTop is Add for the tab's own document.
func (r *Reading) AddTop(f Facts) {
	r.readyState, r.status = f.ReadyState, f.Status
	r.Add(f)
}

// AddFrame is Add for a frame's, which comes after the tab's own. A page is not complete while a frame lags.
func (r *Reading) AddFrame(d Document, f Facts) {
	if r.frames == nil {
		r.frames = map[string]frameReading{}
	}
	matters := len(f.Text) > 0 || f.Controls > 0 || f.TextGone || f.ControlGone
	r.frames[d.Frame] = frameReading{d, f.Status, f.ReadyState == "loading", matters}
	if f.ReadyState == "loading" && r.readyState == "complete" {
		r.readyState = "interactive"
	}
	r.Add(f)
}

// AddDialog is Add for a JavaScript dialog. It leaves every absence unknown, for the page behind it cannot be read.
func (r *Reading) AddDialog(f Facts) {
	if r.Paused, r.Lines = true, f.Text; f.Controls > 0 {
		r.control, r.controls = present, f.Controls
	}
}
