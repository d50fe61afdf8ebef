package input

import (
	cdpinput "github.com/chromedp/cdproto/input"

	"fastbrowser/bridge/internal/script"
	"fastbrowser/bridge/internal/wire"
)

// DragData is what an HTML drag carries.
type DragData = cdpinput.DragData

// DragEvent is one event of an HTML drag.
type DragEvent = cdpinput.DispatchDragEventType

// The events, in their order.
const (
	DragEnter = cdpinput.DispatchDragEventTypeDragEnter
	DragOver  = cdpinput.DispatchDragEventTypeDragOver
	Drop      = cdpinput.DispatchDragEventTypeDrop
)

// Files is a drag of these paths, as from the desktop.
func Files(paths []string) *DragData {
	const copying = 1
	return &DragData{Items: []*cdpinput.DragDataItem{}, Files: paths, DragOperationsMask: copying}
}

// InterceptDrags has Chrome hand over an HTML drag once it has begun, until the returned function is called.
func InterceptDrags(s wire.Session) (stop func()) {
	wire.Send(s, cdpinput.SetInterceptDrags, cdpinput.SetInterceptDragsParams{Enabled: true})
	return func() { wire.Send(s, cdpinput.SetInterceptDrags, cdpinput.SetInterceptDragsParams{}) }
}

// Drag gives one event of an HTML drag.
func (m Mouse) Drag(event DragEvent, at script.Point, data *DragData) Sent {
	params := cdpinput.DispatchDragEventParams{Type: event, X: at.X, Y: at.Y, Data: data, Modifiers: m.Modifiers.Int64()}
	return wire.Send(m.Session, cdpinput.DispatchDragEvent, params)
}
