package cell

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/language"
	"golang.org/x/text/message"
	xnumber "golang.org/x/text/number"
)

// A Locale says how cells spell numbers and dates. The zero value does not say.
type Locale struct {
	name, language string
	group          string
	numbers, dates way
}

var separators = regexp.MustCompile(`^1(\D*)2.*7(\D)5$`)

// ParseLocale takes a tag such as de-DE, or none.
func ParseLocale(name string) (Locale, error) {
	if name = strings.TrimSpace(name); name == "" {
		return Locale{}, nil
	}
	written, _, _ := strings.Cut(name, ".") // as in de_DE.UTF-8
	tag, err := language.Parse(written)
	base, certainty := tag.Base()
	if err != nil || certainty != language.Exact {
		return Locale{}, fmt.Errorf(`there is no locale %.40q: give a language and a country, such as "de-DE" or "en-US"`, name)
	}
	l := Locale{name: tag.String(), language: base.String(), numbers: decimalPoint, dates: dateOrder(tag)}
	sample := strings.Replace(message.NewPrinter(tag).Sprint(xnumber.Decimal(1234567.5)), "12", "1", 1)
	if marks := separators.FindStringSubmatch(sample); marks != nil {
		if l.group = plain("0" + marks[1] + "0"); marks[2] == "," {
			l.numbers = decimalComma
		}
		l.group = strings.Trim(l.group, "0")
	}
	return l, nil
}

// dateOrder is empty where a locale's writers use several. x/text has no date patterns.
func dateOrder(tag language.Tag) way {
	base, _ := tag.Base()
	region, certainty := tag.Region()
	switch lang, country := base.String(), region.String(); {
	case lang == "en" && (certainty != language.Exact || country == "CA" || country == "ZA"), lang == "es" && slices.Contains([]string{"US", "PR", "PA"}, country):
		return ""
	case slices.Contains([]string{"US", "PH", "PR", "GU", "AS", "VI"}, country):
		return monthFirst
	case slices.Contains([]string{"JP", "CN", "TW", "KR", "HU", "LT", "MN", "SE", "CA"}, country):
		return yearFirst
	}
	return dayFirst
}

func (l Locale) isUnset() bool { return l.name == "" }

// Language is the locale's, such as "de", or empty.
func (l Locale) Language() string { return l.language }

// Separators returns the decimal mark, and what stands between thousands. With no locale nothing does, which no site misreads.
func (l Locale) Separators() (mark, group string) {
	if l.numbers == decimalComma {
		return ",", l.group
	}
	return ".", l.group
}
