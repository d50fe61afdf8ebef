// Package offer decides what a model is shown of a page's controls.
//
// Every request to a model is built from a [Sheet], whose encoded form has room
// for the task, the origin, actions, descriptions and labels, and nothing else.
package offer

import (
	"cmp"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"unicode"

	"fastbrowser/selection/internal/match"
)

// Bounds, in characters.
const (
	maxTask        = 2000
	maxDescription = 500
	maxKeyword     = 32 // an action or a role
	maxName        = 120
	maxContext     = 160
)

// minOptions are offered even past the byte budget, lest a choice be no choice.
const minOptions = 8

// A Sheet is all that leaves the machine.
type Sheet struct {
	Task   string          `json:"task"`
	Origin string          `json:"origin"`
	Steps  map[string]Step `json:"steps"`
}

// NewSheet starts a sheet with no steps. Of a whole URL it keeps the origin.
func NewSheet(task, origin string) Sheet {
	sheet := Sheet{Task: clip(task, maxTask), Steps: map[string]Step{}}
	if u, err := url.Parse(origin); err == nil && u.Host != "" {
		sheet.Origin = u.Scheme + "://" + u.Host
	}
	return sheet
}

// A Step is one description with the controls on offer for it.
type Step struct {
	Action      string `json:"action"`
	Description string `json:"description"`
	// Controls holds labels under keys that sort in page order. The page writes
	// the labels, so they never serve as keys.
	Controls map[string]string `json:"controls"`

	options map[string]Option
}

// An Option is what choosing a key means.
type Option struct {
	// Index is the first control with this label.
	Index int
	// Contested means that the model cannot have told it from a twin: one that
	// has the same label, or that is as near to the description but was left out.
	Contested bool
}

// Option returns the meaning of a key, if that key was offered.
func (s Step) Option(key string) (Option, bool) {
	option, ok := s.options[key]
	return option, ok
}

// Limits bound one step's offer.
type Limits struct{ Options, Bytes int }

// NewStep offers the controls nearest to the description, as many as the limits allow.
func NewStep(action, description string, controls []match.Control, found match.Result, limits Limits) Step {
	heads := make([]string, len(controls))
	twins := map[string]int{}
	for i, c := range controls {
		heads[i] = clip(c.Role, maxKeyword) + ": " + clip(cmp.Or(c.Name, c.Hint), maxName)
		twins[heads[i]]++
	}

	offered := map[string]Option{}  // by label
	leftOut := map[string]float64{} // by head: the nearest control that was not offered
	size := 0
	for _, i := range found.Nearest(len(controls)) {
		label := heads[i]
		if twins[label] > 1 && controls[i].Context != "" {
			label += " (in: " + clip(controls[i].Context, maxContext) + ")"
		}
		if same, ok := offered[label]; ok {
			offered[label] = Option{Index: same.Index, Contested: true}
		} else if len(offered) < limits.Options && (size < limits.Bytes || len(offered) < minOptions) {
			offered[label] = Option{Index: i}
			size += len(label) + len(`"o000":"",`)
		} else {
			leftOut[heads[i]] = max(leftOut[heads[i]], found.Nearness[i])
		}
	}

	labels := make([]string, 0, len(offered))
	for label := range offered {
		labels = append(labels, label)
	}
	slices.SortFunc(labels, func(a, b string) int { return offered[a].Index - offered[b].Index })
	step := Step{
		Action:      clip(action, maxKeyword),
		Description: clip(description, maxDescription),
		Controls:    map[string]string{},
		options:     map[string]Option{},
	}
	for n, label := range labels {
		option := offered[label]
		if nearness, ok := leftOut[heads[option.Index]]; ok && nearness >= found.Nearness[option.Index] {
			option.Contested = true
		}
		key := keyAt(n)
		step.Controls[key], step.options[key] = label, option
	}
	return step
}

func keyAt(n int) string { return fmt.Sprintf("o%03d", n+1) }

// clip makes text one line of at most limit characters, all of them visible.
func clip(text string, limit int) string {
	var kept []rune
	for _, r := range text {
		switch {
		case unicode.IsSpace(r):
			if len(kept) == 0 || kept[len(kept)-1] == ' ' {
				continue
			}
			r = ' '
		case !unicode.IsGraphic(r):
			continue
		}
		if len(kept) == limit {
			kept[limit-1] = '…'
			break
		}
		kept = append(kept, r)
	}
	return strings.TrimSpace(string(kept))
}
