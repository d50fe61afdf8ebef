//go:build dialog

package desktop

import (
	"fmt"
	"net/url"
	"strings"
	"testing"
	"time"

	"fastbrowser/server/internal/rig"
)

// surveyed has a page tell the test where its controls are on the screen, once it is being recorded.
const surveyed = `<script>
	const survey = setInterval(() => {
		if (!document.querySelector('html>div[inert]')) return;
		const places = [...document.querySelectorAll('[id]')].map((el) => {
			const { x, y } = el.getBoundingClientRect();
			return [el.id, Math.round(screenX + x + 12) + ' ' + Math.round(screenY + outerHeight - innerHeight + y + 6)];
		});
		fetch('/places?' + new URLSearchParams(places));
		clearInterval(survey);
	}, 300);
</script>`

// The browser's own controls hear only real events: the address bar, Back, a select's list, a date's parts and a dialog.
func TestTeachingWithARealMouseAndKeyboard(t *testing.T) {
	s := openScreen(t)
	s.start("openbox")
	rig.Until(t, "Openbox manages the screen", func() bool { return s.xdotool("get_num_desktops") != "" })
	site := rig.Serve(t, rig.Pages{
		"/{$}":  `<title>Club</title><h1 id=home>Club</h1>` + surveyed,
		"/help": `<title>Club</title><h1 id=helped>Help</h1>` + surveyed,
		"/new": `<title>Club</title><a id=help href=/help>Help</a><form method=post action=/save onsubmit="return confirm('Add this member?')">
			<p><label>Name <input id=name name=name></label><p><label>Town <select id=town name=town><option>Bath<option>Ely<option>York</select></label>
			<p><label>Joined <input id=joined type=date name=joined></label><p><label><input id=paid type=checkbox name=paid>Paid</label>
			<p><button id=save>Add</button></form>` + surveyed,
		"/save": `<title>Club</title><p id=done role=status>Member added` + surveyed,
	})
	place := func(id string) (at []string) {
		rig.Until(t, id+" is on the screen", func() bool {
			for _, request := range site.Requests("/places?") {
				if places, _ := url.ParseQuery(strings.TrimPrefix(request.URI, "/places?")); places.Has(id) {
					at = strings.Fields(places.Get(id))
				}
			}
			return at != nil
		})
		return at
	}
	do := func(args ...string) {
		s.xdotool(args...)
		time.Sleep(700 * time.Millisecond)
	}
	click := func(id string) { do("mousemove", place(id)[0], place(id)[1], "click", "1") }
	show := func() {
		s.activate("Club")
		click("home")
		do("key", "ctrl+l")
		do("type", site.Origin+"/new\n")
		click("name")
		do("type", "Ann Lea")
		do("key", "BackSpace", "e")
		click("help")
		place("helped")
		do("key", "alt+Left")
		time.Sleep(2 * time.Second)
		click("town")
		do("key", "Down", "Down", "Return")
		click("joined")
		do("type", "12042026")
		do("click", "5", "click", "4")
		click("paid")
		click("save")
		rig.Until(t, "the dialog is answered", func() bool {
			do("key", "Return")
			return len(site.Requests("/save")) > 0
		})
		place("done")
	}
	server := rig.Start(t, s.display(), rig.Flags("--browser", rig.Launcher(t, rig.ScratchDir(t)), "--start-url", site.Origin), rig.Answer(func(n int, _ string) string {
		if n == 1 {
			show()
		}
		return "plan"
	}))
	result := server.RunWith(rig.M{"teach": true, "rows": [][]string{
		{"Member", "Lives in", "Since", "Fee paid"}, {"Ann Lee", "York", "04.12.2026", "yes"}, {"Bo Chen", "Ely", "23.01.2027", "no"},
	}})
	for result.Status == "paused" {
		result = server.RunWith(rig.M{"resume": result.Job})
	}
	result.WantCompleted()
	var saved []string
	for _, request := range site.Requests("/save") {
		saved = append(saved, request.Body)
	}
	if got := fmt.Sprint(saved); got != "[name=Ann+Lee&town=York&joined=2026-12-04&paid=on name=Bo+Chen&town=Ely&joined=2027-01-23]" || len(site.Requests("/help")) != 1 {
		t.Errorf("the site has %s, after\n%s", got, result.Content)
	}
}
