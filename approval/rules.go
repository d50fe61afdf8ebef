package approval

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// A Ruling is what a [Rule] does with the steps that it matches.
type Ruling string

// The rulings.
const (
	RuleAllow Ruling = "allow" // take the step unasked
	RuleAsk   Ruling = "ask"   // ask each time, whatever the mode or grant
	RuleDeny  Ruling = "deny"  // refuse the step
)

// byStrictness runs from the mildest ruling to the strictest.
var byStrictness = []Ruling{RuleAllow, RuleAsk, RuleDeny}

// ErrRule is the refusal of a step that a [Rule] denies.
var ErrRule = errors.New("the operator's rules forbid this step")

// A Rule is the operator's standing answer for some steps. It holds in every
// mode and beats any grant. Of several that match, the strictest wins.
type Rule struct {
	Covers  func(origin string) bool
	Actions []string // none means any
	Names   []string // of the control, where * is any text and ? one character; none means any
	Drastic *bool    // nil means either
	Ruling  Ruling
	Reason  string // told to the agent on a denial, and to the person in a question
}

// Check returns what is wrong with r, if anything.
func (r Rule) Check() error {
	for _, action := range r.Actions {
		if _, known := verbs[action]; !known {
			return fmt.Errorf("%q is not an action that needs approval; use some of %s", action, strings.Join(slices.Sorted(maps.Keys(verbs)), ", "))
		}
	}
	switch {
	case r.Covers == nil:
		return errors.New("it names no origins")
	case !slices.Contains(byStrictness, r.Ruling):
		return fmt.Errorf(`%q is not a decision; write decision = "deny", "ask" or "allow"`, r.Ruling)
	case slices.ContainsFunc(r.Names, func(name string) bool { return folded(name) == "" }):
		return errors.New(`a name is blank; write it as the control shows it, such as "Delete*"`)
	}
	return nil
}

// AllowsDrastic reports whether r allows clicks on any control at all.
func (r Rule) AllowsDrastic() bool {
	return r.Ruling == RuleAllow && r.hasAction(activating) && len(r.Names) == 0 && r.Drastic == nil
}

func (r Rule) hasAction(actions []string) bool {
	return len(r.Actions) == 0 || slices.ContainsFunc(actions, func(action string) bool { return slices.Contains(r.Actions, action) })
}

// A rule is a Rule that is ready to match.
type rule struct {
	Rule
	number int // from 1; the zero rule is none
	names  *regexp.Regexp
}

func globs(patterns []string) *regexp.Regexp {
	wildcards := strings.NewReplacer(`\*`, ".*", `\?`, ".")
	alternatives := make([]string, len(patterns))
	for i, pattern := range patterns {
		alternatives[i] = wildcards.Replace(regexp.QuoteMeta(folded(pattern)))
	}
	return regexp.MustCompile("^(?:" + strings.Join(alternatives, "|") + ")$")
}

// RuleFor returns the number, from 1, of the rule that decides r, or 0 if none does.
func (g *Gate) RuleFor(r Request) int { return g.ruleFor(r).number }

func (g *Gate) ruleFor(r Request) (strictest rule) {
	for _, candidate := range g.rules {
		stricter := slices.Index(byStrictness, candidate.Ruling) > slices.Index(byStrictness, strictest.Ruling)
		if stricter && candidate.matches(r) {
			strictest = candidate
		}
	}
	return strictest
}

// matches reads a rule that allows narrowly, and one that restricts widely: the
// same input under another action's name, or to another name of the control, is no way round it.
func (r rule) matches(request Request) bool {
	s, restricts := request.step(), r.Ruling != RuleAllow
	actions, names := []string{s.Action}, []string{s.Name}
	if restricts {
		actions, names = append(actions, s.verb().like), s.names()
		if s.presses("enter", "space") {
			actions = append(actions, activating...)
		}
	}
	switch {
	case !r.Covers(request.Origin), !restricts && s.verb().handsOver, !r.hasAction(actions):
		return false
	case request.Unfound && (len(r.Names) > 0 || r.Drastic != nil):
		return restricts
	case r.Drastic != nil && *r.Drastic != s.IsDrastic():
		return false
	}
	return len(r.Names) == 0 || slices.ContainsFunc(names, r.hasName)
}

// hasName also tries the name without the icons and marks at its ends.
func (r rule) hasName(name string) bool {
	name = folded(name)
	bare := strings.TrimFunc(name, func(c rune) bool { return !unicode.In(c, unicode.Letter, unicode.Number, unicode.Mark) })
	return r.names.MatchString(name) || r.names.MatchString(bare)
}

func (r rule) refusal() error {
	reason := ""
	if r.Reason != "" {
		reason = ": " + strings.TrimRight(r.Reason, ". ")
	}
	return fmt.Errorf("%w (rule %d%s); do not look for another way to take it, and tell the person", ErrRule, r.number, reason)
}
