package faults

import (
	"encoding/base64"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"fastbrowser/server/internal/rig"
)

const plantedSecret = `mark-secret "7/+é`

// plantings put a field's value, or a password, where a name, a context or the page's text may pick it up.
var plantings = []string{
	`<label>Town <input value=mark-value></label>`,
	`<label>Note <textarea>mark-value</textarea></label>`,
	`<label><input type=checkbox> Remind me every <input value=mark-value> days</label>`,
	`<input id=amount value=mark-value aria-label=Amount><button id=pay aria-labelledby="pay amount">Pay</button>`,
	`<table><tr><td>First<td><input value=mark-value><td><button>Edit</button><tr><td>Second<td><textarea>mark-value</textarea><td><button>Edit</button></table>`,
	`<div><div contenteditable role=textbox aria-label=Draft>mark-value</div><button>Post</button></div><div><button>Post</button></div>`,
	`<div role=button tabindex=0>Send <input value=mark-value></div>`,
	`<p><span contenteditable>mark-value</span> <input></p>`,
	`<div><template shadowrootmode=closed><label><input type=radio> Other: <input value=mark-value></label></template></div>`,
	`<iframe srcdoc="<label><input type=checkbox> Code <input value=mark-value></label><input type=password value=mark-password>"></iframe>`,
	`<x-tick tabindex=0>Repeat every <input value=mark-value> days</x-tick><script>customElements.define("x-tick", class extends HTMLElement { i = Object.assign(this.attachInternals(), { role: "checkbox", ariaChecked: "false" }) })</script>`,
	`<p id=sum>Give <input value=mark-value></p><x-go tabindex=0>Go</x-go><script>customElements.define("x-go", class extends HTMLElement { i = Object.assign(this.attachInternals(), { role: "button", ariaLabelledByElements: [sum] }) })</script>`,
	`<a href="/mark-path/next?q=mark-path"><img width=20 height=20></a>`,
	`<input id=old type=password value=mark-password><button id=use aria-labelledby="use old">Use</button>`,
	`<label>Key <input id=shown type=password value=mark-password></label><script>shown.type = "text"</script>`,
	`<label><input type=checkbox> Keep <input type=password value=mark-password></label><p>Yours is mark-password</p>`,
	`<div><template shadowrootmode=open><input type=password value=mark-password></template></div>`,
}

// echoes are what a page does with the secret v once it has been typed.
var echoes = []string{
	`out.append(v)`, `out.append(v.toUpperCase())`, `out.append(JSON.stringify({ v }))`, `out.append(encodeURIComponent(v))`,
	`out.append(v.normalize("NFD"))`, `out.append(JSON.stringify(v).replace("é", "\\u00e9").replace("/", "\\/"))`,
	`out.append(btoa(unescape(encodeURIComponent(v))))`, `document.title += v`, `history.replaceState(0, "", "?next=" + encodeURIComponent("/?v=" + encodeURIComponent(v)))`,
	`out.append(Object.assign(document.createElement("button"), { textContent: "Forget " + v }))`,
	`out.append(Object.assign(document.createElement("a"), { textContent: "Edit link", href: "/?v=" + v }))`,
	`who.value = v`, `size.add(new Option(v))`,
}

var pryingCalls = []rig.M{
	{}, {"view": "text"}, {"find": "edit"}, {"find": "mark"}, {"view": "text", "find": "mark"}, {"within": "First"},
	planOf(with(describedClick, "timeoutMs", hurried)), planOf(with(composedFill, "timeoutMs", hurried)),
	planOf(rig.M{"action": "fill", "describe": "somewhere to write", "compose": "Anything", "timeoutMs": 1}),
	planOf(rig.M{"action": "check", "describe": "the box", "timeoutMs": 1}),
	planOf(rig.M{"action": "select", "target": "Size", "value": "Absent", "timeoutMs": 1}),
	planOf(with(click("Forget", "Never"), "timeoutMs", 1)),
	planOf(with(click("Edit", "Never"), "timeoutMs", 1)),
	planOf(with(fill("Key", "text"), "timeoutMs", 1)),
}

