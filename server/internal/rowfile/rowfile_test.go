package rowfile

import (
	"archive/zip"
	"bytes"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"
	"golang.org/x/text/encoding/unicode"
)

var columns = []string{"full name", "Zip"}

func outcome(content []byte) string {
	rows, err := parse(content, columns)
	if err != nil {
		return err.Error()
	}
	var lines []string
	for _, row := range rows {
		lines = append(lines, fmt.Sprintf("%d%q", row.Line, row.Cells))
	}
	return strings.Join(lines, " ")
}

func utf16(text string) string {
	encoded, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	return encoded
}

var readable = map[string]string{
	"Full name,Zip\nAnn,01234":                             `2["Ann" "01234"]`,
	"\ufeffZIP ;FullName\r\n01234;Lee, Ann\r\n;\r\n":       `2["Lee, Ann" "01234"]`,
	utf16("x\tFull\u00a0Name\tzip\r\n\tZoë\t\r\n"):         `2["Zoë" ""]`,
	"Members, 2027\n\n,\nfull name,zip,\nAnn,1,\n\nBo,2,,": `5["Ann" "1"] 7["Bo" "2"]`,
	"sep=;\nfull name;zip\n\"a\n\"\"b\"\"\";1\nBo;2":       `3["a\n\"b\"" "1"] 5["Bo" "2"]`,
	"full name, zip\n 5\" nail , \" 1 \"":                  `2["5\" nail" " 1 "]`,
	"full name,zip,note\n{{zip}},=1":                       `2["{{zip}}" "=1"]`,
}

var refused = map[string]string{
	"":                                      "no header and no row",
	"full name,zip\n":                       "no row below",
	"Members\nfull name;postcode\nAnn;1":    `no header has "Zip", which the steps use; the nearest has "full name", "postcode"`,
	"full name,zip,ZIP\nAnn,1,2":            `"Zip" twice`,
	"full name,zip\nLee, Ann,1":             "line 2 has 3 cells",
	"full name,zip\nAnn,1\nTotal,":          "line 3 looks like a total",
	"full name,zip\n,(EUR)\nAnn,1":          "line 2 looks like the columns' units",
	"full name,zip\nAnn,1\nTotal":           "line 3 ends before",
	"full name,zip\nAnn,\"1\nBo,2\n":        "on line 2, cell 2 opens with a double quote",
	"full name,zip\nAnn,1\nfull name,zip\n": "line 3 repeats the header",
	"full name,zip\nZo\xeb,1":               "line 2 is not UTF-8",
	"\xd0\xcf\x11\xe0":                      "save it as XLSX",
	"PK\x03\x04":                            "cannot be read as an XLSX",
}

func TestText(t *testing.T) {
	for text, want := range readable {
		if got := outcome([]byte(text)); got != want {
			t.Errorf("%q gave %s, want %s", text, got, want)
		}
	}
	for text, want := range refused {
		if got := outcome([]byte(text)); !strings.Contains(got, want) {
			t.Errorf("%q gave %s, want %s", text, got, want)
		}
	}
}

func workbook(t testing.TB, edit func(*excelize.File) error) []byte {
	book := excelize.NewFile()
	padded, _ := book.NewStyle(&excelize.Style{CustomNumFmt: new("00000")})
	_ = book.SetCellValue("Sheet1", "A1", "Members")
	_ = book.MergeCell("Sheet1", "A1", "B1")
	_ = book.SetSheetRow("Sheet1", "A3", &[]any{"Full Name", "ZIP"})
	_ = book.SetSheetRow("Sheet1", "A4", &[]any{"Ann", 1234})
	_ = book.SetCellStyle("Sheet1", "B4", "B4", padded)
	_ = book.SetCellValue("Sheet1", "A6", "Bo")
	if err := edit(book); err != nil {
		t.Fatal(err)
	}
	saved, err := book.WriteToBuffer()
	if err != nil {
		t.Fatal(err)
	}
	return saved.Bytes()
}

