package step

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"fastbrowser/bridge"
	"fastbrowser/server/internal/result"
)

// The limits. Those on text are in characters.
const (
	defaultTimeoutMs   = 5_000
	longestTimeoutMs   = 60_000
	defaultLimit       = 1_000
	highestLimit       = 100_000
	mostValues         = 100
	longestFileName    = 200
	longestName        = 500
	longestInstruction = 2_000
	longestValue       = 100_000
)

var placeSpellings = strings.NewReplacer(" ", "-", "_", "-", "centre", "center", "middle", "center")

// Check returns the steps with what they left out filled in, or the first fault in any of them.
func Check(steps []Step) ([]Step, error) {
	checked := make([]Step, len(steps))
	for i, s := range steps {
		s, err := s.decided()
		if err != nil {
			return nil, s.Refuse(err)
		}
		s.Role, s.Place = tidy(s.Role), placeSpellings.Replace(tidy(s.Place))
		if s.Kind.complete != nil {
			s.Kind.complete(&s)
		}
		if s.Kind.takesList() && s.Value != nil && len(s.Values) == 0 {
			s.Values, s.Value = []string{*s.Value}, nil
		}
		last := i == len(steps)-1
		if s.Kind.needsExpect && s.Kind.On == OnControl && !s.Expects() {
			s.Expect = inferred(steps[i+1:])
		}
		err = cmp.Or(s.checkTarget(), s.checkValue(), s.checkManner(), s.checkExpect(last))
		if err == nil && s.Kind.check != nil {
			err = s.Kind.check(s)
		}
		if err == nil {
			s, err = s.formatted()
		}
		if err != nil {
			return nil, s.Refuse(err)
		}
		checked[i] = s
	}
	return checked, nil
}

func tidy(word string) string { return strings.ToLower(strings.TrimSpace(word)) }

// inferred stands in for an expect that is left out. The next step's control is the best sign, if it has one.
func inferred(later []Step) Expect {
	var next Step
	if len(later) > 0 {
		next = later[0]
	}
	switch next.Role = tidy(next.Role); {
	case next.Target == "":
		return Expect{Infer: true, Prompts: next.Focused && (next.Action == "fill" || next.Action == "type")}
	case next.Role == "text":
		return Expect{Text: next.Target, Within: next.Within}
	}
	return Expect{Infer: true, Enables: &bridge.Enabled{Name: next.Target, Role: next.Role, Within: next.Within, Nth: next.Nth, Action: next.Action}}
}

func (s Step) checkTarget() error {
	switch given := s.HasTarget(); {
	case count(s.Target != "", s.Describe != "", s.Ref != "", s.Focused) > 1:
		return errors.New("give only one of target, describe, ref and focused")
	case s.Focused && (s.Role != "" || s.Within != "" || s.Nth != 0):
		return errors.New("focused takes no role, within or nth: there is only one such control")
	case !given && s.Kind.needsTarget:
		return fmt.Errorf("%s needs target, describe or ref, or else role with within", s.Action)
	case given && s.Kind.On != OnControl:
		return fmt.Errorf("%s takes no target: its value is %s", s.Action, cmp.Or(s.Kind.value, "left out too"))
	case !given && (s.Role != "" || s.Within != "" && !s.Kind.Reads):
		return errors.New("role and within narrow a target: give one, or for a postcondition use expect.within")
	case s.Role == "text" && (!s.Kind.pointer || s.Target+s.Ref == ""):
		return errors.New(`role "text" is for a pointer action with target`)
	case s.Nth != 0 && s.Next == "" && (!given || s.Describe != "" || s.Ref != ""):
		return errors.New("only a target, or role with within, takes nth: give one of those")
	}
	return cmp.Or(
		checkWords("target", s.Target, longestName), checkWords("describe", s.Describe, longestName), checkWords("within", s.Within, longestName),
		checkLength("ref", s.Ref, longestName), checkLength("role", s.Role, longestName),
	)
}

