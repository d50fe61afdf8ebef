package job

import (
	"errors"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"fastbrowser/server/internal/rowfile"
)

var (
	placeholder = regexp.MustCompile(`\{\{\s*([^{}\s][^{}]*?)\s*\}\}`)
	// wholeOrigin matches an address up to the first character that cannot be part of its origin.
	wholeOrigin = regexp.MustCompile(`^(?i:https?)://[^/?#{}\\]+[/?#]`)
)

// Columns returns the columns that words name, as {{column}}.
func Columns(words string) (columns []string) {
	for _, match := range placeholder.FindAllStringSubmatch(words, -1) {
		columns = append(columns, match[1])
	}
	return columns
}

// IsOneCell reports whether words are a single {{column}} and nothing else.
func IsOneCell(words string) bool {
	return words != "" && placeholder.FindString(words) == strings.TrimSpace(words)
}

// CheckAddress refuses an address in which a cell could choose the origin.
func CheckAddress(address string) error {
	if placeholder.MatchString(address) && !wholeOrigin.MatchString(address) {
		return errors.New("a cell cannot choose the site: write out the URL's origin and the slash after it, as in https://example.com/customers/{{id}}")
	}
	return nil
}

// A Row is one turn of a job.
type Row struct {
	rowfile.Row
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

func (r Row) cell(column string) string {
	if i := slices.Index(r.keys, rowfile.Key(column)); i >= 0 {
		return r.Cells[i]
	}
	return ""
}

// Text puts the row's cells in words. It makes one pass, so a cell is never expanded itself.
func (r Row) Text(words string) string {
	return placeholder.ReplaceAllStringFunc(words, func(match string) string { return r.cell(Columns(match)[0]) })
}

// Name is Text for words that pick something out. With its cells blank, they would pick something else.
func (r Row) Name(words string) (string, error) {
	columns := Columns(words)
	if len(columns) > 0 && !slices.ContainsFunc(columns, func(column string) bool { return strings.TrimSpace(r.cell(column)) != "" }) {
		return "", fmt.Errorf(`the cell %q is blank, and the step needs it: fill it in, or skip the step with "if": "{{%s}}"`, columns[0], columns[0])
	}
	return r.Text(words), nil
}

// Address is Text for a URL that has passed [CheckAddress]. A cell stays within its path segment or its parameter.
func (r Row) Address(address string) (string, error) {
	var built strings.Builder
	end := 0
	for _, at := range placeholder.FindAllStringSubmatchIndex(address, -1) {
		built.WriteString(address[end:at[0]])
		column := address[at[2]:at[3]]
		cell := r.cell(column)
		// Browsers resolve dots even when they are percent-encoded.
		if inPath := !strings.Contains(built.String(), "?"); inPath && strings.Trim(cell, ". ") == "" {
			return "", fmt.Errorf("the cell %q is blank or only dots, which would lead to another page: fill it in", column)
		}
		built.WriteString(strings.ReplaceAll(url.QueryEscape(cell), "+", "%20"))
		end = at[1]
	}
	return built.String() + address[end:], nil
}

// Wants reports whether the row takes a step with this condition.
func (r Row) Wants(condition string) bool {
	return condition == "" || !slices.Contains([]string{"", "no", "false", "0"}, strings.ToLower(strings.TrimSpace(r.Text(condition))))
}
