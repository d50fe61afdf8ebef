package view

import (
	"cmp"
	"crypto/rand"
	"fmt"
	mathrand "math/rand/v2"
	"regexp"
	"slices"
	"sync"
	"sync/atomic"

	"fastbrowser/bridge"
	"fastbrowser/bridge/code"
	"fastbrowser/server/internal/fault"
	"fastbrowser/server/internal/step"
)

const (
	mostRefs    = 12_000
	mostCursors = 16
)

var (
	// refPrefix keeps a ref from before a restart from naming some other control, and lastRef one from another caller.
	refPrefix = fmt.Sprintf("r%c%c", 'a'+mathrand.N(26), 'a'+mathrand.N(26))
	lastRef   atomic.Int64
	lastCall  atomic.Int64
	refShape  = regexp.MustCompile("^" + refPrefix + `\d+$`)
)

// IsRef tells a ref from a name.
func IsRef(text string) bool { return refShape.MatchString(text) }

// Memory is what one caller has seen. No other caller can use any of it.
type Memory struct {
	mu       sync.Mutex
	tab      string
	refs     map[string]bridge.Control
	refOrder []string
	cursors  []cursor
	sights   []sight
	// notesTold maps the notes that are given once to whether their result was dropped.
	notesTold map[string]func() bool
}

// A cursor is where an answer was cut: in a listing of controls, or in content.
type cursor struct {
	token   string
	request step.Observe
	// position continues a listing. given are the controls after it that a brief result has accounted for.
	position *bridge.Position
	given    []seen
	// line continues the content that was read at url. A text view's content may have been let go since.
	content *content
	line    int
	url     string
	// call, if set, keeps it from being pushed out by the other cursors of its own result.
	call int64
}

// placeholder is as long as a cursor's token.
const placeholder = "c000000000"

// NewMemory returns that of a caller who has seen nothing.
func NewMemory() *Memory {
	return &Memory{refs: map[string]bridge.Control{}, notesTold: map[string]func() bool{}}
}

func (m *Memory) usualTab() string {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.tab
}

// StayWith makes this the tab of a call that names none.
func (m *Memory) StayWith(tab string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.tab = cmp.Or(tab, m.tab)
}

func (m *Memory) newRef(control bridge.Control) string {
	ref := fmt.Sprint(refPrefix, lastRef.Add(1))
	m.keepRef(ref, control)
	return ref
}

func (m *Memory) keepRef(ref string, control bridge.Control) {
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

// Ref returns the control that a ref stands for.
func (m *Memory) Ref(ref string) (control bridge.Control, current bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	control = m.refs[ref]
	return control, !control.Outdated()
}

func (m *Memory) keepCursor(c cursor) (token string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	c.token = "c" + rand.Text()[:9]
	for len(m.cursors) >= mostCursors && (c.call == 0 || m.cursors[0].call != c.call) {
		m.cursors = slices.Delete(m.cursors, 0, 1)
	}
	m.cursors = append(m.cursors, c)
	return c.token
}

func (m *Memory) forgetCursor(token string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.cursors = slices.DeleteFunc(m.cursors, func(c cursor) bool { return c.token == token })
}

// resume returns the request as a cursor: the one that it gives, or one at the start.
func (m *Memory) resume(request step.Observe) (cursor, error) {
	if request.Cursor == "" {
		return cursor{request: request}, nil
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	if i := slices.IndexFunc(m.cursors, func(c cursor) bool { return c.token == request.Cursor }); i >= 0 {
		return m.cursors[i], nil
	}
	return cursor{}, fault.New(code.Invalid, "That cursor is not one of your latest: observe again without it.")
}

// ForgetText has the text view's cursors read the page again, since it may have changed.
func (m *Memory) ForgetText() {
	m.mu.Lock()
	defer m.mu.Unlock()
	for i, c := range m.cursors {
		if c.request.View == "text" {
			m.cursors[i].content = nil
		}
	}
}
