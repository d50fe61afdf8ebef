package proof

import (
	"cmp"
	"fmt"
	"slices"

	"fastbrowser/bridge/code"
	"fastbrowser/bridge/internal/refusal"
)

// How each member of an Expect is read, before the input and after it.

// longestQuote is how many characters of a line an error repeats.
const longestQuote = 160

func quote(line string) string { return fmt.Sprintf("%q", refusal.Clip(line, longestQuote)) }

func (e Expect) where() string {
	if e.Within == "" {
		return ""
	}
	return fmt.Sprintf(" within %q", e.Within)
}

// linesStating are those that prove the expected text.
func (t trial) linesStating() []string { return t.outsideTrouble(t.now.linesWith(t.Text)) }

func (t trial) isSaidMoreOften() bool { return len(t.linesStating()) > len(t.before.linesWith(t.Text)) }

// unmet names the first member that does not hold now, and says what was seen instead.
func (t trial) unmet(before Reading) string {
	e, now := t.Expect, t.now
	// "web-1" has gone though "web-1-old" stays, but only if it was there as a name of its own.
	stays := now.textGone != absent && (!now.onlyInLongerName || !now.wasWhole)
	switch {
	case e.URL != "" && !urlMatches(now.URL, e.URL) && !hasSegments(now.URL, e.URL):
		return fmt.Sprintf("the URL does not match %q", e.URL)
	case e.URL != "" && !urlMatches(now.URL, e.URL) && hasSegments(before.URL, e.URL):
		return fmt.Sprintf("the URL has %q only where it did before, which proves nothing", e.URL)
	case e.Text != "" && len(t.linesStating()) == 0 && !t.wasShown():
		return t.whyNotStated()
	case e.TextGone != "" && stays:
		return fmt.Sprintf("the text %q is still shown%s", e.TextGone, e.where())
	case e.ControlGone != "" && now.controlGone != absent:
		return fmt.Sprintf("a control named %q is still there%s", e.ControlGone, e.where())
	case e.Infer:
		return ""
	}
	return e.controlUnmet(before, now)
}

func (t trial) whyNotStated() string {
	switch i := slices.IndexFunc(t.now.lines, NewPhrase(t.Text).IsIn); {
	case len(t.now.linesWith(t.Text)) > 0:
		return fmt.Sprintf("the text %q is only what was typed, repeated in %s", t.Text, quote(t.now.linesWith(t.Text)[0]))
	case i >= 0:
		return fmt.Sprintf("the text %q is only denied%s, in %s", t.Text, t.where(), quote(t.now.lines[i]))
	case t.now.inLongerName != "":
		return fmt.Sprintf("the text %q is only the start of a longer name, in %s", t.Text, quote(t.now.inLongerName))
	case t.now.hasGone() && !t.now.takenBack && len(t.writes()) > 0:
		return fmt.Sprintf("the text %q had gone before anything was sent to the site", t.Text)
	case t.now.takenBack:
		return fmt.Sprintf("the text %q was shown, and then taken back", t.Text)
	}
	return fmt.Sprintf("the text %q is not shown%s", t.Text, t.where())
}

func (e Expect) controlUnmet(before, now Reading) string {
	name, where, needed := e.Control, e.where(), 1
	switch {
	case e.Enables != nil:
		name, where, needed = e.Enables.Name, ", as the next step needs,", e.Enables.needed(before)
	case name == "":
		return ""
	case e.Count != nil && (now.controls != *e.Count || now.control == unknown):
		return fmt.Sprintf("%d operable controls%s are named %q, not %d", now.controls, where, name, *e.Count)
	case e.Count != nil:
		return ""
	}
	switch {
	case now.controls >= needed:
		return ""
	case now.controls > 0:
		return fmt.Sprintf("no further control%s is named %q", where, name)
	case now.unusable != "":
		return fmt.Sprintf("the control %q is there but %s", name, now.unusable)
	}
	return fmt.Sprintf("no operable control%s is named %q", where, name)
}

// needed is how many such controls there must be. One that is counted from the end must be new.
func (n *Enabled) needed(before Reading) int {
	if n.Nth < 0 {
		return max(before.controls+1, -n.Nth)
	}
	return max(1, n.Nth)
}

// isProvableFrom reports whether some member did not hold before the input. An absence counts only of what was seen.
func (e Expect) isProvableFrom(before Reading) bool {
	return e.Change || e.Infer || e.Download != "" ||
		e.State != "" && !slices.Contains(before.State, e.State) ||
		e.URL != "" && !urlMatches(before.URL, e.URL) ||
		e.Text != "" && len(before.linesWith(e.Text)) == 0 ||
		e.controlUnmet(before, before) != "" ||
		before.textGone == present || before.controlGone == present
}

// CheckUnmet refuses an expect that could prove nothing, and says what already meets it.
func (e Expect) CheckUnmet(before Reading) error {
	if e.IsZero() || e.isProvableFrom(before) {
		return nil
	}
	var seen string
	switch {
	case e.Text != "":
		seen = fmt.Sprintf("the page already says %s%s", quote(before.linesWith(e.Text)[0]), e.where())
	case e.Control != "":
		seen = fmt.Sprintf("%d operable control(s)%s already have the name %q", before.controls, e.where(), e.Control)
	case e.TextGone+e.ControlGone != "":
		seen = fmt.Sprintf("%q is not there%s to begin with", cmp.Or(e.TextGone, e.ControlGone), e.where())
	case e.URL != "":
		seen = fmt.Sprintf("the URL already matches %q", e.URL)
	default:
		seen = "the control is already " + e.State
	}
	return refusal.New(code.AlreadyMet, "The expect could prove nothing: %s. Check whether the step is still needed; if so, expect something that is not yet true, or narrow it with expect.within.", seen)
}

func (t trial) memberUnmet() Verdict {
	before := t.before
	if !t.Sent {
		before.URL = "" // what is only waited for need not be new
	}
	reason := t.unmet(before)
	if reason == "" {
		return Verdict{}
	}
	if t.Own == nil || t.Own.Text == nil || t.Keys {
		return t.notMet("%s", reason)
	}
	// Some pages react only when a field is left. Leaving it at once would close its suggestions.
	v := t.notMet("%s (if the page waits for key events, fill with keys)", reason)
	v.Leave = t.Control == "" && (t.elapsed > t.Timeout/2 || t.EndsIdle && t.elapsed >= Patience && t.now.IsAtRest())
	return v
}

// nothingIsNew repeats the check that comes before the input, which a page that a dialog has paused cannot answer in time.
func (t trial) nothingIsNew() Verdict {
	if !t.Submits || t.IsZero() || t.outlived() || t.isProvableFrom(t.before) || t.isSaidMoreOften() || t.wasShown() {
		return Verdict{}
	}
	return t.notMet("the page shows nothing of the expect that it did not show before")
}
