package proof

import (
	"encoding/json"
	"errors"
	"os"
	"slices"
	"testing"
)

func TestADenialStatesNothing(t *testing.T) {
	for phrase, lines := range map[string]struct{ denying, stating []string }{
		"saved": {
			[]string{"Not saved", "Your changes could not be saved", "It wasn’t saved", "No changes were saved", "Not yet fully saved"},
			[]string{"Saved", "Not bad: saved", "Not saved before, saved now", "Draft no 5 saved"},
		},
		"added":       {[]string{"It could not immediately be added", "0 guests added", "Er wurde nie added"}, []string{"Jun Nie added", "10 guests added"}},
		"Not saved":   {nil, []string{"Not saved"}},
		"Task 5":      {nil, []string{"Not started Task 5", "Ann No Task 5"}},
		"gespeichert": {[]string{"Nicht gespeichert"}, []string{"Erfolgreich gespeichert"}},
		"保存":          {[]string{"未保存", "保存失败", "保存できませんでした"}, []string{"已保存", "保存しました"}},
	} {
		if got := showing(append(lines.denying, lines.stating...)...).linesWith(phrase); !slices.Equal(got, lines.stating) {
			t.Errorf("%q is stated in %q, want %q", phrase, got, lines.stating)
		}
	}
}

// The page script's matcher must pass the same table: see page/dom/words.test.js.
func TestAPhraseIsFoundAsWholeWords(t *testing.T) {
	var cases []struct {
		Phrase, Line string
		Found        bool
	}
	table, err := os.ReadFile("testdata/phrases.json")
	if err = errors.Join(err, json.Unmarshal(table, &cases)); err != nil || len(cases) == 0 {
		t.Fatalf("no cases: %v", err)
	}
	for _, c := range cases {
		if got := NewPhrase(c.Phrase).IsIn(c.Line); got != c.Found {
			t.Errorf("%q in %q: got %v", c.Phrase, c.Line, got)
		}
	}
}
