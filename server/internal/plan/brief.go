package plan

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"fastbrowser/bridge"
)

// A brief result gives the page as a difference from the caller's last view of it.

const (
	// briefBudget is the most characters in the observation and the new text together, in either form.
	briefBudget = 4_000
	// briefAim is the length of the text form beyond which minor controls are left to the cursor.
	briefAim  = 1_500
	briefText = 800
	mostGone  = 6
	// sampleTwins is how many controls of one name show what the others are like.
	sampleTwins = 2
)

// difference sorts a page's controls by what a sight had.
type difference struct {
	fresh     []bridge.Control
	unchanged []seen
	gone      []seen
}

// appearance is all that a listing says of a control, but for what follows from the step itself or from another control.
func appearance(c bridge.Control) string {
	state := slices.DeleteFunc(slices.Clone(c.State), func(s string) bool { return s == "focused" || s == "covered" })
	return fmt.Sprintf("%q %q %q %d %d", []string{c.Role, c.Name, c.Context, c.Hint, c.Value}, state, c.Options, c.Nth, c.Alike)
}

// differenceFrom counts a control that was never shown as fresh once the caller has scrolled to it.
func differenceFrom(before []seen, p bridge.Page, scrolled bool) (d difference) {
	earlier := map[string][]int{}
	taken := make([]bool, len(before))
	for i, old := range before {
		if taken[i] = p.Skips(old.Control); taken[i] {
			d.unchanged = append(d.unchanged, old)
		} else {
			earlier[appearance(old.Control)] = append(earlier[appearance(old.Control)], i)
		}
	}
	for _, now := range p.Controls {
		key := appearance(now)
		if len(earlier[key]) == 0 {
			d.fresh = append(d.fresh, now)
			continue
		}
		old := before[earlier[key][0]]
		taken[earlier[key][0]], earlier[key] = true, earlier[key][1:]
		switch {
		case scrolled && !old.known && now.OnScreen():
			d.fresh = append(d.fresh, now)
		case old.Same(now) && old.ref != "":
			d.unchanged = append(d.unchanged, old)
		default:
			d.unchanged = append(d.unchanged, seen{Control: now, known: old.known})
		}
	}
	for i, old := range before {
		if !taken[i] && old.known {
			d.gone = append(d.gone, old)
		}
	}
	d.gone = withoutChanged(d.gone, d.fresh)
	return d
}

// withoutChanged leaves out the controls that are listed anew. A context comes and goes with a control's twins.
func withoutChanged(missing []seen, fresh []bridge.Control) []seen {
	fresh = slices.Clone(fresh)
	for _, exactly := range []bool{true, false} {
		missing = slices.DeleteFunc(missing, func(old seen) bool {
			i := slices.IndexFunc(fresh, func(now bridge.Control) bool {
				return now.Role == old.Role && now.Name == old.Name && (now.Context == old.Context || !exactly && (now.Context == "" || old.Context == ""))
			})
			if i >= 0 {
				fresh = slices.Delete(fresh, i, i+1)
			}
			return i >= 0
		})
	}
	return missing
}

// goneNames gives a context only where there are few: many go with their page, menu or dialog.
func (r *run) goneNames(gone []seen, p bridge.Page) (names []string) {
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
		name := clip(r.secrets.redact(cmp.Or(old.Name, old.Hint, old.Role)), 40)
		if old.Context != "" && len(gone) <= mostGone {
			name += " in " + clip(r.secrets.redact(old.Context), 30)
		}
		if !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

func (r *run) scrolls() bool {
	return slices.ContainsFunc(r.steps, func(s *step) bool { return s.Action == "scroll" })
}

// endedByReading reports whether the last step has given the page's content, which the observation would only repeat.
func (r *run) endedByReading() bool {
	steps := r.result.Steps
	return len(steps) > 0 && r.result.Error == nil && steps[len(steps)-1].Action == "read" && !r.steps[len(r.steps)-1].hasTarget() && r.steps[len(r.steps)-1].Within == ""
}

// briefView returns the new text and the observation.
func (r *run) briefView(p bridge.Page) (string, Observation) {
	before := r.memory.sight(r.turn.Tab())
	d := differenceFrom(before.controls, p, r.scrolls())
	o := r.frame(p)
	o.Untrusted, o.Total, o.Controls = "", &p.Total, []Control{}
	var appeared string
	budget := briefBudget
	if r.endedByReading() {
		budget = briefAim
	} else {
		appeared, o.Text = r.briefTexts(p, before, d.fresh)
	}
	if !r.isBrief() {
		r.list(&o, p, cursor{}, appeared)
		return appeared, o
	}
	o.Unchanged = new(len(p.Controls) - len(d.fresh) + p.Skipped)
	// Of a page that was not read to its end, nobody knows what is missing.
	unread := p.After(len(p.Controls)) != nil
	if !unread && !p.HasDialog {
		o.Gone = r.goneNames(d.gone, p)
	}

	room := roomIn(&o, budget-jsonLength(appeared))
	shown, cut := r.pick(d.fresh, room, briefAim-length(appeared+o.text()))
	all := slices.Concat(r.renewed(d.unchanged), r.show(&o, bridge.Page{Controls: shown}.InPageOrder()))
	if len(cut) > 0 || unread {
		r.cutAt(&o, cursor{position: p.Start(), given: all})
	}
	r.see(p, append(slices.Clip(all), unknown(cut)...), appeared)
	return appeared, o
}

// pick divides the controls into those that are listed and those that are left to the cursor.
// The minor ones, which a task is least likely to need told, get only what is left of aim.
func (r *run) pick(controls []bridge.Control, room, aim int) (shown, cut []bridge.Control) {
	var major, outOfReach, twins []bridge.Control
	named := map[string]int{}
	for _, c := range controls {
		key := c.Role + "\n" + c.Name + "\n" + c.Hint
		switch named[key]++; {
		case named[key] > sampleTwins && c.Value == "", named[key] > 1 && c.Role == "link":
			twins = append(twins, c)
		case c.Role == "link" && !c.OnScreen(), slices.Contains(c.State, "covered"):
			outOfReach = append(outOfReach, c)
		default:
			major = append(major, c)
		}
	}
	ranked := slices.Concat(major, outOfReach, twins)
	n := r.fitting(ranked, room)
	for i, c := range ranked[:n] {
		if aim -= length(r.publicControl(c).text()); aim < 0 && i >= max(len(major), 1) {
			n = i
			break
		}
	}
	return ranked[:n], ranked[n:]
}

// renewed keeps the refs of unchanged controls good, since the caller is given no new ones.
func (r *run) renewed(unchanged []seen) []seen {
	for i, old := range unchanged {
		if old.ref != "" {
			unchanged[i].Control = r.turn.Renew(old.Control)
			r.memory.keepRef(old.ref, unchanged[i].Control)
		}
	}
	return unchanged
}

// briefTexts returns the run's new text, and the rest of the digest that the caller does not have.
func (r *run) briefTexts(p bridge.Page, before sight, fresh []bridge.Control) (appeared, digest string) {
	brought, onScreen := r.linesOf(p.Appeared...), r.linesOf(p.Digest)
	switch {
	case p.SameDocument:
		onScreen = withoutKnown(withoutGiven(onScreen, brought), before.onScreen)
	case r.result.Error != nil && p.URL == before.url:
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
		names[gist(r.secrets.redact(control.Name))] = true
	}
	join := func(lines []string) string { return strings.Join(withoutNames(lines, names), "\n") }
	appeared = clip(join(brought), briefText)
	return appeared, clip(join(onScreen), max(briefText-length(appeared), briefText/4))
}
