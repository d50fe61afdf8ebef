package rowfile

import (
	"fmt"
	"strings"
	"time"

	"github.com/shopspring/decimal"
	"github.com/xuri/nfp"

	"fastbrowser/server/internal/cell"
)

const (
	secondsInDay = 24 * 60 * 60
	// lastDay is 9999-12-31.
	lastDay = 2_958_465
	// firstSureDay is 1900-03-01. Programs disagree on the days before it, as Excel takes 1900 for a leap year.
	firstSureDay = 61
)

// readSerial reads a count of days as the date, time or duration that its format makes of it.
func readSerial(days decimal.Decimal, tokens []nfp.Token, from1904 bool, locale cell.Locale) (c cell.Cell, fault string) {
	noDate := fmt.Sprintf("has %s in a date's format, which is no date that can be told: write it as text, such as 1899-03-04", days)
	if days.Abs().GreaterThan(decimal.NewFromInt(lastDay)) {
		return c, noDate
	}
	seconds := days.Mul(decimal.NewFromInt(secondsInDay)).Round(0).IntPart()
	layout := layoutOf(tokens)
	showsDate := layout.Has("yyyy", "yy", "e", "ee", "m", "mm", "mmm", "mmmm", "d", "dd", "ddd", "dddd")
	epoch := time.Date(1899, 12, 30, 0, 0, 0, 0, time.UTC)
	if from1904 {
		epoch = time.Date(1904, 1, 1, 0, 0, 0, 0, time.UTC)
	}
	isTooEarly := seconds < 0 || !from1904 && seconds < firstSureDay*secondsInDay
	switch at := time.Unix(epoch.Unix()+seconds, 0).UTC(); {
	case hasToken(tokens, nfp.TokenTypeElapsedDateTimes), !showsDate && (seconds < 0 || seconds >= secondsInDay && isTooEarly):
		return cell.Cell{Text: duration(seconds, layout.Has("s", "ss"))}, ""
	case !showsDate && seconds < secondsInDay:
		return dateCell(cell.Moment{Time: at, HasClock: true}, tokens, locale), ""
	case isTooEarly:
		return cell.Cell{Text: days.String()}, noDate
	default:
		return dateCell(momentAt(at), tokens, locale), ""
	}
}

func momentAt(at time.Time) cell.Moment {
	return cell.Moment{Time: at, HasMonth: true, HasDay: true, HasClock: at.Unix()%secondsInDay != 0}
}

// isoDate reads the dates of the few writers that store them as text.
func (f *numberFormat) isoDate(stored string, locale cell.Locale) (c cell.Cell, fault string) {
	tokens := f.tokensFor(decimal.NewFromInt(1))
	for _, layout := range []string{"2006-01-02T15:04:05", time.DateOnly, time.TimeOnly} {
		if at, err := time.Parse(layout, strings.TrimSuffix(stored, "Z")); err == nil && layout == time.TimeOnly {
			return dateCell(cell.Moment{Time: at.Round(time.Second), HasClock: true}, tokens, locale), ""
		} else if err == nil {
			return dateCell(momentAt(at.Round(time.Second)), tokens, locale), ""
		}
	}
	return c, showsError(stored)
}

func duration(seconds int64, withSeconds bool) string {
	if seconds < 0 {
		return "-" + duration(-seconds, withSeconds)
	}
	text := fmt.Sprintf("%d:%02d", seconds/3600, seconds/60%60)
	if withSeconds || seconds%60 != 0 {
		text += fmt.Sprintf(":%02d", seconds%60)
	}
	return text
}

func layoutOf(tokens []nfp.Token) cell.Layout {
	var parts []cell.Part
	for _, t := range tokens {
		switch t.TType {
		case nfp.TokenTypeDateTimes, nfp.TokenTypeElapsedDateTimes, nfp.TokenTypeZeroPlaceHolder, nfp.TokenTypeUnknown:
			parts = append(parts, cell.Part{Code: strings.ToLower(t.TValue)})
		case nfp.TokenTypeDecimalPoint, nfp.TokenTypeThousandsSeparator, nfp.TokenTypeFraction:
			parts = append(parts, cell.Part{Text: t.TValue})
		default:
			parts = append(parts, cell.Part{Text: literal(t)})
		}
	}
	return cell.NewLayout(parts)
}

// dateCell spells a moment as its format does, if that has all its digits and reads the same on any computer.
func dateCell(m cell.Moment, tokens []nfp.Token, locale cell.Locale) cell.Cell {
	c, layout := cell.Cell{Text: m.String(), Value: m.String()}, layoutOf(tokens)
	isEnglish := locale.Language() == "" || locale.Language() == "en"
	for _, t := range tokens {
		for _, part := range t.Parts {
			if language := strings.ToUpper(part.Token.TValue); part.Token.TType == nfp.TokenSubTypeLanguageInfo {
				if language == "F800" || language == "F400" || strings.HasPrefix(language, "X-SYS") {
					return c // the computer's own long date or time
				}
				isEnglish = strings.HasSuffix(language, "09") || strings.HasPrefix(language, "EN")
			}
		}
	}
	if layout.Shows(m) && (isEnglish || !layout.Has("mmm", "mmmm", "ddd", "dddd")) {
		c.Text = strings.TrimSpace(layout.Spell(m))
	}
	return c
}
