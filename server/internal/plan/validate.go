package plan

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"fastbrowser/bridge"
)

const (
	defaultTimeoutMs = 5_000
	longestTimeoutMs = 60_000
	mostValues       = 100
)

type runRequest struct {
	Task    string            `json:"task"`
	Steps   []json.RawMessage `json:"steps"`
	Tab     string            `json:"tab"`
	Observe *bool             `json:"observe"`
	Brief   *bool             `json:"brief"`

	Rows     [][]string `json:"rows"`
	RowsFile string     `json:"rowsFile"`
	Resume   string     `json:"resume"`
	Save     string     `json:"save"`
	Flow     string     `json:"flow"`
}

// step is one step as it was given, and what has been worked out for it.
type step struct {
	Action    string          `json:"action"`
	Target    string          `json:"target"`
	Describe  string          `json:"describe"`
	Ref       string          `json:"ref"`
	Role      string          `json:"role"`
	Within    string          `json:"within"`
	Nth       int             `json:"nth"`
	Focused   bool            `json:"focused"`
	Value     *string         `json:"value"`
	Values    []string        `json:"values"`
	Replace   string          `json:"replace"`
	Compose   string          `json:"compose"`
	Secret    string          `json:"secret"`
	Keys      bool            `json:"keys"`
	Next      string          `json:"next"`
	Limit     int             `json:"limit"`
	File      string          `json:"file"`
	Modifiers string          `json:"modifiers"`
	Place     string          `json:"place"`
	Expect    json.RawMessage `json:"expect"`
	TimeoutMs int             `json:"timeoutMs"`
	If        string          `json:"if"`

	kind   action
	expect expectation
	secret Secret
	// mayBePassword lets Value into a password field, if the one that is found allows it; password is set if it went there.
	mayBePassword, password bool
	// control is what Ref stands for.
	control *bridge.Control
	// drop is the drop target, once it is known.
	drop *bridge.Control
	// picked is a selector's answer, which may have been asked for ahead of the step's turn.
	picked *pick
	// turns is the table whose page a read step is turning; again says that it has turned one before.
	turns *bridge.Table
	again bool
}

// expectation is bridge.Expect, as it is written.
type expectation struct {
	URL         string          `json:"url"`
	Text        string          `json:"text"`
	TextGone    string          `json:"textGone"`
	Control     string          `json:"control"`
	ControlGone string          `json:"controlGone"`
	Count       *int            `json:"count"`
	Enables     *bridge.Enabled `json:"-"`
	Within      string          `json:"within"`
	State       string          `json:"state"`
	Value       *string         `json:"value"`
	Download    string          `json:"download"`
	Change      bool            `json:"change"`
}

// hasTarget reports whether the step names a control, if only by its role and place.
func (s *step) hasTarget() bool {
	return s.Target != "" || s.Describe != "" || s.Ref != "" || s.Focused || s.Role != "" && s.Within != ""
}

func (s *step) expects() bool { return s.expect != expectation{} }

// target is the step's control in the caller's words.
func (s *step) target() bridge.Target {
	return bridge.Target{Name: cmp.Or(s.Target, s.Describe), Role: s.Role, Within: s.Within, Nth: s.Nth}
}

func (s *step) text() string {
	if s.Value == nil {
		return ""
	}
	return *s.Value
}

// typesLineBreak is false of a whole fill, which inserts its lines without a key.
func (s *step) typesLineBreak() bool {
	return (s.Action == "type" || s.Keys) && strings.Contains(s.text(), "\n")
}

func (s *step) forBridge() bridge.Action {
	return bridge.Action{
		Name: s.bridgeName(), Turns: s.turns, Text: cmp.Or(s.secret.Value, s.text()), Values: s.Values, Modifiers: s.Modifiers, Place: s.Place, Replace: s.Replace, Keys: s.Keys, Secret: s.Secret != "" || s.mayBePassword,
		Expect: bridge.Expect(s.expect), Timeout: time.Duration(cmp.Or(s.TimeoutMs, defaultTimeoutMs)) * time.Millisecond,
	}
}

