// Package cell says what a cell means: a number, a date, a yes or a no.
//
// A cell stays text until a field wants something else. Its whole [Column] is
// then read in the one way that fits, and what still has two meanings is refused.
// Numbers are decimals, and are never rounded.
package cell

import (
	"fmt"
	"regexp"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// A Cell is what a sheet holds in one place.
type Cell struct {
	Text string
	// Value is set where a workbook stores a number or a date, which needs no
	// reading: "-1234.5", "12.5%", "2027-03-04", "2027-03-04 14:30" or "14:30".
	Value string
}

// IsDate reports whether a workbook stores the cell as a date or a time.
func (c Cell) IsDate() bool { return c.Value != "" && strings.ContainsAny(c.Value[1:], "-:") }

// plain evens out full-width digits, special spaces and direction marks.
func plain(text string) string {
	return strings.TrimSpace(oddCharacters.Replace(norm.NFKC.String(text)))
}

var oddCharacters = strings.NewReplacer("−", "-", "–", "-", "‐", "-", "’", "'", "\u200e", "", "\u200f", "", "\u200b", "", "\ufe0f", "")

// An Entry is one cell of a column, on its way into a field.
type Entry struct {
	column *Column
	index  int
	// isOwn is for a value that a plan spells out, most likely just as its input takes it.
	isOwn bool
}

// Own returns the entry for a value that a plan spells out.
func Own(text string, locale Locale) *Entry {
	return &Entry{column: NewColumn([]Cell{{Text: text}}, locale, nil), isOwn: true}
}

func (e *Entry) cell() Cell { return e.column.cells[e.index] }

// In spells the entry as a text field wants it. A blank stays blank.
func (e *Entry) In(format Format) (string, error) {
	switch {
	case plain(e.cell().Text) == "":
		return "", nil
	case format.date != nil:
		m, err := e.column.moment(e.index)
		if err != nil {
			return "", err
		}
		return e.spell(m, format.date)
	}
	n, err := e.column.number(e.index)
	if err != nil {
		return "", err
	}
	return format.number.spell(n)
}

func (e *Entry) spell(m Moment, layout Layout) (string, error) {
	if lacked := layout.lackedBy(m); lacked != "" {
		return "", fmt.Errorf("%.60q has no %s, and the field wants one: add it", e.cell().Text, lacked)
	}
	return layout.Spell(m), nil
}

// A Field is what is known of the input that an entry goes into.
type Field struct {
	// Type is an input's, such as "date".
	Type, Label string
	// Format is the step's, if it has one.
	Format *Format
}

// inputLayouts has the form of each input that takes a date or a time.
var inputLayouts = map[string]string{"date": "yyyy-mm-dd", "month": "yyyy-mm", "time": "hh:mm", "datetime-local": "yyyy-mm-ddThh:mm"}

// HasOwnForm reports whether inputs of this type take a number or a date in one form only.
func HasOwnForm(inputType string) bool {
	return inputType == "number" || inputType == "range" || inputLayouts[inputType] != ""
}

// MayChange reports whether some input would get another text than this one.
func (e *Entry) MayChange(text string) bool {
	switch c := e.cell(); {
	case c.Value != "":
		return c.Value != text
	case c.Text != text:
		return true
	case inputNumber.MatchString(text):
		return len(text) == len("yyyymmdd") || ReadsTwoWays(text)
	}
	return len(numberReadings(text))+len(momentReadings(text)) > 0
}

var (
	inputNumber  = regexp.MustCompile(`^-?(\d+|\d*\.\d+)([eE][-+]?\d+)?$`)
	percentLabel = regexp.MustCompile(`(?i)[%％]|percent|prozent|pourcent|porcent|procent|процент`)
)

// Into returns the entry in the form of a field that [HasOwnForm].
func (e *Entry) Into(field Field) (string, error) {
	text := e.cell().Text
	switch layout := inputLayouts[field.Type]; {
	case plain(text) == "":
		return "", nil
	case layout == "":
		return e.intoNumber(field)
	case e.isOwn && len(momentReadings(text)) == 0:
		return text, nil // the field is the judge of it
	default:
		m, err := e.column.moment(e.index)
		if err != nil {
			return "", err
		}
		if m.Second() != 0 && strings.Contains(layout, ":") {
			layout += ":ss"
		}
		return e.spell(m, layoutOf(layout))
	}
}

func (e *Entry) intoNumber(field Field) (string, error) {
	c := e.cell()
	isNative := inputNumber.MatchString(c.Text)
	if isNative && c.Value == "" && len(numberReadings(c.Text)) == 0 || e.isOwn && (isNative && e.column.locale.isUnset() || len(numberReadings(c.Text)) == 0) {
		return c.Text, nil
	}
	n, err := e.column.number(e.index)
	switch {
	case err != nil:
		return "", err
	case !n.isPercent:
	case field.Format != nil && field.Format.date == nil:
		if !field.Format.number.isPercent() {
			n = n.fraction()
		}
	case !percentLabel.MatchString(field.Label):
		return "", fmt.Errorf(`%.60q could go into a number field as %s or as %s: give the step "format": "12.5%%" for the first, or "0.125" for the second`, c.Text, n.digits(), n.fraction().digits())
	}
	if asWritten, ok := readNumber(c.Text, decimalPoint); isNative && ok && asWritten.Equal(n.Decimal) {
		return c.Text, nil // with its leading zeros
	}
	return n.digits(), nil
}
