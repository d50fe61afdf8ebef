package proof

import (
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"fastbrowser/bridge/code"
)

const shop = "https://shop.example"

var start = time.Date(2027, 1, 1, 0, 0, 0, 0, time.UTC)

// play fills "Ann Lee" in step 1, clicks in step 2, and then has these things happen, a millisecond apart:
//
//	POST /save name=Ann+Lee   a request begins, which later lines know by its place, from 1. "page", "unsure", "later", "form" or "beacon" may lead
//	1 200                     its answer, whole. "head 200" is only the start, "302 /login" a redirect; or "cut" or "abort"
//	arrive, wait 2s, habit /poll, step 3
func play(t *testing.T, story string) Reading {
	t.Helper()
	var a Activity
	now, sent := start, 0
	a.Input(1, now, shop)
	a.Typed(1, "Name", "Ann Lee")
	a.Input(2, now, shop)
	for line := range strings.SplitSeq(story, "; ") {
		now = now.Add(time.Millisecond)
		words := append(strings.Fields(line), "", "", "")
		number, _ := strconv.Atoi(words[1])
		switch id := words[0]; {
		case id == "":
		case id == "arrive":
			a.Arrived("top", true, now)
		case id == "wait":
			d, _ := time.ParseDuration(words[1])
			now = now.Add(d)
		case id == "habit":
			a.Told("", Pending{Habits: []string{shop + words[1]}}, now)
		case id == "step":
			a.Input(number, now, shop)
		case id[0] > '9':
			sent++
			r := Request{ID: strconv.Itoa(sent), Cause: ByInput}
			if id != strings.ToUpper(id) {
				r.Kind = map[string]Kind{"form": Page, "beacon": Beacon, "script": Script}[id]
				r.Cause, words = map[string]Cause{"page": ByPage, "unsure": Unsure, "later": UnsureLater}[id], words[1:]
			}
			if r.Method, r.URL = words[0], words[1]; r.URL[0] == '/' {
				r.URL = shop + r.URL
			}
			a.Sent(r, words[2], now)
		case words[1] == "head":
			a.Answered(id, Answer{Status: 200}, now)
		case number == 0:
			a.Ended(id, map[string]Fate{"cut": Cut, "abort": Aborted, "end": Done}[words[1]], now)
		case number/100 == 3:
			a.Redirected(id, number, shop+words[2])
		default:
			a.Answered(id, Answer{Status: number}, now)
			a.Ended(id, Done, now)
		}
	}
	return Reading{lines: []string{"Saved"}, Activity: a, At: now, TakenIn: now}
}

func judgeSaved(now Reading, elapsed time.Duration) Verdict {
	return Judge(Want{Step: 2, Expect: Expect{Text: "Saved"}, Sent: true, Submits: true, Timeout: 5 * time.Second}, Reading{}, now, elapsed)
}

func TestWhichWriteDecides(t *testing.T) {
	const save = "POST /save name=Ann+Lee"
	for want, stories := range map[string][]string{
		EvidenceExpect: {
			"", save + "; 1 200", "form " + save + "; 1 303 /list; 1 200; arrive",
			save + "; 1 head; 1 abort", save + "; 1 head; form GET /list; 2 200; arrive",
			save + "; 1 302 /list; 1 abort", save + "; 1 302 /list; 1 head; form GET /list; 2 200; arrive",
			save + "; 1 503; " + save + "; 2 200",
			"DELETE /row; 1 401; POST /token; 2 200; DELETE /row; 3 204",
			"POST /open; 1 500; " + save + "; 2 200",
			"POST /metrics; 1 503; DELETE /row; 2 200",
			"DELETE /row; 1 200; POST /live; 2 501",
			"POST https://other.example/x; 1 500",
			"page POST /poll; 1 503", "page POST /poll", "habit /poll; unsure POST /poll", "unsure POST /poll; 1 503; unsure POST /poll",
			"unsure POST /poll; 1 503; DELETE /row; 2 200", "beacon POST /seen; 1 cut",
			`POST /graphql {"query":"query{a}"}; 1 500`,
			"form POST /logout; 1 302 /login; 1 200; arrive",
			"form " + save + "; 1 200; arrive; POST /visit; 2 500",
			save + "; 1 200; GET /stream; wait 3s",
		},
		code.RequestFailed: {
			save + "; 1 401", save + "; 1 422", save + "; 1 500", save + "; 1 cut", save + "; 1 abort", save + "; arrive",
			save + "; 1 head; 1 cut", save + "; 1 head; wait 1s; 1 abort", save + "; form GET /list; 1 head; 2 200; arrive",
			save + "; 1 302 /users/sign_in; 1 200", save + "; 1 302 /door; 1 401",
			save + "; form GET /list; 1 302 /door; 1 head; 2 200; arrive", save + "; 1 302 /door; form GET /list; 2 200; arrive",
			`POST https://api.other.example/x {"name":"Ann\u0020Lee"}; 1 500`,
			"POST /open; 1 200; " + save + "; 2 500",
			`POST /rpc {"method":"party.search","q":"Ann"}; 1 200; POST /rpc {"id":2,"method":"party.delete"}; 2 500`,
			`POST /rpc {"method":"log"}; 1 200; POST /rpc {"method":"get_or_create","name":"Ann\u0020Lee"}; 2 500`,
			"POST /csrf; 1 200; DELETE /row; 2 500",
			"POST /api a; 1 500; POST /api b; 2 200",
			"habit /api; POST /api; 1 500", "later POST /poll; 1 200; DELETE /row; 2 422",
			"page " + save + "; 1 500",
			"POST /check name=Ann+Lee; 1 200; " + save + "; 2 500",
		},
		notYet:                          {save, save + "; 1 head", "GET /token", "GET https://auth.example/token; wait 3s", save + "; 1 200; GET /list", "arrive; script GET /app.js; wait 3s"},
		"not yet " + code.RequestFailed: {save + "; 1 401; GET /token"},
	} {
		for _, story := range stories {
			if v := judgeSaved(play(t, story), 0); summary(v) != want {
				t.Errorf("%q: got %q (%v), want %q", story, summary(v), v.Err, want)
			}
		}
	}
}

