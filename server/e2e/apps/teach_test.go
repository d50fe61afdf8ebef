//go:build apps

package apps

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"fastbrowser/examples/apps"
	"fastbrowser/server/internal/rig"
)

// taughtRows is the one that is shown, and the 19 that follow.
const taughtRows = 20

// A lesson is a sheet, and a person who enters its first row.
type lesson struct {
	start, header string
	// row gives a row's cells, and what sql is to give for it. Both have bars between them.
	row  func(n int) (cells, stored string)
	show func(rig.Hands)
	sql  string
}

// teach has the person sign in as well, as they would in a new browser.
func teach(t *testing.T, app *apps.App, signIn func(rig.Hands), l lesson) {
	rows, stored := [][]string{strings.Split(l.header, "|")}, []string{}
	for n := range taughtRows {
		cells, want := l.row(n)
		rows, stored = append(rows, strings.Split(cells, "|")), append(stored, want)
	}
	chrome := rig.StartChrome(t, app.Origin+l.start)
	chrome.Send("Emulation.setDeviceMetricsOverride", M{"width": 1280, "height": 900, "deviceScaleFactor": 1, "mobile": false})
	server := rig.Start(t, rig.Attach(chrome, app.Origin), rig.Answer(func(n int, _ string) string {
		if n == 1 {
			signIn(rig.Hands{Tab: chrome.Tab})
			l.show(rig.Hands{Tab: chrome.Tab})
		}
		return "plan"
	}))
	result := server.RunWith(M{"teach": true, "rows": rows, "observe": false})
	for result.Status == "paused" {
		result = server.RunWith(M{"resume": result.Job, "observe": false})
	}
	result.WantCompleted()
	session{App: app}.wantRows(t, l.sql, strings.Join(stored, "\n"))
	if asked := server.Asked(); len(asked) != 2 {
		t.Errorf("asked %q", asked)
	}
}

func start(t *testing.T, starter func(context.Context) (*apps.App, error)) *apps.App {
	app, err := starter(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := app.Close(); err != nil {
			t.Error(err)
		}
	})
	return app
}

func nth(n int, choices ...string) string { return choices[n%len(choices)] }

func firm(n int) string {
	return nth(n, "Müller & Söhne", "O'Neill", "Acme", "Acme North", "Zhōng <Trading>") + " " + nth(n/5, "Ltd", "GmbH", "Café", "Bakery")
}

func TestTeachDjango(t *testing.T) {
	app := start(t, apps.Django)
	signIn := func(h rig.Hands) { h.Fill("#id_username", apps.User+"\t"+apps.Password+"\n") }
	teach(t, app, signIn, lesson{
		start: "/admin/", header: "Firm|E-mail|Town|Newsletter|Active|Phone|Kind",
		row: func(n int) (string, string) {
			town, kind := nth(n, "Osaka", "Oslo", "Zürich", "Lima"), nth(n, "Work", "Home", "Mobile")
			return fmt.Sprintf("%s|f%d@example.com|%s|%s|%s|555-02%02d|%s", firm(n), n, town, nth(n, "yes", "no", ""), nth(n, "yes", "yes", "no", "yes"), n, kind),
				fmt.Sprintf("%s|f%d@example.com|%s|%s|%s|555-02%02d|%s", firm(n), n, town, nth(n, "1", "0", "0"), nth(n, "1", "1", "0", "1"), n, strings.ToLower(kind))
		},
		show: func(h rig.Hands) {
			h.Click(".model-customer .addlink")
			h.Fill("#id_name", firm(0)+"\tf0@exampel\b\ble.com")
			h.Click(".select2-selection")
			h.Type("os")
			h.Click(".select2-results__option = Osaka", "label = Newsletter", "#content h1")
			h.Choose("#id_phone_set-0-kind", "Work")
			h.Fill("#id_phone_set-0-number", "555-0200")
			h.Click("[name=_save]")
			h.Find(".success")
		},
		sql: `select c.name, email, shop_city.name, newsletter, active, number, kind from shop_customer c
			join shop_city on shop_city.id = city_id join shop_phone on customer_id = c.id where c.id > 67 order by c.id`,
	})
}

func TestTeachGitea(t *testing.T) {
	app := start(t, apps.Gitea)
	signIn := func(h rig.Hands) { h.Fill("#user_name", apps.User); h.Fill("#password", apps.Password+"\n") }
	teach(t, app, signIn, lesson{
		start: apps.GiteaRepo + "/issues/new", header: "Summary|Details|Kind|Release",
		row: func(n int) (string, string) {
			cells := fmt.Sprintf("%s cannot order|Seen %d times.|%s|%s", firm(n), n+2, nth(n, "question", "bug", "feature"), nth(n, "v2.0", "v1.0"))
			return cells, cells
		},
		show: func(h rig.Hands) {
			h.Fill("#issue_title", firm(0)+" cannot order")
			h.Fill("textarea[name=content]", "Seen 2 times.")
			h.Click(".issue-content-right strong = Labels", ".issue-content-right .item .label = question", "#issue_title")
			h.Click(".issue-content-right strong = Milestone", ".issue-content-right .item = v2.0", "button = Create Issue")
			h.Find("#status-button")
		},
		sql: `select issue.name, issue.content, label.name, milestone.name from issue join issue_label on issue_id = issue.id
			join label on label.id = label_id join milestone on milestone.id = milestone_id where issue.id > 30 order by issue.id`,
	})
}
