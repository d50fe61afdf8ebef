//go:build load

package load

import (
	"fmt"
	"testing"
	"time"

	"fastbrowser/server/internal/rig"
)

// form is put into the element where, which each page makes in its own way.
const form = `
let saves = 0
where.innerHTML = "<label>Name <input></label><button>Save</button><p></p>"
where.querySelector("button").onclick = () => where.querySelector("p").textContent = "Saved " + where.querySelector("input").value + " " + ++saves`

const nest = `let where = document.body; for (let i = 0; i < 1000; i++) where = `

func TestHardPages(t *testing.T) {
	const rounds = 20
	for name, script := range map[string]string{
		"500 rows redrawn every frame": `const [where, feed] = [0, 1].map(() => document.body.appendChild(document.createElement("div")))
			;(function frame(now) {
				feed.innerHTML = Array.from({ length: 500 }, (_, i) => "<p>Price " + i + " " + now + " <button>Buy</button>").join("")
				requestAnimationFrame(frame)
			})(0)`,
		"changed in every task": `const [where, ticker] = [0, 1].map(() => document.body.appendChild(document.createElement("div")))
			const { port1, port2 } = new MessageChannel()
			port1.onmessage = () => { ticker.textContent = performance.now(); port2.postMessage(0) }
			port2.postMessage(0)`,
		"elements 1,000 deep":     nest + `where.appendChild(document.createElement("div"))`,
		"shadow roots 1,000 deep": nest + `where.appendChild(document.createElement("div")).attachShadow({ mode: "open" })`,
		"groups 1,000 deep, each with a button": nest + `where.appendChild(Object.assign(document.createElement("div"), { role: "group", innerHTML: "Reply " + i + " <button>Like</button>" }))
			where = where.appendChild(document.createElement("div"))`,
	} {
		t.Run(name, func(t *testing.T) {
			_, chrome, server := rig.Open(t, "<body><script>"+script+";"+form+"</script>")
			began := time.Now()
			for n := 1; n <= rounds; n++ {
				result := server.Run(fill("Name", "Ada"), click("Save", fmt.Sprint("Saved Ada ", n))).WantCompleted()
				if result.Observation.Total == 0 {
					t.Fatalf("no observation:\n%s", result.Content)
				}
			}
			t.Logf("%v for a fill, a click and an observation", (time.Since(began) / rounds).Round(time.Millisecond))
			chrome.Want("saves", fmt.Sprint(rounds))
			for _, args := range []rig.M{nil, {"view": "text"}, {"find": "save"}} {
				if seen := server.Observe(args); seen.IsError || len([]rune(seen.Content)) > 12_000 {
					t.Errorf("observing with %v gave %d bytes: %.300s", args, len(seen.Content), seen.Content)
				}
			}
		})
	}
}
