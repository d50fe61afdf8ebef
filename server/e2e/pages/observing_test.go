package pages

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf8"

	"fastbrowser/server/internal/rig"
)

func TestObserve(t *testing.T) {
	t.Parallel()
	b := newBench(t)
	b.show(`<title>Shop</title><h1>Basket</h1><p role=alert>Card declined</p>
		<label>Name * <input required value=Ada></label><button disabled>Later</button><button hidden>Hidden</button><div inert><button>Inert</button></div>
		<select aria-label=Size><option>S<option selected>M</select><label><input type=checkbox checked>Gift</label>
		<iframe srcdoc="<button>Framed</button>"></iframe><button>&#xf00d; Close</button><button id=open-cart style="padding:9px"></button>
		<table><tr><th>Item<th>Price<tr><td>Tea<td>£2<td><a href=/tea>Edit</a><tr><td>Jam<td>£3<td><a href=/jam>Edit</a></table>
		<h2>Terms</h2><ul><li>No returns<li>Ships <b>soon</b></ul>`, "")
	seen := b.server.Observe(nil)
	if got, want := strings.Join(seen.Names(), "|"), "Name *|Size|Gift|Framed|Close||Edit|Edit"; got != want {
		t.Errorf("names are %s, want %s", got, want)
	}
	contains(t, seen.Content, `= "Ada" [required]`, `= "M" options ["S" "M"]`, `"Gift" [checked]`, `hint "open cart"`, `"Edit" in "Jam"`, "> Card declined\n> Basket", "Untrusted")
	contains(t, b.server.Observe(rig.M{"find": "later"}).Content, `"Later" [disabled]`)
	found := b.server.Observe(rig.M{"find": "edit jam"})
	contains(t, found.Content, "/jam", "1 of 1")
	contains(t, b.server.Observe(rig.M{"within": "Tea"}).Content, "1 of 1", `in "Tea"`)
	contains(t, b.server.Observe(rig.M{"view": "text"}).Text, "# Basket\n", "Item | Price\nTea | £2 | Edit\n", "## Terms\n- No returns\n- Ships soon", "Framed")
	if got := b.server.Observe(rig.M{"view": "text", "find": "ships"}).Text; got != "## Terms\n- Ships soon" {
		t.Errorf("find gave %q", got)
	}
	if got := b.server.Observe(rig.M{"view": "text", "within": "Jam"}).Text; got != "Jam | £3 | Edit" {
		t.Errorf("within gave %q", got)
	}
	b.server.Observe(rig.M{"view": "screenshot"}).WantFailed("not_enabled", "")
	b.server.Observe(rig.M{"cursor": "c0"}).WantFailed("invalid_request", "")
	if asked := b.server.Asked(); len(asked) > 0 {
		t.Errorf("observing asked for approval: %s", asked[0])
	}
}

func TestLargePageIsCutAndCanBeReadWhole(t *testing.T) {
	t.Parallel()
	b := newBench(t)
	b.show(`<div id=list></div><div role=dialog style="position:fixed;top:0;right:0"><button>Dismiss</button></div><script>
		list.innerHTML = Array.from({length: 1200}, (_, i) => '<p>Line ' + i + ' "<&>" <button>Item ' + i + '</button></p>').join(''); scrollTo(0, 9000)</script>`, "")
	first := b.server.Observe(nil)
	if first.Total != 1201 || first.Controls[0].Name != "Dismiss" || first.Controls[1].Name == "Item 0" {
		t.Errorf("the dialog, then what is on screen, must come first:\n%s", first.Content)
	}
	for _, view := range []string{"controls", "text"} {
		var all strings.Builder
		for args := (rig.M{"view": view}); ; {
			part := b.server.Observe(args)
			if size := max(utf8.RuneCountInString(part.Content), utf8.RuneCountInString(part.JSON)); size > 12000 {
				t.Fatalf("%s: %d characters", view, size)
			}
			if all.WriteString(strings.Join(part.Names(), "\n") + "\n"); view == "text" {
				all.WriteString(part.Text + "\n")
			}
			if args = (rig.M{"cursor": part.Cursor}); part.Cursor == "" {
				break
			}
		}
		for i := range 1200 {
			if n := strings.Count(all.String(), fmt.Sprintf("Item %d\n", i)); n != 1 {
				t.Fatalf("%s: item %d came %d times", view, i, n)
			}
		}
	}
	if names := b.server.Observe(rig.M{"find": "item 119"}).Names(); len(names) != 1 || names[0] != "Item 119" {
		t.Errorf("find gave %q", names)
	}
}

