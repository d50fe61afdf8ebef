package bridge

import (
	"errors"
	"testing"
	"time"

	"fastbrowser/bridge/code"
	"fastbrowser/bridge/internal/script"
	"fastbrowser/bridge/internal/tabs"
)

type judged struct {
	name        string
	want        want
	before, now reading
	elapsed     time.Duration
	// verdict is the evidence of a success, or else the code, after "not yet " unless it is final.
	verdict string
}

const notYet = "not yet " + code.NotMet

func summary(v verdict) string {
	refused, failed := errors.AsType[*Error](public(v.err))
	switch {
	case !failed:
		return v.evidence
	case v.final:
		return refused.Code
	}
	return "not yet " + refused.Code
}

func runTrials(t *testing.T, trials []judged) {
	for _, tc := range trials {
		t.Run(tc.name, func(t *testing.T) {
			tc.want.timeout = 5 * time.Second
			v := judge(tc.want, tc.before, tc.now, tc.elapsed)
			if got := summary(v); got != tc.verdict {
				t.Errorf("got %q (%v), want %q", got, v.err, tc.verdict)
			}
			if v.verified != (v.err == nil && !tc.want.Change) {
				t.Errorf("verified is %v with the error %v", v.verified, v.err)
			}
		})
	}
}

func clicked(e Expect) want { return want{Expect: e, sent: true, aimed: true, submits: true} }

func filled(e Expect) want {
	return want{Expect: e, sent: true, own: &script.Outcome{Text: new("Ada")}, evidence: evidenceValue}
}

func showing(lines ...string) reading { return reading{lines: lines} }

func TestJudgingAClick(t *testing.T) {
	saved, gone := clicked(Expect{Text: "Saved"}), clicked(Expect{TextGone: "Row"})
	seen, nextPage := reading{textGone: present}, &tabs.Frame{}
	moved := clicked(Expect{URL: "/b"})
	runTrials(t, []judged{
		{name: "the text appears", want: saved, now: showing("Saved at noon"), verdict: evidenceExpect},
		{name: "only a longer word appears", want: saved, now: showing("Unsaved"), verdict: notYet},
		{name: "the click missed", want: saved, now: reading{lines: []string{"Saved"}, own: &script.Verified{}}, verdict: code.Stale},
		{name: "a field was spoiled", want: saved, now: reading{own: &script.Verified{Landed: true, Spoiled: "Sum"}}, verdict: code.ValueMismatch},
		{name: "one member of two", want: clicked(Expect{Text: "Saved", Control: "Undo"}), now: showing("Saved"), verdict: notYet},

		{name: "the text goes", want: gone, before: seen, now: reading{textGone: absent}, verdict: evidenceExpect},
		{name: "unread is not gone", want: gone, before: seen, verdict: notYet},
		{name: "a frame is unread", want: gone, before: seen, now: reading{textGone: absent, partial: true}, verdict: notYet},
		{name: "seen to go beside many frames", want: gone, before: seen, now: reading{textGone: absent, crowded: true}, verdict: evidenceExpect},
		{name: "never seen among many frames", want: want{Expect: gone.Expect}, now: reading{textGone: absent, crowded: true}, verdict: code.NotMet},
		{name: "the page is leaving", want: gone, before: seen, now: reading{textGone: absent, navigating: true}, verdict: notYet},
		{name: "the next page is loading", want: gone, before: seen, now: reading{textGone: absent, page: nextPage, readyState: "interactive"}, verdict: notYet},
		{name: "the next page is an error", want: gone, before: seen, now: reading{textGone: absent, page: nextPage, readyState: "complete", status: 404}, verdict: code.NotMet},
		{name: "a spinner has its place", want: gone, before: seen, now: reading{textGone: absent, spinners: 1}, verdict: notYet},

		{name: "a router has set only the address", want: moved, before: reading{url: "http://h/a"}, now: reading{url: "http://h/b"}, verdict: notYet},
		{name: "and then drawn", want: moved, before: reading{url: "http://h/a"}, now: reading{url: "http://h/b", signature: 1}, verdict: evidenceExpect},
		{name: "a pop-up is loading", want: saved, now: reading{lines: []string{"Saved"}, popup: true, readyState: "loading"}, verdict: notYet},
		{name: "no download", want: clicked(Expect{Download: "a"}), verdict: notYet},
		{name: "a download", want: clicked(Expect{Download: "a"}), now: reading{download: "a.csv"}, verdict: evidenceExpect},
		{name: "still changing", want: clicked(Expect{Change: true}), now: reading{history: history{changed: true}}, verdict: notYet},
		{name: "changed and quiet", want: clicked(Expect{Change: true}), now: reading{history: history{changed: true, quietFor: quietTime}}, verdict: evidenceChanged},
		{name: "a navigation to an error", want: want{loads: true}, now: reading{status: 500}, verdict: code.NavigationFailed},
	})
}

