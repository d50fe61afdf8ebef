package teach

import (
	"fmt"
	"html"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"fastbrowser/server/internal/rig"
)

type M = rig.M

// An office is a site that keeps what is posted to /save, a server, and a person who shows one row and allows the rest.
type office struct {
	*rig.Server
	t      *testing.T
	site   *rig.Site
	chrome *rig.Chrome
	home   string

	mu    sync.Mutex
	saved []string
}

// A lesson is what differs between tests.
type lesson struct {
	pages rig.Pages
	show  func(rig.Hands, *office)
	// answer takes the questions after the first. Left out, the plan is allowed.
	answer func(question string, hands rig.Hands) string
	// config may have %q for the site's origin.
	config          string
	options         []rig.Option
	allowsCrossSite bool
}

func open(t *testing.T, l lesson) *office {
	t.Parallel()
	o := &office{t: t, site: rig.Serve(t, l.pages), home: rig.ScratchDir(t)}
	o.site.Handle("POST /save", http.HandlerFunc(o.save))
	o.chrome = rig.StartChrome(t, o.site.Origin)
	config := filepath.Join(t.TempDir(), "config.toml")
	if err := os.WriteFile(config, []byte(strings.ReplaceAll(l.config, "%q", `"`+o.site.Origin+`"`)), 0o600); err != nil {
		t.Fatal(err)
	}
	origins := []string{o.site.Origin}
	if l.allowsCrossSite {
		origins = append(origins, o.site.CrossSite)
	}
	hands := rig.Hands{Tab: o.chrome.Tab}
	o.Server = rig.Start(t, append(l.options, rig.Attach(o.chrome, origins...), rig.Flags("--config", config), rig.Env("HOME="+o.home, "CODE=Sw0rdfish"),
		rig.Answer(func(n int, question string) string {
			if n == 1 {
				l.show(hands, o)
				return "once"
			} else if l.answer != nil {
				return l.answer(question, hands)
			}
			return "plan"
		}))...)
	return o
}

// save keeps a form's values in the order in which they came. It turns away one whose name is blank.
func (o *office) save(w http.ResponseWriter, r *http.Request) {
	requests := o.site.Requests("/save")
	var values []string
	for pair := range strings.SplitSeq(requests[len(requests)-1].Body, "&") {
		_, value, _ := strings.Cut(pair, "=")
		value, _ = url.QueryUnescape(value)
		values = append(values, value)
	}
	if r.FormValue("name") == "" {
		http.Error(w, "Name is required", http.StatusUnprocessableEntity)
		return
	}
	o.mu.Lock()
	defer o.mu.Unlock()
	o.saved = append(o.saved, strings.Join(values, "|"))
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	fmt.Fprintf(w, `<p role=status>%s was saved at 09:%02d as no. %d.</p><a href="/">Home</a>`, html.EscapeString(r.FormValue("name")), len(o.saved), 7000+len(o.saved))
}

func sheet(lines ...string) (rows [][]string) {
	for _, line := range lines {
		rows = append(rows, strings.Split(line, "|"))
	}
	return rows
}

func (o *office) teach(lines ...string) rig.Result {
	o.t.Helper()
	return o.RunWith(M{"teach": true, "rows": sheet(lines...), "save": "lesson"})
}

func (o *office) wantSaved(want ...string) {
	o.t.Helper()
	o.mu.Lock()
	defer o.mu.Unlock()
	if !slices.Equal(o.saved, want) {
		o.t.Errorf("the site has\n%s\nwant\n%s", strings.Join(o.saved, "\n"), strings.Join(want, "\n"))
	}
}

func wantIn(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is not in:\n%s", part, text)
		}
	}
}

// wantNowhere looks in the result, the questions, the log and every file that the server has written.
func (o *office) wantNowhere(result rig.Result, text string) {
	o.t.Helper()
	all := result.JSON + result.Content + strings.Join(o.Asked(), "") + o.Log()
	_ = filepath.WalkDir(o.home, func(path string, _ os.DirEntry, _ error) error {
		content, _ := os.ReadFile(path)
		all += string(content)
		return nil
	})
	if strings.Contains(all, text) {
		o.t.Errorf("%q was kept or told:\n%s", text, all)
	}
}
