//go:build apps && wordpress

package apps

import (
	"testing"

	"fastbrowser/examples/apps"
)

func TestWordPressMenu(t *testing.T) {
	runTasks(t, apps.WordPress, []M{
		fill("Username or Email Address", apps.User),
		{"action": "fill", "target": "Password", "secret": "password"},
		click("Log In", M{"url": "/wp-admin/"}),
	}, []task{{"reorder by dragging", reorderMenu}})
}

func reorderMenu(t *testing.T, s session) {
	s.do(s.open("/wp-admin/nav-menus.php"))
	s.do(
		M{"action": "drag", "target": "Contact", "role": "text", "within": "Menu structure", "value": "Shop", "place": "before", "expect": M{"control": "Contact. Menu item 2 of 4."}},
		M{"action": "click", "target": "Save Menu", "nth": -1, "expect": M{"text": "has been updated"}},
	)
	s.wantRows(t, `select post_title, meta_value from wp_posts join wp_postmeta on post_id = ID
		where post_type = 'nav_menu_item' and meta_key = '_menu_item_menu_item_parent' order by menu_order`, "Home|0\nContact|0\nShop|0\nBlog|0")
}
