package bridge

import "testing"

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
