package main

import (
	"strings"
	"testing"
)

func TestPrintJSONEscapesWhatATerminalWouldObey(t *testing.T) {
	var out strings.Builder
	err := printJSON(&out, []string{"é\x1b[2J\u009b2J\x7f\u202e"})
	if want := `["é\u001b[2J\u009b2J\u007f\u202e"]` + "\n"; err != nil || out.String() != want {
		t.Errorf("printed %q, %v; want %q", &out, err, want)
	}
}
