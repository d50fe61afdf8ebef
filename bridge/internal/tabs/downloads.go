package tabs

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/chromedp/cdproto/browser"

	"fastbrowser/bridge/internal/wire"
)

// download is saved under its id, then given its own name without replacing any file.
type download struct {
	tab  *Tab
	name string
	path string // set once it has finished
}

// routeDownloads tells the browser where downloads go. The setting covers the
// whole browser, so in the person's own it is on only while a step expects one.
func (l *link) routeDownloads() {
	params := browser.SetDownloadBehaviorParams{Behavior: browser.SetDownloadBehaviorBehaviorDefault}
	switch dir := l.browser.options.DownloadDir; {
	case l.browser.Attaches() && l.downloaders == 0:
	case dir == "":
		params.Behavior = browser.SetDownloadBehaviorBehaviorDeny
	default:
		params = browser.SetDownloadBehaviorParams{Behavior: browser.SetDownloadBehaviorBehaviorAllowAndName, DownloadPath: dir, EventsEnabled: new(true)}
	}
	wire.Send(l.root, browser.SetDownloadBehavior, params)
}

// ExpectDownload has downloads saved until done is called.
func (t *Tab) ExpectDownload() (done func()) {
	l := t.link
	change := func(by int) {
		l.mu.Lock()
		defer l.mu.Unlock()
		l.downloaders += by
		l.routeDownloads()
	}
	change(1)
	return func() { change(-1) }
}

func (l *link) downloadBegan(e browser.EventDownloadWillBegin) {
	d := &download{name: filepath.Base(e.SuggestedFilename)}
	l.downloads[e.GUID] = d
	for _, t := range l.tabs {
		if t.frames[e.FrameID] == nil && string(t.id) != string(e.FrameID) {
			continue
		}
		t.navigating = false
		if d.tab = t; !t.gated && t.opener != nil {
			d.tab = t.opener
		}
		d.tab.seen.downloads = append(d.tab.seen.downloads, d)
	}
}

func (l *link) downloadMoved(e browser.EventDownloadProgress) {
	d := l.downloads[e.GUID]
	if d == nil || e.State == browser.DownloadProgressStateInProgress {
		return
	}
	delete(l.downloads, e.GUID)
	if e.State != browser.DownloadProgressStateCompleted {
		return
	}
	dir := l.browser.options.DownloadDir
	if path := freePath(dir, d.name); os.Rename(filepath.Join(dir, e.GUID), path) == nil {
		d.path = path
	}
	if d.tab != nil {
		d.tab.notify()
	}
}

// Downloaded returns the path of a file that the step has saved, and whose name has these words.
func (t *Tab) Downloaded(words string) (path string) {
	t.link.mu.Lock()
	defer t.link.mu.Unlock()
	for _, d := range t.seen.downloads {
		if d.path != "" && strings.Contains(strings.ToLower(d.name), strings.ToLower(words)) {
			path = d.path
		}
	}
	return path
}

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
