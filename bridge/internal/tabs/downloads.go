package tabs

import (
	"fmt"
	"maps"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/target"

	"fastbrowser/bridge/internal/wire"
)

// longestLateness is how long a download that its step waited for in vain may still begin.
const longestLateness = 30 * time.Second

// download is saved under its id, then given its own name without replacing any file.
type download struct {
	// tab is nil for one that no step began.
	tab     *Tab
	name    string
	path    string // set once it has finished
	refused bool
}

// tabDownloads are a tab's, since its last input.
type tabDownloads struct {
	begun []*download
	// expecting counts the steps that expect one. late ends the expectation that outlasts its step.
	expecting int
	late      func()
	// older has the tabs that were open at the plan's first input. It is nil until then.
	older map[target.ID]*Tab
}

// awaitDownloads is called at each input, which may begin one.
func (t *Tab) awaitDownloads() {
	if t.downloads.begun = nil; t.downloads.older == nil {
		t.downloads.older = maps.Clone(t.link.tabs)
	}
}

// forgetOldInput is called as a call takes the tab. The last one's input counts for as long as its gate lingers.
func (t *Tab) forgetOldInput() {
	if !t.isGated() {
		t.downloads.older = nil
	}
}

// mayHaveBegun reports whether the plan's input can be behind a download in a frame. One
// that comes before any input, or in a tab that this one opened earlier, is the person's.
func (t *Tab) mayHaveBegun(frame cdp.FrameID) bool {
	for _, other := range t.downloads.older {
		if other != t && other.hasFrame(frame) {
			return false
		}
	}
	return t.downloads.older != nil && t.isGated()
}

func (t *Tab) hasFrame(frame cdp.FrameID) bool {
	return t.frames[frame] != nil || string(t.id) == string(frame)
}

// routeDownloads tells the browser where downloads go. The setting covers the whole
// browser, so in the person's own it is on only while a step expects one. Events
// stay on, for a download that is under way keeps its route and has yet to be named.
func (l *link) routeDownloads() {
	params := browser.SetDownloadBehaviorParams{Behavior: browser.SetDownloadBehaviorBehaviorDefault, EventsEnabled: new(true)}
	switch dir := l.browser.options.DownloadDir; {
	case l.browser.Attaches() && l.downloaders == 0:
	case dir != "":
		params.Behavior, params.DownloadPath = browser.SetDownloadBehaviorBehaviorAllowAndName, dir
	case !l.windowed:
		params.Behavior = browser.SetDownloadBehaviorBehaviorDeny
	}
	wire.Send(l.root, browser.SetDownloadBehavior, params)
}

// ExpectDownload has downloads saved until done is called and, if that says that one
// is still to come, until the tab begins one or it is too late.
func (t *Tab) ExpectDownload() (done func(stillToCome bool)) {
	l := t.link
	change := func(by int) {
		l.downloaders += by
		t.downloads.expecting += by
		l.routeDownloads()
		l.refitGate()
	}
	end := sync.OnceFunc(func() { change(-1) })
	t.locked(func() {
		change(1)
		t.downloads.endLateness()
	})
	return func(stillToCome bool) {
		l.mu.Lock()
		defer l.mu.Unlock()
		if !stillToCome || len(t.downloads.begun) > 0 {
			end()
			return
		}
		t.downloads.late = end
		time.AfterFunc(longestLateness, func() { t.locked(end) })
	}
}

func (d *tabDownloads) endLateness() {
	if d.late != nil {
		d.late()
	}
}

// stepTabOf returns the tab whose step may have caused something in a frame: its own, or the one that opened it.
func (l *link) stepTabOf(frame cdp.FrameID) *Tab {
	for _, t := range l.tabs {
		if !t.hasFrame(frame) {
			continue
		}
		if !t.driven && t.downloads.expecting == 0 && t.opener != nil {
			return t.opener
		}
		return t
	}
	return nil
}

