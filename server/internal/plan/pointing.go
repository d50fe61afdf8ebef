package plan

import (
	"cmp"
	"context"
	"errors"
	"regexp"
	"strings"

	"fastbrowser/approval"
	"fastbrowser/bridge"
	"fastbrowser/bridge/code"
)

// refShape is what newRef makes, in any run of the server.
var refShape = regexp.MustCompile(`^r[a-z]{2}\d+$`)

// checkManner refuses modifiers or a place on an action that has no use for them. The bridge knows their names.
func (s *step) checkManner() error {
	s.Place = strings.NewReplacer(" ", "-", "_", "-", "centre", "center", "middle", "center").Replace(strings.ToLower(strings.TrimSpace(s.Place)))
	switch {
	case s.kind.aimed:
	case s.Modifiers != "":
		return errors.New("modifiers is for a click, a drag or a hover: for a key, write them in its value, as in Control+a")
	case s.Place != "":
		return errors.New("place is for a click, a drag or a hover")
	}
	return checkLength("modifiers", s.Modifiers, longestName)
}

// bindDrop looks up a drop target that is given as a ref.
func (r *run) bindDrop(i int, s *step) error {
	if !s.kind.drops || !strings.HasPrefix(s.text(), refPrefix) || !refShape.MatchString(s.text()) {
		return nil
	}
	if r.row != nil {
		return invalid(errors.New("a ref lasts for one row at most: give the drop target's name"))
	}
	drop, err := r.currentRef(i, s.text())
	s.drop = &drop
	return err
}

// findDrop takes a ref, a control's name, or else plain text: few drop targets are controls.
func (r *run) findDrop(ctx context.Context, s *step, drag bridge.Action, report *StepResult) (drop bridge.Control, err error) {
	pointing := bridge.Action{Name: "hover", Timeout: drag.Timeout}
	if s.drop != nil {
		drop, err = r.turn.Find(ctx, bridge.Target{Control: s.drop}, pointing)
	} else if drop, err = r.turn.Find(ctx, bridge.Target{Name: drag.Text, Once: true}, pointing); codeOf(err) == code.NotFound {
		drop, err = r.findNamed(ctx, bridge.Target{Name: drag.Text, Role: "text", Whole: true}, pointing)
	}
	if err == nil {
		s.drop, report.Onto = &drop, r.namedControl(drop)
		return drop, nil
	}
	refusal, isRefusal := errors.AsType[*bridge.Error](err)
	if !isRefusal {
		return drop, err
	}
	about := *refusal
	if about.Message = "The drop target: " + about.Message; about.Code == code.Ambiguous {
		about.Message = "Several things have the drop target's name. Give a candidate's ref as the value."
	}
	return drop, &about
}

// withManner adds how a pointer action is made, and its drop target once that is known.
func (r *run) withManner(shown approval.Step, s *step) approval.Step {
	shown.Modifiers, shown.Place = s.Modifiers, s.Place
	if s.drop != nil {
		drop := r.publicControl(*s.drop)
		shown.Onto = &approval.Step{
			Role: drop.Role, Name: cmp.Or(drop.Name, drop.Hint), Context: drop.Context,
			Nth: s.drop.Nth, Twins: s.drop.Twins, Unlabelled: drop.NameFrom != "",
		}
	}
	return shown
}

// labelledScreenshot lists the controls, and draws their refs on the picture.
func (c *call) labelledScreenshot(ctx context.Context, from cursor, picture []byte) (Observation, []byte, error) {
	o, err := c.listControls(ctx, from)
	if err != nil {
		return o, nil, err
	}
	var controls []bridge.Control
	var refs []string
	for _, listed := range o.Controls {
		if control, current := c.memory.ref(listed.Ref); current {
			controls, refs = append(controls, control), append(refs, listed.Ref)
		}
	}
	picture, err = c.turn.Label(ctx, picture, controls, refs)
	return o, picture, err
}
