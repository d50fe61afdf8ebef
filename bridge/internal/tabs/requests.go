package tabs

import (
	"cmp"
	"net/http"
	"slices"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"

	"fastbrowser/bridge/internal/origin"
	"fastbrowser/bridge/internal/wire"
)

// formDelay is how long after a form was submitted its request is still expected.
const formDelay = time.Second

// Write is a request, other than a read, that a step's input began to the page's own site.
type Write struct {
	Method, Origin string
	// Status is zero until the answer comes. Failed says that none will.
	Status int
	Failed bool
	// Ended is when the page last got news of it.
	Ended time.Time

	id  network.RequestID
	url string
}

// Traffic is what a tab's pages are asking their servers, as far as that is watched.
type Traffic struct {
	// Writes are the current step's.
	Writes []Write
	// Scripts and Data count the requests for those that have begun since the last input, and are still open.
	Scripts, Data int
	// LastEnded is when the last of them ended, and Arrived when the top document came.
	LastEnded, Arrived time.Time
}

// requests is the state behind Traffic.
type requests struct {
	watched []wire.Session
	open    map[network.RequestID]network.ResourceType
	writes  []Write
	// sites are the origins to which a request is a write. There are none until a step gives input, or once its page has gone.
	sites []string
	// form stands for a submitted form until its request is seen, which the browser reports a little later.
	form               Write
	lastEnded, arrived time.Time
}

// networkEvent has the few members that are read, of events that can be large and come by the hundred.
type networkEvent struct {
	RequestID network.RequestID    `json:"requestId"`
	Type      network.ResourceType `json:"type"`
	// LoaderID is empty for a worker's script, whose end only that worker's session hears of.
	LoaderID cdp.LoaderID `json:"loaderId"`
	Request  struct {
		URL    string `json:"url"`
		Method string `json:"method"`
	} `json:"request"`
	Response         status `json:"response"`
	RedirectResponse status `json:"redirectResponse"`
	Canceled         bool   `json:"canceled"`
}

type status struct {
	Status int `json:"status"`
}

// WatchRequests has Chrome report a session's requests until Release. It slows a page's loading, so it is on for no longer.
func (t *Tab) WatchRequests(s wire.Session) { t.locked(func() { t.watchRequests(s) }) }

func (t *Tab) watchRequests(s wire.Session) {
	if !slices.Contains(t.requests.watched, s) {
		t.requests.watched = append(t.requests.watched, s)
		wire.Send(s, network.Enable, network.EnableParams{MaxTotalBufferSize: new(int64(0)), MaxResourceBufferSize: new(int64(0)), MaxPostDataSize: new(int64(1))})
	}
}

func (t *Tab) stopWatchingRequests() {
	for _, s := range t.requests.watched {
		wire.Send(s, network.Disable, cdp.Empty{})
	}
	t.requests = requests{arrived: t.requests.arrived}
}

// Traffic returns a snapshot.
func (t *Tab) Traffic() Traffic {
	t.link.mu.Lock()
	defer t.link.mu.Unlock()
	r := &t.requests
	traffic := Traffic{Writes: slices.Clone(r.writes), LastEnded: r.lastEnded, Arrived: r.arrived}
	if time.Since(r.form.Ended) < formDelay {
		traffic.Writes = append(traffic.Writes, r.form)
	}
	for _, kind := range r.open {
		if kind == network.ResourceTypeScript {
			traffic.Scripts++
		} else {
			traffic.Data++
		}
	}
	return traffic
}

func (r *requests) isOwnSite(url string) bool {
	return slices.ContainsFunc(r.sites, func(site string) bool { return origin.SameSite(site, url) })
}

// follow reports whether the event was news.
func (r *requests) follow(e wire.Event) (news bool) {
	on := func(method string, handle func(networkEvent) bool) {
		wire.On(e, cdp.Event[networkEvent]{Method: method}, func(e networkEvent) { news = handle(e) })
	}
	on(network.RequestWillBeSent.Method, r.began)
	on(network.ResponseReceived.Method, func(e networkEvent) bool { return r.answered(e.RequestID, e.Response.Status) })
	on(network.LoadingFinished.Method, func(e networkEvent) bool { return r.ended(e, false) })
	on(network.LoadingFailed.Method, func(e networkEvent) bool { return r.ended(e, true) })
	return news
}

func (r *requests) began(e networkEvent) bool {
	if e.RedirectResponse.Status != 0 {
		// A 307 or 308 sends the write on, and the answer is still to come.
		return e.Request.Method == http.MethodGet && r.answered(e.RequestID, e.RedirectResponse.Status)
	}
	if e.Type == network.ResourceTypeScript && e.LoaderID == "" {
		return false
	}
	switch e.Type {
	case network.ResourceTypeDocument:
		r.form = Write{}
	case network.ResourceTypeScript, network.ResourceTypeXHR, network.ResourceTypeFetch:
		if r.open == nil {
			r.open = map[network.RequestID]network.ResourceType{}
		}
		r.open[e.RequestID] = e.Type
	default:
		return false
	}
	reads := slices.Contains([]string{http.MethodGet, http.MethodHead, http.MethodOptions}, e.Request.Method)
	if !reads && r.isOwnSite(e.Request.URL) {
		// A second try decides in place of one that was refused.
		r.writes = slices.DeleteFunc(r.writes, func(w Write) bool { return w.url == e.Request.URL && w.Status == http.StatusUnauthorized })
		r.writes = append(r.writes, Write{Method: e.Request.Method, Origin: origin.Name(e.Request.URL), id: e.RequestID, url: e.Request.URL})
	}
	return true
}

func (r *requests) indexOf(id network.RequestID) int {
	return slices.IndexFunc(r.writes, func(w Write) bool { return w.id == id })
}

func (r *requests) answered(id network.RequestID, status int) bool {
	i := r.indexOf(id)
	if i >= 0 {
		r.writes[i].Status, r.writes[i].Ended = cmp.Or(r.writes[i].Status, status), time.Now()
	}
	return i >= 0
}

func (r *requests) ended(e networkEvent, failed bool) bool {
	_, wasOpen := r.open[e.RequestID]
	if delete(r.open, e.RequestID); wasOpen {
		r.lastEnded = time.Now()
	}
	i := r.indexOf(e.RequestID)
	switch {
	case i < 0:
	case r.writes[i].Status == 0 && e.Canceled:
		r.writes = slices.Delete(r.writes, i, i+1) // the page no longer wants it
	default:
		r.writes[i].Failed, r.writes[i].Ended = failed && r.writes[i].Status == 0, time.Now()
	}
	return wasOpen || i >= 0
}

func (r *requests) navigationRequested(e page.EventFrameRequestedNavigation) {
	if e.Reason == page.ClientNavigationReasonFormSubmissionPost && e.Disposition == page.ClientNavigationDispositionCurrentTab && r.isOwnSite(e.URL) {
		r.form = Write{Method: http.MethodPost, Origin: origin.Name(e.URL), Ended: time.Now()}
	}
}

// pageArrived forgets what the old page was waiting for. What the new one sends, no input began.
func (r *requests) pageArrived() {
	r.writes = slices.DeleteFunc(r.writes, func(w Write) bool { return w.Status == 0 && !w.Failed })
	r.open, r.sites, r.form, r.arrived = nil, nil, Write{}, time.Now()
}
