package pages

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"fastbrowser/server/internal/rig"
)

// difference is a brief result.
type difference struct {
	rig.Result
	unchanged int
	gone      []string
}

func (b *bench) brief(t *testing.T, steps string) difference {
	t.Helper()
	result := b.server.RunWith(rig.M{"steps": json.RawMessage("[" + steps + "]")})
	var more struct {
		Observation struct {
			Unchanged int
			Gone      []string
		}
	}
	if err := json.Unmarshal([]byte(result.JSON), &more); err != nil {
		t.Fatal(err)
	}
	return difference{result, more.Observation.Unchanged, more.Observation.Gone}
}

func (d difference) want(t *testing.T, listed string, unchanged int, gone string) {
	t.Helper()
	if strings.Join(d.Observation.Names(), "|") != listed || d.unchanged != unchanged || strings.Join(d.gone, "|") != gone {
		t.Errorf("want %q listed, %d unchanged and %q gone:\n%s", listed, unchanged, gone, d.Content)
	}
}

func numbered(html string, n int) (all string) {
	for i := range n {
		all += strings.ReplaceAll(html, "@", fmt.Sprint(i+1))
	}
	return all
}

func TestBrief(t *testing.T) {
	t.Parallel()
	b := newBench(t)
	const masthead = `<nav><a href=#a>Home</a> <a href=#b>Help</a></nav><p>Open all week<p>Free returns<p>Since 1920</p>`

	t.Run("new, changed and gone", func(t *testing.T) {
		b.show(masthead+`<input aria-label=Note><button id=bell onclick="did('bell')" style="padding:9px"></button>
			<button onclick="this.outerHTML='<p><button>Unpin</button>';did('pin')">Pin</button>`, "")
		bell := b.server.Observe(nil).Control("").Ref
		got := b.brief(t, then(fill("Note", "Ring twice"), click("Pin", "Did pin")))
		got.want(t, "Note|Unpin", 3, "Pin")
		if got.Appeared != "Did pin" || got.Observation.Text != "" {
			t.Errorf("old text, or text twice:\n%s", got.Content)
		}
		got = b.brief(t, `{"action":"click","ref":"`+bell+`","expect":{"text":"Did bell"}}`)
		got.WantCompleted()
		got.want(t, "", 5, "")
	})
	t.Run("a kept ref does not follow a recycled row", func(t *testing.T) {
		b.show(`<ul><li><b id=who>Ann Lee</b> <button onclick="did('drop')">Drop</button></ul><button onclick="who.textContent='Bo Chan'">Next</button>`, "")
		drop := b.server.Observe(nil).Control("Drop").Ref
		b.brief(t, click("Next", "Bo Chan")).WantCompleted()
		b.brief(t, `{"action":"click","ref":"`+drop+`","expect":{"text":"Did drop"}}`).WantFailed("stale_target", "not_attempted")
		b.chrome.Want("log.join()", "")
	})
	t.Run("what the last page had", func(t *testing.T) {
		b.show(masthead+`<p>Roof<p>late<p><a href=OTHER>Older</a>`, masthead+`<p>Door<p>late<p>Wall<p><button>Export</button>`)
		b.server.Observe(nil)
		got := b.brief(t, click("Older", "Door"))
		got.want(t, "Export", 2, "Older")
		if got.Appeared != "Door\nlate\nWall" || got.Observation.Text != "" {
			t.Errorf("the text is not the new page's own:\n%s", got.Content)
		}
	})
	t.Run("changes between calls, and after a find", func(t *testing.T) {
		b.show(`<input aria-label=Code id=code value=A><button>Rest</button><p id=clock>Early`, "")
		b.server.Observe(nil)
		b.chrome.Eval("code.value = 'B'")
		b.server.Observe(rig.M{"find": "code"})
		b.chrome.Eval("code.value = 'A'; clock.textContent = 'Late'")
		got := b.brief(t, step("hover", "Rest"))
		got.want(t, "Code", 1, "")
		contains(t, got.Content, "> Late")
	})
	t.Run("a dialog only hides the page", func(t *testing.T) {
		b.show(masthead+`<button onclick="confirm('Really?') && did('it')">Wipe</button>`, "")
		b.server.Observe(nil)
		b.brief(t, click("Wipe", "Really")).want(t, "OK|Cancel", 0, "")
		b.brief(t, click("OK", "Did it")).want(t, "", 3, "")
	})
	t.Run("the cursor gives the rest once", func(t *testing.T) {
		b.show(masthead+`<button onclick="more.hidden=false">More</button><div id=more hidden>`+numbered(`<p><button>Shelf @</button>`, 150)+`</div>`, "")
		b.server.Observe(nil)
		got := b.brief(t, click("More", "Shelf 1"))
		names := got.Observation.Names()
		if len(got.JSON) > 4500 || len(names) == 0 {
			t.Errorf("%d characters list %d controls", len(got.JSON), len(names))
		}
		for page := got.Observation; page.Cursor != ""; names = append(names, page.Names()...) {
			page = b.server.Observe(rig.M{"cursor": page.Cursor}).Page
		}
		if len(names) != 150 || len(slices.Compact(slices.Sorted(slices.Values(names)))) != 150 {
			t.Errorf("the pages list %q", names)
		}
		contains(t, got.JSON, `"advice":"There is more`)
	})
	t.Run("covered controls give way", func(t *testing.T) {
		b.show(`<button onclick="more.hidden=false">More</button><div id=more hidden><div style="position:relative">`+numbered(`<button>Shelf @</button>`, 100)+
			`<div style="position:absolute;inset:0"></div></div><button>Unlock</button></div>`, "")
		b.server.Observe(nil)
		got := b.brief(t, click("More", "Unlock"))
		if names := got.Observation.Names(); !slices.Contains(names, "Unlock") || slices.Contains(names, "Shelf 100") {
			t.Errorf("listed %q", names)
		}
	})
	t.Run("a closing read is not repeated as new text", func(t *testing.T) {
		const read = `{"action":"read"}`
		for steps, appeared := range map[string]string{click("Pin", "Did pin"): "Did pin", then(click("Pin", "Did pin"), read): ""} {
			b.show(`<button onclick="did('pin')">Pin</button>`, "")
			got := b.server.RunWith(rig.M{"observe": false, "steps": json.RawMessage("[" + steps + "]")})
			if got.WantCompleted(); got.Appeared != appeared {
				t.Errorf("want %q to have appeared:\n%s", appeared, got.Content)
			}
		}
	})
	t.Run("a long page", func(t *testing.T) {
		b.show(`<button id=first>First</button>`+numbered(`<p><button id=b@>Crate @</button>`, 1500)+
			`<button onclick="first.remove();b700.textContent='Moved';did('last')">Last</button>`, "")
		b.server.Observe(nil)
		got := b.brief(t, click("Last", "Did last"))
		got.want(t, "Moved", 1500, "First")
		contains(t, b.brief(t, step("scroll", "Crate 900")).Content, `"Crate 901"`)
	})
}

