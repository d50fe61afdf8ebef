package bridge

import (
	"slices"
	"testing"
)

func TestADenialStatesNothing(t *testing.T) {
	for phrase, lines := range map[string]struct{ denying, stating []string }{
		"saved": {
			[]string{"Not saved", "Your changes could not be saved", "It wasn’t saved", "No changes were saved", "Not yet fully saved"},
			[]string{"Saved", "Not bad: saved", "Not saved before, saved now", "Draft no 5 saved"},
		},
		"Not saved":   {nil, []string{"Not saved"}},
		"Task 5":      {nil, []string{"Not started Task 5", "Ann No Task 5"}},
		"gespeichert": {[]string{"Nicht gespeichert"}, []string{"Erfolgreich gespeichert"}},
		"保存":          {[]string{"未保存", "保存失败", "保存できませんでした"}, []string{"已保存", "保存しました"}},
	} {
		if got := linesWith(phrase, append(lines.denying, lines.stating...)); !slices.Equal(got, lines.stating) {
			t.Errorf("%q is stated in %q, want %q", phrase, got, lines.stating)
		}
	}
}

func TestAPhraseIsFoundAsWholeWords(t *testing.T) {
	for _, tc := range []struct {
		phrase, line string
		found        bool
	}{
		{"saved", "Draft  SAVED.", true},
		{"saved", "Unsaved", false},
		{"saved", "Unsaved, then saved", true},
		{"Pay 5", "Pay 5.99 now?", false},
		{"Pay 5", "Pay 5. Thank you", true},
		{"5 items", "1,5 items", false},
		{"Total: $12", "Total:$ 12", true},
		{"a b", "ab", false},
		{"web-1", "web-1-old", false},
		{"ann@x.org", "Sent to ann@x.org.uk", false},
		{"ann@x.org", "Sent to ann@x.org. Thank you", true},
		{"annual-report", "Saved annual-report.pdf", true},
		{"don't", "Don’t", true},
		{"ABC", "ＡＢＣ", true},
		{"invoice", "in\u00advoice", true},
		{"保存", "已保存成功", true},
		{"(1)", "Inbox(1)", true},
		{"a.c", "abc", false},
		{"", "anything", false},
	} {
		if got := newPhrase(tc.phrase).isIn(tc.line); got != tc.found {
			t.Errorf("%q in %q: got %v", tc.phrase, tc.line, got)
		}
	}
}
