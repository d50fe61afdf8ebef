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

// Objects reports whether the sign is an error or an invalid field, leaving aside the words that the person entered.
func (s Sign) Objects(entered []string) bool {
	words := typed{}.with(0, "", entered).without(s.text())
	return s.Kind == signError || s.Kind == signInvalid || (s.Kind == signPlain || s.Kind == signWarning) && saysFailure(words)
}

// IsNews is true of a message, and false of a field's mark, a question and a sign-in page.
func (s Sign) IsNews() bool { return s.isMessage() }
