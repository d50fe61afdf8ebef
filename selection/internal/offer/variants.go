package offer

import (
	"maps"
	"strings"
)

// The steps made here test a model. They lead to no control, so none has an [Option].

// decoyName could be a control's, but is unlikely to be what anyone has described.
const decoyName = "Tide tables"

// Example returns a step with these labels, in order.
func Example(action, description string, labels ...string) Step {
	step := Step{Action: action, Description: description, Controls: map[string]string{}}
	for n, label := range labels {
		step.Controls[keyAt(n)] = label
	}
	return step
}

// Without returns the step with an unrelated control of the same role under a key.
func (s Step) Without(key string) Step {
	role, _, _ := strings.Cut(s.Controls[key], ": ")
	without := Step{Action: s.Action, Description: s.Description, Controls: maps.Clone(s.Controls)}
	without.Controls[key] = role + ": " + decoyName
	return without
}

// Rotated returns the step with each control moved halfway round the list, and where one key's has gone.
func (s Step) Rotated(key string) (rotated Step, moved string) {
	rotated = Example(s.Action, s.Description)
	count := len(s.Controls)
	for n := range count {
		from, to := keyAt(n), keyAt((n+count/2)%count)
		if rotated.Controls[to] = s.Controls[from]; from == key {
			moved = to
		}
	}
	return rotated, moved
}
