package pages

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/pquerna/otp/totp"

	"fastbrowser/server/internal/rig"
)

// attended is a bench whose person can be replaced between plans.
type attended struct {
	*bench
	person atomic.Pointer[func() string]
}

func newAttended(t *testing.T, options ...rig.Option) *attended {
	t.Helper()
	a := &attended{}
	a.answers(func() string { return "once" })
	a.bench = newBench(t, append(options, rig.Answer(func(int, string) string { return (*a.person.Load())() }))...)
	return a
}

func (a *attended) answers(person func() string) { a.person.Store(&person) }

func (a *attended) lastQuestion() string {
	asked := a.server.Asked()
	return asked[len(asked)-1]
}

func configured(t *testing.T, text string) rig.Option {
	t.Helper()
	path := filepath.Join(t.TempDir(), "config.toml")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return rig.Flags("--config", path)
}

func TestAQuestionSaysWhatIsAtStake(t *testing.T) {
	t.Parallel()
	a := newAttended(t)
	const run = `<button onclick="did('it')">Run</button>`
	list := run + `<table><thead><tr><th><input type=checkbox checked><th>Name<tbody>` +
		each(`<tr><td><input type=checkbox checked><td>%s`, "Ash", "Elm") + `<tr><td><input id=more type=checkbox><td>Oak</table>`
	for name, test := range map[string]struct{ html, says, change string }{
		"a heading": {`<h1 id=h>Archive 25 orders?</h1>` + run, "under `Archive 25 orders?`", `h.textContent = 'Archive 250 orders?'`},
		"a dialog": {
			`<div role=dialog><p id=p>Tickets will close</p><p>Nobody is told</p>` + run + `</div>`,
			"`Tickets will close Nobody is told`", `p.nextSibling.textContent = 'Everybody is told'`,
		},
		"a row":       {`<table><tr><td>Ash<td id=c>£12<td>` + run + `<tr><td>Elm<td>£9<td></table>`, "`Ash, £12`", `c.textContent = '£120'`},
		"ticked rows": {list, "with 2 rows ticked", `more.checked = true`},
	} {
		t.Run(name, func(t *testing.T) {
			a.show(test.html, "")
			a.answers(func() string { a.chrome.Eval(test.change); return "once" })
			want(t, a.run(t, click("Run", "Did it")), "stale_target", "not_attempted")
			contains(t, a.lastQuestion(), test.says)

			a.answers(func() string { return "once" })
			want(t, a.run(t, click("Run", "Did it")), "", "verified")
		})
	}

	t.Run("routine asks only for what is drastic", func(t *testing.T) {
		a.show(`<form onsubmit="return did('paid')"><input aria-label=Amount><button>Pay</button></form>`+run+
			`<div role=dialog><p>The list will be deleted.</p><button onclick="did('gone')">Fine</button></div>`, "")
		a.answers(func() string { return "routine" })
		want(t, a.run(t, fill("Amount", "5")), "", "verified")
		a.answers(func() string { return "deny" })
		want(t, a.run(t, click("Run", "Did it")), "", "verified")
		want(t, a.run(t, click("Fine", "Did gone")), "approval_denied", "not_attempted")
		result := a.run(t, step("press", "Amount", `"value":"Enter","expect":{"text":"Did paid"}`))
		want(t, result, "approval_denied", "not_attempted")
		contains(t, a.lastQuestion(), "Submits with: `Pay`")
		a.chrome.Want("log.join()", "it")
	})
}

