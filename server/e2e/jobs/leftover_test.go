package jobs

import (
	"fmt"
	"html"
	"net/http"
	"strings"
	"testing"

	"fastbrowser/server/internal/rig"
)

// inPlace is a form that posts by script, and then runs saved, with the member's name in who.
func inPlace(saved string) string {
	return `<div id=app>` + form + `<p id=out></p></div><script>let timer
addEventListener("submit", async (event) => {
  event.preventDefault()
  const who = event.target.member.value
  if (who !== "Offline") await fetch("/add", {method: "POST", body: new URLSearchParams(new FormData(event.target))})
  ` + saved + `
})</script>`
}

// The third row is the one that a page may fail to save, with the second's message still showing.
func TestTheLastRowsMessage(t *testing.T) {
	t.Parallel()
	const says = `out.textContent = "Registered"`
	shapes := []struct {
		name, page, third, code string
		want                    counts
	}{
		{"the next page says it again", form, "Cy", "", counts{3, 3, 0, 0}},
		{"the next page does not", form, "Nobody", "postcondition_not_met", counts{3, 2, 1, 0}},
		{"the address keeps it on a refused form", `<script>location = "/sticky"</script>`, "Nobody", "postcondition_not_met", counts{3, 2, 1, 0}},
		{"it is written again", inPlace(says), "Cy", "", counts{3, 3, 0, 0}},
		{"it goes by itself", inPlace(`if (!out.textContent) ` + says + `; clearTimeout(timer); timer = setTimeout(() => out.textContent = "", 900)`), "Cy", "", counts{3, 3, 0, 0}},
		{"it is only left there", inPlace(`if (who !== "Nobody") ` + says), "Nobody", "postcondition_not_met", counts{3, 2, 1, 0}},
		{"it is redrawn with the form", inPlace(`if (who !== "Nobody") ` + says + `; else app.innerHTML += ""`), "Nobody", "postcondition_not_met", counts{3, 2, 1, 0}},
		{"it is written with no request", inPlace(says), "Offline", "postcondition_not_met", counts{3, 2, 1, 0}},
		{"the site never hears of any row", strings.Replace(inPlace(says), `who !== "Offline"`, "false", 1), "Cy", "postcondition_already_met", counts{3, 1, 0, 2}},
	}
	site := serveRegistry(t, rig.Pages{"/sticky": func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodPost && r.FormValue("member") != "Nobody" {
			http.Redirect(w, r, "/sticky?Registered", http.StatusSeeOther)
			return
		}
		fmt.Fprint(w, "<!doctype html><p>", html.EscapeString(r.URL.RawQuery), strings.Replace(form, " action=/add", "", 1))
	}})
	chrome := rig.StartChrome(t, site.Origin)
	server := rig.Start(t, rig.Attach(chrome, site.Origin), rig.Answer(rig.Always("plan")))
	for _, shape := range shapes {
		t.Run(shape.name, func(t *testing.T) {
			path := "/" + strings.ReplaceAll(shape.name, " ", "-")
			site.Page(path, shape.page)
			chrome.Go(site.Origin + path)
			register := click("Register", "Registered")
			register["timeoutMs"] = 2000
			result := server.RunWith(M{"steps": []M{fill("Member", "{{member}}"), register}, "rows": sheet(shape.name, "Bo", shape.third), "repeats": "again"})
			if got := reportOf(t, result).Rows; got != shape.want || result.Error.Code != shape.code {
				t.Errorf("want %+v and %q:\n%s", shape.want, shape.code, result.Content)
			}
			if recorded := site.take(); shape.code == "" && len(recorded) != 3 {
				t.Errorf("the site has %q", recorded)
			}
		})
	}
}
