package step

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"fastbrowser/bridge"
	"fastbrowser/server/internal/cell"
	"fastbrowser/server/internal/rowfile"
)

var (
	placeholder = regexp.MustCompile(`\{\{\s*([^{}\s][^{}]*?)\s*\}\}`)
	// wholeOrigin matches an address up to the first character that cannot be part of its origin.
	wholeOrigin = regexp.MustCompile(`^(?i:https?)://[^/?#{}\\]+[/?#]`)
)

// columnsIn returns the columns that words name, as {{column}}.
func columnsIn(words string) (columns []string) {
	for _, match := range placeholder.FindAllStringSubmatch(words, -1) {
		columns = append(columns, match[1])
	}
	return columns
}

// HasCells reports whether words name a column.
func HasCells(words string) bool { return placeholder.MatchString(words) }

func sameColumn(a, b string) bool { return rowfile.Key(a) == rowfile.Key(b) }

// Cells gives the text that stands for a {{column}}.
type Cells func(column string) string

// text puts the cells in words. It makes one pass, so a cell is never expanded itself.
func (cell Cells) text(words string) string {
	return placeholder.ReplaceAllStringFunc(words, func(match string) string { return cell(columnsIn(match)[0]) })
}

// name is text for words that pick something out. With its cells blank, they would pick something else.
func (cell Cells) name(words string) (string, error) {
	columns := columnsIn(words)
	if len(columns) > 0 && !slices.ContainsFunc(columns, func(column string) bool { return strings.TrimSpace(cell(column)) != "" }) {
		return "", fmt.Errorf(`the cell %q is blank, and the step needs it: fill it in, or skip the step with "if": "{{%s}}"`, columns[0], columns[0])
	}
	return cell.text(words), nil
}

// address is text for a URL whose origin is written out. A cell stays within its path segment or its parameter.
func (cell Cells) address(address string) (string, error) {
	var built strings.Builder
	end := 0
	for _, at := range placeholder.FindAllStringSubmatchIndex(address, -1) {
		built.WriteString(address[end:at[0]])
		column := address[at[2]:at[3]]
		value := cell(column)
		// Browsers resolve dots even when they are percent-encoded.
		if inPath := !strings.Contains(built.String(), "?"); inPath && strings.Trim(value, ". ") == "" {
			return "", fmt.Errorf("the cell %q is blank or only dots, which would lead to another page: fill it in", column)
		}
		built.WriteString(strings.ReplaceAll(url.QueryEscape(value), "+", "%20"))
		end = at[1]
	}
	return built.String() + address[end:], nil
}

// Filled returns a fill's value with the cells in it. A cell that is all of it keeps what a workbook stores.
func (s Step) Filled(cells func(column string) cell.Cell) cell.Cell {
	if words := strings.TrimSpace(s.Text()); HasCells(words) && placeholder.FindString(words) == words {
		return cells(columnsIn(words)[0])
	}
	return cell.Cell{Text: Cells(func(column string) string {
		c := cells(column)
		if c.IsDate() {
			return c.Value // whatever order its format has
		}
		return c.Text
	}).text(s.Text())}
}

// A cellUse says what a cell becomes in one of a step's words.
type cellUse int

const (
	// noCells is for a value that is itself a choice of what to do, such as the key to press.
	noCells cellUse = iota
	asText
	asName
	asAddress
)

// rewritten returns the step with a change to each of the words in which a cell may stand.
func (s Step) rewritten(change func(words string, use cellUse) string) Step {
	e := &s.Expect
	for _, name := range []*string{
		&s.Target, &s.Describe, &s.Within, &s.Compose, &s.Replace, &s.Next, &s.File, &s.If, &s.Match,
		&e.URL, &e.Text, &e.TextGone, &e.Control, &e.ControlGone, &e.Within, &e.Download,
	} {
		*name = change(*name, asName)
	}
	if e.Value != nil {
		e.Value = new(change(*e.Value, asText))
	}
	if use := s.Kind.cells; use != noCells {
		if s.Value != nil {
			s.Value = new(change(*s.Value, use))
		}
		s.Values = slices.Clone(s.Values)
		for i, value := range s.Values {
			s.Values[i] = change(value, use)
		}
	}
	return s
}

// Words lists the caller's own words in the step.
func (s Step) Words() (all []string) {
	s.rewritten(func(words string, _ cellUse) string { all = append(all, words); return words })
	return all
}

// Expand returns the step with the cells in its words, and without its condition.
// A value that is yet to be read stays as it is written, until [Step.Given] has it.
func (s Step) Expand(cells Cells) (_ Step, err error) {
	if s.If, s.Each, s.Lookup = "", false, false; len(s.awaits) > 0 {
		s.unexpanded, s.cells = new(s), cells
		cells = s.withStandIns(cells)
	}
	s.around = [2]string{cells.text(s.around[0]), cells.text(s.around[1])}
	s = s.rewritten(func(words string, use cellUse) string {
		switch {
		case err != nil, !strings.Contains(words, "{{"):
		case use == asName:
			words, err = cells.name(words)
		case use == asAddress:
			words, err = cells.address(words)
			words = s.withReadableStandIns(words)
		default:
			words = cells.text(words)
		}
		return words
	})
	if err == nil {
		s, err = s.decided() // before a blank cell is taken for padding
	}
	return s.withoutPadding(), err
}

// Columns lists each column that the steps use once, as it is first spelt. It refuses one that stands where a cell may not.
func Columns(steps []Step) (columns []string, err error) {
	seen := map[string]bool{}
	for _, s := range steps {
		if err := s.checkCells(); err != nil {
			return nil, s.Refuse(err)
		}
		for _, words := range s.Words() {
			for _, column := range columnsIn(words) {
				if key := rowfile.Key(column); !seen[key] && !s.isAwaited(column) {
					columns, seen[key] = append(columns, column), true
				}
			}
		}
	}
	return columns, nil
}

func (s Step) checkCells() error {
	switch {
	case s.If != "" && placeholder.FindString(s.If) != strings.TrimSpace(s.If):
		return errors.New(`"if" takes one column and nothing else, such as "{{newsletter}}"`)
	case s.Expect.Change:
		return errors.New("expect.change proves nothing, so it cannot end a row: expect something definite")
	case s.Kind.cells == asAddress && placeholder.MatchString(s.Text()) && !wholeOrigin.MatchString(s.Text()):
		return errors.New("a cell cannot choose the site: write out the URL's origin and the slash after it, as in https://example.com/customers/{{id}}")
	}
	rest := s.rewritten(func(string, cellUse) string { return "" })
	for field, value := range reflect.ValueOf(rest).Fields() {
		if name := memberName(field); name != "" && name != "expect" && placeholder.MatchString(fmt.Sprint(reflect.Indirect(value))) {
			return cellCannotChoose(name)
		}
	}
	return nil
}

func cellCannotChoose(member string) error {
	return fmt.Errorf("a cell is data, and cannot choose this step's %s: write that out, and use if to pick between steps", member)
}

// Naming returns the step with its control named exactly, so that it needs no ref and no selector, if that can be done.
func (s Step) Naming(control bridge.Control) (_ Step, ok bool) {
	within, nth := cmp.Or(control.Context, s.Within), control.Nth
	if placeholder.MatchString(s.Within) {
		within, nth = s.Within, 0
	}
	if control.Role == "" || control.Label+within == "" || placeholder.MatchString(control.Label+control.Context) || placeholder.MatchString(s.Describe) {
		return s, false
	}
	s.Ref, s.Describe, s.Target, s.Role, s.Within, s.Nth = "", "", control.Label, control.Role, within, nth
	return s, true
}
