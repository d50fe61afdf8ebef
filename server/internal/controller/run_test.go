package controller

import (
	"encoding/json"
	"strings"
	"testing"

	"go.uber.org/goleak"

	"fastbrowser/approval"
	"fastbrowser/bridge"
	"fastbrowser/bridge/code"
	"fastbrowser/server/internal/fault"
	"fastbrowser/server/internal/plan"
	"fastbrowser/server/internal/result"
	"fastbrowser/server/internal/secret"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// offline returns a controller whose browser has been closed, so that nothing can reach one.
func offline(t testing.TB) *Controller {
	t.Helper()
	browser, err := bridge.New(bridge.Options{CDPURL: "auto", AllowOrigins: []string{"https://shop.example"}})
	if err != nil {
		t.Fatal(err)
	}
	browser.Close()
	secrets := func() []secret.Secret { return []secret.Secret{{Name: "shop", Value: "hunter2"}} }
	return New(Options{Browser: browser, Means: plan.Means{Gate: approval.NewGate(approval.ModeOff)}, Secrets: &secret.Vault{Read: secrets}})
}

func planWith(steps string) string { return `{"task":"Test","steps":[` + steps + `]}` }

const saved = `"expect":{"text":"Saved"}`

var soundPlans = []string{
	planWith(`{"action":"navigate","value":"https://shop.example/a"},{"action":"click","target":"Save","role":"Button","within":"Row",` + saved + `}`),
	planWith(`{"action":"fill","ref":"r1","value":""},{"action":"fill","describe":"the password","secret":"shop"},{"action":"fill","target":"Bio","compose":"A line"}`),
	planWith(`{"action":"select","target":"Size","values":["S","M"]},{"action":"scroll","value":"down"},{"action":"press","value":"Enter","expect":{"change":true}}`),
	planWith(`{"action":"fill","target":"` + strings.Repeat("é", 500) + `","value":"x","timeoutMs":60000}`),
	planWith(`{"action":"click","target":"Edit","modifiers":"Shift"},{"action":"fill","target":"Text","replace":"old","value":"new"},{"action":"type","focused":true,"value":"!"},{"action":"highlight","target":"Text","value":"new"}`),
	planWith(`{"action":"drag","target":"Card","nth":-1,"value":"Done","place":"after","expect":{"control":"Card","count":2}},{"action":"read","value":"table","next":"Next","limit":50},{"action":"close_tab"}`),
	planWith(`{"action":"handover","value":"Sign in",` + saved + `},{"action":"click","role":"checkbox","within":"Row","expect":{"state":"changed"}}`),
}

// unsoundPlans maps each to its code and a part of its message.
var unsoundPlans = map[string]string{
	`[1]`:                       "invalid_request must be an object",
	`{"steps":[{}]}`:            "invalid_request ask is required",
	`{"task":"x","step":[1]}`:   `invalid_request did you mean "steps"`,
	`{"task":"x","steps":"go"}`: "invalid_request must be a list",
	`{"task":"x","tab":"new","steps":[{"action":"navigate","value":"back"}]}`: "invalid_request navigates to a URL",
	`{"task":"x"}`: "invalid_request Steps is required",
	`{"task":"x","rows":[],"steps":[{"action":"fill","target":"A","value":"{{a}}"}]}`: "invalid_request Rows is empty",
	planWith(``): "invalid_request 1 to 10",
	planWith(strings.Repeat(`{},`, 10) + `{}`): "invalid_request has 11 steps",
	planWith(`null`): "invalid_request no action",
	planWith(`{"action":"handover","value":"Pay"}`):                                               "invalid_request needs expect",
	planWith(`{"action":"hover","target":"\u200b"}`):                                              "invalid_request is blank",
	planWith(`{"action":"hover","target":"A","ref":"r1"}`):                                        "invalid_request only one of",
	planWith(`{"action":"hover","target":"A","timeoutMs":60001}`):                                 "invalid_request 60000",
	planWith(`{"action":"hover","target":"` + strings.Repeat("é", 500+1) + `"}`):                  "invalid_request limit is 500",
	planWith(`{"action":"fill","target":"A","value":"x","secret":"shop"}`):                        "invalid_request exactly one of",
	planWith(`{"action":"fill","target":"A","secret":"bank"}`):                                    "invalid_request no secret named",
	planWith(`{"action":"wait","expect":{"change":true}},{"action":"hover","target":"A"}`):        "invalid_request only for the last step",
	planWith(`{"action":"hover","target":"A"},{"action":"press","value":"Ctrl+v",` + saved + `}`): "invalid_request Step 2",
	planWith(`{"action":"navigate","value":"javascript:alert(1)"}`):                               "invalid_request not a URL",
	planWith(`{"action":"navigate","value":"https://a@shop.example"}`):                            "invalid_request disguise",
	planWith(`{"action":"navigate","value":"https://evil.example"}`):                              "origin_not_allowed https://evil.example",
	planWith(`{"action":"navigate","value":"https://` + strings.Repeat("a.", 2000) + `example"}`): "invalid_request host",
	planWith(`{"action":"upload","target":"A","value":"a.txt"}`):                                  "not_enabled --upload-dir",
	planWith(`{"action":"click","target":"A","expect":{"download":"a"}}`):                         "not_enabled --download-dir",
}

func TestWholePlanIsValidatedFirst(t *testing.T) {
	c := offline(t)
	check := func(plan, want string) {
		code, words, _ := strings.Cut(want, " ")
		got := c.Run(t.Context(), Caller{}, json.RawMessage(plan)).Structured.(result.Result)
		if got.Error.Code != code || !strings.Contains(got.Error.Message, words) || got.MutationState != result.NotAttempted {
			t.Errorf("%.200s\ngives %.300v, want %s", plan, *got.Error, want)
		}
	}
	for _, plan := range soundPlans {
		check(plan, "browser_unavailable")
	}
	for plan, want := range unsoundPlans {
		check(plan, want)
	}
}

func FuzzValidate(f *testing.F) {
	for _, plan := range soundPlans {
		f.Add(plan)
	}
	for plan := range unsoundPlans {
		f.Add(plan)
	}
	c := offline(f)
	f.Fuzz(func(t *testing.T, args string) {
		p, err := prepared(c, args)
		if err != nil {
			if why := fault.Code(err); why != code.Invalid && why != code.NotEnabled && why != code.OriginNotAllowed || len(err.Error()) > 1500 {
				t.Fatalf("refused as %s: %v", why, err)
			}
			return
		}
		if len(p.Steps) == 0 || len(p.Steps) > c.MaxSteps {
			t.Fatalf("accepted %d steps", len(p.Steps))
		}
		for i, s := range p.Steps {
			blind := strings.HasSuffix(s.Action, "click") || s.Action == "press" || s.Action == "drag"
			timeout := s.ForBridge().Timeout.Milliseconds()
			if blind && !s.Expects() || s.Expect.Change && i < len(p.Steps)-1 || s.Secret != "" && s.Action != "fill" || timeout < 1 || timeout > 60_000 {
				t.Fatalf("accepted %+v", s)
			}
		}
	})
}

// prepared is as much of a call as comes before the browser.
func prepared(c *Controller, args string) (plan.Plan, error) {
	r := &run{controller: c, terminal: &Terminal{}}
	r.memory, r.view = c.open(Caller{})
	r.runner = &plan.Runner{Means: c.Means, View: r.view}
	steps, err := r.read(json.RawMessage(args))
	if err != nil {
		return plan.Plan{}, err
	}
	return r.runner.Prepare(steps, r.request.Tab)
}
