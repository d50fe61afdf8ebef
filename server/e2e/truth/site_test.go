package truth

import (
	"context"
	_ "embed"
	"encoding/json"
	"fmt"
	"html"
	"io"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"github.com/coder/websocket"
)

//go:embed testdata/site.js
var script string

const (
	worker = `onmessage = async ({ data: { url, body, busy } }) => {
		for (const until = performance.now() + Math.min(busy, 300); performance.now() < until; );
		const answer = await fetch(url, { method: 'POST', body }).then(async (r) => r.ok && !(await r.text()).includes('errors'), () => false);
		postMessage(answer);
	}`
	signInPage = `<h1>Welcome back</h1><form><label>User <input></label><label>Password <input type=password></label><button>Continue</button></form>`
	refusal    = `{"errors":["no"]}`
)

// A site serves one design. Its store is the only judge of what was saved.
type site struct {
	design
	stored, tries atomic.Int32
	// closed ends its long requests.
	closed context.Context
}

func (s *site) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	w.Header().Set("Access-Control-Allow-Origin", "*")
	w.Header().Set("Cache-Control", "no-store")
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	switch path := strings.TrimPrefix(r.URL.Path, s.Base); {
	case path == "/":
		s.page(w, "", s.stored.Load() > 0)
	case path == "/done":
		s.page(w, "", true)
	case path == "/login", path == "/gate":
		fmt.Fprint(w, signInPage)
	case path == "/worker.js":
		w.Header().Set("Content-Type", "text/javascript")
		fmt.Fprint(w, worker)
	case path == "/socket":
		s.converse(w, r)
	case path == "/token":
		s.pause(r.Context(), 250)
	case path == "/poll":
		s.pause(r.Context(), 900)
	case path == "/pulse", path == "/analytics", strings.Contains(string(body), "poll"):
		// A poll that succeeds must not pass for a save that fails, nor the other way round.
		w.WriteHeader(map[bool]int{true: http.StatusServiceUnavailable, false: http.StatusOK}[s.fault == ""])
	case path == "/save", path == "/api":
		s.save(w, r)
	default:
		http.NotFound(w, r)
	}
}

func (s *site) pause(ctx context.Context, ms int) {
	select {
	case <-time.After(time.Duration(ms) * time.Millisecond):
	case <-ctx.Done():
	case <-s.closed.Done():
	}
}

func (s *site) page(w io.Writer, message string, isDone bool) {
	rows, button := "<li>Invoice 17<li>Invoice 18", "Add"
	switch {
	case s.Action == "remove" && isDone:
		rows = "<li>Invoice 18"
	case isDone:
		rows += "<li>" + html.EscapeString(s.name)
	}
	if s.Action == "remove" {
		button = "Archive"
	}
	settings, _ := json.Marshal(s.design)
	fmt.Fprintf(w, `<!doctype html><h1>Contacts</h1>%s<form method=post action=%s/save><label>Name <input id=name name=name></label><button>%s</button></form>
		<p id=status role=status></p><ul id=list>%s</ul><p id=clock></p><script>const design = %s;</script><script type=module>%s</script>`, message, s.Base, button, rows, settings, script)
}

func (s *site) save(w http.ResponseWriter, r *http.Request) {
	flush := w.(http.Flusher).Flush
	if s.Send == "stream" {
		fmt.Fprint(w, " ")
		flush()
	}
	s.pause(r.Context(), s.latency)
	status, _ := strconv.Atoi(s.fault)
	switch {
	case s.fault == "once" && s.tries.Add(1) == 1:
		w.WriteHeader(http.StatusServiceUnavailable)
	case s.fault == "" || s.fault == "once":
		if s.stored.Add(1); s.Send == "form" {
			http.Redirect(w, r, s.Base+"/", http.StatusSeeOther)
		} else {
			fmt.Fprint(w, `{"id":1}`)
		}
	case s.fault == "sign-in":
		http.Redirect(w, r, s.Base+"/login?next=/", http.StatusFound)
	case s.fault == "gate":
		http.Redirect(w, r, s.Base+"/gate", http.StatusFound)
	case s.fault == "silence":
		s.pause(r.Context(), 60_000)
		panic(http.ErrAbortHandler)
	case s.fault == "cut short" && s.Send != "form":
		fmt.Fprint(w, `{"i`)
		flush()
		s.pause(r.Context(), 50)
		panic(http.ErrAbortHandler)
	case strings.HasPrefix(s.fault, "cut"):
		panic(http.ErrAbortHandler)
	default:
		if status != 0 {
			w.WriteHeader(status)
		}
		if s.Send == "form" {
			s.page(w, `<p class=errornote>`+html.EscapeString(s.name)+` was turned away</p>`, false)
		} else {
			fmt.Fprint(w, refusal)
		}
	}
}

func (s *site) converse(w http.ResponseWriter, r *http.Request) {
	socket, err := websocket.Accept(w, r, nil)
	if err != nil {
		return
	}
	defer func() { _ = socket.CloseNow() }()
	say := func(text string) bool { return socket.Write(s.closed, websocket.MessageText, []byte(text)) == nil }
	go func() {
		for n := 0; slices.Contains(s.Noise, "ticker") && say(fmt.Sprintf(`{"tick":%d}`, n)); n++ {
			s.pause(s.closed, 200)
		}
	}()
	for {
		if _, _, err := socket.Read(s.closed); err != nil || s.fault == "cut" {
			return
		}
		switch s.pause(s.closed, s.latency); s.fault {
		case "":
			s.stored.Add(1)
			say("ok")
		case "in a 200":
			say(refusal)
		}
	}
}