// validate checks the whole plan, so that none is left half done by a fault that could have been seen.
func (r *run) validate(args json.RawMessage) error {
	request := &r.request
	if err := cmp.Or(decode(args, "the arguments", request), checkWords("task", request.Task, longestInstruction), checkLength("tab", request.Tab, longestName)); err != nil {
		return invalid(err)
	}
	if err := cmp.Or(r.readSource(), r.refuseEmptyRows(args)); err != nil {
		return invalid(err)
	}
	switch n := len(request.Steps); {
	case request.Resume != "":
		return nil
	case request.Task == "":
		return invalid(errors.New("task is required: say in one sentence what the plan is for"))
	case n == 0:
		return invalid(fmt.Errorf(`steps is required: a list of 1 to %d, such as [{"action": "navigate", "value": "https://example.com"}]. To only look, use fast_browser_observe`, r.MaxSteps))
	case n > r.MaxSteps:
		return invalid(fmt.Errorf("steps has %d steps and takes 1 to %d: send a longer plan in parts", n, r.MaxSteps))
	case r.hasRows():
		return nil // the steps are read once for each row
	}
	return r.readSteps()
}

func (r *run) readSteps() error {
	request := &r.request
	for i, raw := range request.Steps {
		s := &step{}
		err := s.read(raw, request.Steps[i+1:])
		if err != nil {
			err = invalid(err)
		} else {
			err = r.checkMeans(s)
		}
		if err != nil {
			return refuse(codeOf(err), "Step %d: %s No step was run.", r.place(i)+1, refusalOf(err).Message)
		}
		r.steps = append(r.steps, s)
	}
	if request.Tab == "new" && (r.steps[0].Action != "navigate" || !strings.Contains(r.steps[0].text(), "://")) {
		return invalid(errors.New(`tab "new" needs a first step that navigates to a URL`))
	}
	return nil
}

// decode takes a step as it was meant, without judging it.
func (s *step) decode(raw json.RawMessage) error {
	if err := cmp.Or(decode(raw, "a step", s), decode(s.Expect, "expect", &s.expect)); err != nil {
		return err
	}
	s.Action = respell(s.Action, actionNames())
	s.dropPadding()
	return nil
}

func (s *step) read(raw json.RawMessage, later []json.RawMessage) error {
	if err := s.decode(raw); err != nil {
		return err
	}
	i := slices.IndexFunc(actions, func(a action) bool { return a.name == s.Action })
	if i < 0 {
		return fmt.Errorf("there is no action %q: %s", clip(s.Action, 40), suggest(s.Action, actionNames()))
	}
	s.kind, s.Role = actions[i], strings.ToLower(strings.TrimSpace(s.Role))
	if s.kind.complete != nil {
		s.kind.complete(s)
	}
	if s.TimeoutMs < 0 || s.TimeoutMs > longestTimeoutMs {
		return fmt.Errorf("timeoutMs takes 1 to %d", longestTimeoutMs)
	}
	s.leadTo(later)
	if err := cmp.Or(s.checkTarget(), s.prepareRead(), s.checkValue(), s.checkManner(), s.checkExpect(len(later) == 0)); err != nil || s.kind.check == nil {
		return err
	}
	return s.kind.check(s)
}

func (s *step) checkTarget() error {
	switch given := s.hasTarget(); {
	case count(s.Target != "", s.Describe != "", s.Ref != "", s.Focused) > 1:
		return errors.New("give only one of target, describe, ref and focused")
	case s.Focused && (s.Role != "" || s.Within != "" || s.Nth != 0):
		return errors.New("focused takes no role, within or nth: there is only one such control")
	case !given && s.kind.target == required:
		return fmt.Errorf("%s needs target, describe or ref, or else role with within", s.Action)
	case given && s.kind.target == never:
		return fmt.Errorf("%s takes no target: its value is %s", s.Action, cmp.Or(s.kind.value, "left out too"))
	case !given && (s.Role != "" || s.Within != "" && !s.isRead()):
		return errors.New("role and within narrow a target: give one, or for a postcondition use expect.within")
	case s.Role == "text" && (!s.kind.pointer || s.Target+s.Ref == ""):
		return errors.New(`role "text" is for a pointer action with target`)
	}
	return cmp.Or(
		s.checkNth(), checkWords("target", s.Target, longestName), checkWords("describe", s.Describe, longestName), checkWords("within", s.Within, longestName),
		checkLength("ref", s.Ref, longestName), checkLength("role", s.Role, longestName),
	)
}

