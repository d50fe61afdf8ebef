package jobs

import (
	"encoding/json"
	"fmt"
	"html"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"

	"fastbrowser/server/internal/rig"
)

type M = rig.M

const form = `<form method=post action=/add><label>Member <input name=member></label><label>Locker <input name=locker></label>
<label><input type=checkbox name=key> Has a key</label><button>Register</button></form>`

// A registry is a site that records members.
type registry struct {
	*rig.Site
	mu      sync.Mutex
	members []string
	// onAdd, if set, is called once a member is recorded, and before the answer.
	onAdd func(n int)
}

func serveRegistry(t *testing.T, more rig.Pages) *registry {
	r := &registry{}
	pages := rig.Pages{"/{$}": "<p>Registry", "/new": form, "POST /add": r.add}
	for pattern, page := range more {
		pages[pattern] = page
	}
	r.Site = rig.Serve(t, pages)
	return r
}

func (r *registry) add(w http.ResponseWriter, request *http.Request) {
	r.mu.Lock()
	r.members = append(r.members, request.FormValue("member")+"|"+request.FormValue("locker")+"|"+request.FormValue("key"))
	n, onAdd := len(r.members), r.onAdd
	r.mu.Unlock()
	if onAdd != nil {
		onAdd(n)
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	if request.FormValue("member") == "Nobody" {
		fmt.Fprint(w, "<p>Something went wrong"+form)
		return
	}
	fmt.Fprintf(w, "<p>Registered<section><h2>Card</h2><p>No. %d for %s</section>%s", n, html.EscapeString(request.FormValue("member")), form)
}

// take returns the members, and forgets them.
func (r *registry) take() []string {
	r.mu.Lock()
	defer r.mu.Unlock()
	members := r.members
	r.members = nil
	return members
}

func (r *registry) whenAdded(onAdd func(n int)) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.onAdd = onAdd
}

func (r *registry) want(t *testing.T, members ...string) {
	t.Helper()
	if got := r.take(); !slices.Equal(got, members) {
		t.Errorf("the site has %q, want %q", got, members)
	}
}

func (r *registry) steps() []M {
	return []M{
		{"action": "navigate", "value": r.Origin + "/new"}, fill("Member", "{{member}}"), fill("Locker", "{{locker}}"),
		click("Register", "Registered"),
	}
}

func fill(target, value string) M { return M{"action": "fill", "target": target, "value": value} }

func click(target, text string) M {
	return M{"action": "click", "target": target, "expect": M{"text": text}}
}

// sheet gives each member the locker 01.
func sheet(members ...string) [][]string {
	rows := [][]string{{"Member", "Locker"}}
	for _, member := range members {
		rows = append(rows, []string{member, "01"})
	}
	return rows
}

// A report is what a result says of its job and of flows.
type report struct {
	Job, Saved string
	Rows       counts
	HeldRows   []struct {
		Row   int
		Cells []string
	}
	RejectedRows []struct {
		Row    int
		Reason string
	}
	Reads []struct {
		Row, Step int
		As, Text  string
	}
	Flows []struct{ Name string }
}

type counts struct{ Total, Verified, Held, Pending int }

func reportOf(t *testing.T, result rig.Result) (r report) {
	t.Helper()
	if err := json.Unmarshal([]byte(result.JSON), &r); err != nil {
		t.Fatal(err)
	}
	return r
}

func wantRows(t *testing.T, result rig.Result, want counts) report {
	t.Helper()
	r := reportOf(t, result)
	if r.Rows != want {
		t.Fatalf("the rows are %+v, want %+v:\n%s", r.Rows, want, result.Content)
	}
	return r
}

// sharedHome lets a server find what another has stored.
func sharedHome(home string) rig.Option { return rig.Env(rig.CleanEnv(home)...) }

// stored returns the path of something in the config folder under home, on any system.
func stored(t *testing.T, home, name string) (path string) {
	t.Helper()
	_ = filepath.WalkDir(home, func(at string, entry os.DirEntry, err error) error {
		if err == nil && entry.Name() == name {
			path = at
		}
		return nil
	})
	if path == "" {
		t.Fatalf("%s was not stored", name)
	}
	return path
}
