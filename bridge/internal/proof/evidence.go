package proof

// The grounds on which a step is proven. They are public, and hold nothing from the page.
const (
	EvidenceValue    = "field holds the value"
	EvidenceChosen   = "option is selected"
	EvidenceState    = "control has the state"
	EvidenceAlready  = "already in that state"
	EvidenceFiles    = "input holds the files"
	EvidenceDropped  = "files were dropped"
	EvidenceClosed   = "tab is closed"
	EvidenceLoaded   = "page loaded"
	EvidenceExpect   = "postcondition holds"
	EvidenceChanged  = "page changed"
	EvidenceHovered  = "pointer is over the control"
	EvidenceScrolled = "scrolled"
	EvidenceAtEnd    = "already at the end"
	EvidenceAdded    = "field holds the old text with the new"
	EvidenceSelected = "phrase is selected"
	EvidenceTurned   = "table shows other rows"

	// These are for a step with no expect.
	EvidenceNext    = "next step's control has come"
	EvidenceSent    = "write was accepted, and its form has gone"
	EvidenceOpened  = "dialog or menu opened"
	EvidenceShut    = "dialog or menu closed"
	EvidenceAltered = "control's state changed"
	EvidenceFocus   = "focus moved"
)
