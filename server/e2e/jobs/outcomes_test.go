package jobs

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"fastbrowser/server/internal/rig"
)

func TestOutcomes(t *testing.T) {
	t.Parallel()
	chrome := rig.StartChrome(t, "about:blank")
	begin := func(t *testing.T, options ...rig.Option) (*club, *rig.Server) {
		site := serveClub(t)
		chrome.Go(site.Origin + "/new")
		return site, rig.Start(t, append([]rig.Option{rig.Attach(chrome, site.Origin, site.CrossSite), rig.Answer(rig.Always("plan"))}, options...)...)
	}
	want := func(t *testing.T, site *club, server *rig.Server, questions int, members ...string) {
		t.Helper()
		if got := site.has(t); !slices.Equal(got, members) || len(server.Asked()) != questions {
			t.Errorf("the site has %q, want %q, after the questions %q", got, members, server.Asked())
		}
	}

	t.Run("rejected rows keep their reasons, and go in once they are mended", func(t *testing.T) {
		site, server := begin(t)
		result := server.RunWith(M{"steps": site.steps()[1:], "rows": applicants("Ann 422", "Bo", "Cy 200", "Di ?", "Ed")})
		r := wantRows(t, result, counts{5, 2, 0, 0})
		if got := fmt.Sprint(r.RejectedRows); result.Status != "partial" || strings.HasPrefix(result.Content, "Run") || !strings.HasPrefix(got, "[{1 That locker is taken} {3 Spind gibt es nicht} {4 Locker: ") {
			t.Errorf("got %s", result.Content)
		}
		want(t, site, server, 1, "Bo", "Ed")
		r = wantRows(t, server.RunWith(M{"resume": r.Job, "rows": applicants("Ann", "Bob", "Cy", "Di", "Ed")}).WantCompleted(), counts{5, 5, 0, 0})
		if want(t, site, server, 2, "Bo", "Ed", "Ann", "Cy", "Di"); fmt.Sprint(r.Reads) != "[{1 5 number 3} {3 5 number 4} {4 5 number 5}]" {
			t.Errorf("read %v", r.Reads)
		}
	})

	t.Run("bad cells stop the job once, and three rejections stop it too", func(t *testing.T) {
		site, server := begin(t)
		result := server.RunWith(M{"steps": site.steps(), "rows": applicants("Ann", "Bo 1 Roof", strings.Repeat("C", 21), "Di 422", "Ed 422", "Flo 422", "Gus")})
		if message := result.WantFailed("invalid_request", "verified").Error.Message; !strings.Contains(message, `Row 2: "Floor" cannot take "Roof"`) || !strings.Contains(message, "at most 20") {
			t.Errorf("got %s", message)
		}
		want(t, site, server, 1)
		resume := M{"resume": reportOf(t, result).Job}
		wantRows(t, server.RunWith(resume).WantFailed("request_failed", "verified"), counts{7, 1, 0, 1})
		wantRows(t, server.RunWith(resume), counts{7, 2, 0, 0})
		want(t, site, server, 1, "Ann", "Gus")
	})

	t.Run("a doubt is held, unless a lookup finds the record", func(t *testing.T) {
		site, server := begin(t)
		result := server.RunWith(M{"steps": append(site.steps(), site.lookup()...)[1:], "rows": applicants("Ann 502", "Bo mail", "Cy lost", "Di")})
		r := wantRows(t, result.WantFailed("request_failed", "unverified"), counts{4, 2, 1, 1})
		wantRows(t, server.RunWith(M{"resume": r.Job}), counts{4, 3, 1, 0})
		want(t, site, server, 1, "Ann", "Bo", "Di")
	})

	t.Run("a later row's record does not settle a held one", func(t *testing.T) {
		home := rig.ScratchDir(t)
		site, server := begin(t, sharedHome(home))
		steps := append(site.steps(), site.lookup()...)
		steps[len(steps)-1]["timeoutMs"] = 1000
		resume := M{"resume": reportOf(t, server.RunWith(M{"steps": steps, "rows": applicants("Ann lost", "Ann")})).Job}
		wantRows(t, server.RunWith(resume), counts{2, 1, 1, 0})
		server = rig.Start(t, rig.Attach(chrome, site.Origin), rig.Answer(rig.Always("plan")), sharedHome(home))
		wantRows(t, server.RunWith(resume), counts{2, 1, 1, 0})
	})

	t.Run("another locale than the one that was approved asks again", func(t *testing.T) {
		site, server := begin(t)
		result := server.RunWith(M{"steps": site.steps(), "rows": applicants("Ann lost", "Bo"), "locale": "en-GB"})
		server.RunWith(M{"resume": reportOf(t, result).Job, "locale": "en-US"})
		want(t, site, server, 2, "Bo")
	})

	t.Run("signed out", func(t *testing.T) {
		site, server := begin(t, rig.Answer(func(_ int, question string) string {
			return map[bool]string{true: "deny", false: "plan"}[strings.HasPrefix(question, "Your turn")]
		}))
		site.keepSignIn(server)
		site.reach = func(point string) {
			if point == "/join answered" {
				site.signOut()
			}
		}
		r := wantRows(t, server.RunWith(M{"steps": site.steps(), "rows": applicants("Ann", "Bo", "Cy")}).WantFailed("signed_out", "verified"), counts{3, 1, 0, 2})
		server.RunWith(M{"resume": r.Job, "signIn": "keeper"}).WantCompleted()
		want(t, site, server, 4, "Ann", "Bo", "Cy")
	})

	t.Run("again is said at once, even under a grant for the site", func(t *testing.T) {
		site, server := begin(t, rig.Answer(rig.Always("site")))
		args := M{"steps": site.steps(), "rows": applicants("Ann")}
		server.RunWith(args).WantCompleted()
		server.RunWith(args).WantFailed("job_exists", "not_attempted")
		args["repeats"] = "again"
		server.RunWith(args).WantCompleted()
		if want(t, site, server, 2, "Ann", "Ann"); !strings.HasPrefix(server.Asked()[1], "Enters 1 row again") {
			t.Errorf("asked %q", server.Asked())
		}
	})

	t.Run("a search leaves no record, and a save without a request does", func(t *testing.T) {
		site, server := begin(t)
		site.Page("/local", `<label>Member <input id=who></label><button onclick="out.append(' Found ' + who.value)">Search</button><button onclick="out.append(' Kept ' + who.value)">Keep</button><p id=out>`)
		for _, test := range [][3]string{{"Search", "Found", ""}, {"Search", "Found", ""}, {"Keep", "Kept", ""}, {"Keep", "Kept", "job_exists"}} {
			steps := []M{{"action": "navigate", "value": site.Origin + "/local"}, fill("Member", "{{member}}"), click(test[0], test[1]), {"action": "read"}}
			if result := server.RunWith(M{"steps": steps, "rows": applicants("Ann")}); result.Error.Code != test[2] {
				t.Errorf("%q: got %s", test, result.Content)
			}
		}
	})

	t.Run("a dialog's refusal, lines, and a cell that is part of a name", func(t *testing.T) {
		site, server := begin(t)
		site.Page("/lines", `<form method=post action=/join onsubmit="if (member.value == 'Bo') { alert('Please enter a longer name'); return false } member.value += [...this.querySelectorAll('.item')].map((i) => '+' + i.value).join('')">
<label>Member <input id=member name=member></label><button type=button onclick="this.insertAdjacentHTML('beforebegin', '<p><input class=item aria-label=Item>')">New line</button><button>Register</button></form>`)
		steps := []M{
			{"action": "navigate", "value": site.Origin + "/lines"}, fill("Member", "{{member}}"), {"action": "click", "target": "New line", "each": true},
			{"action": "fill", "target": "Item", "nth": -1, "value": "{{locker}}", "each": true}, click("Register", "Registered"),
		}
		r := wantRows(t, server.RunWith(M{"steps": steps, "key": []string{"member"}, "rows": applicants("Ann a", "Ann b", "Ann c", "Bo d", "Cy e")}), counts{3, 2, 0, 0})
		if want(t, site, server, 1, "Ann+a+b+c", "Cy+e"); fmt.Sprint(r.RejectedRows) != "[{2 Please enter a longer name}]" {
			t.Errorf("rejected %v", r.RejectedRows)
		}
		site.Page("/firms", `<table><tr><td>Acme Holdings<td><button onclick="this.after('Done')">Mark</button><tr><td>Bell<td><button onclick="this.after('Done')">Mark</button></table>`)
		chrome.Go(site.Origin + "/firms")
		unasked := rig.Start(t, rig.Attach(chrome, site.Origin), rig.Flags("--approval", "off"))
		wantRows(t, unasked.RunWith(M{"steps": []M{{"action": "click", "target": "Mark", "within": "{{member}}", "expect": M{"text": "Done", "within": "{{member}}"}}}, "rows": applicants("Acme", "Bell")}), counts{2, 1, 0, 0})
		chrome.Want("[...document.querySelectorAll('tr')].map((row) => row.textContent.includes('Done'))", "[false,true]")
	})

	t.Run("a value is passed on in a plan, and asks before it goes to another site", func(t *testing.T) {
		site, server := begin(t)
		site.Page("/card", `<p>Card <b>K 7</b> is ready. <a href="/cards/31?x">Open</a>`+clubForm("", ""))
		steps := []M{
			{"action": "navigate", "value": site.Origin + "/card"}, {"action": "read", "match": "Card * is", "as": "card"}, {"action": "read", "value": "url", "target": "Open", "match": "/cards/*", "as": "id"},
			fill("Member", "{{card}}/{{id}} {{x}}"), click("Register", "Registered"),
			{"action": "navigate", "value": site.CrossSite + "/new"}, fill("Member", "{{id}}"), click("Register", "Registered"), {"action": "read", "value": "url"},
		}
		result := server.RunWith(M{"steps": steps}).WantCompleted()
		if want(t, site, server, 3, "K 7/31 {{x}}", "31"); !strings.HasPrefix(server.Asked()[2], "This was read on another site") || len(reportOf(t, result).Reads) != 2 || !strings.Contains(result.Content, "> "+site.CrossSite+"/join") {
			t.Errorf("asked %q, and got %s", server.Asked(), result.Content)
		}
	})

	t.Run("skip stops at a field that shows all the cells to be private", func(t *testing.T) {
		site, server := begin(t)
		site.Page("/pay", `<form method=post action=/join><fieldset><legend>Payer</legend><label>Card number <input name=member></label></fieldset><button>Register</button></form>`)
		first := M{"action": "fill", "role": "textbox", "within": "Payer", "value": "{{member}}"}
		args := M{"steps": []M{{"action": "navigate", "value": site.Origin + "/pay"}, first, click("Register", "Registered")}, "rows": applicants("A-1001", "B-1002")}
		server.RunWith(args).WantCompleted()
		args["rows"], args["repeats"] = applicants("C-1003", "D-1004"), "skip"
		result := server.RunWith(args)
		if wantRows(t, result, counts{2, 0, 0, 2}); result.Error.Code != "invalid_request" {
			t.Errorf("got %s", result.Content)
		}
	})

	t.Run("a card's code is known by its field's markup", func(t *testing.T) {
		home := rig.ScratchDir(t)
		site, server := begin(t, sharedHome(home))
		site.Page("/pay", strings.Replace(clubForm("", ""), "name=member", "name=member autocomplete=cc-csc", 1))
		steps := site.steps()
		steps[0]["value"] = site.Origin + "/pay"
		wantRows(t, server.RunWith(M{"steps": steps, "rows": applicants("Q731 lost", "Q902")}), counts{2, 0, 1, 1})
		wantNowhere(t, home, "Q902")
	})

	t.Run("cards stay off the disk, and come with the rows after a restart", func(t *testing.T) {
		home := rig.ScratchDir(t)
		site, server := begin(t, sharedHome(home))
		site.Page("/pay", strings.Replace(clubForm("", ""), "name=member", "name=member autocomplete=cc-number", 1))
		steps := site.steps()
		steps[0]["value"] = site.Origin + "/pay"
		rows := applicants("4111111111111111 lost", "5555555555554444")
		result := server.RunWith(M{"steps": steps, "rows": rows})
		if wantNowhere(t, home, "55555555"); strings.Contains(result.JSON+fmt.Sprint(server.Asked()), "41111111") {
			t.Errorf("asked %q, and got %s", server.Asked(), result.JSON)
		}
		server = rig.Start(t, rig.Attach(chrome, site.Origin), rig.Answer(rig.Always("plan")), sharedHome(home))
		server.RunWith(M{"resume": reportOf(t, result).Job}).WantFailed("invalid_request", "not_attempted")
		server.RunWith(M{"resume": reportOf(t, result).Job, "rows": rows}).WantCompleted()
		want(t, site, server, 1, "5555555555554444")
		wantNowhere(t, home, "55555555")
	})
}

func TestALaunchedBrowserKeepsNoCell(t *testing.T) {
	t.Parallel()
	site := rig.Serve(t, rig.Pages{"/new": form, "/add": func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "<!doctype html>Registered") }})
	profile := rig.ScratchDir(t)
	server := rig.Start(t, rig.Flags("--headless", "--profile-dir", profile, "--allow-origin", site.Origin, "--approval", "off"))
	server.RunWith(M{"steps": (&registry{Site: site}).steps(), "rows": sheet("Zephyrine", "Quillon")}).WantCompleted()
	_ = server.Stop()
	wantNowhere(t, profile+"/Default", "Zephyrine")
}