func (s Step) checkValue() error {
	switch given := s.Text() != "" || len(s.Values) > 0; {
	case s.needsTable() && !s.Kind.Reads:
		return errors.New("next, limit, file and links are only for read")
	case s.Kind.takesList() && s.Value != nil:
		return errors.New("give value or values, not both")
	case !s.Kind.fills && s.Compose+s.Secret+s.Replace != "", s.Keys && !s.Kind.Writes:
		return errors.New("compose, secret and replace are only for fill, and keys for fill and type")
	case given && s.Kind.value == "":
		return fmt.Errorf("%s takes no value", s.Action)
	case len(s.Values) > 0 && !s.Kind.takesList():
		return fmt.Errorf("%s takes value, not values", s.Action)
	case !given && s.Kind.value != "" && !s.Kind.fills && !s.Kind.Scrolls:
		return fmt.Errorf("%s needs value: %s", s.Action, s.Kind.value)
	case len(s.Values) > mostValues:
		return fmt.Errorf("values has %d members and the limit is %d", len(s.Values), mostValues)
	}
	return cmp.Or(checkLength("value", s.Text()+strings.Join(s.Values, ""), longestValue), checkWords("compose", s.Compose, longestInstruction))
}

// checkManner leaves the names of modifiers and places to the bridge.
func (s Step) checkManner() error {
	switch {
	case s.TimeoutMs < 0 || s.TimeoutMs > longestTimeoutMs:
		return fmt.Errorf("timeoutMs takes 1 to %d", longestTimeoutMs)
	case s.If != "":
		return errors.New(`"if" skips a step by a row's cell, so it needs rows or rowsFile`)
	case s.Each || s.Lookup:
		return errors.New("each and lookup are for a job, so they need rows or rowsFile")
	case s.Kind.aimed:
	case s.Modifiers != "":
		return errors.New("modifiers is for a click, a drag or a hover: for a key, write them in its value, as in Control+a")
	case s.Place != "":
		return errors.New("place is for a click, a drag or a hover")
	}
	return checkLength("modifiers", s.Modifiers, longestName)
}

func (s Step) checkExpect(last bool) error {
	e := s.Expect
	switch states := []string{"expanded", "collapsed", "selected", "pressed", "checked", "unchecked", "focused", "changed"}; {
	case s.Kind.needsExpect && !s.Expects():
		return fmt.Errorf(`%s needs expect: something that is false now and true afterwards, such as {"text": "Saved"} or {"url": "/done"}`, s.Action)
	case e.Change && !last:
		return errors.New("expect.change proves nothing, so it is only for the last step: end the plan here, or expect something definite")
	case e.Count != nil && (e.Control == "" || *e.Count < 0):
		return errors.New("expect.count says how many controls have the name in expect.control: give both, and 0 or more")
	case e.Filled && e.Control == "":
		return errors.New("expect.filled is about the field that expect.control names: give both")
	case e.Value != nil && !s.Kind.Writes:
		return errors.New("expect.value is only for fill and type")
	case e.Download != "" && !s.Kind.Mutates && !s.Kind.waits:
		return errors.New("expect.download belongs on the step that starts the download, or on a wait after it")
	case e.State != "" && !slices.Contains(states, e.State):
		return fmt.Errorf("there is no state %q: %s", result.Clip(e.State, 40), Suggest(e.State, states))
	case e.State != "" && !s.HasTarget():
		return errors.New("expect.state is about the step's control, so the step needs a target")
	case e.Within != "" && e.Text+e.TextGone+e.Control+e.ControlGone == "" && !e.Change:
		return errors.New("expect.within only narrows text, textGone, control, controlGone or change: add one")
	case e.Value != nil:
		if err := checkLength("expect.value", *e.Value, longestValue); err != nil {
			return err
		}
	}
	return cmp.Or(
		checkWords("expect.url", e.URL, longestInstruction), checkWords("expect.text", e.Text, longestInstruction),
		checkWords("expect.textGone", e.TextGone, longestInstruction), checkWords("expect.control", e.Control, longestName),
		checkWords("expect.controlGone", e.ControlGone, longestName), checkWords("expect.within", e.Within, longestName),
		checkWords("expect.download", e.Download, longestName),
	)
}

func checkLength(name, text string, limit int) error {
	if n := utf8.RuneCountInString(text); n > limit {
		return fmt.Errorf("%s has %d characters and the limit is %d: shorten it", name, n, limit)
	}
	return nil
}

// checkWords is for text that is looked for or shown, where blank would mean anything.
func checkWords(name, text string, limit int) error {
	if text != "" && strings.Trim(strings.Join(strings.Fields(text), ""), "\u00ad\u200b\u200e\u200f\u2060\ufeff") == "" {
		return fmt.Errorf("%s is blank: give it some text, or leave it out", name)
	}
	return checkLength(name, text, limit)
}

func count(conditions ...bool) (n int) {
	for _, holds := range conditions {
		if holds {
			n++
		}
	}
	return n
}
