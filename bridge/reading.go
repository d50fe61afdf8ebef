package bridge

import (
	"cmp"
	"time"

	"github.com/chromedp/cdproto/cdp"

	"fastbrowser/bridge/internal/script"
	"fastbrowser/bridge/internal/tabs"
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

// reading is what a page, a pop-up or a dialog shows at one moment.
type reading struct {
	url string
	// page is the tab's document, and only compared.
	page       *tabs.Frame
	navigating bool
	// paused is set when a dialog is open, and is all that can be read; popup, in a tab that the step opened.
	paused, popup bool

	// lines are those in which Expect.Text may be. The other three are for what the like-named members name.
	lines                          []string
	textGone, control, controlGone presence
	// controls counts the operable ones, and unusable says why others are not. disabled counts those that are to go, and are only that.
	controls, disabled int
	unusable           string
	spinners           int
	signature          int64
	readyState         string
	status             int
	// partial is set when a frame could not be read this time; crowded, when some never are.
	partial, crowded bool
	// frames are those that were read, and unreadable those that show the browser's error page or another origin.
	frames     map[cdp.FrameID]frameReading
	unreadable []cdp.FrameID
	// rewritten is set once the page has written the text again, if it was asked to watch for that.
	rewritten bool
	// download is the path of the expected file.
	download string
	// unturned says why a table is not on its next page, if the step was to turn it.
	unturned string

	// writes are those that the input began. scripts and data count the open requests for those, of which
	// the last ended sinceRequest ago. The document came sinceArrival ago, and has done nothing for idleFor.
	writes                              []write
	scripts, data                       int
	sinceRequest, sinceArrival, idleFor time.Duration

	// state is that of the step's control, before the input.
	state []string
	// own is what the control and its guard report, or nil if that is unknown.
	own *script.Verified
	// lost names an earlier fill that the page has changed.
	lost string

	history
}

// history is what a reading knows from the readings before it.
type history struct {
	// held is true if the control showed its outcome when it was last seen.
	held bool
	// lapsed is true once a text that was left over has been seen to be gone.
	lapsed bool
	// timers is true if the input made the page set one.
	timers bool
	// rendered is true once the page has been given a turn to undo the input.
	rendered bool
	// changed is true once the page has differed from before, changedFor ago; it has stayed as it is for quietFor.
	changed              bool
	changedFor, quietFor time.Duration
}

// readTab is what is known without asking the page.
func (t *Turn) readTab() reading {
	state := t.tab.State()
	traffic := t.tab.Traffic()
	return reading{
		url: readableURL(state), page: state.Top, navigating: state.Navigating,
		writes: writesOf(traffic), scripts: traffic.Scripts, data: traffic.Data, sinceRequest: time.Since(traffic.LastEnded), sinceArrival: time.Since(traffic.Arrived),
	}
}

// readPage merges the documents' answers. The state of loading is the top document's, unless a frame lags.
func (t *Turn) readPage(answers script.Survey) reading {
	r := t.readTab()
	r.partial, r.crowded = answers.Partial, answers.Crowded
	r.frames, r.unreadable = map[cdp.FrameID]frameReading{}, answers.Unreadable
	if r.scripts+r.data == 0 && !r.navigating && !r.partial {
		r.idleFor = r.sinceRequest
	}
	for _, p := range answers.Documents {
		report := answers.Reports[p.Document]
		r.idleFor = min(r.idleFor, time.Duration(report.IdleMs)*time.Millisecond)
		if report.Lost != "" {
			r.lost = report.Lost
		}
		f := report.Facts
		if f == nil {
			continue
		}
		if p.Parent == nil {
			r.readyState, r.status = f.ReadyState, f.Status
		} else {
			r.frames[p.Frame.ID] = frameReadingOf(p.Frame, *f)
		}
		if f.ReadyState == "loading" && r.readyState == "complete" {
			r.readyState = "interactive"
		}
		r.add(*f)
	}
	return r
}

// add takes in one document's facts. What is present anywhere is present.
func (r *reading) add(f script.Facts) {
	r.lines, r.rewritten = append(r.lines, f.Text...), r.rewritten || f.Rewritten
	r.textGone = max(r.textGone, presenceOf(f.TextGone))
	r.control = max(r.control, presenceOf(f.Controls > 0))
	r.controls, r.disabled, r.unusable = r.controls+f.Controls, r.disabled+f.Disabled, cmp.Or(r.unusable, f.Unusable)
	r.controlGone = max(r.controlGone, presenceOf(f.ControlGone))
	r.spinners += f.Spinners
	r.signature = r.signature*31 + f.Signature
}
