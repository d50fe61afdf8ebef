package proof

import (
	"go/build"
	"slices"
	"strings"
	"testing"
)

func TestTheJudgeHasNoWayToChrome(t *testing.T) {
	self, err := build.ImportDir(".", 0)
	if err != nil {
		t.Fatal(err)
	}
	pure := []string{"fastbrowser/bridge/code", "fastbrowser/bridge/internal/origin", "fastbrowser/bridge/internal/refusal"}
	for _, path := range self.Imports {
		if strings.HasPrefix(path, "fastbrowser/") && !slices.Contains(pure, path) || strings.Contains(path, "chromedp") || path == "context" || path == "sync" {
			t.Errorf("it imports %s", path)
		}
	}
}
