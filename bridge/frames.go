package bridge

import (
	"slices"

	"fastbrowser/bridge/internal/script"
	"fastbrowser/bridge/internal/tabs"
)

// An application may live in a frame. A page that comes there is judged as the tab's own would be.

// frameReading is what one frame adds to a reading.
type frameReading struct {
	document *tabs.Frame
	status   int
	loading  bool
	// matters says that it shows something that the expect names.
	matters bool
}

func frameReadingOf(document *tabs.Frame, f script.Facts) frameReading {
	matters := len(f.Text) > 0 || f.Controls > 0 || f.TextGone || f.ControlGone
	return frameReading{document, f.Status, f.ReadyState == "loading", matters}
}

// frameFailed knows that an error page, or one that is loading or may not be read, lacks everything.
func (t trial) frameFailed() verdict {
	if !t.sent {
		return verdict{}
	}
	for id, now := range t.now.frames {
		before := t.before.frames[id]
		switch {
		case now.document == before.document:
		case now.status >= 400 && (now.matters || before.matters):
			return t.notMet("the page that came in a frame has the error status %d", now.status).finalIf(true)
		case now.loading && before.matters:
			return t.notLoaded()
		}
	}
	for id, before := range t.before.frames {
		if before.matters && slices.Contains(t.now.unreadable, id) {
			return t.notMet("a frame has gone to a page that failed to load or may not be read")
		}
	}
	return verdict{}
}

// ownFrameHasArrived reports whether the frame of the step's control has loaded another page.
func (t trial) ownFrameHasArrived() bool {
	now, read := t.now.frames[t.document.ID]
	return read && now.document != t.document && now.status < 400 && !now.loading
}
