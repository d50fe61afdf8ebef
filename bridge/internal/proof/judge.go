// Package proof decides whether a step has done what it was to do. The bridge takes readings of the page, and
// [Judge] compares them with what is wanted. Nothing here talks to Chrome, reads a clock or holds a lock.
package proof

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"fastbrowser/bridge/code"
	"fastbrowser/bridge/internal/refusal"
)

// Verdict is the judge's answer to one reading.
type Verdict struct {
	// Err is why the step is not proven. Unless that is final, a later reading may prove it.
	Err   error
	Final bool
	// Leave and Render ask that the field be left, or the page be given a turn, before the next reading.
	Leave, Render bool
	// Again, if set, is how soon to read again even if nothing happens.
	Again time.Duration
	// Unfinished says that nothing speaks against the step but that the page is still at work.
	Unfinished bool
	// Slipped says that no input reached the page, because the control had moved.
	Slipped bool

	// Disproved has the steps whose write has failed, which may be earlier ones.
	Disproved []int

	Verified                          bool
	Evidence, Matched, Download, Note string
	Precedent                         Precedent
}

// trial is all that the judge knows.
type trial struct {
	Want
	before, now Reading
	elapsed     time.Duration
}

// objections are raised in this order. A step that meets none is proven.
var objections = []func(trial) Verdict{
	trial.wentAstray,
	trial.writeFailed,
	trial.writeIsOpen,
	trial.controlDisagrees,
	trial.pageFailed,
	trial.frameFailed,
	trial.gainsaid,
	trial.memberUnmet,
	trial.nothingCame,
	trial.notTurned,
	trial.nothingIsNew,
	trial.notSaidAnew,
	trial.absenceIsDoubtful,
	trial.stillArriving,
	trial.notSaved,
	trial.notChanged,
	trial.isUnfinished,
	trial.lostFill,
	trial.mayBeUndone,
}

// Judge is the only place that says verified.
func Judge(w Want, before, now Reading, elapsed time.Duration) Verdict {
	t := trial{w, before, now, elapsed}
	v := t.object(objections...)
	switch {
	case now.Paused && v.Disproved == nil && (v.Err != nil || w.IsZero() && !t.controlHolds()):
		return Verdict{Err: refusal.ErrDialog, Final: true} // nothing changes until it is answered
	case v.Err == nil:
		v = Verdict{Final: true, Verified: !w.Change && (!w.Infer || t.inferred() != ""), Evidence: t.grounds(), Matched: t.matched(), Download: now.Download, Precedent: t.precedent(), Note: t.pendingNote()}
	case !v.Final && w.EndsIdle && elapsed >= v.patience() && now.IsIdle(w.Timeout-elapsed):
		v.Err, v.Final = EndedIdle(v.Err), true
	}
	v.Err, v.Note = t.quotingTrouble(v.Err), cmp.Or(t.statusNote(), t.writeNote(), v.Note)
	return v
}

// patience gives a field that is being left as long again.
func (v Verdict) patience() time.Duration {
	if v.Leave {
		return 2 * Patience
	}
	return Patience
}

// Settled is the verdict between steps, on all that the run's inputs have begun. Want describes the last of them,
// and says whether a submit, the row's end or the run's is what comes next.
func Settled(w Want, before, now Reading, elapsed time.Duration) Verdict {
	t := trial{w, before, now, elapsed}
	v := t.object(trial.writeFailed, trial.writeIsOpen, trial.isUnfinished)
	if v.Err == nil && w.Last {
		if v = t.object(trial.gainsaid, trial.lostFill); v.Err != nil {
			v.Final, v.Disproved = true, []int{w.Step}
		}
	}
	if v.Err == nil {
		return Verdict{Final: true, Note: cmp.Or(t.writeNote(), t.pendingNote())}
	}
	v.Err = t.quotingTrouble(v.Err)
	return v
}

func (t trial) object(objections ...func(trial) Verdict) Verdict {
	for _, objection := range objections {
		if v := objection(t); v.Err != nil {
			return v
		}
	}
	return Verdict{}
}

