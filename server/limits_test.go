package server

import (
	"strings"
	"testing"
)

func TestRowsCountForLessThanOtherValues(t *testing.T) {
	rows := func(cells int) []byte {
		row := `[` + strings.Repeat(`"a", `, cells-1) + `"a"]`
		return []byte(`{"rows": [` + strings.Repeat(row+",", 10_000) + row + `]}`)
	}
	if hasTooManyParts(rows(14)) {
		t.Error("10,000 rows of 14 cells are refused")
	}
	if !hasTooManyParts(rows(16)) || !hasTooManyParts([]byte(strings.Repeat("[", maxMessageParts+1))) {
		t.Error("lists inside lists have no limit")
	}
}
