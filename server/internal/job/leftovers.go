package job

import (
	"cmp"
	"context"
	"slices"
	"time"

	"fastbrowser/bridge"
	"fastbrowser/bridge/code"
	"fastbrowser/server/internal/fault"
	"fastbrowser/server/internal/step"
)

const (
	// lookTime bounds the look at a field that is there, and cannot be used.
	lookTime = time.Second
	// longestRestored is for a field's earlier text, which is known only as a result shows it: on one line, and clipped.
	longestRestored = 60
)

// A leftover is what a row put in a field that other rows may skip, and that a form may not clear.
type leftover struct {
	step step.Step
	// before is the field as that row found it, and after as it left it.
	before bridge.Control
	after  *bridge.Control
}

func holdSame(a, b bridge.Control) bool {
	agreeOn := func(state string) bool { return slices.Contains(a.State, state) == slices.Contains(b.State, state) }
	return a.Value == b.Value && agreeOn("checked") && agreeOn("filled")
}

// noteField remembers a field that is about to get input which a later row may skip.
func (s *Shift) noteField(st step.Step, control bridge.Control) {
	if written := s.Steps[st.Index]; written.If == "" || written.Each || !st.SetsField() || control.Password || !s.takes(st.Index) {
		return
	}
	left := &leftover{step: st, before: control}
	if earlier := s.leftovers[st.Index]; earlier != nil && earlier.after != nil && holdSame(*earlier.after, control) {
		left.before.Value, left.before.State = earlier.before.Value, earlier.before.State
	}
	s.leftovers[st.Index] = left
}

func (s *Shift) takes(index int) bool {
	return slices.ContainsFunc(s.Latest, func(st step.Step) bool { return st.Index == index })
}

// restoreSkipped looks at the optional fields once the row has done with a form's fields, before
// the step that may send them. It returns the steps that take an earlier row's input out again.
func (s *Shift) restoreSkipped(ctx context.Context, next step.Step) (restoring []step.Step, err error) {
	if next.SetsField() || !next.Kind.Mutates {
		return nil, nil
	}
	from := s.looked
	s.looked = next.Index
	for index := from; index < next.Index; index++ {
		left := s.leftovers[index]
		if left == nil || !s.takes(index) && (left.after == nil || s.setsInstead(left.step)) {
			continue
		}
		now, found, err := s.look(ctx, left)
		switch opens, isSame := step.OpensRecord(s.Steps[:index+1]), found && left.after != nil && now.Same(*left.after); {
		case err != nil:
			return nil, err
		case !found:
		case s.takes(index):
			left.after = &now
		case !holdSame(now, *left.after), holdSame(now, left.before):
		case opens && !isSame: // another record, with its own value
		case !opens && isSame && len(left.before.Value) <= longestRestored:
			restoring = append(restoring, left.step.Restoring(left.before))
		default:
			// It may be a leftover, or the value of a record that the page has opened.
			return nil, fault.New(code.Invalid, "It skips step %d, and %q still has what an earlier row put there. Begin each row with navigate, or give the step a value in place of if.", index+1, now.Label)
		}
	}
	return restoring, nil
}

// setsInstead reports whether the row has another step for the same field.
func (s *Shift) setsInstead(skipped step.Step) bool {
	return slices.ContainsFunc(s.Latest, func(st step.Step) bool { return st.SetsField() && st.Sought() == skipped.Sought() })
}

func (s *Shift) look(ctx context.Context, left *leftover) (now bridge.Control, found bool, err error) {
	target := left.step.Sought()
	if left.step.Describe != "" || left.step.Focused {
		target = bridge.Target{Name: left.before.Label, Within: cmp.Or(left.before.Context, target.Within), Nth: left.before.Nth}
	}
	target.Role, target.Once = left.before.Role, true
	now, err = s.call.Runner.View.Turn.Find(ctx, target, bridge.Action{Name: "wait", Timeout: lookTime})
	return now, err == nil, ctx.Err() // a field that is not there holds nothing, and the next step will meet any other fault
}
