//go:build dialog

package desktop

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"testing"
	"time"

	"fastbrowser/server/internal/rig"
)

func TestOnlyAPlansOwnDownloadIsCancelled(t *testing.T) {
	s := openScreen(t)
	waiting := make(chan struct{})
	attachment := func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Disposition", "attachment; filename="+r.PathValue("name"))
		fmt.Fprint(w, "content")
	}
	site := rig.Serve(t, rig.Pages{
		"/{$}": `<a href=/file/plans.txt onclick="setTimeout(() => out.append('Asked. '), 1000)">Export</a><p id=out></p><input id=note aria-label=Note hidden>
			<script>fetch('/later').then(() => { location = '/file/theirs.txt'; setTimeout(() => note.hidden = false, 1000) })</script>`,
		"/later":       func(http.ResponseWriter, *http.Request) { <-waiting },
		"/file/{name}": attachment,
	})
	server := rig.Start(t, s.display(), rig.Flags("--browser", rig.Launcher(t, rig.ScratchDir(t)), "--start-url", site.Origin), rig.Answer(rig.Always("plan")))
	server.Observe(nil)
	downloaded := func(name string) bool {
		_, err := os.Stat(filepath.Join(server.Home, "Downloads", name))
		return err == nil
	}
	timer := time.AfterFunc(500*time.Millisecond, func() { close(waiting) })
	defer timer.Stop()
	server.Run(rig.M{"action": "fill", "target": "Note", "value": "a", "timeoutMs": 20_000}).WantCompleted()
	rig.Until(t, "the download that no input began is saved", func() bool { return downloaded("theirs.txt") })
	server.Run(click("Export", "Asked")).WantCompleted()
	rig.Until(t, "the plan's download is asked for", func() bool { return len(site.Requests("/file/plans")) > 0 })
	if downloaded("plans.txt") {
		t.Error("the plan's own download was saved, with downloads off")
	}
}