func TestRulesApplyToTheControlThatWasFound(t *testing.T) {
	t.Parallel()
	audit := filepath.Join(t.TempDir(), "audit.jsonl")
	a := newAttended(t, rig.Flags("--audit-log", audit, "--allow-passwords", "*"), configured(t, `
		[[rules]]
		origins = ["*"]
		decision = "allow"
		[[rules]]
		origins = ["http://127.0.0.1:1", "*"]
		actions = ["click"]
		names = ["Dissolve*"]
		decision = "deny"
		reason = "Ask the treasurer"`))
	a.show(`<input type=password aria-label=Key><form onsubmit="return did('it')"><input aria-label=Reason>
		<div contenteditable aria-label=Minutes></div><textarea aria-label=Agenda></textarea>
		<button><b>Dissolve</b> <i>the club</i></button></form><button onclick="did('save')">Save</button>`, "")
	want(t, a.run(t, click("Save", "Did save")), "", "verified")

	for _, way := range []string{
		click("Dissolve the club", "Did it"),
		click("", "Did it", `"describe":"the button to dissolve the club"`),
		click("", "Did it", `"ref":"`+a.server.Observe(nil).Control("Dissolve the club").Ref+`"`),
		click("the club", "Did it", `"role":"text"`),
		step("double_click", "Dissolve the club", `"expect":{"text":"Did it"}`),
		step("press", "Reason", `"value":"Enter","expect":{"text":"Did it"}`),
		step("type", "Minutes", `"value":"Agreed\n"`),
		fill("Minutes", "Agreed\n", `"keys":true`),
	} {
		result := a.run(t, way)
		want(t, result, "policy_denied", "not_attempted")
		contains(t, result.Error.Message, "Ask the treasurer")
	}
	// These line breaks are no keys.
	want(t, a.run(t, then(fill("Minutes", "a\nb"), step("type", "Agenda", `"value":"a\nb"`))), "", "verified")
	// The word is now hidden wherever the page is read.
	want(t, a.run(t, then(fill("Key", "Dissolve"), click("Dissolve the club", "Did it"))), "policy_denied", "verified")

	a.chrome.Want("log.join()", "save")
	lines, err := os.ReadFile(audit)
	if asked := a.server.Asked(); err != nil || len(asked) > 0 {
		t.Fatal(err, asked)
	}
	contains(t, string(lines), `"approvedBy":"rule","rule":1`, `"rule":2,"mutationState":"not_attempted","code":"policy_denied"`)
}

func TestHandover(t *testing.T) {
	t.Parallel()
	a := newAttended(t, rig.Flags("--approval", "off"))
	const signIn = `{"action":"handover","value":"Sign in","expect":{"text":"Inbox"}`
	home := func() string { return fmt.Sprintf("%s/%d/other", a.site.Origin, a.pages) }

	t.Run("through another site and a pop-up", func(t *testing.T) {
		a.show(`<input aria-label=Name>`, `Inbox <button onclick="did('it')">Write</button>`)
		a.answers(func() string {
			a.chrome.Send("Runtime.evaluate", rig.M{"expression": fmt.Sprintf("void open(%q)", a.denied.Origin+"/popup"), "userGesture": true})
			rig.Until(t, "the pop-up loads", func() bool { return len(a.denied.Requests("/popup")) > 0 })
			a.chrome.Go(a.denied.Origin + "/login")
			// The way back is still to come when they answer.
			a.chrome.Eval(fmt.Sprintf("void setTimeout(() => location = %q, 300)", home()))
			return "once"
		})
		result := a.run(t, then(fill("Name", "Ada"), signIn+"}", click("Write", "Did it")))
		want(t, result, "", "verified")
		contains(t, a.lastQuestion(), "Your turn in the browser: `Sign in`")
		lacks(t, result.JSON, "Denied")
	})
	t.Run("saying so is no proof", func(t *testing.T) {
		a.show("Signed out", "")
		a.answers(func() string { return "once" })
		want(t, a.run(t, signIn+`,"timeoutMs":300}`), "postcondition_not_met", "not_attempted")
	})
	t.Run("the person declines", func(t *testing.T) {
		a.show("Signed out", "")
		a.answers(func() string { return "deny" })
		want(t, a.run(t, signIn+"}"), "approval_denied", "not_attempted")
	})
	t.Run("there is nothing to do", func(t *testing.T) {
		a.show("Inbox", "")
		want(t, a.run(t, signIn+"}"), "postcondition_already_met", "not_attempted")
	})
	t.Run("there is no window", func(t *testing.T) {
		result := rig.Start(t, rig.Flags("--headless")).Run(rig.M{"action": "handover", "value": "Sign in", "expect": rig.M{"text": "Inbox"}})
		want(t, result, "not_enabled", "not_attempted")
		contains(t, result.Error.Message, "no window")
	})

	const wait = `{"action":"wait","expect":{"text":"Inbox"},"timeoutMs":20000}`
	for name, leave := range map[string]func(to string){
		"by typing an address": func(to string) { a.chrome.Send("Page.navigate", rig.M{"url": to, "transitionType": "typed"}) },
		"by a link": func(to string) {
			a.chrome.Eval(fmt.Sprintf("away.href = %q", to))
			for _, event := range []string{"mousePressed", "mouseReleased"} {
				a.chrome.Send("Input.dispatchMouseEvent", rig.M{"type": event, "x": 20, "y": 20, "button": "left", "clickCount": 1})
			}
		},
	} {
		t.Run("during a wait the person leaves "+name, func(t *testing.T) {
			a.show(`<a id=away style="display:block;height:99px">SSO</a><button onclick="did('it')">Start</button>`, "Inbox")
			ended, path := make(chan rig.Result), fmt.Sprint("/sso", a.pages)
			go func() { ended <- a.run(t, then(click("Start", "Did it"), wait)) }()
			a.chrome.Until("log.length > 0")
			rig.Until(t, "the other site is reached", func() bool {
				time.Sleep(200 * time.Millisecond) // until the wait has begun, the gate stops them
				if len(a.denied.Requests(path)) == 0 {
					leave(a.denied.Origin + path)
				}
				return len(a.denied.Requests(path)) > 0
			})
			a.chrome.Go(home())
			want(t, <-ended, "", "verified")
		})
	}
	t.Run("during a wait the plan's own click still leads nowhere else", func(t *testing.T) {
		a.show(`<button onclick="did('it'); setTimeout(() => location = 'DENIED/late', 2500)">Start</button>`, "")
		if result := a.run(t, then(click("Start", "Did it"), wait)); result.Error.Code != "origin_not_allowed" || len(a.denied.Requests("/late")) > 0 {
			t.Error(result.Content)
		}
	})
}

