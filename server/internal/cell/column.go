package cell

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
)

// A way is one convention for writing numbers or dates. Its value is what a message calls it.
type way string

const (
	decimalPoint way = "a decimal point"
	decimalComma way = "a decimal comma"
	dayFirst     way = "the day first"
	monthFirst   way = "the month first"
	yearFirst    way = "the year first"
)

var (
	numberWays = []way{decimalPoint, decimalComma}
	dateWays   = []way{dayFirst, monthFirst, yearFirst}
)

// A Column is cells that were written in the same way.
type Column struct {
	cells  []Cell
	locale Locale
	// place is what a message calls a cell's row.
	place          func(index int) string
	numbers, dates func() ruledOut
}

// ruledOut has, for each way that does not fit a column, the first cell that shows it.
type ruledOut map[way]int

// NewColumn reads nothing until a cell is wanted as a number or a date.
func NewColumn(cells []Cell, locale Locale, place func(index int) string) *Column {
	return &Column{
		cells: cells, locale: locale, place: place,
		numbers: sync.OnceValue(func() ruledOut { return ruleOut(cells, numberWays, numberReadings) }),
		dates:   sync.OnceValue(func() ruledOut { return ruleOut(cells, dateWays, momentReadings) }),
	}
}

// Entry returns one of the column's cells.
func (c *Column) Entry(index int) *Entry { return &Entry{column: c, index: index} }

func ruleOut[T any](cells []Cell, ways []way, read func(string) map[way]T) ruledOut {
	out := ruledOut{}
	for i, c := range slices.Backward(cells) {
		if c.Value != "" {
			continue
		}
		readings := read(c.Text)
		for _, w := range ways {
			if _, fits := readings[w]; !fits && len(readings) > 0 {
				out[w] = i
			}
		}
	}
	return out
}

func (c *Column) number(index int) (number, error) {
	at := c.cells[index]
	if n, ok := readNumber(at.Value, decimalPoint); ok {
		return n, nil
	}
	readings := numberReadings(at.Text)
	if len(readings) == 0 || at.Value != "" {
		return number{}, fmt.Errorf("%.60q is not a number: write it as 1234.56 or 1.234,56", at.Text)
	}
	return settle(c, index, readings, numberWays, c.numbers(), c.locale.numbers)
}

func (c *Column) moment(index int) (Moment, error) {
	at := c.cells[index]
	if m, ok := momentReadings(at.Value)[yearFirst]; ok {
		return m, nil
	}
	readings := momentReadings(at.Text)
	if len(readings) == 0 {
		return Moment{}, fmt.Errorf("%.60q is not a date or time that can be read: write it as 2027-03-04 or 14:30, with the whole year", at.Text)
	}
	return settle(c, index, readings, dateWays, c.dates(), c.locale.dates)
}

// A Doubt is about how to read a whole column, where any other error is about one cell.
type Doubt string

func (d Doubt) Error() string { return string(d) }

// settle picks a cell's meaning by the ways that fit its column, and by the locale's way if there is one.
func settle[T fmt.Stringer](c *Column, index int, readings map[way]T, ways []way, out ruledOut, stated way) (none T, _ error) {
	meanings := func(among []way) (all []string) {
		for _, w := range among {
			if reading, ok := readings[w]; ok && !slices.Contains(all, reading.String()) {
				all = append(all, reading.String())
			}
		}
		return all
	}
	fitting := slices.DeleteFunc(slices.Clone(ways), func(w way) bool { _, isOut := out[w]; return isOut })
	text, isClear := c.cells[index].Text, len(meanings(ways)) == 1
	against, defiesLocale := out[stated]
	// A column of such dates came from abroad, so the locale has no say against it.
	if _, fits := readings[stated]; stated == yearFirst && !fits || stated == monthFirst && strings.Count(text, ".") == 2 {
		defiesLocale = false
	}
	switch {
	case isClear && len(readings) == len(ways):
		return readings[ways[0]], nil
	case len(fitting) == 0:
		witnesses := slices.Compact(slices.Sorted(maps.Values(out)))
		var shown []string
		for _, i := range witnesses {
			shown = append(shown, c.cite(i))
		}
		return none, Doubt(fmt.Sprintf("the column is written in more than one way, as %s show: write all its cells alike", strings.Join(shown, " and ")))
	case defiesLocale && !isClear:
		return none, Doubt(fmt.Sprintf("%.60q could be %s: the locale %s has %s, and %s does not. Mend that cell, or give another locale", text, strings.Join(meanings(ways), " or "), c.locale.name, stated, c.cite(against)))
	case slices.Contains(fitting, stated):
		return readings[stated], nil
	case len(meanings(fitting)) > 1:
		return none, Doubt(fmt.Sprintf(`%.60q could be %s, and nothing shows which: give the locale that it was written in, such as "de-DE", "en-GB" or "en-US"`, text, strings.Join(meanings(fitting), " or ")))
	}
	return readings[fitting[0]], nil
}

func (c *Column) cite(index int) string {
	if c.place == nil {
		return fmt.Sprintf("%.60q", c.cells[index].Text)
	}
	return fmt.Sprintf("%.60q in %s", c.cells[index].Text, c.place(index))
}
