package proof

import (
	"cmp"
	"strings"
	"testing"
	"time"
)

func sign(kind string, lines ...string) []Sign { return []Sign{{kind, lines, true}} }

func TestSignsOfTrouble(t *testing.T) {
	const saved = "POST /save name=Ann+Lee; 1 200"
	name, news := Expect{Text: "Ann Lee"}, Expect{Text: "Saved"}
	for title, c := range map[string]struct {
		expect      Expect
		story, url  string
		before, now []Sign
		// lines are those outside the signs.
		lines   []string
		endsRow bool
		// says begins the error, if one is right.
		says string
	}{
		"good news in an alert":       {expect: name, story: saved, now: sign(signPlain, "Ann Lee was added")},
		"a count of no errors":        {expect: news, story: saved, now: sign(signPlain, "Saved: 12 rows, 0 failed")},
		"an error that was there":     {expect: news, story: saved, before: sign(signError, "Licence expired"), now: sign(signError, "Licence expired"), lines: []string{"Saved"}},
		"an error that is expected":   {expect: Expect{Text: "Name is required"}, story: saved, now: sign(signError, "Name is required")},
		"a red line in a new dialog":  {expect: Expect{Text: "Delete order"}, now: sign(signError, "This is for good"), lines: []string{"Delete order"}},
		"a warning beside the record": {expect: name, story: saved, now: sign(signWarning, "Ann Lee has no phone"), lines: []string{"Ann Lee"}},
		"a question that is expected": {expect: Expect{Text: "Are you sure"}, now: sign(signQuestion, "Are you sure?")},
		"signing out":                 {expect: Expect{URL: "/login"}, story: "form POST /logout; 1 302 /login; 1 200", url: "/login", now: sign(signSignIn, "Password")},

		"an error that has the name":  {expect: name, now: sign(signError, "Ann Lee: no"), says: `The page says "Ann Lee: no"`},
		"known only by its words":     {expect: name, story: saved, now: sign(signPlain, "Something went wrong"), lines: []string{"Ann Lee"}, says: "The page says"},
		"in a line with no marks":     {expect: name, lines: []string{"Ann Lee could not be saved"}, says: "The input was sent"},
		"a duplicate warning":         {expect: name, story: saved, now: sign(signWarning, "Ann Lee is a customer"), says: "The page says"},
		"a question with the name":    {expect: name, now: sign(signQuestion, "Merge", "Ann Lee"), says: "The page asks"},
		"a word of an error":          {expect: news, story: saved, now: sign(signError, "There was an error as the record was being saved"), says: "The page says"},
		"a field that is now invalid": {expect: news, story: saved, now: sign(signInvalid, "Name"), lines: []string{"Saved"}, says: `The field "Name"`},
		"a row that ends on a dialog": {expect: news, now: sign(signQuestion, "Saved. Send it too?"), endsRow: true, says: "The page asks"},
		"an absence on a sign-in":     {expect: Expect{TextGone: "Row"}, now: sign(signSignIn, "Password"), says: "The page asks for a sign-in"},
		"an address in its query":     {expect: Expect{URL: "contacts"}, url: "/sso?next=contacts", says: "The input was sent"},
		"a sign-in after a write":     {expect: news, story: saved, now: sign(signSignIn, "Password"), lines: []string{"Saved"}, says: "The page asks for a sign-in"},
	} {
		before := Reading{URL: shop + "/new", textGone: present}
		before.AddTop(Showing{Signs: append([]Sign{}, c.before...)})
		now := play(t, c.story)
		now.URL, now.lines, now.signs, now.textGone = shop+cmp.Or(c.url, "/new"), c.lines, c.now, absent
		for _, s := range c.now {
			now.lines = append(now.lines, s.Lines...)
		}
		v := Judge(Want{Step: 2, Expect: c.expect, Sent: true, Submits: true, Last: true, EndsRow: c.endsRow, Timeout: time.Second}, before, now, 0)
		if v.Verified != (c.says == "") || v.Err != nil && !strings.HasPrefix(v.Err.Error(), c.says) {
			t.Errorf("%s: verified is %v, with the error %v", title, v.Verified, v.Err)
		}
	}
}