func TestMarkersReachOnlyWhereTheyMay(t *testing.T) {
	t.Parallel()
	models := rig.Serve(t, rig.Pages{"/": standIn})
	site := rig.Serve(t, nil)
	chrome := rig.StartChrome(t, site.Origin+"/start")
	auditLog := filepath.Join(t.TempDir(), "audit.jsonl")
	config := writeFile(t, filepath.Join(t.TempDir(), "config.toml"), fmt.Sprintf("[secrets.shop]\nenv = \"SHOP\"\norigins = [%q]\n", site.Origin))
	server := rig.Start(t, append(useModels(models), rig.Attach(chrome, site.Origin), rig.Flags("--config", config, "--audit-log", auditLog, "--log-level", "debug"),
		rig.Env("SHOP="+plantedSecret, "TYPESAFE_API_KEY=mark-key-jev", "FAST_BROWSER_COMPOSE_API_KEY=mark-key-chat"))...)

	server.Observe(nil) // a password that was revealed before the server attached looks like any text

	private := "mark-secret|mark-password|mark-key|" + base64.StdEncoding.EncodeToString([]byte("mark-secr")) + "|" + chrome.ID + "|" + regexp.QuoteMeta(strings.TrimPrefix(chrome.Endpoint, "http://"))
	local := private + "|mark-value|mark-path|mark-title"
	pages, heard := 0, map[string]string{}
	rapid.Check(t, func(rt *rapid.T) {
		pages++
		path := fmt.Sprintf("/mark-path/%d", pages)
		site.Page(path, `<meta charset=utf-8><title>mark-title</title><input id=who aria-label=Name><select id=size aria-label=Size><option>Small</select>
			<button onclick="out.append('Saved')">Save</button><p id=out></p><input aria-label=Token id=token type=`+rapid.SampledFrom([]string{"password", "text"}).Draw(rt, "type")+`><section>`+
			strings.Join(rapid.SliceOfNDistinct(rapid.SampledFrom(plantings), 2, 6, rapid.ID).Draw(rt, "plantings"), "</section><section>")+
			`</section><script>token.oninput = ({ target: { value: v } }) => {`+strings.Join(rapid.SliceOfN(rapid.SampledFrom(echoes), 1, 4).Draw(rt, "echoes"), `; out.append(" "); `)+`}</script>`)
		chrome.Go(site.Origin + path + "?q=mark-path#mark-path")
		questions, requests, logged := len(server.Asked()), len(models.Requests("/")), len(server.Log())
		_ = os.Truncate(auditLog, 0) // the server has made it

		filled := server.Run(rig.M{"action": "fill", "target": "Token", "secret": "shop", "timeoutMs": patient})
		results := filled.Content + filled.JSON
		for _, args := range rapid.SliceOfN(rapid.SampledFrom(pryingCalls), 2, 4).Draw(rt, "calls") {
			call := server.Observe
			if args["steps"] != nil {
				call = server.RunWith
			}
			result := call(args)
			if results += result.Content + result.JSON; result.Error.Code == "page_crashed" {
				rt.Fatalf("%v crashed the page", args)
			}
		}
		chrome.Want("token.value", plantedSecret)

		toModels := ""
		for _, request := range models.Requests("/")[requests:] {
			ownKey := map[bool]string{true: "mark-key-jev", false: "mark-key-chat"}[strings.HasSuffix(request.URI, "systemone")]
			toModels += request.URI + request.Body + strings.Replace(fmt.Sprint(request.Header), "Bearer "+ownKey, "", 1)
		}
		audited, _ := os.ReadFile(auditLog)
		for _, place := range []struct{ name, text, forbidden string }{
			{"a result", results, private},
			{"a question", strings.Join(server.Asked()[questions:], "\n"), private},
			{"the log", server.Log()[logged:], local},
			{"the audit log", string(audited), local},
			{"a model", toModels, local},
		} {
			heard[place.name] += place.text
			if leak := regexp.MustCompile("(?i)" + place.forbidden).FindStringIndex(place.text); leak != nil {
				rt.Errorf("%s got %q", place.name, place.text[max(0, leak[0]-200):min(len(place.text), leak[1]+100)])
			}
		}
	})

	// Each place was listening, and got what it may.
	for place, words := range map[string][]string{
		"a result": {"mark-value", "mark-title", "[secret]"}, "a question": {"mark-path"}, "the log": {"step"}, "the audit log": {"Token"}, "a model": {"Save", "Make up a name"},
	} {
		for _, word := range words {
			if !strings.Contains(heard[place], word) {
				t.Errorf("%s never got %q", place, word)
			}
		}
	}
}
