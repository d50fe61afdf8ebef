package rowfile

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"
)

// formulaErrors are what a spreadsheet shows in place of a value.
var formulaErrors = []string{"#N/A", "#REF!", "#VALUE!", "#DIV/0!", "#NAME?", "#NUM!", "#NULL!", "#SPILL!", "#CALC!"}

func unreadable(cause any) error {
	return fmt.Errorf("the file cannot be read as an XLSX workbook of at most 32 MiB unpacked (%.200v): save the sheet as CSV", fmt.Sprint(cause))
}

// parseWorkbook reads the one visible sheet that has the columns.
func parseWorkbook(content []byte, columns []string) (rows []Row, err error) {
	defer func() {
		if fault := recover(); fault != nil { // excelize trusts a workbook's indexes
			rows, err = nil, unreadable(fault)
		}
	}()
	// The short date has no look of its own: each computer shows it in its own order.
	book, err := excelize.OpenReader(bytes.NewReader(content), excelize.Options{
		UnzipSizeLimit: mostUnpackedBytes, UnzipXMLSizeLimit: mostUnpackedBytes, ShortDatePattern: "yyyy-mm-dd",
	})
	if err != nil {
		return nil, unreadable(err)
	}
	defer book.Close()

	var best *sheet
	for _, name := range book.GetSheetList() {
		if visible, err := book.GetSheetVisible(name); err != nil || !visible {
			continue
		}
		s := &sheet{table: newTable(columns), book: book, name: name}
		switch err := s.read(); {
		case err != nil:
			return nil, err
		case best != nil && len(best.rows) > 0 && len(s.rows) > 0:
			return nil, fmt.Errorf("the sheets %q and %q both have the columns: hide one, or save the other as CSV", best.name, name)
		case best == nil || len(s.rows) > 0 || len(best.rows) == 0 && s.fitsBetter(best.table):
			best = s
		}
	}
	if best == nil {
		return nil, unreadable("it has no visible sheet")
	}
	return best.result()
}

type sheet struct {
	*table
	book *excelize.File
	name string
}

func (s *sheet) read() error {
	s.sparse, s.place = true, func(line int) string { return fmt.Sprintf("line %d of the sheet %q", line, s.name) }
	rows, err := s.book.Rows(s.name)
	if err != nil {
		return unreadable(err)
	}
	defer rows.Close()
	for line := 1; rows.Next(); line++ {
		hidden := rows.GetRowOpts().Hidden
		cells, err := rows.Columns()
		if err != nil || line > excelize.TotalRows {
			return unreadable(cmp.Or(err, excelize.ErrMaxRows))
		}
		for i, cell := range cells {
			cells[i] = strings.TrimSpace(cell)
		}
		if hidden && s.header != nil && !isBlank(cells) {
			return fmt.Errorf("%s is hidden or filtered out, so it may or may not be meant: show it or delete it", s.place(line))
		}
		if err := s.add(line, cells); err != nil {
			return err
		}
	}
	if err := rows.Error(); err != nil {
		return unreadable(err)
	}
	if len(s.rows) == 0 {
		return nil
	}
	return errors.Join(s.checkValues(), s.checkMerges())
}

func (s *sheet) checkValues() error {
	for _, row := range s.rows {
		for i, cell := range row.Cells {
			if slices.Contains(formulaErrors, cell) {
				return fmt.Errorf("%s shows the error %s in the column %q: mend its formula", s.place(row.Line), cell, s.columns[i])
			}
		}
	}
	return nil
}

// checkMerges refuses a cell that looks filled, and is stored as blank.
func (s *sheet) checkMerges() error {
	merges, err := s.book.GetMergeCells(s.name, true)
	if err != nil {
		return unreadable(err)
	}
	for _, merge := range merges {
		left, top, err1 := excelize.CellNameToCoordinates(merge.GetStartAxis())
		right, bottom, err2 := excelize.CellNameToCoordinates(merge.GetEndAxis())
		if err := cmp.Or(err1, err2); err != nil {
			return unreadable(err)
		}
		isUsed := slices.ContainsFunc(s.positions, func(at int) bool { return left <= at+1 && at+1 <= right })
		if isUsed && top > s.headerLine && top <= s.rows[len(s.rows)-1].Line {
			return fmt.Errorf("%s has merged cells, down to line %d: unmerge them, and give each row its own values", s.place(top), bottom)
		}
	}
	return nil
}
