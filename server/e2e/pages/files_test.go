package pages

import (
	"bytes"
	"fmt"
	"image/jpeg"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"fastbrowser/server/internal/rig"
)

func TestDropZones(t *testing.T) {
	uploads := t.TempDir()
	if err := os.WriteFile(filepath.Join(uploads, "map.txt"), []byte("north"), 0o600); err != nil {
		t.Fatal(err)
	}
	const (
		takes = `ondragover="return false" ondrop="event.dataTransfer.files[0].text().then(did); return false"`
		zone  = `<div role=button style="padding:40px" %s>Maps</div>`
	)
	upload := step("upload", "Maps", `"value":"map.txt","expect":{"text":"Did north"}`)
	t.Run("the evidence says so", func(t *testing.T) {
		b := newBench(t, rig.Flags("--upload-dir", uploads))
		b.show(fmt.Sprintf(zone, takes), "")
		contains(t, b.run(t, upload).JSON, `"evidence":"files were dropped"`)
	})
	runPatterns(t, []pattern{
		{name: "only drops", html: fmt.Sprintf(zone, takes+` onclick="did('click')"`), steps: upload, log: "north"},
		{name: "drops that the application's root hears", html: `<main ` + takes + `>` + fmt.Sprintf(zone, "") + `</main>`, steps: upload, log: "north"},
		{name: "a file input comes first", steps: step("upload", "Maps", `"value":"map.txt"`), log: "input",
			html: fmt.Sprintf(zone, takes+` onclick="f.click()"`) + `<input id=f type=file hidden onchange="did('input')">`},
		{name: "a page that only swallows stray drops", html: `<body ` + takes + `>` + fmt.Sprintf(zone, ""), steps: upload, code: "postcondition_not_met", state: "unverified"},
		{name: "a zone that does not take the drop", html: fmt.Sprintf(zone, `ondragover="return false"`), steps: step("upload", "Maps", `"value":"map.txt"`), code: "value_mismatch", state: "unverified"},
		{name: "another zone slides over it", steps: upload, code: "stale_target", state: "unverified",
			html: fmt.Sprintf(zone, takes+` ondragenter="o.hidden = false"`) + `<div id=o hidden ` + takes + ` style="position:fixed;inset:0">Publish</div>`},
		{name: "a picker that is no input", html: `<button onclick="showOpenFilePicker()">Maps</button>`, code: "postcondition_not_met", state: "unverified", says: "showOpenFilePicker",
			steps: step("upload", "Maps", `"value":"map.txt","timeoutMs":5000`)},
	}, rig.Flags("--upload-dir", uploads))
}

func TestDownloads(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	b := newBench(t, rig.Flags("--download-dir", dir))
	holds := func(t *testing.T, name, content string) {
		t.Helper()
		if got, err := os.ReadFile(filepath.Join(dir, name)); string(got) != content {
			t.Errorf("%s holds %q, %v", name, got, err)
		}
	}
	for name, link := range map[string]string{"here": `<a href=/here>Bill</a>`, "apart": `<a href=/apart target=_blank>Bill</a>`, "posted": `<form method=post action=/posted><button>Bill</button></form>`} {
		t.Run("a PDF shown "+name, func(t *testing.T) {
			b.site.Handle("/"+name, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
				w.Header().Set("Content-Type", "application/pdf")
				w.Header().Set("Content-Disposition", "inline; filename=bill-"+name+".pdf")
				fmt.Fprint(w, "%PDF-1.4 "+name)
			}))
			b.show(link, "")
			want(t, b.run(t, step("click", "Bill", `"expect":{"download":"bill"}`)), "", "verified")
			holds(t, "bill-"+name+".pdf", "%PDF-1.4 "+name)
			if requests := b.site.Requests("/" + name); len(requests) != 1 {
				t.Errorf("it was asked for %d times", len(requests))
			}
		})
	}
	for name, early := range map[string]bool{"ends": true, "begins": false} {
		t.Run("one that "+name+" after its step", func(t *testing.T) {
			release := make(chan struct{})
			b.site.Handle("/"+name, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
				w.Header().Set("Content-Type", "application/zip")
				w.Header().Set("Content-Disposition", "attachment; filename="+name+".zip")
				if early {
					_ = http.NewResponseController(w).Flush()
				}
				<-release
				fmt.Fprint(w, name)
			}))
			b.show(`<a href=/`+name+` download>Export</a>`, "")
			want(t, b.run(t, step("click", "Export", `"timeoutMs":700,"expect":{"download":".zip"}`)), "postcondition_not_met", "unverified")
			close(release)
			result := b.run(t, step("wait", "", `"expect":{"download":".zip"}`))
			want(t, result, "", "not_attempted")
			contains(t, result.Content, name+".zip")
			holds(t, name+".zip", name)
		})
	}
	t.Run("an earlier step's download proves no wait", func(t *testing.T) {
		b.show(pay, "")
		want(t, b.run(t, then(click("Pay", "Did"), step("wait", "", `"timeoutMs":200,"expect":{"download":".zip"}`))), "postcondition_not_met", "verified")
	})
}

