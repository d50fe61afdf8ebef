package proof

import "slices"

// A click, key or drag with no expect is proven by one of a few things that were not so before it.

// Effects are what a document has seen come of the step's input.
type Effects struct {
	// Opened and Closed are of a dialog or a menu.
	Opened bool `json:"opened"`
	Closed bool `json:"closed"`
	// Changed is of the control's state, and Focus of where a key has moved that.
	Changed bool `json:"changed"`
	Focus   bool `json:"focus"`
	// Prompted says that a further text field has come, and has the focus.
	Prompted bool `json:"prompted"`
	// SenderStays says that the form or dialog of the step's control is on show, or one that is much like it.
	SenderStays bool `json:"senderStays"`
}

func (e Effects) or(other Effects) Effects {
	return Effects{e.Opened || other.Opened, e.Closed || other.Closed, e.Changed || other.Changed, e.Focus || other.Focus, e.Prompted || other.Prompted, e.SenderStays || other.SenderStays}
}

// MayBringNext reports whether the next step's control is yet to come, and so could prove this step.
func (e Expect) MayBringNext(before Reading) bool {
	return e.Enables != nil && e.controlUnmet(before, before) != ""
}

// inferred returns the evidence for a step with no expect, if there is any.
func (t trial) inferred() string {
	evidence := t.outcome()
	// A dialog may be the page's objection, and what was typed has gone nowhere if only a state or the focus has changed.
	staysOnForm := evidence == EvidenceAltered || evidence == EvidenceFocus
	if t.EndsRow && (evidence == EvidenceOpened || staysOnForm && t.now.Activity.typed.isUnsent()) {
		return ""
	}
	return evidence
}

func (t trial) outcome() string {
	now, effects := t.now, t.now.effects
	switch {
	case t.MayBringNext(t.before) && t.controlUnmet(t.before, now) == "":
		return EvidenceNext
	case t.Drastic:
		return ""
	case t.Prompts && effects.Prompted && !t.HasSender:
		return EvidenceNext
	case t.hasStored():
		if t.senderHasGone() && !slices.ContainsFunc(t.writes(), Request.isOpen) {
			return EvidenceSent
		}
		return ""
	case now.Paused, effects.Opened:
		return EvidenceOpened
	case t.hasLoaded():
		return EvidenceLoaded
	case t.InDialog, effects.Closed:
		return EvidenceShut
	case effects.Changed:
		return EvidenceAltered
	case t.hasDrawnData():
		return EvidenceLoaded
	case effects.Focus:
		return EvidenceFocus
	}
	return ""
}

func (t trial) senderHasGone() bool {
	now := t.now
	return (t.HasSender || t.InDialog) && !now.effects.SenderStays && !now.Paused && !now.Partial && !now.isLoading() && now.spinners <= t.before.spinners
}

// hasStored is true if the input led to a write that is more than a search.
func (t trial) hasStored() bool {
	return slices.ContainsFunc(t.writes(), func(w Request) bool { return !w.isSearch() })
}

// hasLoaded is true of another page in the tab or a frame, and of a router's next view.
func (t trial) hasLoaded() bool {
	if t.replaced() {
		return t.now.readyState != "" && !t.now.Navigating
	}
	return MovedOn(t.before.URL, t.now.URL) && t.now.signature != t.before.signature || t.ownFrameHasArrived() || t.now.Activity.framedBy == t.Step && t.Step > 0
}

// hasDrawnData is true of a search or a filter whose results have come. A form may read before it fails to write, so that is too little for one.
func (t trial) hasDrawnData() bool {
	return !t.Last && t.SenderParts <= 1 && t.now.Activity.readBy == t.Step && t.now.signature != t.before.signature
}

func (t trial) isWeaklyInferred() bool {
	if !t.Infer {
		return false
	}
	evidence := t.inferred()
	mayObject := evidence == EvidenceOpened && t.HasSender && t.now.Activity.typed.isUnsent() && t.Last
	return evidence == EvidenceAltered || evidence == EvidenceShut || evidence == EvidenceLoaded && !t.hasLoaded() || mayObject
}

// nothingCame lets a plan's last step complete unproven, once more is not to be expected. No step would build on it.
func (t trial) nothingCame() Verdict {
	if !t.Infer || t.inferred() != "" {
		return Verdict{}
	}
	isOver := !t.hasTimeLeft() || t.EndsIdle && t.now.IsAtRest() && (t.elapsed > Patience || len(t.writes()) > 0 && t.elapsed > Moment)
	switch {
	case t.Last && !t.EndsRow && isOver && !t.now.Popup:
		return Verdict{}
	case t.MayBringNext(t.before):
		return t.notMet("%s, and nothing else shows what came of it", t.controlUnmet(t.before, t.now))
	case t.hasStored(), t.outcome() != "":
		return t.notMet("nothing shows that the site took it (give an expect that would)")
	}
	return t.notMet("no page, dialog, menu or state shows what came of it (give an expect that would)")
}
