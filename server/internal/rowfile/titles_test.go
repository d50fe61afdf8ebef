package rowfile

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
)

func TestTitlesAreFoundWithoutBeingNamed(t *testing.T) {
	path := filepath.Join(t.TempDir(), "rows")
	want := func(titles string, options Options) {
		t.Helper()
		if got, err := Titles(path, options); strings.Join(got, "|") != titles && (err == nil || !strings.Contains(err.Error(), titles)) {
			t.Errorf("got %q, %v; want %s", got, err, titles)
		}
	}
	for text, titles := range map[string]string{
		"Name\nAda\n":                            "Name",
		"Name,Seat\nAda,\n":                      "Name|Seat",
		"Net;Tax\n1,5;2,5\n3,5;4,5\n":            "Net|Tax",
		"Guests, March\n\nName;Seat\nAda;7\n":    "Name|Seat",
		"Sent:,today,\n\nName,Seat,Meal\nA,1,\n": "Name|Seat|Meal",
		"\tName\tSeat\n0\tAda\t7\n":              "Name|Seat",
		"\n":                                     "no header",
	} {
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		want(titles, Options{})
	}

	book := excelize.NewFile()
	_, err := book.NewSheet("Other")
	for sheet, rows := range map[string][][]any{"Sheet1": {{"Guests"}, {"Name", "Seat"}, {"Ada", 7}}, "Other": {{"Town"}, {"Ely"}}} {
		for i, row := range rows {
			_ = book.SetSheetRow(sheet, "A"+string(rune('1'+i)), &row)
		}
	}
	if path += ".xlsx"; err != nil || book.SaveAs(path) != nil {
		t.Fatal("the workbook cannot be made")
	}
	want("give the one with the rows as sheet", Options{})
	want("Name|Seat", Options{Sheet: "sheet1"})
}