func (l *link) downloadBegan(e browser.EventDownloadWillBegin) {
	d := &download{name: filepath.Base(e.SuggestedFilename), tab: l.stepTabOf(e.FrameID)}
	l.downloads[e.GUID] = d
	if d.tab == nil {
		return
	}
	// In a browser of the server's own, downloads are the person's alone unless the operator has named a folder.
	if d.refused = !l.browser.Attaches() && l.browser.options.DownloadDir == "" && d.tab.mayHaveBegun(e.FrameID); d.refused {
		wire.Send(l.root, browser.CancelDownload, browser.CancelDownloadParams{GUID: e.GUID})
	}
	if t := l.tabs[target.ID(e.FrameID)]; t != nil {
		t.navigating = false
	}
	d.tab.downloads.begun = append(d.tab.downloads.begun, d)
}

func (l *link) downloadMoved(e browser.EventDownloadProgress) {
	d := l.downloads[e.GUID]
	if d == nil || e.State == browser.DownloadProgressStateInProgress {
		return
	}
	delete(l.downloads, e.GUID)
	switch dir := l.browser.options.DownloadDir; {
	case e.State != browser.DownloadProgressStateCompleted:
	case d.refused:
		_ = os.Remove(e.FilePath) // it was quicker than its cancellation
	case dir != "":
		if path := freePath(dir, d.name); os.Rename(filepath.Join(dir, e.GUID), path) == nil {
			d.path = path
		}
	}
	if d.tab != nil {
		d.tab.downloads.endLateness()
		d.tab.notify()
	}
}

// Downloaded returns the path of a file that has been saved since the tab's last input, and whose name has these words.
func (t *Tab) Downloaded(words string) (path string) {
	t.link.mu.Lock()
	defer t.link.mu.Unlock()
	for _, d := range t.downloads.begun {
		if d.path != "" && strings.Contains(strings.ToLower(d.name), strings.ToLower(words)) {
			path = d.path
		}
	}
	return path
}

// saveInsteadOfShowing lets an answer go on. A PDF that a step expects as a download is first made an attachment.
func (l *link) saveInsteadOfShowing(e fetch.EventRequestPaused) {
	named := func(name string) func(*fetch.HeaderEntry) bool {
		return func(h *fetch.HeaderEntry) bool { return strings.EqualFold(h.Name, name) }
	}
	headers, t := e.ResponseHeaders, l.stepTabOf(e.FrameID)
	kind := slices.IndexFunc(headers, named("Content-Type"))
	isPDF := kind >= 0 && strings.HasPrefix(strings.ToLower(headers[kind].Value), "application/pdf")
	if !isPDF || e.ResponseStatusCode != http.StatusOK || t == nil || t.downloads.expecting == 0 {
		wire.Send(l.root, fetch.ContinueRequest, fetch.ContinueRequestParams{RequestID: e.RequestID})
		return
	}
	disposition := "attachment"
	if i := slices.IndexFunc(headers, named("Content-Disposition")); i >= 0 {
		disposition += "; " + strings.TrimLeft(dispositionType.ReplaceAllString(headers[i].Value, ""), "; ")
	}
	headers = append(slices.DeleteFunc(headers, named("Content-Disposition")), &fetch.HeaderEntry{Name: "Content-Disposition", Value: disposition})
	wire.Send(l.root, fetch.ContinueResponse, fetch.ContinueResponseParams{RequestID: e.RequestID, ResponseCode: e.ResponseStatusCode, ResponseHeaders: headers})
}

// dispositionType is what comes before a Content-Disposition's parameters, such as the file's name.
var dispositionType = regexp.MustCompile(`^[^;=]*(;|$)`)

func freePath(dir, name string) string {
	extension := filepath.Ext(name)
	path := filepath.Join(dir, name)
	for n := 1; ; n++ {
		if _, err := os.Lstat(path); err != nil {
			return path
		}
		path = filepath.Join(dir, fmt.Sprintf("%s (%d)%s", strings.TrimSuffix(name, extension), n, extension))
	}
}