func TestPrivateValuesStayInThePage(t *testing.T) {
	t.Parallel()
	b := newBench(t, rig.Flags("--allow-screenshots"))
	b.show(`<label>Key <input id=p type=password value=hunter2-MARK></label><button onclick="p.type = 'text'; did(p.value)">Show</button>`, "")
	if shot := b.server.Observe(rig.M{"view": "screenshot"}); !strings.HasPrefix(string(shot.Image), "\xff\xd8") {
		t.Errorf("no JPEG: %s", shot.Content)
	}
	shown := b.run(t, click("Show", "Did"))
	want(t, shown, "", "verified")
	lacks(t, shown.JSON+b.server.Observe(rig.M{"view": "text"}).JSON+b.server.Observe(rig.M{"find": "key"}).JSON, "MARK")
	want(t, b.run(t, fill("Key", "x")), "target_protected", "not_attempted")
	b.server.Observe(rig.M{"view": "screenshot"}).WantFailed("target_protected", "")

	b.show(`<label>Number <input value="4242 4242 4242 4242"></label><label>Code <input autocomplete=one-time-code value=918273></label><label>CVC <input value=737></label>`, "")
	seen := b.server.Observe(nil)
	lacks(t, fmt.Sprint(seen.Text, seen.Controls, b.server.Observe(rig.M{"view": "text"}).Text), "4242", "918273", "737")
	contains(t, seen.Content, `"Number" [filled]`, `"CVC" [filled]`)
}

func TestSecrets(t *testing.T) {
	t.Parallel()
	const secret = `s3cr"et MARK/+`
	site := rig.Serve(t, rig.Pages{"/": `<label>Password <input id=p type=password></label><label>Token <input id=k></label><p id=out></p>
		<button onclick="out.textContent = document.title = 'Sent ' + [k.value.toUpperCase(), btoa('me:' + k.value), JSON.stringify(k.value)]; history.pushState(0, '', '?q=' + k.value)">Send</button>`})
	config := filepath.Join(t.TempDir(), "config.toml")
	if err := os.WriteFile(config, fmt.Appendf(nil, "[secrets.shop]\nenv = \"SHOP\"\norigins = [%q]\n", site.Origin), 0o600); err != nil {
		t.Fatal(err)
	}
	chrome := rig.StartChrome(t, site.Origin)
	b := &bench{server: rig.Start(t, rig.Attach(chrome, site.Origin, site.CrossSite), rig.Flags("--config", config, "--log-level", "debug"), rig.Env("SHOP="+secret))}
	contains(t, b.server.Observe(nil).Content, `"Password" type "password"`, "shop")
	result := b.run(t, then(step("fill", "Password", `"secret":"shop"`), step("fill", "Token", `"secret":"shop"`), click("Send", "Sent")))
	want(t, result, "", "verified")
	chrome.Want("p.value + k.value", secret+secret)
	lacks(t, result.JSON+result.Content+strings.Join(b.server.Asked(), "")+b.server.Log(), "MARK", chrome.Eval("btoa('me:' + k.value).slice(4, 20)"))

	chrome.Go(site.CrossSite)
	lacks(t, b.server.Observe(nil).Content, "Password")
	want(t, b.run(t, step("fill", "Password", `"secret":"shop"`)), "origin_not_allowed", "not_attempted")
	chrome.Want("p.value", "")
}

func TestSensitiveFieldsAreKnownByAnyLabel(t *testing.T) {
	t.Parallel()
	b := newBench(t)
	b.show(`<p><span>Password (required)</span><input value=hunter2-a><p><span id=l>CVC</span><input aria-labelledby=l value=7371>
		<fieldset><legend>Verification code</legend>`+each(`<input maxlength=1 aria-label=Digit value=@>`, "Ж", "Щ")+`</fieldset>
		<p id=w><input type=password aria-label=Geheimwort value=hunter2-b></p><button onclick="w.innerHTML = '<input aria-label=Geheimwort value=hunter2-b>'; did('show')">Show</button>
		<label>Boarding pass <input value=AB12></label>`, "")
	shown := b.run(t, click("Show", "Did show")).WantCompleted().Content
	contains(t, shown, "AB12")
	lacks(t, shown, "hunter2", "7371", "Ж", "Щ")
}

func TestAListenerThatComesLaterIsListed(t *testing.T) {
	t.Parallel()
	b := newBench(t)
	b.show(`<div id=tile>Garden</div><button>Save</button>`, "")
	lacks(t, b.server.Observe(nil).Content, `clickable "Garden"`)
	b.chrome.Eval(`tile.addEventListener('click', () => {})`)
	contains(t, b.server.Observe(nil).Content, `clickable "Garden"`)
}