func TestSigningInWithTestPasswordsAndCodes(t *testing.T) {
	t.Parallel()
	const key, password = "JBSWY3DPEHPK3PXP", "MARK-horse-battery"
	form := `<input aria-label=User><input id=p type=password aria-label=Password oninput="out.textContent = value">
		<input id=c aria-label=Digits><input id=h aria-label="Password hint"><p id=out>`
	site := rig.Serve(t, rig.Pages{"/": form})
	chrome := rig.StartChrome(t, site.Origin)
	b := &bench{server: rig.Start(t, rig.Attach(chrome, site.Origin, site.CrossSite), rig.Answer(rig.Always("plan")), rig.Flags("--allow-passwords", site.Origin),
		rig.Env("SEED="+key), configured(t, fmt.Sprintf("[secrets.code]\nenv = 'SEED'\ntotp = true\norigins = [%q]", site.Origin)))}

	result := b.server.RunWith(rig.M{"task": "Sign in with " + password, "steps": []rig.M{
		{"action": "fill", "target": "User", "value": "ada"},
		{"action": "fill", "target": "Password", "value": password},
		{"action": "fill", "target": "Digits", "secret": "code"},
	}}).WantCompleted()
	chrome.Want("p.value", password)
	code, asked := chrome.Eval("c.value"), b.server.Asked()
	if !totp.Validate(code, key) || len(asked) != 1 {
		t.Errorf("the code is %q, after %d questions", code, len(asked))
	}
	lacks(t, result.JSON+result.Content+strings.Join(asked, "")+b.server.Log(), "MARK", key, code)

	// It only sounded like a password, so the grant did not cover its unseen text.
	b.run(t, then(fill("User", "bo"), fill("Password hint", "my first pony"))).WantCompleted()
	contains(t, b.server.Asked()[2], "my first pony")

	chrome.Go(site.CrossSite)
	want(t, b.run(t, fill("Password", password)), "target_protected", "not_attempted")
	chrome.Want("p.value", "")
}
