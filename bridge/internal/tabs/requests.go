package tabs

import (
	"cmp"
	"regexp"
	"strings"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"

	"fastbrowser/bridge/internal/proof"
	"fastbrowser/bridge/internal/wire"
)

// Turning Chrome's network events into the tab's activity.

// networkEvent has the few members that are read, of events that can be large and come by the hundred.
type networkEvent struct {
	RequestID network.RequestID    `json:"requestId"`
	Type      network.ResourceType `json:"type"`
	FrameID   cdp.FrameID          `json:"frameId"`
	// LoaderID is empty for a worker's script, whose end only that worker's session hears of.
	LoaderID cdp.LoaderID `json:"loaderId"`
	// URL is a WebSocket's.
	URL     string `json:"url"`
	Request struct {
		URL      string `json:"url"`
		Method   string `json:"method"`
		PostData string `json:"postData"`
		// Entries has the parts of a form that are text, where a file keeps PostData out.
		Entries []struct {
			Bytes []byte `json:"bytes"`
		} `json:"postDataEntries"`
	} `json:"request"`
	Initiator struct {
		Stack struct {
			CallFrames []struct {
				FunctionName string `json:"functionName"`
			} `json:"callFrames"`
		} `json:"stack"`
	} `json:"initiator"`
	Response         response `json:"response"`
	RedirectResponse response `json:"redirectResponse"`
	Canceled         bool     `json:"canceled"`
	ErrorText        string   `json:"errorText"`
}

type response struct {
	Status   int    `json:"status"`
	MimeType string `json:"mimeType"`
	Headers  struct {
		Length string `json:"content-length,case:ignore"`
	} `json:"headers"`
}

var requestKinds = map[network.ResourceType]proof.Kind{
	network.ResourceTypeXHR: proof.Fetch, network.ResourceTypeFetch: proof.Fetch, network.ResourceTypeDocument: proof.Frame,
	network.ResourceTypeScript: proof.Script, network.ResourceTypePing: proof.Beacon,
}

// causes are the names of the functions in page/probe/requests.js through which a request is made.
var causes = map[string]proof.Cause{
	"requestByInput": proof.ByInput, "requestByPage": proof.ByPage, "requestByEither": proof.Unsure, "requestByEitherLater": proof.UnsureLater,
}

func (e networkEvent) cause() proof.Cause {
	for _, frame := range e.Initiator.Stack.CallFrames {
		if cause, known := causes[frame.FunctionName]; known {
			return cause
		}
	}
	return proof.Untold
}

func (e networkEvent) body() string {
	var body strings.Builder
	for _, entry := range e.Request.Entries {
		body.Write(entry.Bytes)
	}
	return cmp.Or(e.Request.PostData, body.String())
}

func (e networkEvent) fate() proof.Fate {
	switch {
	case e.Canceled:
		return proof.Aborted
	case e.ErrorText == "net::ERR_BLOCKED_BY_CLIENT":
		return proof.Blocked
	}
	return proof.Cut
}

// followRequests reports whether the event was of a kind that the activity notes.
func (t *Tab) followRequests(event wire.Event) (noted bool) {
	a, now := &t.activity, time.Now()
	on := func(method string, handle func(id string, e networkEvent)) {
		wire.On(event, cdp.Event[networkEvent]{Method: method}, func(e networkEvent) {
			handle(string(e.RequestID), e)
			noted = noted || e.Type == "" || e.Type == network.ResourceTypeDocument || e.Type == network.ResourceTypeXHR || e.Type == network.ResourceTypeFetch
		})
	}
	on(network.RequestWillBeSent.Method, func(id string, e networkEvent) { t.requestBegan(event.Session, id, e) })
	on(network.ResponseReceived.Method, func(id string, e networkEvent) {
		a.Answered(id, proof.Answer{Status: e.Response.Status, Whole: e.Response.Headers.Length != "", Endless: e.Response.MimeType == "text/event-stream"}, now)
	})
	on(network.LoadingFinished.Method, func(_ string, e networkEvent) { t.requestFinished(event.Session, e.RequestID) })
	on(network.LoadingFailed.Method, func(id string, e networkEvent) { a.Ended(id, e.fate(), now) })
	on(network.WebSocketCreated.Method, func(id string, e networkEvent) {
		a.Sent(proof.Request{ID: id, Kind: proof.Handshake, Method: "GET", URL: e.URL}, "", now)
	})
	on(network.WebSocketHandshakeResponseReceived.Method, func(id string, _ networkEvent) { a.Ended(id, proof.Done, now) })
	on(network.WebSocketClosed.Method, func(id string, _ networkEvent) { a.Ended(id, proof.Cut, now) })
	return noted
}

func (t *Tab) requestBegan(s wire.Session, id string, e networkEvent) {
	kind, matters := requestKinds[e.Type]
	switch {
	case e.RedirectResponse.Status != 0:
		t.activity.Redirected(id, e.RedirectResponse.Status, e.Request.URL)
		return
	case !matters, kind == proof.Script && e.LoaderID == "", !strings.HasPrefix(e.Request.URL, "http"):
		return
	case kind == proof.Frame && e.FrameID == cdp.FrameID(t.id):
		kind = proof.Page
	}
	cause := e.cause()
	if cause == proof.Untold && t.isWorker(s) {
		cause = proof.ByInput // it has no probe yet, and the page's habits are not its own
	}
	t.activity.Sent(proof.Request{ID: id, Frame: string(e.FrameID), Kind: kind, Cause: cause, Method: e.Request.Method, URL: e.Request.URL}, e.body(), time.Now())
}

var passwordField = regexp.MustCompile(`(?i)<input[^>]*\stype=["']?password`)

// requestFinished first looks into a page that a write was sent on to. One password field makes it a sign-in page.
func (t *Tab) requestFinished(s wire.Session, request network.RequestID) {
	id := string(request)
	if !t.activity.MayLeadToSignIn(id) {
		t.activity.Ended(id, proof.Done, time.Now())
		return
	}
	wire.SendThen(s, network.GetResponseBody, network.GetResponseBodyParams{RequestID: request}, func(got network.GetResponseBodyResult, err error) {
		t.locked(func() {
			if len(passwordField.FindAllIndex(got.Body, 2)) == 1 {
				t.activity.SentToSignIn(id)
			}
			fate := proof.Done
			if err != nil {
				fate = proof.LeftBehind // its body has gone with its page
			}
			t.activity.Ended(id, fate, time.Now())
			t.notify()
		})
	})
}

func (t *Tab) navigationRequested(e page.EventFrameRequestedNavigation) {
	if t.watches != nil && e.Reason == page.ClientNavigationReasonFormSubmissionPost && e.Disposition == page.ClientNavigationDispositionCurrentTab {
		t.activity.Submitting(string(e.FrameID), e.URL, time.Now())
	}
}
