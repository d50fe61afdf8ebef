package plan

import (
	"context"

	"fastbrowser/bridge"
	"fastbrowser/bridge/code"
	"fastbrowser/server/internal/fault"
	"fastbrowser/server/internal/result"
	"fastbrowser/server/internal/step"
	"fastbrowser/server/internal/view"
)

func (r *run) bindRefs() (err error) {
	for _, s := range r.steps {
		if s.Ref != "" {
			s.control, err = r.currentRef(s, s.Ref)
		}
		if err == nil && s.Kind.Drops && view.IsRef(s.Text()) {
			s.drop, err = r.currentRef(s, s.Text())
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (r *run) currentRef(s *stage, ref string) (*bridge.Control, error) {
	control, current := r.View.Memory.Ref(ref)
	if !current || control.Tab() != r.View.Turn.Tab() {
		return nil, s.Refuse(fault.New(code.Stale, "the ref %q is not current in this tab; refs end with a navigation or a run that sends input. Use one from the latest result, or target.", result.Clip(ref, 40)))
	}
	return &control, nil
}

// find gives step i's action its control, if it has one.
func (r *run) find(ctx context.Context, i int, action *bridge.Action, report *result.StepResult) (err error) {
	s, turn := r.steps[i], r.View.Turn
	switch s.Kind.On {
	case step.OnAddress:
		action.Control, err = turn.Destination(ctx, *action)
	case step.OnTab:
		action.Control, err = turn.TabToClose(ctx, *action)
	case step.OnPerson:
		action.Control, err = turn.Offer(ctx, *action)
	default:
		if action.Control, err = r.findControl(ctx, i, *action, report); err == nil && s.Kind.Drops {
			action.Drop, err = r.findDrop(ctx, s, *action, report)
		}
	}
	return err
}

func (r *run) findControl(ctx context.Context, i int, action bridge.Action, report *result.StepResult) (control bridge.Control, err error) {
	s, by := r.steps[i], "exact"
	switch {
	case s.control != nil:
		by = "ref"
		control, err = r.View.Turn.Find(ctx, bridge.Target{Control: s.control}, action)
	case s.Describe != "":
		var chosen *pick
		if control, chosen, err = r.findDescribed(ctx, i, action); chosen != nil {
			by, report.Confidence = r.selector.Name(), chosen.Confidence
		}
	case s.Focused, s.Kind.Presses && !s.HasTarget():
		by = ""
		control, err = r.View.Turn.Find(ctx, bridge.Target{}, action)
	case s.HasTarget():
		control, err = r.findNamed(ctx, s.Sought(), action)
	}
	if err == nil && control.Role != "" {
		report.SelectedBy, report.Control = by, r.namedControl(control)
		if by != "" {
			r.named = append(r.named, control)
		}
	}
	return control, err
}

// findDrop takes a ref, a control's name, or else plain text: few drop targets are controls.
func (r *run) findDrop(ctx context.Context, s *stage, drag bridge.Action, report *result.StepResult) (drop bridge.Control, err error) {
	pointing := bridge.Action{Step: drag.Step, Name: "hover", Timeout: drag.Timeout}
	if s.drop != nil {
		drop, err = r.View.Turn.Find(ctx, bridge.Target{Control: s.drop}, pointing)
	} else if drop, err = r.View.Turn.Find(ctx, bridge.Target{Name: drag.Text, Once: true}, pointing); fault.Code(err) == code.NotFound {
		drop, err = r.findNamed(ctx, bridge.Target{Name: drag.Text, Role: "text", Whole: true}, pointing)
	}
	switch fault.Code(err) {
	case "":
		s.drop, report.Onto = &drop, r.namedControl(drop)
	case code.Ambiguous:
		refusal := fault.Of(err)
		refusal.Message = "Several things have the drop target's name. Give a candidate's ref as the value."
		return drop, refusal
	}
	return drop, fault.Between("The drop target: ", err, "")
}

// namedControl is as much of a control as says which it is.
func (r *run) namedControl(control bridge.Control) *result.Control {
	shown := r.View.Control(control)
	return &result.Control{Role: shown.Role, Name: shown.Name, NameFrom: shown.NameFrom, Context: shown.Context, Nth: shown.Nth, Hint: shown.Hint}
}
