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

	"fastbrowser/server/internal/cell"
)

var columns = []string{"full name", "Zip"}

func outcome(content []byte) string { return outcomeWith(content, Options{}) }

func outcomeWith(content []byte, options Options) string {
	read, err := parse(content, columns, options)
	if err != nil {
		return err.Error()
	}
	var lines []string
	for _, row := range read.Rows {
		lines = append(lines, fmt.Sprintf("%d%q", row.Line, row.Cells))
	}
	return strings.Join(append(lines, read.LeftOut...), " ")
}

func utf16(text string) string {
	encoded, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	return encoded
}

var readable = map[string]string{
	"zip,full name,note\n7,Good,a\n9,Average,":              `2["Good" "7"] 3["Average" "9"]`,
	"full name,zip\n,(EUR)\nAnn,1\nfull name,zip\nBo,2":     `3["Ann" "1"] 5["Bo" "2"] 2 header lines (lines 2, 4)`,
	"full name,Address,\n,zip,town\nAnn,1,Ely":              `3["Ann" "1"]`,
	"full name,zip\n'@ann,=\"01234\"\n'Tis,'007":            `2["@ann" "01234"] 3["'Tis" "007"]`,
	"full name,zip\nAnn,10\nBo,20\nCy,30\nTotal Energies,5": `2["Ann" "10"] 3["Bo" "20"] 4["Cy" "30"] 5["Total Energies" "5"]`,
	"full name,town,zip\nAnn,Ely,10\nTotal,Paris,75":        `2["Ann" "10"] 3["Total" "75"]`,
	"full name,zip\nAnn,10\nBo,20\n,30":                     `2["Ann" "10"] 3["Bo" "20"] 1 total (line 4)`,
	"No.,full name,zip\n1,Ann,1\n2,,\n3,,":                  `2["Ann" "1"] 2 empty rows (lines 3, 4)`,
	"Full name,Zip\nAnn,01234":                              `2["Ann" "01234"]`,
	"\ufeffZIP ;FullName\r\n01234;Lee, Ann\r\n;\r\n":        `2["Lee, Ann" "01234"]`,
	utf16("x\tFull\u00a0Name\tzip\r\n\tZoë\t\r\n"):          `2["Zoë" ""]`,
	"Members, 2027\n\n,\nfull name,zip,\nAnn,1,\n\nBo,2,,":  `5["Ann" "1"] 7["Bo" "2"]`,
	"sep=;\nfull name;zip\n\"a\n\"\"b\"\"\";1\nBo;2":        `3["a\n\"b\"" "1"] 5["Bo" "2"]`,
	"full name, zip\n 5\" nail , \" 1 \"":                   `2["5\" nail" " 1 "]`,
	"full name,zip,note\n{{zip}},=1":                        `2["{{zip}}" "=1"]`,
}

