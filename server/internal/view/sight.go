package view

import (
	"maps"
	"slices"
	"strings"

	"fastbrowser/bridge"
)

const (
	mostSights    = mostTabs
	mostSeen      = 2_000
	mostNotesTold = 500
)

// sight is a caller's last view of a tab, from which a brief result differs. It is never changed, only replaced.
type sight struct {
	tab, url string
	listing  *bridge.Position
	controls []seen
	// onScreen is the text that the caller has of the page as it was; anywhere, all that the document is known to have had.
	onScreen, anywhere lineSet
	// dropped, if set, reports whether the caller never read the result that gave this view.
	dropped func() bool
}

// seen is a control of a sight. One that was cut from the result is not known to the caller.
type seen struct {
	bridge.Control
	ref   string
	known bool
}

// sight returns the caller's last view of the tab, which is empty if it has had none.
func (m *Memory) sight(tab string) sight {
	m.mu.Lock()
	defer m.mu.Unlock()
	if i := slices.IndexFunc(m.sights, func(s sight) bool { return s.tab == tab }); i >= 0 && !wasDropped(m.sights[i].dropped) {
		return m.sights[i]
	}
	return sight{}
}

func wasDropped(dropped func() bool) bool { return dropped != nil && dropped() }

func (v *Viewer) keepSight(s sight) {
	s.tab, s.dropped, s.controls = v.Turn.Tab(), v.Dropped, s.controls[:min(len(s.controls), mostSeen)]
	m := v.Memory
	m.mu.Lock()
	defer m.mu.Unlock()
	m.sights = slices.DeleteFunc(m.sights, func(other sight) bool { return other.tab == s.tab })
	m.sights = append(m.sights[max(0, len(m.sights)+1-mostSights):], s)
}

// see makes the page the caller's last view. A JavaScript dialog only hides a page, whose view then stands.
func (v *Viewer) see(p bridge.Page, controls []seen, givenText string) {
	if p.HasDialog {
		return
	}
	now := sight{url: p.URL, listing: p.Start(), controls: controls, onScreen: lineSet{}, anywhere: lineSet{}}
	if before := v.Memory.sight(v.Turn.Tab()); p.SameDocument && len(before.anywhere) < mostSeen {
		maps.Copy(now.anywhere, before.anywhere)
	}
	digest := v.linesOf(p.Digest)
	now.onScreen.add(digest, strings.Split(givenText, "\n"))
	now.anywhere.add(digest, v.linesOf(p.Appeared...))
	v.keepSight(now)
}

// glimpse brings the last view up to date with some of its controls, as find or a cursor gives them.
func (v *Viewer) glimpse(controls []seen) {
	s := v.Memory.sight(v.Turn.Tab())
	s.controls = slices.Clone(s.controls)
	for _, control := range controls {
		i := slices.IndexFunc(s.controls, func(old seen) bool { return old.Same(control.Control) })
		switch {
		case !control.known || control.InDialog || slices.Contains(control.State, "disabled"):
		case i < 0:
			s.controls = append(s.controls, control)
		default:
			s.controls[i] = control
		}
	}
	v.keepSight(s)
}

// isNews reports whether the caller has yet to read this note about a page or an origin, and takes it that it now will.
func (v *Viewer) isNews(note, scope string) bool {
	m, key := v.Memory, scope+" "+note
	m.mu.Lock()
	defer m.mu.Unlock()
	if dropped, told := m.notesTold[key]; told && !wasDropped(dropped) {
		return false
	}
	if len(m.notesTold) >= mostNotesTold {
		clear(m.notesTold)
	}
	m.notesTold[key] = v.Dropped
	return true
}

// forgetNotes has every note given again, for a caller that seems to have lost one.
func (m *Memory) forgetNotes() {
	m.mu.Lock()
	defer m.mu.Unlock()
	clear(m.notesTold)
}
