//go:build libreoffice

package rowfile

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/shopspring/decimal"
	"github.com/xuri/excelize/v2"

	"fastbrowser/server/internal/cell"
)

// An oracleColumn has a format, a built-in's number or a code, and the input that its cells go into.
type oracleColumn struct {
	format any
	input  string
}

var oracleColumns = []oracleColumn{
	{0, "number"}, {4, "number"}, {"0.000", "number"}, {`#,##0.00\ [$€-407]`, "number"}, {`"$"#,##0.00;\("$"#,##0.00\)`, "number"},
	{14, "date"}, {"dd.mm.yyyy", "date"}, {`d\ mmmm\ yyyy`, "date"}, {`yyyy"年"m"月"d"日"`, "date"}, {"hh:mm", "time"}, {"00000", "text"}, {0, "tick"},
}

// lossyColumns show less than they hold, so only a workbook has their values.
var lossyColumns = []oracleColumn{{3, "number"}, {11, "number"}, {"0.00;[Red]0.00", "number"}, {`#,##0,"K"`, "number"}, {"d-mmm", "date"}, {31, "date"}}

// writeOracleBook returns what each row's cells must become.
func writeOracleBook(t *testing.T, path string, kinds []oracleColumn) (titles []string, want [][]string) {
	const rows = 60
	book, random := excelize.NewFile(), rand.New(rand.NewPCG(1, 2))
	_ = book.SetCellValue("Sheet1", "A1", "Orders")
	want = make([][]string, rows)
	for x, kind := range kinds {
		style := &excelize.Style{}
		if code, isCode := kind.format.(string); isCode {
			style.CustomNumFmt = &code
		} else {
			style.NumFmt = kind.format.(int)
		}
		id, _ := book.NewStyle(style)
		letter, _ := excelize.ColumnNumberToName(x + 1)
		titles = append(titles, "Column "+letter)
		_ = book.SetCellValue("Sheet1", letter+"3", titles[x])
		for y := range rows {
			value, text := drawCell(random, kind.input)
			if name := fmt.Sprint(letter, y+4); x == 0 || random.IntN(8) > 0 {
				_ = book.SetCellValue("Sheet1", name, value)
				_ = book.SetCellStyle("Sheet1", name, name, id)
			} else {
				text = map[bool]string{true: "false"}[kind.input == "tick"]
			}
			want[y] = append(want[y], text)
		}
	}
	if err := book.SaveAs(path); err != nil {
		t.Fatal(err)
	}
	return titles, want
}

func drawCell(random *rand.Rand, input string) (value any, text string) {
	switch n := random.IntN(12_000); input {
	case "number":
		amount := decimal.New(random.Int64N(2e8)-1e8, -2).Shift(int32(-random.IntN(5))).Round(2)
		return amount.InexactFloat64(), amount.String()
	case "date":
		return 36_526 + n, time.Date(2000, 1, 1+n, 0, 0, 0, 0, time.UTC).Format(time.DateOnly)
	case "time":
		return float64(n%1440) / 1440, fmt.Sprintf("%02d:%02d", n%1440/60, n%60)
	case "tick":
		return n%2 == 0, fmt.Sprint(n%2 == 0)
	default:
		return n, fmt.Sprintf("%05d", n)
	}
}

// convert has a LibreOffice that is set to the locale save the workbook.
func convert(t *testing.T, locale, source, filter string) string {
	profile, out := filepath.Join(filepath.Dir(source), locale), t.TempDir()
	settings := `<oor:items xmlns:oor="http://openoffice.org/2001/registry"><item oor:path="/org.openoffice.Setup/L10N"><prop oor:name="ooSetupSystemLocale" oor:op="fuse"><value>` + locale + `</value></prop></item></oor:items>`
	if os.MkdirAll(profile+"/user", 0o700) != nil || os.WriteFile(profile+"/user/registrymodifications.xcu", []byte(settings), 0o600) != nil {
		t.Fatal("cannot write LibreOffice's settings")
	}
	said, err := exec.CommandContext(t.Context(), "soffice", "-env:UserInstallation=file://"+profile, "--headless", "--convert-to", filter, "--outdir", out, source).CombinedOutput()
	made, _ := filepath.Glob(out + "/*")
	if err != nil || len(made) != 1 {
		t.Fatalf("soffice: %v: %s", err, said)
	}
	return made[0]
}

func TestLibreOffice(t *testing.T) {
	kinds, source := append(oracleColumns, lossyColumns...), filepath.Join(t.TempDir(), "orders.xlsx")
	titles, want := writeOracleBook(t, source, kinds)
	compare := func(name, path string, width int, options Options) {
		read, err := Read(path, titles[:width], options)
		if err != nil || len(read.Rows) != len(want) {
			t.Errorf("%s gave %d rows, %v", name, len(read.Rows), err)
			return
		}
		for x, kind := range kinds[:width] {
			var cells []cell.Cell
			for _, row := range read.Rows {
				cells = append(cells, row.Cell(x))
			}
			column := cell.NewColumn(cells, options.Locale, nil)
			for y, c := range cells {
				if got := enteredAs(kind.input, c, column.Entry(y)); got != want[y][x] {
					t.Errorf("%s, in the format %v: %+v gave %s, want %s", name, kind.format, c, got, want[y][x])
					break
				}
			}
		}
		t.Logf("%s: %d cells, the first row %q", name, width*len(want), read.Rows[0].Cells)
	}
	compare("excelize's workbook", source, len(kinds), Options{})
	// The numbers are the codes of a comma, a semicolon and a tab.
	for _, office := range [][2]string{{"en-US", "44"}, {"de-DE", "59"}, {"fr-FR", "9"}, {"ja-JP", "44"}} {
		locale, _ := cell.ParseLocale(office[0])
		compare(office[0]+" workbook", convert(t, office[0], source, "xlsx:Calc MS Excel 2007 XML"), len(kinds), Options{})
		text := convert(t, office[0], source, fmt.Sprintf("csv:Text - txt - csv (StarCalc):%s,34,76", office[1]))
		compare(office[0]+" CSV", text, len(oracleColumns), Options{})
		compare(office[0]+" CSV with its locale", text, len(oracleColumns), Options{Locale: locale})
	}
}

func enteredAs(input string, c cell.Cell, entry *cell.Entry) string {
	if yes, known := cell.YesOrNo(c.Text); input == "tick" && known {
		return fmt.Sprint(yes)
	} else if !cell.HasOwnForm(input) {
		return c.Text
	}
	text, err := entry.Into(cell.Field{Type: input})
	if err != nil {
		return err.Error()
	}
	if input == "number" && strings.Contains(text, ".") {
		return strings.TrimSuffix(strings.TrimRight(text, "0"), ".")
	}
	return text
}
