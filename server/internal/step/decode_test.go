package step

import (
	"encoding/json"
	"reflect"
	"strings"
	"testing"
)

func planWith(steps string) string { return `{"task":"Test","steps":[` + steps + `]}` }

func parsed(args string) ([]Step, error) {
	run, err := ParseRun(json.RawMessage(args))
	if err != nil {
		return nil, err
	}
	return Parse(run.Steps)
}

func checked(args string) ([]Step, error) {
	steps, err := parsed(args)
	if err != nil {
		return nil, err
	}
	return Check(steps)
}

func mustParse(t *testing.T, steps string) []Step {
	t.Helper()
	all, err := parsed(planWith(steps))
	if err != nil {
		t.Fatal(err)
	}
	return all
}

func TestWhatCanMeanOneThingIsReadAsThat(t *testing.T) {
	const amount = `{"action":"fill","target":"Amount","value":"12.50","timeoutMs":900}`
	const save = `{"action":"click","target":"Save","expect":{"text":"Saved"}}`
	for _, tc := range [][2]string{
		{`{"task":"Test","steps":"[{\"action\":\"hover\",\"target\":\"7\"}]"}`, `{"action":"hover","target":"7"}`},
		{`{"task":"Test","steps":` + amount + `,"wait_for_previous":true,"_trace":1,"tab":null,"observe":""}`, amount},
		{planWith(`{"action":"fill","target":"Amount","value":12.50,"timeoutMs":"900"}`), amount},
		{planWith(`{"Action":"Fill","target":"Amount","value":"12.50","timeout_ms":900.0,"keys":"false","selector":null}`), amount},
		{planWith(`{"action":"fill","target":"Amount","value":"12.50","timeoutMs":900,"expect":{"url":"","text":"","value":""}}`), amount},
		{planWith(`{"action":"click","target":"Save","expect":"{\"text\":\"Saved\"}"}`), save},
		{planWith(`{"action":"click","target":"Save","ref":"","nth":"","value":"","values":[],"expect":{"text":"Saved","value":""}}`), save},
		{planWith(`{"action":"fill","target":"Key","value":"","secret":"shop"}`), `{"action":"fill","target":"Key","secret":"shop"}`},
		{planWith(`{"action":"select","target":"Size","value":"","values":[8,"9"]}`), `{"action":"select","target":"Size","values":["8","9"]}`},
		{planWith(`{"action":"select","target":"Size","values":"8"}`), `{"action":"select","target":"Size","values":["8"]}`},
	} {
		got, err := checked(tc[0])
		want, wantErr := checked(planWith(tc[1]))
		if err != nil || wantErr != nil {
			t.Errorf("%s: %v, %v", tc[0], err, wantErr)
		} else if a, b := got[0], want[0]; !reflect.DeepEqual(a.ForBridge(), b.ForBridge()) || a.Sought() != b.Sought() {
			t.Errorf("%s\nis read as %+v", tc[0], a)
		}
	}
}

func TestTextIsNeverReinterpreted(t *testing.T) {
	for _, value := range []string{"", "007", "null", `["a"]`, `"quoted"`, "1.0"} {
		encoded, _ := json.Marshal(value)
		steps, err := checked(planWith(`{"action":"fill","target":"A","value":` + string(encoded) + `,"expect":{"value":""}}`))
		if err != nil || steps[0].Value == nil || steps[0].Text() != value || steps[0].Expect.Value == nil {
			t.Errorf("%q: %v, %+v", value, err, steps)
		}
	}
}

func TestMistakesAreToldTheWay(t *testing.T) {
	for args, want := range map[string]string{
		`{"task":"x","dryRun":true}`:                                `"dryRun": the choices are`,
		`{"task":"x","action":"click"}`:                             "belongs in a step",
		`{"task":"x","steps":"[{"}`:                                 "steps must be a list",
		planWith(`{"action":"goto"}`):                               `did you mean "navigate"`,
		planWith(`{"action":"browser_press_key"}`):                  `did you mean "press"`,
		planWith(`{"action":"browser_click"}`):                      `did you mean "click"`,
		planWith(`{"action":"clcik"}`):                              `did you mean "click"`,
		planWith(`{"action":"unselect"}`):                           `"unselect": the choices are`,
		planWith(`{"action":"reload"}`):                             "use navigate with",
		planWith(`{"action":"press","key":"a"}`):                    `did you mean "value"`,
		planWith(`{"action":"hover","selector":"#a"}`):              "not taken",
		planWith(`{"action":"wait","textGone":"a"}`):                "belongs in a step's expect",
		planWith(`{"action":"wait","expect":{"timeoutMs":1}}`):      "belongs in a step.",
		planWith(`{"action":"wait","expect":"Saved"}`):              `such as {"text"`,
		planWith(`{"action":"hover","target":"A","Target":"B"}`):    "given twice",
		planWith(`{"action":"hover","target":"A","nth":1.5}`):       "a whole number",
		planWith(`{"action":"select","target":"A","values":[[1]]}`): "text in quotes for each",
	} {
		if _, err := checked(args); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s\ngives %v, want %s", args, err, want)
		}
	}
}

func TestSelectorsAreToldFromNames(t *testing.T) {
	for _, selector := range []string{"#save", ".btn.primary", "input[name=q]", `[data-id="7"]`, "//button[1]", "button.save", "ul > li", "text=Save", `a:has-text("x")`} {
		if !selectorSyntax.MatchString(selector) {
			t.Errorf("%s is taken for a name", selector)
		}
	}
	for _, name := range []string{"Save", "#12", "Next >", "notes.txt", "[Draft] Plan", "Home > Shop", "a button", "Price: 3"} {
		if selectorSyntax.MatchString(name) {
			t.Errorf("%s is taken for a selector", name)
		}
	}
}

func TestARunIsBriefAndObservesUnlessItSaysNot(t *testing.T) {
	for args, want := range map[string][2]bool{
		`{}`: {true, true}, `{"brief":null,"observe":""}`: {true, true}, `{"brief":false}`: {false, true}, `{"brief":true,"observe":"false"}`: {true, false},
	} {
		if run, err := ParseRun(json.RawMessage(args)); err != nil || [2]bool{run.Brief, run.Observe} != want {
			t.Errorf("%s gives %+v, %v", args, run, err)
		}
	}
}

// A job's digest is of this text, so another spelling would hide a repeat of an older job.
func TestStepsAreWrittenAsJournalsHaveThem(t *testing.T) {
	for given, want := range map[string]string{
		`{"if":"{{a}}","expect":{"count":0,"control":"<b> & c"},"target":"Save","Action":"Click","nth":0}`: `{"action":"click","target":"Save","expect":{"control":"<b> & c","count":0},"if":"{{a}}"}`,
		`{"value":"","target":"Note","action":"fill","expect":{}}`:                                         `{"action":"fill","target":"Note","value":""}`,
		`{"action":"select","value":"M","role":"Combobox","within":"Row","timeout_ms":"900"}`:              `{"action":"select","role":"Combobox","within":"Row","value":"M","timeoutMs":900}`,
	} {
		if got := string(Written(mustParse(t, given))[0]); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}
