//go:build load

package load

import (
	"fmt"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"fastbrowser/server/internal/rig"
)

// redrawn replaces all of its controls at each save, so that whatever holds on to old nodes shows.
const redrawn = `<main id=app></main><script>
let saves = 0, inputs = 0
addEventListener("input", () => inputs++)
function draw() {
  app.innerHTML = "<p>Saved " + saves + " times</p><input aria-label=Name><input aria-label=Agree type=checkbox>" +
    "<select aria-label=Size><option>Small<option>Large</select><input aria-label=Town><button onclick='saves++; draw()'>Save</button>" +
    Array.from({ length: 20 }, (_, i) => "<p>Row " + saves + "." + i + " <button>Edit</button>").join("")
}
draw()
</script>`

func click(target, text string) rig.M {
	return rig.M{"action": "click", "target": target, "expect": rig.M{"text": text}}
}

func fill(target, value string) rig.M {
	return rig.M{"action": "fill", "target": target, "value": value}
}

// fiveSteps make the nth save.
func fiveSteps(n int) []rig.M {
	return []rig.M{
		fill("Name", fmt.Sprint("Ada ", n)), {"action": "check", "target": "Agree"}, {"action": "select", "target": "Size", "value": "Large"},
		fill("Town", "Oslo"), click("Save", fmt.Sprintf("Saved %d times", n)),
	}
}

// endure compares the memory after a fifth of the rounds with that after all.
func endure(t *testing.T, server *rig.Server, chrome *rig.Chrome, rounds int, round func(n int)) {
	var warm footprint
	began := time.Now()
	for n := 1; n <= rounds; n++ {
		if round(n); n == rounds/5 {
			warm = measure(t, server, chrome)
		}
	}
	t.Logf("took %v", time.Since(began).Round(time.Second))
	wantFlat(t, warm, measure(t, server, chrome))
}

func TestTenThousandSteps(t *testing.T) {
	_, chrome, server := rig.Open(t, redrawn, traceHeap, rig.Answer(rig.Always("plan")))
	endure(t, server, chrome, 2000, func(n int) { server.Run(fiveSteps(n)...).WantCompleted() })
	chrome.Want("[saves, inputs]", "[2000,8000]")
}

// desk is redrawn by each drop.
const desk = `<main id=app></main><script>
let drops = 0, wrong = 0
function draw() {
  app.innerHTML = "<p>Dropped " + drops + " times</p><div id=note contenteditable aria-label=Note>An old saw</div>" +
    "<button draggable=true>Card</button><button id=bin ondragover='return false'>Bin</button>" +
    "<table><tr><th>Round<th>Name<tr><td>" + drops + "<td>Ada<tr><td>" + drops + "<td>Bo</table>"
  bin.ondrop = () => (wrong += note.textContent !== "An odd saw!", drops++, draw(), false)
}
draw()
</script>`

func TestEditingReadingAndDraggingAgainAndAgain(t *testing.T) {
	const rounds = 400
	_, chrome, server := rig.Open(t, desk, traceHeap, rig.Answer(rig.Always("plan")))
	endure(t, server, chrome, rounds, func(n int) {
		result := server.Run(
			rig.M{"action": "type", "target": "Note", "value": "!"},
			rig.M{"action": "fill", "target": "Note", "replace": "old", "value": "odd"},
			rig.M{"action": "highlight", "target": "Note", "value": "saw"},
			rig.M{"action": "drag", "target": "Card", "value": "Bin", "expect": rig.M{"text": fmt.Sprintf("Dropped %d times", n)}},
			rig.M{"action": "read", "value": "table"},
		).WantCompleted()
		if got, want := fmt.Sprint(result.Steps[4].Table.Rows), fmt.Sprintf("[[%d Ada] [%[1]d Bo]]", n); got != want {
			t.Fatalf("read %s, want %s", got, want)
		}
	})
	chrome.Want("[drops, wrong]", fmt.Sprintf("[%d,0]", rounds))
}

