package script

import (
	"github.com/chromedp/cdproto/cdp/jsonv2"

	"fastbrowser/bridge/internal/proof"
)

// The types here mirror page/types.d.ts.

// Point is a place in a document's viewport, in CSS pixels.
type Point struct {
	X float64 `json:"x"`
	Y float64 `json:"y"`
}

// Problem is the script's reason why a control cannot be used.
type Problem struct {
	Kind    string   `json:"problem"`
	Detail  string   `json:"detail"`
	Options []string `json:"options"`
}

// Handle is a node, and what it was when it was described.
type Handle struct {
	ID    int          `json:"id"`
	Role  string       `json:"role"`
	Label string       `json:"label"`
	Bound jsonv2.Value `json:"bound,omitzero"`
}

// Intent is what a step will do, as far as it bears on which controls are fit.
type Intent struct {
	Use           string   `json:"use"`
	Secret        bool     `json:"secret,omitzero"`
	Command       bool     `json:"command,omitzero"`
	Values        []string `json:"values,omitempty"`
	Place         string   `json:"place,omitzero"`
	SeldomControl bool     `json:"seldomControl,omitzero"`
	// Phrase must occur once in the control's text. Length is that of the text to type.
	Phrase string `json:"phrase,omitzero"`
	Length int    `json:"length,omitzero"`
}

// Query is how a step names its control.
type Query struct {
	Intent  Intent  `json:",inline"`
	Name    string  `json:"name,omitzero"`
	Role    string  `json:"role,omitzero"`
	Within  string  `json:"within,omitzero"`
	Handle  *Handle `json:"handle,omitzero"`
	Nth     int     `json:"nth,omitzero"`
	Whole   bool    `json:"whole,omitzero"`
	Focused bool    `json:"focused,omitzero"`
	Brought bool    `json:"brought,omitzero"`
	Filled  bool    `json:"filled,omitzero"`
}

// Described is a control as the script describes it.
type Described struct {
	Handle       Handle   `json:"handle"`
	Role         string   `json:"role"`
	Name         string   `json:"name"`
	Context      string   `json:"context"`
	NameFrom     string   `json:"nameFrom"`
	Nth          int      `json:"nth"`
	Twins        int      `json:"twins"`
	Alike        int      `json:"alike"`
	Nearest      string   `json:"nearest"`
	Hint         string   `json:"hint"`
	Value        string   `json:"value"`
	State        []string `json:"state"`
	Options      []string `json:"options"`
	Href         string   `json:"href"`
	Placeholder  string   `json:"placeholder"`
	Autocomplete string   `json:"autocomplete"`
	Type         string   `json:"type"`
	Password     bool     `json:"password"`
	Unusable     bool     `json:"unusable"`
	Opaque       bool     `json:"opaque"`
	Rank         int      `json:"rank"`
	Order        int      `json:"order"`
	Problem      string   `json:"problem"`
	Detail       string   `json:"detail"`
	Stakes       Stakes   `json:"stakes"`
}

// Stakes are what a question says of a control's surroundings.
type Stakes struct {
	Heading  string `json:"heading"`
	Dialog   string `json:"dialog"`
	Row      string `json:"row"`
	Ticked   int    `json:"ticked"`
	Submit   string `json:"submit"`
	Editor   bool   `json:"editor"`
	Prose    bool   `json:"prose"`
	Unmasked struct {
		Names  []string `json:"names"`
		Submit string   `json:"submit"`
		Around string   `json:"around"`
	} `json:"unmasked"`
}

// Found is one document's answer to a Query.
type Found struct {
	Matches []Described `json:"matches"`
	Count   int         `json:"count"`
	Tier    int         `json:"tier"`
	Miss    Problem     `json:"miss"`
	Hover   *Point      `json:"hover"`
}

// Expect names what a document is to look for.
type Expect struct {
	Text        string `json:"text,omitzero"`
	TextGone    string `json:"textGone,omitzero"`
	Control     *Query `json:"control,omitzero"`
	Changed     bool   `json:"changed,omitzero"`
	Absence     bool   `json:"absence,omitzero"`
	ControlGone string `json:"controlGone,omitzero"`
	Within      string `json:"within,omitzero"`
	Change      bool   `json:"change,omitzero"`
	View        bool   `json:"view,omitzero"`
	Watch       bool   `json:"watch,omitzero"`
	// Infer asks for the effects. Sender is the Prepared one.
	Infer  bool     `json:"infer,omitzero"`
	Sender []string `json:"sender,omitempty"`
}

// Preparation asks for the last check of a control, and for the guard to be armed.
type Preparation struct {
	Intent Intent `json:",inline"`
	// Handle is left out for the control that the same request finds.
	Handle    Handle `json:"handle,omitzero"`
	Gesture   string `json:"gesture"`
	Text      string `json:"text"`
	Reformats bool   `json:"reformats,omitzero"`
	Adds      bool   `json:"adds,omitzero"`
	Checked   string `json:"checked,omitzero"`
	Settled   bool   `json:"settled,omitzero"`
}

// Prepared says where and how to give the input, or why not.
type Prepared struct {
	Point   Point    `json:",inline"`
	Problem Problem  `json:",inline"`
	Method  string   `json:"method"`
	Empty   bool     `json:"empty"`
	Holds   bool     `json:"holds"`
	State   []string `json:"state"`
	Mac     bool     `json:"mac"`
	// Insert, if set, is typed in place of the step's text. Lead is how many presses of Backspace first remove formatting that it would take on.
	Insert *string `json:"insert"`
	Lead   int     `json:"lead"`
	Slider Slider  `json:"slider"`
	// Sender is how the control's form or dialog is known again, if the step has no expect.
	Sender []string `json:"sender"`
	// Controlled is true when a service worker serves the page.
	Controlled bool `json:"controlled"`
}

// Outcome asks whether the step's own control shows what it must.
type Outcome struct {
	proof.Own `json:",inline"`
	Handle    Handle `json:"handle"`
	// Leave moves the focus away first. Copy reads a code editor's selection.
	Leave bool `json:"leave,omitzero"`
	Copy  bool `json:"copy,omitzero"`
}
