package jobs

import (
	"fmt"
	"html"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"fastbrowser/server/internal/rig"
)

// A club numbers its members, and answers each by the start of their locker. It can sign everybody out.
type club struct {
	*rig.Site
	mu          sync.Mutex
	members     []string
	strays      []string // what its sign-in form got, other than the keeper's name
	isSignedOut bool
	// reach, if set, hears of each point that a row passes.
	reach func(point string)
}

func clubForm(member, trouble string) string {
	return fmt.Sprintf(`%s<form method=post action=/join oninput="onbeforeunload = (e) => e.preventDefault()" onsubmit="onbeforeunload = null">
<label>Member <input name=member value="%s" maxlength=20></label><label>Locker <input name=locker pattern="[^?]*"></label>
<label>Floor <select name=floor><option>Ground<option>Top</select></label><button>Register</button></form>`, trouble, html.EscapeString(member))
}

func serveClub(t *testing.T) *club {
	c := &club{reach: func(string) {}}
	page := func(text func(w http.ResponseWriter, r *http.Request) string) func(http.ResponseWriter, *http.Request) {
		return func(w http.ResponseWriter, r *http.Request) {
			c.reach(r.URL.Path)
			w.Header().Set("Content-Type", "text/html; charset=utf-8")
			c.mu.Lock()
			body := ""
			if c.isSignedOut && r.URL.Path != "/session" {
				http.Redirect(w, r, "/login", http.StatusSeeOther)
			} else {
				body = text(w, r)
			}
			c.mu.Unlock()
			c.reach(r.URL.Path + " answered")
			fmt.Fprint(w, "<!doctype html>", body)
		}
	}
	c.Site = rig.Serve(t, rig.Pages{
		"/{$}":   "<p>Club",
		"/login": `<form method=post action=/session><label>Member <input name=member></label><button>Register</button></form>`,
		"/session": page(func(_ http.ResponseWriter, r *http.Request) string {
			if c.isSignedOut = r.FormValue("member") != "keeper"; c.isSignedOut {
				c.strays = append(c.strays, r.FormValue("member"))
			}
			return "Welcome back"
		}),
		"/new":  page(func(http.ResponseWriter, *http.Request) string { return clubForm("", "") }),
		"/list": page(func(http.ResponseWriter, *http.Request) string { return "<ul><li>" + strings.Join(c.members, "<li>") }),
		"/join": page(c.join),
	})
	return c
}

func (c *club) join(w http.ResponseWriter, r *http.Request) string {
	member := r.FormValue("member")
	switch r.FormValue("locker") {
	case "422":
		w.WriteHeader(http.StatusUnprocessableEntity)
		return clubForm(member, "<p role=alert>That locker is taken</p>")
	case "200":
		return clubForm(member, "<div id=errorExplanation><ul><li>Spind gibt es nicht</ul></div>")
	case "lost":
		w.WriteHeader(http.StatusBadGateway)
		return "Bad gateway"
	}
	switch c.members = append(c.members, member); r.FormValue("locker") {
	case "502":
		w.WriteHeader(http.StatusBadGateway)
		return "Bad gateway"
	case "mail":
		return clubForm(member, "<p class=error>Saved, but the mail could not be sent</p>")
	}
	return fmt.Sprintf("<p>Registered as no. %d.", len(c.members)) + clubForm("", "")
}

func (c *club) signOut() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.isSignedOut = true
}

func (c *club) has(t *testing.T) []string {
	c.mu.Lock()
	defer c.mu.Unlock()
	if len(c.strays) > 0 {
		t.Errorf("the sign-in form got %q", c.strays)
	}
	return slices.Clone(c.members)
}

func (c *club) steps() []M {
	return []M{
		{"action": "navigate", "value": c.Origin + "/new"}, fill("Member", "{{member}}"), fill("Locker", "{{locker}}"),
		{"action": "select", "target": "Floor", "value": "{{floor}}"}, click("Register", "Registered"), {"action": "read", "match": "as no. *", "as": "number"},
	}
}

func (c *club) lookup() []M {
	return []M{{"action": "navigate", "value": c.Origin + "/list", "lookup": true}, {"action": "wait", "expect": M{"text": "{{member}}"}, "lookup": true}}
}

// keepSignIn saves the flow "keeper" for the servers that share this home.
func (c *club) keepSignIn(server *rig.Server) {
	server.RunWith(M{"save": "keeper", "steps": []M{{"action": "navigate", "value": c.Origin + "/login"}, fill("Member", "keeper"), click("Register", "Welcome back")}}).WantCompleted()
}

// applicants takes "member", "member locker" or "member locker floor".
func applicants(lines ...string) [][]string {
	rows := [][]string{{"member", "locker", "floor"}}
	for _, line := range lines {
		cells := strings.Fields(line)
		rows = append(rows, append(cells, []string{"", "1", "Top"}[len(cells):]...))
	}
	return rows
}

// wantNowhere fails if a file under dir has the text.
func wantNowhere(t *testing.T, dir, text string) {
	t.Helper()
	_ = filepath.WalkDir(dir, func(path string, entry os.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() {
			if content, _ := os.ReadFile(path); strings.Contains(string(content), text) {
				t.Errorf("%s has %q", path, text)
			}
		}
		return nil
	})
}
