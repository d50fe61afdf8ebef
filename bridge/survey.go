package bridge

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/chromedp/cdproto/cdp/jsonv2"
)

// The types here mirror page/types.d.ts and the StepRequest of page/api.js.

type handle struct {
	ID    int          `json:"id"`
	Role  string       `json:"role"`
	Label string       `json:"label"`
	Bound jsonv2.Value `json:"bound,omitzero"`
}

type intent struct {
	Use           string   `json:"use"`
	Secret        bool     `json:"secret,omitzero"`
	Command       bool     `json:"command,omitzero"`
	Values        []string `json:"values,omitempty"`
	SeldomControl bool     `json:"seldomControl,omitzero"`
}

type query struct {
	Intent  intent  `json:",inline"`
	Name    string  `json:"name,omitzero"`
	Role    string  `json:"role,omitzero"`
	Within  string  `json:"within,omitzero"`
	Handle  *handle `json:"handle,omitzero"`
	Nth     int     `json:"nth,omitzero"`
	Whole   bool    `json:"whole,omitzero"`
	Focused bool    `json:"focused,omitzero"`
}

type described struct {
	Handle       handle   `json:"handle"`
	Role         string   `json:"role"`
	Name         string   `json:"name"`
	Context      string   `json:"context"`
	NameFrom     string   `json:"nameFrom"`
	Nth          int      `json:"nth"`
	Twins        int      `json:"twins"`
	Alike        int      `json:"alike"`
	Nearest      string   `json:"nearest"`
	Hint         string   `json:"hint"`
	Value        string   `json:"value"`
	State        []string `json:"state"`
	Options      []string `json:"options"`
	Href         string   `json:"href"`
	Placeholder  string   `json:"placeholder"`
	Autocomplete string   `json:"autocomplete"`
	Type         string   `json:"type"`
	Password     bool     `json:"password"`
	Unusable     bool     `json:"unusable"`
	Opaque       bool     `json:"opaque"`
	Rank         int      `json:"rank"`
	Order        int      `json:"order"`
	Problem      string   `json:"problem"`
	Detail       string   `json:"detail"`
}

type found struct {
	Matches []described `json:"matches"`
	Count   int         `json:"count"`
	Tier    int         `json:"tier"`
	Miss    problem     `json:"miss"`
	Hover   *point      `json:"hover"`
}

type pageExpect struct {
	Text        string `json:"text,omitzero"`
	TextGone    string `json:"textGone,omitzero"`
	Control     string `json:"control,omitzero"`
	ControlGone string `json:"controlGone,omitzero"`
	Within      string `json:"within,omitzero"`
	Change      bool   `json:"change,omitzero"`
	View        bool   `json:"view,omitzero"`
	Fresh       bool   `json:"fresh,omitzero"`
}

type facts struct {
	Text        bool   `json:"text"`
	TextGone    bool   `json:"textGone"`
	Control     bool   `json:"control"`
	ControlGone bool   `json:"controlGone"`
	Spinners    int    `json:"spinners"`
	Signature   int64  `json:"signature"`
	ReadyState  string `json:"readyState"`
	Status      int    `json:"status"`
}

type preparation struct {
	Intent    intent `json:",inline"`
	Handle    handle `json:"handle"`
	Gesture   string `json:"gesture"`
	Text      string `json:"text"`
	Reformats bool   `json:"reformats,omitzero"`
	Checked   string `json:"checked,omitzero"`
	Settled   bool   `json:"settled,omitzero"`
}

type prepared struct {
	Point   point    `json:",inline"`
	Problem problem  `json:",inline"`
	Method  string   `json:"method"`
	Empty   bool     `json:"empty"`
	Holds   bool     `json:"holds"`
	State   []string `json:"state"`
	Mac     bool     `json:"mac"`
	Large   bool     `json:"large"`
	// Controlled is true when a service worker serves the page.
	Controlled bool `json:"controlled"`
}

// outcome is what must be true of the step's own control.
type outcome struct {
	Handle  handle   `json:"handle"`
	Text    *string  `json:"text,omitzero"`
	Leave   bool     `json:"leave,omitzero"`
	Copy    bool     `json:"copy,omitzero"`
	Checked string   `json:"checked,omitzero"`
	Chosen  []string `json:"chosen,omitempty"`
	Files   []string `json:"files,omitempty"`
	State   string   `json:"state,omitzero"`
}

type verified struct {
	// Spoiled names a field that changed as it was left, for which the guard cancelled the click.
	Spoiled string  `json:"spoiled"`
	Landed  bool    `json:"landed"`
	Holds   bool    `json:"holds"`
	Gone    bool    `json:"gone"`
	Shows   *string `json:"shows"`
}

type stepRequest struct {
	Run      int64        `json:"run"`
	Revealed bool         `json:"revealed,omitzero"`
	Turn     bool         `json:"turn,omitzero"`
	Find     *query       `json:"find,omitzero"`
	Expect   *pageExpect  `json:"expect,omitzero"`
	Fills    []int        `json:"fills,omitempty"`
	Prepare  *preparation `json:"prepare,omitzero"`
	Verify   *outcome     `json:"verify,omitzero"`
	Observe  *listRequest `json:"observe,omitzero"`
	Next     *stepRequest `json:"next,omitzero"`
}

type stepReport struct {
	Unrevealed bool        `json:"unrevealed"`
	Lost       string      `json:"lost"`
	Found      *found      `json:"found"`
	Facts      *facts      `json:"facts"`
	Prepared   *prepared   `json:"prepared"`
	Verified   *verified   `json:"verified"`
	Listing    *listing    `json:"listing"`
	Next       *stepReport `json:"next"`
}

// survey is what all the page's documents answered.
type survey struct {
	layout
	reports map[*document]stepReport
}

// survey puts one request to each document: on a page with no frames, a single
// round trip. The document given as last is asked last, so that its check comes
// right before the input.
func (t *Turn) survey(ctx context.Context, regions []string, last *document, request func(placed) stepRequest) (survey, error) {
	l, err := t.layout(ctx, regions...)
	if err != nil {
		return survey{}, err
	}
	s := survey{l, map[*document]stepReport{}}
	order := slices.Clone(l.documents)
	if i := slices.IndexFunc(order, func(p placed) bool { return p.document == last }); i >= 0 {
		order = append(slices.Delete(order, i, i+1), l.documents[i])
	}
	for _, p := range order {
		p.alone = len(order) == 1 && !l.partial
		report, err := t.step(ctx, p.document, request(p))
		switch {
		case err == nil:
			s.reports[p.document] = report
		case errors.Is(err, errGone) && p.parent != nil:
			s.partial = true
		default:
			return survey{}, err
		}
	}
	return s, nil
}

func (t *Turn) step(ctx context.Context, d *document, request stepRequest) (stepReport, error) {
	if report, ok := t.takeAhead(d, request); ok {
		return report, ctx.Err()
	}
	// Only what was there before the run's first input is old text.
	if !t.acted {
		request.Run = t.run
	}
	report, err := call[stepReport](ctx, t, d, "step", request)
	if err == nil && report.Unrevealed {
		if err := t.reveal(ctx, d, likelyHosts); err != nil {
			return report, err
		}
		request.Revealed = true
		report, err = call[stepReport](ctx, t, d, "step", request)
	}
	t.ahead = answersAhead{d, &request, &report, time.Now()}
	t.ahead.advance()
	return report, err
}
