package safecsv

import (
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestCellsThatWouldRunStayText(t *testing.T) {
	for cell, want := range map[string]string{
		"=1+1": "'=1+1", "+44 20": "'+44 20", "@SUM(A1)": "'@SUM(A1)", "-1+A1": "'-1+A1", " =A1": "' =A1", "\tx": "'\tx", "＝A1": "'＝A1",
		"\u200b=A1": "'\u200b=A1", "-12.50": "-12.50", "-£3": "-£3", "-4 %": "-4 %", "-": "-", "a=b": "a=b", "01234": "01234",
		`Lee, "Ann"`: `"Lee, ""Ann"""`, "two\nlines": "\"two\nlines\"", "ok;=1+1;x": "ok;'=1+1;x", "a\t@b\n+c": "\"a\t'@b\n'+c\"",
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

func TestNoPartRunsAndEveryCellComesBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		cell := rapid.StringOfN(rapid.RuneFrom([]rune("=+-@';\t\r\n \"a111")), 0, 8, -1).Draw(t, "cell")
		written := guard(cell)
		if back := Unguard(written); back != cell {
			t.Fatalf("%q was written as %q, and came back as %q", cell, written, back)
		}
		for _, part := range strings.FieldsFunc(written, func(r rune) bool { return strings.ContainsRune(";\t\r\n", r) }) {
			if strings.IndexAny(strings.TrimLeft(part, ` "`), "=+@") == 0 {
				t.Fatalf("%q has the formula %q", written, part)
			}
		}
	})
}
