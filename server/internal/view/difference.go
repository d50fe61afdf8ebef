package view

import (
	"fmt"
	"slices"

	"fastbrowser/bridge"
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

func isCovered(c bridge.Control) bool { return slices.Contains(c.State, "covered") }

// isSiteLink reports whether a control leads around the site, and was on the last page too. It gets no new ref, and goes by its name.
func isSiteLink(old seen, now bridge.Control) bool {
	moved := old.ref == "" || !old.SharesDocument(now) || old.URL != now.URL
	return moved && old.Origin == now.Origin && !now.InFront() && slices.Contains([]string{"link", "menuitem", "tab", "treeitem"}, now.Role)
}

// differenceFrom counts a control that was never shown as fresh once it is scrolled to or uncovered.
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
		case !old.known && now.OnScreen() && (scrolled || isCovered(old.Control) && !isCovered(now)):
			d.fresh = append(d.fresh, now)
		case old.ref != "" && old.Same(now) && old.URL == now.URL:
			d.unchanged = append(d.unchanged, old)
		case old.known && !isSiteLink(old, now), now.InFront() && !old.Same(now):
			d.fresh = append(d.fresh, now) // the caller's ref has ended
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
