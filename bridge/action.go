package bridge

import "time"

// Action is one step, with everything resolved.
type Action struct {
	// Step is its number in the plan, from 1.
	Step int
	// Name is click, double_click, right_click, fill, type, highlight, select, check, uncheck,
	// press, drag, upload, navigate, close_tab, handover, hover, scroll or wait.
	Name string
	// Control is what [Turn.Find] returned; Drop is where a drag ends.
	Control, Drop Control
	// Text is the text to fill, the key to press, the direction to scroll or the place to navigate to.
	Text string
	// Replace, for a fill, is the one phrase whose place Text takes.
	Replace string
	// Modifiers are the keys held during a pointer action, such as "Control+Shift".
	// Place is where on its control a click lands, or on Drop a drag ends.
	Modifiers, Place string
	// Values are option labels, or the paths of files.
	Values []string
	// Keys types Text key by key. Secret lets it into a password field, and hides that field's value from then on.
	Keys, Secret bool
	Expect       Expect
	// Timeout bounds the wait for the control, and again that for the postcondition.
	Timeout time.Duration
	// EndWhenIdle ends either wait sooner, once the page has had nothing pending for a second.
	EndWhenIdle bool
	// Shown says that the person was shown the control's URL, which must then not have changed.
	Shown bool
	// IsGrantedOn, if set, reports whether the action is approved already on an origin. There [Turn.Find]
	// also makes the checks that precede the input, and focuses a field.
	IsGrantedOn func(origin string) bool
	// Last says that no step follows that would notice the page undoing this one. EndsRow says that it is also the last of a job's row.
	Last, EndsRow bool
	// Drastic says that the step deletes, pays or the like, so that no lesser sign may stand in for an expect.
	Drastic bool
	// Turns is the table whose page the action turn_page turns, with a click on Control.
	Turns *Table
	// After, if set, says that the step has been taken before, with other words, and its expect may still show.
	After *Precedent
	// SeeThrough lets the proof of input that has been sent outlast a cancellation, within Timeout.
	SeeThrough bool
	// Closing, if set, is the observation that will follow, which the proof may then bring with it.
	Closing *View
}

// Outcome is what is known of an action, whether or not it also returned an error.
type Outcome struct {
	// Sent is true if input may have reached the page.
	Sent bool
	// Verified is true if the page showed the postcondition.
	Verified bool
	// Evidence is a fixed phrase, with nothing from the page in it.
	Evidence string
	// Matched is the line that had the expected text, if that says more than the text.
	Matched string
	// Wrote says that the input led to a write, whatever became of it.
	Wrote bool
	// Precedent is for [Action.After], if the step is to be taken again.
	Precedent Precedent
	// Download is the path of the file that was expected.
	Download string
}
