package cell

import (
	"regexp"
	"strings"

	"github.com/shopspring/decimal"
	"golang.org/x/text/currency"
)

// longestValue spares long texts from being tried as a number or a date.
const longestValue = 120

// A number is as it was written: 12.5% is 12.5.
type number struct {
	decimal.Decimal
	isPercent bool
}

// digits keeps the zeros that were written after the decimal mark.
func (n number) digits() string { return n.StringFixed(max(0, -n.Exponent())) }

func (n number) fraction() number {
	if n.isPercent {
		return number{Decimal: n.Shift(-2)}
	}
	return n
}

var (
	// amount parts the digits from the sign, the currency and the brackets around them.
	amount = regexp.MustCompile(`^(\D*?)([.,]?\d(?:[\d.,' ]*\d)?)(?:([.,])-{1,2})?(\D*)$`)
	// scientific stops short of the 12 digits from which a spreadsheet cuts a number to show it so.
	scientific = regexp.MustCompile(`^-?\d(?:([.,])\d+)?[eE](?:-\d\d?|\+?(?:0?\d|10))$`)
	bodies     = map[way]*regexp.Regexp{decimalPoint: numberBody(`\.`, ","), decimalComma: numberBody(",", `\.`)}
	// currencyName leaves out words such as "k" and "Mio", which would change the amount.
	currencyName = regexp.MustCompile(`^(?i:[a-z]{0,2}\p{Sc}|円|元|zł|kč|kr\.?|s?fr\.?|ft|lei|rs\.?|руб\.?|euros?)?$`)
	// scaledCurrency is thousands, millions or cents of one.
	scaledCurrency = regexp.MustCompile(`^(?i:[ktg]|m[dmn]?|bn?)\p{Sc}$|¢`)
	signs          = strings.NewReplacer("-", "", "+", "", "(", "", ")", "", "▲", "", "△", "", " ", "")
)

// numberBody matches thousands in threes, or in twos before the last three as in India.
func numberBody(mark, group string) *regexp.Regexp {
	whole := `\d*`
	for _, g := range []string{group, " ", "'"} {
		whole += `|[1-9]\d{0,2}(?:` + g + `\d{3})+`
	}
	if group == "," {
		whole += `|[1-9]\d?(?:,\d\d)+,\d{3}`
	}
	return regexp.MustCompile(`^(` + whole + `)(?:` + mark + `(\d+))?$`)
}

func readNumber(text string, w way) (n number, ok bool) {
	if len(text) > longestValue {
		return n, false
	}
	if p := scientific.FindStringSubmatch(text); p != nil {
		n.Decimal = decimal.RequireFromString(strings.Replace(text, ",", ".", 1))
		return n, p[1] == "" || (p[1] == ",") == (w == decimalComma)
	}
	parts := amount.FindStringSubmatch(plain(text))
	if parts == nil {
		return n, false
	}
	before, digits, noCents, after := parts[1], parts[2], parts[3], parts[4]
	if strings.HasPrefix(digits, ".") && isCurrency(signs.Replace(before)+".") { // Fr.50 is not half a franc
		before, digits = before+".", digits[1:]
	}
	if noCents != "" { // 12,- is 12,00
		digits += noCents + "00"
	}
	body := bodies[w].FindStringSubmatch(digits)
	isNegative, isSigned := readSign(before, after)
	unit := signs.Replace(before + after)
	if n.isPercent = unit == "%"; body == nil || !isSigned || !n.isPercent && !isCurrency(unit) {
		return n, false
	}
	written := "0" + strings.NewReplacer(",", "", ".", "", " ", "", "'", "").Replace(body[1])
	if body[2] != "" {
		written += "." + body[2]
	}
	if n.Decimal = decimal.RequireFromString(written); isNegative {
		n.Decimal = n.Neg()
	}
	return n, true
}

// readSign takes one sign at most: a minus on either side, an accountant's brackets, or a Japanese triangle.
func readSign(before, after string) (isNegative, ok bool) {
	only := func(text string) string {
		return strings.Map(func(r rune) rune {
			if strings.ContainsRune("-+()▲△", r) {
				return r
			}
			return -1
		}, text)
	}
	switch only(before) + "0" + only(after) {
	case "0", "+0":
		return false, true
	case "-0", "0-", "(0)", "▲0", "△0":
		return true, true
	}
	return false, false
}

func isCurrency(unit string) bool {
	if currencyName.MatchString(unit) {
		return !scaledCurrency.MatchString(unit)
	}
	_, err := currency.ParseISO(unit)
	return err == nil && unit == strings.ToUpper(unit)
}

func numberReadings(text string) map[way]number {
	readings := map[way]number{}
	for _, w := range numberWays {
		if n, ok := readNumber(text, w); ok {
			readings[w] = n
		}
	}
	return readings
}

// ReadsTwoWays reports whether text is one number with a decimal point and another with a decimal comma, as 1.250 is.
func ReadsTwoWays(text string) bool {
	readings := numberReadings(text)
	return len(readings) == 2 && !readings[decimalPoint].Equal(readings[decimalComma].Decimal)
}

// Amounts returns what the cell comes to with a decimal point, and with a decimal comma. Each is zero where it does not fit.
func (c Cell) Amounts() (amounts [2]decimal.Decimal, isNumber bool) {
	for i, w := range numberWays {
		text := c.Text
		if c.Value != "" {
			text, w = c.Value, decimalPoint
		}
		if n, ok := readNumber(text, w); ok {
			amounts[i], isNumber = n.Decimal, true
		}
	}
	return amounts, isNumber
}
