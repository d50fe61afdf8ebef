package approval

import (
	"slices"
	"strings"
)

// What is at stake in a step, the least first.
const (
	stakeLow = iota
	// stakeSubmit is a click or key that follows input, and so probably saves it.
	stakeSubmit
	stakeDrastic
)

// weightiest returns the later step that heads the question, or -1 if the present step does.
// That is the first drastic one, or else the last submit: a plan signs in before it saves.
// Only a step that a plan grant would cover can be that.
func (p Prompt) weightiest(o offer) int {
	r := p.request
	if r.Job != nil || r.MayRepeat || r.Sensitive || r.Unshown || p.rule.Ruling == RuleAsk || p.isHandover() || r.step().IsDrastic() {
		return -1
	}
	at, most, entered := -1, stakeLow, r.Step.verb().enters
	for i, e := range o {
		submits := entered && e.verb().confirms && e.operates()
		switch entered = e.verb().enters || entered && !submits; {
		case !e.named || most == stakeDrastic:
		case e.drastic:
			at, most = i, stakeDrastic
		case submits:
			at, most = i, stakeSubmit
		}
	}
	return at
}

// head is the first three lines.
func (p Prompt) head(q quoter, o offer) []string {
	if at := p.weightiest(o); at >= 0 {
		first, second := p.opening(q, firstStep)
		return []string{planHeadline(q, o, at), first, second}
	}
	first, second := p.opening(q, question)
	return []string{first, second, p.third(q, o)}
}

// planHeadline is no wider than [Prompt.planLine], and so names the same steps.
func planHeadline(q quoter, o offer, at int) string {
	mentions, others := slices.Concat(o[at:at+1], o[:at], o[at+1:]).mentions(q)
	return "Allow plan? " + strings.Join(mentions, ", ") + andOthers(others)
}
