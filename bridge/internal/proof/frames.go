package proof

import (
	"slices"
)

// An application may live in a frame. A page that comes there is judged as the tab's own would be.

// frameReading is what one frame adds to a reading.
type frameReading struct {
	document Document
	status   int
	loading  bool
	// matters says that it shows something that the expect names.
	matters bool
}

// frameFailed knows that an error page, or one that is loading or may not be read, lacks everything.
func (t trial) frameFailed() Verdict {
	if !t.Sent {
		return Verdict{}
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
		if before.matters && slices.Contains(t.now.Unreadable, id) {
			return t.notMet("a frame has gone to a page that failed to load or may not be read")
		}
	}
	return Verdict{}
}

// ownFrameHasArrived reports whether the frame of the step's control has loaded another page.
func (t trial) ownFrameHasArrived() bool {
	now, read := t.now.frames[t.Document.Frame]
	return read && now.document != t.Document && now.status < 400 && !now.loading
}
