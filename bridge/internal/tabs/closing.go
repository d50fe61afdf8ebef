package tabs

import (
	"time"
)

// adoptionTime is how soon after a click its tab appears.
const adoptionTime = 2 * time.Second

// ExpectTab comes before a click with a key held. A tab that such a click opens does not say where it came from.
func (t *Tab) ExpectTab() { t.locked(func() { t.seen.adoptsUntil = time.Now().Add(adoptionTime) }) }

// adopter returns the tab that expects a new one, and ends that expectation.
func (l *link) adopter() *Tab {
	for _, t := range l.tabs {
		if t.isGated() && time.Now().Before(t.seen.adoptsUntil) {
			t.seen.adoptsUntil = time.Time{}
			return t
		}
	}
	return nil
}

// Closable reports whether the server or one of its steps opened the tab, and the browser would outlive it.
func (t *Tab) Closable() bool {
	return read(t, func() bool { return t.ours && len(t.link.tabs) > 1 })
}

// Home is where work goes on once the tab has closed: the tab that opened it, or that its caller was in before.
func (t *Tab) Home() *Tab {
	return read(t, func() *Tab {
		home := t.home
		for home != nil && home.closed {
			home = home.home
		}
		return home
	})
}
