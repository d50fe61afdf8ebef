package script

import (
	"github.com/chromedp/cdproto/runtime"

	"fastbrowser/bridge/internal/wire"
)

// OnTouch calls touched at the next press of a pointer or a key in the document, if there is one.
func (d *Document) OnTouch(touched func()) {
	wire.SendThen(d.Session(), runtime.CallFunctionOn, d.params("nextTouch", nil), func(reply runtime.CallFunctionOnResult, err error) {
		if err == nil && reply.ExceptionDetails == nil {
			touched()
		}
	})
}
