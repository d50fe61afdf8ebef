package plan

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"fastbrowser/bridge"
	"fastbrowser/bridge/code"
	"fastbrowser/server/internal/fault"
	"fastbrowser/server/internal/redact"
	"fastbrowser/server/internal/result"
	"fastbrowser/server/internal/rowfile"
	"fastbrowser/server/internal/step"
)

// longestKept bounds a value that is kept, which is meant to be a number, a name or an address.
const longestKept = 2_000

// A keptValue is what a read with "as" gave, and where.
type keptValue struct{ text, origin string }

// readValue is a read that gives one value.
func (r *run) readValue(ctx context.Context, i int, action bridge.Action, report *result.StepResult) error {
	s := r.steps[i]
	value, err := r.awaitValue(ctx, s, action)
	switch {
	case err != nil:
		return err
	case s.As == "":
		report.Text = value
		return nil
	case redact.HasMark(value):
		return fault.New(code.Protected, "What was read has a secret or a password in it, so it is not kept.")
	case result.Length(value) > longestKept:
		return fault.New(code.Invalid, "What was read has over %d characters, which is too long to keep: narrow it with match.", longestKept)
	}
	report.Text, r.kept[rowfile.Key(s.As)] = value, keptValue{value, cmp.Or(action.Control.Origin, r.View.Turn.Origin())}
	return r.passOn(i + 1)
}

func (r *run) awaitValue(ctx context.Context, s *stage, action bridge.Action) (string, error) {
	for deadline := time.Now().Add(action.Timeout); ; {
		lines, err := r.linesOfValue(ctx, s, action)
		if err != nil || s.Match == "" {
			return strings.TrimSpace(strings.Join(lines, "\n")), err
		}
		switch values := s.Matches(lines); {
		case len(values) == 1:
			return values[0], nil
		case len(values) > 1:
			return "", fault.New(code.Ambiguous, "The match %q fits %d texts, such as %.60q and %.60q. Give more of the words around it, or within.", s.Match, len(values), values[0], values[1])
		case time.Now().After(deadline):
			return "", fault.New(code.NotFound, "Nothing fits the match %q. Read the page, and give the words as they are written there.", s.Match)
		}
		if err := r.View.Turn.Pause(ctx); err != nil {
			return "", err
		}
	}
}

// linesOfValue redacts before anything is matched, so that a match cannot spell a secret out.
func (r *run) linesOfValue(ctx context.Context, s *stage, action bridge.Action) ([]string, error) {
	if !s.ReadsURL() {
		lines, err := r.linesFor(ctx, s, action)
		return strings.Split(r.View.Secrets.Text(strings.Join(lines, "\n")), "\n"), err
	}
	address := r.View.Turn.URL()
	if s.HasTarget() {
		var err error
		if address, err = r.View.Turn.AddressOf(ctx, action.Control); err != nil {
			return nil, err
		}
	}
	if address == "" {
		return nil, fault.New(code.NotFound, "There is no address to read: name a link, or leave out target for the page's own.")
	}
	return []string{r.View.Secrets.URL(address)}, nil
}

// passOn puts the values that have been read into the steps from this one on, and checks those as a row's would be.
func (r *run) passOn(from int) (err error) {
	values := map[string]string{}
	for name, value := range r.kept {
		values[name] = value.text
	}
	rest := r.steps[from:]
	written, changed := make([]step.Step, len(rest)), make([]bool, len(rest)+1)
	for i, s := range rest {
		var sent []string
		if written[i], sent, err = s.written.Given(values); err != nil {
			return unusable(s.Refuse(err))
		}
		changed[i] = s.written.Awaits() && !written[i].Awaits()
		for _, name := range sent {
			s.from = append(s.from, r.kept[name].origin)
		}
	}
	checked, err := step.Check(written)
	for i := 0; i < len(rest) && err == nil; i++ {
		switch s := rest[i]; {
		case changed[i]:
			s.listed = new(AsWritten(s.Step))
			s.Step, s.written = checked[i], written[i]
			if s.values = s.Values; s.Compose == "" {
				s.text = s.Text()
			}
			err = r.equip(s)
		case changed[i+1]:
			s.Expect = checked[i].Expect // it may be proven by the next step's control
		}
	}
	return unusable(err)
}

// unusable rewords a refusal that is meant for a plan which has not begun.
func unusable(err error) error {
	if err == nil {
		return nil
	}
	refusal := fault.Of(err)
	refusal.Message = fmt.Sprint("The value that was read cannot be used. ", strings.TrimSuffix(refusal.Message, " No step was run."))
	return refusal
}

// readElsewhere returns an origin other than this one from which the step's input has come.
func (s *stage) readElsewhere(origin string) string {
	if i := slices.IndexFunc(s.from, func(from string) bool { return from != origin }); i >= 0 {
		return s.from[i]
	}
	return ""
}

// Kept lists the values that a plan's steps have kept.
func Kept(steps []step.Step, reports []result.StepResult) (reads []result.Read) {
	for i, report := range reports {
		if s := steps[i]; s.As != "" && report.Text != "" {
			reads = append(reads, result.Read{Step: s.Index + 1, As: s.As, Text: report.Text})
		}
	}
	return reads
}
