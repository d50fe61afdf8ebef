package proof

import "time"

const (
	// reformatTime is how long a field may take to show what was typed.
	reformatTime = time.Second
	// quietTime is how long a changed page must stay as it is to have settled; settleTime, how long that is waited for.
	quietTime  = 150 * time.Millisecond
	settleTime = 1500 * time.Millisecond
	// buildTime is how long a new page gets to fetch what it is built from.
	buildTime = time.Second
	// IdleTime is how long a page must have done nothing for a wait to end early.
	IdleTime = time.Second

	// takeInTime is how long a page gets to take in an answer, and undoTime to undo what it showed when that is a refusal.
	takeInTime = 30 * time.Millisecond
	undoTime   = 400 * time.Millisecond
	// timerTime is how long a timer that a click or key set is waited for, and debounceTime one that typing set. Their delays cannot be known.
	timerTime    = 300 * time.Millisecond
	debounceTime = 600 * time.Millisecond
)
