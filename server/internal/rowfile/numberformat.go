package rowfile

import (
	"regexp"
	"slices"
	"strings"

	"github.com/shopspring/decimal"
	"github.com/xuri/nfp"

	"fastbrowser/server/internal/cell"
)

// keptDigits is how many digits of a number a spreadsheet keeps. Those beyond are noise of its binary form.
const keptDigits = 15

// A numberFormat is a workbook's. It spells a value, and is never allowed to change one.
type numberFormat struct{ sections []nfp.Section }

func parseNumberFormat(code string) *numberFormat {
	parser := nfp.NumberFormatParser()
	return &numberFormat{slices.DeleteFunc(parser.Parse(code), func(s nfp.Section) bool { return s.Type == nfp.TokenSectionText })}
}

// builtInFormat gives the dates that each computer shows in its own way as ISO 8601 does.
func builtInFormat(id int) string {
	switch {
	case id == 18, id == 19:
		return []string{"h:mm AM/PM", "h:mm:ss AM/PM"}[id-18]
	case id == 20, id == 21, id == 32, id == 33, id == 45, id == 47:
		return map[bool]string{true: "h:mm", false: "h:mm:ss"}[id == 20 || id == 32]
	case id == 22:
		return "yyyy-mm-dd hh:mm"
	case id >= 14 && id <= 17, id >= 27 && id <= 36, id >= 50 && id <= 58, id >= 71 && id <= 81:
		return "yyyy-mm-dd"
	}
	return map[int]string{1: "0", 2: "0.00", 3: "#,##0", 4: "#,##0.00", 7: "#,##0.00", 8: "#,##0.00", 9: "0%", 10: "0.00%", 39: "#,##0.00", 40: "#,##0.00", 43: "#,##0.00", 44: "#,##0.00", 46: "[h]:mm:ss"}[id]
}

func hasToken(tokens []nfp.Token, types ...string) bool {
	return slices.ContainsFunc(tokens, func(t nfp.Token) bool { return slices.Contains(types, t.TType) })
}

var storedNumber = regexp.MustCompile(`^[-+]?[\d.]{1,40}([eE][-+]?\d{1,3})?$`)

// read returns the cell for a stored number, or why it has no value.
func (f *numberFormat) read(stored string, from1904 bool, locale cell.Locale) (c cell.Cell, fault string) {
	if !storedNumber.MatchString(stored) {
		return c, showsError(stored)
	}
	value, err := decimal.NewFromString(stored)
	if err != nil {
		return c, showsError(stored)
	}
	tokens := f.tokensFor(value)
	if hasToken(tokens, nfp.TokenTypeDateTimes, nfp.TokenTypeElapsedDateTimes) {
		return readSerial(value, tokens, from1904, locale)
	}
	wholeDigits := value.NumDigits() + int(value.Exponent())
	if wholeDigits <= keptDigits {
		value = value.Round(int32(keptDigits - wholeDigits))
	} else if isExact := value.IsInteger() && value.Abs().LessThan(decimal.NewFromInt(1<<53)) && !strings.HasSuffix(value.String(), "0"); !isExact {
		return cell.Cell{Text: stored}, "has a long number, of which a spreadsheet keeps only 15 digits: format the column as text, and enter it again" // not quoted, as it may be a card's
	}
	if c.Value = value.String(); hasToken(tokens, nfp.TokenTypePercent) {
		value = value.Shift(2)
		c.Value = value.String() + "%"
	}
	if c.Text = spellNumber(value.Abs(), tokens, locale); value.IsNegative() {
		c.Text = "-" + c.Text
	}
	return c, ""
}

// tokensFor passes over the section for negative numbers, whose sign may be only a colour.
func (f *numberFormat) tokensFor(value decimal.Decimal) []nfp.Token {
	if len(f.sections) == 0 {
		return nil
	}
	if hasToken(f.sections[0].Items, nfp.TokenTypeCondition) {
		if i := slices.IndexFunc(f.sections, func(s nfp.Section) bool { return meetsCondition(value, s.Items) }); i >= 0 && !value.IsNegative() {
			return f.sections[i].Items
		}
		return nil
	}
	if last := f.sections[len(f.sections)-1]; value.IsZero() && last.Type == nfp.TokenSectionZero && wordFor(value, last.Items) != "" {
		return last.Items
	}
	return f.sections[0].Items
}

func meetsCondition(value decimal.Decimal, tokens []nfp.Token) bool {
	for _, t := range tokens {
		if t.TType == nfp.TokenTypeCondition && len(t.Parts) == 2 {
			bound, err := decimal.NewFromString(t.Parts[1].Token.TValue)
			return err == nil && storedNumber.MatchString(t.Parts[1].Token.TValue) && strings.Contains(t.Parts[0].Token.TValue, []string{"<", "=", ">"}[value.Cmp(bound)+1])
		}
	}
	return true
}

