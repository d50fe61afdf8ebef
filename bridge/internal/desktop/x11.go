//go:build !darwin && !windows

package desktop

import (
	"io"
	"log"
	"strconv"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/xproto"
)

func init() { xgb.Logger = log.New(io.Discard, "", 0) }

// x11 is a display that has a window manager.
type x11 struct {
	conn            *xgb.Conn
	root            xproto.Window
	active, clients xproto.Atom
}

func openSystem() system {
	conn, err := xgb.NewConn()
	if err != nil {
		return nil
	}
	atom := func(name string) xproto.Atom {
		if reply, err := xproto.InternAtom(conn, true, uint16(len(name)), name).Reply(); err == nil && reply != nil {
			return reply.Atom
		}
		return xproto.AtomNone
	}
	x := x11{conn, xproto.Setup(conn).DefaultScreen(conn).Root, atom("_NET_ACTIVE_WINDOW"), atom("_NET_CLIENT_LIST")}
	if x.active == xproto.AtomNone {
		conn.Close()
		return nil
	}
	return x
}

func (x x11) close() { x.conn.Close() }

func (x x11) front() window {
	if active := x.windows(x.active); len(active) > 0 && active[0] != xproto.WindowNone {
		return window{strconv.FormatUint(uint64(active[0]), 10), x.isBrowser(active[0])}
	}
	return window{}
}

func (x x11) activate(w window) {
	const onBehalfOfUser = 2
	id, _ := strconv.ParseUint(w.id, 10, 32) // from front
	request := xproto.ClientMessageEvent{
		Format: 32, Window: xproto.Window(id), Type: x.active,
		Data: xproto.ClientMessageDataUnionData32New([]uint32{onBehalfOfUser, xproto.TimeCurrentTime, 0, 0, 0}),
	}
	_ = xproto.SendEventChecked(x.conn, false, x.root, xproto.EventMaskSubstructureRedirect|xproto.EventMaskSubstructureNotify, string(request.Bytes())).Check()
}

// deafen has the X server send those keys here, where they are dropped. The window manager's own still work.
func (x x11) deafen() (undo func()) {
	var grabbed []xproto.Window
	for _, w := range x.windows(x.clients) {
		if x.isBrowser(w) && xproto.GrabKeyChecked(x.conn, false, w, xproto.ModMaskAny, xproto.GrabAny, xproto.GrabModeAsync, xproto.GrabModeAsync).Check() == nil {
			grabbed = append(grabbed, w)
		}
	}
	return func() {
		for _, w := range grabbed {
			_ = xproto.UngrabKeyChecked(x.conn, xproto.GrabAny, w, xproto.ModMaskAny).Check() // the window may have closed
		}
		for event, err := x.conn.PollForEvent(); event != nil || err != nil; {
			event, err = x.conn.PollForEvent()
		}
	}
}

func (x x11) windows(list xproto.Atom) (all []xproto.Window) {
	for value := x.property(x.root, list); len(value) >= 4; value = value[4:] {
		all = append(all, xproto.Window(xgb.Get32(value)))
	}
	return all
}

func (x x11) isBrowser(w xproto.Window) bool {
	return browserName.Match(x.property(w, xproto.AtomWmClass))
}

func (x x11) property(w xproto.Window, name xproto.Atom) []byte {
	reply, err := xproto.GetProperty(x.conn, false, w, name, xproto.GetPropertyTypeAny, 0, 1024).Reply()
	if err != nil || reply == nil {
		return nil
	}
	return reply.Value
}
