package approval

// A verb is how one action is worded and judged.
type verb struct {
	words string
	// input is what its text is called, if not "text".
	input string
	// leads puts its text in the headline, before the control. An address is all that there is to name.
	leads, address bool
	// like is an action whose input it also gives.
	like string
	// mild is for one that cannot be drastic, and confirms for one that may answer a dialog.
	mild, confirms bool
	// enters is for one that puts something in a form.
	enters bool
	// What its input names: a key, options, or a drop target.
	presses, chooses, drops bool
	// pages is for one that needs approval only to turn pages.
	pages bool
	// handsOver always asks, since the question is how the person learns of their turn.
	handsOver bool
}

// verbs has every action that needs approval. Nothing else in this package knows one by its name.
var verbs = map[string]verb{
	"click":        {words: "Click", confirms: true},
	"double_click": {words: "Double-click", like: "click"},
	"right_click":  {words: "Right-click", like: "click"},
	"check":        {words: "Tick", like: "click", enters: true},
	"uncheck":      {words: "Untick", like: "click", enters: true},
	"drag":         {words: "Drag", input: "onto", like: "click", drops: true},
	"upload":       {words: "Upload to", input: "file", like: "click", enters: true},
	"read":         {words: "Read", like: "click", pages: true},
	"select":       {words: "Choose in", input: "choice", chooses: true, enters: true},
	"press":        {words: "Press", input: "key", leads: true, confirms: true, presses: true},
	"fill":         {words: "Fill", like: "type", mild: true, enters: true},
	"type":         {words: "Type in", like: "fill", mild: true, enters: true},
	"highlight":    {words: "Highlight in", input: "phrase", mild: true},
	"navigate":     {words: "Go to", input: "address", leads: true, address: true, mild: true},
	"close_tab":    {words: "Close the tab", mild: true},
	"handover":     {words: "Hand over to you:", input: "request", leads: true, mild: true, handsOver: true},
}

// activating are the actions that Enter or Space on a control can stand in for.
var activating = []string{"click", "press"}

func (s Step) verb() verb { return verbs[s.Action] }

// isGrantable is false for a step that needs no approval, or always asks.
func (s Step) isGrantable() bool {
	v, asks := verbs[s.Action]
	return s.Limit > 0 || asks && !v.pages && !v.handsOver
}
