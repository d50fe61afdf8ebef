package cell

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/shopspring/decimal"
	"golang.org/x/text/language"
	"golang.org/x/text/message"
	xnumber "golang.org/x/text/number"
	"pgregory.net/rapid"
)

// entered returns what each cell becomes in an input of a type, or else in a format.
func entered(texts []string, into, tag string) (all []string, err error) {
	locale, err := ParseLocale(tag)
	var cells []Cell
	for _, text := range texts {
		cells = append(cells, Cell{Text: text})
	}
	column := NewColumn(cells, locale, func(i int) string { return fmt.Sprint("row ", i+1) })
	for i := 0; i < len(cells) && err == nil; i++ {
		var text string
		var format Format
		if HasOwnForm(into) {
			text, err = column.Entry(i).Into(Field{Type: into})
		} else if format, err = ParseFormat(into); err == nil {
			text, err = column.Entry(i).In(format)
		}
		all = append(all, text)
	}
	return all, err
}

func TestColumns(t *testing.T) {
	for _, test := range [][4]string{
		{"1.250|9,90|12,-|(5,00)|7-|−3 €|EUR 4|", "number", "", "1250|9.90|12.00|-5.00|-7|-3|4|"},
		{"1.250|0.125|01234|1e3", "number", "", "1.250|0.125|01234|1e3"},
		{"1,250|12,34,567.5|CHF 1'000.50|Fr. 5|▲１，２００円", "number", "", "1250|1234567.5|1000.50|5|-1200"},
		{"1,47183E+03|5E-02", "1234.56", "", "1471.83|0.05"}, {"1.23457E+15", "1234", "", "!not a number"},
		{"1.250", "number", "", "!locale"}, {"1.250", "number", "de_DE.UTF-8", "1250"}, {"1.250", "number", "de-CH", "1.250"},
		{"1.250|2.5", "number", "de-DE", `!"2.5" in row 2 does not`}, {"1,5|2.5", "number", "", "!more than one way"},
		{"5k", "number", "", "!not a number"}, {"1-2", "number", "", "!not a number"}, {"1 2", "number", "", "!not a number"}, {"12%", "number", "", "!12 or as 0.12"},
		{"12 k€", "number", "", "!not a number"}, {"1,5 M€", "number", "", "!not a number"}, {"250 T€", "1234", "", "!not a number"}, {"50¢", "number", "", "!not a number"},
		{"US$ 5|R$ 6|7 HK$|MX$8", "number", "", "5|6|7|8"},
		{"1234.5|-0.125|7", "1.234,56", "", "1.234,50|-0,125|7,00"}, {"1234,5", "$#,##0.00", "", "$1,234.50"}, {"2.5", "1234", "", "!nothing is rounded"},
		{"12,5 %", "12.5%", "", "12.5%"}, {"12,5 %", "0.125", "", "0.125"}, {"1", "money", "", "!is no format"}, {"1", "number", "German", "!no locale"},
		{"03/04/2027|04/23/2027|2027-01-02", "date", "", "2027-03-04|2027-04-23|2027-01-02"},
		{"03/04/2027", "date", "", "!2027-04-03 or 2027-03-04"}, {"03/04/2027", "date", "en", "!locale"}, {"03/04/2027", "date", "en-GB", "2027-04-03"}, {"04/04/2027", "date", "", "2027-04-04"},
		{"23/04/2027|04/23/2027", "date", "", "!more than one way"}, {"31.02.2027", "date", "", "!not a date"}, {"46450", "date", "", "!not a date"},
		{"23.04.27|1.2.85", "date", "", "2027-04-23|1985-02-01"}, {"23.04.45", "date", "", "!whole year"}, {"27/03/04", "date", "ja-JP", "2027-03-04"},
		{"4. März 2027|Thursday, March 4th, 2027|mar. 4 mars 2027|4 de marzo de 2027|04-Mar-27|2027年3月4日(木)|令和9年3月4日|R9.3.4|20270304|2027/3/4 9:30", "date", "", strings.Repeat("2027-03-04|", 9) + "2027-03-04"},
		{"2:30 PM|12:05 am|9h30|14:30:15|午後2時30分", "time", "", "14:30|00:05|09:30|14:30:15|14:30"},
		{"23.04.2027 14:30|2027-03-04T01:02", "datetime-local", "", "2027-04-23T14:30|2027-03-04T01:02"}, {"2027-03-04T01:02+02:00", "datetime-local", "", "!not a date"},
		{"03/2027|März 2027", "month", "", "2027-03|2027-03"}, {"03/2027", "date", "", "!has no day"},
		{"2027-03-04 14:05", "M/D/YY h:mm am/pm", "", "3/4/27 2:05 PM"}, {"2027-03-04", "TT.MM.JJJJ", "", "04.03.2027"}, {"2027-03-04", "jj/mm/aaaa", "", "04/03/2027"},
	} {
		got, err := entered(strings.Split(test[0], "|"), test[1], test[2])
		if refusal, isRefused := strings.CutPrefix(test[3], "!"); isRefused != (err != nil) || isRefused && !strings.Contains(err.Error(), refusal) || !isRefused && strings.Join(got, "|") != test[3] {
			t.Errorf("%q gave %q, %v", test, got, err)
		}
	}
}

// TestAColumnIsReadRightOrNotAtAll has x/text spell the numbers. With its locale, a column is always read.
func TestAColumnIsReadRightOrNotAtAll(t *testing.T) {
	dateLayouts := map[string]string{
		"en-US": "1/2/2006", "en-GB": "02/01/2006", "en-IN": "02-01-2006", "de-DE": "02.01.2006", "de-CH": "2.1.06", "fr-FR": "02/01/06", "ja-JP": "06/01/02", "pt-BR": "02/01/2006",
	}
	rapid.Check(t, func(t *rapid.T) {
		tag := rapid.SampledFrom([]string{"en-US", "en-GB", "en-IN", "de-DE", "de-CH", "fr-FR", "ja-JP", "pt-BR"}).Draw(t, "locale")
		texts, values := map[string][]string{}, map[string][]string{}
		for range rapid.IntRange(1, 4).Draw(t, "rows") {
			places := rapid.IntRange(0, 4).Draw(t, "places")
			n := decimal.New(rapid.Int64Range(-1e9, 1e9).Draw(t, "digits"), int32(-places))
			day := time.Date(1990, 1, rapid.IntRange(1, 16_000).Draw(t, "day"), 0, 0, 0, 0, time.UTC)
			texts["number"] = append(texts["number"], message.NewPrinter(language.MustParse(tag)).Sprint(xnumber.Decimal(n.InexactFloat64(), xnumber.Scale(places))))
			values["number"] = append(values["number"], n.StringFixed(int32(places)))
			texts["date"], values["date"] = append(texts["date"], day.Format(dateLayouts[tag])), append(values["date"], day.Format(time.DateOnly))
		}
		for _, input := range []string{"number", "date"} {
			for _, given := range []string{tag, ""} {
				got, err := entered(texts[input], input, given)
				if err == nil && fmt.Sprint(got) != fmt.Sprint(values[input]) || err != nil && (given != "" || !strings.Contains(err.Error(), "locale")) {
					t.Fatalf("%q with the locale %q gave %q, %v", texts[input], given, got, err)
				}
			}
		}
	})
}
