package bridge

import (
	"fmt"
	"slices"

	"fastbrowser/bridge/code"
	"fastbrowser/bridge/internal/refusal"
	"fastbrowser/bridge/internal/script"
)

// Error is a refusal or a fault. Every method that takes a context returns one
// of these, or that context's error. Some are shared, so change only a copy.
type Error = refusal.Error

// CandidatesOf returns the controls that a refused step may have meant.
func CandidatesOf(refused *Error) []Control {
	controls, _ := refused.Candidates.([]Control)
	return controls
}

// mayPass reports whether waiting could help.
func mayPass(p script.Problem) bool {
	switch p.Kind {
	case "hidden", "disabled", "readonly", "covered", "moving", "no-option", "no-phrase", "unsuited":
		return true
	}
	return false
}

// suitedAction names what the control does take.
func (c Control) suitedAction() string {
	switch {
	case c.InputType == "file":
		return "upload"
	case slices.Contains([]string{"checkbox", "switch", "menuitemcheckbox"}, c.Role):
		return "check or uncheck"
	case c.Role == "radio" || c.Role == "menuitemradio":
		return "check"
	case c.Role == "listbox" || len(c.Options) > 0:
		return "select"
	case c.Role == "combobox":
		return "select, or fill if it takes typing"
	case slices.Contains([]string{"textbox", "searchbox", "spinbutton"}, c.Role) || c.InputType != "":
		return "fill"
	case c.Role == "slider":
		return "press with an arrow key"
	}
	return "click"
}

// refusal words the reason why the control cannot be used.
func (c Control) refusal(p script.Problem) *Error {
	subject := c.title()
	switch p.Kind {
	case "hidden":
		return refusal.New(code.NotFound, "The %s is hidden. Open or hover what holds it first.", subject)
	case "unsuited":
		return refusal.New(code.NotFound, "The %s cannot take this action. Use %s, or name another control.", subject, c.suitedAction())
	case "protected":
		return refusal.New(code.Protected, "The %s is a password field. Only fill with secret can type in it; otherwise use a handover step.", subject)
	case "no-secrets":
		return refusal.New(code.Protected, "The %s is in a blank or sandboxed page, which has no origin of its own, so no secret is filled there. Ask the person to type it.", subject)
	case "disabled":
		return refusal.New(code.Disabled, "The %s is disabled. Complete what it depends on first.", subject)
	case "readonly":
		return refusal.New(code.Disabled, "The %s is read-only. If it has a picker, click it and choose there.", subject)
	case "covered", "moving":
		cover := "something else"
		if p.Detail != "" {
			cover = fmt.Sprintf("%q", p.Detail)
		}
		return refusal.New(code.Covered, "The %s is covered by %s. Close or answer that first.", subject, cover)
	case "unfocusable":
		return refusal.New(code.Covered, "The %s does not keep the keyboard focus. Click it first, or close what holds the focus.", subject)
	case "misfit":
		return refusal.New(code.ValueMismatch, "The %s cannot take this: %s. Change the step to fit.", subject, p.Detail)
	case "no-phrase":
		return refusal.New(code.ValueMismatch, "The %s does not hold that phrase. Read its text, and give the phrase as it is written there, capitals included.", subject)
	case "twin-phrases":
		return refusal.New(code.Ambiguous, "The %s holds that phrase more than once. Give more of the words around it.", subject)
	case "twin-options":
		return refusal.New(code.Ambiguous, "The %s has several options labelled %q. Click or press keys to reach the right one.", subject, p.Detail)
	case "no-option":
		if len(p.Options) == 0 {
			return refusal.New(code.OptionNotFound, "The %s has no option %q, and shows none at all. It may be read-only, or depend on another field.", subject, p.Detail)
		}
		refused := refusal.New(code.OptionNotFound, "The %s has no option %q. Use one of the listed options.", subject, p.Detail)
		refused.Options = p.Options
		return refused
	default:
		return refusal.New(code.Stale, "The %s is not as it was: %s. Observe again before you act.", subject, p.Detail)
	}
}

func (c Control) changed(how string) *Error { return c.refusal(script.Problem{Detail: how}) }
