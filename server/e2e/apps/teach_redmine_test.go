//go:build apps && redmine

package apps

import (
	"fmt"
	"testing"

	"fastbrowser/examples/apps"
	"fastbrowser/server/internal/rig"
)

func TestTeachRedmine(t *testing.T) {
	app := start(t, apps.Redmine)
	signIn := func(h rig.Hands) { h.Fill("#username", apps.User); h.Fill("#password", apps.Password+"\n") }
	teach(t, app, signIn, lesson{
		start: "/projects/webshop/issues", header: "Thema|Art|Priorität|Fällig|Aufwand|Kunde|Abrechenbar",
		row: func(n int) (string, string) {
			subject, kind, priority := firm(n)+" is billed twice", nth(n, "Feature", "Bug", "Support"), nth(n, "Normal", "High", "Low", "Urgent")
			return fmt.Sprintf("%s|%s|%s|%02d.03.2031|%d,5|K-%d|%s", subject, kind, priority, n+4, n+1, 700+n, nth(n, "ja", "nein")),
				fmt.Sprintf("%s|%s|%s|2031-03-%02d|%d.5|K-%d|%s", subject, kind, priority, n+4, n+1, 700+n, nth(n, "1", "0"))
		},
		show: func(h rig.Hands) {
			h.Click("a = New issue")
			h.Choose("#issue_tracker_id", "F")
			h.Until("!jQuery.active")
			h.Fill("#issue_subject", firm(0)+" is billed twice")
			h.Choose("#issue_due_date", "03042031")
			h.Fill("#issue_estimated_hours", "1.5")
			h.Fill("input.string_cf", "K-700")
			h.Click("input.bool_cf[type=checkbox], .bool_cf input[type=checkbox]", "[name=commit] = Create")
			h.Find("#flash_notice")
		},
		sql: `select subject, trackers.name, enumerations.name, due_date, estimated_hours,
			(select value from custom_values where customized_id = issues.id and custom_field_id = 2), (select value from custom_values where customized_id = issues.id and custom_field_id = 3)
			from issues join trackers on trackers.id = tracker_id join enumerations on enumerations.id = priority_id where issues.id > 140 order by issues.id`,
	})
}
