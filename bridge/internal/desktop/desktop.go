// Package desktop gives the keyboard back to the window that had it before the
// browser took it, which Chrome does at every click and dialog.
//
// It speaks to X11 window managers only. Anywhere else it does nothing.
package desktop

import (
	"io"
	"log"
	"regexp"
	"sync"
	"time"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/xproto"
)

// patience bounds the wait for an X server, which another program may have grabbed.
const patience = 250 * time.Millisecond

var browserClass = regexp.MustCompile(`(?i)chrom|edge|brave`)

func init() { xgb.Logger = log.New(io.Discard, "", 0) }

// Keyboard remembers which window the person was typing in. A nil Keyboard does nothing.
type Keyboard struct {
	conn   *xgb.Conn
	root   xproto.Window
	active xproto.Atom

	mu    sync.Mutex
	owner xproto.Window
}

// Open connects to the X display, and returns nil if there is none with a window manager.
func Open() *Keyboard {
	conn, err := xgb.NewConn()
	if err != nil {
		return nil
	}
	const name = "_NET_ACTIVE_WINDOW"
	atom, err := xproto.InternAtom(conn, true, uint16(len(name)), name).Reply()
	if err != nil || atom == nil || atom.Atom == xproto.AtomNone {
		conn.Close()
		return nil
	}
	return &Keyboard{conn: conn, root: xproto.Setup(conn).DefaultScreen(conn).Root, active: atom.Atom}
}

// Close disconnects.
func (k *Keyboard) Close() {
	if k != nil {
		k.do(k.conn.Close)
	}
}

// Note is called before an input that may take the keyboard.
func (k *Keyboard) Note() {
	k.do(func() {
		if window := k.activeWindow(); window != xproto.WindowNone && !k.isBrowser(window) {
			k.owner = window
		}
	})
}

// Forget leaves the keyboard where it is at the next GiveBack.
func (k *Keyboard) Forget() {
	k.do(func() { k.owner = xproto.WindowNone })
}

// GiveBack activates the noted window, once, unless the person has gone on to a third.
func (k *Keyboard) GiveBack() {
	k.do(func() {
		owner := k.owner
		if k.owner = xproto.WindowNone; owner == xproto.WindowNone {
			return
		}
		// The owner may still seem active, with the browser's request waiting at the window manager.
		if now := k.activeWindow(); now != owner && now != xproto.WindowNone && !k.isBrowser(now) {
			return
		}
		const onBehalfOfUser = 2
		request := xproto.ClientMessageEvent{
			Format: 32, Window: owner, Type: k.active,
			Data: xproto.ClientMessageDataUnionData32New([]uint32{onBehalfOfUser, xproto.TimeCurrentTime, 0, 0, 0}),
		}
		_ = xproto.SendEventChecked(k.conn, false, k.root, xproto.EventMaskSubstructureRedirect|xproto.EventMaskSubstructureNotify, string(request.Bytes())).Check()
	})
}

// do runs one exchange at a time, and lets a slow one finish in the background.
func (k *Keyboard) do(exchange func()) {
	if k == nil {
		return
	}
	done := make(chan struct{})
	go func() {
		defer close(done)
		k.mu.Lock()
		defer k.mu.Unlock()
		exchange()
	}()
	select {
	case <-done:
	case <-time.After(patience):
	}
}

func (k *Keyboard) activeWindow() xproto.Window {
	if value := k.property(k.root, k.active); len(value) >= 4 {
		return xproto.Window(xgb.Get32(value))
	}
	return xproto.WindowNone
}

func (k *Keyboard) isBrowser(window xproto.Window) bool {
	return browserClass.Match(k.property(window, xproto.AtomWmClass))
}

func (k *Keyboard) property(window xproto.Window, name xproto.Atom) []byte {
	reply, err := xproto.GetProperty(k.conn, false, window, name, xproto.GetPropertyTypeAny, 0, 256).Reply()
	if err != nil || reply == nil {
		return nil
	}
	return reply.Value
}
