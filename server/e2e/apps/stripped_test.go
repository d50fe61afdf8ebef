//go:build apps

package apps

import (
	"encoding/json"
	"testing"

	"github.com/evanw/esbuild/pkg/api"
)

// picksSurviveStripping needs no answers: whatever a page's markup says, its look must not say something else.
// Without its tags, roles and classes a pick may become a refusal, but never another control.
func picksSurviveStripping(paths ...string) func(*testing.T, session) {
	return func(t *testing.T, s session) {
		built := api.Build(api.BuildOptions{EntryPoints: []string{"testdata/strip.js"}, Bundle: true, TsconfigRaw: "{}"})
		if len(built.Errors) > 0 {
			t.Fatal(api.FormatMessages(built.Errors, api.FormatMessagesOptions{}))
		}
		var asked, kept int
		for _, path := range paths {
			s.do(s.open(path))
			s.chrome.Eval(string(built.OutputFiles[0].Contents))
			var page struct {
				Asked, Kept int
				Moved       []string
			}
			if err := json.Unmarshal([]byte(s.chrome.Eval("compareStripped()")), &page); err != nil {
				t.Fatal(err)
			}
			for _, moved := range page.Moved {
				t.Errorf("%s: %s", path, moved)
			}
			asked, kept = asked+page.Asked, kept+page.Kept
			t.Logf("%s: %d of %d picks were kept", path, page.Kept, page.Asked)
		}
		if kept == 0 || kept*2 < asked {
			t.Errorf("only %d of %d picks were kept, which is too few to show anything", kept, asked)
		}
	}
}
