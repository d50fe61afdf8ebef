package docs

import (
	"strings"
	"testing"

	"fastbrowser/server/internal/rig"
)

func TestTheUnattendedSetUpFillsItsFormAndNeverDeletes(t *testing.T) {
	t.Parallel()
	site := rig.Serve(t, rig.Pages{"/": `<input aria-label=Name><button onclick="this.after(' Saved')">Save</button>
		<button onclick="fetch('/gone')">Delete contact</button><button onclick="fetch('/gone')">Archive</button>`})
	setUp := blocksWhere(t, func(b block) bool { return b.language == "toml" && strings.Contains(b.text, "crm.example.com") })[0]
	config := writeFile(t, "config.toml", strings.ReplaceAll(setUp.text, "https://crm.example.com", site.Origin))
	server := rig.Start(t, rig.Attach(rig.StartChrome(t, site.Origin), site.Origin), rig.Answer(nil), rig.Flags("--config", config))
	click := func(name, shows string) rig.M {
		return rig.M{"action": "click", "target": name, "expect": rig.M{"text": shows}}
	}

	server.Run(rig.M{"action": "navigate", "value": site.Origin + "/new"}, rig.M{"action": "fill", "target": "Name", "value": "Ada"}, click("Save", "Saved")).WantCompleted()
	server.Run(click("Delete contact", "Gone")).WantFailed("policy_denied", "not_attempted")
	server.Run(click("Archive", "Gone")).WantFailed("approval_unavailable", "not_attempted")
	if got := site.Requests("/gone"); len(got) > 0 {
		t.Errorf("the site received %v", got)
	}
}
