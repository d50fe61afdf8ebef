//go:build libraries

package libraries

import (
	"fmt"
	"html"
	"net/http"
	"slices"
	"sync"
	"testing"
	"time"

	"fastbrowser/server/internal/rig"
)

// A register is the server behind a page that sends its forms by fetch. It is slow, so that a step could run ahead of it.
type register struct {
	sync.Mutex
	entries []string
}

func (r *register) add(entry string) {
	r.Lock()
	defer r.Unlock()
	r.entries = append(r.entries, entry)
}

func (r *register) want(t *testing.T, entries ...string) {
	t.Helper()
	r.Lock()
	defer r.Unlock()
	if !slices.Equal(r.entries, entries) {
		t.Errorf("the site holds %q, want %q", r.entries, entries)
	}
}

func slowly(library string, answer func(http.ResponseWriter, *http.Request) string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		time.Sleep(400 * time.Millisecond)
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		body := answer(w, r)
		if r.Header.Get("HX-Request") == "" {
			body = `<!doctype html><head><script type=module src="/dist/` + library + `.js"></script></head><body>` + body
		}
		fmt.Fprint(w, body)
	}
}

func startAt(t *testing.T, site *rig.Site) *rig.Server {
	return rig.Start(t, rig.Attach(rig.StartChrome(t, site.Origin+"/todomvc/"), site.Origin), rig.Flags("--approval", "off"))
}

func TestTurbo(t *testing.T) {
	var held register
	revision := 0
	form := func(message string) string {
		held.Lock()
		defer held.Unlock()
		revision++
		return fmt.Sprintf(`%s<a href=/turbo/list>All</a><form method=post action=/turbo/save><input type=hidden name=revision value=%d><label>Email <input name=email></label><button>Add</button></form>`, message, revision)
	}
	site := serve(t, rig.Pages{
		"/turbo/new": slowly("turbo", func(http.ResponseWriter, *http.Request) string { return form("") }),
		"/turbo/list": slowly("turbo", func(http.ResponseWriter, *http.Request) string {
			held.Lock()
			defer held.Unlock()
			return `<h1>People</h1><a href=/turbo/new data-turbo-prefetch=false>New</a><p>` + html.EscapeString(fmt.Sprint(held.entries))
		}),
		"/turbo/save": slowly("turbo", func(w http.ResponseWriter, r *http.Request) string {
			if email := r.FormValue("email"); email == "taken@example.org" {
				w.WriteHeader(http.StatusUnprocessableEntity)
				return form("<p>" + email + " belongs to someone")
			}
			held.add(r.FormValue("email") + " on " + r.FormValue("revision"))
			http.Redirect(w, r, "/turbo/list", http.StatusSeeOther)
			return ""
		}),
	})
	server := startAt(t, site)
	server.Run(step{"action": "navigate", "value": site.Origin + "/turbo/new"}, click("All", "text", "People")).WantCompleted()
	add := func(email string) rig.Result {
		return server.Run(step{"action": "click", "target": "New"}, fill("Email", email), click("Add", "text", email))
	}
	// Turbo first draws the form from its cache, with the revision of the last visit.
	add("ann@example.org").WantCompleted()
	add("taken@example.org").WantFailed("request_failed", "unverified")
	held.want(t, "ann@example.org on 2")
}

func TestHtmx(t *testing.T) {
	var held register
	site := serve(t, rig.Pages{
		"/htmx/car": slowly("htmx", func(http.ResponseWriter, *http.Request) string {
			return `<form hx-post=/htmx/order hx-target=#said><label>Make <select name=make hx-get=/htmx/models hx-target=#model><option>Alder<option>Birch</select></label>
				<label>Model <select id=model name=model><option value=a1>Base<option value=a2>Estate</select></label><button>Order</button></form><p id=said></p>
				<label>Note <input name=note hx-post=/htmx/note hx-trigger="input changed delay:700ms" hx-swap=none></label><p hx-get=/htmx/clock hx-trigger="every 300ms">`
		}),
		"/htmx/clock":  func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusBadGateway) },
		"/htmx/models": slowly("htmx", func(http.ResponseWriter, *http.Request) string { return `<option value=b1>Base<option value=b2>Estate` }),
		"/htmx/order": slowly("htmx", func(_ http.ResponseWriter, r *http.Request) string {
			held.add(r.FormValue("model"))
			return "Ordered"
		}),
		"/htmx/note": slowly("htmx", func(w http.ResponseWriter, r *http.Request) string {
			if r.FormValue("note") == "Too late" {
				w.WriteHeader(http.StatusConflict)
			} else {
				held.add(r.FormValue("note"))
			}
			return ""
		}),
	})
	server := startAt(t, site)
	server.Run(step{"action": "navigate", "value": site.Origin + "/htmx/car"}, choose("Make", "Birch"), choose("Model", "Estate"), click("Order", "text", "Ordered")).WantCompleted()
	server.Run(fill("Note", "In green")).WantCompleted()
	server.Run(fill("Note", "Too late")).WantFailed("request_failed", "unverified")
	held.want(t, "b2", "In green")
}