func TestWorkbook(t *testing.T) {
	addSheet := func(book *excelize.File, header ...any) error {
		_, _ = book.NewSheet("More")
		_ = book.SetSheetRow("More", "A2", &[]any{"Cy", 3})
		return book.SetSheetRow("More", "A1", &header)
	}
	for want, edit := range map[string]func(*excelize.File) error{
		`4["Ann" "01234"] 6["Bo" ""]`: func(b *excelize.File) error { return addSheet(b, "Other", "Zip") },
		`6["Bo" "2027-03-04"]`: func(b *excelize.File) error {
			short, _ := b.NewStyle(&excelize.Style{NumFmt: 14})
			_ = b.SetCellValue("Sheet1", "B6", time.Date(2027, 3, 4, 0, 0, 0, 0, time.UTC))
			return b.SetCellStyle("Sheet1", "B6", "B6", short)
		},
		`"Sheet1" and "More" both`:                 func(b *excelize.File) error { return addSheet(b, "Full name", "Zip") },
		`line 4 of the sheet "Sheet1" is hidden`:   func(b *excelize.File) error { return b.SetRowVisible("Sheet1", 4, false) },
		`line 4 of the sheet "Sheet1" has merged`:  func(b *excelize.File) error { return b.MergeCell("Sheet1", "B4", "B6") },
		`shows the error #N/A in the column "Zip"`: func(b *excelize.File) error { return b.SetCellValue("Sheet1", "B6", "#N/A") },
	} {
		if got := outcome(workbook(t, edit)); !strings.Contains(got, want) {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestLimits(t *testing.T) {
	var bomb bytes.Buffer
	archive := zip.NewWriter(&bomb)
	part, _ := archive.Create("xl/worksheets/sheet1.xml")
	_, _ = part.Write(make([]byte, mostUnpackedBytes+1))
	_ = archive.Close()
	for want, content := range map[string]string{
		"limit of 4 MiB":               strings.Repeat("x", mostFileBytes+1),
		"unzip size exceeds":           bomb.String(),
		"line 10002 is past the limit": "full name,zip\n" + strings.Repeat("a,1\n", MostRows+1),
		`10001["a" "1"]`:               "full name,zip\n" + strings.Repeat("a,1\n", MostRows),
	} {
		if got := outcome([]byte(content)); !strings.Contains(got, want) {
			t.Errorf("got %.200s, want %s", got, want)
		}
	}
}

// FuzzRowFile holds that whatever is accepted has whole rows, which read the same once written out plainly.
func FuzzRowFile(f *testing.F) {
	for _, seeds := range []map[string]string{readable, refused} {
		for text := range seeds {
			f.Add([]byte(text))
		}
	}
	f.Add(workbook(f, func(*excelize.File) error { return nil }))
	f.Fuzz(func(t *testing.T, content []byte) {
		rows, err := parse(content, columns)
		if err != nil || bytes.HasPrefix(content, []byte("PK")) {
			return
		}
		plain, line := "n,full name,zip\n", 0
		for _, row := range rows {
			if len(row.Cells) != len(columns) || row.Line <= line {
				t.Fatalf("after line %d came %+v", line, row)
			}
			line = row.Line
			plain += fmt.Sprintf("1,\"%s\",\"%s\"\n", strings.ReplaceAll(row.Cells[0], `"`, `""`), strings.ReplaceAll(row.Cells[1], `"`, `""`))
		}
		again, err := parse([]byte(plain), columns)
		if err != nil || len(again) != len(rows) {
			t.Fatalf("%q gave %d rows of %d, %v", plain, len(again), len(rows), err)
		}
		for i, row := range rows {
			if row.Cells[0] != again[i].Cells[0] || row.Cells[1] != again[i].Cells[1] {
				t.Fatalf("%q became %q", row.Cells, again[i].Cells)
			}
		}
	})
}
