package outline

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/evanw/esbuild/pkg/api"
	"github.com/google/go-cmp/cmp"

	"fastbrowser/server/internal/rig"
)

var update = flag.Bool("update", false, "rewrite the outlines in testdata")

// A golden file is a list of cases: "== name", HTML, any lines of "? " and a query for find, "--", and the answer.
const caseMark, answerMark = "== ", "\n--\n"

// chromeWith opens an empty page, and runs a script there that imports parts of the page script.
func chromeWith(t *testing.T, script string) *rig.Chrome {
	t.Helper()
	built := api.Build(api.BuildOptions{EntryPoints: []string{script}, Bundle: true, TsconfigRaw: "{}"})
	if len(built.Errors) > 0 {
		t.Fatal(api.FormatMessages(built.Errors, api.FormatMessagesOptions{}))
	}
	site := rig.Serve(t, rig.Pages{"/": "<!doctype html><meta charset=utf-8><body>"})
	chrome := rig.StartChrome(t, site.Origin)
	chrome.Go(site.Origin)
	chrome.Eval(string(built.OutputFiles[0].Contents))
	return chrome
}

func TestOutline(t *testing.T) {
	chrome := chromeWith(t, "testdata/print.js")
	paths, _ := filepath.Glob("testdata/*.txt")
	if len(paths) == 0 {
		t.Fatal("testdata has no golden files")
	}
	for _, path := range paths {
		golden, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		var rewritten []string
		for _, text := range strings.Split("\n"+string(golden), "\n"+caseMark)[1:] {
			question, want, _ := strings.Cut(text, answerMark)
			name, page, _ := strings.Cut(strings.TrimSpace(question), "\n")
			literal, _ := json.Marshal(page)
			got := chrome.Eval(fmt.Sprintf("printOutline(%s)", literal))
			rewritten = append(rewritten, caseMark+name+"\n"+page+answerMark+got+"\n")
			t.Run(name, func(t *testing.T) {
				if strings.Contains(got, "LOST") {
					t.Errorf("a control is not found by what is shown of it:\n%s", got)
				}
				if diff := cmp.Diff(strings.TrimSpace(want), got); diff != "" && !*update {
					t.Errorf("(-want +got)\n%s", diff)
				}
				for _, setting := range []string{"in a large page", "from right to left"} {
					if diff := cmp.Diff(got, chrome.Eval(fmt.Sprintf("printOutline(%s, %q)", literal, setting))); diff != "" {
						t.Errorf("(-plain +%s)\n%s", setting, diff)
					}
				}
			})
		}
		if *update {
			if err := os.WriteFile(path, []byte(strings.Join(rewritten, "\n")), 0o644); err != nil {
				t.Fatal(err)
			}
		}
	}
}
