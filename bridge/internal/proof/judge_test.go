package proof

import (
	"errors"
	"testing"
	"time"

	"fastbrowser/bridge/code"
	"fastbrowser/bridge/internal/refusal"
)

type judged struct {
	name        string
	want        Want
	before, now Reading
	elapsed     time.Duration
	// verdict is the evidence of a success, or else the code, after "not yet " unless it is final.
	verdict string
}

const notYet = "not yet " + code.NotMet

func summary(v Verdict) string {
	refused, failed := errors.AsType[*refusal.Error](v.Err)
	switch {
	case !failed:
		return v.Evidence
	case v.Final:
		return refused.Code
	}
	return "not yet " + refused.Code
}

func runTrials(t *testing.T, trials []judged) {
	for _, tc := range trials {
		t.Run(tc.name, func(t *testing.T) {
			tc.want.Timeout = 5 * time.Second
			v := Judge(tc.want, tc.before, tc.now, tc.elapsed)
			if got := summary(v); got != tc.verdict {
				t.Errorf("got %q (%v), want %q", got, v.Err, tc.verdict)
			}
			if v.Verified != (v.Err == nil && !tc.want.Change) {
				t.Errorf("verified is %v with the error %v", v.Verified, v.Err)
			}
		})
	}
}

func clicked(e Expect) Want { return Want{Step: 1, Expect: e, Sent: true, Aimed: true, Submits: true} }

func filled(e Expect) Want {
	return Want{Step: 1, Expect: e, Sent: true, Own: &Own{Text: new("Ada")}, Evidence: EvidenceValue}
}

func showing(lines ...string) Reading { return Reading{lines: lines} }

func TestJudgingAClick(t *testing.T) {
	saved, gone := clicked(Expect{Text: "Saved"}), clicked(Expect{TextGone: "Row"})
	seen, nextPage := Reading{textGone: present}, Document{Serial: 2}
	moved := clicked(Expect{URL: "/b"})
	runTrials(t, []judged{
		{name: "the text appears", want: saved, now: showing("Saved at noon"), verdict: EvidenceExpect},
		{name: "only a longer word appears", want: saved, now: showing("Unsaved"), verdict: notYet},
		{name: "the click missed", want: saved, now: Reading{lines: []string{"Saved"}, Own: &Seen{}}, verdict: code.Stale},
		{name: "a field was spoiled", want: saved, now: Reading{Own: &Seen{Landed: true, Spoiled: "Sum"}}, verdict: code.ValueMismatch},
		{name: "one member of two", want: clicked(Expect{Text: "Saved", Control: "Undo"}), now: showing("Saved"), verdict: notYet},

		{name: "the text goes", want: gone, before: seen, now: Reading{textGone: absent}, verdict: EvidenceExpect},
		{name: "unread is not gone", want: gone, before: seen, verdict: notYet},
		{name: "a frame is unread", want: gone, before: seen, now: Reading{textGone: absent, Partial: true}, verdict: notYet},
		{name: "seen to go beside many frames", want: gone, before: seen, now: Reading{textGone: absent, Crowded: true}, verdict: EvidenceExpect},
		{name: "never seen among many frames", want: Want{Expect: gone.Expect}, now: Reading{textGone: absent, Crowded: true}, verdict: code.NotMet},
		{name: "the page is leaving", want: gone, before: seen, now: Reading{textGone: absent, Navigating: true}, verdict: notYet},
		{name: "the next page is loading", want: gone, before: seen, now: Reading{textGone: absent, Page: nextPage, readyState: "interactive"}, verdict: notYet},
		{name: "the next page is an error", want: gone, before: seen, now: Reading{textGone: absent, Page: nextPage, readyState: "complete", status: 404}, verdict: code.NotMet},
		{name: "a spinner has its place", want: gone, before: seen, now: Reading{textGone: absent, spinners: 1}, verdict: notYet},

		{name: "a router has set only the address", want: moved, before: Reading{URL: "http://h/a"}, now: Reading{URL: "http://h/b"}, verdict: notYet},
		{name: "and then drawn", want: moved, before: Reading{URL: "http://h/a"}, now: Reading{URL: "http://h/b", signature: 1}, verdict: EvidenceExpect},
		{name: "a pop-up is loading", want: saved, now: Reading{lines: []string{"Saved"}, Popup: true, readyState: "loading"}, verdict: notYet},
		{name: "no download", want: clicked(Expect{Download: "a"}), verdict: notYet},
		{name: "a download", want: clicked(Expect{Download: "a"}), now: Reading{Download: "a.csv"}, verdict: EvidenceExpect},
		{name: "nothing has changed", want: clicked(Expect{Change: true}), verdict: notYet},
		{name: "changed", want: clicked(Expect{Change: true}), now: Reading{History: History{changed: true}}, verdict: EvidenceChanged},
		{name: "a navigation to an error", want: Want{Loads: true}, now: Reading{status: 500}, verdict: code.NavigationFailed},
	})
}

