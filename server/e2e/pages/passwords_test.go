package pages

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"fastbrowser/server/internal/rig"
)

func TestAPasswordStaysHiddenOnceItsFieldHasLostIt(t *testing.T) {
	t.Parallel()
	const form = `<p id=box><input type=password id=key aria-label="Vault key"></p><p id=out></p>`
	const typing = `key.focus(); for (const letter of typed) document.execCommand("insertText", false, letter);`
	site, chrome, server := rig.Open(t, form)
	for _, tc := range []struct{ path, typed, then, want string }{
		{"/redrawn", "otter-Tide9", `box.innerHTML = '<input aria-label="Vault key">'; box.firstChild.value = typed`, "filled"},
		{"/short", "q7z", `box.innerHTML = '<input aria-label="Vault key">'; box.firstChild.value = typed`, "filled"},
		{"/emptied", "otter-Tide9", `key.value = ""; out.append("Refused: " + typed)`, "Refused: [hidden]"},
		{"/capitals", "otter-Tide9", `key.remove(); out.append("Refused: " + typed.toUpperCase())`, "Refused: [hidden]"},
		{"/escaped", "otter&Tide 9", `out.append("/again?k=" + encodeURIComponent(typed))`, "k=[hidden]"},
	} {
		site.Page(tc.path, form)
		chrome.Go(site.Origin + tc.path)
		server.Observe(nil)
		chrome.Want(`{ const typed = "`+tc.typed+`"; `+typing+tc.then+`; "done" }`, "done")
		seen := server.Observe(nil).JSON + server.Observe(rig.M{"view": "text"}).JSON
		if strings.Contains(strings.ToLower(seen), tc.typed[:3]) || !strings.Contains(seen, tc.want) {
			t.Errorf("%s: want %q and no password in %s", tc.path, tc.want, seen)
		}
	}
}

func TestATypedPasswordIsHiddenInTheAddressAndADialog(t *testing.T) {
	t.Parallel()
	_, chrome, server := rig.Open(t, `<input type=password id=key aria-label="Vault key">
		<button onclick="history.replaceState(0, '', '?k=' + encodeURIComponent(key.value)); alert('Refused: ' + key.value)">Unlock</button>`)
	server.Observe(nil)
	chrome.Want(`key.focus(); document.execCommand("insertText", false, "otter&Tide 9"); key.value`, "otter&Tide 9")
	seen := server.Run(rig.M{"action": "click", "target": "Unlock", "expect": rig.M{"text": "Refused"}}).WantCompleted()
	if page := seen.Observation; strings.Contains(seen.JSON+seen.Content, "otter") || page.Dialog != "Refused: [hidden]" || !strings.HasSuffix(page.URL, "?k=[hidden]") {
		t.Errorf("got %s", seen.JSON)
	}
}

func TestThePersonIsToldOfASecretInAnOrdinaryField(t *testing.T) {
	t.Parallel()
	site := rig.Serve(t, rig.Pages{"/": `<input aria-label=User><input type=password aria-label=Key><textarea id=note aria-label=Note></textarea>`})
	chrome := rig.StartChrome(t, site.Origin)
	refusesNote := func(_ int, question string) string {
		if first, _, _ := strings.Cut(question, "\n"); strings.Contains(first, "Note") {
			return "deny"
		}
		return "plan"
	}
	b := &bench{server: rig.Start(t, rig.Attach(chrome, site.Origin), rig.Answer(refusesNote), rig.Env("KEY=otter-Tide9"),
		configured(t, fmt.Sprintf("[secrets.key]\nenv = 'KEY'\norigins = [%q]", site.Origin)))}
	into := func(field string) string { return step("fill", field, `"secret":"key"`) }
	b.run(t, into("User")).WantCompleted()
	b.run(t, then(into("Key"), into("User"), into("Note")))
	var warned []bool
	for _, question := range b.server.Asked() {
		warned = append(warned, strings.HasPrefix(question, "Not a password field."))
	}
	if !slices.Equal(warned, []bool{true, false, true}) {
		t.Errorf("asked %q", b.server.Asked())
	}
	chrome.Want("note.value", "")
}
