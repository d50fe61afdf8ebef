package step

import (
	"cmp"
	"fmt"
	"strings"
	"testing"

	"fastbrowser/bridge"
)

func only(cell string) Cells { return func(string) string { return cell } }

func TestCellsAreData(t *testing.T) {
	const address = `{"action":"navigate","value":"https://a.test/people/{{name}}/delete"}`
	for _, test := range []struct{ step, cell, want string }{
		{`{"action":"fill","target":"A","value":"{{ Name }}!{{name}}","if":"{{name}}"}`, "{{name}} $1", `{"action":"fill","target":"A","value":"{{name}} $1!{{name}} $1"}`},
		{`{"action":"navigate","value":"https://a.test/{{name}}?q={{name}}"}`, "a/b?c=d&e #", `{"action":"navigate","value":"https://a.test/a%2Fb%3Fc%3Dd%26e%20%23?q=a%2Fb%3Fc%3Dd%26e%20%23"}`},
		{`{"action":"select","within":"Row {{a}}","values":["{{a}}","b"],"expect":{"text":"{{a}} set"}}`, "7", `{"action":"select","within":"Row 7","values":["7","b"],"expect":{"text":"7 set"}}`},
		{`{"action":"fill","target":"A","value":"{{a}}","expect":{"value":"{{a}}"}}`, "", `{"action":"fill","target":"A","value":"","expect":{"value":""}}`},
		{`{"action":"click","target":"Edit {{a}}"}`, " ", "is blank, and the step needs it"},
		{address, "", "blank or only dots"}, {address, " ", "blank or only dots"}, {address, ".", "blank or only dots"}, {address, "..", "blank or only dots"},
	} {
		steps := mustParse(t, test.step)
		expanded, err := steps[0].Expand(only(test.cell))
		got := string(Written([]Step{expanded})[0])
		if err != nil {
			got = err.Error()
		}
		if !strings.Contains(got, test.want) {
			t.Errorf("%s with %q gives %s", test.step, test.cell, got)
		}
		if after := string(Written(steps)[0]); after != test.step {
			t.Errorf("%s became %s", test.step, after)
		}
	}
}

func TestColumnsAreListedOnceAndChooseNothing(t *testing.T) {
	tests := map[string]string{
		`{"action":"fill","target":"{{Last name}}","value":"{{city}}"},{"action":"check","target":"{{lastname}}","if":"{{VIP}}"}`: "[Last name city VIP] <nil>",
		`{"action":"press","value":"{{key}}"}`:                         "cannot choose this step's value",
		`{"action":"fill","target":"A","secret":"{{which}}"}`:          "cannot choose this step's secret",
		`{"action":"check","target":"A","if":"not {{a}}"}`:             "takes one column",
		`{"action":"click","target":"{{a}}","expect":{"change":true}}`: "cannot end a row",
	}
	for _, address := range []string{"{{name}}", "https://{{name}}/", "https://a.test{{name}}", "https://a.test:{{name}}/", "http{{name}}://a.test/"} {
		tests[`{"action":"navigate","value":"`+address+`"}`] = "cannot choose the site"
	}
	for steps, want := range tests {
		if got := fmt.Sprintln(Columns(mustParse(t, steps))); !strings.Contains(got, want) {
			t.Errorf("%s gives %s", steps, got)
		}
	}
}

func TestACellDecidesWhetherAStepIsTaken(t *testing.T) {
	const click, fill = `{"action":"click","target":"Send","if":"{{a}}"}`, `{"action":"fill","target":"A","value":"{{a}}","if":"{{a}}"}`
	for steps, wanted := range map[string]map[string]string{
		click:              {"": "false", " No ": "false", "FALSCH": "false", "N": "false", "0.0": "false", "いいえ": "false", "x": "true", "Sí": "true", "maybe": "neither", "2": "neither"},
		fill:               {"": "false", "no": "false", "N": "true", "nuts": "true"},
		click + "," + fill: {"": "false", "Nein": "false", "555-0100": "true"},
	} {
		for cell, want := range wanted {
			all := mustParse(t, steps)
			if taken, err := all[0].IsWanted(only(cell), all); !strings.Contains(fmt.Sprint(taken, err), want) || (err != nil) != (want == "neither") {
				t.Errorf("%s with %q gives %t, %v", steps, cell, taken, err)
			}
		}
	}
}

func TestNamingAControl(t *testing.T) {
	edit := bridge.Control{Role: "button", Label: "Edit", Context: "Ann", Nth: 2}
	for _, test := range []struct {
		step    string
		control bridge.Control
		want    string
	}{
		{`{"action":"click","ref":"r1"}`, edit, `{"action":"click","target":"Edit","role":"button","within":"Ann","nth":2}`},
		{`{"action":"click","describe":"the pencil","within":"{{name}}"}`, edit, `{"action":"click","target":"Edit","role":"button","within":"{{name}}"}`},
		{`{"action":"click","describe":"the pencil of {{name}}"}`, edit, ""},
		{`{"action":"click","ref":"r1"}`, bridge.Control{Role: "button"}, ""},
		{`{"action":"click","ref":"r1"}`, bridge.Control{Role: "button", Label: "{{name}}"}, ""},
	} {
		named, ok := mustParse(t, test.step)[0].Naming(test.control)
		if got := string(Written([]Step{named})[0]); got != cmp.Or(test.want, test.step) || ok != (test.want != "") {
			t.Errorf("%s gives %s, %t", test.step, got, ok)
		}
	}
}
