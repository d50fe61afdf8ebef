package plan

import (
	"encoding/json"
	"unicode/utf16"

	"fastbrowser/bridge"
)

const (
	// budget is the most characters in an observation, in either form.
	budget        = 12_000
	longestDigest = 2_000
	// reserve is kept for what is added last: the status, the cursor, advice and word of an interrupted run.
	reserve = 400
)

// length counts as JavaScript does, which is never fewer than the characters.
func length(text string) (n int) {
	for _, r := range text {
		n += utf16.RuneLen(r)
	}
	return n
}

func jsonLength(value any) int {
	encoded, _ := json.Marshal(value) // plain data
	return length(string(encoded))
}

// roomIn returns how much content fits, having cut the rest down if it took more than half.
func roomIn(o *Observation, budget int) int {
	used := func() int { return max(jsonLength(o), length(o.text())) + reserve }
	for limit := 1000; used() > budget/2 && limit > 20; limit /= 2 {
		o.Text, o.URL, o.Title = clip(o.Text, limit), clip(o.URL, limit), clip(o.Title, limit)
		if o.Dialog != nil {
			o.Dialog = new(clip(*o.Dialog, limit))
		}
		for i, tab := range o.Tabs {
			o.Tabs[i].URL, o.Tabs[i].Title = clip(tab.URL, limit), clip(tab.Title, limit)
		}
	}
	return budget - used()
}

// fitting counts the controls that there is room for; one always fits, so that a cursor always moves on.
func (c *call) fitting(controls []bridge.Control, room int) int {
	for i, control := range controls {
		shown := c.publicControl(control)
		shown.Ref = refPrefix + "1234567"
		room -= max(jsonLength(shown), length(shown.text())) + 1
		if i > 0 && room < 0 {
			return i
		}
	}
	return len(controls)
}