func TestWhatStandsWhenTheTimeIsUp(t *testing.T) {
	for story, stands := range map[string]bool{
		"POST /save name=Ann+Lee": false, "POST /save name=Ann+Lee; 1 head": false, "GET /token": false,
		"arrive; script GET /app.js": true, "POST https://other.example/x": true,
	} {
		if v := judgeSaved(play(t, story), time.Minute); v.Verified != stands || stands && v.Note == "" {
			t.Errorf("%q: verified is %v, with the error %v and the note %q", story, v.Verified, v.Err, v.Note)
		}
	}
}

func TestALateFailureDisprovesTheStepThatBeganIt(t *testing.T) {
	v := Settled(Want{Step: 3, Sent: true, Timeout: time.Second}, Reading{}, play(t, "POST /save name=Ann+Lee; step 3; 1 500"), 0)
	if !slices.Equal(v.Disproved, []int{2, 1}) || !strings.Contains(v.Err.Error(), "step 2") {
		t.Errorf("got %v, with %v", v.Disproved, v.Err)
	}
}

func TestWhichTimersAreWaitedFor(t *testing.T) {
	opens, saves := Want{Expect: Expect{Control: "Edit"}}, Want{Expect: Expect{Text: "Saved"}}
	last := opens
	last.Last = true
	for name, c := range map[string]struct {
		want  Want
		timer Timer
		waits bool
	}{
		"a debounce":                 {saves, Timer{DelayMs: 1800}, true},
		"a toast's life":             {saves, Timer{DelayMs: 4000, DueMs: 10}, false},
		"the page's own":             {saves, Timer{Own: true, DelayMs: 100}, false},
		"a menu's transition":        {opens, Timer{DelayMs: 300}, false},
		"a post-back":                {opens, Timer{}, true},
		"a transition, at run's end": {last, Timer{DelayMs: 300}, true},
	} {
		now := play(t, "")
		now.controls, now.timers = 1, []Timer{c.timer}
		c.want.Step, c.want.Sent, c.want.Timeout = 2, true, 5*time.Second
		if v := Judge(c.want, Reading{}, now, 0); v.Verified == c.waits {
			t.Errorf("%s: verified is %v (%v)", name, v.Verified, v.Err)
		}
	}
}

func TestAWaitEndsEarlyOnlyWithNothingPending(t *testing.T) {
	for name, c := range map[string]struct {
		story  string
		change func(*Reading)
		isIdle bool
	}{
		"nothing":                {"wait 2s", func(*Reading) {}, true},
		"a timer after the time": {"wait 2s", func(r *Reading) { r.timers = []Timer{{Own: true, DelayMs: 60_000, DueMs: 58_000}} }, true},
		"the page's own timer":   {"wait 2s", func(r *Reading) { r.timers = []Timer{{Own: true, DelayMs: 3000, DueMs: 1000}} }, false},
		"timers nobody saw":      {"wait 2s", func(r *Reading) { r.unseenEver = true }, false},
		"a busy worker":          {"wait 2s", func(r *Reading) { r.BusyWorker = true }, false},
		"a long poll":            {"page GET /poll; wait 2s", func(*Reading) {}, false},
		"a fresh answer":         {"GET /list; wait 2s; 1 200", func(*Reading) {}, false},
	} {
		now := play(t, c.story)
		now.stillFor = Patience
		if c.change(&now); now.IsIdle(3*time.Second) != c.isIdle {
			t.Errorf("%s: idle is %v", name, !c.isIdle)
		}
	}
}

func TestARequestCarriesATextInAnyEncoding(t *testing.T) {
	text := typed{}.with(1, "Name", []string{`Zoë & "Co" + 5%`})
	for body, carries := range map[string]bool{
		`Zoë & "Co" + 5%`: true, `n=Zo%C3%AB+%26+%22Co%22+%2B+5%25`: true, `{"n":"Zo\u00eb \u0026 \"Co\" + 5%"}`: true,
		`{"n":"<p>Zoë &amp; &quot;Co&quot; + 5%</p>"}`: true, `n=Zoe`: false,
	} {
		if got := text.carriedBy(body); (len(got) > 0) != carries {
			t.Errorf("%s: got %v", body, got)
		}
	}
}
