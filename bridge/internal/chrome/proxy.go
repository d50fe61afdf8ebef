package chrome

import (
	"context"
	"net/http"
	"net/url"

	"github.com/chromedp/cdproto"
	"github.com/chromedp/cdproto/cdp/jsonv2"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/remote"
	"github.com/coder/websocket"
)

// largestMessage is what chromedp's own transport reads.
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

// connect uses chromedp's transport, except through a proxy, which that one cannot do.
func connect(ctx context.Context, socket *url.URL, header http.Header) (chromedp.Transport, error) {
	asHTTPS := *socket
	asHTTPS.Scheme = "https"
	if proxy, _ := secureProxy(&http.Request{URL: &asHTTPS}); proxy == nil || socket.Scheme != "wss" {
		return remote.DialContext(ctx, socket.String(), remote.WithConnHTTPHeader(header))
	}
	client := &http.Client{Transport: oneShot(), CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	conn, _, err := websocket.Dial(ctx, socket.String(), &websocket.DialOptions{HTTPClient: client, HTTPHeader: header}) //nolint:bodyclose // Dial closes it
	if err != nil {
		return nil, err
	}
	conn.SetReadLimit(largestMessage)
	return tunnel{conn}, nil
}

// tunnel is a connection through a proxy.
type tunnel struct{ conn *websocket.Conn }

func (t tunnel) Read(ctx context.Context, message *cdproto.Message) error {
	_, data, err := t.conn.Read(ctx)
	if err != nil {
		return err
	}
	return jsonv2.Unmarshal(data, message, chromedp.DefaultUnmarshalOptions)
}

func (t tunnel) Write(ctx context.Context, message *cdproto.Message) error {
	data, err := jsonv2.Marshal(message, chromedp.DefaultMarshalOptions)
	if err != nil {
		return err
	}
	return t.conn.Write(ctx, websocket.MessageText, data)
}

func (t tunnel) Close() error { return t.conn.CloseNow() }
