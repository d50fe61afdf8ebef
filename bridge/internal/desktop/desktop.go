// Package desktop gives the keyboard back to the window that had it before the
// browser took it, which Chrome does at every click and dialog.
//
// It speaks to X11, macOS and Windows. Under Wayland it does nothing.
package desktop

import (
	"regexp"
	"sync"
	"time"
)

const (
	// patience bounds the wait for the window system, which another program may have grabbed.
	patience = 250 * time.Millisecond
	// lag is how long the browser may still seem to be in front after the keyboard was given back.
	lag = 500 * time.Millisecond
	// guardTime is how long after it has announced a dialog Chrome may still take the keyboard for it.
	guardTime = 3 * time.Second
	guardPoll = 20 * time.Millisecond
	// mostReturns lets a person who insists have the browser: Chrome asks once for the click, and once for the dialog.
	mostReturns = 2
)

var browserName = regexp.MustCompile(`(?i)chrom|\b(ms)?edge|brave`)

// A window is what has the keyboard. The zero value is none.
type window struct {
	id        string
	isBrowser bool
}

// A system is one kind of desktop.
type system interface {
	front() window
	activate(window)
	// deafen keeps all keys from the browser's windows, where that can be done.
	deafen() (undo func())
	close()
}

// Keyboard remembers which window the person was typing in. A nil Keyboard does nothing.
type Keyboard struct {
	mu     sync.Mutex
	system system
	// owner is that window. owed says that an input may have taken the keyboard since it was given back.
	owner    window
	owed     bool
	returned time.Time
}

// Open returns nil if there is no desktop to speak to.
func Open() *Keyboard {
	if s := openSystem(); s != nil {
		return &Keyboard{system: s}
	}
	return nil
}

// Close disconnects.
func (k *Keyboard) Close() {
	k.do(func() {
		k.system.close()
		k.system = nil
	})
}

// Note is called before an input that may take the keyboard.
func (k *Keyboard) Note() {
	k.do(func() {
		switch now := k.system.front(); {
		case now != window{} && !now.isBrowser:
			k.owner = now
		case !k.owed && time.Since(k.returned) > lag:
			k.owner = window{} // the person is in the browser
		}
		k.owed = true
	})
}

// Forget leaves the keyboard where it is, until the next Note.
func (k *Keyboard) Forget() {
	k.do(func() { k.owner = window{} })
}

// GiveBack activates the noted window, once, unless the person has gone on to a third.
func (k *Keyboard) GiveBack() {
	k.do(func() {
		owed := k.owed
		if k.owed = false; !owed || k.owner == (window{}) {
			return
		}
		// The owner may still seem active, with the browser's request waiting at the window manager.
		if now := k.system.front(); now == k.owner || now == (window{}) || now.isBrowser {
			k.giveBack()
		}
	})
}

func (k *Keyboard) giveBack() {
	k.system.activate(k.owner)
	k.returned = time.Now()
}

// Guard is for a dialog that the agent's input has opened. Chrome announces one before it shows it and takes
// the keyboard, so that may happen after GiveBack. It returns when that is past, or when the dialog is closed.
func (k *Keyboard) Guard(closed <-chan struct{}) {
	var undo func()
	k.wait(func() {
		if k.owner != (window{}) {
			undo = k.system.deafen()
		}
	})
	if undo == nil {
		return
	}
	defer k.wait(undo)
	over, returns, wasBrowser := time.After(guardTime), 0, false
	for guarding := true; guarding; {
		k.wait(func() {
			now := k.system.front()
			switch guarding = k.owner != (window{}); {
			case !guarding, now == window{}:
				return
			case !now.isBrowser:
				k.owner = now
			case !wasBrowser && returns < mostReturns:
				returns++
				k.giveBack()
			case returns < mostReturns && time.Since(k.returned) > lag:
				k.giveBack() // the browser's own request came in between
			}
			wasBrowser = now.isBrowser
		})
		select {
		case <-closed:
			return
		case <-over:
			return
		case <-time.After(guardPoll):
		}
	}
}

// wait runs one exchange at a time.
func (k *Keyboard) wait(exchange func()) {
	if k == nil {
		return
	}
	k.mu.Lock()
	defer k.mu.Unlock()
	if k.system != nil {
		exchange()
	}
}

// do lets a slow exchange finish in the background.
func (k *Keyboard) do(exchange func()) {
	if k == nil {
		return
	}
	done := make(chan struct{})
	go func() {
		defer close(done)
		k.wait(exchange)
	}()
	select {
	case <-done:
	case <-time.After(patience):
	}
}
