package job

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"iter"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"fastbrowser/bridge/code"
	"fastbrowser/server/internal/cell"
	"fastbrowser/server/internal/fault"
	"fastbrowser/server/internal/rowfile"
	"fastbrowser/server/internal/step"
)

// mostLines bounds one record.
const mostLines = 200

// Work is what a job is to do.
type Work struct {
	Task    string            `json:"task"`
	Steps   []json.RawMessage `json:"steps"`
	Columns []string          `json:"columns"`
	Rows    []Record          `json:"rows"`
	// Locale is how the cells spell numbers and dates, and Sheet and Encoding how their file was read, if the caller said.
	Locale   string `json:"locale,omitempty"`
	Sheet    string `json:"sheet,omitempty"`
	Encoding string `json:"encoding,omitempty"`
	// LeftOut counts the file's lines that are no rows.
	LeftOut []string `json:"leftOut,omitempty"`
	// Origins, if there are any, are those of the flow that the steps came from.
	Origins []string `json:"origins,omitempty"`
	// Save is the name under which to keep the steps once the job is done.
	Save string `json:"save,omitempty"`

	Key     []string `json:"key,omitempty"`
	Repeats string   `json:"repeats,omitempty"`
	SignIn  string   `json:"signIn,omitempty"`
	// Origin is where the records are entered, and Start the page on which a row begins, unless its first step opens one.
	Origin string `json:"origin,omitempty"`
	Start  string `json:"start,omitempty"`
	// Private has the places of the columns that are never shown or stored.
	Private []int `json:"private,omitempty"`
	// Checked says that the job has stopped for cells that do not fit the form, as it does only once.
	Checked bool `json:"checked,omitempty"`
	// Digest is set once the work is no longer what the journal began with.
	Digest string `json:"digest,omitempty"`
}

// A Record is a line of the table or, if steps are taken for each line, several.
type Record struct {
	rowfile.Row
	More []rowfile.Row `json:"more,omitempty"`
}

// Lines returns all of them.
func (r Record) Lines() []rowfile.Row { return append([]rowfile.Row{r.Row}, r.More...) }

// A Row is one turn of a job.
type Row struct {
	Record
	// Number counts the job's rows from 1.
	Number int
	keys   []string
}

func (r Row) String() string {
	if r.Line > 0 {
		return fmt.Sprintf("Row %d (line %d)", r.Number, r.Line)
	}
	return fmt.Sprintf("Row %d", r.Number)
}

// at returns the row with the cells of one of its lines, counted from 0.
func (r Row) at(line int) Row {
	if line > 0 {
		r.Record = Record{Row: r.More[line-1]}
	}
	return r
}

func (r Row) cell(column string) string { return r.typed(column).Text }

func (r Row) typed(column string) cell.Cell {
	if i := slices.Index(r.keys, rowfile.Key(column)); i >= 0 {
		return r.Cell(i)
	}
	return cell.Cell{}
}

func (w *Work) keys() (keys []string) {
	for _, column := range w.Columns {
		keys = append(keys, rowfile.Key(column))
	}
	return keys
}

// placesOf returns where these columns are among the work's.
func (w *Work) placesOf(columns []string) (places []int) {
	for i, key := range w.keys() {
		if slices.ContainsFunc(columns, func(column string) bool { return rowfile.Key(column) == key }) {
			places = append(places, i)
		}
	}
	return places
}

// Row returns the row with this number.
func (w *Work) Row(number int) Row { return Row{w.Rows[number-1], number, w.keys()} }

// All yields the rows in order.
func (w *Work) All() iter.Seq[Row] {
	keys := w.keys()
	return func(yield func(Row) bool) {
		for i, record := range w.Rows {
			if !yield(Row{record, i + 1, keys}) {
				return
			}
		}
	}
}

// passesOver reports whether a record that another job has is to be left alone.
func (w *Work) passesOver() bool { return w.Repeats != step.Again }

