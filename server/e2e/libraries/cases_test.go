//go:build libraries

package libraries

import (
	"testing"

	"fastbrowser/server/internal/rig"
)

type step = rig.M

// A scenario is one plan on a fresh page.
type scenario struct {
	name  string
	steps []step
	// refusal is the error code, if the plan must fail.
	refusal string
	// state is a script that reads the library's own state, and want its value afterwards.
	state, want string
}

func fill(target, value string) step { return step{"action": "fill", "target": target, "value": value} }
func check(target string) step       { return step{"action": "check", "target": target} }
func uncheck(target string) step     { return step{"action": "uncheck", "target": target} }

func choose(target string, labels ...string) step {
	return step{"action": "select", "target": target, "values": labels}
}

func click(target, member, value string) step {
	return expecting(step{"action": "click", "target": target}, member, value)
}

func press(key, member, value string) step {
	return expecting(step{"action": "press", "value": key}, member, value)
}

func expecting(s step, member, value string) step { return with(s, "expect", rig.M{member: value}) }

func with(s step, field string, value any) step {
	s[field] = value
	return s
}

// A bench is one browser and server, shared by the scenarios of a test.
type bench struct {
	site   *rig.Site
	chrome *rig.Chrome
	server *rig.Server
}

func newBench(t *testing.T) bench {
	t.Helper()
	site := serve(t, nil)
	chrome := rig.StartChrome(t, site.Origin+"/todomvc/")
	return bench{site, chrome, rig.Start(t, rig.Attach(chrome, site.Origin))}
}

func (b bench) load(page string) {
	b.chrome.Go(b.site.Origin + "/" + page)
	b.chrome.Until("window.ready")
}

// run gives steps that must succeed time enough for a loaded machine. The last
// step of a plan that must fail would wait all of that, so it gets less.
func (b bench) run(t *testing.T, steps []step, refusal string) rig.Result {
	t.Helper()
	for _, s := range steps {
		s["timeoutMs"] = 15_000
	}
	if refusal != "" {
		steps[len(steps)-1]["timeoutMs"] = 2000
	}
	result, err := b.server.Call(t.Context(), "fast_browser_run", rig.M{"task": t.Name(), "steps": steps})
	if err != nil {
		t.Fatal(err)
	}
	if result.Error.Code != refusal || len(result.Steps) != len(steps) {
		t.Errorf("want the error code %q at the last step, got:\n%s", refusal, result.Content)
	}
	return result
}

func play(t *testing.T, page string, scenarios []scenario) {
	t.Helper()
	b := newBench(t)
	for _, s := range scenarios {
		t.Run(s.name, func(t *testing.T) {
			b.load(page)
			b.run(t, s.steps, s.refusal)
			if got := b.chrome.Eval(s.state); got != s.want {
				t.Errorf("%s = %q, want %q", s.state, got, s.want)
			}
		})
	}
}
