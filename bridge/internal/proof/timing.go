package proof

import "time"

// What the page is known to be doing is waited for until the step's timeout. These bound the waits for what cannot be known.
const (
	// Beat is the longest delay of a timer that only puts off its work until the page has drawn. Every input waits for those.
	Beat = 10 * time.Millisecond
	// Moment is what a page gets for work that leaves no trace, such as a transition, a database call or a router's drawing.
	Moment = 400 * time.Millisecond
	// Patience is what it gets for work that may never end: a new page's own requests, or a socket that may have more to say.
	// It is also how long a page must have had nothing to do for a wait to end early.
	Patience = time.Second
	// LongestTimer is the longest delay of a timer that is waited for. Debounces are shorter, and a toast's life is mostly longer.
	LongestTimer = 2 * time.Second
)