// digest is the same for the same steps and cells, whatever file or list they came in.
func (w *Work) digest() string {
	sum := sha256.New()
	encoder := json.NewEncoder(sum)
	_ = encoder.Encode(w.Steps) // plain data, and a hash takes any write
	for _, record := range w.Rows {
		for _, line := range record.Lines() {
			_ = encoder.Encode(w.Shown(line).Cells)
		}
	}
	return hex.EncodeToString(sum.Sum(nil))
}

// spell stands for some cells of a line and their columns, whatever their order and spacing. It is empty if all are blank.
func (w *Work) spell(line rowfile.Row, places []int, keys []string) string {
	var parts []string
	for _, i := range places {
		if text := norm.NFC.String(strings.Join(strings.Fields(w.shownCell(line, i)), " ")); text != "" {
			parts = append(parts, fmt.Sprintf("%q=%q", keys[i], text))
		}
	}
	slices.Sort(parts)
	return strings.Join(parts, ",")
}

// An identity is what a record is known by. Two that have all the same cells and no key are two records, and are numbered.
type identity struct{ whole, key string }

func (w *Work) identities(records []Record) []identity {
	all, keyed, keys := w.placesOf(w.Columns), w.placesOf(w.Key), w.keys()
	identities, seen := make([]identity, len(records)), map[string]int{}
	for i, record := range records {
		var lines []string
		for _, line := range record.Lines() {
			lines = append(lines, w.spell(line, all, keys))
		}
		whole := strings.Join(lines, "\n")
		seen[whole]++
		if identities[i].whole = fmt.Sprint(whole, "#", seen[whole]); len(keyed) > 0 {
			if key := w.spell(record.Row, keyed, keys); key != "" {
				identities[i].key = key + "#1" // as the first of a job that used no other column
			}
		}
	}
	return identities
}

// group makes records of lines. With steps for each line, those that follow one with the same key, or have none, belong to it.
func (w *Work) group(lines []rowfile.Row, steps []step.Step) (records []Record, err error) {
	var once, each []string
	for _, s := range steps {
		if s.Each {
			each = append(each, step.ColumnsIn(s.Words()...)...)
		} else {
			once = append(once, step.ColumnsIn(s.Words()...)...)
		}
	}
	hasLines := slices.ContainsFunc(steps, func(s step.Step) bool { return s.Each })
	if hasLines && len(w.Key) == 0 {
		return nil, fault.New(code.Invalid, "Steps with each need key: the columns that say which lines belong to one record.")
	}
	keys, keyed, ofLine := w.keys(), w.placesOf(w.Key), w.placesOf(each)
	shared := slices.DeleteFunc(w.placesOf(once), func(i int) bool { return slices.Contains(ofLine, i) })
	for n, line := range lines {
		key := w.spell(line, keyed, keys)
		if !hasLines || n == 0 || key != "" && key != w.spell(records[len(records)-1].Row, keyed, keys) {
			records = append(records, Record{Row: line})
			continue
		}
		record := &records[len(records)-1]
		if line, err = w.continuing(record.Row, line, slices.Concat(shared, keyed)); err == nil && len(record.More)+1 == mostLines {
			err = fmt.Errorf("it has over %d lines: split it", mostLines)
		}
		if err != nil {
			return nil, inRow(Row{Record: *record, Number: len(records)}, fault.Invalid(err))
		}
		record.More = append(record.More, line)
	}
	return records, nil
}

// continuing gives a later line the cells that the whole record shares.
func (w *Work) continuing(first, line rowfile.Row, shared []int) (rowfile.Row, error) {
	line.Cells = slices.Clone(line.Cells)
	for _, i := range shared {
		if text := strings.TrimSpace(line.Cells[i]); text != "" && text != strings.TrimSpace(first.Cells[i]) {
			return line, fmt.Errorf("its lines differ in the column %q, which is entered once: make them agree, give the other record its key, or add each to that step", w.Columns[i])
		}
		line.Cells[i] = first.Cells[i]
	}
	return line, nil
}

// onlyReads reports whether the steps give no input but addresses.
func onlyReads(steps []step.Step) bool { return !slices.ContainsFunc(steps, givesInput) }

func givesInput(s step.Step) bool { return s.Kind.Mutates && s.Kind.On == step.OnControl && !s.Lookup }
