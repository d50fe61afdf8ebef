package bridge

import (
	"context"
	"slices"
	"strings"
	"unicode/utf8"

	"fastbrowser/bridge/internal/input"
	"fastbrowser/bridge/internal/proof"
	"fastbrowser/bridge/internal/script"
)

// kind is how one action is carried out. No other code tests an action's name.
type kind struct {
	// use is what the action needs of its control: see Use in page/types.d.ts.
	use string
	// gesture is what the guard is to expect: see GESTURES in page/step/guard.js.
	gesture string
	// tune adds to the check what depends on the step's words.
	tune func(Action, *script.Preparation)
	// validate refuses a Text that could never be used.
	validate func(*Browser, string) error

	// check makes the last check. Left out, it is that of the control, which Find may then make for a granted step.
	check func(*attempt, context.Context) (*armed, error)
	// send gives the input, and says what the control must then show.
	send     func(*attempt, context.Context, *armed) error
	evidence string

	// submits is for input with no outcome of its own, which may send a form. Its expect must be
	// false beforehand, and earlier fills are read again.
	submits bool
	// loads is for an action that brings a new page.
	loads bool
	// closes is for one that ends its tab.
	closes bool
	// waits is for one that sends nothing. The person may use the tab meanwhile, and take it elsewhere.
	waits bool
	// inDialog is the role of the control that it can use in a JavaScript dialog.
	inDialog string

	// checksEarly is derived from check.
	checksEarly bool
}

// kinds is filled in init, for its methods look into it.
var kinds map[string]kind

func init() {
	kinds = map[string]kind{
		"click":        {use: "click", gesture: "click", send: (*attempt).click, submits: true, inDialog: "button"},
		"double_click": {use: "click", gesture: "double_click", tune: oftenOnText, send: (*attempt).click, submits: true},
		"right_click":  {use: "click", gesture: "right_click", tune: oftenOnText, send: (*attempt).click, submits: true},
		"press":        {use: "press", gesture: "press", tune: withKey, validate: checkKey, send: (*attempt).press, submits: true},
		"drag":         {use: "click", gesture: "drag", tune: fromAnywhere, check: (*attempt).checkDrag, send: (*attempt).drag, submits: true},
		"fill":         {use: "fill", gesture: "type", tune: withText, send: (*attempt).fill, evidence: proof.EvidenceValue, inDialog: "textbox"},
		"type":         {use: "fill", gesture: "type", tune: withAddedText, send: (*attempt).fill, evidence: proof.EvidenceAdded},
		"highlight":    {use: "press", gesture: "none", tune: withPhrase, send: (*attempt).highlight, evidence: proof.EvidenceSelected},
		"select":       {use: "select", gesture: "choose", tune: withOptions, send: (*attempt).choose, evidence: proof.EvidenceChosen},
		"check":        {use: "check", gesture: "click", tune: toState("true"), send: (*attempt).toggle, evidence: proof.EvidenceState},
		"uncheck":      {use: "check", gesture: "click", tune: toState("false"), send: (*attempt).toggle, evidence: proof.EvidenceState},
		"upload":       {use: "upload", gesture: "click", send: (*attempt).upload, evidence: proof.EvidenceFiles},
		"navigate":     {validate: (*Browser).checkDestination, check: (*attempt).checkDeparture, send: (*attempt).navigate, evidence: proof.EvidenceLoaded, loads: true},
		"turn_page":    {use: "click", gesture: "click", check: (*attempt).checkTurn, send: (*attempt).click, evidence: proof.EvidenceTurned, submits: true},
		"close_tab":    {check: (*attempt).checkClosing, send: (*attempt).closeTab, evidence: proof.EvidenceClosed, closes: true},
		"hover":        {use: "point", gesture: "none", send: (*attempt).hover, evidence: proof.EvidenceHovered},
		"scroll":       {use: "point", check: (*attempt).checkNothing, send: (*attempt).scroll, evidence: proof.EvidenceScrolled},
		"wait":         {use: "point", check: (*attempt).checkNothing, send: (*attempt).wait, waits: true},
		"handover":     {validate: (*Browser).checkWindow, check: (*attempt).checkHandedBack, send: (*attempt).sendNothing, waits: true},
	}
}

func kindOf(a Action) kind {
	k := kinds[a.Name]
	if a.Replace != "" {
		k.inDialog = "" // a prompt is answered whole
	}
	switch {
	case a.Control.dialog != nil:
		k.check, k.send = (*attempt).checkDialog, (*attempt).answerDialog
	case k.check == nil:
		k.check, k.checksEarly = (*attempt).checkControl, true
	}
	return k
}

// preparation is what the page is told of the input to come.
func (k kind) preparation(a Action) script.Preparation {
	p := script.Preparation{Intent: script.Intent{Use: k.use, Secret: a.Secret, Place: a.Place}, Gesture: k.gesture}
	if k.tune != nil {
		k.tune(a, &p)
	}
	return p
}

// fromAnywhere is for a drag, whose place is that of the drop.
func fromAnywhere(_ Action, p *script.Preparation) { p.Intent.Place = "" }

func oftenOnText(_ Action, p *script.Preparation) { p.Intent.SeldomControl = true }

// submitting is the gesture by which the action may send a form, if it may.
func (k kind) submitting() string {
	switch {
	case !k.submits:
		return ""
	case k.gesture == "press":
		return "press"
	}
	return "click"
}

func withKey(a Action, p *script.Preparation) {
	p.Intent.Command = slices.Contains([]string{"enter", "tab", "shift+tab", "escape"}, strings.ToLower(a.Text))
}

func withText(a Action, p *script.Preparation) {
	p.Text, p.Reformats = a.Text, a.Expect.Value != nil
	p.Intent.Phrase, p.Intent.Length = a.Replace, utf8.RuneCountInString(a.Text)
}

func withAddedText(a Action, p *script.Preparation) {
	withText(a, p)
	p.Adds = true
}

func withPhrase(a Action, p *script.Preparation) { p.Intent.Phrase = a.Text }

func withOptions(a Action, p *script.Preparation) { p.Intent.Values = a.Values }

func toState(checked string) func(Action, *script.Preparation) {
	return func(_ Action, p *script.Preparation) { p.Checked = checked }
}

func checkKey(_ *Browser, key string) error {
	_, err := input.ParseChord(key)
	return err
}

// entered returns what the action puts into its control, which a write may then carry. It is nil if it puts nothing there.
func (k kind) entered(a Action) []string {
	switch {
	case k.use == "fill" && !a.Secret:
		return []string{a.Text}
	case k.use == "select":
		return a.Values
	case k.use == "fill", k.use == "check":
		return []string{""}
	}
	return nil
}
