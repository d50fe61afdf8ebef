package cell

import (
	"regexp"
	"strconv"
	"strings"
	"time"
)

// A Moment is a date, a time of day or both, in no time zone.
type Moment struct {
	time.Time
	HasMonth, HasDay, HasClock bool
}

// String is the moment as ISO 8601 has it, with a space before the time.
func (m Moment) String() string {
	var layout string
	switch {
	case m.HasDay:
		layout = time.DateOnly
	case m.HasMonth:
		layout = "2006-01"
	}
	switch {
	case m.Second() != 0:
		layout += " 15:04:05"
	case m.HasClock:
		layout += " 15:04"
	}
	return m.Format(strings.TrimSpace(layout))
}

// A year of two digits between these two could be a birth as well as a due date.
const lastYearOfThisCentury, firstYearOfLastCentury = 35, 60

var (
	clockAtEnd = regexp.MustCompile(`(?:^|[ ,t]+|(日\S*?) ?)(?:(午前|午後|上午|下午) ?)?(\d\d?)(?:[:h時时] ?(\d\d)分?(?::?(\d\d)(?:\.0+|秒)?)?(?: ?([ap])\.?m\.?| uhr)?| ?([ap])\.?m\.?)$`)
	numeric    = regexp.MustCompile(`^(\d{1,4}) ?([-./]) ?(\d\d?) ?([-./]) ?(\d{1,4})\.?$`)
	compact    = regexp.MustCompile(`^((?:19|20)\d\d)(\d\d)(\d\d)$`)
	monthAlone = regexp.MustCompile(`^(?:(\d{4})[-./](\d\d?)|(\d\d?)[-./](\d{4}))$`)
	eastAsian  = regexp.MustCompile(`^(令和|平成|昭和|[rhs])? ?(\d{1,4}|元) ?[年년./] ?(\d\d?) ?[月월./](?: ?(\d\d?) ?[日일]?)?(?: ?\(.\)| ?.曜日)?$`)
	eraStarts  = map[string]int{"令和": 2018, "r": 2018, "平成": 1988, "h": 1988, "昭和": 1925, "s": 1925}
)

func atoi(digits string) int {
	n, _ := strconv.Atoi(digits) // matched as digits, or absent
	return n
}

// momentReadings has text's meaning in each order that fits it. What has only one order, as 2027-03-04 does, fits all.
func momentReadings(text string) map[way]Moment {
	if len(text) > longestValue {
		return nil
	}
	date, clock, hasClock, ok := cutClock(strings.ToLower(plain(text)))
	if !ok || date == "" && !hasClock {
		return nil
	}
	readings := map[way]Moment{}
	for _, w := range dateWays {
		if m, ok := readDate(date, w); ok || date == "" {
			m.Time, m.HasClock = m.Add(clock), hasClock
			readings[w] = m
		}
	}
	return readings
}

func cutClock(text string) (date string, clock time.Duration, found, ok bool) {
	parts := clockAtEnd.FindStringSubmatch(text)
	if parts == nil {
		return text, 0, false, true
	}
	hour, minute, second := atoi(parts[3]), atoi(parts[4]), atoi(parts[5])
	if half := parts[2] + parts[6] + parts[7]; half != "" {
		if hour > 12 {
			return "", 0, true, false
		}
		if hour %= 12; half == "p" || half == "午後" || half == "下午" {
			hour += 12
		}
	}
	clock = time.Duration(hour*3600+minute*60+second) * time.Second
	return strings.TrimSuffix(text, parts[0]) + parts[1], clock, true, hour < 24 && minute < 60 && second < 60
}

func readDate(text string, w way) (Moment, bool) {
	if p := numeric.FindStringSubmatch(text); p != nil {
		switch first, second, third := p[1], atoi(p[3]), p[5]; {
		case p[2] != p[4]:
			return Moment{}, false
		case len(first) == 4, w == yearFirst && p[2] != ".":
			return dateOf(wholeYear(first), second, third)
		case w == dayFirst:
			return dateOf(wholeYear(third), second, first)
		case w == monthFirst:
			return dateOf(wholeYear(third), atoi(first), p[3])
		}
		return Moment{}, false
	}
	if p := compact.FindStringSubmatch(text); p != nil {
		return dateOf(atoi(p[1]), atoi(p[2]), p[3])
	}
	if p := monthAlone.FindStringSubmatch(text); p != nil {
		return dateOf(atoi(p[1]+p[4]), atoi(p[2]+p[3]), "")
	}
	if p := eastAsian.FindStringSubmatch(text); p != nil {
		year := atoi(p[2])
		if start, ok := eraStarts[p[1]]; ok && year < 100 {
			year = start + max(1, year)
		}
		return dateOf(year, atoi(p[3]), p[4])
	}
	return readWordedDate(text)
}

// wholeYear is 0 if it cannot be told.
func wholeYear(digits string) int {
	switch year := atoi(digits); {
	case len(digits) == 4:
		return year
	case len(digits) != 2:
	case year <= lastYearOfThisCentury:
		return 2000 + year
	case year >= firstYearOfLastCentury:
		return 1900 + year
	}
	return 0
}

// dateOf takes no day for a whole month.
func dateOf(year, month int, day string) (Moment, bool) {
	m, d := Moment{HasMonth: true, HasDay: day != ""}, 1
	if m.HasDay {
		d = atoi(day)
	}
	m.Time = time.Date(year, time.Month(month), d, 0, 0, 0, 0, time.UTC)
	if year < 1000 || m.Year() != year || int(m.Month()) != month || m.Day() != d {
		return Moment{}, false
	}
	return m, true
}
