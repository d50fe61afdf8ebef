package view

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"fastbrowser/bridge"
	"fastbrowser/bridge/code"
	"fastbrowser/server/internal/fault"
	"fastbrowser/server/internal/result"
	"fastbrowser/server/internal/step"
)

const (
	// briefAim is the length of the text form beyond which minor controls are left to the cursor.
	briefAim  = 1_500
	briefText = 800
	mostGone  = 6
	// longestAddress is of the page after a run. Beyond it there is mostly a list's filters, or a token.
	longestAddress = 200
	// sampleTwins is how many controls of one name show what the others are like.
	sampleTwins = 2
)

// A Closing is what a run's result is to say of the page.
type Closing struct {
	// Observe and Brief are the run's arguments.
	Observe, Brief bool
	Steps          []step.Step
}

func (c Closing) scrolls() bool {
	return slices.ContainsFunc(c.Steps, func(s step.Step) bool { return s.Kind.Scrolls })
}

// endedByReading reports whether the last step has given the page's content, which the observation would only repeat.
func (c Closing) endedByReading(r *result.Result) bool {
	if len(c.Steps) == 0 || r.Error != nil {
		return false
	}
	last := c.Steps[len(c.Steps)-1]
	return last.Kind.Reads && !last.HasTarget() && last.Within == ""
}

// ClosingView is what Finish will ask of the page, if anything, so that the last step can ask ahead.
func (v *Viewer) ClosingView(c Closing) *bridge.View {
	if !c.Observe {
		return nil
	}
	view := &bridge.View{Passwords: v.hasSecretFor, Appeared: true}
	if c.Brief {
		view.Since, view.Scrolled = v.Memory.sight(v.Turn.Tab()).listing, c.scrolls()
	}
	return view
}

// Finish adds to a run's result its error, and the page as it now is.
func (v *Viewer) Finish(ctx context.Context, r *result.Result, err error, c Closing) {
	if err != nil {
		r.Status, r.Error = result.Failed, v.Error(err)
	}
	switch fault.Code(err) {
	case code.Protected, code.Invalid:
		v.Memory.forgetNotes() // among them the secrets' names
	case code.TabAmbiguous, code.NoTab:
		r.Tabs = v.tabs(1)
		return
	case code.Unresponsive, code.Crashed, code.BrowserUnavailable:
		return
	}
	if v.Turn == nil || ctx.Err() != nil || v.Turn.Tab() == "" {
		return
	}
	r.Untrusted = result.Untrusted
	began, view := r.ActionMayHaveExecuted || r.CompletedSteps > 0, v.ClosingView(c)
	if view == nil {
		if began && !c.endedByReading(r) {
			lines, _ := v.Turn.Appeared(ctx) // an observation would say why the page cannot be read
			r.Appeared = within(v.linesOf(lines...), briefText)
		}
		r.Notes = v.Turn.Notes()
		return
	}
	view.Appeared = began
	if p, err := v.Turn.Observe(ctx, *view); err != nil {
		r.Notes = append(v.Turn.Notes(), "The page could not be observed: "+fault.Of(err).Message)
	} else {
		v.addPage(r, p, c)
	}
}

func (v *Viewer) addPage(r *result.Result, p bridge.Page, c Closing) {
	before := v.Memory.sight(v.Turn.Tab())
	// The bridge says so only of a listing that may skip controls.
	p.SameDocument = p.SameDocument || !c.Brief && slices.ContainsFunc(before.controls, func(old seen) bool { return slices.ContainsFunc(p.Controls, old.Same) })
	d := differenceFrom(before.controls, p, c.scrolls())
	o := new(v.frame(p))
	r.Observation, o.Untrusted, o.Total, o.Controls = o, "", &p.Total, []result.Control{}
	budget := briefAim
	if !c.endedByReading(r) {
		budget = result.BriefBudget
		r.Appeared, o.Text = v.briefTexts(p, before, d.fresh, r.Error != nil)
	}
	o.URL = result.Clip(o.URL, longestAddress)
	left := roomForPage(*r)
	if !c.Brief {
		v.list(o, p, cursor{}, r.Appeared, min(left, result.ObservationBudget))
		return
	}
	o.Unchanged = new(len(p.Controls) - len(d.fresh) + p.Skipped)
	// Of a page that was not read to its end, nobody knows what is missing.
	unread := p.After(len(p.Controls)) != nil
	if !unread && !p.HasDialog {
		o.Gone = v.goneNames(d.gone, p)
	}
	room := o.Room(min(left, budget-result.JSONLength(r.Appeared)))
	shown, cut := v.pick(d.fresh, isBlocked(p), room, briefAim-result.Length(r.Appeared)-o.TextLength())
	all := slices.Concat(v.renewed(d.unchanged), v.show(o, bridge.Page{Controls: shown}.InPageOrder()))
	if len(cut) > 0 || unread {
		v.cutAt(o, cursor{position: p.Start(), given: all})
	}
	v.see(p, append(slices.Clip(all), unknown(cut)...), r.Appeared)
}

