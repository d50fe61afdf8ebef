package desktop

import (
	"testing"
	"testing/synctest"
	"time"
)

var client, editor, browser = window{id: "client"}, window{id: "editor"}, window{"browser", true}

// screen is a window manager that takes its time.
type screen struct {
	k    *Keyboard
	now  window
	deaf bool
}

func (s *screen) front() window { return s.now }
func (s *screen) activate(w window) {
	time.AfterFunc(5*time.Millisecond, func() { s.show(w) })
}
func (s *screen) deafen() func() { s.deaf = true; return func() { s.deaf = false } }
func (s *screen) close()         {}
func (s *screen) show(w window)  { s.k.wait(func() { s.now = w }) }

func TestKeyboard(t *testing.T) {
	click := func(s *screen) { s.k.Note(); s.show(browser) }
	dialog := func(s *screen) { click(s); go s.k.Guard(nil); s.k.GiveBack() }
	later := func(s *screen, w window) { time.Sleep(300 * time.Millisecond); s.show(w) }
	for name, test := range map[string]struct {
		story func(*screen)
		want  window
	}{
		"after a click":           {func(s *screen) { click(s); s.k.GiveBack() }, client},
		"not from a third window": {func(s *screen) { click(s); s.show(editor); s.k.GiveBack() }, editor},
		"not to a person who left it": {func(s *screen) {
			click(s)
			s.k.GiveBack()
			time.Sleep(time.Second)
			s.show(browser)
			click(s)
			s.k.GiveBack()
		}, browser},
		"after a question answered at once":  {func(s *screen) { click(s); s.k.GiveBack(); s.k.Note(); later(s, browser); s.k.GiveBack() }, client},
		"after a dialog that shows late":     {func(s *screen) { dialog(s); later(s, browser) }, client},
		"to where the person has gone since": {func(s *screen) { dialog(s); later(s, editor); later(s, browser) }, editor},
		"not if the person insists":          {func(s *screen) { dialog(s); later(s, browser); later(s, browser); later(s, browser) }, browser},
		"not in a hand-over":                 {func(s *screen) { dialog(s); time.Sleep(time.Second); s.k.Forget(); later(s, browser) }, browser},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				s := &screen{now: client}
				s.k = &Keyboard{system: s}
				test.story(s)
				time.Sleep(2 * guardTime)
				s.k.wait(func() {
					if s.now != test.want || s.deaf {
						t.Errorf("%v has the keyboard, want %v; the browser is deaf: %t", s.now, test.want, s.deaf)
					}
				})
			})
		})
	}
}

func TestBrowserNames(t *testing.T) {
	for name, want := range map[string]bool{"google-chrome": true, "msedge.exe": true, "com.microsoft.edgemac": true, "Ledger Live": false, "Claude.exe": false} {
		if browserName.MatchString(name) != want {
			t.Errorf("%s: want %t", name, want)
		}
	}
}
