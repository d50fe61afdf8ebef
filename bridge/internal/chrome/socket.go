package chrome

import (
	"context"
	"net/http"
	"net/url"

	"github.com/chromedp/cdproto"
	"github.com/chromedp/cdproto/cdp/jsonv2"
	"github.com/chromedp/chromedp"
	"github.com/coder/websocket"
)

// largestMessage has room for a screenshot or a large page's nodes.
const largestMessage = 256 << 20

// secureProxy is HTTPS_PROXY, less NO_PROXY. A plain connection takes no proxy, which would read its headers and token.
func secureProxy(request *http.Request) (*url.URL, error) {
	if request.URL.Scheme != "https" {
		return nil, nil
	}
	return http.ProxyFromEnvironment(request)
}

// oneShot makes a connection for a single request.
func oneShot() *http.Transport { return &http.Transport{Proxy: secureProxy, DisableKeepAlives: true} }

// connect opens the WebSocket. It follows no redirect: the headers are for this host alone.
func connect(ctx context.Context, address string, header http.Header) (chromedp.Transport, error) {
	client := &http.Client{Transport: oneShot(), CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	conn, _, err := websocket.Dial(ctx, address, &websocket.DialOptions{HTTPClient: client, HTTPHeader: header}) //nolint:bodyclose // Dial closes it
	if err != nil {
		return nil, err
	}
	conn.SetReadLimit(largestMessage)
	return webSocket{conn}, nil
}

// webSocket is a connection to a browser that runs already.
type webSocket struct{ conn *websocket.Conn }

func (s webSocket) Read(ctx context.Context, message *cdproto.Message) error {
	_, data, err := s.conn.Read(ctx)
	if err != nil {
		return err
	}
	return jsonv2.Unmarshal(data, message, chromedp.DefaultUnmarshalOptions)
}

func (s webSocket) Write(ctx context.Context, message *cdproto.Message) error {
	data, err := jsonv2.Marshal(message, chromedp.DefaultMarshalOptions)
	if err != nil {
		return err
	}
	return s.conn.Write(ctx, websocket.MessageText, data)
}

func (s webSocket) Close() error { return s.conn.CloseNow() }
