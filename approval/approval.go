// Package approval decides whether an action may reach a page.
//
// A [Gate] holds the operator's [Mode] and [Rule]s, and the grants. Each plan opens
// a [Session] and passes every action through [Session.Approve], which either
// finds a grant or shows the person a [Prompt] through an [Asker].
//
// The package fails closed: no asker, no answer, a late answer and an unknown
// answer are all refusals. It knows nothing of MCP or of the browser, and it
// never sees a secret's value.
package approval

import (
	"context"
	"errors"
)

// A Decision is the person's answer to a [Prompt].
type Decision string

// The decisions. Any other value counts as Deny.
const (
	Deny Decision = "deny" // nothing
	Once Decision = "once" // this action
	Plan Decision = "plan" // the rest of this plan as shown, on this origin
	Site Decision = "site" // this origin, for this caller, for 30 minutes

	Routine Decision = "routine" // as Site, but drastic steps still ask
)

// A Mode is the operator's choice of how often to ask.
type Mode string

// The modes. Any other value counts as ModeAction.
const (
	ModeAction Mode = "action" // ask about each action that no grant covers
	ModePlan   Mode = "plan"   // as ModeAction, but Once counts as Plan
	ModeOff    Mode = "off"    // never ask
)

// An Asker puts a question to the person.
//
// An Asker that can tell beforehand that it cannot ask may also have a method
// CanAsk() error, which spares the caller its [Request.OnAsk].
type Asker interface {
	// Ask waits for the answer, and returns as soon as ctx ends.
	// An error means that there is no answer.
	Ask(ctx context.Context, p Prompt) (Decision, error)
}

// The refusals of [Session.Approve]. Their text is written for the agent.
var (
	ErrDenied      = errors.New("the action was not approved: the person said no, or their client answered for them; ask the person how to go on instead of retrying")
	ErrUnavailable = errors.New("nobody can be asked for approval")
	ErrExpired     = errors.New("the question was not answered within 5 minutes; send the remaining steps again once the person is back")
	ErrLimit       = errors.New("this client allows ten questions in one call and all are used; send the remaining steps, starting with this one, in a new call")
	ErrDoubt       = errors.New("the cell is only part of a longer text there, so that may be another record; give the record's whole text")
	ErrTooLong     = errors.New("text over 10,000 characters cannot be shown for approval; shorten it, or have the operator turn approval off")
)

// A Step is one action as the person sees it.
type Step struct {
	Action     string
	Role       string
	Name       string
	Context    string   // the row, card or dialog around the control
	Nth, Twins int      // its place among so many twins; Twins is 0 until the control is found
	Unlabelled bool     // Name is only text beside the control
	Hinted     bool     // Name is only what its icon or markup hints at
	Focused    bool     // it goes to whatever has the focus
	Described  bool     // Name is the caller's description: a selector picks the control later
	Text       *string  // the exact text, key, URL or drop target
	Values     []string // options or files
	Secret     string   // a secret's name, never its value

	Replace   string // the one phrase that a fill replaces
	Enter     bool   // a line break in Text is the Enter key, as it is when typed in an editor
	Modifiers string // the keys held during a pointer action
	Place     string // where a drag ends or a click lands
	Onto      *Step  // the drop target that Text names, once it is found
	Limit     int    // with Action "read", the control turns pages until so many rows are read
	If        string // in a [Job], the cell that decides whether the step is taken
	TickedIf  string // in a [Job], the cell that decides whether the box is ticked or unticked
	KeptAs    string // the name under which a read keeps its value
	When      string // in a [Job], the occasion of a step that not every row takes once
	Format    string // how a date or a number is spelt
	Password  bool   // its text is a test account's password, and is left out
	Stakes    Stakes // known once the control is found
}

// Stakes are what the page says around a step's control.
type Stakes struct {
	Heading string // of its dialog or section
	Dialog  string // what the page's own dialog around it says
	Row     string // what its row says
	Ticked  int    // how many rows are ticked elsewhere on the page
	Submit  string // the button that Enter in it would press

	// Unmasked is only matched, never shown. A word that is hidden for being a
	// password too must still count for rules, and make a step drastic.
	Unmasked Wording
}

// Wording is a control's words, with nothing hidden.
type Wording struct {
	Names          []string // all that it goes by, and that of the control that it is part of
	Submit, Around string   // as in Stakes: Around is the heading and the dialog
}

// A Job is a plan that is run once for each row of a table.
type Job struct {
	Steps   []Step     // all of them, as written: with {{column}} in place of a cell
	Index   int        // which of Steps the request's Step was made from, or [Clearing]
	Rows    int        // how many rows are still to run, this one included
	Columns []string   // the header
	First   [][]string // the first few of those rows
	Sheet   string     // the workbook's, if one was named
	Locale  string     // in which numbers and dates are read, if one was named
	LeftOut []string   // the file's lines that are not entered, a phrase for each kind
	// Lesson is set for learnt steps that have yet to enter a row. No grant, rule or mode skips their first question.
	Lesson *Lesson
	// Restores says that a field which a row skips is put back as it was, if it has an earlier row's input.
	Restores bool
	// Repeats counts the rows that an earlier job has entered too, and Skipped those that are left out for that.
	Repeats, Skipped int
}

// Clearing is the Index of a step that dismisses a dialog or returns to a row's first page. A job's question says that there may be such.
const Clearing = -1

// A Request asks to take one step of a plan.
type Request struct {
	Task   string
	URL    string // the full URL of the page or frame
	Origin string // of the control's frame; for navigate, the destination
	Step   Step

	// Remaining is the rest of the plan after Step. Its length places Step in
	// the plan: a plan grant covers Step only if the step shown in that place
	// had the same action and input.
	Remaining []Step

	// Job, if set, is shown in place of Remaining, and a plan grant then covers
	// its steps in every row, for as long as the [Session] is used.
	Job *Job

	// Dialog is the message of the JavaScript dialog that Step answers.
	Dialog string

	// Form is what a drastic step would send: Step, or one of Remaining in Step's form.
	Form []Field

	// Unshown marks a step that no earlier question could have shown, such as
	// a selector's pick. A plan grant does not cover it.
	Unshown bool

	// Again marks a further turn of the page by a step with a Limit. What
	// allowed the first turn on this origin allows it, unless another rule matches.
	Again bool

	// MayRepeat marks an input that was sent before, and may have taken effect. No grant covers it.
	MayRepeat bool

	// Listed, if set, is Step as an earlier question listed it, before the values that it uses had been read.
	Listed *Step

	// From is the origin on which Step's input was read, if that is not Origin. Only a grant whose question said so covers it.
	From string

	// Doubt says that Step's Context is only part of a text of its record, so that may be another. No grant, rule or mode covers it.
	Doubt bool

	// Unfound marks a step whose control is still to be found. [Session.Standing]
	// then allows it only if no rule could restrict that control.
	Unfound bool

	// Sensitive marks an upload or a secret. A site or routine grant does not cover it.
	Sensitive bool

	// Exposed marks a secret that goes into a field which is not for a password. The question says so first.
	Exposed bool

	// OnAsk, if set, is called just before the person is asked, and done once
	// the question is over. It is not called when a grant answers.
	OnAsk func() (done func())
}