// wordFor returns the yes or no that a format shows for 1 or 0.
func wordFor(value decimal.Decimal, tokens []nfp.Token) string {
	var word string
	for _, t := range tokens {
		word += literal(t)
	}
	yes, known := cell.YesOrNo(word)
	if word = strings.TrimSpace(word); !known || strings.Trim(word, "-—") == "" || value.String() != map[bool]string{true: "1", false: "0"}[yes] ||
		hasToken(tokens, nfp.TokenTypeZeroPlaceHolder, nfp.TokenTypeHashPlaceHolder) {
		return ""
	}
	return word
}

func literal(t nfp.Token) string {
	for _, part := range t.Parts {
		if part.Token.TType == nfp.TokenSubTypeCurrencyString {
			return part.Token.TValue
		}
	}
	if t.TType == nfp.TokenTypeLiteral || t.TType == nfp.TokenTypePercent {
		return t.TValue
	}
	return ""
}

// A picture is a format's places for digits, as 0 and #, and the text around them.
type picture struct {
	// whole has each place, and each text, before the decimal mark.
	whole     []nfp.Token
	places    int
	after     string
	isGrouped bool
}

const placeholder = "place"

// pictureOf is not ok for a format that shows something else than the number's digits: thousands, a fraction, an exponent.
func pictureOf(tokens []nfp.Token) (p picture, ok bool) {
	inDecimals, isScaled := false, false
	for _, t := range tokens {
		switch t.TType {
		case nfp.TokenTypeExponential, nfp.TokenTypeFraction, nfp.TokenTypeSwitchArgument, nfp.TokenTypeUnknown:
			return p, false
		case nfp.TokenTypeThousandsSeparator:
			p.isGrouped, isScaled = true, true
		case nfp.TokenTypeDecimalPoint:
			if inDecimals || isScaled {
				return p, false
			}
			inDecimals = true
		case nfp.TokenTypeZeroPlaceHolder, nfp.TokenTypeHashPlaceHolder, nfp.TokenTypeDigitalPlaceHolder, nfp.TokenTypeGeneral:
			places := map[bool]string{true: "0", false: t.TValue}[t.TType == nfp.TokenTypeGeneral]
			if ok, isScaled = true, false; inDecimals {
				p.places += strings.Count(places, "0")
				continue
			}
			for _, place := range places {
				p.whole = append(p.whole, nfp.Token{TType: placeholder, TValue: string(place)})
			}
		default:
			if text := literal(t); ok && strings.HasPrefix(text, ",") {
				return p, false
			} else if inDecimals {
				p.after += text
			} else if text != "" {
				p.whole = append(p.whole, nfp.Token{TValue: text})
			}
		}
	}
	for n := len(p.whole); n > 0 && p.whole[n-1].TType != placeholder && hasToken(p.whole, placeholder); n-- {
		p.whole, p.after = p.whole[:n-1], p.whole[n-1].TValue+p.after
	}
	return p, ok && !isScaled && hasToken(p.whole, placeholder)
}

// spellNumber gives a number that is not negative more decimals than its format has, if it needs them.
func spellNumber(value decimal.Decimal, tokens []nfp.Token, locale cell.Locale) string {
	if word := wordFor(value, tokens); word != "" {
		return word
	}
	mark, group := locale.Separators()
	digits, decimals, _ := strings.Cut(value.String(), ".")
	p, ok := pictureOf(tokens)
	if !ok {
		p = picture{whole: []nfp.Token{{TType: placeholder}}, after: map[bool]string{true: "%"}[hasToken(tokens, nfp.TokenTypePercent)]}
	}
	// With no locale, 2.5 is not padded to 2.500, which half the world reads as thousands.
	if padded := decimals + strings.Repeat("0", max(0, p.places-len(decimals))); locale.Language() != "" || !cell.ReadsTwoWays(digits+"."+padded) {
		decimals = padded
	}
	if p.isGrouped {
		digits = cell.Grouped(digits, group)
	}
	rest, whole := []rune(digits), ""
	first := slices.IndexFunc(p.whole, func(t nfp.Token) bool { return t.TType == placeholder })
	for i, t := range slices.Backward(p.whole) {
		switch {
		case t.TType != placeholder:
			whole = t.TValue + whole
		case len(rest) == 0:
			whole = strings.Trim(t.TValue, "#?") + whole
		case i == first:
			whole, rest = string(rest)+whole, nil
		default:
			whole, rest = string(rest[len(rest)-1])+whole, rest[:len(rest)-1]
		}
	}
	if decimals != "" {
		whole += mark + decimals
	}
	return strings.TrimSpace(whole + p.after)
}