func TestJudgingAFill(t *testing.T) {
	holds, differs, left := &Seen{Holds: true}, &Seen{Shows: new("Eve")}, &Seen{Gone: true}
	plain, last := filled(Expect{}), filled(Expect{})
	last.Last = true
	runTrials(t, []judged{
		{name: "it holds", want: plain, now: Reading{Own: holds}, verdict: EvidenceValue},
		{name: "it may yet reformat", want: plain, now: Reading{Own: differs}, verdict: "not yet " + code.ValueMismatch},
		{name: "it has had its time", want: plain, now: Reading{Own: differs}, elapsed: 2 * Moment, verdict: code.ValueMismatch},
		{name: "it has left unread", want: plain, now: Reading{Own: left}, elapsed: 2 * Moment, verdict: code.NotMet},
		{name: "it held and then left", want: plain, now: Reading{Own: left, History: History{Held: true}}, verdict: EvidenceValue},
		{name: "a new text proves it", want: filled(Expect{Text: "Found"}), now: showing("Found"), verdict: EvidenceExpect},
		{name: "an old text does not", want: filled(Expect{Text: "Found"}), before: showing("Found"), now: showing("Found"), verdict: notYet},
		{name: "the last is read again", want: last, now: Reading{Own: holds}, verdict: notYet},
		{name: "and has stayed", want: last, now: Reading{Own: holds, TakenIn: start}, verdict: EvidenceValue},
		{name: "but wiped an earlier one", want: last, now: Reading{Own: holds, Lost: "City"}, verdict: code.ValueMismatch},
	})
}

func TestJudgingADialog(t *testing.T) {
	says := func(message string) Reading { return Reading{Paused: true, lines: []string{message}} }
	answered := func(e Expect) Want { return Want{Step: 1, Expect: e, Sent: true, Submits: true} }
	prompt := says("Your name?")
	prompt.Own = &Seen{Holds: true}
	runTrials(t, []judged{
		{name: "its message", want: clicked(Expect{Text: "Pay 5"}), now: says("Pay 5 now?"), verdict: EvidenceExpect},
		{name: "another amount", want: clicked(Expect{Text: "Pay 5"}), now: says("Pay 5.99 now?"), verdict: code.DialogOpen},
		{name: "it hides no absence", want: clicked(Expect{TextGone: "Row"}), before: Reading{textGone: present}, now: says("Sure?"), verdict: code.DialogOpen},
		{name: "it proves no fill", want: filled(Expect{Text: "Sure"}), now: says("Sure?"), verdict: code.DialogOpen},
		{name: "a prompt's fill", want: filled(Expect{}), now: prompt, verdict: EvidenceValue},
		{name: "with an expect that is false", want: filled(Expect{Text: "Saved"}), now: prompt, verdict: code.DialogOpen},
		{name: "OK, and new text", want: answered(Expect{Text: "Done"}), now: showing("Done"), verdict: EvidenceExpect},
		{name: "OK, and old text", want: answered(Expect{Text: "Done"}), before: showing("Done"), now: showing("Done"), verdict: notYet},
		{name: "OK, and the text once more", want: answered(Expect{Text: "Done"}), before: showing("Done"), now: showing("Done", "Done"), verdict: EvidenceExpect},
		{name: "OK, and what was never there", want: answered(Expect{TextGone: "Row"}), before: Reading{textGone: absent}, now: Reading{textGone: absent}, verdict: notYet},
		{name: "OK, on a page never read", want: answered(Expect{TextGone: "Row"}), now: Reading{textGone: absent}, verdict: notYet},
	})
}