func (s *step) checkNth() error {
	if s.Nth != 0 && s.Next == "" && (!s.hasTarget() || s.Describe != "" || s.Ref != "") {
		return errors.New("only a target, or role with within, takes nth: give one of those")
	}
	return nil
}

func (s *step) checkValue() error {
	if s.kind.list && s.Value != nil {
		if len(s.Values) > 0 {
			return errors.New("give value or values, not both")
		}
		s.Values, s.Value = []string{*s.Value}, nil
	}
	switch given := s.text() != "" || len(s.Values) > 0; {
	case s.Action != "fill" && s.Compose+s.Secret+s.Replace != "", s.Keys && !s.kind.writes:
		return errors.New("compose, secret and replace are only for fill, and keys for fill and type")
	case given && s.kind.value == "":
		return fmt.Errorf("%s takes no value", s.Action)
	case len(s.Values) > 0 && !s.kind.list:
		return fmt.Errorf("%s takes value, not values", s.Action)
	case !given && s.kind.value != "" && s.Action != "fill" && s.Action != "scroll":
		return fmt.Errorf("%s needs value: %s", s.Action, s.kind.value)
	case len(s.Values) > mostValues:
		return fmt.Errorf("values has %d members and the limit is %d", len(s.Values), mostValues)
	}
	return cmp.Or(checkLength("value", s.text()+strings.Join(s.Values, ""), longestValue), checkWords("compose", s.Compose, longestInstruction))
}

// leadTo gives a step that needs an expect, and has none, the next step's control as its postcondition.
func (s *step) leadTo(later []json.RawMessage) {
	var next step
	// A fault in the next step is reported in its turn.
	if s.kind.expect != required || s.kind.target == never || s.expects() || len(later) == 0 || decode(later[0], "a step", &next) != nil || next.Target == "" {
		return
	}
	if next.Role = strings.ToLower(strings.TrimSpace(next.Role)); next.Role == "text" {
		s.expect.Text, s.expect.Within = next.Target, next.Within
		return
	}
	s.expect.Enables = &bridge.Enabled{Target: next.target(), Action: respell(next.Action, actionNames())}
}

func (s *step) checkExpect(last bool) error {
	e := s.expect
	switch states := []string{"expanded", "collapsed", "selected", "pressed", "checked", "unchecked", "focused", "changed"}; {
	case s.kind.expect == required && !s.expects():
		return fmt.Errorf(`%s needs expect: something that is false now and true afterwards, such as {"text": "Saved"} or {"url": "/done"}. It may be left out if the next step has a target that this one brings. To explore, make it the last step with {"change": true}`, s.Action)
	case e.Change && !last:
		return errors.New("expect.change proves nothing, so it is only for the last step: end the plan here, or expect something definite")
	case e.Count != nil && (e.Control == "" || *e.Count < 0):
		return errors.New("expect.count says how many controls have the name in expect.control: give both, and 0 or more")
	case e.Value != nil && !s.kind.writes:
		return errors.New("expect.value is only for fill and type")
	case e.Download != "" && !s.kind.mutates && s.kind.name != "wait":
		return errors.New("expect.download belongs on the step that starts the download, or on a wait after it")
	case e.State != "" && !slices.Contains(states, e.State):
		return fmt.Errorf("there is no state %q: %s", clip(e.State, 40), suggest(e.State, states))
	case e.State != "" && !s.hasTarget():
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

// checkMeans refuses a well-formed step that this server has no way to carry out.
func (r *run) checkMeans(s *step) (err error) {
	if s.If != "" {
		return invalid(errors.New(`"if" skips a step by a row's cell, so it needs rows or rowsFile`))
	}
	if s.Secret != "" {
		s.secret, err = r.secrets.named(s.Secret)
	}
	s.mayBePassword = r.PasswordOrigins != nil && r.row == nil && s.Action == "fill" && s.Value != nil
	if s.kind.files {
		s.Values, err = uploadPaths(r.UploadDir, s.Values)
	}
	return cmp.Or(err, r.checkFolder(s), r.Gate.CanShow(s.text()+s.Replace+strings.Join(s.Values, "")), r.Browser.Validate(s.forBridge()))
}