// matched is the line that has the expected text, if that says more.
func (t trial) matched() string {
	line := t.now.line
	if lines := t.linesStating(); len(lines) > 0 {
		// The one that the input brought, if it can be told.
		line = lines[max(0, slices.IndexFunc(lines, func(line string) bool { return !slices.Contains(t.before.lines, line) }))]
	}
	if strings.Trim(fold(line), ".!") == strings.Trim(fold(t.Text), ".!") {
		return ""
	}
	return refusal.Clip(line, longestQuote)
}

func (t trial) grounds() string {
	byControl := t.controlHolds() || t.Own != nil && t.now.Held && !t.now.Paused
	switch {
	case t.Change:
		return EvidenceChanged
	case t.Infer:
		return t.inferred()
	case t.Own != nil && t.IsZero() && t.optionLedOn():
		return EvidenceLoaded
	case t.Evidence != "" && (byControl || t.Own == nil && t.IsZero()):
		return t.Evidence
	}
	return EvidenceExpect
}

func (t trial) statusNote() string {
	if t.replaced() && t.now.status >= 400 && !t.Loads {
		return fmt.Sprintf("The page answered with status %d.", t.now.status)
	}
	return ""
}

// EndedIdle adds to a refusal that its wait was cut short.
func EndedIdle(err error) error {
	return refusal.Reworded(err, "%s The wait ended early, for the page had nothing pending for a second; give timeoutMs to wait regardless.")
}

func (t trial) replaced() bool { return t.now.Page != t.before.Page }

func (t trial) controlHolds() bool { return t.Own != nil && t.now.Own != nil && t.now.Own.Holds }

func (t trial) waited() time.Duration { return min(t.Timeout, t.elapsed.Round(100*time.Millisecond)) }

func (t trial) hasTimeLeft() bool { return t.elapsed < t.Timeout && !t.now.Paused }

// hasHadItsMoment is true once nothing that is known or unknown is likely to change the page.
func (t trial) hasHadItsMoment() bool { return t.elapsed > Moment && t.now.IsAtRest() }

func (t trial) notMet(format string, args ...any) Verdict {
	reason, waited := fmt.Sprintf(format, args...), t.waited()
	if !t.Sent {
		return Verdict{Err: refusal.New(code.NotMet, "The expect did not come true within %v: %s. Read the page as it is now, or allow more time with timeoutMs.", waited, reason)}
	}
	return Verdict{Err: refusal.New(code.NotMet, "The input was sent, but after %v %s. Do not send it again: read the page as it is now, or wait for longer.", waited, reason)}
}

func (t trial) notLoaded() Verdict { return t.notMet("the next page has not finished loading") }

func (v Verdict) finalIf(final bool) Verdict {
	v.Final = final
	return v
}

func (t trial) notSaved() Verdict {
	if t.Download != "" && t.now.Download == "" {
		return t.notMet("no download with %q in its name has finished", t.Download)
	}
	return Verdict{}
}

func (t trial) notChanged() Verdict {
	if now := t.now; t.Change && !now.Paused && !now.Popup && (!now.changed || now.Navigating) {
		return t.notMet("the page has not changed")
	}
	return Verdict{}
}

func (t trial) lostFill() Verdict {
	if t.now.Lost == "" {
		return Verdict{}
	}
	return Verdict{Err: refusal.New(code.ValueMismatch, "The field %q no longer holds what it was given. Fill it again: in the form that it wants, or after the field that changes it.", t.now.Lost), Final: true}
}

// mayBeUndone is for a run's last step: no later one would notice the page taking back its input as it draws.
func (t trial) mayBeUndone() Verdict {
	if !t.Last || !t.IsZero() || !t.controlHolds() || t.now.Paused || t.now.TakenIn.After(t.now.Activity.inputAt) {
		return Verdict{}
	}
	v := t.notMet("the %s could not be read again", t.Subject)
	v.Render = true
	return v
}

func (t trial) notTurned() Verdict {
	if t.now.Unturned != "" {
		return t.notMet("%s", t.now.Unturned)
	}
	return Verdict{}
}

// NotLoaded is the verdict when no page could be read.
func NotLoaded(w Want, elapsed time.Duration) Verdict {
	return trial{Want: w, elapsed: elapsed}.notLoaded()
}
