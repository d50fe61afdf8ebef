package plan

import (
	"cmp"
	"context"
	"crypto/rand"
	"maps"
	"slices"
	"sync"
	"time"

	"fastbrowser/bridge"
)

const (
	mostRefs    = 12_000
	mostCursors = 16
	mostTold    = 16
	// readingLife is how long a text view's later pages may come from the reading that gave the first.
	readingLife = 2 * time.Minute
)

// memory is what is kept of one caller between calls. No other caller can use any of it.
type memory struct {
	mu          sync.Mutex
	tab         string
	refs        map[string]bridge.Control
	refOrder    []string
	cursors     []cursor
	lastReading *reading
	sights      []sight
	// notesTold maps the notes that are given once to whether their result was dropped.
	notesTold   map[string]func() bool
	told        []told
	interrupted *Interrupted
	jobs        jobMemories
	flowsTold   toldOrigins
	// running maps each of its runs' "ended" to its "cancelled".
	running map[chan struct{}]<-chan struct{}
}

// told is what a recent result said of input that was sent, and whether the caller dropped that result unread.
type told struct {
	news    *Interrupted
	dropped func() bool
}

// cursor is where an observation was cut.
type cursor struct {
	token   string
	request observeRequest
	// position continues the controls view, and line the text view of url.
	position *bridge.Position
	// given are the controls after position that a brief result has accounted for.
	given []seen
	line  int
	url   string
	// reading is when the text was read. It does not point to the text, of which only the latest is kept.
	reading time.Time
	// kept is what a read step or the table view has read, and line the place in it.
	kept *kept
}

// reading is a text view that had more than one page.
type reading struct {
	page     bridge.Page
	passages []string
	made     time.Time
}

func newMemory() *memory {
	return &memory{refs: map[string]bridge.Control{}, notesTold: map[string]func() bool{}, running: map[chan struct{}]<-chan struct{}{}}
}

func (m *memory) usualTab() string {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.tab
}

func (m *memory) stayWith(tab string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.tab = cmp.Or(tab, m.tab)
}

func (m *memory) keepRef(ref string, control bridge.Control) {
	m.mu.Lock()
	defer m.mu.Unlock()
	for len(m.refOrder) >= mostRefs || len(m.refOrder) > 0 && m.refs[m.refOrder[0]].Outdated() {
		delete(m.refs, m.refOrder[0])
		m.refOrder = m.refOrder[1:]
	}
	if _, renewed := m.refs[ref]; !renewed {
		m.refOrder = append(m.refOrder, ref)
	}
	m.refs[ref] = control
}

func (m *memory) ref(ref string) (control bridge.Control, current bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	control = m.refs[ref]
	return control, !control.Outdated()
}

func (m *memory) keepCursor(c cursor) (token string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	c.token = "c" + rand.Text()[:9]
	m.cursors = append(m.cursors[max(0, len(m.cursors)+1-mostCursors):], c)
	return c.token
}

func (m *memory) cursor(token string) (cursor, bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if i := slices.IndexFunc(m.cursors, func(c cursor) bool { return c.token == token }); i >= 0 {
		return m.cursors[i], true
	}
	return cursor{}, false
}

func (m *memory) keepReading(r *reading) time.Time {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.lastReading = r
	return r.made
}

// reading returns the reading made at that time, or nil if it is no longer kept.
func (m *memory) reading(made time.Time) *reading {
	m.mu.Lock()
	defer m.mu.Unlock()
	if r := m.lastReading; r != nil && r.made.Equal(made) && time.Since(made) < readingLife {
		return r
	}
	return nil
}

// track notes a run until end is called. The run may change the page, so its text is forgotten.
func (m *memory) track(ctx context.Context) (end func()) {
	ended := make(chan struct{})
	m.mu.Lock()
	defer m.mu.Unlock()
	m.running[ended] = ctx.Done()
	return func() {
		m.mu.Lock()
		defer m.mu.Unlock()
		delete(m.running, ended)
		m.lastReading = nil
		close(ended)
	}
}

func (m *memory) keepTold(t told) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.told = append(m.told, t)
	m.collectDropped()
	m.told = m.told[max(0, len(m.told)-mostTold):]
}

// collectDropped keeps the latest news that went unread, but never in place of unproven input.
func (m *memory) collectDropped() {
	m.told = slices.DeleteFunc(m.told, func(t told) bool {
		dropped := t.dropped()
		if dropped && (m.interrupted == nil || m.interrupted.MutationState != unverified) {
			m.interrupted = t.news
		}
		return dropped
	})
}

// takeInterrupted first lets cancelled runs finish: a retry can arrive before they have.
func (m *memory) takeInterrupted(ctx context.Context) *Interrupted {
	m.mu.Lock()
	running := maps.Clone(m.running)
	m.mu.Unlock()
	for ended, cancelled := range running {
		select {
		case <-cancelled:
			select {
			case <-ended:
			case <-ctx.Done():
			}
		default:
		}
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	m.collectDropped()
	lost := m.interrupted
	m.interrupted = nil
	return lost
}
