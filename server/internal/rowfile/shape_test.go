package rowfile

import (
	"encoding/csv"
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// TestOnlyRecordsAreRows draws sheets with what offices put around their records.
func TestOnlyRecordsAreRows(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		maybe := func(what string) bool { return rapid.Bool().Draw(t, what) }
		words := rapid.SampledFrom([][4]string{
			{"Subtotal", "Grand Total", "* Prices include VAT", "."}, {"Zwischensumme", "Summe", "Stand: 01.03.2027", ","},
			{"Sous-total", "Total général", "Les prix sont donnés hors taxes et frais.", ","}, {"小計", "合計", "※税抜", "."},
		}).Draw(t, "language")
		amount := func(cents int) string { return fmt.Sprintf("%d%s%02d", cents/100, words[3], cents%100) }
		var lines, want [][]string
		if maybe("title") {
			lines = append(lines, []string{"", "Orders, 2027", "", ""}, make([]string, 4))
		}
		if lines = append(lines, []string{"No.", "Full name", "Town", "Zip"}); maybe("units") {
			lines = append(lines, []string{"", "", "", "(EUR)"})
		}
		total, hasSubtotals := 0, maybe("subtotals")
		for range rapid.IntRange(1, 3).Draw(t, "groups") {
			subtotal := 0
			for range rapid.IntRange(2, 4).Draw(t, "records") {
				name := rapid.SampledFrom([]string{"Ann", "Lee, Bo", "Total Care Ltd", "Summer; Co", "山田 太郎", "Two\nlines"}).Draw(t, "name")
				cents := rapid.IntRange(1, 999).Draw(t, "cents") + 2*total + 2*subtotal + 100 // never a sum by chance
				record := []string{fmt.Sprint(len(want) + 1), name, rapid.SampledFrom([]string{"Ely", ""}).Draw(t, "town"), amount(cents)}
				lines, want, subtotal = append(lines, record), append(want, []string{name, record[3]}), subtotal+cents
			}
			if total += subtotal; hasSubtotals {
				lines = append(lines, []string{"", words[0], "", amount(subtotal)})
			}
			if maybe("gap") {
				lines = append(lines, make([]string, 4))
			}
		}
		for n := range rapid.IntRange(0, 2).Draw(t, "spare rows") {
			lines = append(lines, []string{fmt.Sprint(len(want) + 1 + n), "", "", ""})
		}
		if maybe("total") {
			lines = append(lines, []string{"", rapid.SampledFrom([]string{words[1], ""}).Draw(t, "label"), "", amount(total)})
		}
		if maybe("footnote") {
			lines = append(lines, make([]string, 4), []string{"", words[2], "", ""})
		}
		var text strings.Builder
		file := csv.NewWriter(&text)
		file.Comma, file.UseCRLF = rapid.SampledFrom([]rune(",;\t")).Draw(t, "separator"), maybe("CRLF")
		_ = file.WriteAll(lines)
		read, err := parse([]byte(text.String()), columns, Options{})
		if err != nil || !slices.EqualFunc(read.Rows, want, func(row Row, cells []string) bool { return slices.Equal(row.Cells, cells) }) {
			t.Fatalf("%s\ngave %v, %v", text.String(), read, err)
		}
	})
}
