package view

import (
	"strings"
	"testing"
	"unicode/utf8"

	"fastbrowser/server/internal/redact"
)

func TestPassagesJoinToTheText(t *testing.T) {
	lines := []string{"# Title", "", "  indented", strings.Repeat("語", 900), strings.Repeat("word ", 400), "[\na\n\n b\n]"}
	parts := passages(lines, "")
	if got, want := strings.Join(parts, ""), strings.Join(lines, "\n")+"\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	for _, part := range parts {
		if len(part) > longestPassage || !utf8.ValidString(part) {
			t.Errorf("a page cannot hold or end with %q", part)
		}
	}
}

func TestFindGoesToEachMatchInALongLine(t *testing.T) {
	for _, filler := range []string{"the sea ", "海", "İ\n"} {
		gap := strings.Repeat(filler, 2000)
		got := strings.Join(passages([]string{"Log the " + gap + "first ÎLE" + gap + "second île" + gap, "the end"}, "the île"), "")
		if !strings.HasPrefix(got, "Log") || !strings.Contains(got, "first ÎLE") || !strings.Contains(got, "second île") || len(got) > 1500 || !utf8.ValidString(got) {
			t.Errorf("among %q, find gave %q", filler, got)
		}
	}
}

func TestASecretIsHiddenHoweverItIsSpaced(t *testing.T) {
	hide := redact.New([]string{"alpha\nbeta"}, nil).Text
	if got := redactSpaced("[\n  alpha\n  beta\n]", hide); strings.Contains(got, "alpha") || strings.Contains(got, "beta") {
		t.Errorf("got %q", got)
	}
	if text := "[\n  gamma\n]"; redactSpaced(text, hide) != text {
		t.Errorf("%q lost its spacing", text)
	}
}
