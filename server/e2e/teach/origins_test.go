package teach

import (
	"strings"
	"testing"

	"fastbrowser/server/internal/rig"
)

func TestAnotherSitesFrameIsRecordedOnlyIfItIsAllowed(t *testing.T) {
	t.Parallel()
	const framed = `<form method=post action=/save><input name=name aria-label=Name style="width:300px;height:100px"></form>`
	for name, isAllowed := range map[string]bool{"allowed": true, "withheld": false} {
		t.Run(name, func(t *testing.T) {
			o := open(t, lesson{
				pages:           rig.Pages{"/{$}": `<h1>Desk</h1><iframe src="{{cross}}/framed" width=300 height=120></iframe>`, "/framed": framed},
				allowsCrossSite: isAllowed,
				show: func(h rig.Hands, o *office) {
					h.Click("h1", "iframe")
					h.Type("Ann Lee\n")
					rig.Until(t, "the row is saved", func() bool { return len(o.site.Requests("/save")) > 0 })
				},
			})
			if result := o.teach("Name", "Ann Lee", "Bo Chen"); isAllowed {
				result.WantCompleted()
				o.wantSaved("Ann Lee", "Bo Chen")
			} else if result.WantFailed("not_taught", "not_attempted"); strings.Contains(result.JSON, "Ann") {
				t.Errorf("the result tells of the frame: %s", result.JSON)
			}
		})
	}
}
