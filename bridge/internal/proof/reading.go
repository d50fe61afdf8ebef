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

	// lines are those in which Expect.Text may be. The other three are for what the like-named members name.
	lines                          []string
	textGone, control, controlGone presence
	// controls counts the operable ones, and unusable says why others are not. disabled counts those that are to go, and are only that.
	controls, disabled   int
	unusable             string
	effects              Effects
	onlyInLongerName     bool
	inLongerName         string
	spinners             int
	signature            int64
	readyState, language string
	status               int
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

	// At is when it was taken. The page has had a turn to take in the answers that came before TakenIn.
	At, TakenIn time.Time
	Activity    Activity
	// BusyWorker is set when one that the inputs gave work has not answered.
	BusyWorker bool
	// These are the documents' and the workers' [Pending], merged.
	timers                       []Timer
	starting                     bool
	unseenEver, unseenSinceInput bool
	stillFor                     time.Duration

	signs []Sign
	// Baseline is what the signs of later readings are compared with.
	Baseline Baseline

	// State is that of the step's control, before the input.
	State []string
	// Own is what the control and its guard report, or nil if that is unknown.
	Own *Seen
	// Lost names an earlier fill that the page has changed.
	Lost string

	History
}

// Baseline is a page's signs before an input. If it is not known, no sign counts as new.
type Baseline struct {
	known bool
	url   string
	signs []Sign
	// elsewhere says that the input leads to another page, whose messages are its own affair.
	elsewhere bool
}

// BaselineFor is that of a navigation to this address.
func BaselineFor(url string) Baseline { return Baseline{known: true, url: url, elsewhere: true} }

// AddFacts takes in what a document shows of the expect. What is present anywhere is present.
func (r *Reading) AddFacts(f Facts) {
	r.lines, r.rewritten = append(r.lines, f.Text...), r.rewritten || f.Rewritten
	if f.TextGone {
		r.onlyInLongerName = f.OnlyInLongerName && (r.textGone != present || r.onlyInLongerName)
	}
	r.textGone = max(r.textGone, presenceOf(f.TextGone))
	r.control = max(r.control, presenceOf(f.Controls > 0))
	r.controls, r.disabled, r.unusable = r.controls+f.Controls, r.disabled+f.Disabled, cmp.Or(r.unusable, f.Unusable)
	r.controlGone = max(r.controlGone, presenceOf(f.ControlGone))
	r.inLongerName = cmp.Or(r.inLongerName, f.InLongerName)
	r.spinners, r.effects = r.spinners+f.Spinners, r.effects.or(f.Effects)
	r.signature = r.signature*31 + f.Signature
}

// AddLines takes in further lines in which the text may be.
func (r *Reading) AddLines(lines []string) { r.lines = append(r.lines, lines...) }

// AddPending takes in what a probe knows. Of a place that has none, nothing can be ruled out.
func (r *Reading) AddPending(p *Pending) {
	if p == nil {
		r.unseenEver = true
		return
	}
	r.timers, r.starting = append(r.timers, p.Timers...), r.starting || p.Starting
	r.unseenEver, r.unseenSinceInput = r.unseenEver || p.UnseenEver, r.unseenSinceInput || p.UnseenSinceInput
}

func (r *Reading) add(s Showing) {
	r.AddPending(s.Pending)
	if s.Facts != nil {
		r.AddFacts(*s.Facts)
	}
	if s.Signs != nil {
		r.signs = append(r.signs, s.Signs...)
		r.Baseline = Baseline{known: true, url: r.URL, signs: r.signs}
	}
}

// AddTop takes in the tab's own document.
func (r *Reading) AddTop(s Showing) {
	r.readyState, r.status, r.language, r.stillFor = s.ReadyState, s.Status, s.Language, milliseconds(s.StillMs)
	r.add(s)
}

// AddFrame takes in a frame's, after the tab's own. A page is not complete while a frame lags.
func (r *Reading) AddFrame(d Document, s Showing) {
	loading := s.ReadyState == "loading" || s.ReadyState == "deferred"
	if loading && r.readyState == "complete" {
		r.readyState = "interactive"
	}
	r.stillFor = min(r.stillFor, milliseconds(s.StillMs))
	if r.add(s); s.Facts == nil {
		return
	}
	if r.frames == nil {
		r.frames = map[string]frameReading{}
	}
	f := s.Facts
	r.frames[d.Frame] = frameReading{d, s.Status, loading, len(f.Text) > 0 || f.Controls > 0 || f.TextGone || f.ControlGone}
}

// AddDialog takes in a JavaScript dialog. It leaves every absence unknown, for the page behind it cannot be read.
func (r *Reading) AddDialog(f Facts, sign Sign) {
	if r.Paused, r.lines, r.signs = true, f.Text, []Sign{sign}; f.Controls > 0 {
		r.control, r.controls = present, f.Controls
	}
}