func TestAMessageThatWentWasShownUnlessItWasTakenBack(t *testing.T) {
	const save = "POST /save name=Ann+Lee"
	type look struct {
		story, shows string
		marked       bool
	}
	for name, c := range map[string]struct {
		text     string
		looks    []look
		verified bool
	}{
		"by itself":            {"Saved", []look{{"", "Saved", false}, {"wait 1s", "", false}}, true},
		"after its answer":     {"Saved", []look{{save + "; 1 200; wait 10ms", "Saved", false}, {save + "; 1 200; wait 200ms", "", false}}, true},
		"as its answer came":   {"Saved", []look{{save, "Saved", true}, {save + "; wait 1s; 1 200", "", false}}, false},
		"before its write":     {"Saved", []look{{"", "Saved", true}, {"wait 1s", "", false}, {"wait 2s; " + save + "; 1 200", "", false}}, false},
		"for other words":      {"Saved", []look{{"", "Saved", true}, {"wait 1s", "On second thoughts", true}}, false},
		"beside a clock":       {"Saved", []look{{"", "Saved", true}, {"wait 1s", "12:00:01", false}}, true},
		"a toast with a name":  {"Ann Lee", []look{{"", "Ann Lee added", true}, {"wait 1s", "", false}}, true},
		"a record with a name": {"Ann Lee", []look{{"", "Ann Lee", false}, {"wait 1s", "", false}}, false},
	} {
		w, before := Want{Step: 2, Expect: Expect{Text: c.text}, Sent: true, Submits: true, Timeout: time.Second}, Reading{Baseline: Baseline{known: true}}
		var history History
		var now Reading
		for _, l := range c.looks {
			now = play(t, l.story)
			now.lines, now.signs = []string{l.shows}, []Sign{{signPlain, []string{l.shows}, l.marked}}
			history.Add(w, before, now)
		}
		now.History = history
		if v := Judge(w, before, now, 0); v.Verified != c.verified {
			t.Errorf("%s: verified is %v (%v)", name, v.Verified, v.Err)
		}
	}
}

func TestAToastOutlastsItsAnswerOnlyOnceThePageHasTakenThatIn(t *testing.T) {
	const answered = "POST /save name=Ann+Lee; wait 1s; 1 200; "
	for _, isTakenIn := range []bool{true, false} {
		w, before := Want{Step: 2, Expect: Expect{Text: "Saved"}, Sent: true, Submits: true, Timeout: time.Second}, Reading{Baseline: Baseline{known: true}}
		last, now := play(t, answered+"wait 5ms"), play(t, answered+"wait 40ms")
		last.timers, now.lines = []Timer{{DelayMs: 1200, DueMs: 30}}, nil
		if !isTakenIn {
			last.TakenIn = start
		}
		var history History
		for _, reading := range []Reading{play(t, "POST /save name=Ann+Lee"), last, now} {
			history.Add(w, before, reading)
		}
		now.History = history
		if v := Judge(w, before, now, 0); v.Verified != isTakenIn {
			t.Errorf("taken in is %v, and verified is %v (%v)", isTakenIn, v.Verified, v.Err)
		}
	}
}

func TestAnAddressEndsAtASegment(t *testing.T) {
	for pair, matches := range map[string]bool{
		"/customers/1 /customers/1": true, "/customers/1/edit /customers/1": true, "/customers/1?tab=2 /customers/1": true, "/customers/17 /customers/": true,
		"/customers/17 /customers/1": false, "/customers/17 " + shop + "/customers/1": false, "/customers/17 customers/1": false, "/doneish /done": false,
		"/list?id=17 /list?id=1": false, "/list?id=17 id=1": false, "/list?id=1&b=2 /list?id=1": true, "/checkout-done done": true,
	} {
		if address, want, _ := strings.Cut(pair, " "); urlMatches(shop+address, want) != matches {
			t.Errorf("%s matches %s: got %v", address, want, !matches)
		}
	}
}