var refused = map[string]string{
	"":                                            "no header and no row",
	"full name,zip\n":                             "no row below",
	"Members\nfull name;postcode\nAnn;1":          `no header has "Zip", which the steps use; the nearest has "full name", "postcode"`,
	"full name,zip,ZIP\nAnn,1,2":                  `"Zip" twice`,
	"full name,zip\nLee, Ann,1":                   "line 2 has 3 cells",
	"full name,zip\nAnn,1\nTotal,":                "line 3 looks like a total",
	"full name,zip\nAnn,1\nBo,2\nTotal,7":         "line 4 looks like a total",
	"full name,zip,\n,Net,Gross\nAnn,1,2":         "line 2 looks like the header's second line",
	"full name,zip\nAnn,1\n\nPrices include VAT,": "line 4 looks like a note",
	"full name,zip\nAnn,1\nzip,full name\n2,Bo":   "line 3 looks like another table's header",
	"full name,zip\nAnn,1\nBo":                    "line 3 ends before",
	"full name;zip\nAnn;#NV":                      "shows the error #NV",
	"full name;zip\nAnn;4,00638E+12":              "has cut off",
	"full name,zip\nAnn,\"1\nBo,2\n":              "on line 2, cell 2 opens with a double quote",
	"full name,zip\nZo\xeb,1":                     `line 2 is not UTF-8 text. With the encoding "windows-1252" it would read "Zoë"`,
	"\xd0\xcf\x11\xe0":                            "save it as XLSX",
	"PK\x03\x04":                                  "cannot be read as an XLSX",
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
		`"Sheet1", "More" each have the columns: give one of them as sheet`: func(b *excelize.File) error { return addSheet(b, "Full name", "Zip") },
		`line 4 of the sheet "Sheet1" is hidden`:                            func(b *excelize.File) error { return b.SetRowVisible("Sheet1", 4, false) },
		`line 4 of the sheet "Sheet1" has merged`:                           func(b *excelize.File) error { return b.MergeCell("Sheet1", "B4", "B6") },
		`"Zip", has a formula that was never calculated`:                    func(b *excelize.File) error { return b.SetCellFormula("Sheet1", "B6", "B4*2") },
		`6["Bo" ""] 1 hidden row (line 4)`: func(b *excelize.File) error {
			_ = b.AutoFilter("Sheet1", "A3:B6", nil)
			return b.SetRowVisible("Sheet1", 4, false)
		},
		`"Zip", shows the error #N/A`: func(b *excelize.File) error { return b.SetCellValue("Sheet1", "B6", "#N/A") },
	} {
		if got := outcome(workbook(t, edit)); !strings.Contains(got, want) {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestARefusalQuotesNoCard(t *testing.T) {
	for _, content := range [][]byte{
		[]byte("full name,zip\nZo\xeb,4111111111111111"),
		[]byte("zip;full name\n4111111111111111;Zo\xeb"),
		workbook(t, func(b *excelize.File) error { return b.SetCellValue("Sheet1", "B6", 4111111111111110) }),
	} {
		if _, err := parse(content, columns, Options{}); err == nil || strings.Contains(err.Error(), "41111") {
			t.Errorf("got %v", err)
		}
	}
}

func TestASumBesideTheTableTakesNoRecordAway(t *testing.T) {
	const sheet = `<worksheet><sheetData>
<row><c t="str"><v>Full name</v></c><c t="str"><v>Zip</v></c><c r="D1" t="str"><v>Budget</v></c></row>
<row><c t="str"><v>Ann</v></c><c><v>1</v></c><c r="D2"><v>40</v></c></row>
<row><c t="str"><v>Bo</v></c><c><v>5</v></c><c r="D3"><v>50</v></c></row>
<row><c t="str"><v>Cy</v></c><c><v>2</v></c><c r="D4"><f>SUM(D2:D3)</f><v>90</v></c></row>
<row><c t="str"><v>Team</v></c><c><f>SUM(B2:B4)</f><v>8</v></c></row>
</sheetData></worksheet>`
	var content bytes.Buffer
	archive := zip.NewWriter(&content)
	for name, text := range map[string]string{
		"_rels/.rels":         `<Relationship Type="/officeDocument" Target="book.xml"/>`,
		"_rels/book.xml.rels": `<Relationship Id="1" Target="sheet.xml"/>`,
		"book.xml":            `<workbook><sheets><sheet name="One" id="1"/></sheets></workbook>`,
		"sheet.xml":           sheet,
	} {
		part, _ := archive.Create(name)
		_, _ = part.Write([]byte(text))
	}
	_ = archive.Close()
	if got := outcome(content.Bytes()); got != `2["Ann" "1"] 3["Bo" "5"] 4["Cy" "2"] 1 total (line 5)` {
		t.Error(got)
	}
}

func TestOptions(t *testing.T) {
	months := workbook(t, func(b *excelize.File) error {
		_, _ = b.NewSheet("März")
		_ = b.SetSheetRow("März", "A2", &[]any{"Cy", 3})
		return b.SetSheetRow("März", "A1", &[]any{"Full name", "Zip"})
	})
	japanese, _ := cell.ParseLocale("ja-JP")
	const shiftJIS = "full name,zip\n\x8eR\x93c,1"
	for _, test := range []struct {
		content string
		options Options
		want    string
	}{
		{string(months), Options{Sheet: "märz"}, `2["Cy" "3"]`},
		{string(months), Options{Sheet: "Mai"}, `give one of "Sheet1", "März"`},
		{shiftJIS, Options{Locale: japanese}, `"shift_jis" it would read "山田"`},
		{shiftJIS, Options{Encoding: "Shift_JIS"}, `2["山田" "1"]`},
		{"full name,zip\nZoë,1", Options{Encoding: "latin1"}, "leave out encoding"},
		{"\ufefffull name,zip\nZoë,1", Options{Encoding: "latin1"}, `2["Zoë" "1"]`},
		{utf16("full name,zip\nAnn,1")[2:], Options{}, `"utf-16le" it would read "full name,zip"`},
	} {
		if got := outcomeWith([]byte(test.content), test.options); !strings.Contains(got, test.want) {
			t.Errorf("%+v gave %s, want %s", test.options, got, test.want)
		}
	}
}

func BenchmarkFormatInTheLastColumn(b *testing.B) {
	content := workbook(b, func(book *excelize.File) error {
		bold, _ := book.NewStyle(&excelize.Style{Font: &excelize.Font{Bold: true}})
		sheet, _ := book.NewStreamWriter("Sheet1")
		_ = sheet.SetRow("A1", []any{"Full name", "Zip"})
		for line := 2; line < 400; line++ {
			_ = sheet.SetRow(fmt.Sprint("XFD", line), []any{excelize.Cell{StyleID: bold}})
		}
		_ = sheet.SetRow("A400", []any{"Ann", 1})
		return sheet.Flush()
	})
	for b.ReportAllocs(); b.Loop(); {
		if got := outcome(content); got != `400["Ann" "1"]` {
			b.Fatal(got)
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
		"limit of 4 MiB":                 strings.Repeat("x", mostFileBytes+1),
		"32 MiB unpacked (it is larger)": bomb.String(),
		"line 10002 is past the limit":   "full name,zip\n" + strings.Repeat("a,1\n", MostRows+1),
		`10001["a" "1"]`:                 "full name,zip\n" + strings.Repeat("a,1\n", MostRows),
	} {
		if got := outcome([]byte(content)); !strings.Contains(got, want) {
			t.Errorf("got %.200s, want %s", got, want)
		}
	}
}

// FuzzRowFile holds that whatever is accepted has whole rows, in order.
func FuzzRowFile(f *testing.F) {
	for _, seeds := range []map[string]string{readable, refused} {
		for text := range seeds {
			f.Add([]byte(text))
		}
	}
	f.Add(workbook(f, func(*excelize.File) error { return nil }))
	f.Fuzz(func(t *testing.T, content []byte) {
		read, err := parse(content, columns, Options{})
		if err != nil {
			return
		}
		line := 0
		for _, row := range read.Rows {
			if len(row.Cells) != len(columns) || row.Line <= line {
				t.Fatalf("after line %d came %+v", line, row)
			}
			line = row.Line
		}
	})
}
