package pages

import (
	"strings"
	"testing"

	"fastbrowser/server/internal/rig"
)

func TestCapitalsInADescriptionChooseNoControl(t *testing.T) {
	t.Parallel()
	_, chrome, server := rig.Open(t, `<a href=# onclick="out.append('link ')">Book now</a> <button onclick="out.append('button ')">Book Now</button><p id=out>`)
	step := func(description string) rig.M {
		return rig.M{"action": "click", "describe": description, "expect": rig.M{"text": "button"}}
	}
	if result := server.Run(step("Book now")).WantFailed("target_ambiguous", "not_attempted"); len(result.Error.Candidates) != 2 {
		t.Errorf("candidates: %+v", result.Error.Candidates)
	}
	server.Run(step("the Book now button below")).WantCompleted()
	chrome.Want("out.textContent", "button ")
}

func TestADescriptionWaitsOnlyWhileSomethingIsPending(t *testing.T) {
	described := step("click", "", `"describe":"the pay button below","expect":{"text":"Did"}`)
	runPatterns(t, []pattern{
		{name: "an idle page", html: `<button>Archive</button>`, steps: described, code: "target_not_found", says: "ended early"},
		{name: "a control that a timer brings", steps: then(click("Load", "Did load"), strings.Replace(described, "Did", "Did pay", 1)), log: "load,pay",
			html: `<button onclick="did('load'); setTimeout(() => late.hidden = false, 3500)">Load</button><p id=late hidden>` + pay},
	})
}
