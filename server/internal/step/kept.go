package step

import (
	"errors"
	"fmt"
	"maps"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"fastbrowser/server/internal/rowfile"
)

// Values that a read keeps with "as", and that later steps use as they would a cell.

var wellFormedName = regexp.MustCompile(`^[\pL\pN][\pL\pM\pN _.-]{0,39}$`)

// link tells each step which of its {{names}} are values that earlier steps keep. A lookup starts without the row's.
func link(steps []Step) error {
	kept := map[bool][]string{}
	for i := range steps {
		s := &steps[i]
		for _, name := range ColumnsIn(append(s.Words(), s.Text(), s.Secret, s.Ref, s.Role, s.Modifiers, s.Place, s.Format)...) {
			keeps := func(other Step) bool { return other.As != "" && sameColumn(other.As, name) }
			if slices.Contains(kept[s.Lookup], rowfile.Key(name)) {
				s.awaits = append(s.awaits, rowfile.Key(name))
			} else if slices.ContainsFunc(steps, keeps) {
				return s.Refuse(fmt.Errorf("it uses {{%s}} before a step has read that: move the read up, or give its as another name", name))
			}
		}
		if err := s.checkKeeping(kept[s.Lookup]); err != nil {
			return s.Refuse(err)
		}
		if s.around[0], s.around[1], _ = strings.Cut(s.Match, "*"); s.As != "" {
			kept[s.Lookup] = append(kept[s.Lookup], rowfile.Key(s.As))
		}
	}
	return nil
}

func (s Step) checkKeeping(kept []string) error {
	awaitsIn := func(words ...string) bool {
		return slices.ContainsFunc(columnsIn(strings.Join(words, " ")), s.isAwaited)
	}
	switch {
	case s.As+s.Match != "" && !s.Kind.Reads:
		return errors.New("as and match are only for read")
	case s.As != "" && !wellFormedName.MatchString(s.As):
		return errors.New(`as takes a short name without braces, such as "id"`)
	case s.As != "" && slices.Contains(kept, rowfile.Key(s.As)):
		return fmt.Errorf("an earlier step keeps %q too: give each value its own name", s.As)
	case s.Match != "" && (strings.Count(s.Match, "*") != 1 || strings.Trim(s.Match, "* ") == ""):
		return errors.New(`match takes some words and one *, which stands for the value, as in "Order * was placed"`)
	case !s.Awaits():
		return checkLength("match", s.Match, longestName)
	case awaitsIn(s.If, s.Compose, s.Describe, s.File), s.Kind.Files && awaitsIn(append([]string{s.Text()}, s.Values...)...):
		return errors.New("a value that was read is page text, so it cannot stand in if, compose or describe, or name a file")
	}
	s.Expect.Change = false // which only a row may not end on
	return s.checkCells()
}

// Awaits reports whether the step uses a value that is yet to be read.
func (s Step) Awaits() bool { return len(s.awaits) > 0 }

func (s Step) isAwaited(name string) bool { return slices.Contains(s.awaits, rowfile.Key(name)) }

func asWritten(name string) string { return "{{" + name + "}}" }

func (s Step) withStandIns(cells Cells) Cells {
	return func(name string) string {
		if s.isAwaited(name) {
			return asWritten(name)
		}
		return cells(name)
	}
}

// withReadableStandIns undoes their percent-encoding, for a question may show the address.
func (s Step) withReadableStandIns(address string) string {
	for _, name := range s.awaits {
		address = strings.ReplaceAll(address, url.QueryEscape(asWritten(name)), asWritten(name))
	}
	return address
}

// Given returns the step with these values in it, if they are all that it awaits. They go by [rowfile.Key].
// Sent names those that are part of its input.
func (s Step) Given(values map[string]string) (_ Step, sent []string, err error) {
	known := slices.Collect(maps.Keys(values))
	if !s.Awaits() || slices.ContainsFunc(s.awaits, func(name string) bool { return !slices.Contains(known, name) }) {
		return s, nil, nil
	}
	written, cells := s, Cells(asWritten)
	if s.unexpanded != nil {
		written, cells = *s.unexpanded, s.cells
	}
	for _, name := range columnsIn(written.Text() + strings.Join(written.Values, " ")) {
		if s.isAwaited(name) {
			sent = append(sent, rowfile.Key(name))
		}
	}
	written.awaits, written.Line = nil, s.Line
	given, err := written.Expand(func(name string) string {
		if s.isAwaited(name) {
			return values[rowfile.Key(name)]
		}
		return cells(name)
	})
	return given, sent, err
}

// Matches returns the different texts that stand for the star of the step's match in these lines.
func (s Step) Matches(lines []string) (values []string) {
	loosely := func(words string) string {
		return regexp.MustCompile(`\s+`).ReplaceAllLiteralString(regexp.QuoteMeta(words), ` +`)
	}
	before, star, after := loosely(s.around[0]), `(.+?)`, loosely(s.around[1])
	switch {
	case s.ReadsURL() && strings.Contains(s.around[0], "="):
		star = `([^&#]+)`
	case s.ReadsURL():
		star = `([^/?#]+)`
	case strings.TrimSpace(s.around[1]) == "":
		after = `(?:[.!]? ?$|[.!] | \| )` // the end of its sentence or its cell
	}
	if edge := regexp.MustCompile(`^\w`); edge.MatchString(s.around[0]) {
		before = `\b` + before
	}
	pattern := regexp.MustCompile(`(?i)` + before + star + after)
	for _, line := range lines {
		for _, match := range pattern.FindAllStringSubmatch(strings.Join(strings.Fields(strings.ReplaceAll(line, "\t", " | ")), " "), -1) {
			if value := strings.TrimSpace(match[1]); value != "" && !slices.Contains(values, value) {
				values = append(values, value)
			}
		}
	}
	return values
}