// goneNames gives a context only where there are few: many go with their page, menu or dialog.
func (v *Viewer) goneNames(gone []seen, p bridge.Page) (names []string) {
	if len(gone) > mostGone {
		// A bare name would deny the twin that is still there.
		gone = slices.DeleteFunc(gone, func(old seen) bool {
			return slices.ContainsFunc(p.Controls, func(now bridge.Control) bool { return now.Name == old.Name })
		})
	}
	for i, old := range gone {
		if len(names) == mostGone {
			return append(names, fmt.Sprintf("… %d more", len(gone)-i))
		}
		name := result.Clip(v.Secrets.Text(cmp.Or(old.Name, old.Hint, old.Role)), 40)
		if old.Context != "" && len(gone) <= mostGone {
			name += " in " + result.Clip(v.Secrets.Text(old.Context), 30)
		}
		if !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

// isBlocked reports whether a dialog or a drawer lies over the rest of the page.
func isBlocked(p bridge.Page) bool {
	behind, covered := 0, 0
	for _, c := range p.Controls {
		if c.OnScreen() && !c.InFront() {
			if behind++; isCovered(c) {
				covered++
			}
		}
	}
	return 2*covered > behind && slices.ContainsFunc(p.Controls, bridge.Control.InFront)
}

// pick divides the controls into those that are listed and those that are left to the cursor.
// The minor ones, which a task is least likely to need told, get only what is left of aim, and those behind a dialog nothing.
func (v *Viewer) pick(controls []bridge.Control, blocked bool, room, aim int) (shown, cut []bridge.Control) {
	var major, outOfReach, twins, behind []bridge.Control
	named := map[string]int{}
	for _, c := range controls {
		key := c.Role + "\n" + c.Name + "\n" + c.Hint
		switch named[key]++; {
		case blocked && !c.InFront() && (!c.OnScreen() || isCovered(c)):
			behind = append(behind, c)
		case named[key] > sampleTwins && c.Value == "", named[key] > 1 && c.Role == "link":
			twins = append(twins, c)
		case c.Role == "link" && !c.OnScreen(), isCovered(c):
			outOfReach = append(outOfReach, c)
		default:
			major = append(major, c)
		}
	}
	ranked := slices.Concat(major, outOfReach, twins)
	n := v.fitting(ranked, room)
	for i, c := range ranked[:n] {
		if aim -= v.Control(c).TextLength(); aim < 0 && i >= max(len(major), 1) {
			n = i
			break
		}
	}
	return ranked[:n], slices.Concat(ranked[n:], behind)
}

// renewed keeps the refs of unchanged controls good, since the caller is given no new ones.
func (v *Viewer) renewed(unchanged []seen) []seen {
	for i, old := range unchanged {
		if old.ref != "" {
			unchanged[i].Control = v.Turn.Renew(old.Control)
			v.Memory.keepRef(old.ref, unchanged[i].Control)
		}
	}
	return unchanged
}

// briefTexts returns the run's new text, and the rest of the digest that the caller does not have.
func (v *Viewer) briefTexts(p bridge.Page, before sight, fresh []bridge.Control, failed bool) (appeared, digest string) {
	brought, onScreen := v.linesOf(p.Appeared...), v.linesOf(p.Digest)
	switch {
	case p.SameDocument:
		onScreen = withoutKnown(withoutGiven(onScreen, brought), before.onScreen)
	case failed && p.URL == before.url:
		// A form that comes back with the same complaint has still said it again.
		brought = onScreen
		onScreen = nil
	default:
		// All of a new document's text has appeared. What is urgent or on screen goes first.
		brought = append(withoutKnown(onScreen, before.anywhere), withoutKnown(withoutParts(withoutGiven(brought, onScreen), onScreen), before.anywhere)...)
		onScreen = nil
	}
	names := lineSet{}
	for _, control := range fresh {
		names[gist(v.Secrets.Text(control.Name))] = true
	}
	appeared = within(withoutNames(brought, names), briefText)
	return appeared, within(withoutNames(onScreen, names), max(briefText-result.Length(appeared), briefText/4))
}
