package pages

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"fastbrowser/server/internal/rig"
)

// Every page has log, and did(x), which logs x and shows "Did x".
const prelude = `<meta charset=utf-8><script>
	var log = [];
	function did(what) { log.push(what); document.body.insertAdjacentHTML('beforeend', '<p>Did ' + what + '</p>'); return false }
</script>`

// pattern is a page, a plan, and what must come of it.
type pattern struct {
	name string
	html string
	// other is served at OTHER, on the same origin, and at CROSS, on another allowed site. DENIED must get no request.
	other string
	// steps is the plan, as JSON without its brackets.
	steps string
	// code is the refusal, if one is right, and state the run's mutationState where it is not the usual one.
	code, state string
	// log is what the page must have logged, joined with commas; check, a script that must then be true.
	log, check string
	// says is in the text of the result.
	says string
}

// bench is one browser and one server for many pages.
type bench struct {
	site, denied *rig.Site
	chrome       *rig.Chrome
	server       *rig.Server
	pages        int
}

func newBench(t *testing.T, options ...rig.Option) *bench {
	t.Helper()
	b := &bench{site: rig.Serve(t, rig.Pages{"/{$}": "Ready", "/api": answerAsTold}), denied: rig.Serve(t, rig.Pages{"/": "Denied"})}
	b.chrome = rig.StartChrome(t, b.site.Origin)
	b.server = rig.Start(t, append([]rig.Option{rig.Attach(b.chrome, b.site.Origin, b.site.CrossSite)}, options...)...)
	return b
}

func (b *bench) show(html, other string) {
	b.pages++
	path := fmt.Sprintf("/%d", b.pages)
	places := strings.NewReplacer("OTHER", path+"/other", "CROSS", b.site.CrossSite+path+"/other", "DENIED", b.denied.Origin)
	b.site.Page(path, prelude+places.Replace(html))
	b.site.Page(path+"/other", prelude+places.Replace(other))
	b.chrome.Go(b.site.Origin + path)
}

func (b *bench) run(t *testing.T, steps string) rig.Result {
	t.Helper()
	var plan []rig.M
	if err := json.Unmarshal([]byte("["+steps+"]"), &plan); err != nil {
		t.Fatal(err)
	}
	return b.server.Run(plan...)
}

func want(t *testing.T, result rig.Result, code, state string) {
	t.Helper()
	if result.Error.Code != code || result.MutationState != state {
		t.Errorf("got code %q and state %q, want %q and %q\n%s", result.Error.Code, result.MutationState, code, state, result.Content)
	}
}

func contains(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is not in:\n%s", part, text)
		}
	}
}

func lacks(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if strings.Contains(text, part) {
			t.Errorf("%q is in:\n%s", part, text)
		}
	}
}

func redirect(to string) http.Handler { return http.RedirectHandler(to, http.StatusFound) }

func runPatterns(t *testing.T, patterns []pattern, options ...rig.Option) {
	t.Parallel()
	b := newBench(t, options...)
	for _, p := range patterns {
		t.Run(p.name, func(t *testing.T) {
			b.show(p.html, p.other)
			result := b.run(t, p.steps)
			usual := "verified"
			if p.code != "" {
				usual = "not_attempted"
			}
			want(t, result, p.code, cmp.Or(p.state, usual))
			contains(t, result.Content, p.says)
			if got := b.chrome.Eval("window.log?.join()"); got != p.log {
				t.Errorf("the page logged %q, want %q", got, p.log)
			}
			if p.check != "" && b.chrome.Eval("Boolean("+p.check+")") != "true" {
				t.Errorf("not true of the page: %s", p.check)
			}
			if requests := b.denied.Requests("/"); len(requests) > 0 {
				t.Errorf("an origin that is not allowed was asked for %s", requests[0].URI)
			}
		})
	}
}

func click(target, shows string, more ...string) string {
	return step("click", target, append(more, fmt.Sprintf(`"expect":{"text":%q}`, shows))...)
}

func fill(target, value string, more ...string) string {
	return step("fill", target, append(more, fmt.Sprintf(`"value":%q`, value))...)
}

func step(action, target string, more ...string) string {
	members := []string{fmt.Sprintf(`"action":%q`, action)}
	if target != "" {
		members = append(members, fmt.Sprintf(`"target":%q`, target))
	}
	return "{" + strings.Join(append(members, more...), ",") + "}"
}

func within(text string) string { return fmt.Sprintf(`"within":%q`, text) }

func then(steps ...string) string { return strings.Join(steps, ",") }

// each repeats html for each word, which replaces @.
func each(html string, words ...string) (all string) {
	for _, word := range words {
		all += strings.ReplaceAll(html, "@", word)
	}
	return all
}