func TestClosingTabs(t *testing.T) {
	t.Parallel()
	b := newBench(t)
	closeTab, open := step("close_tab", ""), step("click", "Terms", `"expect":{"url":"other"}`)
	const link = `<a href=OTHER target=_blank>Terms</a>` + pay
	onlyTab := func() {
		t.Helper()
		if tabs := b.server.Observe(nil).Tabs; len(tabs) != 0 {
			t.Errorf("still open: %v", tabs)
		}
	}
	b.show(link, "Small print")
	want(t, b.run(t, closeTab), "no_tab", "not_attempted")
	want(t, b.run(t, then(open, closeTab, click("Pay", "Did"))), "", "verified")
	b.chrome.Want("log.join()", "pay")
	onlyTab()

	want(t, b.server.RunWith(rig.M{"task": "Look", "tab": "new", "steps": []rig.M{{"action": "navigate", "value": b.site.Origin}}}), "", "verified")
	contains(t, b.run(t, closeTab).JSON, "tab is closed", "Did pay")
	onlyTab()

	b.show(link, `<button onclick="onbeforeunload = () => true; did('edit')">Edit</button>`)
	want(t, b.run(t, then(open, click("Edit", "Did"), closeTab)), "dialog_open", "unverified")
}

func TestLabelledScreenshot(t *testing.T) {
	t.Parallel()
	b := newBench(t, rig.Flags("--allow-screenshots"))
	const swatch = `<button style="position:fixed;left:100px;top:100px;width:80px;height:80px;border:0;background:white"></button>`
	b.show(swatch+`<iframe src=CROSS style="position:fixed;left:200px;top:50px;height:300px;border:0"></iframe>
		<script>new MutationObserver(() => log.push('changed')).observe(document, {subtree: true, attributes: true})</script>`, swatch)
	inked := func(labels bool) (places []bool) {
		seen := b.server.Observe(rig.M{"view": "screenshot", "labels": labels})
		if labels && strings.Count(seen.Content, " button ") != 2 {
			t.Fatal(seen.Content)
		}
		picture, err := jpeg.Decode(bytes.NewReader(seen.Image))
		if err != nil {
			t.Fatal(err)
		}
		for _, at := range [][2]int{{100, 93}, {300, 143}, {140, 140}} {
			_, green, _, _ := picture.At(at[0], at[1]).RGBA()
			places = append(places, green < 0xc000)
		}
		return places
	}
	if plain, labelled := inked(false), inked(true); slices.Contains(plain, true) || !slices.Equal(labelled, []bool{true, true, false}) {
		t.Errorf("ink above each swatch, and in the first: %v without labels, %v with", plain, labelled)
	}
	b.chrome.Want("log.join()", "")
}
