package proof

// What a document answers. These mirror page/types.d.ts.

// Showing is what one document says of itself.
type Showing struct {
	Language string `json:"language"`
	// ReadyState is "deferred" until the document's deferred scripts have run.
	ReadyState string `json:"readyState"`
	Status     int    `json:"status"`
	// Facts and Signs are nil unless they were asked for, and Pending if the document has no probe.
	Facts   *Facts   `json:"facts"`
	Signs   []Sign   `json:"signs"`
	Pending *Pending `json:"pending"`
	// StillMs is how long the document has shown no change, animation or spinner, if that was asked.
	StillMs float64 `json:"stillMs"`
}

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
	Effects     Effects  `json:"effects"`
	// OnlyInLongerName says that the text which is to go shows only as the start of another name.
	OnlyInLongerName bool `json:"onlyInLongerName"`
	// InLongerName is a line in which the text that is to come shows only so.
	InLongerName string `json:"inLongerName"`
}

// Seen is what the guard saw, and whether the control shows what it must.
type Seen struct {
	// Spoiled names a field that changed as it was left, for which the guard cancelled the click.
	Spoiled string `json:"spoiled"`
	Landed  bool   `json:"landed"`
	// Slipped says that none of the input reached the page, because the control had moved.
	Slipped bool    `json:"slipped"`
	Holds   bool    `json:"holds"`
	Gone    bool    `json:"gone"`
	Shows   *string `json:"shows"`
	// Reshaped holds the new lines of an editor that made blocks of its own from the keys.
	Reshaped []string `json:"reshaped"`
}
