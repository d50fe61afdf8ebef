package bridge

import (
	"cmp"
	"fmt"
	"slices"

	"fastbrowser/bridge/internal/origin"
	"fastbrowser/bridge/internal/proof"
	"fastbrowser/bridge/internal/script"
	"fastbrowser/bridge/internal/tabs"
)

// Control describes something that a person could operate, and is the handle by which to act on it.
type Control struct {
	Role string
	// Name is Chrome's. Label is the same without the field values that Chrome folds into names.
	Name, Label string
	// Context tells the control from its twins, if it has any. Nearest is the closest
	// heading or row text of any control; only [Turn.Candidates] sets it.
	Context, Nearest string
	// NameFrom is "nearby" if the control has no name of its own, and Name is text beside it.
	NameFrom string
	// Nth is its place, from 1, among Twins controls that read the same; else zero.
	Nth, Twins int
	// Alike counts the further nameless controls that a listing left out in its favour.
	Alike int
	// Hint says what a nameless control seems to be for.
	Hint string
	// Value is empty for passwords, card numbers and one-time codes.
	Value          string
	State, Options []string
	Href           string

	Placeholder, Autocomplete, InputType string
	Password                             bool
	// Unusable is set by [Turn.Candidates] where the action may not use it: it is disabled, read-only or a password.
	Unusable bool

	// URL and Origin are those of the control's frame, when it was described.
	URL, Origin string
	// Dialog is the message of the JavaScript dialog that the control answers, if InDialog.
	Dialog   string
	InDialog bool
	// Stakes are set by [Turn.Find], and so is MayRepeat: the same input was sent before, and its write had no answer.
	Stakes    Stakes
	MayRepeat bool
	// BesidePassword is set by [Turn.Find], for a row's step, on a page that is there only to sign in.
	BesidePassword bool
	// MayBringNext says that the next step's control was not usable when this one was found.
	MayBringNext bool

	tab      *tabs.Tab
	epoch    int
	document *script.Document
	dialog   *tabs.Dialog
	handle   script.Handle
	opaque   bool
	// path and rank place it in the page; offset, in its document's listing.
	path         []int
	rank, offset int
	// offered is the page as [Turn.Offer] found it.
	offered *proof.Reading
}

// Stakes are what a question says of a control's surroundings. [Turn.Act] checks them again.
type Stakes struct {
	// Heading is that of its dialog or section; Dialog and Row are what those say.
	Heading, Dialog, Row string
	// Ticked counts the ticked rows of other lists than its own.
	Ticked int
	// Submit names the button that Enter would press.
	Submit string
	// Editor is true of a rich-text editor, in which a typed line break is Enter.
	Editor bool
	// Prose is true of a field for a message or a search: an editor, a text area or a search box.
	Prose bool
	// Unmasked has words that may be hidden elsewhere for being a password too. It is for matching, and must never be shown.
	Unmasked struct {
		Names          []string
		Submit, Around string
	}
}

func (t *Turn) controlsFrom(p script.Placed, all ...script.Described) []Control {
	controlFrom := t.controlMaker(p)
	controls := make([]Control, len(all))
	for i, d := range all {
		controls[i] = controlFrom(d)
	}
	return controls
}

// controlMaker reads the document's address and epoch once, so that all of its controls have the same.
func (t *Turn) controlMaker(p script.Placed) func(script.Described) Control {
	url, epoch := t.addressOf(p.Document), t.tab.State().Epoch
	return func(d script.Described) Control {
		return Control{
			Role: d.Role, Name: d.Name, Label: d.Handle.Label, Context: d.Context, Nearest: cmp.Or(d.Nearest, p.Title), Hint: d.Hint,
			NameFrom: d.NameFrom, Nth: d.Nth, Twins: d.Twins, Alike: d.Alike,
			Value: d.Value, State: d.State, Options: d.Options, Href: d.Href,
			Placeholder: d.Placeholder, Autocomplete: d.Autocomplete, InputType: d.Type, Password: d.Password, Unusable: d.Unusable,
			URL: url, Origin: p.Origin, Stakes: Stakes(d.Stakes),
			tab: t.tab, epoch: epoch, document: p.Document, handle: d.Handle, opaque: d.Opaque,
			path: append(slices.Clone(p.Path), d.Order), rank: p.RankOf(d.Rank),
		}
	}
}

// addressOf gives a frame with no address of its own that of the tab.
func (t *Turn) addressOf(d *script.Document) string {
	if url := d.Frame.URL(); origin.Name(url) != "" {
		return url
	}
	return t.tab.State().URL
}

// tellFramesApart gives twins in different documents their frame as context.
func tellFramesApart(controls []Control, l script.Layout) {
	if len(l.Documents) < 2 {
		return
	}
	for _, p := range l.Documents[1:] {
		for i, c := range controls {
			if c.document == p.Document && slices.ContainsFunc(controls, func(other Control) bool {
				return other.document != c.document && other.Role == c.Role && other.Name == c.Name && other.Context == c.Context
			}) {
				controls[i].Context = cmp.Or(p.Title, c.Context, "in a frame")
			}
		}
	}
}

// Same reports whether both describe one node, with the same role, name and row.
func (c Control) Same(other Control) bool {
	return c.document == other.document && c.dialog == other.dialog && c.handle.ID == other.handle.ID &&
		c.Role == other.Role && c.Label == other.Label && c.Context == other.Context
}

// Tab returns the handle of the control's tab.
func (c Control) Tab() string {
	if c.tab == nil {
		return ""
	}
	return c.tab.Name()
}

// Outdated reports whether its tab has closed, navigated or taken input since the control was described.
func (c Control) Outdated() bool {
	return c.tab == nil || !c.tab.IsInEpoch(c.epoch)
}

func (c Control) title() string {
	if name := cmp.Or(c.Label, c.Hint); name != "" {
		return fmt.Sprintf("%s %q", c.Role, name)
	}
	return c.Role
}
