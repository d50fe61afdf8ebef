package proof

// What a document answers. These mirror page/types.d.ts.

// Facts are what a document shows of an Expect.
type Facts struct {
	// Text holds the lines in which the phrase may be, for the judge to read.
	Text        []string `json:"text"`
	Rewritten   bool     `json:"rewritten"`
	TextGone    bool     `json:"textGone"`
	Controls    int      `json:"controls"`
	Unusable    string   `json:"unusable"`
	Disabled    int      `json:"disabled"`
	ControlGone bool     `json:"controlGone"`
	Spinners    int      `json:"spinners"`
	Signature   int64    `json:"signature"`
	ReadyState  string   `json:"readyState"`
	Status      int      `json:"status"`
}

// Seen is what the guard saw, and whether the control shows what it must.
type Seen struct {
	// Spoiled names a field that changed as it was left, for which the guard cancelled the click.
	Spoiled string `json:"spoiled"`
	Landed  bool   `json:"landed"`
	// Slipped says that none of the input reached the page, because the control had moved.
	Slipped bool `json:"slipped"`
	// Timers says that the input made the page set one.
	Timers bool    `json:"timers"`
	Holds  bool    `json:"holds"`
	Gone   bool    `json:"gone"`
	Shows  *string `json:"shows"`
	// Reshaped holds the new lines of an editor that made blocks of its own from the keys.
	Reshaped []string `json:"reshaped"`
}
