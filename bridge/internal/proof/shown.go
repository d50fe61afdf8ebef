package proof

import "slices"

// What a recording asks of the activity, in which each of the person's gestures is a step.

// Outcome reports whether the step led to a write, and what became of that if it was not accepted.
func (a *Activity) Outcome(step int) (wrote bool, failure string) {
	if step == 0 {
		return false, ""
	}
	writes := slices.DeleteFunc(a.deciding(step), func(r Request) bool { return r.isUpkeep() && len(r.carries) == 0 })
	if w, found := first(writes, func(r Request) bool { return !r.isAccepted() }); found {
		return true, w.String()
	}
	return len(writes) > 0, ""
}

// IsAtWork reports whether a request that the step led to is still open.
func (a *Activity) IsAtWork(step int) bool {
	return slices.ContainsFunc(a.requests, func(r Request) bool {
		return r.step == step && r.isOpen() && r.Kind != Handshake && !a.isBackground(r) && !r.isTelemetry()
	})
}

// IsError leaves aside the words that the person entered, which a message may repeat.
func (s Sign) IsError(entered []string) bool {
	words := typed{}.with(0, "", entered).without(s.text())
	return s.Kind == signError || (s.Kind == signPlain || s.Kind == signWarning) && saysFailure(words)
}

// IsInvalid is true of a field's mark.
func (s Sign) IsInvalid() bool { return s.Kind == signInvalid }

// IsNews is true of a message, and false of a field's mark, a question and a sign-in page.
func (s Sign) IsNews() bool { return s.isMessage() }
