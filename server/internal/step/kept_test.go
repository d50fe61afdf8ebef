package step

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
)

func parsedAll(written ...string) ([]Step, error) {
	var raw []json.RawMessage
	for _, s := range written {
		raw = append(raw, []byte(s))
	}
	return Parse(raw)
}

func TestMatches(t *testing.T) {
	for _, test := range [][4]string{
		{"text", "Order * was placed", "Your ORDER  A-17 was placed.", "[A-17]"},
		{"text", "Order #*", "Order #17. Thank you", "[17]"},
		{"text", "Total: *", "Subtotal: 1\nTotal: 1.250,50 €", "[1.250,50 €]"},
		{"text", "* (new)", "Ann Lee (new)", "[Ann Lee]"},
		{"text", "No. * is", "No. 1 is in\nNo. 2 is in\nNo. 1 is in", "[1 2]"},
		{"text", "a.c *", "abc 1", "[]"},
		{"text", "{{name}} is no. *", "Ann is no. 1\nA*n is no. 2", "[2]"},
		{"url", "/issues/*", "https://a.test/issues/42?tab=notes", "[42]"},
		{"url", "id=*", "https://a.test/show?uid=1&id=a/7&x=1", "[a/7]"},
	} {
		steps, _ := parsedAll(fmt.Sprintf(`{"action":"read","value":%q,"match":%q}`, test[0], test[1]))
		s, _ := steps[0].Expand(func(string) string { return "A*n" })
		if got := fmt.Sprint(s.Matches(strings.Split(test[2], "\n"))); got != test[3] {
			t.Errorf("%q: got %s", test, got)
		}
	}
}

func TestAKeptValueHasACellsLimits(t *testing.T) {
	const keep = `{"action":"read","value":"url","as":"id"}`
	for written, want := range map[string]string{
		`{"action":"navigate","value":"{{id}}"}`:            "cannot choose the site",
		`{"action":"press","value":"{{id}}"}`:               "cannot choose this step's value",
		`{"action":"fill","secret":"{{id}}"}`:               "cannot choose this step's secret",
		`{"action":"fill","compose":"About {{id}}"}`:        "page text",
		`{"action":"upload","values":["{{id}}"]}`:           "page text",
		`{"action":"wait","lookup":true,"target":"{{id}}"}`: "before a step has read that",
		`{"action":"read","match":"* and *"}`:               "one *",
		keep:                                                "its own name",
	} {
		if _, err := parsedAll(keep, written); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", written, err)
		}
	}
	steps, _ := parsedAll(keep, `{"action":"navigate","value":"https://a.test/{{id}}?q={{name}}"}`)
	row, _ := steps[1].Expand(func(string) string { return "{{id}}" })
	if s, sent, err := row.Given(map[string]string{"id": "../{{name}}"}); s.Text() != "https://a.test/..%2F%7B%7Bname%7D%7D?q=%7B%7Bid%7D%7D" || len(sent) != 1 {
		t.Errorf("got %s, %v, %v", s.Text(), sent, err)
	}
}