func TestAThousandNavigations(t *testing.T) {
	site := rig.Serve(t, rig.Pages{"/": `<h1 id=title></h1><a id=next>Next</a><iframe srcdoc="<button>Inner</button>"></iframe><script>
		const n = +location.search.slice(1)
		title.append("Page " + n), next.href = "/page?" + (n + 1)
	</script>`})
	chrome := rig.StartChrome(t, site.Origin)
	server := rig.Start(t, rig.Attach(chrome, site.Origin, site.CrossSite), traceHeap, rig.Answer(rig.Always("site")))
	endure(t, server, chrome, 500, func(n int) {
		origin := site.Origin
		if n%50 == 1 { // another site is another process, so most stay in one where a leak can add up
			origin = site.CrossSite
		}
		server.Run(rig.M{"action": "navigate", "value": fmt.Sprint(origin, "/page?", 2*n)}, click("Next", fmt.Sprint("Page ", 2*n+1))).WantCompleted()
	})
	if got := len(site.Requests("/page")); got != 1000 {
		t.Errorf("the site had %d requests, want 1000", got)
	}
}

func TestSixteenHTTPCallers(t *testing.T) {
	const callers, rounds = 16, 25
	site := rig.Serve(t, rig.Pages{"/own": redrawn, "/shared": `<main id=app></main><script>
		const counts = Array(16).fill(0)
		app.innerHTML = counts.map((_, i) => "<p><button onclick='this.nextSibling.textContent = ` + "`Caller \" + i + \" at ${++counts[\" + i + \"]}`" + `'>Add " + i + "</button><span></span>").join("")
	</script>`})
	chrome := rig.StartChrome(t, site.Origin+"/shared")
	servers := rig.StartHTTP(t, callers, rig.Attach(chrome, site.Origin), rig.Answer(rig.Always("plan")))
	together := func(name string, plan func(caller, round int) rig.M) {
		var group errgroup.Group
		began := time.Now()
		for caller, server := range servers {
			group.Go(func() error {
				for round := 1; round <= rounds; round++ {
					args := plan(caller, round)
					args["task"] = "Keep busy"
					if result, err := server.Call(t.Context(), "fast_browser_run", args); err != nil || result.Status != "completed" {
						return fmt.Errorf("caller %d, round %d: %v %s", caller, round, err, result.Content) //nolint:errorlint // err may be nil
					}
				}
				return nil
			})
		}
		if err := group.Wait(); err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		t.Logf("%s: %d runs in %v, server at most %.0f MB resident", name, callers*rounds, time.Since(began).Round(100*time.Millisecond), status(t, servers[0], "VmHWM"))
	}

	together("in one tab", func(caller, round int) rig.M {
		return rig.M{"steps": []rig.M{click(fmt.Sprint("Add ", caller), fmt.Sprintf("Caller %d at %d", caller, round))}}
	})
	chrome.Want(fmt.Sprintf("counts.every((n) => n === %d)", rounds), "true")

	own := func(caller int) string { return fmt.Sprint(site.Origin, "/own?", caller) }
	together("in a tab each", func(caller, round int) rig.M {
		if round == 1 {
			return rig.M{"tab": "new", "steps": []rig.M{{"action": "navigate", "value": own(caller), "timeoutMs": 30_000}}}
		}
		return rig.M{"steps": fiveSteps(round - 1)}
	})
	for caller, server := range servers {
		chrome.FindTab(func(tab rig.TabInfo) bool { return tab.URL == own(caller) }).Want("[saves, inputs]", fmt.Sprintf("[%d,%d]", rounds-1, 4*(rounds-1)))
		if got := len(server.Asked()); got != 2*rounds {
			t.Errorf("caller %d was asked %d times, want once for each of its %d plans", caller, got, 2*rounds)
		}
	}
}
