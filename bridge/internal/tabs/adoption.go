package tabs

import (
	"strings"
	"time"

	"github.com/chromedp/cdproto/target"
)

// A tab that is opened by a click with a key held does not say where it came from, and neither does the person's own.

const (
	// adoptionTime is how soon after such a click its tab appears.
	adoptionTime = 2 * time.Second
	// askingTime is how long after the click's answer the page's request for a tab can still be on its way.
	askingTime = 250 * time.Millisecond
)

// adoption is a tab's expectation of a new one.
type adoption struct {
	until time.Time
	// handled is when the page had dealt with the click, and asked says that it wants a tab.
	handled time.Time
	asked   bool
}

func (a adoption) isOpen(now time.Time) bool {
	return now.Before(a.until) && (a.asked || a.handled.IsZero() || now.Sub(a.handled) < askingTime)
}

// ExpectTab comes before a click with a key held. sent takes the channel that closes once the page has handled it.
func (t *Tab) ExpectTab() (sent func(handled <-chan struct{})) {
	expected := &adoption{until: time.Now().Add(adoptionTime)}
	t.locked(func() { t.seen.adoption = expected })
	return func(handled <-chan struct{}) {
		go func() {
			select {
			case <-handled:
				t.locked(func() { expected.handled = time.Now() })
			case <-time.After(adoptionTime):
			}
		}()
	}
}

func (t *Tab) askedForTab() {
	if a := t.seen.adoption; a != nil {
		a.asked = true
	}
}

// adopter returns the tab that expects this new one, and ends that expectation. No page can open the browser's own.
func (l *link) adopter(info *target.Info) *Tab {
	if strings.HasPrefix(info.URL, "chrome:") {
		return nil
	}
	for _, t := range l.tabs {
		if a := t.seen.adoption; a != nil && t.isGated() && a.isOpen(time.Now()) {
			t.seen.adoption = nil
			return t
		}
	}
	return nil
}