func TestTheFullListingChangesNothingElse(t *testing.T) {
	t.Parallel()
	for brief, listed := range map[bool]string{true: "Undo", false: "Go|Stay|Undo"} {
		b := newBench(t)
		b.show(`<p>Old line</p><button onclick="undo.hidden = did('it')">Go</button><p><button>Stay</button><p><button id=undo hidden>Undo</button>`, "")
		b.server.Observe(nil)
		got := b.server.RunWith(rig.M{"brief": brief, "steps": json.RawMessage("[" + click("Go", "Did it") + "]")})
		if strings.Join(got.Observation.Names(), "|") != listed || got.Appeared != "Did it" || strings.Contains(got.JSON, "unchanged") != brief {
			t.Errorf("with brief %t:\n%s", brief, got.Content)
		}
		contains(t, got.Content, `1. click button "Go": verified`)
		lacks(t, got.Content, "Old line")
	}
}

func TestNothingIsSaidTwice(t *testing.T) {
	t.Parallel()
	b := newBench(t)
	b.show(`<p>Old line</p><iframe src=DENIED></iframe><button onclick="did('it')">Go</button>`, "")
	const note = "not allowed are not read"
	contains(t, b.server.Observe(nil).Content, note)
	result := b.run(t, step("click", "Go", `"expect":{"change":true}`))
	lacks(t, result.Content, note)
	if result.Appeared != "Did it" || result.Observation.Text != "" {
		t.Error(result.Content)
	}
	contains(t, result.JSON, "do not retry")
}

func TestWrongWaysAreToldTheRightOne(t *testing.T) {
	runPatterns(t, []pattern{
		{name: "a selector", html: `<input name=q aria-label=Query>`, steps: fill("input[name=q]", "x"), code: "target_not_found", says: "selectors and XPath are not taken"},
		{name: "a name like a selector", html: `<button onclick="did('room')">#general</button>`, steps: click("#general", "Did room"), log: "room"},
		{name: "fill on a checkbox", html: `<label><input type=checkbox>Gift</label>`, steps: fill("Gift", "yes"), code: "target_not_found", says: "Use check or uncheck"},
		{name: "fill on a select", html: `<select aria-label=Size><option>S<option>M</select>`, steps: fill("Size", "M"), code: "target_not_found", says: "Use select"},
	})
}
