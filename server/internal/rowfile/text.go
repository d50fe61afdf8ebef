package rowfile

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"

	"fastbrowser/server/internal/cell"
	"fastbrowser/server/internal/safecsv"
)

// parseText takes the separator under which the header comes first, and has the most cells.
func parseText(content []byte, columns []string, options Options) (Rows, error) {
	text, err := decode(content, options)
	if err != nil {
		return Rows{}, err
	}
	var best *table
	var fault error
	for _, separator := range ",;\t|" {
		t := newTable(columns)
		if err := t.readText(text, separator); best == nil || t.fitsBetter(best) {
			best, fault = t, err
		}
	}
	if fault != nil {
		return Rows{}, fault
	}
	records, leftOut, err := best.sift()
	if err != nil {
		return Rows{}, err
	}
	rows, err := best.rowsOf(records)
	return Rows{rows, leftOut}, err
}

func (t *table) readText(text string, separator rune) error {
	reader := csv.NewReader(strings.NewReader(text))
	// A quote inside a bare cell is an inch mark. One that is left open is caught below.
	reader.Comma, reader.FieldsPerRecord, reader.LazyQuotes, reader.TrimLeadingSpace = separator, -1, true, separator != '\t'
	lineStart, atLine := 0, 1
	for {
		cells, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		r := &record{width: len(cells)}
		r.line, _ = reader.FieldPos(0)
		for i, content := range cells {
			line, column := reader.FieldPos(i)
			for ; atLine < line; atLine++ {
				lineStart += strings.IndexByte(text[lineStart:], '\n') + 1
			}
			switch written := text[min(lineStart+column-1, len(text)):]; {
			case !strings.HasPrefix(written, `"`):
				content = strings.TrimSpace(content)
			case t.header != nil && !strings.HasPrefix(written, `"`+strings.ReplaceAll(content, `"`, `""`)+`"`):
				return fmt.Errorf("on line %d, cell %d opens with a double quote and does not end with one: close it, and double each quote inside it", line, i+1)
			}
			if content != "" {
				r.entries = append(r.entries, textEntry(i, content))
			}
		}
		if err := t.add(r); err != nil {
			return err
		}
	}
}

var (
	// errorValue matches what spreadsheets show in place of a value, in their several languages.
	errorValue = regexp.MustCompile(`^(#(N/A|N/D|N/B|NV|Н/Д|GETTING_DATA)|#[¡¿]?(NAME|NOM|NOME|NOMBRE|NAAM|ИМЯ)\?|#(DIV|DEEL|ДЕЛ)/0!|Err:5\d\d|#{5,}|` +
		`#¡?(REF|VALUE|NUM|NULL|SPILL|CALC|ERROR|FIELD|BLOCKED|CONNECT|BUSY|UNKNOWN|BEZUG|WERT|ZAHL|ÜBERLAUF|VALEUR|NOMBRE|NUL|VALOR|NULO|NÚM|RIF|VALORE|VERW|WAARDE|GETAL|LEEG|ССЫЛКА|ЗНАЧ|ЧИСЛО|ПУСТО)!)$`)
	// cutNumber is how a spreadsheet shows, and then saves, a number of 12 digits or more.
	cutNumber = regexp.MustCompile(`^-?\d(?:[.,](\d+))?E\+(1[1-9]|[2-9]\d)$`)
	// exportGuard matches the other ways in which exports keep a cell as text.
	exportGuard = regexp.MustCompile(`^="((?:[^"]|"")*)"$|^\t([\d=+\-@].*)$`)
)

// textEntry takes off an export's guards, and knows the texts that stand where a value was lost.
func textEntry(at int, text string) entry {
	e := entry{at: at, Cell: cell.Cell{Text: safecsv.Unguard(text)}}
	if guarded := exportGuard.FindStringSubmatch(text); guarded != nil {
		e.Text = strings.ReplaceAll(guarded[1], `""`, `"`) + guarded[2]
	} else if errorValue.MatchString(text) {
		e.fault = showsError(text)
	} else if cut := cutNumber.FindStringSubmatch(text); cut != nil {
		if exponent, _ := strconv.Atoi(cut[2]); len(cut[1]) < exponent {
			e.fault = fmt.Sprintf("has %s, a long number whose last digits a spreadsheet has cut off: use the workbook itself, or export it again with that column as text", text)
		}
	}
	return e
}

func showsError(text string) string {
	return fmt.Sprintf("shows the error %.20s: mend its formula, or give it a value", text)
}
