package cell

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// A Format is how a text field wants a date or a number.
type Format struct {
	date   Layout
	number numberFormat
}

var (
	numberSample = regexp.MustCompile(`^([^\d#.,]*)(?:[1#]([., '])[2#][3#][40]|[\d#]+)(?:([.,])([\d#]+))?([^\d#]*)$`)
	layoutTokens = regexp.MustCompile(`(?i)am/pm|y+|m+|d+|h+|s+|.`)
	wholeLayout  = regexp.MustCompile(`^(?i:am/pm|yyyy|yy|m{1,4}|dd?|hh?|ss?|t|[^a-z\d])+$`)
	// localLetters are those of a German or French field's own hint, as in TT.MM.JJJJ.
	localLetters = strings.NewReplacer("jjjj", "yyyy", "aaaa", "yyyy", "tt", "dd", "jj/", "dd/")
)

// ParseFormat takes a date's pattern, such as mm/dd/yyyy, or a sample number, such as 1.234,56.
func ParseFormat(written string) (Format, error) {
	if p := numberSample.FindStringSubmatch(plain(written)); p != nil && (p[2] != p[3] || p[2] == "") {
		return Format{number: numberFormat{before: p[1], group: p[2], mark: p[3], places: len(strings.TrimRight(p[4], "#")), after: p[5]}}, nil
	}
	pattern := localLetters.Replace(strings.ToLower(strings.TrimSpace(written)))
	if layout := layoutOf(pattern); wholeLayout.MatchString(pattern) && layout.isSound() {
		return Format{date: layout}, nil
	}
	return Format{}, fmt.Errorf(`%.40q is no format: give a date's, such as "mm/dd/yyyy" or "dd.mm.yyyy hh:mm", or a sample number, such as "1.234,56" or "1234.56"`, written)
}

type numberFormat struct {
	before, group, mark, after string
	// places is the fewest decimals. A number that has more keeps them.
	places int
}

func (f numberFormat) isPercent() bool { return strings.Contains(f.before+f.after, "%") }

func (f numberFormat) spell(n number) (string, error) {
	if !f.isPercent() {
		n = n.fraction()
	} else if !n.isPercent {
		return "", fmt.Errorf("%s has no percent sign, so it could be %[1]s%% or %s%%: give the cell one, or take it out of the format", n, n.Shift(2))
	}
	whole, decimals, _ := strings.Cut(n.Abs().String(), ".")
	if decimals != "" && f.mark == "" {
		return "", fmt.Errorf(`%s has decimals and the format has none, and nothing is rounded: give a format such as "1234.56", or round the cell`, n)
	}
	text := f.before + Grouped(whole, f.group)
	if decimals += strings.Repeat("0", max(0, f.places-len(decimals))); decimals != "" {
		text += f.mark + decimals
	}
	if n.IsNegative() {
		text = "-" + text
	}
	return text + f.after, nil
}

// Grouped puts a separator between the thousands.
func Grouped(digits, separator string) string {
	for at := len(digits) - 3; at > 0; at -= 3 {
		digits = digits[:at] + separator + digits[at:]
	}
	return digits
}

// A Layout is how a date or time is spelt.
type Layout []Part

// A Part of a layout is a code as spreadsheets have them, such as "dd", or else text.
type Part struct{ Code, Text string }

func layoutOf(pattern string) Layout {
	var parts []Part
	for _, token := range layoutTokens.FindAllString(pattern, -1) {
		if code := strings.ToLower(token); strings.ContainsAny(code, "ymdhs") {
			parts = append(parts, Part{Code: code})
		} else {
			parts = append(parts, Part{Text: strings.ToUpper(token)})
		}
	}
	return NewLayout(parts)
}

// NewLayout tells minutes, which it codes as n, from months: they follow hours, or come before seconds.
func NewLayout(parts []Part) Layout {
	var codes []*string
	for i := range parts {
		if parts[i].Code != "" {
			codes = append(codes, &parts[i].Code)
		}
	}
	for i, code := range codes {
		if (*code == "m" || *code == "mm") && (i > 0 && (*codes[i-1])[0] == 'h' || i+1 < len(codes) && (*codes[i+1])[0] == 's') {
			*code = strings.Repeat("n", len(*code))
		}
	}
	return parts
}

// Has reports whether the layout has any of these codes.
func (l Layout) Has(codes ...string) bool {
	return slices.ContainsFunc(l, func(p Part) bool { return slices.Contains(codes, p.Code) })
}

func (l Layout) isSound() bool {
	return slices.ContainsFunc(l, func(p Part) bool { return p.Code != "" }) &&
		!slices.ContainsFunc(l, func(p Part) bool { return p.Code != "" && goLayouts[p.Code] == "" })
}

// lackedBy names what the layout needs and the moment lacks. A day with no time begins at midnight.
func (l Layout) lackedBy(m Moment) string {
	wantsDate := l.Has("yyyy", "yy", "m", "mm", "mmm", "mmmm", "d", "dd")
	switch {
	case wantsDate && !m.HasMonth:
		return "date"
	case l.Has("d", "dd") && !m.HasDay:
		return "day"
	case !wantsDate && !m.HasClock:
		return "time"
	}
	return ""
}

// Shows reports whether the layout spells every digit of the moment.
func (l Layout) Shows(m Moment) bool {
	hasDate := l.Has("yyyy") && l.Has("m", "mm", "mmm", "mmmm") && l.Has("d", "dd")
	return l.isSound() && hasDate == m.HasDay && l.lackedBy(m) == "" && (!m.HasClock || l.Has("h", "hh")) &&
		(m.Minute() == 0 || l.Has("n", "nn")) && (m.Second() == 0 || l.Has("s", "ss"))
}

var goLayouts = map[string]string{
	"yyyy": "2006", "yy": "06", "mmmm": "January", "mmm": "Jan", "mm": "01", "m": "1", "dddd": "Monday", "ddd": "Mon", "dd": "02", "d": "2",
	"hh": "15", "h": "15", "nn": "04", "n": "4", "ss": "05", "s": "5", "am/pm": "PM",
}

// Spell gives months and weekdays their English names.
func (l Layout) Spell(m Moment) string {
	var text strings.Builder
	for _, p := range l {
		layout := goLayouts[p.Code]
		if layout == "15" && l.Has("am/pm") {
			layout = "03"
		}
		spelt := m.Format(layout)
		if p.Code == "h" {
			spelt = strings.TrimPrefix(spelt, "0")
		}
		text.WriteString(spelt + p.Text)
	}
	return text.String()
}
