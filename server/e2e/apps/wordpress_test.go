//go:build apps && wordpress

package apps

import (
	"testing"

	"fastbrowser/examples/apps"
)

func wordPressSignIn() []M {
	return []M{
		fill("Username or Email Address", apps.User),
		{"action": "fill", "target": "Password", "secret": "password"},
		click("Log In", M{"url": "/wp-admin/"}),
	}
}

func TestWordPress(t *testing.T) {
	runTasks(t, apps.WordPress, wordPressSignIn(), []task{{"post with a heading, a list and a bold word", writePost}})
}

func writePost(t *testing.T, s session) {
	s.do(
		s.open("/wp-admin/post-new.php"),
		M{"action": "type", "target": "Add title", "keys": true, "expect": M{"text": "Doors open at nine."},
			"value": "Market day\n## What to bring\n- Bags\nCoins\n\nDoors open at nine."},
		M{"action": "fill", "target": "Paragraph block", "replace": "nine", "value": "ten"},
		M{"action": "highlight", "target": "Paragraph block", "value": "open"},
		M{"action": "press", "target": "Paragraph block", "value": "Control+b", "expect": M{"state": "changed"}},
		click("Save draft", M{"text": "Draft saved"}),
	)
	s.wantRows(t, `select post_title, regexp_replace(post_content, '<!--.*?-->|\n', '') from wp_posts where post_status = 'draft'`,
		"Market day|<h2>What to bring</h2><ul><li>Bags</li><li>Coins</li></ul><p>Doors <strong>open</strong> at ten.</p>")
}
