package outline

import (
	"encoding/json"
	"flag"
	"fmt"
	"testing"
)

var (
	firstPage = flag.Int("seed", 1, "the number of the first generated page")
	pageCount = flag.Int("pages", 600, "how many pages to generate")
)

// A judged page is right, none (rightly nothing), refused, wrong, or lost (a control's listing does not find it).
type judged struct {
	Verdict, Kind, HTML, Query, Got, Dir string
	Number                               int
}

func TestGeneratedLayouts(t *testing.T) {
	chrome := chromeWith(t, "testdata/generated/judge.js")
	const batch = 50
	tally := map[string]int{}
	for done := 0; done < *pageCount; done += batch {
		var pages []judged
		if err := json.Unmarshal([]byte(chrome.Eval(fmt.Sprintf("judgePages(%d, %d)", *firstPage+done, min(batch, *pageCount-done)))), &pages); err != nil {
			t.Fatal(err)
		}
		for _, page := range pages {
			tally[page.Verdict]++
			switch page.Verdict {
			case "wrong", "lost":
				t.Errorf("%s: page %d (%s) %s\n%s gave %q in\n%s", page.Verdict, page.Number, page.Kind, page.Dir, page.Query, page.Got, page.HTML)
			case "refused":
				t.Logf("refused: page %d (%s) %s", page.Number, page.Kind, page.Dir)
				if *pageCount == 1 {
					t.Log(page.Query, page.HTML)
				}
			}
		}
	}
	t.Logf("%d pages: %v", *pageCount, tally)
	if answerable := tally["right"] + tally["refused"]; tally["refused"]*10 > answerable {
		t.Errorf("%d of the %d pages that have an answer were refused", tally["refused"], answerable)
	}
}
