package approval

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// The questions of teaching. They allow no input, so no grant, rule or mode answers them.

// mostReadings is how many a dialog has room for as buttons.
const mostReadings = 6

// A Showing asks the person to do a task once, while it is recorded.
type Showing struct {
	Task, URL, Origin string
	// Columns and Cells are the row that they are to enter, and Others counts those that are to follow.
	Columns, Cells []string
	Others         int
	// OnAsk is as in a [Request].
	OnAsk func() (done func())
}

// A Doubt is a value that the person entered, and that could be read in several ways.
type Doubt struct {
	// With neither Field nor Value, it is about how the whole sheet is written.
	Field, Value string
	Readings     []Reading
	OnAsk        func() (done func())
}

// A Reading is where a value may come from. With neither Column nor Locale, it is the same in every row.
type Reading struct{ Column, Format, Locale string }

// A Lesson is what a [Job]'s first question says of steps that were learnt.
type Lesson struct {
	// Proof is the text, address or control by which a row is known to be in, and ProofKind says which, in our own words.
	Proof, ProofKind string
	// Unused are the columns that no step takes. Fixed has each field that gets the same value in every row, with that value.
	Unused []string
	Fixed  [][2]string
	// Unsent says that the first row sent the site nothing.
	Unsent bool
}

// An enquiry is a question about something else than a step.
type enquiry struct {
	lines   func(quoter) []string
	choices []Choice
}

// AskToShow returns once the person says that they have done it. A rule that denies hand-overs there denies this too.
func (s *Session) AskToShow(ctx context.Context, show Showing) error {
	r := Request{Task: show.Task, URL: show.URL, Origin: show.Origin, Step: Step{Action: "handover"}, OnAsk: show.OnAsk}
	if rule := s.gate.ruleFor(r); rule.Ruling == RuleDeny {
		return rule.refusal()
	}
	prompt := Prompt{request: r}
	prompt.enquiry = &enquiry{choices: prompt.Choices(), lines: func(q quoter) []string { return show.lines(q, prompt.site()) }}
	decision, err := s.ask(ctx, prompt)
	if err == nil && !slices.Contains([]Decision{Once, Plan, Routine, Site}, decision) {
		return ErrDenied
	}
	return err
}

func (show Showing) lines(q quoter, site line) []string {
	what := "do the task once, to teach it"
	if len(show.Columns) > 0 {
		what = "enter this row and save it, to teach the rest"
	}
	lines := []string{
		"Your turn in the browser: " + what,
		fitSecond(q, site.and(say(", where what you do is recorded"))),
		"- Answer when you have done it, within 5 minutes", "",
	}
	for i, column := range show.Columns {
		lines = append(lines, quote("- ", column).and(quote(": ", show.Cells[i])).whole(q, maxShownLabel))
	}
	if show.Others > 0 {
		lines = append(lines, fmt.Sprintf("- You will see the steps, and be asked, before the other %s", counted(show.Others, "row")))
	}
	return append(lines, quote("- Task: ", show.Task).whole(q, maxShownLabel), "- No password is kept")
}

// AskWhich returns the index of the reading that the person means.
func (s *Session) AskWhich(ctx context.Context, doubt Doubt) (int, error) {
	doubt.Readings = doubt.Readings[:min(len(doubt.Readings), mostReadings)]
	choices := []Choice{{Deny, "None of these: enter no other row", "None"}}
	for i, reading := range doubt.Readings {
		number := strconv.Itoa(i + 1)
		choices = append(choices, Choice{Decision(number), reading.line().fitted(plainQuotes, lineWidth-len("[1] ")), "Number " + number})
	}
	decision, err := s.ask(ctx, Prompt{request: Request{OnAsk: doubt.OnAsk}, enquiry: &enquiry{doubt.lines, choices}})
	i := slices.IndexFunc(choices[1:], func(c Choice) bool { return c.Decision == decision })
	if err == nil && i < 0 {
		err = ErrDenied
	}
	return i, err
}

func (d Doubt) lines(q quoter) []string {
	lines := []string{"How are the sheet's dates and numbers written?", "- The first row fits several ways, and other rows differ by them"}
	if d.Field+d.Value != "" {
		where := quote(" in ", d.Field)
		if d.Field == "" {
			where = say(" in the address")
		}
		lines = []string{"What should the other rows have here?", quote("- You entered ", d.Value).and(where).fitted(q, lineWidth)}
	}
	lines = append(lines, "- The first row does not show which of these is meant", "")
	for i, reading := range d.Readings {
		lines = append(lines, fmt.Sprintf("%d. %s", i+1, reading.line().whole(q, maxShownLabel)))
	}
	return lines
}

var localeSamples = map[string]string{"de-DE": "31.12.2026 and 1.234,56", "en-GB": "31/12/2026 and 1,234.56", "en-US": "12/31/2026 and 1,234.56"}

func (r Reading) line() line {
	switch {
	case r.Locale != "":
		return say("As in " + localeSamples[r.Locale]).and(quote(", the locale ", r.Locale))
	case r.Column == "":
		return say("The same in every row")
	case r.Format != "":
		return quote("The column ", r.Column).and(quote(", written as ", r.Format))
	}
	return quote("The column ", r.Column)
}

// details follow a job's rows in its question.
func (l *Lesson) details(q quoter) []string {
	if l == nil {
		return nil
	}
	lines := []string{"- The steps were learnt from the row that you entered"}
	if l.Proof != "" {
		lines = append(lines, quote("- A row is proven by "+l.ProofKind+" ", l.Proof).whole(q, maxShownLabel))
	}
	if l.Unsent {
		lines = append(lines, "- Your row sent the site no request: check that it was saved")
	}
	if len(l.Unused) > 0 {
		lines = append(lines, "- Columns that are not entered:"+quoteAll(l.Unused).whole(q, maxShownLabel))
	}
	var fixed []string
	for _, pair := range l.Fixed {
		fixed = append(fixed, quote("", pair[0]).and(quote(": ", pair[1])).whole(q, lineWidth))
	}
	if fixed != nil {
		lines = append(lines, "- The same in every row: "+strings.Join(fixed, "; "))
	}
	return lines
}
