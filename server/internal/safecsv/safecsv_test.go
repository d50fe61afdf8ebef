package safecsv

import (
	"strings"
	"testing"
)

func TestCellsThatWouldRunStayText(t *testing.T) {
	for cell, want := range map[string]string{
		"=1+1": "'=1+1", "+44 20": "'+44 20", "@SUM(A1)": "'@SUM(A1)", "-1+A1": "'-1+A1", " =A1": "' =A1", "\tx": "'\tx", "＝A1": "'＝A1",
		"\u200b=A1": "'\u200b=A1", "-12.50": "-12.50", "-£3": "-£3", "-4 %": "-4 %", "-": "-", "a=b": "a=b", "01234": "01234",
		`Lee, "Ann"`: `"Lee, ""Ann"""`, "two\nlines": "\"two\nlines\"",
	} {
		var file strings.Builder
		w, err := NewWriter(&file)
		if err != nil || w.Write([]string{cell, "end"}) != nil || w.Flush() != nil {
			t.Fatal("cannot write")
		}
		if got := file.String(); got != "\ufeff"+want+",end\n" {
			t.Errorf("%q was written as %q, want %q", cell, got, want)
		}
	}
}