func TestJudgingAFill(t *testing.T) {
	holds, differs, left := &script.Verified{Holds: true}, &script.Verified{Shows: new("Eve")}, &script.Verified{Gone: true}
	plain, last := filled(Expect{}), filled(Expect{})
	last.last = true
	runTrials(t, []judged{
		{name: "it holds", want: plain, now: reading{own: holds}, verdict: evidenceValue},
		{name: "it may yet reformat", want: plain, now: reading{own: differs}, verdict: "not yet " + code.ValueMismatch},
		{name: "it has had its time", want: plain, now: reading{own: differs}, elapsed: 2 * reformatTime, verdict: code.ValueMismatch},
		{name: "it has left unread", want: plain, now: reading{own: left}, elapsed: 2 * reformatTime, verdict: code.NotMet},
		{name: "it held and then left", want: plain, now: reading{own: left, history: history{held: true}}, verdict: evidenceValue},
		{name: "a new text proves it", want: filled(Expect{Text: "Found"}), now: showing("Found"), verdict: evidenceExpect},
		{name: "an old text does not", want: filled(Expect{Text: "Found"}), before: showing("Found"), now: showing("Found"), verdict: notYet},
		{name: "the last is read again", want: last, now: reading{own: holds}, verdict: notYet},
		{name: "and has stayed", want: last, now: reading{own: holds, history: history{rendered: true}}, verdict: evidenceValue},
		{name: "but wiped an earlier one", want: last, now: reading{own: holds, lost: "City"}, verdict: code.ValueMismatch},
	})
}

func TestJudgingADialog(t *testing.T) {
	says := func(message string) reading { return reading{paused: true, lines: []string{message}} }
	answered := func(e Expect) want { return want{Expect: e, sent: true, submits: true} }
	prompt := says("Your name?")
	prompt.own = &script.Verified{Holds: true}
	runTrials(t, []judged{
		{name: "its message", want: clicked(Expect{Text: "Pay 5"}), now: says("Pay 5 now?"), verdict: evidenceExpect},
		{name: "another amount", want: clicked(Expect{Text: "Pay 5"}), now: says("Pay 5.99 now?"), verdict: code.DialogOpen},
		{name: "it hides no absence", want: clicked(Expect{TextGone: "Row"}), before: reading{textGone: present}, now: says("Sure?"), verdict: code.DialogOpen},
		{name: "it proves no fill", want: filled(Expect{Text: "Sure"}), now: says("Sure?"), verdict: code.DialogOpen},
		{name: "a prompt's fill", want: filled(Expect{}), now: prompt, verdict: evidenceValue},
		{name: "with an expect that is false", want: filled(Expect{Text: "Saved"}), now: prompt, verdict: code.DialogOpen},
		{name: "OK, and new text", want: answered(Expect{Text: "Done"}), now: showing("Done"), verdict: evidenceExpect},
		{name: "OK, and old text", want: answered(Expect{Text: "Done"}), before: showing("Done"), now: showing("Done"), verdict: notYet},
		{name: "OK, and the text once more", want: answered(Expect{Text: "Done"}), before: showing("Done"), now: showing("Done", "Done"), verdict: evidenceExpect},
		{name: "OK, and what was never there", want: answered(Expect{TextGone: "Row"}), before: reading{textGone: absent}, now: reading{textGone: absent}, verdict: notYet},
		{name: "OK, on a page never read", want: answered(Expect{TextGone: "Row"}), now: reading{textGone: absent}, verdict: notYet},
	})
}

func TestJudgingAfterWritesAndTimers(t *testing.T) {
	saved, gone := clicked(Expect{Text: "Saved"}), clicked(Expect{TextGone: "Row"})
	seen, late := reading{textGone: present}, 5*time.Second
	after := func(w write) reading { return reading{lines: []string{"Saved"}, textGone: absent, writes: []write{w}} }
	timed := reading{lines: []string{"Saved"}, history: history{timers: true}}
	idle := saved
	idle.endsIdle = true
	runTrials(t, []judged{
		{name: "no answer yet", want: saved, now: after(write{}), verdict: notYet},
		{name: "new text outlasts the wait", want: saved, now: after(write{}), elapsed: late, verdict: evidenceExpect},
		{name: "an absence does not", want: gone, before: seen, now: after(write{}), elapsed: late, verdict: notYet},
		{name: "just answered", want: saved, now: after(write{status: 200}), verdict: notYet},
		{name: "answered", want: saved, now: after(write{status: 200, age: takeInTime}), verdict: evidenceExpect},
		{name: "refused, and may be undone", want: gone, before: seen, now: after(write{status: 409, age: takeInTime}), verdict: notYet},
		{name: "refused, and not undone", want: saved, now: after(write{status: 409, age: undoTime}), verdict: evidenceExpect},
		{name: "a server error", want: saved, now: after(write{status: 502, age: time.Second}), verdict: code.RequestFailed},
		{name: "a network error", want: saved, now: after(write{failed: true, age: time.Second}), verdict: code.RequestFailed},
		{name: "a timer is set", want: saved, now: timed, verdict: notYet},
		{name: "and has had its moment", want: saved, now: timed, elapsed: timerTime, verdict: evidenceExpect},
		{name: "idle", want: idle, now: reading{idleFor: idleTime}, elapsed: idleTime, verdict: code.NotMet},
		{name: "idle, but told to wait", want: saved, now: reading{idleFor: idleTime}, elapsed: idleTime, verdict: notYet},
	})
}
