package tabs

import (
	"context"
	"io"
	"testing"
	"testing/synctest"
	"time"

	"github.com/chromedp/cdproto"

	"fastbrowser/bridge/internal/wire"
)

// quietLine is a transport on which nothing comes. It ends after ten minutes.
type quietLine chan *cdproto.Message

func (q quietLine) Read(context.Context, *cdproto.Message) error {
	time.Sleep(10 * time.Minute)
	return io.EOF
}

func (q quietLine) Write(_ context.Context, m *cdproto.Message) error { q <- m; return nil }
func (q quietLine) Close() error                                      { return nil }

func TestAnIdleConnectionIsKeptAlive(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		sent := make(quietLine, 100)
		conn := wire.New(sent)
		conn.Start(func(wire.Event) {})
		keepAlive(conn, nil)
		if conn.Close(); len(sent) < 10 {
			t.Errorf("%d messages in ten idle minutes", len(sent))
		}
	})
}
