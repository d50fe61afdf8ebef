//go:build apps && pocketbase

package apps

import (
	"fmt"
	"testing"

	"fastbrowser/examples/apps"
	"fastbrowser/server/internal/rig"
)

func TestTeachPocketBase(t *testing.T) {
	app := start(t, apps.PocketBase)
	signIn := func(h rig.Hands) {
		h.Fill("input[type=email]", app.User)
		h.Fill("input[type=password]", apps.Password+"\n")
	}
	teach(t, app, signIn, lesson{
		start: "/_/", header: "Supplier|Mail|Country|Live",
		row: func(n int) (string, string) {
			cells := fmt.Sprintf("%s|s%d@example.com|%s|", firm(n), n, nth(n, "Austria", "Australia", "Portugal"))
			return cells + nth(n, "TRUE", "FALSE"), cells + nth(n, "1", "0")
		},
		show: func(h rig.Hands) {
			h.Click("a .txt = suppliers", "button .txt = New record")
			h.Fill(".overlay-panel .form-field.required input[type=text]:not([placeholder]), .overlay-panel textarea", firm(0))
			h.Fill(".overlay-panel input[type=email]", "s0@example.com")
			h.Click(".overlay-panel .selected-container", ".option = Austria", ".overlay-panel label = active", "button .txt = Create")
			h.Find(".alert-success")
		},
		sql: `select name, email, country, active from suppliers where email like 's%' and email not like 'sales%' order by rowid`,
	})
}
