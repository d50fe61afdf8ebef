package jobs

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"fastbrowser/server/internal/rig"
)

var (
	seed  = flag.Uint64("seed", 1, "chooses the kills and their order")
	kills = flag.Int("kills", 6, "how many kills to make; 21 is each victim at each point")
)

var victims = []string{"server", "browser", "client"}

// points are where a row can be stopped. The page reports each to the site, and waits there until the victim is dead.
var points = []string{"request", "load", "input", "mousedown", "click", "recorded", "answered"}

const reporting = `<script>
function reach(point) { const x = new XMLHttpRequest; x.open("GET", "/reach?" + point, false); x.send() }
for (const point of ["input", "mousedown", "click"]) addEventListener(point, () => reach(point))
</script>`

// A trap kills its victim when a row reaches its point.
type trap struct {
	mu    sync.Mutex
	point string
	// passes is how many times the point is passed first.
	passes int
	kill   func()
}

func (t *trap) reach(point string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.kill == nil || point != t.point {
		return
	}
	if t.passes--; t.passes < 0 {
		t.kill()
		t.kill = nil
	}
}

func (t *trap) set(point string, passes int, kill func()) (lastWasSprung bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	lastWasSprung = t.kill == nil
	t.point, t.passes, t.kill = point, passes, kill
	return lastWasSprung
}

// TestNothingTwiceAndNothingLost takes one job through many deaths, and then asks the site.
func TestNothingTwiceAndNothingLost(t *testing.T) {
	t.Logf("-seed %d -kills %d", *seed, *kills)
	random, snare := rand.New(rand.NewPCG(*seed, 0)), &trap{}
	var site *registry
	site = serveRegistry(t, rig.Pages{
		"/reach": func(_ http.ResponseWriter, r *http.Request) { snare.reach(r.URL.RawQuery) },
		"/new": func(w http.ResponseWriter, _ *http.Request) {
			snare.reach("request")
			fmt.Fprint(w, `<!doctype html>`+reporting+`<script>reach("load")</script>`+strings.Replace(form, "/add", "/post", 1))
		},
		"/post": func(w http.ResponseWriter, r *http.Request) {
			site.add(w, r)
			fmt.Fprint(w, reporting+`<script>reach("answered")</script>`)
		},
	})
	site.whenAdded(func(int) { snare.reach("recorded") })
	var members []string
	for n := range 3**kills + 2 {
		members = append(members, fmt.Sprint("Member ", n+1))
	}
	steps := site.steps()
	for _, step := range steps {
		step["timeoutMs"] = 20_000
	}

	home, chrome := rig.ScratchDir(t), rig.StartChrome(t, site.Origin)
	start := func() *rig.Server {
		return rig.Start(t, rig.Attach(chrome, site.Origin), rig.Answer(rig.Always("plan")), sharedHome(home))
	}
	denied := rig.Start(t, rig.Attach(chrome, site.Origin), rig.Answer(rig.Always("deny")), sharedHome(home))
	resume := M{"task": "Go on", "resume": reportOf(t, denied.RunWith(M{"steps": steps, "rows": sheet(members...)})).Job}
	_ = denied.Stop()

	order := random.Perm(len(victims) * len(points))
	for n := range *kills {
		pick := order[n%len(order)]
		victim, point := victims[pick%len(victims)], points[pick/len(victims)]
		t.Logf("killing the %s at %s", victim, point)
		server, browser := start(), chrome
		snare.set(point, random.IntN(2), map[string]func(){
			"server":  func() { _ = server.Process.Kill(); _ = server.Wait() },
			"browser": func() { _ = browser.Process.Kill() },
			"client":  func() { go server.Client.Close(); time.Sleep(50 * time.Millisecond) },
		}[victim])
		result, _ := server.Call(t.Context(), "fast_browser_run", resume)
		if _ = server.Stop(); !snare.set("", 0, nil) {
			t.Fatalf("the job ended before the kill:\n%s", result.Content)
		}
		if victim == "browser" {
			chrome = rig.StartChrome(t, site.Origin)
		}
	}

	server := start()
	result := server.RunWith(resume)
	for result.Status == "paused" {
		result = server.RunWith(resume)
	}
	r, recorded := reportOf(t, result.WantCompleted()), site.take()
	if t.Logf("%+v", r.Rows); r.Rows.Pending != 0 || r.Rows.Held != len(r.HeldRows) || r.Rows.Held > *kills {
		t.Fatalf("got %s", result.Content)
	}
	for _, member := range members {
		times := len(slices.DeleteFunc(slices.Clone(recorded), func(record string) bool { return record != member+"|01|" }))
		isHeld := strings.Contains(fmt.Sprint(r.HeldRows), "["+member+" 01]")
		if recorded = slices.DeleteFunc(recorded, func(record string) bool { return record == member+"|01|" }); times > 1 || times == 0 && !isHeld {
			t.Errorf("%s was recorded %d times; held: %t", member, times, isHeld)
		}
	}
	if len(recorded) > 0 {
		t.Errorf("the site also has %q", recorded)
	}
}
