package pages

import (
	"fmt"
	"testing"
)

func TestScrolling(t *testing.T) {
	scroll := func(way string) string { return step("scroll", "", fmt.Sprintf(`"value":%q`, way)) }
	const (
		box    = `<div id=s style="height:200px;overflow:auto">` + tall + `</div>`
		filled = `style="position:fixed;inset:0;width:100%;height:100%"`
		toast  = `<button onclick="t.hidden = false">Save</button>` + pay + `<p id=t hidden style="position:fixed;top:0;left:0;margin:0;padding:30px 90px">Stored</p>
			<script>let idle = 0; setInterval(() => { idle = t.hidden || t.matches(':hover') ? 0 : idle + 1; if (idle > 15) t.hidden = true }, 40)</script>`
	)
	scrolls := []pattern{
		{name: "the page, not a small box in it", html: box + tall, steps: scroll("down"), check: "scrollY > 0 && !s.scrollTop", says: "scrolled"},
		{name: "a modal dialog, not the page", html: tall + `<dialog id=d>Terms` + box + `</dialog><script>d.showModal()</script>`, steps: scroll("bottom"), check: "!scrollY && s.scrollTop > 2000"},
		{name: "a modal dialog that is short", html: tall + `<dialog id=d>Terms</dialog><script>d.showModal()</script>`, steps: scroll("down"), check: "!scrollY", says: "already at the end"},
		{name: "a pane, not the page's margin", html: `<div id=s style="height:100vh;width:40%;overflow:auto">` + tall + `</div>`, steps: scroll("down"), check: "s.scrollTop > 100"},
		{name: "a frame that fills the window", html: `<iframe src=OTHER ` + filled + `></iframe>`, other: tall, steps: scroll("down"), check: "frames[0].scrollY > 0"},
		{name: "the page around a frame that does not scroll", html: `<iframe src=OTHER style="width:100%;height:3000px"></iframe>`, other: pay, steps: step("scroll", "Pay", `"value":"down"`), check: "scrollY > 0"},
		{name: "a frame that may not be read", html: `<iframe src="data:text/html,Far" ` + filled + `></iframe>`, steps: scroll("down"), code: "origin_not_allowed"},
		{name: "sideways", html: `<div id=s style="overflow:auto"><p style="width:5000px">Wide</p></div>`, steps: scroll("right"), check: "s.scrollLeft > 0"},
		{name: "a list that scrolls itself by the wheel", steps: scroll("down"), log: "true", says: "scrolled",
			html: `<div onwheel="return did(event.deltaY > 0)" style="position:fixed;inset:0;overflow:hidden">Rows</div>`},
		{name: "a number field is not stepped", html: `<input id=f type=number value=3 autofocus onwheel="" ` + filled + `>`, steps: scroll("down"), check: "f.value == 3"},
	}
	for i := range scrolls {
		scrolls[i].state = "not_attempted"
	}
	runPatterns(t, append(scrolls,
		pattern{name: "a toast that waits under the pointer", html: toast, steps: then(click("Save", "Stored"), click("Pay", "Did")), log: "pay"},
		pattern{name: "a wait for that toast to go", html: toast, steps: then(click("Save", "Stored"), step("wait", "", `"expect":{"textGone":"Stored"}`))},
	))
}
