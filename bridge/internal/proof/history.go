package proof

import "time"

// History is what a reading knows from the readings before it.
type History struct {
	// Held is true if the control showed its outcome when it was last seen.
	Held bool
	// lapsed is true once a text that was left over has been seen to be gone.
	lapsed bool
	// timers is true if the input made the page set one.
	timers bool
	// Rendered is true once the page has been given a turn to undo the input.
	Rendered bool
	// changed is true once the page has differed from before. It first did, and last changed, this long after the input.
	changed                 bool
	firstChange, lastChange time.Duration
	lastSignature           int64
}

// Add takes in the next reading.
func (h *History) Add(w Want, before, now Reading, elapsed time.Duration) {
	if seen := now.Own; seen != nil && (seen.Holds || !seen.Gone) {
		h.Held = seen.Holds
	}
	h.timers = h.timers || now.Own != nil && now.Own.Timers
	h.lapsed = h.lapsed || w.MayOutlive && !now.Paused && !now.Partial && len(now.Lines) == 0
	if !h.changed {
		h.lastSignature = before.signature
	}
	moved := now.Page != before.Page || now.URL != before.URL || w.InDialog
	if now.signature != h.lastSignature || !h.changed && moved {
		if !h.changed {
			h.firstChange = elapsed
		}
		h.changed, h.lastSignature, h.lastChange = true, now.signature, elapsed
	}
}
