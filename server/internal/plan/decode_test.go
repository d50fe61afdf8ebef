package plan

import (
	"encoding/json"
	"reflect"
	"strings"
	"testing"
)

func validated(c *Controller, args string) (*run, error) {
	r := &run{call: c.newCall(Caller{})}
	return r, r.validate(json.RawMessage(args))
}

func TestWhatCanMeanOneThingIsReadAsThat(t *testing.T) {
	c := offline(t)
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
		got, err := validated(c, tc[0])
		want, wantErr := validated(c, planWith(tc[1]))
		if err != nil || wantErr != nil {
			t.Errorf("%s: %v, %v", tc[0], err, wantErr)
		} else if a, b := got.steps[0], want.steps[0]; !reflect.DeepEqual(a.forBridge(), b.forBridge()) || a.target() != b.target() {
			t.Errorf("%s\nis read as %+v", tc[0], *a)
		}
	}
}

func TestTextIsNeverReinterpreted(t *testing.T) {
	for _, value := range []string{"", "007", "null", `["a"]`, `"quoted"`, "1.0"} {
		encoded, _ := json.Marshal(value)
		r, err := validated(offline(t), planWith(`{"action":"fill","target":"A","value":`+string(encoded)+`,"expect":{"value":""}}`))
		if err != nil || r.steps[0].Value == nil || r.steps[0].text() != value || r.steps[0].expect.Value == nil {
			t.Errorf("%q: %v, %+v", value, err, r.steps)
		}
	}
}

func TestMistakesAreToldTheWay(t *testing.T) {
	c := offline(t)
	for args, want := range map[string]string{
		`{"task":"x"}`:                                              "Steps is required",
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
		if _, err := validated(c, args); err == nil || !strings.Contains(err.Error(), want) {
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
